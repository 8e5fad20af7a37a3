//! The statechart as boxes and routed arrows. Each region is laid out by itself, innermost first, and
//! an arrow that crosses borders is joined from one leg in each region on its way.
//!
//! Each module imports only from those listed before it:
//!
//! 1. `geometry` and `text`: sizes.
//! 2. `plan`: the boxes, and the legs that each region holds.
//! 3. `grid`: puts a region's boxes and legs in rows. This is where the layout library works.
//! 4. `align` and `route`: settle each `x`, and then each `y`.
//! 5. `layout`: nests the regions.
//! 6. `legend` and `svg`: write it.

mod align;
mod geometry;
mod grid;
mod layout;
mod legend;
mod plan;
mod route;
mod svg;
mod text;

pub use layout::Drawing;
