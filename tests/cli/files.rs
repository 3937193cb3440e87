//! Files appear whole or not at all, and a picture replaces only a picture.

use std::fs;

use crate::run::{assert_has, circle};

const PLOTS: [&str; 4] = [
    "survivor -n 5 -k 3 --plot",
    "nochoice fixtures/nochoice/two-players.txt --plot",
    "census --deals 1 --plot",
    "bench -n 10 -k 2 --impl array --plot",
];

#[test]
fn a_picture_replaces_only_a_picture_or_an_empty_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("names");
    for command in PLOTS {
        for other in ["Ada\nAlan\n", "<html><svg></svg></html>"] {
            fs::write(&path, other).unwrap();
            let ran = circle(command).arg(&path).run();
            assert_has(&ran.stderr, "something other than an SVG picture");
            assert_eq!((ran.status, &*fs::read_to_string(&path).unwrap()), (Some(1), other));
        }
        for picture in ["", "<svg/>", "\u{feff}<?xml version=\"1.0\"?>\n<!-- a > b -->\n<svg >"] {
            fs::write(&path, picture).unwrap();
            circle(command).arg(&path).text();
            assert!(fs::read_to_string(&path).unwrap().ends_with("</svg>\n"));
        }
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
fn in_a_new_folder(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    crate::run::shell(script).folder(folder.path()).text()
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_what_was_there_and_a_rerun_works() {
    // A limit on a file's size fails a write as a full disk does.
    let script = "circle survivor -n 5 -k 3 --plot ring.svg >/dev/null; cp ring.svg before
        (ulimit -f 1
         circle survivor -n 99 -k 3 --plot ring.svg; echo $?
         circle check list --write new/cases; echo $?)
        cmp before ring.svg && ls -A && circle check list --write new/cases | wc -l";
    let words: Vec<_> = in_a_new_folder(script).split_whitespace().map(str::to_owned).collect();
    assert_eq!(words, ["1", "1", "before", "ring.svg", "200"]);
}

#[cfg(unix)]
#[test]
fn links_permissions_and_streams_are_respected() {
    let script = "plot='circle survivor -n 5 -k 3 --plot'
        : > real.svg; chmod 640 real.svg; ln -s real.svg link.svg; $plot link.svg >/dev/null
        test -L link.svg && ls -l real.svg | cut -c 1-10; grep -c '</svg>' real.svg
        $plot /dev/stdout | grep -c '</svg>'
        echo kept > log; $plot /dev/stdout >> log; grep -c -e kept -e '</svg>' -e 'has survived!$' log";
    assert_eq!(in_a_new_folder(script), "-rw-r-----\n1\n1\n3\n");
}
