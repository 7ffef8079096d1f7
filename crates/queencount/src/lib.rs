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
        let mut cells: u64 = units.iter().map(|&i| plan.cells(i)).sum();
        let t = std::time::Instant::now(); let mut s;
        if seconds == 0.0 { for &i in &units { total += w.count(i).unwrap(); } s = t.elapsed().as_secs_f64(); }
        else if seconds < 0.0 { let mut c = 0; for j in 0..(-seconds) as usize { let i = units[(((j as f64 + 0.5) * 0.6180339887).fract() * units.len() as f64) as usize]; w.count(i).unwrap(); c += plan.cells(i); } s = t.elapsed().as_secs_f64(); println!("  layer {:.1} s", s * cells as f64 / c as f64); cells = c; }
        else { s = 0.0; let k = seconds as usize; let mut c = 0; for j in 0..k { let i = units[(((j as f64 + 0.5) * 0.6180339887).fract() * units.len() as f64) as usize]; s += w.time(i, j as u64).unwrap(); c += plan.work(i); } s *= units.iter().map(|&i| plan.work(i)).sum::<u64>() as f64 / c as f64; }
        sum += s;
        if s > 0.002 {println!("  black {black}: {s:.3} s, {} units, {:.1} ns/cell wall {:.1}", units.len(), s*1e9/cells as f64, t.elapsed().as_secs_f64());
 if std::env::var("STAT").is_ok() {for s in STAT.take() { if s[0]>0 {let s=s.map(|x|x as f64); println!("     recs/leaf {:.0} steps/rec {:.2} util {:.2} | per cell: recs {:.2} steps {:.2} builds {:.5}", s[2]/s[0], s[3]/s[2], s[4]/s[3]/256.0, s[2]/cells as f64, s[3]/cells as f64, s[1]/cells as f64);}}}}
    }
    println!("N={n} {} {sum:.3} s peak {} MB", total/3, w.peak_bytes>>20);
}
thread_local!{static STAT: std::cell::RefCell<[[usize;5];2]> = Default::default();}
fn stat(k:usize,x:[usize;5]){STAT.with_borrow_mut(|s|for i in 0..5{s[k][i]+=x[i]})}
