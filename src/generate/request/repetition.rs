//! The ways in which the items of a list, or the letters of a string, come again.

use rand::prelude::*;

use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Repetition {
    /// Each item comes this many times in a row: `1 1 2 2 3 3`.
    Runs(u32),
    /// Each item comes this many times, anywhere: `2 1 3 1 3 2`.
    Shuffled(u32),
    /// The list is this many copies of one block: `1 2 3 1 2 3`.
    Blocks(u32),
    /// A block of this many items comes over and over: `1 2 1 2 1 2`.
    Period(u32),
    /// `1 2 3 3 2 1`.
    Mirror,
}

impl Repetition {
    /// A list shows the repetition in full if its length is a multiple of this.
    pub fn unit(self) -> u32 {
        match self {
            Self::Runs(unit) | Self::Shuffled(unit) | Self::Blocks(unit) | Self::Period(unit) => {
                unit
            }
            Self::Mirror => 1,
        }
    }

    /// For each position in a list, the first position that has the same item.
    pub fn originals(self, random: &mut Random, length: usize) -> Vec<u32> {
        let length = length as u32;
        let group = |position: u32| match self {
            Self::Runs(copies) | Self::Shuffled(copies) => position / copies,
            Self::Blocks(copies) => position % length.div_ceil(copies),
            Self::Period(period) => position % period,
            Self::Mirror => position.min(length - 1 - position),
        };
        let mut groups: Vec<_> = (0..length).map(group).collect();
        if let Self::Shuffled(_) = self {
            groups.shuffle(random);
        }
        let mut firsts = vec![None; groups.len()];
        (0..).zip(groups).map(|(at, group)| *firsts[group as usize].get_or_insert(at)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_position_points_to_the_first_of_its_item() {
        let random = &mut Random::seed_from_u64(1);
        assert_eq!(Repetition::Runs(2).originals(random, 5), [0, 0, 2, 2, 4]);
        assert_eq!(Repetition::Blocks(2).originals(random, 6), [0, 1, 2, 0, 1, 2]);
        assert_eq!(Repetition::Period(2).originals(random, 5), [0, 1, 0, 1, 0]);
        assert_eq!(Repetition::Mirror.originals(random, 5), [0, 1, 2, 1, 0]);
        assert!(Repetition::Blocks(2).originals(random, 0).is_empty());
        let shuffled = Repetition::Shuffled(3).originals(random, 30);
        for &first in &shuffled {
            assert_eq!(shuffled.iter().position(|&it| it == first), Some(first as usize));
            assert_eq!(shuffled.iter().filter(|&&it| it == first).count(), 3);
        }
    }
}
