#[hfsm::machine]
fn play() {}

fn main() {
    play();
}
