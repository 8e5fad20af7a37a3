//! The SVG and its limits. `tests/browser` measures where its parts lie.

use std::fmt::Write;

use hfsm::debug::Diagram;
use hfsm::prelude::*;
use hfsm_chart::Chart;

use crate::robot::Robot;

/// States in a row, each with arrows to those that lie so far `ahead`, round the end.
fn ring(length: usize, ahead: &[usize]) -> String {
    let mut source = String::new();
    for at in 0..length {
        write!(source, r#"<state id="s{at}">"#).unwrap();
        for by in ahead {
            write!(source, r#"<transition event="e" target="s{}"/>"#, (at + by) % length).unwrap();
        }
        source += "</state>";
    }
    Chart::parse("", format!("<scxml>{source}</scxml>")).unwrap().diagram().to_svg()
}

fn count(svg: &str, class: &str) -> usize {
    svg.matches(&format!(r#"<g class="{class}" data-"#)).count()
}

#[test]
fn a_typed_machine_is_drawn_with_its_markers_and_with_text_as_text() {
    let [off, on] = ["Off", "On"].map(|name| Robot::TREE.find(name).unwrap().id());
    let svg = Diagram::of(Robot::graph()).with_transition(off, on, "a < b && \0").to_svg();
    assert_eq!((count(&svg, "state leaf"), count(&svg, "arrow")), (5, 1));
    for text in ["a &lt; b &amp;&amp; ␀", "initial", "runs in parallel"] {
        assert!(svg.contains(&format!(">{text}</text>")), "{text}");
    }
}

#[test]
fn the_longest_chain_is_laid_out_on_the_stack_of_a_thread() {
    assert_eq!(count(&ring(999, &[1]), "arrow"), 999);
}

#[test]
fn past_a_limit_the_boxes_are_drawn_alone() {
    for (length, ahead) in [(1000, &[1][..]), (200, &[100, 1])] {
        let svg = ring(length, ahead);
        assert_eq!((count(&svg, "state leaf"), count(&svg, "arrow")), (length, 0));
        assert!(svg.contains(&format!("its {} arrows are left out", length * ahead.len())));
    }
}
