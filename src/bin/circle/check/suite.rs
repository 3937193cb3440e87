//! The cases of one check: generated, or read from the user's files.

use std::path::Path;

use anyhow::{Context, Result};

use super::args::Args;
use super::exercise::{Exercise, FULL_SIZE};
use crate::input::Input;
use crate::random::Random;

pub enum Suite<'a, E: Exercise> {
    Generated { exercise: &'a E, seed: u64, cases: u64 },
    Given(Vec<(String, E::Case)>),
}

impl<'a, E: Exercise> Suite<'a, E> {
    /// Reads every file now, so that a bad one is reported before anything runs.
    pub fn new(exercise: &'a E, args: &Args) -> Result<Self> {
        if args.input.is_empty() {
            return Ok(Self::Generated { exercise, seed: args.seed, cases: args.cases });
        }
        args.input.iter().map(|path| read(exercise, path)).collect::<Result<_>>().map(Self::Given)
    }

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

/// The edge cases, and then random ones without end.
pub fn generate<E: Exercise>(exercise: &E, seed: u64) -> impl Iterator<Item = (String, E::Case)> {
    let mut random = Random::new(seed);
    let random_case = move |number: usize| {
        ("random".to_owned(), exercise.random_case(&mut random, number.min(FULL_SIZE)))
    };
    exercise.edge_cases().into_iter().chain((1..).map(random_case))
}

fn read<E: Exercise>(exercise: &E, path: &Path) -> Result<(String, E::Case)> {
    let case = exercise.read_case(&mut Input::open(Some(path))?)?;
    exercise
        .right_output(&case)
        .with_context(|| format!("cannot use {} as a case", path.display()))?;
    let stem = path.file_stem().filter(|&stem| stem != "-");
    Ok((stem.map_or("stdin".into(), |stem| stem.to_string_lossy().into_owned()), case))
}
