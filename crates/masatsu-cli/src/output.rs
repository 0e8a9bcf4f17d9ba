//! Standard output, and files that are written whole or not at all.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::failure::Failure;

const BUFFER_BYTES: usize = 1 << 16;

/// Writes a result to standard output. A reader that has seen enough and left is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    match buffered(io::stdout().lock(), write) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::other(format_args!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

fn buffered<T>(
    sink: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<T> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, sink);
    let value = write(&mut out)?;
    out.flush()?;
    Ok(value)
}

/// A file that a command will write.
pub struct Destination {
    /// As the user gave it.
    path: PathBuf,
    /// With links followed, so that a link is written through and not replaced.
    target: PathBuf,
}

impl Destination {
    /// Checks that the file can be written, so that a typing slip does not cost a long run.
    pub fn new(path: &Path) -> Result<Self, Failure> {
        let refuse = |reason: &dyn Display| {
            Failure::bad_input(format_args!("cannot write {}: {reason}", path.display()))
        };
        let this = Self { path: path.into(), target: follow_links(path) };
        if path == Path::new("-") {
            return Err(refuse(&"give a file's name; standard output carries the report"));
        } else if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(refuse(&"it is a folder"));
        } else if this.is_stream() {
            return Ok(this);
        } else if !this.folder().is_dir() {
            return Err(refuse(&format_args!("there is no folder {}", this.folder().display())));
        } else if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) {
            return Err(refuse(&"it is read-only"));
        }
        this.draft().map_err(|error| refuse(&error.kind()))?;
        Ok(this)
    }

    /// The path as the user gave it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What follows the last dot of the name, in lower case.
    pub fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Whether writing this would replace the file at `other`.
    pub fn replaces(&self, other: &Path) -> bool {
        self.target == follow_links(other)
    }

    /// Writes a draft beside the file, and gives it the file's name once it is complete.
    pub fn write<T>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> Result<T, Failure> {
        let written = if self.is_stream() {
            File::options().append(true).open(&self.path).and_then(|stream| buffered(stream, write))
        } else {
            self.replace(write)
        };
        written.map_err(|error| match error.kind() {
            ErrorKind::BrokenPipe => Failure::closed_pipe(),
            _ => Failure::other(format_args!("cannot write {}: {error}", self.path.display())),
        })
    }

    fn replace<T>(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let draft = self.draft()?;
        let value = buffered(draft.as_file(), write)?;
        if let Ok(old) = fs::metadata(&self.target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&self.target)?;
        Ok(value)
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        // Opened as any new file is; a temporary one would be readable by its owner alone.
        tempfile::Builder::new()
            .prefix("masatsu-")
            .suffix(".partial")
            .make_in(self.folder(), |path| File::create_new(path))
    }

    fn folder(&self) -> &Path {
        self.target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
    }

    /// Whether it is a pipe or a device, which must be written to and never replaced.
    fn is_stream(&self) -> bool {
        // These pass for files when the shell has redirected them to one.
        let is_inherited = ["/dev/stdout", "/dev/stderr", "/dev/fd"]
            .iter()
            .any(|name| self.path.starts_with(name));
        is_inherited || fs::metadata(&self.path).is_ok_and(|found| !found.is_file())
    }
}

/// The real place of a file that need not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut place = std::path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&place) else { break };
        place.pop();
        place.push(next);
    }
    match (place.parent().map(fs::canonicalize), place.file_name()) {
        (Some(Ok(folder)), Some(name)) => folder.join(name),
        _ => place,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.csv");
        fs::write(&path, "old").unwrap();
        let written: Result<(), _> = Destination::new(&path).unwrap().write(|out| {
            out.write_all(&[b'x'; 3 * BUFFER_BYTES])?;
            Err(ErrorKind::StorageFull.into())
        });
        assert!(written.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real", &link).unwrap();
        Destination::new(&link).unwrap().write(|out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
