//! Lets a world's snapshot hold entities whose machine is an [`Instance`].

use hfsm::crowd::{Me, SavedBehaviour};
use hfsm::{Restore, SnapshotError};

use crate::crowd::ChartEntity;
use crate::instance::Instance;

/// A [`ChartEntity`] that a world can save. It needs the features `crowd` and `serde`.
pub trait SavedChartEntity: ChartEntity {
    /// A new instance to restore this entity's into. It gives the chart and the step limit, which
    /// a snapshot does not hold. `me` has the restored data, and the shared data.
    fn new_instance(me: &Me<'_, Self>) -> Instance;
}

impl<E: SavedChartEntity> SavedBehaviour<E> for Instance {
    fn save(&self, bytes: &mut Vec<u8>, _: &Me<'_, E>) -> Result<(), SnapshotError> {
        *bytes = self.snapshot()?;
        Ok(())
    }

    fn restore(_: &[u8], bytes: &[u8], me: &mut Me<'_, E>) -> Result<Self, SnapshotError> {
        let mut instance = E::new_instance(me);
        instance.restore(bytes, Restore::Silent, &mut ())?;
        Ok(instance)
    }
}
