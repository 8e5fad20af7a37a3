//! Constants for a chart, from a build script.

use std::collections::HashSet;
use std::fmt::{self, Write};
use std::path::Path;
use std::{env, fs};

use crate::chart::Chart;
use crate::diagnostic::LoadError;
use crate::keys::{Key, Name};
use crate::library::Library;
use crate::load;
use crate::names::Names;
use crate::sources::{Folder, Resolver};

/// For `build.rs`: checks a chart [strictly](Chart::strict), and writes Rust for it to
/// `$OUT_DIR/NAME.rs`, where `NAME` is the file's name without its extension. Warnings go to Cargo,
/// and the build reruns when the file changes. The files that it names in `src` are built in too.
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
    let sources = Folder::around(path);
    let resolver = move |name: &str| {
        instruct("rerun-if-changed", format_args!("{}", sources.locate(name)?.display()));
        sources.read(name)
    };
    let chart = Chart::parse_with(&file, &source, resolver)?.strict()?;
    for warning in chart.warnings() {
        let (file, line, column) = (&warning.file, warning.line, warning.column);
        instruct("warning", format_args!("{file}:{line}:{column}: {}", warning.message));
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let named = chart.0.library.as_ref().map(Library::files).unwrap_or_default();
    let mut code = String::new();
    write_module(&mut code, &chart, &stem, named.keys())
        .map_err(|error| fail(error.to_string()))?;
    let folder = Path::new(&folder);
    let copy = |(at, bytes)| fs::write(folder.join(format!("{stem}.{at}.src")), bytes);
    fs::write(folder.join(format!("{stem}.chart")), source)
        .and_then(|()| named.values().enumerate().try_for_each(copy))
        .and_then(|()| fs::write(folder.join(format!("{stem}.rs")), code))
        .map_err(|error| {
            LoadError::of_io(&file, format!("cannot write to {}", folder.display()), error)
        })
}

/// Cargo reads a line as an instruction, so no text of the chart may start one.
fn instruct(instruction: &str, message: fmt::Arguments<'_>) {
    println!("cargo::{instruction}={}", message.to_string().replace(['\n', '\r'], " "));
}

fn write_module<'a>(
    code: &mut String,
    chart: &Chart,
    stem: &str,
    named: impl Iterator<Item = &'a String>,
) -> fmt::Result {
    let (file, copy) = (chart.file(), format!("{stem}.chart"));
    let row = |(at, path)| format!("({path:?}, include_bytes!({:?})),", format!("{stem}.{at}.src"));
    let files: String = named.enumerate().map(row).collect();
    writeln!(
        code,
        "/// The chart as it was at build time.
#[allow(clippy::missing_panics_doc)]
#[must_use]
pub fn chart() -> &'static ::hfsm_chart::Chart {{
    static CHART: ::std::sync::LazyLock<::hfsm_chart::Chart> = ::std::sync::LazyLock::new(|| {{
        const FILES: &[(&str, &[u8])] = &[{files}];
        let resolver = |path: &str| {{
            let file = FILES.iter().find(|file| file.0 == path).map(|file| file.1.to_vec());
            file.ok_or_else(|| ::std::io::Error::other(\"it is not built in\"))
        }};
        ::hfsm_chart::Chart::parse_with({file:?}, include_bytes!({copy:?}), resolver)
            .and_then(::hfsm_chart::Chart::strict)
            .expect(\"the build has checked this chart\")
    }});
    &CHART
}}
const _: fn() -> &'static ::hfsm_chart::Chart = chart;"
    )?;
    write_keys(code, "states", "StateKey", &chart.tables().states)?;
    write_keys(code, "events", "EventKey", &chart.tables().events)?;
    write_keys(code, "properties", "PropertyKey", &chart.tables().properties)
}

fn write_keys(code: &mut String, module: &str, key: &str, names: &Names<impl Key>) -> fmt::Result {
    writeln!(code, "\n/// The chart's {module}.")?;
    writeln!(code, "#[allow(warnings, clippy::all, clippy::pedantic)]")?;
    writeln!(code, "pub mod {module} {{")?;
    let mut names: Vec<_> = names.keys().filter(|(_, name)| !name.is_empty()).collect();
    names.sort_by_key(|&(_, name)| name);
    let spellings: HashSet<_> = names.iter().map(|(_, name)| constant_name(name)).collect();
    let mut taken = HashSet::new();
    for (Name { index, digest, family }, name) in
        names.into_iter().map(|(key, name)| (key.name(), name))
    {
        let plain = constant_name(name);
        let (mut constant, mut twins) = (plain.clone(), 1);
        while (twins > 1 && spellings.contains(&constant)) || !taken.insert(constant.clone()) {
            twins += 1;
            constant = format!("{plain}_{twins}");
        }
        if twins > 1 {
            instruct(
                "warning",
                format_args!("`{name}` is `{module}::{constant}`, since `{plain}` is taken"),
            );
        }
        let key = format!("::hfsm_chart::{key}");
        writeln!(code, "    #[doc = {:?}]", format!("`` {} ``", name.escape_debug()))?;
        writeln!(
            code,
            "    pub const {constant}: {key} = {key}::at({index}, {digest}, {family});"
        )?;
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
