//! A loaded scene, and what the playground works out about it once.

use masatsu::{BodyId, BodyKind, BodyView, Friction, SpeedTable, Vec2};
use masatsu_render::{Palette, wall_extent};
use masatsu_scene::{LoadError, Scene};

use super::timeline::MOST_TRACED_BODIES;
use super::{Bounds, Knob, Source, paddle};

/// A scene as it opens.
pub struct Table {
    pub source: Source,
    pub scene: Scene,
    /// What the view shows when nothing has left it.
    pub home: Bounds,
    pub knobs: Vec<Knob>,
    paddles: Vec<BodyId>,
    kinds: Vec<BodyKind>,
    fastest_launch: f64,
}

impl Table {
    pub fn load(source: Source, seed: u64) -> Result<Self, LoadError> {
        let scene = source.load(seed)?;
        let speeds = scene.world.bodies().map(|body| body.velocity().length());
        let paddles = scene.world.bodies().filter(paddle::is_paddle).map(|body| body.id());
        let mut kinds = vec![BodyKind::Disc, BodyKind::Ball, BodyKind::Puck];
        kinds.retain(|&kind| scene.world.bodies().any(|body| body.kind() == kind));
        Ok(Self {
            paddles: paddles.collect(),
            kinds,
            source,
            home: home(&scene),
            knobs: Knob::all_for(&scene.world),
            fastest_launch: speeds.fold(0.0, f64::max),
            scene,
        })
    }

    pub fn title(&self) -> &str {
        self.scene.looks.title().unwrap_or(&self.source.name)
    }

    pub fn palette(&self) -> Palette<'_> {
        Palette::new(&self.scene)
    }

    /// Scene time that passes in a second of playback.
    pub fn pace(&self) -> f64 {
        self.scene.looks.speed()
    }

    /// The body that hits the others: the first.
    pub fn striker(&self) -> Option<BodyId> {
        self.scene.world.bodies().next().map(|body| body.id())
    }

    pub fn paddles(&self) -> &[BodyId] {
        &self.paddles
    }

    pub fn has(&self, kind: BodyKind) -> bool {
        self.kinds.contains(&kind)
    }

    /// Whether a click on it aims a shot. Each trial of a search plays every body to rest, so in a
    /// crowd the window would hang. Where there are paddles, a click moves one.
    pub fn can_aim(&self) -> bool {
        (1..=MOST_TRACED_BODIES).contains(&self.scene.world.body_count()) && self.paddles.is_empty()
    }

    /// The speed of the hardest flick: enough to cross the view, and more than the scene's own.
    pub fn top_speed(&self, body: &BodyView) -> f64 {
        let world = &self.scene.world;
        let surface = world.surface_at(body.position());
        // A ball loses some speed before it rolls, so it is given a longer way to go.
        let (at_rest, table, crossings) = match body.kind() {
            BodyKind::Ball => {
                (surface.get_rolling_friction(), world.terrain().get_rolling_friction_table(), 4.0)
            }
            _ => (surface.get_friction(), world.terrain().get_friction_table(), 1.0),
        };
        // Ice grips several times harder at a crawl than over most of a shot.
        let floor = table.filter(|table| table.at(0.0) == at_rest).map(SpeedTable::rows);
        let least = floor.into_iter().flatten().map(|row| row[1]).fold(at_rest, f64::min);
        let coefficient = least.max(at_rest / 4.0) + surface.get_slope().length();
        let across = self.home.size() * crossings;
        let crossing_speed = Friction::new(coefficient * world.gravity())
            .ok()
            .and_then(|friction| friction.launch_to(Vec2::ZERO, across))
            .map(Vec2::length)
            .filter(|&speed| speed > 0.0)
            .unwrap_or(self.home.size().length() / self.pace());
        crossing_speed.max(1.25 * self.fastest_launch)
    }
}

fn home(scene: &Scene) -> Bounds {
    if let Some([min, max]) = scene.looks.view() {
        return Bounds { min, max };
    }
    let world = &scene.world;
    let shapes = (world.zones().map(|(_, zone)| zone.shape()))
        .chain(scene.looks.paint().iter().map(|paint| paint.shape()));
    let walls = world.walls().filter_map(|(id, _)| wall_extent(world, id, world.time()));
    let walls = Bounds::EMPTY.with_points(walls.flatten(), 0.0);
    let scenery = shapes.map(Bounds::of_shape).fold(walls, Bounds::union);
    // On an open floor, bodies need room to be flicked in.
    let room = if scenery.is_empty() { 6.0 } else { 1.0 };
    let holes = world.holes().filter_map(|(id, _)| world.shaped_hole(id).ok());
    let fixed = holes.map(|hole| Bounds::of_shape(hole.shape())).fold(scenery, Bounds::union);
    let bodies = world.bodies().map(|body| (body.position(), body.radius() * room));
    let all = bodies.fold(fixed, |all, (at, radius)| all.with_points([at], radius));
    if all.is_empty() { Bounds::EMPTY.with_points([Vec2::ZERO], 1.0) } else { all }
}
