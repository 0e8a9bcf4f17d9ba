//! Edits that ease bodies apart where the plain ones would refuse an overlap.

mod crowd;
mod least_shifts;

use alloc::vec::Vec;

use super::World;
use crate::define::Body;
use crate::error::Error;
use crate::handle::BodyId;
use crate::math::NONE;
use crate::model::BodyState;
use crate::vec2::Vec2;
use crowd::Disc;

impl World {
    /// Adds bodies, all or none, and eases apart whatever then overlaps, each by as little as will do.
    ///
    /// Bodies that were already there give way too, whatever their mass, and keep their motion.
    /// None is moved across a wall. To move only the new one, add it at a
    /// [`free_spot`](Self::free_spot).
    ///
    /// ```
    /// # use masatsu::*;
    /// let mut world = World::new(Surface::default())?;
    /// let pair = world.add_separated([-0.75, 0.75].map(|x| Body::disc(1.0).at([x, 0.0])))?;
    /// assert_eq!(world.body(pair[1])?.position(), Vec2::new(1.0, 0.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_separated(
        &mut self,
        bodies: impl IntoIterator<Item = Body>,
    ) -> Result<Vec<BodyId>, Error> {
        self.add_all_separated(bodies.into_iter().collect())
    }

    fn add_all_separated(&mut self, bodies: Vec<Body>) -> Result<Vec<BodyId>, Error> {
        let mut discs = Vec::new();
        for body in &bodies {
            self.check_new(body, bodies.len())?;
            discs.push(Disc::edited(NONE, body.position, body.radius, body.properties.layers));
        }
        let centers = self.make_room(discs)?;
        Ok(bodies.iter().zip(centers).map(|(body, center)| self.insert(body.at(center))).collect())
    }

    /// [`place`](Self::place), with any overlap eased as by [`add_separated`](Self::add_separated).
    pub fn place_separated(
        &mut self,
        body: BodyId,
        position: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let position = position.into();
        let (radius, layers) = self.check_placing(body, position)?;
        let disc = Disc::edited(body.index, position, radius, layers);
        let centers = self.make_room(alloc::vec![disc])?;
        self.put(body.index, centers[0]);
        Ok(())
    }

    /// [`set_radius`](Self::set_radius), with any overlap eased as by
    /// [`add_separated`](Self::add_separated).
    pub fn set_radius_separated(&mut self, body: BodyId, radius: f64) -> Result<(), Error> {
        let (mut center, layers) = self.check_resizing(body, radius)?;
        if radius > self.bodies.piece(body.index).radius {
            let disc = Disc::edited(body.index, center, radius, layers);
            center = self.make_room(alloc::vec![disc])?[0];
        }
        self.resize(body.index, radius, center);
        Ok(())
    }

    /// Moves other bodies out of the way of `edited` discs, and returns where those must go.
    /// If it fails, nothing has moved.
    fn make_room(&mut self, edited: Vec<Disc>) -> Result<Vec<Vec2>, Error> {
        self.tidy_scenery();
        let mut centers = Vec::new();
        for disc in crowd::eased_apart(self, edited)? {
            if disc.is_edited {
                centers.push(disc.center);
            } else if disc.center != disc.wanted {
                let state = BodyState { position: disc.center, ..self.state(disc.slot) };
                self.set_afresh(disc.slot, &state);
            }
        }
        Ok(centers)
    }
}
