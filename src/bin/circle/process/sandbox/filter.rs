//! Refuses the system calls with which a program could reach around Landlock.

use std::collections::BTreeMap;
use std::env::consts::ARCH;
use std::process;

use anyhow::Result;
use nix::libc::{self, c_int, c_long};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

/// Lists system calls that every processor has, and then older forms that only x86-64 has.
macro_rules! calls {
    ($($call:ident)* $(; $($older:ident)*)?) => {
        &[$(libc::$call,)* $($(#[cfg(target_arch = "x86_64")] libc::$older,)*)?]
    };
}

const NETWORK: &[c_long] = calls!(SYS_socket SYS_connect SYS_bind);
/// The program's processes are found and stopped by their group.
const LEAVING_THE_GROUP: &[c_long] = calls!(SYS_setsid SYS_setpgid);
/// Landlock does not guard these changes to a file. Its first levels do not guard `truncate`.
const CHANGING_ANY_FILE: &[c_long] = calls!(
    SYS_truncate SYS_fchown SYS_fchownat SYS_setxattr SYS_lsetxattr SYS_fsetxattr SYS_removexattr
    SYS_lremovexattr SYS_fremovexattr; SYS_chown SYS_lchown
);
const CHANGING_TIMES: &[c_long] = calls!(SYS_utimensat; SYS_utime SYS_utimes SYS_futimesat);
/// These reach what all of a user's programs share: keys, messages, memory and the kernel's own state.
const SHARED_THINGS: &[c_long] = calls!(
    SYS_keyctl SYS_add_key SYS_request_key SYS_shmget SYS_shmat SYS_shmctl SYS_msgget SYS_msgsnd
    SYS_msgrcv SYS_msgctl SYS_semget SYS_semop SYS_semtimedop SYS_semctl SYS_mq_open SYS_mq_unlink
    SYS_inotify_add_watch SYS_fanotify_init SYS_syslog SYS_bpf SYS_perf_event_open SYS_userfaultfd
    SYS_unshare SYS_setns SYS_ioprio_set
);
/// The first argument of these is a process, where 0 is the caller.
const STEERING_A_PROCESS: &[c_long] = calls!(
    SYS_prlimit64 SYS_sched_setaffinity SYS_sched_setscheduler SYS_sched_setparam SYS_sched_setattr
);
const SIGNALLING: &[c_long] =
    calls!(SYS_tkill SYS_tgkill SYS_rt_sigqueueinfo SYS_rt_tgsigqueueinfo);
/// A filter cannot see what these do, or they take space faster than it is measured. They are said not
/// to exist, and programs then use older calls.
const HIDDEN: &[c_long] = calls!(
    SYS_io_uring_setup SYS_clone3 SYS_openat2 SYS_fallocate SYS_memfd_create SYS_memfd_secret
);
/// The calls from this number on are hidden too: those of Linux 6.6 and later, and all of x32.
const FIRST_UNKNOWN_CALL: u32 = 452;

/// Each of these has the place of its argument with the mode, or with the flags.
const CHANGING_MODES: &[(c_long, u8)] = &[
    (libc::SYS_fchmod, 1),
    (libc::SYS_fchmodat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, 1),
];
const OPENING: &[(c_long, u8)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

// These make the kernel signal a process when a file is ready. `libc` does not name them everywhere.
const F_SETOWN_EX: u64 = 15;
const FIOSETOWN: u64 = 0x8901;
const SIOCSPGRP: u64 = 0x8902;

/// A call is refused if it fits any of its rules, or always if it has none.
#[derive(Default)]
struct Refused(BTreeMap<i64, Vec<SeccompRule>>);

/// This is the place of an argument, and how it is compared with a value.
type Test = (u8, SeccompCmpOp, u64);

pub fn apply(is_build: bool, must_stop_signals: bool) -> Result<()> {
    let mut refused = Refused::default();
    for calls in [NETWORK, LEAVING_THE_GROUP, CHANGING_ANY_FILE, SHARED_THINGS] {
        refused.always(calls);
    }
    refused.emptying_a_file()?;
    let mut ignored = Refused::default();
    if is_build {
        refused.risky_modes()?;
    } else {
        // A copy of a file also copies these. It is just as good without them, so it need not fail.
        ignored.always(CHANGING_TIMES);
        CHANGING_MODES.iter().for_each(|&(call, _)| ignored.always(&[call]));
    }
    for &call in STEERING_A_PROCESS {
        refused.when(call, &[(0, Ne, 0)])?;
    }
    refused.always(&[libc::SYS_setpriority]);
    refused.when(libc::SYS_clone, &[has_flags(0, libc::CLONE_NEWUSER)])?;
    // Runtimes talk to themselves through pairs of sockets. Only a pair for datagrams can reach others.
    refused.when(libc::SYS_socketpair, &[has_flags(1, libc::SOCK_DGRAM)])?;
    // This would type on the user's terminal.
    refused.when(libc::SYS_ioctl, &[(1, Eq, libc::TIOCSTI as _)])?;
    if must_stop_signals {
        refused.signals_to_others()?;
    }
    let mut hidden = Refused::default();
    hidden.always(HIDDEN);
    let filters =
        [hidden.compile(libc::ENOSYS)?, refused.compile(libc::EPERM)?, ignored.compile(0)?];
    Ok(seccompiler::apply_filter(&joined(filters))?)
}

impl Refused {
    fn emptying_a_file(&mut self) -> Result<()> {
        for &(call, flags) in OPENING {
            // Both of these modes open a file without the right to write, and can still empty it.
            for mode in [libc::O_RDONLY, libc::O_WRONLY | libc::O_RDWR] {
                let mask = libc::O_WRONLY | libc::O_RDWR | libc::O_TRUNC;
                self.when(call, &[(flags, MaskedEq(mask as u64), (mode | libc::O_TRUNC) as u64)])?;
            }
        }
        Ok(())
    }

    /// A linker must make its output runnable. It need not give rights away, or lock out the owner.
    fn risky_modes(&mut self) -> Result<()> {
        for &(call, mode) in CHANGING_MODES {
            for right in [libc::S_ISUID, libc::S_ISGID, libc::S_IWOTH] {
                self.when(call, &[has_flags(mode, right as c_int)])?;
            }
            self.when(call, &[(mode, MaskedEq(libc::S_IRUSR.into()), 0)])?;
        }
        Ok(())
    }

    /// The program keeps the id of this process, which is also that of its group.
    fn signals_to_others(&mut self) -> Result<()> {
        let own = process::id();
        let targets = [own, own.wrapping_neg(), 0];
        self.when(libc::SYS_kill, &targets.map(|target| (0, Ne, target.into())))?;
        for &call in SIGNALLING {
            self.when(call, &[(0, Ne, own.into())])?;
        }
        self.always(&[libc::SYS_pidfd_send_signal]);
        for command in [libc::F_SETOWN as u64, F_SETOWN_EX] {
            self.when(libc::SYS_fcntl, &[(1, Eq, command)])?;
        }
        for command in [FIOSETOWN, SIOCSPGRP] {
            self.when(libc::SYS_ioctl, &[(1, Eq, command)])?;
        }
        Ok(())
    }

    fn always(&mut self, calls: &[c_long]) {
        self.0.extend(calls.iter().map(|&call| (call as _, Vec::new())));
    }

    /// Refuses `call` if all of `tests` hold.
    fn when(&mut self, call: c_long, tests: &[Test]) -> Result<()> {
        // The kernel reads only 32 bits of these arguments, so the others must not hide a match.
        let condition = |(place, comparison, value): Test| {
            SeccompCondition::new(place, SeccompCmpArgLen::Dword, comparison, value)
        };
        let conditions = tests.iter().cloned().map(condition).collect::<Result<_, _>>()?;
        self.0.entry(call as _).or_default().push(SeccompRule::new(conditions)?);
        Ok(())
    }

    /// A refused call does nothing, and gives `error`. With 0 it seems to have worked.
    fn compile(self, error: c_int) -> Result<BpfProgram> {
        let refusal = SeccompAction::Errno(error as u32);
        Ok(SeccompFilter::new(self.0, SeccompAction::Allow, refusal, ARCH.try_into()?)?
            .try_into()?)
    }
}

fn has_flags(place: u8, flags: c_int) -> Test {
    (place, MaskedEq(flags as u64), flags as u64)
}

/// The kernel takes long to install a filter, so it gets only one. No two of `filters` may name the same call.
fn joined(filters: [BpfProgram; 3]) -> BpfProgram {
    let (mut all, mut allow) = (hide_unknown_calls(), None);
    for mut filter in filters {
        // The last instruction allows every call that the filter does not name.
        allow = filter.pop();
        all.extend(filter);
    }
    all.extend(allow);
    all
}

/// `seccompiler` has no rule for a range of calls, so these three instructions go before its own.
fn hide_unknown_calls() -> BpfProgram {
    let instruction = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    vec![
        // Load the number of the call, and skip the refusal if it is lower.
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        instruction(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, FIRST_UNKNOWN_CALL, 1),
        instruction(libc::BPF_RET | libc::BPF_K, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0),
    ]
}
