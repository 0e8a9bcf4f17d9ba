//! Crowds that something presses together all the time.

use std::f64::consts::PI;
use std::fmt;

use anyhow::Result;
use masatsu::{Body, Drive, Surface, Vec2, Wall, World};
use masatsu_soak::Random;

use crate::report::number;
use crate::scenes::CROWD_RADIUS;

pub const FRAME: f64 = 1.0 / 60.0;
const FRICTION: f64 = 0.2;
/// The share of its box that a herd covers.
const COVER: f64 = 0.35;
const PLOUGH_RADIUS: f64 = 5.5;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Every disc is driven toward a point that circles the middle.
    Herd,
    /// A heavy disc is driven into a pen of others.
    Plough,
    /// The floor is too steep for them.
    Landslide,
    /// The same for twice as long, so that the heap settles.
    Heap,
}

/// A kind, a number of discs and their restitution.
pub struct Recipe(Kind, usize, f64);

pub const CROWDS: [Recipe; 9] = [
    Recipe(Kind::Herd, 300, 0.0),
    Recipe(Kind::Herd, 300, 0.9),
    Recipe(Kind::Herd, 3000, 0.0),
    Recipe(Kind::Plough, 200, 0.0),
    Recipe(Kind::Plough, 200, 0.9),
    Recipe(Kind::Landslide, 300, 0.0),
    Recipe(Kind::Landslide, 300, 0.9),
    Recipe(Kind::Landslide, 3000, 0.0),
    Recipe(Kind::Heap, 300, 0.0),
];

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(kind, count, restitution) = self;
        let name = match kind {
            Kind::Herd => "herd",
            Kind::Plough => "plough",
            Kind::Landslide => "landslide",
            Kind::Heap => "settling heap",
        };
        write!(f, "{name} of {}, restitution {restitution}", number(*count as f64))
    }
}

pub struct Crowd {
    pub world: World,
    kind: Kind,
    size: Vec2,
}

impl Crowd {
    pub fn new(&Recipe(kind, count, restitution): &Recipe) -> Result<Self> {
        let is_steep = matches!(kind, Kind::Landslide | Kind::Heap);
        let slope = if is_steep { [0.1, 0.5] } else { [0.0; 2] };
        let mut world = World::new(Surface::new(FRICTION).slope(slope))?;
        let side = (count as f64 * PI * CROWD_RADIUS * CROWD_RADIUS / COVER).sqrt();
        let (rows, pitch) = match kind {
            Kind::Plough => (10, 1.16),
            _ => (count.isqrt() + 1, side / (count.isqrt() + 1) as f64),
        };
        let filled = Vec2::new(count.div_ceil(rows) as f64, rows as f64) * pitch;
        let size = filled + Vec2::new(if kind == Kind::Plough { 13.0 } else { 0.0 }, 0.0);
        world.add_wall(Wall::polygon([
            [0.0, 0.0],
            [size.x, 0.0],
            [size.x, size.y],
            [0.0, size.y],
        ]))?;
        let (mut random, play) = (Random::new(1, 0), 0.25 * (pitch - 2.0 * CROWD_RADIUS));
        for number in 0..count {
            let cell = Vec2::new((number / rows) as f64 + 0.5, (number % rows) as f64 + 0.5);
            let disc = Body::disc(CROWD_RADIUS).mass(1.0).restitution(restitution);
            world.add_body(disc.at(cell * pitch + random.point(Vec2::new(play, play))))?;
        }
        if kind == Kind::Plough {
            let plough = Body::disc(PLOUGH_RADIUS).mass(100.0).restitution(restitution);
            world.add_body(plough.at([filled.x + 6.0, 0.5 * size.y]))?;
        }
        Ok(Self { world, kind, size })
    }

    pub fn frames(&self) -> usize {
        if self.kind == Kind::Heap { 480 } else { 240 }
    }

    /// The drive that a body at `position` is given as a frame begins, if any.
    pub fn drive(&self, frame: usize, radius: f64, position: Vec2) -> Option<Drive> {
        let heading = Vec2::from_angle(frame as f64 * FRAME);
        match self.kind {
            Kind::Herd => {
                let goal = self.size * 0.5 + heading * (0.15 * self.size.x);
                Some(Drive::new((goal - position).normalize_or_zero() * 4.0, 5.0))
            }
            Kind::Plough if radius == PLOUGH_RADIUS => {
                Some(Drive::new([-8.0, 0.1 * heading.y], 700.0))
            }
            _ => None,
        }
    }
}
