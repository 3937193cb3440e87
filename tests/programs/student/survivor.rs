use super::{has, prompt, say};

#[derive(Clone, Default)]
pub struct Circle {
    pub players: Vec<usize>,
    index: usize,
    k: usize,
}

impl Circle {
    pub fn new(n: usize, k: usize, first: usize) -> Self {
        let (n, k) = if has("swapped") { (k, n) } else { (n, k) };
        let k = if has("always-2") { 2 } else { k + usize::from(has("k-plus-1")) };
        Self { players: (first..).take(n).collect(), index: has("from-second").into(), k }
    }

    pub fn remove(&mut self) -> usize {
        let left = self.players.len();
        assert!(self.k > 1 || !has("needs-k-2"));
        self.index += self.k - 1;
        if has("k-minus-1") {
            self.index += left - 1;
        }
        self.index = match has("wraps-once") && left > 1 {
            true => self.index.checked_sub(left).unwrap_or(self.index),
            false => self.index % left,
        };
        if has("wrong-above-20") && left > 20 {
            self.index = 0;
        }
        let removed = self.players.remove(self.index);
        self.index *= usize::from(!has("from-first"));
        self.k += usize::from(has("k-grows"));
        removed
    }
}

pub fn run(words: &[&str]) {
    let mut words = words.iter().copied();
    let (mut start, mut circle, mut verbose) = (Circle::default(), Circle::default(), false);
    let stop = if has("no-full-stop") { "" } else { "." };
    let tell = |player| match has("chatty") {
        true => say(format!("Eliminated player #{player}")),
        false => say(format!("Player {player} is removed{stop}")),
    };
    while let Some(word) = words.next() {
        prompt("(A)rray (L)inked (V)erbose (P)lay 1 round (C)omplete. Player count? ");
        match word {
            "A" | "L" => {
                assert!(word == "L" || !has("linked-only"));
                let [n, k] = [(); 2].map(|()| words.next().unwrap().parse().unwrap());
                let k = if word == "L" && has("linked-caps-k") { usize::min(k, n) } else { k };
                start = Circle::new(n, k, has("from-one").into());
                start.index += if has("keeps-index") { circle.index } else { 0 };
                circle = start.clone();
                verbose &= has("verbose-lingers");
            }
            "V" => verbose = !verbose || has("verbose-sticks"),
            "P" => {
                let removed = circle.remove();
                if verbose || !has("taciturn") {
                    tell(removed);
                }
            }
            "X" if has("copy-loses-place") => circle.index = 0,
            // The original is destroyed, and with it the nodes that the copy shares.
            "X" if has("shallow-copy") => circle.players.fill(0),
            "C" => {
                if has("c-restarts") {
                    circle = start.clone();
                }
                while circle.players.len() > 1 {
                    let removed = circle.remove();
                    if verbose || has("always-verbose") {
                        tell(removed);
                    }
                }
                if verbose || !has("taciturn") {
                    let survivor =
                        circle.players[0] + usize::from(!verbose && has("quiet-formula"));
                    say(format!("Player {survivor} has survived! Time: 1ms"));
                }
            }
            _ => {}
        }
    }
}
