//! Lets the answers steer a search: towards their rare kinds, and the borders between kinds.

use std::rc::Rc;

use rand::prelude::*;
use rustc_hash::FxHashMap;

use super::answer_kind::AnswerKind;
use super::border::{Border, BorderStep};
use super::growth::enlarge;
use super::mutation::{grow, mutate};
use super::specimen::{Specimen, hash};
use crate::generate::{Generated, Generator};
use crate::random::Random;

/// Where answers are strings, each may look like a constant. Only the commonest are kept.
const MAX_FAMILIES: usize = 10;
/// How many inputs may wait for their answers. Those that a validator rejects never get one.
const MAX_PENDING: usize = 256;

pub struct AnswerGuide<'a> {
    generator: &'a Generator<'a>,
    pub families: Vec<Family>,
    border: Option<Border>,
    /// Where the inputs that have no answer yet come from, by their hashes.
    pending: FxHashMap<u64, Descent>,
}

/// The inputs that have one kind of answer, whatever its magnitude.
pub struct Family {
    pub kind: AnswerKind,
    pub count: usize,
    pub longest: Rc<Specimen>,
    latest: Rc<Specimen>,
}

enum Descent {
    ChildOf(Rc<Specimen>),
    Step(BorderStep),
}

impl<'a> AnswerGuide<'a> {
    pub fn new(generator: &'a Generator<'a>) -> Self {
        Self { generator, families: vec![], border: None, pending: FxHashMap::default() }
    }

    pub fn learn(&mut self, input: &Rc<Specimen>) {
        let kind = input.kind.family();
        match (self.pending.remove(&hash(&input.text)), &mut self.border) {
            (Some(Descent::Step(step)), Some(border)) => border.learn(input, step),
            (Some(Descent::ChildOf(parent)), None) if parent.kind.family() != kind => {
                self.border = Some(Border::between(parent, input.clone()));
            }
            _ => {}
        }
        if let Some(family) = self.families.iter_mut().find(|family| family.kind == kind) {
            family.count += 1;
            family.latest = input.clone();
            if input.text.len() >= family.longest.text.len() {
                family.longest = input.clone();
            }
            return;
        }
        self.families.sort_by_key(|family| std::cmp::Reverse(family.count));
        self.families.truncate(MAX_FAMILIES - 1);
        self.families.push(Family {
            kind,
            count: 1,
            longest: input.clone(),
            latest: input.clone(),
        });
    }

    /// A family, the likelier the rarer it is. One that has come only once may be no kind at all.
    pub fn rare_family(&self, random: &mut Random) -> Option<usize> {
        let weight = |&at: &usize| match self.families[at].count {
            1 => 0.1,
            count => 1.0 / (count as f64).sqrt(),
        };
        let all: Vec<_> = (0..self.families.len()).collect();
        all.choose_weighted(random, weight).ok().copied()
    }

    pub fn is_walking(&self) -> bool {
        self.border.is_some()
    }

    /// An input nearer to the border. Like those below, it is `None` if this try came to nothing.
    pub fn step(&mut self) -> Option<Generated> {
        while let Some(border) = self.border.as_mut().filter(|border| !border.is_reached()) {
            if let Some((input, step)) = border.step(self.generator) {
                return Some(self.note(input, Descent::Step(step)));
            }
        }
        self.border = None;
        self.pending.retain(|_, descent| !matches!(descent, Descent::Step(_)));
        None
    }

    pub fn mutate(&mut self, random: &mut Random, parent: Rc<Specimen>) -> Option<Generated> {
        let child = mutate(self.generator, random, &parent.values)?;
        Some(self.note(child, Descent::ChildOf(parent)))
    }

    /// A member of a family, to build on.
    pub fn member(&self, random: &mut Random, family: usize) -> Rc<Specimen> {
        let Family { longest, latest, .. } = &self.families[family];
        if random.random_ratio(2, 3) { longest.clone() } else { latest.clone() }
    }

    /// A larger input that may be of the same family.
    pub fn enlarge(&mut self, random: &mut Random, family: usize) -> Option<Generated> {
        let parent = self.member(random, family);
        let child = enlarge(self.generator, random, &parent)
            .or_else(|| grow(self.generator, random, &parent.values))?;
        Some(self.note(child, Descent::ChildOf(parent)))
    }

    fn note(&mut self, input: Generated, descent: Descent) -> Generated {
        if self.pending.len() >= MAX_PENDING {
            self.pending.clear();
        }
        self.pending.insert(hash(&input.text), descent);
        input
    }
}
