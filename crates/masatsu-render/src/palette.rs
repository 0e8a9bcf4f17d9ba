use masatsu::{BodyId, HoleId, Law, WallId, ZoneId};
use masatsu_scene::{Color, Scene};

pub(crate) const WHITE: Color = hex(0xffffff);
pub(crate) const BLACK: Color = hex(0x000000);
pub(crate) const PAPER: Color = hex(0xfaf8f3);
pub(crate) const INK: Color = hex(0x252a33);
const CHALK: Color = hex(0xeceff4);
const ICE: Color = hex(0x8fd0f0);
const SAND: Color = hex(0xe0bd72);
const BUMPER: Color = hex(0xff6a1a);
const PIT: Color = hex(0x0d0f12);
const SERIES: [Color; 8] = [
    hex(0xe5383b),
    hex(0x2f7de1),
    hex(0xf29e18),
    hex(0x1fa67a),
    hex(0x8d5bd4),
    hex(0x19aec4),
    hex(0xe667a8),
    hex(0x8a9a2b),
];

/// A scene's colours, with defaults for whatever it leaves unsaid.
#[derive(Clone, Copy, Debug)]
pub struct Palette<'a> {
    scene: &'a Scene,
}

impl<'a> Palette<'a> {
    /// The colours of `scene`.
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene }
    }

    /// A law's colour in a comparison.
    pub fn law(law: Law) -> Color {
        series(Law::ALL.iter().take_while(|&&other| other != law).count())
    }

    /// The background.
    pub fn floor(&self) -> Color {
        self.scene.looks.floor().unwrap_or(PAPER)
    }

    /// A colour for text and lines that shows on the floor.
    pub fn ink(&self) -> Color {
        if lightness(self.floor()) < 0.5 { CHALK } else { INK }
    }

    /// A body's colour.
    pub fn body(&self, id: BodyId) -> Color {
        self.scene.looks.body(id).unwrap_or(series(id.index()))
    }

    /// A wall's colour: by default orange for a bumper.
    pub fn wall(&self, id: WallId) -> Color {
        let kicks = self.scene.world.wall(id).is_ok_and(|wall| wall.get_kick() > 0.0);
        self.scene.looks.wall(id).unwrap_or_else(|| if kicks { BUMPER } else { self.ink() })
    }

    /// A hole's colour.
    pub fn hole(&self, id: HoleId) -> Color {
        self.scene.looks.hole(id).unwrap_or(PIT)
    }

    /// A zone's colour: by default icy if it is smoother than the floor, sandy if rougher, and a
    /// faint tint if it only marks an area.
    pub fn zone(&self, id: ZoneId) -> Color {
        self.scene.looks.zone(id).unwrap_or_else(|| {
            let floor = self.scene.world.floor();
            let roughness = self.scene.world.zone(id).ok().and_then(|zone| {
                let sliding = zone.get_friction().map(|own| own - floor.get_friction());
                let rolling =
                    zone.get_rolling_friction().map(|own| own - floor.get_rolling_friction());
                [sliding, rolling].into_iter().flatten().find(|&more| more != 0.0)
            });
            match roughness {
                Some(more) => mix(self.floor(), if more > 0.0 { SAND } else { ICE }, 0.55),
                None => mix(self.floor(), self.ink(), 0.08),
            }
        })
    }
}

pub(crate) const fn hex(rgb: u32) -> Color {
    Color::new((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub(crate) fn series(index: usize) -> Color {
    SERIES[index % SERIES.len()]
}

/// The colour `share` of the way from one to another.
pub(crate) fn mix(from: Color, to: Color, share: f64) -> Color {
    let part = |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8;
    Color::new(part(from.r, to.r), part(from.g, to.g), part(from.b, to.b))
}

pub(crate) fn lightness(color: Color) -> f64 {
    (0.299 * f64::from(color.r) + 0.587 * f64::from(color.g) + 0.114 * f64::from(color.b)) / 255.0
}
