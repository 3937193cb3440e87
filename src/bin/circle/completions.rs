//! `circle completions`: the completion script for a shell.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::Cli;
use crate::output::{Format, Output, json};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  source <(circle completions bash)")]
pub struct Args {
    /// The shell to complete for
    shell: Shell,
}

pub fn run(args: &Args, format: Format, out: &mut Output) -> Result<()> {
    // `generate` panics if a write fails, which a buffer cannot.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "circle", &mut script);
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
