//! Writes a run's figures into the manual, between `<!-- bench:NAME -->` and `<!-- /bench -->`.

use std::fs;
use std::ops::Range;
use std::process::Command;

use anyhow::{Context, Result};

use crate::report::{Report, table_of_targets};
use crate::rows::ROWS;
use crate::{chart, scenes};

/// The rows that give the chart a panel each. It is redrawn when all of them were measured.
const CHARTED: [&str; 5] = ["break", "crowd", "pool", "piles", "steered"];

/// Replaces the figures of the rows that were measured, and keeps the rest.
pub fn update(report: &Report) -> Result<()> {
    let docs = scenes::repository().join("docs");
    let path = docs.join("performance.md");
    let mut page = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
    let is_measured = |row: &str| report.tables.iter().any(|table| table.0 == row);

    let rank = |line: &[String]| ROWS.iter().position(|row| row.name == line[0]);
    let mut targets: Vec<Vec<String>> = (page[block(&page, "targets")?].lines())
        .map(|line| line.trim_matches('|').split('|').map(|cell| cell.trim().into()).collect())
        .filter(|line: &Vec<String>| rank(line).is_some() && !is_measured(&line[0]))
        .chain(report.targets.iter().cloned())
        .collect();
    // Memory is measured first, but is not the headline.
    targets.sort_by_key(|line| (line[0] == "memory", rank(line)));

    let tables = report.tables.iter().map(|(name, table)| (*name, table.to_string()));
    let summary = [("targets", table_of_targets(&targets).to_string()), ("machine", machine())];
    for (name, text) in tables.chain(summary) {
        page.replace_range(block(&page, name)?, &format!("\n{text}\n"));
    }
    fs::write(&path, page)?;
    println!("\nWrote docs/performance.md");
    if CHARTED.into_iter().all(is_measured) {
        fs::write(docs.join("performance.svg"), chart::draw(&report.panels))?;
        println!("Wrote docs/performance.svg");
    }
    Ok(())
}

fn block(page: &str, name: &str) -> Result<Range<usize>> {
    let opening = format!("<!-- bench:{name} -->\n");
    let start = page.find(&opening).with_context(|| format!("the page lacks {opening}"))?;
    let length = page[start..].find("<!-- /bench -->").context("the page lacks <!-- /bench -->")?;
    Ok(start + opening.len()..start + length)
}

fn machine() -> String {
    let details = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = details.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let processor = model.map_or(std::env::consts::ARCH, |(_, name)| name);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let version = Command::new("rustc").arg("--version").output().map(|output| output.stdout);
    let version = String::from_utf8(version.unwrap_or_default()).unwrap_or_default();
    let rust = version.split_whitespace().nth(1).unwrap_or("unknown");
    format!(
        "Measured on {cores} cores of {processor}, on {}, with Rust {rust}.\n",
        std::env::consts::OS
    )
}
