//! A function is either copied with all that it keeps, or refused by the name of a variable.

use hfsm_chart::{Chart, Instance};

use crate::support::{Player, Trace, escaped, scxml};

/// `later` runs on entry, and `f()` is logged at each event.
fn scripted(top: &str, later: &str) -> Chart {
    let [top, later] = [top, later].map(escaped);
    scxml(&format!(
        "<script>{top}</script><state><onentry><script>{later}</script></onentry>
         <transition event='e'><log expr='f()'/></transition></state>"
    ))
}

fn go_on(instance: Instance) -> [String; 2] {
    let mut player = Player { instance, trace: Trace::default() };
    player.step("e e");
    [player.logs(), player.errors()]
}

/// What the original and a clone each go on to do.
fn both(top: &str, later: &str) -> [[String; 2]; 2] {
    let mut player = Player::start(&scripted(top, later));
    player.step("e");
    assert_eq!(player.errors(), "", "{top} {later}");
    let clone = player.instance.clone();
    [player.instance, clone].map(go_on)
}

fn wrapped(body: &str) -> String {
    format!("var f = (function () {{ {body} }})();")
}

#[test]
fn ordinary_scripts_are_copied() {
    let plain = [
        "class Unit { hp = 10; hit() { return --this.hp } } function mk() { const hp = 3; return hp } var u = new Unit, f = () => u.hit()",
        "function f(hp = 1, max = Math.max(1, 2)) { hp += 1; return hp } function o(hp) {}",
        "function f(u) { return `name=${u}` } function q(name) {}",
        "function f() { return /x=(\\d+)[/']/.exec('x=1/')[1] } function q(x) {}",
        "function f() { var o = {\nx: 1\n},\nt = 0; t += 1; return t } function b() { var t = 2 }",
        "var n = 0; function f() { for (let n = 0; n < 2; n++) ; return n++ }",
        "var n = 0; { let n = 5 } for (const n of [1]) if (n) n; else n\nvar f = () => n++",
        "function f({a: [b] = [1], ...c} = {}) { try { b++ } catch (e) { e = 1 } return b }",
        "class A { n = 0; t = () => ++this.n } var a = new A, f = () => a.t()",
        "class A { constructor() { this.n = 0; this.t = this.t.bind(this); this.u = () => this.n++ } t() { return ++this.n } } var a = new A, f = () => a.t() + a.u()",
        "class A { static #k = 2; n = 0; up() { return this.n += A.#k } } var a = new A, f = () => a.up()",
        "class A { n = 0; up() { return ++this.n } } class B extends A { up() { return super.up() } } var b = new B, f = () => b.up()",
        "const same = x => x; function limit(most) { return () => same(most) } var f = limit(3)",
        "var h = {}; for (const k of ['a', 'b']) h[k] = () => k; var f = h.a",
    ];
    let modules = [
        "var T = {a: {hp: 1}}; function g(k) { return T[k].hp } return () => g('a')",
        "const L = [1, 2], K = 2 * Math.PI; return () => [K, ...L, L.map(x => x * K), L.length]",
        "var T = []; for (var i = 0; i < 3; i++) T[i] = i * i; return () => T[2]",
        "let n = 0; return () => { let n = 1; return {n: n++, m() { return 1 }}.n }",
        "function P() { return ++P.n } P.n = 0; return P",
        "function g(n) { return n && g(n - 1) + g.step } g.step = 2; return () => g(2)",
    ];
    let later = [
        [
            "function mk() { return {hp: 3, hit(n) { return this.hp -= n }} } function z(hit) {}",
            "e = mk(); f = () => e.hit(1)",
        ],
        ["", "var n = 0; function f() { const k = 2; return n += k }"],
    ];
    let started = plain.map(String::from).into_iter().chain(modules.map(wrapped));
    for (top, later) in started.map(|top| (top, "")).chain(later.map(|[a, b]| (a.into(), b))) {
        let [original, clone] = both(&top, later);
        assert_eq!(clone, original, "{top} {later}");
    }
}

#[test]
fn a_variable_that_a_copy_would_reset_is_named() {
    let plain = [
        [
            "var count = 100; function mk() { let count = 0; return () => ++count } var f = mk()",
            "",
            "count",
        ],
        [
            "class A { static #n = 0; static next() { return ++A.#n } } var f = () => A.next()",
            "",
            "#n",
        ],
        ["function mk(n = Math.floor(3)) { return () => n++ } var f = mk()", "", "n"],
        ["class A { n = 0; mk() { return () => ++this.n } } var f = new A().mk()", "", "this"],
        ["class A { n = 0; t = () => ++this.n } var f = new A().t", "", "this"],
        ["var f = function () { return ++this.n }.bind({n: 0})", "", "this"],
        ["var f = (o => ++o.n).bind(null, {n: 0})", "", "arguments"],
        ["var K = 1", "const K = 3; function f() { return K }", "K"],
        ["var f; { let n = 0; f = () => ++n }", "", "n"],
        ["var n = 9", "for (let n = 0; n < 2; n++) f = () => n", "n"],
        [
            "var b = {t() { return 1 }}",
            "o = {__proto__: b, t() { return super.t() }}; f = () => o.t()",
            "super",
        ],
        ["var keep = o => () => o, g = keep({n: 0}), f = () => g().n++", "", "o"],
        ["var f, set; { let n = 0; f = () => n + 1; set = () => n = 5 }", "set(); set = null", "n"],
    ];
    let modules = [
        ["let a = 0, b = 1; return () => { [a, b] = [b, a + b]; return a }", "a"],
        ["let a = 0; return () => { ({x: a} = {x: a + 1}); return a }", "a"],
        ["let n = 0; return () => `it's ${++n} o'clock`", "n"],
        ["let n = 0; return () => (n)++", "n"],
        ["const c = new class { n = 0; tick() { return ++this.n } }; return () => c.tick()", "c"],
        ["var m = new Map([['a', []]]); return () => m.get('a').push(1)", "m"],
        ["var items = []; return () => items?.push(1)", "items"],
        ["const d = [0], k = [0]; return () => d[k[0]] += 1", "d"],
        ["const re = /a/g; return () => re.exec('aaaaa').index", "re"],
        ["var cfg = {\na: 1\n},\nn = 0; return () => ++n", "n"],
        ["let n = 0\nreturn () => { n += 1\nreturn n }", "n"],
        ["const s = {n: 0}; return () => Object.assign(s, {n: s.n + 1}).n", "s"],
        ["const s = {l: []}; return () => { const l = s.l; return l.push(1) }", "s"],
        ["const s = {}; s.l = []; return () => { const l = s.l; return l.push(1) }", "s"],
        ["let i = 0; return () => i++ + [1].map(i => i)[0]", "i"],
        ["let n = 0; const up = () => ++n; return () => [1].map(up)", "n"],
        ["function g() {} g.n = 0; return () => g.n++", "g"],
        ["function g() { return ++g.n } g.n = 0; return () => g()", "g"],
        ["function g() { return g.all.push(1) } g.all = []; return () => g()", "g"],
    ];
    let modules = modules.map(|[body, name]| (wrapped(body), "", name));
    for (top, later, name) in plain.map(|[a, b, c]| (a.into(), b, c)).into_iter().chain(modules) {
        let [_, [_, errors]] = both(&top, later);
        assert!(
            errors.contains(&format!("keeps `{name}` in a closure")),
            "{top} {later}: {errors}"
        );
    }
}

#[test]
fn a_script_that_does_not_parse_is_no_obstacle() {
    let mut dice = fastrand::Rng::with_seed(1);
    let words: Vec<_> =
        "( ) [ ] { } ` ${ ' / . ?. => = , ; : ? * ... \n x #p é 1 async await class \
        catch for function get let of static this var"
            .split(' ')
            .collect();
    let mut text = || {
        (0..dice.usize(1..12))
            .map(|_| words[dice.usize(..words.len())])
            .collect::<Vec<_>>()
            .join(" ")
    };
    for _ in 0..5 {
        let scripts: Vec<_> = (0..400).map(|_| format!("<script>{}</script>", text())).collect();
        let chart = scxml(&format!(
            "<script>function f() {{}}</script><state><transition event='e'>{}</transition></state>",
            scripts.concat()
        ));
        assert!(Player::start(&chart).instance.snapshot().is_ok());
    }
}
