//! Reading what the next few events will need, in loops whose cache misses overlap. Met one at a
//! time, those misses are most of the cost of a large world.

use core::hint::black_box;
use core::mem::take;

use super::{Due, Schedule};
use crate::bodies::{Bodies, Record};
use crate::broad_phase::BroadPhase;
use crate::math::larger;

impl Schedule {
    #[inline]
    pub fn fetch_ahead(&mut self, bodies: &Bodies, broad_phase: &BroadPhase) {
        if !self.queue.arrivals.is_empty() {
            if broad_phase.outgrows_cache() {
                self.fetch_arrivals(bodies, broad_phase);
            }
            self.queue.arrivals.clear();
        }
    }

    #[inline(never)]
    fn fetch_arrivals(&mut self, bodies: &Bodies, broad_phase: &BroadPhase) {
        let (mut arrivals, mut latest) = (take(&mut self.queue.arrivals), 0.0);
        // A crossing reads no record.
        let changing = &mut self.buffers.near;
        changing.clear();
        for at in 0..arrivals.len() {
            let agenda = self.queue.agenda(arrivals[at]);
            latest = larger(latest, agenda.rounded_time());
            if !agenda.crosses_first() {
                changing.push(arrivals[at]);
                if let Due::TouchBody { other, .. } = agenda.pending.due {
                    changing.push(other);
                    arrivals.push(other);
                }
            }
        }
        let record = |body: u32| bodies.records().get(body).map_or(0, Record::sample);
        black_box(changing.iter().fold(0, |all, &body| all ^ record(body)));
        self.fetch(&arrivals, latest, bodies, broad_phase);
        self.queue.arrivals = arrivals;
    }

    /// Reads what forecasts of `some` bodies at about `time` will need.
    #[inline(never)]
    pub(super) fn fetch(
        &mut self,
        some: &[u32],
        time: f64,
        bodies: &Bodies,
        broad_phase: &BroadPhase,
    ) {
        let mut sample = 0;
        for &body in some {
            sample ^=
                bodies.piece(body).sample() ^ self.queue.sample(body) ^ broad_phase.sample(body);
        }
        let place = |&body: &u32| {
            let piece = bodies.piece(body);
            (body, piece.path.position_at(time - piece.start.0))
        };
        broad_phase.around_all(some.iter().map(place), &mut self.buffers.near);
        for &body in &self.buffers.near {
            sample ^= bodies.piece(body).sample();
        }
        black_box(sample);
    }
}
