use hfsm::format::{Writer, fingerprint};
use hfsm::{Call, Callback, Outcome, Restore, SnapshotError, SnapshotKind};

use super::capture::capture;
use super::read::read_snapshot;
use super::transplant::{Transplant, transplant};
use super::write::write_image;
use crate::bits::Bits;
use crate::dialect::Dialect;
use crate::host::{Action, Host};
use crate::instance::Instance;
use crate::memory::{Memory, Session};
use crate::run::Run;
use crate::service::Service;
use crate::tables::ROOT;
use crate::{scxml, sync};

impl Instance {
    /// Saves the active states, history, data, clock, waiting events and invoked charts, all by name.
    /// The step limit is a setting, and is not saved.
    ///
    /// # Errors
    /// [`CannotSave`](SnapshotError::CannotSave) names a value of the host's that nests deeper than the
    /// [`limits`](crate::limits), or a script's variables that cannot be copied: those that hold a
    /// closure over changing variables, a promise, a generator, a proxy, a weak map, a new symbol or an
    /// object with private fields.
    pub fn snapshot(&self) -> Result<Vec<u8>, SnapshotError> {
        let mut bytes = Vec::new();
        self.write(Writer::growing(&mut bytes))?;
        Ok(bytes)
    }

    /// Writes a [`snapshot`](Self::snapshot) at the start of `buffer`, and gives that part.
    ///
    /// # Errors
    /// As [`snapshot`](Self::snapshot), or if the buffer is too small. That error gives the length
    /// needed.
    pub fn snapshot_into<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], SnapshotError> {
        let length = self.write(Writer::new(buffer))?;
        Ok(&buffer[..length])
    }

    fn write(&self, mut writer: Writer<'_>) -> Result<usize, SnapshotError> {
        let mut problems = Vec::new();
        let image = capture(self.chart.tables(), &self.memory, &mut problems);
        if !problems.is_empty() {
            return Err(SnapshotError::CannotSave(
                problems.iter().map(|(name, _)| &**name).collect(),
            ));
        }
        writer.envelope(SnapshotKind::Chart, fingerprint(self.chart.tree()), |body| {
            write_image(&image, body)
        })?;
        writer.finish()
    }

    /// Makes the instance what it was. If the chart has changed since, that has the same effects as a
    /// [`reload`](Self::reload).
    ///
    /// [`Restore::WithCallbacks`] gives the host a leave or enter [`Action`] for each state that
    /// differs, and cancels or invokes each service that does. What the actions set or send is
    /// dropped, and no executable content runs for them.
    ///
    /// After [`Restore::Silent`], an edit's reports and the content of the states that it has added
    /// wait for the next call.
    ///
    /// # Errors
    /// If the bytes are truncated, corrupt or of the other dialect, or if a saved active state with an
    /// `id` is gone or can no longer be active with the others. The instance is then unchanged.
    pub fn restore<H: Host + ?Sized>(
        &mut self,
        bytes: &[u8],
        how: Restore,
        host: &mut H,
    ) -> Result<(), SnapshotError> {
        let (image, chart) = (read_snapshot(bytes)?, &self.chart);
        let dialect = if image.session.is_some() { Dialect::Scxml } else { Dialect::Synchronous };
        if dialect != chart.dialect() {
            return Err(SnapshotError::OtherTree);
        }
        let Transplant { mut memory, wanted, lost_by_name, .. } = transplant(image, chart, chart)?;
        if !lost_by_name.is_empty() {
            return Err(SnapshotError::StatesDiffer(
                lost_by_name.iter().rev().map(|it| &**it).collect(),
            ));
        }
        if dialect == Dialect::Synchronous && wanted.has(ROOT) {
            sync::complete(&mut Run::begin(Call::Restore, chart, &mut memory, &mut ()), &wanted);
        }

        let mut seen = std::mem::replace(&mut self.memory, memory);
        let (old, new) = (seen.entered_states(), self.memory.entered_states());
        let mut run = Run::begin(Call::Restore, chart, &mut seen, host);
        run.outcome = Outcome::CHANGED.when(run.tables.all().any(|it| new.has(it) && !old.has(it)));
        if how == Restore::WithCallbacks {
            tell_of_differences(&mut run, &mut self.memory, &old, &new);
        }
        run.end();
        Ok(())
    }
}

fn services(memory: &Memory) -> Vec<Service> {
    memory.session().into_iter().flat_map(Session::services).cloned().collect()
}

/// `run` has the memory from before the restore.
fn tell_of_differences<'a, H: Host + ?Sized>(
    run: &mut Run<'a, H>,
    restored: &'a mut Memory,
    old: &[u64],
    new: &[u64],
) {
    let tables = run.tables;
    let (old_services, new_services) = (services(run.memory), services(restored));
    for service in old_services.iter().filter(|service| !new_services.contains(service)) {
        run.host.cancel(service);
    }
    let states = tables.all().filter(|&node| !tables.info(node).is_headless());
    for state in states.clone().rev().filter(|&node| old.has(node) && !new.has(node)) {
        run.record_callback(state, Callback::Leave);
        run.act(|tables| Action::Leave(tables.nodes[state].key));
    }
    if run.host.wants_actions() {
        run.memory.clone_from(restored);
    }
    for state in states.filter(|&node| new.has(node) && !old.has(node)) {
        run.record_callback(state, Callback::Enter);
        run.act(|tables| Action::Enter(tables.nodes[state].key));
    }
    run.memory = restored;
    for service in new_services.iter().filter(|service| !old_services.contains(service)) {
        let (host, mut control) = run.with_control();
        if let Err(error) = host.invoke(service, &mut control) {
            run.report(
                &tables
                    .error_at(ROOT, format!("`{}` cannot be invoked again: {error}", service.id)),
            );
        }
    }
    if tables.dialect == Dialect::Scxml {
        scxml::arrive(run);
    }
}
