//! Speed and energy along a timeline, for plotting.

use masatsu::{BodyId, BodyView, EventKind, Piece, World};

use super::Timeline;

const EVEN_SAMPLES: u32 = 240;
/// Impacts get samples of their own, so that their jumps are upright, unless there are more than this.
const MOST_JUMPS: usize = 300;

/// Values at each of `times`.
pub struct Curves {
    /// From the timeline's start.
    pub times: Vec<f64>,
    /// Of the bodies that move.
    pub speeds: Vec<(BodyId, Vec<f64>)>,
    pub kinetic: Vec<f64>,
    /// Above the least that it gets to.
    pub potential: Vec<f64>,
    /// To friction and impacts, less any that a belt, a force or a moving wall gave.
    pub lost: Vec<f64>,
}

impl Curves {
    /// For one body, or else for all. `None` if nothing was recorded.
    pub fn new(timeline: &Timeline, only: Option<BodyId>) -> Option<Self> {
        let (world, recording) = (timeline.first(), timeline.recording());
        let times = sample_times(timeline)?;
        let (mut kinetic, mut potential) = (vec![0.0; times.len()], vec![0.0; times.len()]);
        let mut speeds = Vec::new();
        for body in world.bodies().filter(|body| only.is_none_or(|id| id == body.id())) {
            let samples = times.iter().map(|&time| recording.sample(body.id(), time));
            let mut speed = Vec::new();
            for (sample, energy) in samples.zip(&mut kinetic) {
                speed.push(sample.map_or(0.0, |sample| sample.velocity.length()));
                *energy += sample.map_or(0.0, |sample| sample.kinetic_energy);
            }
            add_potential(world, &body, recording.path(body.id()), &times, &mut potential);
            if only.is_some() || speed.iter().any(|&speed| speed > 0.0) {
                speeds.push((body.id(), speed));
            }
        }
        let lost = kinetic.iter().zip(&potential).map(|(now, gained)| kinetic[0] - now - gained);
        let least = potential.iter().copied().fold(0.0, f64::min);
        Some(Self {
            times: times.iter().map(|time| time - timeline.start()).collect(),
            speeds,
            lost: lost.collect(),
            potential: potential.iter().map(|energy| energy - least).collect(),
            kinetic,
        })
    }
}

fn sample_times(timeline: &Timeline) -> Option<Vec<f64>> {
    let (start, recording) = (timeline.start(), timeline.recording());
    let last_pieces = timeline.first().bodies().filter_map(|body| recording.path(body.id()).last());
    let end = last_pieces.map(|piece| piece.end).reduce(f64::max).filter(|&end| end > start)?;
    let share = |index| f64::from(index) / f64::from(EVEN_SAMPLES);
    let mut times: Vec<_> = (0..EVEN_SAMPLES).map(|it| start + (end - start) * share(it)).collect();
    let jumps = (recording.events().iter())
        .filter(|event| matches!(event.kind, EventKind::Impact { .. } | EventKind::Sink { .. }));
    if jumps.clone().count() <= MOST_JUMPS {
        times.extend(jumps.flat_map(|event| [event.time.next_down(), event.time.next_up()]));
    }
    times.retain(|time| (start..end).contains(time));
    times.push(end);
    times.sort_by(f64::total_cmp);
    Some(times)
}

/// Adds what a body has gained by climbing. No piece crosses a zone's edge, so each has one slope.
fn add_potential(world: &World, body: &BodyView, path: &[Piece], times: &[f64], sums: &mut [f64]) {
    let rise = |piece: &Piece, until: f64| {
        let slope = world.surface_at(piece.position_at(piece.start.midpoint(until))).get_slope();
        slope.dot(piece.position_at(until) - piece.position)
    };
    let (mut pieces, mut height) = (path.iter().peekable(), 0.0);
    for (&time, sum) in times.iter().zip(sums) {
        while let Some(piece) = pieces.next_if(|piece| piece.end <= time) {
            height += rise(piece, piece.end);
        }
        let begun = pieces.peek().map_or(0.0, |piece| rise(piece, time));
        *sum += body.mass() * world.gravity() * (height + begun);
    }
}
