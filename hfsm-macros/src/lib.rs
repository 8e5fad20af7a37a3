//! The macros of `hfsm`. Use them through that crate, which documents them.
//!
//! A machine goes through `parse`, `splice`, `model`, `validate`, `rows`, `layout` and `expand`, or ends in
//! `fallback`.

mod expand;
mod fallback;
mod header;
mod label;
mod layout;
mod library;
mod mixins;
mod model;
mod options;
mod parse;
mod rows;
mod slots;
mod splice;
mod states;
mod subtree;
mod table;
mod types;
mod unmarked;
mod validate;

use proc_macro::TokenStream;

use splice::{Halt, Work};

#[allow(missing_docs, reason = "documented where `hfsm` re-exports it")]
#[proc_macro_attribute]
pub fn machine(options: TokenStream, item: TokenStream) -> TokenStream {
    build(&Work { options: options.into(), item: item.into(), definitions: Vec::new() }).into()
}

#[allow(missing_docs, reason = "documented where `hfsm` re-exports it")]
#[proc_macro_attribute]
pub fn subtree(options: TokenStream, item: TokenStream) -> TokenStream {
    subtree::declare(options.into(), item.into())
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

#[allow(missing_docs, reason = "documented where `hfsm` re-exports it")]
#[proc_macro_attribute]
pub fn states(options: TokenStream, item: TokenStream) -> TokenStream {
    states::expand(options.into(), &item.into()).into()
}

/// Goes on with a machine, once a sub-tree has added its definition.
#[doc(hidden)]
#[proc_macro]
pub fn splice(work: TokenStream) -> TokenStream {
    build(&syn::parse_macro_input!(work)).into()
}

fn read(work: &Work) -> Result<model::Machine, Halt> {
    let mut options: options::Options = syn::parse2(work.options.clone())?;
    let (header, mut tree) = parse::alias(work.item.clone())?;
    if let Some(library) = &options.library {
        parse::shorten_regions(&mut tree, library);
    }
    for subtree in work.complete(&mut tree, &options.library())? {
        options.extend(subtree);
    }
    Ok(parse::machine(header, options, &tree)?)
}

fn build(work: &Work) -> proc_macro2::TokenStream {
    let built = read(work).and_then(|mut machine| {
        let (rows, errors) = rows::place(&machine, machine.options.transitions());
        machine.rows = rows;
        validate::machine(&machine, errors)?;
        Ok(expand::machine(&machine))
    });
    match built {
        Ok(tokens) | Err(Halt::Fetch(tokens)) => tokens,
        Err(Halt::Fault(error)) => fallback::machine(&work.item, error),
    }
}

#[allow(missing_docs, reason = "documented where `hfsm` re-exports it")]
#[proc_macro_derive(Mixins, attributes(mixin))]
pub fn derive_mixins(item: TokenStream) -> TokenStream {
    syn::parse(item)
        .and_then(|item| mixins::derive(&item))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

#[cfg(test)]
mod tests {
    use quote::quote;

    /// `UPDATE_EXPECT=1` records the output anew.
    #[test]
    fn a_small_machine_expands_as_recorded() {
        let output = super::build(&super::Work {
            options: quote!(context = House, event = Knock),
            item: quote!(
                type Door = CompositeRoot<Open, Composite<Shut, Unlocked, Locked>>;
            ),
            definitions: Vec::new(),
        });
        let formatted = prettyplease::unparse(&syn::parse2(output).unwrap());
        expect_test::expect_file!["../expansions/door.rs"].assert_eq(&formatted);
    }
}
