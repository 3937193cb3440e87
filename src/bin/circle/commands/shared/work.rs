//! These are the arguments that say which code is tested, for `check`, `grade` and `bench`.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command, ValueHint};
use itertools::Itertools;

use crate::exercises::game::Game;
use crate::io::usage::{UsageError, bad_usage};
use crate::languages::site::Conditions;
use crate::work::named::copy_sources;
use crate::work::read::Work;
use crate::work::submission::{Keep, Submission};

#[derive(clap::Args)]
#[command(next_help_heading = "For source code")]
pub struct SourceFlags {
    /// Add the teacher's files from DIR, where the work has none of that name
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    provide: Option<PathBuf>,

    /// The Josephus function to call [default: inferred]
    #[arg(long, value_name = "NAME")]
    pub call: Option<String>,
}

impl SourceFlags {
    /// Copies the teacher's files once, so that a bad folder is reported before any work is tested.
    pub fn provided(&self, keep: Keep) -> Result<Option<Submission>> {
        let copy = |path: &PathBuf| {
            let mut files = Submission::new(keep)?;
            files.add(path, Path::new(""))?;
            files.check_archives()?;
            ensure!(!files.files()?.is_empty(), "it has no files");
            files.unwrap_zip().map(|()| files)
        };
        let Some(path) = &self.provide else { return Ok(None) };
        copy(path).map(Some).with_context(|| format!("cannot provide {}", path.display()))
    }

    /// Copies and reads the one piece of work that `paths` make together.
    pub fn work(&self, paths: &[PathBuf], conditions: Conditions) -> Result<Work> {
        let (mut submission, roles) = copy_sources(paths)?;
        // The source files beside an archive may be only the starter.
        if self.provide.is_some() {
            submission.unpack_the_rest()?;
        }
        Work::new(submission, roles, self.provided(Keep::Source)?.as_ref(), conditions)
    }

    /// Returns the flags and `paths` as they would be typed.
    pub fn words(&self, paths: &[PathBuf]) -> Vec<String> {
        let shown = |path: &PathBuf| path.display().to_string();
        let provide = self.provide.iter().map(|path| ["--provide".to_owned(), shown(path)]);
        let call = self.call.iter().map(|name| ["--call".to_owned(), name.clone()]);
        provide.chain(call).flatten().chain(paths.iter().map(shown)).collect()
    }
}

/// Returns `command` as it would be typed at the end of a command line.
pub fn command_words(command: &[OsString]) -> Vec<String> {
    let words = command.iter().map(|word| word.to_string_lossy().into_owned());
    ["--".to_owned()].into_iter().chain(words).collect()
}

/// Reads a game, or a list such as `list,nochoice`.
pub fn games(word: &OsStr) -> Result<Vec<Game>, UsageError> {
    let word = word.to_string_lossy();
    let Some(games) = word.split(',').map(Game::named).collect::<Option<Vec<_>>>() else {
        bad_usage!(
            "there is no game \"{word}\"; expected {}, or several with commas between them",
            Game::ALL.map(Game::name).join(", ")
        );
    };
    if !games.iter().all_unique() {
        bad_usage!("\"{word}\" names a game twice");
    }
    Ok(games)
}

/// This shows the games in the help and in completions, but accepts any word, such as a list of games.
#[derive(Clone)]
pub struct GameWord;

impl TypedValueParser for GameWord {
    type Value = OsString;

    fn parse_ref(
        &self,
        _: &Command,
        _: Option<&Arg>,
        word: &OsStr,
    ) -> Result<OsString, clap::Error> {
        Ok(word.to_owned())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Game::ALL.into_iter().map(|game| game.name().into())))
    }
}
