//! The soak and the benchmarks.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::{npm, shell};

const PYTHON_PEERS: [&[&str]; 3] = [
    &["pymunk==7.4.*", "pooltool-billiards"],
    // pooltool 0.6 asks for a renderer that PyPI lacks, so pip picks an old release. That one
    // brings what the physics needs; the rest is named here.
    &["--no-deps", "pooltool-billiards==0.6.0"],
    &["--no-warn-conflicts", "click", "h11", "rich", "numpy-quaternion"],
];

/// The dev profile optimises the engine and keeps its assertions, and is shared with the tests.
pub fn soak(arguments: &[String]) -> Result<()> {
    let build = ["run", "--package", "masatsu-soak", "--features", "command", "--"];
    shell::run(shell::cargo().args(build).args(arguments))
}

/// Prepares what the chosen rows need, and runs the program in `bench/`.
pub fn bench(arguments: &[String]) -> Result<()> {
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    let wants_help = has("--help") || has("-h");
    let wants_all = !wants_help && arguments.iter().all(|argument| argument.starts_with("--"));
    let wants = |row: &str| wants_all || has(row);
    let with_peers = !has("--alone") && !wants_help;

    let mut bench = shell::cargo();
    bench.args(["run", "--release", "--manifest-path", "bench/Cargo.toml"]);
    if with_peers {
        bench.args(["--features", "peers"]);
    }
    if wants("memory") {
        shell::run(shell::cargo().args(["build", "--release", "--package", "masatsu-cli"]))?;
        bench.env("MASATSU_BENCH_COMMAND", shell::target_dir().join("release/masatsu"));
    }
    if wants("node") || arguments.iter().any(|argument| argument.starts_with("node:")) {
        npm::build(&[])?;
        bench.env("MASATSU_BENCH_NPM", shell::target_dir().join("npm/index.js"));
        if with_peers {
            let scripts = shell::root().join("bench/js");
            shell::run(Command::new(npm::NPM).args(["ci", "--silent"]).current_dir(scripts))?;
        }
    }
    let wants_python_peers =
        with_peers && ["break", "crowd", "accuracy", "pool"].into_iter().any(wants);
    let wants_package = wants("pool") || wants("batch");
    if wants_python_peers || wants_package {
        bench.env("MASATSU_BENCH_PYTHON", python(wants_python_peers, wants_package)?);
    }
    shell::run(bench.arg("--").args(arguments.iter().filter(|argument| *argument != "--alone")))
}

/// The interpreter of a cached environment that holds the peers, and this checkout's package.
fn python(with_peers: bool, with_masatsu: bool) -> Result<PathBuf> {
    let environment = shell::cache_dir().join("peers");
    let python = environment.join("bin/python");
    if !python.exists() {
        shell::run(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
    }
    let install = |arguments: &[&str]| {
        let pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"];
        shell::run(Command::new(&python).current_dir(shell::root()).args(pip).args(arguments))
    };
    let has_peers =
        || shell::output(Command::new(&python).args(["-c", "import pymunk, quaternion"]));
    if with_peers && has_peers().is_none() {
        PYTHON_PEERS.into_iter().try_for_each(install)?;
    }
    if with_masatsu {
        install(&["--no-warn-conflicts", "./bindings/python"])?;
    }
    Ok(python)
}
