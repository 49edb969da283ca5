//! The small inputs that are worth mutating: the given ones, and a few for each kind of answer.

use std::rc::Rc;

use rand::prelude::*;
use rustc_hash::FxHashMap;

use super::answer_kind::AnswerKind;
use super::specimen::Specimen;
use crate::random::Random;

const INPUTS_A_KIND: usize = 4;
const MAX_KINDS: usize = 2000;

#[derive(Default)]
pub struct Corpus {
    /// Grouped by kind, so that a rare answer is picked as often as a common one.
    groups: Vec<Vec<Rc<Specimen>>>,
    group_of_kind: FxHashMap<AnswerKind, usize>,
}

impl Corpus {
    pub fn add_given(&mut self, input: &Rc<Specimen>) {
        if input.is_small() {
            self.groups.push(vec![input.clone()]);
        }
    }

    pub fn learn(&mut self, input: &Rc<Specimen>) {
        if !input.is_small() || self.groups.len() >= MAX_KINDS {
            return;
        }
        let index = *self.group_of_kind.entry(input.kind.clone()).or_insert(self.groups.len());
        if index == self.groups.len() {
            self.groups.push(vec![]);
        }
        // The latest are kept, so that mutations build on each other.
        let group = &mut self.groups[index];
        if group.len() == INPUTS_A_KIND {
            group.remove(1);
        }
        group.push(input.clone());
    }

    pub fn pick(&self, random: &mut Random) -> Option<Rc<Specimen>> {
        self.groups.choose(random)?.choose(random).cloned()
    }
}
