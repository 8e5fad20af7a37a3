//! Finds the variables that a script declares, and which of them each name stands for.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::tokens::{Kind, Tokens};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Braces {
    Block,
    Object,
    Class,
}

/// Where a variable gets its first value. The ranges are of tokens.
#[derive(Clone)]
pub(super) enum First<'a> {
    Expression(Range<usize>),
    ItemOf(Range<usize>),
    /// Of the function of this name, at this place.
    Argument(&'a str, usize),
    Primitive,
    Unknown,
}

pub(super) struct Variable<'a> {
    pub at: usize,
    scope: Range<usize>,
    /// It has one for each time that it is declared.
    pub firsts: Vec<First<'a>>,
}

pub(super) struct Scopes<'t, 'a> {
    pub tokens: &'t Tokens<'a>,
    /// All but the globals.
    pub variables: Vec<Variable<'a>>,
    by_name: HashMap<&'a str, Vec<usize>>,
    braces: HashMap<usize, Braces>,
    /// The braces of functions.
    bodies: HashMap<usize, Range<usize>>,
    /// The names that declare something.
    declaring: HashSet<usize>,
    is_top_level: bool,
}

impl<'t, 'a> Scopes<'t, 'a> {
    pub fn of(tokens: &'t Tokens<'a>, is_top_level: bool) -> Self {
        let mut scopes = Self {
            tokens,
            variables: Vec::new(),
            by_name: HashMap::new(),
            braces: HashMap::from([(0, Braces::Block)]),
            bodies: HashMap::new(),
            declaring: HashSet::new(),
            is_top_level,
        };
        for at in 1..tokens.len() - 1 {
            match tokens[at].text {
                "{" => scopes.add_braces(at),
                "(" => scopes.add_function(at),
                "=>" => scopes.add_arrow(at),
                _ if tokens.is_member(at) || scopes.is_key(at) => scopes.add_private(at),
                "class" => scopes.add_class(at),
                "var" | "let" | "const" => scopes.add_declarations(at),
                _ => {}
            }
        }
        scopes
    }

    pub fn braces_of(&self, open: usize) -> Option<Braces> {
        self.braces.get(&open).copied()
    }

    /// The variable that the token stands for, unless that is a global.
    pub fn resolve(&self, at: usize) -> Option<usize> {
        let token = self.tokens[at];
        let is_other = self.tokens.is_member(at) && !token.text.starts_with('#')
            || self.declaring.contains(&at)
            || self.is_key(at)
            || self.tokens.is(at - 1, "break continue") && !token.starts_line;
        let named = self.by_name.get(token.text).filter(|_| !is_other)?.iter().copied();
        let around = named.filter(|&it| self.variables[it].scope.contains(&at));
        around.min_by_key(|&it| self.variables[it].scope.len())
    }

    /// Whether it names a member of an object or class where that is written, or qualifies one.
    pub fn is_key(&self, at: usize) -> bool {
        let tokens = self.tokens;
        let mut before = at - 1;
        match self.braces_of(tokens[at].parent) {
            _ if tokens[at].kind != Kind::Name => false,
            Some(Braces::Object) => {
                while tokens.is(before, "async get set *") {
                    before -= 1;
                }
                let is_qualifier = tokens[at + 1].kind == Kind::Name;
                tokens.is(before, "{ ,") && (tokens.is(at + 1, ": (") || is_qualifier)
            }
            Some(Braces::Class) => {
                before -= usize::from(tokens.is(before, "*") && tokens.is(at + 1, "("));
                let is_method = tokens.is(at + 1, "(") && tokens.is(tokens.after(at + 1), "{");
                tokens.is(before, "{ ;")
                    || tokens.ends_operand(before) && (is_method || before == at - 1)
            }
            _ => false,
        }
    }

    fn add_braces(&mut self, at: usize) {
        let tokens = self.tokens;
        let is_in_block = self.braces_of(tokens[at].parent) == Some(Braces::Block);
        let is_block = match tokens[at - 1].text {
            ":" => is_in_block && self.ends_label(at - 1),
            ";" => is_in_block,
            ")" | "=>" | "{" | "do" | "else" => true,
            _ => tokens.ends_operand(at - 1),
        };
        self.braces.entry(at).or_insert(if is_block { Braces::Block } else { Braces::Object });
    }

    /// Whether the colon is that of a label or a `case`, and not of a condition.
    fn ends_label(&self, colon: usize) -> bool {
        let (tokens, mut at, mut colons) = (self.tokens, colon - 1, 1);
        while at > tokens[colon].parent && !tokens.is(at, "; case") && colons > 0 {
            colons += i32::from(tokens.is(at, ":")) - i32::from(tokens.is(at, "?"));
            at = tokens[at].mate.min(at) - 1;
        }
        colons > 0
    }

    fn add_function(&mut self, open: usize) {
        let tokens = self.tokens;
        let body = tokens.after(open);
        if !tokens.is(body, "{") || self.braces_of(body) == Some(Braces::Class) {
            return;
        }
        let scope = open..tokens.after(body);
        let name = (tokens[open - 1].kind == Kind::Name && !tokens.is(open - 1, "function"))
            .then_some(open - 1);
        let mut keyword = name.unwrap_or(open) - 1;
        keyword -= usize::from(tokens.is(keyword, "*"));
        let is_method =
            matches!(self.braces_of(tokens[open].parent), Some(Braces::Object | Braces::Class));
        let mut callee = None;
        if tokens.is(keyword, "function") {
            let start = keyword - usize::from(tokens.is(keyword - 1, "async"));
            let is_statement = self.starts_statement(start);
            if let Some(name) = name {
                let outer =
                    if is_statement { self.function_around(start) } else { Some(start..scope.end) };
                self.declare(name, outer, First::Expression(start..scope.end));
            }
            callee = if is_statement { name.map(|at| tokens[at].text) } else { self.named(start) };
        } else if !is_method {
            if tokens.is(open - 1, "catch") {
                self.add_parameters(open, &scope, None);
            }
            return;
        }
        self.bodies.insert(body, scope.clone());
        self.add_parameters(open, &scope, callee);
        self.add("this", open, scope.clone(), First::Unknown);
        self.add("arguments", open, scope.clone(), First::Unknown);
        // It belongs to the object that the method was written in.
        self.add("super", tokens[open].parent, scope, First::Primitive);
    }

    fn add_arrow(&mut self, arrow: usize) {
        let tokens = self.tokens;
        let start = tokens[arrow - 1].mate;
        let has_body = tokens.is(arrow + 1, "{");
        let end = if has_body { tokens.after(arrow + 1) } else { tokens.expression_end(arrow + 1) };
        if has_body {
            self.bodies.insert(arrow + 1, start..end);
        }
        let callee = self.named(start);
        if tokens.is(start, "(") {
            self.add_parameters(start, &(start..end), callee);
        } else {
            let first = callee.map_or(First::Unknown, |name| First::Argument(name, 0));
            self.declare(start, Some(start..end), first);
        }
    }

    /// The variable that is declared with the function at `start` as its value.
    fn named(&self, start: usize) -> Option<&'a str> {
        let tokens = self.tokens;
        (start > 3 && tokens.is(start - 1, "=") && tokens.is(start - 3, "var let const"))
            .then(|| tokens[start - 2].text)
    }

    fn add_parameters(&mut self, open: usize, scope: &Range<usize>, callee: Option<&'a str>) {
        for (place, item) in self.tokens.items(open).into_iter().enumerate() {
            let first = callee.map_or(First::Unknown, |name| First::Argument(name, place));
            self.declare_pattern(item.start, Some(scope), first);
            if self.tokens.is(item.start + 1, "=") {
                let default = First::Expression(item.start + 2..item.end);
                self.declare_pattern(item.start, Some(scope), default);
            }
        }
    }

    fn add_class(&mut self, keyword: usize) {
        let tokens = self.tokens;
        let mut rest = tokens.outermost(keyword..tokens[tokens[keyword].parent].mate);
        let Some(body) = rest.find(|&at| tokens.is(at, "{")) else { return };
        let whole = keyword..tokens.after(body);
        self.braces.insert(body, Braces::Class);
        self.add("this", body, body..whole.end, First::Unknown);
        if !tokens.is(keyword + 1, "{ extends") {
            let is_statement = self.starts_statement(keyword);
            let scope = if is_statement { self.block_around(keyword) } else { Some(whole.clone()) };
            self.declare(keyword + 1, scope, First::Expression(whole));
        }
    }

    /// A static private field is a variable that only its class can see.
    fn add_private(&mut self, at: usize) {
        let tokens = self.tokens;
        if tokens[at].text.starts_with('#')
            && tokens.is(at - 1, "static")
            && !tokens.is(at + 1, "(")
        {
            let class = tokens[at].parent;
            self.declare(at, Some(class..tokens.after(class)), self.initializer(at + 1).0);
        }
    }

    /// What follows a declared name, and the token after that.
    fn initializer(&self, at: usize) -> (First<'a>, usize) {
        let end = || self.tokens.expression_end(at + 1);
        match self.tokens[at].text {
            "=" => (First::Expression(at + 1..end()), end()),
            "of" => (First::ItemOf(at + 1..end()), at),
            _ => (First::Primitive, at),
        }
    }

    fn add_declarations(&mut self, keyword: usize) {
        let tokens = self.tokens;
        let is_var = tokens.is(keyword, "var");
        let scope = if is_var { self.function_around(keyword) } else { self.block_around(keyword) };
        let mut at = keyword + 1;
        while matches!(tokens[at].kind, Kind::Name | Kind::Open) {
            let (first, end) = self.initializer(tokens.after(at));
            self.declare_pattern(at, scope.as_ref(), first);
            if !tokens.is(end, ",") {
                break;
            }
            at = end + 1;
        }
    }

    fn declare_pattern(&mut self, at: usize, scope: Option<&Range<usize>>, first: First<'a>) {
        let tokens = self.tokens;
        let mut patterns = vec![(at, first)];
        while let Some((at, first)) = patterns.pop() {
            match tokens[at].text {
                "..." => patterns.push((at + 1, First::Unknown)),
                "[" | "{" => patterns.extend(tokens.items(at).into_iter().map(|item| {
                    let colon = tokens.after(item.start);
                    (if tokens.is(colon, ":") { colon + 1 } else { item.start }, First::Unknown)
                })),
                _ => self.declare(at, scope.cloned(), first),
            }
        }
    }

    /// A global has no scope.
    fn declare(&mut self, at: usize, scope: Option<Range<usize>>, first: First<'a>) {
        self.declaring.insert(at);
        if let Some(scope) = scope.filter(|_| self.tokens[at].kind == Kind::Name) {
            self.add(self.tokens[at].text, at, scope, first);
        }
    }

    fn add(&mut self, name: &'a str, at: usize, scope: Range<usize>, first: First<'a>) {
        let named = self.by_name.entry(name).or_default();
        if let Some(&same) = named.iter().find(|&&it| self.variables[it].scope == scope) {
            self.variables[same].firsts.push(first);
        } else {
            named.push(self.variables.len());
            self.variables.push(Variable { at, scope, firsts: vec![first] });
        }
    }

    fn starts_statement(&self, at: usize) -> bool {
        let tokens = self.tokens;
        self.braces_of(tokens[at].parent) == Some(Braces::Block)
            && (tokens.is(at - 1, "{ ; ) else")
                || tokens.ends_operand(at - 1)
                || tokens.is(at - 1, ":") && self.ends_label(at - 1))
    }

    fn function_around(&self, mut at: usize) -> Option<Range<usize>> {
        while at > 0 {
            at = self.tokens[at].parent;
            if let Some(scope) = self.bodies.get(&at) {
                return Some(scope.clone());
            }
            if at > 0 && self.tokens.is(at - 1, "static") && self.tokens.is(at, "{") {
                return Some(at..self.tokens.after(at));
            }
        }
        None
    }

    fn block_around(&self, at: usize) -> Option<Range<usize>> {
        let (tokens, open) = (self.tokens, self.tokens[at].parent);
        if tokens.is(open, "(") {
            return Some(open..self.statement_end(tokens.after(open)));
        }
        let block = self.bodies.get(&open).cloned().unwrap_or(open..tokens.after(open));
        (open > 0 || !self.is_top_level).then_some(block)
    }

    fn statement_end(&self, mut at: usize) -> usize {
        let tokens = self.tokens;
        loop {
            if tokens.is_head(at + 1) || tokens.is(at, "catch") && tokens.is(at + 1, "(") {
                at = tokens.after(at + 1);
            } else if tokens.is(at, "catch do else finally try") {
                at += 1;
            } else {
                at = if tokens.is(at, "{") { tokens.after(at) } else { tokens.expression_end(at) };
                let goes_on = tokens.is(at, ",");
                at += usize::from(tokens.is(at, ", ;"));
                if !goes_on && !tokens.is(at, "catch else finally") {
                    return at;
                }
            }
        }
    }
}
