//! A search for a failing input whose result does not depend on timing, unless the time runs out or
//! the program is thought to be slow.

use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::examiner::INPUT_NAME;
use super::large_inputs::LargeInputs;
use super::small_inputs::SmallInputs;
use super::specimen::{Specimen, hash};
use super::supply::Supply;
use crate::diagnostic::Result;
use crate::generate::Generated;
use crate::judge::judge::Judge;
use crate::judge::program::Program;
use crate::judge::trial::Trial;
use crate::judge::verdict::Verdict;
use crate::parallel;

/// How many small inputs a round has, and how many large ones.
const SMALL: usize = 24;
const LARGE: usize = 2;

pub struct Hunt<'a> {
    pub judge: &'a Judge<'a>,
    pub supply: &'a Supply<'a>,
    /// The setter's own generators, each of which gives an input in every round.
    pub generators: &'a [Program],
    pub seed: u64,
    pub time: Duration,
    /// The verdict that the program is thought to deserve, if that is known.
    pub expected: Option<Verdict>,
    /// Whether it is known to be slow already, so that only a failure on a small input is news.
    pub is_known_slow: bool,
    pub is_new: &'a (dyn Fn(&[u8]) -> bool + Sync),
}

impl Hunt<'_> {
    /// The first input of the series on which the program, or the jury, fails even when run alone.
    /// If a wrong answer is expected, a time-out counts only where no other failure is found.
    pub fn run(&self) -> Result<Option<Vec<u8>>> {
        let deadline = Instant::now() + self.time;
        self.supply.generator.stop_at(Some(deadline));
        let found = self.search(deadline);
        self.supply.generator.stop_at(None);
        found
    }

    fn search(&self, deadline: Instant) -> Result<Option<Vec<u8>>> {
        let generator = self.supply.generator;
        let is_for_slowness = self.expected == Some(Verdict::TimedOut);
        let mut small = SmallInputs::new(self.supply, self.seed);
        let mut large = LargeInputs::new(generator, self.seed, false, self.judge.time_limit());
        let mut seen = FxHashSet::default();
        let mut slow_input = None;
        for round in 1.. {
            let mut inputs = vec![];
            for _ in 0..if is_for_slowness { 1 } else { SMALL } {
                inputs.extend(small.next(&|text| !seen.contains(&hash(text))).ok().flatten());
            }
            let small_count = inputs.len();
            if !self.is_known_slow && slow_input.is_none() {
                let seed = self.seed % 1000 * 1000 + round;
                let own = self.generators.iter().map(|it| self.supply.run_generator(it, seed));
                inputs.extend(own.flatten().chain((0..LARGE).filter_map(|_| large.next())));
            }
            let mut fresh: Vec<(Generated, bool)> = vec![];
            let is_late = || round > 1 && Instant::now() > deadline;
            for (at, input) in inputs.into_iter().enumerate().take_while(|_| !is_late()) {
                let input = generator.completed(input)?;
                let is_new =
                    |it: &Generated| (self.is_new)(&it.text) && seen.insert(hash(&it.text));
                fresh.extend(input.filter(is_new).map(|input| (input, at < small_count)));
            }
            let trials = parallel::map(0..fresh.len(), true, |at| {
                (!is_late()).then(|| self.try_valid(&fresh[at].0.text))
            });
            for ((input, is_small), trial) in fresh.into_iter().zip(trials) {
                match trial.transpose()? {
                    Some(Some(Trial::Judged(judgement))) if judgement.is_accepted() => {
                        let answer = judgement.expected.unwrap_or_default();
                        let input = Specimen::new(generator, input, &answer);
                        small.learn(&input);
                        large.learn(&input, is_for_slowness.then_some(judgement.run.cpu_time));
                    }
                    Some(Some(Trial::Judged(judgement)))
                        if judgement.verdict == Verdict::TimedOut
                            && self.expected == Some(Verdict::WrongAnswer) =>
                    {
                        slow_input.get_or_insert(input.text);
                    }
                    Some(Some(_)) if self.fails_alone(&input.text)? => return Ok(Some(input.text)),
                    Some(None) => large.rejections += usize::from(!is_small),
                    Some(Some(_)) | None => {}
                }
            }
            if Instant::now() > deadline || small.is_exhausted() {
                break;
            }
        }
        Ok(slow_input.filter(|_| !self.is_known_slow))
    }

    fn fails_alone(&self, input: &[u8]) -> Result<bool> {
        Ok(!Trial::run(self.judge, INPUT_NAME, input)?.is_accepted())
    }

    /// `None` if the setter's validator rejects the input.
    fn try_valid(&self, input: &[u8]) -> Result<Option<Trial>> {
        if (self.supply.generator.check)(input)?.is_some() {
            return Ok(None);
        }
        Trial::run(self.judge, INPUT_NAME, input).map(Some)
    }
}
