use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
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
    ChangeAll,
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
        1 => Just(Step::ChangeAll),
    ]
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn the_list_behaves_like_a_deque_whose_front_is_the_cursor(
        steps in prop::collection::vec(step(), 0..120),
    ) {
        let mut list = CircularList::default();
        let hasher = RandomState::new();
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
                Step::ChangeAll => {
                    prop_assert_eq!(list.iter_mut().len(), len);
                    list.iter_mut().zip(0..).for_each(|(value, place)| *value ^= place);
                    deque.iter_mut().zip(0..).for_each(|(value, place)| *value ^= place);
                }
            }
            prop_assert_eq!(list.clone().into_iter().len(), deque.len());
            prop_assert_eq!(&VecDeque::from_iter(list.clone()), &deque);
            let rebuilt = CircularList::from(Vec::from(deque.clone()));
            prop_assert_eq!(hasher.hash_one(&list), hasher.hash_one(&rebuilt));
            let order = deque.cmp(&[128, 7].into());
            prop_assert_eq!(list.cmp(&[128, 7].into()), order);
            prop_assert_eq!(list.partial_cmp(&[128, 7].into()), Some(order));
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

#[test]
fn hashes_tell_apart_the_values_and_where_one_list_ends() {
    let hasher = RandomState::new();
    let hash = |lists: [Vec<u8>; 2]| hasher.hash_one(lists.map(CircularList::from));
    assert_ne!(hash([vec![1], vec![2]]), hash([vec![1, 2], vec![]]));
    assert_ne!(hash([vec![1], vec![2]]), hash([vec![1], vec![3]]));
}
