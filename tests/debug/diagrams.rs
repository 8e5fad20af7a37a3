use hfsm::debug::{Diagram, Recorder};
use hfsm::prelude::*;
use hfsm_chart::Chart;

use crate::robot::{Off, On, Page, Robot, Stand, Walk};

fn arrows(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.contains("-> ")).map(str::trim).collect()
}

fn labelled(label: &str) -> Diagram<'static> {
    let off = Robot::id_of::<Off>();
    Diagram::new(Robot::TREE).with_transition(off, off, label)
}

#[test]
fn a_typed_machine_shows_its_regions_and_counts_its_switches() {
    let mut robot = Robot::entered(Some(Recorder::new()));
    robot.go::<On>();
    robot.go::<Walk>();
    robot.go::<Stand>();
    robot.go::<Walk>();
    let expected = r##"stateDiagram-v2
  state "Off" as s1
  state "On" as s2 {
    state "#40;Stand, …#41;" as s3 {
      state "Stand" as s4
      state "Walk" as s5
    }
    state "Lamp" as s6
  }
  state "Locked" as s7
  state "Broken" as s8
  s1 --> s2: 1×
  s4 --> s5: 2×
  s5 --> s4: 1×
  classDef active fill:#bbf7d0,stroke:#15803d,stroke-width:2px,color:#052e16
  classDef activeRegion fill:#f0fdf4,stroke:#15803d,color:#052e16
  classDef branch stroke-dasharray:6 4
  class s3 branch
  class s6 branch
  class s2 activeRegion
  class s3 activeRegion
  class s5 active
  class s6 active
"##;
    assert_eq!(robot.diagram().to_mermaid(), expected);
    assert_eq!(
        arrows(&robot.diagram().to_dot()),
        [
            r#"s1 -> s2 [lhead=cluster_2, minlen=2, xlabel="1×"];"#,
            r#"s4 -> s5 [label="2×"];"#,
            r#"s5 -> s4 [label="1×"];"#
        ]
    );
}

#[test]
fn each_region_with_no_head_has_a_name_of_its_own() {
    #[hfsm::machine]
    type Bare = OrthogonalRoot<Composite<_, Composite<_, A, B>, C>, Composite<_, D>>;
    macro_rules! states {
        ($($name:ident)*) => {$(
            #[derive(Default)]
            struct $name;
            impl State<Bare> for $name {}
        )*};
    }
    states!(A B C D);

    let page = Page::of(&Diagram::new(Bare::TREE));
    let names: Vec<_> = page.0["states"].as_array().unwrap().iter().map(|s| &s["name"]).collect();
    assert_eq!(names, ["Bare", "((A, …), …)", "(A, …)", "A", "B", "C", "(D, …)", "D"]);
}

#[test]
fn a_chart_shows_its_declared_transitions() {
    let source = r#"<scxml>
        <state id="A"><transition event="go" cond="true" target="B"/><transition event="nod"/></state>
        <final id="B"/>
    </scxml>"#;
    assert_eq!(
        arrows(&Chart::parse("", source).unwrap().diagram().to_mermaid()),
        ["[*] --> s1", "s2 --> [*]", "s1 --> s2: go #91;true#93;", "s1 --> s1: nod #40;stays#41;"]
    );
}

#[test]
fn labels_stay_text() {
    let label = "</script>\"\\N&é\n\0direction LR";
    let diagram = labelled(label);
    assert_eq!(
        arrows(&diagram.to_mermaid()),
        ["s1 --> s1: #60;#47;script#62;#34;#92;N#38;é<br>#9216;direction#32;LR"]
    );
    assert_eq!(
        arrows(&diagram.to_dot()),
        [r#"s1 -> s1 [label="</script>\"\\N&amp;é\n␀direction LR"];"#]
    );
    assert_eq!(Page::of(&diagram).0["arrows"][0]["label"], label);
}

#[test]
fn a_long_label_is_cut() {
    let expected = format!("s1 --> s1: {}…", "é".repeat(200));
    assert_eq!(arrows(&labelled(&"é".repeat(201)).to_mermaid()), [expected]);
}

#[test]
fn an_unknown_id_is_left_out() {
    let (plain, unknown) = (Diagram::new(Robot::TREE), hfsm::StateId::new(99));
    let odd = plain.clone().with_transition(unknown, unknown, "").with_final(unknown);
    assert_eq!(odd.with_initial(hfsm::StateId::ROOT, unknown).to_dot(), plain.to_dot());
}
