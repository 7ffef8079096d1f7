//! A search's nodes, packed so that a vector holds one in each of its slots. The vector search and the split share this.

pub(super) mod layout;
pub(super) mod stack;
