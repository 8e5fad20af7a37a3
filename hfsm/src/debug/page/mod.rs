//! The HTML page: the files beside this one, around the drawing and the data.

mod data;

use std::format;
use std::prelude::rust_2024::*;

pub use data::data;

use super::diagram::Diagram;
use super::drawing::Drawing;

/// One module, in which each file uses only those before it.
const SCRIPT: &str = concat!(
    include_str!("dom.js"),
    include_str!("recording.js"),
    include_str!("list.js"),
    include_str!("camera.js"),
    include_str!("chart.js"),
    include_str!("details.js"),
    include_str!("selection.js"),
    include_str!("search.js"),
    include_str!("timeline.js"),
    include_str!("address.js"),
    include_str!("main.js"),
);

pub fn html(diagram: &Diagram<'_>) -> String {
    let arrows = diagram.arrows();
    let [chart, legend] = Drawing::of(diagram, &arrows.all).to_html();
    // The legend holds nothing of the user's, so it cannot hold the other mark.
    let body = include_str!("page.html").replacen("<!--legend-->", &legend, 1).replacen(
        "<!--chart-->",
        &chart,
        1,
    );
    let (style, data) = (include_str!("page.css"), data(diagram, &arrows));
    format!(
        r#"{body}<style>
{style}</style>
<script type="application/json" id="data">{data}</script>
<script type="module">
{SCRIPT}</script>
"#
    )
}
