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

/// How deep arrays and objects nest, and how deep an expression does in the built-in evaluator. Terms
/// joined by `&&` or `||` count as one level.
pub const EXPRESSION_DEPTH: usize = 64;

/// The elements and bytes of text in one value that a chart builds. A larger one raises
/// `error.execution`.
pub const VALUE_SIZE: usize = 1 << 20;

/// The events that wait in each of an SCXML instance's two queues, delayed ones included. One more
/// is dropped, and the outcome is [`overflowed`](hfsm::Outcome::overflowed).
pub const QUEUE: usize = 10_000;

/// The elements and bytes of text that the events in one of those queues carry together. An event
/// that would pass it is dropped in the same way.
pub const QUEUE_SIZE: usize = 8 << 20;

/// The eventless transitions and follow-up events that an SCXML instance takes for one event of the
/// host or one timer. Past it the follow-ups are dropped, and the outcome is
/// [`looped`](hfsm::Outcome::looped).
pub const MICROSTEPS: usize = 10_000;

/// All the work of one call, with that of invoked charts. One unit is a microstep, an iteration of
/// `<foreach>`, a pseudo-state that is tried, 64 elements that an expression goes through, or 50
/// jumps and calls in the engine. Past it the outcome is [`looped`](hfsm::Outcome::looped). Timers
/// that are still due wait for the next call.
pub const WORK: usize = 1_000_000;

/// The pseudo-states and orthogonals in a row on the way to one synchronous target. A longer way
/// does not resolve, and the outcome is [`looped`](hfsm::Outcome::looped).
// Resolving recurses. An unoptimised wasm build overflows node's stack at under 500.
pub const RESOLUTION_DEPTH: usize = 128;

/// The `<param>`s and `namelist` names of one element.
pub const FIELDS: usize = 1024;

/// The files that a chart reads through `src`, with those of the charts that it invokes.
pub const SOURCES: usize = 1000;

/// The bytes in all of those files.
pub const SOURCE_BYTES: usize = 64 << 20;

/// How deep invoked charts nest. One more raises `error.execution`.
pub const INVOKE_DEPTH: usize = 32;

/// The charts and services that an instance has invoked at one time, at any depth. One more raises
/// `error.execution`.
pub const INVOCATIONS: usize = 1000;

/// The jumps and calls that the engine makes for one script or expression. One more raises
/// `error.execution`.
pub const SCRIPT_STEPS: usize = 20_000_000;

/// The seconds that the engine takes for one script or expression. It stops a loop of few but very
/// slow calls, and is the only limit that depends on the computer.
pub const SCRIPT_SECONDS: u64 = 5;

/// The bytes that the engine holds for one running chart. Needing more raises `error.execution`.
pub const SCRIPT_MEMORY: usize = 64 << 20;

/// The bytes of the thread's stack that the engine uses. Needing more raises `error.execution`.
pub const SCRIPT_STACK: usize = 512 << 10;
