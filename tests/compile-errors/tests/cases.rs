//! Each mistake in `cases` gives the error recorded beside it.
//!
//! The compiler's wording changes between releases. `TRYBUILD=overwrite` records it anew.

#[test]
fn each_mistake_gives_its_error() {
    trybuild::TestCases::new().compile_fail("cases/*.rs");
}
