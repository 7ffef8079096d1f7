#![allow(unused, missing_docs)]
mod bits; mod board; mod error; mod join; mod named; mod run; mod simd;
pub use board::*; pub use error::*; pub use simd::Simd; pub use run::Cancel;
pub fn trial(n: usize, seconds: f64) {
    let plan = join::Plan::new(&Board::new(n).unwrap()).unwrap();
    let stop = run::Stop::default();
    let mut w = join::Worker::new(&plan, Simd::Auto, join::Budget::new(n,1,None).unwrap(), &stop).unwrap();
    let only: Option<usize> = std::env::var("LAYER").ok().map(|s| s.parse().unwrap());
    let mut total = 0; let all = std::time::Instant::now(); let mut sum = 0.0;
    for black in 0..=n { if only.is_some_and(|o| o != black) {continue}
        let units: Vec<usize> = (0..plan.len()).filter(|&i| plan.unit(i).black == black).collect();
        if units.is_empty() {continue}
        let cells: u64 = units.iter().map(|&i| plan.cells(i)).sum();
        let t = std::time::Instant::now(); let mut s;
        if seconds == 0.0 { for &i in &units { total += w.count(i).unwrap(); } s = t.elapsed().as_secs_f64(); }
        else { s = 0.0; let k = seconds as usize; let mut c = 0; for j in 0..k { let i = units[(((j as f64 + 0.5) * 0.6180339887).fract() * units.len() as f64) as usize]; s += w.time(i, j as u64).unwrap(); c += plan.work(i); } s *= units.iter().map(|&i| plan.work(i)).sum::<u64>() as f64 / c as f64; }
        sum += s;
        if s > 0.002 {println!("  black {black}: {s:.3} s, {} units, {:.1} ns/cell wall {:.1}", units.len(), s*1e9/cells as f64, t.elapsed().as_secs_f64());}
    }
    println!("N={n} {} {sum:.3} s peak {} MB", total/3, w.peak_bytes>>20);
}
