#[hfsm::subtree]
type Twice<T> = Composite<_, T, T>;

#[hfsm::machine]
type Fsm = Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Idle))))))))))))))))))))));

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
