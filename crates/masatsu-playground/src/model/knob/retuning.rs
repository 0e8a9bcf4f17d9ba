//! A coefficient's move from the scene's own value, which takes its tables and its like along.

use masatsu::{BodyView, Error, SpeedTable, Terrain, Wall, WallId, World, Zone};

use super::Friction;

#[derive(Clone, Copy)]
pub struct Retuning {
    pub from: f64,
    pub to: f64,
}

impl Retuning {
    /// In proportion or, from zero, by the same amount.
    fn of(self, value: f64) -> f64 {
        if self.from == 0.0 || self.from == self.to {
            value + (self.to - self.from)
        } else {
            value / self.from * self.to
        }
    }

    fn of_table(self, table: Option<&SpeedTable>, most: f64) -> Result<Option<SpeedTable>, Error> {
        let row = |&[speed, value]: &[f64; 2]| [speed, self.of(value).clamp(0.0, most)];
        table.map(|table| SpeedTable::new(table.rows().iter().map(row))).transpose()
    }

    fn of_frictions(self, table: Option<&SpeedTable>) -> Result<Option<SpeedTable>, Error> {
        self.of_table(table, f64::INFINITY)
    }

    /// The floor's static friction has a slider of its own, so it moves only to stay the greater.
    pub fn of_floor(
        self,
        kind: Friction,
        present: &Terrain,
        opening: &Terrain,
    ) -> Result<Terrain, Error> {
        let (floor, surface) = (present.clone(), present.get_surface());
        Ok(match kind {
            Friction::Sliding => {
                let holding = opening.get_surface().get_static_friction().map(|it| it.max(self.to));
                floor
                    .surface(surface.friction(self.to).static_friction(holding))
                    .friction_table(self.of_frictions(opening.get_friction_table())?)
            }
            Friction::Rolling => floor
                .surface(surface.rolling_friction(self.to))
                .rolling_friction_table(self.of_frictions(opening.get_rolling_friction_table())?),
        })
    }

    pub fn of_zone(self, kind: Friction, present: &Zone, opening: &Zone) -> Result<Zone, Error> {
        let mut zone = present.clone();
        Ok(match kind {
            Friction::Sliding => {
                if let Some(holding) = opening.get_static_friction() {
                    zone = zone.static_friction(self.of(holding));
                }
                match self.of_frictions(opening.get_friction_table())? {
                    Some(table) => zone.friction_table(table),
                    None => zone.friction(self.to),
                }
            }
            Friction::Rolling => match self.of_frictions(opening.get_rolling_friction_table())? {
                Some(table) => zone.rolling_friction_table(table),
                None => zone.rolling_friction(self.to),
            },
        })
    }

    pub fn set_body_restitution(self, world: &mut World, opening: &BodyView) -> Result<(), Error> {
        match self.of_table(opening.restitution_table(), 1.0)? {
            Some(table) => world.set_restitution_table(opening.id(), table),
            None => world.set_restitution(opening.id(), self.of(opening.restitution()).min(1.0)),
        }
    }

    pub fn set_wall_restitution(
        self,
        world: &mut World,
        id: WallId,
        opening: &Wall,
    ) -> Result<(), Error> {
        match self.of_table(opening.get_restitution_table(), 1.0)? {
            Some(table) => world.set_wall_restitution_table(id, table),
            None => world.set_wall_restitution(id, self.of(opening.get_restitution()).min(1.0)),
        }
    }
}
