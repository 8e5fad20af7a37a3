use core::panic::Location;

use crate::Request;

/// What a machine that is a Bevy component tells of its requests, for the record of moves. Unlike an
/// [`Observer`](crate::Observer), that takes no room in the machine and no time in a step that asks for nothing.
#[derive(Clone, Copy, Debug)]
pub enum Notice {
    /// The next request is made here.
    Line(&'static Location<'static>),
    /// The next request has this reason.
    Reason(&'static str),
    /// A request for the state of this name.
    Request(&'static str, Request),
}
