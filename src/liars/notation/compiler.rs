//! The lines of a puzzle → its game, with the texts that its answers and proofs quote.

use std::rc::Rc;

use super::caption::as_typed;
use super::declarations::{Declarations, Entity};
use super::line::{LinePart, NotationLine};
use super::names::{PuzzleNames, QUESTION_WORDS};
use super::puzzle::Puzzle;
use crate::diagnostic::{Diagnostic, Result, capitalised, join, quoted};
use crate::expr::{Expr, ExprKind, FoldRange};
use crate::liars::circuit::Lit;
use crate::liars::conduct::Conduct;
use crate::liars::formula::{Connective, RoleFormula, TruthConditions};
use crate::liars::lowering::{Claim, GameBuilder, Situation, Symbolic};
use crate::liars::question::{Asked, Extreme, Question};
use crate::liars::term::{GameResolver, GameSymbol, GameTerm, Sort};
use crate::liars::world::{Cell, Encoding, World};
use crate::plan::Term;

/// The most remarks and facts, where `each` makes one for each speaker.
const MAX_REMARKS: usize = 1_000_000;
/// A proof goes through a fact about at most so many items one by one.
const MAX_INSTANCES: i128 = 16;

struct PuzzleCompiler<'a> {
    names: PuzzleNames<'a>,
    builder: GameBuilder,
    /// The condition of each role. There are none for the usual two.
    roles: Vec<GameTerm>,
    /// How many remarks each person has made.
    turns: Vec<usize>,
    remarks: Vec<String>,
    questions: Vec<Question>,
}

pub fn compile(lines: &[NotationLine], is_explained: bool) -> Result<Puzzle> {
    let declarations = Declarations::of(lines)?;
    let mut builder = GameBuilder::new(declarations.world.clone(), is_explained);
    builder.game.circuit.share_gates();
    let mut compiler = PuzzleCompiler {
        names: PuzzleNames { declarations: &declarations, is_role: true },
        builder,
        roles: vec![],
        turns: vec![0; declarations.people.len()],
        remarks: vec![],
        questions: vec![],
    };
    let of_kind = |kind| lines.iter().filter(move |line| line.kind() == kind);
    of_kind(LinePart::Role).try_for_each(|line| compiler.add_role(line))?;
    compiler.names.is_role = false;
    lines.iter().try_for_each(|line| compiler.add(line))?;
    compiler.add_one_value_rules();
    let mut assumptions = vec![];
    for line in of_kind(LinePart::Assume) {
        let claim = compiler.fact(line)?;
        compiler.builder.rule(&claim);
        let condition = line.text(line.part(LinePart::Condition)?);
        assumptions.push(
            line.source.caption.map_or_else(|| format!("`{condition}`"), |it| it.text.clone()),
        );
    }
    let PuzzleCompiler { builder, mut remarks, questions, .. } = compiler;
    remarks.extend(assumptions.iter().map(|assumption| capitalised(assumption) + "."));
    let Declarations { people: names, words, first_number, .. } = declarations;
    Ok(Puzzle {
        game: builder.game.finished(),
        names,
        words,
        remarks,
        questions,
        assumptions,
        first_number,
    })
}

impl PuzzleCompiler<'_> {
    /// The term that `resolve` makes of a line. Its errors and its symbols point into the whole text.
    /// `each` is the variable of such a line, and the person for whom it stands.
    fn term<T>(
        &self,
        line: &NotationLine,
        each: Option<(&str, &str)>,
        resolve: impl FnOnce(&mut GameResolver) -> Result<(Term, T)>,
    ) -> Result<(GameTerm, T)> {
        let source = line.source;
        let quoter = |part: &Expr| match source.caption {
            Some(caption) => caption.gloss(source.text, part),
            None => as_typed(source.text, part, each),
        };
        let mut resolver = GameResolver::new(&self.names, source.text, source.start);
        if self.builder.is_explained() && !self.names.is_role {
            resolver.quoter = Some(&quoter);
        }
        let (term, other) = resolve(&mut resolver).map_err(|error| source.place(error))?;
        Ok((resolver.finish(term, line.span()), other))
    }

    fn condition(&self, line: &NotationLine) -> Result<GameTerm> {
        let resolve = |resolver: &mut GameResolver| {
            Ok((resolver.of_sort(&line.expression(LinePart::Condition)?, Sort::Truth)?, ()))
        };
        Ok(self.term(line, None, resolve)?.0)
    }

    fn evaluate(&mut self, term: &GameTerm, speaker: Option<usize>) -> Result<Symbolic> {
        self.builder
            .evaluate(term, Situation { roles: &self.roles, speaker, ..Situation::default() })
    }

    fn add_role(&mut self, line: &NotationLine) -> Result<()> {
        let condition = self.condition(line)?;
        let is_plain = !condition
            .has(|it| !matches!(it, GameSymbol::Said | GameSymbol::Not | GameSymbol::Truth(_)));
        self.roles.push(condition);
        if let Some(formulas) = &mut self.builder.game.formulas {
            formulas.role_conditions.push(line.text(line.part(LinePart::Condition)?).into());
        }
        let role = self.roles.len() - 1;
        if is_plain {
            self.builder.game.world.conducts[role] = self.conduct(role, 0, 0);
        }
        Ok(())
    }

    /// Where a role lets a person make a remark.
    fn allowed(&mut self, role: usize, speaker: usize, turn: usize, said: &Claim) -> Result<Lit> {
        match self.builder.game.world.conducts[role] {
            Conduct::Truthful => Ok(said.lit),
            Conduct::Lying => Ok(!said.lit),
            Conduct::Free => Ok(Lit::TRUE),
            Conduct::Conditional => {
                let situation = Situation {
                    speaker: Some(speaker),
                    turn,
                    said: Some(said),
                    ..Situation::default()
                };
                Ok(self.builder.claim(&self.roles[role], situation)?.lit)
            }
        }
    }

    /// What a role asks of one remark. An alternator's first is as plain as a knight's.
    ///
    /// A condition may be sound only for what is really said, so an error here is none of the puzzle's.
    fn conduct(&mut self, role: usize, speaker: usize, turn: usize) -> Conduct {
        let [truth, lie] = [true, false]
            .map(|said| self.allowed(role, speaker, turn, &Claim::constant(said)).ok()?.value());
        truth.zip(lie).map_or(Conduct::Conditional, |(truth, lie)| Conduct::of(truth, lie))
    }

    fn add(&mut self, line: &NotationLine) -> Result<()> {
        let kind = line.kind();
        if kind == LinePart::Given {
            let claim = self.fact(line)?;
            self.builder.fact(&claim);
            self.remarks.push(line.caption().into());
        } else if kind == LinePart::Remark {
            let speaker = self.speaker(line).map_err(|error| line.source.place(error))?;
            self.add_remark(speaker, &self.condition(line)?, line.caption().into())?;
        } else if kind == LinePart::Each {
            self.add_each(line)?;
        } else if kind == LinePart::Ask {
            self.add_question(line)?;
        }
        Ok(())
    }

    fn fact(&mut self, line: &NotationLine) -> Result<Claim> {
        let whole = self.evaluate(&self.condition(line)?, None)?.claim();
        let is_clear = matches!(whole.formula.as_deref(), Some(RoleFormula::Quoted(quoted))
            if quoted.is_all_different || quoted.paraphrase.is_some());
        let is_typed = line.source.caption.is_none();
        let parts = (self.builder.is_explained() && is_typed && !is_clear)
            .then(|| self.instances(line))
            .flatten();
        Ok(Claim { formula: parts.or(whole.formula), ..whole })
    }

    /// A fact `all(p in …, C)` as the C of each p, so that a proof can name the one that it uses.
    fn instances(&mut self, line: &NotationLine) -> Option<Rc<RoleFormula>> {
        let ExprKind::Fold(fold) = line.expression(LinePart::Condition).ok()?.kind else {
            return None;
        };
        let items = |resolver: &mut GameResolver, counter| {
            resolver.items(&fold.domain, Term::Constant(counter))
        };
        let (first, last) = self.ends(line, &fold.domain).ok()?;
        (fold.function == "all" && last - first < MAX_INSTANCES).then_some(())?;
        let mut all = RoleFormula::Constant(true);
        for counter in first..=last {
            let (item, sort) = self.term(line, None, |it| Ok(items(it, counter)?.1)).ok()?;
            let value = self.evaluate(&item, None).ok()?.whole()?.wide()?;
            let name = if sort == Sort::Person {
                self.names.declarations.people[value as usize].clone()
            } else {
                (sort == Sort::Number && value >= 0).then(|| value.to_string())?
            };
            let instance = self.term(line, Some((&fold.variable, &name)), |resolver| {
                let (_, item) = items(resolver, counter)?;
                resolver.bind(&fold.variable, item);
                Ok((resolver.of_sort(&fold.body, Sort::Truth)?, ()))
            });
            let claim = self.evaluate(&instance.ok()?.0, None).ok()?.claim();
            all = RoleFormula::join(Connective::And, all, claim.worded()?);
        }
        Some(all.into())
    }

    fn speaker(&self, line: &NotationLine) -> Result<usize> {
        let span = line.part(LinePart::Speaker)?;
        let name = line.text(span.clone());
        let Declarations { names, people, first_number, .. } = self.names.declarations;
        if let Some(&Entity::Person(person)) = names.get(name) {
            return Ok(person);
        }
        let seat = name
            .parse::<i64>()
            .ok()
            .zip(*first_number)
            .map(|(number, first)| i128::from(number) - first);
        seat.and_then(|seat| usize::try_from(seat).ok())
            .filter(|&seat| seat < people.len())
            .ok_or_else(|| {
                let error = line.error(
                    span,
                    format!("{} is not one of the people, and so cannot speak", quoted(name)),
                );
                error
                    .suggest(
                        name,
                        people.iter().map(String::as_str).filter(|_| first_number.is_none()),
                    )
                    .help(format!(
                        "the people are {}; a fact starts with `given`, and has no colon",
                        self.names.some_people()
                    ))
            })
    }

    fn add_remark(&mut self, speaker: usize, condition: &GameTerm, text: String) -> Result<()> {
        if self.remarks.len() == MAX_REMARKS {
            let message = format!("a puzzle has at most {MAX_REMARKS} remarks and facts");
            return Err(Diagnostic::limit(message).spanning(condition.span.clone()));
        }
        let said = self.evaluate(condition, Some(speaker))?.claim();
        let turn = self.turns[speaker];
        self.turns[speaker] += 1;
        let roles = 0..self.builder.game.world.conducts.len();
        let allowed = roles
            .clone()
            .map(|role| self.allowed(role, speaker, turn, &said))
            .collect::<Result<Vec<_>>>()?;
        if self.builder.is_explained() {
            let conducts = roles.map(|role| self.conduct(role, speaker, turn)).collect();
            let formulas = self.builder.game.formulas.as_mut().expect("the game is explained");
            formulas.conducts.insert(self.remarks.len(), conducts);
        }
        self.builder.remark(
            speaker,
            said.lit,
            &allowed,
            said.worded().map(TruthConditions::two_valued),
        );
        self.remarks.push(text);
        Ok(())
    }

    /// A remark by each of some people, in which a variable stands for the speaker.
    fn add_each(&mut self, line: &NotationLine) -> Result<()> {
        let parts = || {
            Ok((
                line.expression(LinePart::Name)?,
                line.speakers()?,
                line.expression(LinePart::Condition)?,
            ))
        };
        let (variable, speakers, said): (Expr, FoldRange, Expr) =
            parts().map_err(|error| line.source.place(error))?;
        let name = line.text(variable.span.clone());
        let (first, last) = self.ends(line, &speakers)?;
        for counter in first..=last {
            let bound = |resolver: &mut GameResolver, expr, sort| {
                let (_, item) = resolver.items(&speakers, Term::Constant(counter))?;
                resolver.bind(name, item);
                resolver.of_sort(expr, sort)
            };
            let speaker =
                self.fixed(line, |resolver| bound(resolver, &variable, Sort::Person))? as usize;
            let person = &self.names.declarations.people[speaker];
            let (condition, ()) = self.term(line, Some((name, person)), |resolver| {
                Ok((bound(resolver, &said, Sort::Truth)?, ()))
            })?;
            self.builder
                .spend(line.source.text.len() as u64)
                .map_err(|error| line.source.place(error))?;
            let text = match line.source.caption {
                Some(caption) => caption.text.clone(),
                None => {
                    format!("{} ({name} is {person})", line.caption())
                }
            };
            self.add_remark(speaker, &condition, text)?;
        }
        Ok(())
    }

    /// The first and the last counter of a range.
    fn ends(&mut self, line: &NotationLine, range: &FoldRange) -> Result<(i128, i128)> {
        let counters = |resolver: &mut GameResolver| resolver.items(range, Term::Constant(0));
        let first = self.fixed(line, |resolver| Ok(counters(resolver)?.0.min))?;
        Ok((first, self.fixed(line, |resolver| Ok(counters(resolver)?.0.max))?))
    }

    /// The value of a term that says who speaks, and so must be the same in every solution.
    fn fixed(
        &mut self,
        line: &NotationLine,
        resolve: impl FnOnce(&mut GameResolver) -> Result<Term>,
    ) -> Result<i128> {
        let (term, ()) = self.term(line, None, |resolver| Ok((resolve(resolver)?, ())))?;
        self.evaluate(&term, None)?.whole().and_then(|number| number.wide()).ok_or_else(|| {
            let error =
                Diagnostic::input("who speaks cannot depend on an unknown").spanning(term.span);
            error.help("write `given could_say(person, condition)`")
        })
    }

    fn add_question(&mut self, line: &NotationLine) -> Result<()> {
        let whole =
            line.expression(LinePart::Condition).map_err(|error| line.source.place(error))?;
        let (word, expr) = match &whole.kind {
            ExprKind::Call(word, inner)
                if inner.len() == 1
                    && QUESTION_WORDS.contains(&word.as_str())
                    && !self.names.declarations.roles.contains(&word.as_str()) =>
            {
                (word.as_str(), &inner[0])
            }
            ExprKind::Call(..)
            | ExprKind::Number { .. }
            | ExprKind::String(_)
            | ExprKind::Name(..)
            | ExprKind::Not(_)
            | ExprKind::Binary(..)
            | ExprKind::Fold(_) => ("", &whole),
        };
        let (term, sort) =
            self.term(line, None, |resolver| match (word, resolver.term(expr)?) {
                ("possible" | "certain", _) => {
                    Ok((resolver.of_sort(expr, Sort::Truth)?, Sort::Truth))
                }
                ("least" | "greatest", (_, Sort::Truth)) | (_, (_, Sort::Group)) => {
                    Ok((resolver.of_sort(expr, Sort::Number)?, Sort::Number))
                }
                (_, found) => Ok(found),
            })?;
        let value = self.evaluate(&term, None)?;
        let subject = if sort == Sort::Truth {
            Asked::Whether(self.builder.question(&value.claim()))
        } else {
            let quantity =
                self.builder.quantity(&value).map_err(|error| error.spanning(term.span))?;
            let is_count = matches!(&expr.kind, ExprKind::Fold(fold) if fold.function == "count");
            Asked::Which { quantity, sort, is_count }
        };
        let extreme = match word {
            "certain" | "least" => Some(Extreme::Least),
            "possible" | "greatest" => Some(Extreme::Greatest),
            _ => None,
        };
        let asked = line.text(line.part(LinePart::Condition)?);
        let text = line.source.caption.map_or_else(|| format!("`{asked}`?"), |it| it.text.clone());
        self.questions.push(Question { text, subject, extreme });
        Ok(())
    }

    fn add_one_value_rules(&mut self) {
        let Declarations { people, words, world, .. } = self.names.declarations;
        let people: Vec<_> = people.iter().map(String::as_str).collect();
        let text = |cell: Cell| {
            let unknown = &world.unknowns[cell.unknown];
            let subject = capitalised(words.subject(&people, cell));
            let name = |value| words.value(cell.unknown, unknown, value);
            if cell.unknown == World::ROLES {
                format!("{subject} has just one role.")
            } else if unknown.encoding == Encoding::Binary {
                format!(
                    "{subject} is from {} to {}.",
                    name(unknown.values.min),
                    name(unknown.values.max)
                )
            } else {
                format!("{subject} is just one of {}.", join(unknown.all_values().map(name), "and"))
            }
        };
        self.remarks.extend(self.builder.one_value_rules().into_iter().map(text));
    }
}
