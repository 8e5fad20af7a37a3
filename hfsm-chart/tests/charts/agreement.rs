//! Wherever the built-in evaluator runs a chart, it gives what the engine gives.

use std::fmt::Write;

use fastrand::Rng;

use crate::support::{Player, escaped, scxml};

const DATA: &str = r#"<datamodel><data id="n" expr="2"/><data id="s" expr="'a😀b,a'"/><data id="u"/>
    <data id="a" expr="[1, 'x', NaN, null]"/><data id="b" expr="[[3]]"/><data id="o" expr="({k: 1, p: {q: [2]}})"/></datamodel>"#;

const ATOMS: &str = "n s u a b o o.p o.p.q b[0] 0 -0 1 2 -1.5 0.5 1e21 1e-7 0x1F NaN Infinity true false null undefined \
    '' '1' '01' '0x10' '1e3' 'a' 'length' 'k' ',' '\\uffff' '\\t7' [] [2] _name";

fn expression(dice: &mut Rng, depth: u32) -> String {
    let mut pick = |words: &'static str| dice.choice(words.split(' ').collect::<Vec<_>>()).unwrap();
    if depth == 0 {
        return pick(ATOMS).to_owned();
    }
    let form = pick(
        "(@)+(@) (@)-(@) (@)*(@) (@)/(@) (@)%(@) (@)<(@) (@)>=(@) (#)==(@) (#)!==(@) (@)&&(@) (@)||(@) (@)?(@):(@) \
         (@)in(@) !(@) -(@) +(@) typeof(@) (@)[@] (@).length (@).k [@,@] ({k:@}) (@).concat(@) (@).indexOf(#) \
         (@).includes(#) (@).join(@) (@).toString() Number(@) String(@) Boolean(@) isNaN(@) Array.isArray(@) \
         Math.round(@) Math.floor(@) Math.ceil(@) Math.trunc(@) Math.abs(@) Math.sqrt(@) Math.min(@,@) Math.max(@,@) \
         Math.pow(@,@) 1/(@) n++ --o.k",
    );
    // `#` is never an array or object, since comparing those by content is an extension.
    let mut text = String::new();
    for letter in form.chars() {
        let inner = dice.u32(..depth);
        match letter {
            '@' => text += &expression(dice, inner),
            '#' => write!(text, "({}){}", expression(dice, inner), ["+''", "*1"][dice.usize(..2)])
                .unwrap(),
            other => text.push(other),
        }
    }
    text
}

fn statement(dice: &mut Rng) -> String {
    let value = escaped(&expression(dice, 3));
    let location = dice.choice([
        "n", "u", "a", "b", "a[n]", "a.length", "b[0][1]", "o.k", "o.p", "o.p.q[0]", "u.k",
    ]);
    if dice.bool() {
        format!(r#"<onentry><log expr="{value}"/></onentry>"#)
    } else {
        format!(r#"<onentry><assign location="{}" expr="{value}"/></onentry>"#, location.unwrap())
    }
}

#[test]
fn random_charts_give_the_same_values_and_fail_in_the_same_places() {
    let mut compared = 0;
    for seed in 0..300 {
        let mut dice = Rng::with_seed(seed);
        let body: String = (0..6).map(|_| statement(&mut dice)).collect();
        let body = format!(
            r#"{DATA}<state>{body}<onentry><log expr="[n, s, u, a, b, o]"/></onentry></state>"#
        );
        let chart = scxml(&body);
        if chart.needs_engine().is_some() {
            continue;
        }
        let [own, engine] =
            [chart, scxml(&format!("<script/>{body}"))].map(|it| Player::start(&it).trace);
        // It may give up, as long as it says so.
        if own
            .errors
            .iter()
            .any(|it| it.contains("needs the script engine") || it.contains("past a limit"))
        {
            continue;
        }
        assert_eq!(
            (own.logs, own.errors.len()),
            (engine.logs, engine.errors.len()),
            "seed {seed}\n{body}\n{:?}",
            engine.errors
        );
        compared += 1;
    }
    assert!(compared > 150, "only {compared} charts were compared");
}

#[test]
fn no_global_of_the_engine_passes_for_a_missing_name() {
    let mut lister = Player::start(&scxml(
        r#"<state><onentry><log expr="Object.getOwnPropertyNames(globalThis).join(' ')"/></onentry></state>"#,
    ));
    let is_known =
        |name: &&str| name.starts_with('_') || ["undefined", "NaN", "Infinity"].contains(name);
    let stays = |name: &&str| {
        scxml(&format!("<state><transition cond='typeof {name}'/></state>"))
            .needs_engine()
            .is_none()
    };
    assert_eq!(
        lister.logs().split(' ').filter(|name| !is_known(name)).filter(stays).collect::<Vec<_>>(),
        [""; 0]
    );
}
