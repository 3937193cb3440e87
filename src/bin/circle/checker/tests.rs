//! The whole checker, with closures in place of processes.

use std::process::ExitStatus;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::Result;
use circle::nochoice::Ace;

use super::runner::{Ending, Run, Runner};
use super::suite::{AnySuite, Choice, Suite};
use super::verdict::{Standing, Verdict};
use super::{Extent, Setting};
use crate::exercises::exercise::Membership;
use crate::exercises::facts::Facts;
use crate::exercises::josephus::{Josephus, Pins, Range};
use crate::exercises::layout::{Feed, Layout};
use crate::exercises::list::List;
use crate::exercises::nochoice::NoChoice;
use crate::exercises::survivor::Survivor;
use crate::io::input::Input;

/// A program that prints what the closure makes of its input, or hangs for `None`.
impl<F: Fn(&Feed) -> Option<String> + Sync> Runner for F {
    fn run(&self, feed: &Feed, _: usize) -> Result<Run> {
        let (ending, stdout) = match self(feed) {
            Some(stdout) => (Ending::Exited(ExitStatus::default()), stdout),
            None => (Ending::StillRunning(Duration::from_secs(5)), String::new()),
        };
        Ok(Run { ending, stdout, stderr: String::new() })
    }
}

fn examine(exercise: &impl Layout, cases: u64, runner: &dyn Runner) -> Verdict {
    let choice = Choice { groups: &[], is_for_files: false, is_loose: false, cases, seed: 0 };
    let setting =
        Setting { runner, jobs: 1, extent: Extent::FirstFailure, on_progress: &|_, _, _| {} };
    Suite::generated(exercise.clone(), &choice).unwrap().examine(setting).unwrap()
}

fn output<E: Layout>(exercise: &E, mistakes: &[E::Mistake], feed: &Feed) -> String {
    let mut input = Input::new(String::new(), std::io::Cursor::new(feed.words().join(" ")), false);
    let (case, mut facts) = (exercise.read_case(&mut input).unwrap(), Facts::default());
    exercise.state(&case, mistakes, &mut facts).unwrap();
    facts.text().to_owned()
}

fn josephus() -> Josephus {
    Josephus::new(Range { max_n: 50, max_k: 60, k: None }, false, Pins::default())
}

/// A mistake that makes a program derail has no one output, so it is only held to get no other hint.
fn assert_mistakes_are_found_and_named<E: Layout>(exercise: &E) {
    for mistake in exercise.mistakes() {
        let verdict =
            examine(exercise, 100, &|feed: &Feed| Some(output(exercise, &[mistake], feed)));
        let text = exercise.hint(mistake).text;
        let finding = verdict.findings.first().unwrap_or_else(|| panic!("missed: {text}"));
        let hint = finding.hint.as_ref().map(|hint| &hint.text);
        assert!(hint.map_or(text.contains("only once"), |hint| *hint == text), "{text} {hint:?}");
    }
}

#[test]
fn every_known_mistake_is_found_and_named() {
    assert_mistakes_are_found_and_named(&List);
    assert_mistakes_are_found_and_named(&NoChoice { ace: Ace::Low, players: None });
    assert_mistakes_are_found_and_named(&Survivor { structure: None });
    let pins = Pins { first_number: Some(1), ..Pins::default() };
    assert_mistakes_are_found_and_named(&Josephus::new(josephus().range, false, pins));
}

#[test]
fn every_case_is_inside_its_group() {
    fn assert_inside<E: Layout>(exercise: &E) {
        for (&(name, group), seed) in itertools::iproduct!(E::GROUPS, 0..4) {
            for (case_name, case) in exercise.cases(group, seed, 60) {
                let input = exercise.feed(&case).stdin;
                assert_eq!(
                    exercise.membership(group, &case),
                    Membership::Inside,
                    "{name} {case_name} {input}"
                );
            }
        }
    }
    assert_inside(&List);
    assert_inside(&NoChoice { ace: Ace::High, players: None });
    assert_inside(&Survivor { structure: None });
    assert_inside(&Josephus::new(Range { max_n: 999, max_k: 70, k: None }, false, Pins::default()));
}

#[test]
fn a_usual_program_is_recognised_in_three_runs() {
    let runs = AtomicUsize::new(0);
    let verdict = examine(&josephus(), 1, &|feed: &Feed| {
        runs.fetch_add(1, Relaxed);
        Some(output(&josephus(), &[], feed))
    });
    assert_eq!((verdict.findings.len(), runs.into_inner()), (0, 3 + 1));
}

#[test]
fn shrinking_waits_for_few_time_outs() {
    let time_outs = AtomicUsize::new(0);
    let verdict = examine(&List, 100, &|feed: &Feed| {
        let hangs = feed.stdin.matches("add").count() > 9;
        time_outs.fetch_add(hangs.into(), Relaxed);
        (!hangs).then(|| output(&List, &[], feed))
    });
    assert_eq!(verdict.findings[0].standing, Standing::SmallestFound);
    // The failure and the shrunk case twice each, and the budget's four, of which one is the latter.
    assert!(time_outs.into_inner() <= 7);
}
