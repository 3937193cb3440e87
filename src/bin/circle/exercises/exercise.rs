//! What the checker needs to know about a game.

use std::io::{self, Write};

use anyhow::Result;

use super::random::Random;
use crate::io::input::Input;

/// Random cases grow to this size and stay there, so that a naive program answers at once.
pub const FULL_SIZE: usize = 50;

/// The longest right output of a case.
const MAX_OUTPUT_MIB: usize = 16;

pub trait Exercise {
    type Case: Clone;
    type Mistake: Copy + PartialEq + 'static;

    /// The well-known mistakes that can earn a hint.
    const MISTAKES: &[Self::Mistake];

    /// Small cases with names, each aimed at a kind of bug.
    fn edge_cases(&self) -> Vec<(String, Self::Case)>;

    /// A case whose length grows with `size`, from 1 to [`FULL_SIZE`].
    fn random_case(&self, random: &mut Random, size: usize) -> Self::Case;

    fn read_case(&self, input: &mut Input) -> Result<Self::Case>;

    /// Simpler cases to try in place of one whose output goes wrong after `right_lines` lines, the
    /// boldest first. Each must be strictly simpler, so that shrinking ends.
    fn simpler(&self, case: &Self::Case, right_lines: usize) -> impl Iterator<Item = Self::Case>;

    /// Writes the right output, with the code that `circle` itself uses.
    fn write_right(&self, case: &Self::Case, out: &mut impl Write) -> Result<()>;

    /// Writes the output of a program that makes all of `mistakes`.
    fn write_mistaken(
        &self,
        case: &Self::Case,
        mistakes: &[Self::Mistake],
        out: &mut impl Write,
    ) -> Result<()>;

    fn hint(&self, mistake: Self::Mistake) -> &'static str;

    fn right_output(&self, case: &Self::Case) -> Result<String> {
        let mut out = Capped { bytes: Vec::new(), cap: MAX_OUTPUT_MIB << 20 };
        self.write_right(case, &mut out)?;
        Ok(String::from_utf8(out.bytes)?)
    }

    /// `None` if it would be longer than `cap` bytes: a mistake can make a game endless.
    fn mistaken_output(
        &self,
        case: &Self::Case,
        mistakes: &[Self::Mistake],
        cap: usize,
    ) -> Option<String> {
        let mut out = Capped { bytes: Vec::new(), cap };
        self.write_mistaken(case, mistakes, &mut out).ok()?;
        String::from_utf8(out.bytes).ok()
    }
}

/// How a program is told a case, and where its output says the facts.
pub trait Layout<Case> {
    /// What the report calls the things that [`Self::read`] yields.
    const COMPARED: &str = "line";

    /// The case as the program gets it.
    fn input(&self, case: &Case) -> String;

    /// The parts of an output that count.
    fn read<'a>(&self, output: &'a str) -> impl Iterator<Item = &'a str> {
        output.trim_end().lines().map(str::trim_end)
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

struct Capped {
    bytes: Vec<u8>,
    cap: usize,
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.cap {
            return Err(io::Error::other(format!(
                "its right output is over the limit of {MAX_OUTPUT_MIB} MiB"
            )));
        }
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
