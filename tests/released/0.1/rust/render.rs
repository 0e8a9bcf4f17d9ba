//! `masatsu-render` with no features.

use std::fmt::{Debug, Display};

use masatsu::{BodyId, Error, HoleId, Law, Outcome, Recording, Vec2, WallId, ZoneId};
use masatsu_render::{Options, OptionsError, OutcomeMap, Palette, Picture, Written};
use masatsu_scene::{Color, Scene};

use crate::AutoTraits;

mod options {
    use super::*;

    implements!(Options: AutoTraits + Clone + Debug + Default);
    fn width(this: Options, pixels: u32) -> Result<Options, OptionsError> {
        Options::width(this, pixels)
    }
    fn speed(this: Options, speed: f64) -> Result<Options, OptionsError> {
        Options::speed(this, speed)
    }
    fn fps(this: Options, fps: f64) -> Result<Options, OptionsError> {
        Options::fps(this, fps)
    }
}

mod options_error {
    use super::*;

    implements!(OptionsError: AutoTraits + Clone + Debug + Display + Eq + std::error::Error);
    implements!(OptionsError: PartialEq);
}

mod outcome_map {
    use super::*;

    implements!(OutcomeMap<'static>: AutoTraits);
    fn new<'a>(scene: &'a Scene, body: BodyId, options: &Options) -> OutcomeMap<'a> {
        OutcomeMap::new(scene, body, options)
    }
    fn speeds<'a>(
        this: OutcomeMap<'a>,
        range: std::ops::RangeInclusive<f64>,
        count: u64,
    ) -> OutcomeMap<'a> {
        OutcomeMap::speeds(this, range, count)
    }
    fn degrees<'a>(
        this: OutcomeMap<'a>,
        range: std::ops::RangeInclusive<f64>,
        count: u64,
    ) -> OutcomeMap<'a> {
        OutcomeMap::degrees(this, range, count)
    }
    fn add<'a>(this: &mut OutcomeMap<'a>, speed: f64, degrees: f64, outcome: &Outcome) {
        OutcomeMap::add(this, speed, degrees, outcome)
    }
    fn picture<'a>(this: &OutcomeMap<'a>) -> Picture {
        OutcomeMap::picture(this)
    }
}

mod palette {
    use super::*;

    implements!(Palette<'static>: AutoTraits + Clone + Copy + Debug);
    fn new<'a>(scene: &'a Scene) -> Palette<'a> {
        Palette::new(scene)
    }
    fn law(law: Law) -> Color {
        Palette::law(law)
    }
    fn floor<'a>(this: &Palette<'a>) -> Color {
        Palette::floor(this)
    }
    fn ink<'a>(this: &Palette<'a>) -> Color {
        Palette::ink(this)
    }
    fn body<'a>(this: &Palette<'a>, id: BodyId) -> Color {
        Palette::body(this, id)
    }
    fn wall<'a>(this: &Palette<'a>, id: WallId) -> Color {
        Palette::wall(this, id)
    }
    fn hole<'a>(this: &Palette<'a>, id: HoleId) -> Color {
        Palette::hole(this, id)
    }
    fn zone<'a>(this: &Palette<'a>, id: ZoneId) -> Color {
        Palette::zone(this, id)
    }
}

mod picture {
    use super::*;

    implements!(Picture: AutoTraits + Clone + Debug);
    fn of_comparison(
        velocity: impl Into<Vec2>,
        friction: f64,
        options: &Options,
    ) -> Result<Picture, Error> {
        Picture::of_comparison(velocity, friction, options)
    }
    fn of_run(scene: &Scene, recording: &Recording, options: &Options) -> Picture {
        Picture::of_run(scene, recording, options)
    }
    fn to_svg(this: &Picture) -> String {
        Picture::to_svg(this)
    }
    fn write_svg(this: &Picture, out: impl std::io::Write) -> std::io::Result<Written> {
        Picture::write_svg(this, out)
    }
}

mod written {
    use super::*;

    implements!(Written: AutoTraits + Clone + Debug + PartialEq);
    fn fields(this: Written) {
        let _: Vec<String> = this.notes;
    }
}
