//! Box2D 3, through its C interface.
//!
//! Every call is sound for one reason: its ids belong to the world that `Box2d` owns until it is
//! dropped, and Box2D copies each definition before the call returns.

use boxdd_sys::ffi::*;

use super::stepped::{Layout, Stepped};

/// What Box2D's header calls usual.
const SUB_STEPS: i32 = 4;

pub struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
}

fn vector([x, y]: [f32; 2]) -> b2Vec2 {
    b2Vec2 { x, y }
}

extern "C" fn smaller_restitution(a: f32, _: u64, b: f32, _: u64) -> f32 {
    a.min(b)
}

fn smooth_shape(restitution: f32) -> b2ShapeDef {
    let mut shape = unsafe { b2DefaultShapeDef() };
    shape.material.friction = 0.0;
    shape.material.restitution = restitution;
    shape
}

impl Box2d {
    pub fn wake(&mut self, disc: usize) {
        unsafe { b2Body_SetAwake(self.bodies[disc], true) };
    }
}

impl Stepped for Box2d {
    const NAME: &'static str = "Box2D";

    fn new(layout: &Layout) -> Self {
        let world = unsafe {
            b2CreateWorld(&b2WorldDef {
                gravity: vector([0.0, 0.0]),
                restitutionCallback: Some(smaller_restitution),
                ..b2DefaultWorldDef()
            })
        };
        let ground = unsafe { b2CreateBody(world, &b2DefaultBodyDef()) };
        for segment in &layout.segments {
            let [point1, point2] = segment.ends.map(vector);
            let shape = smooth_shape(segment.restitution);
            unsafe { b2CreateSegmentShape(ground, &shape, &b2Segment { point1, point2 }) };
        }
        let bodies = layout.discs.iter().map(|disc| unsafe {
            let definition = b2BodyDef {
                type_: b2BodyType_b2_dynamicBody,
                position: vector(disc.position),
                linearVelocity: vector(disc.velocity),
                motionLocks: b2MotionLocks { linearX: false, linearY: false, angularZ: true },
                isBullet: disc.is_bullet,
                ..b2DefaultBodyDef()
            };
            let body = b2CreateBody(world, &definition);
            let density = disc.mass / (std::f32::consts::PI * disc.radius * disc.radius);
            let circle = b2Circle { center: vector([0.0, 0.0]), radius: disc.radius };
            let shape = b2ShapeDef { density, ..smooth_shape(disc.restitution) };
            b2CreateCircleShape(body, &shape, &circle);
            body
        });
        Self { world, bodies: bodies.collect() }
    }

    fn position(&self, disc: usize) -> [f32; 2] {
        let b2Vec2 { x, y } = unsafe { b2Body_GetPosition(self.bodies[disc]) };
        [x, y]
    }

    fn velocity(&self, disc: usize) -> [f32; 2] {
        let b2Vec2 { x, y } = unsafe { b2Body_GetLinearVelocity(self.bodies[disc]) };
        [x, y]
    }

    fn set_force(&mut self, disc: usize, force: [f32; 2]) {
        if force != [0.0, 0.0] {
            unsafe { b2Body_ApplyForceToCenter(self.bodies[disc], vector(force), false) };
        }
    }

    fn step(&mut self, seconds: f32) {
        unsafe { b2World_Step(self.world, seconds, SUB_STEPS) };
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) };
    }
}
