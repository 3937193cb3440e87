//! Works out who leaves a Survivor game, by the rules or with a mistake. The menu and the stand-alone
//! programs share it.

use anyhow::{Context, Result, ensure};
use circle::survivor::{Method, Plan, Question, Rules};
use itertools::Itertools;

use self::Miscount::*;
use super::exercise::WeakSpot;
use super::hint::Hint;

/// A check works out many answers, so each gets some seconds at the most.
const MAX_STEPS: f64 = 1e10;
const MAX_PLAYED: u64 = 1_000_000_000;
/// Mistakes are played out naively, and a failure that needs a larger game gets no hint.
const MAX_MISCOUNTED: u64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miscount {
    OneTooMany,
    OneTooFew,
    Always(u64),
    Swapped,
    StartsOnSecond,
    CountsRemoved,
    ResumesEarly,
    ResumesLate,
    StartsEachCountOnFirst,
    /// It takes one lap off an index that is past the end.
    WrapsOnce(Overrun),
}

/// This is what a program does with an index that is still past the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overrun {
    Crashes,
    /// As its loop also counts out the survivor, it can crash there too.
    CrashesInTheLastRoundToo,
    /// It sets the index to 0 after it removes the last player in line, and so it crashes later.
    CrashesLater,
    TakesFirst,
    TakesLast,
}

const WRAPS_ONCE: &str = "The program wraps round the circle only once. A count can take several laps, so use the remainder.";

#[rustfmt::skip]
pub const MISCOUNTS: [(Miscount, &str); 14] = [
    (OneTooMany, "The program counts K+1 players. The first player counted is count 1, so move on only K-1 times."),
    (OneTooFew, "The program counts K-1 players. The K-th player counted is removed."),
    (Always(2), "The program always counts 2, whatever K is."),
    (Swapped, "The program has N and K swapped. N, the number of players, comes first."),
    (StartsOnSecond, "The program starts counting on the second player. Count 1 is the first player."),
    (CountsRemoved, "The program counts removed players. Only those who are still in the circle count."),
    (ResumesEarly, "After a removal, the program starts the next count one seat too early. Count 1 is the player after the one removed."),
    (ResumesLate, "After a removal, the program starts the next count one seat too late. Count 1 is the player after the one removed."),
    (StartsEachCountOnFirst, "The program starts each count from the first player. It starts on the player after the one removed."),
    (WrapsOnce(Overrun::Crashes), WRAPS_ONCE),
    (WrapsOnce(Overrun::CrashesInTheLastRoundToo), WRAPS_ONCE),
    (WrapsOnce(Overrun::CrashesLater), WRAPS_ONCE),
    (WrapsOnce(Overrun::TakesFirst), WRAPS_ONCE),
    (WrapsOnce(Overrun::TakesLast), WRAPS_ONCE),
];

impl Miscount {
    /// Counting removed players leaves the last seat, and so do too many other mistakes.
    pub fn shows_in_survivor(self) -> bool {
        self != CountsRemoved
    }
}

/// Most wrong programs are wrong only in these games. `games` lists the games of a case.
pub fn weak_spots<Case: 'static>(games: fn(&Case) -> Vec<Rules>) -> Vec<WeakSpot<Case>> {
    let spot = |when, contains: fn(Rules) -> bool, usual_cause| WeakSpot {
        contains: Box::new(move |case| games(case).into_iter().any(contains)),
        when,
        usual_cause: Hint::new(usual_cause),
    };
    vec![
        spot(
            "K = 1",
            |rules| rules.k() == 1,
            "With K = 1 the first player leaves at once. Often the program has no node before the first one yet, or it loops K-2 times.",
        ),
        spot(
            "N = 1",
            |rules| rules.n() == 1,
            "With N = 1 no round is played, and the only player survives. Often a loop runs once too often.",
        ),
        spot(
            "K is larger than N",
            |rules| rules.k() > rules.n() && rules.n() > 1,
            "With K larger than N, the first count already goes round the circle. Often the first index is not wrapped with the remainder.",
        ),
    ]
}

/// Players are given by their seats, from 0.
pub struct Order {
    /// This holds at least the removals that were asked for, unless the program would crash first.
    pub removed: Vec<u64>,
    /// This is `None` if the program would crash.
    pub survivor: Option<u64>,
}

/// Returns the plans for the first `removals` removals, if there are any, and for the survivor.
pub fn plans(rules: Rules, removals: u64) -> Result<(Option<Plan>, Plan)> {
    let last = Plan::new(rules, Question::Survivor, Method::Auto)?;
    ensure!(last.steps() <= MAX_STEPS, "its right answer would take over 10^10 steps");
    let Some(round) = Some(removals.min(rules.n() - 1)).filter(|&round| round > 0) else {
        return Ok((None, last));
    };
    ensure!(rules.n() <= MAX_PLAYED, "its rounds are played only for up to 10^9 players");
    Ok((Some(Plan::new(rules, Question::Round(round), Method::Play)?), last))
}

/// Returns the first `removals` removals and the survivor. With `miscounts` it has every removal.
pub fn order(rules: Rules, removals: u64, miscounts: &[Miscount]) -> Result<Order> {
    if !miscounts.is_empty() {
        return miscounted(rules, miscounts).context("the game cannot be miscounted so");
    }
    let (first, last) = plans(rules, removals)?;
    let mut removed = Vec::new();
    if let Some(mut solver) = first.map(Plan::start).transpose()? {
        while let Some(seats) = solver.next_removals() {
            removed.extend(seats);
        }
    }
    Ok(Order { removed, survivor: last.start()?.answer().seat() })
}

fn miscounted(rules: Rules, miscounts: &[Miscount]) -> Option<Order> {
    let makes = |miscount| miscounts.contains(&miscount);
    let always = |mistake: &Miscount| if let Always(k) = *mistake { Some(k) } else { None };
    let fixed_count = miscounts.iter().filter_map(always).at_most_one().ok()?;
    if fixed_count.is_some() && (makes(OneTooMany) || makes(OneTooFew)) {
        return None;
    }
    let wraps_once =
        |mistake: &Miscount| if let WrapsOnce(how) = *mistake { Some(how) } else { None };
    let overrun = miscounts.iter().find_map(wraps_once);
    let (n, k) = if makes(Swapped) { (rules.k(), rules.n()) } else { (rules.n(), rules.k()) };
    let count = i128::from(fixed_count.unwrap_or(k));
    let passes = count - 1 + i128::from(makes(OneTooMany)) - i128::from(makes(OneTooFew));

    let mut circle = Vec::from_iter(0..Some(n).filter(|&n| n <= MAX_MISCOUNTED)?);
    let mut order = Vec::new();
    // Both say where the next count starts: among the players left, and among all seats.
    let mut index = i128::from(makes(StartsOnSecond));
    let mut seat = index;
    while !circle.is_empty() {
        let left = circle.len() as i128;
        index = match overrun {
            _ if makes(CountsRemoved) => {
                let reached = (seat + passes).rem_euclid(n.into()) as u64;
                circle.partition_point(|&player| player < reached) as i128 % left
            }
            Some(overrun) if index + passes >= 2 * left => match overrun {
                Overrun::TakesFirst => 0,
                Overrun::TakesLast => left - 1,
                Overrun::Crashes | Overrun::CrashesLater if left == 1 => 0,
                _ => return Some(Order { removed: order, survivor: None }),
            },
            _ => (index + passes).rem_euclid(left),
        };
        let removed = circle.remove(index as usize);
        order.push(removed);
        let shift = i128::from(makes(ResumesLate)) - i128::from(makes(ResumesEarly));
        (index, seat) = (index + shift, i128::from(removed) + 1 + shift);
        if makes(StartsEachCountOnFirst)
            || (overrun == Some(Overrun::CrashesLater) && index == left - 1)
        {
            index = 0;
        }
    }
    Some(Order { survivor: order.pop(), removed: order })
}
