//! A hole's properties.

use masatsu::{Hole, HoleId};

use crate::schema::key::{TAG, Type, key};
use crate::schema::property::Change::Never;
use crate::schema::property::Form::{Number, Whole};
use crate::schema::property::{Access, Property, Subject};

impl Subject for Hole {
    type Id = HoleId;
    type View<'w> = Self;

    const PROPERTIES: &'static [Property<Self>] = &[
        Property {
            key: key!("max_speed", Type::Limit, "Faster bodies pass over. Default: none do."),
            form: Number(Access { set: Hole::max_speed, get: Hole::get_max_speed, change: Never }),
        },
        Property {
            key: key!("tag", TAG, "A number for the program's own use. Default: 0."),
            form: Whole(Access { set: Hole::tag, get: |hole| Some(hole.get_tag()), change: Never }),
        },
    ];
}
