#[hfsm::subtree]
type Once<T> = Composite<_, T>;

#[hfsm::machine]
type Fsm = Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Idle)))))))))))))))))))))))))))))))));

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
