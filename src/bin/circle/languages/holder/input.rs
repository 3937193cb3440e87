//! Says which numbers a function reads from standard input. They are further arguments of it.

use itertools::Itertools;

use super::shape::LeftOut;
use crate::io::regex;
use crate::languages::language::SourceFile;
use crate::languages::outline::tree::{descendants, is_loop};
use crate::languages::outline::{Code, Function, follow};

/// Java often reads through a field, so the function itself has no sign of standard input.
const READS: [&str; 5] = ["nextInt (", "nextLine (", "nextDouble (", "readLine (", "question ("];
const READS_A_NUMBER: [&str; 4] = ["scanf (", "cin >>", "nextInt (", "int ( input ("];

pub enum Reading {
    Nothing,
    /// It reads into variables with these names.
    Numbers(Vec<String>),
    InALoop,
}

/// `others` are the functions that it may call.
pub fn of(
    file: &SourceFile,
    function: &Function,
    others: Vec<&Function>,
) -> Result<Reading, LeftOut> {
    let mut readers = vec![function];
    follow(&mut readers, others, |known, other| known.code.calls(&other.name));
    readers.retain(|it| it.reads_input || it.code.has_any(&READS));
    if readers.is_empty() {
        return Ok(Reading::Nothing);
    } else if !readers.iter().all(|it| it.code.has_any(&READS_A_NUMBER)) {
        return Err(LeftOut::Input);
    } else if readers
        .iter()
        .any(|it| it.code.has("case") || (it.code.has("== 1") && it.code.has("== 2")))
    {
        return Err(LeftOut::Menu);
    }
    let body = file
        .outline
        .tree
        .root_node()
        .descendant_for_byte_range(function.bytes.start, function.bytes.end);
    let mut loops = body
        .into_iter()
        .flat_map(descendants)
        .filter(|node| is_loop(*node))
        .map(|node| Code::of(node, &file.text));
    if loops
        .any(|code| code.has_any(&READS_A_NUMBER) || readers.iter().any(|it| code.calls(&it.name)))
    {
        return Ok(Reading::InALoop);
    }
    // The order of the names is known only inside one function.
    Ok(Reading::Numbers(if let [only] = readers[..] { names(&only.code) } else { Vec::new() }))
}

fn names(code: &Code) -> Vec<String> {
    let (read, name) = (
        regex(r"(?:scanf \(|cin >>)[^;]*;|\w+ = (?:int \( input|\w+ \. nextInt)"),
        regex(r"(\w+) (?:[,)=;]|>>)"),
    );
    let names = read.find_iter(code.tokens()).flat_map(|read| name.captures_iter(read.as_str()));
    names.map(|found| found[1].to_owned()).filter(|name| name != "cin").unique().collect()
}
