//! Each release's Rust names, in code that compiles only while they all stand, and its examples.

#![expect(dead_code, reason = "compiling is the test")]
#![allow(deprecated, reason = "a deprecated name must still work")]

use std::panic::{RefUnwindSafe, UnwindSafe};

/// What a private field can take from a type without a word.
trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

/// Compiles only if the type meets the bounds.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {
        const _: () = {
            const fn meets_bounds<T: $($bounds)+>() {}
            meets_bounds::<$type>()
        };
    };
}

#[path = "../0.1/rust/mod.rs"]
mod release_0_1;
