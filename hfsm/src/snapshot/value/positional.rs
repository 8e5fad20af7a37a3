//! The data of version 1, which has no names.

use core::hint::black_box;

use postcard::de_flavors::{Flavor, Slice};
use serde::de::DeserializeOwned;

use super::Unfit;

/// The stack that a value may take. Postcard's bytes do not show how deep they nest, so that is the measure.
const MAX_STACK: usize = 1 << 20;

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unfit> {
    let mut deserializer =
        postcard::Deserializer::from_flavor(Shallow { bytes: Slice::new(bytes), base: stack() });
    match (T::deserialize(&mut deserializer), deserializer.finalize()) {
        (Ok(value), Ok([])) => Ok(value),
        (Err(TOO_DEEP), _) => Err(Unfit::TooDeep),
        _ => Err(Unfit::Type),
    }
}

/// An error that postcard itself gives only when it writes.
const TOO_DEEP: postcard::Error = postcard::Error::SerializeBufferFull;

fn stack() -> usize {
    let marker = 0_u8;
    core::ptr::from_ref(black_box(&marker)).addr()
}

/// Gives out bytes only while the stack has not grown too far. A value takes one at each level of recursion.
struct Shallow<'de> {
    bytes: Slice<'de>,
    base: usize,
}

impl<'de> Flavor<'de> for Shallow<'de> {
    type Remainder = &'de [u8];
    type Source = &'de [u8];

    fn pop(&mut self) -> postcard::Result<u8> {
        if self.base.abs_diff(stack()) > MAX_STACK { Err(TOO_DEEP) } else { self.bytes.pop() }
    }

    fn size_hint(&self) -> Option<usize> {
        self.bytes.size_hint().map(|left| left.min(super::decode::MAX_HINT))
    }

    fn try_take_n(&mut self, count: usize) -> postcard::Result<&'de [u8]> {
        self.bytes.try_take_n(count)
    }

    fn finalize(self) -> postcard::Result<&'de [u8]> {
        self.bytes.finalize()
    }
}
