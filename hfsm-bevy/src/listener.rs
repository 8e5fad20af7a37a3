//! Gathers the requests of one call, for the record of moves.
//!
//! A state makes its requests with no context at hand, and a machine has no room for them. So they go to the
//! thread that makes the call.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use hfsm::Notice;

use crate::moves::MoveRequest;

const MAX_REQUESTS: usize = 64;

#[derive(Default)]
struct Heard {
    requests: Vec<MoveRequest>,
    /// These two belong to the next request.
    place: Option<(Cow<'static, str>, u32)>,
    reason: Option<Cow<'static, str>>,
}

thread_local! {
    static IS_LISTENING: Cell<bool> = const { Cell::new(false) };
    static HEARD: RefCell<Heard> = RefCell::default();
}

/// Listens while it lives. It holds what an outer one had, since a callback may run another app.
pub struct Listener(bool, Heard);

impl Listener {
    pub fn start() -> Self {
        Self(IS_LISTENING.replace(true), HEARD.take())
    }

    pub fn finish(self) -> Vec<MoveRequest> {
        let requests = HEARD.take().requests;
        drop(self);
        requests
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        IS_LISTENING.set(self.0);
        HEARD.set(std::mem::take(&mut self.1));
    }
}

#[inline(always)]
pub fn is_listening() -> bool {
    IS_LISTENING.get()
}

pub fn add(request: MoveRequest) {
    HEARD.with_borrow_mut(|heard| {
        if heard.requests.len() < MAX_REQUESTS {
            heard.requests.push(request);
        }
    });
}

#[cold]
#[inline(never)]
pub fn hear(notice: Notice) {
    let request = HEARD.with_borrow_mut(|heard| {
        match notice {
            Notice::Line(at) => heard.place = Some((at.file().into(), at.line())),
            Notice::Reason(reason) => heard.reason = Some(reason.into()),
            Notice::Request(target, kind) => {
                let (place, reason) = (heard.place.take(), heard.reason.take());
                return Some(MoveRequest { target: target.into(), kind, place, reason });
            }
        }
        None
    });
    request.into_iter().for_each(add);
}
