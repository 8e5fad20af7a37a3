//! Constants for a chart, from a build script.

use std::collections::HashSet;
use std::fmt::{self, Write};
use std::path::Path;
use std::{env, fs};

use crate::keys::Key;
use crate::names::Names;
use crate::{Chart, LoadError, load};

/// For `build.rs`: checks a chart [strictly](Chart::strict), and writes Rust for it to
/// `$OUT_DIR/NAME.rs`, where `NAME` is the file's name without its extension. Warnings go to Cargo,
/// and the build reruns when the file changes.
///
/// ```no_run
/// fn main() -> Result<(), hfsm_chart::LoadError> {
///     hfsm_chart::generate("charts/door.xml")
/// }
/// ```
///
/// Include it with `mod door { include!(concat!(env!("OUT_DIR"), "/door.rs")); }`. The module then
/// has `chart()`, which gives the chart built into the program, and the modules `states`, `events`
/// and `properties`, with a key for each name: `WalkAround` is `states::WALK_AROUND`, `door.open`
/// is `events::DOOR_OPEN`, and `1` is `states::_1`. Names that would be spelt alike get `_2`, `_3`
/// and so on in alphabetical order, with a warning.
///
/// # Errors
/// If the chart is refused, or if this is no build script or the output cannot be written.
pub fn generate(path: impl AsRef<Path>) -> Result<(), LoadError> {
    let path = path.as_ref();
    let file = path.to_string_lossy();
    let fail = |message| LoadError::of_file(&file, message);
    let folder = env::var_os("OUT_DIR").ok_or_else(|| fail("`generate` is for build.rs".into()))?;
    println!("cargo::rerun-if-changed={file}");
    let source = load::read(path)?;
    let chart = Chart::parse(&file, &source)?.strict()?;
    for warning in chart.warnings() {
        warn(format_args!("{file}:{}:{}: {}", warning.line, warning.column, warning.message));
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let copy = format!("{stem}.chart");
    let mut code = String::new();
    write_module(&mut code, &chart, &copy).map_err(|error| fail(error.to_string()))?;
    let folder = Path::new(&folder);
    fs::write(folder.join(copy), source)
        .and_then(|()| fs::write(folder.join(format!("{stem}.rs")), code))
        .map_err(|error| {
            LoadError::of_io(&file, format!("cannot write to {}", folder.display()), error)
        })
}

/// Cargo reads a line as an instruction, so no text of the chart may start one.
fn warn(message: fmt::Arguments<'_>) {
    println!("cargo::warning={}", message.to_string().replace(['\n', '\r'], " "));
}

fn write_module(code: &mut String, chart: &Chart, copy: &str) -> fmt::Result {
    let file = chart.file();
    writeln!(
        code,
        "/// The chart as it was at build time.
#[allow(clippy::missing_panics_doc)]
#[must_use]
pub fn chart() -> &'static ::hfsm_chart::Chart {{
    static CHART: ::std::sync::LazyLock<::hfsm_chart::Chart> = ::std::sync::LazyLock::new(|| {{
        ::hfsm_chart::Chart::parse({file:?}, include_bytes!({copy:?}))
            .expect(\"the build has checked this chart\")
    }});
    &CHART
}}
const _: fn() -> &'static ::hfsm_chart::Chart = chart;"
    )?;
    write_keys(code, "states", "StateKey", &chart.0.states)?;
    write_keys(code, "events", "EventKey", &chart.0.events)?;
    write_keys(code, "properties", "PropertyKey", &chart.0.properties)
}

fn write_keys(code: &mut String, module: &str, key: &str, names: &Names<impl Key>) -> fmt::Result {
    writeln!(code, "\n/// The chart's {module}.")?;
    writeln!(code, "#[allow(warnings, clippy::all, clippy::pedantic)]")?;
    writeln!(code, "pub mod {module} {{")?;
    let mut names: Vec<_> = names.iter().filter(|(_, name)| !name.is_empty()).collect();
    names.sort_by_key(|&(_, name)| name);
    let spellings: HashSet<_> = names.iter().map(|(_, name)| constant_name(name)).collect();
    let mut taken = HashSet::new();
    for (index, name) in names.into_iter().map(|(key, name)| (key.index(), name)) {
        let plain = constant_name(name);
        let (mut constant, mut twins) = (plain.clone(), 1);
        while (twins > 1 && spellings.contains(&constant)) || !taken.insert(constant.clone()) {
            twins += 1;
            constant = format!("{plain}_{twins}");
        }
        if twins > 1 {
            warn(format_args!("`{name}` is `{module}::{constant}`, since `{plain}` is taken"));
        }
        let key = format!("::hfsm_chart::{key}");
        writeln!(code, "    #[doc = {:?}]", format!("`` {} ``", name.escape_debug()))?;
        writeln!(code, "    pub const {constant}: {key} = {key}::at({index}, {name:?});")?;
        // A use, since an `allow(dead_code)` would be an error in a crate that forbids that lint.
        writeln!(code, "    const _: {key} = {constant};")?;
    }
    writeln!(code, "}}")
}

fn constant_name(name: &str) -> String {
    let words = heck::ToShoutySnakeCase::to_shouty_snake_case(name);
    let constant = words.replace(|letter| !unicode_ident::is_xid_continue(letter), "_");
    match constant.chars().next() {
        Some(first) if unicode_ident::is_xid_start(first) => constant,
        Some(_) => format!("_{constant}"),
        None => "UNNAMED".to_owned(),
    }
}
