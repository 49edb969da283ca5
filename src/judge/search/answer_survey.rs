//! Explores the reference's answers alone, to find inputs of each kind, small and large.

use std::rc::Rc;
use std::time::Instant;

use rand::SeedableRng;
use rustc_hash::FxHashSet;

use super::answer_guide::AnswerGuide;
use super::small_inputs::SmallInputs;
use super::specimen::{SMALL_BYTES, Specimen, hash};
use super::supply::Supply;
use crate::diagnostic::Result;
use crate::generate::{Generated, any_large};
use crate::parallel;
use crate::random::Random;

/// Inputs are made so many at a time, each batch knowing the answers to those before.
const BATCH: usize = 16;
/// How many batches of small inputs are tried at least, and at most while more are wanted.
const LEAST_BATCHES: usize = 2;
const MOST_BATCHES: usize = 24;
/// How many families are grown, and how many pairs of tries each gets where inputs are long, or short.
const GROWN_FAMILIES: usize = 4;
const COSTLY_TRIES: usize = 6;
const CHEAP_TRIES: usize = 8;

/// Gives the reference's answer to an input.
pub type Oracle<'a> = &'a (dyn Fn(&[u8]) -> Result<Vec<u8>> + Sync);

pub struct Answered {
    pub input: Rc<Specimen>,
    pub answer: Vec<u8>,
}

/// What it finds depends on the seed and the answers alone, unless the deadline comes first.
pub struct AnswerSurvey<'a> {
    supply: &'a Supply<'a>,
    oracle: Oracle<'a>,
    deadline: Instant,
    random: Random,
    small: SmallInputs<'a>,
    guide: AnswerGuide<'a>,
    seen: FxHashSet<u64>,
    pub found: Vec<Answered>,
}

impl<'a> AnswerSurvey<'a> {
    pub fn new(supply: &'a Supply<'a>, oracle: Oracle<'a>, seed: u64, deadline: Instant) -> Self {
        Self {
            supply,
            oracle,
            deadline,
            random: Random::seed_from_u64(!seed),
            small: SmallInputs::new(supply, seed),
            guide: AnswerGuide::new(supply.generator),
            seen: FxHashSet::default(),
            found: vec![],
        }
    }

    pub fn learn(&mut self, input: &Rc<Specimen>) {
        self.seen.insert(hash(&input.text));
        self.small.learn(input);
        self.guide.learn(input);
    }

    /// `wants_more` tells from what has been found whether it is too uniform.
    pub fn run(&mut self, wants_more: impl Fn(&[Answered]) -> bool) -> Result<()> {
        let generator = self.supply.generator;
        for batch in 0..MOST_BATCHES {
            if Instant::now() > self.deadline
                || self.small.is_exhausted()
                || batch >= LEAST_BATCHES && !wants_more(&self.found)
            {
                break;
            }
            let is_new = |text: &[u8]| !self.seen.contains(&hash(text));
            let mut inputs: Vec<_> =
                (0..BATCH).filter_map(|_| self.small.next(&is_new).ok().flatten()).collect();
            if batch >= LEAST_BATCHES && batch % 3 == 0 {
                let scale = any_large(generator, &mut self.random);
                inputs.extend(generator.generate_unchecked(&mut self.random, scale).ok());
            }
            self.answer(inputs)?;
        }
        self.grow_families()
    }

    fn grow_families(&mut self) -> Result<()> {
        let lengths = self.guide.families.iter().map(|family| family.longest.text.len());
        let longest = lengths.max().unwrap_or_default();
        let is_cheap = longest <= SMALL_BYTES;
        let mut families: Vec<_> =
            self.guide.families.iter().map(|it| (it.count, it.kind.clone())).collect();
        families.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        for (_, kind) in families.into_iter().take(GROWN_FAMILIES) {
            for _ in 0..if is_cheap { CHEAP_TRIES } else { COSTLY_TRIES } {
                let Some(family) = self.guide.families.iter().position(|it| it.kind == kind) else {
                    break;
                };
                if !is_cheap && is_large(self.guide.families[family].longest.text.len(), longest) {
                    break;
                }
                let mut inputs = Vec::from_iter(is_cheap.then(|| self.guide.step()).flatten());
                inputs.extend((0..2).filter_map(|_| self.guide.enlarge(&mut self.random, family)));
                self.answer(inputs)?;
            }
        }
        Ok(())
    }

    fn answer(&mut self, inputs: Vec<Generated>) -> Result<()> {
        let (generator, oracle, deadline) = (self.supply.generator, self.oracle, self.deadline);
        let in_time = inputs.into_iter().take_while(|_| Instant::now() < deadline);
        let completed = in_time.filter_map(|it| generator.completed(it).transpose());
        let mut inputs = completed.collect::<Result<Vec<_>>>()?;
        inputs.retain(|input| self.seen.insert(hash(&input.text)));
        let answers = parallel::map(0..inputs.len(), true, |at| {
            let text = &inputs[at].text;
            let is_wanted = Instant::now() < deadline && (generator.check)(text)?.is_none();
            is_wanted.then(|| oracle(text)).transpose()
        });
        for (input, answer) in inputs.into_iter().zip(answers) {
            let Some(answer) = answer? else { continue };
            let input = Specimen::new(generator, input, &answer);
            self.learn(&input);
            self.found.push(Answered { input, answer });
        }
        Ok(())
    }
}

/// Whether an input counts as large beside the longest, both in bytes.
pub fn is_large(length: usize, longest: usize) -> bool {
    10 * length >= longest
}
