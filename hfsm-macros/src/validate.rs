//! Rejects declarations that parse but make no machine.

use std::collections::HashSet;

use syn::{Error, Result, Type, TypeParamBound};

use crate::model::{Keyword, Machine, Node};
use crate::options::Name;
use crate::types;

/// `errors` are those of the rows.
pub fn machine(machine: &Machine, mut errors: Vec<Error>) -> Result<()> {
    errors.extend(machine.nodes.iter().filter_map(|node| structure(machine, node).err()));
    errors.extend(states(machine));
    errors.extend(machine.options.context.as_ref().and_then(|context| dyn_context(context).err()));
    if let Some(constructor) = &machine.options.constructor {
        let states = constructor.states.iter().filter(|ty| !machine.is_observer(ty));
        errors.extend(listed_states(machine, states));
    }
    let options = &machine.options;
    let scoped = (0..machine.nodes.len()).filter(|&id| machine.is_scoped(id)).count();
    let payloads = || options.payloads()[scoped..].iter().map(|payload| &payload.target);
    errors.extend(listed_states(machine, payloads()));
    errors.extend(listed_states(machine, options.scoped()));
    errors.extend(listed_states(machine, options.activities()));
    errors.extend(not_scoped(machine, payloads(), "its payload is its own value"));
    errors.extend(not_scoped(
        machine,
        options.constructor.iter().flat_map(|it| &it.states),
        "the machine is not built with it",
    ));
    let selectors = machine
        .nodes
        .iter()
        .filter(|node| node.is("Selectable"))
        .filter_map(|node| node.state.as_ref());
    errors.extend(not_scoped(
        machine,
        selectors.map(|state| &state.ty),
        "it has no value with which to select",
    ));
    errors.extend(names(machine));
    errors.extend(former_names(machine));
    errors.extend(listed_heads(machine, options.shared().iter()));
    errors.extend(listed_heads(machine, options.plans().iter().map(|plan| &plan.head)));
    if let (Some((span, _)), None) = (options.max_follow_ups, options.queue.or(options.defer)) {
        errors.push(Error::new(span, "without a queue nothing can be raised: add `queue = 4`"));
    }
    let combined = errors.into_iter().reduce(|mut all, next| {
        all.combine(next);
        all
    });
    combined.map_or(Ok(()), Err)
}

fn structure(machine: &Machine, node: &Node) -> Result<()> {
    let Some(Keyword { stem, is_root, span }) = node.keyword else {
        return match (&node.state, node.parent) {
            (Some(state), None) => Err(Error::new_spanned(
                &state.ty,
                "the top of a machine must be a composite or an orthogonal: \
                 write `CompositeRoot<A, B>` or `OrthogonalRoot<A, B>`",
            )),
            _ => Ok(()),
        };
    };
    let name = format!("{stem}{}", if is_root { "Root" } else { "" });
    if stem == "Selectable" {
        let is_headless = |&child: &usize| machine.nodes[child].state.is_none();
        if node.state.is_none() {
            let message =
                "a head has to select: write `Selectable<Head, ..>` with a state as `Head`";
            return Err(Error::new(span, message));
        }
        if node.children.iter().any(is_headless) {
            let message =
                "a sub-state with no head cannot be selected: put a state in place of its `_`";
            return Err(Error::new(span, message));
        }
    }
    if is_root && node.parent.is_some() {
        let message = format!(
            "`{name}` can only be the top of a machine: write `{stem}<_, ..>`, where `_` stands for no head"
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

/// The id of a state that an option or a row names.
pub fn find_state(machine: &Machine, ty: &Type) -> Result<usize> {
    machine.find(ty).ok_or_else(|| {
        let (name, machine) = (types::spell(ty), &machine.header.name);
        Error::new_spanned(
            ty,
            format!("`{name}` is not a state of `{machine}`: spell it as the tree does"),
        )
    })
}

/// Checks the states that an option names.
fn listed_states<'a>(machine: &Machine, list: impl IntoIterator<Item = &'a Type>) -> Vec<Error> {
    let mut seen = HashSet::new();
    let fault = |ty: &Type| match find_state(machine, ty) {
        Ok(id) if seen.insert(id) => None,
        Ok(_) => Some(Error::new_spanned(
            ty,
            format!("`{}` is listed twice: remove one", types::spell(ty)),
        )),
        Err(error) => Some(error),
    };
    list.into_iter().filter_map(fault).collect()
}

fn not_scoped<'a>(
    machine: &Machine,
    list: impl Iterator<Item = &'a Type>,
    reason: &str,
) -> Vec<Error> {
    let scoped = list.filter(|ty| machine.find(ty).is_some_and(|id| machine.is_scoped(id)));
    let fault = |ty| {
        format!(
            "`{}` is scoped, so {reason}: take it out of `scoped`, or out of this place",
            types::spell(ty)
        )
    };
    scoped.map(|ty| Error::new_spanned(ty, fault(ty))).collect()
}

/// Snapshots and `Tree::find` go by name, so no two states share one.
fn names(machine: &Machine) -> Vec<Error> {
    let mut seen = HashSet::new();
    let fault = |Name { state, text }: &Name| {
        let (id, name) = (find_state(machine, state), text.value());
        let is_taken = machine.states().filter(|(_, other)| other.label == name).count() > 1
            && seen.insert(name.clone());
        let message = if name.is_empty() || name == "_" || name.contains(char::is_control) {
            "a name is one line of text, other than `_`".to_owned()
        } else if is_taken {
            format!(
                "two states are called `{name}`: give each a name of its own, in a sub-tree as in \"Idle{{SIDE}}\""
            )
        } else {
            return id.err();
        };
        Some(Error::new(text.span(), message))
    };
    machine.options.names().iter().filter_map(fault).collect()
}

/// A name in a snapshot must lead to one state, whichever build has written it.
fn former_names(machine: &Machine) -> Vec<Error> {
    let mut seen = HashSet::new();
    let fault = |Name { state, text }: &Name| {
        let name = text.value();
        let message = if machine.states().any(|(_, other)| other.label == name) {
            format!(
                "a state is still called `{name}`, and saved data would go to that one: give it another name"
            )
        } else if !seen.insert(name.clone()) {
            format!(
                "`{name}` is the former name of two states: keep one, or in a sub-tree write \"Idle{{SIDE}}\""
            )
        } else {
            return find_state(machine, state).err();
        };
        Some(Error::new(text.span(), message))
    };
    machine.options.former_names().iter().filter_map(fault).collect()
}

fn listed_heads<'a>(machine: &Machine, list: impl Iterator<Item = &'a Type> + Clone) -> Vec<Error> {
    let is_leaf =
        |ty: &&Type| machine.find(ty).is_some_and(|id| machine.nodes[id].keyword.is_none());
    let leaves = list.clone().filter(is_leaf).map(|ty| {
        let message = format!(
            "`{}` has no sub-states: name the head of a composite or an orthogonal",
            types::spell(ty)
        );
        Error::new_spanned(ty, message)
    });
    leaves.chain(listed_states(machine, list)).collect()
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
