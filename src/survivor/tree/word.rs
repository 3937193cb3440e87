//! The leaves of the tree: 64 seats in a word, with a set bit for each player.

/// Seats in a word.
pub(super) const SEATS: usize = u64::BITS as usize;

/// 1 in every byte. Multiplying by it copies a byte to all eight, or sums the bytes from the lowest.
const BYTE_ONES: u64 = 0x0101_0101_0101_0101;

/// `NTH_BIT[byte][rank]` is the position of the set bit that has `rank` set bits below it.
static NTH_BIT: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut bits, mut rank) = (byte as u8, 0);
        while bits != 0 {
            table[byte][rank] = bits.trailing_zeros() as u8;
            bits &= bits - 1;
            rank += 1;
        }
        byte += 1;
    }
    table
};

/// A word whose first `players` seats, 1 to 64, are taken.
pub(super) fn filled(players: usize) -> u64 {
    u64::MAX >> (SEATS - players)
}

/// The positions of the set bits, from the lowest.
pub(super) fn seats(mut word: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = word.trailing_zeros();
        word &= word.checked_sub(1)?;
        Some(u64::from(lowest))
    })
}

/// Clears the set bit that has `rank` set bits below it, and returns its position.
#[inline]
pub(super) fn take(word: &mut u64, rank: u32) -> u32 {
    let pairs = *word - ((*word >> 1) & (0x55 * BYTE_ONES));
    let nibbles = (pairs & (0x33 * BYTE_ONES)) + ((pairs >> 2) & (0x33 * BYTE_ONES));
    let bytes = (nibbles + (nibbles >> 4)) & (0x0f * BYTE_ONES);
    let up_to_byte = bytes.wrapping_mul(BYTE_ONES);

    // Adding 127 - rank carries into the top bit of just those bytes whose sum is above the rank.
    let above_rank = (up_to_byte + u64::from(127 - rank) * BYTE_ONES) & (0x80 * BYTE_ONES);
    let byte_start = above_rank.trailing_zeros() - 7;

    let before_byte = ((up_to_byte << 8) >> byte_start) as u8;
    let byte = (*word >> byte_start) as u8;
    let rank_in_byte = (rank - u32::from(before_byte)) as usize % 8;
    let position = byte_start + u32::from(NTH_BIT[usize::from(byte)][rank_in_byte]);
    *word ^= 1 << position;
    position
}
