//! The reader that all commands share.

use std::fs;

use proptest::prelude::*;

use crate::run::{assert_has, circle};
use crate::seeded;

const READERS: [(&str, &str); 4] = [
    ("list", "list/example"),
    ("nochoice -", "nochoice/two-players"),
    ("survivor -i", "survivor/toggling-verbose"),
    ("survivor -v -k 3 --names -", "names/pioneers"),
];

fn as_people_save_it(text: &str) -> [Vec<u8>; 8] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        text.replace('\n', " \t\n\n\u{a0} ").into(),
        format!("# {}\n  # indented\n{text}# last", "a long comment ".repeat(99)).into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for (command, fixture) in READERS {
        let clean = fs::read_to_string(format!("fixtures/{fixture}.txt")).unwrap();
        let expected = circle(command).stdin(clean.clone()).text();
        let in_markdown = format!("```text\n{clean}```\n").into();
        for saved in as_people_save_it(&clean).into_iter().chain([in_markdown]) {
            assert_eq!(circle(command).stdin(saved).text(), expected, "{command}");
        }
    }
}

#[test]
fn a_table_may_stand_in_the_fence_of_markdown() {
    for rows in ["7 3\n5 2", "n,k\n7,3\n5,2"] {
        let batch = circle("survivor --batch -").stdin(format!("```csv\n{rows}\n```"));
        assert_eq!(batch.text(), "3\n2\n");
    }
}

#[test]
fn words_take_any_separator_and_any_letter_case() {
    assert_eq!(
        circle("list").stdin("ADD,Add;;next\u{2003}\u{3000}End").text(),
        "[0]\n[0,1]\n[1,0]\n"
    );
    assert_eq!(circle("nochoice").stdin("0,2;Al,2,10s,k,\nh;Bo 0").text(), "Al [10S,KH]\nBo []\n");
    assert_eq!(circle("survivor -i").stdin("l,1e1;2 s q").text(), "Players left: 10\n");
}

#[test]
fn an_error_names_the_right_line_with_every_kind_of_line_end() {
    for saved in as_people_save_it("add\nadd\noops\n")
        .into_iter()
        .enumerate()
        .filter(|(form, _)| ![3, 4].contains(form))
    {
        assert_has(
            &circle("list --format json").stdin(saved.1).error(1),
            "<stdin>:3: found the word \"oops\"",
        );
    }
}

#[test]
fn bytes_that_are_not_text_are_called_so() {
    for (command, _) in READERS {
        // A name list is read whole, so its encoding is found if no byte order mark states it.
        let is_whole = command.contains("--names");
        for bad in
            [&b"\n\nZo\xeb\n"[..], b"\xef\xbb\xbf\n\nZo\xeb "].into_iter().skip(is_whole.into())
        {
            assert_has(
                &circle(command).stdin(bad).error(1),
                ":3: found bytes that are not UTF-8 (\\xeb)",
            );
        }
        assert_has(
            &circle(command).stdin(b"\xef\xbb\xbf\n\nZo\xeb").error(1),
            ":3: found bytes that are not UTF-8 (a character that is cut short)",
        );
        assert_has(&circle(command).stdin(b"\xff\xfe\x00\xd8a\x00").error(1), "not UTF-16");
        assert_has(
            &circle(command).stdin("a\0d\0d\0").error(1),
            "UTF-16 without a byte order mark",
        );
    }
}

#[test]
fn a_word_or_a_name_may_have_256_bytes_and_no_more() {
    let name = "é".repeat(128);
    let padded = format!("{0}{name}{0}\n", " ".repeat(300));
    assert_eq!(
        circle("survivor -k 1 --names -").stdin(padded).text(),
        format!("{name} has survived!\n")
    );
    assert_has(&circle("nochoice").stdin(format!("0 2 {name} 0 B 0")).text(), &name);
    for (command, _) in READERS {
        assert_has(
            &circle(command).stdin(format!("{name}x")).error(1),
            "over the limit of 256 bytes",
        );
    }
    assert_has(
        &circle("survivor -k 1 --names -").stdin(format!("{name}  x")).error(1),
        "over the limit",
    );
}

#[test]
fn an_input_may_have_16_mib_and_no_more() {
    let padded = |bytes: usize| format!("{}add", " ".repeat(bytes - 3));
    assert_eq!(circle("list").stdin(padded(16 << 20)).text(), "[0]\n");
    assert_has(&circle("list").stdin(padded((16 << 20) + 1)).error(1), "over the limit of 16 MiB");
}

#[test]
fn control_characters_are_refused_in_names_and_escaped_in_errors() {
    for (command, input) in
        [("nochoice", "0 2 A\x1b[2J 0 B 0"), ("survivor -k 1 --names -", "A\x1b[2J")]
    {
        assert_has(
            &circle(command).stdin(input).error(1),
            "the name \"A\\u{1b}[2J\" has a control character",
        );
    }
    assert_has(&circle("list").stdin("a\u{200b}dd").error(1), "\"a\\u{200b}dd\"");
}

#[test]
fn even_the_shortest_first_line_is_answered_before_more_arrives() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let mut command = Command::new(crate::run::CIRCLE);
    command.args(["survivor", "-i"]).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut menu = command.spawn().unwrap();
    menu.stdin.as_ref().unwrap().write_all(b"H\n").unwrap();
    let (sender, answer) = std::sync::mpsc::channel();
    let stderr = BufReader::new(menu.stderr.take().unwrap());
    std::thread::spawn(move || sender.send(stderr.lines().next()));
    let answer = answer.recv_timeout(std::time::Duration::from_secs(60));
    menu.wait().unwrap();
    assert_has(&answer.unwrap().unwrap().unwrap(), "start an array game");
}

#[test]
fn a_missing_file_is_named() {
    assert_has(&circle("nochoice no-such.txt").error(1), "error: cannot read no-such.txt: ");
}

/// Random bytes, mixed with real words so that some inputs get deep into a parser.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    let words = [
        "0 ", "1 ", "2 ", "10", "K ", "s ", "é", "add ", "remove ", "L ", "A ", "P ", "C ", "X ",
        "#", "\n", "\"", ",", "Name", "♥", "^", "{", "\r", "\u{2028}", "\u{feff}",
    ];
    let word = prop::sample::select(words.to_vec()).prop_map(|word| word.as_bytes().to_vec());
    let piece = prop_oneof![9 => word, 1 => prop::collection::vec(any::<u8>(), 1..4)];
    let start =
        prop::sample::select(vec![&b""[..], b"\xff\xfe", b"1 2 Al 2 ", b"L 5 ", b"Name,X\n"]);
    (start, prop::collection::vec(piece, 0..20))
        .prop_map(|(start, pieces)| [start, &pieces.concat()].concat())
}

proptest! {
    #![proptest_config(seeded::cases(150))]

    #[test]
    fn arbitrary_bytes_get_a_result_or_one_line_of_error(bytes in noise()) {
        for (command, _) in READERS {
            let ran = circle(command).stdin(bytes.clone()).run();
            let is_an_error = ran.stderr.lines().last().is_some_and(|line| line.starts_with("error: <stdin>:"));
            prop_assert_eq!(ran.status, Some(i32::from(is_an_error)), "{}: {}", command, ran.stderr);
        }
    }
}
