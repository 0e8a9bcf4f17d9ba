//! A body's kinds and properties.

use masatsu::{Body, BodyId, BodyView, World};

use crate::schema::key::{AMOUNT, DRIVE, FRACTION, POSITIVE, TAG, VECTOR, key};
use crate::schema::property::Change::{Checked, Never, Unchecked};
use crate::schema::property::Form::{Motor, Number, Vector, Whole};
use crate::schema::property::{Access, Property, Subject};

/// Makes a body from its radius.
type Constructor = fn(f64) -> Body;

/// The words for a body's `kind`. The first is the default.
pub const BODY_KINDS: &[(&str, Constructor)] = &[("disc", Body::disc), ("ball", Body::ball)];

impl Subject for Body {
    type Id = BodyId;
    type View<'w> = BodyView<'w>;

    const PROPERTIES: &'static [Property<Self>] = &[
        Property {
            key: key!("mass", POSITIVE, "Default: 1."),
            form: Number(Access {
                set: Body::mass,
                get: |body| Some(body.mass()),
                change: Checked(World::set_mass),
            }),
        },
        Property {
            key: key!(
                "restitution",
                FRACTION,
                "An impact uses the smaller of its two sides'. Default: 0.9."
            ),
            form: Number(Access {
                set: Body::restitution,
                get: |body| Some(body.restitution()),
                change: Checked(World::set_restitution),
            }),
        },
        Property {
            key: key!(
                "friction_scale",
                AMOUNT,
                "Multiplies the surface's coefficients. Default: 1."
            ),
            form: Number(Access {
                set: Body::friction_scale,
                get: |body| Some(body.friction_scale()),
                change: Checked(World::set_friction_scale),
            }),
        },
        Property {
            key: key!(
                "grip",
                AMOUNT,
                "Balls: friction against another ball in an impact. Default: 0."
            ),
            form: Number(Access { set: Body::grip, get: |body| Some(body.grip()), change: Never }),
        },
        Property {
            key: key!("tag", TAG, "A number for the program's own use. Default: 0."),
            form: Whole(Access {
                set: Body::tag,
                get: |body| Some(body.tag()),
                change: Unchecked(World::set_tag),
            }),
        },
        Property {
            key: key!("force", VECTOR, "A steady force through its centre. Default: none."),
            form: Vector(Access {
                set: Body::force,
                get: |body| Some(body.force()),
                change: Checked(World::set_force),
            }),
        },
        Property {
            key: key!("drive", DRIVE, "Discs: a motor, in place of the floor's friction."),
            form: Motor(Access {
                set: Body::drive,
                get: |body| Some(body.drive()),
                change: Checked(World::set_drive),
            }),
        },
    ];
}
