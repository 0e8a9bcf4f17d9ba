//! Everything that does not move: the floor, walls, zones and holes.

use alloc::vec::Vec;

use crate::bodies::{Bodies, Footing};
use crate::collide::{Bvh, Capsule, Element, Region, Seeker};
use crate::define::Properties;
use crate::define::{Hole, Layers, Terrain, Wall, Zone};
use crate::error::Error;
use crate::handle::{HoleId, WallId, ZoneId};
use crate::math::{Arena, Bounds, NONE, Parabola, larger, smaller};
use crate::model::{Decelerations, Law, Slider};
use crate::vec2::Vec2;

#[derive(Clone, Debug)]
pub(crate) struct BuiltWall {
    pub wall: Wall,
    pub elements: Vec<Element>,
}

impl BuiltWall {
    pub fn new(wall: Wall) -> Result<Self, Error> {
        wall.check()?;
        Ok(Self { elements: wall.shape.elements()?, wall })
    }

    /// None if it is switched off.
    pub fn solid_parts(&self) -> &[Element] {
        if self.wall.enabled { &self.elements } else { &[] }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BuiltZone {
    pub zone: Zone,
    pub region: Region,
    /// Higher zones lie on top.
    pub height: u64,
    /// What it makes of the floor, unless it only marks an area.
    terrain: Option<Terrain>,
}

impl BuiltZone {
    pub fn new(zone: Zone, height: u64) -> Result<Self, Error> {
        zone.check(0.0)?;
        Ok(Self { region: zone.shape().region()?, zone, height, terrain: None })
    }
}

/// An entry of the tree, by slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feature {
    Wall { wall: u32, part: u32 },
    Zone(u32),
    Hole(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Scenery {
    floor: Terrain,
    gravity: f64,
    walls: Arena<BuiltWall>,
    zones: Arena<BuiltZone>,
    holes: Arena<Hole>,
    tree: Bvh<Feature>,
    /// No zone is higher.
    top_height: u64,
}

impl Scenery {
    pub fn new(floor: Terrain, gravity: f64) -> Self {
        let (walls, zones, holes) = Default::default();
        Self { floor, gravity, walls, zones, holes, tree: Bvh::new(), top_height: 0 }
    }

    /// The same floor, with saved things in their slots.
    #[cfg(feature = "serde")]
    pub fn with_slots(
        &self,
        walls: Arena<BuiltWall>,
        zones: Arena<BuiltZone>,
        holes: Arena<Hole>,
        top_height: u64,
    ) -> Self {
        let mut tree = Bvh::new();
        walls.iter().for_each(|(slot, built)| index_wall(&mut tree, slot, built));
        zones.iter().for_each(|(slot, built)| index_zone(&mut tree, slot, built));
        holes.iter().for_each(|(slot, hole)| index_hole(&mut tree, slot, hole));
        let mut scenery = Self { walls, zones, holes, tree, top_height, ..self.clone() };
        scenery.set_floor(self.floor.clone());
        scenery
    }

    pub fn floor(&self) -> &Terrain {
        &self.floor
    }

    pub fn gravity(&self) -> f64 {
        self.gravity
    }

    pub fn top_height(&self) -> u64 {
        self.top_height
    }

    pub fn walls(&self) -> &Arena<BuiltWall> {
        &self.walls
    }

    pub fn zones(&self) -> &Arena<BuiltZone> {
        &self.zones
    }

    #[inline]
    pub fn holes(&self) -> &Arena<Hole> {
        &self.holes
    }

    #[inline]
    pub fn wall(&self, wall: u32) -> &Wall {
        &self.walls[wall].wall
    }

    #[inline]
    pub fn region(&self, zone: u32) -> &Region {
        &self.zones[zone].region
    }

    pub fn set_floor(&mut self, floor: Terrain) {
        for zone in 0..self.zones.slots().len() as u32 {
            if let Some(built) = self.zones.get(zone) {
                self.zones[zone].terrain = built.zone.terrain(&floor);
            }
        }
        self.floor = floor;
    }

    /// Those that are switched on.
    pub fn solid_walls(&self) -> impl Iterator<Item = &Wall> {
        self.walls.iter().map(|(_, built)| &built.wall).filter(|wall| wall.enabled)
    }

    pub fn switch_wall(&mut self, slot: u32, enabled: bool) {
        self.tree.retain(|feature| !matches!(feature, Feature::Wall { wall, .. } if wall == slot));
        self.walls[slot].wall.enabled = enabled;
        index_wall(&mut self.tree, slot, &self.walls[slot]);
    }

    /// To change anything but its shape, and whether it is on.
    pub fn wall_mut(&mut self, wall: u32) -> &mut Wall {
        &mut self.walls[wall].wall
    }

    /// Puts another zone in a zone's slot.
    pub fn replace_zone(&mut self, slot: u32, built: BuiltZone) {
        if built.zone.shape != self.zones[slot].zone.shape {
            self.tree.retain(|feature| feature != Feature::Zone(slot));
            index_zone(&mut self.tree, slot, &built);
        }
        self.zones[slot] = BuiltZone { terrain: built.zone.terrain(&self.floor), ..built };
    }

    pub fn add_wall(&mut self, built: BuiltWall) -> WallId {
        let (index, generation) = self.walls.insert(built);
        index_wall(&mut self.tree, index, &self.walls[index]);
        WallId { index, generation }
    }

    pub fn add_zone(&mut self, built: BuiltZone) -> ZoneId {
        self.top_height = self.top_height.max(built.height);
        let built = BuiltZone { terrain: built.zone.terrain(&self.floor), ..built };
        let (index, generation) = self.zones.insert(built);
        index_zone(&mut self.tree, index, &self.zones[index]);
        ZoneId { index, generation }
    }

    pub fn add_hole(&mut self, hole: Hole) -> HoleId {
        let (index, generation) = self.holes.insert(hole);
        index_hole(&mut self.tree, index, &hole);
        HoleId { index, generation }
    }

    pub fn remove_wall(&mut self, slot: u32) {
        self.walls.remove(slot);
        self.tree.retain(|feature| !matches!(feature, Feature::Wall { wall, .. } if wall == slot));
    }

    pub fn remove_zone(&mut self, slot: u32) {
        self.zones.remove(slot);
        self.tree.retain(|feature| feature != Feature::Zone(slot));
    }

    pub fn remove_hole(&mut self, slot: u32) {
        self.holes.remove(slot);
        self.tree.retain(|feature| feature != Feature::Hole(slot));
    }

    /// Whether edits have left the tree slow to search.
    pub fn is_untidy(&self) -> bool {
        self.tree.wants_rebuild()
    }

    pub fn tidy(&mut self) {
        self.tree.tidy();
    }

    /// False only if nothing's box meets `area`.
    #[inline]
    pub fn may_meet(&self, area: &Bounds) -> bool {
        self.tree.may_meet(area)
    }

    /// Calls `found` with everything whose box meets `area`, in no promised order.
    #[inline]
    pub fn visit(&self, area: &Bounds, found: impl FnMut(Feature)) {
        self.tree.visit(area, f64::INFINITY, found);
    }

    #[inline]
    pub fn search(&self, seeker: &mut impl Seeker<Feature>) {
        self.tree.search(seeker);
    }

    pub fn wall_id(&self, index: u32) -> WallId {
        WallId { index, generation: self.walls.generation(index) }
    }

    pub fn zone_id(&self, index: u32) -> ZoneId {
        ZoneId { index, generation: self.zones.generation(index) }
    }

    pub fn hole_id(&self, index: u32) -> HoleId {
        HoleId { index, generation: self.holes.generation(index) }
    }

    #[inline]
    pub fn element(&self, wall: u32, part: u32) -> &Element {
        &self.walls[wall].elements[part as usize]
    }

    /// Calls `found` with each wall part in `area` that `layers` collides with.
    pub fn visit_walls(
        &self,
        area: &Bounds,
        layers: Layers,
        found: impl FnMut(u32, u32, &Element),
    ) {
        self.visit(area, self.only_walls(layers, found));
    }

    /// The same for those within `reach` of `center`, and perhaps others.
    pub fn visit_walls_near(
        &self,
        center: Vec2,
        reach: f64,
        layers: Layers,
        found: impl FnMut(u32, u32, &Element),
    ) {
        self.tree.visit(&Bounds::point(center).grown(reach), reach, self.only_walls(layers, found));
    }

    fn only_walls(
        &self,
        layers: Layers,
        mut found: impl FnMut(u32, u32, &Element),
    ) -> impl FnMut(Feature) {
        move |feature| {
            if let Feature::Wall { wall, part } = feature
                && self.walls[wall].wall.layers.meets(layers)
            {
                found(wall, part, self.element(wall, part));
            }
        }
    }

    /// How far a disc reaches into the face of the wall that it overlaps most, or zero.
    pub fn wall_depth(&self, center: Vec2, radius: f64, layers: Layers) -> f64 {
        let mut depth = 0.0;
        self.visit_walls_near(center, radius, layers, |_, _, element| {
            let nearest = element.nearest(center);
            depth = larger(depth, if nearest.at_end { 0.0 } else { radius - nearest.distance });
        });
        depth
    }

    /// Whether a wall that `layers` collides with crosses the straight way between two points.
    pub fn is_wall_between(&self, from: Vec2, to: Vec2, layers: Layers) -> bool {
        let mut is_crossed = false;
        self.visit_walls(&Bounds::around([from, to]), layers, |_, _, element| {
            is_crossed |= element.lies_between(from, to);
        });
        is_crossed
    }

    /// The zones that hold `point`, by slot.
    pub fn zones_at(&self, point: Vec2) -> Vec<u32> {
        let mut zones = Vec::new();
        self.visit(&Bounds::point(point), |feature| {
            if let Feature::Zone(zone) = feature
                && self.zones[zone].region.contains(point)
            {
                zones.push(zone);
            }
        });
        crate::sort::ascending(&mut zones);
        zones
    }

    /// How much of a finite `duration` passes before `path` first crosses the edge of a zone.
    pub fn time_to_edge(&self, path: &Parabola, duration: f64) -> f64 {
        let (mut time, cuts) = (duration, &mut Vec::new());
        if !self.zones.is_empty() {
            self.visit(&path.bounds(duration), |feature| {
                if let Feature::Zone(zone) = feature {
                    let region = self.region(zone);
                    let inside = region.contains(path.position);
                    let crossing = region.next_crossing(path, duration, inside, None, 0.0, cuts);
                    time = smaller(time, crossing.unwrap_or(duration));
                }
            });
        }
        time
    }

    /// The *ground* of a body in all of `zones`: the slot of the one that it feels, or [`NONE`]
    /// for the floor.
    pub fn ground(&self, zones: &[u32]) -> u32 {
        let felt = zones.iter().copied().filter(|&zone| self.zones[zone].terrain.is_some());
        felt.max_by_key(|&zone| self.zones[zone].height).unwrap_or(NONE)
    }

    #[inline]
    pub fn terrain(&self, ground: u32) -> &Terrain {
        self.zones.get(ground).and_then(|built| built.terrain.as_ref()).unwrap_or(&self.floor)
    }

    /// The floor's, and those of the zones that have one.
    pub fn terrains(&self) -> impl Iterator<Item = &Terrain> + Clone {
        let zones = self.zones.iter().filter_map(|(_, built)| built.terrain.as_ref());
        [&self.floor].into_iter().chain(zones)
    }

    #[inline]
    pub fn law_on(&self, ground: u32, slider: Slider) -> Law<'_> {
        Law { terrain: self.terrain(ground), gravity: self.gravity, slider }
    }

    #[inline]
    pub fn law(&self, bodies: &Bodies, body: u32) -> Law<'_> {
        self.law_on(bodies.record(body).footing.ground, bodies.slider(body))
    }

    /// Of a body in all of `zones` at once.
    pub fn footing(&self, zones: &[u32], properties: &Properties, radius: f64) -> Footing {
        let ground = self.ground(zones);
        let law = self.law_on(ground, Slider::new(properties, radius));
        let decelerations =
            Decelerations::new(&law.terrain.surface, self.gravity, properties.friction_scale);
        Footing { ground, is_plain: law.is_plain(), decelerations }
    }

    /// A box round the walls, zones, holes and the floor's height map, if there are any.
    pub fn extent(&self) -> Option<Bounds> {
        let grid = self.floor.get_heights().map(|it| Bounds { min: it.min(), max: it.max() });
        self.tree.bounds().into_iter().chain(grid).reduce(Bounds::union)
    }
}

fn index_wall(tree: &mut Bvh<Feature>, wall: u32, built: &BuiltWall) {
    for (part, element) in (0..).zip(built.solid_parts()) {
        tree.push(element.bounds(), element.capsule(), Feature::Wall { wall, part });
    }
}

fn index_zone(tree: &mut Bvh<Feature>, zone: u32, built: &BuiltZone) {
    let bounds = built.region.bounds();
    tree.push(bounds, Capsule::around(&bounds), Feature::Zone(zone));
}

fn index_hole(tree: &mut Bvh<Feature>, slot: u32, hole: &Hole) {
    let bounds = Bounds::point(hole.center()).grown(hole.radius());
    tree.push(bounds, Capsule::around(&bounds), Feature::Hole(slot));
}
