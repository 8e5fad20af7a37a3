//! Runs the Rust samples in the README and the manual as doctests. Give each page a line here.

macro_rules! pages {
    ($($(#[$only:meta])? $name:ident: $path:literal,)+) => {
        $(
            #[cfg(doctest)]
            $(#[$only])?
            #[doc = include_str!(concat!("../../../", $path))]
            mod $name {}
        )+

        #[cfg(test)]
        const PAGES: &[&str] = &[$($path),+];
    };
}

pages! {
    readme: "README.md",
    async_tasks: "docs/async.md",
    #[cfg(feature = "bevy")]
    bevy: "docs/bevy.md",
    charts: "docs/charts.md",
    scripts: "docs/scripts.md",
    scxml: "docs/scxml.md",
    synchronous_charts: "docs/synchronous-charts.md",
    choices: "docs/choices.md",
    embedded: "docs/embedded.md",
    debugging: "docs/debugging.md",
    moves: "docs/moves.md",
    observer: "docs/observer.md",
    plans: "docs/plans.md",
    crowds: "docs/crowds.md",
    performance: "docs/performance.md",
    porting: "docs/porting.md",
    rules: "docs/rules.md",
    snapshots: "docs/snapshots.md",
    states: "docs/states.md",
    tables: "docs/tables.md",
    time: "docs/time.md",
    tutorial: "docs/tutorial.md",
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn every_page_with_a_rust_sample_is_listed() {
        for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs")).unwrap() {
            let entry = entry.unwrap();
            let page = format!("docs/{}", entry.file_name().display());
            if fs::read_to_string(entry.path()).is_ok_and(|text| text.contains("```rust")) {
                assert!(super::PAGES.contains(&page.as_str()), "add {page} to `pages!`");
            }
        }
    }

    #[test]
    fn the_readme_shows_the_traffic_light_example() {
        let example = include_str!("../../../examples/traffic_light.rs");
        let code = &example[example.find("/// The context").unwrap()..];
        assert!(include_str!("../../../README.md").contains(code));
    }
}
