fn main(){let a:Vec<String>=std::env::args().collect(); queencount::trial(a[1].parse().unwrap(), a.get(2).map_or(0.0,|s|s.parse().unwrap()))}
