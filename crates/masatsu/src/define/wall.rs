use super::ImpactTables;
use super::shape::collect;
use crate::error::{check_restitution, non_negative, positive};
use crate::{Error, Layers, Pose, Shape, SpeedTable, Vec2, WallMotion};

/// A wall. It has no thickness, and two sides unless it is [one-way](Self::one_way).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Wall {
    pub(crate) shape: Shape,
    pub(crate) restitution: f64,
    pub(crate) grip: f64,
    pub(crate) tables: ImpactTables,
    pub(crate) nose_height: Option<f64>,
    pub(crate) kick: f64,
    pub(crate) one_way: bool,
    pub(crate) motion: Option<WallMotion>,
    pub(crate) tag: u64,
    pub(crate) layers: Layers,
    pub(crate) enabled: bool,
}

impl Wall {
    fn new(shape: Shape) -> Self {
        Self {
            shape,
            restitution: 1.0,
            grip: 0.0,
            tables: ImpactTables::default(),
            nose_height: None,
            kick: 0.0,
            one_way: false,
            motion: None,
            tag: 0,
            layers: Layers::ALL,
            enabled: true,
        }
    }

    /// One straight line.
    pub fn segment(start: impl Into<Vec2>, end: impl Into<Vec2>) -> Self {
        Self::polyline([start.into(), end.into()])
    }

    /// Straight lines from each point to the next.
    pub fn polyline(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::new(Shape::Polyline { points: collect(points) })
    }

    /// Straight lines from each point to the next, and from the last back to the first.
    pub fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::new(Shape::Polygon { points: collect(points) })
    }

    /// A whole circle: a peg from outside, a ring from inside.
    pub fn circle(center: impl Into<Vec2>, radius: f64) -> Self {
        Self::new(Shape::Circle { center: center.into(), radius })
    }

    /// Part of a circle, turning from +x toward +y. From 270° to 90° passes through 0°.
    pub fn arc(center: impl Into<Vec2>, radius: f64, from_degrees: f64, to_degrees: f64) -> Self {
        Self::new(Shape::Arc { center: center.into(), radius, degrees: [from_degrees, to_degrees] })
    }

    /// Sets how well things bounce off it, from 0 to 1. The default is 1.
    pub fn restitution(mut self, restitution: f64) -> Self {
        (self.restitution, self.tables.restitution) = (restitution, None);
        self
    }

    /// Sets its restitution against the closing speed.
    pub fn restitution_table(mut self, table: SpeedTable) -> Self {
        (self.restitution, self.tables.restitution) = (table.at(0.0), Some(table));
        self
    }

    /// Sets its friction against a ball or a puck in an impact. The default is 0.
    pub fn grip(mut self, grip: f64) -> Self {
        (self.grip, self.tables.grip) = (grip, None);
        self
    }

    /// Sets its grip against the speed of the slip.
    pub fn grip_table(mut self, table: SpeedTable) -> Self {
        (self.grip, self.tables.grip) = (table.at(0.0), Some(table));
        self
    }

    /// Makes it a cushion, which meets a ball at this height above the floor. By default it meets
    /// each ball at its equator.
    pub fn nose_height(self, height: impl Into<Option<f64>>) -> Self {
        Self { nose_height: height.into(), ..self }
    }

    /// Makes it a bumper, which adds this speed to the rebound from each impact. The default is 0.
    pub fn kick(self, kick: f64) -> Self {
        Self { kick, ..self }
    }

    /// Makes it stop only bodies that come from its left, looking along its points with y up. A
    /// circle or an arc stops those from inside. A body that overlaps it passes until it is clear.
    pub fn one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    /// Makes it slide or turn, from the moment that it is added. By default it is fixed.
    pub fn motion(self, motion: impl Into<Option<WallMotion>>) -> Self {
        Self { motion: motion.into(), ..self }
    }

    /// Sets a number of your own, which the engine only keeps.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Sets what it collides with.
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Switches it on or off. One that is off touches nothing. The default is on.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Its outline as it was given. [`World::wall_pose`](crate::World::wall_pose) says where that has moved to.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// How well things bounce off it, at no speed.
    pub fn get_restitution(&self) -> f64 {
        self.restitution
    }

    /// Its restitution against speed, if it has a table.
    pub fn get_restitution_table(&self) -> Option<&SpeedTable> {
        self.tables.restitution.as_ref()
    }

    /// Its friction against a ball or a puck, at no speed.
    pub fn get_grip(&self) -> f64 {
        self.grip
    }

    /// Its grip against speed, if it has a table.
    pub fn get_grip_table(&self) -> Option<&SpeedTable> {
        self.tables.grip.as_ref()
    }

    /// The height at which it meets a ball, if set.
    pub fn get_nose_height(&self) -> Option<f64> {
        self.nose_height
    }

    /// The speed that it adds to a rebound.
    pub fn get_kick(&self) -> f64 {
        self.kick
    }

    /// Whether it stops bodies from one side only.
    pub fn is_one_way(&self) -> bool {
        self.one_way
    }

    /// How it moves.
    pub fn get_motion(&self) -> Option<WallMotion> {
        self.motion
    }

    /// Your number.
    pub fn get_tag(&self) -> u64 {
        self.tag
    }

    /// What it collides with.
    pub fn get_layers(&self) -> Layers {
        self.layers
    }

    /// Whether it is switched on.
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// The same wall, turned and moved, with its motion.
    pub fn posed(&self, pose: Pose) -> Self {
        let motion = self.motion.map(|motion| {
            motion.pivot(pose.place(motion.get_pivot())).velocity(pose.turn(motion.get_velocity()))
        });
        Self { shape: self.shape.posed(pose), motion, ..self.clone() }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_restitution(self.restitution)?;
        self.tables.check()?;
        positive("nose_height", self.nose_height.unwrap_or(1.0))?;
        non_negative("kick", self.kick)?;
        non_negative("grip", self.grip)?;
        self.motion.unwrap_or_default().check()
    }
}
