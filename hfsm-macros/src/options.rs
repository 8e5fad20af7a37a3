//! Reads the arguments of `#[machine(..)]`.

use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, LitInt, Result, Token, Type, parenthesized};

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
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(options)
    }
}

impl Options {
    fn parse_one(&mut self, input: ParseStream<'_>) -> Result<()> {
        let name = input.call(Ident::parse_any)?;
        match name.to_string().as_str() {
            "context" => set(&mut self.context, &name, value(input)?),
            "event" => set(&mut self.event, &name, value(input)?),
            "max_substitutions" => {
                set(&mut self.max_substitutions, &name, number(input, 0, MAX_SUBSTITUTIONS)?)
            }
            "new" | "const_new" => {
                let constructor = Constructor { is_const: name != "new", states: list(input)? };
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

fn value<T: Parse>(input: ParseStream<'_>) -> Result<T> {
    input.parse::<Token![=]>()?;
    input.parse()
}

fn number(input: ParseStream<'_>, least: u32, most: u32) -> Result<u32> {
    let literal: LitInt = value(input)?;
    literal.base10_parse().ok().filter(|number| (least..=most).contains(number)).ok_or_else(|| {
        Error::new(literal.span(), format!("expected a number from {least} to {most}"))
    })
}

/// `(a, b, ..)`, or nothing for an empty list.
fn list<T: Parse>(input: ParseStream<'_>) -> Result<Vec<T>> {
    if input.is_empty() || input.peek(Token![,]) {
        return Ok(Vec::new());
    }
    let inside;
    parenthesized!(inside in input);
    Ok(inside.parse_terminated(T::parse, Token![,])?.into_iter().collect())
}
