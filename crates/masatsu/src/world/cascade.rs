//! A *cascade*: a run of impacts among things that touch, played out at one instant.
//!
//! Nothing moves between them, so the pieces and forecasts in between would be wasted.

use super::{Workspace, World};
use crate::contact::{Rattle, Touching};
use crate::math::tolerance::LONGEST_CASCADE;
use crate::model::ImpactBody;
use crate::pair::Pair;
use crate::solver::TiedHit;

impl World {
    /// Resolves the impacts round `seed`, fastest first. Says whether there were any.
    #[inline(never)]
    pub(super) fn cascade(&mut self, seed: u32) -> bool {
        let mut work = self.workspace.take().unwrap_or_default();
        let (mut struck, mut rattling) = (0, None);
        if self.detector().find_cluster(seed, &mut work.cluster) {
            rattling = self.play_out(&mut work, &mut struck);
        }
        let (bodies, after) = (&work.cluster.bodies, &work.tie.bodies);
        let places = (0..bodies.len()).filter(|place| struck >> place & 1 == 1);
        work.changes.clear();
        work.changes.extend(places.map(|at| self.bodies.restarted(bodies[at], &after[at].state)));
        self.commit(&work.changes);
        *self.workspace = Some(work);
        if let Some((pair, rattle)) = rattling {
            self.collapse(pair, rattle);
        }
        struck != 0 || rattling.is_some()
    }

    /// Sets a bit of `struck` for each place in the cluster that is hit. It stops at a pair that
    /// rattles, and returns that.
    fn play_out(&mut self, work: &mut Workspace, struck: &mut u64) -> Option<(Pair, Rattle)> {
        let Workspace { cluster, tie, .. } = work;
        tie.bodies.clear();
        tie.bodies.extend(cluster.bodies.iter().map(|&body| self.impact_body(body)));
        let wall = ImpactBody::default();
        for _ in 0..LONGEST_CASCADE {
            tie.hits.clear();
            if !cluster.find_fastest(&tie.bodies) {
                break;
            }
            for &Touching { pair, sides, normal, .. } in cluster.fastest() {
                let bodies = [&tie.bodies[sides[0]], tie.bodies.get(sides[1]).unwrap_or(&wall)];
                let hit = self.meeting(pair, bodies, normal);
                if let Some(rattle) = self.detector().rattles(pair, &hit, bodies, 0.0) {
                    return Some((pair, rattle));
                }
                tie.hits.push(TiedHit { hit, sides, wall, impulse: 0.0 });
            }
            tie.solve();
            for (touch, tied) in cluster.fastest().zip(&tie.hits).filter(|it| it.1.impulse > 0.0) {
                self.count_impact(touch.pair, &tied.hit, tied.impulse);
                *struck |= 1 << tied.sides[0] | 1 << tied.sides[1];
            }
            self.clock.event_count += 1;
        }
        None
    }
}
