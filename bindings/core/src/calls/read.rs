//! Asking about a world as it is now.

use masatsu::{Body, BodyId, BodyView, Cast, Layers, Shape, ShapedHole, Terrain, Vec2, Wall, Zone};
use masatsu_scene::keys::BodyDefinition;
use masatsu_scene::{Color, Scene};

use super::build::layers;
use crate::call::Action::Read;
use crate::call::{Call, Reply, call};
use crate::properties::record_with_properties;
use crate::thing::Thing;
use crate::value::record;
use crate::{Arguments, Elements, Table, Value};

/// A call without parameters that cannot fail.
macro_rules! property {
    ($name:literal, |$scene:ident| $value:expr) => {
        call($name, "", Read(|Table { scene: $scene, .. }, _| Ok(Value::from($value))))
    };
}

pub(super) const CALLS: &[Call] = &[
    property!("positions", |scene| per_body::<2>(scene, scene.world.positions())),
    property!("time", |scene| scene.world.time()),
    property!("at_rest", |scene| scene.world.is_at_rest()),
    call("body", "body", Read(one_body)),
    property!("velocities", |scene| per_body::<2>(
        scene,
        scene.world.bodies().map(|b| b.velocity())
    )),
    property!("spins", |scene| per_body::<3>(scene, scene.world.bodies().map(|body| body.spin()))),
    property!("sunk", |scene| sunk(scene)),
    property!("names", |scene| names(scene, BodyId::all(&scene.world))),
    property!("bodies", |scene| Value::list(scene.world.bodies().map(|view| body(scene, &view)))),
    property!("body_count", |scene| scene.world.body_count()),
    property!("walls", |scene| walls(scene)),
    property!("zones", |scene| zones(scene)),
    property!("holes", |scene| holes(scene)),
    property!("floor", |scene| surface(scene.world.terrain())),
    property!("gravity", |scene| scene.world.gravity()),
    property!("impacts", |scene| scene.world.impacts()),
    property!("kinetic_energy", |scene| scene.world.kinetic_energy()),
    property!("event_budget", |scene| scene.world.event_budget()),
    property!("until", |scene| scene.until()),
    property!("seed", |scene| scene.seed),
    property!("state_hash", |scene| format!("{:016x}", scene.world.state_hash())),
    property!("table_hash", |scene| format!("{:016x}", scene.world.table_hash())),
    call("wall_pose", "wall time", Read(wall_pose)),
    call("body_at", "point", Read(body_at)),
    call("hole_at", "point", Read(hole_at)),
    call("zones_at", "point", Read(zones_at)),
    call("surface_at", "point", Read(surface_at)),
    call("bodies_in", "zone", Read(bodies_in)),
    call("cast", "start direction radius max_distance ignore layers collides_with", Read(cast)),
    call("free_spot", "position radius ignore layers collides_with", Read(free_spot)),
];

pub(crate) fn names<T: Thing>(scene: &Scene, things: impl IntoIterator<Item = T>) -> Value {
    Value::list(things.into_iter().map(|thing| thing.name(scene)))
}

fn per_body<const N: usize>(scene: &Scene, rows: impl Iterator<Item: Into<[f64; N]>>) -> Value {
    Value::rows(scene.world.body_count(), rows)
}

fn sunk(scene: &Scene) -> Value {
    let flags = scene.world.bodies().map(|body| body.hole().is_some()).collect();
    Value::array(&[scene.world.body_count()], Elements::Flags(flags))
}

fn color(color: Option<Color>) -> Option<String> {
    color.map(|color| color.to_string())
}

fn one_body(Table { scene, .. }: &Table, arguments: &Arguments) -> Reply {
    Ok(body(scene, &scene.world.body(arguments.thing(scene)?)?))
}

fn body(scene: &Scene, body: &BodyView) -> Value {
    record_with_properties!(BodyDefinition as Body {
        name: scene.body_name(body.id()),
        kind: body.kind().name(),
        state: body.state().name(),
        position: body.position(),
        velocity: body.velocity(),
        acceleration: body.acceleration(),
        spin: body.spin(),
        orientation: body.orientation(),
        angle: body.angle(),
        radius: body.radius(),
        layers: Value::layers(body.layers().member_of()),
        collides_with: Value::layers(body.layers().collides_with()),
        hole: body.hole().map(|hole| scene.hole_name(hole)),
        in_contact: body.is_in_contact(),
        color: color(scene.looks.body(body.id())),
        restitution_table: body.restitution_table(),
        grip_table: body.grip_table(),
        ..body
    })
}

/// In the words of a scene file.
fn shape(shape: &Shape) -> Value {
    let (mut corners, mut circle, mut arc) = (None, None, None);
    match shape {
        Shape::Polyline { points, .. } | Shape::Polygon { points, .. } => corners = Some(points),
        Shape::Circle { center, radius, .. } => circle = Some((*center, *radius)),
        Shape::Arc { center, radius, degrees, .. } => {
            (circle, arc) = (Some((*center, *radius)), Some(*degrees));
        }
        _ => {}
    }
    record!(Shape {
        points: corners.map(|points| Value::list(points.iter().copied())),
        closed: matches!(shape, Shape::Polygon { .. }),
        center: circle.map(|(center, _)| center),
        radius: circle.map(|(_, radius)| radius),
        degrees: arc,
    })
}

fn walls(scene: &Scene) -> Value {
    Value::list(scene.world.walls().map(|(id, wall)| {
        record_with_properties!(Wall {
            name: scene.wall_name(id),
            shape: shape(wall.shape()),
            layers: Value::layers(wall.get_layers().member_of()),
            collides_with: Value::layers(wall.get_layers().collides_with()),
            color: color(scene.looks.wall(id)),
            restitution_table: wall.get_restitution_table(),
            grip_table: wall.get_grip_table(),
            ..wall
        })
    }))
}

fn wall_pose(Table { scene, .. }: &Table, arguments: &Arguments) -> Reply {
    let (world, wall) = (&scene.world, arguments.thing(scene)?);
    let pose = world.wall_pose(wall, arguments.optional("time")?.unwrap_or(world.time()))?;
    let posed = world.wall(wall)?.shape().posed(pose);
    Ok(record!(Pose { angle: pose.angle, shift: pose.shift, shape: shape(&posed) }))
}

fn zones(scene: &Scene) -> Value {
    Value::list(scene.world.zones().map(|(id, zone)| {
        record_with_properties!(Zone {
            name: scene.zone_name(id),
            shape: shape(zone.shape()),
            color: color(scene.looks.zone(id)),
            friction_table: zone.get_friction_table(),
            rolling_friction_table: zone.get_rolling_friction_table(),
            curl_table: zone.get_curl_table(),
            ..zone
        })
    }))
}

fn holes(scene: &Scene) -> Value {
    Value::list(scene.world.holes().filter_map(|(id, round)| {
        let hole = scene.world.shaped_hole(id).ok()?;
        let corners = match hole.shape() {
            Shape::Polygon { points, .. } => Some(Value::list(points.iter().copied())),
            _ => None,
        };
        Some(record_with_properties!(ShapedHole as Hole {
            name: scene.hole_name(id),
            center: round.center(),
            radius: round.radius(),
            points: corners,
            color: color(scene.looks.hole(id)),
            ..hole
        }))
    }))
}

fn surface(terrain: &Terrain) -> Value {
    record_with_properties!(Terrain as Surface {
        friction_table: terrain.get_friction_table(),
        rolling_friction_table: terrain.get_rolling_friction_table(),
        curl_table: terrain.get_curl_table(),
        ..terrain
    })
}

fn body_at(Table { scene, .. }: &Table, arguments: &Arguments) -> Reply {
    let body = scene.world.body_at(arguments.finite_vector("point")?);
    Ok(body.map(|body| scene.body_name(body)).into())
}

fn hole_at(Table { scene, .. }: &Table, arguments: &Arguments) -> Reply {
    let hole = scene.world.hole_at(arguments.finite_vector("point")?);
    Ok(hole.map(|hole| scene.hole_name(hole)).into())
}

fn zones_at(Table { scene, .. }: &Table, arguments: &Arguments) -> Reply {
    Ok(names(scene, scene.world.zones_at(arguments.finite_vector("point")?)))
}

fn surface_at(table: &Table, arguments: &Arguments) -> Reply {
    Ok(surface(&Terrain::new(table.scene.world.surface_at(arguments.finite_vector("point")?))))
}

fn bodies_in(Table { scene, .. }: &Table, arguments: &Arguments) -> Reply {
    Ok(names(scene, scene.world.bodies_in(arguments.thing(scene)?)?))
}

fn cast(table: &Table, arguments: &Arguments) -> Reply {
    let cast = Cast::new(arguments.get::<Vec2>("start")?, arguments.get::<Vec2>("direction")?);
    let cast = cast.radius(arguments.get("radius")?).layers(layers(arguments, Layers::ALL)?);
    let cast = arguments.apply(cast, "max_distance", Cast::max_distance)?;
    let ignored = arguments.optional_thing("ignore", &table.scene)?;
    let hit = table.scene.world.cast(ignored.map_or(cast, |body| cast.ignore(body)))?;
    Ok(Value::from(hit.map(|hit| {
        let (other, wall) = table.obstacle(Some(hit.other));
        record!(Hit {
            other: other,
            wall: wall,
            distance: hit.distance,
            position: hit.position,
            normal: hit.normal,
        })
    })))
}

fn free_spot(Table { scene, .. }: &Table, arguments: &Arguments) -> Reply {
    let body = Body::disc(arguments.get("radius")?).at(arguments.get::<Vec2>("position")?);
    let body = body.layers(layers(arguments, Layers::ALL)?);
    Ok(scene.world.free_spot(body, arguments.optional_thing("ignore", scene)?)?.into())
}
