//! The connection manager: its table, its tree and its states.

use hfsm::Outcome;

use crate::board::{Cmd, Cx, Error, Ev, Socket};

#[hfsm::machine(
    context = Cx, event = Ev, defer = 4, queue = 1,
    scoped(Opening, Connected, Publishing, Subscribing),
    transitions {
        Off       { Ev::Start => On }
        On        { Ev::Stop => Off,
                    Ev::Publish(_) | Ev::Subscribe(_) => defer,
                    Ev::Failed(_) | Ev::LinkLost => Backoff }
        Boot      { after(10_000) => Fault }
        PowerUp   { after(500) => WaitAt }
        WaitAt    { Ev::AtOk => SimCheck, after(300) => WaitAt }
        SimCheck  { Ev::SimOk => Attach, Ev::SimBad => Fault }
        Attach    { after(60_000) => Backoff }
        Searching { Ev::Registered => Pdp }
        Pdp       { Ev::PdpUp => Online }
        Dns       { Ev::Resolved(ip) => Opening { ip: *ip }, after(5_000) => Backoff }
        Opening   { after(8_000) => Backoff }
        Connected { Ev::Rx(byte) then state.0.rx(*byte, cx), Ev::Stop => Closing }
        Handshake { Ev::Connack => Idle, after(5_000) => Backoff }
        Idle      { Ev::Publish(message) => Publishing(*message),
                    Ev::Subscribe(topic) => Subscribing(*topic),
                    after(60_000) => Pinging }
        Busy      { after(4_000) => Backoff }
        Publishing | Subscribing { Ev::Ack => Idle }
        Pinging   { Ev::Pong => Idle }
        Closing   { Ev::Ack | Ev::LinkLost | Ev::Failed(_) | Ev::Stop => Off, after(1_000) => Off }
        Backoff   { Ev::Failed(_) | Ev::LinkLost, after(cx.backoff()) => Attach }
        Fault     { Ev::Stop => Off }
    },
)]
pub type Modem = CompositeRoot<
    Off,
    Composite<
        On,
        Composite<Boot, PowerUp, WaitAt, SimCheck>,
        Composite<Attach, Searching, Pdp>,
        Composite<Online, Dns, Opening, Session!()>,
        Backoff,
    >,
    Fault,
>;

#[hfsm::subtree]
type Session = Composite<
    Connected,
    Handshake,
    Idle,
    Composite<Busy, Publishing, Subscribing, Pinging>,
    Closing,
>;

/// Tells the hardware of the commands that a call has dropped: for want of room, or because `On` has left.
pub fn report(outcome: Outcome, cx: &mut Cx) {
    if outcome.overflowed() || outcome.unheard() {
        _ = cx.cmd(Cmd::Dropped(if outcome.overflowed() { Error::Full } else { Error::Refused }));
    }
}

pub use states::*;

#[hfsm::states(Modem)]
mod states {
    use hfsm::prelude::*;

    use super::{Cmd, Cx, Ev, Modem, Socket};

    pub struct Off;
    pub struct On;
    pub struct Boot;
    pub struct PowerUp;
    pub struct WaitAt;
    pub struct SimCheck;
    pub struct Attach;
    pub struct Searching;
    pub struct Pdp;
    pub struct Online;
    pub struct Dns;
    pub struct Opening {
        pub ip: u32,
    }
    pub struct Connected(pub Socket);
    pub struct Handshake;
    pub struct Idle;
    pub struct Busy;
    pub struct Publishing(pub u16);
    pub struct Subscribing(pub u16);
    pub struct Pinging;
    pub struct Closing;
    pub struct Backoff;
    pub struct Fault;

    fn send(scope: &mut Scope<Modem>, cx: &mut Cx, command: Cmd) {
        if let Err(error) = cx.cmd(command) {
            scope.raise(Ev::Failed(error));
        }
    }

    impl State for On {
        fn enter(cx: &mut Cx) {
            cx.attempts = 0;
        }
        fn leave(cx: &mut Cx) {
            _ = cx.cmd(Cmd::Power(false));
        }
    }

    impl State for PowerUp {
        fn enter(scope: &mut Scope, cx: &mut Cx) {
            send(scope, cx, Cmd::Power(true));
        }
    }

    impl State for WaitAt {
        fn enter(scope: &mut Scope, cx: &mut Cx) {
            send(scope, cx, Cmd::At);
        }
    }

    impl State for SimCheck {
        fn enter(scope: &mut Scope, cx: &mut Cx) {
            send(scope, cx, Cmd::Sim);
        }
    }

    impl State for Searching {
        fn enter(scope: &mut Scope, cx: &mut Cx) {
            send(scope, cx, Cmd::Search);
        }
    }

    impl State for Pdp {
        fn enter(scope: &mut Scope, cx: &mut Cx) {
            send(scope, cx, Cmd::Pdp);
        }
    }

    impl State for Dns {
        fn enter(scope: &mut Scope, cx: &mut Cx) {
            send(scope, cx, Cmd::Dns);
        }
    }

    impl State for Opening {
        fn enter(&self, cx: &mut Cx) {
            cx.open = Some(self.ip);
        }
        fn react(event: &Ev, control: &mut Control, cx: &mut Cx) {
            if let Ev::Opened = event {
                let Some(fd) = cx.fd.take() else { return };
                control.change_to_with::<Connected>(Connected(Socket::new(fd)));
            }
        }
        fn leave(cx: &mut Cx) {
            cx.open = None;
        }
    }

    impl State for Connected {
        fn leave(&self, cx: &mut Cx) {
            _ = cx.cmd(Cmd::Close(self.0.fd));
        }
    }

    impl State for Handshake {
        fn enter(&self, scope: &mut Scope, cx: &mut Cx) {
            send(scope, cx, Cmd::Connect(scope.ancestor::<Connected>(self).0.fd));
        }
    }

    impl State for Idle {
        fn enter(cx: &mut Cx) {
            cx.attempts = 0;
        }
    }

    impl State for Publishing {
        fn enter(&self, scope: &mut Scope, cx: &mut Cx) {
            send(scope, cx, Cmd::Publish(scope.ancestor::<Connected>(self).0.fd, self.0));
        }
    }

    impl State for Subscribing {
        fn enter(&self, scope: &mut Scope, cx: &mut Cx) {
            send(scope, cx, Cmd::Subscribe(scope.ancestor::<Connected>(self).0.fd, self.0));
        }
    }

    impl State for Pinging {
        fn enter(&self, scope: &mut Scope, cx: &mut Cx) {
            send(scope, cx, Cmd::Ping(scope.ancestor::<Connected>(self).0.fd));
        }
    }

    impl State for Closing {
        fn enter(&self, scope: &mut Scope, cx: &mut Cx) {
            send(scope, cx, Cmd::Disconnect(scope.ancestor::<Connected>(self).0.fd));
        }
    }

    impl State for Backoff {
        fn substitute(guard: &mut Guard, cx: &mut Cx) {
            if cx.attempts >= 8 {
                guard.change_to::<Fault>();
            }
        }
    }

    impl State for Fault {
        fn enter(cx: &mut Cx) {
            _ = cx.cmd(Cmd::Alarm);
        }
    }
}
