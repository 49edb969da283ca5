//! Proves an answer: by an example where it is possible, and by an argument that no other is.

use std::borrow::Cow;

use super::argument::Argument;
use super::inference::Assertion;
use super::proof_goal::ProofGoal;
use super::proof_step::{ProofLine, ProofStep};
use super::proof_tree::ProofTree;
use crate::diagnostic::{capitalised, join};
use crate::liars::circuit::Lit;
use crate::liars::engine::{Engine, Timed};
use crate::liars::formula::{KnownRoles, RoleFormula};
use crate::liars::question::{Asked, Extreme, Question};
use crate::liars::term::Sort;
use crate::liars::world::Cell;

/// Of more answers than this, only the least and the greatest get an example.
const MAX_EXAMPLES: usize = 8;

impl<'a> Argument<'a> {
    /// The question has these `values`. `known` is what the steps so far have proved.
    pub fn prove_answer(
        &mut self,
        question: &Question,
        values: &[i128],
        known: &KnownRoles,
    ) -> Timed<()> {
        let wanted = question.wanted(values);
        let heading = match *wanted {
            [only] if question.sort() == Sort::Truth => capitalised(&self.name(question, only)),
            _ if question.sort() != Sort::Truth && wanted.len() <= MAX_EXAMPLES => {
                join(wanted.iter().map(|&value| self.name(question, value)), "or")
            }
            _ => "Not determined".into(),
        };
        let heading = format!("{} {heading}.", capitalised(&question.text));
        let world = self.reasoner.wording.world;
        let open: Vec<_> = world.cells().filter(|&it| !world.is_settled(known, it)).collect();
        let is_single = open.is_empty() || wanted.len() == 1 && question.extreme.is_none();
        let mut goal = self.bound(question, wanted, open.is_empty());
        let mut passage = self.passage();
        if goal.holds != Lit::TRUE || is_single {
            let all = self.reasoner.stated(&Vec::from_iter(0..self.reasoner.mentions.len()));
            // With all the remarks, a case that cannot be is shown to be a contradiction.
            let tree = match ProofTree::find(&goal, &all, known)? {
                Some(tree) => tree,
                None => ProofTree::of(&goal, &goal.premises(&all, known)?, known)?,
            };
            if let Assertion::Text(conclusion) = &goal.words {
                passage.derive(&tree, Some(conclusion));
            }
            if !is_single && question.sort() == Sort::Truth {
                passage.say(&format!("So the answer is {}.", self.name(question, wanted[0])));
            }
        }
        let mut step = passage.finish(heading);
        if !is_single && (question.sort() != Sort::Truth || goal.holds == Lit::TRUE) {
            self.show_examples(&mut step, &mut goal, question, wanted, &open)?;
        }
        self.steps.push(step);
        Ok(())
    }

    fn name(&self, question: &Question, value: i128) -> String {
        self.reasoner.wording.value_of_sort(question.sort(), value)
    }

    /// The words for one of a question's values. Where an extreme is wanted, that is not yet the answer.
    fn outcome(&self, question: &Question, value: i128) -> String {
        let wording = self.reasoner.wording;
        match (question.extreme, question.sort()) {
            (None, _) => format!("the answer is {}", self.name(question, value)),
            (_, Sort::Truth) => {
                let formula = self.formula_of(self.digits(question)[0]);
                match formula.map(|formula| wording.valuation(&formula, value == 1)) {
                    Some(Assertion::Roles(roles)) => wording.claims(&roles),
                    Some(Assertion::Text(text)) => text,
                    None => format!("the condition is {}", value == 1),
                }
            }
            _ => format!("the value is {}", self.name(question, value)),
        }
    }

    /// The question's value in two's complement.
    fn digits(&self, question: &Question) -> Vec<Lit> {
        match &question.subject {
            Asked::Whether(at) => vec![self.reasoner.prover.game.questions[*at], Lit::FALSE],
            Asked::Which { quantity, .. } => quantity.digits.clone(),
        }
    }

    /// That there is no other answer than the `wanted` ones. With one solution, an extreme is exact.
    fn bound(&self, question: &Question, wanted: &[i128], is_unique: bool) -> ProofGoal<'a> {
        let digits = self.digits(question);
        let mut circuit = self.reasoner.prover.game.circuit.clone();
        let (first, last) = (wanted[0], wanted[wanted.len() - 1]);
        let name = |value| self.name(question, value);
        let is_truth = question.sort() == Sort::Truth;
        let mut instances = vec![];
        let (holds, words) = match question.extreme.filter(|_| !is_unique) {
            Some(extreme) if is_truth && (extreme == Extreme::Least) != (first == 1) => {
                (Lit::TRUE, String::new())
            }
            Some(_) if is_truth => (digits[0].is(first == 1), self.outcome(question, first)),
            None if is_truth && wanted.len() > 1 => (Lit::TRUE, String::new()),
            Some(Extreme::Least) => (
                circuit.signed_at_least(&digits, first),
                format!("the value is at least {}", name(first)),
            ),
            Some(Extreme::Greatest) => (
                !circuit.signed_at_least(&digits, last + 1),
                format!("the value is at most {}", name(last)),
            ),
            None if wanted.len() > MAX_EXAMPLES => {
                let runs: Vec<_> = wanted.chunk_by(|a, b| a + 1 == *b).collect();
                let runs = if runs.len() > MAX_EXAMPLES { vec![wanted] } else { runs };
                let (mut is_within, mut words) = (Lit::FALSE, vec![]);
                for (first, last) in runs.into_iter().map(|run| (run[0], run[run.len() - 1])) {
                    let [least, beyond] =
                        [first, last + 1].map(|it| circuit.signed_at_least(&digits, it));
                    is_within = circuit.choose(least, !beyond, is_within);
                    words.push(if first == last {
                        name(first)
                    } else {
                        format!("from {} to {}", name(first), name(last))
                    });
                }
                (is_within, format!("the answer is {}", join(words, "or")))
            }
            None => {
                for &value in wanted {
                    let words = Assertion::Text(format!("the answer is {}", name(value)));
                    instances.push((circuit.equals(&digits, value), words));
                }
                let none = circuit.all(instances.iter().map(|&(lit, _)| !lit).collect());
                (!none, format!("the answer is {}", join(wanted.iter().map(|&it| name(it)), "or")))
            }
        };
        let goal =
            ProofGoal::new(self.reasoner, Cow::Owned(circuit), holds, Assertion::Text(words));
        let formula = self.formula_of(digits[0]).filter(|_| is_truth).map(|it| it.is(first == 1));
        ProofGoal { instances, formula, ..goal }
    }

    fn formula_of(&self, question: Lit) -> Option<RoleFormula> {
        let game = self.reasoner.prover.game;
        if let Some(player) =
            game.circuit.player(question.wire()).filter(|&it| game.world.is_spoken(it))
        {
            return Some(RoleFormula::honest(player).is(!question.is_negated()));
        }
        let conditions = game.formulas.as_ref()?.statements.get(&(question, !question))?;
        Some(conditions.truth.clone())
    }

    fn show_examples(
        &self,
        step: &mut ProofStep,
        goal: &mut ProofGoal,
        question: &Question,
        wanted: &[i128],
        open: &[Cell],
    ) -> Timed<()> {
        let game = self.reasoner.prover.game;
        let mut shown = match *wanted {
            [first, .., last] if wanted.len() > MAX_EXAMPLES => vec![first, last],
            _ => wanted.to_vec(),
        };
        if question.sort() == Sort::Truth {
            shown.reverse();
        }
        step.show([self.examples_heading(shown.len())]);
        for value in shown {
            let mut premises = game.constraints();
            premises.push(goal.circuit.to_mut().equals(&self.digits(question), value));
            let example = goal.engine().example(&premises, &game.roles())?.unwrap_or_default();
            let outcome = self.outcome(question, value);
            let assignment = self.reasoner.wording.assignment(open, &example);
            let is_said = assignment == capitalised(&outcome) + ".";
            let text = if is_said { assignment } else { format!("{assignment} Then {outcome}.") };
            step.lines.push(ProofLine { depth: 1, text });
        }
        Ok(())
    }

    pub fn examples_heading(&self, count: usize) -> String {
        let has_steps = self.steps.first().is_some_and(|first| first.number.is_some());
        let subject = match count {
            1 => "This example fits",
            _ => "These examples fit",
        };
        format!("{subject} every remark{}:", if has_steps { ", with what is settled" } else { "" })
    }
}
