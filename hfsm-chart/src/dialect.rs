/// The rules by which a chart steps. The document element decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// `<scxml>`: one event at a time, and inner transitions win.
    #[default]
    Scxml,
    /// `<state>` or `<parallel>`: a set of events at once, and outer transitions win.
    Synchronous,
}
