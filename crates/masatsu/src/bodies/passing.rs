//! Walls that are passing over bodies which they have crushed.

use alloc::vec::Vec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Passing {
    pub body: u32,
    pub wall: u32,
    /// Whether the wall is closed and came from outside, so that the body is not clear within it.
    pub is_solid: bool,
}

/// In order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Passings(Vec<Passing>);

impl Passings {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn over(&self, body: u32) -> &[Passing] {
        if self.is_empty() { &[] } else { self.search(body) }
    }

    #[cold]
    fn search(&self, body: u32) -> &[Passing] {
        let rest = &self.0[self.0.partition_point(|it| it.body < body)..];
        &rest[..rest.partition_point(|it| it.body == body)]
    }

    #[inline]
    pub fn passes(&self, body: u32, wall: u32) -> bool {
        self.over(body).iter().any(|it| it.wall == wall)
    }

    pub fn insert(&mut self, passing: Passing) {
        self.0.insert(self.0.partition_point(|it| *it < passing), passing);
    }

    pub fn remove(&mut self, is_over: &dyn Fn(&Passing) -> bool) {
        self.0.retain(|it| !is_over(it));
    }
}
