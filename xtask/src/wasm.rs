//! Builds a crate into a WebAssembly module with its JavaScript glue.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::toolchain::WASM;
use crate::{function_order, shell};

/// Older releases, such as Debian 12's, write a broken module from today's Rust without a word.
const OLDEST_WASM_OPT: u32 = 116;

const SORT: &str = "--reorder-functions-by-name";
const SQUEEZE: [&str; 5] = [
    // The lowest kilobyte is the far end of the stack, and the module makes its own memory.
    "--low-memory-unused",
    "--zero-filled-memory",
    // A large function that is inlined can no longer be put beside its like.
    "--one-caller-inline-max-function-size=60",
    "--always-inline-max-function-size=6",
    // Alignment is only a hint, which browsers ignore, and it compresses best if it is all alike.
    "--dealign",
];

/// What to build.
pub struct Module<'a> {
    /// The cargo package.
    pub package: &'a str,
    /// The name of its `.wasm` file in cargo's output, without the extension.
    pub artifact: &'a str,
    /// The cargo profile.
    pub profile: &'a str,
    /// More arguments for `cargo rustc`, such as `--lib`.
    pub cargo_arguments: &'a [&'a str],
    /// More arguments for the compiler, in the final link.
    pub rustc_arguments: &'a [&'a str],
    /// wasm-opt's level, such as `-Oz`, or `None` to skip it.
    pub optimize: Option<&'a str>,
    /// Whether to work for the last few percent of its gzipped size. That suits a small module.
    pub squeezes: bool,
    /// Whether it has a panic hook. If not, the wording of panics is dropped.
    pub shows_panics: bool,
}

impl Module<'_> {
    /// Writes `NAME.js` (an ES module), `NAME.d.ts` and `NAME_bg.wasm` in `directory`.
    pub fn build(&self, directory: &Path, name: &str) -> Result<()> {
        shell::run(
            WASM.cargo("rustc")?
                .args(["--package", self.package, "--profile", self.profile])
                .args(self.cargo_arguments)
                .arg("--")
                .args(self.rustc_arguments)
                // They show what only panics need.
                .args((!self.shows_panics).then_some("-Clink-arg=--emit-relocs")),
        )?;
        let built = WASM.output_dir(self.profile).join(format!("{}.wasm", self.artifact));
        let wasm_opt = self.optimize.and_then(|_| find_wasm_opt());
        shell::run(
            shell::cargo()
                .args(["run", "--package", "xtask-bindgen", "--"])
                .args([&built, directory])
                .arg(name)
                // wasm-opt orders the functions by their names, and then drops the names.
                .args(wasm_opt.is_some().then_some("--keep-names"))
                .args((!self.shows_panics).then_some("--bare-panics")),
        )?;
        let Some(level) = self.optimize else { return Ok(()) };
        let Some(wasm_opt) = wasm_opt else {
            eprintln!(
                "warning: the module works but is larger than it need be, since wasm-opt \
                 {OLDEST_WASM_OPT} or later is missing: `npm install --global binaryen`"
            );
            return Ok(());
        };
        let module = directory.join(format!("{name}_bg.wasm"));
        // A second round finds more, and instances of one generic function compress better side
        // by side.
        let passes = [level, level, SORT];
        if !self.squeezes {
            return optimize(&wasm_opt, &module, &passes);
        }
        // Laying the control flow out afresh gives those rounds more to find.
        let afresh = [level, "--flatten", "--rereloop"];
        optimize(&wasm_opt, &module, &[&SQUEEZE[..], &afresh, &passes].concat())?;
        shell::run(
            shell::cargo()
                .args(["run", "--package", "xtask-bindgen", "--bin", "recode"])
                .arg(&module),
        )?;
        let bytes = fs::read(&module)?;
        let names = function_order::name_section(&bytes).context("could not read the module")?;
        fs::write(&module, [bytes, names].concat())?;
        optimize(&wasm_opt, &module, &[SORT])
    }
}

fn optimize(wasm_opt: &Path, module: &Path, passes: &[&str]) -> Result<()> {
    // What rustc's wasm32 target emits by default, and SIMD; a stripped module does not say.
    let features = [
        "bulk-memory",
        "multivalue",
        "mutable-globals",
        "nontrapping-float-to-int",
        "reference-types",
        "sign-ext",
        "simd",
    ];
    shell::run(
        Command::new(wasm_opt)
            .args(features.map(|feature| format!("--enable-{feature}")))
            .args(passes)
            .arg("--output")
            .args([module, module]),
    )
}

fn find_wasm_opt() -> Option<PathBuf> {
    let is_recent = |program: &PathBuf| {
        // It prints "wasm-opt version 123 (version_123)".
        shell::output(Command::new(program).arg("--version"))
            .and_then(|line| line.split_whitespace().nth(2)?.parse::<u32>().ok())
            .is_some_and(|version| version >= OLDEST_WASM_OPT)
    };
    Some(PathBuf::from("wasm-opt")).filter(is_recent).or_else(|| {
        let prefix = shell::conda_prefix("wasm", &["binaryen"], "bin/wasm-opt").ok()?;
        Some(prefix.join("bin/wasm-opt")).filter(is_recent)
    })
}
