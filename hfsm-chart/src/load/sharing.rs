//! Finds where a chart could tell the built-in evaluator's arrays and objects from ECMAScript's.
//!
//! Those are shared, and these are copied. That shows only if something that has been copied, or is a
//! copy, is also changed in place.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::report::Span;
use crate::expr::{Binary, Expr, Function, index_of, is_method, text_of};
use crate::keys::PropertyKey;
use crate::names::Names;
use crate::value::Value;

/// A property, and the keys that lead into it. `None` stands for any key.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Path {
    property: usize,
    keys: Vec<Option<Arc<str>>>,
}

impl Path {
    fn of(expr: &Expr) -> Option<Self> {
        match expr {
            Expr::Property(property) => Some(Self { property: *property, keys: Vec::new() }),
            Expr::Member(parts) => {
                let key =
                    if let Expr::Constant(key) = &parts[1] { Some(text_of(key)) } else { None };
                Some(Self::of(&parts[0])?.and(key))
            }
            _ => None,
        }
    }

    fn and(&self, key: Option<Arc<str>>) -> Self {
        Self { property: self.property, keys: [&self.keys[..], &[key]].concat() }
    }

    /// Whether it may be `inner`, or hold it.
    fn may_hold(&self, inner: &Self) -> bool {
        let mut pairs = self.keys.iter().zip(&inner.keys);
        self.keys.len() <= inner.keys.len()
            && pairs.all(|(a, b)| a.is_none() || b.is_none() || a == b)
    }
}

/// What the file shows of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Array,
    Object,
    /// Text, a number or a Boolean.
    Plain,
}

fn shape_of(expr: &Expr) -> Option<Shape> {
    match expr {
        Expr::Array(_) | Expr::Constant(Value::Array(_)) => Some(Shape::Array),
        Expr::Object(_) | Expr::Constant(Value::Object(_)) => Some(Shape::Object),
        Expr::Constant(Value::String(_) | Value::Number(_) | Value::Bool(_))
        | Expr::Binary(..)
        | Expr::Unary(..) => Some(Shape::Plain),
        _ => None,
    }
}

fn is_container(shape: Option<Shape>) -> bool {
    matches!(shape, Some(Shape::Array | Shape::Object))
}

fn may_be_index(key: &Expr) -> bool {
    !matches!(key, Expr::Constant(key) if index_of(key).is_none())
}

fn whole_property(expr: &Expr) -> Option<usize> {
    if let Expr::Property(property) = expr { Some(*property) } else { None }
}

#[derive(Default)]
pub(super) struct Sharing {
    /// By property: the arrays and objects that are changed in place.
    changed: HashMap<usize, HashSet<Path>>,
    /// The two ends of each copy.
    copied: Vec<(Path, Span)>,
    /// Of each property's first value.
    shapes: HashMap<usize, Shape>,
    /// Members that are named as methods, which only an object does not inherit.
    method_reads: Vec<(usize, Span)>,
    /// Members with a name that an array has no place for.
    named_writes: Vec<(usize, Span)>,
    /// Tests that would see a hole in an array, each with what it tests if that is a whole property.
    hole_tests: Vec<(Option<usize>, Span)>,
    /// The same for each change that could leave a hole.
    hole_makers: HashSet<Option<usize>>,
    /// The properties that are assigned what may be an array.
    may_become_arrays: HashSet<usize>,
    /// Comparisons of two properties.
    compared: Vec<([usize; 2], Span)>,
    /// What needs nothing else to be known.
    sure_differences: Vec<(Span, String)>,
    sure_comparisons: Vec<Span>,
}

impl Sharing {
    pub fn note_first_value(&mut self, property: usize, value: &Expr, span: &Span) {
        self.shapes.extend(shape_of(value).map(|shape| (property, shape)));
        self.note_copy(&Path { property, keys: Vec::new() }, value, span);
    }

    pub fn note_assignment(&mut self, location: &Expr, value: &Expr, span: &Span) {
        self.note_change(location, span);
        let Some(path) = Path::of(location) else { return };
        if path.keys.is_empty() && !matches!(shape_of(value), Some(Shape::Object | Shape::Plain)) {
            self.may_become_arrays.insert(path.property);
        }
        match value {
            Expr::Call(Function::Concat, parts) if parts[0].is_same_place(location) => {
                self.note_appended(&path, &parts[1..], span);
            }
            _ => self.note_copy(&path, value, span),
        }
    }

    pub fn note_loop(&mut self, item: usize, array: &Expr, span: &Span) {
        match Path::of(array) {
            Some(array) => self.copied.push((array.and(None), span.clone())),
            None => self.note_reads(array, span),
        }
        self.copied.push((Path { property: item, keys: Vec::new() }, span.clone()));
    }

    fn note_change(&mut self, location: &Expr, span: &Span) {
        let (Expr::Member(parts), Some(mut holder)) = (location, Path::of(location)) else {
            return;
        };
        holder.keys.pop();
        if may_be_index(&parts[1])
            || matches!(&parts[1], Expr::Constant(key) if *text_of(key) == *"length")
        {
            self.hole_makers.insert(whole_property(&parts[0]));
        }
        if let [Expr::Property(property), Expr::Constant(key)] = &**parts
            && index_of(key).is_none()
            && key.as_str() != Some("length")
        {
            self.named_writes.push((*property, span.clone()));
        }
        self.changed.entry(holder.property).or_default().insert(holder);
    }

    /// Notes what `to` may come to share with other data.
    fn note_copy(&mut self, to: &Path, value: &Expr, span: &Span) {
        match value {
            Expr::Array(items) => {
                for item in items {
                    self.note_copy(&to.and(None), item, span);
                }
            }
            Expr::Object(fields) => {
                for (name, it) in fields {
                    self.note_copy(&to.and(Some(name.clone())), it, span);
                }
            }
            Expr::All(terms) | Expr::Any(terms) => {
                for it in terms {
                    self.note_copy(to, it, span);
                }
            }
            Expr::Conditional(parts) => {
                parts[1..].iter().for_each(|it| self.note_copy(to, it, span));
            }
            Expr::Call(Function::Concat, parts) => {
                match Path::of(&parts[0]) {
                    // The array is new, and has the old one's items. Two computed keys may differ.
                    Some(from) if from == *to && !from.keys.contains(&None) => {}
                    Some(from) => {
                        let ends = [from.and(None), to.and(None)];
                        self.copied.extend(ends.map(|end| (end, span.clone())));
                    }
                    None => self.note_appended(to, &parts[..1], span),
                }
                self.note_appended(to, &parts[1..], span);
            }
            Expr::Property(_) | Expr::Member(_) | Expr::EventField(_) | Expr::System(_) => {
                self.note_reads(value, span);
                self.copied.push((to.clone(), span.clone()));
            }
            _ => {}
        }
    }

    fn note_appended(&mut self, to: &Path, parts: &[Expr], span: &Span) {
        for part in parts {
            if matches!(part, Expr::Array(_) | Expr::Call(Function::Concat, _)) {
                self.note_copy(to, part, span);
                continue;
            }
            self.note_copy(&to.and(None), part, span);
            if !matches!(part, Expr::Constant(_) | Expr::Object(_) | Expr::Binary(..)) {
                self.copied.push((to.and(None), span.clone()));
            }
        }
    }

    /// Takes each whole location in `expr` to be shared.
    fn note_reads(&mut self, expr: &Expr, span: &Span) {
        match Path::of(expr) {
            Some(path) => self.copied.push((path, span.clone())),
            None => expr.parts().into_iter().for_each(|part| self.note_reads(part, span)),
        }
    }

    pub fn note_expression(&mut self, expr: &Expr, span: &Span) {
        // What it has read before such a change is a copy for the rest of the expression.
        if self.note_parts(expr, span) {
            self.note_reads(expr, span);
        }
    }

    /// True if it changes something in place.
    fn note_parts(&mut self, expr: &Expr, span: &Span) -> bool {
        let parts = expr.parts();
        match (expr, &parts[..]) {
            (Expr::Increment { .. }, [location]) => self.note_change(location, span),
            (Expr::Member(_), [object, Expr::Constant(key)])
            | (Expr::Binary(Binary::In, _), [Expr::Constant(key), object])
                if key.as_str().is_some_and(is_method) =>
            {
                if let Expr::Property(property) = object {
                    self.method_reads.push((*property, span.clone()));
                } else if matches!(shape_of(object), Some(Shape::Array | Shape::Plain)) {
                    self.sure_differences.push((span.clone(), METHOD.to_owned()));
                }
            }
            (Expr::Binary(Binary::In, _), [key, holder]) if may_be_index(key) => {
                self.hole_tests.push((whole_property(holder), span.clone()));
            }
            (Expr::Call(Function::IndexOf, _), [holder, Expr::Constant(Value::Undefined)]) => {
                self.hole_tests.push((whole_property(holder), span.clone()));
            }
            (Expr::Call(Function::IndexOf | Function::Includes, _), [whole, part])
                if is_container(shape_of(part)) && shape_of(whole) != Some(Shape::Plain) =>
            {
                self.sure_comparisons.push(span.clone());
            }
            (
                Expr::Binary(Binary::Equal | Binary::NotEqual | Binary::Same | Binary::NotSame, _),
                [a, b],
            ) => {
                let shapes = [shape_of(a), shape_of(b)];
                if let (Expr::Property(a), Expr::Property(b)) = (a, b) {
                    self.compared.push(([*a, *b], span.clone()));
                } else if shapes.into_iter().any(is_container)
                    && !shapes.contains(&Some(Shape::Plain))
                {
                    self.sure_comparisons.push(span.clone());
                }
            }
            _ => {}
        }
        let is_change = matches!((expr, &parts[..]), (Expr::Increment { .. }, [Expr::Member(_)]));
        parts.into_iter().fold(is_change, |any, part| self.note_parts(part, span) | any)
    }

    /// Where the built-in evaluator could give another result than ECMAScript, and why.
    pub fn differences(&self, names: &Names<PropertyKey>) -> Vec<(Span, String)> {
        let mut found = self.sure_differences.clone();
        let mut seen = HashSet::new();
        for (path, span) in self.copied.iter().filter(|end| seen.insert(&end.0)) {
            if self
                .changed
                .get(&path.property)
                .is_some_and(|all| all.iter().any(|it| path.may_hold(it)))
            {
                let name = names.name(path.property);
                found.push((
                    span.clone(),
                    format!("`{name}` may be shared with other data, and is changed in place"),
                ));
            }
        }
        let mut add = |uses: &[(usize, Span)],
                       differs: &dyn Fn(usize, Option<Shape>) -> bool,
                       reason: &str| {
            let uses = uses.iter().filter(|(it, _)| differs(*it, self.shapes.get(it).copied()));
            found.extend(uses.map(|(_, span)| (span.clone(), reason.to_owned())));
        };
        add(
            &self.method_reads,
            &|_, shape| matches!(shape, Some(Shape::Array | Shape::Plain)),
            METHOD,
        );
        add(
            &self.named_writes,
            &|_, shape| shape == Some(Shape::Array),
            "it gives an array a named member",
        );
        // `concat` and events carry a hole to other data, so any test may meet any hole.
        let may_be_array = |holder: &Option<usize>| {
            holder.is_none_or(|it| {
                self.shapes.get(&it) != Some(&Shape::Object) || self.may_become_arrays.contains(&it)
            })
        };
        if self.hole_makers.iter().any(may_be_array) {
            let tests = self.hole_tests.iter().filter(|test| may_be_array(&test.0));
            found.extend(tests.map(|test| (test.1.clone(), HOLE.to_owned())));
        }
        found
    }

    /// Where it can be seen to compare arrays or objects by content. A script may share any two.
    pub fn comparisons(&self, is_in_script: impl Fn(usize) -> bool) -> impl Iterator<Item = Span> {
        let whole: HashSet<_> = self
            .copied
            .iter()
            .filter(|end| end.0.keys.is_empty())
            .map(|end| end.0.property)
            .collect();
        let is_apart = move |it: usize| {
            is_container(self.shapes.get(&it).copied()) && !whole.contains(&it) && !is_in_script(it)
        };
        let compared =
            self.compared.iter().filter(move |([a, b], _)| a != b && is_apart(*a) && is_apart(*b));
        self.sure_comparisons.iter().chain(compared.map(|(_, span)| span)).cloned()
    }
}

const HOLE: &str = "it could find a hole in an array";
const METHOD: &str = "it takes a method as a value";
