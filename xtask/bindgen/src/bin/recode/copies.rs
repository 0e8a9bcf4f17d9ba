//! Functions that stand in for short copies. V8 leaves WebAssembly for every `memory.copy`.

use wasm_encoder::{Function, MemArg};
use wasmparser::Operator;

const VECTOR: i32 = 16;
/// About as much as a processor's vector registers hold.
const LONGEST: i32 = 12 * VECTOR;

/// The length of the short copy that these two instructions make, if they make one.
pub fn length(first: &Operator, second: &Operator) -> Option<i32> {
    match (first, second) {
        (&Operator::I32Const { value: length @ VECTOR..=LONGEST }, Operator::MemoryCopy { .. }) => {
            Some(length)
        }
        _ => None,
    }
}

/// It takes a destination and a source. They may overlap, so it reads all before it writes.
pub fn function(length: i32) -> Function {
    let starts = (0..length).step_by(VECTOR as usize).map(|start| start.min(length - VECTOR));
    let place = |start: i32| MemArg { offset: start as u64, align: 0, memory_index: 0 };
    let places = Vec::from_iter(starts.map(place));
    let mut function = Function::new([]);
    let mut code = function.instructions();
    for &place in &places {
        code.local_get(0).local_get(1).v128_load(place);
    }
    for &place in places.iter().rev() {
        code.v128_store(place);
    }
    code.end();
    function
}
