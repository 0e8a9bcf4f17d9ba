//! Masatsu beside its peers. `cargo xtask bench` prepares what this needs and runs it.

mod chart;
mod crowds;
mod engines;
mod manual;
mod report;
mod rows;
mod scenes;
mod timing;

use anyhow::{Result, bail, ensure};

use report::{Report, table_of_targets};
use rows::ROWS;

fn main() -> Result<()> {
    let (mut write, mut chosen) = (false, Vec::new());
    for argument in std::env::args().skip(1) {
        let (name, only) = argument.split_once(':').unwrap_or((&argument, ""));
        match (name, ROWS.iter().position(|row| row.name == name)) {
            (_, Some(row)) => chosen.push((row, only.to_owned())),
            ("--write", _) => write = true,
            (rows::memory::PROBE, _) => return rows::memory::probe(),
            ("--help" | "-h", _) => {
                println!("{}", usage());
                return Ok(());
            }
            _ => bail!("there is no row `{name}`\n\n{}", usage()),
        }
    }
    let is_whole = engines::WITH_PEERS && chosen.iter().all(|(_, only)| only.is_empty());
    ensure!(is_whole || !write, "--write needs whole rows, with the peers");
    if chosen.is_empty() {
        chosen.extend((0..ROWS.len()).map(|row| (row, String::new())));
    }
    chosen.sort();

    let (mut report, mut failed) = (Report::default(), Vec::new());
    for (row, only) in chosen {
        let row = &ROWS[row];
        report.row = row.name;
        match (row.measure)(&mut report, &only) {
            Ok(table) => {
                println!("{}: {}\n\n{table}", row.name, row.about);
                report.tables.push((row.name, table));
            }
            Err(error) => {
                eprintln!("{}: {error:#}\n", row.name);
                report.targets.retain(|line| line[0] != row.name);
                failed.push(row.name);
            }
        }
    }
    print!("{}", table_of_targets(&report.targets));
    if write {
        manual::update(&report)?;
    }
    ensure!(failed.is_empty(), "could not measure {}", failed.join(", "));
    Ok(())
}

fn usage() -> String {
    let rows = ROWS.iter().map(|row| format!("\n  {:<10}{}", row.name, row.about));
    format!(
        "Usage: cargo xtask bench [ROW[:ONLY]]... [--alone] [--write]\n\n  \
         --alone   Masatsu alone: no peer is built or installed\n  \
         --write   update these rows' figures in docs/performance.md\n  \
         ROW:ONLY  for piles, steered, scaling and node, the lines whose names hold ONLY\n\n\
         Rows (all, by default):{}",
        rows.collect::<String>()
    )
}
