//! Measured positions beside the paths that were fitted to them.

use masatsu::Vec2;

use super::plots::{LEGEND_COLUMNS, LEGEND_PITCH, LEGEND_TOP, SIDES, Style, WIDTH, legend_marks};
use super::{chart::Chart, isolines::simplified, view::Bounds};
use crate::{
    Options, Picture,
    drawing::{Anchor, Mark, Outline, Pen},
    palette::{INK, PAPER, mix, series},
};

/// The top and foot of the plots of the paths, and of the residuals.
const ROWS: [[f64; 2]; 2] = [[62.0, 320.0], [380.0, 502.0]];
/// The right of the plan, and the left of the plot beside it.
const GUTTER: [f64; 2] = [400.0, 468.0];
/// Of more paths than this, an even sample is drawn.
const MOST_PATHS: usize = 6;
const MOST_DOTS: usize = 1000;
const CAPTION_COLUMNS: usize = 2;

/// One body's fitted path, and where it was measured to be.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct FittedPath {
    name: String,
    axes: [bool; 2],
    moments: Vec<Moment>,
}

#[derive(Clone, Copy, Debug)]
struct Moment {
    time: f64,
    fitted: Vec2,
    measured: Option<Vec2>,
}

impl FittedPath {
    /// An empty path. `axes` says whether x was measured, and y.
    pub fn new(name: String, axes: [bool; 2]) -> Self {
        Self { name, axes, moments: Vec::new() }
    }

    /// Adds the next moment, unless a number is not finite.
    pub fn push(&mut self, time: f64, fitted: Vec2, measured: Option<Vec2>) {
        if (time + fitted.length() + measured.map_or(0.0, Vec2::length)).is_finite() {
            self.moments.push(Moment { time, fitted, measured });
        }
    }

    /// Its line and dots in a plot that puts a position at some time at `place`.
    fn series(&self, place: impl Fn(f64, Vec2) -> Vec2) -> Series {
        Series {
            line: self.moments.iter().map(|it| place(it.time, it.fitted)).collect(),
            dots: self.moments.iter().filter_map(|it| Some(place(it.time, it.measured?))).collect(),
        }
    }

    fn residuals(&self) -> Series {
        let of_moment = |it: &Moment| {
            let (time, miss) = (it.time, it.measured.map(|measured| measured - it.fitted));
            let along = miss.into_iter().flat_map(Vec2::to_array).zip(self.axes);
            along.filter(|it| it.1).map(move |(miss, _)| Vec2::new(time, miss))
        };
        Series { line: Vec::new(), dots: self.moments.iter().flat_map(of_moment).collect() }
    }
}

struct Series {
    line: Vec<Vec2>,
    dots: Vec<Vec2>,
}

impl Picture {
    /// Plots of fitted paths through measured positions, and of the residuals, over `captions`.
    #[doc(hidden)]
    pub fn of_fit(captions: &[String], all: &[&FittedPath], options: &Options) -> Self {
        let unit = f64::from(options.width) / WIDTH;
        let count = all.len().min(MOST_PATHS);
        let paths: Vec<_> = (0..count).map(|k| all[k * all.len() / count]).collect();
        let area = |sides: [f64; 2], rows: [f64; 2]| {
            Bounds::new(Vec2::new(sides[0], rows[0]) * unit, Vec2::new(sides[1], rows[1]) * unit)
        };
        let each =
            |of: &dyn Fn(&FittedPath) -> Series| Vec::from_iter(paths.iter().map(|it| of(it)));

        let title = match all.len() - count {
            0 => "Measured positions and fitted paths".into(),
            _ => format!("Measured positions and fitted paths: {count} of {} tracks", all.len()),
        };
        let heading = Pen { size: 17.0 * unit, color: INK };
        let mut marks = vec![heading.write(&title, Vec2::new(20.0, 30.0) * unit, Anchor::Start)];
        if paths.iter().any(|path| path.axes == [true; 2]) {
            let plan = each(&|path| path.series(|_, at| at));
            marks.extend(plot(area([SIDES[0], GUTTER[0]], ROWS[0]), ["x", "y"], &plan, unit));
            let away = each(&|path| {
                path.series(|time, at| Vec2::new(time, (at - path.moments[0].fitted).length()))
            });
            let names = ["time", "distance from the start"];
            marks.extend(plot(area([GUTTER[1], SIDES[1]], ROWS[0]), names, &away, unit));
        } else {
            let along = each(&|path| path.series(|time, at| Vec2::new(time, at.x + at.y)));
            marks.extend(plot(area(SIDES, ROWS[0]), ["time", "position"], &along, unit));
        }
        let names = ["time", "measured less fitted, along each axis"];
        marks.extend(plot(area(SIDES, ROWS[1]), names, &each(&FittedPath::residuals), unit));

        let entry = |(k, path): (usize, &&FittedPath)| {
            let name = path.name.rsplit(['/', '\\']).next().unwrap_or_default();
            (Style { color: series(k), width: 1.8 }, name.to_owned())
        };
        marks.extend(legend_marks(&Vec::from_iter(paths.iter().enumerate().map(entry)), unit));
        let top = LEGEND_TOP + LEGEND_PITCH * (0.5 + count.div_ceil(LEGEND_COLUMNS) as f64);
        let pen = Pen { size: 13.0 * unit, color: INK };
        let (pitch, rows) = (
            (SIDES[1] - SIDES[0]) / CAPTION_COLUMNS as f64,
            captions.len().div_ceil(CAPTION_COLUMNS),
        );
        for (k, caption) in captions.iter().enumerate() {
            let at = Vec2::new(
                SIDES[0] + pitch * (k / rows) as f64,
                top + LEGEND_PITCH * (k % rows) as f64,
            );
            marks.push(pen.write(
                pen.fit(caption, (pitch + 40.0) * unit),
                at * unit,
                Anchor::Start,
            ));
        }
        Self::still(title, Vec2::new(WIDTH, top + LEGEND_PITCH * rows as f64) * unit, marks)
    }
}

/// A plan, whose axes are x and y, has one scale for both.
fn plot(area: Bounds, [x_name, y_name]: [&str; 2], all: &[Series], unit: f64) -> Vec<Mark> {
    let mut bounds = Bounds::EMPTY;
    all.iter().flat_map(|it| it.line.iter().chain(&it.dots)).for_each(|&at| bounds.hold(at, 0.0));
    if bounds.min.x > bounds.max.x {
        bounds = Bounds::new([0.0, 0.0], [1.0, 1.0]);
    }
    // An axis needs some length, even if nothing varies along it.
    let half = |size: f64, center: f64| (0.53 * size).max(1e-9 * center.abs()).max(1e-12);
    let (center, size) = (bounds.center(), bounds.size());
    let mut half = Vec2::new(half(size.x, center.x), half(size.y, center.y));
    if x_name == "x" {
        half = area.size() * (half.x / area.size().x).max(half.y / area.size().y);
    }
    let chart = Chart { area, from: center - half, to: center + half, unit };
    let mut marks = chart.axes(x_name, y_name, true);
    let pixel = |at: &Vec2| chart.point(at.x, at.y);
    for (k, Series { line, dots }) in all.iter().enumerate() {
        let color = if line.is_empty() { series(k) } else { mix(PAPER, series(k), 0.55) };
        // An odd stride takes from both axes of the residuals.
        let dots = dots.iter().step_by(dots.len().div_ceil(MOST_DOTS) | 1);
        let radius = if line.is_empty() { 1.5 } else { 2.4 } * unit;
        marks.extend(dots.map(|at| Outline::Circle(pixel(at), radius).filled(color)));
        if !line.is_empty() {
            let line = simplified(&Vec::from_iter(line.iter().map(pixel)), 0.1);
            marks.push(Outline::Open(line).stroked(mix(series(k), INK, 0.25), 1.1 * unit));
        }
    }
    marks
}
