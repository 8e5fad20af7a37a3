use std::fs;

use crate::command::{run, run_with};

#[test]
fn draw_writes_each_format_with_the_starting_states_marked() {
    for (option, part) in [
        ("", "\n  class s3 active\n"),
        ("--format mermaid", "\n  s3 --> s4: #91;ore #62;#61; 3#93;\n"),
        ("--format dot", "\n  s3 -> s4 [label=\"[ore >= 3]\"];\n"),
        ("--format svg", "</svg>"),
        ("--format html", r#""activeAtStart":[0,1,2,3,6,7]"#),
    ] {
        let (code, out, errors) = run(&format!("draw quest.scxml {option}"), "");
        assert_eq!((code, &*errors), (0, ""));
        assert!(out.contains(part), "{out}");
    }
}

#[test]
fn draw_names_the_formats_when_given_another() {
    let (code, _, errors) = run("draw quest.scxml --format png", "");
    assert_eq!(code, 2);
    assert!(errors.contains("possible values: mermaid, dot, svg, html"), "{errors}");
}

#[test]
fn a_recording_is_written_even_if_the_run_ends_in_an_error() {
    let page = std::env::temp_dir().join(format!("hfsm-chart-{}.html", std::process::id()));
    let input = "{\"events\": [\"give.herb\"]}\nnot JSON";
    let (code, ..) =
        run_with(&["run", "quest.scxml", "--json", "--record", page.to_str().unwrap()], input);
    assert_eq!(code, 1);
    assert!(fs::read_to_string(&page).unwrap().contains("switch WantsHerb -> Cured"));
    fs::remove_file(page).unwrap();
}

#[test]
fn a_recording_that_cannot_be_written_is_refused_before_the_run() {
    let (code, out, errors) = run("run quest.scxml --record missing/page.html", "");
    assert_eq!((code, &*out), (1, ""));
    assert!(errors.starts_with("error: cannot write missing/page.html: "), "{errors}");
}

#[test]
fn a_recording_never_overwrites_its_chart() {
    let chart = std::env::temp_dir().join(format!("hfsm-chart-{}.xml", std::process::id()));
    fs::write(&chart, r#"<state id="A"/>"#).unwrap();
    let path = chart.to_str().unwrap();
    assert_eq!(run_with(&["run", path, "--record", path], "").0, 1);
    assert_eq!(fs::read_to_string(&chart).unwrap(), r#"<state id="A"/>"#);
    fs::remove_file(chart).unwrap();
}

#[test]
fn a_recording_has_one_step_for_each_event() {
    let page = format!("{}/steps-{}.html", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let input = "{\"events\": [\"a\"]}\n{\"events\": [\"b\", \"c\"]}\n";
    run_with(&["run", "quest.scxml", "--json", "--record", &page], input);
    assert!(fs::read_to_string(&page).unwrap().contains(r#""runs":[[0,1],[1,1],[2,1],[3,1]]"#));
    fs::remove_file(page).unwrap();
}
