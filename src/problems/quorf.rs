//! Two decks of cards.

use super::{Case, Holds, Need, Output, Problem, Solver};
use crate::diagnostic::Result;
use crate::reader::IntSet;

pub const PROBLEM: Problem = Problem {
    name: "quorf",
    needs: &[Need::list("first", Holds::Int), Need::list("second", Holds::Int)],
    solver: || Box::<Decks>::default(),
};

/// The cards of each deck that the other has too. The buffers serve all cases.
#[derive(Default)]
struct Decks([Vec<i64>; 2]);

impl Solver for Decks {
    fn solve(&mut self, case: &Case, out: &mut Output) -> Result<()> {
        let [first, second] = case.fields();
        for (shared, (deck, other)) in self.0.iter_mut().zip([(second, first), (first, second)]) {
            let other = IntSet::of_distinct(&other.ints).ok_or_else(|| other.duplicate())?;
            // Each card is written and only some are counted, since a branch would often be mispredicted.
            let mut count = 0;
            shared.resize(deck.len(), 0);
            for &card in &deck.ints {
                shared[count] = card;
                count += usize::from(other.contains(card));
            }
            shared.truncate(count);
        }
        out.text(if self.0[0] == self.0[1] {
            "Hrac ma sanci vyhrat."
        } else {
            "Spatne usporadani."
        });
        Ok(())
    }
}
