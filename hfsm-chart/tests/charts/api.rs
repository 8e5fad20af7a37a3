//! The traits that the public types promise, and what errors and values let a caller read.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::io;
use std::rc::Rc;

use hfsm_chart::*;
use static_assertions::{assert_impl_all, const_assert};

use crate::support::chart;

assert_impl_all!(EnterError: Error, Send, Sync, Clone, Eq);
assert_impl_all!(ExecutionError: Error, Send, Sync, Clone, Eq);
assert_impl_all!(LoadError: Error, Send, Sync, Clone, Eq);
assert_impl_all!(UnknownName: Error, Send, Sync, Clone, Eq);

assert_impl_all!(Actions<Rc<u8>>: Debug, Send, Sync, Default);
assert_impl_all!(Chart: Debug, Send, Sync, Clone, Eq);
assert_impl_all!(ChartFile: Debug, Send, Sync, Clone);
assert_impl_all!(CustomAction: Debug, Send, Sync, Clone, Eq);
assert_impl_all!(Diagnostic: Debug, Send, Sync, Clone, Eq);
assert_impl_all!(Instance: Debug, Send, Sync, Clone);
assert_impl_all!(TransitionInfo<'static>: Debug, Send, Sync, Copy);
assert_impl_all!((Value, Object): Debug, Send, Sync, Clone, Default, PartialEq);
assert_impl_all!((Dialect, DiagnosticSeverity, Subscription): Debug, Send, Sync, Copy, Eq, Hash);
assert_impl_all!(
    (Action, EventKey, PropertyKey, StateKey, TransitionKey): Debug, Send, Sync, Copy, Ord, Hash
);

const_assert!(size_of::<Instance>() <= 64);

#[test]
fn only_a_file_that_cannot_be_read_has_a_source() {
    let missing = Chart::load(concat!(env!("CARGO_TARGET_TMPDIR"), "/missing.xml")).unwrap_err();
    let source = missing.source().unwrap().downcast_ref::<io::Error>().unwrap();
    assert_eq!(source.kind(), io::ErrorKind::NotFound);
    assert!(Chart::parse("broken.xml", "<state").unwrap_err().source().is_none());
}

#[test]
fn an_unknown_name_gives_its_suggestion() {
    let error = chart("<state id='Burning'/>").state("Burnin").unwrap_err();
    assert_eq!((error.name(), error.suggestion()), ("Burnin", Some("Burning")));
    assert_eq!(format!("{error:?}"), "test.xml has no state `Burnin`; did you mean `Burning`?");
}

#[test]
fn a_value_shows_its_parts() {
    let value = Value::object([("b", 1.into()), ("a", true.into()), ("b", Value::from_iter([2]))]);
    let object = value.as_object().unwrap();
    assert!(object.iter().map(|(name, _)| name).eq(["b", "a"]));
    assert_eq!(object.get("a").and_then(Value::as_bool), Some(true));
    assert_eq!(object.get("b").and_then(Value::as_array), Some(&[Value::Number(2.0)][..]));
    assert_eq!((object.len(), object.get("c"), value.as_bool()), (2, None, None));
    assert_eq!(Value::from(object.clone()), value);
}
