//! Checks a report's paths against its JSON scene, using nothing of the engine but `Vec2`.

use masatsu::Vec2;
use serde_json::Value;

use crate::{ensure, items, number, vector};

const SAMPLES: usize = 400;

struct Leg {
    start: f64,
    end: f64,
    position: Vec2,
    velocity: Vec2,
    acceleration: Vec2,
}

impl Leg {
    fn at(&self, time: f64) -> (Vec2, Vec2) {
        let elapsed = time - self.start;
        let velocity = self.velocity + self.acceleration * elapsed;
        (self.position + (self.velocity + velocity) * (elapsed / 2.0), velocity)
    }
}

struct Track<'a> {
    name: &'a Value,
    given: &'a Value,
    reported: &'a Value,
    radius: f64,
    mass: f64,
    is_ball: bool,
    legs: Vec<Leg>,
}

struct Arc {
    center: Vec2,
    radius: f64,
    from: f64,
    sweep: f64,
}

struct Audit<'a> {
    scene: &'a Value,
    end: f64,
    pile: bool,
    /// Whether a slope, a belt, a force, drag or a table acts.
    powered: bool,
    /// In radii.
    slack: f64,
    segments: Vec<[Vec2; 2]>,
    arcs: Vec<Arc>,
    tracks: Vec<Track<'a>>,
}

/// `expected` is the case's entry in `expected.json`.
pub fn audit(scene: &Value, report: &Value, expected: &Value) -> Result<(), String> {
    let pile = expected["pile"] == true;
    let (given, reported) = (items(&scene["bodies"]), items(&report["bodies"]));
    ensure!(given.len() == reported.len(), "bodies are missing");
    // The case's answer alone checks a wall that is one-way or that moves.
    let is_plain = |wall: &&Value| wall["one_way"] != true && wall.get("motion").is_none();
    let walls = items(&scene["walls"]).iter().filter(is_plain);
    let audit = Audit {
        scene,
        end: number(&report["time"]),
        pile,
        powered: expected["powered"] == true,
        slack: if pile { 1e-3 } else { 2e-6 },
        segments: walls.clone().flat_map(segments).collect(),
        arcs: walls.filter_map(arc).collect(),
        tracks: given.iter().zip(reported).map(track).collect(),
    };
    audit.tracks.iter().try_for_each(|track| audit.path(track))?;
    audit.instants()
}

fn track<'a>((given, reported): (&'a Value, &'a Value)) -> Track<'a> {
    let leg = |piece: &Value| Leg {
        start: number(&piece["start"]),
        end: number(&piece["end"]),
        position: vector(&piece["position"]),
        velocity: vector(&piece["velocity"]),
        acceleration: vector(&piece["acceleration"]),
    };
    Track {
        name: &reported["name"],
        given,
        reported,
        radius: number(&given["radius"]),
        mass: given["mass"].as_f64().unwrap_or(1.0),
        is_ball: given["kind"] == "ball",
        legs: items(&reported["path"]).iter().map(leg).collect(),
    }
}

fn segments(wall: &Value) -> Vec<[Vec2; 2]> {
    let mut points: Vec<Vec2> = items(&wall["points"]).iter().map(vector).collect();
    if wall["closed"] == true {
        points.push(points[0]);
    }
    points.windows(2).map(|ends| [ends[0], ends[1]]).collect()
}

fn arc(wall: &Value) -> Option<Arc> {
    let center = vector(wall.get("center")?);
    let degrees = wall.get("degrees").map_or(Vec2::new(0.0, 360.0), vector);
    let sweep = Some((degrees.y - degrees.x).rem_euclid(360.0)).filter(|sweep| *sweep > 0.0);
    Some(Arc {
        center,
        radius: number(&wall["radius"]),
        from: degrees.x,
        sweep: sweep.unwrap_or(360.0),
    })
}

fn straddles([a, b]: [Vec2; 2], [p, q]: [Vec2; 2]) -> bool {
    (b - a).perp_dot(p - a) * (b - a).perp_dot(q - a) < 0.0
}

impl Audit<'_> {
    /// The path is unbroken, obeys the friction law and crosses no wall.
    fn path(&self, track: &Track) -> Result<(), String> {
        let name = track.name;
        let or = |value: &Value, default| value.as_f64().unwrap_or(default);
        let slowing = or(&self.scene["floor"]["friction"], 0.2)
            * or(&self.scene["gravity"], 9.81)
            * or(&track.given["friction_scale"], 1.0);
        let friction_alone =
            !self.pile && !self.powered && !track.is_ball && items(&self.scene["zones"]).is_empty();
        let allowed_jump = self.slack * track.radius;
        let eased = track.legs.first().filter(|_| self.scene["separate"] == true);
        let start = eased.map_or(vector(&track.given["position"]), |leg| leg.position);
        let (mut now, mut here) = (0.0, start);
        for leg in &track.legs {
            ensure!(leg.start == now && leg.end >= now, "{name}: the path breaks at t={now}");
            let jump = (leg.position - here).length();
            ensure!(jump <= allowed_jump, "{name}: jumps by {jump:e} at t={now}");
            let speed = leg.velocity.length();
            if friction_alone && speed > 0.0 {
                let error = (leg.acceleration + leg.velocity * (slowing / speed)).length();
                ensure!(error <= 1e-6 * slowing, "{name}: friction is off by {error:e} at t={now}");
            }
            (now, here) = (leg.end, leg.at(leg.end).0);
            let chord = [leg.position, here];
            let crosses = |&wall| straddles(wall, chord) && straddles(chord, wall);
            ensure!(
                track.is_ball || !self.segments.iter().any(crosses),
                "{name}: crosses a wall by t={now}"
            );
        }
        let sunk = track.reported["state"] == "sunk";
        ensure!(sunk || now == self.end, "{name}: the path ends at t={now}, not {}", self.end);
        let miss = (here - vector(&track.reported["position"])).length();
        ensure!(miss <= allowed_jump, "{name}: the path ends {miss:e} from the body");
        Ok(())
    }

    /// Evenly spaced times, and times between changes, which crowd where the action is.
    fn sample_times(&self) -> Vec<f64> {
        let legs = self.tracks.iter().flat_map(|track| &track.legs);
        let mut changes: Vec<f64> = legs.map(|leg| leg.start).collect();
        changes.sort_by(f64::total_cmp);
        changes.dedup();
        let between = changes.windows(2).map(|pair| pair[0].midpoint(pair[1]));
        let even = (1..=SAMPLES).map(|step| self.end * step as f64 / SAMPLES as f64);
        let mut times: Vec<_> = between.step_by(changes.len() / SAMPLES + 1).chain(even).collect();
        times.sort_by(f64::total_cmp);
        times
    }

    /// Nothing overlaps, and discs gain no energy.
    fn instants(&self) -> Result<(), String> {
        let launched = |track: &Track| {
            track.mass * track.given.get("velocity").map_or(0.0, |v| vector(v).length_squared())
        };
        let first_energy: f64 = self.tracks.iter().map(launched).sum();
        let has_spin = self.tracks.iter().any(|track| track.is_ball);
        let mut last_energy = first_energy;
        for time in self.sample_times() {
            let (mut present, mut energy) = (Vec::new(), 0.0);
            for track in &self.tracks {
                let Some(leg) = track.legs.get(track.legs.partition_point(|leg| leg.end < time))
                else {
                    continue;
                };
                let (position, velocity) = leg.at(time);
                let depth = 1.0 - self.distance_to_walls(position) / track.radius;
                ensure!(
                    depth <= self.slack,
                    "{}: {depth:e} radii into a wall at t={time}",
                    track.name
                );
                energy += track.mass * velocity.length_squared();
                present.push((position, track));
            }
            self.apart(&mut present, time)?;
            ensure!(
                has_spin || self.powered || energy <= last_energy + 1e-7 * first_energy,
                "energy rises at t={time}"
            );
            last_energy = energy;
        }
        Ok(())
    }

    fn apart(&self, present: &mut [(Vec2, &Track)], time: f64) -> Result<(), String> {
        let widest = present.iter().map(|(_, track)| track.radius).fold(0.0, f64::max);
        present.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        for (index, &(here, a)) in present.iter().enumerate() {
            let near = |(there, _): &&(Vec2, &Track)| there.x - here.x < a.radius + widest;
            for &(there, b) in present[index + 1..].iter().take_while(near) {
                let depth =
                    (a.radius + b.radius - (there - here).length()) / a.radius.min(b.radius);
                ensure!(
                    depth <= self.slack,
                    "{} and {} overlap by {depth:e} at t={time}",
                    a.name,
                    b.name
                );
            }
        }
        Ok(())
    }

    fn distance_to_walls(&self, point: Vec2) -> f64 {
        let to_segments = self.segments.iter().map(|&[a, b]| {
            let along = ((point - a).dot(b - a) / (b - a).length_squared()).clamp(0.0, 1.0);
            (a + (b - a) * along - point).length()
        });
        let to_arcs = self.arcs.iter().filter_map(|arc| {
            let offset = point - arc.center;
            let turned = (offset.y.atan2(offset.x).to_degrees() - arc.from).rem_euclid(360.0);
            (turned <= arc.sweep).then(|| (offset.length() - arc.radius).abs())
        });
        to_segments.chain(to_arcs).fold(f64::INFINITY, f64::min)
    }
}

#[test]
fn the_audit_catches_planted_faults() {
    let text = std::fs::read_to_string(crate::test_file("cases/slide/half-ball.json")).unwrap();
    let scene: Value = serde_json::from_str(&text).unwrap();
    let report = crate::play(&mut crate::parse(&text)).unwrap();
    assert_eq!(audit(&scene, &report, &Value::Null), Ok(()));

    for (place, complaint) in [
        ("/bodies/0/path/1/position/0", "jumps"),
        ("/bodies/0/path/1/start", "breaks"),
        ("/bodies/0/path/0/acceleration/0", "friction"),
        ("/bodies/0/position/0", "ends"),
    ] {
        let mut report = report.clone();
        let value = report.pointer_mut(place).unwrap();
        *value = (number(value) + 1e-3).into();
        assert!(audit(&scene, &report, &Value::Null).unwrap_err().contains(complaint), "{place}");
    }
    let wall = serde_json::json!([{"points": [[0.5, -1], [0.5, 1]]}]);
    for (key, value, complaint) in
        [("radius", 0.06.into(), "overlap"), ("mass", 9.into(), "energy")]
    {
        let mut scene = scene.clone();
        scene["bodies"][1][key] = value;
        assert!(audit(&scene, &report, &Value::Null).unwrap_err().contains(complaint), "{key}");
    }
    let mut scene = scene;
    scene["walls"] = wall;
    assert!(audit(&scene, &report, &Value::Null).unwrap_err().contains("wall"));
}
