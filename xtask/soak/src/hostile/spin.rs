//! Pucks, curl, noses, tables of restitution and grip, and lips, with which to dress any layout.

use masatsu::{Body, BodyId, BodyKind, Hole, SpeedTable, Terrain, Vec2, Wall, Zone};

use super::stage::{RADIUS, Stage};
use crate::Edit;

/// What a stage has of these. With none, it draws nothing for them.
#[derive(Clone, Copy)]
pub struct Dress {
    /// The share of bodies that are pucks, and of those that spin where they stand.
    pucks: f64,
    tops: f64,
    has_curl: bool,
    pub has_noses: bool,
    has_tables: bool,
    has_lips: bool,
    /// Whether an arena that would hold a few bodies is filled.
    pub is_crowded: bool,
}

pub const PLAIN: Dress = Dress {
    pucks: 0.0,
    tops: 0.0,
    has_curl: false,
    has_noses: false,
    has_tables: false,
    has_lips: false,
    is_crowded: false,
};

impl Dress {
    pub fn crowded(self) -> Self {
        Self { is_crowded: true, ..self }
    }
}

pub const ALL: &[(&str, Dress)] = &[
    ("pucks", Dress { pucks: 1.0, tops: 0.1, ..PLAIN }),
    ("some-pucks", Dress { pucks: 0.4, tops: 0.1, ..PLAIN }),
    ("tops", Dress { pucks: 1.0, tops: 1.0, ..PLAIN }),
    ("curling", Dress { pucks: 0.9, tops: 0.3, has_curl: true, ..PLAIN }),
    ("noses", Dress { has_noses: true, ..PLAIN }),
    ("by-speed", Dress { has_tables: true, ..PLAIN }),
    ("lips", Dress { has_lips: true, ..PLAIN }),
    (
        "everything",
        Dress {
            pucks: 0.4,
            tops: 0.3,
            has_curl: true,
            has_noses: true,
            has_tables: true,
            has_lips: true,
            is_crowded: false,
        },
    ),
];

impl Stage<'_> {
    /// Lays a family out, and adds what could not be given as its parts were made.
    pub fn lay_out(&mut self, family: fn(&mut Stage)) {
        family(self);
        if self.dress.has_curl {
            let floor = self.dressed_floor(self.world.terrain().clone());
            self.change_terrain(|_| floor);
        }
        if self.dress.has_tables {
            self.give_bodies_tables();
        }
        if self.dress.has_lips {
            self.add_lips();
        }
        // Drag does not end a spin, and a table may be elastic enough to bounce on a belt for ever.
        let floor = self.world.floor();
        self.may_never_stop |= (self.dress.pucks > 0.0 && floor.get_friction() == 0.0)
            || (self.dress.has_tables && floor.get_velocity() != Vec2::ZERO);
    }

    /// From next to none, through that of a slide, to far more.
    fn rim_speed(&mut self) -> f64 {
        let share = self.random.pick(&[1.0, 1.0, 1.0, -1.0, -1.0, -1.0, 0.0, 1e-12, -1e-6, 5.0]);
        self.speed() * share
    }

    /// A puck in place of a body, for some. The radius and the velocity are the layout's.
    pub fn perhaps_puck(&mut self, radius: f64, velocity: Vec2) -> Option<Body> {
        if self.dress.pucks == 0.0 || !self.random.chance(self.dress.pucks) {
            return None;
        }
        let is_spun = velocity != Vec2::ZERO || self.random.chance(self.dress.tops);
        let any = if is_spun { self.rim_speed() } else { 0.0 };
        // The law has a kink where the rim is as fast as the centre.
        let rim = if self.random.chance(0.1) { velocity.length() } else { any };
        Some(Body::puck(radius * self.scale()).spin([0.0, 0.0, rim / radius]).grip(self.grip()))
    }

    /// Its values are up to `most`, and often at either end. Its rows may be all but a jump.
    fn table_up_to(&mut self, most: f64) -> SpeedTable {
        let mut speed = self.random.pick(&[0.0, 0.0, 0.01, 0.5]);
        let rows = (0..self.random.count(1, 4)).map(|_| {
            let any = self.random.between(0.0, most);
            let row = [speed * self.scale(), self.random.pick(&[0.0, most, any, any, any])];
            speed += self.random.pick(&[1e-6, 1e-2, 0.1, 0.5, 2.0]);
            row
        });
        SpeedTable::new(rows).expect("a sorted table")
    }

    fn give_bodies_tables(&mut self) {
        let bodies: Vec<_> = self.world.bodies().map(|body| (body.id(), body.kind())).collect();
        for (body, kind) in bodies {
            let restitution = self.random.chance(0.7).then(|| self.table_up_to(1.0));
            self.world.set_restitution_table(body, restitution).expect("a valid table");
            if kind != BodyKind::Disc && self.random.chance(0.7) {
                let grip = self.table_up_to(0.5);
                self.world.set_grip_table(body, grip).expect("a valid table");
            }
        }
    }

    pub fn dressed_wall(&mut self, mut wall: Wall) -> Wall {
        if self.dress.has_noses {
            let any = self.random.between(0.4, 1.6);
            let height = self.random.pick(&[any, any, 1.27, 1.0, 1.0 + 1e-9, 1e-3, 100.0]);
            wall = wall.nose_height(height * RADIUS * self.scale());
        }
        if self.dress.has_tables && self.random.chance(0.7) {
            wall = wall.restitution_table(self.table_up_to(1.0)).grip_table(self.table_up_to(0.5));
        }
        wall
    }

    pub fn dressed_floor(&mut self, floor: Terrain) -> Terrain {
        if !self.dress.has_curl {
            return floor;
        }
        let curl = self.random.scale(0.003, 30.0);
        let surface = floor.get_surface().curl(curl);
        floor.surface(surface).curl_table(self.random.chance(0.4).then(|| self.table_up_to(curl)))
    }

    pub fn dressed_zone(&mut self, zone: Zone) -> Zone {
        if !self.dress.has_curl {
            return zone;
        }
        let curl = self.random.scale(0.003, 30.0);
        match self.random.count(0, 3) {
            0 => zone.curl(0.0),
            1 => zone.curl(curl),
            2 => zone.curl_table(self.table_up_to(curl)),
            _ => zone,
        }
    }

    /// Holes with lips, near the middle. One may have a body on its rim or inside it.
    fn add_lips(&mut self) {
        let places: Vec<Vec2> = self.world.positions().collect();
        for _ in 0..self.random.count(1, 4) {
            let radius = self.random.scale(0.02, 0.3) * self.scale();
            let local = self.random.point(Vec2::new(0.5, 0.5));
            let mut center = self.point(local);
            if !places.is_empty() && self.random.chance(0.3) {
                let away = self.random.direction() * self.random.pick(&[0.0, 0.5, 1.0, 1.5]);
                center = self.random.pick(&places) + away * radius;
            }
            let hole = Hole::new(center, radius).max_speed(self.speed() * self.scale()).lip(true);
            self.world.add_hole(hole).expect("a valid hole");
        }
    }

    /// Some of the edits to a puck set it spinning, where it stands or as it goes.
    pub fn perhaps_spin_a_puck(&mut self, bodies: &[(BodyId, BodyKind)]) -> Option<Edit> {
        if self.dress.pucks == 0.0 || self.random.chance(0.8) {
            return None;
        }
        let (body, kind) = self.random.pick(bodies);
        let local = self.any_velocity() * self.random.pick(&[0.0, 1.0]);
        let spin = [0.0, 0.0, self.rim_speed() / RADIUS];
        (kind == BodyKind::Puck).then(|| Edit::LaunchWithSpin(body, self.vector(local), spin))
    }
}
