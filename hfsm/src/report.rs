/// How a state's work ended. See [`Control::succeed`](crate::Control::succeed).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Report {
    /// The state did what it was for.
    Success,
    /// It could not.
    Failure,
}
