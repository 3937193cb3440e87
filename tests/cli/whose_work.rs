//! The names that one student gives to files and folders never change another student's result.

use proptest::prelude::*;
use proptest::sample::select;

use crate::run::{Circle, assert_has};
use crate::seeded;
use crate::student::STUDENT;
use crate::work::{Folder, PYTHON, has, names_in, zip};

const STUDENTS: [(&str, u32); 2] = [("ada", 11), ("eve", 12)];
const EXPORT: &str = "Name,ID,Username,HW\nada,11,ada,\neve,12,eve,\n";
const RIGHT: &str =
    "def josephus(n, k):\n    return 0 if n == 1 else (josephus(n - 1, k) + k) % n\n";
const SKIPS: &str =
    "def josephus(n, k):\n    return 0 if n == 1 else (josephus(n - 1, k) + k + 1) % n\n";

/// Each is what a platform writes before the name of a student's file.
fn prefixes(name: &str, id: u32) -> [String; 5] {
    [
        format!("{name}_{id}_7{id}_"),
        format!("{name}_{id}_assignsubmission_file/"),
        format!("{name}_{id}_assignsubmission_file_"),
        format!("HW_{name}_attempt_2026-10-05-23-59-01_"),
        format!("{id}-5 - {name} - Oct 5, 2026 905 AM/"),
    ]
}

/// Gives the folders and the start of a file's name. Most pretend to be Ada's, or a stranger's.
fn place() -> impl Strategy<Value = String> {
    let plain =
        ["sources/", "reports/", "earlier-attempts/", "x.zip/", "lab_4_2026_", "LATE_", "_"];
    let parts = [&prefixes("ada", 11)[..], &prefixes("zed", 13), &plain.map(String::from)].concat();
    let part = prop_oneof![4 => select(parts), 1 => "[a-zA-Z0-9é_]{1,6}[-_/]"];
    prop::collection::vec(part, 0..3).prop_map(|parts| parts.concat())
}

#[derive(Clone, Copy, Debug)]
enum Delivery {
    /// This is a place in [`prefixes`].
    Download(usize),
    Unpacked(usize),
    Folders,
    Zips,
}

/// Work is a Python function, or else the quirks of the student's program.
#[derive(Clone, Copy)]
struct Course {
    has_source: bool,
    delivery: Delivery,
}

impl Course {
    fn grade(self, folder: &Folder, paths: &[String], flags: &str) -> Circle {
        let game = if self.has_source { "josephus" } else { "list --groups add" };
        let grade = folder.circle(&format!("grade {game} --cases 3 --column HW {flags}"));
        let grade = paths.iter().fold(grade, Circle::arg);
        if self.has_source { grade } else { grade.arg("--").arg(&*STUDENT).arg("list") }
    }

    /// Ada's work is right, and Eve's is wrong. Each has a file in each of their `places`.
    fn first_run(self, places: [&[String]; 2]) -> Folder {
        let (folder, mut download) = (Folder::new(), Vec::new());
        for ((name, id), places) in STUDENTS.into_iter().zip(places) {
            let (file, text) = match (self.has_source, name) {
                (true, "ada") => ("game.py", RIGHT),
                (true, _) => ("game.py", SKIPS),
                (false, "ada") => ("quirks", ""),
                (false, _) => ("quirks", "crash-at-3"),
            };
            let mut files: Vec<_> =
                places.iter().map(|it| (format!("{it}{file}"), text.into())).collect();
            files.sort();
            files.dedup();
            match self.delivery {
                Delivery::Download(platform) | Delivery::Unpacked(platform) => {
                    let start = &prefixes(name, id)[platform];
                    // A platform that has no folders gets them in the student's own zip.
                    let (deep, flat): (Vec<(String, Vec<u8>)>, _) = files
                        .into_iter()
                        .partition(|(it, _)| it.contains('/') && !start.ends_with('/'));
                    let packed = (!deep.is_empty()).then(|| ("lab.zip".to_owned(), zip(deep)));
                    download.extend(
                        flat.into_iter()
                            .chain(packed)
                            .map(|(it, bytes)| (format!("{start}{it}"), bytes)),
                    );
                }
                Delivery::Folders => download
                    .extend(files.into_iter().map(|(it, bytes)| (format!("{name}/{it}"), bytes))),
                Delivery::Zips => download.push((format!("{name}.zip"), zip(files))),
            }
        }
        if let Delivery::Download(_) = self.delivery {
            download = vec![("all.zip".to_owned(), zip(download))];
        }
        download.iter().for_each(|(name, bytes)| _ = folder.write(&format!("class/{name}"), bytes));
        folder.write("export.csv", EXPORT);
        let paths: Vec<_> =
            names_in(folder.path("class")).iter().map(|it| format!("class/{it}")).collect();
        self.grade(&folder, &paths, "--gradebook export.csv --out marks").text();
        folder
    }

    fn assert_apart(self, mut adas: Vec<String>, eves: &[String]) {
        // If every path is shaped like a download, nothing shows that they are students.
        adas.push(String::new());
        let [plain, odd] = [&[String::new()], eves].map(|eves| self.first_run([&adas, eves]));
        let of_ada = |folder: &Folder, out: &str| {
            let tables = ["gradebook", "grades", "attention"]
                .map(|it| folder.read(&format!("{out}/{it}.csv")));
            let rows =
                tables.iter().flat_map(|table| table.lines()).filter(|row| row.starts_with("ada"));
            rows.map(str::to_owned).collect::<Vec<_>>()
        };
        assert_eq!(
            of_ada(&odd, "marks")[0],
            format!("ada,11,ada,{}", if self.has_source { 3 } else { 1 })
        );
        assert_eq!(of_ada(&plain, "marks"), of_ada(&odd, "marks"));
        let feedback = "marks/reports/ada/feedback.txt";
        assert_eq!(plain.read(feedback), odd.read(feedback));
        assert_eq!(names_in(odd.path("marks/sources")), ["ada", "eve"]);

        let again = "--gradebook marks/gradebook.csv --overwrite --out again";
        self.grade(&odd, &["marks/sources/eve".into()], again).text();
        assert_eq!(of_ada(&odd, "again"), of_ada(&odd, "marks")[..1]);
        assert_eq!(names_in(odd.path("again/reports")), ["eve"]);
    }
}

fn places() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(place(), 1..4)
}

proptest! {
    #![proptest_config(seeded::cases(40))]

    #[test]
    fn in_downloads_and_zips(
        delivery in prop_oneof![
            3 => (0..5_usize).prop_map(Delivery::Download),
            1 => select(vec![0, 2, 3]).prop_map(Delivery::Unpacked),
            1 => Just(Delivery::Zips),
        ],
        adas in places(),
        eves in places(),
    ) {
        Course { has_source: false, delivery }.assert_apart(adas, &eves);
    }
}

proptest! {
    #![proptest_config(seeded::cases(6))]

    /// Only source code is looked for in folders.
    #[test]
    fn in_folders(
        delivery in select(vec![Delivery::Folders, Delivery::Unpacked(1), Delivery::Download(0)]),
        adas in places(),
        eves in places(),
    ) {
        if has(PYTHON) {
            Course { has_source: true, delivery }.assert_apart(adas, &eves);
        }
    }
}

#[test]
fn a_folder_of_platform_names_among_others_is_one_student() {
    let folder = Folder::new();
    folder
        .write("ada/notes.txt", "")
        .write("bo/lab_4_2026_list.txt", "")
        .write("cy/lab_4_2026_list.txt", "");
    (0..5001).for_each(|id| _ = folder.write(&format!("eve/ada_{id}_1_a.txt"), ""));
    for paths in ["ada bo eve", "bo cy"] {
        let marks = folder.json(&format!("grade list {paths}"), 0);
        let names =
            marks["submissions"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
        assert_eq!(names.collect::<Vec<_>>().join(" "), paths);
    }
    let said = folder.circle("grade list ada eve").run().stderr;
    assert_has(&said, "Did not read eve as a Canvas download, because of ada.");
}
