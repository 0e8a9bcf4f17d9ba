use masatsu::Vec2;
use masatsu_scene::Color;

use crate::{
    drawing::{Mark, Mover, Sprite, Trails},
    layout::figure,
    palette::PAPER,
};

/// Seconds that an animation rests on its end before it begins again.
pub(crate) const PAUSE_SECONDS: f64 = 1.5;
/// The longest that an animation plays, unless its speed was asked for.
pub(crate) const LONGEST_SECONDS: f64 = 60.0;
/// The most sprites of each kind, moving and still, in an animation.
const MOST_SPRITES: usize = 12_000;

/// A picture that is laid out, and ready to be written in any format.
///
/// The writers keep files to a sensible size. When that costs something, as when only the start of
/// a long run fits, they say what in [`Written::notes`].
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) title: String,
    /// In whole pixels.
    pub(crate) size: Vec2,
    pub(crate) background: Color,
    pub(crate) below: Vec<Mark>,
    pub(crate) movers: Vec<Mover>,
    pub(crate) sprites: Vec<Sprite>,
    pub(crate) above: Vec<Mark>,
    /// Shown by animations that do not play at the scene's own speed.
    pub(crate) speed_label: Option<Mark>,
    pub(crate) trails: Trails,
    pub(crate) playback: Playback,
}

/// What a writer has to say about the file that it wrote.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Written {
    /// A sentence for each thing that was left out. They are for people, and may be reworded.
    pub notes: Vec<String>,
}

/// How scene time becomes playback.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Playback {
    /// The length of the run, in scene time.
    pub duration: f64,
    /// How much of it an animation may show.
    pub shown: f64,
    /// Scene time for each second.
    pub speed: f64,
    #[cfg_attr(not(feature = "raster"), expect(dead_code))]
    pub fps: Option<f64>,
}

impl Playback {
    /// What to say of an animation that ends at `end`, if that is early.
    pub fn note_of_cut(&self, end: f64) -> Option<String> {
        (end < self.duration).then(|| {
            format!(
                "there is room for only the first {} of the run's {} units of time",
                figure(end),
                figure(self.duration)
            )
        })
    }
}

impl Picture {
    /// Marks on paper, with nothing that moves.
    pub(crate) fn still(title: String, size: Vec2, marks: Vec<Mark>) -> Self {
        Self {
            title,
            size: Vec2::new(size.x.round(), size.y.round()),
            background: PAPER,
            below: marks,
            movers: Vec::new(),
            sprites: Vec::new(),
            above: Vec::new(),
            speed_label: None,
            trails: Trails { width: 0.0, opacity: 0.0 },
            playback: Playback { duration: 0.0, shown: 0.0, speed: 1.0, fps: None },
        }
    }

    /// The sprites that an animation draws: all of them, or an even sample of a vast crowd.
    pub(crate) fn cast(&self, notes: &mut Vec<String>) -> Vec<&Sprite> {
        let (moving, still): (Vec<_>, Vec<_>) =
            self.sprites.iter().partition(|sprite| sprite.track.moves());
        let cast: Vec<_> = [still, moving]
            .iter()
            .flat_map(|kind| {
                let count = kind.len().min(MOST_SPRITES);
                (0..count as u64)
                    .map(move |k| kind[(k * kind.len() as u64 / count as u64) as usize])
            })
            .collect();
        if cast.len() < self.sprites.len() {
            let (some, all) = (cast.len(), self.sprites.len());
            notes.push(format!("it shows {some} of the {all} bodies; a PNG shows them all"));
        }
        cast
    }

    /// Whether an animation's trails would be few enough to follow.
    pub(crate) fn animates_trails(&self) -> bool {
        let shown = self.playback.shown;
        let tracks =
            || self.sprites.iter().map(|sprite| &sprite.track).filter(|track| track.moves());
        tracks().count() <= 40
            && tracks().map(|track| track.until(shown).count()).sum::<usize>() <= 2000
            && tracks().map(|track| track.length(shown)).sum::<f64>() <= 40.0 * self.size.x
    }
}
