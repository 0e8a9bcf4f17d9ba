//! The straight and curved parts that walls are made of.

use super::strip::Capsule;
use super::touch::{CircleGap, Skin, SolvedGap, Touch, stays_clear, touch_circle};
use crate::math::roots::{circle_crossings, distance_turns};
use crate::math::tolerance::{CANCELLATION, PASSING};
use crate::math::{Bounds, Parabola, Pose, Times, larger, smaller};
use crate::vec2::Vec2;

/// One part of a wall, with its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Element {
    Segment(Segment),
    Arc(Arc),
    /// An end of an arc, as a part of its own, since a body in the opening can press on both.
    Point(Vec2),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub ends: [Vec2; 2],
    pub direction: Vec2,
    pub length: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    pub center: Vec2,
    pub radius: f64,
    /// Unit vectors to the ends; the arc turns from the first toward +y. `None` is a whole circle.
    pub limits: Option<[Vec2; 2]>,
    /// Whether it spans more than half a turn.
    pub major: bool,
}

/// Where a point stands from an element.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    pub distance: f64,
    /// From the element toward the point.
    pub normal: Vec2,
    /// How fast the normal turns as the point moves across it; negative inside an arc.
    pub curvature: f64,
    /// Whether the nearest place is one of the ends.
    pub at_end: bool,
}

impl Nearest {
    pub fn to_point(offset: Vec2) -> Self {
        let distance = offset.length();
        Self {
            distance,
            normal: offset.normalize_or_zero(),
            curvature: 1.0 / distance,
            at_end: true,
        }
    }
}

impl Segment {
    pub fn new(start: Vec2, end: Vec2) -> Self {
        let direction = (end - start).normalize_or_zero();
        Self { ends: [start, end], direction, length: start.distance(end) }
    }

    pub fn nearest(&self, point: Vec2) -> Nearest {
        let offset = point - self.ends[0];
        let along = offset.dot(self.direction);
        if along < 0.0 {
            return Nearest::to_point(offset);
        }
        if along > self.length {
            return Nearest::to_point(point - self.ends[1]);
        }
        let across = self.direction.perp_dot(offset);
        let normal = self.direction.perp() * 1f64.copysign(across);
        Nearest { distance: across.abs(), normal, curvature: 0.0, at_end: false }
    }
}

impl Arc {
    /// Whether the direction `offset` from the centre falls on the arc.
    pub fn spans(&self, offset: Vec2) -> bool {
        self.limits.is_none_or(|[first, last]| {
            let (after, before) = (first.perp_dot(offset) >= 0.0, offset.perp_dot(last) >= 0.0);
            if self.major { after || before } else { after && before }
        })
    }

    pub fn ends(&self) -> Option<[Vec2; 2]> {
        self.limits.map(|limits| limits.map(|limit| self.center + limit * self.radius))
    }

    fn nearest(&self, point: Vec2) -> Nearest {
        let offset = point - self.center;
        if let Some([first, last]) = self.ends()
            && (!self.spans(offset) || offset == Vec2::ZERO)
        {
            let (first, last) = (point - first, point - last);
            return Nearest::to_point(if first.length() <= last.length() { first } else { last });
        }
        let reach = offset.length();
        let side = 1f64.copysign(reach - self.radius);
        Nearest {
            distance: (reach - self.radius).abs(),
            normal: offset.try_normalize().unwrap_or(Vec2::new(1.0, 0.0)) * side,
            curvature: side / larger(reach, 1e-9 * self.radius),
            at_end: false,
        }
    }
}

impl Element {
    pub fn nearest(&self, point: Vec2) -> Nearest {
        match self {
            Self::Segment(segment) => segment.nearest(point),
            Self::Arc(arc) => arc.nearest(point),
            Self::Point(end) => Nearest::to_point(point - *end),
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Segment(segment) => Bounds::around(segment.ends),
            Self::Point(point) => Bounds::point(*point),
            Self::Arc(arc) => {
                let axes = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].map(Vec2::from);
                let extremes = axes.into_iter().filter(|&axis| arc.spans(axis));
                let directions = extremes.chain(arc.limits.into_iter().flatten());
                Bounds::around(directions.map(|direction| arc.center + direction * arc.radius))
            }
        }
    }

    #[inline(never)]
    pub fn posed(&self, pose: &Pose) -> Self {
        match *self {
            Self::Segment(Segment { ends, direction, length }) => {
                let (ends, direction) = (ends.map(|end| pose.place(end)), pose.turn(direction));
                Self::Segment(Segment { ends, direction, length })
            }
            Self::Arc(arc) => {
                let limits = arc.limits.map(|limits| limits.map(|limit| pose.turn(limit)));
                Self::Arc(Arc { center: pose.place(arc.center), limits, ..arc })
            }
            Self::Point(point) => Self::Point(pose.place(point)),
        }
    }

    /// How far its nearest and its furthest points are from `point`.
    #[inline(never)]
    pub fn distances_from(&self, point: Vec2) -> [f64; 2] {
        let further =
            |[first, last]: [Vec2; 2]| larger(first.distance(point), last.distance(point));
        let furthest = match self {
            Self::Segment(segment) => further(segment.ends),
            Self::Arc(arc) => match arc.ends().filter(|_| !arc.spans(arc.center - point)) {
                Some(ends) => further(ends),
                None => arc.center.distance(point) + arc.radius,
            },
            Self::Point(end) => end.distance(point),
        };
        [self.nearest(point).distance, furthest]
    }

    /// Whether the straight way between two points passes through it.
    pub fn lies_between(&self, from: Vec2, to: Vec2) -> bool {
        match self {
            Self::Segment(Segment { ends, direction, .. }) => {
                let [before, after] = [from, to].map(|at| direction.perp_dot(at - ends[0]));
                let [first, last] = ends.map(|end| (to - from).perp_dot(end - from));
                before * after <= 0.0 && before != 0.0 && first * last <= 0.0
            }
            Self::Arc(arc) => {
                let way = Parabola { velocity: to - from, ..Parabola::still(from - arc.center) };
                let crosses = |&at: &f64| at > CANCELLATION && arc.spans(way.position_at(at));
                circle_crossings(&way, arc.radius, 1.0).as_slice().iter().any(crosses)
            }
            Self::Point(_) => false,
        }
    }

    /// Two points, and a distance from the line between them that holds all of it.
    pub fn capsule(&self) -> Capsule {
        match self {
            Self::Segment(segment) => Capsule { ends: segment.ends, radius: 0.0 },
            _ => Capsule::around(&self.bounds()),
        }
    }

    /// The size of the coordinates that a gap is worked out from.
    #[inline]
    pub fn magnitude(&self) -> f64 {
        match self {
            Self::Segment(segment) => segment.ends[0].magnitude() + segment.length,
            Self::Arc(arc) => arc.center.magnitude() + arc.radius,
            Self::Point(point) => point.magnitude(),
        }
    }

    /// About how long a path that follows the face takes to pass its end: never much too long.
    pub fn time_on_face(&self, path: &Parabola) -> f64 {
        let lines = self.face_limits(path, f64::INFINITY);
        lines.as_slice().first().copied().unwrap_or(f64::INFINITY)
    }

    /// Whether `test` holds at any time up to `end` at which the path may be nearest.
    pub fn at_any_approach(
        &self,
        path: &Parabola,
        end: f64,
        mut test: impl FnMut(f64) -> bool,
    ) -> bool {
        let mut any = |times: Times| times.as_slice().iter().any(|&time| test(time));
        let about = |point: Vec2| distance_turns(&path.about(point), 0.0, end);
        any(self.face_limits(path, end))
            || match self {
                Self::Segment(segment) => {
                    any(path.along(segment.direction.perp()).turns(0.0, end))
                        || segment.ends.into_iter().any(|end| any(about(end)))
                }
                Self::Arc(arc) => any(about(arc.center)),
                Self::Point(point) => any(about(*point)),
            }
    }

    /// The first time after `time`, and up to `end`, at which the path may be nearest or furthest.
    pub fn next_turn(&self, path: &Parabola, time: f64, end: f64) -> Option<f64> {
        let mut next = f64::INFINITY;
        self.at_any_approach(path, end, |turn| {
            next = if turn > time { smaller(next, turn) } else { next };
            false
        });
        (next < end).then_some(next)
    }

    /// When the path crosses the lines that bound the region in front of the face.
    #[inline]
    fn face_limits(&self, path: &Parabola, end: f64) -> Times {
        let [first, last] = match self {
            Self::Segment(segment) => {
                let along = path.about(segment.ends[0]).along(segment.direction);
                [along, along.minus(segment.length)]
            }
            Self::Arc(Arc { center, limits: Some(limits), .. }) => {
                limits.map(|limit| path.about(*center).along(limit.perp()))
            }
            Self::Arc(_) | Self::Point(_) => return Times::NONE,
        };
        first.roots(0.0, end).merged(last.roots(0.0, end))
    }

    /// Whether a disc of radius `reach` certainly stays away until a finite `end`, or is on its way
    /// out from no nearer than `nearest` and gets away by then.
    #[inline]
    fn stays_clear(&self, path: &Parabola, [nearest, reach]: [f64; 2], end: f64) -> bool {
        match self {
            Self::Segment(segment) => {
                let across = path.about(segment.ends[0]).along(segment.direction.perp());
                let away = across.scaled(1f64.copysign(across.value));
                let leaves = away.value >= nearest && away.slope >= 0.0;
                (if leaves { away.at(end) } else { away.least(end) }) > reach
            }
            Self::Arc(arc) => stays_clear(&path.about(arc.center), arc.radius + reach, end),
            Self::Point(point) => stays_clear(&path.about(*point), reach, end),
        }
    }

    /// When a disc on `path` first touches the element, and whether at an end.
    ///
    /// `skin.graze` applies to the ends alone: it lets a disc slide past a joint.
    #[inline]
    pub fn first_touch(
        &self,
        path: &Parabola,
        radius: f64,
        duration: f64,
        horizon: f64,
        skin: &Skin,
    ) -> Option<(Touch, bool)> {
        let end = path.finite_duration(duration, 2.0 * self.magnitude() + radius);
        // Only a curve, of the path or of the wall, can turn a near miss into a push.
        let Parabola { velocity, acceleration, .. } = *path;
        let runs_straight = velocity.perp_dot(acceleration).abs()
            <= -CANCELLATION * velocity.dot(acceleration)
            && velocity != Vec2::ZERO;
        let may_press = !runs_straight
            || duration * acceleration.magnitude() > 1.001 * velocity.magnitude()
            || matches!(self, Self::Arc(_));
        let margin = if may_press { skin.pressing } else { skin.depth };
        let distances = [radius - 0.5 * skin.graze, radius + 2.0 * (margin + skin.noise)];
        if self.stays_clear(path, distances, smaller(end, horizon)) {
            return None;
        }
        self.search(path, radius, end, skin)
    }

    fn search(&self, path: &Parabola, radius: f64, end: f64, skin: &Skin) -> Option<(Touch, bool)> {
        let mut first: Option<(Touch, bool)> = None;
        for (from, to) in self.face_limits(path, end).intervals(0.0, end) {
            // What runs on to a face from the one before is not bouncing on it.
            let face_skin =
                Skin { graze: 0.0, is_bouncing: skin.is_bouncing && from == 0.0, ..*skin };
            if let Some(touch) = self.touch_face(path, radius, from, to, &face_skin) {
                first = Some((touch, false));
                if from == 0.0 {
                    // It never left the face, so the ends cannot have come first.
                    return first;
                }
                break;
            }
        }
        let ends = match self {
            Self::Segment(segment) => &segment.ends[..],
            Self::Arc(_) => &[],
            Self::Point(point) => core::slice::from_ref(point),
        };
        for &point in ends {
            let soonest = first.map_or(f64::INFINITY, |(touch, _)| touch.time);
            if let Some(touch) = touch_circle(&path.about(point), radius, end, soonest, skin)
                && touch.time < soonest
            {
                first = Some((touch, true));
            }
        }
        first
    }

    /// The first touch in an interval spent wholly in front of the face or wholly beyond its ends.
    #[inline]
    fn touch_face(
        &self,
        path: &Parabola,
        radius: f64,
        from: f64,
        to: f64,
        skin: &Skin,
    ) -> Option<Touch> {
        let middle = path.position_at(0.5 * (from + to));
        match self {
            Self::Segment(segment) => {
                let along = (middle - segment.ends[0]).dot(segment.direction);
                if !(0.0..=segment.length).contains(&along) {
                    return None;
                }
                let across = path.about(segment.ends[0]).along(segment.direction.perp());
                let gap = across.scaled(1f64.copysign(across.at(from))).minus(radius);
                gap.first_touch(from, to, skin)
            }
            Self::Arc(arc) => {
                if !arc.spans(middle - arc.center) {
                    return None;
                }
                let path = &path.about(arc.center);
                let side = 1f64.copysign(path.position_at(from).length() - arc.radius);
                let radius = arc.radius + side * radius;
                CircleGap { path, radius, side }.first_touch(from, to, skin)
            }
            Self::Point(_) => None,
        }
    }
}

/// How far a disc reaches into any face of some parts of one wall, or zero.
pub(crate) fn depth_in(parts: &[Element], center: Vec2, radius: f64) -> f64 {
    let faces = parts.iter().map(|it| it.nearest(center)).filter(|it| !it.at_end);
    let depth = faces.map(|it| radius - it.distance).fold(0.0, larger);
    // Any deeper, and it is passing through.
    if depth < PASSING * radius { depth } else { 0.0 }
}
