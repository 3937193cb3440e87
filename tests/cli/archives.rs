//! Archives of each kind, and files and names in legacy encodings.

use std::io::Write;

use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1252};
use flate2::write::GzEncoder;
use serde_json::json;

use crate::platforms::grade_quirks;
use crate::run::{assert_has, circle};
use crate::work::{Folder, PYTHON, attention, has, names_in, zip};

const RIGHT: &str =
    "def josephus(n, k):\n    return 0 if n == 1 else (josephus(n - 1, k) + k) % n\n";

fn tar(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in entries {
        let mut header = tar::Header::new_old();
        // `set_path` would refuse a name that leads outside.
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(bytes.len() as u64);
        header.set_cksum();
        tar.append(&header, *bytes).unwrap();
    }
    tar.into_inner().unwrap()
}

fn tar_gz(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&tar(entries)).unwrap();
    packed.finish().unwrap()
}

#[test]
fn a_tar_is_unpacked_as_a_zip_is_and_a_damaged_one_beside_the_work_does_no_harm() {
    let (folder, wrong) = (Folder::new(), &b"from-one"[..]);
    let whole = tar_gz(&[("./lab/quirks", wrong), ("../escaped", b"")]);
    let class = [
        ("a_1_1_lab.tar.gz", &whole[..]),
        ("b_2_1_lab.TGZ", &tar_gz(&[("inner.zip", &zip([("quirks", wrong)]))])),
        ("c_3_1_lab.tar.gz", &whole[..whole.len() / 2]),
        ("d_4_1_old.zip", b"PK cut short"),
        ("d_4_2_quirks", b""),
        ("e_5_1_lab.tgz", &tar_gz(&[("zeros", &vec![0; 201 << 20])])),
        ("f_6_1_lab.tar", &whole),
        ("g_7_1_lab.tar.gz", &tar(&[("quirks", wrong)])),
    ];
    folder.write("class.tgz", tar_gz(&class));
    let table = grade_quirks(&folder, "class.tgz --out marks").stdout;
    for row in [
        "a             0      0  left out ../escaped",
        "b             0      0\n",
        "c             -      -  lab.tar.gz is damaged",
        "d             1      1  left out an archive: old.zip is damaged",
        "over the limit of 200 MiB",
        "f             0      0  left out ../escaped",
        "g             0      0\n",
    ] {
        assert_has(&table, row);
    }
    assert_eq!(names_in(folder.path("marks/sources/a")), ["quirks"]);
}

#[test]
fn names_in_a_zip_are_read_in_the_encoding_of_their_windows() {
    for (bytes, name) in [
        (GBK.encode("张伟的作业").0, "张伟的作业"),
        // The last byte of 表 is that of a backslash.
        (SHIFT_JIS.encode("課題の表").0, "課題の表"),
        (b"G\x94del und M\x81ller"[..].into(), "Gödel und Müller"),
        (b"J\x81rgen M\x81ller"[..].into(), "Jürgen Müller"),
        (b"Soluci\xa2n"[..].into(), "Solución"),
    ] {
        let stand_in = "Z".repeat(bytes.len());
        let mut packed = zip([(format!("{stand_in}_7_assignsubmission_file/quirks"), "")]);
        while let Some(start) =
            packed.windows(bytes.len()).position(|part| part == stand_in.as_bytes())
        {
            packed[start..][..bytes.len()].copy_from_slice(&bytes);
        }
        let folder = Folder::new();
        assert_has(
            &grade_quirks(folder.write("class.zip", packed), "class.zip").stdout,
            &format!("\n{name} "),
        );
    }
}

#[test]
fn source_code_in_a_legacy_encoding_passes_and_is_never_blamed_for_not_building() {
    for (encoding, words) in
        [(GBK, "最后剩下的人"), (SHIFT_JIS, "生き残りの表"), (BIG5, "最後成功")]
            .into_iter()
            .filter(|_| has(PYTHON))
    {
        let code = format!("{words} = '{words}'\n{RIGHT}");
        let folder = Folder::new();
        folder.write("ada/game.py", encoding.encode(&code.replace('\n', "\r")).0);
        folder.write("bo/game.py", encoding.encode(&format!("{code})")).0);
        let marks = folder.json("grade josephus ada bo --cases 3 --out marks", 0);
        assert_eq!(marks["submissions"][0]["score"], 3, "{marks}");
        assert_has(marks["submissions"][1]["problem"].as_str().unwrap(), encoding.name());
        assert_eq!(attention(&folder, "marks"), ["bo,,,no,not_tested"]);
    }
}

#[test]
fn what_excel_saves_on_windows_is_read_and_a_gradebook_keeps_its_bytes() {
    let saved = |text: &str| WINDOWS_1252.encode(text).0.into_owned();
    let names =
        circle("survivor -k 1 --names -").stdin(saved("Name\r\nKurt Gödel\r\nZoë Müller\r\n"));
    assert_eq!(names.json()["names"], json!(["Kurt Gödel", "Zoë Müller"]));
    assert_eq!(
        circle("survivor --batch -").stdin(saved("Übung;n;k\r\nfünf;5;3\r\n")).text(),
        "3\n"
    );

    let folder = Folder::new();
    folder
        .write("Kurt Gödel/quirks", "")
        .write("export.csv", saved("Name;Übung\r\nKurt Gödel;\r\nZoë;\r\n"));
    let grade =
        folder.circle("grade list --groups add --gradebook export.csv --column übung --out marks");
    grade.arg("Kurt Gödel").arg("--").arg(crate::run::CIRCLE).arg("list").text();
    let filled = std::fs::read(folder.path("marks/gradebook.csv")).unwrap();
    assert_eq!(filled, saved("Name;Übung\r\nKurt Gödel;1\r\nZoë;\r\n"));
}
