//! The `masatsu` command, run as a user runs it.

mod aim;
mod compare;
mod files;
mod fit;
mod general;
mod import;
mod run;
mod sweep;

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

/// A disc that stops at (2, 0) at time 2.
const PUCK: &str = r#"gravity = 1
floor.friction = 1
bodies = [{ name = "puck", position = [0, 0], radius = 0.1, velocity = [2, 0] }]
"#;

/// A disc that hits a wall once in every unit of time, for ever.
const RALLY: &str = r#"floor.friction = 0
bodies = [{ name = "puck", position = [0, 0], radius = 0.5, velocity = [1, 0], restitution = 1 }]
walls = [{ name = "box", points = [[-1, -1], [1, -1], [1, 1], [-1, 1]], closed = true }]
"#;

/// An empty folder to work in.
struct Desk(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, text: &str) -> Self {
        fs::write(self.0.path().join(name), text).unwrap();
        self
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_masatsu"));
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn pipe(&self, input: &str, args: &str) -> Ran {
        let mut child = self.command(args).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    fn run(&self, args: &str) -> Ran {
        self.pipe("", args)
    }

    /// The output of a command that must succeed without a word on standard error.
    #[track_caller]
    fn ok(&self, args: &str) -> String {
        let ran = self.run(args);
        assert_eq!((ran.status, ran.err.as_str()), (0, ""), "masatsu {args}");
        ran.out
    }

    #[track_caller]
    fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.ok(args)).unwrap()
    }

    /// The output of a command that must succeed with this one warning.
    #[track_caller]
    fn warns(&self, args: &str, warning: &str) -> String {
        let ran = self.run(args);
        assert_eq!((ran.status, ran.err), (0, format!("warning: {warning}\n")), "masatsu {args}");
        ran.out
    }

    /// The command must be refused as bad input, with these words and no results.
    #[track_caller]
    fn refuses(&self, args: &str, words: &str) {
        let ran = self.run(args);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "masatsu {args}: {}", ran.err);
        assert!(ran.err.contains(words), "masatsu {args}: {}", ran.err);
    }
}
