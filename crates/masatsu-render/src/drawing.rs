//! What pictures are made of. Lengths are in pixels, with y down.

use masatsu::Vec2;
use masatsu_scene::Color;

use crate::{
    course::Course,
    palette::{BLACK, WHITE, lightness, mix},
    track::Track,
};

#[derive(Clone, Debug)]
pub(crate) enum Outline {
    Open(Vec<Vec2>),
    Closed(Vec<Vec2>),
    Circle(Vec2, f64),
}

impl Outline {
    pub fn line(from: Vec2, to: Vec2) -> Self {
        Self::Open(vec![from, to])
    }

    pub fn rectangle(min: Vec2, max: Vec2) -> Self {
        Self::Closed(vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)])
    }

    /// With every point moved, and every radius multiplied by `scale`.
    pub fn mapped(mut self, place: impl Fn(Vec2) -> Vec2, scale: f64) -> Self {
        match &mut self {
            Self::Circle(center, radius) => (*center, *radius) = (place(*center), *radius * scale),
            Self::Open(points) | Self::Closed(points) => {
                points.iter_mut().for_each(|point| *point = place(*point));
            }
        }
        self
    }

    pub fn filled(self, color: Color) -> Mark {
        Mark::Fill(self, color)
    }

    pub fn stroked(self, color: Color, width: f64) -> Mark {
        Mark::Stroke(self, color, width)
    }
}

/// Something that does not move.
#[derive(Clone, Debug)]
pub(crate) enum Mark {
    /// By the even-odd rule, as the engine finds the inside of a zone.
    Fill(Outline, Color),
    Stroke(Outline, Color, f64),
    Wash(Wash),
    Text(Label),
}

/// Lines in a colour that lets what is below show through.
///
/// It is public for the playground. Any release may change it.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Wash {
    pub lines: Vec<Vec<Vec2>>,
    pub color: Color,
    pub opacity: f64,
    /// With none, they are filled as one shape, by the even-odd rule.
    pub width: Option<f64>,
}

/// Which point of a label's baseline is at its position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub text: String,
    pub at: Vec2,
    pub anchor: Anchor,
    pub size: f64,
    pub color: Color,
}

/// A size and colour of lettering.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub size: f64,
    pub color: Color,
}

impl Pen {
    pub fn write(self, text: impl Into<String>, at: Vec2, anchor: Anchor) -> Mark {
        Mark::Text(Label { text: text.into(), at, anchor, size: self.size, color: self.color })
    }

    /// The text, cut short if it would be much wider than `width`.
    pub fn fit(self, text: &str, width: f64) -> String {
        const MEAN_LETTER_WIDTH: f64 = 0.56;
        let room = (width / (MEAN_LETTER_WIDTH * self.size)) as usize;
        if text.chars().count() <= room {
            return text.into();
        }
        text.chars().take(room.saturating_sub(1)).chain(['…']).collect()
    }
}

/// A wall that moves.
#[derive(Clone, Debug)]
pub(crate) struct Mover {
    /// Fills and strokes, as they stand at the start.
    pub marks: Vec<Mark>,
    pub course: Course,
}

impl Mover {
    #[cfg(feature = "raster")]
    pub fn at(&self, time: f64) -> Vec<Mark> {
        let progress = self.course.progress(time);
        let moved = |outline: Outline| outline.mapped(|at| self.course.carry(at, progress), 1.0);
        let marks = self.marks.iter().cloned().map(|mark| match mark {
            Mark::Fill(outline, color) => moved(outline).filled(color),
            Mark::Stroke(outline, color, width) => moved(outline).stroked(color, width),
            other => other,
        });
        marks.collect()
    }
}

/// A circle that moves.
#[derive(Clone, Debug)]
pub(crate) struct Sprite {
    pub name: Option<Box<str>>,
    pub radius: f64,
    pub color: Color,
    /// Shaded as a sphere, not flat as a disc.
    pub is_ball: bool,
    pub track: Track,
    /// A puck's angle in degrees, as the x of a track.
    pub turn: Option<Box<Track>>,
    /// The width of its trail, over the picture's usual one.
    pub boldness: f64,
    /// Whether it drops out of sight where its track ends.
    pub sinks: bool,
}

impl Sprite {
    /// Seconds of playback that sinking takes.
    pub const SINKING_SECONDS: f64 = 0.3;
    /// Where the light strikes a ball, from its centre, and how far the shading reaches, in radii.
    pub const HIGHLIGHT: (Vec2, f64) = (Vec2::new(-0.3, -0.4), 1.5);
    /// Detail on a smaller radius only muddies its colour.
    pub const DETAILED: f64 = 4.0;

    pub fn has_detail(&self) -> bool {
        self.radius >= Self::DETAILED
    }

    /// The line from a puck's centre that shows its angle, at `scale` times its size. On a puck too
    /// small for detail, it sticks out.
    pub fn pointer(&self, center: Vec2, degrees: f64, scale: f64) -> Mark {
        let (length, color) = if self.has_detail() {
            let ink = if lightness(self.color) > 0.55 { BLACK } else { WHITE };
            (0.66 * self.radius, mix(self.color, ink, 0.8))
        } else {
            (self.radius + 3.0, self.color)
        };
        let tip = center + Vec2::from_angle(degrees.to_radians()) * (length * scale);
        Outline::line(center, tip).stroked(color, (0.22 * self.radius).max(1.3) * scale)
    }

    /// The colour and width of a disc's edge, which lies inside its radius.
    pub fn rim(&self) -> Option<(Color, f64)> {
        (self.has_detail() && !self.is_ball).then(|| (mix(self.color, BLACK, 0.35), 1.0))
    }

    /// A ball's colours from the highlight outward.
    pub fn shading(&self) -> Option<[(f64, Color); 3]> {
        (self.has_detail() && self.is_ball).then(|| {
            [
                (0.0, mix(self.color, WHITE, 0.65)),
                (0.35, self.color),
                (1.0, mix(self.color, BLACK, 0.45)),
            ]
        })
    }
}

/// How the lines that sprites leave behind are drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trails {
    pub width: f64,
    pub opacity: f64,
}
