//! Describes how each learning platform names the files in the download of a class.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::io::regex;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub struct Platform {
    pub name: &'static str,
    /// An entry's name has the student's `name` and `id`, and the `file`'s own name. It may also have
    /// `late`, the time of the attempt, and the number of the `upload`. With anonymous grading it has a
    /// `hidden` id instead. Moodle's default group has no id.
    entry: Regex,
    /// These entries are the platform's own, and nobody's work.
    own_entry: Option<Regex>,
    /// The platform adds this before the extension of a name that was handed in before.
    renamed: Option<Regex>,
    /// The platform's gradebook has the ids under this heading.
    pub id_heading: Option<&'static str>,
    pub naming: Naming,
}

pub const CANVAS: &str = "Canvas";
pub const MOODLE: &str = "Moodle";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    FullName,
    /// The last name and the first name are joined, as in `lovelaceada`.
    Joined,
    /// The assignment's title comes before the user name, which is also the id.
    TitleAndUser,
}

#[rustfmt::skip]
pub static PLATFORMS: LazyLock<[Platform; 4]> = LazyLock::new(|| [
    Platform {
        name: CANVAS,
        entry: regex(r"^(?:(?<hidden_late>LATE_)?anon_(?<hidden>[A-Za-z0-9]+)|(?<name>[^/ A-Z]*?)_(?:(?<late>LATE|late)_)?(?<id>\d+))_(?:(?<upload>\d+)_(?<file>[^/]+)|(?<typed>(?:text|link)\.html))$"),
        own_entry: None,
        renamed: Some(regex(r"-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.\w+)$")),
        id_heading: Some("id"),
        naming: Naming::Joined,
    },
    Platform {
        name: MOODLE,
        entry: regex(r"^(?<name>[^/]+?)(?:_(?<id>\d+))?_assignsubmission_(?:file|onlinetext)(?:_?/|_)(?<file>(?s).*)$"),
        own_entry: None,
        renamed: None,
        id_heading: Some("identifier"),
        naming: Naming::FullName,
    },
    Platform {
        name: "Blackboard",
        entry: regex(r"^(?<name>[^/]+?_[^/]+?)_attempt_(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)-(?<hour>\d\d)-(?<minute>\d\d)-(?<second>\d\d)_(?<file>[^/]+)$"),
        own_entry: Some(regex(r"^[^/]+_attempt_\d{4}(?:-\d\d){5}\.txt$")),
        renamed: None,
        id_heading: Some("username"),
        naming: Naming::TitleAndUser,
    },
    Platform {
        name: "Brightspace",
        entry: regex(r"^(?<id>\d+)-\d+ - (?<name>[^/]+?) - (?<month>[A-Z][a-z]{2})[a-z]*\.? (?<day>\d\d?), (?<year>\d{4}) (?<hour>\d\d?)[:_]?(?<minute>\d\d)(?:[ \x{202f}](?<half>[AP])M)?(?:/| - )(?<file>(?s).*)$"),
        own_entry: Some(regex(r"^index\.html$")),
        renamed: None,
        id_heading: None,
        naming: Naming::FullName,
    },
]);

/// This is what the name of an entry says.
pub struct Upload {
    pub name: String,
    pub id: String,
    /// If this is set, the id is in no gradebook.
    pub is_anonymous: bool,
    pub is_late: bool,
    /// If this is set, the platform has changed the file's name, because it was handed in before.
    pub is_repeated: bool,
    /// A later attempt has a larger time.
    pub time: [u64; 6],
    /// A later file has a larger number.
    pub number: u64,
    /// This is the name that the student gave the file. It is empty for the student's whole folder.
    pub file: String,
    /// The platform wrote this many bytes at the start of the name.
    pub prefix_len: usize,
}

impl Platform {
    pub fn owns(&self, entry: &str) -> bool {
        self.own_entry.as_ref().is_some_and(|own| own.is_match(entry))
    }

    /// The name of a folder ends in `/`.
    pub fn read(&self, entry: &str) -> Option<Upload> {
        let found = self.entry.captures(entry)?;
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        let number = |name| part(name).parse().unwrap_or(0);
        let given = [part("file"), part("typed")].concat();
        let file =
            self.renamed.as_ref().map_or(given.clone(), |it| it.replace(&given, "$1").into());
        let month = MONTHS.iter().position(|month| part("month").eq_ignore_ascii_case(month));
        let month = month.map_or(number("month"), |month| month as u64);
        let hour = match part("half") {
            "" => number("hour"),
            half => number("hour") % 12 + if half == "P" { 12 } else { 0 },
        };
        Some(Upload {
            // Moodle needs two names, so a dot stands for the one that a student does not have.
            name: part("name").trim().trim_start_matches(". ").trim_end_matches(" .").to_owned(),
            id: [part("id"), part("hidden")].concat(),
            is_anonymous: !part("hidden").is_empty(),
            is_late: !part("late").is_empty() || !part("hidden_late").is_empty(),
            is_repeated: file != given,
            time: [number("year"), month, number("day"), hour, number("minute"), number("second")],
            number: number("upload"),
            prefix_len: entry.len() - given.len(),
            file,
        })
    }
}

/// Lets serde store a platform as its name.
pub mod by_name {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::course::platform::{PLATFORMS, Platform};

    pub fn serialize<S: Serializer>(platform: &Platform, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(platform.name)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<&'static Platform, D::Error> {
        let name = String::deserialize(from)?;
        let found = PLATFORMS.iter().find(|platform| platform.name == name);
        found.ok_or_else(|| Error::custom(format!("there is no platform {name}")))
    }
}
