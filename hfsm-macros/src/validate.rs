//! Rejects declarations that parse but make no machine.

use std::collections::HashSet;

use syn::{Error, Result, Type, TypeParamBound};

use crate::model::{Keyword, Machine, Node};
use crate::types;

pub fn machine(machine: &Machine) -> Result<()> {
    let mut errors = Vec::new();
    errors.extend(machine.nodes.iter().filter_map(|node| structure(node).err()));
    errors.extend(states(machine));
    errors.extend(machine.options.context.as_ref().and_then(|context| dyn_context(context).err()));
    if let Some(constructor) = &machine.options.constructor {
        errors.extend(listed_states(machine, &constructor.states));
    }
    let combined = errors.into_iter().reduce(|mut all, next| {
        all.combine(next);
        all
    });
    combined.map_or(Ok(()), Err)
}

fn structure(node: &Node) -> Result<()> {
    let Some(Keyword { name, is_root, span, .. }) = node.keyword else {
        return match (&node.state, node.parent) {
            (Some(state), None) => Err(Error::new_spanned(
                &state.ty,
                "the top of a machine must be a region: \
                 write `CompositeRoot<A, B>` or `OrthogonalRoot<A, B>`",
            )),
            _ => Ok(()),
        };
    };
    if is_root && node.parent.is_some() {
        let inner = name.trim_end_matches("Root");
        let message = format!(
            "`{name}` can only be the top of a machine: write `{inner}<_, ..>` for a region with no head"
        );
        return Err(Error::new(span, message));
    }
    if node.children.is_empty() {
        let fix = match &node.state {
            Some(head) => format!(
                "`{0}` is its head, so list sub-states after it, or write `{0}` alone for a leaf",
                head.name
            ),
            None => "list at least one".to_owned(),
        };
        return Err(Error::new(span, format!("this `{name}` has no sub-states: {fix}")));
    }
    Ok(())
}

fn states(machine: &Machine) -> Vec<Error> {
    let mut seen = HashSet::new();
    let mut errors = Vec::new();
    for (_, state) in machine.states() {
        let name = &state.name;
        let message = if machine.header.generics.type_params().any(|bare| bare.ident == name) {
            format!(
                "the parameter `{name}` could be any other state of this machine: \
                 wrap it in a struct of your own"
            )
        } else if !seen.insert(name) {
            let bare = name.split('<').next().unwrap_or(name);
            format!(
                "`{name}` appears twice in this machine: a state has one place, \
                 so tell the two apart with a parameter, as in `{bare}<0>` and `{bare}<1>`"
            )
        } else {
            continue;
        };
        errors.push(Error::new_spanned(&state.ty, message));
    }
    errors
}

/// Checks the states that an option names.
fn listed_states<'a>(machine: &Machine, list: impl IntoIterator<Item = &'a Type>) -> Vec<Error> {
    let mut seen = HashSet::new();
    let fault = |ty: &Type| {
        let name = types::spell(ty);
        let message = match machine.find(ty) {
            None => format!(
                "`{name}` is not a state of `{}`: spell it as the tree does",
                machine.header.name
            ),
            Some(id) if !seen.insert(id) => format!("`{name}` is listed twice: remove one"),
            Some(_) => return None,
        };
        Some(Error::new_spanned(ty, message))
    };
    list.into_iter().filter_map(fault).collect()
}

fn dyn_context(context: &Type) -> Result<()> {
    let Type::TraitObject(object) = types::ungroup(context) else { return Ok(()) };
    if object.bounds.iter().any(|bound| matches!(bound, TypeParamBound::Lifetime(_))) {
        return Ok(());
    }
    let name = types::spell(context);
    let message = format!(
        "a callback's `&mut {name}` may borrow, so the context must say so: write `{name} + '_`"
    );
    Err(Error::new_spanned(context, message))
}
