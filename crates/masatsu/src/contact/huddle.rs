//! Bodies that nearly touch, and whether they have anywhere to go.

use alloc::vec::Vec;

use super::detector::Detector;
use crate::math::{Bounds, larger, smaller};
use crate::vec2::Vec2;

pub(super) struct Huddle {
    pub bodies: Vec<u32>,
    /// False if walls hem them in from opposite sides.
    pub is_open: bool,
}

impl Detector<'_> {
    /// The bodies that gaps of up to `play` radii join to this one.
    pub(super) fn huddle(&self, seed: u32, play: f64) -> Huddle {
        let (mut huddle, mut near, mut sides) = (alloc::vec![seed], Vec::new(), Vec::<Vec2>::new());
        let mut seen = alloc::vec![false; self.bodies.slots()];
        seen[seed as usize] = true;
        let (mut next, mut in_socket, mut opposition) = (0, false, 0.0);
        while let Some(&body) = huddle.get(next) {
            let mine = self.bodies.piece(body);
            let (center, reach) = (mine.position(self.now), (1.0 + play) * mine.radius);
            self.scenery.visit_walls(
                &Bounds::point(center).grown(reach),
                mine.layers,
                |_, _, element| {
                    let nearest = element.nearest(center);
                    if nearest.distance <= reach {
                        let is_socket = nearest.curvature * mine.radius * play < -1.0;
                        in_socket |= is_socket;
                        opposition = sides
                            .iter()
                            .fold(opposition, |most, side| larger(most, -side.dot(nearest.normal)));
                        if !sides.contains(&nearest.normal) {
                            sides.push(nearest.normal);
                        }
                    }
                },
            );
            self.broad_phase.neighbours(body, &mut near);
            for &other in &near {
                let theirs = self.bodies.piece(other);
                let touches = theirs.position(self.now).distance(center)
                    <= mine.radius + theirs.radius + play * smaller(mine.radius, theirs.radius);
                if touches
                    && mine.layers.meets(theirs.layers)
                    && !core::mem::replace(&mut seen[other as usize], true)
                {
                    huddle.push(other);
                }
            }
            next += 1;
        }
        // One body bounces out of any wedge. More can brace themselves across it.
        let closed = if huddle.len() == 1 && sides.len() == 2 { 1.0 - 1e-8 } else { 0.45 };
        Huddle { bodies: huddle, is_open: !in_socket && opposition < closed }
    }
}
