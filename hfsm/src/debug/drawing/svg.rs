//! Writes a drawing. The page finds its parts by `data-state` and `data-arrow`.

use std::fmt::{self, Write};
use std::prelude::rust_2024::*;

use super::geometry::{Point, Rect};
use super::layout::{Drawing, PADDING};
use super::legend::{marker, symbols};
use super::plan::{Link, Node, Shape};
use super::text::{Font, Text};

const STYLE: &str = include_str!("drawing.css");
const CORNER_RADIUS: f64 = 7.0;
const HEAD_LENGTH: f64 = 8.0;

impl Drawing {
    /// A whole image, with the legend below the chart.
    pub fn to_svg(&self) -> String {
        let Rect { width, mut height, .. } = self.places.nodes[self.plan.canvas];
        let (width, mut legend, mut x) = (width.max(160.0), String::new(), PADDING);
        for (picture, meaning) in symbols(&self.plan) {
            let text = Text::new(meaning, Font::Label);
            if x + 30.0 + text.width() > width - PADDING {
                (x, height) = (PADDING, height + 22.0);
            }
            _ = write!(
                legend,
                r#"<g transform="translate({} {})">{picture}</g>"#,
                x + 12.0,
                height + 7.0
            );
            _ = lines(&mut legend, &text, height, |_| x + 30.0);
            x += 44.0 + text.width();
        }
        self.image(width, height + 26.0, &legend)
    }

    /// The chart alone, and the legend as the items of a list.
    pub fn to_html(&self) -> [String; 2] {
        let Rect { width, height, .. } = self.places.nodes[self.plan.canvas];
        let mut legend = String::new();
        for (picture, meaning) in symbols(&self.plan) {
            _ = write!(
                legend,
                r#"<li><svg class="hfsm" viewBox="-13 -10 26 20">{picture}</svg>{meaning}</li>"#
            );
        }
        [self.image(width, height, ""), legend]
    }

    fn image(&self, width: f64, height: f64, legend: &str) -> String {
        let mut out = String::new();
        // Writing to a string cannot fail.
        _ = writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="hfsm" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<style>
{STYLE}</style>
<rect class="paper" width="{width}" height="{height}"/>"#
        );
        _ = self.write(&mut out);
        out + legend + "</svg>\n"
    }

    /// Labels come last, since each hides a stretch of its own arrow.
    fn write(&self, out: &mut String) -> fmt::Result {
        let nodes = self.plan.nodes.iter().zip(&self.places.nodes).enumerate();
        for (index, (node, &rect)) in nodes.filter(|&(index, _)| index != self.plan.canvas) {
            match (node.shape, marker(node.shape)) {
                (Shape::Initial, Some((dot, _))) => {
                    symbol(out, dot, rect.middle(), rect.y + rect.height / 2.0)?;
                }
                _ => state(out, index, node, rect)?,
            }
        }
        for link in &self.plan.links {
            open_link(out, "arrow", link)?;
            line(out, &self.corners(link))?;
        }
        for (link, &rect) in self.plan.links.iter().zip(&self.places.labels) {
            if let Some(rect) = rect.filter(|_| !link.label.lines.is_empty()) {
                open_link(out, "label", link)?;
                write!(out, "<title>{}</title>", Escaped(&link.label.whole))?;
                rectangle(out, rect, 5)?;
                lines(out, &link.label, rect.y + 2.0, |width| rect.middle() - width / 2.0)?;
                out.push_str("</g>\n");
            }
        }
        Ok(())
    }
}

fn state(out: &mut String, index: usize, node: &Node, rect: Rect) -> fmt::Result {
    let (is_leaf, marker) = (node.children.is_empty(), marker(node.shape));
    let kind = if is_leaf { "leaf" } else { "region" };
    let branch = if node.is_branch { " branch" } else { "" };
    let active = if node.is_active { " active" } else { "" };
    write!(out, r#"<g class="state {kind}{branch}{active}" data-state="{index}">"#)?;
    write!(out, "<title>{}</title>", Escaped(&node.text.whole))?;
    rectangle(out, rect, 8)?;
    let top = rect.y + (node.header_height() - node.text.height()) / 2.0;
    if let Some((picture, _)) = marker {
        symbol(out, picture, rect.x + PADDING + 7.0, top + 8.0)?;
    }
    if !is_leaf {
        let y = rect.y + node.header_height();
        write!(out, r#"<path class="rule" d="M{} {y}h{}"/>"#, rect.x, rect.width)?;
    }
    let is_centred = is_leaf && marker.is_none();
    let left =
        |width: f64| if is_centred { rect.middle() - width / 2.0 } else { rect.x + node.indent() };
    lines(out, &node.text, top, left)?;
    out.write_str("</g>\n")
}

fn symbol(out: &mut String, picture: &str, x: f64, y: f64) -> fmt::Result {
    write!(out, r#"<g transform="translate({x} {y})">{picture}</g>"#)
}

fn rectangle(out: &mut String, Rect { x, y, width, height }: Rect, radius: u8) -> fmt::Result {
    write!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>"#)
}

/// `left` gives the place of a line from its width.
fn lines(out: &mut String, text: &Text, mut top: f64, left: impl Fn(f64) -> f64) -> fmt::Result {
    for line in &text.lines {
        top += line.font.line_height();
        let class = if line.font == Font::Name { r#" class="name""# } else { "" };
        let (x, y, width, text) = (left(line.width), top - 3.5, line.width, Escaped(&line.text));
        write!(
            out,
            r#"<text{class} x="{x}" y="{y}" textLength="{width}" lengthAdjust="spacingAndGlyphs">{text}</text>"#
        )?;
    }
    Ok(())
}

fn open_link(out: &mut String, class: &str, link: &Link) -> fmt::Result {
    match link.arrow {
        Some(arrow) => write!(out, r#"<g class="{class}" data-arrow="{arrow}">"#),
        None => write!(out, r#"<g class="{class}">"#),
    }
}

/// A line with round corners and a head. It ends upright, as every leg does.
fn line(out: &mut String, corners: &[Point]) -> fmt::Result {
    let towards = |from: Point, to: Point, most: f64| {
        let step = |distance: f64| distance.signum() * most.min((distance.abs() / 2.0).floor());
        Point { x: from.x + step(to.x - from.x), y: from.y + step(to.y - from.y) }
    };
    write!(out, r#"<path d="M{} {}"#, corners[0].x, corners[0].y)?;
    for three in corners.windows(3) {
        let corner = three[1];
        let [start, end] = [three[0], three[2]].map(|next| towards(corner, next, CORNER_RADIUS));
        write!(out, "L{} {}Q{} {} {} {}", start.x, start.y, corner.x, corner.y, end.x, end.y)?;
    }
    let [before, Point { x, y }] = [corners[corners.len() - 2], corners[corners.len() - 1]];
    let back = HEAD_LENGTH * (before.y - y).signum();
    writeln!(out, r#"L{x} {}"/><path class="head" d="M{x} {y}l-4 {back}h8z"/></g>"#, y + back / 2.0)
}

/// Displays as text, in XML and HTML alike.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            _ => f.write_char(character),
        })
    }
}
