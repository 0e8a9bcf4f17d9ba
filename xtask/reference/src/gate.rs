//! Which pieces of wall are solid. One-way walls are not always, nor are those that have crushed.

use crate::motion::Motion;
use crate::pair::Pair;
use crate::piece::Piece;
use crate::table::Table;
use crate::{Other, Vector};

/// The overlap, in radii, from which a body is on its way through.
const PASSING: f64 = 2e-3;

impl Table<'_> {
    pub fn is_solid(&self, pair: &Pair, motions: &[Motion]) -> bool {
        let Other::Wall(wall) = pair.other else { return true };
        if self.passages.iter().any(|it| (it.body, it.wall) == (pair.body, wall)) {
            return false;
        }
        if !self.scene.walls[wall].one_way {
            return true;
        }
        let (centre, radius) = (motions[pair.body].position, self.scene.bodies[pair.body].radius);
        let point = pair.piece(motions).expect("a wall has a piece").nearest(centre).point;
        let mut left = Vector::ZERO;
        for other in self.pairs.iter().filter(|it| (it.body, it.other) == (pair.body, pair.other)) {
            let Some(piece) = other.piece(motions) else { continue };
            if other.stance(motions).gap < -PASSING * radius {
                return false;
            }
            if (piece.nearest(point).point - point).length() <= self.skin {
                let is_straight = matches!(piece, Piece::Segment { .. });
                left += piece.normal_at(point) * if is_straight { 1.0 } else { -1.0 };
            }
        }
        left.dot(centre - point) > 1e-9 * radius
    }
}
