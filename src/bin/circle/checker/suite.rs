//! The cases of one check: generated, or read from the user's files.

use crate::exercises::exercise::{Exercise, generate};

pub enum Suite<'a, E: Exercise> {
    Generated { exercise: &'a E, seed: u64, cases: u64 },
    Given(Vec<(String, E::Case)>),
}

impl<E: Exercise> Suite<'_, E> {
    pub fn len(&self) -> u64 {
        match self {
            Self::Generated { cases, .. } => *cases,
            Self::Given(cases) => cases.len() as u64,
        }
    }

    /// Each case with its name.
    pub fn cases(&self) -> Box<dyn Iterator<Item = (String, E::Case)> + '_> {
        match *self {
            Self::Generated { exercise, seed, cases } => {
                Box::new(generate(exercise, seed).take(cases as usize))
            }
            Self::Given(ref cases) => Box::new(cases.iter().cloned()),
        }
    }
}
