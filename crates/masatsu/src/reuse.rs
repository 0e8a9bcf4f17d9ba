//! Clones that reuse memory, so that playing shot after shot from one world allocates nothing.

use core::ops::{Deref, DerefMut};

/// Implements `Clone` field by field. A derived `clone_from` would drop every allocation.
macro_rules! clone_by_field {
    ($name:ident $(<$param:ident>)? { $($field:ident),+ $(,)? }) => {
        impl$(<$param: Clone>)? Clone for $name$(<$param>)? {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),+ }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}

/// Working space that holds nothing between calls. A clone starts empty, or keeps its own.
#[derive(Debug, Default)]
pub(crate) struct Scratch<T>(T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl<T> Deref for Scratch<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Scratch<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
