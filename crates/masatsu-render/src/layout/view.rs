//! From scene coordinates to pixels.

use masatsu::Vec2;

use crate::{
    course::Course,
    drawing::{Mark, Outline, Wash},
    track::Leg,
};

/// A box that grows to hold what it is shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub const EMPTY: Self = Self {
        min: Vec2::new(f64::INFINITY, f64::INFINITY),
        max: Vec2::new(f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    pub fn new(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    pub fn center(&self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn hold(&mut self, center: Vec2, radius: f64) {
        self.min = Vec2::new(self.min.x.min(center.x - radius), self.min.y.min(center.y - radius));
        self.max = Vec2::new(self.max.x.max(center.x + radius), self.max.y.max(center.y + radius));
    }

    pub fn hold_outline(&mut self, outline: &Outline, margin: f64) {
        match outline {
            Outline::Circle(center, radius) => self.hold(*center, radius + margin),
            Outline::Open(points) | Outline::Closed(points) => {
                points.iter().for_each(|&point| self.hold(point, margin));
            }
        }
    }

    pub fn hold_leg(&mut self, leg: &Leg, radius: f64) {
        let turns = [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)].map(|axis| leg.turn(axis));
        for time in turns.into_iter().flatten().chain([leg.start, leg.end]) {
            self.hold(leg.at(time), radius);
        }
    }

    /// With a margin of `share` of its longer side. A box with no size gets one.
    pub fn padded(&self, share: f64) -> Self {
        if self.min.x > self.max.x {
            return Self::new([-1.0, -1.0], [1.0, 1.0]);
        }
        let longer = self.size().x.max(self.size().y);
        let margin = if longer > 1e-100 { share * longer } else { 1.0 };
        let margin = Vec2::new(margin, margin);
        Self::new(self.min - margin, self.max + margin)
    }
}

/// A mapping that keeps shapes true.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    subject: Vec2,
    screen: Vec2,
    /// Pixels for each unit of the scene.
    pub scale: f64,
    y_sign: f64,
}

impl View {
    /// The largest view of `subject` in the middle of `screen`.
    pub fn fit(subject: Bounds, screen: Bounds, y_down: bool) -> Self {
        let scale = (screen.size().x / subject.size().x).min(screen.size().y / subject.size().y);
        let y_sign = if y_down { 1.0 } else { -1.0 };
        Self { subject: subject.center(), screen: screen.center(), scale, y_sign }
    }

    pub fn point(&self, point: Vec2) -> Vec2 {
        self.screen + self.vector(point - self.subject)
    }

    /// The point of the scene that a pixel shows.
    pub fn place(&self, pixel: Vec2) -> Vec2 {
        self.subject + self.turned(pixel - self.screen) / self.scale
    }

    /// A direction of the scene on the picture, or the other way round.
    pub fn turned(&self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.x, vector.y * self.y_sign)
    }

    pub fn leg(&self, leg: Leg) -> Leg {
        Leg {
            position: self.point(leg.position),
            velocity: self.vector(leg.velocity),
            acceleration: self.vector(leg.acceleration),
            ..leg
        }
    }

    pub fn outline(&self, outline: Outline) -> Outline {
        outline.mapped(|point| self.point(point), self.scale)
    }

    /// A mark that is a wash, with its lines taken back to the scene.
    pub fn wash_in_scene(&self, mark: Mark) -> Option<Wash> {
        let Mark::Wash(mut wash) = mark else { return None };
        wash.lines.iter_mut().flatten().for_each(|point| *point = self.place(*point));
        Some(wash)
    }

    pub fn course(&self, course: Course) -> Course {
        Course {
            pivot: self.point(course.pivot),
            velocity: self.vector(course.velocity),
            spin: course.spin * self.y_sign,
            ..course
        }
    }

    fn vector(&self, vector: Vec2) -> Vec2 {
        self.turned(vector) * self.scale
    }
}
