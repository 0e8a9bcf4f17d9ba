//! Writes the JavaScript glue of a WebAssembly module.
//!
//! It is a program of its own so that the tasks that need no glue do not wait for it to compile.

mod panics;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

const FLAGS: [&str; 2] = ["--keep-names", "--bare-panics"];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (module, directory, name, flags) = match arguments.as_slice() {
        [module, directory, name, flags @ ..] if flags.iter().all(|it| FLAGS.contains(&&**it)) => {
            (module, directory, name, flags)
        }
        _ => bail!("usage: xtask-bindgen MODULE.wasm DIRECTORY NAME [{}]", FLAGS.join("] [")),
    };
    let [keep_names, bare_panics] = FLAGS.map(|flag| flags.iter().any(|given| given == flag));
    let bytes = std::fs::read(module)?;
    let mut output = Bindgen::new()
        .input_bytes(name, if bare_panics { panics::blank(&bytes)? } else { bytes })
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(!keep_names)
        .remove_producers_section(true)
        .generate_output()?;
    for section in panics::LINKING_SECTIONS {
        output.wasm_mut().customs.remove_raw(section);
    }
    output.emit(directory)
}
