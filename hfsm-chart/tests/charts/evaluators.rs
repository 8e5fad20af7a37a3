//! Which evaluator a chart gets.

use hfsm_chart::Chart;

use crate::support::{Player, chart, escaped, refusal};

fn with_content(content: &str) -> String {
    format!(
        "<scxml><datamodel><data id='n' expr='1'/><data id='a' expr='[1]'/><data id='b' expr='[1]'/>
         <data id='o' expr='({{hp: 1, at: {{x: 0}}}})'/></datamodel><state><onentry>\n{content}</onentry></state></scxml>"
    )
}

fn assign(location: &str, value: &str) -> String {
    format!(r#"<assign location="{location}" expr="{}"/>"#, escaped(value))
}

#[test]
fn changes_in_place_that_nothing_shares_stay_built_in() {
    for content in [
        assign("a[0]", "n") + &assign("n", "a[0]") + &assign("a", "a.concat([n])"),
        assign("o.at.x", "o.at.x + 1") + &assign("n", "o.hp") + "<log expr='o.hp++'/>",
        assign("a[n]", "a[n].concat([1])") + &assign("a[n][0].k", "2"),
        assign("o[n]", "1") + &assign("n", "n in o") + &assign("n", "'x' in o.at"),
        assign("b", "a") + &assign("o", "_event.data") + &assign("n", "o.keys"),
        assign("a[1]", "2") + "<send event='e' namelist='a'/><foreach array='a' item='x'/>",
        assign("n", "1 +")
            + &assign("n", "Hello world")
            + &assign("n", "missing(1) + missing.trim()"),
    ] {
        assert_eq!(
            Chart::parse("test.xml", with_content(&content)).unwrap().needs_engine(),
            None,
            "{content}"
        );
    }
}

#[test]
fn the_rest_gets_the_engine_or_is_refused_with_its_line() {
    for (content, reason) in [
        ("<script/>".to_owned(), "it has a <script>"),
        (assign("n", "n & 1"), "does not have `&`"),
        (assign("n", "a.indexOf(1, 1)"), "the method `indexOf`"),
        (assign("n", "typeof JSON"), "does not have `JSON`"),
        (assign("n", "010"), "does not have `010`"),
        (assign("n", &"1 + ".repeat(99)).replace("+ \"", "\""), "room to nest more than 64 deep"),
        (assign("n", "typeof a.push"), "it takes a method as a value"),
        (assign("a.name", "1"), "it gives an array a named member"),
        (assign("a[5]", "1") + &assign("n", "3 in a"), "it could find a hole in an array"),
        (assign("o.at[2]", "1") + &assign("n", "0 in o.at"), "it could find a hole"),
        (assign("a[5]", "1") + &assign("n", "3 in a.concat()"), "it could find a hole"),
        (assign("o", "[]") + &assign("o[n]", "1") + &assign("n", "0 in o"), "it could find a hole"),
        (assign("a[n]", "a[b].concat()") + &assign("a[n][0].k", "2"), "`a` may be shared"),
        (assign("b", "a") + &assign("b[0]", "2"), "`b` may be shared with other data"),
        (assign("b", "[o.at]") + &assign("o.at.x", "2"), "`o` may be shared with other data"),
        (
            "<foreach array='a' item='x'><log expr='x.hp--'/></foreach>".to_owned(),
            "`x` may be shared",
        ),
    ] {
        let xml = with_content(&content);
        let found = if cfg!(feature = "script") {
            let chart = Chart::parse("test.xml", xml).unwrap();
            chart
                .needs_engine()
                .map(|it| format!("{}: {}", it.line(), it.message()))
                .unwrap_or_default()
        } else {
            let found = refusal(xml);
            assert!(found.ends_with("lacks the feature `script`"), "{found}");
            found
        };
        assert!(found.starts_with("3: ") && found.contains(reason), "{content}\n{found}");
    }
}

#[test]
#[cfg(feature = "script")]
fn an_extension_beside_a_need_for_the_engine_is_refused() {
    let engine = "3: the chart needs the script engine for line 3, and ";
    for (content, advice) in [
        (
            assign("n", "n gt 1 and not n") + "<script/>",
            "the word `gt` is no operator there: write `n > 1 && ! n`",
        ),
        (
            assign("n", "not (n)") + "<script/>",
            "the word `not` is no operator there: write `! (n)`",
        ),
        (assign("n", "n or _name.trim()"), "the word `or` is no operator there"),
        (assign("n", "a == [1]") + "<script/>", "`==` and its like tell there whether"),
        (assign("n", "a != b") + "<script/>", "`==` and its like tell there whether"),
    ] {
        let found = refusal(with_content(&content));
        assert!(found.starts_with(&format!("{engine}{advice}")), "{found}");
    }
    let own_words =
        assign("n", "not(o.and) + {or: 1}.or") + "<script>function not(x) { return !x; }</script>";
    assert!(Chart::parse("test.xml", with_content(&own_words)).is_ok());
}

#[test]
fn a_synchronous_condition_never_gets_the_engine() {
    let chart = |cond| format!("<state id='A'><transition cond='{cond}' target='A'/></state>");
    assert!(refusal(chart("n >> 1")).ends_with("the built-in evaluator does not have `>>`"));
    assert!(refusal(chart("n = 1")).ends_with("compare with `==`"));
}

#[test]
fn the_built_in_evaluator_agrees_on_odd_keys_and_nan_or_gives_up() {
    let log = |value| format!(r#"<log expr="{value}"/>"#);
    for (content, logs, errors) in [
        (assign("a", "[NaN]") + &log("[a === a, a != a, [a].indexOf(a)]"), "[true,false,0]", ""),
        (log("[[2][['length']], ['length'] in a, 'ab'[[['length']]]]"), "[1,true,2]", ""),
        (
            assign("n", "'__proto__'") + &assign("o[n]", "{z: 1}") + &log("o.z"),
            "",
            "setting `__proto__` needs the script engine: add `<script/>` to the chart",
        ),
    ] {
        let mut player = Player::start(&chart(&with_content(&content)));
        assert_eq!([player.logs(), player.errors()], [logs, errors], "{content}");
    }
}
