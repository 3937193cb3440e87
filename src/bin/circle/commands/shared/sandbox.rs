//! The flags that say how people's code is confined, for `check`, `grade` and `bench`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::ValueHint;

use super::terminal::note;
use crate::io::escape::Escaped;
use crate::process::sandbox::confine::{NoSandbox, Sandbox, Wishes};
use crate::process::sandbox::order::User;

#[derive(clap::Args)]
#[command(next_help_heading = "For the sandbox")]
pub struct SandboxFlags {
    /// Let the code also read this file or folder; may be repeated
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    allow: Vec<PathBuf>,

    /// Run the code with your own rights
    #[arg(long)]
    no_sandbox: bool,
}

impl SandboxFlags {
    /// Fails with [`NoSandbox`] if one is wanted, and this machine has none.
    pub fn open(
        &self,
        private: Vec<PathBuf>,
        user: Option<User>,
        memory_bytes: u64,
    ) -> Result<Option<Arc<Sandbox>>> {
        if self.no_sandbox {
            return Ok(None);
        }
        let resolve = |path: &PathBuf| {
            path.canonicalize().with_context(|| format!("cannot allow {}", path.display()))
        };
        let allowed = self.allow.iter().map(resolve).collect::<Result<_>>()?;
        Ok(Some(Sandbox::open(Wishes { allowed, private, user, memory_bytes })?.into()))
    }

    /// Does `job` on the user's own code. That goes on without a sandbox, if there is none that works.
    pub fn for_own_code<T>(
        &self,
        memory_bytes: u64,
        mut job: impl FnMut(Option<Arc<Sandbox>>) -> Result<T>,
    ) -> Result<T> {
        let sandbox = match self.open(Vec::new(), None, memory_bytes) {
            Err(error) if error.is::<NoSandbox>() => None,
            sandbox => sandbox?,
        };
        job(sandbox).or_else(|error| {
            let cause: NoSandbox = error.downcast()?;
            note(Escaped(&format!("The code runs without the sandbox, because {cause}.")));
            job(None)
        })
    }

    /// Returns the flags as they would be typed.
    pub fn words(&self) -> Vec<String> {
        let allowed =
            self.allow.iter().flat_map(|path| ["--allow".into(), path.display().to_string()]);
        allowed.chain(self.no_sandbox.then(|| "--no-sandbox".into())).collect()
    }
}
