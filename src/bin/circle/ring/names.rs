//! Says what a method's name promises. A name counts only if every word in it is known, because
//! `removeDuplicates` may rightly remove nothing.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::io::name::{mentions, plain};
use crate::io::regex;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Add,
    Remove,
    Clear,
    Count,
    Search,
    Show,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Front,
    Back,
}

const FRONT: &str = "first|front|beg|begin|begining|beginning|start|head|prepend|unshift|left";
const BACK: &str = "last|end|ending|tail|back|rear|append|right";
const FILLERS: &str = "at|to|from|the|a|in|into|of|by|on|new|nodes?|elements?|items?|data|val|values?|key|\
     list|linked|circular|cll|cdll|csll|dll|pos|position|index|location|given|specific|after|before|sorted|empty|mid|middle";

static VERBS: LazyLock<Vec<(Verb, Regex)>> = LazyLock::new(|| {
    let verbs = [
        (Verb::Clear, "clear|(delete|remove)(all|entire)"),
        (Verb::Add, "add|insert|insertion|append|prepend|push|enqueue|unshift"),
        (Verb::Remove, "remove|delete|deletion|del|pop|dequeue|erase"),
        (Verb::Count, "(get|find)?(size|length|len|count)"),
        (Verb::Search, "search|find|contains?"),
        (Verb::Show, "display|print|show|traverse|traversal|tostring|str|repr"),
    ];
    let others = format!("({FRONT}|{BACK}|{FILLERS})*");
    verbs.map(|(verb, words)| (verb, regex(&format!("^(sorted)?({words}){others}$")))).into()
});

pub fn verb(name: &str) -> Option<Verb> {
    VERBS.iter().find(|(_, pattern)| pattern.is_match(&plain(name))).map(|&(verb, _)| verb)
}

/// Gives the end of the list at which the method promises to add or to remove.
pub fn end(name: &str) -> Option<End> {
    let is_plain =
        matches!(verb(name), Some(Verb::Add | Verb::Remove)) && !mentions(name, "after|before");
    // `appendleft` adds at the front, and `prepend` has `end` in it.
    [(End::Front, FRONT), (End::Back, BACK)]
        .into_iter()
        .find(|(_, words)| is_plain && mentions(name, words))
        .map(|it| it.0)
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
            ("insertAfterHead", None),
            ("removeLastOccurrence", None),
            ("getFirst", None),
        ] {
            assert_eq!(end(name), wanted, "{name}");
        }
        assert!(verb("removeDuplicates").is_none() && verb("addAll").is_none());
        assert!(
            verb("__len__") == Some(Verb::Count) && verb("delete_entire_csll") == Some(Verb::Clear)
        );
    }
}
