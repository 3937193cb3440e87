//! These are menu scripts, in groups, that ask only for what the assignment does.

use circle::survivor::Rules;
use itertools::Itertools;

use crate::exercises::random::Random;
use crate::formats::menu::Action::{Complete, Copy, PlayRound, ShowSize, ToggleVerbose};
use crate::formats::menu::{Action, Command, Structure};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Whole(Structure),
    Rounds,
    Verbose,
    Clone,
}

/// This is N, K and the letters that follow.
type Start = (u64, u64, &'static str);

const WHOLE: [(&str, &[Start]); 12] = [
    ("one-player", &[(1, 1, "VC")]),
    ("k-is-1", &[(2, 1, "VC")]),
    ("two-players", &[(2, 2, "VC")]),
    ("k-equals-n", &[(3, 3, "VC")]),
    ("k-above-the-players-left", &[(4, 4, "VC")]),
    ("k-above-n", &[(3, 7, "VC")]),
    ("k-a-multiple-of-n", &[(4, 8, "VC")]),
    ("one-player-and-a-large-k", &[(1, 5, "VC")]),
    ("k-is-1-all-the-way", &[(6, 1, "VC")]),
    ("worked-example", &[(5, 3, "VC")]),
    ("josephus", &[(41, 3, "VC")]),
    ("deeper-than-a-small-stack", &[(2000, 2, "VC")]),
];

const ROUNDS: [(&str, &[Start]); 4] = [
    ("one-round-first", &[(3, 2, "VPC")]),
    ("rounds-down-to-two-players", &[(6, 3, "VPPPPC")]),
    ("smaller-second-game", &[(5, 3, "VC"), (4, 2, "VC")]),
    ("larger-second-game", &[(3, 2, "VPC"), (7, 3, "VPC")]),
];

/// No `C` prints removals after a `P`, because that is the skill of `rounds`.
const VERBOSE: [(&str, &[Start]); 8] = [
    ("verbose-left-off", &[(5, 3, "C")]),
    ("k-is-1-with-verbose-off", &[(4, 1, "C")]),
    ("k-above-n-with-verbose-off", &[(5, 7, "C")]),
    ("on-and-off-again", &[(4, 2, "VVC")]),
    ("round-with-verbose-off", &[(5, 3, "PC")]),
    ("off-mid-game", &[(5, 3, "VPVC")]),
    ("on-mid-game", &[(6, 2, "PVPPVC")]),
    ("new-game-starts-with-verbose-off", &[(3, 2, "VC"), (4, 3, "C")]),
];

const CLONE: [(&str, &[Start]); 3] = [
    ("copy-mid-game", &[(5, 3, "VPXC")]),
    ("round-after-a-copy", &[(6, 2, "VPPXPC")]),
    ("copy-of-a-copy", &[(7, 3, "VPXPXXPC")]),
];

impl Group {
    pub fn named(self, only: Option<Structure>) -> Vec<(&'static str, Vec<Command>)> {
        let named: &[_] = match self {
            Self::Whole(_) => &WHOLE,
            Self::Rounds => &ROUNDS,
            Self::Verbose => &VERBOSE,
            Self::Clone => &CLONE,
        };
        let on_each = named.iter().cartesian_product(self.structures(only));
        let script = |games: &[Start], structure| {
            games.iter().flat_map(|&(n, k, letters)| game(structure, n, k, letters)).collect()
        };
        on_each.map(|(&(name, games), structure)| (name, script(games, structure))).collect()
    }

    pub fn random(self, random: &mut Random, size: usize, only: Option<Structure>) -> Vec<Command> {
        let games = if self == Self::Rounds { 1 + random.below(2) } else { 1 };
        let one_game = |_| {
            let structure = random.pick(&self.structures(only));
            let rounds = |random: &mut Random| "P".repeat(1 + random.below(1 + size / 4));
            let letters = match self {
                Self::Whole(_) => "VC".to_owned(),
                Self::Rounds => format!("V{}C", rounds(random)),
                Self::Verbose => {
                    let before = random.pick(&["", "PP", "VPV", "VV"]);
                    format!("{before}{}V{}VC", rounds(random), rounds(random))
                }
                Self::Clone => format!("V{}X{}XC", rounds(random), rounds(random)),
            };
            let n = 2 + letters.matches('P').count() + random.below(3 * size);
            // K = 1 and K > N are for the whole games.
            let k = match self {
                Self::Whole(_) => {
                    let most = random.pick(&[5, n, 3 * n]);
                    1 + random.below(most)
                }
                _ => 2 + random.below(n - 1),
            };
            game(structure, n as u64, k as u64, &letters)
        };
        (0..games).flat_map(one_game).collect()
    }

    pub fn holds(self, script: &[Command]) -> bool {
        let letters = |game: &[Command]| game[1..].iter().join("");
        let games = games(script).map(letters).collect_vec();
        // Verbose is on from the start, and stays on.
        let is_verbose = |game: &String| game.rfind('V') == Some(0);
        let any_has = |letters| games.iter().any(|game| game.contains(letters));
        let is_own = match self {
            Self::Whole(only) => {
                games == ["VC"]
                    && matches!(script[0], Command::Start(structure, _) if structure == only)
            }
            Self::Rounds => games.iter().all(is_verbose) && (any_has("P") || games.len() > 1),
            Self::Verbose => !games.iter().all(is_verbose),
            Self::Clone => games.iter().all(is_verbose) && any_has("PX"),
        };
        is_own && games.iter().all(|game| game.ends_with('C'))
    }

    pub fn structures(self, only: Option<Structure>) -> Vec<Structure> {
        match (self, only) {
            (Self::Whole(only), _) | (_, Some(only)) => vec![only],
            _ => vec![Structure::Linked, Structure::Array],
        }
    }
}

/// Returns `script`, cut before each start.
pub fn games(script: &[Command]) -> impl Iterator<Item = &[Command]> {
    script.chunk_by(|_, next| !matches!(next, Command::Start(..)))
}

/// Returns `script` without the steps in which right programs differ, such as a `P` at the end of a
/// game. A class is asked more than a menu is: its size, and its last round.
pub fn within_the_assignment(script: &[Command], is_class: bool) -> Vec<Command> {
    let (mut left, mut has_game) = (0, false);
    let is_kept = |command: &Command| {
        let (is_kept, after) = match command {
            Command::Start(_, rules) => (true, rules.n()),
            Command::Act(PlayRound) if left >= 3 - u64::from(is_class) => (true, left - 1),
            Command::Act(Complete) => (left > 0, 0),
            Command::Act(ToggleVerbose) if is_class => (has_game, left),
            Command::Act(ToggleVerbose | Copy) => (left > 0, left),
            Command::Act(ShowSize) => (is_class && left > 0, left),
            Command::Act(PlayRound) | Command::Help => (false, left),
        };
        (left, has_game) = (after, has_game || after > 0);
        is_kept
    };
    script.iter().copied().filter(is_kept).collect()
}

pub fn game(structure: Structure, n: u64, k: u64, letters: &str) -> Vec<Command> {
    let start = Command::Start(structure, Rules::new(n, k).expect("cases count from 1"));
    [start].into_iter().chain(letters.chars().filter_map(Action::of).map(Command::Act)).collect()
}
