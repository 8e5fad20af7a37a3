//! A scripted instance is cloned, saved and reloaded.

use hfsm::StateNames;
use hfsm_chart::{Chart, Instance, Restore, SnapshotError};

use crate::support::{Player, Trace, escaped, scxml};

/// `change` runs on entry, and `probe` is logged at each event.
fn scripted(top: &str, change: &str, probe: &str) -> Chart {
    let [top, change, probe] = [top, change, probe].map(escaped);
    scxml(&format!(
        r#"<datamodel><data id="d" expr="({{list: [1]}})"/></datamodel><script>{top}</script>
        <state id="A"><onentry><script>{change}</script></onentry><transition event="probe"><log expr="{probe}"/></transition></state>"#
    ))
}

fn probe(instance: Instance) -> String {
    let mut player = Player { instance, trace: Trace::default() };
    player.step("probe probe");
    player.logs() + &player.errors()
}

fn restored(instance: &Instance, chart: &Chart) -> Instance {
    let mut copy = Instance::new(chart);
    copy.restore(&instance.snapshot().unwrap(), Restore::Silent, &mut ()).unwrap();
    copy
}

fn assert_copies_go_on([top, change, test]: [&str; 3], expected: &str) {
    let chart = scripted(top, change, test);
    let original = Player::start(&chart).instance;
    let mut reloaded = original.clone();
    assert!(
        !reloaded.reload(&scripted(&format!("{top} // edited"), change, test), &mut ()).errored()
    );
    let twice = restored(&restored(&original, &chart), &chart);
    assert_eq!(
        [original.clone(), twice, reloaded, original].map(probe),
        [expected; 4],
        "{top} {change}"
    );
}

#[test]
fn each_kind_of_copy_goes_on_as_the_original_does() {
    for [top, change, test, expected] in [
        [
            "var n = 1; let m = 2; const c = [3];",
            "n++; m++; c.push(4); late = 5;",
            "[n++, m++, c, late]",
            "[2,3,[3,4],5] [3,4,[3,4],5]",
        ],
        [
            "",
            "a = d.list; o = {d}; o.o = o;",
            "[a.push(0), d.list.length, o.o.o.d === d]",
            "[2,2,true] [3,3,true]",
        ],
        [
            "class P { get up() { return ++this.n; } }",
            "p = new P(); p.n = 1;",
            "p instanceof P && p.up",
            "2 3",
        ],
        ["function f() { return ++f.calls; } f.calls = 0;", "f(); g = f;", "g === f && g()", "2 3"],
        [
            "",
            "function late(x) { var y = x; return y + d.list[0]; } o = {m() { return 1; }};",
            "late(o.m())",
            "2 2",
        ],
        [
            "var m = new Map([[1, 2]]);",
            "m.set(d, new Set([NaN])); m.delete(1);",
            "[m.size, m.get(d).has(NaN)]",
            "[1,true] [1,true]",
        ],
        [
            "",
            "x = [-0, , 2n, new Date(5), /a/g, Uint8Array.of(7), '\\ud800'];",
            "[1 / x[0], 1 in x, x[2] == 2, +x[3], x[4].test('a'), x[5][0], x[6].length].join()",
            "-Infinity,false,true,5,true,7,1 -Infinity,false,true,5,false,7,1",
        ],
        [
            "var o = {a: 1, b: 2, c: 3};",
            "delete o.a; delete o.c; o.a = 0; Object.freeze(o);",
            "[o, Object.isFrozen(o)]",
            r#"[{"b":2,"a":0},true] [{"b":2,"a":0},true]"#,
        ],
        [
            "var lib = (function () { var k = 2; function by(x) { for (var i = 0; i < 1; i++) x *= k; return x; } return {by}; })();",
            "",
            "lib.by(2)",
            "4 4",
        ],
        [
            "const KEY = Symbol(); class L { *[Symbol.iterator]() { yield 1; } }",
            "Array.prototype.last = function () { return this.at(-1); };",
            "[...new L()].last()",
            "1 1",
        ],
        [
            "class M extends Map {} function* one() { yield 1; } async function later() {}",
            "m = new M([[1, 2]]);",
            "m instanceof M && m.get(...one())",
            "2 2",
        ],
        [
            "var a = [1], b = [1];",
            "Object.freeze(a); Object.seal(b); c = Object.seal([1]);",
            "[a, b, c].map(it => (it[0]++, delete it[0], it[0]))",
            "[1,2,2] [1,3,3]",
        ],
        [
            "var escape = 0;",
            "escape++; parseInt = () => 7;",
            "[escape++, parseInt('1')]",
            "[1,7] [2,7]",
        ],
        [
            "Math.floor = () => 1;",
            "Math.random = () => 7;",
            "[Math.floor(5), Math.random()]",
            "[1,7] [1,7]",
        ],
        ["var x = /a/;", "x.compile('b'); run = () => 1;", "x.source + run.name", "brun brun"],
        [
            "var o = {a: 1, b: 2, c: 3, 5: 0, [Symbol()]: 0};",
            "delete o.b; o.d = 4; o.b = 0; o[2] = 0; Object.defineProperty(o, 'a', {get() { return 9; }});",
            "Object.entries(o).join(' ')",
            "2,0 5,0 a,9 c,3 d,4 b,0 2,0 5,0 a,9 c,3 d,4 b,0",
        ],
        [
            "var first = Math.random();",
            "second = Math.random();",
            "[first, second, Math.random()].map(x => Math.floor(x * 100))",
            "[88,43,2] [88,43,97]",
        ],
    ] {
        assert_copies_go_on([top, change, test], expected);
    }
}

#[test]
fn what_cannot_be_copied_is_named_by_each_kind_of_copy() {
    for [top, change, what] in [
        [
            "var x = (function () { var n = 0; return () => ++n; })();",
            "",
            "a function that keeps `n` in a closure",
        ],
        [
            "var x = (() => { let all = []; function add() { all.push(1); } return {go() { add(); }}; })();",
            "",
            "a function that keeps `all` in a closure",
        ],
        [
            "function adder(k) { return y => y + k; }",
            "x = adder(1);",
            "a function that keeps `k` in a closure",
        ],
        ["", "x = {later: Promise.resolve()};", "a Promise"],
        ["function* count() {}", "x = count();", "a Generator"],
        [
            "class C { #n = 0; up() { this.#n++; } }",
            "x = new C();",
            "an object with private fields",
        ],
        ["", "x = [new Proxy({}, {})];", "a Proxy"],
        ["", "x = Symbol();", "a symbol"],
        ["var s = Symbol(), x = {[s]: 1};", "delete x[s];", "a symbol"],
    ] {
        let mut player = Player::start(&scripted(top, change, "1"));
        let message = format!("`x` cannot be copied: it holds {what}");
        assert_eq!(
            player.instance.snapshot(),
            Err(SnapshotError::CannotSave(StateNames::of("x"))),
            "{what}"
        );
        assert_eq!(probe(player.instance.clone()), format!("1 1{message}"));
        assert!(player.instance.reload(&scripted(top, change, "2"), &mut player.trace).errored());
        assert_eq!(player.errors(), message);
    }
}

#[test]
fn an_edit_brings_new_code_and_constants_and_keeps_what_has_changed() {
    let version = |k| {
        scripted(
            &format!("var K = {k}, o = {{k: {k}, n: 0}}; function f() {{ return K * o.n; }}"),
            "o.n = 5; g = f;",
            "[g(), o]",
        )
    };
    let old = Player::start(&version(1)).instance;
    assert_eq!(probe(restored(&old, &version(2))), r#"[10,{"k":2,"n":5}] [10,{"k":2,"n":5}]"#);

    let without = scripted("", "", "o");
    assert_eq!(
        probe(restored(&old, &without)),
        r#"{"k":1,"n":5} {"k":1,"n":5}`g` held a function that the scripts no longer have"#
    );
}

#[test]
fn untouched_keys_follow_an_edit_whatever_comes_and_goes_beside_them() {
    for [change, expected] in [
        ["delete o.a", r#"{"7":2,"b":2,"c":2}"#],
        ["o[3] = 0", r#"{"3":0,"7":2,"a":2,"b":2,"c":2}"#],
        ["delete o.b; o.b = 0", r#"{"7":2,"a":2,"c":2,"b":0}"#],
    ] {
        let version =
            |n| scripted(&format!("var o = {{7: {n}, a: {n}, b: {n}, c: {n}}};"), change, "o");
        let copy = restored(&Player::start(&version(1)).instance, &version(2));
        assert_eq!(probe(copy), format!("{expected} {expected}"));
    }
}

#[test]
fn an_untouched_list_follows_an_edit_that_removes_a_function_in_use() {
    let version = |list| scripted(&format!("var l = {list};"), "r = l[1];", "l.map(f => f())");
    let old = Player::start(&version("[() => 1, () => 2]")).instance;
    assert_eq!(
        probe(restored(&old, &version("[() => 1, () => 3, () => 4]"))),
        "[1,3,4] [1,3,4]`r` held a function that the scripts no longer have"
    );
}

#[test]
fn data_survives_the_adding_and_removing_of_a_script() {
    let version = |script, hold| {
        scxml(&format!(
            "<datamodel><data id='n' expr='1'/><data id='hold' expr='{hold}'/></datamodel>{script}
             <state id='A'><transition event='probe'><log expr='[n++, hold]'/></transition></state>"
        ))
    };
    let mut player = Player::start(&version("", 1));
    for (script, hold) in [("<script/>", 2), ("", 3), ("", 3)] {
        player.step("probe");
        player.instance.reload(&version(script, hold), &mut player.trace);
    }
    assert_eq!([player.logs(), player.errors()], ["[1,1] [2,2] [3,3]", ""]);
}

#[test]
fn a_change_stays_with_its_item_when_an_edit_moves_the_items() {
    let [a, b, new] = ["a", "b", "new"].map(|id| format!("{{id: '{id}', n: 0}}"));
    let ids = "q.map(it => it.id + it.n).join()";
    let current = "[cur.id, cur.n, q.indexOf(cur)].join()";
    let map = |first: &str| format!("new Map([{first}['a', {{n: 0}}], ['b', {{n: 0}}]])");
    let methods = |n| format!("[{{n: {n}, f() {{ return this.n; }}}}]");
    let list = format!("[{a}, {b}]");
    for [old, edited, change, test, expected] in [
        [&list, &format!("[{new}, {a}, {b}]"), "q[0].n = 1", ids, "a1,b0"],
        [&list, &format!("[{b}, {a}]"), "q[0].n = 1", ids, "a1,b0"],
        [&list, &format!("[{new}, {b}]"), "q[0].n = 1", ids, "a1,b0"],
        [&list, &format!("[{new}, {a}, {b}]"), "q.reverse()", ids, "b0,a0"],
        [&list, &format!("[{new}, {a}, {b}]"), "", ids, "new0,a0,b0"],
        [&list, &format!("[{new}, {a}, {b}]"), "cur = q[1]", current, "b,0,2"],
        [&list, &format!("[{a}, {new}]"), "cur = q[1]", current, "b,0,1"],
        [&map(""), &map("['c', {n: 0}], "), "cur = q.get('b')", "cur === q.get('b')", "true"],
        [&methods(1), &methods(2), "q[0].n = 5", "q[0].f()", "5"],
        ["[() => 1]", "[() => 2]", "cur = q[0]", "cur()", "2"],
        ["[() => 1]", "[() => 2, () => 1]", "cur = q[0]", "cur()", "1"],
    ] as [[&str; 5]; 11]
    {
        let version = |first| scripted(&format!("var q = {first};"), change, test);
        let mut original = Player::start(&version(old)).instance;
        let copy = restored(&original, &version(edited));
        _ = original.reload(&version(edited), &mut ());
        let expected = format!("{expected} {expected}");
        assert_eq!([copy, original].map(probe), [&*expected; 2], "{edited} {change}");
    }
}

#[test]
fn system_variables_refuse_a_write_and_a_kept_event_is_copied() {
    for name in ["_event.name", "_event", "_sessionid"] {
        let mut player = Player::start(&scripted("", "", &format!("{name} = 1")));
        player.step("probe");
        assert_eq!(player.errors(), format!("TypeError: `{name}` is read-only"));
    }
    let mut player = Player::start(&scripted("var kept;", "", "(kept ??= _event).name"));
    player.step("probe.first");
    assert_eq!(probe(player.instance.clone()), "probe.first probe.first");
}

#[test]
fn what_a_copy_needs_does_not_count_against_the_memory_of_the_chart() {
    let grid =
        "var g = Array.from({length: 256}, () => Array.from({length: 256}, () => ({t: 0})));";
    let mut player = Player::start(&scripted(grid, "", "g.flat().length"));
    player.step("probe");
    assert_eq!([player.logs(), player.errors()], ["65536", ""]);
}
