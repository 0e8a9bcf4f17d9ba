//! What the default feature, `alloc`, adds to `masatsu`.

use std::fmt::Debug;
use std::hash::Hash;

use masatsu::{
    Aim, Aimed, Body, BodyId, BodyKind, BodyView, Cast, Ending, Error, Event, EventKind, Hit, Hole,
    HoleId, Launch, Layers, Limit, Obstacle, Outcome, Piece, Placing, Prediction, Recording, Shape,
    Shot, State, Strike, Surface, Vec2, Wall, WallId, World, Zone, ZoneId,
};

use crate::AutoTraits;

mod aim {
    use super::*;

    implements!(Aim: AutoTraits + Clone + Copy + Debug + PartialEq);
    const _: u32 = Aim::DEFAULT_EFFORT;
    fn stop_at(body: BodyId, point: impl Into<Vec2>) -> Aim {
        Aim::stop_at(body, point)
    }
    const fn sink(striker: BodyId, target: BodyId) -> Aim {
        Aim::sink(striker, target)
    }
    const fn hole(this: Aim, hole: HoleId) -> Aim {
        Aim::hole(this, hole)
    }
    const fn banks(this: Aim, banks: u32) -> Aim {
        Aim::banks(this, banks)
    }
    const fn keep_striker(this: Aim, keep_striker: bool) -> Aim {
        Aim::keep_striker(this, keep_striker)
    }
    const fn max_speed(this: Aim, speed: f64) -> Aim {
        Aim::max_speed(this, speed)
    }
    const fn tolerance(this: Aim, distance: f64) -> Aim {
        Aim::tolerance(this, distance)
    }
    const fn margin(this: Aim, distance: f64) -> Aim {
        Aim::margin(this, distance)
    }
    const fn effort(this: Aim, simulations: u32) -> Aim {
        Aim::effort(this, simulations)
    }
    const fn shots(this: Aim, shots: u32) -> Aim {
        Aim::shots(this, shots)
    }
}

mod aimed {
    use super::*;

    implements!(Aimed: AutoTraits + Clone + Debug + PartialEq);
    fn fields(this: Aimed) {
        let _: Vec<Shot> = this.shots;
        let _: Option<Shot> = this.nearest_miss;
        let _: u32 = this.simulations;
    }
}

mod body {
    use super::*;

    implements!(Body: AutoTraits + Clone + Copy + Debug + PartialEq);
    const fn disc(radius: f64) -> Body {
        Body::disc(radius)
    }
    const fn ball(radius: f64) -> Body {
        Body::ball(radius)
    }
    fn at(this: Body, position: impl Into<Vec2>) -> Body {
        Body::at(this, position)
    }
    fn velocity(this: Body, velocity: impl Into<Vec2>) -> Body {
        Body::velocity(this, velocity)
    }
    const fn spin(this: Body, spin: [f64; 3]) -> Body {
        Body::spin(this, spin)
    }
    const fn mass(this: Body, mass: f64) -> Body {
        Body::mass(this, mass)
    }
    const fn restitution(this: Body, restitution: f64) -> Body {
        Body::restitution(this, restitution)
    }
    const fn friction_scale(this: Body, friction_scale: f64) -> Body {
        Body::friction_scale(this, friction_scale)
    }
    const fn grip(this: Body, grip: f64) -> Body {
        Body::grip(this, grip)
    }
    const fn tag(this: Body, tag: u64) -> Body {
        Body::tag(this, tag)
    }
    const fn layers(this: Body, layers: Layers) -> Body {
        Body::layers(this, layers)
    }
}

mod body_kind {
    use super::*;

    implements!(BodyKind: AutoTraits + Clone + Copy + Debug + Eq + Hash + PartialEq);
    fn variants(this: BodyKind) {
        match this {
            BodyKind::Disc => {}
            BodyKind::Ball => {}
            _ => {}
        }
    }
    const fn name(this: BodyKind) -> &'static str {
        BodyKind::name(this)
    }
}

mod body_view {
    use super::*;

    implements!(BodyView<'static>: AutoTraits + Clone + Copy + Debug);
    fn id(this: &BodyView<'_>) -> BodyId {
        BodyView::id(this)
    }
    fn kind(this: &BodyView<'_>) -> BodyKind {
        BodyView::kind(this)
    }
    fn state(this: &BodyView<'_>) -> State {
        BodyView::state(this)
    }
    fn position(this: &BodyView<'_>) -> Vec2 {
        BodyView::position(this)
    }
    fn velocity(this: &BodyView<'_>) -> Vec2 {
        BodyView::velocity(this)
    }
    fn acceleration(this: &BodyView<'_>) -> Vec2 {
        BodyView::acceleration(this)
    }
    fn spin(this: &BodyView<'_>) -> [f64; 3] {
        BodyView::spin(this)
    }
    fn orientation(this: &BodyView<'_>) -> Option<[f64; 4]> {
        BodyView::orientation(this)
    }
    fn radius(this: &BodyView<'_>) -> f64 {
        BodyView::radius(this)
    }
    fn mass(this: &BodyView<'_>) -> f64 {
        BodyView::mass(this)
    }
    fn restitution(this: &BodyView<'_>) -> f64 {
        BodyView::restitution(this)
    }
    fn friction_scale(this: &BodyView<'_>) -> f64 {
        BodyView::friction_scale(this)
    }
    fn grip(this: &BodyView<'_>) -> f64 {
        BodyView::grip(this)
    }
    fn tag(this: &BodyView<'_>) -> u64 {
        BodyView::tag(this)
    }
    fn layers(this: &BodyView<'_>) -> Layers {
        BodyView::layers(this)
    }
    fn hole(this: &BodyView<'_>) -> Option<HoleId> {
        BodyView::hole(this)
    }
    fn is_in_contact(this: &BodyView<'_>) -> bool {
        BodyView::is_in_contact(this)
    }
    fn kinetic_energy(this: &BodyView<'_>) -> f64 {
        BodyView::kinetic_energy(this)
    }
}

mod cast {
    use super::*;

    implements!(Cast: AutoTraits + Clone + Copy + Debug + PartialEq);
    fn new(start: impl Into<Vec2>, direction: impl Into<Vec2>) -> Cast {
        Cast::new(start, direction)
    }
    const fn radius(this: Cast, radius: f64) -> Cast {
        Cast::radius(this, radius)
    }
    const fn max_distance(this: Cast, max_distance: f64) -> Cast {
        Cast::max_distance(this, max_distance)
    }
    const fn layers(this: Cast, layers: Layers) -> Cast {
        Cast::layers(this, layers)
    }
    const fn ignore(this: Cast, body: BodyId) -> Cast {
        Cast::ignore(this, body)
    }
}

mod ending {
    use super::*;

    implements!(Ending: AutoTraits + Clone + Copy + Debug + Eq + PartialEq);
    fn variants(this: Ending) {
        match this {
            Ending::Rest => {}
            Ending::Time => {}
            Ending::Impacts => {}
            Ending::Events => {}
            _ => {}
        }
    }
}

mod event {
    use super::*;

    implements!(Event: AutoTraits + Clone + Copy + Debug + PartialEq);
    fn fields(this: Event) {
        let _: f64 = this.time;
        let _: BodyId = this.body;
        let _: Vec2 = this.position;
        let _: EventKind = this.kind;
    }
}

mod event_kind {
    use super::*;

    implements!(EventKind: AutoTraits + Clone + Copy + Debug + PartialEq);
    fn variants(this: EventKind) {
        match this {
            EventKind::Impact { other, impulse, point, normal, .. } => {
                let _: Obstacle = other;
                let _: f64 = impulse;
                let _: Vec2 = point;
                let _: Vec2 = normal;
            }
            EventKind::ContactBegin { other, .. } => {
                let _: Obstacle = other;
            }
            EventKind::ContactEnd { other, .. } => {
                let _: Obstacle = other;
            }
            EventKind::Enter { zone, .. } => {
                let _: ZoneId = zone;
            }
            EventKind::Leave { zone, .. } => {
                let _: ZoneId = zone;
            }
            EventKind::Roll => {}
            EventKind::Stop => {}
            EventKind::Sink { hole, .. } => {
                let _: HoleId = hole;
            }
            _ => {}
        }
    }
    const fn name(this: &EventKind) -> &'static str {
        EventKind::name(this)
    }
}

mod hit {
    use super::*;

    implements!(Hit: AutoTraits + Clone + Copy + Debug + PartialEq);
    fn fields(this: Hit) {
        let _: Obstacle = this.other;
        let _: f64 = this.distance;
        let _: Vec2 = this.position;
        let _: Vec2 = this.normal;
    }
}

mod hole {
    use super::*;

    implements!(Hole: AutoTraits + Clone + Copy + Debug + PartialEq);
    fn new(center: impl Into<Vec2>, radius: f64) -> Hole {
        Hole::new(center, radius)
    }
    const fn max_speed(this: Hole, max_speed: f64) -> Hole {
        Hole::max_speed(this, max_speed)
    }
    const fn center(this: &Hole) -> Vec2 {
        Hole::center(this)
    }
    const fn radius(this: &Hole) -> f64 {
        Hole::radius(this)
    }
    const fn get_max_speed(this: &Hole) -> Option<f64> {
        Hole::get_max_speed(this)
    }
}

mod launch {
    use super::*;

    implements!(Launch: AutoTraits + Clone + Copy + Debug + Default + PartialEq);
    fn fields(this: Launch) {
        let _: Vec2 = this.velocity;
        let _: [f64; 3] = this.spin;
    }
    fn new(velocity: impl Into<Vec2>) -> Launch {
        Launch::new(velocity)
    }
    const fn with_spin(this: Launch, spin: [f64; 3]) -> Launch {
        Launch::with_spin(this, spin)
    }
    fn from<V: Into<Vec2>>(velocity: V) -> Launch {
        Launch::from(velocity)
    }
}

mod layers {
    use super::*;

    implements!(Layers: AutoTraits + Clone + Copy + Debug + Default + Eq + Hash + PartialEq);
    const _: Layers = Layers::ALL;
    const _: Layers = Layers::NONE;
    const fn new(member_of: u32, collides_with: u32) -> Layers {
        Layers::new(member_of, collides_with)
    }
    const fn member_of(this: Layers) -> u32 {
        Layers::member_of(this)
    }
    const fn collides_with(this: Layers) -> u32 {
        Layers::collides_with(this)
    }
}

mod limit {
    use super::*;

    implements!(Limit: AutoTraits + Clone + Copy + Debug + PartialEq);
    const _: Limit = Limit::REST;
    const fn time(this: Limit, time: f64) -> Limit {
        Limit::time(this, time)
    }
    const fn impacts(this: Limit, impacts: u64) -> Limit {
        Limit::impacts(this, impacts)
    }
    const fn events(this: Limit, events: u64) -> Limit {
        Limit::events(this, events)
    }
}

mod outcome {
    use super::*;

    implements!(Outcome: AutoTraits + Clone + Debug + PartialEq);
    fn fields(this: Outcome) {
        let _: Option<Error> = this.error;
        let _: bool = this.at_rest;
        let _: f64 = this.time;
        let _: u64 = this.impacts;
        let _: Option<Obstacle> = this.first_hit;
        let _: Vec<Placing> = this.bodies;
    }
    const fn status(this: &Outcome) -> &'static str {
        Outcome::status(this)
    }
    fn sunk(this: &Outcome) -> impl Iterator<Item = (BodyId, HoleId)> {
        Outcome::sunk(this)
    }
}

mod piece {
    use super::*;

    implements!(Piece: AutoTraits + Clone + Copy + Debug + PartialEq);
    fn fields(this: Piece) {
        let _: f64 = this.start;
        let _: f64 = this.end;
        let _: Vec2 = this.position;
        let _: Vec2 = this.velocity;
        let _: Vec2 = this.acceleration;
    }
    fn position_at(this: &Piece, time: f64) -> Vec2 {
        Piece::position_at(this, time)
    }
    fn velocity_at(this: &Piece, time: f64) -> Vec2 {
        Piece::velocity_at(this, time)
    }
}

mod placing {
    use super::*;

    implements!(Placing: AutoTraits + Clone + Copy + Debug + PartialEq);
    fn fields(this: Placing) {
        let _: BodyId = this.body;
        let _: Vec2 = this.position;
        let _: State = this.state;
        let _: Option<HoleId> = this.hole;
    }
}

mod prediction {
    use super::*;

    implements!(Prediction: AutoTraits + Clone + Debug);
    fn fields(this: Prediction) {
        let _: World = this.world;
        let _: Recording = this.recording;
        let _: Ending = this.ending;
    }
}

mod recording {
    use super::*;

    implements!(Recording: AutoTraits + Clone + Debug + Default);
    const fn new() -> Recording {
        Recording::new()
    }
    const fn paths_only() -> Recording {
        Recording::paths_only()
    }
    const fn events_only() -> Recording {
        Recording::events_only()
    }
    fn events(this: &Recording) -> &[Event] {
        Recording::events(this)
    }
    fn path(this: &Recording, body: BodyId) -> &[Piece] {
        Recording::path(this, body)
    }
    fn position_at(this: &Recording, body: BodyId, time: f64) -> Option<Vec2> {
        Recording::position_at(this, body, time)
    }
    fn clear(this: &mut Recording) {
        Recording::clear(this)
    }
}

mod shape {
    use super::*;

    implements!(Shape: AutoTraits + Clone + Debug + PartialEq);
    fn variants(this: Shape) {
        match this {
            Shape::Polyline { points, .. } => {
                let _: Vec<Vec2> = points;
            }
            Shape::Polygon { points, .. } => {
                let _: Vec<Vec2> = points;
            }
            Shape::Circle { center, radius, .. } => {
                let _: Vec2 = center;
                let _: f64 = radius;
            }
            Shape::Arc { center, radius, degrees, .. } => {
                let _: Vec2 = center;
                let _: f64 = radius;
                let _: [f64; 2] = degrees;
            }
            _ => {}
        }
    }
    fn sweep_degrees(this: &Shape) -> Option<f64> {
        Shape::sweep_degrees(this)
    }
}

mod shot {
    use super::*;

    implements!(Shot: AutoTraits + Clone + Copy + Debug + PartialEq);
    fn fields(this: Shot) {
        let _: Vec2 = this.velocity;
        let _: f64 = this.miss;
        let _: u32 = this.banks;
        let _: Option<HoleId> = this.hole;
        let _: f64 = this.angle_tolerance;
        let _: f64 = this.speed_tolerance;
    }
}

mod state {
    use super::*;

    implements!(State: AutoTraits + Clone + Copy + Debug + Eq + Hash + PartialEq);
    fn variants(this: State) {
        match this {
            State::Resting => {}
            State::Sliding => {}
            State::Rolling => {}
            State::Spinning => {}
            State::Sunk => {}
            _ => {}
        }
    }
    const fn name(this: State) -> &'static str {
        State::name(this)
    }
}

mod strike {
    use super::*;

    implements!(Strike: AutoTraits + Clone + Copy + Debug + PartialEq);
    const _: f64 = Strike::MAX_OFFSET;
    fn new(direction: impl Into<Vec2>, speed: f64) -> Strike {
        Strike::new(direction, speed)
    }
    fn with_ball_speed(direction: impl Into<Vec2>, speed: f64) -> Strike {
        Strike::with_ball_speed(direction, speed)
    }
    const fn offset(this: Strike, side: f64, height: f64) -> Strike {
        Strike::offset(this, side, height)
    }
    const fn elevation(this: Strike, degrees: f64) -> Strike {
        Strike::elevation(this, degrees)
    }
    const fn mass_ratio(this: Strike, mass_ratio: f64) -> Strike {
        Strike::mass_ratio(this, mass_ratio)
    }
    const fn restitution(this: Strike, restitution: f64) -> Strike {
        Strike::restitution(this, restitution)
    }
    fn launch(this: Strike, radius: f64) -> Result<Launch, Error> {
        Strike::launch(this, radius)
    }
}

mod surface {
    use super::*;

    implements!(Surface: AutoTraits + Clone + Copy + Debug + Default + PartialEq);
    const fn new(friction: f64) -> Surface {
        Surface::new(friction)
    }
    const fn friction(this: Surface, friction: f64) -> Surface {
        Surface::friction(this, friction)
    }
    const fn rolling_friction(this: Surface, rolling_friction: f64) -> Surface {
        Surface::rolling_friction(this, rolling_friction)
    }
    const fn spin_friction(this: Surface, spin_friction: f64) -> Surface {
        Surface::spin_friction(this, spin_friction)
    }
    const fn get_friction(this: &Surface) -> f64 {
        Surface::get_friction(this)
    }
    const fn get_rolling_friction(this: &Surface) -> f64 {
        Surface::get_rolling_friction(this)
    }
    fn get_spin_friction(this: &Surface) -> f64 {
        Surface::get_spin_friction(this)
    }
}

mod wall {
    use super::*;

    implements!(Wall: AutoTraits + Clone + Debug + PartialEq);
    fn segment(start: impl Into<Vec2>, end: impl Into<Vec2>) -> Wall {
        Wall::segment(start, end)
    }
    fn polyline(points: impl IntoIterator<Item: Into<Vec2>>) -> Wall {
        Wall::polyline(points)
    }
    fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Wall {
        Wall::polygon(points)
    }
    fn circle(center: impl Into<Vec2>, radius: f64) -> Wall {
        Wall::circle(center, radius)
    }
    fn arc(center: impl Into<Vec2>, radius: f64, from_degrees: f64, to_degrees: f64) -> Wall {
        Wall::arc(center, radius, from_degrees, to_degrees)
    }
    fn restitution(this: Wall, restitution: f64) -> Wall {
        Wall::restitution(this, restitution)
    }
    fn grip(this: Wall, grip: f64) -> Wall {
        Wall::grip(this, grip)
    }
    fn tag(this: Wall, tag: u64) -> Wall {
        Wall::tag(this, tag)
    }
    fn layers(this: Wall, layers: Layers) -> Wall {
        Wall::layers(this, layers)
    }
    fn shape(this: &Wall) -> &Shape {
        Wall::shape(this)
    }
    fn get_restitution(this: &Wall) -> f64 {
        Wall::get_restitution(this)
    }
    fn get_grip(this: &Wall) -> f64 {
        Wall::get_grip(this)
    }
    fn get_tag(this: &Wall) -> u64 {
        Wall::get_tag(this)
    }
    fn get_layers(this: &Wall) -> Layers {
        Wall::get_layers(this)
    }
}

mod world {
    use super::*;

    implements!(World: AutoTraits + Clone + Debug);
    fn aim(this: &World, aim: &Aim) -> Result<Aimed, Error> {
        World::aim(this, aim)
    }
    fn play(this: &World, body: BodyId, launch: impl Into<Launch>) -> Outcome {
        World::play(this, body, launch)
    }
    fn play_all<L>(this: &World, body: BodyId, launches: &[L]) -> Result<Vec<Outcome>, Error>
    where
        L: Into<Launch> + Copy + Sync,
    {
        World::play_all(this, body, launches)
    }
    fn play_all_until<L>(
        this: &World,
        body: BodyId,
        launches: &[L],
        limit: Limit,
    ) -> Result<Vec<Outcome>, Error>
    where
        L: Into<Launch> + Copy + Sync,
    {
        World::play_all_until(this, body, launches, limit)
    }
    fn strike(this: &mut World, body: BodyId, strike: Strike) -> Result<(), Error> {
        World::strike(this, body, strike)
    }
    fn reserve(this: &mut World, bodies: usize) {
        World::reserve(this, bodies)
    }
    fn add_body(this: &mut World, body: Body) -> Result<BodyId, Error> {
        World::add_body(this, body)
    }
    fn remove_body(this: &mut World, body: BodyId) -> Result<(), Error> {
        World::remove_body(this, body)
    }
    fn launch(this: &mut World, body: BodyId, launch: impl Into<Launch>) -> Result<(), Error> {
        World::launch(this, body, launch)
    }
    fn apply_impulse(
        this: &mut World,
        body: BodyId,
        impulse: impl Into<Vec2>,
    ) -> Result<(), Error> {
        World::apply_impulse(this, body, impulse)
    }
    fn place(this: &mut World, body: BodyId, position: impl Into<Vec2>) -> Result<(), Error> {
        World::place(this, body, position)
    }
    fn set_friction_scale(
        this: &mut World,
        body: BodyId,
        friction_scale: f64,
    ) -> Result<(), Error> {
        World::set_friction_scale(this, body, friction_scale)
    }
    fn set_restitution(this: &mut World, body: BodyId, restitution: f64) -> Result<(), Error> {
        World::set_restitution(this, body, restitution)
    }
    fn set_layers(this: &mut World, body: BodyId, layers: Layers) -> Result<(), Error> {
        World::set_layers(this, body, layers)
    }
    fn set_tag(this: &mut World, body: BodyId, tag: u64) -> Result<(), Error> {
        World::set_tag(this, body, tag)
    }
    fn track_orientation(this: &mut World, on: bool) {
        World::track_orientation(this, on)
    }
    fn add_wall(this: &mut World, wall: Wall) -> Result<WallId, Error> {
        World::add_wall(this, wall)
    }
    fn remove_wall(this: &mut World, wall: WallId) -> Result<(), Error> {
        World::remove_wall(this, wall)
    }
    fn set_wall_restitution(this: &mut World, wall: WallId, restitution: f64) -> Result<(), Error> {
        World::set_wall_restitution(this, wall, restitution)
    }
    fn add_zone(this: &mut World, zone: Zone) -> Result<ZoneId, Error> {
        World::add_zone(this, zone)
    }
    fn remove_zone(this: &mut World, zone: ZoneId) -> Result<(), Error> {
        World::remove_zone(this, zone)
    }
    fn set_zone_friction(
        this: &mut World,
        zone: ZoneId,
        friction: impl Into<Option<f64>>,
    ) -> Result<(), Error> {
        World::set_zone_friction(this, zone, friction)
    }
    fn set_zone_rolling_friction(
        this: &mut World,
        zone: ZoneId,
        rolling_friction: impl Into<Option<f64>>,
    ) -> Result<(), Error> {
        World::set_zone_rolling_friction(this, zone, rolling_friction)
    }
    fn set_zone_spin_friction(
        this: &mut World,
        zone: ZoneId,
        spin_friction: impl Into<Option<f64>>,
    ) -> Result<(), Error> {
        World::set_zone_spin_friction(this, zone, spin_friction)
    }
    fn set_floor(this: &mut World, floor: Surface) -> Result<(), Error> {
        World::set_floor(this, floor)
    }
    fn add_hole(this: &mut World, hole: Hole) -> Result<HoleId, Error> {
        World::add_hole(this, hole)
    }
    fn remove_hole(this: &mut World, hole: HoleId) -> Result<(), Error> {
        World::remove_hole(this, hole)
    }
    fn last_events(this: &World) -> &[Event] {
        World::last_events(this)
    }
    fn state_hash(this: &World) -> u64 {
        World::state_hash(this)
    }
    fn body_at(this: &World, point: impl Into<Vec2>) -> Option<BodyId> {
        World::body_at(this, point)
    }
    fn zones_at(this: &World, point: impl Into<Vec2>) -> impl Iterator<Item = ZoneId> {
        World::zones_at(this, point)
    }
    fn hole_at(this: &World, point: impl Into<Vec2>) -> Option<HoleId> {
        World::hole_at(this, point)
    }
    fn surface_at(this: &World, point: impl Into<Vec2>) -> Surface {
        World::surface_at(this, point)
    }
    fn bodies_in(this: &World, zone: ZoneId) -> Result<Vec<BodyId>, Error> {
        World::bodies_in(this, zone)
    }
    fn cast(this: &World, cast: Cast) -> Result<Option<Hit>, Error> {
        World::cast(this, cast)
    }
    fn time(this: &World) -> f64 {
        World::time(this)
    }
    fn is_at_rest(this: &World) -> bool {
        World::is_at_rest(this)
    }
    fn impacts(this: &World) -> u64 {
        World::impacts(this)
    }
    fn event_count(this: &World) -> u64 {
        World::event_count(this)
    }
    fn event_budget(this: &World) -> u64 {
        World::event_budget(this)
    }
    fn set_event_budget(this: &mut World, budget: impl Into<Option<u64>>) -> Option<u64> {
        World::set_event_budget(this, budget)
    }
    fn step_to(this: &mut World, time: f64) -> Result<&[Event], Error> {
        World::step_to(this, time)
    }
    fn step(this: &mut World, dt: f64) -> Result<&[Event], Error> {
        World::step(this, dt)
    }
    fn step_to_next_event(this: &mut World, latest: f64) -> Result<&[Event], Error> {
        World::step_to_next_event(this, latest)
    }
    fn run(this: &mut World) -> Result<(), Error> {
        World::run(this)
    }
    fn run_until(this: &mut World, limit: Limit) -> Result<Ending, Error> {
        World::run_until(this, limit)
    }
    fn record(this: &mut World, limit: Limit, recording: &mut Recording) -> Result<Ending, Error> {
        World::record(this, limit, recording)
    }
    fn predict(this: &World, limit: Limit) -> Result<Prediction, Error> {
        World::predict(this, limit)
    }
    fn body(this: &World, body: BodyId) -> Result<BodyView<'_>, Error> {
        World::body(this, body)
    }
    fn bodies(this: &World) -> impl Iterator<Item = BodyView<'_>> + Clone {
        World::bodies(this)
    }
    fn positions(this: &World) -> impl Iterator<Item = Vec2> + Clone {
        World::positions(this)
    }
    fn body_count(this: &World) -> usize {
        World::body_count(this)
    }
    fn kinetic_energy(this: &World) -> f64 {
        World::kinetic_energy(this)
    }
    fn floor(this: &World) -> Surface {
        World::floor(this)
    }
    fn gravity(this: &World) -> f64 {
        World::gravity(this)
    }
    fn wall(this: &World, wall: WallId) -> Result<&Wall, Error> {
        World::wall(this, wall)
    }
    fn walls(this: &World) -> impl Iterator<Item = (WallId, &Wall)> + Clone {
        World::walls(this)
    }
    fn zone(this: &World, zone: ZoneId) -> Result<&Zone, Error> {
        World::zone(this, zone)
    }
    fn zones(this: &World) -> impl Iterator<Item = (ZoneId, &Zone)> + Clone {
        World::zones(this)
    }
    fn hole(this: &World, hole: HoleId) -> Result<&Hole, Error> {
        World::hole(this, hole)
    }
    fn holes(this: &World) -> impl Iterator<Item = (HoleId, &Hole)> + Clone {
        World::holes(this)
    }
    fn new(floor: Surface) -> Result<World, Error> {
        World::new(floor)
    }
    fn with_gravity(floor: Surface, gravity: f64) -> Result<World, Error> {
        World::with_gravity(floor, gravity)
    }
}

mod zone {
    use super::*;

    implements!(Zone: AutoTraits + Clone + Debug + PartialEq);
    fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Zone {
        Zone::polygon(points)
    }
    fn circle(center: impl Into<Vec2>, radius: f64) -> Zone {
        Zone::circle(center, radius)
    }
    fn friction(this: Zone, friction: f64) -> Zone {
        Zone::friction(this, friction)
    }
    fn rolling_friction(this: Zone, rolling_friction: f64) -> Zone {
        Zone::rolling_friction(this, rolling_friction)
    }
    fn spin_friction(this: Zone, spin_friction: f64) -> Zone {
        Zone::spin_friction(this, spin_friction)
    }
    fn shape(this: &Zone) -> &Shape {
        Zone::shape(this)
    }
    fn get_friction(this: &Zone) -> Option<f64> {
        Zone::get_friction(this)
    }
    fn get_rolling_friction(this: &Zone) -> Option<f64> {
        Zone::get_rolling_friction(this)
    }
    fn get_spin_friction(this: &Zone) -> Option<f64> {
        Zone::get_spin_friction(this)
    }
}
