//! Generates the constants of the two charts.

fn main() -> Result<(), hfsm_chart::LoadError> {
    hfsm_chart::generate("door.xml")?;
    hfsm_chart::generate("shop.scxml")
}
