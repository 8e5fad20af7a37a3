//! Tells the library when it is built for size or not optimised, which `cfg` cannot say on stable Rust.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimised, for_size)");
    match std::env::var("OPT_LEVEL").as_deref() {
        Ok("0") => println!("cargo::rustc-cfg=unoptimised"),
        Ok("s" | "z") => println!("cargo::rustc-cfg=for_size"),
        _ => {}
    }
}
