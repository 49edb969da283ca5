//! Reads an output case by case, with the input's values in sight.

use std::mem;

use super::compiler::compile_answer;
use super::input::Input;
use super::normalise::Quirk;
use super::program::{HandOver, Run};
use super::reader::{Options, Reader};
use super::spacing::{Gap, end_line, expect_end_of_input, expect_literal, is_next};
use super::walk::Walk;
use crate::diagnostic::{Diagnostic, Result, Site};
use crate::plan::{AnswerPlan, Goal, GoalKind, spell_decimal};
use crate::values::MAX_STEPS;

pub struct AnswerReader<'a> {
    answer: &'a AnswerPlan,
    walk: Walk<'a, 'a>,
    program: Run<'a>,
    forgotten: HandOver,
}

/// What one answer has for one goal.
pub struct Measurement {
    /// In units of its last decimal place, if the goal is a number.
    pub value: i128,
    pub text: String,
    pub site: Option<Site>,
}

impl<'a> AnswerReader<'a> {
    pub fn new(
        answer: &'a AnswerPlan,
        name: &str,
        text: &'a [u8],
        ignore_case: bool,
    ) -> Result<Self> {
        let options = Options { strict: true, by_tokens: true, ignore_case, ..Options::default() };
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        check_characters(name, text)?;
        let mut reader = Reader::new(&answer.plan, Input::new(name, Box::new(text)), options);
        reader.document.first_field = answer.plan.records[answer.record].fields.start;
        let (program, forgotten) = compile_answer(answer, options);
        Ok(Self { answer, walk: Walk::new(reader, None), program, forgotten })
    }

    /// Reads words that stand round an answer, such as `Case 1: `.
    pub fn expect(&mut self, text: &str) -> Result<()> {
        let reader = &mut self.walk.reader;
        for piece in text.split_inclusive(char::is_whitespace) {
            let word = piece.trim_end();
            if !word.is_empty() {
                expect_literal(reader, word, Gap::plain(true), self.answer.plan.case)?;
                if word == piece {
                    reader.document.input.at_line_start = true;
                } else {
                    end_line(reader)?;
                }
            }
        }
        Ok(())
    }

    /// Moves past the words for no solution, and gives their place, if they come next. They could
    /// also be the start of an answer, so unless they are `expected` they must end their line.
    pub fn take_none(&mut self, expected: bool) -> Result<Option<Site>> {
        let Some(none) = &self.answer.none else { return Ok(None) };
        if !is_next(&mut self.walk.reader, none, !expected)? {
            return Ok(None);
        }
        self.expect(&format!("{none} "))?;
        Ok(self.walk.reader.site_of_last())
    }

    /// Reads and checks the answer to the case that `input` has just read, and measures its goals.
    pub fn read(&mut self, input: &mut Reader) -> Result<Vec<Measurement>> {
        mem::swap(&mut self.walk.reader.scope, &mut input.scope);
        let measurements = self.walk.run(&self.program).and_then(|()| {
            self.answer.goals.iter().map(|goal| self.measure(goal)).collect::<Result<Vec<_>>>()
        });
        // The next reader of this case must find the answer's columns empty, even after a fault.
        let outcome = self.walk.hand_over(&self.forgotten, true);
        self.walk.forget(&self.forgotten);
        mem::swap(&mut self.walk.reader.scope, &mut input.scope);
        measurements.and_then(|measurements| outcome.map(|()| measurements))
    }

    fn measure(&self, goal: &Goal) -> Result<Measurement> {
        let view = self.walk.reader.view();
        let Goal { formula, kind, .. } = goal;
        view.scope.steps_left.set(MAX_STEPS);
        let mut fields = formula.term.fields().into_iter();
        let site = fields.find_map(|id| view.site(id, view.column(id).len().checked_sub(1)?));
        let Some(value) = view.evaluate(formula, 0)? else {
            return Err(view.error_near(site, format!("`{}` has no value here", formula.text)));
        };
        let text = match *kind {
            GoalKind::Number { places: 0 } => value.to_string(),
            GoalKind::Number { places } => {
                spell_decimal(value, places).trim_end_matches('0').trim_end_matches('.').into()
            }
            GoalKind::Truth => (value > 0).to_string(),
            GoalKind::Symbol(field) => view.plan.fields[field].spell(value),
            GoalKind::String => {
                let string = view.scope.string(&formula.term, 0).unwrap_or_default();
                String::from_utf8_lossy(string).into()
            }
        };
        Ok(Measurement { value, text, site })
    }

    /// Fails unless the output ends here.
    pub fn finish(mut self) -> Result<()> {
        expect_end_of_input(&mut self.walk.reader)
    }
}

/// Fails unless all of it is text with only plain blanks. No answer is read before that is known,
/// since one that is misread could seem to beat the reference.
fn check_characters(name: &str, text: &[u8]) -> Result<()> {
    let mut input = Input::new(name, Box::new(text));
    while input.fill()? {
        input.at = input.end;
        input.release();
    }
    let is_blank = |quirk| {
        matches!(
            quirk,
            Quirk::CarriageReturn | Quirk::NoFinalNewline | Quirk::Character('\t'..='\r')
        )
    };
    match input.quirks.into_iter().find(|&(quirk, _)| !is_blank(quirk)) {
        Some((quirk, site)) => Err(Diagnostic::input(quirk.describe()).at(site)),
        None => Ok(()),
    }
}
