//! What the machine gives: clocks, pages of memory, threads, a disk and a name. In a browser there is less, and `web.rs` makes do.

#[cfg_attr(target_family = "wasm", path = "web.rs")]
mod system;

// Unit tests have a `ThreadTime` of their own.
#[cfg_attr(test, allow(unused_imports))]
pub(crate) use system::{HAS_THREADS, Instant, Pages, ProcessTime, SLOWDOWN, SPARE_BYTES, ThreadTime, name, try_room};
