//! What a player means to do with the cue, and how far the arm strays from it.

use masatsu::Strike;

use crate::error::{Error, require};
use crate::random::Random;

/// The five numbers of a shot. It converts into a [`Strike`], with a miscue clipped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// The direction, from +x toward +y.
    pub degrees: f64,
    /// The cue's speed, in metres a second.
    pub speed: f64,
    /// How far right of the centre the tip lands, in ball radii.
    pub side: f64,
    /// How far above the centre: follow if positive, and draw if negative.
    pub height: f64,
    /// How far the butt is raised, in degrees.
    pub elevation: f64,
}

impl Stroke {
    /// A level cue through the ball's centre.
    pub const fn new(degrees: f64, speed: f64) -> Self {
        Self { degrees, speed, side: 0.0, height: 0.0, elevation: 0.0 }
    }

    /// The same, with a tip that would miscue drawn in to where it holds.
    fn clipped(self) -> Self {
        let [side, height] = Strike::from(self).get_offset();
        Self { side, height, ..self }
    }
}

impl From<Stroke> for Strike {
    fn from(stroke: Stroke) -> Self {
        let (sin, cos) = libm::sincos(stroke.degrees.to_radians());
        let strike = Self::new([cos, sin], stroke.speed).elevation(stroke.elevation);
        strike.offset(stroke.side, stroke.height).clipped()
    }
}

/// A player's error: independent normal errors in direction, speed, side and height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Noise {
    angle: f64,
    speed: f64,
    tip: f64,
}

/// A quarter of a degree, 3% of the speed and 0.02 radii, as [`masatsu::Aim`] assumes.
impl Default for Noise {
    fn default() -> Self {
        Self { angle: 0.25, speed: 0.03, tip: 0.02 }
    }
}

impl Noise {
    /// Standard deviations: `angle` in degrees, `speed` as a share of itself, and `tip` in radii.
    ///
    /// # Errors
    ///
    /// Unless `angle` is from 0 to 180, and the others from 0 to 1.
    pub fn new(angle: f64, speed: f64, tip: f64) -> Result<Self, Error> {
        let errors = [("angle", angle, 180.0), ("speed", speed, 1.0), ("tip", tip, 1.0)];
        for (name, error, most) in errors {
            let is_in_range = (0.0..=most).contains(&error);
            require!(is_in_range, "the {name} noise must be from 0 to {most}, not {error:?}");
        }
        Ok(Self { angle, speed, tip })
    }

    /// The stroke that is played when `meant` is meant. Give each shot a seed of its own.
    ///
    /// A miscue is clipped both before and after, so aiming beyond the limit hides no error.
    pub fn apply(self, meant: Stroke, seed: u64) -> Stroke {
        let (meant, mut random) = (meant.clipped(), Random::new(seed));
        let ([angle, speed], [side, height]) = (random.normals(), random.normals());
        let played = Stroke {
            degrees: meant.degrees + self.angle * angle,
            speed: meant.speed * (1.0 + self.speed * speed).max(0.0),
            side: meant.side + self.tip * side,
            height: meant.height + self.tip * height,
            ..meant
        };
        played.clipped()
    }
}
