//! Keeps a starter file that the student left untouched from being tested in place of their own.

use std::fs;

use anyhow::Result;
use itertools::Itertools;

use super::submission::Submission;
use crate::io::text;
use crate::languages::language::{Role, SourceFile};
use crate::languages::list::language_of;

/// The texts of the teacher's source files.
#[derive(Default)]
pub struct Starter(Vec<String>);

impl Starter {
    pub fn read(provided: &Submission) -> Result<Self> {
        let files = provided.files()?.into_iter().filter(|file| language_of(file).is_some());
        let read = |file| anyhow::Ok(text::decode(&fs::read(provided.root().join(file))?).text);
        Ok(Self(files.map(read).try_collect()?))
    }

    pub fn has(&self, file: &SourceFile) -> bool {
        self.0.iter().any(|text| file.reads_as(text))
    }

    /// Makes a copy of a starter file the teacher's again, if a file of the student's has its class.
    pub fn set_aside(&self, files: &mut [SourceFile]) {
        let own = files.iter().filter(|file| file.role != Role::Provided && !self.has(file));
        let own = own.collect_vec();
        let is_replaced = |file: &SourceFile| {
            let types = file.types().filter(|it| it.owners.is_empty()).map(|it| &*it.name);
            let mut classes = types.chain(file.functions().filter_map(|it| it.owner()));
            self.has(file) && classes.any(|class| own.iter().any(|other| other.is_part_of(class)))
        };
        for place in files.iter().positions(is_replaced).collect_vec() {
            files[place].role = Role::Provided;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EMPTY: &str = "public class CircularList<T> {\n    void next() {}\n}\n";

    fn set_aside(files: &[(&str, &str)]) -> Vec<String> {
        let starter = Starter([EMPTY, "void ArrayGame::play() {}"].map(String::from).into());
        let mut files = SourceFile::all(files);
        starter.set_aside(&mut files);
        files.iter().filter(|file| file.role == Role::Provided).map(SourceFile::name).collect()
    }

    #[test]
    fn a_copy_is_set_aside_however_an_editor_has_spaced_it() {
        let copy = EMPTY.replace("    ", "\t") + "\n";
        let own = ("src/Lab.java", "class CircularList<T> { int size; }");
        assert_eq!(set_aside(&[("CircularList.java", &copy), own]), ["CircularList.java"]);
    }

    #[test]
    fn a_copy_stays_unless_a_file_of_the_students_own_has_its_class() {
        for other in [EMPTY, "class MyCircularList {}"] {
            assert_eq!(set_aside(&[("CircularList.java", EMPTY), ("a/B.java", other)]), [""; 0]);
        }
    }

    #[test]
    fn a_file_of_methods_belongs_to_their_class() {
        let files =
            [("ArrayGame.cpp", "void ArrayGame::play() {}"), ("a.h", "class ArrayGame {};")];
        assert_eq!(set_aside(&files), ["ArrayGame.cpp"]);
    }
}
