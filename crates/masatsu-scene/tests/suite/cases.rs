//! The scenes of `tests/cases` against their known answers. See the README there.

use std::fs::read_to_string;

use masatsu_scene::Scene;
use serde_json::{Map, Value};

use crate::audit::audit;
use crate::variation::{AS_WRITTEN, Variation};
use crate::{ensure, items, number, play, test_file, vector};

fn each_case(folder: &str, check: impl Fn(&str, &Value) -> Result<(), String>) {
    let read = |name: &str| read_to_string(test_file(&format!("cases/{folder}/{name}"))).unwrap();
    let cases: Map<String, Value> = serde_json::from_str(&read("expected.json")).unwrap();
    assert!(!cases.is_empty());
    let failure = |(name, expected): (&String, _)| {
        check(&read(name), expected).err().map(|fault| format!("{folder}/{name}: {fault}"))
    };
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn check(text: &str, expected: &Value, variation: Variation) -> Result<(), String> {
    let written = serde_json::from_str(text).unwrap();
    let variation = variation.possible_for(&written);
    let given = variation.scene(&written);
    let mut scene = Scene::parse(&given.to_string(), 0).map_err(|error| error.to_string())?;
    let (mut unrecorded, limit) = (scene.world.clone(), scene.limit(None));
    let report = play(&mut scene)?;
    unrecorded.run_until(limit).map_err(|error| error.to_string())?;
    ensure!(unrecorded.state_hash() == scene.world.state_hash(), "recording changes the result");
    ensure!(report["at_rest"] == true || scene.until().is_some(), "it does not come to rest");
    let (work, most) = (unrecorded.event_count(), expected["most_work"].as_u64());
    ensure!(most.is_none_or(|most| work <= most), "it takes {work} units of work");
    compare(&report, expected, variation)?;
    audit(&given, &report, expected)
}

fn compare(report: &Value, expected: &Value, variation: Variation) -> Result<(), String> {
    let body =
        |name: &str| items(&report["bodies"]).iter().find(|body| body["name"] == name).unwrap();
    for (name, place) in expected["positions"].as_object().into_iter().flatten() {
        let miss = (vector(&body(name)["position"]) - variation.point(vector(place))).length();
        let (miss, tolerance) = (miss / variation.length, number(&expected["tolerance"]));
        ensure!(miss <= tolerance, "{name} ends {miss:e} from its place; {tolerance:e} is allowed");
    }
    for (name, state) in expected["states"].as_object().into_iter().flatten() {
        ensure!(body(name)["state"] == *state, "{name} is {}, not {state}", body(name)["state"]);
    }
    if let Some(time) = expected["time"].as_f64() {
        let ended = number(&report["time"]) / variation.time;
        ensure!((ended - time).abs() <= 1e-6 * time, "it ends at t={ended}, not {time}");
    }
    if let Some(impacts) = expected.get("impacts") {
        ensure!(report["impacts"] == *impacts, "{} impacts, not {impacts}", report["impacts"]);
    }
    let mut kinds = items(&report["events"]).iter().map(|event| &event["kind"]);
    for kind in items(&expected["events"]) {
        ensure!(kinds.any(|next| next == kind), "its events are not {}", expected["events"]);
    }
    Ok(())
}

macro_rules! folders {
    ($($folder:ident)*) => {$(
        mod $folder {
            use super::*;

            fn holds(variation: Variation) {
                each_case(stringify!($folder), |text, expected| check(text, expected, variation));
            }

            #[test]
            fn as_written() {
                holds(AS_WRITTEN);
            }

            #[test]
            fn turned() {
                holds(Variation { degrees: 37.0, ..AS_WRITTEN });
            }

            #[test]
            fn moved() {
                holds(Variation { shift: [-123.4, 56.7], ..AS_WRITTEN });
            }

            #[test]
            fn rescaled() {
                holds(Variation { length: 1e3, time: 60.0, mass: 1e-3, ..AS_WRITTEN });
            }

            #[test]
            fn reordered() {
                holds(Variation { reversed: true, ..AS_WRITTEN });
            }

            #[test]
            fn all_at_once() {
                let (length, time, mass) = (1e-3, 0.1, 70.0);
                holds(Variation { degrees: 201.3, shift: [7.7, -3.1], length, time, mass, reversed: true });
            }
        }
    )*};
}

folders!(slide contact surface pooltool answers pressing forces machines spin regressions);

#[test]
fn refused() {
    each_case("refused", |text, expected| {
        let outcome = Scene::parse(text, 0).map_err(|error| error.message().to_owned());
        let Err(message) = outcome.and_then(|mut scene| play(&mut scene)) else {
            return Err("it was accepted".into());
        };
        for word in items(&expected["refused"]).iter().filter_map(Value::as_str) {
            ensure!(message.to_lowercase().contains(word), "`{word}` is not in: {message}");
        }
        Ok(())
    });
}
