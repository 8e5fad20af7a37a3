//! An edit has the same effect by `reload` and by `restore`.

use hfsm_chart::{ActionError, Chart, ChartControl, CustomAction, Host, Instance, Restore};

use crate::support::{Player, Trace, leaves, scxml, start};

/// Carries the instance to the new text in each way, steps it, and gives what `look` then sees.
fn after_edit(old: &Player, new: &str, look: impl Fn(&mut Player) -> String) -> String {
    let (chart, saved) = (scxml(new), old.instance.snapshot().unwrap());
    let ways: [&dyn Fn(&mut Player); 4] = [
        &|player| _ = player.instance.reload(&chart, &mut player.trace),
        &|player| {
            player.instance = Instance::new(&chart);
            player.instance.restore(&saved, Restore::WithCallbacks, &mut player.trace).unwrap();
        },
        &|player| {
            player.instance = Instance::new(&chart);
            player.instance.restore(&saved, Restore::Silent, &mut ()).unwrap();
        },
        &|player| {
            player.instance.reload(&scxml(new), &mut player.trace);
            player.instance = player.instance.clone();
        },
    ];
    let seen = ways.map(|carry| {
        let mut player = Player { instance: old.instance.clone(), trace: Trace::default() };
        carry(&mut player);
        player.step("");
        look(&mut player)
    });
    assert!(seen.iter().all(|one| *one == seen[0]), "{seen:?}");
    seen[0].clone()
}

fn summary(player: &mut Player) -> String {
    [leaves(&player.instance), player.logs(), player.errors()].join("|")
}

#[test]
fn data_follows_the_file_unless_it_has_been_assigned() {
    let scripts: &[&str] = if cfg!(feature = "script") { &["", "<script/>"] } else { &[""] };
    for script in scripts {
        let text = |n| {
            format!(
                "{script}<datamodel><data id='hold' expr='{n}'/><data id='twice' expr='2 * hold'/><data id='same' expr='{n}'/>
                 <data id='set' expr='{n}'/><data id='list'>[{n}]</data></datamodel><state id='A'><onentry>
                 <assign location='same' expr='3000'/><assign location='list[1]' expr='1'/></onentry></state>"
            )
        };
        let mut old = start(&text(3000));
        old.set("set", 3000);
        let data = |player: &mut Player| {
            ["hold", "twice", "same", "set", "list"].map(|it| player.get(it)).join(" ")
        };
        assert_eq!(after_edit(&old, &text(500), data), "500 1000 3000 3000 [3000,1]", "{script}");
    }
}

#[test]
fn a_state_with_no_id_is_known_by_its_content_or_its_relatives() {
    let leaf = "<state><onentry><log label='leaf'/></onentry><transition event='go' target='End'/></state>";
    let holder = "<state><onentry><log label='holder'/></onentry><state id='Named'/></state>";
    let (other, end) =
        ("<state><onentry><log label='other'/></onentry></state>", "<final id='End'/>");
    for (old, new, expected) in [
        (format!("{leaf}{end}"), format!("{other}{leaf}{end}"), "_state2||"),
        (
            format!("{leaf}{end}"),
            format!("{other}{}{end}", leaf.replace("'leaf'", "'tuned'")),
            "_state2||",
        ),
        (holder.to_owned(), format!("{other}{}", holder.replace("'holder'", "'tuned'")), "Named||"),
        (other.to_owned(), other.replace("'other'", "'tuned'"), "_state1||"),
    ] {
        assert_eq!(after_edit(&start(&old), &new, summary), expected, "{new}");
    }
    let seen = after_edit(
        &start(&format!("{other}{leaf}{end}")),
        &format!("{holder}{leaf}{end}"),
        summary,
    );
    assert!(
        seen.starts_with("Named|holder|the active state `_state1` has no `id`, and was not found"),
        "{seen}"
    );
}

#[test]
fn a_state_that_an_edit_finishes_raises_its_done_event() {
    let job = |last| {
        format!(
            "<parallel id='P'><transition event='done'><log expr='[_event.name, _event.data]'/></transition>
             <state id='Done'><final/></state><state id='Job'>{last}</state></parallel>"
        )
    };
    let new = job("<final id='Last'><donedata><content>7</content></donedata></final>");
    let seen = after_edit(&start(&job("<state id='Last'/>")), &new, Player::logs);
    assert_eq!(seen, r#"["done.state.Job",7] ["done.state.P",undefined]"#);
    assert_eq!(after_edit(&start(&new), &format!("{new} "), Player::logs), "");

    let result = |player: &mut Player| format!("{:?}", player.instance.done_data());
    let top = "<final id='A'><donedata><content>true</content></donedata></final>";
    assert_eq!(after_edit(&start("<state id='A'/>"), top, result), "Some(Bool(true))");
}

#[test]
fn a_new_eventless_transition_is_taken_and_a_new_region_is_entered() {
    let old = start("<parallel id='P'><state id='A'/></parallel><state id='B'/>");
    let eventless =
        "<parallel id='P'><state id='A'><transition target='B'/></state></parallel><state id='B'/>";
    assert_eq!(after_edit(&old, eventless, summary), "B||");
    let region = "<parallel id='P'><state id='A'/><state id='C'><onentry><log label='new'/></onentry></state></parallel>";
    assert_eq!(after_edit(&old, region, summary), "A C|new|");
}

#[test]
fn a_new_regions_action_waits_for_a_host_even_through_another_save() {
    struct Counter(u32);
    impl Host for Counter {
        fn custom(
            &mut self,
            _: &CustomAction,
            _: &mut ChartControl<'_>,
        ) -> Result<(), ActionError> {
            self.0 += 1;
            Ok(())
        }
    }
    let new = scxml(
        "<parallel id='P'><state id='A'/><state id='C' xmlns:g='urn:g'><onentry><g:act/></onentry></state></parallel>",
    );
    let (mut instance, mut counter) =
        (start("<parallel id='P'><state id='A'/></parallel>").instance, Counter(0));
    for _ in 0..2 {
        let saved = instance.snapshot().unwrap();
        instance = Instance::new(&new);
        instance.restore(&saved, Restore::Silent, &mut ()).unwrap();
    }
    _ = instance.update(&mut counter) | instance.update(&mut counter);
    assert_eq!(counter.0, 1);
}

#[test]
fn a_renamed_timer_or_final_is_reported() {
    let timer = "<state id='A'><onentry><send event='ring' delay='1s'/></onentry><transition event='ring' target='A'/></state>";
    let seen = after_edit(&start(timer), &timer.replace("ring", "bell"), summary);
    assert_eq!(seen, "A||the event `ring` is pending, and after the edit no transition takes it");

    let (mut finished, renamed) =
        (start("<final id='End'/>"), scxml("<state id='A'/><final id='Over'/>"));
    let error = Instance::new(&renamed).restore(
        &finished.instance.snapshot().unwrap(),
        Restore::Silent,
        &mut (),
    );
    assert!(error.unwrap_err().to_string().ends_with("`End`"));
    assert!(finished.instance.reload(&renamed, &mut finished.trace).errored());
    assert!(finished.errors().starts_with("the chart had finished"));
}

#[test]
fn a_strict_chart_refuses_a_misspelt_name() {
    let xml = "<scxml><datamodel><data id='hp'/></datamodel><state><transition cond='hp'/></state></scxml>";
    let (strict, misspelt) =
        (Chart::parse("a", xml).unwrap().strict().unwrap(), xml.replace("cond='hp", "cond='ph"));
    assert!(strict.reload(xml).unwrap().reload(&misspelt).is_err());
    let mut player = Player::start(&strict);
    assert!(
        player.instance.reload(&Chart::parse("a", misspelt).unwrap(), &mut player.trace).failed()
    );
    assert!(
        *player.instance.chart() == strict
            && player.errors().starts_with("the old chart runs on: line 1: no data `ph`")
    );
}

#[test]
fn a_pending_send_whose_id_is_gone_is_reported() {
    let timer = "<state id='A'><onentry><send id='t1' event='ring' delay='1s'/></onentry>
        <onexit><cancel sendid='t1'/></onexit></state>";
    assert_eq!(after_edit(&start(timer), &timer.replace("1s", "2s"), summary), "A||");
    assert_eq!(
        after_edit(&start(timer), &timer.replace("t1", "t2"), summary),
        "A||the <send> `t1` is pending, and after the edit no <send> or <cancel> has that id"
    );
}

#[test]
#[cfg(feature = "script")]
fn late_data_in_the_engine_follows_the_file_unless_it_has_changed() {
    let version = |n| {
        crate::support::chart(&format!(
            "<scxml binding='late'><script/><state id='A'><datamodel><data id='a' expr='{n}'/><data id='b' expr='[{n}]'/>
             <data id='c' expr='[{n}]'/><data id='d' expr='{n}'/></datamodel><onentry><script>c.push(0)</script>
             <assign location='d' expr='d'/></onentry></state></scxml>"
        ))
    };
    let mut player = Player::start(&version(1));
    for n in [2, 3] {
        player.instance = player.instance.clone();
        player.instance.reload(&version(n), &mut player.trace);
        assert_eq!(
            ["a", "b", "c", "d"].map(|it| player.get(it)).join(" "),
            format!("{n} [{n}] [1,0] 1")
        );
    }
}

#[test]
#[cfg(feature = "script")]
fn a_function_that_moves_to_the_top_level_follows_the_file() {
    let version = |top, inner| {
        format!(
            "<script>{top}</script><state id='A'><onentry><script>{inner}; g = f</script></onentry>
             <transition event='e'><log expr='[f(), g()]'/></transition></state>"
        )
    };
    let look = |player: &mut Player| player.after("e") + &player.logs() + &player.errors();
    let new = version("function f() { return 2 }", "");
    assert_eq!(after_edit(&start(&version("", "function f() { return 1 }")), &new, look), "A[2,2]");
    let replaced = start(&version("function f() {}", "f = () => 1"));
    assert_eq!(after_edit(&replaced, &new, look), "A[1,1]");
}

#[test]
fn a_reload_tells_what_a_silent_restore_has_left_to_report() {
    let text = |event| {
        format!(
            "<state id='A'><onentry><send event='bell' delay='1s'/></onentry><transition event='{event}' target='A'/></state>"
        )
    };
    let saved = start(&text("bell")).instance.snapshot().unwrap();
    let mut player =
        Player { instance: Instance::new(&scxml(&text("gong"))), trace: Trace::default() };
    player.instance.restore(&saved, Restore::Silent, &mut ()).unwrap();
    assert!(player.instance.reload(&scxml(&text("gong")), &mut player.trace).errored());
    assert!(player.errors().contains("the event `bell` is pending"));
}
