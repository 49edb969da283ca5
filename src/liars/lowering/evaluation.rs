//! The domain in which a term's value is a piece of a game's circuit.

use std::cell::{Cell as Mutable, RefCell};
use std::rc::Rc;

use num_integer::Integer;

use super::fold_total::FoldTotal;
use super::game_builder::GameBuilder;
use super::operand::Operand;
use super::symbolic::{Claim, Symbolic};
use super::whole::Whole;
use crate::analysis::{Interval, width};
use crate::diagnostic::{Diagnostic, Result};
use crate::expr::Op;
use crate::liars::circuit::Lit;
use crate::liars::term::{GameSymbol, GameTerm};
use crate::liars::world::Cell;
use crate::plan::{Domain, Fold, FoldKind, Function, Reference, Term};
use crate::values::is_prime;

/// What the symbols of a term stand for at one use of it.
#[derive(Clone, Copy, Default)]
pub struct Situation<'a> {
    /// The operands of a meaning, and its game's numbers that pass 64 bits.
    pub operands: &'a [Operand],
    pub huge: &'a [Whole],
    /// The condition of each role of a puzzle.
    pub roles: &'a [GameTerm],
    pub speaker: Option<usize>,
    pub turn: usize,
    pub said: Option<&'a Claim>,
}

struct Evaluation<'a> {
    builder: RefCell<&'a mut GameBuilder>,
    term: &'a GameTerm,
    situation: Situation<'a>,
    /// The counters of the folds under way, from the outside in.
    counters: [Mutable<i64>; Fold::MAX_DEPTH],
    /// Whether a proof spells out its arithmetic. It does not for each item of a fold.
    is_spelled: Mutable<bool>,
}

impl GameBuilder {
    pub fn evaluate(&mut self, term: &GameTerm, situation: Situation) -> Result<Symbolic> {
        let is_spelled = self.is_explained().into();
        let evaluation = Evaluation {
            builder: RefCell::new(self),
            term,
            situation,
            counters: Default::default(),
            is_spelled,
        };
        evaluation.evaluate(&term.term).map_err(|error| placed(error, &term.span))
    }

    pub fn claim(&mut self, term: &GameTerm, situation: Situation) -> Result<Claim> {
        self.evaluate(term, situation).map(Symbolic::claim)
    }

    /// That a person's role allows a claim as a first remark.
    fn could_say(&mut self, person: usize, said: &Claim, roles: &[GameTerm]) -> Result<Symbolic> {
        if self.game.world.has_two_plain_roles() {
            return Ok(Symbolic::Claim(self.may_say(person, said, &said.is(false))));
        }
        let situation =
            Situation { speaker: Some(person), said: Some(said), ..Situation::default() };
        let role = self.cell(Cell::role_of(person))?;
        self.select(&role, &mut |this, role| this.evaluate(&roles[index(role)], situation))
    }

    fn dividend(&mut self, number: Symbolic) -> Result<Symbolic> {
        let is_negative =
            self.operate(Op::Less, number.clone(), Symbolic::known(Whole::ZERO))?.claim();
        self.forbid(is_negative.lit, || {
            Diagnostic::input(
                "this can be negative, and then so is its remainder, which names no value",
            )
            .help("go forwards round the list: of seven days, the one before is `(day + 6) % 7`")
        })?;
        Ok(number)
    }

    fn has(&self, person: usize, role: usize) -> Claim {
        let world = &self.game.world;
        self.variable(world.has(person, world.role(role)))
    }

    /// The position of a number in a range. Where it does not matter, any position will do.
    fn position(&self, number: &Whole, range: Interval, what: &str) -> Result<usize> {
        if let Some(number) = number.wide().filter(|&number| range.contains(number)) {
            return Ok((number - range.min) as usize);
        }
        self.forbid(Lit::TRUE, || {
            let Interval { min, max } = range;
            Diagnostic::input(format!("this {what} can be {number}, which is outside {min}..{max}"))
                .help(format!("narrow it, or guard it, as in `{min} <= i <= {max} && …`"))
        })?;
        Ok(0)
    }

    /// The entry of an unknown that the `subscripts` pick, after those that came to `entry`.
    fn entry(
        &mut self,
        cell: Cell,
        ranges: &[Interval],
        subscripts: &[Symbolic],
    ) -> Result<Symbolic> {
        let Some((&range, rest)) = ranges.split_first() else { return self.cell(cell) };
        self.select(&subscripts[0], &mut |this, subscript| {
            let entry = cell.entry * width(range) as usize
                + this.position(subscript, range, "subscript")?;
            this.entry(Cell { entry, ..cell }, rest, &subscripts[1..])
        })
    }
}

impl Domain for &Evaluation<'_> {
    type Value = Result<Symbolic>;

    fn constant(self, value: i128) -> Self::Value {
        Ok(self.number(value.into()))
    }

    fn read(self, reference: Reference) -> Self::Value {
        match reference {
            Reference::Variable(depth) => {
                Ok(Symbolic::known(Whole::Small(self.counters[depth].get())))
            }
            Reference::Element(id, arguments) => {
                let (symbol, span) = &self.term.symbols[id];
                self.symbol(symbol, arguments).map_err(|error| placed(error, span))
            }
            Reference::Field(_)
            | Reference::Previous { .. }
            | Reference::Index
            | Reference::Position(_)
            | Reference::Length(_) => unreachable!("only a spec has fields"),
        }
    }

    fn binary(self, op: Op, left: Self::Value, right: impl FnOnce() -> Self::Value) -> Self::Value {
        if !op.is_logical() {
            let (left, right) = (left?, right()?);
            return self.builder.borrow_mut().operate(op, left, right);
        }
        let left = left?.claim();
        if left.plain_value().is_some_and(|value| op.is_decided_by(value.into())) {
            return Ok(Symbolic::Claim(left));
        }
        let right = self.guarded(left.lit.is(op == Op::And), right)?.claim();
        let mut builder = self.builder.borrow_mut();
        Ok(Symbolic::Claim(if op == Op::And {
            builder.and(&left, &right)
        } else {
            builder.or(&left, &right)
        }))
    }

    fn call(self, function: &Function, arguments: &[Term]) -> Self::Value {
        let first = self.evaluate(&arguments[0])?;
        if *function == Function::If {
            let condition = first.claim();
            let side = |value: bool| {
                self.guarded(condition.lit.is(value), || {
                    self.evaluate(&arguments[2 - usize::from(value)])
                })
            };
            if let Some(value) = condition.lit.value() {
                return side(value);
            }
            let sides = vec![side(true)?, side(false)?];
            return self
                .builder
                .borrow_mut()
                .merge([condition.is(true), condition.is(false)].into(), sides);
        }
        let small = |number: &Whole| {
            let number = number.wide().filter(|it| it.unsigned_abs() <= u64::MAX.into());
            number.ok_or_else(|| Diagnostic::limit("`gcd` and `is_prime` take numbers below 2^64"))
        };
        if *function == Function::IsPrime {
            return self.builder.borrow_mut().select(&first, &mut |_, number| {
                Ok(Symbolic::Claim(Claim::constant(is_prime(small(number)?.max(0) as u64))))
            });
        }
        assert!(*function == Function::Gcd, "only a spec has other functions");
        let second = self.evaluate(&arguments[1])?;
        self.builder
            .borrow_mut()
            .select_both(&first, &second, &|_, a, b| Ok(Symbolic::known(small(a)?.gcd(&small(b)?))))
    }

    fn fold(self, fold: &Fold) -> Self::Value {
        let was_spelled = self.is_spelled.replace(false);
        let outer = self.counters[fold.depth].get();
        let total = self.total(fold);
        self.counters[fold.depth].set(outer);
        self.is_spelled.set(was_spelled);
        total
    }
}

impl Evaluation<'_> {
    fn number(&self, value: Whole) -> Symbolic {
        let text = self.is_spelled.get().then(|| Rc::new(value.to_string()));
        Symbolic::Known(value, text)
    }

    fn guarded(&self, guard: Lit, work: impl FnOnce() -> Result<Symbolic>) -> Result<Symbolic> {
        self.builder.borrow_mut().guards.push(guard);
        let outcome = work();
        self.builder.borrow_mut().guards.pop();
        outcome
    }

    /// Goes through the values of a fold's counter.
    fn total(&self, fold: &Fold) -> Result<Symbolic> {
        let ends = fold.range.as_ref().try_map(|end| self.evaluate(end))?;
        let range = ends
            .as_ref()
            .try_map(|end| Ok::<_, Diagnostic>(self.builder.borrow_mut().binary(end)?.range))?;
        let range = Interval::new(range.min.min, range.max.max);
        let is_fixed = ends.min.whole().and(ends.max.whole()).is_some();
        let [first, last] = [range.min, range.max].map(i64::try_from);
        let (Ok(first), Ok(last)) = (first, last) else {
            return Err(Diagnostic::limit("the range of a fold must fit 64 bits"));
        };
        self.builder.borrow_mut().spend(width(range).clamp(0, u64::MAX.into()) as u64)?;
        let mut total = FoldTotal::new(fold.kind);
        for counter in first..=last {
            self.counters[fold.depth].set(counter);
            let item = if is_fixed {
                self.evaluate(&fold.body)?
            } else {
                self.item_if_within(fold, [&ends.min, &ends.max], counter)?
            };
            total.add(&mut self.builder.borrow_mut(), item)?;
        }
        total.finish(&mut self.builder.borrow_mut())
    }

    /// An item of a range whose ends are unknown. Outside them it makes no difference to the total.
    fn item_if_within(
        &self,
        fold: &Fold,
        [first, last]: [&Symbolic; 2],
        counter: i64,
    ) -> Result<Symbolic> {
        let counter = Symbolic::known(Whole::Small(counter));
        let is_within = {
            let mut builder = self.builder.borrow_mut();
            let after_first = builder.operate(Op::AtMost, first.clone(), counter.clone())?.claim();
            let before_last = builder.operate(Op::AtMost, counter, last.clone())?.claim();
            builder.and(&after_first, &before_last)
        };
        let item = self.guarded(is_within.lit, || self.evaluate(&fold.body))?;
        let neutral = match (fold.kind, &item) {
            (FoldKind::Min | FoldKind::Max, _) => {
                return Err(Diagnostic::input(
                    "the range of `min` or `max` cannot depend on an unknown",
                ));
            }
            (kind, Symbolic::Claim(_)) => Symbolic::Claim(Claim::constant(kind == FoldKind::All)),
            _ => Symbolic::known(Whole::ZERO),
        };
        self.builder
            .borrow_mut()
            .merge([is_within.is(true), is_within.is(false)].into(), vec![item, neutral])
    }

    fn symbol(&self, symbol: &GameSymbol, arguments: &[Term]) -> Result<Symbolic> {
        let Situation { operands, roles, speaker, turn, said, .. } = self.situation;
        let argument = |at: usize| self.evaluate(&arguments[at]);
        let builder = || self.builder.borrow_mut();
        let claim = |claim| Ok(Symbolic::Claim(claim));
        match *symbol {
            GameSymbol::Named(number) => Ok(Symbolic::known(number)),
            GameSymbol::Truth(value) => claim(Claim::constant(value)),
            GameSymbol::Not => claim(Claim { is_denial: true, ..argument(0)?.claim().is(false) }),
            GameSymbol::Quote(ref quotation) => {
                let meant = argument(0)?.claim();
                claim(builder().quoted(meant, quotation))
            }
            GameSymbol::Dividend => {
                let number = argument(0)?;
                builder().dividend(number)
            }
            GameSymbol::Item => self.item(argument(0)?, &arguments[1..]),
            GameSymbol::People => Ok(Symbolic::known(builder().game.world.people)),
            GameSymbol::Speaker => speaker.map(Symbolic::known).ok_or_else(|| {
                Diagnostic::input("this has no speaker")
                    .help("only a remark or a role can name `speaker`")
            }),
            GameSymbol::Said => claim(said.expect("only a role can name `said`").clone()),
            GameSymbol::Turn => Ok(Symbolic::known(turn)),
            GameSymbol::Has => {
                let (person, role) = (argument(0)?, argument(1)?);
                if let (Some(person), Some(role)) = (person.whole(), role.whole()) {
                    return claim(builder().has(index(person), index(role)));
                }
                builder().select_both(&person, &role, &|this, person, role| {
                    claim(this.has(index(person), index(role)))
                })
            }
            GameSymbol::CouldSay => {
                let (person, said) = (argument(0)?, argument(1)?.claim());
                self.for_person(&person, &|this, person| this.could_say(person, &said, roles))
            }
            GameSymbol::Numbered(first) => {
                let number = argument(0)?;
                let range = Interval::new(first, first + builder().game.world.people as i128 - 1);
                builder().select(&number, &mut |this, it| {
                    this.position(it, range, "person").map(Symbolic::known)
                })
            }
            GameSymbol::Unknown(unknown, ref ranges) => {
                let subscripts = (0..arguments.len()).map(argument).collect::<Result<Vec<_>>>()?;
                builder().entry(Cell { unknown, entry: 0 }, ranges, &subscripts)
            }
            GameSymbol::Operand(slot) => Ok(self.operand(operands[slot])),
            GameSymbol::IsFalse(slot) => claim(operands[slot].statement().is(false, &builder())),
            GameSymbol::MaySay(slot) => {
                let [truth, falsity] =
                    [true, false].map(|it| operands[slot].statement().is(it, &builder()));
                self.for_person(&argument(0)?, &|this, person| {
                    claim(this.may_say(person, &truth, &falsity))
                })
            }
            GameSymbol::Size => {
                let group = argument(0)?;
                let size = builder().select(&group, &mut |this, it| {
                    Ok(Symbolic::known(this.groups[index(it)].len()))
                })?;
                Ok(size.whole().map_or(size.clone(), |size| self.number(size.clone())))
            }
            GameSymbol::Member => {
                let (group, position) = (argument(0)?, argument(1)?);
                // Each of everyone is the number of their seat.
                if group.whole() == Some(&Whole::ZERO) {
                    return Ok(position);
                }
                builder().select_both(&group, &position, &|this, group, position| {
                    Ok(Symbolic::known(
                        this.groups[index(group)].get(index(position)).copied().unwrap_or(0),
                    ))
                })
            }
            GameSymbol::Count => {
                let (group, role) = (argument(0)?, argument(1)?);
                builder().select_both(&group, &role, &|this, group, role| {
                    let world = &this.game.world;
                    let has_role =
                        |&person: &usize| world.has(person, world.role(index(role))).lit();
                    let lits = this.groups[index(group)].iter().map(has_role).collect();
                    Ok(this.count(lits, 0))
                })
            }
        }
    }

    fn for_person(
        &self,
        person: &Symbolic,
        work: &dyn Fn(&mut GameBuilder, usize) -> Result<Symbolic>,
    ) -> Result<Symbolic> {
        self.builder.borrow_mut().select(person, &mut |this, person| work(this, index(person)))
    }

    fn item(&self, position: Symbolic, items: &[Term]) -> Result<Symbolic> {
        if let Some(position) = position.whole() {
            return self.evaluate(&items[index(position)]);
        }
        let items = items.iter().map(|item| self.evaluate(item)).collect::<Result<Vec<_>>>()?;
        self.builder
            .borrow_mut()
            .select(&position, &mut |_, position| Ok(items[index(position)].clone()))
    }

    fn operand(&self, operand: Operand) -> Symbolic {
        match operand {
            Operand::Number(number) => self.number(Whole::Small(number)),
            Operand::Huge(at) => self.number(self.situation.huge[at].clone()),
            Operand::Player(number) | Operand::Players(number) | Operand::Role(number) => {
                Symbolic::known(number)
            }
            Operand::Statement(statement) => {
                Symbolic::Claim(statement.is(true, &self.builder.borrow()))
            }
        }
    }
}

/// A person, a role, a group or a position.
fn index(number: &Whole) -> usize {
    number.small().expect("terms are type-checked") as usize
}

/// The innermost place is the most telling, so an error keeps the first that it gets.
fn placed(error: Diagnostic, span: &std::ops::Range<usize>) -> Diagnostic {
    if error.span.is_some() { error } else { error.spanning(span.clone()) }
}
