//! Counts a program's *own time*: the time that it runs or sleeps, but not the time that it waits for a
//! processor or a disk. So a busy machine cannot cause a time-out.

use std::time::{Duration, Instant};

use super::sandbox::processes::Group;

/// A silent program is looked at this often.
pub const POLL: Duration = Duration::from_millis(20);
/// A longer gap between two looks means that `circle` was suspended, which is not the program's fault.
pub const MAX_TICK: Duration = Duration::from_millis(250);

pub struct Clock {
    /// This is all the time since the start.
    pub elapsed: Duration,
    pub own_time: Duration,
    last_tick: Instant,
    /// These are `elapsed` and the processor time at the last measuring.
    measured: Option<(Duration, Duration)>,
    next_measuring: Duration,
    /// The time between two measurings.
    step: Duration,
}

/// What the system says about all the processes of a program.
#[derive(Default)]
struct Activity {
    processor_time: Duration,
    /// If this is set, some thread is running, or would be on a machine with nothing else to do.
    is_ready: bool,
}

impl Clock {
    /// A long `timeout` needs no exact clock.
    pub fn start(timeout: Duration) -> Self {
        let step = POLL.max(timeout / 50);
        let (zero, last_tick) = (Duration::ZERO, Instant::now());
        Self {
            elapsed: zero,
            own_time: zero,
            last_tick,
            measured: None,
            next_measuring: POLL,
            step,
        }
    }

    /// Adds to `own_time` what was not measured, at the start and at the end.
    pub fn most_own_time(&self) -> Duration {
        let since = self.measured.map_or(self.elapsed, |(then, _)| self.elapsed - then);
        self.elapsed.min(POLL + self.own_time + since)
    }

    pub fn tick(&mut self, group: &mut Group) {
        let now = Instant::now();
        self.elapsed += MAX_TICK.min(now - self.last_tick);
        self.last_tick = now;
        if self.elapsed < self.next_measuring {
            return;
        }
        let Activity { processor_time, is_ready } = activity(group).unwrap_or_default();
        if let Some((then, before)) = self.measured.replace((self.elapsed, processor_time)) {
            let used = processor_time.saturating_sub(before);
            let is_ready = is_ready || (cfg!(windows) && !used.is_zero());
            let own = if is_ready { used } else { self.elapsed - then };
            // Several threads together can use more time than has passed.
            self.own_time = self.elapsed.min(self.own_time + own);
        }
        self.next_measuring = self.elapsed + self.step.max(3 * now.elapsed()).min(MAX_TICK);
    }
}

#[cfg(target_os = "linux")]
fn activity(group: &mut Group) -> Option<Activity> {
    use std::path::Path;

    const TICK: Duration = Duration::from_millis(10);
    /// The kernel sets this flag of a child that still runs its parent's program.
    const IS_FORK: u32 = 0x40;
    // After the name come the state, the parent, four others, the flags, four others and four times.
    let fields = |folder: &Path| -> Vec<String> {
        let line = std::fs::read_to_string(folder.join("stat")).unwrap_or_default();
        line.rsplit(')').next().unwrap_or_default().split_whitespace().map(Into::into).collect()
    };
    let members: Vec<_> = group.members().ok()?.into_iter().map(|it| (fields(&it), it)).collect();
    let mut all = Activity::default();
    for (own, process) in &members {
        let ticks: u32 = own.iter().skip(11).take(4).flat_map(|it| it.parse::<u32>()).sum();
        // After `vfork`, a parent waits for its child in the state that otherwise means a busy disk.
        let has_fork = members.iter().any(|(child, _)| {
            matches!(&child[..], [_, parent, _, _, _, _, flags, ..]
                if process.ends_with(parent) && flags.parse().is_ok_and(|it: u32| it & IS_FORK != 0))
        });
        let is_ready = |thread: &Path| {
            fields(thread).first().is_some_and(|state| state == "R" || (state == "D" && !has_fork))
        };
        let threads = crate::io::file::paths_in(&process.join("task")).unwrap_or_default();
        all.processor_time += ticks * TICK;
        all.is_ready = all.is_ready || threads.iter().any(|thread| is_ready(thread));
    }
    Some(all)
}

#[cfg(all(unix, not(target_os = "linux")))]
fn activity(group: &mut Group) -> Option<Activity> {
    let arguments = ["-A", "-o", "pgid=", "-o", "state=", "-o", "time="];
    let table = std::process::Command::new("ps").args(arguments).output().ok()?.stdout;
    let mut all = Activity::default();
    for row in String::from_utf8_lossy(&table).lines() {
        if let [id, state, time] = row.split_whitespace().collect::<Vec<_>>()[..]
            && id.parse() == Ok(group.id)
        {
            let parts = time.split(':').flat_map(str::parse::<f64>);
            let seconds = parts.fold(0.0, |sum, part| 60.0 * sum + part);
            all.processor_time += Duration::try_from_secs_f64(seconds).ok()?;
            all.is_ready |= state.starts_with(['R', 'U']);
        }
    }
    Some(all)
}

/// Windows does not say whether a thread is ready, so only the time that it has used shows that.
#[cfg(windows)]
fn activity(group: &mut Group) -> Option<Activity> {
    use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

    const MAX_DEPTH: usize = 8;
    let (mut system, wanted) = (System::new(), ProcessRefreshKind::nothing().with_cpu());
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let is_member = |process: &&Process| {
        let line = std::iter::successors(Some(*process), |child| system.process(child.parent()?));
        line.take(MAX_DEPTH).any(|ancestor| ancestor.pid().as_u32() == group.id)
    };
    let members = system.processes().values().filter(is_member);
    let processor_time = Duration::from_millis(members.map(Process::accumulated_cpu_time).sum());
    Some(Activity { processor_time, is_ready: false })
}
