//! What happened in a step, as messages and for observers.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use masatsu::EventKind;

use crate::Physics;

macro_rules! events {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {
        $(
            $(#[$doc])*
            #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
            #[non_exhaustive]
            pub struct $name {
                $($(#[$field_doc])* pub $field: $type,)*
                /// Its exact moment, on the engine's clock.
                pub time: f64,
            }
        )*

        pub(crate) fn register(app: &mut App) {
            $(app.add_message::<$name>();)*
        }
    };
}

events! {
    /// A body hit a body or a wall. It is one message, and is triggered for each of the two.
    Impact {
        /// The body, or for an observer, the entity observed.
        entity: Entity,
        /// What it met.
        other: Entity,
        /// Where they touched, in Bevy's world.
        point: Vec2,
        /// The unit vector from `other` toward `entity`, in Bevy's world.
        normal: Vec2,
        /// Mass times change of speed along the normal, in the engine's units.
        impulse: f64,
    }
    /// A body began to press on a body or a wall. It is one message, and is triggered for each.
    ContactBegin {
        /// The body, or for an observer, the entity observed.
        entity: Entity,
        /// What it presses on.
        other: Entity,
    }
    /// That contact ended, perhaps because one of the two was despawned. It is one message, and is
    /// triggered for each.
    ContactEnd {
        /// The body, or for an observer, the entity observed.
        entity: Entity,
        /// What it pressed on.
        other: Entity,
    }
    /// A body dropped into a hole. It stays there until it is placed or despawned.
    Sink {
        /// The body, for which this is triggered.
        entity: Entity,
        /// The hole.
        hole: Entity,
    }
    /// A body came to rest.
    Stop {
        /// The body, for which this is triggered.
        entity: Entity,
    }
    /// A body's centre entered a zone.
    ZoneEnter {
        /// The body, for which this is triggered.
        entity: Entity,
        /// The zone.
        zone: Entity,
    }
    /// A body's centre left a zone.
    ZoneLeave {
        /// The body, for which this is triggered.
        entity: Entity,
        /// The zone.
        zone: Entity,
    }
    /// A moving wall left a body no room, and passes over it.
    Crush {
        /// The body, for which this is triggered.
        entity: Entity,
        /// The wall.
        wall: Entity,
    }
}

/// Observers run once this has returned, so none can change a step's events under it.
pub(crate) fn announce(mut physics: ResMut<Physics>, mut commands: Commands) {
    for event in physics.world.last_events() {
        queue(event, &physics, &mut commands);
    }
    physics.links.forget_retired();
}

/// Passes over an event about something that has no entity.
fn queue(event: &masatsu::Event, physics: &Physics, commands: &mut Commands) -> Option<()> {
    macro_rules! send {
        ($event:expr $(, $reversed:expr)?) => {{
            commands.write_message($event);
            commands.trigger($event);
            $(commands.trigger($reversed);)?
        }};
    }
    let (entity, time) = (physics.entity(event.body)?, event.time);
    match event.kind {
        EventKind::Impact { other, impulse, point, normal, .. } => {
            let (other, point) = (physics.entity(other)?, physics.space.to_bevy(point));
            let normal = physics.space.to_bevy(normal / physics.space.pixels_per_unit);
            let impact = Impact { entity, other, point, normal, impulse, time };
            send!(impact, Impact { entity: other, other: entity, normal: -normal, ..impact });
        }
        EventKind::ContactBegin { other, .. } => {
            let contact = ContactBegin { entity, other: physics.entity(other)?, time };
            send!(contact, ContactBegin { entity: contact.other, other: entity, time });
        }
        EventKind::ContactEnd { other, .. } => {
            let contact = ContactEnd { entity, other: physics.entity(other)?, time };
            send!(contact, ContactEnd { entity: contact.other, other: entity, time });
        }
        EventKind::Sink { hole, .. } => send!(Sink { entity, hole: physics.entity(hole)?, time }),
        EventKind::Stop => send!(Stop { entity, time }),
        EventKind::Enter { zone, .. } => {
            send!(ZoneEnter { entity, zone: physics.entity(zone)?, time });
        }
        EventKind::Leave { zone, .. } => {
            send!(ZoneLeave { entity, zone: physics.entity(zone)?, time });
        }
        EventKind::Crush { wall, .. } => send!(Crush { entity, wall: physics.entity(wall)?, time }),
        _ => {}
    }
    Some(())
}
