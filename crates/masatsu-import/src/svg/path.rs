//! Path data, with its arcs kept as arcs.

use kurbo::{Affine, CubicBez, Point, QuadBez, Rect, SvgArc, Vec2};
use svgtypes::{PathParser, PathSegment};

use crate::geometry::{Contour, Segment};
use crate::message::{Error, Place};

/// As a share of a subpath's size: an end this near to its start is there. Relative steps add up
/// their rounding, which would leave a notch in a smooth loop.
const WELD: f64 = 1e-5;
/// As a share of the diameter: a chord this near to it spans half a turn. The centre goes with the
/// square root of the difference, so rounding alone would move it far.
const HALF_TURN: f64 = 1e-6;

/// The way from one point of a path to the next.
enum Way {
    Line,
    Cubic([Point; 2]),
    Arc { radii: Vec2, x_rotation: f64, large_arc: bool, sweep: bool },
}

pub(super) fn contours(data: &str, place: &Place) -> Result<Vec<Contour>, Error> {
    let mut contours = Vec::new();
    let (mut start, mut here) = (Point::ZERO, Point::ZERO);
    let mut steps = Vec::new();
    // The control points that a smooth cubic and a smooth quadratic would reflect.
    let mut last_controls = [None::<Point>; 2];
    for command in PathParser::from(data) {
        let command =
            command.map_err(|error| place.error(format!("its path cannot be read: {error}")))?;
        let origin = if command.is_abs() { Point::ZERO } else { here };
        let at = |x, y| origin + Vec2::new(x, y);
        let [cubic, quadratic] =
            std::mem::take(&mut last_controls).map(|it| it.map_or(here, |it| here + (here - it)));
        let mut raised = |control: Point, to: Point| {
            last_controls[1] = Some(control);
            let CubicBez { p1, p2, .. } = QuadBez::new(here, control, to).raise();
            (Way::Cubic([p1, p2]), to)
        };
        let (way, to) = match command {
            PathSegment::MoveTo { x, y, .. } => {
                contours.extend(contour(start, std::mem::take(&mut steps), false));
                start = at(x, y);
                here = start;
                continue;
            }
            PathSegment::ClosePath { .. } => {
                contours.extend(contour(start, std::mem::take(&mut steps), true));
                here = start;
                continue;
            }
            PathSegment::LineTo { x, y, .. } => (Way::Line, at(x, y)),
            PathSegment::HorizontalLineTo { x, .. } => {
                (Way::Line, Point::new(origin.x + x, here.y))
            }
            PathSegment::VerticalLineTo { y, .. } => (Way::Line, Point::new(here.x, origin.y + y)),
            PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => {
                last_controls[0] = Some(at(x2, y2));
                (Way::Cubic([at(x1, y1), at(x2, y2)]), at(x, y))
            }
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
                last_controls[0] = Some(at(x2, y2));
                (Way::Cubic([cubic, at(x2, y2)]), at(x, y))
            }
            PathSegment::Quadratic { x1, y1, x, y, .. } => raised(at(x1, y1), at(x, y)),
            PathSegment::SmoothQuadratic { x, y, .. } => raised(quadratic, at(x, y)),
            PathSegment::EllipticalArc {
                rx, ry, x_axis_rotation, large_arc, sweep, x, y, ..
            } => {
                let (radii, x_rotation) =
                    (Vec2::new(rx.abs(), ry.abs()), x_axis_rotation.to_radians());
                (Way::Arc { radii, x_rotation, large_arc, sweep }, at(x, y))
            }
        };
        steps.push((way, to));
        here = to;
    }
    contours.extend(contour(start, steps, false));
    Ok(contours)
}

fn contour(start: Point, mut steps: Vec<(Way, Point)>, mut closed: bool) -> Option<Contour> {
    let bounds =
        steps.iter().fold(Rect::from_points(start, start), |all, step| all.union_pt(step.1));
    let is_home = |point: Point| point.distance(start) <= WELD * bounds.size().max_side();
    while let [.., (_, before), (Way::Line, end)] = steps[..]
        && is_home(before)
        && is_home(end)
    {
        steps.pop();
    }
    let (_, end) = steps.last_mut()?;
    if is_home(*end) {
        *end = start;
        closed = true;
    } else if closed {
        steps.push((Way::Line, start));
    }
    let mut contour = Contour { segments: Vec::new(), closed };
    let mut from = start;
    for (way, to) in steps {
        let curve = match way {
            Way::Line => None,
            Way::Cubic([first, second]) => ([first, second, to] != [from; 3])
                .then(|| Segment::Cubic(CubicBez::new(from, first, second, to))),
            Way::Arc { radii, x_rotation, large_arc, sweep } => {
                oval(SvgArc { from, to, radii, x_rotation, large_arc, sweep })
            }
        };
        match curve {
            Some(curve) => contour.segments.push(curve),
            None => contour.add_line(from, to),
        }
        from = to;
    }
    Some(contour)
}

/// The segment of an arc, unless it is straight. It is worked out on the unit circle.
fn oval(arc: SvgArc) -> Option<Segment> {
    let shape =
        Affine::rotate(arc.x_rotation) * Affine::scale_non_uniform(arc.radii.x, arc.radii.y);
    let half_chord = (shape.inverse() * ((arc.to - arc.from) / 2.0).to_point()).to_vec2();
    let reach = half_chord.hypot();
    if !reach.is_normal() {
        return None;
    }
    // Radii that are too small to span the chord grow until they do.
    let (growth, sine) = if reach > 1.0 - HALF_TURN { (reach, 1.0) } else { (1.0, reach) };
    let along = half_chord / reach;
    let side = if arc.large_arc == arc.sweep { -1.0 } else { 1.0 };
    let to_center = along.turn_90() * (side * (1.0 - sine * sine).sqrt());
    let short = 2.0 * sine.asin();
    let turn = if arc.large_arc { std::f64::consts::TAU - short } else { short };
    let frame = Affine::translate(arc.from.midpoint(arc.to).to_vec2())
        * shape
        * Affine::scale(growth)
        * Affine::translate(to_center);
    let start = (-along * sine - to_center).atan2();
    Some(Segment::Oval { frame, start, sweep: if arc.sweep { turn } else { -turn } })
}
