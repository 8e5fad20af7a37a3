//! Generated code does not depend on what is in scope. `shared-states` guards its lints.

type Head = Inert<0>;
type Leaf = Inert<1>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inert<const TAG: u8>;

impl<M: hfsm::Machine, C, const TAG: u8> hfsm::State<M, C> for Inert<TAG> {}

macro_rules! machines {
    () => {
        #[::hfsm::machine]
        #[derive(::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        pub type Plain = CompositeRoot<Composite<Head, Leaf>, Orthogonal<_, Counted>>;

        #[::hfsm::machine(const_new(Counted), context = &T, event = &T)]
        pub type Generic<T> = CompositeRoot<Leaf, Counted>;

        #[derive(
            ::core::default::Default,
            ::core::clone::Clone,
            ::core::fmt::Debug,
            ::core::cmp::PartialEq,
            ::hfsm::Mixins,
        )]
        pub struct Counted(#[mixin] pub ::hfsm::Tracked);

        impl<M: ::hfsm::Machine, C> ::hfsm::State<M, C> for Counted {}

        use super::{Head, Leaf};

        #[test]
        fn machines_run() {
            let mut plain = <Plain as ::core::default::Default>::default();
            plain.change_to::<Counted>();
            plain.update(&mut ());
            ::core::assert_eq!(plain.state::<Counted>().0.entries(), 1);

            let mut generic = Generic::new(Counted(::hfsm::Tracked::new()));
            generic.react(&&1, &mut &2);
            ::core::assert!(generic.is_active::<Leaf>());
        }
    };
}

#[allow(dead_code, non_camel_case_types)]
mod with_standard_names_taken {
    struct Option;
    struct Result;
    struct Some;
    struct None;
    struct Ok;
    struct Err;
    struct PhantomData;
    struct bool;
    struct usize;
    struct u8;
    struct u16;
    struct u32;
    struct u64;
    trait Default {}
    trait Sized {}
    trait Clone {}
    mod core {}
    mod std {}
    mod hfsm {}

    machines!();
}

#[allow(dead_code)]
mod with_the_librarys_names_taken {
    struct State;
    struct Machine;
    struct Outcome;
    struct Control;
    struct Scope;
    struct Guard;
    struct Has;
    struct Mixin;
    struct Kind;

    machines!();
}

mod with_no_prelude {
    #![no_implicit_prelude]

    machines!();
}
