//! Puts an image into the terms of a chart, which may be another version of its own.

use std::collections::{HashMap, HashSet};

use hfsm::{Kind, SnapshotError};

use super::model::{
    Details, Image, InvocationImage, InvokedImage, Property, SessionImage, Text, Waiting,
};
use crate::bits::Bits;
use crate::chart::Chart;
use crate::content::InvokeName;
use crate::errors::ExecutionError;
use crate::eval::Evaluator;
use crate::event::{Event, Origin};
use crate::memory::{Arrival, Child, Invocation, Invoked, Memory, Session};
use crate::script::{SavedScript, Script, Start};
use crate::scxml::{child_chart, prepare_arrival};
use crate::sync::mark_if_free;
use crate::tables::{ROOT, Tables};

pub(super) struct Transplant {
    /// A synchronous configuration may still lack states.
    pub memory: Memory,
    /// The active states that could stay, and their ancestors.
    pub wanted: Vec<u64>,
    /// Those that could not, innermost first.
    pub lost: Vec<Text>,
    /// Those of them that have an `id`, with those of invoked charts.
    pub lost_by_name: Vec<Text>,
}

struct Placer<'a> {
    outermost: &'a Chart,
    chart: &'a Chart,
    tables: &'a Tables,
    /// What has become of each state that had no `id`.
    unnamed: HashMap<Text, Option<usize>>,
    is_edited: bool,
    memory: Memory,
    arrival: Arrival,
    lost_by_name: Vec<Text>,
}

/// The chart must be of the image's dialect.
pub(super) fn transplant(
    mut image: Image,
    outermost: &Chart,
    chart: &Chart,
) -> Result<Transplant, SnapshotError> {
    let tables = chart.tables();
    let details = image.session.as_mut().and_then(|session| session.details.take());
    let mut placer = Placer {
        outermost,
        chart,
        tables,
        unnamed: details.as_ref().map(|it| match_unnamed(tables, &it.unnamed)).unwrap_or_default(),
        is_edited: details.as_ref().is_none_or(|details| details.digest != tables.digest),
        memory: Memory::new(tables),
        arrival: Arrival::default(),
        lost_by_name: Vec::new(),
    };
    placer.place_history(&image.history);
    let (wanted, lost) = placer.place_states(&image.active);
    if let Some(session) = image.session {
        placer.arrival.wanted.clone_from(&wanted);
        placer.place_session(session, details, image.properties)?;
    } else {
        for property in image.properties {
            if let Some(key) = tables.properties.find(&property.name) {
                placer.memory.put(tables, key, property.value);
            }
        }
        for event in image.events.iter().filter_map(|name| tables.events.find(name)) {
            placer.memory.bits.add(tables.event_bit(event));
        }
    }
    Ok(Transplant { memory: placer.memory, wanted, lost, lost_by_name: placer.lost_by_name })
}

/// Surer clues are tried first for all the states, so that a weak one cannot take another's match.
fn match_unnamed(tables: &Tables, saved: &[(Text, Vec<u64>)]) -> HashMap<Text, Option<usize>> {
    let clues =
        tables.clues.iter().flat_map(|(&node, clues)| clues.iter().map(move |&it| (it, node)));
    let nodes: HashMap<_, _> = clues.filter(|clue| clue.0 != 0).collect();
    let mut matches: HashMap<_, _> = saved.iter().map(|(name, _)| (name.clone(), None)).collect();
    let mut taken = HashSet::new();
    for rank in 0..saved.iter().map(|(_, clues)| clues.len()).max().unwrap_or(0) {
        for (name, clues) in saved {
            if let Some(found @ None) = matches.get_mut(name) {
                let node = clues.get(rank).and_then(|clue| nodes.get(clue));
                *found = node.copied().filter(|&node| taken.insert(node));
            }
        }
    }
    matches
}

impl Placer<'_> {
    fn state_named(&self, name: &str) -> Option<usize> {
        let node = self.unnamed.get(name).copied().unwrap_or_else(|| self.tables.find(name));
        node.filter(|&node| self.tables.nodes[node].kind.is_state())
    }

    fn report(&mut self, reason: String) {
        self.arrival.reports.push(self.tables.error_at(ROOT, reason));
    }

    fn place_history(&mut self, history: &[(Text, Vec<Text>)]) {
        let tables = self.tables;
        let mut set = vec![0; tables.layout.state_words];
        for (name, remembered) in history {
            let Some(state) = self.state_named(name) else { continue };
            let Some(shift) = tables.nodes[state].history else { continue };
            for node in remembered.iter().rev().filter_map(|name| self.state_named(name)) {
                if tables.below(state).contains(&node) {
                    mark_if_free(tables, &mut set, node, state);
                }
            }
            for node in tables.below(state) {
                self.memory.bits.put(node + shift, set.has(node));
            }
            set.remove_all(tables.below(state));
        }
    }

    fn place_states(&mut self, active: &[Text]) -> (Vec<u64>, Vec<Text>) {
        let (mut wanted, mut lost) = (vec![0; self.tables.layout.state_words], Vec::new());
        // Inner states come first, so that one which has moved takes the instance with it.
        for name in active.iter().rev() {
            match self.state_named(name) {
                Some(state) if mark_if_free(self.tables, &mut wanted, state, ROOT) => {
                    self.memory.bits.add(state);
                    continue;
                }
                _ if self.unnamed.contains_key(name) => self.report(format!(
                    "the active state `{name}` has no `id`, and was not found after the edit, so its part starts anew"
                )),
                _ => self.lost_by_name.push(name.clone()),
            }
            lost.push(name.clone());
        }
        wanted.put(ROOT, !active.is_empty());
        (wanted, lost)
    }

    fn session(&mut self) -> &mut Session {
        self.memory.session_mut().expect("the chart is of the image's dialect")
    }

    fn place_session(
        &mut self,
        saved: SessionImage,
        details: Option<Details>,
        properties: Vec<Property>,
    ) -> Result<(), SnapshotError> {
        let tables = self.tables;
        let by_key =
            |event: Event| Event { name: tables.event_named(tables.name_of(&event.name)), ..event };
        for Waiting { due, event, is_awaited } in saved.queue {
            let event = by_key(event);
            if is_awaited && !tables.awaits(event.key()) {
                let name = tables.name_of(&event.name);
                self.report(format!(
                    "the event `{name}` is pending, and after the edit no transition takes it"
                ));
            }
            let timer = event.send_id.as_ref().filter(|_| event.origin == Origin::Delayed);
            // A generated id has a space in it, and is held in the data.
            let is_gone = |id: &&Text| !id.contains(' ') && !tables.send_ids.contains(*id);
            if let Some(id) = timer.filter(is_gone).filter(|_| self.is_edited) {
                self.report(format!(
                    "the <send> `{id}` is pending, and after the edit no <send> or <cancel> has that id"
                ));
            }
            self.session().queue.carry_over(due, event);
        }
        let is_done = tables.is_finished(&self.memory.bits, ROOT);
        if saved.result.is_some() && !is_done {
            self.report(
                "the chart had finished, and after the edit its <final> is gone, so it runs again"
                    .into(),
            );
        }
        let result = saved.result.or(details.is_none().then(Default::default)).filter(|_| is_done);
        let session = self.session();
        (session.id, session.generated_ids) = (saved.id, saved.generated_ids);
        (session.clock, session.now) = (saved.clock, saved.now);
        (session.event, session.result) = (saved.event.map(by_key), result);
        session.seed = details.as_ref().map_or(0, |details| details.seed);

        let mut script = None;
        if let Some(details) = details {
            let told: HashSet<_> =
                details.finished.iter().filter_map(|it| self.state_named(it)).collect();
            let bits = &self.memory.bits;
            let is_new = |&state: &usize| {
                tables.nodes[state].kind != Kind::Leaf
                    && !told.contains(&state)
                    && tables.is_finished(bits, state)
            };
            self.arrival.finished = bits.members(tables.all()).filter(is_new).collect();
            self.arrival.finished.reverse();
            let indexes = self.match_invocations(&details.invocations);
            for (invocation, index) in details.invocations.into_iter().zip(indexes) {
                self.place_invocation(invocation, index)?;
            }
            script = details.script;
        }
        let rebound = self.place_data(properties, script)?;

        // The new version may have a transition that is enabled already, or an `<invoke>` to start.
        let bits = &self.memory.bits;
        let may_move = tables.eventless_sources.meets(bits)
            || tables.invokes.iter().any(|it| bits.has(it.state));
        let may_move = may_move && self.is_edited;
        let session = self.session();
        session.has_new_data = saved.has_new_data || may_move;
        session.has_overflowed = saved.has_overflowed;
        prepare_arrival(self.chart, &mut self.memory, std::mem::take(&mut self.arrival), &rebound);
        Ok(())
    }

    /// Gives the states whose data is to have the file's new value.
    fn place_data(
        &mut self,
        properties: Vec<Property>,
        script: Option<SavedScript>,
    ) -> Result<Vec<usize>, SnapshotError> {
        let tables = self.tables;
        let mut declared = HashMap::new();
        for (state, content) in tables.contents.iter().enumerate() {
            for data in &content.data {
                declared.entry(data.property).or_insert((state, data.digest));
            }
        }
        let has_heap = script.is_some() && tables.program.is_some();
        let has_started = script.is_some() || self.memory.is_entered();
        if has_started {
            self.place_script(script)?;
        }
        let mut rebound = Vec::new();
        for Property { name, bit, value, first_value } in properties {
            let Some(key) = tables.properties.find(&name) else { continue };
            let is_started_with = self.memory.bits.has(tables.property_bit(key));
            match (first_value, declared.get(&key)) {
                (Some(_), _) if is_started_with => continue,
                (Some(saved), Some(&(state, digest))) if saved != digest => {
                    rebound.push(state);
                    continue;
                }
                _ if !bit && is_started_with && !has_heap => continue,
                _ if has_heap => {}
                _ => self.memory.put(tables, key, value),
            }
            self.memory.bits.put(tables.property_bit(key), bit || is_started_with);
            self.memory.bits.put(tables.layout.assigned.start + key, bit && first_value.is_none());
        }
        Ok(rebound)
    }

    /// Starts the engine, if the chart has one, and marks the data that this binds.
    fn place_script(&mut self, saved: Option<SavedScript>) -> Result<(), SnapshotError> {
        let (tables, is_edited) = (self.tables, self.is_edited);
        let Some(program) = &tables.program else { return Ok(()) };
        let session = self.session();
        let start = Start {
            session_id: session.id,
            time: session.now,
            seed: session.seed,
            presets: Vec::new(),
        };
        let (script, errors) = match saved {
            Some(saved) => {
                Script::resume(program, saved, is_edited).map_err(|_| SnapshotError::Malformed)?
            }
            None => Script::start(program, start),
        };
        session.script = Some(Box::new(script));
        let file = &tables.file;
        let errors = errors.into_iter().map(|(place, reason)| ExecutionError {
            file: file.clone(),
            place,
            reason,
        });
        // Unless the file has changed, the host has heard of them.
        self.arrival.reports.extend(errors.filter(|_| is_edited));
        for key in program.first_values.iter().filter_map(|row| tables.properties.find(&row.0)) {
            self.memory.bits.add(tables.property_bit(key));
        }
        Evaluator { tables, memory: &mut self.memory, work: &mut 0 }.publish_event();
        Ok(())
    }

    /// The `<invoke>` of each. Among twins, one whose text is as it was is found first. The rest go by
    /// their order, unless the edit has changed their number.
    fn match_invocations(&self, saved: &[InvocationImage]) -> Vec<Option<usize>> {
        let invokes = &self.tables.invokes;
        let mut groups = HashMap::<_, Vec<_>>::new();
        for (place, invocation) in saved.iter().enumerate() {
            let state = self.state_named(&invocation.state).filter(|&it| self.memory.bits.has(it));
            if let (Some(state), Some(name)) = (state, InvokeName::parse(&invocation.name)) {
                groups.entry((state, name.runs.clone())).or_default().push((place, name));
            }
        }
        let mut matches = vec![None; saved.len()];
        for ((state, runs), mut rest) in groups {
            let is_twin = |&it: &usize| invokes[it].state == state && invokes[it].name.runs == runs;
            let mut free: Vec<_> = (0..invokes.len()).filter(is_twin).collect();
            rest.sort_by_key(|(_, name)| name.twins);
            rest.retain(|(place, name)| {
                let is_same = |&index: &usize| match name.content {
                    Some(_) => invokes[index].name.content == name.content,
                    None => invokes[index].name.twins == name.twins,
                };
                matches[*place] = free.iter().position(is_same).map(|at| free.remove(at));
                matches[*place].is_none()
            });
            if rest.len() == free.len() {
                rest.iter().zip(free).for_each(|((place, _), index)| matches[*place] = Some(index));
            }
        }
        matches
    }

    fn place_invocation(
        &mut self,
        saved: InvocationImage,
        index: Option<usize>,
    ) -> Result<(), SnapshotError> {
        let tables = self.tables;
        let state = self.state_named(&saved.state).filter(|&state| self.memory.bits.has(state));
        let chart = match (&saved.invoked, index) {
            (InvokedImage::Chart(source, _), Some(index)) => {
                child_chart(self.outermost, self.chart, &tables.invokes[index], source).ok()
            }
            _ => None,
        };
        let services = saved.services();
        let invoked = match (saved.invoked, chart) {
            (InvokedImage::Ended, _) => Some(Invoked::Ended),
            (InvokedImage::Service(service), _) => Some(Invoked::Service(service)),
            (InvokedImage::Chart(source, image), Some(chart)) if image.session.is_some() => {
                let Transplant { memory, lost_by_name, .. } =
                    transplant(*image, self.outermost, &chart)?;
                self.lost_by_name.extend(lost_by_name);
                Some(Invoked::Chart(Box::new(Child { chart, memory, source })))
            }
            (InvokedImage::Chart(..), _) => None,
        };
        let has_ended = matches!(invoked, Some(Invoked::Ended));
        let (Some(invoke), Some(invoked)) = (index, invoked) else {
            self.arrival.cancelled.extend(services);
            self.session().queue.retain(|event| event.invoke_id() != Some(&saved.id));
            if state.is_some() && !has_ended {
                self.report(format!(
                    "the <invoke> of `{}` has changed, so what it ran has been dropped",
                    saved.id
                ));
            }
            return Ok(());
        };
        self.memory.bits.add(tables.layout.invoked.start + invoke);
        self.session().invocations.push(Invocation { invoke, id: saved.id, invoked });
        Ok(())
    }
}
