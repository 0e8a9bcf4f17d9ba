//! From a checked tree to a world.

mod bodies;
mod builder;
mod fixtures;
mod layout;
mod outline;
mod properties;
mod separation;
mod stage;

use std::sync::Arc;

use masatsu::{Surface, Terrain, World};

pub(crate) use builder::check_body_count;
use builder::{Builder, refusal};
use properties::with_properties;
use separation::Separation;
pub(crate) use stage::stage;

use crate::Scene;
use crate::error::Fault;
use crate::schema::{MOST_BODIES, Path, SCENE, VERSION, check_table};
use crate::syntax::{Document, Node};
use crate::wording::number;

pub(crate) fn scene(document: &Document, seed: u64, most_bodies: usize) -> Result<Scene, Fault> {
    let outline = document.outline()?;
    let root = &outline.root;
    // A later version may have keys that this one would only call unknown.
    if let Some(version) = root.number("version").filter(|version| *version != VERSION) {
        let message = format!("this release reads scenes of version 1, not {}", number(version));
        return Err(Fault::new(root.span_of("version"), message));
    }
    check_table(root, SCENE, &Path::Root)?;
    let most_bodies = most_bodies.min(MOST_BODIES);
    check_body_count(outline.body_count, most_bodies, root.span_of("bodies"))?;

    let mut builder = Builder::new(empty_world(root)?, seed, most_bodies);
    builder.scene.until = root.number("until");
    builder.scene.looks.stage = Arc::new(stage(root)?);
    builder.add_fixtures(root)?;
    builder.scene.world.reserve(outline.body_count);
    builder.separation = root.flag("separate").then(|| Separation::new(&builder.scene.world));
    let mut index = 0;
    document.each_body(&mut |entry| {
        index += 1;
        builder.add_bodies(entry, &Path::Item(&Path::Key(&Path::Root, "bodies"), index - 1))
    })?;
    if let Some(separation) = builder.separation {
        separation.finish(&mut builder.scene)?;
    }
    builder.scene.seed = builder.random.seed_if_used();
    let tee = builder.scene.world.positions().next();
    Ok(Scene { tee, ..builder.scene })
}

fn empty_world(root: &Node) -> Result<World, Fault> {
    let world = match root.number("gravity") {
        Some(gravity) => World::with_gravity(Surface::default(), gravity),
        None => World::new(Surface::default()),
    };
    let mut world = world.map_err(|error| refusal(&error, root, &Path::Root))?;
    if let Some(table) = root.get("floor") {
        let path = Path::Key(&Path::Root, "floor");
        let floor = with_properties(Terrain::default(), table, &path)?;
        world.set_terrain(floor).map_err(|error| refusal(&error, table, &path))?;
    }
    Ok(world)
}
