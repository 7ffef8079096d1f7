//! Tests that span several methods.

mod colour_plans;
mod search_plans;
