//! Replaces each use of a sub-tree by its definition.
//!
//! A definition is fetched by calling its macro with all the work so far, which the macro hands back
//! with the definition added. Each is fetched once for each declaration that names it, however often.

use std::collections::BTreeMap;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Error, GenericArgument, GenericParam, Ident, LitStr, Macro, PathArguments};
use syn::{Path, Token, Type};

use crate::header::Header;
use crate::options::Options;
use crate::parse;
use crate::types;

/// A fetch takes two of the 128 levels of macro expansion that the compiler allows.
const MAX_FETCHES: usize = 48;

/// Uses inside uses, by definition or by argument.
const MAX_NESTING: usize = 32;

/// Far above what the largest machine needs. It stops a tree that doubles at every level.
const MAX_TOKENS: usize = 1_000_000;

type Result<T, E = Error> = std::result::Result<T, E>;

/// A machine's declaration, and the definitions fetched for it so far.
pub struct Work {
    pub options: TokenStream,
    pub item: TokenStream,
    pub definitions: Vec<Definition>,
}

pub struct Definition {
    /// Who named the sub-tree, and by which path.
    key: LitStr,
    /// The same for every path that leads to this definition.
    identity: Ident,
    options: Group,
    item: Group,
}

/// Why a tree is not complete yet.
pub enum Halt {
    /// Expand to this call, which comes back with one more definition.
    Fetch(TokenStream),
    Fault(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

impl Parse for Work {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let (options, item) = (input.parse::<Group>()?.stream(), input.parse::<Group>()?.stream());
        let mut definitions = Vec::new();
        while !input.is_empty() {
            let (key, identity) = (input.parse()?, input.parse()?);
            definitions.push(Definition {
                key,
                identity,
                options: input.parse()?,
                item: input.parse()?,
            });
        }
        Ok(Self { options, item, definitions })
    }
}

impl Work {
    /// Splices every sub-tree into `tree`, and gives the options of each use.
    pub fn complete(&self, tree: &mut Type, library: &Path) -> Result<Vec<Options>, Halt> {
        let (within, options) = (Vec::new(), Vec::new());
        let mut splicer = Splicer { work: self, library, within, options, nesting: 0, tokens: 0 };
        splicer.tree(tree).map(|()| splicer.options)
    }

    fn fetch(&self, used: &Macro, key: &str, library: &Path) -> Halt {
        if self.definitions.len() == MAX_FETCHES {
            let message = format!(
                "a machine can use at most {MAX_FETCHES} different sub-trees: write some out in place"
            );
            return Error::new_spanned(used, message).into();
        }
        let (Self { options, item, definitions }, path) = (self, &used.path);
        let known = (definitions.iter()).map(
            |Definition { key, identity, options, item }| quote!(#key #identity #options #item),
        );
        Halt::Fetch(quote!(#path! { @hfsm [#library] { #options } { #item } #(#known)* #key }))
    }
}

struct Splicer<'a> {
    work: &'a Work,
    /// The path to `hfsm` where the machine is declared. A sub-tree's own crate may call it otherwise.
    library: &'a Path,
    /// The definitions being spliced, outermost first.
    within: Vec<&'a Ident>,
    options: Vec<Options>,
    nesting: usize,
    tokens: usize,
}

impl Splicer<'_> {
    fn tree(&mut self, ty: &mut Type) -> Result<(), Halt> {
        let is_region = parse::region(ty)?.is_some();
        match ty {
            Type::Group(group) => self.tree(&mut group.elem),
            Type::Macro(used) => {
                self.nesting += 1;
                *ty = self.instance(&used.mac)?;
                self.nesting -= 1;
                Ok(())
            }
            Type::Path(region) if is_region => {
                match region.path.segments.last_mut().map(|last| &mut last.arguments) {
                    Some(PathArguments::AngleBracketed(list)) => self.arguments(&mut list.args),
                    _ => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }

    fn arguments(&mut self, list: &mut Punctuated<GenericArgument, Token![,]>) -> Result<(), Halt> {
        list.iter_mut().try_for_each(|argument| match argument {
            GenericArgument::Type(ty) => self.tree(ty),
            _ => Ok(()),
        })
    }

    fn instance(&mut self, used: &Macro) -> Result<Type, Halt> {
        let fault = |message: String| Halt::from(Error::new_spanned(used, message));
        let path = types::spell(&used.path);
        let key =
            format!("{} {path}", self.within.last().map_or_else(String::new, ToString::to_string));
        let Some(definition) = self.work.definitions.iter().find(|known| known.key.value() == key)
        else {
            return Err(self.work.fetch(used, &key, self.library));
        };
        if self.within.contains(&&definition.identity) {
            return Err(fault(format!("the sub-tree `{path}` contains itself: remove this use")));
        }
        if self.nesting > MAX_NESTING {
            let message =
                format!("sub-trees can be nested at most {MAX_NESTING} deep: flatten them");
            return Err(fault(message));
        }
        types::refuse_runaway_nesting(used.tokens.clone())?;
        let mut arguments = used.parse_body_with(Punctuated::parse_terminated)?;
        self.arguments(&mut arguments)?;

        let (header, body) = parse::alias(definition.item.stream())?;
        let bindings = bind(&header, used, arguments)?;
        let [body, options] = [body.into_token_stream(), definition.options.stream()]
            .map(|it| substitute(it, &bindings));
        self.tokens += count(body.clone()) + count(options.clone());
        if self.tokens > MAX_TOKENS {
            return Err(fault(format!("`{path}` makes this machine too large: split it")));
        }
        types::refuse_runaway_nesting(body.clone())?;
        let mut tree = syn::parse2(body)?;
        self.options.push(named(syn::parse2(options)?, &bindings));
        self.within.push(&definition.identity);
        self.tree(&mut tree)?;
        self.within.pop();
        Ok(tree)
    }
}

/// The tokens for each parameter, by name. A lifetime's name has its `'`.
type Bindings = BTreeMap<String, TokenStream>;

/// Puts the arguments of a use in place of each `{PARAMETER}` in its states' names.
fn named(mut options: Options, bindings: &Bindings) -> Options {
    for name in options.names.iter_mut().chain(&mut options.formerly).flatten() {
        let fill = |text: String, (parameter, value)| {
            text.replace(&format!("{{{parameter}}}"), &types::spell(value))
        };
        name.text = LitStr::new(&bindings.iter().fold(name.text.value(), fill), name.text.span());
    }
    options
}

fn bind(
    header: &Header,
    used: &Macro,
    arguments: Punctuated<GenericArgument, Token![,]>,
) -> Result<Bindings> {
    let (mut bindings, mut arguments) = (Bindings::new(), arguments.into_iter());
    let subtree = &header.name;
    for parameter in &header.generics.params {
        let (name, default) = match parameter {
            GenericParam::Lifetime(it) => (it.lifetime.to_string(), None),
            GenericParam::Type(it) => {
                (it.ident.to_string(), it.default.as_ref().map(|(_, ty)| quote!(#ty)))
            }
            GenericParam::Const(it) => {
                (it.ident.to_string(), it.default.as_ref().map(|(_, value)| quote!(#value)))
            }
        };
        let given = arguments.next().map(ToTokens::into_token_stream);
        let Some(value) = given.or_else(|| Some(substitute(default?, &bindings))) else {
            let message =
                format!("the sub-tree `{subtree}` needs an argument for `{name}`: add it");
            return Err(Error::new_spanned(used, message));
        };
        bindings.insert(name, value);
    }
    match arguments.next() {
        None => Ok(bindings),
        Some(extra) => {
            let message = format!("the sub-tree `{subtree}` has no parameter for this: remove it");
            Err(Error::new_spanned(extra, message))
        }
    }
}

/// Works on tokens, since parameters also stand in the arguments of other sub-trees.
fn substitute(tokens: TokenStream, bindings: &Bindings) -> TokenStream {
    let mut output: Vec<TokenTree> = Vec::new();
    for token in tokens {
        let follows =
            |mark| matches!(output.last(), Some(TokenTree::Punct(p)) if p.as_char() == mark);
        let follows_two = matches!(&output[..], [.., TokenTree::Punct(p), _] if p.as_char() == ':');
        let (is_lifetime, is_in_path) = (follows('\''), follows(':') && follows_two);
        match token {
            TokenTree::Group(group) => {
                let mut inner = Group::new(group.delimiter(), substitute(group.stream(), bindings));
                inner.set_span(group.span());
                output.push(inner.into());
            }
            TokenTree::Ident(word) if !is_in_path => {
                let name = format!("{}{word}", if is_lifetime { "'" } else { "" });
                match bindings.get(&name) {
                    Some(value) => {
                        output.truncate(output.len() - usize::from(is_lifetime));
                        output.extend(value.clone());
                    }
                    None => output.push(word.into()),
                }
            }
            other => output.push(other),
        }
    }
    output.into_iter().collect()
}

fn count(tokens: TokenStream) -> usize {
    let size =
        |token| if let TokenTree::Group(group) = token { 1 + count(group.stream()) } else { 1 };
    tokens.into_iter().map(size).sum()
}
