//! The forms that a machine and its states can take, and what they cost.

mod all_options;
mod borrowing;
mod constructors;
mod footprint;
mod generics;
mod hygiene;
mod large;
mod shapes;
mod states;
mod subtrees;
mod traits;
