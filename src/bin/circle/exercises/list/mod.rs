//! Checking a circular list.

mod cases;
mod layout;
mod mistakes;
pub mod script;

use anyhow::Result;

use self::cases::Group;
use self::mistakes::Mistake;
use self::script::{NumberList, Op};
use super::exercise::{Exercise, Hint, Membership, sizes};
use super::facts::{Facts, Kind};
use super::random::Random;
use super::simpler::with_cuts;
use crate::io::input::Input;

#[derive(Clone)]
pub struct List;

impl Exercise for List {
    type Case = Vec<Op>;
    type Group = Group;
    type Mistake = Mistake;

    const GROUPS: &[(&str, Group)] = &[
        ("add", Group::Add),
        ("next", Group::Next),
        ("remove", Group::Remove),
        ("empty", Group::Empty),
        ("mixed", Group::Mixed),
    ];

    fn named_cases(&self, group: Group) -> Vec<(&'static str, Vec<Op>)> {
        group.named().iter().map(|&(name, ops)| (name, ops.to_vec())).collect()
    }

    fn random_cases(
        &self,
        group: Group,
        mut random: Random,
        count: usize,
    ) -> impl Iterator<Item = Vec<Op>> + Send {
        sizes(count).map(move |size| group.random(&mut random, size))
    }

    fn membership(&self, group: Group, ops: &Vec<Op>) -> Membership {
        group.holds(ops).into()
    }

    fn read_case(&self, input: &mut Input) -> Result<Vec<Op>> {
        let mut ops = Vec::new();
        Op::read_all(input, &mut ops)?;
        Ok(ops)
    }

    fn state(&self, ops: &Vec<Op>, mistakes: &[Mistake], facts: &mut Facts) -> Result<()> {
        let mut numbers = NumberList::default();
        for &op in ops {
            let value = numbers.apply(op);
            mistakes::spoil(&mut numbers.list, op, mistakes);
            if let Some(reply) = op.reply(value) {
                facts.add(Kind::Step, reply)?;
            }
            facts.add(Kind::State, &numbers.list)?;
        }
        Ok(())
    }

    fn simpler(&self, ops: &Vec<Op>, right_facts: usize) -> impl Iterator<Item = Vec<Op>> {
        // Each word has a fact or two, so these words include the one that went wrong.
        let up_to_the_fault =
            (right_facts < ops.len().saturating_sub(1)).then(|| ops[..=right_facts].to_vec());
        // Where an `add` cannot go alone, it may go with its `remove`.
        let pairs = (1..ops.len()).rev().map(|end| [&ops[..end - 1], &ops[end + 1..]].concat());
        up_to_the_fault.into_iter().chain(with_cuts(ops.clone())).chain(pairs)
    }

    fn mistakes(&self) -> Vec<Mistake> {
        mistakes::ALL.into()
    }

    fn hint(&self, mistake: Mistake) -> Hint {
        Hint::new(mistake.hint(), &[])
    }
}
