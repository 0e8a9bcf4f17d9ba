//! GIF: each frame holds only the pixels that changed.

use std::{collections::BTreeMap, io};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::{
    canvas::Canvas,
    color_table::{ColorTable, UNCHANGED},
};
use crate::{Picture, Written, drawing::Sprite, picture::PAUSE_SECONDS};

/// Delays are in hundredths of a second. Browsers play anything under 2 as 10.
const DELAYS: [u16; 5] = [2, 4, 5, 7, 10];
/// The frame rate falls to keep within these, unless it was asked for.
const FRAMES_AIMED_AT: f64 = 600.0;
const BYTES_AIMED_AT: f64 = 6e6;
/// The animation is cut short at these: the first if the rate was left open, the rest always.
const MOST_BYTES_UNASKED: usize = 9_000_000;
const MOST_BYTES: usize = 200_000_000;
const MOST_FRAMES: u32 = 6000;
/// Frames that are drawn beforehand, to choose colours and to judge the size.
const TRIALS: u32 = 8;

impl Picture {
    /// Writes a looping GIF, and returns notes on anything left out.
    ///
    /// # Errors
    ///
    /// Those of the writer.
    pub fn write_gif(&self, out: impl io::Write) -> io::Result<Written> {
        let mut notes = Vec::new();
        let film = Film::new(self, &mut notes);
        let mut table = film.color_table();
        let (delay, most_bytes) = match self.playback.fps {
            Some(fps) => ((100.0 / fps).round().clamp(2.0, 6000.0) as u16, MOST_BYTES),
            None => (film.affordable_delay(&mut table), MOST_BYTES_UNASKED),
        };
        let (width, height) = (self.size.x as u16, self.size.y as u16);
        let mut encoder = Encoder::new(out, width, height, &table.bytes()).map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;

        let (mut before, mut bytes) = (None, 0);
        for count in 0..=MOST_FRAMES {
            let seconds = f64::from(count) * f64::from(delay) / 100.0;
            let canvas = film.frame(seconds);
            let mut frame = changes(before.as_ref(), &canvas, &mut table);
            bytes += frame.buffer.len();
            let is_last = seconds >= film.seconds || bytes > most_bytes || count == MOST_FRAMES;
            frame.delay = if is_last { (PAUSE_SECONDS * 100.0) as u16 } else { delay };
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(io_error)?;
            if is_last {
                notes.extend(self.playback.note_of_cut(film.time(seconds)));
                break;
            }
            before = Some(canvas);
        }
        encoder.into_inner().map_err(io_error)?;
        Ok(Written { notes })
    }
}

struct Film<'a> {
    picture: &'a Picture,
    backdrop: Canvas,
    cast: Vec<&'a Sprite>,
    has_trails: bool,
    seconds: f64,
}

impl<'a> Film<'a> {
    fn new(picture: &'a Picture, notes: &mut Vec<String>) -> Self {
        let (cast, playback) = (picture.cast(notes), picture.playback);
        let sunk =
            cast.iter().filter(|sprite| sprite.sinks && sprite.track.end() <= playback.shown);
        let gone = sunk.map(|sprite| sprite.track.end() / playback.speed + Sprite::SINKING_SECONDS);
        let seconds = gone.fold(playback.shown / playback.speed, f64::max);
        let (backdrop, has_trails) = (Canvas::backdrop(picture), picture.animates_trails());
        Self { picture, backdrop, cast, has_trails, seconds }
    }

    /// The scene time that is shown after `seconds`.
    fn time(&self, seconds: f64) -> f64 {
        let playback = self.picture.playback;
        if seconds >= self.seconds {
            playback.shown
        } else {
            playback.shown.min(seconds * playback.speed)
        }
    }

    fn frame(&self, seconds: f64) -> Canvas {
        let (mut canvas, time) = (self.backdrop.clone(), self.time(seconds));
        canvas.movers(&self.picture.movers, time);
        if self.has_trails {
            for sprite in self.cast.iter().filter(|sprite| sprite.track.moves()) {
                canvas.trail(sprite, time, self.picture.trails);
            }
        }
        for sprite in &self.cast {
            let mut depth = 0.0;
            if sprite.sinks && sprite.track.end() <= time {
                let since = seconds - sprite.track.end() / self.picture.playback.speed;
                depth = since / Sprite::SINKING_SECONDS;
            }
            canvas.sprite(sprite, time, 1.0 - depth * depth);
        }
        canvas.marks(&self.picture.above);
        canvas.marks(self.picture.speed_label.as_slice());
        canvas
    }

    fn trial_seconds(&self) -> impl Iterator<Item = f64> {
        (0..TRIALS).map(|k| self.seconds * f64::from(k) / f64::from(TRIALS - 1))
    }

    fn color_table(&self) -> ColorTable {
        let mut counts = BTreeMap::new();
        for seconds in self.trial_seconds() {
            for run in pixels(&self.frame(seconds)).chunk_by(|a, b| a == b) {
                let [r, g, b, _] = run[0];
                *counts.entry([r, g, b]).or_insert(0) += run.len() as u64;
            }
        }
        ColorTable::new(&counts)
    }

    /// The shortest delay at which the file should come out a sensible size.
    fn affordable_delay(&self, table: &mut ColorTable) -> u16 {
        let trial = |at| changes(Some(&self.frame(at)), &self.frame(at + 0.05), table).buffer.len();
        let frame_bytes = self.trial_seconds().map(trial).sum::<usize>() as f64 / f64::from(TRIALS);
        let frames = FRAMES_AIMED_AT.min(BYTES_AIMED_AT / frame_bytes);
        let fits = |&delay: &u16| self.seconds * 100.0 / f64::from(delay) <= frames;
        DELAYS.into_iter().find(fits).unwrap_or(DELAYS[DELAYS.len() - 1])
    }
}

fn pixels(canvas: &Canvas) -> &[[u8; 4]] {
    canvas.pixmap.data().as_chunks().0
}

/// The compressed frame that turns one canvas into the next.
fn changes(before: Option<&Canvas>, after: &Canvas, table: &mut ColorTable) -> Frame<'static> {
    let (width, height) = (after.pixmap.width() as usize, after.pixmap.height() as usize);
    let (old, new) = (before.map(pixels), pixels(after));
    let mut indices = vec![UNCHANGED; width * height];
    let (mut left, mut top, mut right, mut bottom) = (width - 1, height - 1, 0, 0);
    // Most of a frame is unchanged, and is passed over a block at a time.
    const BLOCK: usize = 32;
    for start in (0..new.len()).step_by(BLOCK) {
        let block = start..new.len().min(start + BLOCK);
        if old.is_some_and(|old| old[block.clone()] == new[block.clone()]) {
            continue;
        }
        for at in block {
            let mut index_in =
                |pixels: &[[u8; 4]]| table.index([pixels[at][0], pixels[at][1], pixels[at][2]]);
            let index = index_in(new);
            if old.map(index_in) != Some(index) {
                indices[at] = index;
                let (x, y) = (at % width, at / width);
                (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
            }
        }
    }
    // With no change at all, this leaves one transparent pixel to carry the delay.
    let (left, top) = (left.min(right), top.min(bottom));
    let rows: Vec<_> = (top..=bottom).map(|y| &indices[y * width..][left..=right]).collect();
    let mut frame = Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: rows.len() as u16,
        buffer: rows.concat().into(),
        transparent: before.map(|_| UNCHANGED),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
