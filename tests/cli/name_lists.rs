//! Name lists as people type them and as spreadsheets save them.

use proptest::prelude::*;

use crate::run::{Circle, assert_has, circle};
use crate::seeded;

fn reading(file: &str) -> Circle {
    circle("survivor -k 1 --names -").stdin(file)
}

#[track_caller]
fn names(file: &str) -> Vec<String> {
    serde_json::from_value(reading(file).json()["names"].take()).unwrap()
}

#[test]
fn every_form_of_a_list_gives_the_clean_one() {
    for file in [
        "Ada,\nAlan,\n,\nGrace,",
        "Ada;;\nAlan;;\n;;\nGrace",
        "Ada\t\nAlan\t\n\t\nGrace\t\n",
        ",Ada\n,Alan\n,\n,Grace\n",
        "\"Ada\"\n\"\"\n\"Alan\"\n\"Grace\"\n",
        "\"\";\"Ada\";\"\"\n\"\";\"\";\"\"\n\"\";\"Alan\";\"\"\n\"\";\"Grace\";\"\"\n",
        "Ada\n\u{200b}\n\u{feff}Alan\u{2028}Grace\u{2029}\x1a",
        "```\nAda\nAlan\nGrace\n```\n",
        ",Name\n0,Ada\n1,Alan\n2,Grace\n",
        "NAME\nAda\nAlan\nGrace\n",
        "Class 7b,\n\"name\",\nAda,\nAlan,\nGrace,\n",
        "Class 7b\nAutumn term\n\nName\nAda\n# left\nAlan\nGrace\n",
        "ID,Name,Email\n1,Ada,a@x\n#2,Alan,\n,,\n3,Grace,\"g@x\ng@y\"\n",
        "sep=;\nClass, 7b;;\n#;Student name;Mark\n1;Ada;1,5\n2;Alan;2\n# remark\n3;Grace\n",
        "Mark\tStudent\n1\tAda\n2\t Alan \n\u{feff}Mark\tStudent\n3\tGrace\n",
        "Student\nAda\nAlan\nGrace\n",
        "Players\nAda\nAlan\nGrace\nTotal\n",
        "Student Names\nAda\nAlan\nGrace\n",
        "First,Last\nAda,\nAlan,\nGrace,\n",
        "3\nAda\nAlan\nGrace\n",
        "Student,ID,Quiz\n    Points Possible,,10\nAda,1,9\nAlan,2,\nGrace,3,8\nTotal,,17\n",
        "Name,\"Quiz 1\n(10 pts)\"\nAda,\"late, excused\n\"\nAlan,1\nGrace,2\n",
        "Participant,Email\nAda,a@x\nAlan,\nGrace,g@x\n",
        "#\tName\n1\tAda\n2\tAlan\n3\tGrace\n",
        "ID, Name\n1, Ada\n2, Alan\n3, Grace\n",
    ] {
        assert_eq!(names(file), ["Ada", "Alan", "Grace"], "{file:?}");
    }
}

#[test]
fn a_column_can_be_picked_and_what_was_read_is_said() {
    let file =
        "Timestamp,Your name\n2026/10/05 9:00,Ada\n2026/10/05 9:01,Alan\n2026/10/05 9:02,Bo\n";
    assert_has(&reading(file).error(1), "--column");
    let ran = reading(file).arg("--column").arg("your NAME").run();
    assert_eq!(
        [ran.stdout, ran.stderr],
        ["Bo has survived!\n", "Read 3 names, from \"Ada\" to \"Bo\".\n"]
    );
    assert_has(&reading(file).args("--column who").error(1), "found no heading \"who\"");
}

#[test]
fn first_and_last_names_are_joined() {
    assert_eq!(names("Last name,First Name\nTuring,Alan\n,Ada\n"), ["Alan Turing", "Ada"]);
}

#[test]
fn a_plain_list_keeps_every_name_as_it_is() {
    for list in [
        &["Ada", "Turing, Alan", "Grace"][..],
        &["Turing, Alan", "Hopper, Grace", "King, Martin, Jr."],
        &["Turing,Alan", "Hopper,Grace"],
        &["Turing, Alan"],
        &["King, Martin, Jr."],
        &["3", "1", "2", "4"],
        &["2", "Ada", "Total", "Alan"],
        &[";-)", "???", ";_;", "^_^;", "--", "🙂", "\"", "Team #1", "Ada # 2"],
        &["\"Weird Al\" Yankovic", "\"A\" and \"B\"", "Dwayne \"Rock\""],
        &["Player", "Student", "Player, Gary", "Name"],
    ] {
        assert_eq!(names(&list.join("\n")), list);
    }
    assert_eq!(names("Name\nTuring, Alan\n"), ["Turing, Alan"]);
    assert_eq!(names("\"Turing, Alan\"\n"), ["Turing, Alan"]);
}

#[test]
fn a_list_that_could_mean_two_things_is_refused_with_the_cause() {
    for (file, error) in [
        ("Ada, Alan, Grace", ":1: the only line could be several names; expected one name a line"),
        ("Nr;Nom\n1;Ada\n2;Alan\n", ":2: found several columns"),
        ("Ada\nAlan\nName\nGrace\n", ":3: \"Name\" could be a heading or a player"),
        ("Who,Email\nAda,a@x\nAlan,\nGrace,g@x\n", "or --column HEADING"),
        ("Name,Name\nAda,Alan\n", ":1: several columns are headed Name"),
        ("Name,Mark\nAda,1\n\nTuring, Alan,2\n", ":4: this row has more cells"),
        ("Name,Note\nAda,\"tall\nAlan,x\n", ":2: a quote is never closed"),
        ("Name\n\"Ada\nKing\"\nAlan\n", ":3: a cell has a line break"),
        ("Name\n,\n", "found no names"),
        ("Ada\r\nAl\u{202e}an\r\n", ":2: the name \"Al\\u{202e}an\" has a control character"),
    ] {
        assert_has(&reading(file).error(1), error);
    }
}

#[test]
fn a_name_is_found_as_people_type_it() {
    let starting = |name| {
        reading("Ada\u{a0}Lovelace\nKurt Go\u{308}del\nO’Neil\nBO\nBo\n").arg("--start").arg(name)
    };
    for (name, seat) in [("ada  lovelace", 0), ("KURT GÖDEL", 1), ("o'neil", 2), ("Bo", 4)] {
        assert_eq!(starting(name).json()["start"], seat, "{name}");
    }
    assert_has(&starting("bo").error(2), "only one player");
    assert_has(&starting("Kurt Godel").error(2), "the nearest is \"Kurt Go\u{308}del\"");
}

proptest! {
    #![proptest_config(seeded::cases(150))]

    #[test]
    fn any_list_that_a_spreadsheet_saves_reads_back_the_same(
        list in prop::collection::vec("[A-Zé王][a-l ,;'\"#.]{0,8}[a-z!]", 2..9),
        separator in prop::sample::select(&b",;\t"[..]),
        quotes_all: bool,
        (before, after) in (0..3_usize, 0..3_usize),
        (has_title, has_heading, has_gaps) in any::<(bool, bool, bool)>(),
    ) {
        let style = if quotes_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
        let mut file = csv::WriterBuilder::new().delimiter(separator).quote_style(style).from_writer(Vec::new());
        let mut row = |name: &str, other: &str| {
            file.write_record([vec![other; before], vec![name], vec![other; after]].concat()).unwrap();
        };
        if has_heading {
            row(if has_title { "Class of 2026" } else { "" }, "");
            row("Name", "Mark");
        }
        for name in &list {
            row(name, if has_heading { "1,5" } else { "" });
            if has_gaps {
                row("", "");
            }
        }
        prop_assert_eq!(names(&String::from_utf8(file.into_inner().unwrap()).unwrap()), list);
    }
}
