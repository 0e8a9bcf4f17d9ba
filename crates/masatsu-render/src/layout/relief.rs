//! The slopes and belts of a scene, and the key to them.

use masatsu::{Vec2, World};
use masatsu_scene::{Color, Scene};

use super::{
    arrows::{self, Arrows, BELT, DOWNHILL},
    contours::Contours,
    figure,
    ground::Ground,
    isolines::Lattice,
    view::{Bounds, View},
};
use crate::{
    Palette,
    drawing::{Anchor, Mark, Outline, Pen, Wash},
};

/// About how many points are sampled for a view that is redrawn as it moves.
const LIVE_SAMPLES: f64 = 30_000.0;

/// The slopes and belts between two corners, as they look over `floor` at `scale` pixels to a unit.
/// The lines are in the scene's units, and their widths in pixels.
///
/// It is public for the playground. Any release may change it.
#[doc(hidden)]
pub fn relief_washes(world: &World, floor: Color, [min, max]: [Vec2; 2], scale: f64) -> Vec<Wash> {
    let stage = (max - min) * scale;
    let view = View::fit(Bounds::new(min, max), Bounds::new(Vec2::ZERO, stage), true);
    let lattice = Lattice::new(stage, (stage.x * stage.y / LIVE_SAMPLES).sqrt().max(2.0));
    let marks = Relief::sampled(world, floor, &view, lattice, stage, 1.0).marks();
    marks.into_iter().filter_map(|mark| view.wash_in_scene(mark)).collect()
}

/// What is drawn over the floor and its zones. For a level, still scene that is nothing.
#[derive(Default)]
pub(super) struct Relief {
    contours: Option<Contours>,
    arrows: Arrows,
    /// The size of a nominal pixel.
    unit: f64,
}

impl Relief {
    pub fn new(scene: &Scene, view: &View, stage: Vec2, unit: f64) -> Self {
        let lattice = Lattice::new(stage, 2.0 * unit.sqrt());
        Self::sampled(&scene.world, Palette::new(scene).floor(), view, lattice, stage, unit)
    }

    fn sampled(
        world: &World,
        floor: Color,
        view: &View,
        lattice: Lattice,
        stage: Vec2,
        unit: f64,
    ) -> Self {
        let Some(ground) = Ground::new(world, view) else { return Self::default() };
        let spots: Vec<_> = lattice.points().map(|point| Some(ground.at(point?))).collect();
        Self {
            contours: Contours::new(&ground, lattice, &spots, stage, 0.8 * unit, floor),
            arrows: Arrows::new(&ground, lattice, &spots, unit),
            unit,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.contours.is_none() && self.arrows.belts.is_empty()
    }

    pub fn marks(&self) -> Vec<Mark> {
        let mut marks = self.contours.as_ref().map_or_else(Vec::new, |it| it.marks.clone());
        if !self.is_empty() {
            let Arrows { downhill, belts } = &self.arrows;
            marks.extend(arrows::marks([&downhill[..], belts].concat(), self.unit));
        }
        marks
    }

    /// What the signs mean, in one line from `start`, and no further than `right`.
    pub fn key(&self, pen: Pen, start: Vec2, right: f64) -> Vec<Mark> {
        let belt = (!self.arrows.belts.is_empty()).then(|| (BELT, "belt".to_owned()));
        let slope = self.contours.as_ref().map(|Contours { interval, .. }| {
            (DOWNHILL, format!("downhill · darker is lower · contours every {}", figure(*interval)))
        });
        let (mut marks, mut at, unit) = (Vec::new(), start, self.unit);
        for (sign, words) in belt.into_iter().chain(slope) {
            let middle = at + Vec2::new(7.0, -4.0) * unit;
            let strokes = arrows::strokes(sign, middle, Vec2::new(7.0 * unit, 0.0));
            marks.extend(strokes.map(|line| Outline::Open(line).stroked(pen.color, unit)));
            at.x += 20.0 * unit;
            marks.push(pen.write(pen.fit(&words, right - at.x), at, Anchor::Start));
            at.x += 40.0 * unit;
        }
        marks
    }
}
