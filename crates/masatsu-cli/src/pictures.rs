//! The formats that `--out` can name, and the arguments that shape pictures.

use std::{
    io::{self, Write},
    path::Path,
};

use masatsu_render::{Options, Picture};

use crate::{failure::Failure, notes, output::Destination, progress::Progress, values};

/// The extensions of pictures.
pub const FORMATS: [&str; 3] = ["svg", "png", "gif"];

/// The arguments of every command that draws an animation.
#[derive(clap::Args)]
#[command(next_help_heading = "Options for --out")]
pub struct PictureArgs {
    /// Frames for each second of playback [default: 60 in CSV, up to 50 in GIF]
    #[arg(long, allow_hyphen_values = true, value_parser = values::number)]
    pub fps: Option<f64>,

    /// Scene time for each second of playback [default: the scene's own]
    #[arg(long, allow_hyphen_values = true, value_parser = values::number)]
    pub speed: Option<f64>,

    #[command(flatten)]
    width: WidthArg,
}

/// The one argument of a still picture.
#[derive(clap::Args)]
pub struct WidthArg {
    /// Width of a picture, from 200 to 4000 [default: 800]
    #[arg(long, value_name = "PIXELS", allow_negative_numbers = true)]
    width: Option<u32>,
}

impl WidthArg {
    /// The same choice, for the renderer, with a warning if none of `files` would show it.
    pub fn options(&self, files: &[Destination]) -> Result<Options, Failure> {
        let options = self.width.into_iter().try_fold(Options::default(), Options::width)?;
        warn_if_unused(self.width.is_some(), "--width", &FORMATS, files);
        Ok(options)
    }
}

impl PictureArgs {
    /// The same choices, for the renderer, with a warning for each that none of `files` would show.
    pub fn options(&self, files: &[Destination]) -> Result<Options, Failure> {
        let options = self.checked(files)?;
        warn_if_unused(self.speed.is_some(), "--speed", &["svg", "gif", "csv"], files);
        warn_if_unused(self.fps.is_some(), "--fps", &["gif", "csv"], files);
        Ok(options)
    }

    /// The same for `--plot`, whose pictures do not move.
    pub fn plot_options(&self, files: &[Destination]) -> Result<Options, Failure> {
        let options = self.checked(files)?;
        warn_if_unused(true, "--plot", &FORMATS, files);
        warn_if_unused(self.speed.is_some(), "--speed", &["csv"], files);
        warn_if_unused(self.fps.is_some(), "--fps", &["csv"], files);
        Ok(options)
    }

    fn checked(&self, files: &[Destination]) -> Result<Options, Failure> {
        let options =
            self.speed.into_iter().try_fold(self.width.options(files)?, Options::speed)?;
        Ok(self.fps.into_iter().try_fold(options, Options::fps)?)
    }
}

fn warn_if_unused(is_given: bool, flag: &str, formats: &[&str], files: &[Destination]) {
    if is_given && !files.iter().any(|file| formats.contains(&file.extension().as_str())) {
        let names: Vec<_> = files.iter().map(|file| file.path().display().to_string()).collect();
        if names.is_empty() {
            notes::warn(format_args!("{flag} has no effect without --out"));
        } else {
            notes::warn(format_args!("{flag} has no effect on {}", names.join(" or ")));
        }
    }
}

/// A file to write in the format that its extension names, which must be one of `formats`.
pub fn destination(path: &Path, formats: &[&str]) -> Result<Destination, Failure> {
    let file = Destination::new(path)?;
    if formats.contains(&file.extension().as_str()) {
        return Ok(file);
    }
    Err(Failure::bad_input(format_args!(
        "cannot tell what format {} should be: end its name in one of .{}",
        path.display(),
        formats.join(", .")
    )))
}

/// Writes a picture, and passes on what the renderer has to say about it.
pub fn write(file: &Destination, picture: &Picture) -> Result<(), Failure> {
    let written = file.write(|out| {
        let out = Watched { out, file, bytes: 0, progress: Progress::new(None) };
        match file.extension().as_str() {
            "svg" => picture.write_svg(out),
            "gif" => picture.write_gif(out),
            _ => picture.write_png(out),
        }
    })?;
    for note in written.notes {
        notes::note(format_args!("note: {}: {note}", file.path().display()));
    }
    Ok(())
}

/// Shows a file's growth, since a long GIF takes far longer to draw than its run did.
struct Watched<'a> {
    out: &'a mut dyn Write,
    file: &'a Destination,
    bytes: usize,
    progress: Progress,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        let before = self.bytes / 1000;
        self.bytes += written;
        if self.bytes / 1000 > before {
            let message =
                || format!("drawing {}, {} kB", self.file.path().display(), self.bytes / 1000);
            self.progress.update(0, message);
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
