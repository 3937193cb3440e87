//! Holds each method to its meaning on short lists, and then makes one more call.

use std::collections::HashSet;
use std::rc::Rc;

use anyhow::Result;
use itertools::Itertools;

use super::lab::{Given, Lab, Seen};
use super::learn::{Learnt, healthy_values};
use super::list::Method;
use super::meaning::{Meaning, Test};
use super::want::{Fault, Want};
use crate::languages::holder::shape::Slot;
use crate::process::call::{Call, Form};
use crate::vocabulary;

const LONGEST: usize = 4;
/// A class that keeps a loop's variable in a field leaves something unusual after every call.
const MAX_UNUSUAL_LISTS: usize = 3;

/// What became of one method.
pub enum Judgement {
    Tested {
        meaning: &'static str,
        defect: Option<Box<Defect>>,
    },
    /// The text says why.
    NotTested(&'static str),
}

/// The last call of a script shows this.
pub struct Defect {
    pub fault: Fault,
    pub seen: Rc<Seen>,
    /// If the call before the last is at fault, these are the values that each call up to it should leave.
    pub values: Option<Vec<Option<Vec<i64>>>>,
    /// If this is set, the call met a lone node that links to nothing. Some right lists have that too.
    pub met_open_ring: bool,
}

/// The calls that made a list, and the values that it should hold.
struct State {
    script: Vec<Call>,
    values: Vec<i64>,
}

/// The list after a right call, and what that call did.
type After = (State, Rc<Seen>);

struct Examiner<'a, 'b> {
    lab: &'b mut Lab<'a>,
    known: Vec<(&'b Method, Meaning)>,
    healthy: Vec<State>,
    /// The first call that left a lone node linked to nothing, where that has made another call fail.
    open_ring: Option<(String, Defect)>,
}

pub fn all(lab: &mut Lab<'_>, methods: &[Method], learnt: Vec<Learnt>) -> Result<Vec<Judgement>> {
    let known = methods.iter().zip(&learnt).filter_map(|(method, learnt)| match learnt {
        Learnt::Means(meaning) => Some((method, meaning.clone())),
        _ => None,
    });
    let mut judge = Examiner { lab, known: known.collect(), healthy: Vec::new(), open_ring: None };
    for len in (judge.lab.shortest..=LONGEST + 1).filter(|_| !judge.known.is_empty()).collect_vec()
    {
        let values = healthy_values(judge.lab, len)?;
        judge.healthy.extend(values.map(|values| State { script: judge.lab.healthy(len), values }));
    }
    let judgement = |(method, learnt)| {
        Ok(match learnt {
            Learnt::Means(meaning) => Judgement::Tested {
                meaning: meaning.phrase(),
                defect: judge.defect(method, &meaning)?.map(Box::new),
            },
            Learnt::Broken(meaning, fault, seen) => {
                let seen = judge.lab.make_sure(&seen.script)?;
                match matches!(fault, Fault::Endless) && !seen.run.ending.was_stopped() {
                    true => Judgement::NotTested("it is too slow"),
                    false => Judgement::Tested {
                        meaning,
                        defect: Some(
                            Defect { fault, seen, values: None, met_open_ring: false }.into(),
                        ),
                    },
                }
            }
            Learnt::Unknown(why) => Judgement::NotTested(why),
        })
    };
    let mut judgements: Vec<_> =
        methods.iter().zip(learnt).map(judgement).collect::<Result<_>>()?;
    if let Some((name, found)) = judge.open_ring {
        let mut own = methods.iter().zip(&mut judgements).filter(|(method, _)| method.name == name);
        let place = own.find_map(|(_, it)| {
            if let Judgement::Tested { defect, .. } = it { Some(defect) } else { None }
        });
        place
            .into_iter()
            .zip([found])
            .for_each(|(defect, found)| _ = defect.get_or_insert(found.into()));
    }
    Ok(judgements)
}

impl Examiner<'_, '_> {
    fn tests(&self, method: &Method, meaning: &Meaning, values: &[i64]) -> Vec<Test> {
        let has_own_start = self
            .known
            .iter()
            .any(|(_, other)| matches!(other, Meaning::AddToEmpty | Meaning::Make(_)))
            && !matches!(meaning, Meaning::AddToEmpty | Meaning::Make(_));
        // `insertInMiddle` promises nothing at the ends, and `insertAfter` nothing before the first node.
        let skips_edges = vocabulary::MIDDLE.are_in(&method.name);
        let mut tests = meaning.tests(values);
        if let Meaning::AddAt { first: 0, .. } = meaning
            && vocabulary::AFTER.are_in(&method.name)
        {
            tests.remove(0);
        }
        let can_be_given = |(argument, slot): (&Given, &Slot)| match *argument {
            Given::Value(value) => slot.form != Some(Form::Member) || values.contains(&value),
            Given::Position(position) => {
                !self.lab.list.trusts_positions || position <= values.len() as i64 + 1
            }
            Given::Whole(..) => true,
        };
        let is_meant = !values.is_empty()
            || !method.usage.needs_nodes
            || matches!(meaning, Meaning::AddToEmpty | Meaning::Make(_));
        tests.retain(|test| {
            is_meant
                && !(skips_edges && test.is_edge)
                && test.arguments.iter().zip(&method.usage.slots).all(can_be_given)
        });
        if values.is_empty() && has_own_start && !meaning.only_looks() {
            tests.iter_mut().for_each(|test| test.want = Want::Anything);
        }
        tests
    }

    fn run(
        lab: &mut Lab<'_>,
        list: &State,
        method: &Method,
        test: &Test,
    ) -> Result<Result<Option<After>, Defect>> {
        let script = [list.script.clone(), vec![lab.call(method, &test.arguments)]].concat();
        let seen = lab.make_sure(&script)?;
        Ok(match test.want.judge(lab, &list.values, &seen) {
            _ if seen.has_misread() => Ok(None),
            // The values of such a list are not ours, so no further call can be judged on it.
            Ok(_) if matches!(test.want, Want::AnyRing) => Ok(None),
            Ok(values) => Ok(Some((State { script, values }, seen))),
            Err(fault) => {
                let before = lab.try_out(&list.script)?;
                Err(Defect { fault, seen, values: None, met_open_ring: lab.is_open(&before) })
            }
        })
    }

    fn defect(&mut self, method: &Method, meaning: &Meaning) -> Result<Option<Defect>> {
        let (mut unusual, mut shapes) = (Vec::new(), HashSet::new());
        for list in self.healthy.iter().filter(|list| list.values.len() <= LONGEST) {
            for test in self.tests(method, meaning, &list.values) {
                let (after, seen) = match Self::run(self.lab, list, method, &test)? {
                    Ok(Some(result)) => result,
                    Ok(None) => continue,
                    Err(defect) => match self.adder_to_blame(method, &defect) {
                        None => return Ok(Some(defect)),
                        Some(name) => {
                            let values = Some(self.values_along(list));
                            self.open_ring.get_or_insert((
                                name,
                                Defect { values, met_open_ring: false, ..defect },
                            ));
                            continue;
                        }
                    },
                };
                let Some(usual) =
                    self.healthy.iter().position(|it| it.values.len() == after.values.len())
                else {
                    continue;
                };
                let usual_seen = self.lab.try_out(&self.healthy[usual].script)?;
                let shape = self.lab.shape(&seen);
                if seen.nodes.is_some()
                    && shape != self.lab.shape(&usual_seen)
                    && shapes.insert(shape)
                {
                    unusual.push((after, usual));
                }
            }
        }
        // An empty list is special, and after it the longest lists show the most.
        let last = unusual.split_off(
            unusual.len().saturating_sub(MAX_UNUSUAL_LISTS - 1).max(1).min(unusual.len()),
        );
        for (list, usual) in unusual.into_iter().take(1).chain(last) {
            if let Some(defect) = self.one_more_call(&list, usual, method)? {
                return Ok(Some(defect));
            }
        }
        Ok(None)
    }

    /// A method that never tests a link for null may count on a closed ring.
    fn adder_to_blame(&self, method: &Method, defect: &Defect) -> Option<String> {
        let adder = self.lab.list.method_of(defect.seen.script.iter().nth_back(1)?)?;
        let is_tested = self.known.iter().any(|(it, _)| it.name == adder.name);
        (defect.met_open_ring
            && is_tested
            && !method.usage.expects_open_ring
            && adder.name != method.name)
            .then(|| adder.name.clone())
    }

    /// Gives the values that each call of the list's script should leave, where they are known.
    fn values_along(&self, list: &State) -> Vec<Option<Vec<i64>>> {
        let after = |len| {
            self.healthy
                .iter()
                .chain([list])
                .find(|it| it.script == list.script[..len])
                .map(|it| it.values.clone())
        };
        (1..=list.script.len()).map(after).collect()
    }

    /// Looks for a call that is right on the healthy list at the place `usual`, and wrong on `list`.
    fn one_more_call(
        &mut self,
        list: &State,
        usual: usize,
        maker: &Method,
    ) -> Result<Option<Defect>> {
        let healthy = &self.healthy[usual];
        // If the healthy list is the open one, `maker` has left nothing wrong, and only its own next call counts.
        let seen = self.lab.try_out(&healthy.script)?;
        let is_open = self.lab.is_open(&seen);
        for (method, meaning) in self
            .known
            .iter()
            .filter(|(it, _)| !is_open || it.name == maker.name)
            .sorted_by_key(|(_, meaning)| !meaning.only_looks())
        {
            let [tests, usual_tests] =
                [list, healthy].map(|list| self.tests(method, meaning, &list.values));
            for (test, usual_test) in tests.iter().zip(&usual_tests) {
                if Self::run(self.lab, healthy, method, usual_test)?.is_err() {
                    break;
                } else if let Err(defect) = Self::run(self.lab, list, method, test)? {
                    return Ok(Some(Defect {
                        values: (!is_open).then(|| self.values_along(list)),
                        ..defect
                    }));
                }
            }
        }
        Ok(None)
    }
}
