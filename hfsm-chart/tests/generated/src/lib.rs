//! A right name compiles, and a misspelt one does not.
//!
//! ```
//! let _ = hfsm_chart_generated::door::states::SHUT_TIGHT;
//! ```
//!
//! ```compile_fail
//! let _ = hfsm_chart_generated::door::states::SHUT_TIHGT;
//! ```

/// What `build.rs` generates.
pub mod door {
    include!(concat!(env!("OUT_DIR"), "/door.rs"));
}

/// A chart with a `src`.
pub mod shop {
    include!(concat!(env!("OUT_DIR"), "/shop.rs"));
}

/// The door, where nothing uses it, which is no fault even under this lint.
#[forbid(dead_code)]
mod unused {
    include!(concat!(env!("OUT_DIR"), "/door.rs"));
}

#[test]
fn a_file_that_the_chart_names_is_built_in() {
    let mut instance = hfsm_chart::Instance::new(shop::chart());
    _ = instance.update(&mut ());
    assert_eq!(instance.get(shop::properties::PRICES).to_string(), r#"{"sword":30}"#);
}

#[test]
fn the_constants_drive_the_chart_and_its_reloads() {
    use door::{events, properties, states};

    let edited = include_str!("../door.xml").replace(
        r#"<state id="Door">"#,
        r#"<state id="Door"><transition event="new" cond="first" target="Door"/>"#,
    );
    for chart in [door::chart(), &door::chart().reload(edited).unwrap()] {
        let mut instance = hfsm_chart::Instance::new(chart);
        instance.set(properties::IS_LOCKED, true);
        _ = instance.react(events::HANDLE_TURN, &mut ());
        assert!(instance.is_active(states::SHUT_TIGHT));
        instance.set(properties::IS_LOCKED, false);
        _ = instance.react(events::HANDLE_TURN, &mut ());
        assert!(instance.is_active(states::_1));
        _ = instance.react(events::SAY_HI, &mut ());
        assert!(instance.is_active(states::GEÖFFNET));
    }
}
