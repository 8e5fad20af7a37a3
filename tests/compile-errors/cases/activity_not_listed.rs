#[hfsm::machine(context = Ticks)]
type Fsm = CompositeRoot<A>;

compile_errors::clock!(Ticks: u32);
compile_errors::states!(A);

fn main() {
    _ = hfsm::Driver::new(&mut Fsm::default(), &mut Ticks).during(|_: &A, _| async {});
}
