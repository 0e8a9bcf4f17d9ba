//! Outlines as circular arcs and lines that meet smoothly.
//!
//! A curve is halved until a *biarc*, two arcs with the curve's own tangents at their outer ends and
//! one tangent where they meet, follows each part closely enough.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{Circle, Line, ParamCurveNearest, Point, Vec2};

use super::{Contour, Segment};

/// In radians: an arc that turns less than this is a line. Its radius would be too great for a scene.
const FLAT: f64 = 1e-4;
/// As a share of the radius: how nearly two arcs must share a circle to become one.
const SAME_CIRCLE: f64 = 1e-6;
/// How many times a curve may be halved. Only a cusp needs so many.
const MOST_HALVINGS: u32 = 20;
const SAMPLES: usize = 16;

/// An arc by its ends, so that neighbours share them exactly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    pub from: Point,
    pub to: Point,
    /// How far it turns, from +x toward +y. Zero makes it a line.
    pub sweep: f64,
}

impl Arc {
    fn new(from: Point, to: Point, sweep: f64) -> Self {
        Self { from, to, sweep: if sweep.abs() < FLAT { 0.0 } else { sweep } }
    }

    pub fn is_line(&self) -> bool {
        self.sweep == 0.0
    }

    pub fn circle(&self) -> Circle {
        let across = (self.to - self.from).turn_90() / (2.0 * (self.sweep / 2.0).tan());
        let center = self.from.midpoint(self.to) + across;
        Circle::new(center, center.distance(self.from))
    }

    pub fn as_segment(&self) -> Segment {
        let Circle { center, radius } = self.circle();
        Segment::oval(center, Vec2::splat(radius), (self.from - center).atan2(), self.sweep)
    }

    /// From a point to an arc of less than half a turn.
    fn distance(&self, point: Point) -> f64 {
        if self.is_line() {
            return Line::new(self.from, self.to).nearest(point, 0.0).distance_sq.sqrt();
        }
        let Circle { center, radius } = self.circle();
        let side = |end: Point| (end - center).cross(point - center) * self.sweep;
        if side(self.from) >= 0.0 && side(self.to) <= 0.0 {
            (point.distance(center) - radius).abs()
        } else {
            point.distance(self.from).min(point.distance(self.to))
        }
    }

    /// This and the next as one, if they are parts of the same circle and short of the whole.
    fn joined(&self, next: &Self) -> Option<Self> {
        let sweep = self.sweep + next.sweep;
        if self.sweep * next.sweep <= 0.0 || sweep.abs() > TAU - 0.1 {
            return None;
        }
        let (own, other) = (self.circle(), next.circle());
        let apart = own.center.distance(other.center);
        (apart <= SAME_CIRCLE * own.radius).then_some(Self { from: self.from, to: next.to, sweep })
    }
}

/// Arcs and lines within `tolerance` of a contour. It gives up past `most` of them.
pub(crate) fn arcs(contour: &Contour, tolerance: f64, most: usize) -> Option<Vec<Arc>> {
    let mut parts = Vec::new();
    for segment in &contour.segments {
        let [from, middle, to] = [0.0, 0.5, 1.0].map(|t| segment.at(t));
        match (segment, segment.circular_sweep()) {
            (Segment::Line(_), _) => parts.push(Arc::new(from, to, 0.0)),
            // The ends of a whole turn would not tell its circle.
            (_, Some(sweep)) if sweep.abs() > TAU / 2.0 => {
                parts.extend(
                    [[from, middle], [middle, to]].map(|[a, b]| Arc::new(a, b, sweep / 2.0)),
                );
            }
            (_, Some(sweep)) => parts.push(Arc::new(from, to, sweep)),
            _ => fit(segment, [0.0, 1.0], tolerance, MOST_HALVINGS, &mut parts),
        }
        if parts.len() > most {
            return None;
        }
    }
    let mut arcs: Vec<Arc> = Vec::new();
    for part in parts.into_iter().filter(|part| part.from != part.to) {
        match arcs.last_mut().and_then(|last| Some((last.joined(&part)?, last))) {
            Some((both, last)) => *last = both,
            None => arcs.push(part),
        }
    }
    if let (true, [first, .., last]) = (contour.closed, &mut arcs[..])
        && let Some(both) = last.joined(first)
    {
        *first = both;
        arcs.pop();
    }
    Some(arcs)
}

fn fit(curve: &Segment, [start, end]: [f64; 2], tolerance: f64, halvings: u32, out: &mut Vec<Arc>) {
    let times: [f64; SAMPLES + 1] =
        std::array::from_fn(|step| start + (end - start) * step as f64 / SAMPLES as f64);
    let (points, headings) = (times.map(|t| curve.at(t)), times.map(|t| curve.heading(t)));
    let (from, to) = (points[0], points[SAMPLES]);

    // An arc that bent the wrong way would let go of a ball that the true curve holds.
    let bends_both_ways = [1.0, -1.0]
        .map(|way| headings.windows(2).any(|pair| way * pair[0].cross(pair[1]) > 0.0))
        == [true; 2];
    // The samples may miss the furthest point by a little.
    let is_close = |pair: &[Arc; 2]| {
        let off = |point| pair[0].distance(point).min(pair[1].distance(point));
        points.iter().all(|point| off(*point) <= 0.9 * tolerance)
    };
    let pair = biarc(from, headings[0], to, headings[SAMPLES])
        .filter(|[first, second]| bends_both_ways || first.sweep * second.sweep >= 0.0);
    let is_a_speck = || points.iter().all(|point| point.distance(from) <= tolerance / 2.0);
    match pair.filter(is_close) {
        Some(pair) if pair.iter().all(Arc::is_line) => out.push(Arc::new(from, to, 0.0)),
        Some(pair) => out.extend(pair),
        None if halvings == 0 || is_a_speck() => out.push(Arc::new(from, to, 0.0)),
        None => {
            for half in [[start, times[SAMPLES / 2]], [times[SAMPLES / 2], end]] {
                fit(curve, half, tolerance, halvings - 1, out);
            }
        }
    }
}

/// The biarc whose joint is equally far from both ends, unless a tangent points away from the other end.
fn biarc(from: Point, leaving: Vec2, to: Point, arriving: Vec2) -> Option<[Arc; 2]> {
    let chord = to - from;
    let [first, last] = [leaving, arriving].map(|it| chord.cross(it).atan2(chord.dot(it)));
    if from == to || first.abs().max(last.abs()) >= FRAC_PI_2 {
        return None;
    }
    // Each arc's chord leaves the whole chord by this angle, and halves that arc's turn.
    let lift = (first - last) / 4.0;
    let joint = from.midpoint(to) + chord.turn_90() * (lift.tan() / 2.0);
    Some([Arc::new(from, joint, 2.0 * (lift - first)), Arc::new(joint, to, 2.0 * (last + lift))])
}
