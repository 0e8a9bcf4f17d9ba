//! Builds the playground as a static web page.

use std::fs;

use anyhow::{Context, Result, bail};

use crate::toolchain::WASM;
use crate::{shell, wasm};

const PACKAGE: &str = "masatsu-playground";

/// Writes the page to `target/web`. `--quick` optimises only the engine; `--lint` runs clippy instead.
pub fn build(arguments: &[String]) -> Result<()> {
    let optimize = match arguments {
        [] => Some("-Os"),
        [flag] if flag == "--quick" => None,
        [flag] if flag == "--lint" => return lint(),
        _ => bail!("`web` takes `--quick`, `--lint` or nothing, not `{}`", arguments.join(" ")),
    };
    let directory = shell::target_dir().join("web");
    let module = wasm::Module {
        package: PACKAGE,
        artifact: PACKAGE,
        profile: "web",
        cargo_arguments: match optimize {
            Some(_) => &[],
            None => &["--config", "profile.web.opt-level=0"],
        },
        rustc_arguments: &[],
        optimize,
        squeezes: false,
        shows_panics: true,
    };
    module.build(&directory, "playground")?;

    let package = shell::root().join("crates").join(PACKAGE);
    for (from, to) in [("web/index.html", "index.html"), ("assets/OFL.txt", "font-licence.txt")] {
        fs::copy(package.join(from), directory.join(to))
            .with_context(|| format!("could not copy {from} to {}", directory.display()))?;
    }
    let directory = directory.display();
    eprintln!("Wrote the page to {directory}. Upload that folder, or try it here:");
    eprintln!("  python3 -m http.server --bind 127.0.0.1 --directory {directory}");
    Ok(())
}

/// The web's half of the playground is not compiled for the host, so it needs a pass of its own.
fn lint() -> Result<()> {
    shell::run(WASM.cargo("clippy")?.args(["--package", PACKAGE, "--", "--deny", "warnings"]))
}
