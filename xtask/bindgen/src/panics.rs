//! Drops the wording of panics from a module that has no panic hook, where it is never seen.
//!
//! A check that fails traps at once, and whatever only its message needed is blanked. The module
//! must have been linked with `--emit-relocs`, which says what refers to what.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Result, ensure};
use wasmparser::{
    ExternalKind, FunctionBody, KnownCustom, Linking, Operator, Parser, Payload, RelocationType,
    SymbolInfo,
};

/// The sections that `--emit-relocs` adds.
pub const LINKING_SECTIONS: [&str; 3] = ["linking", "reloc.CODE", "reloc.DATA"];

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

/// A `core::panic::Location` is the address and length of a path, a line and a column.
const LOCATION_SIZE: usize = 16;

/// Some bytes of the module.
type Part = Range<usize>;

/// Zeros cost nothing to download, and in code they are the instruction that traps.
pub fn blank(module: &[u8]) -> Result<Vec<u8>> {
    let mut map = Map::read(module)?;
    ensure!(!map.panics.is_empty(), "the module has no symbol named as a panic");
    let wording = [map.ways_to_a_panic()?, map.locations(module)].concat();
    for part in &wording {
        map.references.extract_if(part.clone(), |_, _| true).for_each(drop);
    }
    let mut blanked = module.to_vec();
    map.symbols.iter().for_each(|part| blanked[part.clone()].fill(0));
    // Constants may overlap, so those in use are put back.
    map.in_use().for_each(|part| blanked[part.clone()].copy_from_slice(&module[part]));
    wording.into_iter().for_each(|part| blanked[part].fill(0));
    Ok(blanked)
}

#[derive(Default)]
struct Map<'a> {
    /// By their indices, which count the imports too.
    functions: BTreeMap<u32, FunctionBody<'a>>,
    exports: Vec<u32>,
    panics: BTreeSet<u32>,
    /// Each symbol's constant, or its function without the closing `end`.
    symbols: Vec<Part>,
    /// The symbol that is referred to at each place.
    references: BTreeMap<usize, usize>,
}

impl<'a> Map<'a> {
    fn read(module: &'a [u8]) -> Result<Self> {
        let (mut map, mut function) = (Self::default(), 0);
        let (mut sections, mut segments) = (Vec::new(), Vec::new());
        for payload in Parser::new(0).parse_all(module) {
            let payload = payload?;
            sections.extend(payload.as_section().map(|(_, range)| range.start));
            match payload {
                // Rust imports nothing but functions.
                Payload::ImportSection(imports) => function = imports.count(),
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        map.exports
                            .extend((export.kind == ExternalKind::Func).then_some(export.index));
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    map.functions.insert(function, body);
                    function += 1;
                }
                Payload::DataSection(section) => {
                    for segment in section {
                        let segment = segment?;
                        segments.push(segment.range.end - segment.data.len());
                    }
                }
                Payload::CustomSection(section) => match section.as_known() {
                    KnownCustom::Linking(linking) => {
                        for subsection in linking {
                            let Linking::SymbolTable(symbols) = subsection? else { continue };
                            for symbol in symbols {
                                map.add(symbol?, &segments);
                            }
                        }
                    }
                    KnownCustom::Reloc(relocations) => {
                        let start = sections[relocations.section_index() as usize];
                        for entry in relocations.entries() {
                            let entry = entry?;
                            if entry.ty != RelocationType::TypeIndexLeb {
                                let place = start + entry.offset as usize;
                                map.references.insert(place, entry.index as usize);
                            }
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        Ok(map)
    }

    fn add(&mut self, symbol: SymbolInfo, segments: &[usize]) {
        let part = match symbol {
            SymbolInfo::Func { index, name, .. } => {
                self.panics.extend(name.is_some_and(is_panic).then_some(index));
                self.function(index)
            }
            SymbolInfo::Data { symbol: Some(constant), .. } if constant.size > 0 => {
                let start = segments[constant.index as usize] + constant.offset as usize;
                start..start + constant.size as usize
            }
            _ => 0..0,
        };
        self.symbols.push(part);
    }

    fn function(&self, index: u32) -> Part {
        self.functions.get(&index).map_or(0..0, |body| body.range().start..body.range().end - 1)
    }

    /// Each call of a panic, with the code that runs straight into it.
    fn ways_to_a_panic(&self) -> Result<Vec<Part>> {
        use Operator::*;
        let mut ways = Vec::new();
        for body in self.functions.values() {
            let mut code = body.get_operators_reader()?;
            let mut start = code.original_position();
            while !code.eof() {
                match code.read()? {
                    Call { function_index } if self.panics.contains(&function_index) => {
                        ways.push(start..code.original_position());
                    }
                    Block { .. }
                    | Loop { .. }
                    | If { .. }
                    | Else
                    | End
                    | Br { .. }
                    | BrIf { .. } => {}
                    BrTable { .. } | Return | Call { .. } | CallIndirect { .. } => {}
                    _ => continue,
                }
                start = code.original_position();
            }
        }
        Ok(ways)
    }

    /// The places in the source that are handed to functions which may panic.
    fn locations(&self, module: &[u8]) -> Vec<Part> {
        let is_path = |&symbol: &usize| module[self.symbols[symbol].clone()].ends_with(b".rs\0");
        let is_location = |part: &&Part| {
            part.len() == LOCATION_SIZE && self.references.get(&part.start).is_some_and(is_path)
        };
        self.symbols.iter().filter(is_location).cloned().collect()
    }

    /// What the exports lead to.
    fn in_use(&self) -> impl Iterator<Item = Part> {
        let mut left = Vec::from_iter(self.exports.iter().map(|&export| self.function(export)));
        let mut seen = BTreeSet::new();
        std::iter::from_fn(move || {
            let part = left.pop()?;
            let new = self.references.range(part.clone()).filter(|it| seen.insert(*it.1));
            left.extend(new.map(|(_, &symbol)| self.symbols[symbol].clone()));
            Some(part)
        })
    }
}

fn is_panic(symbol: &str) -> bool {
    let name = format!("{:#}", rustc_demangle::demangle(symbol));
    let is_in = |library: &str| name.trim_start_matches('<').starts_with(library);
    (is_in("core") && name.contains("::panicking::"))
        || ((is_in("core") || is_in("alloc")) && PANICS.iter().any(|end| name.ends_with(end)))
}
