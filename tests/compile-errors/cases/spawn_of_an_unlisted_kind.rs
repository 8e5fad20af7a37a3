use hfsm::crowd::{Me, World};

compile_errors::harbour!(Dock: Service, Ship: Voyage);

fn launch(me: &mut Me<Dock>) {
    me.spawn(Ship);
}

fn main() {
    let _ = World::new(Harbour).spawn_all([Ship]);
}
