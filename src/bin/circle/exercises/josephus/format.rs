//! Says how a Josephus program is sent N and K, and which of the numbers that it prints are compared.

use circle::survivor::Rules;
use itertools::Itertools;

use crate::process::run::ProgramInput;

/// These inputs are tried in this order. They are written as `--send` takes them.
pub const SENDS: [&str; 4] = ["{n} {k}", r"{n}\n{k}", r"1\n{n} {k}", "{n}"];

#[derive(Clone)]
pub struct Format {
    /// This is `None` if N and K go only in the arguments.
    pub send: Option<String>,
    pub expect: Expect,
    pub first_number: u64,
}

/// This is what the flags say about the format. The rest is inferred.
#[derive(Clone, Default)]
pub struct Given {
    pub send: Option<String>,
    /// This is set if the command's arguments hold `{n}`.
    pub has_arguments: bool,
    pub expect: Option<Expect>,
    pub first_number: Option<u64>,
}

/// An output ends with these numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    Survivor,
    Order,
    Removals,
}

impl Expect {
    pub const ALL: [Self; 3] = [Self::Survivor, Self::Order, Self::Removals];

    pub fn name(self) -> &'static str {
        ["survivor", "order", "removals"][self as usize]
    }
}

impl Given {
    pub fn says_how_to_send(&self) -> bool {
        self.send.is_some() || self.has_arguments
    }

    pub fn is_complete(&self) -> bool {
        self.says_how_to_send() && self.expect.is_some() && self.first_number.is_some()
    }

    /// Takes the most common choice wherever the flags say nothing.
    pub fn or_usual(&self) -> Format {
        Format {
            send: self.send.clone().or((!self.has_arguments).then(|| SENDS[0].to_owned())),
            expect: self.expect.unwrap_or(Expect::Order),
            first_number: self.first_number.unwrap_or(1),
        }
    }
}

impl Format {
    /// If the program `skips`, it is sent a K that is one less than the count.
    pub fn program_input(&self, rules: Rules, skips: bool) -> ProgramInput {
        let numbers = vec![("n", rules.n()), ("k", rules.k() - u64::from(skips))];
        let mut input = ProgramInput { numbers, ..ProgramInput::default() };
        if let Some(send) = &self.send {
            input.stdin = input.fill_in(send).replace("\\n", "\n") + "\n";
            if send.contains("{players}") {
                let players = (self.first_number..).take(rules.n() as usize).join(" ");
                input.stdin = input.stdin.replace("{players}", &players);
            }
        }
        input
    }

    /// Picks the numbers that a program prints for a game that goes this way.
    pub fn answer(&self, removed: &[u64], survivor: Option<u64>) -> Vec<u64> {
        let removed = removed.iter().filter(|_| self.expect != Expect::Survivor);
        let survivor = survivor.iter().filter(|_| self.expect != Expect::Removals);
        removed.chain(survivor).map(|seat| seat + self.first_number).collect()
    }

    pub fn describe(&self, skips: bool) -> String {
        let sent = match &self.send {
            Some(send) => format!("\"{send}\" on standard input"),
            None => "N and K in the arguments".to_owned(),
        };
        let skip = if skips { ", with K as the number of players passed over" } else { "" };
        let compared = match self.expect {
            Expect::Survivor => "the last number printed, as the survivor",
            Expect::Order => "the last N numbers printed, as the order of leaving",
            Expect::Removals => "the last N-1 numbers printed, as the removals",
        };
        format!("Sent {sent}{skip}.\nCompared {compared}, with players from {}.", self.first_number)
    }

    pub fn flags(&self) -> Vec<String> {
        let first = self.first_number.to_string();
        let send = self.send.iter().flat_map(|send| ["--send", send]);
        let flags = send.chain(["--expect", self.expect.name(), "--first-number", &first]);
        flags.map(str::to_owned).collect()
    }
}
