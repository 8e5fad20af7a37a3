//! `src`.

use std::{fs, io};

use hfsm_chart::Chart;

use crate::support::{Player, leaves, refusal};

fn with_data(src: &str) -> String {
    format!("<scxml><datamodel><data id='n' src='{src}'/></datamodel><state/></scxml>")
}

#[test]
fn a_resolver_gets_paths_from_the_outermost_folder() {
    let files = |path: &str| {
        match path {
        "parts/kid.scxml" => Ok("<scxml><datamodel><data id='n' src='../n.json'/></datamodel><state>
            <invoke srcexpr=\"'./end.scxml'\"/><transition event='done.invoke' cond='n[0] == 7' target='F'/></state><final id='F'/></scxml>".into()),
        "parts/end.scxml" => Ok("<scxml><final/></scxml>".into()),
        "n.json" => Ok("\u{feff}[7]\r\n".into()),
        _ => Err(io::ErrorKind::NotFound.into()),
    }
    };
    let xml = r"<scxml><state><invoke src='file:parts\kid.scxml'/><transition event='done' target='B'/></state><state id='B'/></scxml>";
    let chart = Chart::parse_with("a.scxml", xml, files).unwrap();
    for chart in [chart.reload(xml).unwrap(), chart] {
        assert_eq!(leaves(&Player::start(&chart).instance), "B");
    }
}

#[test]
fn a_fault_in_an_invoked_file_refuses_the_chart_with_that_files_name() {
    let xml = "<scxml><state><invoke src='kid.scxml'/></state></scxml>";
    let error =
        Chart::parse_with("dir/a.scxml", xml, |_: &str| Ok("\n<scxml/>".into())).unwrap_err();
    assert!(error.to_string().contains("kid.scxml:2:1: the chart has no states"), "{error}");
    assert!(
        refusal(with_data("n.json"))
            .starts_with("1: `n.json` cannot be read: `Chart::parse` has no folder")
    );
}

#[test]
fn the_default_reads_only_inside_the_charts_folder() {
    let top = format!("{}/sources-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    fs::create_dir_all(format!("{top}/charts/data")).unwrap();
    fs::write(format!("{top}/charts/data/n.json"), "1").unwrap();
    fs::write(format!("{top}/outside.json"), "2").unwrap();
    let load = |src: &str| {
        fs::write(format!("{top}/charts/a.scxml"), with_data(src)).unwrap();
        Chart::load(format!("{top}/charts/a.scxml")).map(|chart| Player::start(&chart).get("n"))
    };
    assert_eq!(load("file:data/../data/n.json").unwrap(), "1");
    let mut outside = vec![
        "../outside.json".to_owned(),
        format!("file://{top}/outside.json"),
        "x://y/n.json".into(),
        "data".into(),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../outside.json", format!("{top}/charts/link.json")).unwrap();
        outside.push("link.json".into());
    }
    for src in outside {
        let error = load(&src).unwrap_err();
        assert!(
            error.diagnostics()[0].message().ends_with("not a file inside the chart's folder"),
            "{error}"
        );
    }
    fs::remove_dir_all(top).unwrap();
}
