use hfsm_chart::{Chart, Diagnostic, DiagnosticSeverity, limits};

use crate::support::{Player, chart, leaves};

fn list(diagnostics: &[Diagnostic], severity: DiagnosticSeverity) -> Vec<String> {
    let wanted = diagnostics.iter().filter(|found| found.severity() == severity);
    wanted
        .map(|found| format!("{}:{}: {}", found.line(), found.column(), found.message()))
        .collect()
}

fn errors(xml: impl AsRef<[u8]>) -> Vec<String> {
    list(Chart::parse("test.xml", xml).unwrap_err().diagnostics(), DiagnosticSeverity::Error)
}

#[test]
fn all_errors_come_at_once_with_their_places() {
    let xml = "<state id='R' initial='idle'>\r\n\t<state id='Idle' initial='Éveillé'/>\r\n\
        <state id='Éveillé'><transition cond='a &amp;&amp;' target='Idle'/><transiton/></state>\r\n\
        <state id='Idle2'/><state id='Idle2'/></state>";
    assert_eq!(
        errors(xml),
        [
            "1:15: no state `idle`; did you mean `Idle`?",
            "2:19: initial state `Éveillé` is not inside `Idle`",
            "3:33: the expression does not parse: unexpected end",
            "3:68: <transiton> cannot stand in <state>; did you mean `transition`?",
            "4:27: id `Idle2` is used twice; the first is on line 4",
        ]
    );
}

#[test]
fn an_error_shows_its_line() {
    let error = Chart::parse("a.xml", "<scxml>\n  <state><invkoe/></state>\n</scxml>").unwrap_err();
    let shown = "error: a.xml:2:10: <invkoe> cannot stand in <state>; did you mean `invoke`?
  |
2 |   <state><invkoe/></state>
  |          ^^^^^^^";
    assert_eq!(error.to_string(), shown);
}

#[test]
fn each_kind_of_fault_is_named() {
    let scxml = |body| format!("<scxml><state id='A'>{body}</state><state id='B'/></scxml>");
    let deep = "<state>".repeat(1_000_000);
    let many = format!("<scxml>{}</scxml>", "<state/>".repeat(limits::STATES + 1));
    for (xml, message) in [
        ("", "the file has no element"),
        ("<html/>", "a chart starts with <scxml>, <state> or <parallel>, not <html>"),
        ("<state><parallel></state>", "`</state>` found while `<parallel>` is open"),
        ("<state id='a<b'/>", "write `<` as `&lt;` in an attribute, or close its quotes"),
        ("<state id='a && b'/>", "write `&` as `&amp;` in XML"),
        (
            "<!DOCTYPE s [<!ENTITY e SYSTEM 'x.txt'>]><state id='&e;'/>",
            "a chart may not declare an ENTITY",
        ),
        ("<scxml/>", "the chart has no states"),
        ("<state id='A'><transition/></state>", "<transition> needs `target`"),
        (
            "<!DOCTYPE s SYSTEM '<!--' [<!ENTITY e 'x'>]><state id='&e;'/><!---->",
            "may not declare an ENTITY",
        ),
        ("<!DOCTYPE s [<!ATTLIST state id CDATA 'A'>]><state/>", "write the attributes out"),
        (
            "<scxml initialstate='A'><state id='A'/></scxml>",
            "no attribute `initialstate`; did you mean `initial`?",
        ),
        (&scxml("<state final='true'/>"), "<state> has no attribute `final`"),
        (&scxml("<transition taget='B'/>"), "has no attribute `taget`; did you mean `target`?"),
        (&scxml("<i:include xmlns:i='http://www.w3.org/2001/XInclude'/>"), "or paste the text"),
        (&scxml("<datamodel><data id='n' expr='1'>2</data></datamodel>"), "exclude each other"),
        (
            &scxml("<parallel initial='D'><state><state/><state id='D'/></state></parallel>"),
            "give one to the region",
        ),
        (&scxml("<transition target='A B'/>"), "`A` and `B` are not in different parallel regions"),
        (
            &scxml("<onexit><send event='e' delay='-1s'/></onexit>"),
            "`-1s` is not a time such as `2s` or `150ms`",
        ),
        (&scxml("<history type='full'/>"), "`type` is `shallow` or `deep`, not `full`"),
        (
            &scxml("<history id='H'><transition target='H'/></history>"),
            "a history of the same state",
        ),
        (&deep, "elements nest more than 128 deep"),
        (&many, "the chart has more than 50000 states"),
        (&" ".repeat(limits::FILE_BYTES + 1), "the file is larger than 16 MiB"),
    ] {
        let found = errors(xml);
        assert!(found.len() == 1 && found[0].ends_with(message), "{found:?}");
    }
}

#[test]
fn doubtful_parts_are_warned_of() {
    let chart = chart(
        "<state id='R'><transition event='reset' target='A'/>
<state id='A'>
<transition event='reset' target='B'/>
<transition event='enter.A' target='A' priority='1'/>
<transition cond='false' target='A' priority='0' colour='x'/></state>
<state id='B'><state id='B1'/></state></state>",
    );
    assert_eq!(
        list(chart.warnings(), DiagnosticSeverity::Warning),
        [
            "3:1: this transition can never fire: the one on line 1 always wins",
            "4:1: no state raises `enter.A`; the state's full name is `R.A`",
            "5:1: this transition can never fire: its condition is always false",
            "5:37: `priority` disagrees with the order in the file, which is what counts",
            "5:50: <transition> has no attribute `colour`, so it is ignored",
            "6:8: `B` is unreachable: nothing leads to it",
        ]
    );
    assert!(chart.strict().is_ok());
}

#[test]
fn strict_checking_refuses_expressions_that_can_only_fail() {
    let chart = chart(
        "<scxml><datamodel><data id='health'/></datamodel><state>
<transition cond='helth'/>
<transition cond='1 +'/></state></scxml>",
    );
    assert_eq!(
        list(chart.strict().unwrap_err().diagnostics(), DiagnosticSeverity::Error),
        [
            "2:13: no data `helth`; did you mean `health`?",
            "3:13: the expression does not parse: unexpected end",
        ]
    );
}

#[test]
fn every_encoding_and_spelling_gives_the_same_chart() {
    let xml = "<!-- x -->\r\n<s:scxml xmlns:s='http://www.w3.org/2005/07/scxml' xmlns:e='urn:editor'>\
        <e:state/><s:state e:id='1' id = ' Prêt '/></s:scxml>";
    let marked = format!("\u{feff}{xml}");
    let latin1 = |text: &str| text.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
    let files: [Vec<u8>; 5] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        latin1(&format!("<?xml version='1.0' encoding='ISO-8859-1'?>{xml}")),
        format!("<!DOCTYPE scxml SYSTEM 'never-read.dtd'><!-- <!ENTITY -->{xml}").into(),
    ];
    for bytes in files {
        let chart = Chart::parse("test.xml", bytes).unwrap();
        assert_eq!(
            (&*leaves(&Player::start(&chart).instance), chart.warnings()),
            ("Prêt", &[][..])
        );
    }
    assert_eq!(
        errors(latin1(xml)),
        ["2:110: this is not UTF-8: save the file as UTF-8, or declare its encoding"]
    );
    for (name, unit) in [("LE", u16::to_le_bytes as fn(_) -> _), ("BE", u16::to_be_bytes)] {
        let declared = format!("<?xml version='1.0' encoding='UTF-16{name}'?><state id='Prêt'/>");
        let bytes: Vec<_> = declared.encode_utf16().flat_map(unit).collect();
        assert!(Chart::parse("test.xml", bytes).unwrap().state("Prêt").is_ok());
    }
    let unmarked: Vec<_> = "<state id='A'/>".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(errors(unmarked)[0].ends_with("UTF-16 needs its byte-order mark"));
}

#[test]
fn what_a_file_plainly_means_is_honoured() {
    let chart = chart(
        "<scxml xmlns='http://www.w3.org/2005/07/scxml'><state xmlns='' id='door-open'>
         <transition condition='!In(door-open)' target='B'/><transition cond='In( door-open )' target='C'/></state>
         <state id='B'/><state id='C'/></scxml>",
    );
    assert_eq!(leaves(&Player::start(&chart).instance), "C");
    assert_eq!(
        list(chart.warnings(), DiagnosticSeverity::Warning),
        ["2:22: `condition` is read as `cond`"]
    );
}

#[test]
fn the_deepest_chart_and_a_large_one_run() {
    let level = |n| format!("<parallel id='S{n}'>");
    let open: String = (1..limits::NESTING).map(level).collect();
    let deepest = open + "<state id='Leaf'/>" + &"</parallel>".repeat(limits::NESTING - 1);
    assert_eq!(leaves(&Player::start(&chart(&deepest)).instance), "Leaf");

    let state = |n: u32| {
        format!(
            "<state id='S{n}'><transition event='e' target='S{}'/></state>",
            (n + 4999) % 10_000
        )
    };
    let states: String = (0..10_000).map(state).collect();
    for xml in [format!("<state id='R'>{states}</state>"), format!("<scxml>{states}</scxml>")] {
        let mut player = Player::start(&chart(&xml));
        assert_eq!([player.after("e"), player.after("e")], ["S4999", "S9998"]);
    }
}

#[test]
fn an_event_of_the_charts_own_that_nothing_takes_is_warned_of() {
    let warnings = |events| {
        let xml = format!(
            "<scxml><state><transition event='{events}'/><onentry>
<send event='trun' delay='1s'/><raise event='door.shut'/><send event='far' target='#_parent'/>
<raise event='bell'/></onentry></state></scxml>"
        );
        list(chart(&xml).warnings(), DiagnosticSeverity::Warning)
    };
    assert_eq!(
        warnings("turn door"),
        [
            "2:7: no transition takes `trun`; did you mean `turn`?",
            "3:8: no transition takes `bell`"
        ]
    );
    assert_eq!(warnings("*"), [""; 0]);
}
