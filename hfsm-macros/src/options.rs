//! Reads the arguments of `#[machine(..)]`.

use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, LitInt, Result, Token, Type, parenthesized, token};

const NAMES: &str = "`context`, `event`, `max_substitutions`, `new` and `const_new`";

/// Far above any real use; it keeps a loop among guards from hanging the program.
const MAX_SUBSTITUTIONS: u32 = 1_000_000;

#[derive(Default)]
pub struct Options {
    pub context: Option<Type>,
    pub event: Option<Type>,
    pub max_substitutions: Option<u32>,
    pub constructor: Option<Constructor>,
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
    fn parse_one(&mut self, input: ParseStream<'_>) -> Result<()> {
        let name = input.call(Ident::parse_any).map_err(|error| {
            Error::new(error.span(), format!("expected an option: the options are {NAMES}"))
        })?;
        match name.to_string().as_str() {
            "context" => set(&mut self.context, &name, a_type(input, &name)?),
            "event" => set(&mut self.event, &name, a_type(input, &name)?),
            "max_substitutions" => {
                set(&mut self.max_substitutions, &name, number(input, &name, 0, MAX_SUBSTITUTIONS)?)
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
    let number = literal.base10_parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| Error::new(literal.span(), format!("`{name}` must be {wanted}")))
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
