//! The keys of a spec that a checker follows.

use minijinja::{Value, args, context};

use super::python::{literal, python};
use crate::plan::{AnswerPlan, End, Goal, GoalAim};
use crate::spec::{JudgeKeys, Spec};

#[derive(Clone, Copy)]
pub struct CheckerKeys<'a> {
    pub answer: &'a AnswerPlan,
    pub judge: JudgeKeys,
}

impl CheckerKeys<'_> {
    /// What the runtime's `Jury` is told.
    pub fn jury_arguments(self, spec: &Spec) -> Value {
        let frame = &spec.file.output;
        context! {
            before => literal(&frame.before),
            after => literal(&frame.after),
            between => literal(&frame.between),
            no_solution => literal(self.answer.none.as_deref().unwrap_or_default()),
            goals => Vec::from_iter(self.answer.goals.iter().map(|goal| self.goal(goal))),
            ignore_case => self.ignores_case(),
            counts_blank_lines =>
                self.answer.plan.ends().any(|end| *end == End::Line { may_be_empty: true }),
        }
    }

    pub fn ignores_case(self) -> bool {
        self.judge.ignore_case == Some(true)
    }

    fn goal(self, goal: &Goal) -> String {
        let better = match goal.aim {
            GoalAim::Same => 0,
            GoalAim::Minimize => -1,
            GoalAim::Maximize => 1,
        };
        let tolerance = self.judge.tolerance.map(|tolerance| format!("{tolerance:e}"));
        python("goal", args!(literal(&goal.formula.text), better, goal.places(), tolerance))
    }
}
