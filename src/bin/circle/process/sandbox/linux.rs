//! Confines this process on Linux. Landlock guards files and other processes, and `filter` does the rest.

use std::fs;

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};
use rustix::thread::{self, CapabilitySet, CapabilitySets};

use super::filter;
use super::order::Rights;

/// From this level on, Landlock also stops signals. A kernel with a lower one does what it can.
const LEVEL: ABI = ABI::V6;

pub fn confine(rights: &Rights) -> Result<()> {
    // Root gets its capabilities back with each new program, unless that is forbidden too.
    let none = CapabilitySet::empty();
    thread::set_no_new_privs(true).context("cannot give up new privileges")?;
    thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )
    .context("cannot give up capabilities")?;
    if !rights.has_walls {
        // The other user is what protects here, so a kernel without filters will do.
        let _ = filter::apply(rights.is_build, false);
        return Ok(());
    }
    let stops_signals = build_walls(rights)?;
    filter::apply(rights.is_build, !stops_signals).context("cannot filter system calls")
}

/// Returns whether Landlock also stops signals.
fn build_walls(rights: &Rights) -> Result<bool> {
    const NO_LANDLOCK: &str = "the kernel has no Landlock, which came with Linux 5.13";
    let level = rights.landlock_level.map_or(LEVEL, |level| ABI::from(level.min(LEVEL as i32)));
    ensure!(level != ABI::Unsupported, NO_LANDLOCK);
    let all = AccessFs::from_all(level);
    let mut in_copy = all & !(AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock);
    // A link could lead `circle` itself out of the copy, while it cleans up there.
    in_copy.set(AccessFs::MakeSym, rights.is_build);
    let mut rules = Ruleset::default().handle_access(all)?;
    if level == LEVEL {
        rules = rules.scope(Scope::from_all(level))?;
    }
    // Only the launcher knows which folder of `/proc` is the program's own.
    let readable = rights.readable.iter().map(|path| &**path).chain(["/proc/self".as_ref()]);
    let status = rules
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(level)))?
        .add_rules(path_beneath_rules(&rights.writable, in_copy))?
        .add_rules(path_beneath_rules(["/dev/null"], all))?
        .restrict_self()?;
    ensure!(status.ruleset != RulesetStatus::NotEnforced, NO_LANDLOCK);
    Ok(level == LEVEL && status.ruleset == RulesetStatus::FullyEnforced)
}

/// The kernel's limit on processes counts all that the user has, and this is never fewer.
pub fn tasks_on_machine() -> u64 {
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let count = load.split(['/', ' ']).nth(4).and_then(|count| count.parse().ok());
    count.filter(|&count| count > 0).unwrap_or(u32::MAX.into())
}
