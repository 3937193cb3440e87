//! Names the known mistake behind a failure, if the evidence leaves no doubt.
//!
//! One small case proves little: "ace high" and "lowest card wins" give the same output for an ace
//! against a 2. So a *theory*, which is a few mistakes made together, must explain the passes, the
//! failure, and some further cases. It predicts a failure on some of those, and a pass on others.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use itertools::Itertools;

use super::compare::first_difference;
use super::shrink::Budget;
use super::trial::{Judge, Trial};
use crate::exercises::exercise::Exercise;
use crate::exercises::facts::{Facts, FoundFact};
use crate::exercises::hint::Hint;
use crate::process::runner::unless_problem;

const MAX_MISTAKES: usize = 3;
const CASES_THAT_SHOULD_FAIL: usize = 8;
const CASES_THAT_SHOULD_PASS: usize = 4;
/// At least this many of the predicted failures must happen.
const CONFIRMATIONS: usize = 2;
const CASES_FROM_A_GROUP: usize = 30;
/// This many cases of each group are tried, to see whether a program is wrong only in a weak spot.
const CASES_AROUND_A_WEAK_SPOT: usize = 12;
/// A mistake can make a game endless. Only small outputs are explained, so this is room enough.
const MAX_THEORY_BYTES: usize = 1 << 17;
/// This lets about two cases time out.
const MAX_RUNS: u128 = 200;

/// `earlier` holds the cases that passed, and the one that `failure` was shrunk from.
pub fn find<E: Exercise>(
    judge: &Judge<'_, E>,
    failure: &Trial<E::Case>,
    group: Option<E::Group>,
    earlier: &[&Trial<E::Case>],
) -> Result<Option<Hint>> {
    (judge.settings.on_progress)("Looking for a hint", 0, None);
    let search = Search { judge, failure, earlier };
    if failure.has_small_output() {
        let is_related = |case: &E::Case| judge.exercise.use_the_same_code(&failure.case, case);
        let has_other_code = !search.further_cases(group).all(|case| is_related(&case));
        if let Some(hint) = search.known_mistakes(group, &|_| true)? {
            return Ok(Some(hint));
        } else if has_other_code && let Some(hint) = search.known_mistakes(group, &is_related)? {
            return Ok(Some(hint));
        } else if let Some(hint) = search.weak_spot()? {
            return Ok(Some(hint));
        }
    }
    Ok(E::IF_SILENT.filter(|_| failure.finished() && !search.has_seen_facts()).map(Hint::new))
}

struct Search<'a, E: Exercise> {
    judge: &'a Judge<'a, E>,
    failure: &'a Trial<E::Case>,
    earlier: &'a [&'a Trial<E::Case>],
}

impl<'a, E: Exercise> Search<'a, E> {
    /// Only the cases that `count` are evidence.
    fn known_mistakes(
        &self,
        group: Option<E::Group>,
        counts: &dyn Fn(&E::Case) -> bool,
    ) -> Result<Option<Hint>> {
        let Self { judge, failure, earlier } = *self;
        let known = judge.exercise.mistakes();
        let of_size = |size| known.iter().map(|&(mistake, _)| mistake).combinations(size);
        // Several mistakes together can make almost every case crash, and then they explain any crash.
        let most = if failure.finished()
            || failure.difference.as_ref().is_some_and(|it| it.actual.is_some())
        {
            MAX_MISTAKES
        } else {
            1
        };
        let mut theories = (1..=most).flat_map(of_size).collect_vec();
        let evidence = [&failure].into_iter().chain(earlier);
        for trial in evidence.filter(|trial| trial.has_small_output() && counts(&trial.case)) {
            theories.retain(self.explains(trial));
        }

        let mut has_facts = self.has_seen_facts();
        let (mut failing, mut passing, mut confirmations) = (0, 0, 0);
        let (mut budget, mut answers) = (Budget::new(MAX_RUNS), HashSet::new());
        for case in self.further_cases(group).filter(counts) {
            let has_enough = failing >= CASES_THAT_SHOULD_FAIL && passing >= CASES_THAT_SHOULD_PASS;
            if has_enough || theories.is_empty() || budget.is_spent() {
                break;
            }
            let expected = judge.exercise.expected(&case)?;
            let should_pass =
                simplest(&theories).all(self.gives(&case, |_| as_found(&expected), false));
            let (count, most) = match should_pass {
                true => (&mut passing, CASES_THAT_SHOULD_PASS),
                false => (&mut failing, CASES_THAT_SHOULD_FAIL),
            };
            *count += 1;
            if *count > most {
                continue;
            }
            let trial = judge.try_case(case, expected)?;
            budget.charge(&trial.run);
            // If this case crashes and the failure did not, it has met some other bug.
            if trial.finished() || !failure.finished() {
                theories.retain(self.explains(&trial));
                confirmations += usize::from(!trial.is_right());
                let found =
                    judge.exercise.find_facts(&trial.case, &trial.run, trial.expected.len());
                answers.insert(found.into_iter().map(|found| found.fact).join("\n"));
                has_facts |= judge.prints_any_fact(&trial);
            }
        }

        // Other groups may meet other bugs, so there only a pass counts against a theory.
        for other in judge.exercise.usual_groups().filter(|&other| Some(other) != group) {
            let mut wrong = 0;
            for (_, case) in
                judge.exercise.cases(other, 0, CASES_AROUND_A_WEAK_SPOT).filter(|it| counts(&it.1))
            {
                let expected = judge.exercise.expected(&case)?;
                if wrong == CONFIRMATIONS || theories.is_empty() || budget.is_spent() {
                    break;
                } else if simplest(&theories).all(self.gives(&case, |_| as_found(&expected), false))
                {
                    continue;
                }
                let Some(trial) = unless_problem(judge.try_case(case, expected))? else { break };
                budget.charge(&trial.run);
                if trial.is_right() {
                    theories.retain(self.explains(&trial));
                }
                wrong += 1;
            }
        }

        // Some mistakes together always give the same answer, but so does code that does nothing.
        let is_confirmed = has_facts && answers.len() > 1 && confirmations >= CONFIRMATIONS;
        let agreed = simplest(&theories).map(|theory| self.hint(theory, &known)).all_equal_value();
        Ok(agreed.ok().filter(|hint| is_confirmed && !hint.text.is_empty()))
    }

    /// Names the fewest weak spots outside which the program passes every case that is tried.
    fn weak_spot(&self) -> Result<Option<Hint>> {
        let Self { judge, failure, .. } = *self;
        let (spots, mut budget) = (judge.exercise.weak_spots(), Budget::new(MAX_RUNS));
        let mut results =
            self.earlier.iter().map(|trial| (trial.case.clone(), trial.is_right())).collect_vec();
        'spots: for chosen in (1..=spots.len()).flat_map(|size| spots.iter().combinations(size)) {
            let is_outside = |case: &E::Case| !chosen.iter().any(|spot| (spot.contains)(case));
            let Some(own) = chosen.iter().find(|spot| (spot.contains)(&failure.case)) else {
                continue;
            };
            let groups = judge.exercise.usual_groups();
            let cases =
                groups.flat_map(|group| judge.exercise.cases(group, 0, CASES_AROUND_A_WEAK_SPOT));
            for case in cases.map(|(_, case)| case).filter(is_outside) {
                if results.iter().any(|(case, is_right)| !is_right && is_outside(case)) {
                    continue 'spots;
                } else if budget.is_spent() {
                    return Ok(None);
                } else if results.iter().all(|(known, _)| *known != case) {
                    let trial = judge.try_case(case.clone(), judge.exercise.expected(&case)?)?;
                    budget.charge(&trial.run);
                    results.push((case, trial.is_right()));
                }
            }
            let outside = results.iter().filter(|(case, _)| is_outside(case)).collect_vec();
            if outside.len() >= CASES_AROUND_A_WEAK_SPOT
                && outside.iter().all(|(_, is_right)| *is_right)
            {
                let when = chosen.iter().map(|spot| spot.when).join(" or ");
                let Hint { text: cause, flags } = own.usual_cause.clone();
                let text = format!(
                    "It was right in every game that was tried, except where {when}. {cause}"
                );
                return Ok(Some(Hint { text, flags }));
            }
        }
        Ok(None)
    }

    fn has_seen_facts(&self) -> bool {
        self.earlier.iter().any(|trial| self.judge.prints_any_fact(trial))
    }

    /// Gives cases that have not run yet. The failing group is first, as others may meet other bugs.
    fn further_cases(&self, own: Option<E::Group>) -> impl Iterator<Item = E::Case> {
        let exercise = &self.judge.exercise;
        let groups =
            own.into_iter().chain(exercise.usual_groups().filter(move |&group| Some(group) != own));
        let cases = groups.flat_map(|group| exercise.cases(group, 0, CASES_FROM_A_GROUP));
        let is_new = |case: &E::Case| {
            self.earlier.iter().chain([&self.failure]).all(|trial| trial.case != *case)
        };
        cases.map(|(_, case)| case).filter(is_new)
    }

    /// Returns a test of whether a theory gives the facts that `read` finds. Thousands of theories are
    /// tested, so an output is read only once for each number of facts.
    fn gives<'b>(
        &'b self,
        case: &'b E::Case,
        read: impl Fn(usize) -> Vec<FoundFact<'b>>,
        accepts_crash: bool,
    ) -> impl FnMut(&Vec<E::Mistake>) -> bool {
        let (exercise, mut readings) = (&self.judge.exercise, HashMap::new());
        move |theory| {
            let mut facts = Facts::up_to(MAX_THEORY_BYTES);
            if exercise.add_output(case, theory, &mut facts).is_err() {
                return false;
            } else if facts.may_crash {
                return accepts_crash;
            }
            let found = readings.entry(facts.len()).or_insert_with(|| read(facts.len()));
            first_difference(&facts, found).is_none()
        }
    }

    /// A theory that predicts a crash fits any output, so it is believed only if the program did crash.
    /// No known mistake makes a program hang.
    fn explains<'b>(&'b self, trial: &'b Trial<E::Case>) -> impl FnMut(&Vec<E::Mistake>) -> bool {
        let read = |wanted| self.judge.exercise.find_facts(&trial.case, &trial.run, wanted);
        let has_crashed = !self.failure.finished() && !self.failure.run.ending.was_stopped();
        self.gives(&trial.case, read, !trial.is_right() && has_crashed)
    }

    /// The text starts with the mistakes that show in the failure. If there is none, it is empty.
    fn hint(&self, theory: &[E::Mistake], known: &[(E::Mistake, Hint)]) -> Hint {
        let mut explains = self.explains(self.failure);
        let made = known.iter().filter(|(mistake, _)| theory.contains(mistake));
        let (shown, others): (Vec<_>, Vec<_>) = made.clone().partition(|(mistake, _)| {
            !explains(&theory.iter().copied().filter(|other| other != mistake).collect())
        });
        let has_flags = made.clone().all(|(_, hint)| !hint.flags.is_empty());
        let flags = made.filter(|_| has_flags).flat_map(|(_, hint)| hint.flags.clone());
        let named = shown.iter().chain(others.iter().filter(|_| !shown.is_empty()));
        Hint { text: named.map(|(_, hint)| &hint.text).unique().join(" "), flags: flags.collect() }
    }
}

/// The theories are in order of size, so those with the fewest mistakes come first.
fn simplest<M>(theories: &[Vec<M>]) -> impl Iterator<Item = &Vec<M>> {
    theories.iter().take_while(|theory| theory.len() == theories[0].len())
}

/// Gives the facts as a right program's would be found.
fn as_found(facts: &Facts) -> Vec<FoundFact<'_>> {
    facts.printed().map(|fact| FoundFact::exactly(fact, 0)).collect()
}
