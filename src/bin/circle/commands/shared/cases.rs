//! The flags that choose cases and say how they are judged, for `check` and `grade`.

use std::path::PathBuf;
use std::time::Duration;

use circle::nochoice::Ace;
use clap::ValueHint;

use super::flags::{ace, one_of};
use super::terminal;
use crate::exercises::josephus::format::Expect;
use crate::formats::deal::PLAYERS;
use crate::formats::menu::Structure;
use crate::io::count::{self, FROM_0, FROM_1};
use crate::io::duration;
use crate::plan::options::{JosephusOptions, Options, Subject};

#[derive(clap::Args)]
pub struct CaseFlags {
    /// Number of cases, shared among the groups [default: 100]
    #[arg(long, value_name = "C", value_parser = count::within(1..=1_000_000))]
    cases: Option<u64>,

    /// The same seed gives the same random cases [default: 0]
    #[arg(long, value_name = "S", value_parser = count::within(FROM_0))]
    seed: Option<u64>,

    /// The groups of cases to run, or all [default: all but extra credit]
    #[arg(long, value_name = "G,...", value_delimiter = ',', conflicts_with = "input")]
    groups: Vec<String>,

    /// Use the case in FILE instead, or each .in file in a folder; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    input: Vec<PathBuf>,

    /// Judge the answers, and not their words or spaces
    #[arg(long)]
    loose: bool,

    /// Fail a program that answers and then exits with a status other than 0
    #[arg(long)]
    strict_exit: bool,

    /// Stop the program if one case takes longer [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = duration::parse_limit)]
    timeout: Option<Duration>,

    /// Deal only to P players [default: 2 to 6]
    #[arg(long, value_name = "P", value_parser = count::within(PLAYERS), help_heading = "For nochoice")]
    players: Option<u64>,

    /// Where the ace ranks [default: low]
    #[arg(long, value_parser = ace(), help_heading = "For nochoice")]
    ace: Option<Ace>,

    /// Start only this kind of game [default: both]
    #[arg(long = "impl", value_name = "IMPL", help_heading = "For survivor")]
    #[arg(value_parser = one_of(Structure::ALL, Structure::name))]
    structure: Option<Structure>,

    #[command(flatten)]
    josephus: JosephusFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For josephus")]
struct JosephusFlags {
    // The empty style keeps clap from printing `{n}` as a line end.
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(
        help = "The input, with {\x1b[0mn}, {k}, {players}, and \\n for a line end [default: inferred]"
    )]
    send: Option<String>,

    /// The numbers that its output ends with [default: inferred]
    #[arg(long, value_parser = one_of(Expect::ALL, Expect::name))]
    expect: Option<Expect>,

    /// The first player's number [default: inferred]
    #[arg(long, value_name = "NUMBER", value_parser = one_of([0, 1], |number: u64| ["0", "1"][number as usize]))]
    first_number: Option<u64>,

    /// The K that is sent is the number of players passed over: the count less one
    #[arg(long)]
    skip: bool,

    /// The program always counts K [default: check infers it if the program takes no K]
    #[arg(short, value_parser = count::within(FROM_1), conflicts_with = "max_k")]
    k: Option<u64>,

    /// The most players in a case [default: 50]
    #[arg(long, value_name = "N", value_parser = count::within(FROM_1))]
    max_n: Option<u64>,

    /// The largest count [default: the larger of 60 and --max-n]
    #[arg(long, value_name = "K", value_parser = count::within(FROM_1))]
    max_k: Option<u64>,
}

impl CaseFlags {
    /// `call` is the value of `--call`.
    pub fn options(
        &self,
        call: Option<&String>,
        subject: Subject,
        is_for_a_class: bool,
    ) -> Options {
        let Self { cases, seed, loose, strict_exit, timeout, players, ace, structure, .. } = *self;
        let JosephusFlags { ref send, expect, first_number, skip, k, max_n, max_k } = self.josephus;
        Options {
            subject,
            is_for_a_class,
            groups: self.groups.clone(),
            inputs: self.input.clone(),
            open_input: |path| terminal::open(Some(path)),
            cases,
            seed,
            is_loose: loose,
            strict_exit,
            timeout,
            players,
            ace,
            structure,
            call: call.cloned(),
            josephus: JosephusOptions {
                send: send.clone(),
                expect,
                first_number,
                skip,
                k,
                max_n,
                max_k,
            },
        }
    }
}
