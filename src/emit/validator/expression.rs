//! Terms as expressions of a validator.

use std::convert::Infallible;

use minijinja::args;

use super::python::{self, literal, python};
use super::variables::ValidatorNames;
use crate::analysis::Ranges;
use crate::emit::printer::{Counters, Fragment, Operators, Precedence, TermPrinter};
use crate::expr::Op;
use crate::plan::{FieldId, FieldKind, Fold, FoldLookup, Function, Plan, Term};

#[derive(Clone)]
pub struct CheckPrinter<'a> {
    pub plan: &'a Plan,
    pub ranges: &'a Ranges,
    pub names: &'a ValidatorNames,
    /// The field whose `index` is meant.
    pub owner: Option<FieldId>,
    /// Whether this is in a loop over the owner's list, which counts in `index`.
    pub is_in_loop: bool,
    /// Folds that are worked out beforehand, or that keep something between the turns of a loop.
    pub hoisted: Vec<(Fold, HoistedFold)>,
    /// Items of lists that the counter of a fold holds, with its name.
    pub items: Vec<(Term, String)>,
}

/// How a fold in a loop gets its value, from a variable that is defined before the loop.
#[derive(Clone)]
pub enum HoistedFold {
    Once {
        name: String,
    },
    LookedUp {
        name: String,
        lookup: FoldLookup,
        /// The counters of the loops further out. What is kept holds only until one of them moves on.
        context: Vec<String>,
        /// Another way to its value, which is tried first.
        in_parts: Option<Term>,
    },
}

/// Whether the term may look at a value that is not there, which excuses its rule from holding.
pub fn may_be_excused(term: &Term) -> bool {
    term.has(&|part| {
        matches!(part, Term::Previous { .. } | Term::Call(Function::UnlessKeyword(_), _))
    })
}

impl TermPrinter for CheckPrinter<'_> {
    type Refusal = Infallible;

    fn operators(&self) -> &Operators {
        &python::OPERATORS
    }

    fn counters(&self) -> &Counters {
        &self.names.counters
    }

    fn input(&self, term: &Term) -> Result<Fragment, Infallible> {
        Ok(match term {
            Term::Index => self.index(),
            Term::Length(id) => python::LENGTH.apply(&[self.list(*id)]),
            Term::Field(id) | Term::Previous { field: id, .. } | Term::Element(id, _) => {
                let value = self.value(term);
                if self.plan.fields[*id].is_string() {
                    python::LENGTH.apply(&[value])
                } else {
                    value
                }
            }
            Term::Call(function, arguments) => self.call(function, arguments),
            Term::Constant(_)
            | Term::Position(_)
            | Term::Variable(_)
            | Term::Binary(..)
            | Term::Fold(_) => self.printed(term),
        })
    }

    fn fold(&self, fold: &Fold) -> Result<Fragment, Infallible> {
        if let Some((_, form)) = self.hoisted.iter().find(|(hoisted, _)| hoisted == fold) {
            return Ok(Fragment::atom(self.hoisted_text(fold, form)));
        }
        let folds =
            if may_be_excused(&fold.body) { &python::EXCUSABLE_FOLDS } else { &python::FOLDS };
        Ok(folds.of(fold.kind).apply(&self.comprehension(fold)))
    }

    fn binary(&self, op: Op, left: &Term, right: &Term) -> Result<Fragment, Infallible> {
        let compared = if op.is_comparison() { self.compared(left, right) } else { None };
        let [a, b] = compared.unwrap_or_else(|| [left, right].map(|side| self.printed(side)));
        let is_excusable = op.is_logical() && may_be_excused(left);
        let table = if is_excusable { &python::EXCUSABLE_OPERATORS } else { &python::OPERATORS };
        let result = table.binary(op, a, b);
        let is_guarded = !self.plan.is_unbounded && self.may_overflow(op, left, right);
        Ok(if is_guarded { python::EXACT.apply(&[result]) } else { result })
    }
}

impl CheckPrinter<'_> {
    pub fn printed(&self, term: &Term) -> Fragment {
        let Ok(printed) = self.print(term);
        printed
    }

    pub fn text(&self, term: &Term) -> String {
        self.printed(term).text
    }

    /// The term, with `otherwise` as its value where it is excused.
    pub fn text_or(&self, term: &Term, otherwise: &str) -> String {
        let text = self.text(term);
        if may_be_excused(term) { python("unless_excused", args!(text, otherwise)) } else { text }
    }

    /// Arithmetic with no limit of 128 bits, fit to stand in a comparison.
    pub fn big(&self, term: &Term) -> Fragment {
        let printed = if let Term::Binary(op, left, right) = term
            && !op.is_logical()
            && !op.is_comparison()
        {
            python::BIG_OPERATORS.binary(*op, self.big(left), self.big(right))
        } else {
            self.printed(term)
        };
        Fragment::atom(printed.within(Precedence::Atom))
    }

    /// The counter, what it runs over, and the body. A fold over a list runs over its values.
    fn comprehension(&self, fold: &Fold) -> [Fragment; 3] {
        let counter = &self.names.counters.folds[fold.depth];
        let mut inner = self.clone();
        let domain = if let (None, Term::Binary(_, length, _)) = (&fold.variable, &fold.range.max)
            && let Term::Length(id) = **length
        {
            let item = Term::Element(id, vec![Term::Variable(fold.depth)]);
            inner.items.push((item, counter.clone()));
            self.list(id)
        } else {
            self.range(fold)
        };
        [Fragment::atom(counter), domain, inner.printed(&fold.body)]
    }

    fn range(&self, fold: &Fold) -> Fragment {
        python::RANGE.apply(&[self.printed(&fold.range.min), self.printed(&fold.range.max)])
    }

    fn hoisted_text(&self, fold: &Fold, form: &HoistedFold) -> String {
        match form {
            HoistedFold::Once { name } => format!("{name}()"),
            HoistedFold::LookedUp { name, lookup, context, in_parts } => {
                let [items, arguments] = [&lookup.items, &lookup.arguments].map(|parts| {
                    Vec::from_iter(
                        parts.iter().map(|part| self.part_text(&part.term, part.is_text)),
                    )
                });
                let counter = &self.names.counters.folds[fold.depth];
                let (range, body) = (self.range(fold).text, self.text(&fold.body));
                let context = Vec::from_iter(context.iter().map(|it| self.turn_of(it)));
                let whole =
                    python("look_up", args!(name, context, counter, range, body, items, arguments));
                match in_parts {
                    Some(parts) => python("or_else", args!(self.text(parts), whole)),
                    None => whole,
                }
            }
        }
    }

    /// The term's value or, if it `is_text`, the string that it names.
    pub fn part_text(&self, term: &Term, is_text: bool) -> String {
        if is_text { self.value(term).text } else { self.text(term) }
    }

    /// Sets a counter that holds the items of a list apart from one that holds their positions.
    fn turn_of(&self, counter: &str) -> String {
        let holds_items = self.items.iter().any(|(_, name)| name == counter);
        if holds_items { format!("({counter},)") } else { counter.into() }
    }

    /// `validate` rejects an input on which 128 bits overflow, whereas Python would go on.
    fn may_overflow(&self, op: Op, left: &Term, right: &Term) -> bool {
        matches!(op, Op::Multiply | Op::Power) && {
            let whole = Term::Binary(op, left.clone().into(), right.clone().into());
            let range = self.ranges.of_term(&whole);
            range.min == i128::MIN || range.max == i128::MAX
        }
    }

    fn list(&self, id: FieldId) -> Fragment {
        Fragment::atom(&self.names.fields[id].list)
    }

    fn index(&self) -> Fragment {
        match self.owner.filter(|&id| self.plan.fields[id].listed_by.is_some()) {
            _ if self.is_in_loop => Fragment::atom("index"),
            Some(id) => python::LAST_POSITION.apply(&[self.list(id)]),
            None => Fragment::integer(0),
        }
    }

    /// A value as it is held: a string as itself, and a keyword as its text.
    fn value(&self, term: &Term) -> Fragment {
        if let Term::Call(Function::Quoted(text), _) = term {
            return Fragment::atom(literal(text));
        }
        if let Some((_, counter)) = self.items.iter().find(|(item, _)| item == term) {
            return Fragment::atom(counter);
        }
        let id = term.field().expect("a value is a field's");
        let names = &self.names.fields[id];
        if let Term::Element(_, indices) = term {
            let first = self.printed(&indices[0]);
            let Some(column) = indices.get(1) else {
                return python::ITEM.apply(&[self.list(id), first]);
            };
            let width = Fragment::atom(&names.width);
            return python::CELL.apply(&[self.list(id), width, first, self.printed(column)]);
        }
        let Term::Previous { is_read, .. } = *term else { return Fragment::atom(&names.value) };
        let is_beside = |owner: FieldId| {
            let [own, other] = [owner, id].map(|id| &self.plan.fields[id]);
            owner == id || own.listed_by.is_some() && own.listed_by == other.listed_by
        };
        let previous = match is_read {
            _ if self.is_in_loop && self.owner.is_some_and(is_beside) => python::BEFORE_INDEX,
            true => python::BEFORE_LAST,
            false => python::BEFORE_END,
        };
        previous.apply(&[self.list(id)])
    }

    /// The sides of a comparison of strings, of integers of any length, or with a character.
    fn compared(&self, left: &Term, right: &Term) -> Option<[Fragment; 2]> {
        if let Term::Call(Function::CompareStrings, sides) = left {
            return Some([self.value(&sides[0]), self.value(&sides[1])]);
        }
        if let Term::Call(Function::CompareBig, sides) = left {
            return Some([self.big(&sides[0]), self.big(&sides[1])]);
        }
        let is_char = |id: FieldId| matches!(self.plan.fields[id].kind, FieldKind::Char(_));
        let is_letter = left.field().is_some_and(is_char) && !matches!(left, Term::Length(_))
            || matches!(left, Term::Call(Function::Letter, _));
        let letter = char::from_u32(right.constant()?.try_into().ok()?).filter(|_| is_letter)?;
        let letter = Fragment::atom(literal(&letter.to_string()));
        Some([self.printed(left), python::CHARACTER_CODE.apply(&[letter])])
    }

    fn call(&self, function: &Function, arguments: &[Term]) -> Fragment {
        let value = || self.value(&arguments[0]);
        match function {
            Function::IsPrime => python::IS_PRIME.apply(&[self.printed(&arguments[0])]),
            Function::Quoted(text) => Fragment::integer(text.chars().count() as i128),
            Function::Letter => {
                let letter = python::ITEM.apply(&[value(), self.printed(&arguments[1])]);
                python::CHARACTER_CODE.apply(&[letter])
            }
            Function::Big => python::INTEGER.apply(&[value()]),
            Function::UnlessKeyword(_) => python::UNLESS_KEYWORD.apply(&[value()]),
            Function::IsKeyword(codes) if codes.min < codes.max => {
                python::IS_KEYWORD.apply(&[value()])
            }
            Function::IsKeyword(codes) => {
                let id = arguments[0].field().expect("only a field has keywords");
                let keyword = Fragment::atom(literal(&self.plan.fields[id].spell(codes.min)));
                python::OPERATORS.equal.apply(&[value(), keyword])
            }
            Function::Gcd | Function::If => unreachable!("the table of operators has these"),
            Function::CompareStrings
            | Function::CompareBig
            | Function::Remembered(_)
            | Function::OrElse => {
                unreachable!("these stand only in comparisons, or arise only in evaluation")
            }
        }
    }
}
