//! Breaks and measures text with no font at hand. The SVG holds each line to the width found here, so
//! another font can squeeze a label but not make it cover its neighbour.

use std::prelude::rust_2024::*;

use super::geometry::real;
use crate::debug::diagram::printable;

const MOST_LINES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Font {
    Name,
    Label,
}

impl Font {
    /// `drawing.css` has the same sizes. A name is bold, and so wider.
    fn em(self) -> f64 {
        if self == Self::Name { 13.0 * 1.08 } else { 11.0 }
    }

    pub fn line_height(self) -> f64 {
        if self == Self::Name { 16.0 } else { 14.0 }
    }

    fn longest_line(self) -> f64 {
        if self == Self::Name { 260.0 } else { 170.0 }
    }
}

pub struct Line {
    pub text: String,
    pub font: Font,
    pub width: f64,
}

#[derive(Default)]
pub struct Text {
    pub lines: Vec<Line>,
    /// All of it, for a tooltip.
    pub whole: String,
}

impl Text {
    pub fn new(text: &str, font: Font) -> Self {
        let mut new = Self::default();
        new.add(text, font);
        new
    }

    pub fn add(&mut self, text: &str, font: Font) {
        let text: String = printable(text).collect();
        let mut lines: Vec<_> = text.lines().flat_map(|line| wrap(line, font)).collect();
        if lines.len() > MOST_LINES {
            lines.truncate(MOST_LINES);
            lines[MOST_LINES - 1].push('…');
        }
        let measured = |text: String| Line { width: width(&text, font).ceil(), text, font };
        self.lines.extend(lines.into_iter().map(measured));
        self.whole.extend((!self.whole.is_empty()).then_some('\n'));
        self.whole.push_str(&text);
    }

    pub fn width(&self) -> f64 {
        self.lines.iter().map(|line| line.width).fold(0.0, f64::max)
    }

    pub fn height(&self) -> f64 {
        self.lines.iter().map(|line| line.font.line_height()).sum()
    }
}

/// Breaks at spaces, or else after punctuation, or else anywhere.
fn wrap(mut rest: &str, font: Font) -> Vec<String> {
    let mut lines = Vec::new();
    while !rest.trim().is_empty() {
        let mut room = font.longest_line();
        let overflow = rest.char_indices().find(|&(_, character)| {
            room -= ems(character) * font.em();
            room < 0.0
        });
        let end = overflow.map_or(rest.len(), |(at, _)| {
            let after =
                |marks: &[char]| Some(rest[..at].rfind(marks).filter(|&it| it > at / 4)? + 1);
            after(&[' ']).or_else(|| after(&['.', '_', ':', ',', '('])).unwrap_or(at)
        });
        lines.push(rest[..end].trim().to_owned());
        rest = &rest[end..];
    }
    lines
}

fn width(text: &str, font: Font) -> f64 {
    text.chars().map(ems).sum::<f64>() * font.em()
}

/// About as in Helvetica and Arial.
fn ems(character: char) -> f64 {
    let hundredths = match character {
        '\u{300}'..'\u{370}' | '\u{200b}'..'\u{2010}' | '\u{fe00}'..'\u{fe10}' => 0,
        'i' | 'j' | 'l' | '\'' | '|' => 23,
        ' ' | 'f' | 't' | 'I' | '.' | ',' | ':' | ';' | '!' | '/' | '\\' | '[' | ']' => 28,
        'r' | '(' | ')' | '{' | '}' | '-' | '`' | '"' | '*' => 34,
        'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' | 'J' => 50,
        'm' | 'M' | '%' => 84,
        'W' | '@' | '…' => 97,
        'w' | 'A'..='Z' | '&' => 70,
        ..'\u{2000}' if character.is_uppercase() => 70,
        ..'\u{1100}' => 57,
        _ => 100,
    };
    real(hundredths) / 100.0
}
