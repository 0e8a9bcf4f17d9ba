//! The engines, behind one face.

#[cfg(feature = "peers")]
mod box2d;
mod own;
#[cfg(feature = "peers")]
pub mod putting;
#[cfg(feature = "peers")]
mod pymunk;
#[cfg(feature = "peers")]
mod rapier;
pub mod steered;
#[cfg(feature = "peers")]
mod stepped;

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::Result;
use masatsu::{Vec2, World};

pub const WITH_PEERS: bool = cfg!(feature = "peers");

/// A scene, and how to play it.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub world: &'a World,
    /// When to end, if things still move.
    pub until: f64,
    /// The peers' steps in a unit of time, and everyone's frames.
    pub rate: f64,
    /// Whether a timed run reads every position in every frame.
    pub reads_frames: bool,
}

impl<'a> Job<'a> {
    /// At 60 Hz, to rest. A peer that jitters for ever is stopped after a minute.
    pub fn new(world: &'a World) -> Self {
        Self { world, until: 60.0, rate: 60.0, reads_frames: false }
    }

    fn frames(&self) -> usize {
        (self.until * self.rate).round() as usize
    }
}

/// Where the bodies were after each frame, and their velocities after the last.
#[derive(Clone, Default)]
pub struct Trace {
    pub frames: Vec<Vec<Vec2>>,
    pub velocities: Vec<Vec2>,
}

impl Trace {
    pub fn last_frame(&self) -> &[Vec2] {
        self.frames.last().expect("every job has a frame")
    }
}

pub trait Engine {
    fn name(&self) -> &'static str;
    /// The seconds from launch to end, in several runs. Building the scene is not timed.
    fn samples(&self, job: Job) -> Result<Vec<f64>>;
    fn trace(&self, job: Job) -> Result<Trace>;

    /// The least of those.
    fn time(&self, job: Job) -> Result<f64> {
        Ok(self.samples(job)?.into_iter().fold(f64::INFINITY, f64::min))
    }
}

/// Masatsu, then the compiled peers with Box2D first, then pymunk.
pub const ALL: &[&dyn Engine] = &[
    &own::Masatsu,
    #[cfg(feature = "peers")]
    &stepped::Peer::<box2d::Box2d>::NEW,
    #[cfg(feature = "peers")]
    &stepped::Peer::<rapier::Rapier>::NEW,
    #[cfg(feature = "peers")]
    &pymunk::Pymunk,
];

/// The interpreter that has the peers and this checkout's package.
pub fn python() -> Command {
    Command::new(std::env::var_os("MASATSU_BENCH_PYTHON").unwrap_or_else(|| "python3".into()))
}

/// Runs a script of `bench/python` on a JSON request, and returns its JSON answer.
pub fn ask_python(script: &str, request: &serde_json::Value) -> Result<serde_json::Value> {
    ask(python(), &format!("python/{script}"), request)
}

/// The same for any interpreter, and a script's path from `bench`.
pub fn ask(
    mut interpreter: Command,
    script: &str,
    request: &serde_json::Value,
) -> Result<serde_json::Value> {
    let mut child = interpreter
        .arg(crate::scenes::repository().join("bench").join(script))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    child.stdin.take().expect("it was piped").write_all(request.to_string().as_bytes())?;
    let output = child.wait_with_output()?;
    anyhow::ensure!(output.status.success(), "{script} failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}
