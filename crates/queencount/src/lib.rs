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
        else if seconds < 0.0 { let mut c = 0; for j in 0..(-seconds) as usize { let i = units[(((j as f64 + 0.5) * 0.6180339887).fract() * units.len() as f64) as usize]; w.count(i).unwrap(); c += plan.cells(i); } s = t.elapsed().as_secs_f64();  cells = c; }
        else { s = 0.0; let k = seconds as usize; let mut c = 0; for j in 0..k { let i = units[(((j as f64 + 0.5) * 0.6180339887).fract() * units.len() as f64) as usize]; s += w.time(i, j as u64).unwrap(); c += plan.work(i); } s *= units.iter().map(|&i| plan.work(i)).sum::<u64>() as f64 / c as f64; }
        let sl = slow(); s /= sl; let ns = s*1e9/cells as f64; s = ns * 1e-9 * units.iter().map(|&i| plan.cells(i)).sum::<u64>() as f64; sum += s;
        if s > 0.002 {println!("  black {black}: {s:.3} s, {} units, {:.1} ns/cell slow {sl:.2} wall {:.1}", units.len(), ns, t.elapsed().as_secs_f64());
 if std::env::var("STAT").is_ok() {for s in STAT.take() { if s[0]>0 {let s=s.map(|x|x as f64); println!("     recs/leaf {:.0} steps/rec {:.2} util {:.2} | per cell: recs {:.2} steps {:.2} builds {:.5}", s[2]/s[0], s[3]/s[2], s[4]/s[3]/256.0, s[2]/cells as f64, s[3]/cells as f64, s[1]/cells as f64);}}}}
    }
    println!("N={n} {} {sum:.3} s peak {} MB", total/3, w.peak_bytes>>20);
}
thread_local!{static STAT: std::cell::RefCell<[[usize;5];2]> = Default::default();}
thread_local!{static CAL: std::cell::Cell<(usize,f64,f64)> = Default::default();}
fn slow()->f64{let c=CAL.take(); if c.2>0.0 {c.1/c.2} else {1.0}}
#[inline(never)] fn calib(w:usize){let mut c=CAL.get(); c.0+=w; if c.0>400000||c.2==0.0{c.0=0; let a=std::hint::black_box([0x9eu64;64]); let mut b=[0u64;64]; let t=std::time::Instant::now(); for _ in 0..200{let mut n=0; for &x in std::hint::black_box(&a){b[n%64]=x;n+=(x>>7&1) as usize;} std::hint::black_box(&mut b);} c.1+=(t.elapsed().as_secs_f64()/12800.0*1e9/0.5).min(3.0); c.2+=1.0;} CAL.set(c);}
fn stat(k:usize,x:[usize;5]){calib(x[3]+x[1]*300);STAT.with_borrow_mut(|s|for i in 0..5{s[k][i]+=x[i]})}
