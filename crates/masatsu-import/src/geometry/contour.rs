//! A run of segments, each starting where the last one ends.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{Affine, Circle, Line, Point, Rect, Triangle, Vec2};

use super::Segment;

#[derive(Clone, Debug, Default)]
pub(crate) struct Contour {
    /// Those of a closed contour go all the way round.
    pub segments: Vec<Segment>,
    pub closed: bool,
}

/// The box round some contours, unless they are empty.
pub(crate) fn bounds(contours: &[Contour]) -> Option<Rect> {
    contours.iter().flat_map(|it| &it.segments).map(Segment::bounds).reduce(|a, b| a.union(b))
}

impl Contour {
    pub fn through(points: &[Point], closed: bool) -> Self {
        let mut contour = Self::default();
        for pair in points.windows(2) {
            contour.add_line(pair[0], pair[1]);
        }
        if closed { contour.close() } else { contour }
    }

    pub fn ellipse(center: Point, radii: Vec2) -> Self {
        Self { segments: vec![Segment::oval(center, radii, 0.0, TAU)], closed: true }
    }

    /// A rectangle, whose corners are rounded if both `radii` are above zero.
    pub fn rectangle(rect: Rect, radii: Vec2) -> Self {
        let corners =
            |Rect { x0, y0, x1, y1 }| [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from);
        let radii = Vec2::new(radii.x.min(rect.width() / 2.0), radii.y.min(rect.height() / 2.0));
        if radii.x <= 0.0 || radii.y <= 0.0 {
            return Self::through(&corners(rect), true);
        }
        let centers = corners(rect.inflate(-radii.x, -radii.y));
        let bend = |at: usize| {
            Segment::oval(centers[at % 4], radii, PI + at as f64 * FRAC_PI_2, FRAC_PI_2)
        };
        let has_side = [rect.width() > 2.0 * radii.x, rect.height() > 2.0 * radii.y];
        let mut contour = Self { segments: Vec::new(), closed: true };
        for side in 0..4 {
            if has_side[side % 2] {
                contour.add_line(bend(side).at(1.0), bend(side + 1).at(0.0));
            }
            contour.segments.push(bend(side + 1));
        }
        contour
    }

    pub fn add_line(&mut self, from: Point, to: Point) {
        if from != to {
            self.segments.push(Segment::Line(Line::new(from, to)));
        }
    }

    /// Joins the end to the start.
    pub fn close(mut self) -> Self {
        if let (false, Some(first), Some(last)) =
            (self.closed, self.segments.first(), self.segments.last())
        {
            self.add_line(last.at(1.0), first.at(0.0));
        }
        Self { closed: true, ..self }
    }

    pub fn transformed(&self, by: Affine) -> Self {
        Self { segments: self.segments.iter().map(|it| it.transformed(by)).collect(), ..*self }
    }

    pub fn reversed(&self) -> Self {
        Self { segments: self.segments.iter().rev().map(|it| it.reversed()).collect(), ..*self }
    }

    pub fn is_straight(&self) -> bool {
        self.segments.iter().all(|segment| matches!(segment, Segment::Line(_)))
    }

    /// The corners of a polyline that stays within `tolerance`. It gives up past `most` of them.
    pub fn flatten(&self, tolerance: f64, most: usize) -> Option<Vec<Point>> {
        let mut points = Vec::from_iter(self.segments.first().map(|first| first.at(0.0)));
        for segment in &self.segments {
            segment.flatten(tolerance, &mut points);
            if points.len() > most {
                return None;
            }
        }
        Some(points)
    }

    /// The circle that it goes once round, within `tolerance`. Editors often save a circle as arcs
    /// or as Béziers, whose ends lie on the true circle.
    pub fn as_circle(&self, tolerance: f64) -> Option<Circle> {
        const SAMPLES: usize = 16;
        let count = self.segments.len();
        if count == 0 || self.segments.iter().any(|segment| matches!(segment, Segment::Line(_))) {
            return None;
        }
        let [a, b, c] = [0, 1, 2].map(|third| match count {
            1 | 2 => self.segments[third * count / 3].at((third * count % 3) as f64 / 3.0),
            _ => self.segments[third * count / 3].at(0.0),
        });
        let through = Triangle::new(a, b, c).circumscribed_circle();
        let circle = Circle::new(through.center, through.radius.abs());
        let (mut spoke, mut turned) = (a - circle.center, 0.0_f64);
        for segment in &self.segments {
            for step in 1..=SAMPLES {
                let next = segment.at(step as f64 / SAMPLES as f64) - circle.center;
                let is_on_it = (next.hypot() - circle.radius).abs() <= tolerance;
                if !is_on_it {
                    return None;
                }
                turned += spoke.cross(next).atan2(spoke.dot(next));
                spoke = next;
            }
        }
        ((turned.abs() - TAU).abs() < 1e-6).then_some(circle)
    }
}
