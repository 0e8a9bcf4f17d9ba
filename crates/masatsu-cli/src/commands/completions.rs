//! `masatsu completions`.

use clap_complete::Shell;

use crate::{failure::Failure, output};

const EXAMPLES: &str = "\
Examples:
  source <(masatsu completions bash)
  masatsu completions zsh > ~/.zfunc/_masatsu
  masatsu completions fish > ~/.config/fish/completions/masatsu.fish";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn execute(args: Args, mut command: clap::Command) -> Result<(), Failure> {
    // The generator panics on a failed write, as on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "masatsu", &mut script);
    output::print(|out| out.write_all(&script))
}
