//! A saved world, part by part, in either version.

use super::table::Table;
use crate::snapshot::value::Value;
use crate::snapshot::{Malformed, Reader};

/// The bytes of a world. Its parts are taken in the order of these methods.
#[derive(Debug)]
pub struct Crowd<'a> {
    pub version: u8,
    pub rest: Reader<'a>,
}

/// What the entities of one kind have in common.
#[derive(Clone, Copy, Debug)]
pub struct SavedKind<'a> {
    /// Version 1 has none.
    pub name: Option<&'a str>,
    /// Their machines are typed ones, and use the world's dictionary. Version 1 does not tell.
    pub is_typed: bool,
    pub legend: &'a [u8],
    pub count: u32,
}

#[derive(Debug)]
pub struct SavedEntity<'a> {
    pub index: u32,
    pub data: Value<'a>,
    pub behaviour: &'a [u8],
}

/// Ids are their bits, and the owner is 0.
#[derive(Debug)]
pub struct SavedLetter<'a> {
    pub author: u64,
    /// It tells of a message that did not reach its author, or of a dropped spawn.
    pub is_notice: bool,
    pub to: u64,
    pub message: Value<'a>,
}

impl SavedLetter<'_> {
    /// The bit of the author that marks a notice. No living entity's index has it.
    pub const NOTICE: u64 = 1 << 31;
}

impl<'a> Crowd<'a> {
    /// The count of steps, or the id of an entity that waits for `apply`.
    pub fn number(&mut self) -> Result<u64, Malformed> {
        self.rest.number()
    }

    /// The length of the list that follows, or an index's generation.
    pub fn count(&mut self) -> Result<u32, Malformed> {
        self.rest.number()
    }

    pub fn kind(&mut self) -> Result<SavedKind<'a>, Malformed> {
        let name = (self.version > 1).then(|| self.rest.text()).transpose()?;
        let is_typed = self.version > 1 && self.rest.flag()?;
        Ok(SavedKind { name, is_typed, legend: self.rest.block()?.rest(), count: self.count()? })
    }

    #[inline]
    pub fn entity(&mut self) -> Result<SavedEntity<'a>, Malformed> {
        let (index, data) = (self.count()?, self.rest.value(self.version)?);
        Ok(SavedEntity { index, data, behaviour: self.rest.block()?.rest() })
    }

    pub fn letter(&mut self) -> Result<SavedLetter<'a>, Malformed> {
        let author = self.number()?;
        Ok(SavedLetter {
            author: author & !SavedLetter::NOTICE,
            is_notice: author & SavedLetter::NOTICE != 0,
            to: self.number()?,
            message: self.rest.value(self.version)?,
        })
    }
}

/// The legend of typed machines.
#[derive(Debug)]
pub struct Legend<'a> {
    pub fingerprint: u32,
    /// At their [`Table`].
    pub table: Reader<'a>,
    /// That of their bytes. A behaviour that wraps a machine passes a legend on without knowing it.
    pub version: u8,
}

impl<'a> Legend<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Malformed> {
        let mut reader = Reader::new(bytes);
        let (fingerprint, table) = (reader.number()?, reader.clone());
        reader.block()?;
        match reader.rest() {
            [] => Ok(Self { fingerprint, table, version: 1 }),
            [2] => Ok(Self { fingerprint, table, version: 2 }),
            _ => Err(Malformed),
        }
    }

    pub fn checked_table(&self) -> Result<Table<'a>, Malformed> {
        Table::read(&mut self.table.clone())
    }
}
