use hfsm::{SnapshotError, describe_snapshot};

use crate::support::try_save;

#[test]
fn each_part_of_a_machine_has_its_line() {
    let courier = "\
machine, format version 2
active: Delivery, X, A, Y, D
requested: force Parked
requested: change to Delivery
requested: change to Parked
Delivery after => Q: timer(running, 0.125 of 3)
A after => B: timer(running, 0.125 of 0.25)
D after => C: timer(running, 0.125 of 0.5)
payload for Parked: 4
deferred: { Order: 8 }
Q: 0
Delivery: { parcel: 7, stops: [] }
";
    let soldier = "\
machine, format version 2
active: Patrol, Walk
remembered: Done, B, Z
succeeded: X
plan: after Walk, change_to Chase
  with 7
plan: after Chase, resume Wait
Walk: { timer: timer(running, 0.375), counts: [1, 1, 1] }
Chase: { enemy: None }
";
    let samples: [&[u8]; 2] =
        [include_bytes!("samples/v2-courier.hfsm"), include_bytes!("samples/v2-walking.hfsm")];
    for (bytes, start) in samples.into_iter().zip([courier, soldier]) {
        assert_eq!(&describe_snapshot(bytes).unwrap()[..start.len()], start);
    }
}

#[test]
fn version_1_has_no_names_for_its_data() {
    let text = describe_snapshot(include_bytes!("samples/v1-ordered.hfsm")).unwrap();
    assert!(text.starts_with("machine, format version 1\nactive: Patrol, Wait\n"), "{text}");
    assert!(text.contains("\npayload for Chase: bytes [ac, 02]\n"), "{text}");
}

#[test]
fn saved_text_cannot_steer_a_terminal() {
    let map = std::collections::BTreeMap::from([("\x1b[2J".to_owned(), "a\nb".to_owned())]);
    let text = describe_snapshot(&try_save(map).unwrap()).unwrap();
    assert_eq!(text.lines().last(), Some(r#"Holds<T>: { \u{1b}[2J: "a\nb" }"#));
    assert_eq!(describe_snapshot(b"text"), Err(SnapshotError::NotASnapshot));
}
