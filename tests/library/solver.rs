use circle::survivor::{Answer, Method, Plan, Question, Rules, Solver};
use proptest::prelude::*;

use crate::model::survivor_order;
use crate::seeded;

const METHODS: [Method; 5] =
    [Method::Auto, Method::Play, Method::Jump, Method::Array, Method::Linked];

fn plan(n: u64, k: u64, question: Question, method: Method) -> Plan {
    Plan::new(Rules::new(n, k).unwrap(), question, method).unwrap()
}

/// The answer's round, if it has one, and its seats.
fn numbers(solver: &mut Solver, first_seat: u64) -> Vec<u64> {
    match solver.answer() {
        Answer::Survivor(seat) => vec![seat],
        Answer::Survivors(left) => left.starting_from(first_seat).collect(),
        Answer::Fate { round, seat } => vec![round, seat],
    }
}

proptest! {
    #![proptest_config(seeded::cases(200))]

    #[test]
    fn every_method_gives_the_naive_models_removals_and_answers(
        n in prop_oneof![9 => 1..70_u64, 1 => 1020..1030_u64, 1 => 4000..4200_u64],
        k in prop_oneof![1..5_u64, 1..70_u64, 1..400_u64, Just(u64::MAX)],
        (round, first_seat) in any::<(u64, u64)>(),
    ) {
        let (order, round, first_seat) = (survivor_order(n, k, 0), round % n + 1, first_seat % n);
        let seat = order[round as usize - 1];
        let mut left = order[round as usize - 1..].to_vec();
        left.sort_by_key(|&seat| (seat < first_seat, seat));
        for (question, rounds, answer) in [
            (Question::Survivor, n - 1, vec![order[n as usize - 1]]),
            (Question::Survivors(n - round + 1), round - 1, left),
            (Question::Round(round), round.min(n - 1), vec![round, seat]),
            (Question::Seat(seat), round.min(n - 1), vec![round, seat]),
        ] {
            for method in METHODS {
                let plan = plan(n, k, question, method);
                let mut solver = plan.start().unwrap();
                let rounds = if plan.method() == Method::Jump { 0 } else { rounds };
                let mut removed = Vec::from_iter(solver.next_removal());
                prop_assert_eq!(removed.len(), usize::from(rounds > 0));
                prop_assert_eq!(&numbers(&mut solver.try_clone().unwrap(), first_seat), &answer);
                while let Some(seats) = solver.next_removals() {
                    removed.extend(seats);
                }
                prop_assert_eq!(&removed, &order[..rounds as usize]);
                prop_assert!(solver.steps_taken() <= plan.steps());
                prop_assert_eq!(&numbers(&mut solver, first_seat), &answer);
            }
        }
    }
}

#[test]
fn play_is_right_at_every_small_k_and_at_the_edges_of_its_blocks() {
    for k in 1..70 {
        for n in [1, k, k + 1, 512 * k - 1, 512 * k, 513 * k] {
            let mut solver = plan(n, k, Question::Survivor, Method::Play).start().unwrap();
            let mut order = Vec::new();
            while let Some(seats) = solver.next_removals() {
                order.extend(seats);
            }
            order.extend(solver.answer().seat());
            assert!(order == survivor_order(n, k, 0), "{n} {k}");
        }
    }
}

#[test]
fn play_is_right_up_to_two_thousand_million_players() {
    // Just too many for laps, and the most that they take. The third lap undoes two.
    for (n, round) in [((1 << 31) - 20, 1000), ((1 << 31) - 21, 1 << 28)] {
        let seat =
            |method| plan(n, 20, Question::Round(round), method).start().unwrap().answer().seat();
        assert_eq!(seat(Method::Play), seat(Method::Jump));
    }
}

#[test]
fn a_question_must_fit_its_game() {
    use Question::{Round, Seat, Survivors};
    let fits = |question| Plan::new(Rules::new(5, 3).unwrap(), question, Method::Auto).is_ok();
    assert_eq!([Survivors(0), Survivors(6), Round(0), Round(6), Seat(5)].map(fits), [false; 5]);
    assert_eq!([Survivors(1), Survivors(5), Round(1), Round(5), Seat(4)].map(fits), [true; 5]);
}

#[test]
fn a_solver_can_be_finished_on_another_thread() {
    let mut solver = plan(41, 3, Question::Survivor, Method::Linked).start().unwrap();
    assert_eq!(std::thread::spawn(move || solver.answer().seat()).join().unwrap(), Some(30));
}

#[test]
fn the_cost_counts_only_the_rounds_up_to_the_answer() {
    let (n, k) = (10_000_000, 1_000_000);
    for question in [Question::Round(1), Question::Seat(k - 1), Question::Survivors(n - 1)] {
        for method in [Method::Array, Method::Linked] {
            let steps = plan(n, k, question, method).steps();
            assert!((1e6..1.2e7).contains(&steps), "{question:?} {method:?} {steps}");
        }
    }
    assert!(plan(u64::MAX, u64::MAX, Question::Round(3), Method::Auto).steps() < 5.0);
}

#[test]
fn the_estimates_are_near_the_steps_counted_round_by_round() {
    let n = 10_000;
    for (k, left) in [(7, 1), (7, 9000), (5000, 1), (5000, 2000), (1_000_000, 3000)] {
        let sizes = || (left + 1..=n).map(|size| size as f64);
        let hops = |size: f64| size.min(k as f64);
        let to_list = left as f64;
        let estimate = |method| plan(n, k, Question::Survivors(left), method).steps() - to_list;
        let shares = [
            estimate(Method::Linked) / sizes().map(hops).sum::<f64>(),
            estimate(Method::Array) / sizes().map(|it| hops(it) * n as f64 / it).sum::<f64>(),
        ];
        assert!(shares.iter().all(|share| (0.9..1.1).contains(share)), "{k} {left} {shares:?}");
        let a_round = estimate(Method::Play) / sizes().count() as f64;
        assert!((1.2..=4.0).contains(&a_round), "{k} {left} {a_round}");
    }
}

#[test]
fn removals_come_in_batches_of_about_a_million_steps() {
    for (n, k, method) in
        [(20_000, 2000, Method::Linked), (100_000, 20, Method::Array), (2000, 400, Method::Array)]
    {
        let plan = plan(n, k, Question::Survivor, method);
        let (mut solver, mut taken) = (plan.start().unwrap(), vec![0.0]);
        while solver.next_removals().is_some() {
            taken.push(solver.steps_taken());
        }
        assert!(taken.windows(2).all(|pair| pair[1] - pair[0] < 1.5e6), "{method:?}");
        assert!(taken.len() < 100, "{method:?} {}", taken.len());
    }
}

#[test]
fn the_steps_reported_add_up_to_the_estimate() {
    for method in METHODS {
        for question in [Question::Survivors(40), Question::Round(199_990)] {
            let k = if matches!(method, Method::Array | Method::Linked) { 9 } else { 150_000 };
            let plan = plan(200_000, k, question, method);
            let steps = std::cell::Cell::new(0);
            let observer = |more| steps.update(|sum| sum + more);
            if let Answer::Survivors(left) = plan.start().unwrap().answer_with_progress(&observer) {
                assert_eq!(left.starting_from(0).count(), 40);
            }
            let share = steps.get() as f64 / plan.steps();
            assert!((0.65..1.05).contains(&share), "{question:?} {method:?} {share}");
        }
    }
}
