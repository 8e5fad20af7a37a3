use std::io::Write;
use std::process::{Command, Stdio};

/// The exit code, standard output and standard error, run among the examples' charts.
pub fn run(arguments: &str, input: &str) -> (i32, String, String) {
    run_with(&arguments.split_whitespace().collect::<Vec<_>>(), input)
}

pub fn run_with(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_hfsm-chart"))
        .args(arguments)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/charts"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn passed(file: &str) -> String {
    format!(
        "{file}: ok\n  It gets the built-in evaluator, as nothing in it needs the script engine.\n"
    )
}

/// Runs a subcommand on a chart that it writes first.
fn run_on(name: &str, xml: &str, arguments: &[&str], input: &str) -> String {
    let path = format!("{}/{name}-{}.scxml", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    std::fs::write(&path, xml).unwrap();
    let (_, out, _) = run_with(&[arguments, &[&path]].concat(), input);
    std::fs::remove_file(&path).unwrap();
    out.replace(&path, name)
}

#[test]
#[cfg(feature = "script")]
fn check_says_why_a_chart_gets_the_engine() {
    let xml = "<scxml><state>\n<transition cond='_name.trim()'/></state></scxml>";
    let reason = "the built-in evaluator does not have this use of the method `trim`";
    assert_eq!(
        run_on("trim", xml, &["check"], ""),
        format!("trim: ok\n  It gets the script engine, as {reason} (trim:2).\n")
    );
}

#[test]
fn the_json_protocol_gives_back_each_digit_and_the_order_of_keys() {
    let xml = "<scxml><state id='A'><transition event='in'>
        <send event='out'><content expr='_event.data'/></send></transition></state></scxml>";
    let data = r#"{"z":0.8444218515250481,"a":[2,"\u0001",2.2250738585072014e-308]}"#;
    let out = run_on(
        "echo",
        xml,
        &["run", "--json"],
        &format!(r#"{{"events":[{{"name":"in","data":{data}}}]}}"#),
    );
    assert!(
        out.ends_with(&format!("\"sent\":[{{\"name\":\"out\",\"data\":{data}}}]}}\n")),
        "{out}"
    );
}

#[test]
fn check_passes_the_examples_without_a_warning() {
    let verdicts = ["character.xml", "shooter.xml", "quest.scxml"].map(passed).concat();
    let found = run("check --strict character.xml shooter.xml quest.scxml", "");
    assert_eq!(found, (0, verdicts, String::new()));
}

#[test]
fn check_goes_on_after_a_bad_file_and_exits_with_1() {
    let (code, out, errors) = run("check missing.xml quest.scxml", "");
    assert_eq!((code, out), (1, format!("missing.xml: refused\n{}", passed("quest.scxml"))));
    assert!(errors.starts_with("error: missing.xml: cannot be read"), "{errors}");
}

#[test]
fn a_wrong_command_line_exits_with_2() {
    for arguments in ["", "chek a", "check", "run a b", "run a --step-limit 0"] {
        assert_eq!(run(arguments, "").0, 2, "{arguments}");
    }
}

#[test]
fn the_json_protocol_answers_each_line() {
    let input = r#"{"set": {"ore": 1, "unknown": 1}, "events": [{"name": "give.ore", "data": 2}, "unknown"]}
        {"advance_ms": 9999}
        {"advance_ms": 1, "events": ["give.herb"]}
        {"event": []}"#;
    let (code, out, errors) = run("run quest.scxml --json", input);
    let answers = r#"{"active":["WantsOre","WantsHerb"],"changed":true,"done":false}
{"active":["Forging","WantsHerb"],"changed":true,"done":false}
{"active":["Forging","WantsHerb"],"changed":false,"done":false}
{"active":["GateOpen"],"changed":true,"done":true,"sent":[{"name":"forged"}]}
"#;
    assert_eq!((code, &*out), (1, answers));
    assert!(
        errors.ends_with("line 4 of the input: `event` is not `set`, `advance_ms` or `events`\n")
    );
}

#[test]
fn the_prompt_shows_the_tree_and_survives_a_typing_error() {
    let (code, out, errors) = run("run character.xml", "jmp\njump\nquit\n");
    assert_eq!(errors, "error: character.xml has no event `jmp`; did you mean `jump`?\n");
    assert!(code == 0 && out.contains("  [x] Air\n    [x] Rising\n    [ ] Falling\n"), "{out}");
}
