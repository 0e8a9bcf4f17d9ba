//! Rewrites an optimised WebAssembly module in place, to do the same in bytes that gzip better.
//!
//! Long constants that recur become immutable globals, and every function keeps its frame pointer
//! and its floats in the same locals, so that like code is the same bytes. wasm-opt's optimisers
//! undo both. Short copies become calls, which are faster too.

mod copies;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use wasm_encoder::{
    CodeSection, ConstExpr, Function, FunctionSection, GlobalSection, GlobalType, Instruction,
    Module, RawSection, SectionId, ValType,
};
use wasmparser::{FuncType, FunctionBody, Operator, Parser, Payload};

/// It is also the opcode of `local.get`, the commonest byte, and so has the shortest code.
const FRAME_POINTER: u32 = 0x20;
/// A function with no frame has its floats follow that place too, if it has this many.
const LEAST_FLOATS: usize = 3;
/// The globals whose index is one byte.
const MOST_GLOBALS: usize = 128;
/// A constant is worth a global if it takes this many bytes, this many times.
const LEAST_LENGTH: usize = 6;
const LEAST_USES: usize = 4;

/// Each instruction of a function, with its bytes.
type Code<'a> = Vec<(Operator<'a>, &'a [u8])>;

fn main() -> Result<()> {
    let path = std::env::args().nth(1).context("usage: recode MODULE.wasm")?;
    Ok(std::fs::write(&path, recode(&std::fs::read(&path)?)?)?)
}

fn recode(bytes: &[u8]) -> Result<Vec<u8>> {
    let payloads = Parser::new(0).parse_all(bytes).collect::<Result<Vec<_>, _>>()?;
    let (mut signatures, mut types, mut bodies) = (Vec::<FuncType>::new(), Vec::new(), Vec::new());
    let (mut globals, mut imports) = (GlobalSection::new(), 0);
    for payload in &payloads {
        match payload {
            Payload::TypeSection(section) => {
                signatures =
                    section.clone().into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
            }
            Payload::ImportSection(section) => {
                for import in section.clone().into_imports() {
                    let is_function = matches!(import?.ty, wasmparser::TypeRef::Func(_));
                    ensure!(is_function, "the module imports more than functions");
                    imports += 1;
                }
            }
            Payload::FunctionSection(section) => {
                types = section.clone().into_iter().collect::<Result<_, _>>()?;
            }
            Payload::GlobalSection(section) => {
                for global in section.clone().into_iter_with_offsets() {
                    let (start, global) = global?;
                    globals.raw(&bytes[start..global.init_expr.get_binary_reader().range().end]);
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push((body, code(body, bytes)?)),
            _ => {}
        }
    }
    ensure!(!globals.is_empty(), "the module has no stack pointer");

    let shared = share_constants(bodies.iter().map(|(_, code)| code), &mut globals);
    let pairs = bodies.iter().flat_map(|(_, code)| code.windows(2));
    let lengths = BTreeSet::from_iter(pairs.filter_map(|it| copies::length(&it[0].0, &it[1].0)));
    let copiers = BTreeMap::from_iter(lengths.into_iter().zip(imports + bodies.len() as u32..));
    let copying = FuncType::new([wasmparser::ValType::I32; 2], []);
    let copying =
        signatures.iter().position(|it| *it == copying).context("no type suits a copy")?;

    let (mut declarations, mut functions) = (FunctionSection::new(), CodeSection::new());
    for ((body, code), signature) in bodies.iter().zip(types) {
        let arity = signatures[signature as usize].params().len() as u32;
        declarations.function(signature);
        functions.function(&rewrite(body, code, arity, &shared, &copiers)?);
    }
    for &length in copiers.keys() {
        declarations.function(copying as u32);
        functions.function(&copies::function(length));
    }
    let mut module = Module::new();
    for (id, range) in payloads.iter().filter_map(Payload::as_section) {
        match id {
            _ if id == SectionId::Function as u8 => module.section(&declarations),
            _ if id == SectionId::Global as u8 => module.section(&globals),
            _ if id == SectionId::Code as u8 => module.section(&functions),
            _ => module.section(&RawSection { id, data: &bytes[range] }),
        };
    }
    let recoded = module.finish();
    wasmparser::validate(&recoded)?;
    Ok(recoded)
}

fn code<'a>(body: &FunctionBody<'a>, bytes: &'a [u8]) -> Result<Code<'a>> {
    let (mut reader, mut code) = (body.get_operators_reader()?, Vec::new());
    while !reader.eof() {
        let (operator, start) = reader.read_with_offset()?;
        code.push((operator, &bytes[start..reader.original_position()]));
    }
    Ok(code)
}

/// Adds a global for each of the commonest long constants, and gives its index by its instruction.
fn share_constants<'a: 'c, 'c>(
    functions: impl Iterator<Item = &'c Code<'a>>,
    globals: &mut GlobalSection,
) -> BTreeMap<&'a [u8], u32> {
    let mut uses = BTreeMap::new();
    for (operator, bytes) in functions.flatten().filter(|it| it.1.len() >= LEAST_LENGTH) {
        let val_type = match operator {
            Operator::I32Const { .. } => ValType::I32,
            Operator::I64Const { .. } => ValType::I64,
            Operator::F64Const { .. } => ValType::F64,
            Operator::V128Const { .. } => ValType::V128,
            _ => continue,
        };
        uses.entry(*bytes).or_insert((0, val_type)).0 += 1;
    }
    let mut common = Vec::from_iter(uses.into_iter().filter(|(_, it)| it.0 >= LEAST_USES));
    common.sort_by_key(|(_, it)| Reverse(it.0));
    common.truncate(MOST_GLOBALS.saturating_sub(globals.len() as usize));
    let add = |(bytes, (_, val_type)): (&'a [u8], _)| {
        let constant = GlobalType { val_type, mutable: false, shared: false };
        globals.global(constant, &ConstExpr::raw(bytes.iter().copied()));
        (bytes, globals.len() - 1)
    };
    common.into_iter().map(add).collect()
}

fn rewrite(
    body: &FunctionBody,
    code: &Code,
    arity: u32,
    shared: &BTreeMap<&[u8], u32>,
    copiers: &BTreeMap<i32, u32>,
) -> Result<Function> {
    // Each local's old index and its type, in the new order.
    let mut locals = Vec::new();
    for group in body.get_locals_reader()? {
        let (count, val_type) = group?;
        for _ in 0..count {
            locals.push((Some(arity + locals.len() as u32), ValType::try_from(val_type)?));
        }
    }
    let own = frame_pointer(code).and_then(|index| index.checked_sub(arity));
    let floats = locals.iter().filter(|it| it.1 != ValType::I32).count();
    if let Some(place) = FRAME_POINTER.checked_sub(arity)
        && (own.is_some() || floats >= LEAST_FLOATS)
    {
        let unused = (None, ValType::I32);
        let pointer = own.map_or(unused, |own| locals.remove(own as usize));
        // wasm-opt writes locals of one type together, so only whole numbers may come before it.
        let (mut whole, mut others): (Vec<_>, Vec<_>) =
            locals.iter().partition(|it| it.1 == ValType::I32);
        whole.resize(whole.len().max(place as usize), unused);
        whole.insert(place as usize, pointer);
        others.sort_by_key(|it| it.1 != ValType::F64);
        locals = [whole, others].concat();
    }
    let moved = (arity..).zip(&locals).filter_map(|(new, (old, _))| Some(((*old)?, new)));
    let moved = BTreeMap::from_iter(moved);
    let index = |old: &u32| *moved.get(old).unwrap_or(old);

    let mut function = Function::new_with_locals_types(locals.iter().map(|it| it.1));
    let mut code = code.iter().peekable();
    while let Some((operator, bytes)) = code.next() {
        if let Some(length) = code.peek().and_then(|next| copies::length(operator, &next.0)) {
            function.instruction(&Instruction::Call(copiers[&length]));
            code.next();
            continue;
        }
        let instruction = match operator {
            Operator::LocalGet { local_index } => Some(Instruction::LocalGet(index(local_index))),
            Operator::LocalSet { local_index } => Some(Instruction::LocalSet(index(local_index))),
            Operator::LocalTee { local_index } => Some(Instruction::LocalTee(index(local_index))),
            _ => shared.get(bytes).copied().map(Instruction::GlobalGet),
        };
        match instruction {
            Some(instruction) => function.instruction(&instruction),
            None => function.raw(bytes.iter().copied()),
        };
    }
    Ok(function)
}

/// The local that is set to the stack pointer, the first global, less the frame's size.
fn frame_pointer(code: &Code) -> Option<u32> {
    code.windows(4).find_map(|four| match (&four[0].0, &four[3].0) {
        (
            Operator::GlobalGet { global_index: 0 },
            Operator::LocalTee { local_index } | Operator::LocalSet { local_index },
        ) if matches!(four[2].0, Operator::I32Sub | Operator::I32Add) => Some(*local_index),
        _ => None,
    })
}
