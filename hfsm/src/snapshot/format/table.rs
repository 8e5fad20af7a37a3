//! The table of a saved tree: the kind, parent and name of each state. All that follows speaks of them by id.

use crate::snapshot::checksum::{kind_code, saved_name};
use crate::snapshot::{Malformed, Reader, Writer};
use crate::{StateId, StateInfo, Tree};

/// The most ids of a machine.
const MAX_ROWS: usize = 10_000;

/// Added to the kind of a scoped state.
const SCOPED: u8 = 0x80;

#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub is_scoped: bool,
    pub parent: usize,
    /// Empty for a region with no head.
    name: &'a [u8],
}

impl<'a> Row<'a> {
    #[inline]
    fn read(rows: &mut Reader<'a>) -> Result<Self, Malformed> {
        let (kind, parent) = (rows.byte()?, rows.number()?);
        Ok(Self { is_scoped: kind & SCOPED != 0, parent, name: rows.block()?.rest() })
    }

    pub fn is_headless(self) -> bool {
        self.name.is_empty()
    }

    pub fn is_named(self, name: &str) -> bool {
        self.name == name.as_bytes()
    }

    pub fn name(self) -> &'a str {
        core::str::from_utf8(self.name).ok().filter(|name| !name.is_empty()).unwrap_or("_")
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    rows: &'a [u8],
    pub count: usize,
}

impl<'a> Table<'a> {
    pub fn write(writer: &mut Writer<'_>, tree: Tree<'_>, scoped: &[StateId]) {
        writer.block(|rows| {
            let mut scoped = scoped.iter().peekable();
            for state in tree.iter() {
                let is_scoped = scoped.next_if_eq(&&state.id()).is_some();
                rows.byte(kind_code(state.kind()) | if is_scoped { SCOPED } else { 0 });
                rows.count(state.parent().map_or(StateId::ROOT, StateInfo::id).index());
                rows.text(saved_name(state));
            }
        });
    }

    /// Takes a table, and checks it.
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, Malformed> {
        let mut rows = reader.block()?;
        let mut table = Self { rows: rows.rest(), count: 0 };
        while !rows.is_empty() {
            let row = Row::read(&mut rows)?;
            Malformed::unless(row.parent < table.count.max(1) && table.count < MAX_ROWS)?;
            Malformed::unless(core::str::from_utf8(row.name).is_ok())?;
            table.count += 1;
        }
        Malformed::unless(table.count > 0).map(|()| table)
    }

    /// Takes one whose fingerprint says that it is that of `tree`. Its rows are rarely needed.
    pub fn read_known(reader: &mut Reader<'a>, tree: Tree<'_>) -> Result<Self, Malformed> {
        Ok(Self { rows: reader.block()?.rest(), count: tree.id_count() })
    }

    pub fn rows(self) -> impl Iterator<Item = Row<'a>> {
        let mut rows = Reader::new(self.rows);
        core::iter::from_fn(move || Row::read(&mut rows).ok()).take(self.count)
    }

    /// It reads all the rows before this one.
    pub fn row(self, saved: usize) -> Option<Row<'a>> {
        self.rows().nth(saved)
    }

    pub fn name(self, saved: usize) -> &'a str {
        self.row(saved).map_or("_", Row::name)
    }

    /// Takes the id of one of its rows.
    #[inline]
    pub fn id(self, reader: &mut Reader<'_>) -> Result<usize, Malformed> {
        reader.number().and_then(|saved| Malformed::unless(saved < self.count).map(|()| saved))
    }
}
