//! A hole's properties.

use masatsu::{Hole, HoleId};

use crate::schema::key::{Type, key};
use crate::schema::property::Change::Never;
use crate::schema::property::Form::Number;
use crate::schema::property::{Access, Property, Subject};

impl Subject for Hole {
    type Id = HoleId;
    type View<'w> = Self;

    const PROPERTIES: &'static [Property<Self>] = &[Property {
        key: key!("max_speed", Type::Limit, "Faster bodies pass over. Default: none do."),
        form: Number(Access { set: Hole::max_speed, get: Hole::get_max_speed, change: Never }),
    }];
}
