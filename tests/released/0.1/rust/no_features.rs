//! `masatsu` with no features.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use masatsu::{
    BodyId, Error, Friction, HoleId, Law, Obstacle, Slide, Vec2, Vector, WallId, ZoneId,
};

use crate::AutoTraits;

mod body_id {
    use super::*;

    implements!(BodyId: AutoTraits + Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq);
    implements!(BodyId: PartialOrd);
    const fn index(this: BodyId) -> usize {
        BodyId::index(this)
    }
    const fn to_bits(this: BodyId) -> u64 {
        BodyId::to_bits(this)
    }
    const fn from_bits(bits: u64) -> BodyId {
        BodyId::from_bits(bits)
    }
}

mod error {
    use super::*;

    implements!(Error: AutoTraits + Clone + Copy + Debug + Display + std::error::Error + PartialEq);
    fn variants(this: Error) {
        match this {
            Error::OutOfRange { quantity, value, allowed, .. } => {
                let _: &'static str = quantity;
                let _: f64 = value;
                let _: &'static str = allowed;
            }
            Error::Invalid { quantity, reason, .. } => {
                let _: &'static str = quantity;
                let _: &'static str = reason;
            }
            Error::Overlap { other, depth, .. } => {
                let _: Obstacle = other;
                let _: f64 = depth;
            }
            Error::StaleHandle { noun, index, .. } => {
                let _: &'static str = noun;
                let _: u32 = index;
            }
            Error::Sunk { body, .. } => {
                let _: BodyId = body;
            }
            Error::NeverStops { body, .. } => {
                let _: BodyId = body;
            }
            Error::BudgetSpent { budget, body, other, .. } => {
                let _: u64 = budget;
                let _: BodyId = body;
                let _: Option<Obstacle> = other;
            }
            Error::BadSnapshot { place, index, reason, .. } => {
                let _: &'static str = place;
                let _: u32 = index;
                let _: &'static str = reason;
            }
            _ => {}
        }
    }
}

mod friction {
    use super::*;

    implements!(Friction: AutoTraits + Clone + Copy + Debug + PartialEq);
    fn new(deceleration: f64) -> Result<Friction, Error> {
        Friction::new(deceleration)
    }
    const fn deceleration(this: Friction) -> f64 {
        Friction::deceleration(this)
    }
    fn slow<V: Vector>(this: Friction, velocity: V, dt: V::Scalar) -> V {
        Friction::slow(this, velocity, dt)
    }
    fn advance<V: Vector>(this: Friction, position: V, velocity: V, dt: V::Scalar) -> (V, V) {
        Friction::advance(this, position, velocity, dt)
    }
    fn advance_all<V: Vector>(
        this: Friction,
        positions: &mut [V],
        velocities: &mut [V],
        dt: V::Scalar,
    ) -> Result<(), Error> {
        Friction::advance_all(this, positions, velocities, dt)
    }
    fn advance_frame<V: Vector>(this: Friction, position: V, velocity: V) -> (V, V) {
        Friction::advance_frame(this, position, velocity)
    }
    fn stopping_time<V: Vector>(this: Friction, velocity: V) -> Option<V::Scalar> {
        Friction::stopping_time(this, velocity)
    }
    fn stopping_place<V: Vector>(this: Friction, position: V, velocity: V) -> Option<V> {
        Friction::stopping_place(this, position, velocity)
    }
    fn launch_to<V: Vector>(this: Friction, from: V, to: V) -> Option<V> {
        Friction::launch_to(this, from, to)
    }
}

mod hole_id {
    use super::*;

    implements!(HoleId: AutoTraits + Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq);
    implements!(HoleId: PartialOrd);
    const fn index(this: HoleId) -> usize {
        HoleId::index(this)
    }
    const fn to_bits(this: HoleId) -> u64 {
        HoleId::to_bits(this)
    }
    const fn from_bits(bits: u64) -> HoleId {
        HoleId::from_bits(bits)
    }
}

mod law {
    use super::*;

    implements!(Law: AutoTraits + Clone + Copy + Debug + Eq + Hash + PartialEq);
    const _: &[Law] = Law::ALL;
    fn variants(this: Law) {
        match this {
            Law::Exact => {}
            Law::PerFrame => {}
            Law::PerAxis => {}
            Law::Damping => {}
            _ => {}
        }
    }
    const fn name(this: Law) -> &'static str {
        Law::name(this)
    }
    fn launch(this: Law, velocity: impl Into<Vec2>, friction: f64) -> Result<Slide, Error> {
        Law::launch(this, velocity, friction)
    }
}

mod obstacle {
    use super::*;

    implements!(Obstacle: AutoTraits + Clone + Copy + Debug + Display + Eq + Hash + Ord);
    implements!(Obstacle: PartialEq + PartialOrd);
    fn variants(this: Obstacle) {
        match this {
            Obstacle::Body(inner) => {
                let _: BodyId = inner;
            }
            Obstacle::Wall(inner) => {
                let _: WallId = inner;
            }
            _ => {}
        }
    }
}

mod slide {
    use super::*;

    implements!(Slide: AutoTraits + Clone + Copy + Debug + PartialEq);
    const fn law(this: &Slide) -> Law {
        Slide::law(this)
    }
    fn stopping_time(this: &Slide) -> Option<f64> {
        Slide::stopping_time(this)
    }
    fn stopping_place(this: &Slide) -> Vec2 {
        Slide::stopping_place(this)
    }
    fn stray(this: &Slide) -> f64 {
        Slide::stray(this)
    }
    fn frames(this: &Slide) -> u64 {
        Slide::frames(this)
    }
    fn positions(this: &Slide) -> impl Iterator<Item = Vec2> + use<> {
        Slide::positions(this)
    }
    fn position_at(this: &Slide, frames: f64) -> Vec2 {
        Slide::position_at(this, frames)
    }
    fn velocity_at(this: &Slide, frames: f64) -> Vec2 {
        Slide::velocity_at(this, frames)
    }
}

mod vec2 {
    use super::*;

    implements!(Vec2: Add<Output = Vec2> + AddAssign + AutoTraits + Clone + Copy + Debug + Default);
    implements!(Vec2: Div<f64, Output = Vec2> + From<[f64; 2]> + Mul<f64, Output = Vec2>);
    implements!(Vec2: Neg<Output = Vec2> + PartialEq + Sub<Output = Vec2> + SubAssign);
    implements!(f64: Mul<Vec2, Output = Vec2>);
    implements!([f64; 2]: From<Vec2>);
    const _: Vec2 = Vec2::ZERO;
    fn fields(this: Vec2) {
        let _: f64 = this.x;
        let _: f64 = this.y;
    }
    fn literal(x: f64, y: f64) -> Vec2 {
        Vec2 { x, y }
    }
    const fn new(x: f64, y: f64) -> Vec2 {
        Vec2::new(x, y)
    }
    fn from_angle(radians: f64) -> Vec2 {
        Vec2::from_angle(radians)
    }
    fn to_angle(this: Vec2) -> f64 {
        Vec2::to_angle(this)
    }
    const fn to_array(this: Vec2) -> [f64; 2] {
        Vec2::to_array(this)
    }
    fn dot(this: Vec2, other: Vec2) -> f64 {
        Vec2::dot(this, other)
    }
    fn perp(this: Vec2) -> Vec2 {
        Vec2::perp(this)
    }
    fn perp_dot(this: Vec2, other: Vec2) -> f64 {
        Vec2::perp_dot(this, other)
    }
    fn length_squared(this: Vec2) -> f64 {
        Vec2::length_squared(this)
    }
    fn length(this: Vec2) -> f64 {
        Vec2::length(this)
    }
    fn distance(this: Vec2, other: Vec2) -> f64 {
        Vec2::distance(this, other)
    }
    fn try_normalize(this: Vec2) -> Option<Vec2> {
        Vec2::try_normalize(this)
    }
    fn normalize_or_zero(this: Vec2) -> Vec2 {
        Vec2::normalize_or_zero(this)
    }
    fn is_finite(this: Vec2) -> bool {
        Vec2::is_finite(this)
    }
}

mod vector {
    use super::*;

    implements!([f32; 2]: Vector<Scalar = f32>);
    implements!([f64; 2]: Vector<Scalar = f64>);
    implements!(Vec2: Vector<Scalar = f64>);
    fn supertraits<T: Vector>(this: T) -> impl Copy {
        this
    }
}

mod wall_id {
    use super::*;

    implements!(WallId: AutoTraits + Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq);
    implements!(WallId: PartialOrd);
    const fn index(this: WallId) -> usize {
        WallId::index(this)
    }
    const fn to_bits(this: WallId) -> u64 {
        WallId::to_bits(this)
    }
    const fn from_bits(bits: u64) -> WallId {
        WallId::from_bits(bits)
    }
}

mod zone_id {
    use super::*;

    implements!(ZoneId: AutoTraits + Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq);
    implements!(ZoneId: PartialOrd);
    const fn index(this: ZoneId) -> usize {
        ZoneId::index(this)
    }
    const fn to_bits(this: ZoneId) -> u64 {
        ZoneId::to_bits(this)
    }
    const fn from_bits(bits: u64) -> ZoneId {
        ZoneId::from_bits(bits)
    }
}
