//! The Survivor game written to be obviously right.

/// Every seat in the order of leaving, the survivor last, when counting starts on seat `start`.
pub fn survivor_order(n: u64, k: u64, start: u64) -> Vec<u64> {
    let mut circle: Vec<u64> = (0..n).collect();
    let mut index = start as usize;
    let mut order = Vec::new();
    while !circle.is_empty() {
        index = ((index as u128 + u128::from(k) - 1) % circle.len() as u128) as usize;
        order.push(circle.remove(index));
    }
    order
}
