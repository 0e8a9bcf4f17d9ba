//! One body on the floor.
//!
//! A ball's lowest point slips at u, and its velocity is split as v = glide + skid, with
//! skid = 2u/7. Sliding friction f changes v at f/m and u at 3.5f/m, so it slows the skid and leaves
//! the glide alone. A force F through the centre changes both v and u at F/m: the skid at F/3.5m and
//! the glide at F/1.4m. Rolling friction slows the glide. A disc has only a glide.

use crate::{Body, Kind, Surface, Vector, vector};

#[derive(Clone, Copy)]
pub struct Motion {
    pub position: Vector,
    pub glide: Vector,
    pub skid: Vector,
    /// The speed of the equator that is due to spin about the vertical.
    pub twist: f64,
}

/// The deceleration that friction can give to each part of a motion.
#[derive(Clone, Copy, Default)]
pub struct Brakes {
    pub glide: f64,
    pub skid: f64,
    pub twist: f64,
}

/// What an impulse through the centre adds to the glide and to the skid.
pub fn shares(body: &Body, impulse: Vector) -> [Vector; 2] {
    let change = impulse * (1.0 / body.mass);
    match body.kind {
        Kind::Disc => [change, Vector::ZERO],
        Kind::Ball => [change * (5.0 / 7.0), change * (2.0 / 7.0)],
    }
}

impl Motion {
    pub fn at_launch(body: &Body) -> Self {
        let mut motion =
            Self { position: body.position, glide: body.velocity, skid: Vector::ZERO, twist: 0.0 };
        if body.kind == Kind::Ball {
            let [x, y, z] = body.spin.map(|spin| spin * body.radius);
            motion.skid = (body.velocity + vector(-y, x)) / 3.5;
            // A spin that was typed to match the velocity is rolling.
            if motion.skid.length() <= 1e-10 * body.velocity.length() {
                motion.skid = Vector::ZERO;
            }
            motion.glide -= motion.skid;
            motion.twist = z;
        }
        motion
    }

    pub fn velocity(&self) -> Vector {
        self.glide + self.skid
    }

    pub fn is_moving(&self) -> bool {
        self.glide != Vector::ZERO || self.is_slipping()
    }

    pub fn is_slipping(&self) -> bool {
        self.skid != Vector::ZERO
    }

    /// The velocity of a ball's lowest point about its centre.
    pub fn underside(&self) -> Vector {
        self.skid * 3.5 - self.velocity()
    }

    /// Changes the spin about the level axes, and not the velocity.
    pub fn add_to_underside(&mut self, change: Vector) {
        self.skid += change / 3.5;
        self.glide -= change / 3.5;
    }

    pub fn kick(&mut self, body: &Body, impulse: Vector) {
        let [glide, skid] = shares(body, impulse);
        self.glide += glide;
        self.skid += skid;
    }

    pub fn brakes(&self, body: &Body, surface: Surface, gravity: f64) -> Brakes {
        let scale = gravity * body.friction_scale;
        match body.kind {
            Kind::Disc => Brakes { glide: scale * surface.friction, ..Brakes::default() },
            Kind::Ball => Brakes {
                glide: if self.is_slipping() { 0.0 } else { scale * surface.rolling_friction },
                skid: scale * surface.friction,
                twist: 2.5 * scale * surface.spin_friction,
            },
        }
    }

    /// The motion after a step over which `push` is spread.
    pub fn after(&self, duration: f64, body: &Body, brakes: Brakes, push: Vector) -> Self {
        let [to_glide, to_skid] = shares(body, push);
        let glide = braked(self.glide, to_glide, brakes.glide * duration);
        let skid = braked(self.skid, to_skid, brakes.skid * duration);
        Self {
            position: self.position + (self.velocity() + glide + skid) * (0.5 * duration),
            glide,
            skid,
            twist: (self.twist.abs() - brakes.twist * duration).max(0.0).copysign(self.twist),
        }
    }
}

/// Coulomb friction that can take away `most`. Half opposes the velocity at the start, and the rest
/// that at the end, so whatever friction can hold still stays at exactly zero.
fn braked(velocity: Vector, gain: Vector, most: f64) -> Vector {
    let (early, spent) = shortened(velocity, 0.5 * most);
    shortened(early + gain, most - spent).0
}

/// The vector made shorter by up to `most`, and by how much.
fn shortened(original: Vector, most: f64) -> (Vector, f64) {
    let length = original.length();
    // The allowance for rounding lets a step that is aimed at a stop end in one.
    if length <= most * (1.0 + 1e-9) {
        (Vector::ZERO, length.min(most))
    } else {
        (original * (1.0 - most / length), most)
    }
}
