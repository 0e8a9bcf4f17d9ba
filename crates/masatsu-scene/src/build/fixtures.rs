//! Walls, zones and holes.

use masatsu::{Hole, Shape, ShapedHole, Vec2, Wall, Zone};

use super::builder::{Builder, refusal};
use super::outline::outline;
use super::properties::{layers, with_properties};
use crate::error::Fault;
use crate::schema::{Path, Subject};
use crate::slots::{Kind, Thing};
use crate::syntax::Node;

impl Builder {
    pub(super) fn add_fixtures(&mut self, root: &Node) -> Result<(), Fault> {
        for kind in [Kind::Wall, Kind::Zone, Kind::Hole] {
            let list = Path::Key(&Path::Root, kind.plural());
            for (index, table) in root.list(kind.plural()).iter().enumerate() {
                self.add_fixture(kind, table, &Path::Item(&list, index))?;
            }
        }
        Ok(())
    }

    fn add_fixture(&mut self, kind: Kind, table: &Node, path: &Path) -> Result<(), Fault> {
        for point in table.list("points").iter().chain(table.get("center")) {
            let margin = table.number("radius").unwrap_or_default();
            let coordinates = point.as_array().unwrap_or_default();
            self.reach(coordinates.map(|value: f64| value.abs() + margin), point.span)?;
        }
        if let Some(pivot) = table.get("motion").and_then(|motion| motion.get("pivot")) {
            self.reach(pivot.as_array().unwrap_or_default(), pivot.span)?;
        }
        let world = &mut self.scene.world;
        let added = match kind {
            Kind::Wall => world.add_wall(wall(table, path)?).map(Thing::from),
            Kind::Zone => world.add_zone(zone(table, path)?).map(Thing::from),
            _ => world.add_shaped_hole(hole(table, path)?).map(Thing::from),
        };
        let thing = added.map_err(|error| refusal(&error, table, path))?;
        self.label(thing, table.text("name"), table.text("color"), table.span_of("name"))
    }
}

fn wall(table: &Node, path: &Path) -> Result<Wall, Fault> {
    let wall = outline(table, table.flag("closed"), path)?;
    Ok(with_properties(wall, table, path)?.layers(layers(table)))
}

fn zone(table: &Node, path: &Path) -> Result<Zone, Fault> {
    area(table, path, Zone::polygon, Zone::circle)
}

fn hole(table: &Node, path: &Path) -> Result<ShapedHole, Fault> {
    area(table, path, ShapedHole::polygon, |center, radius| Hole::new(center, radius).into())
}

fn area<T: Subject>(
    table: &Node,
    path: &Path,
    polygon: fn(Vec<Vec2>) -> T,
    circle: fn(Vec2, f64) -> T,
) -> Result<T, Fault> {
    let bare = match outline(table, true, path)?.shape() {
        Shape::Polygon { points, .. } => polygon(points.clone()),
        &Shape::Circle { center, radius, .. } => circle(center, radius),
        _ => return Err(Fault::new(table.span, format!("{path} has a shape with no inside"))),
    };
    with_properties(bare, table, path)
}
