//! One run of the program on one case, and the judgement on it.

use anyhow::Result;
use serde::Serialize;

use super::Checker;
use super::runner::{Ending, Run};
use crate::exercises::exercise::{Exercise, Layout};

/// Room for prompts and menus on top of twice the right output.
const SPARE_OUTPUT_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    WrongOutput,
    Crash,
    Timeout,
    TooMuchOutput,
}

/// The first place at which two outputs differ. `None` is a side that has ended.
#[derive(Clone)]
pub struct Difference {
    /// From 1, among the lines that are compared.
    pub line: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

#[derive(Clone)]
pub struct Trial<C> {
    pub case: C,
    pub run: Run,
    pub difference: Option<Difference>,
    /// `None` for a pass.
    pub failure: Option<Failure>,
}

impl<E: Exercise, L: Layout<E::Case>> Checker<'_, E, L> {
    pub(super) fn try_case(&self, case: E::Case) -> Result<Trial<E::Case>> {
        let expected = self.exercise.right_output(&case)?;
        let run =
            self.runner.run(self.layout.input(&case), 2 * expected.len() + SPARE_OUTPUT_BYTES)?;
        let difference =
            first_difference(self.layout.read(&expected), self.layout.read(&run.stdout));
        let failure = match run.ending {
            Ending::Exited(status) if status.success() => {
                difference.as_ref().map(|_| Failure::WrongOutput)
            }
            Ending::Exited(_) => Some(Failure::Crash),
            Ending::StillRunning(_) | Ending::LeftChild(_) => Some(Failure::Timeout),
            Ending::Flooded(_) => Some(Failure::TooMuchOutput),
        };
        Ok(Trial { case, run, difference, failure })
    }
}

impl<C> Trial<C> {
    /// Whether the program got to the end, so that its output shows what rules it follows.
    pub fn is_complete(&self) -> bool {
        matches!(self.failure, None | Some(Failure::WrongOutput))
    }
}

fn first_difference<'a>(
    mut expected: impl Iterator<Item = &'a str>,
    mut actual: impl Iterator<Item = &'a str>,
) -> Option<Difference> {
    (1..)
        .map(|line| (line, expected.next(), actual.next()))
        .take_while(|(_, expected, actual)| expected.is_some() || actual.is_some())
        .find(|(_, expected, actual)| expected != actual)
        .map(|(line, expected, actual)| Difference {
            line,
            expected: expected.map(str::to_owned),
            actual: actual.map(str::to_owned),
        })
}
