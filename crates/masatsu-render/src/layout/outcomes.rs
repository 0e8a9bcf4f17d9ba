//! What each shot of a sweep did, over angle and speed.

use std::ops::RangeInclusive;

use masatsu::{BodyId, Obstacle, Outcome, Vec2, ZoneId};
use masatsu_scene::{Color, Scene};

use super::{chart::Chart, figure, view::Bounds};
use crate::{
    Options, Picture,
    drawing::{Anchor, Mark, Outline, Pen},
    palette::{BLACK, INK, PAPER, hex, mix},
};

/// The layout is in pixels of a picture this wide, and is scaled to the width asked for.
const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 540.0;
const PLOT: [[f64; 2]; 2] = [[56.0, 66.0], [780.0, 426.0]];

/// Zones beyond these share the last colour.
const ZONE_COLORS: [Color; 5] =
    [hex(0xf4c95d), hex(0xb99be8), hex(0x6fd0d8), hex(0xf2a0c4), hex(0xc4a484)];

/// The most telling thing about a shot. The order is the legend's.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    SinksAnother,
    SinksBoth,
    Sinks,
    EndsInZone(usize),
    HitsBody,
    HitsWall,
    HitsNothing,
    Fails,
}

struct Class {
    verdict: Verdict,
    label: String,
    color: Color,
    shots: u64,
}

/// One of the two things that a sweep varies.
#[derive(Clone, Copy, Debug)]
struct Axis {
    /// The outer edges of the first and last cells.
    from: f64,
    to: f64,
    cells: usize,
}

impl Axis {
    fn new(range: RangeInclusive<f64>, count: u64, pixels: f64) -> Self {
        let (first, last) = range.into_inner();
        let (low, high) =
            if count > 1 { (first.min(last), first.max(last)) } else { (first, first) };
        if high <= low || !(high - low).is_finite() {
            let half = 0.5 * low.abs().max(1.0) * 0.1;
            return Self { from: low - half, to: low + half, cells: 1 };
        }
        let half = (high - low) / (count - 1) as f64 / 2.0;
        Self { from: low - half, to: high + half, cells: count.min(pixels as u64) as usize }
    }

    fn cell(&self, value: f64) -> usize {
        (((value - self.from) / (self.to - self.from) * self.cells as f64) as usize)
            .min(self.cells - 1)
    }
}

/// Gathers the shots of a sweep into a map, in memory that does not grow with their number.
///
/// A shot is coloured by what sank; failing that, by the zone that the body ends in; failing that,
/// by what it hit first. It is darker the more impacts there were. Shots that share a pixel blend.
pub struct OutcomeMap<'a> {
    scene: &'a Scene,
    body: BodyId,
    zones: Vec<ZoneId>,
    chart: Chart,
    degrees: Axis,
    speeds: Axis,
    classes: Vec<Class>,
    /// For each cell, the sums of its shots' red, green and blue, and their number.
    sums: Vec<[f32; 4]>,
}

impl<'a> OutcomeMap<'a> {
    /// An empty map for launches of `body`, with one cell until its axes are set.
    pub fn new(scene: &'a Scene, body: BodyId, options: &Options) -> Self {
        let unit = f64::from(options.width) / WIDTH;
        let [min, max] = PLOT.map(|corner| corner.map(|at| (at * unit).round()));
        let chart = Chart { area: Bounds::new(min, max), from: Vec2::ZERO, to: Vec2::ZERO, unit };
        let zones = scene.world.zones().map(|(id, _)| id).collect();
        let axis = Axis::new(0.0..=0.0, 1, 1.0);
        let (classes, sums) = (Vec::new(), Vec::new());
        Self { scene, body, zones, chart, degrees: axis, speeds: axis, classes, sums }.emptied()
    }

    /// Sets the upright axis to `count` even speeds that span `range`, and empties the map.
    #[must_use]
    pub fn speeds(self, range: RangeInclusive<f64>, count: u64) -> Self {
        Self { speeds: Axis::new(range, count, self.chart.area.size().y), ..self }.emptied()
    }

    /// Sets the level axis to `count` even directions that span `range`, and empties the map.
    #[must_use]
    pub fn degrees(self, range: RangeInclusive<f64>, count: u64) -> Self {
        Self { degrees: Axis::new(range, count, self.chart.area.size().x), ..self }.emptied()
    }

    fn emptied(self) -> Self {
        let Self { degrees, speeds, .. } = self;
        let (from, to) = (Vec2::new(degrees.from, speeds.from), Vec2::new(degrees.to, speeds.to));
        Self {
            classes: classes(self.scene, &self.zones),
            chart: Chart { from, to, ..self.chart },
            sums: vec![[0.0; 4]; degrees.cells * speeds.cells],
            ..self
        }
    }

    /// Adds one shot.
    pub fn add(&mut self, speed: f64, degrees: f64, outcome: &Outcome) {
        let verdict = self.verdict(outcome);
        let Some(class) = self.classes.iter_mut().find(|class| class.verdict == verdict) else {
            return;
        };
        class.shots += 1;
        let impacts = outcome.impacts as f64;
        let Color { r, g, b, .. } = mix(class.color, BLACK, 0.24 * impacts / (impacts + 6.0));
        let cell = self.speeds.cell(speed) * self.degrees.cells + self.degrees.cell(degrees);
        for (sum, part) in self.sums[cell].iter_mut().zip([r, g, b, 1]) {
            *sum += f32::from(part);
        }
    }

    /// The map of the shots so far.
    pub fn picture(&self) -> Picture {
        let unit = self.chart.unit;
        let shots: u64 = self.classes.iter().map(|class| class.shots).sum();
        let heading = Pen { size: 17.0 * unit, color: INK };
        let scene = self.scene.looks.title().map(|title| format!("{title}: ")).unwrap_or_default();
        let noun = if shots == 1 { "shot" } else { "shots" };
        let title = format!("{scene}{shots} {noun} of {}", self.scene.body_name(self.body));
        let at = Vec2::new(20.0, 32.0) * unit;
        let mut below = vec![heading.write(heading.fit(&title, 760.0 * unit), at, Anchor::Start)];
        below.extend(self.cells());
        below.extend(self.chart.axes("degrees", "speed", false));
        below.extend(self.legend(shots));
        Picture::still(title, Vec2::new(WIDTH, HEIGHT) * unit, below)
    }

    fn verdict(&self, outcome: &Outcome) -> Verdict {
        let sinks = |itself| outcome.sunk().any(|(body, _)| (body == self.body) == itself);
        let zone = || {
            let end = outcome.bodies.iter().find(|placing| placing.body == self.body)?.position;
            let top = self
                .scene
                .world
                .zones_at(end)
                .filter_map(|id| self.zones.iter().position(|&zone| zone == id));
            Some(Verdict::EndsInZone(top.max()?.min(ZONE_COLORS.len() - 1)))
        };
        match (sinks(true), sinks(false)) {
            _ if outcome.error.is_some() => Verdict::Fails,
            (true, true) => Verdict::SinksBoth,
            (true, false) => Verdict::Sinks,
            (false, true) => Verdict::SinksAnother,
            (false, false) => zone().unwrap_or(match outcome.first_hit {
                Some(Obstacle::Wall(_)) => Verdict::HitsWall,
                Some(_) => Verdict::HitsBody,
                None => Verdict::HitsNothing,
            }),
        }
    }

    /// Cells as rectangles on whole pixels, so that no seams show; like neighbours are joined.
    fn cells(&self) -> Vec<Mark> {
        let area = self.chart.area;
        let corner = |column: usize, row: usize| {
            let across = area.size().x * column as f64 / self.degrees.cells as f64;
            let up = area.size().y * row as f64 / self.speeds.cells as f64;
            Vec2::new((area.min.x + across).round(), (area.max.y - up).round())
        };
        let mean = |&[r, g, b, shots]: &[f32; 4]| {
            let [r, g, b] = [r, g, b].map(|sum| (sum / shots).round() as u8);
            if shots > 0.0 { Color::new(r, g, b) } else { PAPER }
        };
        let mut marks = Vec::new();
        for (row, sums) in self.sums.chunks(self.degrees.cells).enumerate() {
            let mut column = 0;
            for run in sums.chunk_by(|a, b| mean(a) == mean(b)) {
                let outline =
                    Outline::rectangle(corner(column, row + 1), corner(column + run.len(), row));
                marks.push(outline.filled(mean(&run[0])));
                column += run.len();
            }
        }
        marks
    }

    fn legend(&self, shots: u64) -> Vec<Mark> {
        const COLUMNS: usize = 4;
        let unit = self.chart.unit;
        let pen = Pen { size: 11.5 * unit, color: mix(PAPER, INK, 0.85) };
        let aside = Pen { color: mix(PAPER, INK, 0.6), ..pen };
        let top_right = Vec2::new(self.chart.area.max.x, self.chart.area.min.y - 9.0 * unit);
        let mut marks = vec![aside.write("darker with more impacts", top_right, Anchor::End)];
        for (k, class) in self.classes.iter().filter(|class| class.shots > 0).enumerate() {
            let (column, row) = ((k % COLUMNS) as f64, (k / COLUMNS) as f64);
            let at = |x: f64, y: f64| {
                Vec2::new(PLOT[0][0] + 184.0 * column + x, 486.0 + 19.0 * row + y) * unit
            };
            let share = figure(100.0 * class.shots as f64 / shots as f64);
            let label = format!("{}, {share}%", pen.fit(&class.label, 126.0 * unit));
            marks.push(Outline::rectangle(at(0.0, -10.0), at(12.0, 2.0)).filled(class.color));
            marks.push(pen.write(label, at(18.0, 0.0), Anchor::Start));
        }
        marks
    }
}

fn classes(scene: &Scene, zones: &[ZoneId]) -> Vec<Class> {
    let class =
        |verdict, label: &str, color| Class { verdict, label: label.into(), color, shots: 0 };
    // A lone body is meant to sink, as in golf; among others that is usually a foul.
    let (good, bad) = (hex(0x22c55e), hex(0xf0524f));
    let mut classes = vec![
        class(Verdict::SinksAnother, "sinks another", good),
        class(Verdict::SinksBoth, "sinks with another", hex(0xff9f1c)),
        class(Verdict::Sinks, "sinks", if scene.world.body_count() == 1 { good } else { bad }),
    ];
    for (k, (&zone, color)) in zones.iter().zip(ZONE_COLORS).enumerate() {
        let is_shared = k + 1 == ZONE_COLORS.len() && zones.len() > ZONE_COLORS.len();
        let place = if is_shared {
            "other zones".into()
        } else {
            format!("zone {}", scene.zone_name(zone))
        };
        classes.push(class(Verdict::EndsInZone(k), &format!("ends in {place}"), color));
    }
    classes.extend([
        class(Verdict::HitsBody, "hits a body first", hex(0x8fbcf5)),
        class(Verdict::HitsWall, "hits a wall first", hex(0xdde0e6)),
        class(Verdict::HitsNothing, "hits nothing", hex(0xf1e9d6)),
        class(Verdict::Fails, "fails", INK),
    ]);
    classes
}
