//! The formats in which a diagram is written.

use std::prelude::rust_2024::*;

use super::diagram::Diagram;
use super::dot::Dot;
use super::drawing::Drawing;
use super::mermaid::Mermaid;
use super::page;

impl Diagram<'_> {
    /// A Mermaid state diagram.
    #[must_use]
    pub fn to_mermaid(&self) -> String {
        Mermaid(self).to_string()
    }

    /// A Graphviz graph, for `dot`.
    #[must_use]
    pub fn to_dot(&self) -> String {
        Dot(self).to_string()
    }

    /// A statechart as an SVG image, with a legend. It follows the reader's light or dark theme.
    ///
    /// It shows 6 lines of each name and label, and a tooltip the rest. If more than 1,000 arrows run in one
    /// parent, or all arrows together cross more than about 15,000 rows of boxes, it draws the boxes alone
    /// at once, and says so in the outermost.
    #[must_use]
    pub fn to_svg(&self) -> String {
        Drawing::of(self, &self.arrows().all).to_svg()
    }

    /// One HTML page that needs no other file and no network. It has the drawing of
    /// [`to_svg`](Self::to_svg), with the same limits.
    #[must_use]
    pub fn to_html(&self) -> String {
        page::html(self)
    }

    /// The JSON that [`to_html`](Self::to_html) embeds: the states, the arrows and the recorded steps. A server
    /// sends it to bring an open page up to date without a new layout, as `hfsm-chart serve` does.
    ///
    /// Its fields may change between releases, so give it only to a page of the same one.
    #[must_use]
    pub fn to_page_data(&self) -> String {
        page::data(self, &self.arrows())
    }
}
