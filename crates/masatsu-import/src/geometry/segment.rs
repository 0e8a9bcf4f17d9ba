//! One smooth stretch of an outline.

use std::f64::consts::TAU;

use kurbo::{Affine, CubicBez, Line, ParamCurve, ParamCurveDeriv, ParamCurveExtrema};
use kurbo::{ParamCurveNearest, PathEl, Point, Rect, Vec2};

use super::Rounding;

/// How unevenly a circle may be scaled and stay one. Editors save a turn as a matrix of 8 digits.
const ROUND: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Segment {
    Line(Line),
    Cubic(CubicBez),
    /// Part of the unit circle as `frame` maps it, which stays exact under any transform.
    Oval {
        frame: Affine,
        start: f64,
        sweep: f64,
    },
}

impl Segment {
    pub fn oval(center: Point, radii: Vec2, start: f64, sweep: f64) -> Self {
        let frame = Affine::new([radii.x, 0.0, 0.0, radii.y, center.x, center.y]);
        Self::Oval { frame, start, sweep }
    }

    pub fn transformed(self, by: Affine) -> Self {
        match self {
            Self::Line(line) => Self::Line(by * line),
            Self::Cubic(cubic) => Self::Cubic(by * cubic),
            Self::Oval { frame, start, sweep } => Self::Oval { frame: by * frame, start, sweep },
        }
    }

    pub fn reversed(self) -> Self {
        match self {
            Self::Line(line) => Self::Line(line.reversed()),
            Self::Cubic(c) => Self::Cubic(CubicBez::new(c.p3, c.p2, c.p1, c.p0)),
            Self::Oval { frame, start, sweep } => {
                Self::Oval { frame, start: start + sweep, sweep: -sweep }
            }
        }
    }

    /// The point at `t`, from 0 to 1.
    pub fn at(&self, t: f64) -> Point {
        match *self {
            Self::Line(line) => line.p0.lerp(line.p1, t),
            Self::Cubic(cubic) => cubic.eval(t),
            Self::Oval { frame, start, sweep } => {
                frame * Vec2::from_angle(start + t * sweep).to_point()
            }
        }
    }

    /// Along the curve at `t`, of any length.
    pub fn heading(&self, t: f64) -> Vec2 {
        match *self {
            Self::Line(line) => line.p1 - line.p0,
            Self::Cubic(cubic) => {
                let velocity = |t| cubic.deriv().eval(t).to_vec2();
                // A handle that lies on its end says nothing, so the next one decides.
                let is_still = velocity(t).hypot() <= 1e-6 * velocity(0.5).hypot();
                match (is_still, t < 0.5) {
                    (false, _) => velocity(t),
                    (true, true) => cubic.p2 - cubic.p0,
                    (true, false) => cubic.p3 - cubic.p1,
                }
            }
            Self::Oval { frame, start, sweep } => {
                let along = Vec2::from_angle(start + t * sweep).turn_90() * sweep;
                (frame.with_translation(Vec2::ZERO) * along.to_point()).to_vec2()
            }
        }
    }

    /// How far it turns, from +x toward +y, if it is part of a true circle.
    pub fn circular_sweep(&self) -> Option<f64> {
        let Self::Oval { frame, sweep, .. } = *self else { return None };
        let [long, short] = half_axes(frame);
        (long - short <= ROUND * long).then(|| sweep * frame.determinant().signum())
    }

    pub fn bounds(&self) -> Rect {
        match *self {
            Self::Line(line) => Rect::from_points(line.p0, line.p1),
            Self::Cubic(cubic) => cubic.bounding_box(),
            Self::Oval { frame, start, sweep } => {
                let [a, b, c, d, ..] = frame.as_coeffs();
                let furthest = [c.atan2(a), d.atan2(b)].map(|angle| [angle, angle + TAU / 2.0]);
                let along =
                    |angle: &f64| ((angle - start) * sweep.signum()).rem_euclid(TAU) / sweep.abs();
                let reached = furthest.as_flattened().iter().map(along).filter(|t| *t < 1.0);
                let ends = Rect::from_points(self.at(0.0), self.at(1.0));
                reached.fold(ends, |bounds, t| bounds.union_pt(self.at(t)))
            }
        }
    }

    /// Whether all its numbers are finite, and small enough to square.
    pub fn is_within(&self, limit: f64) -> bool {
        let fit =
            |points: &[Point]| points.iter().all(|p| p.x.abs() <= limit && p.y.abs() <= limit);
        match *self {
            Self::Line(line) => fit(&[line.p0, line.p1]),
            Self::Cubic(c) => fit(&[c.p0, c.p1, c.p2, c.p3]),
            Self::Oval { frame, start, sweep } => {
                frame.as_coeffs().iter().chain(&[start, sweep]).all(|value| value.abs() <= limit)
            }
        }
    }

    /// Adds the corners of chords that stay within `tolerance`, all but the first.
    pub fn flatten(&self, tolerance: f64, points: &mut Vec<Point>) {
        let (rounding, sag) = (Rounding::within(tolerance / 8.0), 0.9 * tolerance);
        match *self {
            Self::Line(_) => {}
            Self::Cubic(c) => {
                let chord = Line::new(c.p0, c.p3);
                if [c.p1, c.p2].iter().any(|p| chord.nearest(*p, 0.0).distance_sq > sag * sag) {
                    let path = [PathEl::MoveTo(c.p0), PathEl::CurveTo(c.p1, c.p2, c.p3)];
                    // kurbo's bound is an estimate, which it may pass by a little.
                    kurbo::flatten(path, 0.9 * sag, |step| match step {
                        PathEl::LineTo(point) if point != c.p3 => {
                            points.push(rounding.point(point))
                        }
                        _ => {}
                    });
                }
            }
            Self::Oval { frame, sweep, .. } => {
                let count = (sweep.abs() * (half_axes(frame)[0] / (8.0 * sag)).sqrt()).ceil();
                let count = count.max(2.0).max(sweep.abs()) as u32;
                let at = |step| self.at(f64::from(step) / f64::from(count));
                points.extend((1..count).map(|step| rounding.point(at(step))));
            }
        }
        points.push(self.at(1.0));
    }
}

/// The longer and the shorter half axis of the ellipse that a frame makes of the unit circle.
fn half_axes(frame: Affine) -> [f64; 2] {
    let [a, b, c, d, ..] = frame.as_coeffs();
    let (turning, mirroring) = ((a + d).hypot(b - c), (a - d).hypot(b + c));
    [(turning + mirroring) / 2.0, (turning - mirroring).abs() / 2.0]
}
