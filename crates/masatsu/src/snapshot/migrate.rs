//! Carrying a saved world from each version of the format to the next.

use alloc::vec::Vec;

use super::{v1, v2};

impl From<v1::SavedWorld> for v2::SavedWorld {
    fn from(old: v1::SavedWorld) -> Self {
        Self {
            version: v2::VERSION,
            time: old.time,
            time_remainder: old.time_remainder,
            impacts: old.impacts,
            event_count: old.event_count,
            event_budget: old.event_budget,
            gravity: old.gravity,
            friction: old.friction,
            rolling_friction: old.rolling_friction,
            spin_friction: old.spin_friction,
            walls: old.walls.into_iter().map(|slot| slot.map(Into::into)).collect(),
            wall_generations: old.wall_generations,
            zones: old.zones.into_iter().map(|slot| slot.map(Into::into)).collect(),
            zone_generations: old.zone_generations,
            top_zone_height: old.top_zone_height,
            holes: old.holes.into_iter().map(|slot| slot.map(Into::into)).collect(),
            hole_generations: old.hole_generations,
            bodies: old.bodies.into_iter().map(|slot| slot.map(Into::into)).collect(),
            body_generations: old.body_generations,
            orientations: old.orientations,
            contact_groups: old.contact_groups.into_iter().map(Into::into).collect(),
            leaning_pairs: old.leaning_pairs,
            ended_contacts: old.ended_contacts,
            ground: v2::SavedGround::default(),
            rolling_friction_while_sliding: false,
        }
    }
}

impl From<v1::SavedGroup> for v2::SavedGroup {
    fn from(old: v1::SavedGroup) -> Self {
        Self {
            bodies: old.bodies,
            contacts: old.contacts,
            is_pile: old.is_pile,
            end_rolling_velocities: old.end_rolling_velocities,
            end_slipping_velocities: old.end_slipping_velocities,
            bends: Vec::new(),
            is_first_half: false,
        }
    }
}

impl From<v1::SavedZone> for v2::SavedZone {
    fn from(old: v1::SavedZone) -> Self {
        Self {
            shape: old.shape,
            friction: old.friction,
            rolling_friction: old.rolling_friction,
            spin_friction: old.spin_friction,
            height: old.height,
            ground: v2::SavedGround::default(),
            tag: 0,
        }
    }
}

impl From<v1::SavedWall> for v2::SavedWall {
    fn from(old: v1::SavedWall) -> Self {
        let v1::SavedWall { shape, restitution, grip, tag, layers, collides_with } = old;
        Self {
            shape,
            restitution,
            grip,
            tag,
            layers,
            collides_with,
            is_off: false,
            kick: 0.0,
            is_one_way: false,
            motion: None,
            pose: None,
            restitution_table: None,
            grip_table: None,
            nose_height: None,
        }
    }
}

impl From<v1::SavedHole> for v2::SavedHole {
    fn from(v1::SavedHole { center, radius, max_speed }: v1::SavedHole) -> Self {
        Self { center, radius, max_speed, tag: 0, points: None, has_lip: false }
    }
}

impl From<v1::SavedBody> for v2::SavedBody {
    fn from(old: v1::SavedBody) -> Self {
        Self {
            kind: match old.kind {
                v1::SavedKind::Disc => v2::SavedKind::Disc,
                v1::SavedKind::Ball => v2::SavedKind::Ball,
            },
            radius: old.radius,
            mass: old.mass,
            restitution: old.restitution,
            friction_scale: old.friction_scale,
            grip: old.grip,
            tag: old.tag,
            layers: old.layers,
            collides_with: old.collides_with,
            start: old.start,
            start_remainder: old.start_remainder,
            position: old.position,
            velocity: old.velocity,
            slip: old.slip,
            twist: old.twist,
            push: old.push,
            chatter: old.chatter,
            jostling: 0.0,
            zones: old.zones,
            sunk_in: old.sunk_in,
            force: [0.0; 2],
            twisting: None,
            piece: None,
            drive: None,
            passing_walls: Default::default(),
            restitution_table: None,
            grip_table: None,
            entries: Default::default(),
        }
    }
}
