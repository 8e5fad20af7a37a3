//! Requests, guards, and the transitions that follow.

mod choices;
mod ends;
mod forced;
mod guards;
mod history;
mod leave_guards;
mod orthogonal;
mod payloads;
mod requests;
mod scoped;
