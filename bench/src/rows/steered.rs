//! Frames of crowds that are steered, or that slide down a slope into a heap.

use anyhow::{Result, ensure};

use super::accuracy::deepest_overlap;
use crate::crowds::{CROWDS, Crowd};
use crate::engines::steered::{PLAYERS, Play};
use crate::report::{Panel, Report, Table, Target, duration, number, times};

/// A crowd repeats exactly, so each frame is timed in this many plays, which the engines take in turn.
const PLAYS: usize = 5;

pub fn measure(report: &mut Report, only: &str) -> Result<Table> {
    let players = PLAYERS;
    let names = players.iter().map(|player| player.name).collect::<Vec<_>>().join(", ");
    let headings = ["mean frame", "in the median play", "worst frame", "overlap"];
    let headings = headings.map(|figure| format!("{figure}: {names}"));
    let mut table = Table::new(["crowd".into()].into_iter().chain(headings));
    let mut ratios = Vec::new();
    for recipe in CROWDS.iter().filter(|recipe| recipe.to_string().contains(only)) {
        let crowd = Crowd::new(recipe)?;
        let mut plays = vec![Vec::new(); players.len()];
        for _ in 0..PLAYS {
            for (player, plays) in players.iter().zip(&mut plays) {
                plays.push((player.play)(&crowd)?);
            }
        }
        let figures: Vec<_> = plays.iter().map(|plays| Figures::of(&crowd, plays)).collect();
        let column =
            |cell: fn(&Figures) -> String| figures.iter().map(cell).collect::<Vec<_>>().join(", ");
        table.add([
            recipe.to_string(),
            column(|it| duration(it.mean)),
            column(|it| duration(it.median_mean)),
            column(|it| duration(it.worst)),
            column(|it| number(it.overlap)),
        ]);
        if let [own, peer] = &figures[..] {
            if ratios.is_empty() {
                let times = vec![(players[0].name, own.mean), (players[1].name, peer.mean)];
                report.panels.push(Panel { title: format!("A frame of a {recipe}"), times });
            }
            ratios.push([own.mean / peer.mean, own.worst / peer.worst]);
        }
    }
    ensure!(
        CROWDS.iter().any(|it| it.to_string().contains(only)),
        "no crowd's name holds `{only}`"
    );
    for (at, (figure, most)) in [("mean", 1.5), ("worst", 4.0)].into_iter().enumerate() {
        if let Some(ratio) = ratios.iter().map(|ratios| ratios[at]).reduce(f64::max) {
            let what = format!("The {figure} frame over Box2D's, in the crowd where that is most");
            report.judge(&what, ratio, Target::AtMost(most), times);
        }
    }
    Ok(table)
}

struct Figures {
    /// These two give each frame its least time.
    mean: f64,
    worst: f64,
    median_mean: f64,
    overlap: f64,
}

impl Figures {
    fn of(crowd: &Crowd, plays: &[Play]) -> Self {
        let least =
            |frame| plays.iter().map(|(seconds, _)| seconds[frame]).fold(f64::MAX, f64::min);
        let mut totals: Vec<f64> = plays.iter().map(|(seconds, _)| seconds.iter().sum()).collect();
        totals.sort_by(f64::total_cmp);
        Self {
            mean: (0..crowd.frames()).map(least).sum::<f64>() / crowd.frames() as f64,
            worst: (0..crowd.frames()).map(least).fold(0.0, f64::max),
            median_mean: totals[PLAYS / 2] / crowd.frames() as f64,
            overlap: deepest_overlap(&crowd.world, &plays[0].1),
        }
    }
}
