use super::shape::collect;
use crate::{Shape, Surface, Vec2};

/// An area of the floor, such as ice, sand or a scoring box.
///
/// A body feels the surface under its centre, and later zones lie on top. A coefficient that is
/// not set is the floor's. A zone that sets none only marks an area, and hides nothing below it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Zone {
    pub(crate) shape: Shape,
    pub(crate) friction: Option<f64>,
    pub(crate) rolling_friction: Option<f64>,
    pub(crate) spin_friction: Option<f64>,
}

impl Zone {
    fn new(shape: Shape) -> Self {
        Self { shape, friction: None, rolling_friction: None, spin_friction: None }
    }

    /// A polygon. Its outline may touch or cross itself: the inside is by the even-odd rule.
    pub fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::new(Shape::Polygon { points: collect(points) })
    }

    /// A circle.
    pub fn circle(center: impl Into<Vec2>, radius: f64) -> Self {
        Self::new(Shape::Circle { center: center.into(), radius })
    }

    /// Sets its sliding friction.
    pub fn friction(self, friction: f64) -> Self {
        Self { friction: Some(friction), ..self }
    }

    /// Sets its rolling friction.
    pub fn rolling_friction(self, rolling_friction: f64) -> Self {
        Self { rolling_friction: Some(rolling_friction), ..self }
    }

    /// Sets its friction on spin about the vertical.
    pub fn spin_friction(self, spin_friction: f64) -> Self {
        Self { spin_friction: Some(spin_friction), ..self }
    }

    /// Its outline: a polygon or a circle.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Its sliding friction, if set.
    pub fn get_friction(&self) -> Option<f64> {
        self.friction
    }

    /// Its rolling friction, if set.
    pub fn get_rolling_friction(&self) -> Option<f64> {
        self.rolling_friction
    }

    /// Its friction on spin about the vertical, if set.
    pub fn get_spin_friction(&self) -> Option<f64> {
        self.spin_friction
    }

    /// What a body on it feels, unless it only marks an area.
    pub(crate) fn surface(&self, floor: &Surface) -> Option<Surface> {
        self.friction.or(self.rolling_friction).or(self.spin_friction)?;
        let surface = Surface::new(self.friction.unwrap_or(floor.get_friction()))
            .rolling_friction(self.rolling_friction.unwrap_or(floor.get_rolling_friction()))
            .spin_friction(self.spin_friction.unwrap_or(floor.get_spin_friction()));
        Some(surface)
    }
}
