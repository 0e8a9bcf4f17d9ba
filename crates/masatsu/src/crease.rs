//! An edge of a zone toward which a body is pushed from both sides, such as the floor of a valley.
//!
//! The body would cross it infinitely often. In the limit it runs along the edge, and feels a blend
//! of the two sides. So an island treats it as on one side, with the edge as a wall that can push
//! only as hard as the other side would.

use crate::collide::Edge;
use crate::math::tolerance::{BALANCE, CREASE};
use crate::math::{Bounds, Parabola, larger, smaller};
use crate::model::{BodyState, Forces, Slider};
use crate::scenery::{Feature, Scenery};
use crate::vec2::Vec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crease {
    edge: Edge,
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
    /// As an acceleration.
    pub limit: f64,
}

/// What the two sides would each do to a body that runs along an edge.
struct Pushes {
    normal: Vec2,
    forces: [Forces; 2],
    accelerations: [Vec2; 2],
    /// Along the normal, relative to the edge.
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
        let (position, band) = (state.position, CREASE * slider.radius);
        let mut crease =
            Self { edge: nearest_edge(scenery, position, 2.0 * band)?, sides: [None; 2] };
        let corner = crease.edge.corner_within(position, 2.0 * band);
        let center = corner.unwrap_or(crease.edge.nearest_point(position));
        for axis in 0..1 + usize::from(corner.is_some()) {
            let normal = crease.axis(axis, position);
            let mut grounds =
                [band, -band].map(|by| scenery.ground(&scenery.zones_at(center + normal * by)));
            let lag =
                grounds.map(|it| (state.velocity - scenery.law_on(it, slider).belt()).length());
            let sign = if lag[1] < lag[0] { -1.0 } else { 1.0 };
            if sign < 0.0 {
                grounds.reverse();
            }
            let sides = Sides { grounds, sign };
            let both = crease.pushes(axis, sides, scenery, slider, state);
            let [first, second] = both.forces;
            let differs = first.pull != second.pull || first.belt != second.belt;
            let push = if alone { smaller(-both.pushes[0], both.pushes[1]) } else { both.jump() };
            let (speed, noise) = (state.velocity.dot(normal), BALANCE * first.strongest());
            if differs && push > noise && speed * speed <= 2.0 * band * push {
                crease.sides[axis] = Some(sides);
            }
        }
        crease.sides.iter().any(Option::is_some).then_some(crease)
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
            let Pushes { normal, forces: [near, far], accelerations, .. } = both;
            let share = smaller(larger(0.0, -both.pushes[0] / both.jump()), 1.0);
            let forces = blend.get_or_insert_with(|| near.blended(&far, accelerations[1], share));
            // Across the edge the body is on the near side, and the kerb stands for the far one.
            let rubbing = (accelerations[0] - near.pull) * share;
            let pull = if near.belt == far.belt { near.pull } else { near.pull + rubbing };
            forces.pull += normal * (pull - forces.pull).dot(normal);
            Some(Kerb { normal, limit: larger(both.jump(), 0.0) })
        });
        (blend.expect("a crease has two sides"), kerbs)
    }

    /// When a path along the crease passes its end.
    pub fn time_on(&self, path: &Parabola) -> f64 {
        self.edge.time_beside(path)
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
            (forces, forces.acceleration_of_body(&parts, slider.radius))
        });
        let swing = sides.sign * self.edge.curvature() * along.velocity.length_squared();
        Pushes {
            normal,
            forces: felt.map(|it| it.0),
            accelerations: felt.map(|it| it.1),
            pushes: felt.map(|it| it.1.dot(normal) + swing),
        }
    }
}

/// The nearest edge within `reach` of a zone that is felt, where some slope or belt may end.
fn nearest_edge(scenery: &Scenery, position: Vec2, reach: f64) -> Option<Edge> {
    let area = Bounds::point(position).grown(reach);
    let (mut drives, mut nearest) = (false, None);
    scenery.visit(&area, |feature| {
        drives |= matches!(feature, Feature::Zone(zone) if scenery.zones()[zone].zone.sets_pull());
    });
    if !drives {
        return None;
    }
    scenery.visit(&area, |feature| {
        if let Feature::Zone(zone) = feature
            && scenery.ground(&[zone]) == zone
            && let Some((distance, edge)) = scenery.region(zone).nearest_edge(position)
            // The tree's order is not fixed, so zones tie by their slots.
            && nearest.map_or(distance <= reach, |(known, _)| (distance, zone) < known)
        {
            nearest = Some(((distance, zone), edge));
        }
    });
    nearest.map(|(_, edge)| edge)
}
