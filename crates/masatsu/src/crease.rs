//! An edge of a zone toward which a body is pushed from both sides, such as the floor of a valley.
//!
//! The body would cross it infinitely often. In the limit it runs along the edge, and feels a blend
//! of the two sides. So an island treats it as on one side, with the edge as a wall that can push
//! only as hard as the other side would.
//!
//! Where another edge meets it, the blends before and beyond may push toward that *junction* too. It
//! is then a crease within the crease, and a second such wall.

use alloc::vec::Vec;

use crate::collide::Edge;
use crate::define::BodyKind;
use crate::math::roots::circle_crossings;
use crate::math::tolerance::{BALANCE, CREASE, JUNCTION_DOUBT};
use crate::math::{Bounds, Parabola, larger, smaller};
use crate::model::{BodyState, Forces, Slider};
use crate::scenery::{Feature, Scenery};
use crate::vec2::Vec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crease {
    edge: Edge,
    /// How far from it the sides are felt.
    band: f64,
    sides: Sides,
    /// The sides beyond a junction toward which the body is pushed.
    beyond: Option<Sides>,
}

#[derive(Clone, Copy, Debug)]
struct Sides {
    /// The first is the one whose friction is nearer to gripping the body. Only that one can.
    grounds: [u32; 2],
    /// Which way that one lies, 1 or −1.
    sign: f64,
}

/// The push with which a crease can stop a body from going against `normal`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kerb {
    pub normal: Vec2,
    /// For each unit of mass.
    pub limit: f64,
}

/// What the two sides would each do to a body that runs along an edge, for each unit of its mass.
struct Pushes {
    normal: Vec2,
    forces: [Forces; 2],
    resultants: [Vec2; 2],
    /// Along the normal, less what it takes to follow the edge.
    pushes: [f64; 2],
}

impl Pushes {
    fn jump(&self) -> f64 {
        self.pushes[1] - self.pushes[0]
    }

    /// Of the time, what the body must spend on the second side.
    fn share(&self) -> f64 {
        smaller(larger(0.0, -self.pushes[0] / self.jump()), 1.0)
    }

    fn resultant(&self) -> Vec2 {
        self.resultants[0] + (self.resultants[1] - self.resultants[0]) * self.share()
    }
}

impl Crease {
    /// The crease that a body lies on, if it is too slow to climb out. `alone` asks that the
    /// surfaces themselves keep it there.
    pub fn find(scenery: &Scenery, slider: Slider, state: &BodyState, alone: bool) -> Option<Self> {
        let band = CREASE * slider.radius;
        let edges = edges_near(scenery, state, 2.0 * band);
        let finder = Finder { scenery, slider, state, band, alone };
        edges.iter().find_map(|&edge| {
            let at_junction = (edges.len() > 1).then(|| finder.at_junction(edge));
            at_junction.flatten().or_else(|| finder.between(edge, finder.sides(edge, 0.0)))
        })
    }

    /// The state of a body that has just crossed an edge and is on the crease.
    ///
    /// Near a junction it is not known to within the band where the force changes. The body gives up
    /// the energy that this could gain it, or it might swing through the junction for ever.
    pub fn joined(&self, scenery: &Scenery, slider: Slider, state: &BodyState) -> BodyState {
        let doubt = JUNCTION_DOUBT * self.band;
        let finder = Finder { scenery, slider, state, band: self.band, alone: true };
        let [sides, beyond] = [doubt, -doubt].map(|along| finder.sides(self.edge, along));
        let [before, beyond] = Self { sides, ..*self }.either_way(beyond, scenery, slider, state);
        let loss = doubt * before.distance(beyond);
        if loss == 0.0 {
            return *state;
        }
        let kept = 1.0 - loss / state.velocity.length_squared();
        BodyState { velocity: state.velocity * libm::sqrt(larger(0.0, kept)), ..*state }
    }

    /// What the body feels but for the kerbs.
    pub fn forces(
        &self,
        scenery: &Scenery,
        slider: Slider,
        state: &BodyState,
    ) -> (Forces, [Option<Kerb>; 2]) {
        let both = self.pushes(self.sides, scenery, slider, state);
        let (Pushes { normal, forces: [near, far], resultants, .. }, share) = (&both, both.share());
        let mut forces = near.blended(far, resultants[1], share);
        // Across the edge the body is on the near side, and the kerb stands for the far one.
        let rubbing = (resultants[0] - near.pull) * share;
        let pull = if near.belt == far.belt { near.pull } else { near.pull + rubbing };
        forces.pull += *normal * (pull - forces.pull).dot(*normal);
        let across = Kerb { normal: *normal, limit: larger(both.jump(), 0.0) };
        let along = self.beyond.map(|beyond| {
            let [before, beyond] = self.either_way(beyond, scenery, slider, state);
            Kerb { normal: (beyond - before).normalize_or_zero(), limit: beyond.distance(before) }
        });
        (forces, [Some(across), along])
    }

    /// How much of a finite `duration` the crease stays as it is for a body on `path`: until that
    /// leaves it or its junction, or either side changes.
    pub fn time_on(&self, scenery: &Scenery, path: &Parabola, duration: f64) -> f64 {
        let (band, start) = (self.band, path.position);
        if self.beyond.is_some() {
            let leaving = circle_crossings(&path.about(start), 2.0 * band, duration);
            return leaving.as_slice().first().copied().unwrap_or(duration);
        }
        let [first, second] = [band, -band].map(|by| {
            let position = self.edge.nearest_point(start) + self.edge.normal(start) * by;
            scenery.time_to_edge(&Parabola { position, ..*path }, duration)
        });
        smaller(first, second)
    }

    /// The blended force on a body that stands still before a junction, and `beyond` it.
    fn either_way(
        &self,
        beyond: Sides,
        scenery: &Scenery,
        slider: Slider,
        state: &BodyState,
    ) -> [Vec2; 2] {
        let still = BodyState { velocity: Vec2::ZERO, ..*state };
        [self.sides, beyond].map(|sides| self.pushes(sides, scenery, slider, &still).resultant())
    }

    fn pushes(&self, sides: Sides, scenery: &Scenery, slider: Slider, state: &BodyState) -> Pushes {
        let normal = self.edge.normal(state.position) * sides.sign;
        let along =
            BodyState { velocity: state.velocity - normal * state.velocity.dot(normal), ..*state };
        let felt = sides.grounds.map(|ground| {
            let law = scenery.law_on(ground, slider);
            let parts = along.split_on(law.belt(), slider.kind);
            let forces = law.forces(state.position, &parts);
            let (force, inertia) = forces.resultant(&parts, slider.radius);
            (forces, force, inertia)
        });
        let swing = sides.sign * self.edge.curvature() * along.velocity.length_squared();
        Pushes {
            normal,
            forces: felt.map(|it| it.0),
            resultants: felt.map(|it| it.1),
            pushes: felt.map(|it| it.1.dot(normal) + it.2 * swing),
        }
    }
}

/// The search for the crease under one body.
struct Finder<'a> {
    scenery: &'a Scenery,
    slider: Slider,
    state: &'a BodyState,
    band: f64,
    alone: bool,
}

impl Finder<'_> {
    /// Those of the edge, this far `along` it from the body.
    fn sides(&self, edge: Edge, along: f64) -> Sides {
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
            crease.pushes(sides, self.scenery, self.slider, self.state);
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
        let (jump, noise) = (second - first, BALANCE * strongest);
        let push = if self.alone { smaller(-first, second) } else { jump };
        let speed = self.state.velocity.dot(normal);
        // A side that does not push at all still keeps a body that the other has put on it.
        jump > noise && push >= -noise && speed * speed <= 2.0 * self.band * larger(push, noise)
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
