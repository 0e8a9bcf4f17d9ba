//! A run, for people to read.

use std::io::{self, Write};

use masatsu::{BodyView, Event, EventKind, Obstacle, Recording, State};
use masatsu_scene::Scene;

use crate::text::{self, counted, pair, short};

/// A carrom board fits; a crowd does not scroll the outcome off the screen.
const MOST_BODIES: usize = 24;
/// Long tables are lined up this many rows at a time, to keep memory flat.
const PAGE_ROWS: usize = 10_000;

/// How the run ended, and where the bodies are.
pub fn overview(out: &mut dyn Write, scene: &Scene) -> io::Result<()> {
    let world = &scene.world;
    let total = world.body_count();
    let sunk = world.bodies().filter(|body| body.state() == State::Sunk).count();
    let moving =
        total - sunk - world.bodies().filter(|body| body.state() == State::Resting).count();
    let mut counts = vec![counted(total as u64, "body", "bodies")];
    counts.extend((moving > 0).then(|| format!("{moving} moving")));
    counts.extend((sunk > 0).then(|| format!("{sunk} sunk")));
    counts.push(counted(world.impacts(), "impact", "impacts"));
    let ending = if world.is_at_rest() { "At rest" } else { "Still moving" };
    writeln!(out, "{ending} at time {}: {}.", short(world.time()), counts.join(", "))?;
    if let Some(seed) = scene.seed {
        writeln!(out, "Drawn with seed {seed}; --seed {seed} repeats it.")?;
    }
    if total == 0 {
        return Ok(());
    }
    let columns = &["body", "state", "position", "velocity"][..if moving > 0 { 4 } else { 3 }];
    let rows = world.bodies().take(MOST_BODIES).map(|body| {
        let name = scene.body_name(body.id()).into();
        let row = [name, state(scene, &body), pair(body.position()), pair(body.velocity())];
        row[..columns.len()].to_vec()
    });
    section(out, columns, rows)?;
    if total > MOST_BODIES {
        writeln!(out, "and {} more; --json gives them all.", total - MOST_BODIES)?;
    }
    Ok(())
}

/// Every piece of every path.
pub fn paths(out: &mut dyn Write, scene: &Scene, recording: &Recording) -> io::Result<()> {
    let rows = scene.world.bodies().flat_map(|body| {
        let id = body.id();
        let path = recording.path(id);
        path.iter().filter(|piece| piece.end > piece.start || path.len() == 1).map(move |piece| {
            let mut row = vec![scene.body_name(id).into(), short(piece.start), short(piece.end)];
            row.extend([piece.position, piece.velocity, piece.acceleration].map(pair));
            row
        })
    });
    section(out, &["body", "start", "end", "position", "velocity", "acceleration"], rows)
}

/// Every event.
pub fn events(out: &mut dyn Write, scene: &Scene, events: &[Event]) -> io::Result<()> {
    let rows = events.iter().map(|event| {
        let (kind, body) = (event.kind.name().into(), scene.body_name(event.body).into());
        vec![short(event.time), kind, body, pair(event.position), detail(scene, event.kind)]
    });
    section(out, &["time", "event", "body", "position"], rows)
}

fn section(
    out: &mut dyn Write,
    columns: &[&str],
    mut rows: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    writeln!(out)?;
    let mut page = vec![columns.iter().map(|&column| column.into()).collect()];
    page.extend(rows.by_ref().take(PAGE_ROWS));
    while !page.is_empty() {
        text::table(out, &page)?;
        page = rows.by_ref().take(PAGE_ROWS).collect();
    }
    Ok(())
}

fn state(scene: &Scene, body: &BodyView) -> String {
    match body.hole() {
        Some(hole) => format!("sunk in hole {}", scene.hole_name(hole)),
        None if body.is_in_contact() => format!("{} in contact", body.state().name()),
        None => body.state().name().into(),
    }
}

fn detail(scene: &Scene, kind: EventKind) -> String {
    let with = |other| match other {
        Obstacle::Wall(wall) => format!("with wall {}", scene.wall_name(wall)),
        _ => format!("with {}", scene.obstacle_name(other)),
    };
    match kind {
        EventKind::Impact { other, impulse, .. } => {
            format!("{}, impulse {}", with(other), short(impulse))
        }
        EventKind::ContactBegin { other, .. } | EventKind::ContactEnd { other, .. } => with(other),
        EventKind::Enter { zone, .. } | EventKind::Leave { zone, .. } => {
            format!("zone {}", scene.zone_name(zone))
        }
        EventKind::Sink { hole, .. } => format!("hole {}", scene.hole_name(hole)),
        EventKind::Crush { wall, .. } => format!("by wall {}", scene.wall_name(wall)),
        _ => String::new(),
    }
}
