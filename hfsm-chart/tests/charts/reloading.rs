use std::fs;
use std::time::Duration;

use hfsm_chart::ChartFile;

use crate::support::{Player, chart, leaves, scxml};

fn reload(player: &mut Player, xml: &str) -> String {
    let next = player.instance.chart().reload(xml).unwrap();
    player.trace.actions.clear();
    player.instance.reload(&next, &mut player.trace);
    player.trace.actions.join(" ")
}

const FIRST: &str =
    "<state id='R'><state id='A'><transition event='go' cond='n > 1' target='B2'/></state>
    <state id='B'><state id='B1'/><state id='B2'/></state></state>";

#[test]
fn states_properties_and_keys_survive_a_reload() {
    let first = chart(FIRST);
    let mut player = Player::start(&first);
    player.set("n", 7);
    player.step("go");
    let actions = reload(
        &mut player,
        "<state id='R'><state id='New'><transition event='other' cond='m' target='P'/></state>
         <parallel id='P'><state id='B2'><transition event='go' cond='n == 7' target='New'/></state>
         <state id='Beside'/></parallel></state>",
    );
    assert_eq!(actions, "-(gone) +P +Beside");
    assert!(player.instance.is_active(first.state("B2").unwrap()));
    assert!(!player.instance.is_active(first.state("B").unwrap()));
    _ = player.instance.react(first.event("go").unwrap(), &mut ());
    assert_eq!(leaves(&player.instance), "New");
}

#[test]
fn a_removed_state_gives_way_to_the_initial_one_beside_it() {
    let mut player = Player::start(&chart(FIRST));
    player.set("n", 2);
    player.step("go");
    assert_eq!(reload(&mut player, &FIRST.replace("B2", "B3")), "-(gone) +B1");
}

#[test]
fn timers_and_data_survive_and_new_data_is_bound() {
    let body = "<state id='A'><onentry><send event='ring.loud' delay='2s'/></onentry>";
    let mut player = Player::start(&scxml(&format!(
        "<datamodel><data id='n' expr='1'/></datamodel>{body}</state>"
    )));
    let actions = reload(
        &mut player,
        &format!(
            "<scxml><datamodel><data id='n' expr='50'/><data id='m' expr='n + 1'/></datamodel>{body}
             <transition event='ring'><log expr='[n, m]'/></transition><state id='A1'/></state></scxml>"
        ),
    );
    player.instance.advance(Duration::from_secs(2));
    player.step("");
    assert_eq!([actions, player.logs()], ["+A1", "[50,51]"]);
}

#[test]
fn a_broken_file_leaves_the_old_chart_and_is_reported_once() {
    let path = format!("{}/reloading-{}.xml", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    fs::write(&path, FIRST).unwrap();
    let mut file = ChartFile::load(&path).unwrap();
    let first = file.chart().clone();
    assert_eq!(file.reload(), Ok(false));
    for broken in ["<state id='R'", "<scxml><state/></scxml>"] {
        fs::write(&path, broken).unwrap();
        assert!(file.reload().is_err());
        assert_eq!((file.reload(), file.chart()), (Ok(false), &first));
    }
    fs::write(&path, "<state id='Fresh'/>").unwrap();
    assert_eq!(file.reload(), Ok(true));
    fs::remove_file(&path).unwrap();
    assert!(file.reload().unwrap_err().to_string().contains("cannot be read"));
    assert_eq!(file.chart().tree().name(), "Fresh");
}

#[test]
fn a_file_that_is_named_in_src_is_followed_too() {
    let folder = format!("{}/following-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    fs::create_dir_all(&folder).unwrap();
    let (path, numbers) = (format!("{folder}/a.scxml"), format!("{folder}/n.json"));
    fs::write(&path, "<scxml><datamodel><data id='n' src='n.json'/></datamodel><state/></scxml>")
        .unwrap();
    fs::write(&numbers, "1").unwrap();
    let mut file = ChartFile::load(&path).unwrap();
    assert_eq!(file.reload(), Ok(false));
    fs::write(&numbers, "200").unwrap();
    assert_eq!(file.reload(), Ok(true));
    assert_eq!(Player::start(file.chart()).get("n"), "200");
    fs::remove_dir_all(&folder).unwrap();
}

/// A folder cannot be read. It is then swapped for a file with the same time and length.
#[test]
#[cfg(unix)]
fn a_file_that_could_not_be_read_is_tried_again() {
    let path = format!("{}/stuck-{}.xml", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let mut file = ChartFile::following(&chart(FIRST), &path);
    fs::create_dir(&path).unwrap();
    let folder = fs::metadata(&path).unwrap();
    assert!(file.reload().is_err());
    assert_eq!(file.reload(), Ok(false));

    fs::remove_dir(&path).unwrap();
    let length = usize::try_from(folder.len()).unwrap();
    fs::write(&path, format!("{:length$}", "<state id='Fresh'/>")).unwrap();
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_modified(folder.modified().unwrap())
        .unwrap();
    assert_eq!((file.reload(), file.chart().tree().name()), (Ok(true), "Fresh"));
    fs::remove_file(&path).unwrap();
}
