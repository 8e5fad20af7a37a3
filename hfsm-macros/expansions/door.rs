struct Door {
    parts: ::hfsm::__private::Parts<Self>,
}
const _: () = {
    use ::hfsm as __api;
    use ::hfsm::__private::{self as __hfsm, Cells as _, NoMixins as _, NoHooks as _};
    #[derive()]
    pub struct __States {
        open_1: Open,
        shut_2: Shut,
        unlocked_3: Unlocked,
        locked_4: Locked,
    }
    impl __api::Machine for Door {
        type Context = House;
        type Event<'__e> = Knock where Self: '__e;
        type Query<'__q> = __hfsm::AddTheQueryOptionToTheMachine where Self: '__q;
        type Observer = ();
        const TREE: __api::Tree<'static> = <Self as __hfsm::Layout>::NAMED_TREE;
    }
    impl __hfsm::Layout for Door {
        type States = __States;
        type Cells = [::core::primitive::u8; 2];
        type Choices = [::core::primitive::u8; 2];
        type Flags = [::core::primitive::u8; 1];
        type Guards = [::core::primitive::u16; 1];
        const NAMED_TREE: __api::Tree<'static> = __api::Tree::new(
            "Door",
            "OpenShutUnlockedLocked",
            &[
                __api::TreeRow::new(__api::Kind::Composite, 0, 5, 0),
                __api::TreeRow::new(__api::Kind::Leaf, 0, 2, 4),
                __api::TreeRow::new(__api::Kind::Composite, 0, 5, 8),
                __api::TreeRow::new(__api::Kind::Leaf, 2, 4, 16),
                __api::TreeRow::new(__api::Kind::Leaf, 2, 5, 22),
            ],
        );
        const NODES: &'static [__hfsm::Node] = &[
            __hfsm::Node::ROOT,
            __hfsm::Node::leaf(0, 1),
            __hfsm::Node::head(0, 2, 1),
            __hfsm::Node::leaf(1, 1),
            __hfsm::Node::leaf(1, 2),
        ];
        const REGIONS: &'static [__hfsm::Region] = &[
            __hfsm::Region::new(__hfsm::Node::ROOT, 2),
            __hfsm::Region::new(__hfsm::Node::head(0, 2, 1), 2),
        ];
        const STRATEGIES: &'static [__hfsm::Strategy] = &[
            __hfsm::Strategy::Initial,
            __hfsm::Strategy::Initial,
        ];
        const SUB_STATES: &'static [&'static [::core::primitive::u16]] = &[
            &[1, 2],
            &[3, 4],
        ];
        const MAX_SUBSTITUTIONS: ::core::primitive::u32 = 4;
        const HAS_BRANCHES: ::core::primitive::bool = false;
        const NESTS_BRANCHES: ::core::primitive::bool = false;
        const IS_FLAT: ::core::primitive::bool = false;
        const IS_TINY: ::core::primitive::bool = true;
        type Reports = [::core::primitive::u8; 0];
        type Report = [::core::primitive::u8; 0];
        type Awaited = [::core::primitive::u8; 0];
        type Actions = [::core::primitive::u8; 0];
        type Forced = [::core::primitive::u8; 0];
        type Entered = [::core::primitive::u8; 0];
        type Restoring = [::core::primitive::u8; 0];
        type Weights = [::core::primitive::u8; 0];
        type Caller = ();
        type Watcher = ();
        type Queue = ();
        const CHOOSES: ::core::primitive::bool = false;
        const SCORES: ::core::primitive::bool = false;
        type Steps = ();
        type Payload = __hfsm::NoPayload;
        type Payloads = ();
        type Heads<'__h> = () where Door: '__h;
    }
    impl __hfsm::Stored for Door {
        #[inline]
        fn parts(&self) -> &__hfsm::Parts<Self> {
            &self.parts
        }
        #[inline]
        fn parts_mut(&mut self) -> &mut __hfsm::Parts<Self> {
            &mut self.parts
        }
        #[inline(always)]
        fn route(regions: &mut __hfsm::Regions<Self>, request: ::core::primitive::u32) {
            let (region, choice) = (request & 3, request >> 2);
            match region {
                0 => __States::choose_in_root_0(regions, choice),
                1 => __States::choose_in_shut_2(regions, choice),
                _ => {}
            }
        }
    }
    impl __hfsm::StateOf<Door> for Open {
        const ID: __api::StateId = __api::StateId::new(1);
        type Place = __hfsm::InComposite;
        #[inline]
        fn of<'__s>(states: &'__s __States) -> &'__s Self {
            &states.open_1
        }
        #[inline]
        fn of_mut<'__s>(states: &'__s mut __States) -> &'__s mut Self {
            &mut states.open_1
        }
    }
    impl __hfsm::StateOf<Door> for Shut {
        const ID: __api::StateId = __api::StateId::new(2);
        type Place = __hfsm::InComposite;
        #[inline]
        fn of<'__s>(states: &'__s __States) -> &'__s Self {
            &states.shut_2
        }
        #[inline]
        fn of_mut<'__s>(states: &'__s mut __States) -> &'__s mut Self {
            &mut states.shut_2
        }
    }
    impl __hfsm::StateOf<Door> for Unlocked {
        const ID: __api::StateId = __api::StateId::new(3);
        type Place = __hfsm::InComposite;
        #[inline]
        fn of<'__s>(states: &'__s __States) -> &'__s Self {
            &states.unlocked_3
        }
        #[inline]
        fn of_mut<'__s>(states: &'__s mut __States) -> &'__s mut Self {
            &mut states.unlocked_3
        }
    }
    impl __hfsm::StateOf<Door> for Locked {
        const ID: __api::StateId = __api::StateId::new(4);
        type Place = __hfsm::InComposite;
        #[inline]
        fn of<'__s>(states: &'__s __States) -> &'__s Self {
            &states.locked_4
        }
        #[inline]
        fn of_mut<'__s>(states: &'__s mut __States) -> &'__s mut Self {
            &mut states.locked_4
        }
    }
    impl __hfsm::Dispatch<House> for Door {
        #[inline(never)]
        fn take_update(
            m: &mut __hfsm::Parts<Self>,
            context: &mut (House),
        ) -> __api::Outcome {
            __hfsm::update_turn(m, (), context, __States::step_root, __States::settle)
        }
        #[inline(never)]
        fn take_event<'__e>(
            m: &mut __hfsm::Parts<Self>,
            event: &Self::Event<'__e>,
            context: &mut (House),
        ) -> __api::Outcome
        where
            Self: '__e,
        {
            __hfsm::react_turn(
                m,
                event,
                (),
                context,
                __States::react_root,
                __States::settle,
            )
        }
        fn settle_requests(
            m: &mut __hfsm::Parts<Self>,
            context: &mut (House),
        ) -> __api::Outcome {
            __States::settle(m, (), context).outcome
        }
        const POLLS: ::core::primitive::bool = false
            | (__States::MIXINS_ROOT | __States::MIXINS_IN_ROOT_0
                | __States::MIXINS_IN_SHUT_2 > 1);
        fn poll_regions(
            m: &mut __hfsm::Parts<Self>,
            round: &mut __hfsm::Round,
            context: &mut (House),
        ) {
            if <Self as __hfsm::Dispatch<House>>::POLLS {
                if __States::MIXINS_ROOT > 1 {
                    let child = m.store.regions.active(__hfsm::TOP);
                    if child != 0 {
                        __States::mixins_root(
                            m,
                            child,
                            __hfsm::PollTimers(round, __hfsm::TOP),
                            context,
                        );
                    }
                }
                if __States::MIXINS_IN_ROOT_0 > 1 {
                    let child = m.store.regions.cells.current(0);
                    if child != 0 {
                        __States::mixins_in_root_0(
                            m,
                            child,
                            __hfsm::PollTimers(round, 0),
                            context,
                        );
                    }
                }
                if __States::MIXINS_IN_SHUT_2 > 1 {
                    let child = m.store.regions.cells.current(1);
                    if child != 0 {
                        __States::mixins_in_shut_2(
                            m,
                            child,
                            __hfsm::PollTimers(round, 1),
                            context,
                        );
                    }
                }
            }
        }
        fn inspect<const __ARROWS: ::core::primitive::bool>(
            region: ::core::primitive::usize,
            child: ::core::primitive::usize,
            inspector: &mut __hfsm::Inspector<'_, '_, Self, House>,
        ) {
            match region {
                0 => {
                    match child {
                        0 | 1 => {
                            <Open as __api::State<
                                Door,
                                House,
                            >>::__inspect::<
                                __ARROWS,
                            >(<__hfsm::HooksOf<Open, Door, House>>::HOOKS, inspector)
                        }
                        _ => {
                            <Shut as __api::State<
                                Door,
                                House,
                            >>::__inspect::<
                                __ARROWS,
                            >(<__hfsm::HooksOf<Shut, Door, House>>::HOOKS, inspector)
                        }
                    }
                }
                1 => {
                    match child {
                        0 | 1 => {
                            <Unlocked as __api::State<
                                Door,
                                House,
                            >>::__inspect::<
                                __ARROWS,
                            >(<__hfsm::HooksOf<Unlocked, Door, House>>::HOOKS, inspector)
                        }
                        _ => {
                            <Locked as __api::State<
                                Door,
                                House,
                            >>::__inspect::<
                                __ARROWS,
                            >(<__hfsm::HooksOf<Locked, Door, House>>::HOOKS, inspector)
                        }
                    }
                }
                _ => {}
            }
        }
        fn leave_region(
            m: &mut __hfsm::Parts<Self>,
            region: ::core::primitive::usize,
            journey: &__hfsm::Journey<'_, Self>,
            context: &mut (House),
        ) {
            match region {
                0 => __States::leave_in_root_0(m, journey, context),
                1 => __States::leave_in_shut_2(m, journey, context),
                _ => __States::leave_root(m, journey, context),
            }
        }
        fn enter_region(
            m: &mut __hfsm::Parts<Self>,
            region: ::core::primitive::usize,
            journey: &__hfsm::Journey<'_, Self>,
            context: &mut (House),
        ) {
            match region {
                0 => __States::enter_in_root_0(m, journey, context),
                1 => __States::enter_in_shut_2(m, journey, context),
                _ => __States::enter_root(m, journey, context),
            }
        }
        fn run_hook<__H: __hfsm::Hook<Self>>(
            m: &mut __hfsm::Parts<Self>,
            region: ::core::primitive::usize,
            child: ::core::primitive::usize,
            hook: __H,
            context: &mut (House),
        ) -> __H::Output {
            match region {
                0 => __States::mixins_in_root_0(m, child, hook, context),
                1 => __States::mixins_in_shut_2(m, child, hook, context),
                _ => __States::mixins_root(m, child, hook, context),
            }
        }
        #[inline]
        fn call_transition(
            m: &mut __hfsm::Parts<Self>,
            region: ::core::primitive::usize,
            child: ::core::primitive::usize,
            context: &mut (House),
        ) -> ::core::primitive::bool {
            let updates = false;
            match region {
                0 => {
                    let said = if __States::MIXED_IN_ROOT_0 {
                        __States::mixins_in_root_0(
                            m,
                            child,
                            __hfsm::PreTransition,
                            context,
                        )
                    } else {
                        __hfsm::Said::NOTHING
                    };
                    let control = &mut __hfsm::control(&mut m.store, (), said);
                    match child {
                        0 | 1 => {
                            <Open as __api::State<
                                Door,
                                House,
                            >>::__step(&mut m.states.open_1, updates, control, context)
                        }
                        _ => {
                            <Shut as __api::State<
                                Door,
                                House,
                            >>::__step(&mut m.states.shut_2, updates, control, context)
                        }
                    };
                    __hfsm::stops(control, 0, child)
                }
                1 => {
                    let said = if __States::MIXED_IN_SHUT_2 {
                        __States::mixins_in_shut_2(
                            m,
                            child,
                            __hfsm::PreTransition,
                            context,
                        )
                    } else {
                        __hfsm::Said::NOTHING
                    };
                    let control = &mut __hfsm::control(&mut m.store, (), said);
                    match child {
                        0 | 1 => {
                            <Unlocked as __api::State<
                                Door,
                                House,
                            >>::__step(
                                &mut m.states.unlocked_3,
                                updates,
                                control,
                                context,
                            )
                        }
                        _ => {
                            <Locked as __api::State<
                                Door,
                                House,
                            >>::__step(&mut m.states.locked_4, updates, control, context)
                        }
                    };
                    __hfsm::stops(control, 1, child)
                }
                _ => false,
            }
        }
    }
    impl __States {
        fn settle(
            m: &mut __hfsm::Parts<Door>,
            cause: (),
            context: &mut (House),
        ) -> __hfsm::Settled {
            __hfsm::settle(m, cause, (), context, Self::ask, Self::switch)
        }
        fn ask(
            m: &mut __hfsm::Parts<Door>,
            asking: &mut __hfsm::Asking<Door>,
            context: &mut (House),
        ) -> ::core::primitive::bool {
            if m.store.regions.root_switches() {
                if m.store.regions.is_entered() {
                    if __States::ask_leave_root(m, asking, context) {
                        return true;
                    }
                }
                if __States::ask_enter_root(m, asking, context) {
                    return true;
                }
            } else {
                if m.store.regions.flags[0] & 0x20 != 0 {
                    if __States::ask_leave_in_root_0(m, asking, context) {
                        return true;
                    }
                    if __States::ask_enter_in_root_0(m, asking, context) {
                        return true;
                    }
                } else if m.store.regions.flags[0] & 0x40 != 0 {
                    if __States::ask_leave_in_shut_2(m, asking, context) {
                        return true;
                    }
                    if __States::ask_enter_in_shut_2(m, asking, context) {
                        return true;
                    }
                }
            }
            false
        }
        fn switch(
            m: &mut __hfsm::Parts<Door>,
            journey: &mut __hfsm::Journey<'_, Door>,
            cause: (),
            context: &mut (House),
        ) -> ::core::primitive::bool {
            let mut changed = false;
            {
                if m.store.regions.root_switches() {
                    __hfsm::begin_switch(&mut m.store, journey, __hfsm::TOP);
                    if m.store.regions.is_entered() {
                        __States::leave_root(m, journey, context);
                    }
                    __States::enter_root(m, journey, context);
                    changed = true;
                } else {
                    if m.store.regions.flags[0] & 0x20 != 0 {
                        __hfsm::begin_switch(&mut m.store, journey, 0);
                        __States::leave_in_root_0(m, journey, context);
                        __States::enter_in_root_0(m, journey, context);
                        changed = true;
                    } else if m.store.regions.flags[0] & 0x40 != 0 {
                        __hfsm::begin_switch(&mut m.store, journey, 1);
                        __States::leave_in_shut_2(m, journey, context);
                        __States::enter_in_shut_2(m, journey, context);
                        changed = true;
                    }
                }
            }
            changed
        }
        #[inline(always)]
        fn step_root(
            m: &mut __hfsm::Parts<Door>,
            context: &mut (House),
        ) -> ::core::primitive::bool {
            let child: ::core::primitive::usize = 1;
            { __States::step_in_root_0(m, context) }
        }
        #[inline(always)]
        fn react_root<'__e>(
            m: &mut __hfsm::Parts<Door>,
            event: &<Door as __api::Machine>::Event<'__e>,
            context: &mut (House),
        ) -> ::core::primitive::bool
        where
            Door: '__e,
        {
            let child: ::core::primitive::usize = 1;
            { __States::react_in_root_0(m, event, context) }
        }
        fn ask_leave_root(
            m: &mut __hfsm::Parts<Door>,
            asking: &mut __hfsm::Asking<Door>,
            context: &mut (House),
        ) -> ::core::primitive::bool {
            let child: ::core::primitive::usize = 1;
            { __States::ask_leave_in_root_0(m, asking, context) }
        }
        fn ask_enter_root(
            m: &mut __hfsm::Parts<Door>,
            asking: &mut __hfsm::Asking<Door>,
            context: &mut (House),
        ) -> ::core::primitive::bool {
            let child: ::core::primitive::usize = 1;
            { __States::ask_enter_in_root_0(m, asking, context) }
        }
        fn leave_root(
            m: &mut __hfsm::Parts<Door>,
            journey: &__hfsm::Journey<'_, Door>,
            context: &mut (House),
        ) {
            let child: ::core::primitive::usize = 1;
            {
                __States::leave_in_root_0(m, journey, context);
            };
            m.store.regions.leave(__hfsm::TOP);
        }
        fn enter_root(
            m: &mut __hfsm::Parts<Door>,
            journey: &__hfsm::Journey<'_, Door>,
            context: &mut (House),
        ) {
            m.store.regions.enter_only(__hfsm::TOP);
            let child: ::core::primitive::usize = 1;
            let entry = &journey.entering(__hfsm::TOP);
            {
                __States::enter_in_root_0(m, journey, context);
            }
        }
        const MIXINS_ROOT: ::core::primitive::u8 = 0;
        const MIXED_ROOT: ::core::primitive::bool = Self::MIXINS_ROOT != 0;
        fn mixins_root<__H: __hfsm::Hook<Door>>(
            m: &mut __hfsm::Parts<Door>,
            child: ::core::primitive::usize,
            hook: __H,
            context: &mut (House),
        ) -> __H::Output {
            let visit = __hfsm::Visit(hook, &mut m.store, (), context);
            __H::IDLE
        }
        fn step_in_root_0(
            m: &mut __hfsm::Parts<Door>,
            context: &mut (House),
        ) -> ::core::primitive::bool {
            let child: ::core::primitive::usize = m
                .store
                .regions
                .cells
                .current_of_two(0);
            match child {
                2 => {
                    if {
                        if __States::MIXED_IN_ROOT_0 {
                            if __States::MIXED_IN_ROOT_0 {
                                __States::mixins_in_root_0(
                                    m,
                                    child,
                                    __hfsm::PreUpdate,
                                    context,
                                )
                            }
                            let scope = &mut __hfsm::scope(&mut m.store, ());
                            <Shut as __api::State<
                                Door,
                                House,
                            >>::update(&mut m.states.shut_2, scope, context);
                        }
                        let updates = !__States::MIXED_IN_ROOT_0;
                        {
                            let said = if __States::MIXED_IN_ROOT_0 {
                                __States::mixins_in_root_0(
                                    m,
                                    child,
                                    __hfsm::PreTransition,
                                    context,
                                )
                            } else {
                                __hfsm::Said::NOTHING
                            };
                            let control = &mut __hfsm::control(&mut m.store, (), said);
                            <Shut as __api::State<
                                Door,
                                House,
                            >>::__step(&mut m.states.shut_2, updates, control, context);
                            __hfsm::stops(control, 0, child)
                        }
                    } {
                        m.store.regions.silence(1);
                        __States::update_in_shut_2(m, context);
                        true
                    } else {
                        __States::step_in_shut_2(m, context)
                    }
                }
                _ => {
                    if __States::MIXED_IN_ROOT_0 {
                        if __States::MIXED_IN_ROOT_0 {
                            __States::mixins_in_root_0(
                                m,
                                child,
                                __hfsm::PreUpdate,
                                context,
                            )
                        }
                        let scope = &mut __hfsm::scope(&mut m.store, ());
                        <Open as __api::State<
                            Door,
                            House,
                        >>::update(&mut m.states.open_1, scope, context);
                    }
                    let updates = !__States::MIXED_IN_ROOT_0;
                    {
                        let said = if __States::MIXED_IN_ROOT_0 {
                            __States::mixins_in_root_0(
                                m,
                                child,
                                __hfsm::PreTransition,
                                context,
                            )
                        } else {
                            __hfsm::Said::NOTHING
                        };
                        let control = &mut __hfsm::control(&mut m.store, (), said);
                        <Open as __api::State<
                            Door,
                            House,
                        >>::__step(&mut m.states.open_1, updates, control, context);
                        __hfsm::stops(control, 0, child)
                    }
                }
            }
        }
        fn react_in_root_0<'__e>(
            m: &mut __hfsm::Parts<Door>,
            event: &<Door as __api::Machine>::Event<'__e>,
            context: &mut (House),
        ) -> ::core::primitive::bool
        where
            Door: '__e,
        {
            let child: ::core::primitive::usize = m
                .store
                .regions
                .cells
                .current_of_two(0);
            match child {
                2 => {
                    (__States::react_in_shut_2(m, event, context))
                        || {
                            let said = if __States::MIXED_IN_ROOT_0 {
                                __States::mixins_in_root_0(
                                    m,
                                    child,
                                    __hfsm::PreReact(event),
                                    context,
                                )
                            } else {
                                __hfsm::Said::NOTHING
                            };
                            let control = &mut __hfsm::control(&mut m.store, (), said);
                            <Shut as __api::State<
                                Door,
                                House,
                            >>::react(&mut m.states.shut_2, event, control, context);
                            __hfsm::stops(control, 0, child)
                        }
                }
                _ => {
                    let said = if __States::MIXED_IN_ROOT_0 {
                        __States::mixins_in_root_0(
                            m,
                            child,
                            __hfsm::PreReact(event),
                            context,
                        )
                    } else {
                        __hfsm::Said::NOTHING
                    };
                    let control = &mut __hfsm::control(&mut m.store, (), said);
                    <Open as __api::State<
                        Door,
                        House,
                    >>::react(&mut m.states.open_1, event, control, context);
                    __hfsm::stops(control, 0, child)
                }
            }
        }
        fn ask_leave_in_root_0(
            m: &mut __hfsm::Parts<Door>,
            asking: &mut __hfsm::Asking<Door>,
            context: &mut (House),
        ) -> ::core::primitive::bool {
            let child: ::core::primitive::usize = m.store.regions.cells.current(0);
            match child {
                2 => {
                    __States::ask_leave_in_shut_2(m, asking, context)
                        || (asking.is_due(6, child)
                            && {
                                let answer = if __States::MIXED_IN_ROOT_0 {
                                    __States::mixins_in_root_0(
                                        m,
                                        child,
                                        __hfsm::PreLeaveGuard,
                                        context,
                                    )
                                } else {
                                    __hfsm::Answer::NOTHING
                                };
                                let guard = &mut __hfsm::guard(
                                    &mut m.store,
                                    (),
                                    __hfsm::NOWHERE,
                                    answer,
                                );
                                <Shut as __api::State<
                                    Door,
                                    House,
                                >>::__ask_leave(&mut m.states.shut_2, guard, context);
                                asking.hear::<true>(guard, 6, 0, child)
                            })
                }
                _ => {
                    (asking.is_due(6, child)
                        && {
                            let answer = if __States::MIXED_IN_ROOT_0 {
                                __States::mixins_in_root_0(
                                    m,
                                    child,
                                    __hfsm::PreLeaveGuard,
                                    context,
                                )
                            } else {
                                __hfsm::Answer::NOTHING
                            };
                            let guard = &mut __hfsm::guard(
                                &mut m.store,
                                (),
                                __hfsm::NOWHERE,
                                answer,
                            );
                            <Open as __api::State<
                                Door,
                                House,
                            >>::__ask_leave(&mut m.states.open_1, guard, context);
                            asking.hear::<true>(guard, 6, 0, child)
                        })
                }
            }
        }
        fn ask_enter_in_root_0(
            m: &mut __hfsm::Parts<Door>,
            asking: &mut __hfsm::Asking<Door>,
            context: &mut (House),
        ) -> ::core::primitive::bool {
            let child: ::core::primitive::usize = m.store.regions.entering(0);
            match child {
                2 => {
                    (asking.is_due(1, child)
                        && {
                            let answer = if __States::MIXED_IN_ROOT_0 {
                                __States::mixins_in_root_0(
                                    m,
                                    child,
                                    __hfsm::PreSubstitute(0),
                                    context,
                                )
                            } else {
                                __hfsm::Answer::NOTHING
                            };
                            let guard = &mut __hfsm::guard(&mut m.store, (), 0, answer);
                            <Shut as __api::State<
                                Door,
                                House,
                            >>::__ask_enter(&mut m.states.shut_2, guard, context);
                            asking.hear::<false>(guard, 1, 0, child)
                        }) || __States::ask_enter_in_shut_2(m, asking, context)
                }
                _ => {
                    (asking.is_due(1, child)
                        && {
                            let answer = if __States::MIXED_IN_ROOT_0 {
                                __States::mixins_in_root_0(
                                    m,
                                    child,
                                    __hfsm::PreSubstitute(0),
                                    context,
                                )
                            } else {
                                __hfsm::Answer::NOTHING
                            };
                            let guard = &mut __hfsm::guard(&mut m.store, (), 0, answer);
                            <Open as __api::State<
                                Door,
                                House,
                            >>::__ask_enter(&mut m.states.open_1, guard, context);
                            asking.hear::<false>(guard, 1, 0, child)
                        })
                }
            }
        }
        fn leave_in_root_0(
            m: &mut __hfsm::Parts<Door>,
            journey: &__hfsm::Journey<'_, Door>,
            context: &mut (House),
        ) {
            let child: ::core::primitive::usize = m
                .store
                .regions
                .cells
                .current_of_two(0);
            match child {
                2 => {
                    __States::leave_in_shut_2(m, journey, context);
                    {
                        let scope = &mut __hfsm::moving(&mut m.store, (), journey);
                        <Shut as __api::State<
                            Door,
                            House,
                        >>::leave(&mut m.states.shut_2, scope, context);
                        if __States::MIXED_IN_ROOT_0 {
                            __States::mixins_in_root_0(
                                m,
                                child,
                                __hfsm::PostLeave(journey),
                                context,
                            )
                        }
                    }
                }
                _ => {
                    let scope = &mut __hfsm::moving(&mut m.store, (), journey);
                    <Open as __api::State<
                        Door,
                        House,
                    >>::leave(&mut m.states.open_1, scope, context);
                    if __States::MIXED_IN_ROOT_0 {
                        __States::mixins_in_root_0(
                            m,
                            child,
                            __hfsm::PostLeave(journey),
                            context,
                        )
                    }
                }
            };
            m.store.regions.leave(0);
        }
        fn enter_in_root_0(
            m: &mut __hfsm::Parts<Door>,
            journey: &__hfsm::Journey<'_, Door>,
            context: &mut (House),
        ) {
            let child: ::core::primitive::usize = m.store.regions.enter_next(0);
            let entry = &journey.entering(0);
            match child {
                2 => {
                    {
                        if __States::MIXED_IN_ROOT_0 {
                            __States::mixins_in_root_0(
                                m,
                                child,
                                __hfsm::PreEnter(entry),
                                context,
                            )
                        }
                        let scope = &mut __hfsm::moving(&mut m.store, (), entry);
                        <Shut as __api::State<
                            Door,
                            House,
                        >>::enter(&mut m.states.shut_2, scope, context);
                    };
                    __States::enter_in_shut_2(m, journey, context);
                }
                _ => {
                    if __States::MIXED_IN_ROOT_0 {
                        __States::mixins_in_root_0(
                            m,
                            child,
                            __hfsm::PreEnter(entry),
                            context,
                        )
                    }
                    let scope = &mut __hfsm::moving(&mut m.store, (), entry);
                    <Open as __api::State<
                        Door,
                        House,
                    >>::enter(&mut m.states.open_1, scope, context);
                }
            }
        }
        const MIXINS_IN_ROOT_0: ::core::primitive::u8 = 0 | <Open>::__HFSM_MIXINS.bits()
            | <Shut>::__HFSM_MIXINS.bits();
        const MIXED_IN_ROOT_0: ::core::primitive::bool = Self::MIXINS_IN_ROOT_0 != 0;
        fn mixins_in_root_0<__H: __hfsm::Hook<Door>>(
            m: &mut __hfsm::Parts<Door>,
            child: ::core::primitive::usize,
            hook: __H,
            context: &mut (House),
        ) -> __H::Output {
            let visit = __hfsm::Visit(hook, &mut m.store, (), context);
            match child {
                0 | 1 => visit.of(&mut m.states.open_1, <Open>::__HFSM_MIXINS),
                _ => visit.of(&mut m.states.shut_2, <Shut>::__HFSM_MIXINS),
            }
        }
        fn step_in_shut_2(
            m: &mut __hfsm::Parts<Door>,
            context: &mut (House),
        ) -> ::core::primitive::bool {
            let child: ::core::primitive::usize = m
                .store
                .regions
                .cells
                .current_of_two(1);
            {
                if __States::MIXED_IN_SHUT_2 {
                    __States::update_in_shut_2(m, context);
                }
                let updates = !__States::MIXED_IN_SHUT_2;
                {
                    let said = if __States::MIXED_IN_SHUT_2 {
                        __States::mixins_in_shut_2(
                            m,
                            child,
                            __hfsm::PreTransition,
                            context,
                        )
                    } else {
                        __hfsm::Said::NOTHING
                    };
                    let control = &mut __hfsm::control(&mut m.store, (), said);
                    match child {
                        0 | 1 => {
                            <Unlocked as __api::State<
                                Door,
                                House,
                            >>::__step(
                                &mut m.states.unlocked_3,
                                updates,
                                control,
                                context,
                            )
                        }
                        _ => {
                            <Locked as __api::State<
                                Door,
                                House,
                            >>::__step(&mut m.states.locked_4, updates, control, context)
                        }
                    };
                    __hfsm::stops(control, 1, child)
                }
            }
        }
        fn update_in_shut_2(m: &mut __hfsm::Parts<Door>, context: &mut (House)) {
            let child: ::core::primitive::usize = m
                .store
                .regions
                .cells
                .current_of_two(1);
            {
                if __States::MIXED_IN_SHUT_2 {
                    __States::mixins_in_shut_2(m, child, __hfsm::PreUpdate, context)
                }
                let scope = &mut __hfsm::scope(&mut m.store, ());
                match child {
                    0 | 1 => {
                        <Unlocked as __api::State<
                            Door,
                            House,
                        >>::update(&mut m.states.unlocked_3, scope, context)
                    }
                    _ => {
                        <Locked as __api::State<
                            Door,
                            House,
                        >>::update(&mut m.states.locked_4, scope, context)
                    }
                };
            }
        }
        fn react_in_shut_2<'__e>(
            m: &mut __hfsm::Parts<Door>,
            event: &<Door as __api::Machine>::Event<'__e>,
            context: &mut (House),
        ) -> ::core::primitive::bool
        where
            Door: '__e,
        {
            let child: ::core::primitive::usize = m
                .store
                .regions
                .cells
                .current_of_two(1);
            {
                let said = if __States::MIXED_IN_SHUT_2 {
                    __States::mixins_in_shut_2(
                        m,
                        child,
                        __hfsm::PreReact(event),
                        context,
                    )
                } else {
                    __hfsm::Said::NOTHING
                };
                let control = &mut __hfsm::control(&mut m.store, (), said);
                match child {
                    0 | 1 => {
                        <Unlocked as __api::State<
                            Door,
                            House,
                        >>::react(&mut m.states.unlocked_3, event, control, context)
                    }
                    _ => {
                        <Locked as __api::State<
                            Door,
                            House,
                        >>::react(&mut m.states.locked_4, event, control, context)
                    }
                };
                __hfsm::stops(control, 1, child)
            }
        }
        fn ask_leave_in_shut_2(
            m: &mut __hfsm::Parts<Door>,
            asking: &mut __hfsm::Asking<Door>,
            context: &mut (House),
        ) -> ::core::primitive::bool {
            let child: ::core::primitive::usize = m.store.regions.cells.current(1);
            (asking.is_due(8, child)
                && {
                    let answer = if __States::MIXED_IN_SHUT_2 {
                        __States::mixins_in_shut_2(
                            m,
                            child,
                            __hfsm::PreLeaveGuard,
                            context,
                        )
                    } else {
                        __hfsm::Answer::NOTHING
                    };
                    let guard = &mut __hfsm::guard(
                        &mut m.store,
                        (),
                        __hfsm::NOWHERE,
                        answer,
                    );
                    match child {
                        0 | 1 => {
                            <Unlocked as __api::State<
                                Door,
                                House,
                            >>::__ask_leave(&mut m.states.unlocked_3, guard, context)
                        }
                        _ => {
                            <Locked as __api::State<
                                Door,
                                House,
                            >>::__ask_leave(&mut m.states.locked_4, guard, context)
                        }
                    };
                    asking.hear::<true>(guard, 8, 1, child)
                })
        }
        fn ask_enter_in_shut_2(
            m: &mut __hfsm::Parts<Door>,
            asking: &mut __hfsm::Asking<Door>,
            context: &mut (House),
        ) -> ::core::primitive::bool {
            let child: ::core::primitive::usize = m.store.regions.entering(1);
            (asking.is_due(3, child)
                && {
                    let answer = if __States::MIXED_IN_SHUT_2 {
                        __States::mixins_in_shut_2(
                            m,
                            child,
                            __hfsm::PreSubstitute(1),
                            context,
                        )
                    } else {
                        __hfsm::Answer::NOTHING
                    };
                    let guard = &mut __hfsm::guard(&mut m.store, (), 1, answer);
                    match child {
                        0 | 1 => {
                            <Unlocked as __api::State<
                                Door,
                                House,
                            >>::__ask_enter(&mut m.states.unlocked_3, guard, context)
                        }
                        _ => {
                            <Locked as __api::State<
                                Door,
                                House,
                            >>::__ask_enter(&mut m.states.locked_4, guard, context)
                        }
                    };
                    asking.hear::<false>(guard, 3, 1, child)
                })
        }
        fn leave_in_shut_2(
            m: &mut __hfsm::Parts<Door>,
            journey: &__hfsm::Journey<'_, Door>,
            context: &mut (House),
        ) {
            let child: ::core::primitive::usize = m
                .store
                .regions
                .cells
                .current_of_two(1);
            {
                let scope = &mut __hfsm::moving(&mut m.store, (), journey);
                match child {
                    0 | 1 => {
                        <Unlocked as __api::State<
                            Door,
                            House,
                        >>::leave(&mut m.states.unlocked_3, scope, context)
                    }
                    _ => {
                        <Locked as __api::State<
                            Door,
                            House,
                        >>::leave(&mut m.states.locked_4, scope, context)
                    }
                };
                if __States::MIXED_IN_SHUT_2 {
                    __States::mixins_in_shut_2(
                        m,
                        child,
                        __hfsm::PostLeave(journey),
                        context,
                    )
                }
            };
            m.store.regions.leave(1);
        }
        fn enter_in_shut_2(
            m: &mut __hfsm::Parts<Door>,
            journey: &__hfsm::Journey<'_, Door>,
            context: &mut (House),
        ) {
            let child: ::core::primitive::usize = m.store.regions.enter_next(1);
            let entry = &journey.entering(1);
            {
                if __States::MIXED_IN_SHUT_2 {
                    __States::mixins_in_shut_2(
                        m,
                        child,
                        __hfsm::PreEnter(entry),
                        context,
                    )
                }
                let scope = &mut __hfsm::moving(&mut m.store, (), entry);
                match child {
                    0 | 1 => {
                        <Unlocked as __api::State<
                            Door,
                            House,
                        >>::enter(&mut m.states.unlocked_3, scope, context)
                    }
                    _ => {
                        <Locked as __api::State<
                            Door,
                            House,
                        >>::enter(&mut m.states.locked_4, scope, context)
                    }
                };
            }
        }
        const MIXINS_IN_SHUT_2: ::core::primitive::u8 = 0
            | <Unlocked>::__HFSM_MIXINS.bits() | <Locked>::__HFSM_MIXINS.bits();
        const MIXED_IN_SHUT_2: ::core::primitive::bool = Self::MIXINS_IN_SHUT_2 != 0;
        fn mixins_in_shut_2<__H: __hfsm::Hook<Door>>(
            m: &mut __hfsm::Parts<Door>,
            child: ::core::primitive::usize,
            hook: __H,
            context: &mut (House),
        ) -> __H::Output {
            let visit = __hfsm::Visit(hook, &mut m.store, (), context);
            match child {
                0 | 1 => visit.of(&mut m.states.unlocked_3, <Unlocked>::__HFSM_MIXINS),
                _ => visit.of(&mut m.states.locked_4, <Locked>::__HFSM_MIXINS),
            }
        }
        #[inline]
        fn choose_in_root_0(
            regions: &mut __hfsm::Regions<Door>,
            choice: ::core::primitive::u32,
        ) {
            regions.choose_in_active(0, choice);
        }
        #[inline]
        fn choose_in_shut_2(
            regions: &mut __hfsm::Regions<Door>,
            choice: ::core::primitive::u32,
        ) {
            if regions.choose(1, choice) {
                __States::choose_in_root_0(regions, __hfsm::passed_up(choice, 2));
            }
        }
    }
    impl ::core::default::Default for Door {
        #[inline]
        fn default() -> Self {
            Self {
                parts: __hfsm::Parts::new(
                    __States {
                        open_1: <Open as __hfsm::DefaultState>::default_state(),
                        shut_2: <Shut as __hfsm::DefaultState>::default_state(),
                        unlocked_3: <Unlocked as __hfsm::DefaultState>::default_state(),
                        locked_4: <Locked as __hfsm::DefaultState>::default_state(),
                    },
                    (),
                ),
            }
        }
    }
    impl Door {
        /// Enters the machine, at the requested states if there are any. Does nothing if it is
        /// already entered.
        #[inline]
        pub fn enter(&mut self, context: &mut (House)) -> __api::Outcome {
            __api::Runs::enter(self, context)
        }
        /// Enters the machine if need be, and settles the owner's requests.
        #[inline]
        pub fn apply(&mut self, context: &mut (House)) -> __api::Outcome {
            __api::Runs::apply(self, context)
        }
        /// Runs one step: `apply`, then `update` and `transition` of each active state,
        /// outermost first, then the moves that they requested.
        #[inline(always)]
        pub fn update(&mut self, context: &mut (House)) -> __api::Outcome {
            __hfsm::update(&mut self.parts, context)
        }
        /// Runs `apply`, fires the timers that are overdue, gives the event to the states that are
        /// active then, and makes the moves that they requested.
        #[inline(always)]
        pub fn react(
            &mut self,
            event: &(Knock),
            context: &mut (House),
        ) -> __api::Outcome {
            __hfsm::react(&mut self.parts, event, context)
        }
        /// Leaves every active state and drops pending requests. History stays.
        #[inline]
        pub fn leave(&mut self, context: &mut (House)) {
            __api::Runs::leave(self, context);
        }
        ///Requests a state and its initial sub-states.
        /// The move is made at the start of the next `apply`, `update` or `react`.
        #[doc(alias = "changeTo")]
        #[inline]
        #[track_caller]
        pub fn change_to<__S>(&mut self)
        where
            Self: __api::Has<__S>,
        {
            __hfsm::owner_request::<
                Self,
                __S,
                { __api::Request::ChangeTo as ::core::primitive::u8 },
            >(self);
        }
        ///Like `change_to`, but an active state leaves and enters again.
        /// The move is made at the start of the next `apply`, `update` or `react`.
        #[inline]
        #[track_caller]
        pub fn reenter<__S>(&mut self)
        where
            Self: __api::Has<__S>,
        {
            __hfsm::owner_request::<
                Self,
                __S,
                { __api::Request::Reenter as ::core::primitive::u8 },
            >(self);
        }
        ///Requests a state and its remembered sub-states, all the way down.
        /// The move is made at the start of the next `apply`, `update` or `react`.
        #[inline]
        #[track_caller]
        pub fn resume<__S>(&mut self)
        where
            Self: __api::Has<__S>,
        {
            __hfsm::owner_request::<
                Self,
                __S,
                { __api::Request::Resume as ::core::primitive::u8 },
            >(self);
        }
        ///Requests a state and its remembered sub-state.
        /// The move is made at the start of the next `apply`, `update` or `react`.
        #[inline]
        #[track_caller]
        pub fn resume_shallow<__S>(&mut self)
        where
            Self: __api::Has<__S>,
        {
            __hfsm::owner_request::<
                Self,
                __S,
                { __api::Request::ResumeShallow as ::core::primitive::u8 },
            >(self);
        }
        /// Moves nothing: the nearest composite above the state now remembers the sub-state that is or holds it.
        #[inline]
        #[track_caller]
        pub fn schedule<__S>(&mut self)
        where
            Self: __api::CanSchedule<__S>,
        {
            __hfsm::owner_schedule::<Self, __S>(self);
        }
        /// Whether the state is active.
        #[inline]
        #[must_use]
        pub fn is_active<__S>(&self) -> ::core::primitive::bool
        where
            Self: __api::Has<__S>,
        {
            __hfsm::is_active::<Self, __S>(self)
        }
        /// Whether the state is inactive and the nearest composite above it remembers the sub-state that is or holds it.
        #[inline]
        #[must_use]
        pub fn is_resumable<__S>(&self) -> ::core::primitive::bool
        where
            Self: __api::Has<__S>,
        {
            __hfsm::is_resumable::<Self, __S>(self)
        }
        /// The state's data, whether or not it is active.
        ///
        /// # Panics
        /// If the state is scoped and inactive. `Machine::active_state` does not.
        #[inline]
        #[must_use]
        pub fn state<__S>(&self) -> &__S
        where
            Self: __api::Has<__S>,
        {
            __hfsm::state(self)
        }
        /// The state's data, whether or not it is active.
        ///
        /// # Panics
        /// If the state is scoped and inactive. `Machine::active_state` does not.
        #[inline]
        #[must_use]
        pub fn state_mut<__S>(&mut self) -> &mut __S
        where
            Self: __api::Has<__S>,
        {
            __hfsm::state_mut(self)
        }
    }
    impl ::core::fmt::Display for Door {
        fn fmt(
            &self,
            formatter: &mut ::core::fmt::Formatter<'_>,
        ) -> ::core::fmt::Result {
            ::core::fmt::Display::fmt(&self.parts.store, formatter)
        }
    }
};
