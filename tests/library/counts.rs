use circle::survivor::{Answer, Counts, CountsError, CountsPlan, Method, Question};
use proptest::prelude::*;

use crate::seeded;

/// Walks from player to player in the direction of each count. `count` gets the seats that have left.
fn model_order(n: usize, count: impl Fn(&[u64]) -> i128) -> Vec<u64> {
    let (mut is_out, mut order, mut seat) = (vec![false; n], Vec::new(), 0);
    while order.len() < n {
        let count = count(&order);
        let step = if count > 0 { 1 } else { n - 1 };
        let others = (count.abs() - 1) % (n - order.len()) as i128;
        for _ in 0..others + i128::from(!order.is_empty()) {
            seat = (seat + step) % n;
            while is_out[seat] {
                seat = (seat + step) % n;
            }
        }
        is_out[seat] = true;
        order.push(seat as u64);
    }
    order
}

fn any_count() -> impl Strategy<Value = i64> {
    prop_oneof![-4..5_i64, -200..200_i64, any::<i64>(), Just(i64::MIN)]
        .prop_filter("a count is not 0", |&count| count != 0)
}

proptest! {
    #![proptest_config(seeded::cases(150))]

    #[test]
    fn every_method_gives_the_naive_models_removals_and_answers(
        n in prop_oneof![19 => 1..70_usize, 1 => 1020..1300_usize],
        list in prop::collection::vec(any_count(), 1..9),
        k in prop_oneof![1..70_u64, Just(u64::MAX)],
        (kind, round) in (0..3, any::<u64>()),
    ) {
        let carried: Vec<_> = list.iter().copied().cycle().take(n).collect();
        let (counts, order) = match kind {
            0 => (Counts::listed(list.clone())?, model_order(n, |out| list[out.len() % list.len()].into())),
            1 => (Counts::listed(list.clone())?.then(k)?, model_order(n, |out| list.get(out.len()).map_or(k.into(), |&count| count.into()))),
            _ => (Counts::carried(k, carried.clone())?, model_order(n, |out| out.last().map_or(k.into(), |&seat| carried[seat as usize].into()))),
        };
        let (n, round) = (n as u64, round % n as u64 + 1);
        let (seat, mut left) = (order[round as usize - 1], order[round as usize - 1..].to_vec());
        left.sort_unstable();
        for (question, rounds, answer) in [
            (Question::Survivor, n - 1, vec![order[n as usize - 1]]),
            (Question::Survivors(n - round + 1), round - 1, left),
            (Question::Round(round), round.min(n - 1), vec![round, seat]),
            (Question::Seat(seat), round.min(n - 1), vec![round, seat]),
        ] {
            for method in [Method::Auto, Method::Play, Method::Jump, Method::Array, Method::Linked] {
                let plan = CountsPlan::new(n, counts.clone(), question, method)?;
                let mut solver = plan.start()?;
                let mut removed = Vec::from_iter(solver.next_removal());
                solver = solver.try_clone()?;
                while let Some(seats) = solver.next_removals() {
                    removed.extend(seats);
                }
                prop_assert_eq!(&removed, &order[..if plan.method() == Method::Jump { 0 } else { rounds as usize }]);
                prop_assert_eq!(&answer, &match solver.answer() {
                    Answer::Survivor(seat) => vec![seat],
                    Answer::Survivors(left) => left.starting_from(0).collect(),
                    Answer::Fate { round, seat } => vec![round, seat],
                });
            }
        }
    }
}

#[test]
fn counts_that_make_no_game_are_refused() {
    assert_eq!(
        [Counts::listed([]), Counts::listed([1, 0])],
        [Err(CountsError::Empty), Err(CountsError::Zero(2))]
    );
    let plan =
        CountsPlan::new(3, Counts::carried(1, [1, 2]).unwrap(), Question::Survivor, Method::Auto);
    assert_eq!(plan.unwrap_err(), CountsError::NotOneEach { counts: 2, players: 3 });
}
