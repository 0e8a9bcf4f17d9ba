//! Whether a path comes too close to something, at any moment and not just at samples.
//!
//! A path strays from its chord by at most |a|·h²/8, so a chord that is clear by that much more
//! clears it. Otherwise it is halved. This shares no method with the engine's root finding.

use masatsu::{Piece, Shape, Vec2};

/// A smooth path, from age 0 to its duration.
pub trait Curve {
    fn duration(&self) -> f64;

    fn at(&self, age: f64) -> Vec2;

    /// No less than its greatest acceleration between two ages.
    fn bend(&self, from: f64, to: f64) -> f64;

    /// An age at which it is nearer to the feature than `least`, and how near, if there is one.
    /// Misses of less than `resolution` may pass.
    fn comes_within(&self, least: f64, of: &Feature, resolution: f64) -> Option<(f64, f64)> {
        self.search(0.0, self.duration(), least, of, resolution)
    }

    fn search(&self, t0: f64, t1: f64, least: f64, of: &Feature, res: f64) -> Option<(f64, f64)> {
        let sag = self.bend(t0, t1) * (t1 - t0) * (t1 - t0) / 8.0;
        let distance = of.distance_to_chord(self.at(t0), self.at(t1));
        let middle = 0.5 * (t0 + t1);
        if distance - sag >= least {
            None
        } else if distance + sag < least && sag < 0.01 * (least - distance) {
            Some((middle, distance))
        } else if sag < res {
            (distance + sag < least).then_some((middle, distance))
        } else {
            self.search(t0, middle, least, of, res)
                .or_else(|| self.search(middle, t1, least, of, res))
        }
    }
}

/// Motion at constant acceleration, between two times of the world's clock.
#[derive(Clone, Copy)]
pub struct Parabola {
    position: Vec2,
    velocity: Vec2,
    acceleration: Vec2,
    start: f64,
    end: f64,
}

impl Parabola {
    pub fn of(piece: &Piece) -> Self {
        let Piece { position, velocity, acceleration, start, end, .. } = *piece;
        Self { position, velocity, acceleration, start, end }
    }

    pub fn still(position: Vec2, start: f64, end: f64) -> Self {
        Self { position, velocity: Vec2::ZERO, acceleration: Vec2::ZERO, start, end }
    }

    pub fn between(self, start: f64, end: f64) -> Self {
        let age = start - self.start;
        Self { position: self.at(age), velocity: self.velocity_at(age), start, end, ..self }
    }

    pub fn seen_from(self, other: Self) -> Self {
        Self {
            position: self.position - other.position,
            velocity: self.velocity - other.velocity,
            acceleration: self.acceleration - other.acceleration,
            ..self
        }
    }

    pub fn start(&self) -> f64 {
        self.start
    }

    pub fn end(&self) -> f64 {
        self.end
    }

    pub fn velocity_at(&self, age: f64) -> Vec2 {
        self.velocity + self.acceleration * age
    }

    pub fn acceleration(&self) -> Vec2 {
        self.acceleration
    }
}

impl Curve for Parabola {
    fn duration(&self) -> f64 {
        self.end - self.start
    }

    fn at(&self, age: f64) -> Vec2 {
        self.position + self.velocity * age + self.acceleration * (0.5 * age * age)
    }

    fn bend(&self, _: f64, _: f64) -> f64 {
        self.acceleration.length()
    }
}

/// A simple part of a wall, or a point.
#[derive(Clone, Copy)]
pub enum Feature {
    Point(Vec2),
    Segment(Vec2, Vec2),
    /// It turns through `sweep` degrees from `from`.
    Arc {
        center: Vec2,
        radius: f64,
        from: f64,
        sweep: f64,
    },
}

impl Feature {
    pub fn all_of(shape: &Shape) -> Vec<Self> {
        let sides = |points: &[Vec2], count: usize| {
            (0..count).map(|i| Self::Segment(points[i], points[(i + 1) % points.len()])).collect()
        };
        match *shape {
            Shape::Polyline { ref points, .. } => sides(points, points.len() - 1),
            Shape::Polygon { ref points, .. } => sides(points, points.len()),
            Shape::Circle { center, radius, .. } => {
                vec![Self::Arc { center, radius, from: 0.0, sweep: 360.0 }]
            }
            Shape::Arc { center, radius, degrees: [from, to], .. } => {
                let end = |degrees: f64| center + Vec2::from_angle(degrees.to_radians()) * radius;
                let sweep = 360.0 - (from - to).rem_euclid(360.0);
                let arc = Self::Arc { center, radius, from, sweep };
                vec![arc, Self::Point(end(from)), Self::Point(end(to))]
            }
            _ => panic!("the audit does not know {shape:?}"),
        }
    }

    /// No more than the distance to a point, and quick to find.
    pub fn distance_to(&self, point: Vec2) -> f64 {
        match *self {
            Self::Point(own) => own.distance(point),
            Self::Segment(a, b) => nearest(a, b, point).distance(point),
            Self::Arc { center, radius, .. } => (center.distance(point) - radius).abs(),
        }
    }

    /// Its nearest point, unless that is an end of an arc.
    pub fn foot(&self, point: Vec2) -> Option<Vec2> {
        match *self {
            Self::Point(own) => Some(own),
            Self::Segment(a, b) => Some(nearest(a, b, point)),
            Self::Arc { center, radius, from, sweep } => {
                let angle = (point - center).to_angle();
                ((angle.to_degrees() - from).rem_euclid(360.0) <= sweep)
                    .then(|| center + Vec2::from_angle(angle) * radius)
            }
        }
    }

    fn distance_to_chord(&self, a: Vec2, b: Vec2) -> f64 {
        match *self {
            Self::Point(point) => nearest(a, b, point).distance(point),
            Self::Segment(c, d) => {
                let splits = |p: Vec2, q: Vec2, r: Vec2, s: Vec2| {
                    (q - p).perp_dot(r - p) * (q - p).perp_dot(s - p) < 0.0
                };
                let apart = [(a, b, c), (a, b, d), (c, d, a), (c, d, b)]
                    .map(|(p, q, point)| (nearest(p, q, point) - point).length_squared());
                // Rounding makes chords on the wall's own line seem to cross it, however far off.
                let along = |p: Vec2| (p - c).dot(d - c) / (d - c).length_squared();
                let abreast = along(a).max(along(b)) >= 0.0 && along(a).min(along(b)) <= 1.0;
                if abreast && splits(a, b, c, d) && splits(c, d, a, b) {
                    0.0
                } else {
                    apart.into_iter().fold(f64::INFINITY, f64::min).sqrt()
                }
            }
            // An arc's ends are features of their own, so only radial distances count here.
            Self::Arc { center, radius, from, sweep } => {
                let along = (b - a).normalize_or_zero();
                let foot = a + along * (center - a).dot(along);
                let half = (radius * radius - (foot - center).length_squared()).max(0.0).sqrt();
                [a, b, foot, foot - along * half, foot + along * half]
                    .into_iter()
                    .map(|candidate| nearest(a, b, candidate) - center)
                    .filter(|ray| {
                        sweep == 360.0
                            || (ray.to_angle().to_degrees() - from).rem_euclid(360.0) <= sweep
                    })
                    .map(|ray| (ray.length() - radius).abs())
                    .fold(f64::INFINITY, f64::min)
            }
        }
    }
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
fn nearest(a: Vec2, b: Vec2, point: Vec2) -> Vec2 {
    let span = (b - a).length_squared();
    if span == 0.0 { a } else { a + (b - a) * ((point - a).dot(b - a) / span).clamp(0.0, 1.0) }
}

#[cfg(test)]
mod tests {
    use masatsu::Wall;

    use super::*;

    /// From (-1, 0) to (1, 0) by way of (0, 1).
    const LOB: Parabola = Parabola {
        position: Vec2::new(-1.0, 0.0),
        velocity: Vec2::new(1.0, 2.0),
        acceleration: Vec2::new(0.0, -2.0),
        start: 0.0,
        end: 2.0,
    };

    fn is_within(least: f64, wall: &Wall) -> bool {
        Feature::all_of(wall.shape())
            .iter()
            .any(|part| LOB.comes_within(least, part, 1e-12).is_some())
    }

    #[test]
    fn a_graze_in_mid_flight_is_told_from_a_miss() {
        for wall in [
            Wall::segment([-5.0, 1.5], [5.0, 1.5]),
            Wall::segment([0.0, 1.5], [0.0, 3.0]),
            Wall::circle([0.0, 2.0], 0.5),
            Wall::arc([0.0, -1.0], 2.5, 10.0, 170.0),
        ] {
            assert!(is_within(0.5 + 1e-9, &wall), "{wall:?}");
            assert!(!is_within(0.5 - 1e-9, &wall), "{wall:?}");
        }
    }

    #[test]
    fn crossing_a_wall_is_seen_and_passing_its_gap_is_not() {
        let arc = |[from, to]: [f64; 2]| Wall::arc([-1.0, 0.0], 0.5, from, to);
        assert!(is_within(1e-3, &arc([350.0, 90.0])));
        assert!(!is_within(1e-3, &arc([90.0, 350.0])));
        let post = Wall::segment([0.3, -1.0], [0.3, 4.0]);
        assert!(is_within(1e-3, &post));
    }
}
