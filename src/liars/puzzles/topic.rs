//! The people whom a generated remark may name.

use rand::prelude::*;

use super::phrase::Filler;
use crate::liars::engine::Window;

/// What one remark may speak of. No one is named twice, so no part repeats or cancels another.
pub struct Topic<'a> {
    speaker: usize,
    /// The people who have not been named yet.
    unnamed: Vec<usize>,
    /// How many "us" are, if they may be counted.
    pub everyone: Option<usize>,
    pub roles: usize,
    /// The forms with statements inside that it has used.
    pub forms: Vec<&'a str>,
}

impl Topic<'_> {
    /// A remark on some `subjects`, among so many `people` of so many `roles`.
    pub fn new(speaker: usize, subjects: &[usize], people: usize, roles: usize) -> Self {
        let everyone = (subjects.len() == people && people <= Window::PLAYERS).then_some(people);
        Self { speaker, unnamed: subjects.to_vec(), everyone, roles, forms: vec![] }
    }

    pub fn can_join(&self) -> bool {
        self.unnamed.len() > 1
    }

    pub fn person(&mut self, random: &mut impl Rng) -> Option<usize> {
        let count = self.unnamed.len();
        (count > 0).then(|| self.unnamed.swap_remove(random.random_range(..count)))
    }

    /// Some people. After "of", the speaker is in a group only as one of "us".
    pub fn group(&mut self, random: &mut impl Rng, follows_of: bool) -> Option<Filler<'static>> {
        if let Some(size) = self.everyone.filter(|_| follows_of && random.random()) {
            return Some(Filler::Everyone(size));
        }
        if follows_of {
            self.unnamed.retain(|&player| player != self.speaker);
        }
        let size =
            if follows_of && self.unnamed.len() > 2 { random.random_range(2..=3) } else { 2 };
        let mut members = (0..size).map(|_| self.person(random)).collect::<Option<Vec<_>>>()?;
        members.sort_by_key(|&player| (player == self.speaker, player));
        Some(Filler::Group(members))
    }
}
