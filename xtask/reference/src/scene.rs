//! What is simulated. Each field means what the key of that name does in a scene file.
#![allow(missing_docs)]

use crate::Vector;

/// A floor and what is on it.
#[derive(Clone, Debug)]
pub struct Scene {
    pub gravity: f64,
    pub until: Option<f64>,
    pub floor: Surface,
    pub bodies: Vec<Body>,
    pub walls: Vec<Wall>,
    pub zones: Vec<Zone>,
    pub holes: Vec<Hole>,
}

impl Scene {
    /// A bare floor under a gravity of 1.
    pub fn new(floor: Surface) -> Self {
        Self {
            gravity: 1.0,
            until: None,
            floor,
            bodies: Vec::new(),
            walls: Vec::new(),
            zones: Vec::new(),
            holes: Vec::new(),
        }
    }
}

/// Coefficients of friction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    pub friction: f64,
    pub rolling_friction: f64,
    pub spin_friction: f64,
}

/// A disc only slides; a ball slides, rolls and spins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Disc,
    Ball,
}

/// A body at time 0.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub kind: Kind,
    pub radius: f64,
    pub mass: f64,
    pub restitution: f64,
    pub friction_scale: f64,
    pub grip: f64,
    pub position: Vector,
    pub velocity: Vector,
    pub spin: [f64; 3],
}

impl Body {
    /// At rest, with a scene file's defaults.
    pub fn new(kind: Kind, radius: f64, position: Vector) -> Self {
        Self {
            kind,
            radius,
            mass: 1.0,
            restitution: 0.9,
            friction_scale: 1.0,
            grip: 0.0,
            position,
            velocity: Vector::ZERO,
            spin: [0.0; 3],
        }
    }
}

/// A fixed, two-sided line with no thickness.
#[derive(Clone, Debug)]
pub struct Wall {
    pub shape: WallShape,
    pub restitution: f64,
    pub grip: f64,
}

/// The line that a wall follows.
#[derive(Clone, Debug)]
pub enum WallShape {
    Polyline { points: Vec<Vector>, closed: bool },
    Circle { center: Vector, radius: f64 },
    Arc { center: Vector, radius: f64, degrees: [f64; 2] },
}

/// An area of other friction. What it leaves unset comes from the floor.
#[derive(Clone, Debug)]
pub struct Zone {
    pub outline: Outline,
    pub friction: Option<f64>,
    pub rolling_friction: Option<f64>,
    pub spin_friction: Option<f64>,
}

/// The edge of an area, which counts as inside it. A polygon's inside is by the even-odd rule.
#[derive(Clone, Debug)]
pub enum Outline {
    Polygon { points: Vec<Vector> },
    Circle { center: Vector, radius: f64 },
}

/// It takes a body whose centre is in it, if that is slow enough.
#[derive(Clone, Copy, Debug)]
pub struct Hole {
    pub center: Vector,
    pub radius: f64,
    pub max_speed: Option<f64>,
}
