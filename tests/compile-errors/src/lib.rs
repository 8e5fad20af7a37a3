//! The correct code around each case's mistake. A case calls its machine `Fsm`.

/// Declares states of `Fsm` that have no data and no callbacks.
#[macro_export]
macro_rules! states {
    ($($name:ident),+) => {$(
        #[derive(Default)]
        struct $name;

        impl hfsm::State<Fsm> for $name {}
    )+};
}

/// Declares the states `Idle` and `Walking`, and a `main`. They use `Fsm` in the usual ways, to show
/// that a wrong declaration causes no further errors.
///
/// It takes an expression that builds the machine and the type of the context, if those are not
/// `Fsm::default()` and `()`.
#[macro_export]
macro_rules! program {
    () => {
        $crate::program!(Fsm::default(), ());
    };
    ($new:expr, $context:ty) => {
        $crate::states!(Walking);

        #[derive(Default)]
        struct Idle;

        impl hfsm::State<Fsm> for Idle {
            fn transition(&mut self, control: &mut hfsm::Control<Fsm>, _: &mut $context) {
                control.change_to::<Walking>();
            }
        }

        fn main() {
            let mut fsm = $new;
            _ = fsm.update(&mut <$context>::default());
            assert!(fsm.is_active::<Walking>());
            println!("{fsm}");
        }
    };
}

/// Declares a context with a clock that counts in the type given.
#[macro_export]
macro_rules! clock {
    ($name:ident: $instant:ty) => {
        #[derive(Default)]
        struct $name;

        impl hfsm::Clock for $name {
            type Instant = $instant;

            fn now(&self) -> $instant {
                Default::default()
            }
        }
    };
}

/// Declares entities, each with a machine that has no options, and their shared data `Harbour`. Its
/// only kind is `Dock`.
#[macro_export]
macro_rules! harbour {
    ($($entity:ident: $machine:ident),+) => {
        struct Harbour;

        impl hfsm::crowd::Shared for Harbour {
            type Kinds = (Dock,);
            type Public = ();
            type Message = ();
        }

        #[derive(Clone, Default)]
        struct Idle;

        impl<M: hfsm::Machine, C> hfsm::State<M, C> for Idle {}

        $(
            #[derive(Clone, serde::Serialize, serde::Deserialize)]
            struct $entity;

            impl hfsm::crowd::Entity for $entity {
                type Shared = Harbour;
                type Machine = $machine;

                fn public(&self, _: &$machine) {}
            }

            #[hfsm::machine(context = hfsm::crowd::Me<'_, $entity>)]
            #[derive(Clone)]
            type $machine = CompositeRoot<Idle>;
        )+
    };
}
