//! What a run gives.

use std::fmt;

use crate::Vector;

/// A finished run.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// About when the last body stopped, or the scene's `until`. Spin in place is not waited for.
    pub time: f64,
    /// In the scene's order.
    pub bodies: Vec<FinalState>,
    /// In time order.
    pub events: Vec<Event>,
    /// For how long anything was in lasting contact.
    pub pressing_time: f64,
    /// Whether several pairs that touched ever closed at once, so that their order could matter.
    pub had_choice: bool,
    /// The steps tried, those that were thrown away included.
    pub steps: u64,
}

/// How a body ended.
#[derive(Clone, Copy, Debug)]
pub struct FinalState {
    /// Its centre.
    pub position: Vector,
    /// Zero unless the run was ended by `until`.
    pub velocity: Vector,
    /// The index of the hole that it sank in.
    pub hole: Option<usize>,
    /// The length of its path.
    pub distance: f64,
}

/// Something that happened to a body.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    /// When.
    pub time: f64,
    /// The body's index.
    pub body: usize,
    /// Its centre.
    pub position: Vector,
    /// What.
    pub kind: EventKind,
}

/// The kinds of event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind {
    /// It hit something, with this impulse along the normal.
    Impact(Other, f64),
    /// It began to press on something.
    ContactBegin(Other),
    /// It ceased to.
    ContactEnd(Other),
    /// The wall with this index left it no room.
    Crush(usize),
    /// It sank in the hole with this index.
    Sink(usize),
}

/// What a body meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Other {
    /// The body with this index.
    Body(usize),
    /// The wall with this index.
    Wall(usize),
}

/// Why a run has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GaveUp {
    /// The impacts of one instant did not end, as in an elastic jam.
    EndlessImpacts,
    /// It needed more work than was allowed.
    TooMuchWork,
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EndlessImpacts => "the impacts of one instant did not end",
            Self::TooMuchWork => "it needed too much work",
        })
    }
}

impl std::error::Error for GaveUp {}
