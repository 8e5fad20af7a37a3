//! Reads a declaration into the model.

use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::{self, VisitMut};
use syn::{Error, GenericArgument, PathArguments, Result, Token};
use syn::{Path, Type, TypePath, parse_quote};

use crate::header::Header;
use crate::model::{Keyword, Kind, Machine, Node, State};
use crate::options::{Options, Payload};
use crate::types;

/// The most regions that may lie one inside another.
const MAX_DEPTH: usize = 32;

/// The most states and regions in one machine.
const MAX_IDS: usize = 10_000;

/// Each also has a form that ends in `Root`.
const KEYWORDS: [&str; 6] =
    ["Composite", "Orthogonal", "Resumable", "Selectable", "Utilitarian", "Random"];

/// The model of a declaration whose sub-trees have been spliced in.
pub fn machine(header: Header, options: Options, tree: &Type) -> Result<Machine> {
    let mut nodes = Vec::new();
    add_node(&mut nodes, tree, None, 1)?;
    let mut machine = Machine { header, options, nodes, rows: Vec::new() };
    apply_options(&mut machine);
    Ok(machine)
}

/// Marks the states that `scoped` and `names` list. Validation reports any that is not in the tree.
fn apply_options(machine: &mut Machine) {
    let scoped: Vec<_> =
        machine.options.scoped().iter().filter_map(|state| machine.find(state)).collect();
    let names = machine.options.names().iter().rev();
    let names: Vec<_> =
        names.filter_map(|name| Some((machine.find(&name.state)?, name.text.value()))).collect();
    for (id, text) in names {
        machine.nodes[id].state.iter_mut().for_each(|state| state.label.clone_from(&text));
    }
    for id in scoped {
        let Some(state) = machine.nodes[id].state.as_mut().filter(|state| !state.is_scoped) else {
            continue;
        };
        state.is_scoped = true;
        // Its value travels as its payload.
        let payload = Payload { target: state.ty.clone(), value: state.ty.clone() };
        machine.options.payloads.get_or_insert_default().insert(0, payload);
    }
}

pub fn alias(item: TokenStream) -> Result<(Header, Type)> {
    types::refuse_runaway_nesting(item.clone())?;
    let parser = |input: ParseStream<'_>| {
        let mut header: Header = input.parse()?;
        input.parse::<Token![=]>()?;
        let tree = input.parse()?;
        if input.peek(Token![where]) {
            header.generics.where_clause = input.parse()?;
        }
        input.parse::<Token![;]>()?;
        Ok((header, tree))
    };
    parser.parse2(item)
}

fn add_node(nodes: &mut Vec<Node>, ty: &Type, parent: Option<usize>, depth: usize) -> Result<()> {
    let id = nodes.len();
    if id == MAX_IDS {
        let message = format!("a machine can have at most {MAX_IDS} leaves and parents: split it");
        return Err(Error::new_spanned(ty, message));
    }
    if let Some(parent) = parent {
        nodes[parent].children.push(id);
    }
    let Some((keyword, arguments)) = region(ty)? else {
        let Some(state) = state(ty) else {
            let message = "`_` can only stand for a missing head: name a state here";
            return Err(Error::new_spanned(ty, message));
        };
        let (kind, state, children) = (Kind::Leaf, Some(state), Vec::new());
        nodes.push(Node { kind, state, parent, children, end: id + 1, keyword: None });
        return Ok(());
    };
    if depth > MAX_DEPTH {
        let message = format!(
            "composites and orthogonals can be nested at most {MAX_DEPTH} deep: flatten the tree"
        );
        return Err(Error::new(keyword.span, message));
    }
    let mut arguments = arguments.into_iter();
    let head = if keyword.is_root { None } else { arguments.next() };
    if let Some((inner, _)) = head.map(region).transpose()?.flatten() {
        let message = format!(
            "the first argument of `{}` is its head, which must be a single state: \
             put a state before this one, or `_` for no head",
            keyword.stem
        );
        return Err(Error::new(inner.span, message));
    }
    let (kind, state, children) = (keyword.kind(), head.and_then(state), Vec::new());
    nodes.push(Node { kind, state, parent, children, end: 0, keyword: Some(keyword) });
    for child in arguments {
        add_node(nodes, child, Some(id), depth + 1)?;
    }
    nodes[id].end = nodes.len();
    Ok(())
}

/// The keyword and arguments of `ty`, if it is a region.
pub fn region(ty: &Type) -> Result<Option<(Keyword, Vec<&Type>)>> {
    let Type::Path(path) = types::ungroup(ty) else { return Ok(None) };
    let segment = match path.path.segments.iter().collect::<Vec<_>>()[..] {
        [segment] => segment,
        [library, segment] if library.ident == "hfsm" => segment,
        _ => return Ok(None),
    };
    let word = segment.ident.to_string();
    let (stem, is_root) = word.strip_suffix("Root").map_or((&*word, false), |stem| (stem, true));
    let Some(stem) = KEYWORDS.into_iter().find(|&keyword| keyword == stem) else { return Ok(None) };
    // A state may be called `Random`.
    if segment.arguments.is_none() && !is_root && !matches!(stem, "Composite" | "Orthogonal") {
        return Ok(None);
    }
    let mut arguments = Vec::new();
    if let PathArguments::AngleBracketed(bracketed) = &segment.arguments {
        for argument in &bracketed.args {
            let GenericArgument::Type(ty) = argument else {
                let message =
                    "the tree holds only states, composites and orthogonals: name a type here";
                return Err(Error::new_spanned(argument, message));
            };
            arguments.push(ty);
        }
    }
    Ok(Some((Keyword { stem, is_root, span: segment.ident.span() }, arguments)))
}

/// Drops the prefix from each region that is spelt `library::Composite<..>`.
pub fn shorten_regions(tree: &mut Type, library: &Path) {
    struct Shortener<'a>(&'a Path);

    impl VisitMut for Shortener<'_> {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            if let Type::Path(TypePath { path, .. }) = ty {
                let prefix = path.segments.iter().rev().skip(1).map(types::spell);
                if prefix.eq(self.0.segments.iter().rev().map(types::spell)) {
                    let last = path.segments.last();
                    let short = parse_quote!(#last);
                    if !matches!(region(&short), Ok(None)) {
                        *ty = short;
                    }
                }
            }
            visit_mut::visit_type_mut(self, ty);
        }
    }

    Shortener(library).visit_type_mut(tree);
}

/// `None` for `_`.
fn state(ty: &Type) -> Option<State> {
    let ty = types::ungroup(ty);
    (!matches!(ty, Type::Infer(_))).then(|| State {
        ty: ty.clone(),
        name: types::spell(ty),
        label: types::spell(ty),
        is_scoped: false,
    })
}
