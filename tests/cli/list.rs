use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::run::{CIRCLE, circle};

#[test]
fn the_only_node_links_to_itself_and_can_be_removed() {
    assert_eq!(circle("list").stdin("add").text(), "[0]\n");
    assert_eq!(circle("list").stdin("add remove").text(), "[0]\nRemove: 0\n[]\n");
}

#[test]
fn nothing_after_end_is_read() {
    assert_eq!(circle("list").stdin(b"add end oops \xff".as_slice()).text(), "[0]\n");
}

#[test]
fn an_unknown_word_ends_text_after_the_answers_so_far_and_json_before_any() {
    let error = "error: <stdin>:2: found the word \"pop\"; expected add, next, prev, current, remove or end\n";
    let ran = circle("list").stdin("add\npop add").run();
    assert_eq!((ran.status, ran.stdout.as_str(), ran.stderr.as_str()), (Some(1), "[0]\n", error));
    assert_eq!(circle("list --format json").stdin("add\npop add").error(1), error);
}

#[test]
fn json_has_a_null_value_for_an_empty_list_and_none_for_a_move() {
    assert_eq!(
        circle("list --format json").stdin("current remove prev").text(),
        r#"{"command":"list","steps":[{"op":"current","value":null,"list":[]},{"op":"remove","value":null,"list":[]},{"op":"prev","list":[]}],"list":[]}"#.to_owned() + "\n"
    );
}

#[test]
fn the_list_and_the_menu_answer_each_line_of_a_pipe_as_it_arrives() {
    for (args, dialogue) in [
        (&["list"][..], [("add\n", "[0]"), ("add \r\nne", "[0,1]")]),
        (&["survivor", "-i"], [("L 5 3 S\n", "Players left: 5"), ("P\n", "Player 2 is removed.")]),
    ] {
        let mut child = Command::new(CIRCLE)
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || answers.lines().try_for_each(|line| sender.send(line.unwrap())));
        for (said, answer) in dialogue {
            child.stdin.as_ref().unwrap().write_all(said.as_bytes()).unwrap();
            assert_eq!(receiver.recv_timeout(Duration::from_secs(60)).unwrap(), answer);
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
}
