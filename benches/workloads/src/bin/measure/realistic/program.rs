//! The code that all versions share: the context, and the programs that step a machine.

use super::model::{EVENTS, Effect, Id, Machine, Move};

/// The name of the package, and so of both its crates.
pub const PACKAGE: &str = "realistic";

/// The function whose instructions are counted.
pub const COUNTED: &str = "realistic::drive";

/// The length of a run.
pub const STEPS: u32 = 20_000;

/// Where the xorshift generator of the inputs starts.
pub const FIRST_INPUT: u32 = 0x9E37_79B9;

/// The sum ignores the order of the calls within a step, since hfsm makes all its moves at the end
/// and a hand-written machine makes each at once.
const CONTEXT: &str = "pub struct Context { pub input: u32, pub sum: u32 }
impl Context {
    #[inline(never)]
    pub fn act(&mut self, argument: u32) {
        self.sum = self.sum.wrapping_add(argument ^ self.input);
    }
}
";

/// One version of a machine. It defines `Fsm`, `start(&mut Context) -> Fsm` and
/// `step(&mut Fsm, &mut Context)`.
pub struct Version {
    /// What a split build puts in the library crate.
    pub machine: String,
    /// What a split build puts in the binary crate.
    pub owner: String,
}

impl Version {
    /// No machine at all, for the flash that is not the machine's.
    pub fn empty() -> Self {
        let machine = "struct Fsm;
fn start(_: &mut Context) -> Fsm { Fsm }
fn step(_: &mut Fsm, context: &mut Context) { context.act(context.input); }
";
        Self { machine: machine.to_owned(), owner: String::new() }
    }

    /// A program in one crate, which prints the checksum.
    pub fn whole(&self) -> String {
        format!("#![allow(unused)]\n{CONTEXT}{}{}{}", self.machine, self.owner, driver())
    }

    /// The same program as a binary crate and a library crate.
    pub fn split(&self) -> (String, String) {
        (
            format!("use {PACKAGE}::*;\n{}{}", self.owner, driver()),
            format!("#![allow(unused)]\n{CONTEXT}{}", self.machine),
        )
    }

    /// A program for a bare processor, which is only weighed.
    pub fn firmware(&self) -> String {
        let Self { machine, owner } = self;
        format!(
            r#"#![no_std]
#![no_main]
#![allow(unused)]
{CONTEXT}{machine}{owner}
#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {{
    let mut context = Context {{ input: 0, sum: 0 }};
    let mut machine = start(core::hint::black_box(&mut context));
    loop {{
        step(core::hint::black_box(&mut machine), core::hint::black_box(&mut context));
    }}
}}
#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {{ loop {{}} }}
"#
        )
    }
}

/// `step` is called through a pointer, so that it cannot keep the machine in registers between
/// steps. The loop is a `while`, since an unoptimised `for` would cost as much as a step.
fn driver() -> String {
    format!(
        r#"#[inline(never)]
fn drive(step: fn(&mut Fsm, &mut Context), machine: &mut Fsm, context: &mut Context) {{
    let (mut random, mut left) = ({FIRST_INPUT}_u32, {STEPS}_u32);
    while left != 0 {{
        random ^= random << 13;
        random ^= random >> 17;
        random ^= random << 5;
        context.input = random;
        step(machine, context);
        left -= 1;
    }}
}}
fn main() {{
    let mut context = Context {{ input: 0, sum: 0 }};
    let mut machine = start(&mut context);
    drive(std::hint::black_box(step), &mut machine, &mut context);
    println!("{{}}", context.sum);
}}
"#
    )
}

/// The statement for an effect, or nothing.
pub fn act(effect: Effect) -> String {
    effect.map(|argument| format!("context.act({argument}); ")).unwrap_or_default()
}

/// The expression for a device's event.
pub fn event() -> String {
    format!("context.input % {EVENTS}")
}

/// The condition on which a character makes a move.
pub fn senses(machine: &Machine, source: Id, to: &Move) -> String {
    let (shift, mask) = machine.sense(source);
    format!("(context.input >> {shift}) & {mask} == {}", to.key)
}

/// The condition on which the guards with these bits cancel, unless there are none.
pub fn refuses(guards: u32) -> Option<String> {
    (guards != 0).then(|| format!("context.input & {guards} != 0"))
}

/// Joins the code for each item.
pub fn each<T>(items: impl IntoIterator<Item = T>, code: impl FnMut(T) -> String) -> String {
    items.into_iter().map(code).collect()
}
