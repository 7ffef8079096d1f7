mod stop;
pub use stop::Cancel;
pub(crate) use stop::Stop;
