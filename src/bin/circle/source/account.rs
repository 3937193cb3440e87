//! Finds in the source the calls and the methods that an account names.

use crate::checker::verdict::Location;
use crate::exercises::account::Account;
use crate::languages::language::Entry;

/// Gives each call its place, and keeps only the first wrong method that the program uses. Returns its start.
pub fn locate(account: &mut Account, entry: &Entry<'_>) -> Option<Location> {
    let all = || {
        entry.files.iter().flat_map(|&file| file.functions().map(move |function| (file, function)))
    };
    for call in &mut account.calls {
        let mut callers = call.callers.iter().filter_map(|(name, line)| {
            let (file, function) =
                all().find(|(_, it)| it.name == *name && it.lines.contains(line))?;
            Some((file, function, line))
        });
        // A method of one statement only passes the call on.
        let found = callers
            .clone()
            .find(|(_, it, _)| it.code.words().filter(|&word| word == ";").count() > 1)
            .or(callers.next());
        call.place = found
            .map(|(file, _, line)| format!("{}, line {line}", file.name()))
            .unwrap_or_default();
    }
    account
        .wrong_methods
        .retain(|(name, _)| all().any(|(_, it)| it.name != *name && it.code.calls(name)));
    account.wrong_methods.truncate(1);
    let (name, _) = account.wrong_methods.first()?;
    let mut named = all().filter(|(_, it)| it.name == *name);
    let (file, function) = named.next().filter(|_| named.next().is_none())?;
    Some(file.location(*function.lines.start()))
}
