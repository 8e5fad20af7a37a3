macro_rules! tenfold {
    ([] $($state:tt)*) => {
        #[hfsm::machine]
        type Fsm = CompositeRoot<$($state),*>;
    };
    ([x $($more:tt)*] $($s:tt)*) => {
        tenfold!([$($more)*] $($s $s $s $s $s $s $s $s $s $s)*);
    };
}

tenfold!([x x x x] Idle);

compile_errors::program!();
