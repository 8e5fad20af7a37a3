//! Two hints to LLVM. Should either stop working, results stay right.

use super::layout::Layout;

/// Inlining early gives smaller code, and up to this size a build for size can afford it.
const MOST_IDS_TO_INLINE_EARLY: usize = 32;

/// Calls an `#[inline(always)]` function through a pointer that only the optimiser can resolve.
/// The machine's type must be in scope as `M`.
///
/// LLVM expands `#[inline(always)]` first of all. Through nested walks that multiplies code which is
/// mostly dead, and a machine of ten states takes a minute to build. It still honours the attribute
/// for a call that it discovers later, when it has shrunk the function, or found the call dead.
macro_rules! late {
    ($function:path, $($argument:expr),+) => {
        $crate::engine::hints::hide::<M, fn($(late!(@infer $argument)),+) -> _>($function)($($argument),+)
    };
    (@infer $argument:expr) => { _ };
}
pub(super) use late;

#[inline(always)]
pub fn hide<M: Layout, F: Copy>(mut function: F) -> F {
    #[inline(always)]
    fn read<F: Copy>(slot: &mut F) -> F {
        *slot
    }
    if const { cfg!(for_size) && M::SHAPES.len() <= MOST_IDS_TO_INLINE_EARLY } {
        return function;
    }
    // As a pointer, `read` survives rustc's own inliner, and keeps `function` in memory until LLVM's.
    let read: fn(&mut F) -> F = read;
    read(&mut function)
}

/// Ends a branch. LLVM would otherwise merge it with like branches, at the price of loading each
/// constant in which they differ. It emits no instruction, but no load is hoisted past it.
#[inline(always)]
pub fn keep_apart() {
    core::hint::black_box(());
}
