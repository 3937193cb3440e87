//! Names the well-known mistake behind a failure, if the evidence leaves no doubt.
//!
//! One small case proves little: "ace high" and "lowest card wins" give the same output for an ace
//! against a 2. So a *theory*, a few mistakes made together, must explain the passes, the failure, and
//! probes: further cases, on some of which it predicts a failure, and on some a pass.

use std::collections::HashMap;

use anyhow::Result;
use itertools::Itertools;

use super::Checker;
use super::budget::Budget;
use super::compare::first_difference;
use super::trial::Trial;
use crate::exercises::exercise::{Hint, Presence};
use crate::exercises::facts::Facts;
use crate::exercises::layout::Layout;

const MAX_MISTAKES: usize = 3;
const PROBES_THAT_SHOULD_FAIL: usize = 8;
const PROBES_THAT_SHOULD_PASS: usize = 4;
/// How many predicted failures must come true.
const CONFIRMATIONS: usize = 2;
const CANDIDATES_IN_A_GROUP: usize = 30;
/// Lets about two probes time out.
const MAX_RUNS: u128 = 200;

impl<E: Layout> Checker<'_, E> {
    pub(super) fn hint(
        &self,
        failure: &Trial<E::Case>,
        group: Option<E::Group>,
        earlier: &[&Trial<E::Case>],
    ) -> Result<Option<Hint>> {
        if !failure.is_light() {
            return Ok(None);
        }
        (self.setting.on_progress)("Looking for a hint", 0, None);
        let of_size = |size| self.exercise.mistakes().into_iter().combinations(size);
        let mut theories = (1..=MAX_MISTAKES).flat_map(of_size).collect_vec();
        theories.retain(self.explains(failure, failure));
        // A probe that crashes where the failure did not has met some other bug.
        let is_evidence = |trial: &Trial<E::Case>| trial.is_complete() || !failure.is_complete();
        for trial in earlier.iter().filter(|trial| trial.is_light()) {
            theories.retain(self.explains(trial, failure));
        }

        let mut has_played = earlier.iter().any(|trial| self.shows_play(trial));
        let (mut failing, mut passing, mut confirmations) = (0, 0, 0);
        let mut budget = Budget::new(MAX_RUNS);
        for case in self.candidates(group) {
            if theories.is_empty() || budget.is_spent() {
                break;
            }
            if earlier.iter().chain([&failure]).any(|trial| trial.case == case) {
                continue;
            }
            let facts = self.exercise.facts(&case)?;
            let should_fail = !simplest(&theories).all(self.fits(&case, facts.text(), false));
            let (count, most) = match should_fail {
                true => (&mut failing, PROBES_THAT_SHOULD_FAIL),
                false => (&mut passing, PROBES_THAT_SHOULD_PASS),
            };
            *count += 1;
            if *count <= most {
                let probe = self.try_case(case, facts.into())?;
                budget.charge(&probe.run);
                if is_evidence(&probe) {
                    theories.retain(self.explains(&probe, failure));
                    confirmations += usize::from(!probe.is_right());
                    has_played |= self.shows_play(&probe);
                }
            }
            if failing >= PROBES_THAT_SHOULD_FAIL && passing >= PROBES_THAT_SHOULD_PASS {
                break;
            }
        }

        let agreed = simplest(&theories).map(|it| self.advice(it, failure)).all_equal_value().ok();
        Ok(agreed
            .filter(|hint| has_played && confirmations >= CONFIRMATIONS && !hint.text.is_empty()))
    }

    /// Whether the program says any fact.
    pub(super) fn shows_play(&self, trial: &Trial<E::Case>) -> bool {
        !self.exercise.read(&trial.case, &trial.run.stdout, trial.facts.len()).is_empty()
    }

    /// Cases of the failing group first, since the others may meet other bugs.
    fn candidates(&self, own: Option<E::Group>) -> impl Iterator<Item = E::Case> {
        let is_usual = |&group: &E::Group| self.exercise.presence(group) == Presence::Usual;
        let others = E::GROUPS.iter().map(|&(_, group)| group).filter(is_usual);
        let groups = own.into_iter().chain(others.filter(move |&group| Some(group) != own));
        groups
            .flat_map(|it| self.exercise.cases(it, 0, CANDIDATES_IN_A_GROUP))
            .map(|(_, case)| case)
    }

    /// A test of whether a theory gives `output`. Thousands are put to one output, which is read only
    /// once for each number of facts.
    fn fits<'a>(
        &'a self,
        case: &'a E::Case,
        output: &'a str,
        may_derail: bool,
    ) -> impl FnMut(&Vec<E::Mistake>) -> bool {
        let mut readings = HashMap::new();
        move |theory| {
            let mut facts = Facts::up_to(2 * output.len() + (1 << 16));
            if self.exercise.state(case, theory, &mut facts).is_err() {
                return false;
            } else if facts.derails {
                return may_derail;
            }
            let read = || self.exercise.read(case, output, facts.len());
            first_difference(&facts, readings.entry(facts.len()).or_insert_with(read)).is_none()
        }
    }

    /// To derail is to do anything at all, so that is only believed of a `failure` that was cut short.
    fn explains<'a>(
        &'a self,
        trial: &'a Trial<E::Case>,
        failure: &Trial<E::Case>,
    ) -> impl FnMut(&Vec<E::Mistake>) -> bool {
        self.fits(&trial.case, &trial.run.stdout, !trial.is_right() && !failure.is_complete())
    }

    /// The hints for those mistakes of `theory` that show in `failure`, and the flags for them all.
    fn advice(&self, theory: &[E::Mistake], failure: &Trial<E::Case>) -> Hint {
        let mut explains = self.explains(failure, failure);
        let shows = |mistake: &&E::Mistake| {
            let others = theory.iter().copied().filter(|other| other != *mistake).collect_vec();
            !explains(&others)
        };
        let hint = |&mistake: &E::Mistake| self.exercise.hint(mistake);
        let text = theory.iter().filter(shows).map(|it| hint(it).text).join(" ");
        let flags = theory.iter().map(|it| Some(hint(it).flags).filter(|flags| !flags.is_empty()));
        Hint { text, flags: flags.collect::<Option<Vec<_>>>().unwrap_or_default().concat() }
    }
}

/// The theories with the fewest mistakes, which come first.
fn simplest<M>(theories: &[Vec<M>]) -> impl Iterator<Item = &Vec<M>> {
    theories.iter().take_while(|theory| theory.len() == theories[0].len())
}
