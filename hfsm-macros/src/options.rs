//! Reads the arguments of `#[machine(..)]`.

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, LitInt, LitStr, Path, Result, Token, Type, parenthesized, token};

use crate::library;
use crate::table::{self, Block};

const NAMES: &str = "`context`, `event`, `transitions`, `scoped`, `defer`, `force`, `activities`, `names`, `formerly`, \
    `query`, `new`, `const_new`, `max_substitutions`, \
    `parent_first`, `payloads`, `share`, `queue`, `max_follow_ups`, `utilize`, `randomize`, \
    `completion`, `plans`, `observer`, `snapshot` and `crate`";

/// Far above any real use; it keeps a loop among guards or events from hanging the program.
const MAX_BOUND: u32 = 1_000_000;

/// The most events in a queue, and steps in a plan. They lie inside the machine.
const MAX_CAPACITY: u32 = 1024;

/// A flag is the span of its name.
#[derive(Default)]
pub struct Options {
    /// `crate = path`
    pub library: Option<Path>,
    pub context: Option<Type>,
    pub event: Option<Type>,
    pub query: Option<Type>,
    pub observer: Option<Type>,
    pub max_substitutions: Option<u32>,
    pub max_follow_ups: Option<(Span, u32)>,
    pub queue: Option<u32>,
    pub constructor: Option<Constructor>,
    pub parent_first: Option<Span>,
    pub utilize: Option<Span>,
    pub randomize: Option<Span>,
    pub completion: Option<Span>,
    pub snapshot: Option<Span>,
    pub payloads: Option<Vec<Payload>>,
    pub share: Option<Vec<Type>>,
    pub plans: Option<Vec<Plan>>,
    pub transitions: Option<Vec<Block>>,
    pub scoped: Option<Vec<Type>>,
    pub defer: Option<u32>,
    pub force: Option<Span>,
    pub activities: Option<Vec<Type>>,
    pub names: Option<Vec<Name>>,
    pub formerly: Option<Vec<Name>>,
}

/// `State = "name"`
pub struct Name {
    pub state: Type,
    pub text: LitStr,
}

impl Parse for Name {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let state = input.parse()?;
        let text = input.parse::<Token![=]>().and_then(|_| input.parse());
        let message =
            r#"after this state, give `=` and its name in quotes, as in `Swing<0> = "Jab"`"#;
        Ok(Self { text: text.map_err(|_| Error::new_spanned(&state, message))?, state })
    }
}

/// `Target: Value`
pub struct Payload {
    pub target: Type,
    pub value: Type,
}

impl Parse for Payload {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let target = labelled(input, "the type of its payload, as in `Chase: Enemy`")?;
        Ok(Self { target, value: input.parse()? })
    }
}

/// `Head: capacity`
pub struct Plan {
    pub head: Type,
    pub capacity: u32,
}

impl Parse for Plan {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let head = labelled(input, "the capacity of its plan, as in `Patrol: 4`")?;
        let fault = |span| {
            Error::new(
                span,
                format!("a plan's capacity must be a literal from 1 to {MAX_CAPACITY}"),
            )
        };
        let literal: LitInt = input.parse().map_err(|error| fault(error.span()))?;
        let capacity = within(&literal, 1, MAX_CAPACITY).ok_or_else(|| fault(literal.span()))?;
        Ok(Self { head, capacity })
    }
}

/// `new(..)` or `const_new(..)`.
pub struct Constructor {
    pub is_const: bool,
    pub states: Vec<Type>,
}

impl Parse for Options {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut options = Self::default();
        while !input.is_empty() {
            options.parse_one(input)?;
            if !input.is_empty() && input.parse::<Token![,]>().is_err() {
                return Err(input.error("options are separated by commas: add one before this"));
            }
        }
        Ok(options)
    }
}

impl Options {
    pub fn library(&self) -> Path {
        library::or_default(self.library.clone())
    }

    pub fn payloads(&self) -> &[Payload] {
        self.payloads.as_deref().unwrap_or_default()
    }

    pub fn shared(&self) -> &[Type] {
        self.share.as_deref().unwrap_or_default()
    }

    pub fn plans(&self) -> &[Plan] {
        self.plans.as_deref().unwrap_or_default()
    }

    pub fn transitions(&self) -> &[Block] {
        self.transitions.as_deref().unwrap_or_default()
    }

    pub fn scoped(&self) -> &[Type] {
        self.scoped.as_deref().unwrap_or_default()
    }

    pub fn activities(&self) -> &[Type] {
        self.activities.as_deref().unwrap_or_default()
    }

    pub fn names(&self) -> &[Name] {
        self.names.as_deref().unwrap_or_default()
    }

    pub fn former_names(&self) -> &[Name] {
        self.formerly.as_deref().unwrap_or_default()
    }

    /// Takes on those of a sub-tree. The machine's own rows are tried first, and its own names count.
    pub fn extend(&mut self, subtree: Self) {
        self.transitions.get_or_insert_default().extend(subtree.transitions.into_iter().flatten());
        self.scoped.get_or_insert_default().extend(subtree.scoped.into_iter().flatten());
        self.names.get_or_insert_default().extend(subtree.names.into_iter().flatten());
        self.formerly.get_or_insert_default().extend(subtree.formerly.into_iter().flatten());
    }

    fn parse_one(&mut self, input: ParseStream<'_>) -> Result<()> {
        let name = input.call(Ident::parse_any).map_err(|error| {
            Error::new(error.span(), format!("expected an option: the options are {NAMES}"))
        })?;
        match name.to_string().as_str() {
            "crate" => set(&mut self.library, &name, library::value(input, &name)?),
            "context" => set(&mut self.context, &name, a_type(input, &name)?),
            "event" => set(&mut self.event, &name, a_type(input, &name)?),
            "query" => set(&mut self.query, &name, a_type(input, &name)?),
            "observer" => set(&mut self.observer, &name, a_type(input, &name)?),
            "parent_first" => set(&mut self.parent_first, &name, name.span()),
            "utilize" => set(&mut self.utilize, &name, name.span()),
            "randomize" => set(&mut self.randomize, &name, name.span()),
            "completion" => set(&mut self.completion, &name, name.span()),
            "snapshot" if cfg!(feature = "serde") => set(&mut self.snapshot, &name, name.span()),
            "snapshot" => {
                let message = "the option `snapshot` needs the feature `serde` of `hfsm`: turn it on in Cargo.toml";
                Err(Error::new(name.span(), message))
            }
            "payloads" => set(&mut self.payloads, &name, list(input, &name)?),
            "share" => set(&mut self.share, &name, list(input, &name)?),
            "plans" => set(&mut self.plans, &name, list(input, &name)?),
            "transitions" => set(&mut self.transitions, &name, table::blocks(input, &name)?),
            "scoped" => set(&mut self.scoped, &name, list(input, &name)?),
            "activities" => set(&mut self.activities, &name, list(input, &name)?),
            "names" => set(&mut self.names, &name, list(input, &name)?),
            "formerly" => set(&mut self.formerly, &name, list(input, &name)?),
            "force" => set(&mut self.force, &name, name.span()),
            "defer" => set(&mut self.defer, &name, number(input, &name, 1, MAX_CAPACITY)?),
            "queue" => set(&mut self.queue, &name, number(input, &name, 1, MAX_CAPACITY)?),
            "max_follow_ups" => {
                let most = number(input, &name, 1, MAX_BOUND)?;
                set(&mut self.max_follow_ups, &name, (name.span(), most))
            }
            "max_substitutions" => {
                set(&mut self.max_substitutions, &name, number(input, &name, 0, MAX_BOUND)?)
            }
            "new" | "const_new" => {
                let states = list(input, &name)?;
                let constructor = Constructor { is_const: name != "new", states };
                if self.constructor.replace(constructor).is_some() {
                    let message = "a machine has one constructor: keep one `new` or `const_new`";
                    return Err(Error::new(name.span(), message));
                }
                Ok(())
            }
            _ => {
                let message = format!("unknown option `{name}`: the options are {NAMES}");
                Err(Error::new(name.span(), message))
            }
        }
    }
}

fn set<T>(slot: &mut Option<T>, name: &Ident, value: T) -> Result<()> {
    match slot.replace(value) {
        None => Ok(()),
        Some(_) => Err(Error::new(name.span(), format!("`{name}` is given twice: remove one"))),
    }
}

/// `= value`. `wanted` describes the value, for the error.
fn value<T: Parse>(input: ParseStream<'_>, name: &Ident, wanted: &str) -> Result<T> {
    let fault = |span| Error::new(span, format!("expected `{name} = ` and then {wanted}"));
    input.parse::<Token![=]>().map_err(|_| fault(name.span()))?;
    let span = if input.is_empty() { name.span() } else { input.span() };
    input.parse().map_err(|_| fault(span))
}

fn a_type(input: ParseStream<'_>, name: &Ident) -> Result<Type> {
    value(input, name, "a type, with no quotes")
}

fn number(input: ParseStream<'_>, name: &Ident, least: u32, most: u32) -> Result<u32> {
    let wanted = format!("a literal number from {least} to {most}");
    let literal: LitInt = value(input, name, &wanted)?;
    within(&literal, least, most)
        .ok_or_else(|| Error::new(literal.span(), format!("`{name}` must be {wanted}")))
}

fn within(literal: &LitInt, least: u32, most: u32) -> Option<u32> {
    literal.base10_parse().ok().filter(|number| (least..=most).contains(number))
}

/// `State:`. `wanted` describes what follows, for the error.
fn labelled(input: ParseStream<'_>, wanted: &str) -> Result<Type> {
    let state = input.parse()?;
    match input.parse::<Token![:]>() {
        Ok(_) => Ok(state),
        Err(_) => {
            Err(Error::new_spanned(state, format!("after this state, give `:` and {wanted}")))
        }
    }
}

/// `(a, b, ..)`, or nothing for an empty list.
fn list<T: Parse>(input: ParseStream<'_>, name: &Ident) -> Result<Vec<T>> {
    if input.is_empty() || input.peek(Token![,]) {
        return Ok(Vec::new());
    }
    if !input.peek(token::Paren) {
        return Err(input.error(format!("`{name}` takes a list: write `{name}(A, B)`")));
    }
    let inside;
    parenthesized!(inside in input);
    Ok(inside.parse_terminated(T::parse, Token![,])?.into_iter().collect())
}
