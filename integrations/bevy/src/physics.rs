//! The engine's world, as a resource.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use masatsu::{Aim, Aimed, BodyId, BodyView, Error, HoleId, Launch, Limit, WallId, World, ZoneId};

use crate::clock::Clock;
use crate::links::{Handle, Links};
use crate::{Preview, Refusal, Space, ToFloor};

/// The physics, for a system to ask as `Res<Physics>` or to edit as `ResMut<Physics>`.
///
/// An edit acts at once, and says whether it was made. If not, a [`Refusal`] is logged and sent.
/// A new entity is known here only after the plugin's next [systems](crate::MasatsuSystems), so
/// to start a body moving, spawn it with a [`Velocity`](crate::Velocity).
#[derive(Resource, Debug)]
pub struct Physics {
    pub(crate) world: World,
    pub(crate) space: Space,
    pub(crate) clock: Clock,
    pub(crate) links: Links,
    /// For messages.
    pub(crate) names: EntityHashMap<Name>,
    pub(crate) refusals: Vec<Refusal>,
}

macro_rules! ids {
    ($($get:ident $id:ident $links:ident $component:literal),*) => {$(
        #[doc = concat!("The engine's handle for an entity's `", $component, "`.")]
        ///
        /// # Errors
        /// If it has none, or the engine has not taken it.
        pub fn $get(&self, entity: Entity) -> Result<$id, Refusal> {
            let id = self.links.$links.get(&entity).map(|link| link.id);
            id.flatten().ok_or_else(|| self.unknown(entity, $component, id.is_some()))
        }
    )*};
}

impl Physics {
    /// Sets a body's velocity, with no spin unless it is given a `Launch` or a `Shot`.
    pub fn launch(&mut self, body: Entity, launch: impl ToFloor<Launch>) -> bool {
        let launch = launch.to_floor(self.space);
        self.edit(body, "launch", |world, id| world.launch(id, launch))
    }

    /// Adds `impulse` over its mass to a body's velocity.
    pub fn apply_impulse(&mut self, body: Entity, impulse: impl ToFloor<masatsu::Vec2>) -> bool {
        let impulse = self.space.to_floor(impulse);
        self.edit(body, "push", |world, id| world.apply_impulse(id, impulse))
    }

    /// Moves a body and leaves it at rest, in play even if it had sunk. Any overlap is eased.
    pub fn place(&mut self, body: Entity, position: impl ToFloor<masatsu::Vec2>) -> bool {
        let position = self.space.to_floor(position);
        self.edit(body, "place", |world, id| world.place_separated(id, position))
    }

    /// All that the engine knows of a body, in its own units and to the last bit.
    ///
    /// # Errors
    /// If the entity is not a body that the engine has taken.
    pub fn body(&self, body: Entity) -> Result<BodyView<'_>, Refusal> {
        self.world.body(self.body_id(body)?).map_err(|it| self.refusal(Some(body), "read", it))
    }

    /// Plays a launch on a copy of the world, as far as `limit`, with the bits that the real one
    /// would have.
    ///
    /// # Errors
    /// If the launch would be refused, or the run would have no end.
    pub fn preview(
        &self,
        body: Entity,
        launch: impl ToFloor<Launch>,
        limit: Limit,
    ) -> Result<Preview<'_>, Refusal> {
        Preview::new(self, self.body_id(body)?, launch.to_floor(self.space), limit)
            .map_err(|error| self.refusal(Some(body), "preview", error))
    }

    /// Searches for shots, any of which [`launch`](Self::launch) takes. For rules, or to search on
    /// another thread, use the [`engine`](Self::engine) or a clone of it.
    ///
    /// # Errors
    /// If the question makes no sense. Finding no shot is not an error.
    pub fn aim(&self, aim: &Aim) -> Result<Aimed, Refusal> {
        self.world.aim(aim).map_err(|error| self.refusal(None, "aim", error))
    }

    /// How the floor lies in Bevy's world.
    pub fn space(&self) -> Space {
        self.space
    }

    /// The engine's world, for all its other questions.
    pub fn engine(&self) -> &World {
        &self.world
    }

    /// The engine's world, for what no component covers, such as a cue's strike or a new floor.
    ///
    /// Entities follow the motion that you set here. Add, remove and change things through their
    /// components, which would otherwise be out of date.
    pub fn engine_mut(&mut self) -> &mut World {
        &mut self.world
    }

    ids!(
        body_id BodyId bodies "Body",
        wall_id WallId walls "Wall",
        zone_id ZoneId zones "Zone",
        hole_id HoleId holes "Hole"
    );

    /// The entity that one of the engine's handles stands for.
    pub fn entity(&self, handle: impl Into<Handle>) -> Option<Entity> {
        self.links.owner(handle)
    }

    pub(crate) fn new(mut world: World, space: Space) -> Self {
        world.track_orientation(true);
        let (links, names, refusals) = Default::default();
        Self { world, space, clock: Clock::new(), links, names, refusals }
    }

    fn edit(
        &mut self,
        body: Entity,
        verb: &str,
        edit: impl FnOnce(&mut World, BodyId) -> Result<(), Error>,
    ) -> bool {
        let result = self.body_id(body).and_then(|id| {
            edit(&mut self.world, id).map_err(|error| self.refusal(Some(body), verb, error))
        });
        result.map_err(|refusal| self.refusals.push(refusal)).is_ok()
    }

    /// Reports an error, if that is what `result` is.
    pub(crate) fn checked<T>(
        &mut self,
        entity: Entity,
        verb: &str,
        result: Result<T, Error>,
    ) -> Option<T> {
        result.map_err(|error| self.refusals.push(self.refusal(Some(entity), verb, error))).ok()
    }

    pub(crate) fn refusal(&self, entity: Option<Entity>, verb: &str, error: Error) -> Refusal {
        let subject = entity.map(|it| format!(" {}", self.label(it))).unwrap_or_default();
        let text = format!("cannot {verb}{subject}: {}", self.explain(error));
        Refusal { entity, cause: Some(error), text }
    }

    pub(crate) fn label(&self, entity: Entity) -> String {
        match self.names.get(&entity) {
            Some(name) => format!("`{name}` ({entity})"),
            None => format!("entity {entity}"),
        }
    }

    /// The engine's message, with entities in place of its handles.
    fn explain(&self, error: Error) -> String {
        let label = |handle: Handle| self.links.owner(handle).map(|entity| self.label(entity));
        let text = match error {
            Error::Overlap { other, .. } => {
                label(other.into()).map(|other| format!("it would overlap {other}"))
            }
            Error::Sunk { body, .. } => {
                label(body.into()).map(|body| format!("{body} has sunk; place it in play first"))
            }
            Error::NeverStops { body, .. } => {
                label(body.into()).map(|body| format!("{body} never stops; give a time as a limit"))
            }
            Error::BudgetSpent { budget, body, .. } => label(body.into())
                .map(|body| format!("the budget of {budget} events is spent, with {body} busy")),
            _ => None,
        };
        text.unwrap_or_else(|| error.to_string())
    }

    fn unknown(&self, entity: Entity, component: &str, was_refused: bool) -> Refusal {
        let label = self.label(entity);
        let text = if was_refused {
            format!("the `{component}` of {label} was refused, and is not in play")
        } else {
            format!("{label} has no `{component}`, or got it since the plugin's systems last ran")
        };
        Refusal::new(Some(entity), text)
    }
}
