//! The faults that `programs/student` and the files in `programs/faults` can make.

/// The fault, every group that it fails in order, and a part of its hint or nothing for none.
pub type Fault = (&'static str, &'static str, &'static str);

pub const LIST: &[Fault] = &[
    ("from-one", "add next remove empty mixed", "numbers from 1"),
    ("add-moves", "add next remove mixed", "cursor to the new node"),
    ("add-after", "add next remove mixed", "adds after the cursor"),
    ("current-is-last", "add next remove mixed", ""),
    ("next-goes-back", "next remove mixed", ""),
    ("next-never-wraps", "next remove mixed", ""),
    ("step-back", "remove mixed", "cursor back"),
    ("tells-next", "remove mixed", ""),
    ("reuse", "remove empty mixed", "list's size"),
    ("keeps-last-node", "empty mixed", ""),
    ("next-needs-a-node", "empty mixed", ""),
    ("recounts-when-empty", "empty mixed", ""),
    ("minus-one", "empty mixed", ""),
];

pub const NOCHOICE: &[Fault] = &[
    ("lowest-wins", "rounds ranks suits out players mixed", "lowest card win"),
    ("won-first", "rounds ranks suits out players mixed", "won card under the pile first"),
    ("suit-first", "rounds ranks suits out players mixed", "suits first"),
    ("by-name", "rounds ranks suits out players mixed", "order of the names"),
    ("ace-high", "ranks mixed", "ranks the ace high"),
    ("as-text", "ranks mixed", "values as text"),
    ("swap-ace-and-2", "ranks mixed", ""),
    ("no-suits", "suits mixed", "ignores suits"),
    ("suits-reversed", "suits mixed", "suits reversed"),
    ("swap-clubs-and-diamonds", "suits mixed", ""),
    ("flips-from-empty", "out mixed", ""),
    ("hides-empty", "out mixed", ""),
    ("two-players", "players mixed", "only the first two"),
    ("bystanders-wait", "players mixed", ""),
    ("play-on", "mixed", "plays on after a player is out"),
    ("winner-by-name", "mixed", "winner by name"),
    ("holds-26", "mixed", ""),
    ("do-while", "mixed", ""),
];

pub const SURVIVOR: &[Fault] = &[
    ("from-one", "array linked rounds verbose clone format", "numbers the players from 1"),
    ("k-plus-1", "array linked rounds verbose clone", "counts K+1"),
    ("from-first", "array linked rounds verbose clone", "each count from the first"),
    ("needs-k-2", "array linked verbose", "except where K = 1"),
    ("linked-caps-k", "linked verbose", "except where K is larger than N"),
    ("c-restarts", "rounds clone", "starts the game again"),
    ("keeps-index", "rounds", ""),
    ("always-verbose", "verbose", "with verbose off"),
    ("verbose-sticks", "verbose", ""),
    ("quiet-formula", "verbose", ""),
    ("verbose-lingers", "rounds verbose", "from one game to the next"),
    ("shallow-copy", "clone", ""),
    ("copy-loses-place", "clone", ""),
];
