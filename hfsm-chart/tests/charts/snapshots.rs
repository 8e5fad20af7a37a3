use std::time::Duration;

use hfsm_chart::{Instance, Restore, SnapshotError};

use crate::support::{Player, chart, leaves, scxml};

// The files beside this one were saved from these charts by the format versions in their names. Every later release
// must open them, so neither they nor the charts may change.
const SYNCHRONOUS: &str = "<state id='R'>
    <state id='On'><transition event='off' target='Off'/><history id='H' type='deep'/>
      <state id='Dim'><transition cond='level > 2' target='Bright'/></state><state id='Bright'/></state>
    <state id='Off'><transition event='on' cond='powered' target='H'/></state></state>";
const SCXML: &str = r#"<datamodel><data id="bag" expr="{keys: [1.5, 'a', null, true, undefined]}"/></datamodel>
    <state id="Wait"><transition event="light" target="Lit"/></state>
    <state id="Lit"><onentry><send idlocation="bag.id" event="boom" delay="3s" namelist="bag"/></onentry>
      <transition event="boom" target="End"><log expr="[_event.data.bag, _event.sendid]"/></transition></state>
    <final id="End"/>"#;

fn lamp() -> Player {
    let mut player = Player::start(&chart(SYNCHRONOUS));
    player.set("level", 3);
    player.set("powered", true);
    player.step("");
    player.step("off");
    player.instance.send_named("on");
    player
}

fn fuse() -> Player {
    let mut player = Player::start(&scxml(SCXML));
    player.step("light");
    player.instance.advance(Duration::from_secs(1));
    player
}

#[test]
fn a_stored_synchronous_snapshot_opens() {
    let mut player = Player::start(&chart(SYNCHRONOUS));
    player.trace.actions.clear();
    let bytes = include_bytes!("lamp-v1.snapshot");
    player.instance.restore(bytes, Restore::WithCallbacks, &mut player.trace).unwrap();
    assert_eq!(player.trace.actions.join(" "), "-Dim -On +Off");
    assert_eq!(player.instance.snapshot(), lamp().instance.snapshot());
    assert_eq!(player.after(""), "Bright");
}

#[test]
fn a_stored_scxml_snapshot_opens_with_its_timer_running() {
    let mut player = Player::start(&scxml(SCXML));
    player.trace.actions.clear();
    let bytes = include_bytes!("fuse-v1.snapshot");
    player.instance.restore(bytes, Restore::Silent, &mut player.trace).unwrap();
    assert_eq!(player.trace.actions, [""; 0]);
    assert_eq!(player.instance.snapshot(), fuse().instance.snapshot());
    assert_eq!(player.instance.next_due(), Some(Duration::from_secs(2)));
    player.instance.advance(Duration::from_secs(2));
    assert_eq!(player.after(""), "End");
    assert_eq!(player.logs(), r#"[{"keys":[1.5,"a",null,true,undefined],"id":"send 1"},"send 1"]"#);
}

/// It has all that version 2 has added.
#[cfg(feature = "script")]
const SHOP: &str = r##"<script>let sold = 0; class Item { constructor(n) { this.n = n; } twice() { return 2 * this.n; } }</script>
    <datamodel><data id="price" expr="5"/><data id="stock" expr="new Map()"/></datamodel>
    <state><onentry><script>sold++; stock.set('a', new Item(Math.random()));</script></onentry>
      <invoke id="clerk"><content><scxml><state id="Busy"><onentry><send event="free" target="#_parent" delay="2s"/></onentry>
        </state></scxml></content></invoke>
      <transition event="free"><log expr="[sold, price, stock.get('a').twice(), Math.random(), _event.invokeid]"/></transition>
    </state>"##;

#[test]
#[cfg(feature = "script")]
fn a_stored_snapshot_of_version_2_opens_with_its_script_and_its_child() {
    let mut saved = Player {
        instance: Instance::new(&scxml(SHOP)).with_seed(7),
        trace: crate::support::Trace::default(),
    };
    saved.wait(1);
    let mut loaded = Player::start(&scxml(SHOP));
    loaded.instance.restore(include_bytes!("shop-v2.snapshot"), Restore::Silent, &mut ()).unwrap();
    for player in [&mut saved, &mut loaded] {
        player.wait(1);
        assert_eq!(player.logs(), r#"[1,5,0.779659496782543,0.01678829452815611,"clerk"]"#);
    }
}

#[test]
fn a_snapshot_opens_in_a_chart_that_has_grown() {
    let grown = SYNCHRONOUS.replace("<state id='Off'>", "<state id='Off'><state id='Cooling'/>");
    let mut instance = Instance::new(&chart(&grown));
    instance.restore(&lamp().instance.snapshot().unwrap(), Restore::Silent, &mut ()).unwrap();
    assert_eq!(leaves(&instance), "Cooling");
}

#[test]
fn bad_snapshots_are_refused_and_change_nothing() {
    let bytes = lamp().instance.snapshot().unwrap();
    let mut instance = Player::start(&chart(&SYNCHRONOUS.replace("Off", "Dark"))).instance;
    let before = instance.snapshot();
    let mut restore = |bytes: &[u8]| instance.restore(bytes, Restore::Silent, &mut ()).unwrap_err();
    assert!(restore(&bytes).to_string().ends_with(": `Off`"));
    assert_eq!(restore(&bytes[..bytes.len() - 1]), SnapshotError::Truncated);
    assert_eq!(restore(&fuse().instance.snapshot().unwrap()), SnapshotError::OtherTree);
    assert_eq!(instance.snapshot(), before);
    let needed = before.unwrap().len();
    assert_eq!(instance.snapshot_into(&mut [0; 8]), Err(SnapshotError::BufferTooSmall { needed }));
}

#[test]
fn a_stored_snapshot_reads_as_text() {
    let describe = |bytes| hfsm_chart::describe_snapshot(bytes).unwrap();
    let fuse = describe(include_bytes!("fuse-v1.snapshot"));
    assert!(
        fuse.contains("active: Lit\n") && fuse.contains("time: 1s\ndue at 3s: boom, with {"),
        "{fuse}"
    );
    let lamp =
        "chart\nactive: R, Off\nOn remembers: Bright\nlevel = 3\npowered = true\npending: on\n";
    assert_eq!(describe(include_bytes!("lamp-v1.snapshot")), lamp);
}
