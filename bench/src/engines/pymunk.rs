//! pymunk, in a Python process that times itself.

use anyhow::Result;
use serde_json::{Value, from_value, json};

use super::stepped::{Layout, REST_SPEED};
use super::{Engine, Job, Trace, ask_python};

pub struct Pymunk;

fn ask(layout: &Layout, job: Job, wants_trace: bool) -> Result<Value> {
    let discs = layout.discs.iter().map(|disc| {
        json!({
            "position": disc.position,
            "velocity": disc.velocity,
            "radius": disc.radius,
            "mass": disc.mass,
            "restitution": disc.restitution,
            "deceleration": disc.deceleration,
        })
    });
    let segments = (layout.segments.iter())
        .map(|segment| json!({ "ends": segment.ends, "restitution": segment.restitution }));
    let request = json!({
        "discs": discs.collect::<Value>(),
        "segments": segments.collect::<Value>(),
        "step": layout.step,
        "frames": job.frames(),
        "rest_speed": REST_SPEED,
        "reads_frames": job.reads_frames,
        "wants_trace": wants_trace,
    });
    ask_python("play_pymunk.py", &request)
}

impl Engine for Pymunk {
    fn name(&self) -> &'static str {
        "pymunk"
    }

    fn samples(&self, job: Job) -> Result<Vec<f64>> {
        Ok(from_value(ask(&Layout::of(job)?, job, false)?["seconds"].take())?)
    }

    fn trace(&self, job: Job) -> Result<Trace> {
        let layout = Layout::of(job)?;
        let mut answer = ask(&layout, job, true)?;
        let unscaled = |vectors: Vec<[f32; 2]>| layout.unscaled(vectors.into_iter());
        let frames: Vec<_> = from_value(answer["frames"].take())?;
        Ok(Trace {
            frames: frames.into_iter().map(unscaled).collect(),
            velocities: unscaled(from_value(answer["velocities"].take())?),
        })
    }
}
