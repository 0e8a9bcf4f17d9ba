//! Changing bodies between steps. Every check comes before the first change.

use alloc::vec::Vec;

use super::World;
use crate::bodies::{MOST_BODIES, Record};
use crate::define::{
    Body, Drive, ImpactTables, Launch, Layers, Properties, Propulsion, SpeedTable, check_spin,
};
use crate::error::{Error, bounded_vector, check_restitution, non_negative, positive, require};
use crate::handle::BodyId;
use crate::math::NONE;
use crate::math::tolerance::TOUCHING;
use crate::model::{BodyState, Slider, UPRIGHT};
use crate::vec2::Vec2;

pub(super) fn check_position(position: Vec2, radius: f64) -> Result<Vec2, Error> {
    let far = bounded_vector("position", position)?.magnitude();
    require(far <= 1e8 * radius, "position", far, "within 1e8 radii of the origin")?;
    Ok(position)
}

impl World {
    /// Makes room for this many more bodies, which saves memory when there are very many.
    pub fn reserve(&mut self, bodies: usize) {
        let bodies = bodies.min(MOST_BODIES);
        self.bodies.reserve(bodies);
        self.schedule.reserve(bodies);
        self.broad_phase.reserve(bodies);
    }

    /// Adds a body. It may touch other things, but not overlap them: for that, see
    /// [`add_separated`](Self::add_separated).
    ///
    /// It starts in the zones under it, with no event.
    pub fn add_body(&mut self, body: Body) -> Result<BodyId, Error> {
        self.check_new(&body, 1)?;
        let layers = body.properties.layers;
        // A heap of bodies that collide with nothing must not cost a search each.
        if layers != Layers::NONE {
            self.check_room(body.position, body.radius, NONE, TOUCHING, |it| layers.meets(it))?;
        }
        Ok(self.insert(body))
    }

    /// Checks one of `count` bodies to be added, in all but its room.
    pub(super) fn check_new(&self, body: &Body, count: usize) -> Result<(), Error> {
        body.check()?;
        check_position(body.position, body.radius)?;
        let count = self.body_count() + count;
        require(count <= MOST_BODIES, "bodies", count as f64, "at most 2 million in number")?;
        Ok(())
    }

    pub(super) fn insert(&mut self, body: Body) -> BodyId {
        let Body { radius, position, velocity, spin, properties, propulsion } = body;
        let zones = self.scenery.zones_at(position);
        let footing = self.scenery.footing(&zones, Slider::new(&properties, &propulsion, radius));
        let slots = self.bodies.slots();
        let id = self.bodies.insert(radius, Record::new(properties, footing));
        if id.index() == slots {
            self.add_slot();
        }
        self.bodies.set_propulsion(id.index, propulsion);
        zones.into_iter().for_each(|zone| self.bodies.set_in_zone(id.index, zone, true));
        let state = BodyState::launched(properties.kind, position, velocity, spin, radius);
        self.start_from(id.index, &state);
        self.grow_grid(1);
        id
    }

    /// Removes a body. The next step reports that its contacts ended.
    pub fn remove_body(&mut self, body: BodyId) -> Result<(), Error> {
        self.bodies.find(body)?;
        let left = self.leave_contacts(body.index);
        self.stop_for_good(body.index, left);
        self.forget(body.index);
        self.bodies.remove(body.index);
        Ok(())
    }

    /// Sets a body's velocity. It starts with no spin, unless that comes in a [`Launch`].
    ///
    /// ```
    /// # use masatsu::*;
    /// # let mut world = World::new(Surface::default())?;
    /// let ball = world.add_body(Body::ball(0.03))?;
    /// world.launch(ball, [2.0, 0.0])?;
    /// world.launch(ball, Launch::new([2.0, 0.0]).with_spin([0.0, -50.0, 0.0]))?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn launch(&mut self, body: BodyId, launch: impl Into<Launch>) -> Result<(), Error> {
        let Launch { velocity, spin } = launch.into();
        let kind = self.find_in_play(body)?.kind;
        bounded_vector("velocity", velocity)?;
        check_spin(kind, spin)?;
        let piece = self.bodies.piece(body.index);
        let position = piece.position(self.clock.now);
        let state = BodyState::launched(kind, position, velocity, spin, piece.radius);
        self.set_afresh(body.index, &state);
        Ok(())
    }

    /// Adds `impulse` over its mass to a body's velocity. It acts through the centre, so a ball
    /// keeps its spin.
    pub fn apply_impulse(&mut self, body: BodyId, impulse: impl Into<Vec2>) -> Result<(), Error> {
        let mass = self.find_in_play(body)?.mass;
        let mut struck = self.impact_body(body.index);
        struck.kick(bounded_vector("impulse", impulse.into())? / mass);
        bounded_vector("velocity", struck.state.velocity)?;
        self.set_afresh(body.index, &struck.state);
        Ok(())
    }

    /// Moves a body and leaves it at rest. A sunk body comes back into play.
    ///
    /// The next step reports the zones that it has left and entered.
    pub fn place(&mut self, body: BodyId, position: impl Into<Vec2>) -> Result<(), Error> {
        let position = position.into();
        let (radius, layers) = self.check_placing(body, position)?;
        self.check_room(position, radius, body.index, TOUCHING, |other| layers.meets(other))?;
        self.put(body.index, position);
        Ok(())
    }

    /// Checks all but its room, and returns its radius and layers.
    pub(super) fn check_placing(
        &self,
        body: BodyId,
        position: Vec2,
    ) -> Result<(f64, Layers), Error> {
        let layers = self.bodies.find(body)?.properties.layers;
        let radius = self.bodies.piece(body.index).radius;
        check_position(position, radius)?;
        Ok((radius, layers))
    }

    pub(super) fn put(&mut self, body: u32, position: Vec2) {
        if position != self.bodies.piece(body).position(self.clock.now) {
            self.bodies.passings_mut().remove(&|passing| passing.body == body);
        }
        self.return_to_play(body, &BodyState::resting(position));
    }

    /// Starts a body from `state`, out of any hole that it was in or passing over.
    pub(super) fn return_to_play(&mut self, body: u32, state: &BodyState) {
        self.bodies.set_hole(body, None);
        self.bodies.set_jostling(body, 0.0);
        self.feel_surface(body);
        self.set_afresh(body, state);
        self.bodies.entries_mut().set(body, Vec::new());
    }

    /// Sets a body's mass. It keeps its velocity and spin.
    pub fn set_mass(&mut self, body: BodyId, mass: f64) -> Result<(), Error> {
        let before = self.bodies.find(body)?.properties.mass;
        if positive("mass", mass)? != before {
            self.leave_curve(body.index);
            self.bodies.change_properties(body.index, |it| it.mass = mass);
            self.restart(body.index);
        }
        Ok(())
    }

    /// Sets a body's radius. It must not grow into anything: for that, see
    /// [`set_radius_separated`](Self::set_radius_separated).
    ///
    /// It keeps its mass, its velocity and the speed of its surface, so a ball that rolls goes on
    /// rolling, with the same energy.
    pub fn set_radius(&mut self, body: BodyId, radius: f64) -> Result<(), Error> {
        let (center, layers) = self.check_resizing(body, radius)?;
        if radius > self.bodies.piece(body.index).radius {
            self.check_room(center, radius, body.index, TOUCHING, |other| layers.meets(other))?;
        }
        self.resize(body.index, radius, center);
        Ok(())
    }

    /// Checks all but its room, and returns its centre and its layers, of which a sunk one has none.
    pub(super) fn check_resizing(
        &self,
        body: BodyId,
        radius: f64,
    ) -> Result<(Vec2, Layers), Error> {
        self.bodies.find(body)?;
        let piece = self.bodies.piece(body.index);
        let center = piece.position(self.clock.now);
        let is_seen = center.magnitude() <= 1e8 * positive("radius", radius)?;
        let allowed = "at least 1e-8 of the body's distance from the origin";
        require(is_seen || radius >= piece.radius, "radius", radius, allowed)?;
        Ok((center, piece.layers))
    }

    pub(super) fn resize(&mut self, body: u32, radius: f64, center: Vec2) {
        if !self.bodies.is_in_play(body) {
            self.bodies.set_radius(body, radius);
        } else if radius != self.bodies.piece(body).radius {
            let state = BodyState { position: center, ..self.state(body) };
            // How far it has turned so far is worked out with the old radius.
            self.restart(body);
            self.bodies.set_radius(body, radius);
            self.feel_surface(body);
            self.set_afresh(body, &state);
        }
    }

    /// Sets the factor on the friction that a body feels. In flight, that is sweeping.
    pub fn set_friction_scale(&mut self, body: BodyId, friction_scale: f64) -> Result<(), Error> {
        self.bodies.find(body)?;
        non_negative("friction_scale", friction_scale)?;
        self.leave_curve(body.index);
        self.bodies.change_properties(body.index, |it| it.friction_scale = friction_scale);
        self.restart(body.index);
        Ok(())
    }

    /// Sets the steady force through a body's centre.
    pub fn set_force(&mut self, body: BodyId, force: impl Into<Vec2>) -> Result<(), Error> {
        self.propel(body, Propulsion { force: force.into(), ..*self.bodies.propulsion(body.index) })
    }

    /// Sets the [`Drive`] of a disc or a puck, or with `None` leaves it to the floor's friction again.
    pub fn set_drive(
        &mut self,
        body: BodyId,
        drive: impl Into<Option<Drive>>,
    ) -> Result<(), Error> {
        self.propel(body, Propulsion { drive: drive.into(), ..*self.bodies.propulsion(body.index) })
    }

    fn propel(&mut self, body: BodyId, propulsion: Propulsion) -> Result<(), Error> {
        propulsion.check(self.bodies.find(body)?.properties.kind)?;
        // A game sets it every frame, which must not wake a body that it holds still.
        if propulsion != *self.bodies.propulsion(body.index) {
            self.leave_curve(body.index);
            self.bodies.set_propulsion(body.index, propulsion);
            self.restart(body.index);
        }
        Ok(())
    }

    /// Sets how well a body bounces, from 0 to 1.
    pub fn set_restitution(&mut self, body: BodyId, restitution: f64) -> Result<(), Error> {
        self.bodies.find(body)?;
        check_restitution(restitution)?;
        self.bodies.change_properties(body.index, |it| it.restitution = restitution);
        self.set_restitution_table(body, None)
    }

    /// Sets a body's restitution against the closing speed. `None` keeps its value at no speed.
    ///
    /// A [`Body`] is `Copy`, and so cannot hold a table itself.
    pub fn set_restitution_table(
        &mut self,
        body: BodyId,
        table: impl Into<Option<SpeedTable>>,
    ) -> Result<(), Error> {
        let old = self.bodies.tables(body.index).clone();
        self.set_tables(body, ImpactTables { restitution: table.into(), ..old })
    }

    /// Sets a body's [grip](Body::grip).
    pub fn set_grip(&mut self, body: BodyId, grip: f64) -> Result<(), Error> {
        self.bodies.find(body)?;
        non_negative("grip", grip)?;
        self.bodies.change_properties(body.index, |it| it.grip = grip);
        self.set_grip_table(body, None)
    }

    /// Sets a body's grip against the speed of the slip. `None` keeps its value at no speed.
    pub fn set_grip_table(
        &mut self,
        body: BodyId,
        table: impl Into<Option<SpeedTable>>,
    ) -> Result<(), Error> {
        let old = self.bodies.tables(body.index).clone();
        self.set_tables(body, ImpactTables { grip: table.into(), ..old })
    }

    pub(crate) fn set_tables(&mut self, body: BodyId, tables: ImpactTables) -> Result<(), Error> {
        self.bodies.find(body)?;
        tables.check()?;
        self.bodies.set_tables(body.index, tables);
        Ok(())
    }

    /// Sets what a body collides with. It must not then overlap any of those things.
    pub fn set_layers(&mut self, body: BodyId, layers: Layers) -> Result<(), Error> {
        self.bodies.find(body)?;
        if self.bodies.is_in_play(body.index) {
            let piece = *self.bodies.piece(body.index);
            let (center, radius) = (piece.position(self.clock.now), piece.radius);
            // What it already collides with may be as deep as a pile leaves it.
            let is_new = |other| layers.meets(other) && !piece.layers.meets(other);
            self.check_room(center, radius, body.index, TOUCHING, is_new)?;
        }
        self.bodies.change_properties(body.index, |it| it.layers = layers);
        self.restart(body.index);
        Ok(())
    }

    /// Sets a body's number of your own.
    pub fn set_tag(&mut self, body: BodyId, tag: u64) -> Result<(), Error> {
        self.bodies.find(body)?;
        self.bodies.change_properties(body.index, |it| it.tag = tag);
        Ok(())
    }

    /// Turns [`BodyView::orientation`](crate::BodyView::orientation) on or off. It is off by
    /// default, since it slows a ball's events and only drawing needs it. It changes no motion.
    pub fn track_orientation(&mut self, on: bool) {
        if on != self.bodies.orientations().is_some() {
            self.bodies.set_orientations(on.then(|| alloc::vec![UPRIGHT; self.bodies.slots()]));
        }
    }

    /// Makes room in the other parts for a slot that the bodies have just gained.
    pub(crate) fn add_slot(&mut self) {
        self.schedule.add_slot();
        self.broad_phase.add_slot();
    }

    fn find_in_play(&self, body: BodyId) -> Result<&Properties, Error> {
        let properties = &self.bodies.find(body)?.properties;
        if self.bodies.is_in_play(body.index) { Ok(properties) } else { Err(Error::Sunk { body }) }
    }

    /// Motion that a user sets owes nothing to the rattle before it.
    pub(super) fn set_afresh(&mut self, body: u32, state: &BodyState) {
        self.bodies.set_chatter(body, 0.0);
        self.start_from(body, state);
    }
}
