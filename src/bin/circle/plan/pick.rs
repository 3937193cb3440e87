//! Picks the one candidate that can be meant, and says why there is none.

use itertools::Itertools;

use crate::io::file::file_name;
use crate::languages::language::SourceFile;
use crate::languages::list::{LANGUAGES, other_language};
use crate::process::runner::Problem;
use crate::work::archive::{is_archive, is_other_archive};
use crate::work::sources::Sources;

const GIVE_A_COMMAND: &str =
    "For another language, give the command that runs it, as in: circle check josephus -- COMMAND";

/// A named file wins, and exact copies count once. Each candidate has `what`.
pub fn only<'a, T>(
    candidates: impl IntoIterator<Item = T>,
    file: impl Fn(&T) -> &'a SourceFile,
    what: &str,
) -> Result<Option<T>, Problem> {
    // A zip inside a zip is often an older copy.
    let zip_depth =
        |file: &SourceFile| file.path.ancestors().filter(|folder| is_archive(folder)).count();
    let best = candidates
        .into_iter()
        .min_set_by_key(|candidate| (file(candidate).role, zip_depth(file(candidate))));
    let best = best.into_iter().unique_by(|candidate| &file(candidate).text).collect_vec();
    if best.len() > 1 {
        let files = best.iter().map(|candidate| file(candidate).path.display()).take(10).join(", ");
        let problem = Problem::new(format!("several files have {what}: {files}"));
        return Err(problem.with_next_step("Name the file that you want to test."));
    }
    Ok(best.into_iter().next())
}

/// Explains why there is nothing to test. The work has `what`, which starts with "no".
pub fn nothing_found(sources: &Sources, what: &str) -> Problem {
    if let Some(cause) = &sources.unread {
        return Problem::new(cause);
    }
    let other =
        sources.paths.iter().find_map(|file| Some((file_name(file), other_language(file)?)));
    match (
        sources.own_files().next(),
        sources.paths.iter().find(|file| is_other_archive(file)),
        other,
    ) {
        (_, Some(archive), _) => {
            Problem::new(format!("{} is not a zip, so it cannot be unpacked", archive.display()))
        }
        (None, _, Some((name, language))) => {
            Problem::new(format!("{name} is in {language}, which circle cannot build"))
                .with_next_step(GIVE_A_COMMAND)
        }
        (None, ..) => {
            let titles = LANGUAGES.iter().map(|language| language.title).join(", ");
            Problem::new(format!("it has no source file in any of {titles}"))
                .with_next_step(GIVE_A_COMMAND)
        }
        (Some(_), ..) => Problem::new(format!("it has {what}")),
    }
}
