//! Any value of a wide family of types comes back equal.

use std::collections::BTreeMap;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::{seeded, try_load, try_save};

macro_rules! types {
    ($($item:item)+) => { $(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)+ };
}

/// A float that equals only one of the same bits.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Exact(f32, f64);

impl PartialEq for Exact {
    fn eq(&self, other: &Self) -> bool {
        (self.0.to_bits(), self.1.to_bits()) == (other.0.to_bits(), other.1.to_bits())
    }
}

type Nested = Option<Option<Option<()>>>;

types! {
    struct Unit;
    struct Empty {}
    struct Wrapper<T>(T);

    struct Scalars {
        small: (bool, u8, i8, u16, i16, char),
        large: (u32, i32, u64, i64),
        floats: Exact,
        text: String,
        options: (Nested, Option<Wrapper<Option<u8>>>, Option<Unit>),
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rare: Option<u8>,
        nothing: ([u8; 0], Empty),
    }

    // Serde reads these four through a buffer of its own, which has no 128-bit numbers.
    #[serde(tag = "kind")]
    enum Tagged { Nothing, Some { scalars: Scalars }, Inner(Scalars) }
    #[serde(tag = "kind", content = "data")]
    enum Adjacent { Nothing, One(Nested), Two(u8, String) }
    #[serde(untagged)]
    enum Untagged { Nothing, Number(i64), Text(String), Scalars(Scalars) }
    struct Flat { count: u8, #[serde(flatten)] scalars: Scalars, #[serde(flatten)] rest: BTreeMap<String, u8> }

    #[allow(clippy::large_enum_variant)]
    enum Any {
        Nothing,
        Scalars(Scalars),
        Huge(u128, i128),
        Bytes(std::ffi::CString),
        Address(std::net::SocketAddr),
        Span(std::time::Duration),
        Buffered { tagged: Tagged, adjacent: Adjacent, untagged: Untagged, flat: Flat },
        Maybe(Option<Box<Any>>),
        List(Vec<Any>),
        Map(BTreeMap<(i8, Nested), Any>),
    }
}

fn scalars() -> impl Strategy<Value = Scalars> {
    any::<(
        (bool, u8, i8, u16, i16, char),
        (u32, i32, u64, i64),
        (u32, u64),
        String,
        (Nested, Option<Option<u8>>, bool),
        Option<u8>,
    )>()
    .prop_map(|(small, large, bits, text, options, rare)| Scalars {
        small,
        large,
        floats: Exact(f32::from_bits(bits.0), f64::from_bits(bits.1)),
        text,
        options: (options.0, options.1.map(Wrapper), options.2.then_some(Unit)),
        rare,
        nothing: ([], Empty {}),
    })
}

fn buffered() -> impl Strategy<Value = Any> {
    let tagged = prop_oneof![
        Just(Tagged::Nothing),
        scalars().prop_map(|scalars| Tagged::Some { scalars }),
        scalars().prop_map(Tagged::Inner),
    ];
    let adjacent = prop_oneof![
        Just(Adjacent::Nothing),
        any::<Nested>().prop_map(Adjacent::One),
        any::<(u8, String)>().prop_map(|(number, text)| Adjacent::Two(number, text)),
    ];
    let untagged = prop_oneof![
        Just(Untagged::Nothing),
        any::<i64>().prop_map(Untagged::Number),
        any::<String>().prop_map(Untagged::Text),
        scalars().prop_map(Untagged::Scalars),
    ];
    let flat = (any::<u8>(), scalars(), btree_map("[A-Z]", any::<u8>(), 0..3))
        .prop_map(|(count, scalars, rest)| Flat { count, scalars, rest });
    (tagged, adjacent, untagged, flat).prop_map(|(tagged, adjacent, untagged, flat)| {
        Any::Buffered { tagged, adjacent, untagged, flat }
    })
}

fn values() -> impl Strategy<Value = Any> {
    let leaves = prop_oneof![
        Just(Any::Nothing),
        scalars().prop_map(Any::Scalars),
        (any::<(u128, i128)>(), 0..128)
            .prop_map(|((wide, signed), shift)| Any::Huge(wide >> shift, signed >> shift)),
        vec(1..=255_u8, 0..300)
            .prop_map(|bytes| Any::Bytes(std::ffi::CString::new(bytes).unwrap())),
        any::<([u8; 16], u16)>().prop_map(|address| Any::Address(address.into())),
        any::<std::time::Duration>().prop_map(Any::Span),
        buffered().boxed(),
    ];
    leaves.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            proptest::option::of(inner.clone().prop_map(Box::new)).prop_map(Any::Maybe),
            vec(inner.clone(), 0..4).prop_map(Any::List),
            btree_map(any::<(i8, Nested)>(), inner, 0..4).prop_map(Any::Map),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn it_comes_back_equal_and_reads_as_text(value in values()) {
        let bytes = try_save(value.clone()).unwrap();
        assert_eq!(try_load(&bytes), Ok(value));
        assert_eq!(hfsm::describe_snapshot(&bytes).unwrap().lines().count(), 3);
    }
}
