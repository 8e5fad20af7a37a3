use crate::support::{Player, escaped, scxml};

/// The value as it is logged, or the reason for the error.
fn evaluate(expression: &str) -> String {
    let expression = escaped(expression);
    let mut player = Player::start(&scxml(&format!(
        r#"<datamodel><data id="n" expr="2"/><data id="o">{{"a": [1, {{"b": 2}}]}}</data></datamodel>
        <state id="A"><onentry><log expr="{expression}"/></onentry></state><state id="B"/>"#
    )));
    player.logs() + &player.trace.errors.concat()
}

#[test]
fn expressions_give_what_ecmascript_gives() {
    for (expression, value) in [
        ("1 + 2 * 3 - 8 / 4 % 3", "5"),
        ("[0.1 + 0.2, 1e21, 1 / 0, -0, 0x10, .5]", "[0.30000000000000004,1e+21,Infinity,0,16,0.5]"),
        ("'a' + 1 + 2 + [3, 4] + null", "a123,4null"),
        ("['3' * '4', +true, +'', +'x', -n]", "[12,1,0,NaN,-2]"),
        (
            "[1 == '1', 1 === '1', null == undefined, null == 0, NaN == NaN]",
            "[true,false,true,false,false]",
        ),
        ("['10' < '9', '10' < 9, n >= 2, undefined < 1]", "[true,false,true,false]"),
        ("[0 || 'b', 1 && 0, not n or n and 'c', false && missing]", r#"["b",0,"c",false]"#),
        ("n > 2 ? 'big' : n > 1 ? 'middle' : 'small'", "middle"),
        (
            "[typeof n, typeof o, typeof missing, typeof _event].join(' ')",
            "number object undefined undefined",
        ),
        (
            "[o.a[1].b, o['a'].length, o.z, 'a' in o, o.a instanceof Array]",
            "[2,2,undefined,true,true]",
        ),
        ("[++n, n++, n, o.a[0]--, o.a[0]]", "[3,3,4,1,0]"),
        ("[Math.max(1, n, 0), Math.pow(n, 3), Math.round(-1.5), Math.abs(-1)]", "[2,8,-1,1]"),
        (
            "[Math.round(0.49999999999999994), Math.round(4503599627370497), Math.round(-1 / 0)]",
            "[0,4503599627370497,-Infinity]",
        ),
        (
            "['añb'.length, 'añb'.indexOf('b'), [1, 2].includes(n), String(n) + 1]",
            r#"[3,2,true,"21"]"#,
        ),
        (r"'it\'s \u00e9\ud83d\ude00';", "it's é😀"),
        ("[In('A'), In(B), In('' + 'A'), _name, _sessionid]", r#"[true,false,true,"Test","0"]"#),
        (
            "[n gt 1, n ge 3, n lt 2, n le 2, n eq '2', n ne 2]",
            "[true,false,false,true,true,false]",
        ),
        ("[o.a == [1, {b: 2}], [[1]].includes([1])]", "[true,true]"),
        (
            "['😀'.length, '😀b'.indexOf('b'), '😀' < '\\uffff', [NaN].includes(NaN)]",
            "[2,2,true,true]",
        ),
        (
            "[1 / Math.round(-0.4), 1 / Math.min(0, -0), Math.pow(1, NaN)]",
            "[-Infinity,-Infinity,NaN]",
        ),
        (
            "[+'0X1F', +'0b11', +'0x+1', +'nan', 0x100000000, [5, 6]['01']]",
            "[31,3,NaN,NaN,4294967296,undefined]",
        ),
        ("{x: n, 'y z': {}}", r#"{"x":2,"y z":{}}"#),
    ] {
        assert_eq!(evaluate(expression), value, "{expression}");
    }
}

#[test]
fn faulty_expressions_say_why() {
    for (expression, reason) in [
        ("missing", "no data `missing`"),
        ("o.z.w", "cannot read `w` of undefined"),
        ("(n", "unexpected end; expected `)`"),
        ("'open", "the text lacks its closing '"),
        ("return", "unexpected `return`"),
        ("typeof missing(1)", "no data `missing`"),
        ("null.toString()", "cannot read `toString` of null"),
        (
            "'😀'[n - 1]",
            "half of a character needs the script engine: add `<script/>` to the chart",
        ),
    ] {
        let found = evaluate(expression);
        assert!(found.ends_with(reason), "{found}");
    }
    assert_eq!(evaluate(&format!("{}n", "0 || ".repeat(5000))), "2");
}

#[test]
fn inline_content_is_json_or_else_text() {
    let wide: Vec<_> = (0..2000).map(|key| format!(r#""k{key}":{key}"#)).collect();
    let wide = format!("{{{}}}", wide.join(","));
    for (content, value) in [
        (" 0x10 ", "0x10"),
        ("12;", "12;"),
        ("5&#160;EUR \n each", "5\u{a0}EUR each"),
        (" Hello <b>brave</b> hero ", "Hello <b>brave</b> hero"),
        (r#"{"b": 1.0, "a": [null]}"#, r#"{"b":1,"a":[null]}"#),
        (&wide, &wide),
    ] {
        let chart = scxml(&format!("<datamodel><data id='x'>{content}</data></datamodel><state/>"));
        assert_eq!(Player::start(&chart).get("x"), value);
    }
    let loose = scxml("<datamodel><data id='x'>{a: 1}</data></datamodel><state/>");
    assert!(
        loose.warnings()[0].message().starts_with("this is read as text, since it is not JSON")
    );
}

#[test]
fn a_location_is_evaluated_first_and_may_be_a_length() {
    let chart = scxml(
        "<datamodel><data id='list' expr='[7, 8, 9]'/><data id='i' expr='0'/></datamodel><state><onentry>
         <assign location='list[i]' expr='i++'/><assign location='list.length' expr='2'/></onentry></state>",
    );
    assert_eq!((&*Player::start(&chart).get("list"), chart.needs_engine()), ("[0,8]", None));
}
