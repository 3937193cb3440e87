//! For each game: its input format, and the facts, cases and known mistakes that `check` needs.

pub mod list;
pub mod nochoice;
pub mod survivor;

pub mod exercise;
pub mod random;
mod simpler;

#[cfg(test)]
mod tests {
    use circle::nochoice::Ace;

    use super::exercise::{Exercise, generate};
    use super::list::List;
    use super::nochoice::NoChoice;
    use super::survivor::Survivor;

    /// The mistaken rules are written apart from the real ones, and must differ only on purpose.
    fn assert_each_mistake_and_only_a_mistake_shows<E: Exercise>(exercise: &E) {
        let is_right = |case: &E::Case, mistakes: &[E::Mistake]| {
            exercise.mistaken_output(case, mistakes, usize::MAX) == exercise.right_output(case).ok()
        };
        assert!(generate(exercise, 1).take(150).all(|(_, case)| is_right(&case, &[])));
        for &mistake in E::MISTAKES {
            let is_caught =
                exercise.edge_cases().iter().any(|(_, case)| !is_right(case, &[mistake]));
            assert!(is_caught, "no edge case shows: {}", exercise.hint(mistake));
        }
    }

    #[test]
    fn the_edge_cases_catch_every_known_mistake() {
        assert_each_mistake_and_only_a_mistake_shows(&List);
        assert_each_mistake_and_only_a_mistake_shows(&Survivor { structure: None });
        for (ace, players) in [(Ace::Low, None), (Ace::High, None), (Ace::Low, Some(4))] {
            assert_each_mistake_and_only_a_mistake_shows(&NoChoice { ace, players });
        }
    }
}
