//! Zones, holes and filled paint cover the pixels where the engine feels a zone, and no others.

#![cfg(feature = "raster")]

use masatsu::{Recording, Vec2};
use masatsu_render::{Options, Picture};
use masatsu_scene::Scene;

const PENTAGRAM: &str = "[[0, 9], [5, -7], [-8, 3], [8, 3], [-5, -7]]";
const BOW_TIE: &str = "[[-8, -6], [8, 6], [8, -6], [-8, 6]]";
/// The hole winds the same way as the rim, so only the even-odd rule leaves it empty.
const KEYHOLE: &str = "[[-8, -8], [8, -8], [8, 8], [-8, 8], [-8, -4], [-4, -4], [4, -4], [4, 4], \
                       [-4, 4], [-4, -4], [-8, -4]]";

const WIDTH: usize = 400;
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn scene(list: &str, points: &str) -> Scene {
    let view = "view = { min = [-20, -10], max = [20, 10] }";
    Scene::parse(&format!("{view}\n{list} = [{{ points = {points}, color = 'blue' }}]"), 1).unwrap()
}

fn png(picture: &Picture) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write_png(&mut bytes).unwrap();
    tiny_skia::Pixmap::decode_png(&bytes).unwrap().data().to_vec()
}

fn gif(picture: &Picture) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write_gif(&mut bytes).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.read_info(&bytes[..]).unwrap().read_next_frame().unwrap().unwrap().buffer.to_vec()
}

#[test]
fn an_outline_that_meets_itself_is_filled_as_the_engine_feels_it() {
    let options = Options::default().width(WIDTH as u32).unwrap();
    for points in [PENTAGRAM, BOW_TIE, KEYHOLE] {
        let world = scene("zones", points).world;
        let is_felt = |point: Vec2| world.zones_at(point).next().is_some();
        for list in ["zones", "holes", "paint"] {
            let picture = Picture::of_run(&scene(list, points), &Recording::paths_only(), &options);
            assert!(picture.to_svg().contains(r##"fill-rule="evenodd" fill="#0000ff""##));
            for (format, rgba) in [("PNG", png(&picture)), ("GIF", gif(&picture))] {
                for (at, pixel) in rgba.chunks(4).enumerate() {
                    let (column, row) = ((at % WIDTH) as f64, (at / WIDTH) as f64);
                    let point = Vec2::new(column - 199.5, 99.5 - row) / 10.0;
                    // A pixel on an edge is a blend.
                    let near = |k| point + Vec2::from_angle(f64::from(k) * 0.4) * 0.1;
                    if (0..16).all(|k| is_felt(near(k)) == is_felt(point)) {
                        assert_eq!(
                            pixel == BLUE,
                            is_felt(point),
                            "{format} of {list} {points} at {point:?}"
                        );
                    }
                }
            }
        }
    }
}
