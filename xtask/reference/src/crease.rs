//! A body that has all but ceased to rock across the edge between two slopes.
//!
//! In the limit it stays on the edge, and spends on each side the share of its time that keeps it
//! there. It then feels the two laws in those shares.

use crate::floor::Floor;
use crate::law::Law;
use crate::motion::Motion;
use crate::piece::Piece;
use crate::{Body, Vector};

const BISECTIONS: usize = 36;

#[derive(Clone, Copy)]
pub struct Crease {
    edge: Piece,
    /// The surface behind the edge's normal, and the one ahead.
    pub sides: [usize; 2],
}

impl Floor<'_> {
    /// An edge within `reach` of a point, whose two sides pull a body together.
    pub fn crease_near(&self, point: Vector, reach: f64) -> Option<Crease> {
        self.edges.iter().find_map(|&edge| {
            let nearest = edge.nearest(point);
            if nearest.is_end || (nearest.point - point).length() > reach {
                return None;
            }
            let normal = edge.normal_at(point);
            let sides = [-reach, reach].map(|aside| self.under(nearest.point + normal * aside));
            let [behind, ahead] = sides.map(|side| &self.surfaces[side]);
            let fold = ahead.relief.slope_at(point) - behind.relief.slope_at(point);
            (fold.dot(normal) > 1e-9 && behind.velocity == ahead.velocity)
                .then_some(Crease { edge, sides })
        })
    }
}

impl Crease {
    pub fn speed_across(&self, motion: &Motion) -> f64 {
        motion.velocity().dot(self.edge.normal_at(motion.position))
    }

    /// The blend of its sides' laws that leaves a body with no speed across it, or with the least.
    pub fn balance(
        &self,
        [behind, ahead]: [Law; 2],
        (body, start): (&Body, &Motion),
        duration: f64,
        push: Vector,
    ) -> Law {
        let (mut low, mut high, mut law) = (0.0, 1.0, behind);
        for _ in 0..BISECTIONS {
            let share = 0.5 * (low + high);
            law = behind.blended(&ahead, share);
            match self.speed_across(&start.after(duration, body, &law, push)) {
                0.0 => break,
                speed if speed > 0.0 => low = share,
                _ => high = share,
            }
        }
        law
    }
}
