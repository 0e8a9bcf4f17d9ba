//! An edge of a zone toward which a body is pushed from both sides, such as the floor of a valley.
//!
//! The body would cross it infinitely often. In the limit it runs along the edge, and feels a blend
//! of the two sides. So an island treats it as on one side, with the edge as a wall that can push
//! only as hard as the other side would.

use alloc::vec::Vec;

use crate::collide::Edge;
use crate::math::roots::circle_crossings;
use crate::math::tolerance::{BALANCE, CORNER_DOUBT, CREASE};
use crate::math::{Bounds, Parabola, larger, smaller};
use crate::model::{BodyState, Forces, Slider};
use crate::scenery::{Feature, Scenery};
use crate::vec2::Vec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crease {
    edge: Edge,
    /// How far from it the sides are felt.
    band: f64,
    /// An end of it, if the body is pushed toward that too.
    corner: Option<Vec2>,
    /// The grounds on either side: across the edge, and at a corner along it too.
    sides: [Option<Sides>; 2],
}

#[derive(Clone, Copy, Debug)]
struct Sides {
    /// The first is the one whose belt the body more nearly keeps pace with.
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
}

impl Crease {
    /// The crease that a body lies on, if it is too slow to climb out. `alone` asks that the
    /// surfaces themselves keep it there.
    pub fn find(scenery: &Scenery, slider: Slider, state: &BodyState, alone: bool) -> Option<Self> {
        let edges = edges_near(scenery, state, 2.0 * CREASE * slider.radius);
        edges.into_iter().find_map(|edge| Self::on(edge, scenery, slider, state, alone))
    }

    fn on(
        edge: Edge,
        scenery: &Scenery,
        slider: Slider,
        state: &BodyState,
        alone: bool,
    ) -> Option<Self> {
        let (position, band) = (state.position, CREASE * slider.radius);
        let unknown = Self { edge, band, corner: None, sides: [None; 2] };
        let sides = |axis: usize, center: Vec2| {
            let normal = unknown.axis(axis, position);
            let ground = |by: f64| scenery.ground(&scenery.zones_at(center + normal * by));
            let lag = |ground| (state.velocity - scenery.law_on(ground, slider).belt()).length();
            let [ahead, behind] = [band, -band].map(ground);
            let sides = match lag(behind) < lag(ahead) {
                true => Sides { grounds: [behind, ahead], sign: -1.0 },
                false => Sides { grounds: [ahead, behind], sign: 1.0 },
            };
            let both = unknown.pushes(axis, sides, scenery, slider, state);
            let [first, second] = both.forces;
            let differs = first.pull != second.pull || first.belt != second.belt;
            let push = if alone { smaller(-both.pushes[0], both.pushes[1]) } else { both.jump() };
            let (speed, noise) = (state.velocity.dot(normal), BALANCE * first.strongest());
            (differs && push > noise && speed * speed <= 2.0 * band * push).then_some(sides)
        };
        if let Some(corner) = edge.corner_within(position, 2.0 * band)
            && let both @ [Some(_), Some(_)] = [0, 1].map(|axis| sides(axis, corner))
        {
            return Some(Self { corner: Some(corner), sides: both, ..unknown });
        }
        Some(Self { sides: [Some(sides(0, edge.nearest_point(position))?), None], ..unknown })
    }

    /// The state of a body that has just crossed an edge and is on the crease.
    ///
    /// Near a corner it is not known to within the band where the pull changes. The body gives up
    /// the energy that this could gain it, or it might swing through the corner for ever.
    pub fn joined(&self, forces: &Forces, state: &BodyState) -> BodyState {
        let doubt = CORNER_DOUBT * self.band;
        if self.edge.corner_within(state.position, doubt).is_none() {
            return *state;
        }
        let kept = 1.0 - doubt * forces.strongest() / state.velocity.length_squared();
        BodyState { velocity: state.velocity * libm::sqrt(larger(0.0, kept)), ..*state }
    }

    /// What the body feels but for the kerbs.
    pub fn forces(
        &self,
        scenery: &Scenery,
        slider: Slider,
        state: &BodyState,
    ) -> (Forces, [Option<Kerb>; 2]) {
        let mut blend: Option<Forces> = None;
        let kerbs = [0, 1].map(|axis| {
            let both = self.pushes(axis, self.sides[axis]?, scenery, slider, state);
            let Pushes { normal, forces: [near, far], resultants, .. } = both;
            let share = smaller(larger(0.0, -both.pushes[0] / both.jump()), 1.0);
            let forces = blend.get_or_insert_with(|| near.blended(&far, resultants[1], share));
            // Across the edge the body is on the near side, and the kerb stands for the far one.
            let rubbing = (resultants[0] - near.pull) * share;
            let pull = if near.belt == far.belt { near.pull } else { near.pull + rubbing };
            forces.pull += normal * (pull - forces.pull).dot(normal);
            Some(Kerb { normal, limit: larger(both.jump(), 0.0) })
        });
        (blend.expect("a crease has two sides"), kerbs)
    }

    /// How much of a finite `duration` the crease stays as it is for a body on `path`: until that
    /// leaves it or its corner, or either side changes.
    pub fn time_on(&self, scenery: &Scenery, path: &Parabola, duration: f64) -> f64 {
        let (band, start) = (self.band, path.position);
        if let Some(corner) = self.corner {
            let leaving = circle_crossings(&path.about(corner), 3.0 * band, duration);
            return leaving.as_slice().first().copied().unwrap_or(duration);
        }
        let [first, second] = [band, -band].map(|by| {
            let position = self.edge.nearest_point(start) + self.edge.normal(start) * by;
            scenery.time_to_edge(&Parabola { position, ..*path }, duration)
        });
        smaller(first, second)
    }

    fn axis(&self, axis: usize, position: Vec2) -> Vec2 {
        let normal = self.edge.normal(position);
        if axis == 0 { normal } else { normal.perp() }
    }

    fn pushes(
        &self,
        axis: usize,
        sides: Sides,
        scenery: &Scenery,
        slider: Slider,
        state: &BodyState,
    ) -> Pushes {
        let normal = self.axis(axis, state.position) * sides.sign;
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
