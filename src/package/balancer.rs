//! Adds tests so that each kind of answer occurs, small and large, and no guess passes most of a group.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Instant;

use super::spread::{Guess, Spread};
use super::test::Data;
use super::test_set::TestSet;
use crate::diagnostic::Result;
use crate::judge::{AnswerKind, AnswerSurvey, Answered, Oracle, Specimen, Supply, is_large};
use crate::plan::Plan;

/// Tests are added while a guess passes this share. It leaves room below two thirds, since a group
/// may still gain tests from others.
const HOLLOW_SHARE: f64 = 0.6;
/// How many tests a group may gain, and for how many kinds of answer.
const MOST_ADDED: usize = 60;
const MOST_KINDS: usize = 5;

pub struct Balancer<'a> {
    pub supply: &'a Supply<'a>,
    pub oracle: Oracle<'a>,
    pub seed: u64,
    pub deadline: Instant,
}

impl Balancer<'_> {
    /// The inputs to add to a group whose tests are answered, each with a name.
    pub fn additions(&self, set: &TestSet, group: usize) -> Result<Vec<(String, Data)>> {
        let Supply { problem, generator, .. } = *self.supply;
        let plan = &problem.spec.plan;
        let guesses = |input: &Specimen, answer: &[u8]| Guess::all(plan, &input.values, answer);
        let mut survey = AnswerSurvey::new(self.supply, self.oracle, self.seed, self.deadline);
        let mut spread = Spread::default();
        let mut present = vec![];
        for test in set.groups[group].members.iter().map(|&id| &set.tests[id]) {
            let input = generator.adopt(&test.name, test.input.bytes.clone())?;
            let input = Specimen::new(generator, input, &test.answer().bytes);
            spread.add(&guesses(&input, &test.answer().bytes));
            survey.learn(&input);
            present.push(input);
        }
        survey.run(|found| {
            spread.best_guess().is_some_and(|(guess, count)| {
                let others =
                    found.iter().filter(|it| !guesses(&it.input, &it.answer).contains(guess));
                is_hollow(count, spread.tests + others.count())
            })
        })?;

        let mut unused = survey.found;
        unused.retain(|it| set.tests.iter().all(|test| test.input.bytes != it.input.text));
        unused.sort_by_key(|it| it.input.text.len());
        let mut added = take_missing_kinds(&present, &mut unused);
        added.iter().for_each(|it| spread.add(&guesses(&it.input, &it.answer)));
        while added.len() < MOST_ADDED
            && let Some((guess, count)) = spread.best_guess()
            && is_hollow(count, spread.tests)
            && let Some(at) =
                unused.iter().rposition(|it| !guesses(&it.input, &it.answer).contains(guess))
        {
            let next = unused.remove(at);
            spread.add(&guesses(&next.input, &next.answer));
            added.push(next);
        }
        let named = |it: Answered| (name(plan, &it.input.kind), Data::new(it.input.text.clone()));
        Ok(added.into_iter().map(named).collect())
    }
}

fn is_hollow(passed: usize, tests: usize) -> bool {
    passed as f64 >= HOLLOW_SHARE * tests as f64
}

/// For the commonest kinds, takes the shortest and the longest of the `unused`, which are sorted by
/// length, unless a test that is `present` comes near it.
fn take_missing_kinds(present: &[Rc<Specimen>], unused: &mut Vec<Answered>) -> Vec<Answered> {
    let all = || present.iter().chain(unused.iter().map(|it| &it.input));
    let mut counts = HashMap::<_, usize>::new();
    let mut kinds = vec![];
    for kind in all().map(|input| input.kind.family()) {
        let count = counts.entry(kind.clone()).or_default();
        kinds.extend((*count == 0).then_some(kind));
        *count += 1;
    }
    kinds.sort_by_key(|kind| std::cmp::Reverse(counts[kind]));
    let is_short_format = all().all(|input| input.is_small());
    let is_near = |shorter: usize, longer: usize| {
        if is_short_format { 5 * shorter >= 4 * longer } else { is_large(shorter, longer) }
    };
    let mut taken = vec![];
    for kind in kinds.into_iter().take(MOST_KINDS) {
        let of_kind = present.iter().filter(|input| input.kind.family() == kind);
        let mut lengths: Vec<_> = of_kind.map(|input| input.text.len()).collect();
        if let Some(at) = unused.iter().position(|it| it.input.kind.family() == kind)
            && lengths.iter().all(|&length| !is_large(unused[at].input.text.len(), length))
        {
            lengths.push(unused[at].input.text.len());
            taken.push(unused.remove(at));
        }
        if let Some(at) = unused.iter().rposition(|it| it.input.kind.family() == kind)
            && lengths.iter().all(|&length| !is_near(length, unused[at].input.text.len()))
        {
            taken.push(unused.remove(at));
        }
    }
    taken
}

fn name(plan: &Plan, kind: &AnswerKind) -> String {
    match kind {
        AnswerKind::Constant(text) => format!("answer {}", text.replace('-', "minus ")),
        AnswerKind::Echo(id) => format!("answer equals {}", plan.fields[*id].name),
        AnswerKind::Other(_) => "other answer".into(),
    }
}
