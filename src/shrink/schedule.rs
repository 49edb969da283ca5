//! Runs the passes until none helps.

use super::cuts::{cut_coarsely, cut_finely, cut_halves};
use super::edit::Edit;
use super::groups::{lower_equal_numbers, lower_fields, move_pairs};
use super::numbers::{flatten_numbers, lower_numbers, round_decimals};
use super::shrinker::{Fails, Shrinker};
use super::strings::{flatten_words, shorten_strings};
use super::symbols::{flatten_symbols, lower_symbols};
use super::timer::{Timeout, Timer};
use crate::diagnostic::Result;
use crate::generate::Generator;

type Pass = fn(&mut Shrinker) -> Result<()>;

/// The passes that gain the most for a run of the program come first.
const PASSES: &[Pass] = &[
    cut_halves,
    cut_coarsely,
    flatten_numbers,
    flatten_symbols,
    shorten_strings,
    round_decimals,
    lower_equal_numbers,
    lower_numbers,
    lower_fields,
    move_pairs,
    lower_symbols,
    flatten_words,
    cut_finely,
];

pub struct Shrunk {
    pub text: Vec<u8>,
    /// False only if the input broke the limits to begin with, and still does.
    pub is_valid: bool,
    /// None if no pass helps any more.
    pub timeout: Option<Timeout>,
}

pub fn shrink(generator: &Generator, text: Vec<u8>, timer: Timer, fails: Fails) -> Result<Shrunk> {
    let outer_deadline = generator.stops_at();
    generator.stop_at(timer.deadline());
    let shrunk = shrink_in_time(generator, text, timer, fails);
    generator.stop_at(outer_deadline);
    shrunk
}

fn shrink_in_time(
    generator: &Generator,
    text: Vec<u8>,
    timer: Timer,
    fails: Fails,
) -> Result<Shrunk> {
    let mut shrinker = Shrinker::new(generator, &text, timer, fails)?;
    // Changing nothing still spells the input canonically, and brings it within the limits.
    shrinker.attempt(&Edit::Change(&|_, _| None))?;
    while shrinker.timeout.is_none() {
        let steps = shrinker.steps;
        run_passes(&mut shrinker)?;
        if shrinker.steps == steps {
            // The last edit may have been turned down only for want of time.
            shrinker.timeout =
                shrinker.timeout.or(generator.is_late().then_some(Timeout::Deadline));
            break;
        }
    }
    Ok(Shrunk {
        text: if shrinker.steps == 0 { text } else { shrinker.best.text },
        is_valid: shrinker.is_valid,
        timeout: shrinker.timeout,
    })
}

/// Stops once the input is shorter, since the early passes may then help again. Lesser gains do not
/// stop it, or two numbers could creep down in turns and never get to move as a pair.
fn run_passes(shrinker: &mut Shrinker) -> Result<()> {
    let length = shrinker.best.text.len();
    for pass in PASSES {
        pass(shrinker)?;
        if shrinker.best.text.len() < length || shrinker.timeout.is_some() {
            break;
        }
    }
    Ok(())
}
