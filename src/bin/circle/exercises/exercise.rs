//! Says what the checker needs to know about a game: its cases, their right outputs, and known mistakes.

use anyhow::Result;

use super::account::Account;
use super::facts::{Facts, FoundFact};
use super::finding::{Finding, Ruling};
use super::game::Game;
use super::hint::Hint;
use super::random::Random;
use crate::io::input::Input;
use crate::io::json::Record;
use crate::nodes::story::{Effect, Step, Suspect};
use crate::process::call::{Call, Class};
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::Problem;

/// A program fails this group if it prints the right facts in the wrong words.
pub const FORMAT: &str = "format";
/// Code fails this group if it uses arrays or collections.
pub const COLLECTIONS: &str = "collections";
/// Random cases grow to this size and stay there, so that a naive program answers at once.
const FULL_SIZE: usize = 50;

/// This runs the tested program once.
pub type Probe<'a> = &'a mut dyn FnMut(&ProgramInput) -> Result<Run>;

pub trait Exercise: Clone + Send + Sync {
    type Case: Clone + PartialEq + Send + Sync;
    /// A group's cases test one skill, and avoid the other skills as far as they can.
    type Group: Copy + PartialEq + Send + Sync + 'static;
    type Mistake: Copy + PartialEq + Sync;

    const GAME: Game;
    /// The groups run in this order.
    const GROUPS: &[(&str, Self::Group)];
    /// This stands between the facts in an expected output.
    const SEPARATOR: &str = "\n";
    /// This is the hint for a program that prints no fact at all.
    const IF_SILENT: Option<&str> = None;

    fn presence(&self, _: Self::Group) -> Presence {
        Presence::Usual
    }

    /// Lists the groups that have no cases of their own. Some exist only for source code.
    fn other_groups(&self, has_source: bool) -> Vec<(&'static str, Presence)> {
        let names = [FORMAT].into_iter().chain(has_source.then_some(COLLECTIONS));
        names.map(|name| (name, Presence::Usual)).collect()
    }

    /// Looks for what no case can show, in a group that has no cases or has passed them all.
    fn inspect(&self, _: &str, _: Probe<'_>) -> Result<Option<Finding>> {
        Ok(None)
    }

    /// Judges the structure that a group asks for, if it asks for one. The first text names its owner.
    fn rule(&self, _: &str, _: Probe<'_>) -> Result<Option<(&'static str, Ruling)>> {
        Ok(None)
    }

    /// Lists the groups that must pass before a group of extra credit can.
    fn needs(&self, _: &str) -> Vec<&'static str> {
        Vec::new()
    }

    /// Finds what fails a group in any run of a class, whichever group the run is for.
    fn side_effect(&self, _: &[Call], _: &Run) -> Option<(&'static str, Finding)> {
        None
    }

    /// Lists the parts of the assignment that may be done already, if the given groups have passed. Each
    /// has the sentence that says so, and the flags that test only that part.
    fn stages(&self, _: &[&str]) -> Vec<(Self, Hint)> {
        Vec::new()
    }

    /// Lists the ways in which a saved output may be written, if flags that are not given choose one.
    fn layouts(&self) -> Vec<Self> {
        Vec::new()
    }

    /// Says why a whole program that made `run` is not meant for this exercise's input, if that shows.
    fn misfit(&self, _: &Run) -> Option<Problem> {
        None
    }

    /// Lists the classes that are called, if the work has them.
    fn classes(&self) -> Vec<&'static Class> {
        Vec::new()
    }

    /// Says what each of the `calls` on a class should do.
    fn effects(&self, calls: &[Call]) -> Vec<Effect> {
        vec![Effect::default(); calls.len()]
    }

    /// Gives a case that does the same as `case` in more calls, and a sentence that says so.
    fn in_smaller_steps(&self, _: &Self::Case) -> Option<(Self::Case, &'static str)> {
        None
    }

    /// Asks further calls which of `steps` is at fault, if the last one went wrong.
    fn suspect(&self, _: &[Step], _: Probe<'_>) -> Result<Suspect> {
        Ok(Suspect::Unknown)
    }

    /// Follows a whole program through a case that it gets wrong.
    fn account(&self, _: &Self::Case, _: Probe<'_>) -> Result<Option<Account>> {
        Ok(None)
    }

    /// Takes the words off a fact that says what a method has returned.
    fn value_in(_: &str) -> Option<&str> {
        None
    }

    /// Tells whether empty methods would get a case wrong that has these facts.
    fn shows_work(&self, _: &Facts) -> bool {
        true
    }

    /// Tells whether a mistake that shows in the first case must be in the code that the second runs.
    fn use_the_same_code(&self, _: &Self::Case, _: &Self::Case) -> bool {
        true
    }

    /// Gives the noun that a report uses for the things that are compared.
    fn compared(&self) -> &'static str {
        "line"
    }

    /// Names the only group in which a program's own words are judged, if the others have none.
    fn format_group(&self) -> Option<&'static str> {
        None
    }

    /// Refuses flags that ask for cases past a limit, before any case runs.
    fn check_limits(&self) -> Result<()> {
        Ok(())
    }

    /// Lists small cases that each look for one kind of bug.
    fn named_cases(&self, group: Self::Group) -> Vec<(&'static str, Self::Case)>;

    /// Makes `count` cases that grow in size.
    fn random_cases(
        &self,
        group: Self::Group,
        random: Random,
        count: usize,
    ) -> impl Iterator<Item = Self::Case> + Send;

    fn membership(&self, group: Self::Group, case: &Self::Case) -> Membership;

    /// Lists cases to try in place of one that goes wrong after `right_facts` facts, simplest first.
    /// Each must be simpler, so that shrinking ends, and must be one that right programs pass.
    fn simpler(&self, case: &Self::Case, right_facts: usize) -> impl Iterator<Item = Self::Case>;

    /// Reads a case from a file that the user gives.
    fn read_case(&self, input: &mut Input) -> Result<Self::Case>;

    /// Learns how the program reads and prints. It returns `None` if the game allows only one way.
    fn fit(&mut self, _: Interface, _: Probe<'_>) -> Result<Option<Fitted<Self::Case>>> {
        Ok(None)
    }

    fn program_input(&self, case: &Self::Case) -> ProgramInput;

    /// Adds what a program prints if it makes all of `mistakes`. With none, that is the right output.
    fn add_output(
        &self,
        case: &Self::Case,
        mistakes: &[Self::Mistake],
        facts: &mut Facts,
    ) -> Result<()>;

    /// Finds the facts that `run` gave, whatever their words. The right output has `wanted` facts.
    fn find_facts<'a>(&self, case: &Self::Case, run: &'a Run, wanted: usize) -> Vec<FoundFact<'a>>;

    /// Finds the text that must match letter for letter, or returns `None` if any words will do.
    fn find_exact_text<'a>(&self, _: &Self::Case, run: &'a Run) -> Option<Vec<FoundFact<'a>>> {
        Some(FoundFact::lines(run.stdout.trim_end()).collect())
    }

    /// Lists the known mistakes, each with the hint that names it.
    fn mistakes(&self) -> Vec<(Self::Mistake, Hint)>;

    /// Lists kinds of case that many programs get wrong, each for one usual reason.
    fn weak_spots(&self) -> Vec<WeakSpot<Self::Case>> {
        Vec::new()
    }

    fn expected(&self, case: &Self::Case) -> Result<Facts> {
        let mut facts = Facts::default();
        self.add_output(case, &[], &mut facts).map(|()| facts)
    }

    fn group_named(name: &str) -> Option<Self::Group> {
        Self::GROUPS.iter().find(|&&(other, _)| other == name).map(|&(_, group)| group)
    }

    fn usual_groups(&self) -> impl Iterator<Item = Self::Group> {
        let groups = Self::GROUPS.iter().map(|&(_, group)| group);
        groups.filter(|&group| self.presence(group) == Presence::Usual)
    }

    /// Gives the named cases and then random ones, `count` in all. Each group has its own random
    /// numbers, so that its cases do not depend on which other groups run.
    fn cases(
        &self,
        group: Self::Group,
        seed: u64,
        count: usize,
    ) -> impl Iterator<Item = (&'static str, Self::Case)> + Send {
        let named = self.named_cases(group);
        let stream = Self::GROUPS.iter().take_while(|&&(_, other)| other != group).count();
        let random =
            self.random_cases(group, Random::new(seed, stream), count.saturating_sub(named.len()));
        named.into_iter().chain(random.map(|case| ("random", case))).take(count)
    }
}

/// This says when a group runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Usual,
    /// The group runs only if it is asked for.
    ExtraCredit,
    /// The group runs as usual. `--write` saves it only if it is named, as several outputs are right.
    NotExportedByDefault,
    /// The group cannot run, because of these flags.
    RuledOutBy(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Membership {
    Inside,
    /// Shrinking may end on this case, if the same kind of fact goes wrong in it.
    AllowedWhenShrinking,
    Outside,
}

impl From<bool> for Membership {
    fn from(is_inside: bool) -> Self {
        if is_inside { Self::Inside } else { Self::Outside }
    }
}

pub struct WeakSpot<Case> {
    pub contains: Box<dyn Fn(&Case) -> bool>,
    /// This describes the cases, as in "K = 1".
    pub when: &'static str,
    pub usual_cause: Hint,
}

/// This says how the tested code is reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interface {
    /// It reads its own input and prints its answers.
    Program,
    /// Our driver calls the methods of the assignment's classes.
    Class,
    /// Our driver calls one function.
    Function(Signature, Blame),
}

/// What a function is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signature {
    /// If this is set, the first argument is the list of players and not N.
    pub takes_players: bool,
    pub takes_k: bool,
    /// The names of the parameters say that K comes before N.
    pub is_k_first: bool,
    /// A third parameter says where the count starts, and gets this number.
    pub start: Option<u64>,
}

/// This says when a function fails, if its answers fit no reading. It may not be meant as the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blame {
    Never,
    /// It fails if its answers are players, and they vary.
    IfPlayers,
    /// It fails if it answers with one number, or with one for each player.
    IfNumbers,
    /// It also fails if it mostly crashes or times out.
    Always,
}

/// This is what an exercise has learnt about one program.
pub struct Fitted<Case> {
    pub io_format: IoFormat,
    /// If no way of reading and printing fits, this is the run that shows the most.
    pub unexplained: Option<(Case, Run)>,
}

/// This describes, for a report, how a program reads and prints. The JSON calls it `layout`.
#[derive(Clone)]
pub struct IoFormat {
    /// This says what was sent, and what was compared.
    pub text: String,
    /// This says how large the generated cases are.
    pub range: String,
    /// With these flags, nothing has to be inferred.
    pub flags: Vec<String>,
    pub json: Record,
    /// This is set if no format explains the program's answers, and this one is only likely.
    pub is_guess: bool,
    /// The program may answer and then exit with a status other than 0, as `void main` does. This is
    /// one such run.
    pub bad_exit: Option<Run>,
    /// This is what the first runs showed. It is given if a failure gets no better hint.
    pub hint: Option<Hint>,
}

/// Gives `count` sizes that rise from 1 to [`FULL_SIZE`], however few they are.
pub fn sizes(count: usize) -> impl Iterator<Item = usize> {
    (1..=count).map(move |case| (case * FULL_SIZE / count.min(FULL_SIZE)).min(FULL_SIZE))
}
