//! The properties of the floor, and those that a zone has in their place.

use masatsu::{Surface, World, Zone, ZoneId};

use crate::schema::key::{AMOUNT, key};
use crate::schema::property::Change::{Never, OrFloor};
use crate::schema::property::Form::Number;
use crate::schema::property::{Access, Property, Subject};

/// The floor is changed by giving the world a whole new surface.
impl Subject for Surface {
    type Id = ();
    type View<'w> = Self;

    const PROPERTIES: &'static [Property<Self>] = &[
        Property {
            key: key!("friction", AMOUNT, "Sliding friction. Default: 0.2."),
            form: Number(Access {
                set: Surface::friction,
                get: |floor| Some(floor.get_friction()),
                change: Never,
            }),
        },
        Property {
            key: key!("rolling_friction", AMOUNT, "Slows a rolling ball. Default: 0.01."),
            form: Number(Access {
                set: Surface::rolling_friction,
                get: |floor| Some(floor.get_rolling_friction()),
                change: Never,
            }),
        },
        Property {
            key: key!(
                "spin_friction",
                AMOUNT,
                "Slows spin about the vertical. Default: rolling_friction."
            ),
            form: Number(Access {
                set: Surface::spin_friction,
                get: |floor| Some(floor.get_spin_friction()),
                change: Never,
            }),
        },
    ];
}

impl Subject for Zone {
    type Id = ZoneId;
    type View<'w> = Self;

    const PROPERTIES: &'static [Property<Self>] = &[
        Property {
            key: key!("friction", AMOUNT, "Sliding friction. Default: the floor's."),
            form: Number(Access {
                set: Zone::friction,
                get: Zone::get_friction,
                change: OrFloor(World::set_zone_friction),
            }),
        },
        Property {
            key: key!("rolling_friction", AMOUNT, "Slows a rolling ball. Default: the floor's."),
            form: Number(Access {
                set: Zone::rolling_friction,
                get: Zone::get_rolling_friction,
                change: OrFloor(World::set_zone_rolling_friction),
            }),
        },
        Property {
            key: key!(
                "spin_friction",
                AMOUNT,
                "Slows spin about the vertical. Default: the floor's."
            ),
            form: Number(Access {
                set: Zone::spin_friction,
                get: Zone::get_spin_friction,
                change: OrFloor(World::set_zone_spin_friction),
            }),
        },
    ];
}
