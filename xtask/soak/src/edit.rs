//! Edits made to a world in flight.

use masatsu::{
    Body, BodyId, Drive, Error, Hole, HoleId, Launch, Surface, Terrain, Vec2, Wall, WallId,
    WallMotion, World, Zone, ZoneId,
};

/// One call that changes a world. Each variant is named after its method.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Edit {
    Launch(BodyId, Vec2),
    LaunchWithSpin(BodyId, Vec2, [f64; 3]),
    /// The impulse that would change a free body's velocity by this much.
    ApplyImpulse(BodyId, Vec2),
    Place(BodyId, Vec2),
    /// Places the first body against the second, on the side that the unit vector points to.
    PlaceTouching(BodyId, BodyId, Vec2),
    AddBody(Body),
    RemoveBody(BodyId),
    AddWall(Wall),
    /// Adds a straight wall that touches the body, on the side that the unit vector points to.
    AddWallTouching(BodyId, Vec2),
    RemoveWall(WallId),
    AddZone(Zone),
    RemoveZone(ZoneId),
    AddHole(Hole),
    RemoveHole(HoleId),
    SetFloor(Surface),
    SetZoneSurface(ZoneId, Surface),
    SetTerrain(Terrain),
    SetZone(ZoneId, Zone),
    SetForce(BodyId, Vec2),
    SetDrive(BodyId, Option<Drive>),
    SetWallKick(WallId, f64),
    SetWallMotion(WallId, Option<WallMotion>),
    SetFrictionScale(BodyId, f64),
    SetRestitution(BodyId, f64),
    /// Multiplies the mass by this.
    SetMass(BodyId, f64),
    /// Multiplies the radius by this.
    SetRadius(BodyId, f64),
    SetRadiusSeparated(BodyId, f64),
    AddSeparated(Body),
    /// Places the first body this many of its radii from the centre of the second.
    PlaceSeparated(BodyId, BodyId, Vec2),
    /// Places the first body at the free spot nearest to there.
    PlaceAtFreeSpot(BodyId, BodyId, Vec2),
    /// Switches it the other way.
    SetWallEnabled(WallId),
}

impl Edit {
    /// Makes the edit. A random one is often refused: its body has gone, or its place is taken.
    pub fn apply(&self, world: &mut World) -> Result<(), Error> {
        match *self {
            Self::Launch(body, velocity) => world.launch(body, velocity),
            Self::LaunchWithSpin(body, velocity, spin) => {
                world.launch(body, Launch::new(velocity).with_spin(spin))
            }
            Self::ApplyImpulse(body, change) => {
                world.apply_impulse(body, change * world.body(body)?.mass())
            }
            Self::Place(body, at) => world.place(body, at),
            Self::PlaceTouching(body, other, side) => {
                let reach = world.body(body)?.radius() + world.body(other)?.radius();
                world.place(body, world.body(other)?.position() + side * reach)
            }
            Self::AddBody(ref body) => world.add_body(Body::clone(body)).map(drop),
            Self::RemoveBody(body) => world.remove_body(body),
            Self::AddWall(ref wall) => world.add_wall(wall.clone()).map(drop),
            Self::AddWallTouching(body, side) => {
                let body = world.body(body)?;
                let touch = body.position() + side * body.radius();
                let along = side.perp() * (3.0 * body.radius());
                world.add_wall(Wall::segment(touch - along, touch + along)).map(drop)
            }
            Self::RemoveWall(wall) => world.remove_wall(wall),
            Self::AddZone(ref zone) => world.add_zone(zone.clone()).map(drop),
            Self::RemoveZone(zone) => world.remove_zone(zone),
            Self::AddHole(ref hole) => world.add_hole(Hole::clone(hole)).map(drop),
            Self::RemoveHole(hole) => world.remove_hole(hole),
            Self::SetFloor(surface) => world.set_floor(surface),
            Self::SetZoneSurface(zone, surface) => {
                world.set_zone_friction(zone, surface.get_friction())?;
                world.set_zone_rolling_friction(zone, surface.get_rolling_friction())?;
                world.set_zone_spin_friction(zone, surface.get_spin_friction())
            }
            Self::SetTerrain(ref terrain) => world.set_terrain(terrain.clone()),
            Self::SetZone(id, ref zone) => world.set_zone(id, zone.clone()),
            Self::SetForce(body, force) => world.set_force(body, force),
            Self::SetDrive(body, drive) => world.set_drive(body, drive),
            Self::SetWallKick(wall, kick) => world.set_wall_kick(wall, kick),
            Self::SetWallMotion(wall, motion) => world.set_wall_motion(wall, motion),
            Self::SetFrictionScale(body, scale) => world.set_friction_scale(body, scale),
            Self::SetRestitution(body, restitution) => world.set_restitution(body, restitution),
            Self::SetMass(body, factor) => world.set_mass(body, world.body(body)?.mass() * factor),
            Self::SetRadius(body, factor) => {
                world.set_radius(body, world.body(body)?.radius() * factor)
            }
            Self::SetRadiusSeparated(body, factor) => {
                world.set_radius_separated(body, world.body(body)?.radius() * factor)
            }
            Self::AddSeparated(body) => world.add_separated([body]).map(drop),
            Self::PlaceSeparated(body, other, offset) => {
                let at = world.body(other)?.position() + offset * world.body(body)?.radius();
                world.place_separated(body, at)
            }
            Self::PlaceAtFreeSpot(body, other, offset) => {
                let view = world.body(body)?;
                let at = world.body(other)?.position() + offset * view.radius();
                let like = Body::disc(view.radius()).layers(view.layers()).at(at);
                let spot = world.free_spot(like, Some(body))?;
                world.place(body, spot).expect("a free spot has room");
                Ok(())
            }
            Self::SetWallEnabled(wall) => {
                world.set_wall_enabled(wall, !world.wall(wall)?.is_enabled())
            }
        }
    }

    pub(crate) fn may_add_energy(&self) -> bool {
        matches!(
            self,
            Self::Launch(..)
                | Self::LaunchWithSpin(..)
                | Self::ApplyImpulse(..)
                | Self::AddBody(_)
                | Self::AddSeparated(_)
                | Self::SetMass(..)
        )
    }
}
