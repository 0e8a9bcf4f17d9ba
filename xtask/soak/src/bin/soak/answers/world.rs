//! The reference simulator's scene as the engine's world.

use masatsu::{Body, Error, Hole, Surface, Wall, World, Zone};
use masatsu_reference::{self as reference, Kind, Outline, Scene, Vector, WallShape};
use masatsu_soak::Trial;

pub fn trial(family: &'static str, scene: &Scene) -> Trial {
    let world = world(scene).unwrap_or_else(|error| panic!("a valid scene was refused: {error}"));
    Trial { family, world, edits: Vec::new(), until: scene.until, may_pile: true }
}

fn world(scene: &Scene) -> Result<World, Error> {
    let floor = Surface::new(scene.floor.friction)
        .rolling_friction(scene.floor.rolling_friction)
        .spin_friction(scene.floor.spin_friction);
    let mut world = World::with_gravity(floor, scene.gravity)?;
    for given in &scene.walls {
        world.add_wall(wall(&given.shape).restitution(given.restitution).grip(given.grip))?;
    }
    for given in &scene.zones {
        let zone = world.add_zone(match &given.outline {
            Outline::Polygon { points } => Zone::polygon(arrays(points)),
            Outline::Circle { center, radius } => Zone::circle(center.to_array(), *radius),
        })?;
        world.set_zone_friction(zone, given.friction)?;
        world.set_zone_rolling_friction(zone, given.rolling_friction)?;
        world.set_zone_spin_friction(zone, given.spin_friction)?;
    }
    for given in &scene.holes {
        let hole = Hole::new(given.center.to_array(), given.radius);
        world.add_hole(match given.max_speed {
            Some(speed) => hole.max_speed(speed),
            None => hole,
        })?;
    }
    for given in &scene.bodies {
        world.add_body(body(given))?;
    }
    Ok(world)
}

fn body(given: &reference::Body) -> Body {
    let body = match given.kind {
        Kind::Disc => Body::disc(given.radius),
        Kind::Ball => Body::ball(given.radius).spin(given.spin).grip(given.grip),
    };
    body.at(given.position.to_array())
        .velocity(given.velocity.to_array())
        .mass(given.mass)
        .restitution(given.restitution)
        .friction_scale(given.friction_scale)
}

fn wall(shape: &WallShape) -> Wall {
    match *shape {
        WallShape::Polyline { ref points, closed: false } => Wall::polyline(arrays(points)),
        WallShape::Polyline { ref points, closed: true } => Wall::polygon(arrays(points)),
        WallShape::Circle { center, radius } => Wall::circle(center.to_array(), radius),
        WallShape::Arc { center, radius, degrees: [from, to] } => {
            Wall::arc(center.to_array(), radius, from, to)
        }
    }
}

fn arrays(points: &[Vector]) -> Vec<[f64; 2]> {
    points.iter().map(|point| point.to_array()).collect()
}
