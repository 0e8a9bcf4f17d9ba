//! Between the engine's floor and Bevy's world.

use bevy_math::{DVec2, Quat, Vec2, Vec3};
use masatsu::{Launch, Pose, Shape, Shot};

/// The most that one straight stretch of an [outline](Space::outline) turns round an arc.
const DEGREES_A_STRETCH: f64 = 5.0;

/// How the engine's floor lies in Bevy's xy plane.
///
/// The two share an origin, so points and velocities convert alike. A level whose y runs down is
/// turned over, to appear as it was drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    pub(crate) pixels_per_unit: f64,
    pub(crate) y_down: bool,
}

impl Space {
    /// How long one of the engine's units is in Bevy's world.
    pub fn pixels_per_unit(self) -> f64 {
        self.pixels_per_unit
    }

    /// One of the engine's vectors in Bevy's world.
    pub fn to_bevy(self, vector: impl Into<masatsu::Vec2>) -> Vec2 {
        let vector = vector.into() * self.pixels_per_unit;
        DVec2::new(vector.x, self.mirror(vector.y)).as_vec2()
    }

    /// One of Bevy's vectors on the engine's floor.
    pub fn to_floor(self, vector: impl ToFloor<masatsu::Vec2>) -> masatsu::Vec2 {
        vector.to_floor(self)
    }

    /// Points along a shape in Bevy's world, to draw. A closed one ends where it began.
    pub fn outline(self, shape: &Shape) -> Vec<Vec2> {
        let arc = |center: masatsu::Vec2, radius: f64, from: f64| {
            let sweep = shape.sweep_degrees().unwrap_or(360.0);
            let stretches = (sweep / DEGREES_A_STRETCH).ceil() as u32;
            let degrees = |index| from + sweep * f64::from(index) / f64::from(stretches);
            let point = |index| masatsu::Vec2::from_angle(degrees(index).to_radians()) * radius;
            (0..=stretches).map(|index| self.to_bevy(center + point(index))).collect()
        };
        match shape {
            Shape::Polyline { points, .. } => points.iter().map(|&it| self.to_bevy(it)).collect(),
            Shape::Polygon { points, .. } => {
                points.iter().chain(points.first()).map(|&it| self.to_bevy(it)).collect()
            }
            Shape::Circle { center, radius, .. } => arc(*center, *radius, 0.0),
            Shape::Arc { center, radius, degrees, .. } => arc(*center, *radius, degrees[0]),
            _ => Vec::new(),
        }
    }

    /// Where something at this place in Bevy's world stands on the floor.
    pub(crate) fn pose(self, position: Vec2, rotation: Quat) -> Pose {
        let mut pose = Pose::default();
        pose.shift = self.to_floor(position);
        pose.angle = self.to_floor((rotation * Vec3::X).truncate()).to_angle();
        pose
    }

    /// An angle on the floor as a rotation in Bevy's world.
    pub(crate) fn rotation(self, angle: f64) -> Quat {
        let half = masatsu::Vec2::from_angle(angle / 2.0);
        self.orientation([0.0, 0.0, half.y, half.x])
    }

    pub(crate) fn orientation(self, [x, y, z, w]: [f64; 4]) -> Quat {
        Quat::from_array([self.mirror(x), y, self.mirror(z), w].map(|it| it as f32))
    }

    /// Subtracts from zero, since negating would give −0, whose bits are not those of a scene's 0.
    fn mirror(self, value: f64) -> f64 {
        if self.y_down { 0.0 - value } else { value }
    }
}

/// What a call may be given where the engine needs a `T`.
///
/// Bevy's `Vec2` and `DVec2` are taken to be in Bevy's world, and are converted. Arrays and the
/// engine's own types are on the floor already, and keep every bit.
pub trait ToFloor<T> {
    /// The same in the engine's units and axes.
    fn to_floor(self, space: Space) -> T;
}

impl ToFloor<masatsu::Vec2> for DVec2 {
    fn to_floor(self, space: Space) -> masatsu::Vec2 {
        masatsu::Vec2::new(self.x, space.mirror(self.y)) / space.pixels_per_unit
    }
}

impl ToFloor<masatsu::Vec2> for Vec2 {
    fn to_floor(self, space: Space) -> masatsu::Vec2 {
        space.to_floor(self.as_dvec2())
    }
}

impl ToFloor<masatsu::Vec2> for masatsu::Vec2 {
    fn to_floor(self, _: Space) -> masatsu::Vec2 {
        self
    }
}

impl ToFloor<masatsu::Vec2> for [f64; 2] {
    fn to_floor(self, _: Space) -> masatsu::Vec2 {
        self.into()
    }
}

impl<V: ToFloor<masatsu::Vec2>> ToFloor<Launch> for V {
    fn to_floor(self, space: Space) -> Launch {
        Launch::new(space.to_floor(self))
    }
}

impl ToFloor<Launch> for Launch {
    fn to_floor(self, _: Space) -> Launch {
        self
    }
}

impl ToFloor<Launch> for Shot {
    fn to_floor(self, _: Space) -> Launch {
        self.launch()
    }
}
