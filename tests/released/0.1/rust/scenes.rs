//! `masatsu-scene`.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use masatsu::{
    BodyId, Error, HoleId, Limit, Obstacle, Recording, Shape, Vec2, WallId, World, ZoneId,
};
use masatsu_scene::{
    BUILT_INS, BuiltIn, Color, ColorError, JSON_SCHEMA, LoadError, Looks, NameError, Paint, Report,
    Scene, UntilError,
};

use crate::AutoTraits;

const _: &[BuiltIn] = BUILT_INS;
const _: &str = JSON_SCHEMA;
fn fresh_seed() -> u64 {
    masatsu_scene::fresh_seed()
}

mod built_in {
    use super::*;

    implements!(BuiltIn: AutoTraits + Clone + Copy + Debug);
    fn name(this: &BuiltIn) -> &'static str {
        BuiltIn::name(this)
    }
    fn summary(this: &BuiltIn) -> &'static str {
        BuiltIn::summary(this)
    }
    fn source(this: &BuiltIn) -> &'static str {
        BuiltIn::source(this)
    }
}

mod color {
    use super::*;

    implements!(Color: AutoTraits + Clone + Copy + Debug + Display + Eq);
    implements!(Color: FromStr<Err = ColorError> + Hash + PartialEq);
    fn fields(this: Color) {
        let _: u8 = this.r;
        let _: u8 = this.g;
        let _: u8 = this.b;
    }
    fn literal(r: u8, g: u8, b: u8) -> Color {
        Color { r, g, b }
    }
    const fn new(r: u8, g: u8, b: u8) -> Color {
        Color::new(r, g, b)
    }
}

mod color_error {
    use super::*;

    implements!(ColorError: AutoTraits + Clone + Copy + Debug + Display + Eq + std::error::Error);
    implements!(ColorError: PartialEq);
}

mod load_error {
    use super::*;

    implements!(LoadError: AutoTraits + Clone + Debug + Display + std::error::Error);
    fn with_origin(this: LoadError, origin: impl std::fmt::Display) -> LoadError {
        LoadError::with_origin(this, origin)
    }
    fn message(this: &LoadError) -> &str {
        LoadError::message(this)
    }
    fn line(this: &LoadError) -> Option<usize> {
        LoadError::line(this)
    }
    fn column(this: &LoadError) -> Option<usize> {
        LoadError::column(this)
    }
    fn io_kind(this: &LoadError) -> Option<std::io::ErrorKind> {
        LoadError::io_kind(this)
    }
}

mod looks {
    use super::*;

    implements!(Looks: AutoTraits + Clone + Debug + Default);
    fn body(this: &Looks, id: BodyId) -> Option<Color> {
        Looks::body(this, id)
    }
    fn set_body(this: &mut Looks, id: BodyId, color: Color) {
        Looks::set_body(this, id, color)
    }
    fn wall(this: &Looks, id: WallId) -> Option<Color> {
        Looks::wall(this, id)
    }
    fn set_wall(this: &mut Looks, id: WallId, color: Color) {
        Looks::set_wall(this, id, color)
    }
    fn zone(this: &Looks, id: ZoneId) -> Option<Color> {
        Looks::zone(this, id)
    }
    fn set_zone(this: &mut Looks, id: ZoneId, color: Color) {
        Looks::set_zone(this, id, color)
    }
    fn hole(this: &Looks, id: HoleId) -> Option<Color> {
        Looks::hole(this, id)
    }
    fn set_hole(this: &mut Looks, id: HoleId, color: Color) {
        Looks::set_hole(this, id, color)
    }
    fn title(this: &Looks) -> Option<&str> {
        Looks::title(this)
    }
    fn floor(this: &Looks) -> Option<Color> {
        Looks::floor(this)
    }
    fn paint(this: &Looks) -> &[Paint] {
        Looks::paint(this)
    }
    fn view(this: &Looks) -> Option<[Vec2; 2]> {
        Looks::view(this)
    }
    fn y_down(this: &Looks) -> bool {
        Looks::y_down(this)
    }
    fn speed(this: &Looks) -> f64 {
        Looks::speed(this)
    }
}

mod name_error {
    use super::*;

    implements!(NameError: AutoTraits + Clone + Debug + Display + Eq + std::error::Error);
    implements!(NameError: PartialEq);
}

mod paint {
    use super::*;

    implements!(Paint: AutoTraits + Clone + Debug);
    fn shape(this: &Paint) -> &Shape {
        Paint::shape(this)
    }
    fn color(this: &Paint) -> Color {
        Paint::color(this)
    }
    fn width(this: &Paint) -> Option<f64> {
        Paint::width(this)
    }
}

mod report {
    use super::*;

    implements!(Report<'static>: AutoTraits + Clone + Copy + Debug + serde::Serialize);
    fn paths<'a>(this: Report<'a>, recording: &'a Recording) -> Report<'a> {
        Report::paths(this, recording)
    }
    fn events<'a>(this: Report<'a>, recording: &'a Recording) -> Report<'a> {
        Report::events(this, recording)
    }
    fn write_json<'a>(this: &Report<'a>, writer: impl std::io::Write) -> std::io::Result<()> {
        Report::write_json(this, writer)
    }
    fn to_json<'a>(this: &Report<'a>) -> String {
        Report::to_json(this)
    }
}

mod scene {
    use super::*;

    implements!(Scene: AutoTraits + Clone + Debug);
    fn fields(this: Scene) {
        let _: World = this.world;
        let _: Looks = this.looks;
        let _: Option<u64> = this.seed;
    }
    fn built_in(name: &str, seed: u64) -> Result<Scene, LoadError> {
        Scene::built_in(name, seed)
    }
    fn parse(text: &str, seed: u64) -> Result<Scene, LoadError> {
        Scene::parse(text, seed)
    }
    fn from_bytes(bytes: &[u8], seed: u64) -> Result<Scene, LoadError> {
        Scene::from_bytes(bytes, seed)
    }
    fn from_reader(reader: impl std::io::Read, seed: u64) -> Result<Scene, LoadError> {
        Scene::from_reader(reader, seed)
    }
    fn open(path: impl AsRef<std::path::Path>, seed: u64) -> Result<Scene, LoadError> {
        Scene::open(path, seed)
    }
    fn load(source: impl AsRef<std::path::Path>, seed: u64) -> Result<Scene, LoadError> {
        Scene::load(source, seed)
    }
    fn report(this: &Scene) -> Report<'_> {
        Scene::report(this)
    }
    fn new(world: World) -> Scene {
        Scene::new(world)
    }
    fn is_from_snapshot(this: &Scene) -> bool {
        Scene::is_from_snapshot(this)
    }
    fn body_name(this: &Scene, id: BodyId) -> std::borrow::Cow<'_, str> {
        Scene::body_name(this, id)
    }
    fn set_body_name(this: &mut Scene, id: BodyId, name: &str) -> Result<(), NameError> {
        Scene::set_body_name(this, id, name)
    }
    fn find_body(this: &Scene, name: &str) -> Result<BodyId, NameError> {
        Scene::find_body(this, name)
    }
    fn has_body(this: &Scene, name: &str) -> bool {
        Scene::has_body(this, name)
    }
    fn wall_name(this: &Scene, id: WallId) -> std::borrow::Cow<'_, str> {
        Scene::wall_name(this, id)
    }
    fn set_wall_name(this: &mut Scene, id: WallId, name: &str) -> Result<(), NameError> {
        Scene::set_wall_name(this, id, name)
    }
    fn find_wall(this: &Scene, name: &str) -> Result<WallId, NameError> {
        Scene::find_wall(this, name)
    }
    fn has_wall(this: &Scene, name: &str) -> bool {
        Scene::has_wall(this, name)
    }
    fn zone_name(this: &Scene, id: ZoneId) -> std::borrow::Cow<'_, str> {
        Scene::zone_name(this, id)
    }
    fn set_zone_name(this: &mut Scene, id: ZoneId, name: &str) -> Result<(), NameError> {
        Scene::set_zone_name(this, id, name)
    }
    fn find_zone(this: &Scene, name: &str) -> Result<ZoneId, NameError> {
        Scene::find_zone(this, name)
    }
    fn has_zone(this: &Scene, name: &str) -> bool {
        Scene::has_zone(this, name)
    }
    fn hole_name(this: &Scene, id: HoleId) -> std::borrow::Cow<'_, str> {
        Scene::hole_name(this, id)
    }
    fn set_hole_name(this: &mut Scene, id: HoleId, name: &str) -> Result<(), NameError> {
        Scene::set_hole_name(this, id, name)
    }
    fn find_hole(this: &Scene, name: &str) -> Result<HoleId, NameError> {
        Scene::find_hole(this, name)
    }
    fn has_hole(this: &Scene, name: &str) -> bool {
        Scene::has_hole(this, name)
    }
    fn obstacle_name(this: &Scene, obstacle: Obstacle) -> std::borrow::Cow<'_, str> {
        Scene::obstacle_name(this, obstacle)
    }
    fn until(this: &Scene) -> Option<f64> {
        Scene::until(this)
    }
    fn set_until(this: &mut Scene, until: Option<f64>) -> Result<(), UntilError> {
        Scene::set_until(this, until)
    }
    fn limit(this: &Scene, until: Option<f64>) -> Limit {
        Scene::limit(this, until)
    }
    fn explain(this: &Scene, error: &Error) -> String {
        Scene::explain(this, error)
    }
    fn write_snapshot(this: &Scene, writer: impl std::io::Write) -> std::io::Result<()> {
        Scene::write_snapshot(this, writer)
    }
    fn snapshot_text(this: &Scene) -> String {
        Scene::snapshot_text(this)
    }
}

mod until_error {
    use super::*;

    implements!(UntilError: AutoTraits + Clone + Debug + Display + std::error::Error + PartialEq);
}
