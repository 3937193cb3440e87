//! The table as a search plays it: the same game as [`Game`](super::Game), several times as fast.
//!
//! The slow way follows links and branches on who won. Here a card is its rank, and a pile is a stretch
//! of a 64-byte ring. Everyone flips in every round, so all the stretches start at one shared `head`:
//!
//! ```text
//!            head                     head
//! Alice   . [9  4] .  .            .  9 [4  9  3]       9 beats 3
//! Bob     . [3  7] .  .     ->     .  3 [7] 3  .
//! ```
//!
//! What lies past a pile's end does no harm. So a round copies each top card to its pile's end without
//! asking whose it is, and the outcome only changes two lengths. Nothing branches on the cards.

const RING: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Pile {
    ring: [u8; RING],
    len: usize,
}

/// How the piles are held, which decides how a round is best played.
pub(super) trait Piles: Clone + AsRef<[Pile]> + AsMut<[Pile]> {
    fn empty(players: usize) -> Self;

    /// Everyone must have a card. Returns whether everyone still has one.
    fn play_round(&mut self, head: usize) -> bool;
}

pub(super) type Two = [Pile; 2];
pub(super) type Many = Vec<Pile>;

#[derive(Clone)]
pub(super) struct Rings<P> {
    piles: P,
    head: usize,
}

impl<P: Piles> Rings<P> {
    pub(super) fn new(players: usize) -> Self {
        Self { piles: P::empty(players), head: 0 }
    }

    #[inline]
    pub(super) fn add(&mut self, seat: usize, rank: u8) {
        let pile = &mut self.piles.as_mut()[seat];
        pile.put(self.head, rank);
        pile.len += 1;
    }

    /// Everyone must have a card. Returns whether everyone still has one.
    #[inline]
    pub(super) fn play_round(&mut self) -> bool {
        let head = self.head;
        self.head = (head + 1) % RING;
        self.piles.play_round(head)
    }

    pub(super) fn piles(&self) -> impl Iterator<Item = impl Iterator<Item = u8>> {
        self.piles
            .as_ref()
            .iter()
            .map(|pile| (self.head..self.head + pile.len).map(|it| pile.at(it)))
    }

    pub(super) fn seat_out(&self) -> Option<usize> {
        self.piles.as_ref().iter().position(|pile| pile.len == 0)
    }

    #[inline]
    pub(super) fn is_same(&self, other: &Self) -> bool {
        // A glance at two piles tells nearly all positions apart, with one branch.
        let glance = |Self { piles, head }: &Self| {
            let [first, second] = [0, 1].map(|seat| &piles.as_ref()[seat]);
            first.len << 16 | usize::from(first.at(*head)) << 8 | usize::from(second.at(*head))
        };
        glance(self) == glance(other) && self.piles().zip(other.piles()).all(|(a, b)| a.eq(b))
    }
}

impl Pile {
    const EMPTY: Self = Self { ring: [0; RING], len: 0 };

    #[inline]
    fn at(&self, place: usize) -> u8 {
        self.ring[place % RING]
    }

    /// Puts `rank` past the end of the pile that starts at `head`, without making it part of it.
    #[inline]
    fn put(&mut self, head: usize, rank: u8) {
        self.ring[(head + self.len) % RING] = rank;
    }
}

impl Piles for Many {
    fn empty(players: usize) -> Self {
        vec![Pile::EMPTY; players]
    }

    #[inline]
    fn play_round(&mut self, head: usize) -> bool {
        // With the seat below the rank, the least and the greatest bring their seats along.
        let (mut lowest, mut highest) = (usize::MAX, 0);
        for (seat, pile) in self.iter_mut().enumerate() {
            let rank = pile.at(head);
            pile.put(head, rank);
            let flip = usize::from(rank) << 8 | seat;
            (lowest, highest) = (lowest.min(flip), highest.max(flip));
        }
        let (loser, winner) = (lowest & 0xff, highest & 0xff);
        self[winner].put(head + 1, (lowest >> 8) as u8);
        self[winner].len += 1;
        self[loser].len -= 1;
        self[loser].len > 0
    }
}

/// Both piles get both cards, so that no address hangs on who won.
impl Piles for Two {
    fn empty(_: usize) -> Self {
        [Pile::EMPTY; 2]
    }

    #[inline]
    fn play_round(&mut self, head: usize) -> bool {
        let [first, second] = self;
        let (ours, theirs) = (first.at(head), second.at(head));
        first.put(head, ours);
        first.put(head + 1, theirs);
        second.put(head, theirs);
        second.put(head + 1, ours);
        let gain = 2 * usize::from(ours > theirs);
        (first.len, second.len) = (first.len + gain - 1, second.len + 1 - gain);
        first.len.min(second.len) > 0
    }
}
