//! Sorts answers into kinds, so that a search can tell which are rare.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::plan::{FieldId, Plan};
use crate::values::Values;

/// A longer answer is no constant, and only this much of it is looked at.
const LONGEST_CONSTANT: usize = 40;
const TELLING_BYTES: usize = 4000;
/// How many tokens of an answer decide its kind.
const TELLING_TOKENS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AnswerKind {
    /// Words such as `No`, or one of -1, 0 and 1.
    Constant(String),
    /// The value of a field that the input has just once.
    Echo(FieldId),
    /// Any other, by a hash of its words and of the sign and size of its numbers.
    Other(u64),
}

impl AnswerKind {
    pub fn of(plan: &Plan, values: &Values, answer: &[u8]) -> Self {
        let is_plain = |token: &str| number(token).is_none_or(|it| [-1.0, 0.0, 1.0].contains(&it));
        let line = only_line(answer).filter(|line| line.len() <= LONGEST_CONSTANT);
        let echo = echoed_fields(plan, values, answer).next();
        match (line, echo) {
            (Some(line), Some(id)) if number(&line).is_none() => Self::Echo(id),
            (Some(line), _) if line.split(' ').all(is_plain) => Self::Constant(line),
            (_, Some(id)) => Self::Echo(id),
            (_, None) => Self::Other(magnitudes(answer)),
        }
    }

    /// The same, with all other answers taken for one kind.
    pub fn family(&self) -> Self {
        if let Self::Other(_) = self { Self::Other(0) } else { self.clone() }
    }
}

/// The fields that a program could print in place of this answer.
pub fn echoed_fields(plan: &Plan, values: &Values, answer: &[u8]) -> impl Iterator<Item = FieldId> {
    let answer = answer.trim_ascii();
    plan.fields.indices().filter(move |&id| {
        let column = &values.columns[id];
        column.len() == 1
            && !plan.fields[id].is_array()
            && plan.repeats_within_case(id).next().is_none()
            && column.spell(&plan.fields[id], 0).as_bytes() == answer
    })
}

/// The tokens of the answer's one line. Several cases with the same answer are still that answer.
pub fn only_line(answer: &[u8]) -> Option<String> {
    let mut lines = answer.trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let first = lines.next()?;
    let text = String::from_utf8_lossy(first);
    lines.all(|line| line == first).then(|| text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Rust would also take `inf` and `nan`, which are words here.
fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|_| token.ends_with(|c: char| c.is_ascii_digit()))
}

fn magnitudes(answer: &[u8]) -> u64 {
    let text = String::from_utf8_lossy(&answer[..answer.len().min(TELLING_BYTES)]);
    let class = |token: &str| match number(token) {
        Some(number) => {
            format!("{} {}", number < 0.0, number.abs().log2().ceil().clamp(-1.0, 40.0))
        }
        None if token.len() > 12 => String::new(),
        None => token.into(),
    };
    let mut classes: Vec<_> = text.split_whitespace().take(TELLING_TOKENS).map(class).collect();
    classes.sort();
    classes.dedup();
    classes.truncate(3);
    FxBuildHasher.hash_one(classes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spec::Spec;

    #[test]
    fn answers_fall_into_their_kinds() {
        let spec = "format.input = ['n m']\nfields.n.type = 'int'\nfields.m.type = 'int'";
        let plan = Spec::for_test(spec).unwrap().plan;
        let mut values = Values::new(&plan);
        values.columns[FieldId::new(0)].push(1);
        values.columns[FieldId::new(1)].push(70);
        let kind = |answer: &str| AnswerKind::of(&plan, &values, answer.as_bytes());
        assert_eq!(kind("1\n"), AnswerKind::Constant("1".into()));
        assert_eq!(kind("no  way\nno  way\n"), AnswerKind::Constant("no way".into()));
        assert_eq!(kind("70\n"), AnswerKind::Echo(FieldId::new(1)));
        assert_eq!(kind("71"), kind("99"));
        assert_ne!(kind("71"), kind("7100"));
        assert_eq!(kind("71").family(), kind("YES\n5").family());
    }
}
