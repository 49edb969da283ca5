//! The series of small inputs. It depends on the seed and on the answers, but never on timing.

use std::rc::Rc;

use rand::prelude::*;

use super::answer_guide::AnswerGuide;
use super::corpus::Corpus;
use super::specimen::Specimen;
use super::supply::Supply;
use crate::diagnostic::Result;
use crate::generate::{Bias, Generated, Scale, Script};
use crate::random::Random;

/// How far sizes reach, from the commonest.
const REACHES: [i128; 16] = [2, 3, 3, 4, 4, 5, 5, 6, 8, 8, 12, 12, 20, 30, 60, 200];
/// At first the sizes grow with the number of inputs so far.
const INPUTS_A_STEP: u64 = 8;
/// How many cases an input has, where the format allows and their sizes reach no further than this.
const MANY_CASES: i128 = 50;
const TINY_REACH: i128 = 12;
/// How many of a script's inputs, most of them seen or invalid, to go through for a new one.
const SCRIPT_STEPS: usize = 50;

pub struct SmallInputs<'a> {
    supply: &'a Supply<'a>,
    random: Random,
    /// The seed for the next run of the user's generator.
    next_seed: u64,
    made: u64,
    script: Script,
    pub corpus: Corpus,
    guide: AnswerGuide<'a>,
}

impl<'a> SmallInputs<'a> {
    pub fn new(supply: &'a Supply<'a>, seed: u64) -> Self {
        Self {
            supply,
            random: Random::seed_from_u64(seed),
            // Generators often keep only 31 bits.
            next_seed: (seed.wrapping_sub(1) % 2000) * 1_000_000 + 1,
            made: 0,
            script: Script::default(),
            corpus: Corpus::default(),
            guide: AnswerGuide::new(supply.generator),
        }
    }

    /// Whether every valid input has come.
    pub fn is_exhausted(&self) -> bool {
        self.script.is_exhausted()
    }

    pub fn learn(&mut self, input: &Rc<Specimen>) {
        if input.is_small() {
            self.corpus.learn(input);
            self.guide.learn(input);
        }
    }

    /// `None` if this try came to nothing.
    pub fn next(&mut self, is_new: &dyn Fn(&[u8]) -> bool) -> Result<Option<Generated>> {
        let generator = self.supply.generator;
        let turn = self.made % 8;
        self.made += 1;
        if (turn == 2 || turn == 5)
            && let Some(input) = self.guide.step()
        {
            return Ok(Some(input));
        }
        if let (3 | 7, Some(mut parent)) = (turn, self.corpus.pick(&mut self.random)) {
            // Magnitudes make many kinds, among which a rare constant would be lost.
            if let Some(family) = self.guide.rare_family(&mut self.random).filter(|_| turn == 7) {
                parent = self.guide.member(&mut self.random, family);
            }
            return Ok(self.guide.mutate(&mut self.random, parent));
        }
        if let Some(program) = &self.supply.program {
            self.next_seed += 1;
            return self.supply.run_generator(program, self.next_seed - 1).map(Some);
        }
        if turn == 0 {
            let mut inputs =
                (0..SCRIPT_STEPS).filter_map(|_| generator.enumerate(&mut self.script));
            return Ok(inputs.find(|input| is_new(&input.text)));
        }
        let open = REACHES.len().min(2 + (self.made / INPUTS_A_STEP) as usize);
        let mut scale = Scale {
            has_small_bounds: self.random.random(),
            bias: Bias::pick(&mut self.random),
            ..Scale::reaching(REACHES[self.random.random_range(0..open)])
        };
        // Starting a program costs more than a tiny case does, so most runs carry many.
        if scale.reach <= TINY_REACH && self.made > INPUTS_A_STEP && turn != 1 {
            scale.cases = Some(MANY_CASES);
            scale.budget *= MANY_CASES as usize;
        }
        // A bias may clash with the constraints, where an input without one does not.
        let plain = Scale::reaching(scale.reach);
        let biased = generator.generate_unchecked(&mut self.random, scale);
        match biased.or_else(|_| generator.generate_unchecked(&mut self.random, plain)) {
            Err(_) if generator.is_late() => Ok(None),
            outcome => outcome.map(Some),
        }
    }
}
