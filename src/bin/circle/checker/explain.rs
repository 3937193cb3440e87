//! Turns a failed case into a finding.

use anyhow::Result;
use itertools::Itertools;

use super::examine::{Examination, Judged};
use super::trial::Trial;
use super::verdict::{Failure, Finding, Standing};
use crate::exercises::exercise::Hint;
use crate::exercises::layout::Layout;

/// How much of the right output a finding has.
const RIGHT_PLAY_BYTES: usize = 200;

impl<E: Layout> Examination<'_, E> {
    pub fn explain(
        &self,
        Judged { part, number, name, trial, repeats }: Judged<'_, E>,
    ) -> Result<Finding> {
        // A program that hangs in every group is waited for in only one.
        let has_hung_before = trial.failure == Some(Failure::Timeout) && self.has_hung();
        let (shown, standing) = match (repeats, has_hung_before) {
            (false, _) => (trial.clone(), Standing::DoesNotRepeat),
            (true, true) => (trial.clone(), Standing::SmallestFound),
            (true, false) => self.checker.shrink(&trial, part.group)?,
        };
        let hint = if shown.is_right() {
            Some(Hint::new(
                "The play is right, and only the wording or spacing differs.",
                &["--loose"],
            ))
        } else if repeats
            && !has_hung_before
            && self.verdict.layout.as_ref().is_none_or(|it| !it.is_doubtful)
        {
            self.hint(&shown, &trial, part.group)?
        } else {
            None
        };
        Ok(Finding { number, case_name: name, hint, ..self.finding(part.name, shown, standing) })
    }

    fn hint(
        &self,
        shrunk: &Trial<E::Case>,
        first: &Trial<E::Case>,
        group: Option<E::Group>,
    ) -> Result<Option<Hint>> {
        let earlier = self.passes.iter().chain([first]).collect_vec();
        let hint = self.checker.hint(shrunk, group, &earlier)?;
        let is_silent = || !earlier.iter().any(|trial| self.checker.shows_play(trial));
        Ok(hint.or_else(|| E::IF_SILENT.filter(|_| is_silent()).map(|text| Hint::new(text, &[]))))
    }

    /// No group can pass if the program cannot be read.
    pub fn fail_unread(&mut self, trial: Trial<E::Case>) {
        let groups = self.suite.parts.iter().map(|part| part.name);
        let finding = |group| self.finding(group, trial.clone(), Standing::Unread);
        self.verdict.findings = groups.map(finding).collect();
    }

    fn finding(&self, group: &'static str, trial: Trial<E::Case>, standing: Standing) -> Finding {
        let mut room = RIGHT_PLAY_BYTES;
        let backwards = (0..=trial.right_facts()).rev().filter_map(|index| trial.facts.get(index));
        let mut right_play = backwards
            .take_while_inclusive(|fact| {
                room = room.saturating_sub(fact.len() + 1);
                room > 0
            })
            .collect_vec();
        if right_play.len() < trial.facts.len().min(trial.right_facts() + 1) {
            right_play.push("...");
        }
        Finding {
            kind: trial.failure.unwrap_or(Failure::WrongOutput),
            group,
            number: 0,
            case_name: "layout".to_owned(),
            standing,
            feed: self.checker.exercise.feed(&trial.case),
            right_play: right_play.into_iter().rev().join(E::SEPARATOR),
            run: trial.run,
            difference: trial.difference,
            compared: E::COMPARED,
            hint: None,
        }
    }
}
