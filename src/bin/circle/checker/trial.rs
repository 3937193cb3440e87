//! One run of the program on one case, and the judgement on it.

use std::sync::Arc;

use anyhow::Result;

use super::Checker;
use super::compare::{Difference, first_difference};
use super::runner::{Ending, Run};
use super::verdict::Failure;
use crate::exercises::facts::Facts;
use crate::exercises::layout::Layout;

/// Room for prompts and menus on top of twice the right output.
pub const SPARE_OUTPUT_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub struct Trial<C> {
    pub case: C,
    pub facts: Arc<Facts>,
    pub run: Run,
    pub difference: Option<Difference>,
    /// `None` for a pass.
    pub failure: Option<Failure>,
}

impl<E: Layout> Checker<'_, E> {
    pub(super) fn try_case(&self, case: E::Case, facts: Arc<Facts>) -> Result<Trial<E::Case>> {
        let run = self.setting.runner.run(&self.exercise.feed(&case), max_output(&facts))?;
        Ok(self.judge(case, facts, run))
    }

    /// A time-out may be the fault of other checks' programs, so they wait for this run.
    pub(super) fn try_again(&self, trial: &Trial<E::Case>) -> Result<Trial<E::Case>> {
        let (case, facts) = (trial.case.clone(), trial.facts.clone());
        if trial.failure != Some(Failure::Timeout) {
            return self.try_case(case, facts);
        }
        let run = self.setting.runner.run_alone(&self.exercise.feed(&case), max_output(&facts))?;
        Ok(self.judge(case, facts, run))
    }

    pub(super) fn judge(&self, case: E::Case, facts: Arc<Facts>, run: Run) -> Trial<E::Case> {
        let (in_output, difference) = self.compare(&case, &facts, &run.stdout).unzip();
        let failure = match run.ending {
            ending if ending.is_success() || (ending.is_chosen() && !self.judges_status) => {
                in_output
            }
            Ending::Exited(_) => Some(Failure::Crash),
            Ending::StillRunning(_) | Ending::LeftChild(_) => Some(Failure::Timeout),
            Ending::Flooded(_) => Some(Failure::TooMuchOutput),
        };
        // If a program is cut short, its wording is beside the point.
        let difference =
            difference.filter(|_| in_output != Some(Failure::Format) || in_output == failure);
        Trial { case, facts, run, difference, failure }
    }

    fn compare(
        &self,
        case: &E::Case,
        facts: &Facts,
        output: &str,
    ) -> Option<(Failure, Difference)> {
        let read = || self.exercise.read(case, output, facts.len());
        if !E::HAS_FORMAT {
            return first_difference(facts, &read()).map(|it| (Failure::WrongOutput, it));
        }
        let in_letters = first_difference(facts, &self.exercise.read_exactly(output));
        // An optional fact that is not there to the letter may be there in other words, and wrong.
        if in_letters.is_none() && !facts.has_optional() {
            return None;
        }
        let seen = read();
        if let Some(in_facts) = first_difference(facts, &seen) {
            // Where both stop at the same place, the whole line says more than the fact in it.
            let is_same = |it: &Difference| it.line == in_facts.line && it.actual.is_some();
            return Some((Failure::WrongOutput, in_letters.filter(is_same).unwrap_or(in_facts)));
        }
        let in_letters = in_letters?;
        let before =
            seen.iter().take_while(|seen| in_letters.start.is_none_or(|it| seen.start < it));
        let reworded = before.enumerate().find(|(_, seen)| !seen.is_exact());
        let difference = reworded.map_or(in_letters.clone(), |(line, seen)| Difference {
            line: line + 1,
            right_facts: (line..facts.len())
                .find(|&it| facts.get(it) == Some(&seen.fact))
                .unwrap_or(line),
            expected: Some(seen.fact.to_string()),
            actual: Some(seen.said.to_owned()),
            start: Some(seen.start),
        });
        Some((Failure::Format, difference))
    }
}

impl<C> Trial<C> {
    /// Whether the program got to the end, so that its output shows what rules it follows.
    pub fn is_complete(&self) -> bool {
        !self.failure.is_some_and(Failure::is_cut_short)
    }

    /// Whether it got to the end with the right facts.
    pub fn is_right(&self) -> bool {
        matches!(self.failure, None | Some(Failure::Format))
    }

    pub fn right_facts(&self) -> usize {
        self.difference.as_ref().map_or(self.facts.len(), |difference| difference.right_facts)
    }

    /// Whether many like it may be kept, and read again and again.
    pub fn is_light(&self) -> bool {
        self.run.stdout.len().max(self.facts.text().len()) <= 1 << 16
    }
}

fn max_output(facts: &Facts) -> usize {
    2 * facts.text().len() + SPARE_OUTPUT_BYTES
}
