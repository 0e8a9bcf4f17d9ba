//! The straight and round pieces that walls are made of.

use crate::{Vector, WallShape};

#[derive(Clone, Copy)]
pub enum Piece {
    Segment { ends: [Vector; 2] },
    Circle { center: Vector, radius: f64 },
    Arc { center: Vector, radius: f64, ends: [Vector; 2], is_over_half: bool },
}

/// The point of a piece that is nearest to some other.
pub struct Nearest {
    pub point: Vector,
    pub is_end: bool,
}

impl Piece {
    pub fn all_of(shape: &WallShape) -> Vec<Self> {
        match *shape {
            WallShape::Polyline { ref points, closed } => {
                sides(points).take(points.len() - usize::from(!closed)).collect()
            }
            WallShape::Circle { center, radius } => vec![Self::Circle { center, radius }],
            WallShape::Arc { center, radius, degrees } => {
                let sweep = (degrees[1] - degrees[0]).rem_euclid(360.0);
                if sweep == 0.0 {
                    return vec![Self::Circle { center, radius }];
                }
                let ends = degrees.map(|end| center + Vector::from_degrees(end) * radius);
                vec![Self::Arc { center, radius, ends, is_over_half: sweep > 180.0 }]
            }
        }
    }

    /// The same piece, after a move that keeps lengths.
    pub fn placed(mut self, place: impl Fn(Vector) -> Vector) -> Self {
        if let Self::Segment { ends } | Self::Arc { ends, .. } = &mut self {
            *ends = ends.map(&place);
        }
        if let Self::Circle { center, .. } | Self::Arc { center, .. } = &mut self {
            *center = place(*center);
        }
        self
    }

    pub fn ends(&self) -> &[Vector] {
        match self {
            Self::Segment { ends } | Self::Arc { ends, .. } => ends,
            Self::Circle { .. } => &[],
        }
    }

    /// To the left of a segment, or outward through a point.
    pub fn normal_at(&self, point: Vector) -> Vector {
        match *self {
            Self::Segment { ends: [start, end] } => (end - start).left().unit(),
            Self::Circle { center, .. } | Self::Arc { center, .. } => (point - center).unit(),
        }
    }

    pub fn nearest(&self, to: Vector) -> Nearest {
        match *self {
            Self::Segment { ends: [start, end] } => {
                let along = end - start;
                let share = (to - start).dot(along) / along.dot(along);
                if (0.0..=1.0).contains(&share) {
                    Nearest { point: start + along * share, is_end: false }
                } else {
                    nearer_end([start, end], to)
                }
            }
            Self::Circle { center, radius } => on_circle(center, radius, to),
            Self::Arc { center, radius, ends, is_over_half } => {
                let after_start = (ends[0] - center).cross(to - center) >= 0.0;
                let before_end = (ends[1] - center).cross(to - center) <= 0.0;
                let is_facing = if is_over_half {
                    after_start || before_end
                } else {
                    after_start && before_end
                };
                if is_facing { on_circle(center, radius, to) } else { nearer_end(ends, to) }
            }
        }
    }
}

/// The sides of a closed polygon.
pub fn sides(points: &[Vector]) -> impl Iterator<Item = Piece> {
    let next = points.iter().cycle().skip(1);
    points.iter().zip(next).map(|(&start, &end)| Piece::Segment { ends: [start, end] })
}

fn on_circle(center: Vector, radius: f64, to: Vector) -> Nearest {
    let outward = if to == center { Vector::from_degrees(0.0) } else { (to - center).unit() };
    Nearest { point: center + outward * radius, is_end: false }
}

fn nearer_end([start, end]: [Vector; 2], to: Vector) -> Nearest {
    let is_start = (to - start).dot(to - start) <= (to - end).dot(to - end);
    Nearest { point: if is_start { start } else { end }, is_end: true }
}
