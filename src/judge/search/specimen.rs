//! An input whose answer is known.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::answer_kind::AnswerKind;
use crate::generate::{Generated, Generator};
use crate::values::Values;

/// A longer input takes too long to mutate and to run by the hundred.
pub const SMALL_BYTES: usize = 4000;

pub struct Specimen {
    pub text: Vec<u8>,
    pub values: Values,
    pub kind: AnswerKind,
}

impl Specimen {
    pub fn new(generator: &Generator, input: Generated, answer: &[u8]) -> Rc<Self> {
        let kind = AnswerKind::of(&generator.subject.spec().plan, &input.values, answer);
        Rc::new(Self { text: input.text, values: input.values, kind })
    }

    pub fn is_small(&self) -> bool {
        self.text.len() <= SMALL_BYTES
    }
}

pub fn hash(text: &[u8]) -> u64 {
    FxBuildHasher.hash_one(text)
}
