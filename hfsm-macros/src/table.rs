//! Reads the option `transitions { State { row, .. } .. }`.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Error, Expr, Ident, Pat, Result, Token, Type, TypePath, braced, parenthesized, token};

use crate::types;

/// The rows of one state, or of several that are joined by `|`.
pub struct Block {
    pub sources: Vec<Type>,
    pub rows: Vec<Row>,
}

/// `trigger if condition => goal then action`, of which any part can be left out.
#[derive(Clone)]
pub struct Row {
    /// That of its first token.
    pub span: Span,
    pub trigger: Trigger,
    pub condition: Option<Expr>,
    pub goal: Option<Goal>,
    pub action: Option<Expr>,
}

#[derive(Clone)]
pub enum Trigger {
    Event(Pat),
    After(Expr),
    Polled,
}

#[derive(Clone)]
pub enum Goal {
    Move(Box<Move>),
    Defer(Span),
    Raise(Span, Box<Expr>),
}

/// `force external resume Target with value`. Each flag is the span of its word.
#[derive(Clone)]
pub struct Move {
    pub force: Option<Span>,
    pub external: Option<Span>,
    pub resume: Option<Span>,
    pub target: Type,
    pub value: Option<Expr>,
    /// The value is the target itself, written as a struct.
    pub is_built: bool,
}

/// `{ block .. }`
pub fn blocks(input: ParseStream<'_>, name: &Ident) -> Result<Vec<Block>> {
    if !input.peek(token::Brace) {
        let message =
            "`transitions` takes a table: write `transitions { Idle { Event::Go => Busy } }`";
        return Err(Error::new(name.span(), message));
    }
    let (table, mut blocks);
    braced!(table in input);
    blocks = Vec::new();
    while !table.is_empty() {
        blocks.push(table.parse()?);
        table.parse::<Option<Token![,]>>()?;
    }
    Ok(blocks)
}

impl Parse for Block {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let sources = Punctuated::<TypePath, Token![|]>::parse_separated_nonempty(input)?;
        if !input.peek(token::Brace) {
            let message = "a state's rows follow it in braces, as in `Idle { Event::Go => Busy }`";
            return Err(Error::new_spanned(sources, message));
        }
        let (inside, mut rows);
        braced!(inside in input);
        rows = Vec::new();
        while !inside.is_empty() {
            rows.push(inside.parse()?);
            if !inside.is_empty() && inside.parse::<Token![,]>().is_err() {
                let message =
                    "a row reads `event if condition => Target then action`, and ends in a comma";
                return Err(inside.error(message));
            }
        }
        Ok(Self { sources: sources.into_iter().map(Type::Path).collect(), rows })
    }
}

impl Parse for Row {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let span = input.span();
        let trigger = if input.peek2(token::Paren) && word(input, "after").is_some() {
            Trigger::After(in_parentheses(input)?)
        } else if input.peek(Token![if]) || input.peek(Token![=>]) || starts_with(input, "then") {
            Trigger::Polled
        } else {
            Trigger::Event(Pat::parse_multi_with_leading_vert(input)?)
        };
        let condition = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
        if let Some(binding) = condition.as_ref().and_then(binding_in) {
            let message = "a condition cannot bind with `let`: test with `matches!`, or make this move in a callback";
            return Err(Error::new(binding, message));
        }
        let goal = input.parse::<Option<Token![=>]>>()?.map(|_| input.parse()).transpose()?;
        let action = word(input, "then").map(|_| input.parse()).transpose()?;
        Ok(Self { span, trigger, condition, goal, action })
    }
}

impl Parse for Goal {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        if let Some(span) = word(input, "defer") {
            return Ok(Self::Defer(span));
        }
        if let Some(span) = word(input, "raise") {
            return Ok(Self::Raise(span, Box::new(in_parentheses(input)?)));
        }
        let [force, external, resume] =
            ["force", "external", "resume"].map(|flag| word(input, flag));
        if ["force", "external"].into_iter().any(|flag| starts_with(input, flag)) {
            return Err(input.error("these words go in the order `force external resume`"));
        }
        let expected =
            "expected a target state, `defer` or `raise(event)`; an action goes after `then`";
        let target = Type::Path(input.parse().map_err(|error| Error::new(error.span(), expected))?);
        let is_built = input.peek(token::Brace) || input.peek(token::Paren);
        let value = if is_built {
            let (path, fields) =
                (types::as_expression(&target), input.parse::<proc_macro2::Group>()?);
            Some(syn::parse2(quote!(#path #fields))?)
        } else {
            word(input, "with").map(|_| input.parse()).transpose()?
        };
        Ok(Self::Move(Box::new(Move { force, external, resume, target, value, is_built })))
    }
}

impl Row {
    pub fn as_move(&self) -> Option<&Move> {
        if let Some(Goal::Move(to)) = &self.goal { Some(to) } else { None }
    }

    pub fn pattern(&self) -> Option<&Pat> {
        if let Trigger::Event(pattern) = &self.trigger { Some(pattern) } else { None }
    }
}

/// The first `let` of a condition. Its variables could not reach an action, which runs later.
fn binding_in(condition: &Expr) -> Option<Span> {
    match condition {
        Expr::Let(binding) => Some(binding.let_token.span),
        Expr::Binary(both) => binding_in(&both.left).or_else(|| binding_in(&both.right)),
        _ => None,
    }
}

/// Whether a word comes next that is a keyword only in a table, and not at the start of a path.
fn starts_with(input: ParseStream<'_>, wanted: &str) -> bool {
    input.cursor().ident().is_some_and(|(word, _)| word == wanted && !input.peek2(Token![::]))
}

/// Takes such a word.
fn word(input: ParseStream<'_>, wanted: &str) -> Option<Span> {
    starts_with(input, wanted).then(|| Some(input.parse::<Ident>().ok()?.span()))?
}

fn in_parentheses(input: ParseStream<'_>) -> Result<Expr> {
    let inside;
    parenthesized!(inside in input);
    syn::parse2(inside.parse::<TokenStream>()?)
}
