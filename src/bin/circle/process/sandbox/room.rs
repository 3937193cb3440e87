//! Tells whether the machine is short of something, so that right code could fail on it.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};

use super::order::{Order, Task};
use super::processes::number_after;

/// Each job must be able to start this many threads. That is about three times what Java needs.
const THREADS: usize = 64;
const MOST_THREADS: usize = 1024;
/// A build writes far less than this.
const FILES: usize = 32;
const FILE_BYTES: usize = 128 << 10;

/// The machine, as it was before some work ran.
pub struct Machine {
    /// This many pieces of work run at once.
    jobs: usize,
    kills: Option<u64>,
}

impl Machine {
    pub fn now(jobs: usize) -> Self {
        Self { jobs, kills: kills_for_memory() }
    }

    pub fn counts_kills(&self) -> bool {
        self.kills.is_some()
    }

    /// The count is for the whole machine. So ask this only if one of our own processes may have been stopped.
    pub fn check_memory(&self) -> Result<()> {
        let has_killed = self.kills.zip(kills_for_memory()).is_some_and(|(then, now)| now > then);
        ensure!(!has_killed, "this machine ran out of memory, and the system stopped a program");
        Ok(())
    }

    /// Fails if the work may have lacked processes, or room on the temporary disk.
    pub fn check_room(&self) -> Result<()> {
        let folder = env::temp_dir();
        write_files(&folder).context("cannot write to the temporary folder")?;
        ensure!(
            has_disk_for(&folder, self.jobs as u64 - 1),
            "the temporary disk is too small for several jobs"
        );
        if cfg!(unix) {
            let order = Order::new(Task::StartThreads(MOST_THREADS.min(THREADS * self.jobs)), None);
            let started = order.carry_out(&[])?;
            started.map_err(|cause| anyhow!("this machine allows too few processes ({cause})"))?;
        }
        Ok(())
    }
}

/// A shell, `make` and the compilers say this if the signal KILL stops a program that they have started.
pub fn tells_of_a_kill(messages: &str) -> bool {
    ["Killed", "Error 137", "signal 9"].iter().any(|words| messages.contains(words))
}

/// Counts the programs that Linux has stopped for lack of memory, in any container.
fn kills_for_memory() -> Option<u64> {
    number_after("oom_kill ", &fs::read_to_string("/proc/vmstat").ok()?)
}

fn write_files(temporary: &Path) -> Result<()> {
    let folder = tempfile::tempdir_in(temporary).map_err(|error| anyhow!(error.kind()))?;
    let bytes = vec![1; FILE_BYTES];
    (0..FILES).try_for_each(|number| {
        Ok(fs::File::create(folder.path().join(number.to_string()))?.write_all(&bytes)?)
    })
}

/// Tells whether this many `others` could all pass their limit on the disk without filling it.
#[cfg(unix)]
fn has_disk_for(folder: &Path, others: u64) -> bool {
    use super::limits;
    let Ok(disk) = rustix::fs::statvfs(folder) else { return true };
    // Some file systems have no limit on the number of files, and give 0.
    let has_files = disk.f_files == 0 || disk.f_favail >= 2 * others * limits::FILES;
    has_files && disk.f_bavail.saturating_mul(disk.f_frsize) >= 2 * others * limits::DISK_BYTES
}

#[cfg(not(unix))]
fn has_disk_for(_: &Path, _: u64) -> bool {
    true
}

/// Lists the user's own limits on each process that could stop right code.
#[cfg(unix)]
pub fn low_limits() -> impl Iterator<Item = (rustix::process::Resource, u64)> {
    use rustix::process::{Resource, getrlimit};
    // macOS gives its highest number where there is no limit.
    const NONE: u64 = i64::MAX as u64;
    let enough = [
        (Resource::As, NONE),
        (Resource::Data, NONE),
        (Resource::Cpu, NONE),
        (Resource::Fsize, super::limits::DISK_BYTES),
        (Resource::Stack, 4 << 20),
        (Resource::Nofile, 256),
    ];
    enough.into_iter().filter_map(|(resource, enough)| {
        Some((resource, getrlimit(resource).current.filter(|&limit| limit < enough)?))
    })
}

pub fn has_low_limits() -> bool {
    #[cfg(unix)]
    return low_limits().next().is_some();
    #[cfg(not(unix))]
    false
}

pub fn memory_bytes() -> Option<u64> {
    if cfg!(target_os = "macos") {
        let said = Command::new("/usr/sbin/sysctl").arg("hw.memsize").output().ok()?.stdout;
        return number_after("hw.memsize:", &String::from_utf8_lossy(&said));
    }
    Some(number_after("MemTotal:", &fs::read_to_string("/proc/meminfo").ok()?)? << 10)
}
