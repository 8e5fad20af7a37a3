//! Generates the constants of `door.xml`.

fn main() -> Result<(), hfsm_chart::LoadError> {
    hfsm_chart::generate("door.xml")
}
