//! The limits of size and depth. A file past one is refused; a run past one is reported.

/// The bytes in a file.
pub const FILE_BYTES: usize = 16 << 20;

/// The states and pseudo-states in a chart.
pub const STATES: usize = 50_000;

/// How deep XML elements nest.
pub const NESTING: usize = 128;

/// The attributes of one element.
pub const ATTRIBUTES: usize = 256;

/// The bytes in the name of a state or event.
pub const NAME_BYTES: usize = 1024;

/// How deep an expression nests, and how deep arrays and objects do. Terms joined by `&&` or `||`
/// count as one level.
pub const EXPRESSION_DEPTH: usize = 64;

/// The elements and bytes of text in one value that a chart builds. A larger one raises
/// `error.execution`.
pub const VALUE_SIZE: usize = 1 << 20;

/// The events that wait in each of an SCXML instance's two queues, delayed ones included. One more
/// is dropped, and the outcome is [`overflowed`](hfsm::Outcome::overflowed).
pub const QUEUE: usize = 10_000;

/// The eventless transitions and follow-up events that an SCXML instance takes for one event of
/// the host or one timer. It then stops, drops the follow-ups, and the outcome is
/// [`looped`](hfsm::Outcome::looped).
pub const MICROSTEPS: usize = 10_000;

/// All the work of one call: microsteps and rounds of `<foreach>`, or the pseudo-states that a
/// synchronous step tries. Past it the outcome is [`looped`](hfsm::Outcome::looped). Timers that
/// are still due wait for the next call.
pub const WORK: usize = 1_000_000;

/// The pseudo-states and parallel states that resolving one synchronous target leads through in a
/// row. A longer way does not resolve, and the outcome is [`looped`](hfsm::Outcome::looped).
// Resolving recurses. An unoptimised wasm build overflows node's stack at under 500.
pub const RESOLUTION_DEPTH: usize = 128;

/// The fields of one object that a chart builds.
pub const FIELDS: usize = 1024;
