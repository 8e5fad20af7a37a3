//! The checksums and the fingerprint. They are written here because a compact snapshot is part of the
//! default build, which has no dependencies.

use crate::{Kind, StateId, StateInfo, Tree};

/// Shifts one byte out of a reflected CRC.
const fn shift_byte(mut crc: u32, polynomial: u32) -> u32 {
    let mut bit = 0;
    while bit < 8 {
        crc = if crc & 1 == 0 { crc >> 1 } else { (crc >> 1) ^ polynomial };
        bit += 1;
    }
    crc
}

/// What each byte adds when it is followed by none to three more. A word at a time is three times as fast.
static CRC32_TABLES: [[u32; 256]; 4] = {
    let (mut tables, mut entry) = ([[0; 256]; 4], 0);
    while entry < 4 * 256 {
        let (table, byte) = (entry as usize / 256, entry as usize % 256);
        tables[table][byte] =
            shift_byte(if table == 0 { entry } else { tables[table - 1][byte] }, 0xEDB8_8320);
        entry += 1;
    }
    tables
};

/// CRC-32/ISO-HDLC, as in zip and PNG.
pub fn crc32(bytes: &[u8]) -> u32 {
    let entry = |table: usize, byte: u8| CRC32_TABLES[table][usize::from(byte)];
    let words = bytes.chunks_exact(4);
    let rest = words.remainder();
    let crc = words.flat_map(<[u8; 4]>::try_from).fold(u32::MAX, |crc, word| {
        let [first, second, third, last] = (crc ^ u32::from_le_bytes(word)).to_le_bytes();
        entry(3, first) ^ entry(2, second) ^ entry(1, third) ^ entry(0, last)
    });
    !rest.iter().fold(crc, |crc, byte| entry(0, crc.to_le_bytes()[0] ^ byte) ^ (crc >> 8))
}

/// A running CRC-16/MCRF4XX. It needs no table, which spares firmware the room.
#[derive(Clone, Copy)]
pub struct Crc16(u32);

impl Crc16 {
    pub const NEW: Self = Self(0xFFFF);

    pub fn add(&mut self, byte: u8) {
        self.0 = shift_byte(self.0 ^ u32::from(byte), 0x8408);
    }

    /// The byte that comes next in the checksum. Adding it moves on to the one after.
    pub fn next_byte(self) -> u8 {
        self.0.to_le_bytes()[0]
    }

    /// Whether the bytes so far end in their own checksum.
    pub fn is_sealed(self) -> bool {
        self.0 == 0
    }
}

/// The number that stands for a kind of state in a snapshot.
pub const fn kind_code(kind: Kind) -> u8 {
    match kind {
        Kind::Leaf => 0,
        Kind::Composite => 1,
        Kind::Orthogonal => 2,
        Kind::Pseudo => 3,
        Kind::ShallowHistory => 4,
        Kind::DeepHistory => 5,
    }
}

/// The name that stands for a state in a snapshot; empty for a region with no head.
pub const fn saved_name(state: StateInfo<'_>) -> &str {
    if state.is_headless() { "" } else { state.name() }
}

/// A hash of the names, kinds, order and nesting of the states. The machine's name is left out.
#[must_use]
pub const fn fingerprint(tree: Tree<'_>) -> u32 {
    const fn fnv1a(mut hash: u32, mut bytes: &[u8]) -> u32 {
        while let [byte, rest @ ..] = bytes {
            (hash, bytes) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), rest);
        }
        hash
    }
    let (mut hash, mut id) = (0x811C_9DC5, 0);
    while let Some(state) = tree.get(StateId::new(id)) {
        let parent = match state.parent() {
            Some(parent) => parent.id().index().to_le_bytes(),
            None => 0_usize.to_le_bytes(),
        };
        hash = fnv1a(hash, &[kind_code(state.kind()), parent[0], parent[1]]);
        hash = fnv1a(fnv1a(hash, saved_name(state).as_bytes()), &[0]);
        id += 1;
    }
    hash
}
