//! Finds the variables that a function keeps out of sight, which no copy could have. The engine gives
//! only a function's text, so that is looked up in the chart's scripts, whose scopes are worked out here.

mod access;
mod scopes;
mod tokens;
mod values;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use access::{Access, Action};
use scopes::{Braces, Scopes};
use tokens::{Kind, Tokens};
use values::{Known, Mentions};

/// Every script and expression of a chart that can hold a function.
#[derive(Default)]
pub(crate) struct Closures {
    /// Each with whether it is a top-level script.
    sources: Vec<(Arc<str>, bool)>,
    /// Most charts are never copied.
    scripts: OnceLock<Vec<Script>>,
}

/// Its places are in bytes.
struct Script {
    source: Arc<str>,
    token_starts: Vec<usize>,
    /// The functions that are written as the value of a member of `this`.
    members: HashSet<usize>,
    uses: Vec<Use>,
}

/// A mention of a variable that is no global.
struct Use {
    name: Range<usize>,
    /// `None` if it is hidden even from a copy of the text that declares it.
    declared: Option<usize>,
    is_harmless: bool,
    is_assignment: bool,
    /// It assigns to a member of the variable, or calls a method of a member.
    changes_part: bool,
    /// The function that the variable holds.
    function: Option<Range<usize>>,
}

/// What the engine knows of a function.
pub(super) struct Subject<'a> {
    pub text: &'a str,
    /// A copy makes it again by the start, with its variables as they were then.
    pub is_remade: bool,
    /// An instance of a class, which is itself copied, has it as a property.
    pub is_member: bool,
    /// Whether a function with this text is copied, with its properties.
    pub is_copied: &'a dyn Fn(&str) -> bool,
}

impl Closures {
    pub fn new(
        top_level: impl IntoIterator<Item = Arc<str>>,
        others: impl IntoIterator<Item = Arc<str>>,
    ) -> Self {
        let top_level = top_level.into_iter().map(|source| (source, true));
        let sources = top_level.chain(others.into_iter().map(|source| (source, false))).collect();
        Self { sources, scripts: OnceLock::new() }
    }

    pub(super) fn has_text(&self, text: &str) -> bool {
        self.sources.iter().any(|(source, _)| source.contains(text))
    }

    /// A variable that a copy of the function would lose. If its text occurs twice, both places count.
    pub(super) fn hidden_variable(&self, subject: &Subject<'_>) -> Option<&str> {
        self.scripts.get_or_init(|| self.analyse()).iter().find_map(|script| {
            let starts = script.source.match_indices(subject.text).map(|found| found.0);
            starts
                .filter(|start| script.token_starts.binary_search(start).is_ok())
                .find_map(|start| script.hidden_variable(start, subject))
        })
    }

    fn analyse(&self) -> Vec<Script> {
        let tokens: Vec<_> = self.sources.iter().map(|(source, _)| Tokens::of(source)).collect();
        let mentions = Mentions::of(&tokens);
        let script = |((source, is_top_level), tokens): (&(Arc<str>, bool), _)| {
            Script::new(source.clone(), &Scopes::of(tokens, *is_top_level), &mentions)
        };
        self.sources.iter().zip(&tokens).map(script).collect()
    }
}

impl Script {
    fn new(source: Arc<str>, scopes: &Scopes<'_, '_>, mentions: &Mentions<'_>) -> Self {
        let tokens = scopes.tokens;
        let all = 1..tokens.len() - 1;
        let access = |at| Some((at, scopes.resolve(at)?, Access::at(scopes, at)));
        let accesses: Vec<_> = all.clone().filter_map(access).collect();
        let mut known = Vec::new();
        for variable in &scopes.variables {
            let firsts = variable.firsts.iter().map(|it| Known::at_first(tokens, it, mentions));
            known.push(firsts.reduce(|all, one| all.or(&one)).unwrap_or(Known::Nothing));
        }
        // A later mention can make an earlier one harmful.
        let mut before = Vec::new();
        while before != known {
            before.clone_from(&known);
            for (_, variable, access) in &accesses {
                known[*variable] = access.leaves(known[*variable].clone());
            }
        }
        let to_use = |(at, variable, access): (usize, usize, Access<'_>)| Use {
            name: tokens.bytes(&(at..at + 1)),
            declared: (!tokens[at].text.starts_with('#'))
                .then(|| tokens[scopes.variables[variable].at].start),
            is_harmless: access.is_harmless(&known[variable]),
            is_assignment: access.steps == 0 && matches!(access.action, Action::Write(_)),
            changes_part: match access.action {
                Action::Write(_) => access.steps > 0,
                Action::Call(..) => access.steps > 1,
                _ => false,
            },
            function: match &known[variable] {
                Known::Function(range) => Some(tokens.bytes(range)),
                _ => None,
            },
        };
        let is_member = |&at: &usize| {
            at > 3
                && tokens.is(at - 1, "=")
                && (scopes.is_key(at - 2) || tokens.is_member(at - 2) && tokens.is(at - 4, "this"))
        };
        Self {
            source,
            token_starts: all.clone().map(|at| tokens[at].start).collect(),
            members: all.filter(is_member).map(|at| tokens[at].start).collect(),
            uses: accesses.into_iter().map(to_use).collect(),
        }
    }

    fn hidden_variable(&self, start: usize, subject: &Subject<'_>) -> Option<&str> {
        let sees_this = subject.is_remade && subject.is_member && self.members.contains(&start);
        let own = start..start + subject.text.len();
        let (mut functions, mut seen) = (vec![own.clone()], HashSet::new());
        while let Some(function) = functions.pop() {
            let from = self.uses.partition_point(|it| it.name.start < function.start);
            for it in self.uses[from..].iter().take_while(|it| it.name.end <= function.end) {
                let name = &self.source[it.name.clone()];
                // A helper's name is declared in its own text, but its properties outlast a call.
                let changes_helper =
                    it.changes_part && function != own && it.function.as_ref() == Some(&function);
                if it.declared.is_some_and(|at| function.contains(&at)) && !changes_helper
                    || name == "this" && sees_this && function == own
                {
                    continue;
                }
                let is_copied = |held: Range<usize>| (subject.is_copied)(&self.source[held]);
                let stays = it.is_harmless
                    || !it.is_assignment && it.function.clone().is_some_and(is_copied);
                if !subject.is_remade || !stays {
                    return Some(name);
                }
                functions.extend(it.function.clone().filter(|held| seen.insert(held.clone())));
            }
        }
        None
    }
}

/// Whether the instances of the class with this text have `#private` members.
pub(super) fn has_private_members(class: &str) -> bool {
    let tokens = Tokens::of(class);
    let scopes = Scopes::of(&tokens, true);
    let is_static = |at: usize| {
        let mut qualifiers = (1..at).rev().skip_while(|&it| tokens.is(it, "async get set *"));
        qualifiers.next().is_some_and(|it| tokens.is(it, "static"))
    };
    (1..tokens.len()).any(|at| {
        tokens[at].kind == Kind::Name
            && tokens[at].text.starts_with('#')
            && scopes.braces_of(tokens[at].parent) == Some(Braces::Class)
            && !tokens.is_member(at)
            && !is_static(at)
    })
}
