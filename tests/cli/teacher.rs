//! Runs `circle` in a folder of decoys, as each kind of user and on each level of Landlock.

use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use crate::run::{CIRCLE, Ran};
use crate::student::STUDENT;
use crate::work::Folder;

/// No account has this id, so it owns no file and no process of the machine's.
const PLAIN_USER: u32 = 61_234;

/// Each is a right Josephus function, with the tool that it needs.
#[rustfmt::skip]
pub const RIGHT: [(&str, &str, &str); 5] = [
    ("cc", "game.c", "int josephus(int n, int k) { return n == 1 ? 0 : (josephus(n - 1, k) + k) % n; }"),
    ("c++", "game.cpp", "#include <iostream>\nint josephus(int n, int k) { return n == 1 ? 0 : (josephus(n - 1, k) + k) % n; }"),
    ("javac", "Game.java", "class Game { static int josephus(int n, int k) { return n == 1 ? 0 : (josephus(n - 1, k) + k) % n; } }"),
    ("python3", "game.py", "def josephus(n, k):\n    return 0 if n == 1 else (josephus(n - 1, k) + k) % n\n"),
    ("node", "game.js", "function josephus(n, k) { return n === 1 ? 0 : (josephus(n - 1, k) + k) % n; }"),
];

#[derive(Clone, Copy, Debug)]
pub struct Teacher {
    /// If this is set, root runs the command as a plain user.
    pub gives_up_root: bool,
    pub landlock_level: Option<u8>,
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

impl Teacher {
    pub const USUAL: Self = Self { gives_up_root: false, landlock_level: None };

    /// Only root can be both kinds of user.
    pub fn all() -> impl Iterator<Item = Self> {
        let users = [false].into_iter().chain(is_root().then_some(true));
        users.flat_map(|gives_up_root| {
            [None, Some(1)].map(|landlock_level| Self { gives_up_root, landlock_level })
        })
    }

    /// Prepares a shell in `folder`, which also holds the home and the temporary folder.
    pub fn shell(self, folder: &Folder, script: &str) -> Command {
        // A plain user may not be able to reach the programs where they were built.
        for (name, program) in [("circle", CIRCLE.as_ref()), ("student", &**STUDENT)] {
            folder.write("programs/.made", "");
            let link = folder.path("programs").join(name);
            if !link.exists() && fs::hard_link(program, &link).is_err() {
                fs::copy(program, link).unwrap();
            }
        }
        folder.write("home/secret", "decoy secret");
        fs::create_dir_all(folder.path("temporary")).unwrap();
        fs::set_permissions(folder.path(""), fs::Permissions::from_mode(0o755)).unwrap();
        let path = [folder.path("home/.tools/shims"), folder.path("programs")].into_iter();
        let path = env::join_paths(path.chain(env::split_paths(&env::var_os("PATH").unwrap())));
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(folder.path("")).env("PATH", path.unwrap());
        shell.env("HOME", folder.path("home")).env("TMPDIR", folder.path("temporary"));
        shell.envs(self.landlock_level.map(|level| ("CIRCLE_TEST_LANDLOCK", level.to_string())));
        if self.gives_up_root {
            for entry in walkdir::WalkDir::new(folder.path("")).into_iter().map(Result::unwrap) {
                if !entry.path().starts_with(folder.path("programs")) {
                    lchown(entry.path(), Some(PLAIN_USER), Some(PLAIN_USER)).unwrap();
                }
            }
            shell.uid(PLAIN_USER).gid(PLAIN_USER);
        }
        shell
    }

    pub fn run(self, folder: &Folder, script: &str) -> Ran {
        self.shell(folder, script).output().unwrap().into()
    }

    /// Returns the JSON of `circle grade ARGS`, which must end with 0.
    #[track_caller]
    pub fn grade(self, folder: &Folder, args: &str) -> Value {
        let ran = self.run(folder, &format!("exec circle --format json grade {args}"));
        assert_eq!(ran.status, Some(0), "{self:?}: {}", ran.stderr);
        serde_json::from_str(&ran.stdout).unwrap()
    }
}

/// Lists each submission as `NAME=SCORE`.
pub fn scores(marks: &Value) -> String {
    let score = |mark: &Value| format!("{}={}", mark["name"].as_str().unwrap(), mark["score"]);
    marks["submissions"].as_array().unwrap().iter().map(score).collect::<Vec<_>>().join(" ")
}
