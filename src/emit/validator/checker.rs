//! What a checker has beyond a validator: it reads an answer after each case, and measures its goals.

use minijinja::args;

use super::expression::{CheckPrinter, may_be_excused};
use super::hoisting::hoist;
use super::python::{literal, literals, python};
use super::reading::ValidatorWriter;
use super::regex::TokenStyle;
use crate::plan::{AnswerPlan, FieldId, FieldKind, FoldLoop, Goal, GoalKind, RecordId};
use crate::template_file::block;

impl ValidatorWriter<'_> {
    /// Whether the record is part of the answer.
    pub fn is_printed(&self, id: RecordId) -> bool {
        self.checker.is_some_and(|keys| id >= keys.answer.record)
    }

    pub fn spelling(&self, id: FieldId) -> TokenStyle {
        match self.checker.filter(|keys| keys.answer.has(id)) {
            Some(keys) => TokenStyle::Output { ignore_case: keys.ignores_case() },
            None => TokenStyle::Input,
        }
    }

    /// Whether the field is a decimal of the answer, which may come with any number of places.
    pub fn is_rounded(&self, id: FieldId) -> bool {
        self.spelling(id) != TokenStyle::Input && self.plan.fields[id].places() > 0
    }

    /// Where a token may come in either case, this puts it into the field's own.
    pub fn in_own_case(&self, id: FieldId, token: String) -> String {
        if self.spelling(id) != (TokenStyle::Output { ignore_case: true }) {
            return token;
        }
        let field = &self.plan.fields[id];
        let alphabet = match &field.kind {
            FieldKind::Choice(words) => return python("as_listed", args!(token, literals(words))),
            FieldKind::Number(_) if !field.keywords.is_empty() => {
                return python("as_listed", args!(token, literals(&field.keywords)));
            }
            FieldKind::Char(alphabet) | FieldKind::Word(Some(alphabet)) => Some(alphabet),
            FieldKind::Text(_) => self.plan.text_alphabet(id),
            FieldKind::Number(_) | FieldKind::BigInt | FieldKind::Word(None) => None,
        };
        let Some(alphabet) = alphabet else { return token };
        let (strangers, letters): (String, String) = (0..=u8::MAX)
            .filter(|&byte| !alphabet.contains(byte))
            .filter_map(|byte| Some((char::from(byte), char::from(alphabet.reading(byte)?))))
            .unzip();
        python("in_alphabet", args!(token, literal(&strangers), literal(&letters)))
    }

    /// Defines a function that reads and checks one answer, and has the jury call it on both texts.
    pub fn judge_answer(&mut self, answer: &AnswerPlan) -> String {
        let mut body = vec![self.run(answer.record)];
        let mut values = vec![];
        for goal in &answer.goals {
            let (definitions, value) = self.measure(goal);
            body.push(definitions);
            values.push(value);
        }
        python("judge_answer", args!(block(body), values))
    }

    /// The definitions that a goal's folds need, and the expression for its value.
    fn measure(&mut self, goal: &Goal) -> (String, String) {
        let term = &goal.formula.term;
        let owner = term.fields()[0];
        let turns = FoldLoop { owner, along: None, is_whole: false, terms: vec![term] };
        let (definitions, hoisted) =
            hoist(self.plan, &self.checks.ranges, &mut self.checks.names, &turns);
        let printer = CheckPrinter { hoisted, ..self.checks.printer(None, false) };
        let value = printer.part_text(term, goal.kind == GoalKind::String);
        let value = match goal.kind {
            GoalKind::Number { .. } | GoalKind::String => value,
            GoalKind::Truth => python("is_true", args!(value)),
            GoalKind::Symbol(field) => match &self.plan.fields[field].kind {
                FieldKind::Choice(words) => python("word_at", args!(literals(words), value)),
                FieldKind::Char(_) => python("letter_at", args!(value)),
                FieldKind::Number(_)
                | FieldKind::BigInt
                | FieldKind::Word(_)
                | FieldKind::Text(_) => value,
            },
        };
        if may_be_excused(term) {
            return (definitions, python("unless_excused", args!(value, "None")));
        }
        (definitions, value)
    }
}
