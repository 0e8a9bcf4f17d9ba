//! Runs each release's command lines, and looks for the output fields that it had.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use serde::Deserialize;
use serde_json::Value;

/// One entry of a release's `calls.json`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Call {
    arguments: String,
    #[serde(default)]
    status: i32,
    /// Among those that [`list_fields`] finds in the JSON printed.
    #[serde(default)]
    fields: Vec<String>,
    /// How what it prints must begin.
    #[serde(default)]
    begins: String,
    /// Files that it must write, each with how it must begin.
    #[serde(default)]
    writes: Vec<(String, String)>,
}

/// Lists `.bodies[].name: string` for each value, and `.bodies[].name = puck` too for a string.
fn list_fields(value: &Value, path: &str, fields: &mut BTreeSet<String>) {
    match value {
        Value::Object(members) => {
            for (key, member) in members {
                list_fields(member, &format!("{path}.{key}"), fields);
            }
        }
        Value::Array(items) => {
            for item in items {
                list_fields(item, &format!("{path}[]"), fields);
            }
        }
        Value::String(text) => {
            fields.extend([format!("{path}: string"), format!("{path} = {text}")])
        }
        Value::Number(_) => fields.extend([format!("{path}: number")]),
        Value::Bool(_) => fields.extend([format!("{path}: boolean")]),
        Value::Null => fields.extend([format!("{path}: null")]),
    }
}

fn check(call: &Call, folder: &Path) {
    let label = format!("masatsu {}", call.arguments);
    let output = Command::new(env!("CARGO_BIN_EXE_masatsu"))
        .args(call.arguments.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(call.status), "{label}: {err}");

    if !call.fields.is_empty() {
        let mut found = BTreeSet::new();
        list_fields(&serde_json::from_str(&out).expect(&label), "", &mut found);
        let lost: Vec<_> = call.fields.iter().filter(|field| !found.contains(*field)).collect();
        assert!(lost.is_empty(), "{label} no longer prints {lost:#?}");
    }
    assert!(out.starts_with(&call.begins), "{label} begins with {:?}", out.lines().next());
    for (name, start) in &call.writes {
        let bytes = fs::read(folder.join(name)).expect(&label);
        assert!(String::from_utf8_lossy(&bytes).starts_with(start), "{label}: {name}");
    }
}

fn check_release(release: &str) {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released");
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(released.join(release).join("command")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let calls = fs::read_to_string(folder.path().join("calls.json")).unwrap();
    for call in serde_json::from_str::<Vec<Call>>(&calls).unwrap() {
        check(&call, folder.path());
    }
}

#[test]
fn the_command_lines_of_release_0_1_still_work() {
    check_release("0.1");
}
