//! Writes the JavaScript glue of a WebAssembly module.
//!
//! It is a program of its own so that the tasks that need no glue do not wait for it to compile.

use std::ops::Range;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::{Bindgen, Output};

const FLAGS: [&str; 2] = ["--keep-names", "--bare-panics"];

/// The standard library's functions that only word a panic, besides those in `core::panicking`.
const PANICS: [&str; 9] = [
    "::option::unwrap_failed",
    "::option::expect_failed",
    "::result::unwrap_failed",
    "::slice_index_fail",
    "::slice_error_fail",
    "::len_mismatch_fail",
    "::assert_failed",
    "::capacity_overflow",
    "::raw_vec::handle_error",
];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (module, directory, name, flags) = match arguments.as_slice() {
        [module, directory, name, flags @ ..] if flags.iter().all(|it| FLAGS.contains(&&**it)) => {
            (module, directory, name, flags)
        }
        _ => bail!("usage: xtask-bindgen MODULE.wasm DIRECTORY NAME [{}]", FLAGS.join("] [")),
    };
    let [keep_names, bare_panics] = FLAGS.map(|flag| flags.iter().any(|given| given == flag));
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(!keep_names)
        .remove_producers_section(true)
        .generate_output()?;
    if bare_panics {
        trap_in_place_of_panics(&mut output)?;
        blank_panic_locations(&mut output);
    }
    output.emit(directory)
}

/// With no panic hook, a panic is a trap and its message is never seen. If it traps at once,
/// wasm-opt can drop the arguments from each of the thousands of checks that lead there.
fn trap_in_place_of_panics(output: &mut Output) -> Result<()> {
    let module = output.wasm_mut();
    let is_panic = |name: &str| {
        let is_in = |library: &str| name.trim_start_matches('<').starts_with(library);
        (is_in("core") && name.contains("::panicking::"))
            || ((is_in("core") || is_in("alloc")) && PANICS.iter().any(|end| name.ends_with(end)))
    };
    let named = module.funcs.iter().filter(|it| it.name.as_deref().is_some_and(is_panic));
    let panics = Vec::from_iter(named.map(|function| function.id()));
    if panics.is_empty() {
        bail!("the module has no function named as a panic");
    }
    for panic in panics {
        let mut body =
            module.funcs.get_mut(panic).kind.unwrap_local_mut().builder_mut().func_body();
        body.instrs_mut().clear();
        body.unreachable();
    }
    Ok(())
}

/// Only panics read the table of their places in the source, and zeros cost nothing to download.
fn blank_panic_locations(output: &mut Output) {
    let module = output.wasm_mut();
    let constants = module.data.iter().find(|data| data.name.as_deref() == Some(".rodata"));
    let Some(constants) = constants.map(|data| data.id()) else { return };
    let bytes = &mut module.data.get_mut(constants).value;
    let locations = (0..bytes.len()).step_by(4).filter_map(|at| location(bytes, at));
    for part in Vec::from_iter(locations.flatten()) {
        bytes[part].fill(0);
    }
}

/// The bytes of a `core::panic::Location` and of its path, if one is `at` this place in the
/// constants. It is four words: the path's address and length, a line and a column.
fn location(constants: &[u8], at: usize) -> Option<[Range<usize>; 2]> {
    // They follow the stack.
    const FIRST_ADDRESS: usize = 1 << 20;
    let words: &[[u8; 4]; 4] = constants[at..].as_chunks().0.first_chunk()?;
    let [address, length, line, column] = words.map(|word| u32::from_le_bytes(word) as usize);
    let start = address.checked_sub(FIRST_ADDRESS)?;
    let path = constants.get(start..=start + length)?;
    let is_source = path.ends_with(b".rs\0") && path[..length].iter().all(u8::is_ascii_graphic);
    (is_source && (1..100_000).contains(&line) && (1..1_000).contains(&column))
        .then_some([at..at + 16, start..start + length])
}
