//! The words that we know in the names of people's code. Only whole words count, so `skill` does not have `kill`.

pub mod promise;
pub mod words;

use self::words::Words;
pub use self::words::plain;

// What a method does.
pub const ADD: Words = Words(
    "add insert insertion ins append prepend push enqueue unshift insertar agregar inserir adicionar",
);
pub const REMOVE: Words =
    Words("remove delete deletion del pop dequeue erase eliminar borrar remover");
pub const CLEAR: Words = Words("clear");
pub const COUNT: Words = Words("size length len count");
pub const SEARCH: Words = Words("search find contain contains");
pub const SHOW: Words =
    Words("display disp print show traverse traversal tostring str repr mostrar imprimir");
pub const MAKE: Words = Words("create creat init initialize make");
pub const REVERSE: Words = Words("reverse");
pub const ROTATE: Words = Words("rotate");
pub const FREE: Words = Words("free destroy dispose release cleanup liberar destruir");
pub const LOOK_FOR: Words =
    Words("search find contain has exist exists include indexof lookup present locate");
/// In a sorted list, these would be taken for its ends. Others treat the edges in their own way.
pub const PICKS: Words =
    Words("min max minimum maximum small smallest large largest sort sorted even odd");
pub const PLAY: Words = Words("play run solve simulate game order result last");
pub const DEMO: Words = Words("main menu demo test tests run example");

// Where it does it.
pub const FRONT: Words =
    Words("first front beg begin begining beginning start head prepend unshift left inicio");
pub const BACK: Words = Words("last end ending tail back rear append right final fim");
pub const AFTER: Words = Words("after next");
pub const BEFORE: Words = Words("before prev previous");
pub const MIDDLE: Words = Words("mid middle between");
pub const POSITION: Words = Words("pos position index idx loc location place");
pub const EMPTY: Words = Words("empty");
pub const ALL: Words = Words("all entire");
/// These change nothing in what a name promises.
pub const FILLERS: Words = Words(
    "at to from the a in into of by on al new node nodes nodo element elements item items data val value values key list linked \
     circular cll cdll csll dll pos position index location given specific after before sorted empty mid middle",
);

// What a field holds.
pub const FIRST_NODE: Words = Words("head first front start root");
/// These lead to the node before the first.
pub const LAST_NODE: Words = Words("tail last rear end prev previous before");
pub const TAIL: Words = Words("tail last rear end");
pub const CURSOR: Words = Words("cur curr current cursor");
pub const NEXT_LINK: Words =
    Words("next nxt link succ successor pnext rlink sig siguiente prox proximo suivant");
pub const PREVIOUS_LINK: Words = Words("prev prv previous pprev llink");
pub const BACK_LINK: Words =
    Words("prev prv previous pprev llink back left before pred predecessor anterior");
pub const VALUE: Words = Words("val value data item elem element info player key");
pub const SIZE: Words = Words("size count len length num number");
pub const SENTINEL: Words = Words("sentinel dummy guard header");
pub const MANY: Words =
    Words("list arr array iter iterable values items elements other callback func");
pub const PLAYERS: Words =
    Words("list lst arr array items people players soldiers circle xs seq sequence");
pub const START: Words = Words("start first begin");
pub const HOW_MANY: Words = Words("n num number count total size");

// What a class or a file is.
pub const RING: Words = Words("circ circle circular ring cll csll cdll cycle cyclic");
pub const LIST: Words = Words("list ll cll lista");
pub const NOT_A_LIST: Words = Words("node iter iterator test tester");
pub const TEST: Words = Words("test tests tester testing");
pub const DRIVER: Words = Words("tester driver menu");
pub const JOSEPHUS: Words = Words(
    "joseph josef josefo josefus surviv winner eliminated elimination kill kills killed killer killing soldier suicid potato \
     lastman lastperson lastremain laststand safepos 约瑟夫 요세푸스",
);
/// A function with one of these in its name is meant as the game.
pub const THE_GAME: Words =
    Words("joseph josef josefo josefus surviv winner lastremaining laststanding lastman safepos");

/// A name such as `insertatend` is cut into these.
const COMMON: [Words; 16] = [
    REVERSE,
    ROTATE,
    ADD,
    REMOVE,
    CLEAR,
    COUNT,
    SEARCH,
    SHOW,
    FRONT,
    BACK,
    ALL,
    FILLERS,
    NEXT_LINK,
    PREVIOUS_LINK,
    MAKE,
    Words("get set is my the no ptr pointer"),
];

impl Words {
    /// Tells whether `name` has one of these words. A long word is not in another by chance, so it counts anywhere.
    pub fn are_in(self, name: &str) -> bool {
        let whole = plain(name);
        let mut inside = self.iter().filter(|word| whole.contains(word));
        inside.any(|word| word.len() >= 6 || split(name, self).iter().any(|it| it == word))
    }
}

fn split(name: &str, more: Words) -> Vec<String> {
    words::split(name, |word| more.has(word) || COMMON.iter().any(|words| words.has(word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_counts_in_any_spelling_but_never_inside_another() {
        for (words, with, without) in [
            (
                ADD,
                "add_song addSong ADD_ONE addfirst CInsBeg add2 cinsert",
                "get_address padding instance",
            ),
            (
                JOSEPHUS,
                "kill_next killIdx myjosephus Survivors last_man 约瑟夫环",
                "skill skills Skillet",
            ),
            (NEXT_LINK, "next _next nextnode ptr_Next pNext", "blink LinkedList signal"),
            (LAST_NODE, "tail endNode lastptr", "friend detail pending"),
            (RING, "CircularList CLL ring_buffer", "String Spring"),
        ] {
            assert_eq!(with.split(' ').find(|name| !words.are_in(name)), None);
            assert_eq!(without.split(' ').find(|name| words.are_in(name)), None);
        }
    }
}
