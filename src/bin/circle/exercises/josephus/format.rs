//! Says how a Josephus program is sent N and K, and which of the numbers that it prints are compared.

use circle::survivor::Rules;
use itertools::Itertools;

use super::numbers::{Number, numbers};
use super::range::{USUAL_K, USUAL_N};
use crate::exercises::exercise::Signature;
use crate::io::count::plural;
use crate::process::call::{Argument, Call};
use crate::process::run::ProgramInput;

#[derive(Clone)]
pub struct Format {
    pub send: Send,
    pub shape: Shape,
    /// This many other numbers follow the answer, such as a count of the laps.
    pub trailing: usize,
    pub first_number: u64,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Send {
    /// This text is written as `--send` takes it.
    Stdin(String),
    /// These are added to the command. There is none if the command holds `{n}` already.
    Arguments(&'static [&'static str]),
    /// A function is called. If it takes the players, their numbers begin with this one.
    Call(Signature, u64),
}

/// An answer has these parts, in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    OrderThenSurvivor,
    SurvivorThenOrder,
    Order,
    SurvivorThenRemovals,
    Removals,
    Survivor,
}

/// This is what the flags say about the format. The rest is inferred.
#[derive(Clone, Default)]
pub struct Given {
    pub send: Option<String>,
    /// This is set if the command's arguments hold `{n}`.
    pub has_arguments: bool,
    /// If this is set, code that takes no K is tested with the count that explains it.
    pub may_find_k: bool,
    pub expect: Option<Expect>,
    pub first_number: Option<u64>,
}

/// This is the value of `--expect`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    Survivor,
    Order,
    Removals,
}

impl Send {
    /// Gives the same way of sending without K. A function that takes K has none.
    pub fn without_k(&self) -> Option<Self> {
        match self {
            Self::Stdin(text) => Some(Self::Stdin(text.replace(" {k}", "").replace(r"\n{k}", "")))
                .filter(|it| !matches!(it, Self::Stdin(rest) if rest.contains("{k}"))),
            Self::Arguments(words) => Some(Self::Arguments(&words[..words.len().min(1)])),
            Self::Call(signature, _) => Some(self.clone()).filter(|_| !signature.takes_k),
        }
    }
}

impl Expect {
    pub const ALL: [Self; 3] = [Self::Survivor, Self::Order, Self::Removals];

    pub fn name(self) -> &'static str {
        ["survivor", "order", "removals"][self as usize]
    }
}

impl Shape {
    pub fn expect(self) -> Expect {
        match self {
            Self::Survivor => Expect::Survivor,
            Self::Removals => Expect::Removals,
            _ => Expect::Order,
        }
    }
}

impl Given {
    /// Lists the ways to send N and K to a whole program, the likeliest first.
    pub fn sends(&self) -> Vec<Send> {
        let texts = ["{n} {k}", r"{n}\n{k}", r"1\n{n} {k}", "{n}", r"{n} {k}\n0 0"];
        let texts = texts.map(|text| Send::Stdin(text.to_owned()));
        match &self.send {
            Some(text) => vec![Send::Stdin(text.clone())],
            None if self.has_arguments => vec![Send::Arguments(&[])],
            None => [&texts[..], &[Send::Arguments(&["{n}", "{k}"]), Send::Arguments(&["{n}"])]]
                .concat(),
        }
    }

    /// Lists ways that guess at a further question, such as where to start. A wrong guess could make a
    /// right program look wrong, so these count only if the answers are right.
    pub fn unusual_sends(&self) -> Vec<Send> {
        let texts = [
            r"{n}\n{k}\n1",
            r"{n}\n1\n{k}",
            r"{n}\n{k}\n{players}",
            r"{n}\n{players}\n{k}",
            r"{n}\n{k}\n{players\n}",
            r"{n}\n{players\n}\n{k}",
        ];
        let texts = texts.into_iter().filter(|_| self.sends().len() > 1);
        texts.map(|text| Send::Stdin(text.to_owned())).collect()
    }

    /// Lists the shapes that hold what `--expect` asks for, in the order in which they are tried.
    pub fn shapes(&self) -> &'static [Shape] {
        use Shape::*;
        match self.expect {
            None => &[
                OrderThenSurvivor,
                SurvivorThenOrder,
                Order,
                SurvivorThenRemovals,
                Removals,
                Survivor,
            ],
            Some(Expect::Order) => &[Order, OrderThenSurvivor, SurvivorThenRemovals],
            Some(Expect::Removals) => &[Removals, Order, OrderThenSurvivor],
            Some(Expect::Survivor) => &[Survivor, SurvivorThenRemovals],
        }
    }

    pub fn is_complete(&self) -> bool {
        self.sends().len() == 1 && self.expect.is_some() && self.first_number.is_some()
    }

    /// Takes the most common choice wherever the flags say nothing.
    pub fn or_usual(&self) -> Format {
        let shape = if self.expect.is_some() { self.shapes()[0] } else { Shape::Order };
        let send = self.sends().swap_remove(0);
        Format { send, shape, trailing: 0, first_number: self.first_number.unwrap_or(1) }
    }
}

impl Format {
    /// Returns the text that goes to standard input, as `--send` takes it.
    pub fn sent_text(&self) -> Option<&str> {
        if let Send::Stdin(text) = &self.send { Some(text) } else { None }
    }

    /// If the program `skips`, it is sent a K that is one less than the count.
    pub fn program_input(&self, rules: Rules, skips: bool) -> ProgramInput {
        let (n, k) = (rules.n(), rules.k() - u64::from(skips));
        let mut input =
            ProgramInput { numbers: vec![("n", n), ("k", k)], ..ProgramInput::default() };
        input.is_large = n > USUAL_N || k > USUAL_K;
        match &self.send {
            Send::Stdin(text) => {
                input.stdin = input.fill_in(text).replace("\\n", "\n") + "\n";
                for (place, gap) in [("{players}", " "), ("{players\n}", "\n")] {
                    if input.stdin.contains(place) {
                        input.stdin = input
                            .stdin
                            .replace(place, &(self.first_number..).take(n as usize).join(gap));
                    }
                }
            }
            Send::Arguments(words) => {
                input.arguments = words.iter().map(|word| input.fill_in(word)).collect()
            }
            &Send::Call(Signature { takes_players, takes_k, is_k_first, start }, first) => {
                let players = if takes_players {
                    Argument::Numbers { first, count: n }
                } else {
                    Argument::Number(n)
                };
                let arguments = [players].into_iter().chain(takes_k.then_some(Argument::Number(k)));
                let mut arguments = arguments.chain(start.map(Argument::Number)).collect_vec();
                if is_k_first {
                    arguments.swap(0, 1);
                }
                input.calls = vec![Call::Function { arguments }];
            }
        }
        input
    }

    /// Lists the numbers that a program prints for a game that goes this way.
    pub fn answer(&self, removed: &[u64], survivor: Option<u64>) -> Vec<u64> {
        let survivor = survivor.as_slice();
        let parts: &[_] = match self.shape {
            Shape::OrderThenSurvivor => &[removed, survivor, survivor],
            Shape::SurvivorThenOrder => &[survivor, removed, survivor],
            Shape::Order => &[removed, survivor],
            Shape::SurvivorThenRemovals => &[survivor, removed],
            Shape::Removals => &[removed],
            Shape::Survivor => &[survivor],
        };
        parts.iter().copied().flatten().map(|seat| seat + self.first_number).collect()
    }

    /// Finds the `wanted` numbers of the answer. They are the last ones, so prompts do no harm.
    pub fn find_answer<'a>(&self, output: &'a str, wanted: usize) -> Vec<Number<'a>> {
        let kept = numbers(output).count().saturating_sub(self.trailing);
        numbers(output).take(kept).filter(|number| number.is_whole()).tail(wanted).collect()
    }

    pub fn describe(&self, skips: bool) -> String {
        let sent = match &self.send {
            Send::Stdin(text) => format!("Sent \"{text}\" on standard input, and compared"),
            Send::Arguments(["{n}"]) => "Sent N as an argument, and compared".to_owned(),
            Send::Arguments(_) => "Sent N and K as arguments, and compared".to_owned(),
            Send::Call(..) => "Compared".to_owned(),
        };
        let compared = match self.shape {
            Shape::OrderThenSurvivor => {
                "the last N+1 numbers, as the order of leaving and the survivor"
            }
            Shape::SurvivorThenOrder => {
                "the last N+1 numbers, as the survivor and the order of leaving"
            }
            Shape::Order => "the last N numbers, as the order of leaving",
            Shape::SurvivorThenRemovals => "the last N numbers, as the survivor and the removals",
            Shape::Removals => "the last N-1 numbers, as the removals",
            Shape::Survivor => "the last number, as the survivor",
        };
        let mut text = format!("{sent} {compared}, with players from {}.", self.first_number);
        if self.trailing > 0 {
            let others = plural(self.trailing as u64, "number");
            text += &format!(" That leaves out {others} at the very end.");
        }
        if skips {
            text += " K is the number of players passed over.";
        }
        text
    }
}
