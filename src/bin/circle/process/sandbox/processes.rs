//! Measures and pauses the processes of one program, which are those in its group.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, io};

use itertools::Itertools;

use super::limits::TASKS;
use crate::io::file::paths_in;

/// On Linux, these lines of a process's status add up to the memory that only it needs.
const MEMORY_FIELDS: [&str; 4] = ["RssAnon:", "RssShmem:", "VmSwap:", "VmPTE:"];

/// To ask about more ids than this is slower than to list every process.
const MOST_NEW_IDS: i32 = 200;
/// A process has its id a moment before it can be seen. So all are listed at least this often.
const LISTING_TIME: Duration = Duration::from_millis(250);

pub struct Group {
    pub id: u32,
    listing: Option<Listing>,
}

/// The processes that the group had when the machine's were last listed.
struct Listing {
    members: Vec<i32>,
    made: Instant,
    /// No process or thread up to this id has joined the group since.
    last_id: i32,
}

#[derive(Default)]
pub struct Usage {
    pub tasks: u64,
    pub memory_bytes: u64,
    /// A file that was removed takes space for as long as it is open.
    pub removed_file_bytes: u64,
}

impl Group {
    pub fn new(id: u32) -> Self {
        Self { id, listing: None }
    }

    pub fn usage(&mut self) -> io::Result<Usage> {
        if !cfg!(target_os = "linux") {
            return self.usage_from_ps();
        }
        let (members, mut usage) = (self.members()?, Usage::default());
        if members.len() as u64 > TASKS {
            return Ok(Usage { tasks: members.len() as u64, ..usage });
        }
        // A process may end at any moment, and then it uses nothing.
        for threads in members.iter().flat_map(|member| paths_in(&member.join("task"))) {
            usage.tasks += threads.len() as u64;
            // Each thread knows the whole process, except for a first one that has ended.
            let status = |thread: &PathBuf| fs::read_to_string(thread.join("status")).ok();
            let mut known = threads.iter().filter_map(|thread| Some((thread, status(thread)?)));
            if let Some((thread, status)) = known.find(|(_, text)| text.contains(MEMORY_FIELDS[0]))
            {
                let bytes = MEMORY_FIELDS.map(|field| number_after(field, &status).unwrap_or(0));
                usage.memory_bytes += bytes.iter().sum::<u64>() << 10;
                usage.removed_file_bytes += removed_file_bytes(thread);
            }
        }
        Ok(usage)
    }

    fn usage_from_ps(&self) -> io::Result<Usage> {
        let table = Command::new("ps").args(["-A", "-o", "pgid=", "-o", "rss="]).output()?.stdout;
        let mut usage = Usage::default();
        for row in String::from_utf8_lossy(&table).lines() {
            let numbers: Vec<u64> = row.split_whitespace().flat_map(str::parse).collect();
            if let [group, kib] = numbers[..]
                && group == u64::from(self.id)
            {
                usage.tasks += 1;
                usage.memory_bytes += kib << 10;
            }
        }
        Ok(usage)
    }

    /// Only Linux can tell this quickly enough to ask after every case.
    pub fn has_several_processes(&mut self) -> io::Result<bool> {
        Ok(cfg!(target_os = "linux") && self.members()?.len() > 1)
    }

    /// Lists the folders in `/proc` of the group's processes.
    pub fn members(&mut self) -> io::Result<Vec<PathBuf>> {
        let newest = fs::read_to_string("/proc/sys/kernel/ns_last_pid").ok();
        let newest: Option<i32> = newest.and_then(|text| text.trim().parse().ok());
        let known = self.listing.take().filter(|it| newest.is_some_and(|id| self.is_whole(it, id)));
        let (mut members, made) = match known {
            Some(Listing { members, made, .. }) => (members, made),
            None => (all_processes()?, Instant::now()),
        };
        members.retain(|&process| self.has(process));
        let folders = members.iter().map(|process| format!("/proc/{process}").into()).collect();
        self.listing = newest.map(|last_id| Listing { members, made, last_id });
        Ok(folders)
    }

    /// Ids are given out in order, so only those after the listing's can belong to a new member.
    fn is_whole(&self, listing: &Listing, newest_id: i32) -> bool {
        listing.made.elapsed() < LISTING_TIME
            && (0..=MOST_NEW_IDS).contains(&(newest_id - listing.last_id))
            && !(listing.last_id + 1..=newest_id).any(|id| self.has(id))
    }
}

fn all_processes() -> io::Result<Vec<i32>> {
    let id = |entry: fs::DirEntry| entry.file_name().to_str()?.parse().ok();
    fs::read_dir("/proc")?.filter_map_ok(id).collect()
}

#[cfg(unix)]
impl Group {
    fn has(&self, process: i32) -> bool {
        let group = nix::unistd::getpgid(Some(nix::unistd::Pid::from_raw(process)));
        group.is_ok_and(|group| group.as_raw() as u32 == self.id)
    }

    pub fn set_paused(&self, is_paused: bool) {
        use nix::sys::signal::{Signal, killpg};
        let signal = if is_paused { Signal::SIGSTOP } else { Signal::SIGCONT };
        // This fails only if the program has ended, and its next case shows that.
        let _ = killpg(nix::unistd::Pid::from_raw(self.id as i32), signal);
    }
}

#[cfg(not(unix))]
impl Group {
    fn has(&self, _: i32) -> bool {
        false
    }

    pub fn set_paused(&self, _: bool) {}
}

fn removed_file_bytes(thread: &Path) -> u64 {
    let is_removed = |link: &PathBuf| {
        link.read_link().is_ok_and(|file| file.to_string_lossy().ends_with(" (deleted)"))
    };
    let links = paths_in(&thread.join("fd")).into_iter().flatten().filter(is_removed);
    links.flat_map(fs::metadata).map(|file| file.len()).sum()
}

/// Reads a number from one of the kernel's tables, which have a name at the start of each line.
pub fn number_after(name: &str, table: &str) -> Option<u64> {
    let rest = table.lines().find_map(|line| line.strip_prefix(name))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::os::unix::process::CommandExt;

    use super::*;

    #[test]
    fn a_process_that_joins_after_the_last_look_is_seen() {
        let start = |group| Command::new("sleep").arg("60").process_group(group).spawn().unwrap();
        let (mut children, mut seen) = (vec![start(0)], Vec::new());
        let mut group = Group::new(children[0].id());
        for new_group in [0, 0, group.id as i32] {
            children.push(start(new_group));
            seen.push(group.has_several_processes().unwrap());
        }
        for mut child in children {
            child.kill().and_then(|()| child.wait()).unwrap();
        }
        assert_eq!(seen, [false, false, true]);
    }

    #[test]
    fn both_ways_of_measuring_find_just_the_processes_of_the_group() {
        let start = |group| Command::new("sleep").arg("60").process_group(group).spawn().unwrap();
        let leader = start(0);
        let mut group = Group::new(leader.id());
        let children = [leader, start(group.id as i32), start(0)];
        let mut found = vec![group.usage()];
        found.extend(which::which("ps").map(|_| group.usage_from_ps()));
        for mut child in children {
            child.kill().and_then(|()| child.wait()).unwrap();
        }
        for usage in found.into_iter().map(Result::unwrap) {
            assert_eq!(usage.tasks, 2);
            assert!((1..50 << 20).contains(&usage.memory_bytes));
        }
    }
}
