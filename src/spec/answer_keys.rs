//! The table `[answer]`, and the plan that it states.

use std::ops::Range;

use super::bound::Text;
use super::resolver::Resolver;
use super::several::Several;
use super::term_type::{TermType, places_of};
use crate::diagnostic::{Diagnostic, Result, Source, quoted};
use crate::expr::Expr;
use crate::plan::constraint::Condition;
use crate::plan::{
    AnswerPlan, Constraint, ConstraintKind, Due, FieldId, Formula, Goal, GoalAim, GoalKind, Plan,
    RecordId, Severity, Term,
};

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnswerKeys {
    pub format: toml::Spanned<Vec<Text>>,
    none: Option<Text>,
    #[serde(default)]
    must: Several<String>,
    #[serde(default)]
    same: Several<String>,
    minimize: Option<Text>,
    maximize: Option<Text>,
}

impl AnswerKeys {
    /// Adds these keys to a plan that has the answer's `record`, with the keys of its fields and lists.
    pub fn finish(&self, source: &Source, plan: Plan, record: RecordId) -> Result<AnswerPlan> {
        if let (Some(_), Some(second)) = (&self.minimize, &self.maximize) {
            return Err(
                source.error(second.span(), "an answer has `minimize` or `maximize`, not both")
            );
        }
        let none = self.none.as_ref().map(|text| words_of(source, text)).transpose()?;
        let mut answer =
            AnswerPlan { plan: Plan { is_unbounded: true, ..plan }, record, none, goals: vec![] };
        for text in &self.must.0 {
            let constraint = rule(&answer, text.get_ref());
            answer.plan.constrain(constraint.map_err(|error| source.within(text, error))?);
        }
        let same = self.same.0.iter().map(|text| (GoalAim::Same, text));
        let best = [(GoalAim::Minimize, &self.minimize), (GoalAim::Maximize, &self.maximize)];
        let best = best.into_iter().filter_map(|(aim, text)| Some((aim, text.as_ref()?)));
        for (aim, text) in same.chain(best) {
            let goal = goal(&answer, aim, text.get_ref()).map_err(|it| source.within(text, it))?;
            answer.plan.note_names(&goal.formula, false);
            answer.goals.push(goal);
        }
        check_reach(&answer, source, self.format.span())?;
        Ok(answer)
    }
}

fn words_of(source: &Source, text: &Text) -> Result<String> {
    let words: Vec<_> = text.get_ref().split_whitespace().collect();
    if words.is_empty() {
        return Err(source.error(text.span(), "`none` needs something to print"));
    }
    Ok(words.join(" "))
}

/// It is checked once the whole answer to a case is read.
fn rule(answer: &AnswerPlan, text: &str) -> Result<Constraint> {
    let expr = Expr::parse(text)?;
    let term = Resolver::after_record(&answer.plan, answer.record).condition(&expr)?;
    let owner = printed_field(answer, &expr, &term)?;
    let formula = Formula { term, text: text.into() };
    let condition = Condition { owner, formula, noun: "rule", is_for_each: false, along: None };
    let kind = ConstraintKind::Condition(condition);
    Ok(Constraint { kind, severity: Severity::Rule, due: Due::Record(answer.record) })
}

fn goal(answer: &AnswerPlan, aim: GoalAim, text: &str) -> Result<Goal> {
    let expr = Expr::parse(text)?;
    let (term, found) = Resolver::after_record(&answer.plan, answer.record).term(&expr)?;
    printed_field(answer, &expr, &term)?;
    let kind = match (aim, found) {
        (GoalAim::Same, TermType::Truth) => GoalKind::Truth,
        (GoalAim::Same, TermType::Symbol(field)) => GoalKind::Symbol(field),
        (GoalAim::Same, TermType::String) => GoalKind::String,
        _ => GoalKind::Number { places: places_of(&expr, found)? },
    };
    Ok(Goal { aim, formula: Formula { term, text: text.into() }, kind })
}

/// The first field of the answer that a term names. It must name one, and each without doubt.
fn printed_field(answer: &AnswerPlan, expr: &Expr, term: &Term) -> Result<FieldId> {
    let plan = &answer.plan;
    let printed: Vec<_> = term.fields().into_iter().filter(|&id| answer.has(id)).collect();
    for name in printed.iter().map(|&id| &plan.fields[id].name) {
        if plan.fields_named(name).any(|id| !answer.has(id)) {
            let message = format!("{} is a field of both the input and the answer", quoted(name));
            return Err(expr.error(message).help("give the answer's field a name of its own"));
        }
    }
    let first = printed.first().copied();
    first.ok_or_else(|| expr.error("this names no field of the answer, so no output can change it"))
}

/// An answer is judged as soon as its case is read, and apart from the other answers.
fn check_reach(answer: &AnswerPlan, source: &Source, format: Range<usize>) -> Result<()> {
    let plan = &answer.plan;
    let refuse = |id: FieldId, message: &str| -> Diagnostic {
        let field = &plan.fields[id];
        source.error(field.span.clone(), format!("{} {message}", quoted(&field.name)))
    };
    let record = &plan.records[answer.record];
    if plan.case >= answer.record {
        return Err(source.error(format, "an answer cannot hold the record `case`"));
    }
    for constraint in &plan.constraints {
        let is_inside = match constraint.due {
            Due::Field(id) => answer.has(id),
            Due::Record(id) | Due::Run(id) => id >= answer.record,
        };
        if let Some(&id) = constraint.kind.fields().first().filter(|_| !is_inside) {
            return Err(refuse(id, "has a rule across cases, but each answer is judged alone"));
        }
    }
    let later = plan.records[plan.case].fields.end..record.fields.start;
    let own = plan.constraints.iter().flat_map(|constraint| constraint.kind.formulas());
    let of_fields = plan.fields[record.fields.clone()].iter().flat_map(|it| it.shape.counts());
    let of_records = plan.records[record.descendants.clone()].iter();
    let counts = of_fields.chain(of_records.filter_map(|it| it.count_formula()));
    let formulas = own.chain(counts).chain(answer.goals.iter().map(|goal| &goal.formula));
    match formulas.flat_map(|formula| formula.term.fields()).find(|id| later.contains(id)) {
        Some(id) => Err(refuse(id, "is read after the cases, so an answer cannot use it")),
        None => Ok(()),
    }
}
