//! The keys of each table of a scene, apart from the properties, which are added to them.

use masatsu::{ShapedHole, Terrain, Wall, Zone};

use super::key::{
    AMOUNT, ANY, COUNT, Key, LAYER_LIST, NOT_NEGATIVE, POSITIVE, Type, VECTOR, key, whole,
};
use super::properties::{BODY_KINDS, BodyDefinition};
use super::property::Subject;

pub(crate) const VERSION: f64 = 1.0;

/// The given keys, and then those of a subject's properties.
macro_rules! with_properties {
    ($subject:ty, $own:expr) => {{
        const OWN: &[Key] = &$own;
        &joined::<$subject, { OWN.len() + <$subject>::PROPERTIES.len() }>(OWN)
    }};
}

const fn joined<T: Subject, const N: usize>(own: &[Key]) -> [Key; N] {
    let mut keys = [own[0]; N];
    let mut at = 0;
    while at < N {
        keys[at] = if at < own.len() { own[at] } else { T::PROPERTIES[at - own.len()].key };
        at += 1;
    }
    keys
}

const KIND_NAMES: [&str; BODY_KINDS.len()] = {
    let mut names = [""; BODY_KINDS.len()];
    let mut at = 0;
    while at < names.len() {
        names[at] = BODY_KINDS[at].0;
        at += 1;
    }
    names
};

const NAME: Key = key!("name", Type::Text, "Unique among its kind. Default: its index.");
const COLOR: Key = key!("color", Type::Color, "#rrggbb, #rgb or a CSS name.");
const POINTS: Key = key!("points", Type::List(&VECTOR), "The corners, in order.");
const AREA: Key = key!(
    "points",
    Type::List(&VECTOR),
    "The corners, in order and not all in one line. The inside is by the even-odd rule."
);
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
const UNTIL: Key = key!("until", Type::Limit, "The time at which a run ends if things still move.");
const VIEW: Key = key!("view", Type::Table(VIEW_KEYS), "How to show the scene.");
const PAINT: Key =
    key!("paint", Type::List(&Type::Table(PAINT_KEYS)), "Markings that bodies do not feel.");

pub(crate) const SCENE: &[Key] = &[
    key!("version", whole(VERSION, VERSION, "1"), "The version of the format."),
    key!("gravity", AMOUNT, "Times a friction coefficient, a deceleration. Default: 9.81."),
    UNTIL,
    key!("separate", Type::Flag, "Eases apart bodies that start overlapping. Default: false."),
    key!("floor", Type::Table(FLOOR), "The surface wherever there is no zone."),
    key!("bodies", Type::List(&Type::Table(BODY)), "The discs, balls and pucks."),
    key!("walls", Type::List(&Type::Table(WALL)), "Lines and curves without thickness."),
    key!("zones", Type::List(&Type::Table(ZONE)), "Areas of another surface; later ones on top."),
    key!("holes", Type::List(&Type::Table(HOLE)), "Areas in which a body sinks, by its centre."),
    VIEW,
    PAINT,
    key!("$schema", Type::Text, "Where an editor finds this schema. Ignored."),
];

/// The keys of a table at a scene's top level, such as `floor`, or of each entry of a list there.
pub fn keys_of(table: &str) -> Vec<&'static str> {
    match SCENE.iter().find(|key| key.name == table).map(|key| key.kind) {
        Some(Type::Table(keys) | Type::List(&Type::Table(keys))) => {
            keys.iter().map(|key| key.name).collect()
        }
        _ => Vec::new(),
    }
}

/// The part of a snapshot that is written as in a scene.
pub(crate) const SNAPSHOT: &[Key] = &[
    UNTIL,
    key!("tee", VECTOR, "Where the first body began."),
    key!("floor", Type::Table(&[COLOR]), "The floor's colour."),
    VIEW,
    PAINT,
];

pub(super) const FLOOR: &[Key] = with_properties!(Terrain, [COLOR]);

pub(crate) const BODY: &[Key] = with_properties!(
    BodyDefinition,
    [
        NAME,
        key!(
            "kind",
            Type::Word(&KIND_NAMES),
            "A disc slides; a ball also rolls; a puck also spins. Default: disc."
        ),
        key!(required "position", VECTOR, "Its centre, or where a layout is placed."),
        key!(required "radius", POSITIVE, "Its radius."),
        key!("velocity", Type::Velocity, "[x, y], or { min, max } to draw it from the seed."),
        key!(
            "spin",
            Type::Numbers(3, ANY, "three numbers, [x, y, z]"),
            "Radians per unit time about x, y and z (up). A puck has only the last, and a disc none."
        ),
        COLOR,
        LAYERS,
        COLLIDES_WITH,
        key!("layout", Type::Table(LAYOUT), "Makes this entry stand for many bodies."),
    ]
);

pub(super) const RANDOM_VELOCITY: &[Key] = &[
    key!(required "min", VECTOR, "The least of each component."),
    key!(required "max", VECTOR, "The bound above each component."),
];

const LAYOUT: &[Key] = &[
    key!(
        required "pattern",
        Type::Word(&["row", "triangle", "diamond", "hexagon", "grid", "scatter"]),
        "How the bodies are arranged."
    ),
    key!(required "count", COUNT, "How many bodies."),
    key!("gap", AMOUNT, "The space between neighbours. Default: 0, touching."),
    key!(
        "jitter",
        AMOUNT,
        "How far the seed may move each body. At most half the gap. Default: 0."
    ),
    key!("degrees", Type::Number(ANY), "Turns the pattern about `position`. Default: 0."),
    key!("columns", COUNT, "Grid: bodies in a row. Default: as square as can be."),
    key!(
        "size",
        Type::Numbers(2, NOT_NEGATIVE, "two numbers, [width, height]"),
        "Grid and scatter: the rectangle to fill."
    ),
    key!("names", Type::List(&Type::Text), "A name for each body."),
    key!("shuffle", Type::List(&Type::Text), "Those of `names` that trade places by the seed."),
    key!("colors", Type::List(&Type::Color), "Colours, used in turn."),
];

const WALL: &[Key] = with_properties!(
    Wall,
    [NAME, POINTS, CLOSED, CENTER, RADIUS, DEGREES, COLOR, LAYERS, COLLIDES_WITH]
);

const ZONE: &[Key] = with_properties!(Zone, [NAME, AREA, CENTER, RADIUS, COLOR]);

const HOLE: &[Key] = with_properties!(ShapedHole, [NAME, AREA, CENTER, RADIUS, COLOR]);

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
    key!("width", POSITIVE, "Draws a line this wide. Default: fill by the even-odd rule."),
];
