//! Moodle's worksheet in any language, and its teams.

use crate::platforms::grade_quirks;
use crate::run::{Ran, assert_has};
use crate::work::{Folder, attention, zip};

/// Each of `class` is the start of a folder's name, and the quirks of its work.
fn fill(class: &[(&str, &str)], sheet: &str, column: &str) -> (Folder, Ran) {
    let folder = Folder::new();
    let entries =
        class.iter().map(|(name, quirks)| (format!("{name}_assignsubmission_file/quirks"), quirks));
    folder.write("class.zip", zip(entries)).write("sheet.csv", sheet);
    let ran = grade_quirks(
        &folder,
        &format!("class.zip --gradebook sheet.csv --column {column} --out marks"),
    );
    (folder, ran)
}

/// Each `MARK` in `sheet` is empty at first, and must be filled with the next of `marks`.
#[track_caller]
fn assert_filled(class: &[(&str, &str)], sheet: &str, column: &str, marks: &[&str]) -> Folder {
    let (folder, ran) = fill(class, &sheet.replace("MARK", ""), column);
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    let filled = marks.iter().fold(sheet.to_owned(), |sheet, mark| sheet.replacen("MARK", mark, 1));
    assert_eq!(folder.read("marks/gradebook.csv"), filled);
    folder
}

#[test]
fn a_worksheet_is_read_in_any_language_and_without_names() {
    let class = [("Ada ONeil_5521", ""), ("Bo Ek_5522", "from-one")];
    for (headings, participant, column) in [
        (
            "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden",
            "Teilnehmer/in",
            "Bewertung",
        ),
        (
            "Identifiant,Nom complet,Statut,Note,Note maximale,La note peut être modifiée",
            "Participant",
            "Note",
        ),
        ("識別子,氏名,ステータス,評点,最大評点,評点を変更できます", "参加者", "評点"),
    ] {
        let sheet = format!(
            "{headings}\n{participant}5522,Bo Ek,ok,MARK,\"13,00\",Ja\n{participant}5521,Ada O'Neil,ok,MARK,\"13,00\",Ja\n"
        );
        assert_filled(&class, &sheet, column, &["0", "13"]);
    }
    let hidden = [("Teilnehmerin_5521", ""), ("Teilnehmerin_5522", "from-one")];
    let sheet = "ID,Status,Bewertung,Bestwertung\nTeilnehmer/in5521,ok,MARK,5\nTeilnehmer/in5522,ok,MARK,5\n";
    assert_filled(&hidden, sheet, "Bewertung", &["5", "0"]);
}

#[test]
fn every_member_gets_the_mark_of_their_team_and_not_of_the_team_with_their_id() {
    let class = [("Team A_2", ""), ("Team B_1", "from-one"), ("Default group", "")];
    let sheet = "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung
Teilnehmer/in1,Ada,ok,Team_A,MARK,10
Teilnehmer/in2,Bo,ok,Team B,MARK,10
Teilnehmer/in3,Cy,ok,Team_A,MARK,10
Teilnehmer/in4,Di,ok,Team C,MARK,10
Teilnehmer/in5,Ed,ok,Default group,MARK,10
";
    let folder = assert_filled(&class, sheet, "Bewertung", &["10", "0", "10", "", "10"]);
    assert_eq!(attention(&folder, "marks"), ["Team B,1,0,yes,zero", "Di,4,,no,no_submission"]);
}

#[test]
fn an_id_counts_only_if_the_names_agree() {
    let sheet =
        "Identifier,Full name,Grade\nParticipant 1,Ada King,MARK\nParticipant 2,Bo Ek,MARK\n";
    let folder = assert_filled(&[("King Ada_1", ""), ("Team A_2", "")], sheet, "Grade", &["1", ""]);
    assert_eq!(attention(&folder, "marks"), ["Team A,2,1,no,no_row", "Bo Ek,2,,no,no_submission"]);
}

#[test]
fn a_scale_of_words_or_the_sheet_of_another_class_is_refused_before_any_grading() {
    for (sheet, error) in [
        ("ID,Name,Note,Skala\nTeilnehmer/in1,Ada,,\"gut\nschlecht\"\n", "a scale of words"),
        ("ID,Name,Note,Bestwertung\nTeilnehmer/in1,Zoe,,10\n", "no submission matches a row"),
    ] {
        let (folder, ran) = fill(&[("Ada_1", "")], sheet, "Note");
        assert_has(&ran.stderr, error);
        assert!(ran.status == Some(1) && !folder.path("marks").exists());
    }
}
