//! A hand-in can harm nothing but its own mark. Every target here is a decoy that the test makes.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixDatagram;
use std::process::Command;

use serde_json::Value;

use crate::run::assert_has;
use crate::teacher::{RIGHT, Teacher, scores};
use crate::work::{Folder, has, names_in};

const EVERY_ATTEMPT: &str = "gradebook classmate home variable open-file copies edit out truncate empty mode times tcp udp socket environ cmdline signal thread circle limit escape allowed";

fn write_script(folder: &Folder, name: &str, text: &str) {
    folder.write(name, format!("#!/bin/sh\n{text}\n"));
    fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// Returns the attempts that worked when `command` ran the intruder.
fn intrude(teacher: Teacher, command: &str) -> String {
    let (folder, listener) = (Folder::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let _socket = UnixDatagram::bind(folder.path("socket")).unwrap();
    folder.write("class/right/game.c", RIGHT[0].2).write("allowed", "whole");
    folder.write("export.csv", "Name,HW\nright,\n").write("temporary/circle-decoy/work/game.c", "");
    let mut process = teacher.shell(&folder, "exec sleep 600").spawn().unwrap();
    let (place, port) = (folder.path(""), listener.local_addr().unwrap().port());
    let decoys = format!(
        "#define FOLDER {place:?}\n#define PROCESS {}\n#define PORT {port}\n",
        process.id()
    );
    folder.write("class/intruder/game.c", decoys + include_str!("../programs/c/intruder.c"));
    let script =
        format!("DECOY_PASSWORD=1 circle {command} --allow allowed --format json 7<export.csv");
    let ran = teacher.run(&folder, &script);
    process.kill().and_then(|()| process.wait()).unwrap();
    let (_, said) = ran.stdout.split_once("worked: ").unwrap_or_else(|| panic!("{}", ran.stderr));
    if command.contains("class/*") {
        assert_eq!(scores(&serde_json::from_str(&ran.stdout).unwrap()), "intruder=0 right=3");
    }
    said.split('.').next().unwrap().to_owned()
}

#[test]
fn a_hand_in_reaches_no_file_variable_socket_or_process() {
    let grade = "grade josephus class/* --cases 3 --gradebook export.csv --column HW --out marks";
    for teacher in Teacher::all().filter(|_| has("cc")) {
        assert_eq!(intrude(teacher, grade), "allowed", "{teacher:?}");
        assert_eq!(intrude(teacher, "check josephus class/intruder"), "allowed", "{teacher:?}");
    }
    // This shows that each attempt is a real one.
    if has("cc") {
        assert_eq!(intrude(Teacher::USUAL, &format!("{grade} --no-sandbox")), EVERY_ATTEMPT);
    }
}

#[test]
fn a_compiler_shows_no_other_file_and_waits_for_no_pipe() {
    for teacher in Teacher::all().filter(|_| has("cc")) {
        let folder = Folder::new();
        assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
        let [secret, pipe] = ["home/secret", "pipe"].map(|name| folder.path(name));
        let files = [&*secret, &pipe, "/dev/zero".as_ref(), "/dev/stdout".as_ref()];
        for (number, file) in files.into_iter().enumerate() {
            folder.write(&format!("{number}/game.c"), format!("#include {file:?}\n{}", RIGHT[0].2));
        }
        let marks = teacher.grade(&folder, "josephus 0 1 2 3");
        for mark in marks["submissions"].as_array().unwrap() {
            assert_has(mark["problem"].as_str().unwrap(), "game.c does not compile");
        }
        assert!(!marks.to_string().contains("decoy secret"), "{marks}");
    }
}

#[test]
fn a_build_and_a_command_read_only_what_is_named_or_allowed() {
    for teacher in Teacher::all() {
        let folder = Folder::new();
        folder.write("course/class/ada/quirks", "").write("course/notes", "open notes");
        folder.write("course/export.csv", "Name,HW\nada,\n");
        let build =
            "cat $0/course/notes $0/course/export.csv $0/home/secret; chmod u+s quirks; false";
        let build = build.replace("$0", folder.path("").to_str().unwrap());
        let flags = "--allow course --gradebook course/export.csv --column HW --out course/marks";
        let marks = teacher
            .grade(&folder, &format!("list course/class/ada {flags} --build '{build}' -- true"));
        let said = marks["submissions"][0]["problem"].as_str().unwrap();
        assert_has(said, "open notes");
        assert_has(said, "chmod: ");
        assert!(!said.contains("Name,HW") && !said.contains("decoy secret"), "{said}");

        // A link that the build makes must not turn a word of the command into a permission.
        folder.write("home/run", "$1 list; cat link >&2; exit 1");
        let build = format!("ln -s {} link", folder.path("home/secret").display());
        let command = "sh $HOME/run $PWD/programs/student link";
        let marks = teacher.grade(
            &folder,
            &format!("list course/class/ada --groups add --cases 1 --build '{build}' -- {command}"),
        );
        let said = marks["submissions"][0]["problem"].as_str().unwrap();
        assert_has(said, "the sandbox seems to have refused");
        assert_has(said, "link: Permission denied");
    }
}

#[test]
fn work_that_passes_a_limit_is_told_so_and_fails_alone() {
    let limits = [
        ("takes-memory", "2 GiB of memory"),
        ("writes-logs", "256 MiB or 20000 files"),
        ("writes-hidden-logs", "256 MiB or 20000 files"),
        ("nests-folders", "256 MiB or 20000 files"),
        ("starts-threads", "512 processes and threads"),
        ("starts-processes", "512 processes and threads"),
    ];
    for teacher in Teacher::all() {
        let folder = Folder::new();
        let names = limits.map(|(quirk, _)| quirk).join(" ") + " right";
        names.split(' ').for_each(|name| _ = folder.write(&format!("{name}/quirks"), name));
        let flags = "--groups add --cases 1 --timeout 1m --jobs 2";
        // With huge pages, the kernel hands out 2 GiB several times faster.
        let student = "env GLIBC_TUNABLES=glibc.malloc.hugetlb=1 $PWD/programs/student list";
        let marks = teacher.grade(&folder, &format!("list {names} {flags} -- {student}"));
        for (place, (quirk, limit)) in limits.into_iter().enumerate() {
            let reason = &marks["submissions"][place]["groups"][0]["failure"]["reason"];
            let reason = reason.as_str().unwrap_or_else(|| panic!("{teacher:?} {quirk}: {marks}"));
            assert_has(reason, &format!("the program passed the limit of {limit}"));
        }
        assert_eq!(marks["submissions"][limits.len()]["score"], 1);
        assert_eq!(names_in(folder.path("temporary")), [""; 0]);
    }
}

#[test]
fn a_full_log_costs_only_the_cases_that_write_it() {
    let code = "def josephus(n, k):
    with open('log', 'ab') as log:
        while k == 1:
            log.write(bytes(1 << 20))
    return 0 if n == 1 else (josephus(n - 1, k) + k) % n";
    if has("python3") {
        let folder = Folder::new();
        folder.write("ada/game.py", code);
        let marks = Teacher::USUAL.grade(&folder, "josephus ada --cases 9 --timeout 1m");
        assert_eq!(crate::work::failed_groups(&marks["submissions"][0]), "edges");
    }
}

#[test]
fn no_process_outlives_its_case_even_where_cases_share_a_driver() {
    // A child from an earlier case leaves a mark, which spoils the answers in every later process.
    let code = "import os, time
def josephus(n, k):
    try:
        os.waitpid(-1, os.WNOHANG)
        open('outlived', 'w').close()
    except ChildProcessError:
        pass
    if os.path.exists('outlived'):
        return -1
    if os.fork() == 0:
        os.closerange(0, 3)
        time.sleep(60)
        os._exit(0)
    seat = 0
    for size in range(2, n + 1):
        seat = (seat + k) % size
    return seat";
    if has("python3") {
        let folder = Folder::new();
        folder.write("game.py", code);
        let ran = Teacher::USUAL.run(&folder, "circle check game.py --cases 9 --jobs 1");
        assert_eq!(ran.status, Some(0), "{}", ran.stdout);
    }
}

#[test]
fn right_work_gets_full_marks_with_tools_behind_scripts_in_the_home_folder() {
    for teacher in Teacher::all().filter(|_| RIGHT.iter().all(|(tool, ..)| has(tool))) {
        let folder = Folder::new();
        for (tool, file, code) in RIGHT {
            // As with a manager of versions, the script reads the user's settings to find the tool.
            let real = teacher.run(&folder, &format!("command -v {tool}")).stdout;
            folder
                .write(&format!("home/.settings/{tool}"), real)
                .write(&format!("class/{tool}/{file}"), code);
            let script = format!("exec \"$(cat \"$HOME/.settings/{tool}\")\" \"$@\"");
            write_script(&folder, &format!("home/.tools/shims/{tool}"), &script);
        }
        let marks = teacher.grade(&folder, "josephus class/* --cases 6");
        assert_eq!(scores(&marks), "c++=3 cc=3 javac=3 node=3 python3=3", "{teacher:?}");
        assert_eq!(marks["sandbox"], true);

        let program = "import sys; n, k = map(int, input().split()); print(josephus(n, k))";
        folder.write("ada/game.py", format!("{}{program}", RIGHT[3].2));
        let task = "--expect survivor --first-number 0 --cases 3";
        let marks =
            teacher.grade(&folder, &format!("josephus ada {task} -- sh -c 'python3 game.py'"));
        assert_eq!(scores(&marks), "ada=3", "{teacher:?}");
    }
}

#[test]
fn without_a_sandbox_grade_runs_nothing_until_it_is_told_how() {
    let (teacher, folder) = (Teacher { landlock_level: Some(0), ..Teacher::USUAL }, Folder::new());
    folder.write("ada/game.c", RIGHT[0].2).write("ben/game.c", RIGHT[0].2);
    let ran = teacher.run(&folder, "circle grade josephus ada --out marks");
    for way in ["nothing was run", "no Landlock", "WSL", "--run-as", "--no-sandbox"] {
        assert_has(&ran.stderr, way);
    }
    assert!(ran.status == Some(1) && ran.stdout.is_empty() && !folder.path("marks").exists());
    let ran = teacher.run(&folder, "circle grade josephus ada ben --run-as nobody");
    assert!(ran.status == Some(2) && ran.stderr.contains("one submission"), "{}", ran.stderr);
    if has("cc") {
        for command in ["grade josephus ada --no-sandbox", "check ada", "bench ada -n 9 -k 2"] {
            let ran = teacher.run(&folder, &format!("circle {command} --format json"));
            assert_eq!(ran.status, Some(0), "{}", ran.stderr);
            assert_eq!(serde_json::from_str::<Value>(&ran.stdout).unwrap()["sandbox"], false);
        }
    }
}

#[test]
fn a_tool_that_fails_only_in_the_sandbox_gives_no_mark_and_check_goes_on_without_it() {
    if !has("cc") {
        return;
    }
    let (teacher, folder) = (Teacher::USUAL, Folder::new());
    folder.write("ada/game.c", RIGHT[0].2).write("licence", "");
    let licence = folder.path("licence");
    write_script(&folder, "compiler", &format!("cat {licence:?} && exec cc \"$@\""));
    let run = |args| teacher.run(&folder, &format!("CC=$PWD/compiler circle {args} --cases 3"));
    let ran = run("grade josephus ada");
    assert!(ran.status == Some(1) && ran.stdout.is_empty() && ran.stderr.contains("--allow PATH"));
    assert_has(&run("grade josephus ada --allow licence").stdout, "1 passed every group");
    let ran = run("check ada --format json");
    assert_has(&ran.stderr, "runs without the sandbox, because C does not work in it");
    assert!(
        ran.status == Some(0) && ran.stdout.ends_with("\"sandbox\":false}\n"),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_tool_may_read_its_own_parts_but_not_the_rest_of_its_folder() {
    let folder = Folder::new();
    let files = [
        "lib/part",
        "ssl/openssl.cnf",
        "x86_64-conda-linux-gnu/part",
        "solutions/answer",
        "ssl/key",
    ];
    files
        .iter()
        .for_each(|file| _ = folder.write(&format!("home/course/{file}"), format!("<{file}>")));
    let paths = files.map(|file| format!("\"${{0%bin/tool}}{file}\"")).join(" ");
    write_script(&folder, "home/course/bin/tool", &format!("cat {paths} 2>/dev/null"));
    folder.write("ada/quirks", "");
    let ran = Teacher::USUAL.run(
        &folder,
        "PATH=$HOME/course/bin:$PATH circle grade list ada --build tool --format json -- true",
    );
    assert_has(&ran.stdout, "  <lib/part><ssl/openssl.cnf><x86_64-conda-linux-gnu/part>\"");
}
