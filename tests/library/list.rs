use std::collections::VecDeque;
use std::rc::Rc;

use circle::CircularList;
use proptest::prelude::*;

use crate::seeded;

#[derive(Clone, Copy, Debug)]
enum Step {
    Add(u8),
    Replace(u8),
    Advance(usize),
    Next,
    Prev,
    Remove,
    Copy,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        3 => any::<u8>().prop_map(Step::Add),
        1 => any::<u8>().prop_map(Step::Replace),
        1 => (0..20_usize).prop_map(Step::Advance),
        1 => Just(Step::Next),
        1 => Just(Step::Prev),
        2 => Just(Step::Remove),
        1 => Just(Step::Copy),
    ]
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn the_list_behaves_like_a_deque_whose_front_is_the_cursor(
        steps in prop::collection::vec(step(), 0..120),
    ) {
        let mut list = CircularList::default();
        let mut deque = VecDeque::new();
        for step in steps {
            let len = deque.len();
            match step {
                Step::Add(value) => {
                    list.add(value);
                    deque.push_back(value);
                }
                Step::Replace(value) => prop_assert_eq!(
                    list.current_mut().map(|old| std::mem::replace(old, value)),
                    deque.front_mut().map(|old| std::mem::replace(old, value))
                ),
                Step::Advance(steps) => {
                    list.advance(steps);
                    deque.rotate_left(steps % len.max(1));
                }
                Step::Next => {
                    list.move_next();
                    deque.rotate_left(len.min(1));
                }
                Step::Prev => {
                    list.move_prev();
                    deque.rotate_right(len.min(1));
                }
                Step::Remove => prop_assert_eq!(list.remove(), deque.pop_front()),
                Step::Copy => list = list.clone(),
            }
            prop_assert_eq!(list.current(), deque.front());
            prop_assert_eq!((list.len(), list.iter().len()), (deque.len(), deque.len()));
            prop_assert_eq!(list.is_empty(), deque.is_empty());
            prop_assert_eq!(format!("{list:?}"), format!("{deque:?}"));
            prop_assert_eq!(list.to_string(), format!("{deque:?}").replace(' ', ""));
        }
    }
}

#[test]
fn lists_compare_by_their_values_from_the_cursor() {
    let list: CircularList<u8> = [1, 2, 3].into_iter().collect();
    let mut turned: CircularList<u8> = [3, 1, 2].into_iter().collect();
    assert_ne!(list, turned);
    turned.move_next();
    assert_eq!(list, turned);
    turned.add(4);
    assert_ne!(list, turned);
}

#[test]
fn a_removed_value_is_not_kept_alive() {
    let value = Rc::new(());
    let mut list: CircularList<_> = [value.clone(), value.clone()].into_iter().collect();
    list.remove();
    assert_eq!(Rc::strong_count(&value), 2);
}
