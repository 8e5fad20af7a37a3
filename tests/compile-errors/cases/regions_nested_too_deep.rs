#[hfsm::machine]
type Fsm = Composite<_,
    Composite<_, Composite<_, Composite<_, Composite<_, Composite<_, Composite<_, Composite<_, Composite<_,
    Composite<_, Composite<_, Composite<_, Composite<_, Composite<_, Composite<_, Composite<_, Composite<_,
    Composite<_, Composite<_, Composite<_, Composite<_, Composite<_, Composite<_, Composite<_, Composite<_,
    Composite<_, Composite<_, Composite<_, Composite<_, Composite<_, Composite<_, Composite<_, Composite<_,
    Idle, Walking
>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>;

compile_errors::program!();
