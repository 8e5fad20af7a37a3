compile_errors::harbour!(Dock: Service);

fn main() {
    let _ = hfsm::crowd::World::new(Harbour).snapshot();
}
