//! The search for the crease under one body.

use alloc::vec::Vec;

use super::Crease;
use super::sides::{Pushes, Sides};
use crate::collide::Edge;
use crate::define::BodyKind;
use crate::math::tolerance::BALANCE;
use crate::math::{Bounds, larger, smaller};
use crate::model::{BodyState, Slider};
use crate::scenery::{Feature, Scenery};
use crate::vec2::Vec2;

pub(super) struct Finder<'a> {
    pub scenery: &'a Scenery,
    pub slider: Slider,
    pub state: &'a BodyState,
    pub band: f64,
    /// Whether the surfaces themselves must keep it there.
    pub alone: bool,
}

impl Finder<'_> {
    pub fn find(&self) -> Option<Crease> {
        let edges = edges_near(self.scenery, self.state, 2.0 * self.band);
        edges.iter().find_map(|&edge| {
            let at_junction = (edges.len() > 1).then(|| self.at_junction(edge));
            at_junction.flatten().or_else(|| self.between(edge, self.sides(edge, 0.0)))
        })
    }

    /// Those of the edge, this far `along` it from the body.
    pub fn sides(&self, edge: Edge, along: f64) -> Sides {
        let Self { scenery, slider, state, band, .. } = *self;
        let normal = edge.normal(state.position);
        let center = edge.nearest_point(state.position) + normal.perp() * along;
        let ground = |by: f64| scenery.ground(&scenery.zones_at(center + normal * by));
        let lag = |ground| {
            let parts = state.split_on(scenery.law_on(ground, slider).belt(), slider.kind);
            let [first, second] = parts.map(Vec2::length);
            if slider.kind == BodyKind::Ball { smaller(first, second) } else { first }
        };
        let [ahead, behind] = [band, -band].map(ground);
        match lag(behind) < lag(ahead) {
            true => Sides { grounds: [behind, ahead], sign: -1.0 },
            false => Sides { grounds: [ahead, behind], sign: 1.0 },
        }
    }

    fn between(&self, edge: Edge, sides: Sides) -> Option<Crease> {
        let crease = Crease { edge, band: self.band, sides, beyond: None };
        let Pushes { normal, forces: [first, second], pushes, .. } =
            sides.pushes(edge, self.scenery, self.slider, self.state);
        let differs = first.pull != second.pull || first.belt != second.belt;
        (differs && self.is_kept(pushes, normal, first.strongest())).then_some(crease)
    }

    fn at_junction(&self, edge: Edge) -> Option<Crease> {
        let halves = [1.0, -1.0].map(|way| (way, self.sides(edge, 2.0 * way * self.band)));
        (0..2).find_map(|half| {
            let ((way, sides), (_, beyond)) = (halves[half], halves[1 - half]);
            let crease = (sides.grounds != beyond.grounds).then(|| self.between(edge, sides))??;
            let back = edge.normal(self.state.position).perp() * way;
            let forces = crease.either_way(beyond, self.scenery, self.slider, self.state);
            let strongest = larger(forces[0].magnitude(), forces[1].magnitude());
            self.is_kept(forces.map(|force| force.dot(back)), back, strongest)
                .then_some(Crease { beyond: Some(beyond), ..crease })
        })
    }

    /// Whether the body is too slow to leave a line whose sides push so along its `normal`, which
    /// points to the first.
    fn is_kept(&self, [first, second]: [f64; 2], normal: Vec2, strongest: f64) -> bool {
        let push = if self.alone { smaller(-first, second) } else { second - first };
        let speed = self.state.velocity.dot(normal);
        push > BALANCE * strongest && speed * speed <= 2.0 * self.band * push
    }
}

/// The edges within `reach` of zones that are felt, if some slope or belt may end there.
/// Those that the body moves along come first.
fn edges_near(scenery: &Scenery, state: &BodyState, reach: f64) -> Vec<Edge> {
    let area = Bounds::point(state.position).grown(reach);
    let (mut drives, mut edges) = (false, Vec::new());
    scenery.visit(&area, |feature| {
        drives |= matches!(feature, Feature::Zone(zone) if scenery.zones()[zone].zone.sets_pull());
    });
    if drives {
        scenery.visit(&area, |feature| {
            if let Feature::Zone(zone) = feature
                && scenery.ground(&[zone]) == zone
            {
                let near = scenery
                    .region(zone)
                    .edges()
                    .filter(|edge| edge.distance(state.position) <= reach);
                edges.extend(near.map(|edge| (zone, edge)));
            }
        });
    }
    // The tree's order is not fixed, so zones tie by their slots. One zone's edges keep their order.
    let across = |edge: &Edge| edge.normal(state.position).dot(state.velocity).abs();
    crate::sort::stably(&mut edges, |a, b| {
        across(&a.1).total_cmp(&across(&b.1)).then(a.0.cmp(&b.0))
    });
    edges.into_iter().map(|(_, edge)| edge).collect()
}
