//! The keys of each table of a scene.

use super::key::{
    AMOUNT, ANY, COUNT, FRACTION, Key, LAYER_LIST, NOT_NEGATIVE, POSITIVE, TAG, Type, VECTOR, key,
    whole,
};

pub(crate) const VERSION: f64 = 1.0;

const NAME: Key = key!("name", Type::Text, "Unique among its kind. Default: its index.");
const COLOR: Key = key!("color", Type::Color, "#rrggbb, #rgb or a CSS name.");
const POINTS: Key = key!("points", Type::List(&VECTOR), "The corners, in order.");
const CENTER: Key = key!("center", VECTOR, "The centre of a circle.");
const RADIUS: Key = key!("radius", POSITIVE, "The radius of a circle.");
const CLOSED: Key = key!("closed", Type::Flag, "Joins the last point to the first.");
const DEGREES: Key = key!(
    "degrees",
    Type::Numbers(2, ANY, "two angles, [from, to]"),
    "Makes the circle an arc, turning from +x toward +y."
);
const LAYERS: Key = key!("layers", LAYER_LIST, "The collision layers it is in. Default: all.");
const COLLIDES_WITH: Key = key!("collides_with", LAYER_LIST, "The layers it hits. Default: all.");
const USER_TAG: Key = key!("tag", TAG, "A number for the program's own use. Default: 0.");
const UNTIL: Key = key!("until", Type::Limit, "The time at which a run ends if things still move.");
const VIEW: Key = key!("view", Type::Table(VIEW_KEYS), "How to show the scene.");
const PAINT: Key =
    key!("paint", Type::List(&Type::Table(PAINT_KEYS)), "Markings that bodies do not feel.");

pub(crate) const SCENE: &[Key] = &[
    key!("version", whole(VERSION, VERSION, "1"), "The version of the format."),
    key!("gravity", AMOUNT, "Times a friction coefficient, a deceleration. Default: 9.81."),
    UNTIL,
    key!("floor", Type::Table(FLOOR), "The surface wherever there is no zone."),
    key!("bodies", Type::List(&Type::Table(BODY)), "The discs and balls."),
    key!("walls", Type::List(&Type::Table(WALL)), "Fixed, two-sided and without thickness."),
    key!("zones", Type::List(&Type::Table(ZONE)), "Areas of other friction; later ones on top."),
    key!("holes", Type::List(&Type::Table(HOLE)), "Circles that bodies sink into."),
    VIEW,
    PAINT,
    key!("$schema", Type::Text, "Where an editor finds this schema. Ignored."),
];

/// The part of a snapshot that is written as in a scene.
pub(crate) const SNAPSHOT: &[Key] =
    &[UNTIL, key!("floor", Type::Table(&[COLOR]), "The floor's colour."), VIEW, PAINT];

const FLOOR: &[Key] = &[
    key!("friction", AMOUNT, "Sliding friction. Default: 0.2."),
    key!("rolling_friction", AMOUNT, "Slows a rolling ball. Default: 0.01."),
    key!("spin_friction", AMOUNT, "Slows spin about the vertical. Default: rolling_friction."),
    COLOR,
];

pub(crate) const BODY: &[Key] = &[
    NAME,
    key!("kind", Type::Word(&["disc", "ball"]), "A disc slides; a ball also rolls. Default: disc."),
    key!(required "position", VECTOR, "Its centre, or where a layout is placed."),
    key!(required "radius", POSITIVE, "Its radius."),
    key!("velocity", Type::Velocity, "[x, y], or { min, max } to draw it from the seed."),
    key!(
        "spin",
        Type::Numbers(3, ANY, "three numbers, [x, y, z]"),
        "Balls: radians per unit time about x, y and z (up)."
    ),
    key!("mass", POSITIVE, "Default: 1."),
    key!("restitution", FRACTION, "An impact uses the smaller of its two sides'. Default: 0.9."),
    key!("friction_scale", AMOUNT, "Multiplies the surface's coefficients. Default: 1."),
    key!("grip", AMOUNT, "Balls: friction against another ball in an impact. Default: 0."),
    COLOR,
    USER_TAG,
    LAYERS,
    COLLIDES_WITH,
    key!("layout", Type::Table(LAYOUT), "Makes this entry stand for many bodies."),
];

pub(super) const RANDOM_VELOCITY: &[Key] = &[
    key!(required "min", VECTOR, "The least of each component."),
    key!(required "max", VECTOR, "The bound above each component."),
];

const LAYOUT: &[Key] = &[
    key!(
        required "pattern",
        Type::Word(&["row", "triangle", "hexagon", "grid", "scatter"]),
        "How the bodies are arranged."
    ),
    key!(required "count", COUNT, "How many bodies."),
    key!("gap", AMOUNT, "The space between neighbours. Default: 0, touching."),
    key!("degrees", Type::Number(ANY), "Turns the pattern about `position`. Default: 0."),
    key!("columns", COUNT, "Grid: bodies in a row. Default: as square as can be."),
    key!(
        "size",
        Type::Numbers(2, NOT_NEGATIVE, "two numbers, [width, height]"),
        "Grid and scatter: the rectangle to fill."
    ),
    key!("names", Type::List(&Type::Text), "A name for each body."),
    key!("colors", Type::List(&Type::Color), "Colours, used in turn."),
];

const WALL: &[Key] = &[
    NAME,
    POINTS,
    CLOSED,
    CENTER,
    RADIUS,
    DEGREES,
    key!("restitution", FRACTION, "An impact uses the smaller of its two sides'. Default: 1."),
    key!("grip", AMOUNT, "Friction against a ball in an impact. Default: 0."),
    COLOR,
    USER_TAG,
    LAYERS,
    COLLIDES_WITH,
];

const ZONE: &[Key] = &[
    NAME,
    POINTS,
    CENTER,
    RADIUS,
    key!("friction", AMOUNT, "Sliding friction. Default: the floor's."),
    key!("rolling_friction", AMOUNT, "Slows a rolling ball. Default: the floor's."),
    key!("spin_friction", AMOUNT, "Slows spin about the vertical. Default: the floor's."),
    COLOR,
];

const HOLE: &[Key] = &[
    NAME,
    key!(required "center", VECTOR, "Its centre."),
    key!(required "radius", POSITIVE, "A body sinks when its centre is within this."),
    key!("max_speed", Type::Limit, "Faster bodies pass over. Default: none do."),
    COLOR,
];

const VIEW_KEYS: &[Key] = &[
    key!("title", Type::Text, "A caption."),
    key!("min", VECTOR, "The least corner of the area shown. Default: fit the scene."),
    key!("max", VECTOR, "The greatest corner of the area shown."),
    key!("y", Type::Word(&["up", "down"]), "Which way y grows on the screen. Default: up."),
    key!("speed", POSITIVE, "Units of time played in a second. Default: 1."),
];

const PAINT_KEYS: &[Key] = &[
    POINTS,
    CLOSED,
    CENTER,
    RADIUS,
    DEGREES,
    key!(required "color", Type::Color, "#rrggbb, #rgb or a CSS name."),
    key!("width", POSITIVE, "Draws a line this wide. Default: fill the shape."),
];
