//! The option `crate = path`, by which generated code finds a renamed or re-exported `hfsm`.

use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Error, Ident, Path, Result, Token, parse_quote};

pub fn or_default(given: Option<Path>) -> Path {
    given.unwrap_or_else(|| parse_quote!(::hfsm))
}

/// Reads `= path`, after the word `crate`.
pub fn value(input: ParseStream<'_>, name: &Ident) -> Result<Path> {
    let fault = |span| Error::new(span, "expected `crate = ` and then a path, with no quotes");
    input.parse::<Token![=]>().map_err(|_| fault(name.span()))?;
    let span = if input.is_empty() { name.span() } else { input.span() };
    input.call(Path::parse_mod_style).map_err(|_| fault(span))
}

/// Reads a list of options in which this is the only one. `None` if it starts with anything else.
pub fn alone(input: ParseStream<'_>) -> Result<Option<Path>> {
    if !input.peek(Token![crate]) {
        return Ok(None);
    }
    let path = value(input, &input.call(Ident::parse_any)?)?;
    input.parse::<Option<Token![,]>>()?;
    Ok(Some(path))
}
