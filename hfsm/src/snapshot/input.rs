//! What all parts of one restore share: how values are read, and what happens to a loss.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::fmt;

use super::reading::Now;
use super::value::{Data, Decoder, NewId, Unfit, Value};
use super::{Change, ChangeKind, SnapshotError, StateNames};

/// The surroundings of the values of one snapshot.
pub struct Input<'a> {
    pub(crate) version: u8,
    pub(crate) dictionary: &'a [&'a str],
    pub(crate) now: Option<Now>,
    /// Is told of each loss. Without it a loss is an error.
    pub(crate) mend: Option<&'a mut dyn FnMut(Change)>,
    /// Whether the last value had a timer that had never been started.
    pub(crate) has_new_timer: bool,
    pub(crate) new_id: Option<NewId<'a>>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(version: u8, mend: Option<&'a mut dyn FnMut(Change)>) -> Self {
        Self { version, dictionary: &[], now: None, mend, has_new_timer: false, new_id: None }
    }

    /// Leaves something out, if the restore mends.
    #[cold]
    pub(crate) fn lose(
        &mut self,
        kind: ChangeKind,
        names: StateNames,
    ) -> Result<(), SnapshotError> {
        self.mend(kind, SnapshotError::WouldLose(Change { kind, names, count: 1 }))
    }

    /// The same for what has failed with `error`. Bad bytes are never mended.
    #[cold]
    pub(crate) fn mend(
        &mut self,
        kind: ChangeKind,
        error: SnapshotError,
    ) -> Result<(), SnapshotError> {
        use SnapshotError::{DataDiffers, OptionDiffers, StatesDiffer, WouldLose};
        let change = match error {
            WouldLose(change) => change,
            StatesDiffer(names) | DataDiffers(names) | OptionDiffers { state: names, .. } => {
                Change { kind, names, count: 1 }
            }
            _ => return Err(error),
        };
        self.mend.as_mut().map(|mend| mend(change)).ok_or(error)
    }

    /// Reads a value of the state or type that `owner` names. Fields that its type has lost are a loss.
    pub(crate) fn decode<T: Data>(
        &mut self,
        value: Value<'_>,
        owner: &dyn Fn() -> StateNames,
    ) -> Result<T, SnapshotError> {
        let (bytes, ignored) = match value {
            Value::Positional(bytes) => {
                return T::decode_positional(bytes).map_err(|it| unfit(it, None, owner));
            }
            Value::Named { bytes, ignored } => (bytes, ignored),
        };
        let mut decoder = Decoder::new(bytes, self.dictionary, self.now);
        decoder.new_id = self.new_id;
        let value = T::decode(&mut decoder).map_err(|it| unfit(it, decoder.field(), owner))?;
        self.has_new_timer = decoder.has_new_timer;
        if decoder.ignored > ignored {
            let fields = decoder.dropped.iter().flat_map(StateNames::iter);
            self.lose(ChangeKind::Fields, owner().with_fields(fields))?;
        }
        Ok(value)
    }
}

#[cold]
fn unfit(unfit: Unfit, field: Option<&str>, owner: &dyn Fn() -> StateNames) -> SnapshotError {
    match unfit {
        Unfit::TooDeep => SnapshotError::TooDeep(owner()),
        Unfit::Missing(field) => SnapshotError::DataDiffers(owner().with_fields([field])),
        Unfit::Type => SnapshotError::DataDiffers(owner().with_fields(field)),
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").finish_non_exhaustive()
    }
}

/// The changes that `restore` reports. Those that are alike are counted as one.
#[cfg(feature = "alloc")]
pub fn collect_changes<E>(
    restore: impl FnOnce(&mut dyn FnMut(Change)) -> Result<(), E>,
) -> Result<Vec<Change>, E> {
    let mut changes = Vec::<Change>::new();
    restore(&mut |new| {
        let is_alike = |old: &&mut Change| {
            (old.kind, old.names) == (new.kind, new.names)
                && old.names.fields().eq(new.names.fields())
        };
        match changes.iter_mut().find(is_alike) {
            Some(old) => old.count = old.count.saturating_add(new.count),
            None => changes.push(new),
        }
    })?;
    Ok(changes)
}
