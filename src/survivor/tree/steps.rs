//! The tree's inner steps: portable, or in vector instructions if the processor has them.

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::level::Level;
use super::node::{Count, Node};
use super::{Target, word};

#[derive(Clone, Copy, Debug)]
pub(super) enum Steps {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Steps {
    pub(super) fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// Takes each target, in order, out of its node's counts, and points it at the child below.
    pub(super) fn descend(self, level: &mut Level, targets: &mut [Target]) {
        match level {
            Level::Low(nodes) => prefetch(targets, |node| nodes[node].before(0).into()),
            Level::High(nodes) => prefetch(targets, |node| nodes[node].before(0).into()),
        }
        match (self, level) {
            (Self::Portable, Level::Low(nodes)) => descend(nodes, targets),
            (Self::Portable, Level::High(nodes)) => descend(nodes, targets),
            #[cfg(target_arch = "x86_64")]
            (Self::Avx2(avx2), Level::Low(nodes)) => avx2::descend_low(avx2, nodes, targets),
            #[cfg(target_arch = "x86_64")]
            (Self::Avx2(avx2), Level::High(nodes)) => avx2::descend_high(avx2, nodes, targets),
        }
    }

    /// Takes each target out of its word, and replaces its rank with its place in the word.
    pub(super) fn take_from_words(self, words: &mut [u64], targets: &mut [Target]) {
        prefetch(targets, |node| words[node]);
        match self {
            Self::Portable => {
                targets
                    .iter_mut()
                    .for_each(|it| it.rank = word::take(&mut words[it.node as usize], it.rank));
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2::take_from_words(avx2, words, targets),
        }
    }
}

fn descend<C: Count>(nodes: &mut [Node<C>], targets: &mut [Target]) {
    for target in targets {
        let node = &mut nodes[target.node as usize];
        let child = node.take(target.rank);
        target.enter(child, node.before(child));
    }
}

/// Reads from each target's node in a loop so short that the cache misses all overlap. Safe Rust has
/// no prefetch instruction, and this halves the time of a game that outgrows the cache.
#[inline]
fn prefetch(targets: &[Target], read: impl Fn(usize) -> u64) {
    std::hint::black_box(targets.iter().fold(0, |mix, target| mix ^ read(target.node as usize)));
}
