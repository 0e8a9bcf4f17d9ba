use alloc::vec::Vec;

use crate::collide::{Arc, Element, Region, Segment};
use crate::error::{bounded, bounded_vector, positive};
use crate::math::tolerance::{HEAD_ON, SLOWEST, WHOLE_TURN};
use crate::{Error, Pose, Vec2};

/// The outline of a wall, a zone or a hole.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// Straight lines from each point to the next.
    #[non_exhaustive]
    Polyline {
        /// The corners.
        points: Vec<Vec2>,
    },
    /// The same, and from the last back to the first.
    #[non_exhaustive]
    Polygon {
        /// The corners.
        points: Vec<Vec2>,
    },
    /// A whole circle.
    #[non_exhaustive]
    Circle {
        /// Its centre.
        center: Vec2,
        /// Its radius.
        radius: f64,
    },
    /// Part of a circle.
    #[non_exhaustive]
    Arc {
        /// The circle's centre.
        center: Vec2,
        /// The circle's radius.
        radius: f64,
        /// Where it starts and ends, turning from +x toward +y. Equal ends make a whole circle.
        degrees: [f64; 2],
    },
}

pub(super) fn collect(points: impl IntoIterator<Item: Into<Vec2>>) -> Vec<Vec2> {
    points.into_iter().map(Into::into).collect()
}

impl Shape {
    /// How far a circle or an arc turns, from its start toward +y: above 0, and 360 if it is whole.
    pub fn sweep_degrees(&self) -> Option<f64> {
        match *self {
            Self::Circle { .. } => Some(360.0),
            Self::Arc { degrees: [from, to], .. } => Some(sweep(from, to)),
            Self::Polyline { .. } | Self::Polygon { .. } => None,
        }
    }

    /// The same outline, turned and moved.
    pub fn posed(&self, pose: Pose) -> Self {
        let placed = |points: &[Vec2]| points.iter().map(|&point| pose.place(point)).collect();
        match *self {
            Self::Polyline { ref points } => Self::Polyline { points: placed(points) },
            Self::Polygon { ref points } => Self::Polygon { points: placed(points) },
            Self::Circle { center, radius } => Self::Circle { center: pose.place(center), radius },
            Self::Arc { center, radius, degrees } => {
                let turn = libm::fmod(pose.angle.to_degrees(), 360.0);
                Self::Arc {
                    center: pose.place(center),
                    radius,
                    degrees: degrees.map(|it| it + turn),
                }
            }
        }
    }

    /// The parts of a wall of this shape.
    pub(crate) fn elements(&self) -> Result<Vec<Element>, Error> {
        let arc = |center, radius, degrees| {
            let arc = arc(center, radius, degrees)?;
            let ends = arc.ends().into_iter().flatten().map(Element::Point);
            Ok([Element::Arc(arc)].into_iter().chain(ends).collect())
        };
        let segments = match self {
            Self::Polyline { points } => segments(points, false)?,
            Self::Polygon { points } => segments(points, true)?,
            Self::Circle { center, radius } => return arc(*center, *radius, [0.0; 2]),
            Self::Arc { center, radius, degrees } => return arc(*center, *radius, *degrees),
        };
        if segments.is_empty() {
            return Err(bad_points("a wall needs at least two different points"));
        }
        Ok(segments.into_iter().map(Element::Segment).collect())
    }

    /// The area of a zone or a hole of this shape.
    pub(crate) fn region(&self) -> Result<Region, Error> {
        match self {
            Self::Circle { center, radius } => Ok(Region::Circle {
                center: bounded_vector("center", *center)?,
                radius: positive("radius", *radius)?,
            }),
            Self::Polygon { points } => {
                let edges = segments(points, true)?;
                if edges.len() < 3 {
                    Err(bad_points("a zone or a hole needs at least three different points"))
                } else if edges
                    .iter()
                    .all(|edge| edge.direction.perp_dot(edges[0].direction).abs() <= HEAD_ON)
                {
                    Err(bad_points(
                        "a zone or a hole must enclose an area, but its points lie in one line",
                    ))
                } else {
                    Ok(Region::Polygon { edges })
                }
            }
            _ => Err(bad_points("a zone must be a polygon or a whole circle")),
        }
    }
}

fn bad_points(reason: &'static str) -> Error {
    Error::Invalid { quantity: "points", reason }
}

/// A point given twice running, as when an outline repeats its first, adds nothing.
fn segments(points: &[Vec2], closed: bool) -> Result<Vec<Segment>, Error> {
    for point in points {
        bounded_vector("points", *point)?;
    }
    let following = points.iter().skip(1).chain(points.first().filter(|_| closed));
    let segments = points.iter().zip(following).map(|(start, end)| Segment::new(*start, *end));
    Ok(segments.filter(|segment| segment.length > SLOWEST).collect())
}

fn arc(center: Vec2, radius: f64, [from, to]: [f64; 2]) -> Result<Arc, Error> {
    let sweep = sweep(bounded("degrees", from)?, bounded("degrees", to)?);
    Ok(Arc {
        center: bounded_vector("center", center)?,
        radius: positive("radius", radius)?,
        limits: (sweep < 360.0).then(|| [direction(from), direction(to)]),
        major: sweep > 180.0,
    })
}

fn sweep(from: f64, to: f64) -> f64 {
    let span = within_a_turn(to - from);
    if (WHOLE_TURN..=360.0 - WHOLE_TURN).contains(&span) { span } else { 360.0 }
}

fn within_a_turn(degrees: f64) -> f64 {
    let rest = libm::fmod(degrees, 360.0);
    if rest < 0.0 { rest + 360.0 } else { rest }
}

/// Exact at right angles, where arcs most often meet straight walls.
fn direction(degrees: f64) -> Vec2 {
    let degrees = within_a_turn(degrees);
    let quarters = (degrees / 90.0) as u32;
    let rest = Vec2::from_angle((degrees - 90.0 * f64::from(quarters)).to_radians());
    (0..quarters).fold(rest, |vector, _| vector.perp())
}
