//! Works out how a program reads and prints, from a few runs.

use std::collections::HashMap;

use anyhow::Result;

use super::runner::Run;
use super::trial::SPARE_OUTPUT_BYTES;
use super::{Extent, Setting};
use crate::exercises::layout::{Attempt, Feed, Layout};

/// Out of five. To ask for all would lose the buggy programs, which are the ones that matter.
const MAJORITY: usize = 3;

pub enum Inferred<E: Layout> {
    Fits {
        layout: E,
        /// Whether the program answers and then exits with a status other than 0, as `void main` does.
        has_junk_status: bool,
        is_doubtful: bool,
    },
    /// The most telling of the runs.
    Unfit { layout: E, case: E::Case, run: Run },
}

pub fn infer<E: Layout>(exercise: &E, setting: Setting<'_>) -> Result<Inferred<E>> {
    let mut prober = Prober { setting, runs: HashMap::new(), most_telling: None };
    let attempts = exercise.attempts();
    let first_probe = attempts.first().map(|attempt| attempt.probes[0].clone());
    for attempt in attempts {
        let sent_so = first_probe.as_ref().map(|probe| attempt.guesses[0].layout.feed(probe));
        let ran_away = sent_so
            .and_then(|feed| prober.runs.get(&feed))
            .is_some_and(|run| run.ending.has_run_away());
        if !ran_away && let Some(fit) = prober.fit(attempt)? {
            return Ok(fit);
        }
    }
    let as_given =
        Inferred::Fits { layout: exercise.clone(), has_junk_status: false, is_doubtful: false };
    let is_pinned = exercise.description().is_none_or(|description| description.is_pinned);
    let unfit = prober.most_telling.filter(|_| !is_pinned);
    Ok(unfit.map_or(as_given, |(layout, case, run)| Inferred::Unfit { layout, case, run }))
}

struct Prober<'a, E: Layout> {
    setting: Setting<'a>,
    runs: HashMap<Feed, Run>,
    most_telling: Option<(E, E::Case, Run)>,
}

impl<E: Layout> Prober<'_, E> {
    /// The likeliest guess that explains most of the probes. It runs no more of them than it must.
    fn fit(&mut self, attempt: Attempt<E>) -> Result<Option<Inferred<E>>> {
        let Attempt { probes, mut guesses, is_doubtful } = attempt;
        let sender = guesses[0].layout.clone();
        // For each guess, how the runs that it explains ended.
        let mut hits = vec![Vec::new(); guesses.len()];
        for (probe, still_to_run) in probes.iter().zip((0..probes.len()).rev()) {
            let run = self.run(&sender, probe)?;
            if run.ending.has_run_away() && hits.iter().all(Vec::is_empty) {
                // Another wait would be as long, and as useless.
                return Ok(None);
            }
            if run.ending.is_success() || !(is_doubtful || run.ending.has_run_away()) {
                let explaining = guesses
                    .iter()
                    .zip(&mut hits)
                    .filter(|(it, _)| (it.explains)(probe, &run.stdout));
                explaining.for_each(|(_, hits)| hits.push(run.ending));
            }
            let in_the_running = hits.iter().position(|hits| hits.len() + still_to_run >= MAJORITY);
            let Some(best) = in_the_running else { return Ok(None) };
            if hits[best].len() >= MAJORITY {
                let junk = hits[best].iter().filter(|it| it.is_chosen() && !it.is_success());
                let has_junk_status = 2 * junk.count() > hits[best].len();
                let layout = guesses.swap_remove(best).layout;
                return Ok(Some(Inferred::Fits { layout, has_junk_status, is_doubtful }));
            }
        }
        Ok(None)
    }

    fn run(&mut self, layout: &E, case: &E::Case) -> Result<Run> {
        let feed = layout.feed(case);
        if let Some(run) = self.runs.get(&feed) {
            return Ok(run.clone());
        }
        let Setting { runner, extent, on_progress, .. } = self.setting;
        on_progress("Finding the layout", self.runs.len() as u64, None);
        let mut run = runner.run(&feed, SPARE_OUTPUT_BYTES)?;
        // A first start can be slow, and so can any while other programs are graded.
        if run.ending.time_out().is_some() && (self.runs.is_empty() || extent == Extent::EveryGroup)
        {
            run = runner.run_alone(&feed, SPARE_OUTPUT_BYTES)?;
        }
        // A run that prints numbers got further than one that does not.
        let has_facts = |run: &Run| !layout.read(case, &run.stdout, 1).is_empty();
        if self.most_telling.as_ref().is_none_or(|(.., best)| has_facts(&run) && !has_facts(best)) {
            self.most_telling = Some((layout.clone(), case.clone(), run.clone()));
        }
        self.runs.insert(feed, run.clone());
        Ok(run)
    }
}
