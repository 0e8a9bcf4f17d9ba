//! Turns runs, comparisons and sweeps into pictures.

mod arrows;
mod chart;
mod comparison;
mod contours;
mod fit;
mod gates;
mod ground;
mod isolines;
mod outcomes;
mod plots;
mod relief;
mod run;
mod scenery;
mod turn;
mod view;
mod walls;

pub use fit::FittedPath;
pub use gates::arrowheads;
pub use outcomes::OutcomeMap;
pub use relief::relief_washes;
pub use walls::{wall_extent, wall_guide};

/// A number to three significant figures, or to the unit if that is finer.
pub(crate) fn figure(value: f64) -> String {
    if (1e3..1e7).contains(&value.abs()) { rounded(value.round(), 7) } else { rounded(value, 3) }
}

fn rounded(value: f64, figures: usize) -> String {
    let value = format!("{value:.*e}", figures - 1).parse().unwrap_or(value) + 0.0;
    let plain = value == 0.0 || (1e-4..1e7).contains(&value.abs());
    if plain { value.to_string() } else { format!("{value:e}") }
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|m| m * power >= least).unwrap_or(10.0) * power
}

/// The multiples of `step` between two values.
fn multiples(step: f64, from: f64, to: f64) -> impl Iterator<Item = f64> {
    let first = (from.min(to) / step - 1e-9).ceil();
    let last = (from.max(to) / step + 1e-9).floor();
    (0..(last - first + 1.0) as u32).map(move |k| (first + f64::from(k)) * step)
}
