//! Snapshot files: the engine's own snapshot, with names, looks, the seed and `until`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Arc;

use masatsu::{Shape, Snapshot, Vec2, World};
use serde::ser::{SerializeMap, Serializer};
use serde::{Deserialize, Serialize};

use crate::error::Fault;
use crate::removed::still_mentioned;
use crate::report::{Sequence, to_text, write_json};
use crate::schema::{Path, SNAPSHOT, check_table};
use crate::slots::{Kind, Thing};
use crate::syntax::json::Object;
use crate::wording::quoted;
use crate::{Color, Paint, Scene, build};

/// How every snapshot that is written here begins.
pub(crate) const OPENING: &[u8] = br#"{"snapshot":"#;

/// The keys of the lists of `[handle, name, colour]`, in the order of [`Kind::ALL`].
const LABEL_KEYS: [&str; 4] = ["body_labels", "wall_labels", "zone_labels", "hole_labels"];
type Label = (u64, Option<String>, Option<String>);

impl Scene {
    /// Writes the present state as JSON. Any loader reads it, and carries on to the same bits.
    ///
    /// # Errors
    /// Those of the writer, which need not be buffered.
    pub fn write_snapshot(&self, mut writer: impl Write) -> io::Result<()> {
        write_json(&mut writer, &Saved(self))
    }

    /// What [`write_snapshot`](Self::write_snapshot) writes.
    pub fn snapshot_text(&self) -> String {
        to_text(&Saved(self))
    }
}

struct Saved<'a>(&'a Scene);

impl Serialize for Saved<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Scene { world, names, looks, until, seed, tee, .. } = self.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("snapshot", &Snapshot::VERSION)?;
        map.serialize_entry("until", until)?;
        // As text, so that it survives a reader that turns every number into a double.
        map.serialize_entry("seed", &seed.map(|seed| seed.to_string()))?;
        if let Some(tee) = tee.filter(|&tee| Some(tee) != world.positions().next()) {
            map.serialize_entry("tee", &pair(tee))?;
        }
        map.serialize_entry("floor", &SavedFloor { color: hex(looks.floor()) })?;
        let view = SavedView {
            title: looks.title(),
            min: looks.view().map(|[min, _]| pair(min)),
            max: looks.view().map(|[_, max]| pair(max)),
            y: if looks.y_down() { "down" } else { "up" },
            speed: looks.stage.speed,
        };
        map.serialize_entry("view", &view)?;
        map.serialize_entry("paint", &Sequence(|| looks.paint().iter().map(SavedPaint)))?;
        let removed = names.removed_to_save(world);
        for (kind, key) in Kind::ALL.into_iter().zip(LABEL_KEYS) {
            let labels = || {
                let label = |thing: Thing| {
                    let color = looks.color(thing).filter(|_| thing.is_in(world));
                    (thing.bits, names.worth_saving(thing), hex(color))
                };
                let removed = removed.iter().copied().filter(move |thing| thing.kind == kind);
                let labels = kind.things(world).chain(removed).map(label);
                labels.filter(|label| label.1.is_some() || label.2.is_some())
            };
            map.serialize_entry(key, &Sequence(labels))?;
        }
        map.serialize_entry("world", &world.snapshot())?;
        map.end()
    }
}

fn hex(color: Option<Color>) -> Option<String> {
    color.map(|color| color.to_string())
}

fn pair(vector: Vec2) -> [f64; 2] {
    [vector.x, vector.y]
}

#[derive(Serialize)]
struct SavedFloor {
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<String>,
}

#[derive(Serialize)]
struct SavedView<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<[f64; 2]>,
    y: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<f64>,
}

struct SavedPaint<'a>(&'a Paint);

impl Serialize for SavedPaint<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let shape = self.0.shape();
        if let Shape::Polyline { points, .. } | Shape::Polygon { points, .. } = shape {
            map.serialize_entry("points", &Sequence(|| points.iter().copied().map(pair)))?;
            map.serialize_entry("closed", &matches!(shape, Shape::Polygon { .. }))?;
        }
        if let Shape::Circle { center, radius, .. } | Shape::Arc { center, radius, .. } = shape {
            map.serialize_entry("center", &pair(*center))?;
            map.serialize_entry("radius", radius)?;
        }
        if let Shape::Arc { degrees, .. } = shape {
            map.serialize_entry("degrees", degrees)?;
        }
        map.serialize_entry("color", &hex(Some(self.0.color())))?;
        if let Some(width) = self.0.width() {
            map.serialize_entry("width", &width)?;
        }
        map.end()
    }
}

pub(crate) fn is_snapshot(object: &Object) -> bool {
    object.span_of("snapshot").is_some()
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

pub(crate) fn read(object: &Object, most_bodies: usize) -> Result<Scene, Fault> {
    let at = |key, message: String| Fault::new(object.span_of(key).unwrap_or_default(), message);
    // The versions come first: a later format may have keys that this release would call damage.
    let check =
        |key, version| Snapshot::check_version(version).map_err(|error| at(key, error.to_string()));
    match object.deserialize("snapshot") {
        Ok(Some(version @ 1..)) => check("snapshot", version)?,
        _ => return Err(at("snapshot", "`snapshot` is damaged: expected a version".into())),
    }
    if let Ok(Some(Versioned { version })) = object.deserialize("world") {
        check("world", version)?;
    }
    let read_apart = |key: &str| ["snapshot", "seed", "world"].contains(&key);
    let root = object.tree(&|key| read_apart(key) || LABEL_KEYS.contains(&key))?;
    check_table(&root, SNAPSHOT, &Path::Root)?;

    let world: Option<Snapshot> = object.deserialize("world")?;
    let world = world.ok_or_else(|| at("world", "the snapshot is missing `world`".into()))?;
    let world = World::restore(world).map_err(|error| at("world", error.to_string()))?;
    let span = object.span_of("world").unwrap_or_default();
    build::check_body_count(world.body_count(), most_bodies, span)?;
    let mut scene = Scene::new(world);
    scene.is_from_snapshot = true;
    scene.until = root.number("until");
    scene.tee = root.array("tee").map(Vec2::from).or(scene.world.positions().next());
    scene.looks.stage = Arc::new(build::stage(&root)?);
    let seed = object.deserialize::<String>("seed")?.map(|seed| seed.parse()).transpose();
    scene.seed =
        seed.map_err(|_| at("seed", "`seed` is damaged: expected a whole number".into()))?;

    let mut mentioned = None;
    for (kind, key) in Kind::ALL.into_iter().zip(LABEL_KEYS) {
        for label in object.deserialize::<Vec<Label>>(key)?.unwrap_or_default() {
            apply(&mut scene, &mut mentioned, kind, label)
                .map_err(|reason| at(key, format!("`{key}` is damaged: {reason}")))?;
        }
    }
    Ok(scene)
}

/// `mentioned` holds the removed things that may have a label, once any has needed them.
fn apply(
    scene: &mut Scene,
    mentioned: &mut Option<HashSet<Thing>>,
    kind: Kind,
    (bits, name, color): Label,
) -> Result<(), String> {
    let thing = Thing { kind, bits };
    if !thing.is_in(&scene.world) {
        let mentioned =
            mentioned.get_or_insert_with(|| HashSet::from_iter(still_mentioned(&scene.world)));
        let name =
            name.filter(|name| !name.is_empty() && color.is_none() && mentioned.contains(&thing));
        let unknown = || format!("the world has no {} with the handle {bits}", kind.noun());
        scene.names.retire(thing, &name.ok_or_else(unknown)?);
        return Ok(());
    }
    if let Some(name) = name {
        scene.names.set(&scene.world, thing, &name).map_err(|error| error.to_string())?;
    }
    if let Some(color) = color {
        let parsed = color.parse().map_err(|_| format!("{} is not a colour", quoted(&color)))?;
        scene.looks.set_color(thing, parsed);
    }
    Ok(())
}
