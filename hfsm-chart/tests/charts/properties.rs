//! Random charts and mutated files. A failure prints the file.

use std::collections::HashSet;
use std::fmt::Write;
use std::time::Duration;

use fastrand::Rng;
use hfsm::{Kind, Observer, Record};
use hfsm_chart::{Action, Chart, ChartControl, Host, Instance, Restore, StateKey};

/// Writes charts whose transitions lead anywhere, through any pseudo-state.
struct Author {
    dice: Rng,
    is_scxml: bool,
    nodes: usize,
}

impl Author {
    fn chart(seed: u64, is_scxml: bool) -> String {
        let mut author = Self { dice: Rng::with_seed(seed), is_scxml, nodes: 0 };
        let depth = author.dice.u32(2..6);
        let body = author.state(depth);
        // Targets are drawn once the number of nodes is known.
        let mut pieces = body.split('@');
        let mut xml = pieces.next().unwrap().to_owned();
        for piece in pieces {
            write!(xml, "n{}{piece}", author.dice.usize(..author.nodes)).unwrap();
        }
        if is_scxml {
            format!("<scxml><datamodel><data id='p'/><data id='q'/></datamodel>{xml}</scxml>")
        } else {
            xml
        }
    }

    fn id(&mut self) -> usize {
        self.nodes += 1;
        self.nodes - 1
    }

    fn transitions(&mut self, least: usize) -> String {
        let mut xml = String::new();
        for _ in 0..self.dice.usize(least..3) {
            let event =
                ["a", "b", "c", "d", ""][self.dice.usize(..if self.is_scxml { 4 } else { 5 })];
            let cond = ["", "", "p", "!p", "p or q"][self.dice.usize(..5)];
            let kind = if self.is_scxml && self.dice.bool() { "type='internal'" } else { "" };
            write!(xml, "<transition event='{event}' cond='{cond}' {kind} target='@'/>").unwrap();
        }
        xml
    }

    fn state(&mut self, depth: u32) -> String {
        let (id, mut body) = (self.id(), self.transitions(0));
        if depth == 0 || id > 0 && self.dice.u8(..4) == 0 {
            return format!("<state id='n{id}'>{body}</state>");
        }
        let tag = if self.dice.u8(..3) == 0 { "parallel" } else { "state" };
        for _ in 0..self.dice.usize(1..4) {
            body += &self.state(depth - 1);
        }
        match self.dice.u8(..6) {
            0 => write!(body, "<history id='n{}'/>", self.id()),
            1 => write!(body, "<history id='n{}' type='deep'/>", self.id()),
            2 | 3 if !self.is_scxml => {
                write!(body, "<pseudo id='n{}'>{}</pseudo>", self.id(), self.transitions(1))
            }
            _ => Ok(()),
        }
        .unwrap();
        let initial = if self.dice.bool() && tag == "state" {
            format!("n{}", self.dice.usize(id + 1..self.nodes))
        } else {
            String::new()
        };
        format!("<{tag} id='n{id}' initial='{initial}'>{body}</{tag}>")
    }
}

/// The states that the actions say are active. Each enter and exit must be news.
#[derive(Default)]
struct Ledger {
    active: HashSet<StateKey>,
    has_erred: bool,
    actions: Vec<Action>,
}

impl Host for Ledger {
    fn act(&mut self, action: Action, _: &mut ChartControl<'_>) {
        self.actions.push(action);
        self.has_erred |= !match action {
            Action::Enter(state) => self.active.insert(state),
            Action::Leave(state) => self.active.remove(&state),
            Action::Stay(state) => self.active.contains(&state),
            _ => true,
        };
    }
}

fn is_legal(instance: &Instance) -> bool {
    instance.chart().tree().iter().all(|state| {
        let active = state.children().filter(|child| instance.is_active_id(child.id())).count();
        match state.kind() {
            _ if !instance.is_active_id(state.id()) => active == 0,
            Kind::Leaf => active == 0,
            Kind::Composite => active == 1,
            Kind::Orthogonal => active == state.children().filter(|c| c.kind().is_state()).count(),
            _ => false,
        }
    })
}

fn poke(instance: &mut Instance, dice: &mut Rng) {
    for (property, _) in instance.chart().clone().properties() {
        instance.set(property, dice.bool());
    }
    for _ in 0..dice.usize(..4) {
        instance.send_named(["a", "b", "c", "d"][dice.usize(..4)]);
    }
}

fn check_random_charts(is_scxml: bool) {
    let mut changes = 0;
    for seed in 0..250 {
        let mut xml = Author::chart(seed, is_scxml);
        let mut chart =
            Chart::parse("random", &xml).unwrap_or_else(|error| panic!("{error}\n{xml}"));
        let mut instance = Instance::new(&chart).with_step_limit(2);
        let (mut dice, mut ledger) = (Rng::with_seed(seed), Ledger::default());
        for step in 0..30 {
            poke(&mut instance, &mut dice);
            if step == 10 {
                let mut twin = Instance::new(&chart).with_step_limit(2);
                twin.restore(&instance.snapshot().unwrap(), Restore::Silent, &mut ()).unwrap();
                assert_eq!(twin.snapshot(), instance.snapshot(), "{xml}");
                _ = twin.update(&mut ());
                _ = instance.update(&mut ledger);
                assert_eq!(twin.snapshot(), instance.snapshot(), "{xml}");
            } else if step == 20 {
                // The same names in a quite different tree.
                xml = Author::chart(seed + 1000, is_scxml);
                chart = chart.reload(&xml).unwrap();
                instance.reload(&chart, &mut ledger);
            } else {
                ledger.actions.clear();
                let outcome = instance.update(&mut ledger);
                changes += usize::from(outcome.changed());
            }
            let active = instance.active_states().map(|state| chart.state(state.name()).unwrap());
            let agrees = !ledger.has_erred && ledger.active == active.collect();
            assert!(is_legal(&instance) && agrees, "seed {seed}, step {step}\n{instance}\n{xml}");
        }
    }
    assert!(changes > 1000, "only {changes} steps changed anything");
}

#[test]
fn synchronous_configurations_are_always_legal() {
    check_random_charts(false);
}

/// The lines of the records, but for those of a call's end.
#[derive(Default)]
struct Lines(Vec<String>);

impl Observer for Lines {
    fn observe(&mut self, record: &Record<'_>) {
        self.0.extend((!matches!(record, Record::End { .. })).then(|| record.to_string()));
    }
}

#[test]
fn the_plans_made_at_load_are_those_that_a_step_would_make() {
    for seed in 0..400 {
        // A condition that fails sends every step to the planner.
        let xml = Author::chart(seed, false);
        let [known, planned] = ["false", "1 in 2"].map(|cond| {
            let xml = xml.replacen('>', &format!("><transition cond='{cond}' target='n0'/>"), 1);
            Instance::new(&Chart::parse("random", xml).unwrap())
        });
        let [known, planned] = [known, planned].map(|mut instance| {
            let (mut dice, mut host) =
                (Rng::with_seed(seed), Ledger::default().observed_by(Lines::default()));
            let mut outcomes = Vec::new();
            for _ in 0..30 {
                poke(&mut instance, &mut dice);
                let outcome = instance.update(&mut host);
                outcomes.push((outcome.changed(), outcome.handled(), instance.to_string()));
            }
            (outcomes, host.host.actions, host.observer.0)
        });
        assert!(known == planned, "{xml}");
    }
}

#[test]
fn scxml_configurations_are_always_legal() {
    check_random_charts(true);
}

/// Loads the file and runs it if it loads. Neither may panic.
fn try_file(bytes: &[u8]) -> bool {
    let chart = match Chart::parse("mutated", bytes) {
        Ok(chart) => chart,
        Err(error) => return error.to_string().is_empty(),
    };
    assert!(chart.warnings().iter().all(|warning| warning.to_string().starts_with("warning")));
    let mut instance = Instance::new(&chart);
    for (event, _) in chart.events() {
        instance.advance(Duration::from_secs(7));
        _ = instance.react(event, &mut ());
    }
    _ = instance.update(&mut ());
    assert!(is_legal(&instance), "{}", String::from_utf8_lossy(bytes));
    true
}

#[test]
fn mutated_files_never_panic() {
    let samples: [&[u8]; 2] = [
        include_bytes!("../../../examples/charts/quest.scxml"),
        include_bytes!("../../../examples/charts/character.xml"),
    ];
    let (mut dice, mut loaded) = (Rng::with_seed(1), 0);
    for round in 0..3000 {
        let mut bytes = samples[round % 2].to_vec();
        let at = dice.usize(..bytes.len() - 30);
        match dice.u8(..4) {
            0 => bytes[at] = dice.u8(..),
            1 => drop(bytes.drain(at..at + dice.usize(..30))),
            2 => bytes.truncate(at),
            _ => {
                let mut lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
                let moved = lines.remove(dice.usize(..lines.len()));
                lines.insert(dice.usize(..lines.len()), moved);
                bytes = lines.concat();
            }
        }
        loaded += usize::from(try_file(&bytes));
    }
    assert!(loaded > 300, "only {loaded} files loaded");
}

#[test]
fn random_expressions_never_panic() {
    let words = "n o o.a _event 1 0 .5 1e999 'é' '\\u12 ' ( ) [ ] { } , : ? . + - ++ ! == in or typeof \
        In( Math.max( .concat( .join( .length [1e9] [-1] null é \\";
    let (mut dice, words) = (Rng::with_seed(1), words.split(' ').collect::<Vec<_>>());
    let mut loaded = 0;
    for _ in 0..500 {
        let text: String =
            (0..dice.usize(1..6)).map(|_| words[dice.usize(..words.len())]).collect();
        let xml = format!(
            r#"<scxml><datamodel><data id="n" expr="[1]"/><data id="o" expr="{{a: 'x'}}"/></datamodel><state>
            <onentry><log expr="{text}"/></onentry><onentry><assign location="{text}" expr="o"/></onentry></state></scxml>"#
        );
        loaded += usize::from(try_file(xml.as_bytes()));
    }
    assert!(loaded > 100, "only {loaded} files loaded");
}
