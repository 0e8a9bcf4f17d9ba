//! What users put on their entities.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use masatsu::{BodyId, BodyKind, Drive, Error, Layers, SpeedTable, World};

/// A round thing that slides or rolls. Its fields are in the engine's units, and may be changed at
/// any time.
///
/// It starts at its `Transform`, with its [`Velocity`], and the plugin keeps both up to date.
/// Writing the `Transform` teleports it, with the motion that it has. Bodies that would overlap
/// are eased apart.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Velocity, SpawnOrder)]
#[non_exhaustive]
pub struct Body {
    /// Disc, ball or puck. Changing it starts the body afresh.
    pub kind: BodyKind,
    /// Its radius, which the `Transform`'s scale does not change.
    pub radius: f64,
    /// Its mass. The default is 1.
    pub mass: f64,
    /// How well it bounces, from 0 to 1. The default is 0.9.
    pub restitution: f64,
    /// A factor on every friction coefficient that it feels. The default is 1.
    pub friction_scale: f64,
    /// Its friction against a ball or a puck in an impact. The default is 0.
    pub grip: f64,
    /// A steady force through its centre.
    pub force: masatsu::Vec2,
    /// A motor for a disc or a puck.
    pub drive: Option<Drive>,
    /// What it collides with.
    pub layers: Layers,
}

macro_rules! builders {
    ($($field:ident: $given:ty),*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(self, $field: $given) -> Self {
            Self { $field: $field.into(), ..self }
        }
    )*};
}

impl Body {
    /// A disc, which slides and has no spin.
    pub const fn disc(radius: f64) -> Self {
        Self {
            kind: BodyKind::Disc,
            radius,
            mass: 1.0,
            restitution: 0.9,
            friction_scale: 1.0,
            grip: 0.0,
            force: masatsu::Vec2::ZERO,
            drive: None,
            layers: Layers::ALL,
        }
    }

    /// A solid ball, which slides and then rolls. See [`ShowRoll`].
    pub const fn ball(radius: f64) -> Self {
        Self { kind: BodyKind::Ball, ..Self::disc(radius) }
    }

    /// A flat disc that spins, and turns its `Transform`.
    pub const fn puck(radius: f64) -> Self {
        Self { kind: BodyKind::Puck, ..Self::disc(radius) }
    }

    builders!(
        mass: f64,
        restitution: f64,
        friction_scale: f64,
        grip: f64,
        force: impl Into<masatsu::Vec2>,
        drive: impl Into<Option<Drive>>,
        layers: Layers
    );

    pub(crate) fn definition(self) -> masatsu::Body {
        let Self { kind, radius, mass, restitution, friction_scale, grip, force, drive, layers } =
            self;
        let body = match kind {
            BodyKind::Ball => masatsu::Body::ball(radius),
            BodyKind::Puck => masatsu::Body::puck(radius),
            _ => masatsu::Body::disc(radius),
        };
        let body = body.mass(mass).restitution(restitution).friction_scale(friction_scale);
        body.grip(grip).force(force).drive(drive).layers(layers)
    }

    pub(crate) fn of(body: masatsu::BodyView) -> Self {
        Self {
            kind: body.kind(),
            radius: body.radius(),
            mass: body.mass(),
            restitution: body.restitution(),
            friction_scale: body.friction_scale(),
            grip: body.grip(),
            force: body.force(),
            drive: body.drive(),
            layers: body.layers(),
        }
    }
}

/// A [`Body`]'s velocity in Bevy's world. Writing it sets the body going, with the spin that it has.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity(pub Vec2);

/// Has a ball's `Transform` turn as it rolls. That suits a sphere's mesh, but would tip a flat
/// sprite out of sight, so by default a ball's rotation is left alone.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ShowRoll;

/// A wall. Its shape and motion are in the engine's units, measured from the entity's `Transform`.
///
/// If it has a motion, the `Transform` follows it. Writing the `Transform` puts it somewhere else
/// at once, and strikes nothing.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, SpawnOrder)]
pub struct Wall(pub masatsu::Wall);

/// A patch of floor with a surface of its own, or a sensor. Its shape is in the engine's units,
/// measured from the entity's `Transform`. One spawned later lies on top.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, SpawnOrder)]
pub struct Zone(pub masatsu::Zone);

/// A hole. Its shape is in the engine's units, measured from the entity's `Transform`.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, SpawnOrder)]
pub struct Hole(pub masatsu::ShapedHole);

impl Hole {
    /// A round one at the entity's `Transform`, which takes a body at any speed.
    pub fn circle(radius: f64) -> Self {
        Self(masatsu::Hole::new([0.0, 0.0], radius).into())
    }
}

/// What a level gave a body that a [`Body`] cannot hold, for when it is added to the engine again.
#[derive(Component, Debug)]
pub(crate) struct ImpactTables {
    pub restitution: Option<SpeedTable>,
    pub grip: Option<SpeedTable>,
}

impl ImpactTables {
    /// A number that the game has since changed stays in place of its table.
    pub fn give(&self, world: &mut World, id: BodyId) -> Result<(), Error> {
        let body = world.body(id)?;
        let [restitution, grip] =
            [(&self.restitution, body.restitution()), (&self.grip, body.grip())]
                .map(|(table, number)| table.clone().filter(|table| table.at(0.0) == number));
        world.set_restitution_table(id, restitution)?;
        world.set_grip_table(id, grip)
    }
}

/// The engine's results depend on the order in which things are added. A query's order depends on
/// what other components they have, and an entity's index on what was despawned before.
#[derive(Component, Debug)]
pub(crate) struct SpawnOrder(pub u64);

impl Default for SpawnOrder {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
