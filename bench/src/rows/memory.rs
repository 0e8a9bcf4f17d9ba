//! Peak resident memory with a million bodies, each time in a process of its own.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::iter::repeat_n;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use masatsu::{Limit, Vec2};
use masatsu_soak::Random;
use serde_json::json;
use wait4::Wait4;

use crate::report::{Report, Table, Target, bytes, number};
use crate::scenes::{self, CROWD_RADIUS, CROWD_RESTITUTION, CROWD_SPEED};

/// The argument that makes this program the engine's process.
pub const PROBE: &str = "--memory-probe";
const SIDE: usize = 1_000;
const BODIES: usize = SIDE * SIDE;
const UNTIL: f64 = 0.1;

pub fn probe() -> Result<()> {
    scenes::crowd(BODIES)?.run_until(Limit::REST.time(UNTIL))?;
    Ok(())
}

pub fn measure(report: &mut Report, _: &str) -> Result<Table> {
    let program = std::env::current_exe()?;
    let engine = peak_bytes(Command::new(&program).arg(PROBE))?;

    let file = program.with_file_name("million.json");
    write_scene(&file)?;
    let masatsu = std::env::var_os("MASATSU_BENCH_COMMAND").unwrap_or_else(|| "masatsu".into());
    let command = peak_bytes(Command::new(&masatsu).arg("run").arg(&file).arg("--json"));
    fs::remove_file(&file)?;

    let mut table = Table::new(["process", "peak memory"]);
    for (name, peak, bound) in [("the engine", engine, 500.0), ("`masatsu run`", command?, 1000.0)]
    {
        table.add([name.into(), megabytes(peak)]);
        let what = format!("Memory a body in {name}");
        report.judge(&what, peak / BODIES as f64, Target::AtMost(bound), bytes);
    }
    let file = program.with_file_name("sweep.csv");
    for speeds in [10, 1_000] {
        let grid =
            format!("sweep minigolf --body ball --speeds 0.1:2:{speeds} --degrees 0:359:1000");
        let peak =
            peak_bytes(Command::new(&masatsu).args(grid.split(' ')).arg("--out").arg(&file))?;
        let name = format!("`masatsu sweep`, {} shots", number(f64::from(speeds * 1_000)));
        table.add([name, megabytes(peak)]);
    }
    fs::remove_file(&file)?;
    Ok(table)
}

fn megabytes(count: f64) -> String {
    format!("{} MB", number(count / 1e6))
}

fn peak_bytes(command: &mut Command) -> Result<f64> {
    let child = command.stdout(Stdio::null()).spawn();
    let usage = child.with_context(|| format!("could not start {command:?}"))?.wait4()?;
    ensure!(usage.status.success(), "{command:?} failed");
    Ok(usage.rusage.maxrss as f64)
}

/// The crowd on a jittered lattice, with every body spelt out in full precision.
fn write_scene(path: &Path) -> Result<()> {
    let half = scenes::half_side(repeat_n(CROWD_RADIUS, BODIES));
    let pitch = 2.0 * half / SIDE as f64;
    let mut file = BufWriter::new(File::create(path)?);
    let restitution = scenes::CROWD_WALL_RESTITUTION;
    let wall =
        json!({ "points": scenes::square(half), "closed": true, "restitution": restitution });
    let floor = json!({ "friction": scenes::CROWD_DECELERATION });
    write!(
        file,
        r#"{{"gravity": 1, "until": {UNTIL}, "floor": {floor}, "walls": [{wall}], "bodies": "#
    )?;
    let mut random = Random::new(1, 0);
    for place in 0..BODIES {
        let cell = Vec2::new((place % SIDE) as f64 + 0.5, (place / SIDE) as f64 + 0.5);
        let position = cell * pitch - Vec2::new(half, half) + random.point(Vec2::new(0.4, 0.4));
        let body = json!({
            "position": position.to_array(),
            "velocity": (random.direction() * CROWD_SPEED).to_array(),
            "radius": CROWD_RADIUS,
            "restitution": CROWD_RESTITUTION,
        });
        writeln!(file, "{}{body}", if place == 0 { '[' } else { ',' })?;
    }
    writeln!(file, "]}}")?;
    Ok(file.flush()?)
}
