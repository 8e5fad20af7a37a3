//! The layout of the bytes, in both versions. It knows no machine's types, and gives states by their saved ids.

pub mod crowd;
pub mod records;
pub mod set;
pub mod table;
