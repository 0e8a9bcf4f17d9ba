//! Slopes as contours, with the bands between them lighter above and darker below.
//!
//! They are traced from samples of what a body would feel. So zones hide each other as they do in
//! the engine, and the work follows the size of the picture and not that of a height map.

use masatsu::Vec2;
use masatsu_scene::Color;

use super::{
    ground::{Ground, Spot},
    isolines::{Lattice, simplified},
    round_step,
};
use crate::{
    drawing::{Mark, Wash},
    palette::{BLACK, WHITE, lightness},
};

/// The most contours on the slope that spans the most height.
const MOST_LEVELS: f64 = 16.0;
/// A map so rough that it needs more points than this is sampled more coarsely.
const MOST_POINTS: usize = 20_000;
/// How far a line may stray to save points, in pixels.
const TOLERANCE: f64 = 0.2;

pub(super) struct Contours {
    pub marks: Vec<Mark>,
    /// The height from each to the next.
    pub interval: f64,
}

impl Contours {
    /// `None` if no slope is in view. `spots` are those of the lattice's points.
    pub fn new(
        ground: &Ground,
        lattice: Lattice,
        spots: &[Option<Spot>],
        stage: Vec2,
        line: f64,
        floor: Color,
    ) -> Option<Self> {
        let levels = Levels::new(ground, spots, lightness(floor) > 0.8)?;
        let mut tones = levels.tones(spots.iter().copied());
        let mut lattice = lattice;
        loop {
            if let Some(marks) = levels.trace(lattice, &tones, line) {
                return Some(Self { marks, interval: levels.interval });
            }
            lattice = Lattice::new(stage, 2.0 * lattice.pitch);
            tones = levels.tones(lattice.points().map(|point| Some(ground.at(point?))));
        }
    }
}

/// A height in intervals above its relief's datum. Level ground has no relief, and a value of 0.
#[derive(Clone, Copy, Default)]
struct Tone {
    relief: Option<usize>,
    value: f64,
}

struct Levels<'a> {
    ground: &'a Ground<'a>,
    interval: f64,
    /// For each relief, the height that is left unshaded, as level ground is: its median in view
    /// or, on a floor too pale to lighten, its top.
    datums: Vec<f64>,
}

impl<'a> Levels<'a> {
    fn new(ground: &'a Ground, spots: &[Option<Spot>], is_pale: bool) -> Option<Self> {
        let mut reliefs = vec![Vec::new(); ground.patches.len()];
        for spot in spots.iter().flatten() {
            reliefs[ground.patches[spot.patch].relief].extend(spot.height);
        }
        let (mut span, mut datums) = (0.0_f64, vec![0.0; reliefs.len()]);
        for (heights, datum) in reliefs.iter_mut().zip(&mut datums) {
            heights.sort_unstable_by(f64::total_cmp);
            if let [low, .., high] = heights[..] {
                *datum = if is_pale { high } else { heights[heights.len() / 2] };
                // A flat map differs from itself by rounding.
                if high - low > 1e-12 * datum.abs() + 1e-100 {
                    span = span.max(high - low);
                }
            }
        }
        (span > 0.0).then(|| Self { ground, interval: round_step(span / MOST_LEVELS), datums })
    }

    fn tone(&self, spot: Spot) -> Tone {
        let relief = self.ground.patches[spot.patch].relief;
        spot.height.map_or_else(Tone::default, |height| Tone {
            relief: Some(relief),
            value: ((height - self.datums[relief]) / self.interval)
                .clamp(-MOST_LEVELS, MOST_LEVELS),
        })
    }

    fn tones(&self, spots: impl Iterator<Item = Option<Spot>>) -> Vec<Tone> {
        spots.map(|spot| spot.map_or_else(Tone::default, |spot| self.tone(spot))).collect()
    }

    /// A faint wash over all that is beyond each level, so that they add up, and then the lines.
    /// `None` if that takes too many points.
    fn trace(&self, lattice: Lattice, tones: &[Tone], width: f64) -> Option<Vec<Mark>> {
        let (mut marks, mut lines, mut points) = (Vec::new(), Vec::new(), 0);
        for (sign, color, opacity) in [(-1.0, BLACK, 0.028), (1.0, WHITE, 0.04)] {
            for level in (0..).map(|k| f64::from(k) + 0.5) {
                let excess = |tone: Tone| sign * tone.value - level;
                let inside: Vec<_> = tones.iter().map(|&tone| excess(tone) > 0.0).collect();
                let mut outlines = Vec::new();
                for edges in lattice.loops(&inside) {
                    let ends = |edge: &[usize; 2]| edge.map(|at| (lattice.point(at), tones[at]));
                    let crossings: Vec<_> =
                        edges.iter().map(|edge| self.crossing(ends(edge), excess)).collect();
                    let line = |run: &[(Vec2, bool)]| {
                        simplified(&run.iter().map(|it| it.0).collect::<Vec<_>>(), TOLERANCE)
                    };
                    let runs = crossings.chunk_by(|a, b| a.1 && b.1);
                    lines.extend(runs.filter(|run| run.len() > 1).map(line));
                    let outline = line(&crossings);
                    points += outline.len();
                    if points > MOST_POINTS {
                        return None;
                    }
                    outlines.push(outline);
                }
                if outlines.is_empty() {
                    break;
                }
                marks.push(Mark::Wash(Wash { lines: outlines, color, opacity, width: None }));
            }
        }
        marks.push(Mark::Wash(Wash { lines, color: BLACK, opacity: 0.2, width: Some(width) }));
        Some(marks)
    }

    /// Where `excess` falls to zero between two points, and whether that is on a contour and not
    /// at the edge of a relief.
    fn crossing(&self, mut ends: [(Vec2, Tone); 2], excess: impl Fn(Tone) -> f64) -> (Vec2, bool) {
        const HALVINGS: u32 = 5;
        for _ in 0..HALVINGS {
            let [(inner, high), (outer, low)] = ends;
            if high.relief == low.relief {
                let share = excess(high) / (excess(high) - excess(low));
                return (inner + (outer - inner) * share, true);
            }
            let middle = (inner + outer) / 2.0;
            let tone = self.tone(self.ground.at(middle));
            ends[usize::from(excess(tone) <= 0.0)] = (middle, tone);
        }
        ((ends[0].0 + ends[1].0) / 2.0, false)
    }
}
