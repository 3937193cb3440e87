//! Prints what `circle check` found, as text or as JSON.

use std::io::Write;

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use crate::checker::suite::Groups;
use crate::checker::verdict::Verdict;
use crate::commands::shared::cases::CaseFlags;
use crate::commands::shared::report::{self, Reader, Report};
use crate::commands::shared::terminal::note;
use crate::exercises::game::Game;
use crate::io::count::plural;
use crate::io::escape::Escaped;
use crate::io::output::Output;
use crate::io::{duration, json, table};
use crate::source::target::Target;

pub struct Outcome {
    pub game: Game,
    pub groups: Groups,
    pub verdict: Verdict,
    /// This is `None` if a COMMAND was tested.
    pub built: Option<Built>,
}

/// This says which part of the source code was tested.
pub struct Built {
    /// This is `None` if nothing was found to test.
    source: Option<Source>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Source {
    language: &'static str,
    call: Option<String>,
    #[serde(skip)]
    description: String,
}

#[derive(Serialize)]
struct GroupRecord<'a> {
    name: &'static str,
    passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<&'a str>,
}

impl Built {
    pub fn new(target: Option<&Target<'_>>, notes: Vec<String>) -> Self {
        let source = target.map(|target| Source {
            language: target.files()[0].language.name(),
            call: Some(target.called().join(",")).filter(|names| !names.is_empty()),
            description: target.describe(),
        });
        Self { source, notes }
    }
}

pub struct Printer<'a> {
    pub flags: &'a CaseFlags,
    pub subject: Vec<String>,
    /// This is set if the user named just one game.
    pub is_one_game: bool,
}

impl Printer<'_> {
    fn report<'a>(&'a self, Outcome { game, verdict, .. }: &'a Outcome) -> Report<'a> {
        Report {
            game: *game,
            verdict,
            flags: self.flags,
            subject: &self.subject,
            reader: Reader::User,
        }
    }

    pub fn write_text(&self, out: &mut Output, outcomes: &[Outcome]) -> Result<()> {
        for (place, outcome) in outcomes.iter().enumerate() {
            if outcomes.len() > 1 {
                writeln!(
                    out,
                    "{}==== {} ====\n",
                    if place > 0 { "\n" } else { "" },
                    outcome.game.name()
                )?;
            }
            if let Some(built) = &outcome.built {
                write_overview(out, outcome, built)?;
            }
            let (report, verdict) = (self.report(outcome), &outcome.verdict);
            let first_failed = outcome
                .groups
                .names()
                .find(|group| !verdict.group_passed(group))
                .unwrap_or_default();
            if let Some(problem) = report.problem() {
                write!(
                    out,
                    "{}",
                    report.explain_problem("The program could not be tested", &problem)
                )?;
            } else if let Some(problem) = verdict.problem(first_failed) {
                write!(
                    out,
                    "{}",
                    report.explain_problem(
                        &format!("The group {first_failed} could not be run"),
                        problem
                    )
                )?;
            } else if let Some(failure) = verdict.failures.first() {
                write!(out, "{}", report.explain(failure)?)?;
            } else {
                self.write_pass(out, outcome)?;
            }
            report.exit_remark().iter().try_for_each(|remark| write!(out, "\n{remark}"))?;
        }
        Ok(())
    }

    fn write_pass(
        &self,
        out: &mut Output,
        Outcome { groups, verdict, built, .. }: &Outcome,
    ) -> Result<()> {
        let has_time = built.is_some() && verdict.cases_run > 0;
        let slowest = has_time
            .then(|| format!(" The slowest took {}.", duration::two_units(verdict.slowest)));
        writeln!(
            out,
            "Passed {}.{}",
            plural(verdict.cases_run, "case"),
            slowest.unwrap_or_default()
        )?;
        match &groups.left_out[..] {
            [] => {}
            [group] => writeln!(
                out,
                "The group {group} was left out, as it is extra credit. --groups all runs it."
            )?,
            all => writeln!(
                out,
                "These groups are extra credit, and were left out: {}. --groups all runs them.",
                all.join(", ")
            )?,
        }
        let empty = groups
            .with_cases
            .iter()
            .filter(|&&(_, cases)| cases == 0)
            .map(|(name, _)| name)
            .join(", ");
        if !empty.is_empty() {
            writeln!(out, "These groups got no case, so raise --cases to run them: {empty}.")?;
        }
        forgiven_note(verdict).iter().try_for_each(|line| writeln!(out, "{line}"))?;
        if let Some(format) = &verdict.io_format {
            let range = self.flags.input.is_empty().then_some(&format.range);
            writeln!(out, "{}", Escaped(&[&format.text].into_iter().chain(range).join(" ")))?;
        }
        Ok(())
    }

    pub fn write_json(&self, out: &mut Output, outcomes: &[Outcome]) -> Result<()> {
        for outcome in outcomes {
            let remark = self.report(outcome).exit_remark().map(|text| text.trim_end().to_owned());
            let notes = outcome
                .built
                .iter()
                .flat_map(|built| &built.notes)
                .map(|line| Escaped(line).to_string());
            notes.chain(forgiven_note(&outcome.verdict)).chain(remark).for_each(note);
        }
        let mut object = json::Object::begin(out, "check")?;
        if self.is_one_game {
            self.write_fields(&mut object, &outcomes[0])?;
        } else {
            object.field("passed", outcomes.iter().all(|outcome| outcome.verdict.passed()))?;
            object.array("results", |results| {
                outcomes.iter().enumerate().try_for_each(|(place, outcome)| {
                    results.out().write_all(if place > 0 { b"," } else { b"" })?;
                    let mut result = json::Object::begin_inner(results.out())?;
                    self.write_fields(&mut result, outcome)?;
                    result.end()
                })
            })?;
        }
        Ok(object.end()?)
    }

    fn write_fields(
        &self,
        object: &mut json::Object<impl Write>,
        outcome: &Outcome,
    ) -> std::io::Result<()> {
        let Outcome { game, groups, verdict, built } = outcome;
        let is_tested = verdict.untested.is_none();
        object.field("game", game.name())?;
        object.field("passed", verdict.passed())?;
        object.field("cases_run", verdict.cases_run)?;
        if *game == Game::Josephus {
            let format = verdict.io_format.as_ref().filter(|_| is_tested);
            object
                .field("layout", format.map(|format| json::Entries(format.json.iter().cloned())))?;
        }
        let failure = verdict.failures.first().filter(|_| is_tested || built.is_none());
        object.field("failure", failure.map(report::json::record))?;
        object.field("problem", self.report(outcome).problem().map(|problem| problem.text))?;
        let Some(built) = built else { return Ok(()) };
        let group = |name| GroupRecord {
            name,
            passed: verdict.group_passed(name),
            problem: verdict.problem(name).map(|problem| &*problem.text),
        };
        object.field("source", &built.source)?;
        object.field("groups", json::Items(groups.run().map(group)))?;
        object.field("slowest_seconds", verdict.passed().then_some(verdict.slowest.as_secs_f64()))
    }
}

/// Says what was called, and how each group ended.
fn write_overview(
    out: &mut Output,
    Outcome { groups, verdict, .. }: &Outcome,
    built: &Built,
) -> Result<()> {
    let Some(source) = &built.source else { return Ok(()) };
    writeln!(out, "Checking {}.", Escaped(&source.description))?;
    built.notes.iter().try_for_each(|line| writeln!(out, "{}", Escaped(line)))?;
    writeln!(out)?;
    if verdict.untested.is_some() {
        return Ok(());
    }
    let result = |group| match (verdict.failure(group), verdict.problem(group)) {
        (Some(failure), _) => format!("failed: {}", report::failure::reason(failure)),
        (_, Some(problem)) => format!("not run: {}", problem.cause()),
        _ => "passed".to_owned(),
    };
    let mut rows = groups
        .run()
        .map(|group| vec![group.to_owned(), Escaped(&result(group)).to_string()])
        .collect_vec();
    table::align(&mut rows, 2);
    rows.iter().try_for_each(|row| writeln!(out, "  {}", row.join("  ").trim_end()))?;
    Ok(writeln!(out)?)
}

fn forgiven_note(verdict: &Verdict) -> Option<String> {
    let cases = plural(verdict.forgiven, "case");
    (verdict.forgiven > 0).then(|| {
        format!("{cases} timed out at first, but passed on a second run. That is not counted as a failure.")
    })
}
