//! Writes the JavaScript glue of a WebAssembly module.
//!
//! It is a program of its own so that the tasks that need no glue do not wait for it to compile.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (module, directory, name, keep_names) = match arguments.as_slice() {
        [module, directory, name] => (module, directory, name, false),
        [module, directory, name, flag] if flag == "--keep-names" => {
            (module, directory, name, true)
        }
        _ => bail!("usage: xtask-bindgen MODULE.wasm DIRECTORY NAME [--keep-names]"),
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(!keep_names)
        .remove_producers_section(true)
        .generate(directory)
}
