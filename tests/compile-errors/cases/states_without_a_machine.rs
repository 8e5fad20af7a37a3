#[hfsm::states]
mod states {
    pub struct A;
}

fn main() {}
