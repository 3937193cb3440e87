//! Says what a method's name promises. A name counts only if every word in it is known, because
//! `removeDuplicates` may rightly remove nothing.

use super::words::Words;
use super::{
    ADD, ALL, BACK, CLEAR, COUNT, FILLERS, FRONT, REMOVE, REVERSE, ROTATE, SEARCH, SHOW, split,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Add,
    Remove,
    Clear,
    Count,
    Search,
    Show,
    Reverse,
    Rotate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Front,
    Back,
}

const VERBS: [(Verb, Words); 8] = [
    (Verb::Reverse, REVERSE),
    (Verb::Rotate, ROTATE),
    (Verb::Add, ADD),
    (Verb::Remove, REMOVE),
    (Verb::Clear, CLEAR),
    (Verb::Count, COUNT),
    (Verb::Search, SEARCH),
    (Verb::Show, SHOW),
];
const BESIDE: Words = Words("after before");

pub fn verb(name: &str) -> Option<Verb> {
    let words =
        split(&name.replace("toString", "tostring").replace("to_string", "tostring"), FILLERS);
    let mut telling = words.iter().map(String::as_str).skip_while(|word| FILLERS.has(word));
    let (first, rest) = (telling.next()?, telling.filter(|word| !FILLERS.has(word)));
    let verb = VERBS.iter().find(|(_, words)| words.has(first)).map(|&(verb, _)| verb);
    match (verb, &rest.filter(|word| !FRONT.has(word) && !BACK.has(word)).collect::<Vec<_>>()[..]) {
        (_, []) => verb,
        (Some(Verb::Remove), [word]) if ALL.has(word) => Some(Verb::Clear),
        (_, [word]) if ["get", "find"].contains(&first) && COUNT.has(word) => Some(Verb::Count),
        _ => None,
    }
}

/// Gives the end of the list at which the method promises to add or to remove.
pub fn end(name: &str) -> Option<End> {
    let is_plain = matches!(verb(name), Some(Verb::Add | Verb::Remove)) && !is_beside(name);
    // The front comes first, because `appendleft` adds there.
    [(End::Front, FRONT), (End::Back, BACK)]
        .into_iter()
        .find(|(_, words)| is_plain && words.are_in(name))
        .map(|it| it.0)
}

/// Tells whether the method works after or before some node.
pub fn is_beside(name: &str) -> bool {
    BESIDE.are_in(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_promises_something_only_if_all_its_words_are_known() {
        for (name, wanted) in [
            ("insertatbegining", Some(End::Front)),
            ("prepend", Some(End::Front)),
            ("append_left", Some(End::Front)),
            ("deleteFromEnd", Some(End::Back)),
            ("list_push_back", Some(End::Back)),
            ("insertarAlFinal", Some(End::Back)),
            ("insertAfterHead", None),
            ("removeLastOccurrence", None),
            ("getFirst", None),
        ] {
            assert_eq!(end(name), wanted, "{name}");
        }
        for (name, wanted) in [
            ("removeDuplicates", None),
            ("addAll", None),
            ("get_address", None),
            ("__len__", Some(Verb::Count)),
            ("getsize", Some(Verb::Count)),
            ("toString", Some(Verb::Show)),
            ("delete_entire_csll", Some(Verb::Clear)),
        ] {
            assert_eq!(verb(name), wanted, "{name}");
        }
    }
}
