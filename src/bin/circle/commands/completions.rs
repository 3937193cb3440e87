//! `circle completions` prints the completion script for a shell.

use std::io::Write;

use anyhow::Result;
use clap::{Arg, Command};
use clap_complete::Shell;
use itertools::Itertools;

use super::shared::flags::Format;
use crate::io::json;
use crate::io::output::Output;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  source <(circle completions bash)")]
pub struct Args {
    /// The shell to complete for
    shell: Shell,
}

pub fn run(args: &Args, circle: Command, format: Format, out: &mut Output) -> Result<()> {
    // `generate` panics if a write fails, which a buffer cannot.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut circle.clone(), "circle", &mut script);
    if args.shell == Shell::Fish {
        add_fish_choices(&mut script, &circle)?;
    }
    match format {
        Format::Text => out.write_all(&script)?,
        Format::Json => {
            let mut object = json::Object::begin(out, "completions")?;
            object.field("shell", json::Text(args.shell))?;
            object.field("script", String::from_utf8(script)?)?;
            object.end()?;
        }
    }
    Ok(())
}

/// clap's fish script leaves out the choices of positional arguments, such as the game to check.
fn add_fish_choices(script: &mut impl Write, circle: &Command) -> Result<()> {
    for command in circle.get_subcommands() {
        let choices = command.get_positionals().flat_map(Arg::get_possible_values);
        let words = choices.map(|choice| choice.get_name().to_owned()).join(" ");
        if !words.is_empty() {
            let in_command = format!("__fish_circle_using_subcommand {}", command.get_name());
            let unchosen = format!("not __fish_seen_subcommand_from {words}");
            writeln!(
                script,
                r#"complete -c circle -n "{in_command}; and {unchosen}" -f -a "{words}""#
            )?;
        }
    }
    Ok(())
}
