//! Two decks of cards.

use super::{Case, Holds, Need, Output, Problem};
use crate::diagnostic::Result;
use crate::reader::IntSet;

pub const PROBLEM: Problem = Problem {
    name: "quorf",
    needs: &[Need::list("first", Holds::Int), Need::list("second", Holds::Int)],
    solver: || Box::new(solve),
};

fn solve(case: &Case, out: &mut Output) -> Result<()> {
    let decks @ [first, second] = case.fields();
    let [in_first, in_second] =
        decks.map(|deck| IntSet::of_distinct(&deck.ints).ok_or_else(|| deck.duplicate()));
    let agree = shared(&second.ints, &in_first?) == shared(&first.ints, &in_second?);
    out.text(if agree { "Hrac ma sanci vyhrat." } else { "Spatne usporadani." });
    Ok(())
}

/// The cards of `deck` that `other` has too. A branch for each card would be mispredicted often.
fn shared(deck: &[i64], other: &IntSet) -> Vec<i64> {
    let (mut cards, mut count) = (deck.to_vec(), 0);
    for &card in deck {
        cards[count] = card;
        count += usize::from(other.contains(card));
    }
    cards.truncate(count);
    cards
}
