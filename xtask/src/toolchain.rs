//! Finds a Rust toolchain for another target: an installed one, then rustup's, then conda-forge's.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell;

/// A platform to build for, and how to get it from conda-forge.
pub struct Target {
    pub triple: &'static str,
    prefix: &'static str,
    /// One version's standard library works with no other's compiler, so both are pinned.
    packages: &'static [&'static str],
    /// conda-forge has no standard library for it, so that is built from source.
    builds_std: bool,
}

pub const WASM: Target = Target {
    triple: "wasm32-unknown-unknown",
    prefix: "wasm",
    packages: &["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"],
    builds_std: false,
};

pub const AARCH64: Target = Target {
    triple: "aarch64-unknown-linux-gnu",
    prefix: "cross",
    packages: &["rust=1.94.0", "rust-std-aarch64-unknown-linux-gnu=1.94.0", "rust-src=1.94.0"],
    builds_std: false,
};

pub const BARE_METAL: Target =
    Target { triple: "thumbv7em-none-eabihf", builds_std: true, ..AARCH64 };

impl Target {
    /// `cargo SUBCOMMAND --target …`, with a toolchain that has the target.
    pub fn cargo(&self, subcommand: &str) -> Result<Command> {
        let mut command = if self.is_installed() || self.add_with_rustup() {
            shell::cargo()
        } else {
            self.conda_cargo()?
        };
        command.args([subcommand, "--target", self.triple, "--target-dir"]).arg(self.build_dir());
        Ok(command)
    }

    /// Where the products of a cargo profile land.
    pub fn output_dir(&self, profile: &str) -> PathBuf {
        self.build_dir().join(self.triple).join(if profile == "dev" { "debug" } else { profile })
    }

    /// Apart from the host's, so that a second compiler does not make the first rebuild.
    fn build_dir(&self) -> PathBuf {
        shell::target_dir().join(self.prefix)
    }

    fn is_installed(&self) -> bool {
        let query = ["--print", "target-libdir", "--target", self.triple];
        shell::output(Command::new("rustc").args(query)).is_some_and(|dir| Path::new(&dir).exists())
    }

    fn add_with_rustup(&self) -> bool {
        // A prefix in the cache means that rustup has failed before.
        !shell::cache_dir().join(self.prefix).join(self.proof()).exists()
            && shell::output(Command::new("rustup").args(["target", "add", self.triple])).is_some()
            && self.is_installed()
    }

    /// A path that a conda prefix holds once it can build for this target.
    fn proof(&self) -> String {
        format!("lib/rustlib/{}", if self.builds_std { "src" } else { self.triple })
    }

    fn conda_cargo(&self) -> Result<Command> {
        let triple = self.triple;
        let prefix =
            shell::conda_prefix(self.prefix, self.packages, &self.proof()).with_context(|| {
                format!(
                    "Rust's {triple} target is missing: run `rustup target add {triple}`, or put \
                     micromamba on the PATH to have it fetched from conda-forge"
                )
            })?;
        let bin = prefix.join("bin");
        let path = env::var_os("PATH").unwrap_or_default();
        let mut command = shell::cargo_at(bin.join("cargo"));
        command.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?);
        command.env_remove("LD_LIBRARY_PATH");
        if self.builds_std {
            command.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=core,alloc");
        }
        Ok(command)
    }
}
