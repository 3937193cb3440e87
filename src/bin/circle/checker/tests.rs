//! The whole checker, with closures in place of processes.

#[path = "../../../../tests/support/faults.rs"]
mod faults;
#[path = "../../../../tests/programs/student/in_process.rs"]
mod student;

#[cfg(unix)]
use std::os::unix::process::ExitStatusExt;
#[cfg(windows)]
use std::os::windows::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::Result;
use circle::nochoice::Ace;
use itertools::Itertools;

use self::faults::Fault;
use super::AnySuite;
use super::suite::{CaseOptions, Suite};
use super::trial::Settings;
use super::verdict::{ShownCase, Verdict};
use crate::exercises::exercise::{Exercise, Membership};
use crate::exercises::facts::Facts;
use crate::exercises::josephus::Josephus;
use crate::exercises::josephus::format::Given;
use crate::exercises::josephus::range::Range;
use crate::exercises::list::List;
use crate::exercises::nochoice::NoChoice;
use crate::exercises::survivor::Survivor;
use crate::io::input::Input;
use crate::process::run::{Ending, ProgramInput, Run};
use crate::process::runner::{Runner, Terms};

impl<F: Fn(&ProgramInput) -> Run + Send + Sync> Runner for F {
    fn run(&self, input: &ProgramInput, _: Terms) -> Result<Run> {
        Ok(self(input))
    }
}

fn check(exercise: &impl Exercise, cases: u64, runner: &dyn Runner) -> Verdict {
    let suite =
        Suite::generated(exercise.clone(), &[], CaseOptions { cases, ..CaseOptions::default() })
            .unwrap();
    suite.check(runner, Settings::USUAL).unwrap()
}

/// Acts as a program that makes `mistakes`. Where they may make it crash, it does crash.
fn run<E: Exercise>(exercise: &E, mistakes: &[E::Mistake], input: &ProgramInput) -> Run {
    let mut facts = Facts::default();
    exercise.add_output(&case_of(exercise, input), mistakes, &mut facts).unwrap();
    printing(facts.text().to_owned(), !facts.may_crash)
}

fn case_of<E: Exercise>(exercise: &E, input: &ProgramInput) -> E::Case {
    let mut words = Input::new(String::new(), std::io::Cursor::new(input.words().join(" ")), false);
    exercise.read_case(&mut words).unwrap()
}

fn printing(stdout: String, ends_well: bool) -> Run {
    let status = ExitStatus::from_raw(if ends_well { 0 } else { 6 });
    Run { ending: Ending::Exited(status), stdout, ..Run::default() }
}

/// The student's program shares no code with the exercises, so its faults are not only the known mistakes.
fn assert_faults_cost_their_groups(game: &str, exercise: &impl Exercise, faults: &[Fault]) {
    let student = |quirk| {
        move |input: &ProgramInput| {
            let (stdout, ends_well) =
                student::run(game, quirk, &input.stdin.split_whitespace().collect_vec());
            printing(stdout, ends_well)
        }
    };
    let options = CaseOptions { cases: 100, ..CaseOptions::default() };
    let suite = Suite::generated(exercise.clone(), &["all"], options).unwrap();
    for (&(fault, groups, hint), is_grading) in faults.iter().cartesian_product([false, true]) {
        let verdict =
            suite.check(&student(fault), Settings { is_grading, ..Settings::USUAL }).unwrap();
        let mut failed =
            verdict.outcomes.iter().filter(|(_, outcome)| !outcome.is_passed()).map(|it| &it.0);
        assert_eq!(failed.join(" "), groups, "{fault}");

        let failure = verdict.failures().next().unwrap();
        let given = failure.hint.as_ref().map_or("", |hint| &hint.text);
        assert!(given.contains(hint) && given.is_empty() == hint.is_empty(), "{fault}: {given}");

        let shown = vec![(String::new(), case_of(exercise, &failure.input))];
        let shown = Suite::given(exercise.clone(), shown, false);
        let passes = |quirk| shown.check(&student(quirk), Settings::USUAL).unwrap().passed();
        assert!(!passes(fault) && passes("taciturn"), "{fault}");
    }
}

#[test]
fn each_list_fault_costs_just_its_groups_on_a_case_that_right_programs_pass() {
    assert_faults_cost_their_groups("list", &List::default(), faults::LIST);
}

#[test]
fn each_nochoice_fault_costs_just_its_groups_on_a_case_that_right_programs_pass() {
    let exercise = NoChoice { ace: Ace::Low, players: None };
    assert_faults_cost_their_groups("nochoice", &exercise, faults::NOCHOICE);
}

#[test]
fn each_menu_fault_costs_just_its_groups_on_a_case_that_right_programs_pass() {
    assert_faults_cost_their_groups("survivor", &Survivor::new(None), faults::SURVIVOR);
}

fn assert_mistakes_are_found_and_named<E: Exercise>(exercise: &E) {
    for (mistake, wanted) in exercise.mistakes() {
        let verdict =
            check(exercise, 100, &|input: &ProgramInput| run(exercise, &[mistake], input));
        let hint = verdict.failures().next().and_then(|failure| failure.hint.as_ref());
        assert_eq!(
            hint.map(|hint| &hint.text),
            Some(&wanted.text),
            "{}",
            std::any::type_name::<E>()
        );
    }
}

#[test]
fn every_known_mistake_of_an_assignment_is_found_and_named() {
    assert_mistakes_are_found_and_named(&List::default());
    assert_mistakes_are_found_and_named(&NoChoice { ace: Ace::Low, players: None });
    assert_mistakes_are_found_and_named(&Survivor::new(None));
}

#[test]
fn every_known_mistake_of_josephus_code_is_found_and_named() {
    let given = Given { first_number: Some(1), ..Given::default() };
    assert_mistakes_are_found_and_named(&Josephus::new(Range::USUAL, false, given));
}

#[test]
fn every_case_is_inside_its_group() {
    fn assert_inside<E: Exercise>(exercise: &E) {
        for (&(name, group), seed) in itertools::iproduct!(E::GROUPS, 0..4) {
            for (case_name, case) in exercise.cases(group, seed, 60) {
                let input = exercise.program_input(&case).stdin;
                assert_eq!(
                    exercise.membership(group, &case),
                    Membership::Inside,
                    "{name} {case_name} {input}"
                );
            }
        }
    }
    assert_inside(&List::default());
    assert_inside(&NoChoice { ace: Ace::High, players: None });
    assert_inside(&Survivor::new(None));
    let range = Range { max_n: 999, max_k: 70, k: None };
    assert_inside(&Josephus::new(range, false, Given::default()));
}

#[test]
fn a_usual_program_is_recognised_in_three_runs() {
    let runs = AtomicUsize::new(0);
    let josephus = Josephus::new(Range::USUAL, false, Given::default());
    let verdict = check(&josephus, 1, &|input: &ProgramInput| {
        runs.fetch_add(1, Relaxed);
        run(&josephus, &[], input)
    });
    assert_eq!((verdict.failures().count(), runs.into_inner()), (0, 3 + 1));
}

#[test]
fn shrinking_waits_for_few_time_outs() {
    let time_outs = AtomicUsize::new(0);
    let options = CaseOptions { cases: 20, ..CaseOptions::default() };
    let suite = Suite::generated(List::default(), &["add"], options).unwrap();
    let runner = |input: &ProgramInput| {
        let hangs = input.stdin.matches("add").count() > 9;
        time_outs.fetch_add(hangs.into(), Relaxed);
        let ending = Ending::TimedOut(Duration::from_secs(5));
        if hangs { Run { ending, ..Run::default() } } else { run(&List::default(), &[], input) }
    };
    let verdict = suite.check(&runner, Settings::USUAL).unwrap();
    assert_eq!(verdict.failures().next().unwrap().shown, ShownCase::SmallestFound);
    // The failure, the budget's four, and the run that asks for the stack.
    assert!(time_outs.into_inner() <= 6);
}

#[test]
fn work_that_fails_every_case_does_not_run_each_of_them_twice() {
    let runs = AtomicUsize::new(0);
    let verdict = check(&List::default(), 1000, &|input: &ProgramInput| {
        runs.fetch_add(1, Relaxed);
        Run { stdout: format!("[{},0,0]", input.stdin.len()), ..Run::default() }
    });
    assert!(verdict.outcome("format").is_some_and(|outcome| outcome.failure().is_some()));
    assert!((1000..1500).contains(&runs.load(Relaxed)), "{runs:?}");
}
