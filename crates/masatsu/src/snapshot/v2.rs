//! Version 2 of the snapshot format, which adds slopes, forces, drives, belts, bumpers and the like.
//!
//! The rules and words of [version 1](super::v1) hold here too. Its fields come first, unchanged.
//! Each that follows has a default that means what version 1 meant, so these types read a named
//! file of either version, even if its `version` comes last.
//!
//! Until this version is released, a new field goes at the end of its struct with
//! `#[serde(default)]`. To give one to a type that is borrowed from version 1, copy the type here.

use alloc::boxed::Box;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

pub(super) use super::v1::{
    SavedArc, SavedCircle, SavedContact, SavedEnding, SavedPush, SavedShape,
};

pub(super) const VERSION: u32 = 2;

/// Those that [`SavedWorld`] adds to version 1's.
pub(super) const NEW_FIELDS: &[&str] = &["ground", "rolling_friction_while_sliding"];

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
    /// One whose bodies are held has no end velocities. A body on a crease needs no contact.
    pub contact_groups: Vec<SavedGroup>,
    /// Only version 1 wrote any.
    pub leaning_pairs: Vec<[u32; 2]>,
    pub ended_contacts: Vec<SavedEnding>,

    #[serde(default)]
    pub ground: SavedGround,
    #[serde(default)]
    pub rolling_friction_while_sliding: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedGroup {
    pub bodies: Vec<u32>,
    pub contacts: Vec<SavedContact>,
    pub is_pile: bool,
    /// At the end of the step.
    pub end_rolling_velocities: Vec<Vector>,
    pub end_slipping_velocities: Vec<Vector>,

    /// If the step is drawn as two pieces of one length, then for each body: its true accelerations
    /// at the start and those of its second piece, each in those two parts and less those of its first.
    #[serde(default)]
    pub bends: Vec<[Vector; 4]>,
    #[serde(default)]
    pub is_first_half: bool,
}

/// What the floor or a zone sets besides its three frictions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedGround {
    pub static_friction: Option<f64>,
    pub slope: Option<Vector>,
    /// As a belt.
    pub velocity: Option<Vector>,
    pub drag: Option<f64>,
    /// Rows of a speed and a value. A table takes the place of its friction.
    pub friction_table: Option<Vec<[f64; 2]>>,
    pub rolling_friction_table: Option<Vec<[f64; 2]>>,
    /// They take the place of the slope.
    pub heights: Option<SavedHeights>,
    #[serde(default)]
    pub curl: Option<f64>,
    #[serde(default)]
    pub curl_table: Option<Vec<[f64; 2]>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedHeights {
    pub min: Vector,
    pub max: Vector,
    /// Each runs along +x, and the first is at the least y.
    pub rows: Vec<Vec<f64>>,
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

    /// Only its own, and nothing that it takes from the floor.
    #[serde(default)]
    pub ground: SavedGround,
    #[serde(default)]
    pub tag: u64,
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

    #[serde(default)]
    pub is_off: bool,
    #[serde(default)]
    pub kick: f64,
    #[serde(default)]
    pub is_one_way: bool,
    /// The x and y of its velocity, those of its pivot, its spin, how long it goes each way or
    /// zero, and two numbers whose sum is when that motion began.
    #[serde(default)]
    pub motion: Option<Vec<f64>>,
    /// Where earlier motions left it: a turn about the origin in radians, then a shift's x and y.
    #[serde(default)]
    pub pose: Option<[f64; 3]>,
    /// Rows of a speed and a value. A table takes the place of its number.
    #[serde(default)]
    pub restitution_table: Option<Vec<[f64; 2]>>,
    #[serde(default)]
    pub grip_table: Option<Vec<[f64; 2]>>,
    #[serde(default)]
    pub nose_height: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedHole {
    pub center: Vector,
    pub radius: f64,
    #[serde(deserialize_with = "Option::deserialize")]
    pub max_speed: Option<f64>,

    #[serde(default)]
    pub tag: u64,
    /// The corners of one that is not round. They take the place of the centre and radius.
    #[serde(default)]
    pub points: Option<Vec<Vector>>,
    #[serde(default)]
    pub has_lip: bool,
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
    /// How a ball's lowest point moves. It rolls if that is as the belt does.
    pub slip: Vector,
    /// Spin about the vertical, times the radius.
    pub twist: f64,
    /// Set if and only if it is in a contact group that does not hold it still.
    #[serde(deserialize_with = "Option::deserialize")]
    pub push: Option<SavedPush>,
    /// How much it has been rattling.
    pub chatter: f64,
    /// The slots of the zones that it is in, in order.
    pub zones: Vec<u32>,
    /// The handle of the hole that took it, which may since have been removed.
    #[serde(deserialize_with = "Option::deserialize")]
    pub sunk_in: Option<u64>,

    /// How much it has been jostled.
    #[serde(default)]
    pub jostling: f64,
    #[serde(default)]
    pub force: Vector,
    /// How fast its twist falls in a push or a piece. Unless set, it is as on a level floor.
    #[serde(default)]
    pub twisting: Option<f64>,
    /// With neither this nor a push, it moves under steady friction on a level floor.
    #[serde(default)]
    pub piece: Option<Box<SavedPiece>>,
    /// The x and y of its velocity, and its most force.
    #[serde(default)]
    pub drive: Option<[f64; 3]>,
    /// The walls that have crushed it and are not yet clear, in order: each one's slot, and 1 if
    /// the body is not clear inside it, or else 0.
    #[serde(default)]
    pub passing_walls: Vec<[u32; 2]>,
    /// As a wall's.
    #[serde(default)]
    pub restitution_table: Option<Vec<[f64; 2]>>,
    #[serde(default)]
    pub grip_table: Option<Vec<[f64; 2]>>,
    /// The holes with a lip that it entered before its piece began, in order: each one's slot, and
    /// how far the line of entry passed from its centre, in its radii.
    #[serde(default)]
    pub entries: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum SavedKind {
    Disc,
    Ball,
    Puck,
}

/// The piece of a free body under any other law, or of one that a contact group holds still.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedPiece {
    pub acceleration: Vector,
    pub slip_rate: Vector,
    /// Set unless it never ends.
    pub duration: Option<f64>,
    pub end: SavedEnd,
    /// Set if and only if it is a line or a half of a curve.
    pub course: Option<SavedCourse>,
    /// Whether it is in a contact group.
    pub is_held: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum SavedEnd {
    Never,
    /// It stays where it is until its twist is gone.
    Spin,
    /// It is exact, up to a stop or a kink in its law.
    Line,
    /// A step along a curve is drawn as two pieces of one length. These end the first and second.
    Midway,
    Curve,
}

/// The true motion at both ends of a line, or of a step along a curve.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedCourse {
    pub position: Vector,
    pub velocity: Vector,
    pub slip: Vector,
    pub twist: f64,
    pub end_velocity: Vector,
    pub end_slip: Vector,
    /// The length to try first for the next step, or zero to guess.
    pub next_duration: f64,
    /// The way along curves since the last event, which sets the errors allowed.
    #[serde(default)]
    pub travelled: f64,
    /// Set for a puck whose spin tells on its path.
    #[serde(default)]
    pub end_twist: Option<f64>,
}
