//! Typing at a terminal, through a real pseudo-terminal.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::process::{Command, Stdio};

use rustix::pty::{OpenptFlags, grantpt, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::LocalModes;

use crate::run::{CIRCLE, Ran, assert_has};

/// The side that a person types at and reads, and the side that a program gets.
fn open_terminal() -> (File, OwnedFd) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let person = File::from(openpt(flags).unwrap());
    grantpt(&person).and_then(|()| unlockpt(&person)).unwrap();
    let program = ioctl_tiocgptpeer(&person, flags).unwrap();
    (person, program)
}

/// Types `keys` at `circle`, and leaves the terminal open.
fn typed(args: &str, keys: &[u8]) -> Ran {
    let (mut keyboard, terminal) = open_terminal();
    keyboard.write_all(keys).unwrap();

    // `timeout` turns a wait for more keys into a failure.
    let mut command = Command::new("timeout");
    command.args(["60", CIRCLE]).args(args.split(' ')).stdin(terminal).stderr(Stdio::piped());
    command.output().unwrap().into()
}

#[test]
fn the_list_reports_a_mistake_and_reads_on_until_ctrl_d() {
    let ran = typed("list", b"add\npop add\n\xff next\nnext\n\x04");
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(0), "[0]\n[0,1]\n[1,0]\n"));
    assert_has(&ran.stderr, "list> error: <stdin>:2: found the word \"pop\"");
    assert_has(&ran.stderr, "error: <stdin>:3: found bytes that are not UTF-8");
    assert!(ran.stderr.ends_with("list> \n"));
}

#[test]
fn the_menu_prompts_and_a_mistake_does_not_cost_the_game() {
    let ran = typed("survivor -i", b"P\nL\n5\n3\nV\nL 0 3\nA 1e10 2 C\nS\nq\n");
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(0), "Players left: 5\n"));
    for said in
        ["H      show this menu", "Players (N): Count (K): New linked game", "Verbose is on."]
    {
        assert_has(&ran.stderr, said);
    }
    assert_eq!(ran.stderr.matches("error: ").count(), 3);
}

#[test]
fn a_typed_number_may_have_commas_and_help_answers_at_any_prompt() {
    let ran = typed("survivor -i", b"L\nhelp\n1,500\n3\nS\nL 5,3 S q\n");
    assert_eq!(ran.stdout, "Players left: 1500\nPlayers left: 5\n");
    assert_eq!(ran.stderr.matches("show this menu").count(), 2);
}

#[test]
fn a_line_can_be_recalled_and_edited() {
    let (mut person, terminal) = open_terminal();
    let mut command = Command::new("timeout");
    command.args(["60", CIRCLE, "list"]).env("TERM", "xterm");
    command.stdin(terminal.try_clone().unwrap()).stdout(terminal).stderr(Stdio::null());
    let mut list = command.spawn().unwrap();
    drop(command);
    let mut screen = BufReader::new(person.try_clone().unwrap()).split(b'\n').map_while(Result::ok);
    let mut lists = Vec::new();
    // Up, and then Left twice.
    for keys in ["add\r", "\x1b[A\r", "nxt\x1b[D\x1b[De\r"] {
        // Keys that came before the editor was ready would be the terminal's to edit.
        while rustix::termios::tcgetattr(&person).unwrap().local_modes.contains(LocalModes::ICANON)
        {
            assert!(list.try_wait().unwrap().is_none(), "circle ended before its editor was ready");
            std::thread::yield_now();
        }
        person.write_all(keys.as_bytes()).unwrap();
        lists.extend(
            screen.find(|line| line.ends_with(b"]\r")).map(|it| String::from_utf8(it).unwrap()),
        );
    }
    person.write_all(b"end\n").unwrap();
    assert!(list.wait().unwrap().success());
    assert_eq!(lists, ["[0]\r", "[0,1]\r", "[1,0]\r"]);
}

#[test]
fn a_typed_deal_is_played_on_its_last_line() {
    let ran = typed("nochoice", b"1 2\nAl 1 7H\nBo 1 7C \n");
    assert_eq!(
        (ran.status, ran.stdout.as_str()),
        (Some(0), "Bo gives 7C to Al\nAl [7H,7C]\nBo []\n")
    );
    assert_has(
        &typed("nochoice", b"1 2 Al 1 7H Bo 1 7C 8C\n").stderr,
        "found \"8C\" after the last player's cards",
    );
}

#[test]
fn long_work_draws_a_progress_bar_that_moves() {
    for (args, label) in [
        ("survivor -n 2e10 -k 2e10", "Jumping ["),
        ("survivor -n 1e6 -k 2e4 --impl linked", "Playing ["),
    ] {
        let (screen, terminal) = open_terminal();
        let mut command = Command::new(CIRCLE);
        command.args(args.split(' ')).env("TERM", "xterm").stdout(Stdio::null()).stderr(terminal);
        let mut circle = command.spawn().unwrap();
        // The screen can be read to its end only once nobody else holds the terminal.
        drop(command);
        let frames = BufReader::new(screen).split(b'%').map_while(Result::ok);
        let mut frames = frames.map(|frame| String::from_utf8(frame).unwrap());
        let has_moved = frames.any(|frame| frame.contains(label) && !frame.ends_with(" 0"));
        circle.kill().unwrap();
        circle.wait().unwrap();
        assert!(has_moved, "{args}");
    }
}
