//! Each `fixtures/COMMAND/NAME.out` is the output for `NAME.txt`, byte for byte.

use std::fs;

use crate::run::circle;

#[test]
fn every_fixture_gives_its_expected_output() {
    for (folder, command) in
        [("list", "list"), ("nochoice", "nochoice"), ("survivor", "survivor -i")]
    {
        let paths =
            fs::read_dir(format!("fixtures/{folder}")).unwrap().map(|entry| entry.unwrap().path());
        let outputs: Vec<_> =
            paths.filter(|path| path.extension().is_some_and(|it| it == "out")).collect();
        assert!(!outputs.is_empty());
        for path in outputs {
            let input = fs::read(path.with_extension("txt")).unwrap();
            assert_eq!(
                circle(command).stdin(input).text(),
                fs::read_to_string(&path).unwrap(),
                "{path:?}"
            );
        }
    }
}
