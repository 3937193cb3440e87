//! Gives up the rights of this process, and then becomes the program that it was ordered to run.

use std::ffi::{CString, OsString};
use std::fs::File;
use std::io::ErrorKind;
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStringExt;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use nix::errno::Errno;
use nix::unistd;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::order::{Order, Refusal, Rights, Task, User};
use super::{limits, room};
use crate::io::file::{file_name, paths_in};

/// With a lower priority, a thousand processes cannot keep `circle` from stopping them.
const NICENESS: i32 = 5;

/// Returns `None` at once, unless this process is a launcher. The error is for standard error, where
/// the first `circle` looks for it.
pub fn run() -> Option<Result<(), String>> {
    let (order, words) = Order::received()?;
    let Err(error) = obey(&order, words) else { return Some(Ok(())) };
    let refusal = match error.downcast() {
        Ok(NotStarted(cause)) => Refusal::NotStarted(cause as i32),
        Err(error) => Refusal::Other(format!("{error:#}")),
    };
    Some(Err(order.refuse(&refusal)))
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct NotStarted(Errno);

fn obey(order: &Order, words: Vec<OsString>) -> Result<()> {
    if let Task::RunWithMargin = order.task {
        for (resource, limit) in room::low_limits() {
            lower(resource, limit - limit / 4)?;
        }
    }
    order.rights.iter().try_for_each(give_up_all_but)?;
    match order.task {
        Task::Run | Task::RunWithMargin => become_program(words),
        Task::ReadDecoy => match File::open(words.first().context("there is no decoy")?) {
            Ok(_) => bail!("it does not keep a file from being read"),
            Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(()),
            Err(error) => Err(error.into()),
        },
        Task::StartThreads(count) => (0..count).try_for_each(|_| {
            let sleep = || thread::sleep(Duration::MAX);
            Ok(thread::Builder::new().stack_size(64 << 10).spawn(sleep).map(drop)?)
        }),
    }
}

fn give_up_all_but(rights: &Rights) -> Result<()> {
    close_inherited_files()?;
    lower(Resource::Core, 0)?;
    // A file that reaches this size is surely seen to be over the limit.
    lower(Resource::Fsize, limits::DISK_BYTES + (1 << 20))?;
    #[cfg(target_os = "linux")]
    lower(Resource::Nproc, super::linux::tasks_on_machine() + 4 * limits::TASKS)?;
    // Some containers do not allow this, and the limits hold without it.
    let _ = rustix::process::nice(NICENESS);
    if let Some(user) = rights.user {
        become_user(user).context("cannot change the user")?;
    }
    #[cfg(target_os = "linux")]
    super::linux::confine(rights)?;
    Ok(())
}

/// The user's shell may have left files open, and an open file needs no permission.
fn close_inherited_files() -> Result<()> {
    let folder = if cfg!(target_os = "linux") { "/proc/self/fd" } else { "/dev/fd" };
    let open = paths_in(folder.as_ref()).context("cannot list the open files")?;
    let numbers = open.iter().filter_map(|path| file_name(path).parse::<RawFd>().ok());
    // One of them was the list itself, which is closed already.
    numbers.filter(|&number| number > 2).for_each(|number| _ = unistd::close(number));
    Ok(())
}

fn lower(resource: Resource, most: u64) -> Result<()> {
    let Rlimit { current, maximum } = getrlimit(resource);
    let [current, maximum] = [current, maximum].map(|old| Some(old.unwrap_or(most).min(most)));
    setrlimit(resource, Rlimit { current, maximum }).context("cannot set a limit")
}

fn become_user(User { id, group }: User) -> Result<()> {
    // Only its owner can open a pipe again, as `/dev/stdin` does. These pipes were made for this program.
    #[cfg(target_os = "linux")]
    for stream in (0..3).map(|number| format!("/proc/self/fd/{number}")) {
        use std::os::unix::fs::{FileTypeExt, chown};
        if std::fs::metadata(&stream)?.file_type().is_fifo() {
            chown(stream, Some(id), Some(group))?;
        }
    }
    #[cfg(target_os = "linux")]
    unistd::setgroups(&[])?;
    unistd::setgid(group.into())?;
    Ok(unistd::setuid(id.into())?)
}

fn become_program(words: Vec<OsString>) -> Result<()> {
    // Rust ignores this signal, and the program would inherit that. A handler is not inherited.
    signal_hook::flag::register(signal_hook::consts::SIGPIPE, Arc::default())?;
    let words: Vec<_> =
        words.into_iter().map(|word| CString::new(word.into_vec())).try_collect()?;
    let program = words.first().context("there is no program")?;
    // A name without a folder was not found on the PATH, and must not mean a file of the work.
    if !program.as_bytes().contains(&b'/') {
        bail!(NotStarted(Errno::ENOENT));
    }
    // Another thread's child can hold a fresh copy of the program open for an instant.
    for _ in 0..10 {
        match unistd::execv(program, &words) {
            Err(Errno::ETXTBSY) => thread::sleep(Duration::from_millis(20)),
            Err(cause) => bail!(NotStarted(cause)),
        }
    }
    bail!(NotStarted(Errno::ETXTBSY))
}
