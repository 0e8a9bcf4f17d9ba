//! `cargo xtask npm`: the JavaScript package, in `target/npm`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell;
use crate::wasm::Module;

pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

const MODULE: Module = Module {
    package: "masatsu-js",
    artifact: "masatsu_js",
    profile: "npm",
    cargo_arguments: &["--config", "build.rustflags = ['-Ctarget-feature=+simd128']"],
    rustc_arguments: &[
        // LLVM's threshold for size is 5, which leaves the smallest helpers as calls. Raising it
        // for the final link alone gains as much speed as for every crate, in fewer bytes.
        "-Cllvm-args=-inline-threshold=15",
        // These passes add a kilobyte, and make it no faster in Node.
        "-Cllvm-args=-jump-threading-threshold=0 -enable-pre=false -enable-load-pre=false",
        "-Cllvm-args=-disable-machine-licm -disable-lsr",
        // The constants follow the stack, and an address under a megabyte is a byte shorter.
        "-Clink-arg=-zstack-size=917504",
    ],
    optimize: Some("-Oz"),
    squeezes: true,
    shows_panics: false,
};

pub fn build(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), "`cargo xtask npm` takes no arguments");
    ensure!(shell::is_installed(NPM), "the package is compiled with npm's help: install Node.js");
    let source = shell::root().join("bindings/js");
    // The glue is written beside the TypeScript, which is checked against its types.
    let scripts = source.join("ts");
    MODULE.build(&scripts, "native")?;

    let compiler = source.join("node_modules/typescript/bin/tsc");
    if !compiler.exists() || !source.join("node_modules/esbuild").exists() {
        shell::run(Command::new(NPM).args(["ci", "--omit=dev"]).current_dir(&source))?;
    }
    let package = shell::target_dir().join("npm");
    if package.exists() {
        fs::remove_dir_all(&package).context("could not clear the last package")?;
    }
    // Comments belong in the types, which a page does not download.
    for options in [["--removeComments", "--noCheck"], ["--declaration", "--emitDeclarationOnly"]] {
        let mut node = Command::new("node");
        shell::run(
            node.current_dir(&source).arg(&compiler).args(options).arg("--outDir").arg(&package),
        )?;
    }

    copy(&scripts, &["native.js", "native_bg.wasm"], &package)?;
    // With no `--format`, the names of classes and functions are kept.
    shell::run(
        Command::new(NPM)
            .current_dir(&source)
            .args(["exec", "--no", "--", "esbuild", "--minify", "--allow-overwrite"])
            .arg("--log-level=warning")
            .arg(format!("--outdir={}", package.display()))
            .arg(package.join("*.js")),
    )?;
    copy(&source.join("package"), &["README.md"], &package)?;
    copy(shell::root(), &["LICENSE-MIT", "LICENSE-APACHE"], &package)?;
    let manifest = fs::read_to_string(source.join("package/package.json"))?;
    fs::write(
        package.join("package.json"),
        manifest.replace("{version}", env!("CARGO_PKG_VERSION")),
    )?;
    println!("Wrote {0}. To make a tarball: npm pack {0}", package.display());
    Ok(())
}

fn copy(from: &Path, names: &[&str], to: &Path) -> Result<()> {
    for name in names {
        fs::copy(from.join(name), to.join(name))
            .with_context(|| format!("could not copy {name}"))?;
    }
    Ok(())
}
