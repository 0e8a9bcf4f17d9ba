//! Each of the engine's modules uses only those that `lib.rs` declares before it.

use std::fs;
use std::path::Path;

/// The code in a file, or in all the files of a folder, without comments and tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    lines.filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [line, " "]).collect()
}

/// The first name of each path that `text` starts with: one, or a list in braces.
fn first_names(text: &str) -> Vec<&str> {
    let list = match text.strip_prefix('{') {
        Some(list) => list.split_once('}').unwrap().0.split(',').collect(),
        None => vec![text],
    };
    let names = list.into_iter().map(|path| {
        path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    });
    names.filter(|name| !name.is_empty()).collect()
}

#[test]
fn no_module_uses_a_later_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = code(&source.join("lib.rs"));
    let modules: Vec<_> = root.split(" mod ").skip(1).flat_map(first_names).collect();
    assert!(modules.contains(&"math") && modules.contains(&"world"), "{modules:?}");
    let place_of = |name: &str| {
        let exports = |module: &str| {
            let lists = root.split(&format!(" {module}::")).skip(1).collect::<Vec<_>>();
            lists.into_iter().flat_map(first_names).any(|export| export == name)
        };
        modules.iter().position(|&module| module == name || exports(module)).expect(name)
    };
    for (place, module) in modules.iter().enumerate() {
        let folder = source.join(module);
        let code = code(&if folder.is_dir() { folder } else { folder.with_extension("rs") });
        for name in code.split("crate::").skip(1).flat_map(first_names) {
            assert!(place_of(name) <= place, "{module} uses {name}, which comes later");
        }
    }
}
