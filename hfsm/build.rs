//! Tells the library when it is built for size or not optimised, which `cfg` cannot say on stable Rust.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(compact, for_size)");
    let level = std::env::var("OPT_LEVEL");
    if matches!(level.as_deref(), Ok("0" | "s" | "z")) {
        println!("cargo::rustc-cfg=compact");
    }
    if matches!(level.as_deref(), Ok("s" | "z")) {
        println!("cargo::rustc-cfg=for_size");
    }
}
