//! The series of large inputs: the extremes, then any; climbing from the slowest; and rare answers, grown.

use std::rc::Rc;
use std::time::Duration;

use rand::prelude::*;

use super::answer_guide::AnswerGuide;
use super::mutation::{grow, mutate};
use super::specimen::Specimen;
use crate::generate::{Bias, Generated, Generator, Scale, any_large, extremes};
use crate::random::Random;

/// Sizes between the small and the largest.
const MIDDLE_REACHES: [i128; 5] = [100, 300, 1000, 5000, 20_000];
/// Differences between runs that are shorter than this are noise.
const WORTH_CLIMBING: Duration = Duration::from_millis(50);

/// After so many rejections with no large input accepted, inputs are mostly grown.
const HOPELESS_REJECTIONS: usize = 12;

pub struct LargeInputs<'a> {
    generator: &'a Generator<'a>,
    random: Random,
    /// The scales still to try, with the next one last.
    pending: Vec<Scale>,
    only_climbs: bool,
    time_limit: Duration,
    made: u64,
    slowest: Option<(Duration, Rc<Specimen>)>,
    guide: AnswerGuide<'a>,
    /// How many of these inputs it has rejected.
    pub rejections: usize,
}

impl<'a> LargeInputs<'a> {
    pub fn new(
        generator: &'a Generator<'a>,
        seed: u64,
        only_climbs: bool,
        time_limit: Duration,
    ) -> Self {
        let mut random = Random::seed_from_u64(!seed);
        let mut pending = extremes(generator, &mut random);
        pending.reverse();
        Self {
            generator,
            random,
            pending,
            only_climbs,
            time_limit,
            made: 0,
            slowest: None,
            guide: AnswerGuide::new(generator),
            rejections: 0,
        }
    }

    /// `None` if this try came to nothing.
    pub fn next(&mut self) -> Option<Generated> {
        self.made += 1;
        // What a validator never accepts at random can still be reached by steps, short and long.
        if self.rejections >= HOPELESS_REJECTIONS && !self.made.is_multiple_of(4) {
            let family = self.guide.rare_family(&mut self.random)?;
            if self.random.random() {
                return self.guide.enlarge(&mut self.random, family);
            }
            return grow(
                self.generator,
                &mut self.random,
                &self.guide.families[family].longest.values,
            );
        }
        // Where even the largest inputs are short, the usual ones are soon all tried.
        let families = &self.guide.families;
        let is_short = self.pending.is_empty() && families.iter().all(|it| it.longest.is_small());
        let is_guided = self.made.is_multiple_of(3) || is_short && self.made % 3 == 1;
        if is_guided && self.made > 4 && families.len() > 1 && !self.only_climbs {
            return self.guided();
        }
        let is_near_limit = self.slowest.as_ref().is_some_and(|it| 4 * it.0 > self.time_limit);
        let is_climbing = self.only_climbs
            || self.made > 8 && self.made % 4 == 1
            || is_near_limit && self.made % 2 == 1;
        if let Some((_, slowest)) = self.slowest.as_ref().filter(|_| is_climbing) {
            return mutate(self.generator, &mut self.random, &slowest.values);
        }
        if self.only_climbs {
            return None;
        }
        let scale = if self.made % 4 == 3 {
            let reach = *MIDDLE_REACHES.choose(&mut self.random)?;
            Scale {
                has_small_bounds: false,
                bias: Bias::pick(&mut self.random),
                ..Scale::reaching(reach)
            }
        } else {
            self.pending.pop().unwrap_or_else(|| any_large(self.generator, &mut self.random))
        };
        self.generator.generate_unchecked(&mut self.random, scale).ok()
    }

    fn guided(&mut self) -> Option<Generated> {
        let family = self.guide.rare_family(&mut self.random)?;
        let parent = self.guide.member(&mut self.random, family);
        // A walk takes many steps, so where inputs are long it must leave time for the rest.
        let walks = self.random.random_ratio(if parent.is_small() { 3 } else { 1 }, 4);
        if walks && self.guide.is_walking() {
            self.guide.step()
        } else if self.random.random_ratio(2, 3) {
            self.guide.enlarge(&mut self.random, family)
        } else {
            self.guide.mutate(&mut self.random, parent)
        }
    }

    /// Without the `time` that the program took, nothing climbs.
    pub fn learn(&mut self, input: &Rc<Specimen>, time: Option<Duration>) {
        self.guide.learn(input);
        let slowest = self.slowest.as_ref().map_or(WORTH_CLIMBING, |(slowest, _)| *slowest);
        if let Some(time) = time.filter(|&time| time > slowest) {
            self.slowest = Some((time, input.clone()));
        }
    }
}
