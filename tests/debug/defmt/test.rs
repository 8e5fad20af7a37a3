//! What `DefmtObserver` sends decodes to the lines and levels that `LogObserver` writes.

// The decoder reads this program's own ELF file.
#![cfg(target_os = "linux")]

use std::sync::Mutex;

use hfsm::prelude::*;
use hfsm::{DefmtObserver, LogObserver, Observer, Record};

#[hfsm::machine(observer = T, new(T), queue = 1, completion)]
type Door<T: Observer> = CompositeRoot<Resumable<Shut, Latched, Ajar>, Open, Locked>;

macro_rules! states {
    ($($name:ident { $($callbacks:tt)* })*) => {$(
        #[derive(Default)]
        struct $name;
        impl<T: Observer> State<Door<T>> for $name { $($callbacks)* }
    )*};
}

states! {
    Shut {}
    Latched {}
    Ajar {
        fn transition(&mut self, control: &mut Control<Door<T>>, (): &mut ()) {
            control.succeed();
        }
    }
    Open {
        fn enter(&mut self, scope: &mut Scope<Door<T>>, (): &mut ()) {
            (0..2).for_each(|_| scope.raise(()));
        }
    }
    Locked {
        fn substitute(&mut self, guard: &mut Guard<Door<T>>, (): &mut ()) {
            guard.cancel();
        }
    }
}

static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Sink;

impl log::Log for Sink {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }
    fn log(&self, record: &log::Record) {
        let label = if record.target() == "door" { "door: " } else { "" };
        LINES.lock().unwrap().push(format!("{} {label}{}", record.level(), record.args()));
    }
    fn flush(&self) {}
}

fn lines(mut observer: impl Observer + Copy) -> Vec<String> {
    LINES.lock().unwrap().clear();
    let mut door = Door::new(observer);
    door.change_to::<Ajar>();
    door.update(&mut ());
    door.change_to::<Locked>();
    door.apply(&mut ());
    door.change_to::<Open>();
    door.apply(&mut ());
    door.change_to::<Shut>();
    door.apply(&mut ());

    // Only charts make these.
    let open = Door::<()>::TREE.find("Open").unwrap();
    observer.observe(&Record::event("go"));
    observer.observe(&Record::transition(open, 0, "go", "true"));
    LINES.lock().unwrap().clone()
}

#[test]
fn each_kind_of_record_decodes_to_its_line_at_its_level() {
    log::set_logger(&Sink).unwrap();
    log::set_max_level(log::LevelFilter::Trace);
    defmt2log::init_from_current_exe();

    let expected = lines(LogObserver::new("door"));
    for kind in [
        "TRACE door: begin update",
        "TRACE door: enter Ajar",
        "DEBUG door: the owner requests change_to Ajar",
        "DEBUG door: Ajar succeeds",
        "DEBUG door: Locked cancels in substitute",
        "DEBUG door: switch Shut -> Open",
        "DEBUG door: follow-up event",
        "WARN door: end: changed, overflowed, unheard",
        "DEBUG door: Shut chooses Ajar",
        "DEBUG door: event go",
        "DEBUG door: Open takes a transition on go if true",
    ] {
        assert!(expected.iter().any(|line| line == kind), "no `{kind}` in {expected:#?}");
    }
    assert_eq!(lines(DefmtObserver::new("door")), expected, "is `DEFMT_LOG=trace` set?");
}
