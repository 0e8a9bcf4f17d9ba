//! Levels are imported, and then played or measured against closed forms.

mod areas;
mod curves;
mod drawings;
mod editors;
mod maps;
mod messages;

use masatsu::{Shape, Vec2};
use masatsu_import::{Imported, Importer};
use masatsu_scene::Scene;

/// A drawing on whose floor a disc slows by 1, so that it slides v²/2. Its content starts on line 2.
fn drawing(content: &str) -> String {
    format!("<svg viewBox='0 0 200 100' data-gravity='1' data-friction='1'>\n{content}</svg>")
}

#[track_caller]
fn import(level: &str) -> Imported {
    Importer::new().read("level", level.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

fn warnings(imported: &Imported) -> Vec<String> {
    imported.warnings.iter().map(ToString::to_string).collect()
}

/// The scene of a level that gives no warning.
#[track_caller]
fn scene(level: &str) -> Scene {
    let imported = import(level);
    assert_eq!(warnings(&imported), [""; 0]);
    Scene::parse(&imported.toml, 0).unwrap()
}

#[track_caller]
fn refusal(level: &str) -> String {
    Importer::new().read("level", level.as_bytes()).unwrap_err().to_string()
}

/// Plays the body named `puck` from a place, and gives the scene at its end.
#[track_caller]
fn shoot(scene: &Scene, from: [f64; 2], velocity: [f64; 2]) -> (Vec2, Scene) {
    let mut scene = scene.clone();
    let puck = scene.find_body("puck").unwrap();
    scene.world.place(puck, from).unwrap();
    scene.world.launch(puck, velocity).unwrap();
    scene.world.run().unwrap();
    (scene.world.body(puck).unwrap().position(), scene)
}

#[track_caller]
fn assert_near(found: Vec2, expected: [f64; 2], tolerance: f64) {
    let miss = (found - Vec2::from(expected)).length();
    assert!(miss <= tolerance, "{found:?} is {miss:e} from {expected:?}");
}

#[track_caller]
fn wall(scene: &Scene, name: &str) -> Shape {
    scene.world.wall(scene.find_wall(name).unwrap()).unwrap().shape().clone()
}

#[track_caller]
fn corners(scene: &Scene, name: &str) -> Vec<[f64; 2]> {
    match wall(scene, name) {
        Shape::Polyline { points, .. } | Shape::Polygon { points, .. } => {
            points.iter().map(|point| [point.x, point.y]).collect()
        }
        other => panic!("{other:?} has no corners"),
    }
}

fn circle(center: [f64; 2], radius: f64) -> Shape {
    masatsu::Wall::circle(center, radius).shape().clone()
}

fn arc(center: [f64; 2], radius: f64, from: f64, to: f64) -> Shape {
    masatsu::Wall::arc(center, radius, from, to).shape().clone()
}
