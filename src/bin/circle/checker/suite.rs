//! Chooses the groups of one check, and gives their cases: generated, or read from the user's files.

use anyhow::{Context, Result, bail, ensure};
use itertools::{Either, Itertools};

use super::compare::first_difference;
use crate::exercises::exercise::{Exercise, FORMAT, Presence};
use crate::exercises::facts::Facts;
use crate::process::run::Run;

/// The cases of `--input` form this group.
pub const GIVEN: &str = "input";

pub struct Suite<E: Exercise> {
    pub(super) exercise: E,
    pub(super) groups: Groups,
    cases: Cases<E>,
}

enum Cases<E: Exercise> {
    Generated(CaseOptions),
    Given(Vec<(String, E::Case)>),
}

/// What the flags say about generated cases, apart from their groups.
#[derive(Clone, Copy, Default)]
pub struct CaseOptions {
    pub is_for_files: bool,
    pub has_source: bool,
    pub is_loose: bool,
    pub cases: u64,
    pub seed: u64,
}

#[derive(Clone, Default)]
pub struct Groups {
    /// These groups run in this order. Each has a name and a number of cases.
    pub with_cases: Vec<(&'static str, u64)>,
    /// These groups come last, and have no cases of their own.
    pub others: Vec<&'static str>,
    /// These groups are extra credit, and were not asked for.
    pub left_out: Vec<&'static str>,
    /// These groups are extra credit, whether or not they run.
    pub extra_credit: Vec<&'static str>,
}

pub(super) struct NamedCase<E: Exercise> {
    pub group: &'static str,
    pub name: String,
    pub case: E::Case,
}

impl Groups {
    pub fn names(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.with_cases.iter().map(|&(name, _)| name).chain(self.others.iter().copied())
    }

    /// Names the groups that are judged. With very few cases, some groups get none.
    pub fn run(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.names().filter(|&name| !self.with_cases.contains(&(name, 0)))
    }

    /// Tells whether any case may copy or destroy an object.
    pub fn may_copy(&self) -> bool {
        self.names().any(|name| name == GIVEN || self.extra_credit.contains(&name))
    }

    fn choose<E: Exercise>(exercise: &E, wanted: &[&str], options: CaseOptions) -> Result<Self> {
        let with_cases = E::GROUPS.iter().map(|&(name, group)| (name, exercise.presence(group)));
        let all = with_cases.chain(exercise.other_groups(options.has_source)).collect_vec();
        let names = all.iter().map(|&(name, _)| name).collect_vec();
        if let Some(unknown) = wanted.iter().find(|&name| *name != "all" && !names.contains(name)) {
            bail!("there is no group \"{unknown}\"; expected {} or all", names.join(", "));
        }
        let is_named = |name| wanted.contains(&name);
        let is_default = wanted.is_empty();
        let mut groups = Self::default();
        for (place, (name, presence)) in all.into_iter().enumerate() {
            groups.extra_credit.extend((presence == Presence::ExtraCredit).then_some(name));
            match presence {
                Presence::RuledOutBy(flags) => {
                    ensure!(!is_named(name), "the group {name} is ruled out by {flags}")
                }
                Presence::ExtraCredit if is_default => groups.left_out.push(name),
                Presence::NotExportedByDefault if options.is_for_files && !is_named(name) => {}
                _ if !(is_default || is_named("all") || is_named(name)) => {}
                _ if name == FORMAT && options.is_loose => {}
                _ if place < E::GROUPS.len() => groups.with_cases.push((name, 0)),
                _ => groups.others.push(name),
            }
        }
        let shares = groups.with_cases.len() as u64;
        for (place, (_, cases)) in (0..).zip(&mut groups.with_cases) {
            *cases = options.cases / shares + u64::from(place < options.cases % shares);
        }
        if shares == 0 && (groups.others.is_empty() || groups.others.contains(&FORMAT)) {
            bail!("the group format has no cases of its own; name another group too");
        }
        Ok(groups)
    }
}

impl<E: Exercise> Suite<E> {
    /// `wanted` has names of groups, or `all`. If it is empty, the usual groups run. This fails only if it
    /// names a group that cannot run.
    pub fn generated(exercise: E, wanted: &[&str], options: CaseOptions) -> Result<Self> {
        let groups = Groups::choose(&exercise, wanted, options)?;
        Ok(Self { exercise, groups, cases: Cases::Generated(options) })
    }

    /// Returns the options only if source code is tested on generated cases.
    pub(super) fn options_for_source(&self) -> Option<CaseOptions> {
        match self.cases {
            Cases::Generated(options) if options.has_source => Some(options),
            _ => None,
        }
    }

    pub fn given(exercise: E, cases: Vec<(String, E::Case)>, is_loose: bool) -> Self {
        let has_format =
            !is_loose && exercise.other_groups(false).iter().any(|group| group.0 == FORMAT);
        let groups = Groups {
            with_cases: vec![(GIVEN, cases.len() as u64)],
            others: Vec::from_iter(has_format.then_some(FORMAT)),
            ..Groups::default()
        };
        Self { exercise, groups, cases: Cases::Given(cases) }
    }

    /// Takes the exercise as an argument, because the limits depend on what a program prints.
    pub(super) fn check_limits_of(&self, exercise: &E) -> Result<()> {
        if let Cases::Generated(_) = self.cases {
            return exercise.check_limits();
        }
        let mut cases = self.cases(exercise, &self.groups.with_cases, 0);
        cases.try_for_each(|case| case.expected(exercise).map(drop))
    }

    /// Every second random case also depends on `salt`. So a table of answers changes its own questions.
    pub(super) fn cases<'a>(
        &'a self,
        exercise: &'a E,
        groups: &'a [(&'static str, u64)],
        salt: u64,
    ) -> impl Iterator<Item = NamedCase<E>> + Send {
        groups.iter().flat_map(move |&(group, count)| {
            let cases = match &self.cases {
                Cases::Given(cases) => Either::Left(cases.iter().cloned()),
                &Cases::Generated(CaseOptions { seed, .. }) => {
                    let group =
                        E::group_named(group).expect("it was chosen from the exercise's groups");
                    let [plain, salted] =
                        [seed, seed ^ salt].map(|it| exercise.cases(group, it, count as usize));
                    let cases = plain.step_by(2).interleave(salted.skip(1).step_by(2));
                    Either::Right(cases.map(|(name, case)| (name.to_owned(), case)))
                }
            };
            cases.map(move |(name, case)| NamedCase { group, name, case })
        })
    }
}

/// Tells whether a saved `output` is a right one for `case`.
pub fn is_right_output<E: Exercise>(exercise: &E, case: &E::Case, output: String) -> Result<bool> {
    let has_its_words = |layout: &E| {
        layout.expected(case).is_ok_and(|it| it.printed().eq(output.split_whitespace()))
    };
    if let layouts @ [_, ..] = &exercise.layouts()[..] {
        return Ok(layouts.iter().any(has_its_words));
    }
    let (expected, run) = (exercise.expected(case)?, Run { stdout: output, ..Run::default() });
    Ok(first_difference(&expected, &exercise.find_facts(case, &run, expected.len())).is_none())
}

impl<E: Exercise> NamedCase<E> {
    pub fn expected(&self, exercise: &E) -> Result<Facts> {
        exercise.expected(&self.case).with_context(|| format!("cannot use {} as a case", self.name))
    }
}
