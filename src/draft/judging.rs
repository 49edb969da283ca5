//! What a statement says of how outputs are judged.

use regex::Regex;

use super::forms::FORMS;
use super::notation::Math;
use super::sections::SectionKind;
use super::statement::Statement;
use crate::plan::spell_decimal;

const TIME_LIMIT: &str = r"(?i-u)time limit(?: per test)?:? *([0-9]+(?:\.[0-9]+)?) *(ms|milliseconds?|s|secs?|seconds?)\b";

/// What an unchecked sentence leaves in doubt.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub enum DoubtTopic {
    /// Which inputs are valid.
    Input,
    /// Which outputs are right.
    Answers,
    /// How near a number must be.
    Accuracy,
    Interaction,
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
impl DoubtTopic {
    pub fn of(sentence: &str) -> Self {
        let marks: [(&[&str], Self); 3] = [
            (&["interactive_mark"], Self::Interaction),
            (&["several_mark", "output_mark"], Self::Answers),
            (&["accuracy_mark"], Self::Accuracy),
        ];
        let is_on_output = FORMS.has_mark(&["printing_mark"], sentence);
        let marked =
            marks.into_iter().find(|(marks, _)| is_on_output && FORMS.has_mark(marks, sentence));
        marked.map_or(Self::Input, |(_, topic)| topic)
    }

    /// Those of the sentences that are on this topic.
    pub fn among(self, sentences: &[String]) -> Vec<String> {
        sentences.iter().filter(|it| Self::of(it) == self).cloned().collect()
    }
}

fn may_promise(sentence: &str) -> bool {
    FORMS.has_mark(&["story_mark"], sentence) && !FORMS.has_mark(&["task_mark"], sentence)
}

/// The lines of a spec's `[judge]`, and the sentences of the story and the output that they do not hold.
pub fn judging(statement: &Statement, text: &str) -> (Vec<String>, Vec<String>) {
    let mut keys = vec![];
    let mut unchecked = vec![];
    if let Some(found) = Regex::new(TIME_LIMIT).expect("the pattern is sound").captures(text) {
        let unit = if found[2].starts_with(['m', 'M']) { 1000.0 } else { 1.0 };
        let seconds = found[1].parse::<f64>().ok().filter(|&it| it > 0.0);
        keys.extend(seconds.map(|it| format!("time_limit = {}", it / unit)));
    }
    // Judges take any blanks between two values.
    keys.push("compare = \"tokens\"".into());
    let mut tolerance = None;
    for (topic, sentence) in &statement.remarks {
        let marks = ["several_mark", "interactive_mark", "output_mark"];
        if FORMS.has_mark(&["accuracy_mark"], sentence) {
            let error = FORMS.readings("accuracy", sentence).iter().find_map(small_number);
            if error.is_none() || *tolerance.get_or_insert(error.clone()) != error {
                unchecked.push(sentence.clone());
            }
        } else if FORMS.has_mark(&["case_mark"], sentence) {
            keys.push("ignore_case = true".into());
        } else if FORMS
            .has_mark(&marks[..if *topic == SectionKind::Output { 3 } else { 2 }], sentence)
            || *topic == SectionKind::Other && may_promise(sentence)
        {
            unchecked.push(sentence.clone());
        }
    }
    keys.dedup();
    keys.extend(tolerance.flatten().map(|error| format!("tolerance = {error}")));
    (keys, unchecked)
}

fn small_number(error: &Math) -> Option<String> {
    let &Math::Decimal(digits, places) = error else { return None };
    (1..10_i128.checked_pow(places)?).contains(&digits).then(|| spell_decimal(digits, places))
}
