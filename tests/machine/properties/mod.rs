//! What holds for any calls, tried with seeded random ones.

mod all_options;
mod common;
mod no_options;
mod rows;
mod sleeping;
