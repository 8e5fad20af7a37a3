//! The configuration and history in a few bits.

use core::hash::{Hash, Hasher};
use core::{fmt, iter};

use super::checksum::{Crc16, fingerprint};
use super::envelope::{COMPACT_MAGIC, KIND_AT, MAGIC};
use super::{Malformed, SnapshotError, SnapshotKind, Writer};
use crate::rules::{Configuration, Strategy, Tables};
use crate::{Machine, StateId};

const VERSION: u8 = SnapshotKind::Compact.version();

/// The magic and version in one byte, then the fingerprint.
const HEADER_LENGTH: usize = 5;
const CHECKSUM_LENGTH: usize = 2;

/// The active and remembered states of a machine, and nothing else: small enough for every packet.
///
/// [`Machine::compact_snapshot`] takes one, and [`Runs::restore_compact`](crate::Runs::restore_compact)
/// restores it. Every value is a legal configuration. It holds no names, so only the same tree can
/// read it. With the feature `serde` it serialises as the sequence of its bytes.
pub struct CompactSnapshot<M: Machine>(pub(crate) Configuration<M>);

/// The bits of a number below `count`.
const fn width(count: usize) -> u32 {
    count.next_power_of_two().ilog2()
}

impl<M: Machine> CompactSnapshot<M> {
    /// The length in bytes of every compact snapshot of `M`, of which 7 are header and checksum.
    pub const LENGTH: usize = {
        let (mut bits, mut region) = (1, 0);
        while region < M::REGIONS.len() {
            if !matches!(M::STRATEGIES[region], Strategy::Branch) {
                let count = M::SUB_STATES[region].len();
                bits += (width(count) + width(count + 1)) as usize;
            }
            region += 1;
        }
        HEADER_LENGTH + bits.div_ceil(8) + CHECKSUM_LENGTH
    };

    const HEADER: [u8; HEADER_LENGTH] = {
        let print = fingerprint(M::TREE).to_le_bytes();
        [COMPACT_MAGIC | VERSION, print[0], print[1], print[2], print[3]]
    };

    /// Writes the [`bytes`](Self::bytes) at the start of `buffer`, and gives that part.
    ///
    /// # Errors
    /// If the buffer is shorter than [`LENGTH`](Self::LENGTH).
    pub fn bytes_into<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], SnapshotError> {
        let mut writer = Writer::new(buffer);
        self.bytes().for_each(|byte| writer.byte(byte));
        let length = writer.finish()?;
        Ok(&buffer[..length])
    }

    /// The snapshot's bytes, one by one.
    pub fn bytes(&self) -> impl Iterator<Item = u8> {
        let regions = *self.0.regions();
        let fields = M::composites().flat_map(move |region| {
            let (active, count) = (regions.active(region), M::child_count(region));
            [
                (active.saturating_sub(1), width(count)),
                (regions.remembered(region), width(count + 1)),
            ]
        });
        let mut bits = iter::once((usize::from(regions.is_entered()), 1))
            .chain(fields)
            .flat_map(|(value, width)| (0..width).map(move |bit| value >> bit & 1 == 1));
        let mut crc = Crc16::NEW;
        (0..Self::LENGTH).map(move |at| {
            let byte = match Self::HEADER.get(at) {
                Some(&byte) => byte,
                None if at >= Self::LENGTH - CHECKSUM_LENGTH => crc.next_byte(),
                None => (0..8).zip(&mut bits).map(|(at, bit)| u8::from(bit) << at).sum(),
            };
            crc.add(byte);
            byte
        })
    }

    /// Reads what [`bytes`](Self::bytes) or [`bytes_into`](Self::bytes_into) gave.
    ///
    /// # Errors
    /// If the bytes are truncated, corrupt, from another tree, or no compact snapshot.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SnapshotError> {
        Self::read(bytes.iter().copied())
    }

    /// Reads in one pass, since serde lends no buffer, and judges afterwards.
    fn read(bytes: impl Iterator<Item = u8>) -> Result<Self, SnapshotError> {
        let (mut crc, mut length, mut full_kind) = (Crc16::NEW, 0, None);
        let mut bytes = bytes.fuse().inspect(|&byte| {
            crc.add(byte);
            if length == KIND_AT {
                full_kind = SnapshotKind::in_header(byte);
            }
            length += 1;
        });
        let header: [u8; HEADER_LENGTH] =
            core::array::from_fn(|at| bytes.next().unwrap_or(Self::HEADER[at]));
        let configuration = Self::read_fields(&mut bytes);
        bytes.for_each(drop);

        let is_ours = header == Self::HEADER;
        Err(if let Some(kind) = full_kind.filter(|_| header.starts_with(&MAGIC)) {
            SnapshotError::WrongKind(kind)
        } else if header[0] & 0xF0 != COMPACT_MAGIC {
            SnapshotError::NotASnapshot
        } else if header[0] & 0x0F != VERSION {
            SnapshotError::UnknownVersion(header[0] & 0x0F)
        } else if is_ours && length < Self::LENGTH {
            SnapshotError::Truncated
        } else if is_ours && length > Self::LENGTH {
            SnapshotError::TrailingBytes { length: Self::LENGTH }
        } else if !crc.is_sealed() {
            SnapshotError::Corrupt
        } else if !is_ours {
            SnapshotError::OtherTree
        } else {
            return Ok(Self(configuration?));
        })
    }

    fn read_fields(bytes: impl Iterator<Item = u8>) -> Result<Configuration<M>, Malformed> {
        let mut bits = bytes.flat_map(|byte| (0..8).map(move |at| usize::from(byte >> at & 1)));
        let mut field = |width| (0..width).zip(&mut bits).map(|(at, bit)| bit << at).sum::<usize>();
        let mut configuration = Configuration::NONE;
        if field(1) == 1 {
            configuration.activate(StateId::ROOT);
        }
        for region in M::composites() {
            let count = M::child_count(region);
            let (active, remembered) = (field(width(count)), field(width(count + 1)));
            Malformed::unless(active < count && remembered <= count)?;
            if configuration.regions().is_active_id(M::head_of(region)) {
                configuration.activate(M::sub_state(region, active + 1));
            } else {
                Malformed::unless(active == 0)?;
            }
            configuration.remember(region, remembered);
        }
        Ok(configuration.sealed())
    }
}

impl<M: Machine> Copy for CompactSnapshot<M> {}

impl<M: Machine> Clone for CompactSnapshot<M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: Machine> Eq for CompactSnapshot<M> {}

impl<M: Machine> PartialEq for CompactSnapshot<M> {
    fn eq(&self, other: &Self) -> bool {
        self.0.regions() == other.0.regions()
    }
}

impl<M: Machine> Hash for CompactSnapshot<M> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.regions().hash(hasher);
    }
}

impl<M: Machine> fmt::Debug for CompactSnapshot<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(M::TREE.active(|id| self.0.regions().is_active_id(id))).finish()
    }
}

#[cfg(feature = "serde")]
mod with_serde {
    use core::marker::PhantomData;
    use core::{fmt, iter};

    use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
    use serde::{Serialize, Serializer};

    use super::{CompactSnapshot, Machine};

    impl<M: Machine> Serialize for CompactSnapshot<M> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(self.bytes())
        }
    }

    impl<'de, M: Machine> Deserialize<'de> for CompactSnapshot<M> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_seq(Bytes(PhantomData))
        }
    }

    struct Bytes<M>(PhantomData<M>);

    impl<'de, M: Machine> Visitor<'de> for Bytes<M> {
        type Value = CompactSnapshot<M>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "the bytes of a compact snapshot of `{}`", M::TREE.name())
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<Self::Value, A::Error> {
            let mut failure = None;
            let snapshot = CompactSnapshot::read(iter::from_fn(|| {
                bytes.next_element().map_err(|error| failure = Some(error)).ok()?
            }));
            failure.map_or_else(|| snapshot.map_err(A::Error::custom), Err)
        }
    }
}
