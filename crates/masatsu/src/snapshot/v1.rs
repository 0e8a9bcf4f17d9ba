//! Version 1 of the snapshot format.
//!
//! Saved files depend on every name, type and order here, so none may change: a new layout needs a
//! new version, read beside this one. Nothing here names a type of the engine's, which leaves those
//! free to change. No field is skipped or flattened, since compact formats cannot read that. An
//! `Option` has `deserialize_with` so that leaving it out is an error.
//!
//! A *slot* is a place in one of the world's four lists. A *handle* is a slot with its generation
//! in the upper 32 bits.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

pub(super) const VERSION: u32 = 1;

/// Those of [`SavedWorld`].
pub(super) const FIELDS: &[&str] = &[
    "version",
    "time",
    "time_remainder",
    "impacts",
    "event_count",
    "event_budget",
    "gravity",
    "friction",
    "rolling_friction",
    "spin_friction",
    "walls",
    "wall_generations",
    "zones",
    "zone_generations",
    "top_zone_height",
    "holes",
    "hole_generations",
    "bodies",
    "body_generations",
    "orientations",
    "contact_groups",
    "leaning_pairs",
    "ended_contacts",
];

type Vector = [f64; 2];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedWorld {
    pub version: u32,
    /// The clock is the sum of these two.
    pub time: f64,
    pub time_remainder: f64,
    pub impacts: u64,
    pub event_count: u64,
    #[serde(deserialize_with = "Option::deserialize")]
    pub event_budget: Option<u64>,
    pub gravity: f64,
    pub friction: f64,
    pub rolling_friction: f64,
    /// Unless set, it is the rolling friction.
    #[serde(deserialize_with = "Option::deserialize")]
    pub spin_friction: Option<f64>,
    /// By slot, with none in a vacant one. Every slot has a generation.
    pub walls: Vec<Option<SavedWall>>,
    pub wall_generations: Vec<u32>,
    pub zones: Vec<Option<SavedZone>>,
    pub zone_generations: Vec<u32>,
    /// The greatest height that any zone has had.
    pub top_zone_height: u64,
    pub holes: Vec<Option<SavedHole>>,
    pub hole_generations: Vec<u32>,
    pub bodies: Vec<Option<SavedBody>>,
    pub body_generations: Vec<u32>,
    /// If they are tracked: by body slot, a quaternion for the start of its piece.
    #[serde(deserialize_with = "Option::deserialize")]
    pub orientations: Option<Vec<[f64; 4]>>,
    pub contact_groups: Vec<SavedGroup>,
    /// The slots of discs that lean on each other in no group, in order.
    pub leaning_pairs: Vec<[u32; 2]>,
    pub ended_contacts: Vec<SavedEnding>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum SavedShape {
    Polyline(Vec<Vector>),
    Polygon(Vec<Vector>),
    Circle(SavedCircle),
    Arc(SavedArc),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedCircle {
    pub center: Vector,
    pub radius: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedArc {
    pub center: Vector,
    pub radius: f64,
    pub degrees: [f64; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedWall {
    pub shape: SavedShape,
    pub restitution: f64,
    pub grip: f64,
    pub tag: u64,
    /// A bit for each layer.
    pub layers: u32,
    pub collides_with: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedZone {
    pub shape: SavedShape,
    #[serde(deserialize_with = "Option::deserialize")]
    pub friction: Option<f64>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub rolling_friction: Option<f64>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub spin_friction: Option<f64>,
    /// Higher zones lie on top.
    pub height: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedHole {
    pub center: Vector,
    pub radius: f64,
    #[serde(deserialize_with = "Option::deserialize")]
    pub max_speed: Option<f64>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum SavedKind {
    Disc,
    Ball,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedBody {
    pub kind: SavedKind,
    pub radius: f64,
    pub mass: f64,
    pub restitution: f64,
    pub friction_scale: f64,
    pub grip: f64,
    pub tag: u64,
    /// A bit for each layer.
    pub layers: u32,
    pub collides_with: u32,
    /// Its piece began at the sum of these two. The next four are its motion then.
    pub start: f64,
    pub start_remainder: f64,
    pub position: Vector,
    pub velocity: Vector,
    /// How a ball's lowest point moves over the floor.
    pub slip: Vector,
    /// Spin about the vertical, times the radius.
    pub twist: f64,
    /// Set if and only if it is in a contact group.
    #[serde(deserialize_with = "Option::deserialize")]
    pub push: Option<SavedPush>,
    /// How much it has been rattling.
    pub chatter: f64,
    /// The slots of the zones that it is in, in order.
    pub zones: Vec<u32>,
    /// The handle of the hole that took it, which may since have been removed.
    #[serde(deserialize_with = "Option::deserialize")]
    pub sunk_in: Option<u64>,
}

/// A piece that a contact group was solved for.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedPush {
    pub acceleration: Vector,
    pub slip_rate: Vector,
    pub duration: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedGroup {
    /// Their slots, in order.
    pub bodies: Vec<u32>,
    pub contacts: Vec<SavedContact>,
    pub is_pile: bool,
    /// If the pieces follow the chords of curves, each body's true velocity at their end, in two
    /// parts that sum to it: what it would roll off with, and 2/7 of its slip. Otherwise empty.
    pub end_rolling_velocities: Vec<Vector>,
    pub end_slipping_velocities: Vec<Vector>,
}

/// Two things that a group keeps apart.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedContact {
    /// Its slot.
    pub body: u32,
    /// The slot of a wall if `wall_part` is set, or else of a later body.
    pub other: u32,
    /// Which of the wall's lines, counting those of some length. An arc or a circle is one part.
    #[serde(deserialize_with = "Option::deserialize")]
    pub wall_part: Option<u32>,
    pub force: f64,
    /// Whether it carries a force or took an impulse in this step.
    pub is_loaded: bool,
    /// Whether its beginning has been reported.
    pub is_reported: bool,
}

/// A contact that an edit has ended, for the next step to report.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedEnding {
    /// Its handle, and where it was.
    pub body: u64,
    pub position: Vector,
    /// The handle of what it touched.
    pub other: u64,
    pub other_is_wall: bool,
}
