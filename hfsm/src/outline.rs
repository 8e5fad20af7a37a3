use core::{fmt, iter};

use crate::{Kind, StateId, Tree};

impl Tree<'_> {
    /// Draws the tree as indented text, one state a line, with the active ones marked. A machine's
    /// `Display` is this.
    ///
    /// ```text
    /// [x] Lamp
    ///   [ ] Off
    ///   [x] On
    ///     [x] Dim
    ///     [ ] Bright
    /// ```
    pub fn outline(self, is_active: impl Fn(StateId) -> bool) -> impl fmt::Display {
        Outline { tree: self, is_active }
    }
}

struct Outline<'a, F> {
    tree: Tree<'a>,
    is_active: F,
}

impl<F: Fn(StateId) -> bool> fmt::Display for Outline<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for state in self.tree.iter() {
            let depth = iter::successors(state.parent(), |above| above.parent()).count();
            let line_break = if depth == 0 { "" } else { "\n" };
            let mark = if (self.is_active)(state.id()) { 'x' } else { ' ' };
            write!(f, "{line_break}{:indent$}[{mark}] {state}", "", indent = depth * 2)?;
            f.write_str(match state.kind() {
                Kind::Leaf | Kind::Composite => "",
                Kind::Orthogonal => " (orthogonal)",
                Kind::Pseudo => " (pseudo-state)",
                Kind::ShallowHistory => " (history)",
                Kind::DeepHistory => " (deep history)",
            })?;
        }
        Ok(())
    }
}
