//! Arrows that point downhill, and chevrons that point along belts.

use std::f64::consts::FRAC_PI_4;

use masatsu::Vec2;

use super::{
    ground::{Ground, Spot},
    isolines::Lattice,
    view::Bounds,
};
use crate::{
    drawing::{Mark, Wash},
    palette::{INK, WHITE},
};

/// In nominal pixels: from each sign to the next, and from a sign's middle to its tip.
const SPACING: f64 = 80.0;
const REACH: f64 = 10.0;
/// A patch with no room for a sign is tried with ever smaller ones.
const SCALES: [f64; 4] = [1.0, 0.7, 0.45, 0.3];

/// The strokes of a sign, for one that points along +x and reaches 1.
pub(super) type Sign = [&'static [[f64; 2]]; 2];

pub(super) const DOWNHILL: Sign =
    [&[[-1.0, 0.0], [1.0, 0.0]], &[[0.5, -0.35], [1.0, 0.0], [0.5, 0.35]]];
pub(super) const BELT: Sign =
    [&[[-0.7, -0.7], [-0.1, 0.0], [-0.7, 0.7]], &[[0.1, -0.7], [0.7, 0.0], [0.1, 0.7]]];

/// A sign's strokes, with its tip `reach` from its middle.
pub(super) fn strokes(sign: Sign, middle: Vec2, reach: Vec2) -> [Vec<Vec2>; 2] {
    sign.map(|line| line.iter().map(|&[x, y]| middle + reach * x + reach.perp() * y).collect())
}

/// Dark with a light edge, to show on any colour.
pub(super) fn marks(lines: Vec<Vec<Vec2>>, unit: f64) -> [Mark; 2] {
    [(WHITE, 0.35, 3.0), (INK, 0.7, 1.1)].map(|(color, opacity, width)| {
        Mark::Wash(Wash { lines: lines.clone(), color, opacity, width: Some(width * unit) })
    })
}

/// The strokes of the signs in view.
#[derive(Default)]
pub(super) struct Arrows {
    pub downhill: Vec<Vec<Vec2>>,
    pub belts: Vec<Vec<Vec2>>,
}

impl Arrows {
    /// `spots` are those of the lattice's points.
    pub fn new(ground: &Ground, lattice: Lattice, spots: &[Option<Spot>], unit: f64) -> Self {
        let mut boxes = vec![Bounds::EMPTY; ground.patches.len()];
        for (node, spot) in spots.iter().enumerate() {
            if let Some(spot) =
                spot.filter(|it| it.height.is_some() || ground.patches[it.patch].is_belt())
            {
                boxes[spot.patch].hold(lattice.point(node), 0.0);
            }
        }
        let mut arrows = Self::default();
        let mut falls = Vec::new();
        for (index, (patch, bounds)) in ground.patches.iter().zip(boxes).enumerate() {
            let spacing = SPACING * if patch.is_sloped() { 1.0 } else { 0.5 };
            let sites = SCALES.into_iter().find_map(|scale| {
                let (spacing, reach) = (spacing * scale * unit, REACH * scale * unit);
                let fits = |&site: &Vec2| {
                    let rim = (0..8).map(|k| Vec2::from_angle(f64::from(k) * FRAC_PI_4) * reach);
                    rim.chain([Vec2::ZERO]).all(|to| ground.at(site + to).patch == index)
                };
                let sites: Vec<_> = spread(bounds, spacing).filter(fits).collect();
                (!sites.is_empty()).then_some((sites, reach))
            });
            let Some((sites, room)) = sites else { continue };
            let belt = ground.belt(index).normalize_or_zero();
            // A belt on a slope has both signs, side by side and smaller.
            let is_both = patch.is_sloped() && patch.is_belt();
            let (aside, reach) =
                if is_both { (belt * (0.8 * room), 0.7 * room) } else { (Vec2::ZERO, room) };
            for site in sites {
                if patch.is_belt() {
                    arrows.belts.extend(strokes(BELT, site + aside, belt * reach));
                }
                falls.push((site - aside, ground.fall_at(site, room), reach));
            }
        }
        let steepest = falls.iter().map(|it| it.1.length()).fold(0.0, f64::max);
        for (site, fall, reach) in falls.into_iter().filter(|it| it.1.length() > 1e-9) {
            let length = reach * (0.45 + 0.55 * fall.length() / steepest);
            arrows.downhill.extend(strokes(DOWNHILL, site, fall.normalize_or_zero() * length));
        }
        arrows
    }
}

/// The middles of even cells, about `spacing` wide, that fill a box.
fn spread(bounds: Bounds, spacing: f64) -> impl Iterator<Item = Vec2> {
    let along = move |from: f64, length: f64| {
        let count = if length >= 0.0 { (length / spacing).round().max(1.0) } else { 0.0 };
        (0..count as u32).map(move |k| from + length * (f64::from(k) + 0.5) / count)
    };
    let (min, size) = (bounds.min, bounds.size());
    along(min.y, size.y).flat_map(move |y| along(min.x, size.x).map(move |x| Vec2::new(x, y)))
}
