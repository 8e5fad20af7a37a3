use hfsm::__private::{Reader, Writer, fingerprint};
use hfsm::{Call, Callback, Outcome, Restore, SnapshotError, SnapshotKind};

use super::{Image, Transplant, complete};
use crate::bits::Bits;
use crate::run::Run;
use crate::{Action, Host, Instance};

impl Instance {
    /// Saves the active states, history, properties, clock and waiting events, all by name. The
    /// step limit is a setting, and is not saved.
    ///
    /// # Errors
    /// If the host has given it a value that nests deeper than the [`limits`](crate::limits).
    pub fn snapshot(&self) -> Result<Vec<u8>, SnapshotError> {
        let mut bytes = Vec::new();
        self.write(Writer::growing(&mut bytes))?;
        Ok(bytes)
    }

    /// Writes a [`snapshot`](Self::snapshot) at the start of `buffer`, and gives that part.
    ///
    /// # Errors
    /// Also if the buffer is too small, with the length needed.
    pub fn snapshot_into<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], SnapshotError> {
        let length = self.write(Writer::new(buffer))?;
        Ok(&buffer[..length])
    }

    fn write(&self, mut writer: Writer<'_>) -> Result<usize, SnapshotError> {
        let image = Image::of(&self.chart.0, &self.memory);
        writer.envelope(SnapshotKind::Chart, fingerprint(self.chart.tree()), |body| {
            image.write(body)
        })?;
        writer.finish()
    }

    /// Makes the instance what it was. The chart may have changed since: states that were added
    /// are entered where they are needed, and saved properties that are gone are dropped.
    ///
    /// [`Restore::WithCallbacks`] gives the host a leave or enter [`Action`] for each state that
    /// differs. What they set or send is dropped, and no executable content runs for them.
    ///
    /// # Errors
    /// If the bytes are truncated, corrupt or of the other dialect, or if a saved active state is
    /// gone or can no longer be active with the others. The instance is then unchanged.
    pub fn restore<H: Host + ?Sized>(
        &mut self,
        bytes: &[u8],
        how: Restore,
        host: &mut H,
    ) -> Result<(), SnapshotError> {
        let (_, body) = Reader::open(bytes, SnapshotKind::Chart)?;
        let image = Image::read(body)?;
        if image.session.is_some() != self.memory.session.is_some() {
            return Err(SnapshotError::OtherTree);
        }
        let (chart, tables) = (&self.chart, &*self.chart.0);
        let Transplant { mut memory, wanted, lost } = image.transplant(tables);
        if !lost.is_empty() {
            return Err(SnapshotError::StatesDiffer(lost.into_iter().rev().collect()));
        }
        complete(&mut Run::begin(Call::Restore, chart, &mut memory, &mut ()), &wanted);

        let mut seen = std::mem::replace(&mut self.memory, memory);
        let (old, new) = (seen.bits.clone(), &self.memory.bits);
        let mut entered = tables.all().filter(|&node| new.has(node) && !old.has(node)).peekable();
        let mut run = Run::begin(Call::Restore, chart, &mut seen, host);
        run.outcome = Outcome::CHANGED.when(entered.peek().is_some());
        if how == Restore::WithCallbacks {
            let has_head = |&node: &usize| !tables.info(node).is_headless();
            let left = tables.all().rev().filter(|&node| old.has(node) && !new.has(node));
            for state in left.filter(has_head) {
                run.record_callback(state, Callback::Leave);
                run.act(Action::Leave(tables.nodes[state].key));
            }
            run.memory.clone_from(&self.memory);
            for state in entered.filter(has_head) {
                run.record_callback(state, Callback::Enter);
                run.act(Action::Enter(tables.nodes[state].key));
            }
        }
        run.end();
        Ok(())
    }
}
