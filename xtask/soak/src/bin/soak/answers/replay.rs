//! One scene as both simulators play it, to show where they part.

use masatsu::{Event, EventKind, World};
use masatsu_reference::{self as reference, Outcome};
use masatsu_soak::{Audit, Fault, Trial};

use super::Question;
use super::comparison::endings;
use super::truth::Ending;
use crate::options::Options;

/// How many impacts of each simulator are listed without `--trace`.
const LISTED: usize = 20;

/// Says whether the scene passed.
pub fn replay(question: &Question, options: &Options) -> bool {
    let Question { family, scene, copy, .. } = question;
    println!("{family}: {} bodies, until {:?}", scene.bodies.len(), scene.until);
    println!(
        "its copy is turned {} degrees and moved by {:?}",
        copy.degrees,
        copy.shift.to_array()
    );

    if let Ok(truth) = question.fine_run() {
        print_reference(&truth, options);
    }
    let (world, events, audited) = play(&options.budgeted(question.trial()));
    println!("engine: reached {:.6} after {} impacts", world.time(), world.impacts());
    print_engine_events(&events, options);
    print_endings(endings(&world));
    let (turned, _, turned_audited) = play(&options.budgeted(question.turned_trial()));
    println!(
        "engine, on the copy: reached {:.6} after {} impacts",
        turned.time(),
        turned.impacts()
    );
    print_endings(question.turned_back(&turned));

    let verdict = audited.and(turned_audited).and_then(|()| {
        let comparison = question.compare(&world, &turned);
        match comparison.result {
            Ok(errors) => println!(
                "error: {:.1e}; on the copy, {:.1e}; the reference against itself, {:.1e}",
                errors.engine, errors.engine_turned, errors.reference
            ),
            Err(doubt) => println!("left out: {doubt}"),
        }
        match comparison.paths {
            Some(Ok([plain, turned])) => println!("the path {plain}; on the copy, {turned}"),
            Some(Err(doubt)) => println!("the path is left out: {doubt}"),
            None => {}
        }
        comparison.verdict()
    });
    match &verdict {
        Ok(()) => println!("clean"),
        Err(fault) => println!("{fault}"),
    }
    verdict.is_ok()
}

fn play(trial: &Trial) -> (World, Vec<Event>, Result<(), Fault>) {
    let (mut audit, mut events) = (Audit::new(trial), Vec::new());
    let verdict = audit.play(trial, |stretch| {
        events.extend_from_slice(stretch.events());
        Ok(())
    });
    (audit.world().clone(), events, verdict)
}

fn print_reference(truth: &Outcome, options: &Options) {
    let Outcome { time, steps, pressing_time, .. } = truth;
    println!("reference: reached {time:.6} in {steps} steps, {pressing_time:.6} of it pressing");
    let lines = truth.events.iter().filter_map(|event| {
        let what = match event.kind {
            reference::EventKind::Impact(other, impulse) => {
                format!("hits {other:?}, {impulse:.4e}")
            }
            kind if options.trace => format!("{kind:?}"),
            _ => return None,
        };
        Some(format!("{:.7} body {} {what}", event.time, event.body))
    });
    print_events(lines.collect(), options);
    let ending = |body: &reference::FinalState| Ending {
        position: body.position,
        is_sunk: body.hole.is_some(),
    };
    print_endings(truth.bodies.iter().map(ending).collect());
}

fn print_engine_events(events: &[Event], options: &Options) {
    let lines = events.iter().filter_map(|event| {
        let what = match event.kind {
            EventKind::Impact { other, impulse, .. } => format!("hits {other:?}, {impulse:.4e}"),
            kind if options.trace => format!("{kind:?}"),
            _ => return None,
        };
        Some(format!("{:.7} {} {what}", event.time, event.body))
    });
    print_events(lines.collect(), options);
}

fn print_events(lines: Vec<String>, options: &Options) {
    let listed = if options.trace { lines.len() } else { lines.len().min(LISTED) };
    lines[..listed].iter().for_each(|line| println!("  {line}"));
    if listed < lines.len() {
        println!("  and {} more, which --trace lists", lines.len() - listed);
    }
}

fn print_endings(endings: Vec<Ending>) {
    for (body, Ending { position, is_sunk }) in endings.into_iter().enumerate() {
        let verb = if is_sunk { "sinks" } else { "ends" };
        println!("  body {body} {verb} at {:.7?}", position.to_array());
    }
}
