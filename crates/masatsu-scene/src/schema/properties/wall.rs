//! A wall's properties.

use masatsu::{Wall, WallId, World};

use crate::schema::key::{AMOUNT, FRACTION, MOTION, TAG, Type, key};
use crate::schema::property::Change::{Checked, Never};
use crate::schema::property::Form::{Flag, Motion, Number, Whole};
use crate::schema::property::{Access, Property, Subject};

impl Subject for Wall {
    type Id = WallId;
    type View<'w> = Self;

    const PROPERTIES: &'static [Property<Self>] = &[
        Property {
            key: key!(
                "restitution",
                FRACTION,
                "An impact uses the smaller of its two sides'. Default: 1."
            ),
            form: Number(Access {
                set: Wall::restitution,
                get: |wall| Some(wall.get_restitution()),
                change: Checked(World::set_wall_restitution),
            }),
        },
        Property {
            key: key!("grip", AMOUNT, "Friction against a ball in an impact. Default: 0."),
            form: Number(Access {
                set: Wall::grip,
                get: |wall| Some(wall.get_grip()),
                change: Never,
            }),
        },
        Property {
            key: key!("tag", TAG, "A number for the program's own use. Default: 0."),
            form: Whole(Access { set: Wall::tag, get: |wall| Some(wall.get_tag()), change: Never }),
        },
        Property {
            key: key!("enabled", Type::Flag, "If false, it touches nothing. Default: true."),
            form: Flag(Access {
                set: Wall::enabled,
                get: |wall| Some(wall.is_enabled()),
                change: Checked(World::set_wall_enabled),
            }),
        },
        Property {
            key: key!("kick", AMOUNT, "A bumper: the speed added to each rebound. Default: 0."),
            form: Number(Access {
                set: Wall::kick,
                get: |wall| Some(wall.get_kick()),
                change: Checked(World::set_wall_kick),
            }),
        },
        Property {
            key: key!(
                "one_way",
                Type::Flag,
                "Stops only bodies from its left, with y up, or from inside a circle. Default: false."
            ),
            form: Flag(Access {
                set: Wall::one_way,
                get: |wall| Some(wall.is_one_way()),
                change: Never,
            }),
        },
        Property {
            key: key!("motion", MOTION, "Makes it travel and turn. Nothing slows it."),
            form: Motion(Access {
                set: Wall::motion,
                get: |wall| Some(wall.get_motion()),
                change: Checked(World::set_wall_motion),
            }),
        },
    ];
}
