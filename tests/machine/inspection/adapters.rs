//! The observers for `log` and `tracing`.

use std::fmt::Debug;

use hfsm::{LogObserver, Observer, TracingObserver};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};

use crate::support::*;

#[hfsm::machine(context = Script<Fsm<T>>, observer = T, new(T), queue = 1)]
type Fsm<T: Observer> = CompositeRoot<A, B>;

/// Makes one move, in which the queue overflows.
fn run(observer: impl Observer) -> String {
    let (mut fsm, mut script) = (Fsm::new(observer), Script::new());
    _ = fsm.enter(&mut script);
    notes();
    script.on_enter("B", |scope| (0..2).for_each(|_| scope.raise(())));
    fsm.change_to::<B>();
    _ = fsm.apply(&mut script);
    notes()
}

/// Notes all but the level trace.
struct Sink;

impl log::Log for Sink {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }
    fn log(&self, record: &log::Record) {
        note(format_args!("[{} {}: {}]", record.level(), record.target(), record.args()));
    }
    fn flush(&self) {}
}

impl tracing::Subscriber for Sink {
    fn enabled(&self, metadata: &tracing::Metadata) -> bool {
        *metadata.level() <= tracing::Level::DEBUG
    }
    fn event(&self, event: &tracing::Event) {
        note(format_args!("{}", event.metadata().level()));
        event.record(&mut |field: &Field, value: &dyn Debug| {
            note(format_args!("{field}={value:?}"));
        });
    }
    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }
    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

#[test]
fn log_gets_each_record_at_its_level_under_the_label() {
    log::set_logger(&Sink).unwrap();
    log::set_max_level(log::LevelFilter::Debug);
    assert_eq!(
        run(LogObserver::new("door")),
        "[DEBUG door: the owner requests change_to B] [DEBUG door: switch A -> B] \
         [DEBUG door: follow-up event] [WARN door: end: changed, overflowed, unheard]"
    );
}

#[test]
fn tracing_gets_from_and_to_as_fields() {
    let events = tracing::subscriber::with_default(Sink, || run(TracingObserver::new("door")));
    assert_eq!(
        events.replace('"', ""),
        "DEBUG message=the owner requests change_to B machine=door to=B \
         DEBUG message=switch A -> B machine=door from=A to=B \
         DEBUG message=follow-up event machine=door \
         WARN message=end: changed, overflowed, unheard machine=door"
    );
}
