//! A lone body's whole path beside the reference's.

use std::fmt;

use masatsu::{Limit, Vec2};
use masatsu_reference::{Path, Scene, Vector, free_path, vector};

use super::truth::Doubt;
use super::{Question, world};

/// How far the path may stray, in radii, and how far off it may end, as a share of its length.
const STRAY: f64 = 1e-4;
const MISS: f64 = 1e-6;
/// The reference must agree with itself to this share of each.
const SELF_AGREEMENT: f64 = 0.05;
/// A change of launch and friction, which shows whether a path magnifies small errors.
const NUDGE: f64 = 1e-9;
const MOST_STEPS: usize = 100_000;
/// The moments compared in each piece.
const SAMPLES: u32 = 6;

/// How far one path is from another.
#[derive(Clone, Copy, Default)]
pub struct PathError {
    /// At its worst, in radii, and when that is.
    pub stray: f64,
    pub time: f64,
    /// Where it comes to rest, as a share of its length. A time limit is only one more moment of it.
    pub miss: f64,
}

impl fmt::Display for PathError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stray, time, miss } = self;
        write!(f, "strays {stray:.1e} radii at {time:.4} and ends {miss:.1e} of its length off")
    }
}

impl PathError {
    pub fn is_within(&self, share: f64) -> bool {
        self.stray <= share * STRAY && self.miss <= share * MISS
    }

    fn of(scene: &Scene, truth: &Path, places: impl Iterator<Item = (f64, Vector)>) -> Self {
        let radius = scene.bodies[0].radius;
        let comes_to_rest = scene.until.is_none_or(|until| truth.duration() < until * (1.0 - 1e-9));
        let (mut error, mut end) = (Self::default(), scene.bodies[0].position);
        for (time, place) in places {
            let stray = (place - truth.position_at(time)).length() / radius;
            if stray > error.stray {
                (error.stray, error.time) = (stray, time);
            }
            end = place;
        }
        if comes_to_rest {
            error.miss = (end - truth.end()).length() / truth.length().max(radius);
        }
        error
    }
}

impl Question {
    /// The engine's error, in the scene and in its copy.
    pub(super) fn path_errors(&self) -> Result<[PathError; 2], Doubt> {
        let truth = self.true_path()?;
        let plain = PathError::of(&self.scene, &truth, drawn(&self.scene));
        let turned = self.copy.of_scene(&self.scene);
        let turned_back = drawn(&turned).map(|(time, place)| (time, self.copy.undo(place)));
        Ok([plain, PathError::of(&self.scene, &truth, turned_back)])
    }

    fn true_path(&self) -> Result<Path, Doubt> {
        let truth = free_path(&self.scene, 0.05, MOST_STEPS).map_err(Doubt::Unfinished)?;
        for nudge in [NUDGE, -NUDGE] {
            let mut nudged = self.scene.clone();
            let body = &mut nudged.bodies[0];
            body.friction_scale *= 1.0 - nudge;
            // Not sideways, since static friction takes hold only of a body that goes straight back.
            body.velocity = body.velocity * (1.0 + nudge);
            body.spin = body.spin.map(|spin| spin * (1.0 + nudge));
            let other = free_path(&nudged, 0.13, MOST_STEPS).map_err(Doubt::Unfinished)?;
            let times = (1..=100).map(|part| other.duration() * f64::from(part) / 100.0);
            let places = times.map(|time| (time, other.position_at(time)));
            let error = PathError::of(&self.scene, &truth, places);
            if !error.is_within(SELF_AGREEMENT) {
                return Err(Doubt::Sensitive(error.miss));
            }
        }
        Ok(truth)
    }
}

/// Moments of the engine's path, ending with its last.
fn drawn(scene: &Scene) -> impl Iterator<Item = (f64, Vector)> + use<> {
    let world = world::trial("", scene).world;
    let body = world.bodies().next().expect("a scene has a body").id();
    let limit = Limit::REST.time(scene.until.unwrap_or(f64::INFINITY));
    let recording = world.predict(limit).expect("it has passed the audit").recording;
    let moments = recording.path(body).to_vec().into_iter().flat_map(|piece| {
        let time = move |part| {
            piece.start + (piece.end - piece.start) * f64::from(part) / f64::from(SAMPLES)
        };
        (1..=SAMPLES).map(time).map(move |time| (time, piece.position_at(time)))
    });
    moments.map(|(time, Vec2 { x, y })| (time, vector(x, y)))
}
