//! Tells a crash that the sandbox may have caused from a mistake, because right code can ask for what it refuses.
//!
//! Code can print any words. That earns it nothing: it gets no mark, and a person reads it.

use crate::checker::verdict::{Obstacle, Outcome, Verdict};
use crate::io::regex;
use crate::process::runner::Problem;

use super::target::Target;

/// The systems and the languages report a refusal in these words.
const REFUSED: &str = r"Permission denied|Operation not permitted|AccessDeniedException|\bE(ACCES|PERM)\b|uv_os_get_passwd|getpwuid\(\): uid not found|LeakSanitizer has encountered a fatal error";
/// These functions of C fail without a message in the sandbox.
const SILENT: [&str; 6] = ["getpwuid", "getpwnam", "getlogin", "sem_open", "shm_open", "socket"];
const NEXT_STEP: &str =
    "If you trust the code, add --no-sandbox. For a file that it must read, add --allow PATH.";

/// Use this only for code that was confined.
pub fn explain(verdict: &mut Verdict, target: Option<&Target<'_>>) {
    let is_used = |name: &&str| {
        target
            .iter()
            .flat_map(|it| it.files())
            .any(|file| file.outline.code.has(&format!("{name} (")))
    };
    let call = SILENT.into_iter().find(is_used);
    for (_, outcome) in &mut verdict.outcomes {
        let Some(run) =
            outcome.run().filter(|run| !run.ending.is_success() && !run.ending.was_stopped())
        else {
            continue;
        };
        let text = match (refusal_in(&run.stderr_start).or(refusal_in(&run.stderr_end)), call) {
            (Some(line), _) => format!(
                "the sandbox seems to have refused something that it asked for\n\nIt says:\n  {line}"
            ),
            (None, Some(call)) if outcome.obstacle().is_some() => {
                format!("it always crashes, and it calls {call}(), which the sandbox refuses")
            }
            _ => continue,
        };
        *outcome = Outcome::NotRun(Obstacle::Problem(Problem::new(text).with_next_step(NEXT_STEP)));
    }
}

fn refusal_in(messages: &str) -> Option<&str> {
    let refused = regex(REFUSED);
    messages.lines().find(|line| refused.is_match(line)).map(str::trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_known_in_each_language_and_a_usual_crash_is_not() {
        for line in [
            "PermissionError: [Errno 13] Permission denied",
            "java.nio.file.AccessDeniedException: /tmp/a",
            "Error: EPERM: operation not permitted, copyfile 'a' -> 'b'",
            "A system error occurred: uv_os_get_passwd returned ENOENT",
        ] {
            assert_eq!(refusal_in(&format!("Traceback\n  {line}\nmore")), Some(line));
        }
        assert_eq!(refusal_in("IndexError: list index out of range\nKEEPERMAN"), None);
    }
}
