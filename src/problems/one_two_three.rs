//! Number words with a wrong letter.

use super::{Case, Holds, Need, Output, Problem};
use crate::diagnostic::{Result, quoted};

pub const PROBLEM: Problem = Problem {
    name: "one-two-three",
    needs: &[Need::one("word", Holds::Word)],
    solver: || Box::new(solve),
};

const WORDS: [&str; 3] = ["one", "two", "three"];

fn solve(case: &Case, out: &mut Output) -> Result<()> {
    let [given] = case.fields();
    let word = given.text(given.last());
    let Some(index) =
        WORDS.iter().position(|right| strsim::hamming(word, right).is_ok_and(|wrong| wrong <= 1))
    else {
        return Err(given.error(
            given.last(),
            format!("{} is not one, two or three with at most one wrong letter", quoted(word)),
        ));
    };
    out.int(index as i64 + 1);
    Ok(())
}
