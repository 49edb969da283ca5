//! What a form means: a table of the meanings file, type-checked.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::Spanned;

use crate::diagnostic::{Diagnostic, Result, Source, quoted};
use crate::expr::{Expr, ExprKind, Op};

const FUNCTIONS: [&str; 7] = ["honest", "is_false", "may_say", "count", "size", "min", "max"];
const TYPES: [Type; 5] = [Type::Number, Type::Player, Type::Players, Type::Role, Type::Statement];

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct MeaningFile {
    takes: Option<Spanned<String>>,
    true_if: Spanned<String>,
    false_if: Option<Spanned<String>>,
    #[serde(default)]
    phrases: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Number,
    Player,
    Players,
    Role,
    Statement,
}

impl Type {
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Player => "player",
            Self::Players => "players",
            Self::Role => "role",
            Self::Statement => "statement",
        }
    }
}

pub struct Meaning {
    pub name: String,
    /// Where its `takes` is, or else its name.
    pub span: Range<usize>,
    pub takes: Vec<(String, Type)>,
    pub true_if: Claim,
    pub false_if: Option<Claim>,
    /// Ways to say it in a new puzzle, with `{operand}` for each operand.
    pub phrases: Vec<String>,
}

/// The position of an operand in `takes`.
type Slot = usize;

/// An operand of type `players`, or `None` for everyone.
pub type Crowd = Option<Slot>;

/// What holds under some assignments and not under others.
pub enum Claim {
    Constant(bool),
    True(Slot),
    False(Slot),
    Honest(Slot),
    Truthful(Slot),
    SamePlayer(Slot, Slot),
    MaySay(Slot, Slot),
    Not(Box<Claim>),
    Join(Op, Box<Claim>, Box<Claim>),
    Compare(Comparison),
}

pub struct Comparison {
    pub op: Op,
    pub sides: [Amount; 2],
    /// The groups whose honest members it counts.
    pub counts: Vec<Crowd>,
}

impl Comparison {
    pub const MAX_COUNTS: usize = 4;
}

pub enum Amount {
    Constant(i128),
    Operand(Slot),
    Size(Crowd),
    /// The members of a group that are honest, or have the given role. `count` indexes `counts`.
    Count {
        count: usize,
        crowd: Crowd,
        role: Option<Slot>,
    },
    Binary(Op, Box<Amount>, Box<Amount>),
}

pub fn load(source: &Source) -> Result<Vec<Meaning>> {
    let tables: BTreeMap<Spanned<String>, MeaningFile> = source.parse_toml()?;
    let meaning = |(name, file): (Spanned<String>, MeaningFile)| {
        let takes = file
            .takes
            .as_ref()
            .map(|text| operands(text.get_ref()).map_err(|error| source.within(text, error)));
        let takes = takes.transpose()?.unwrap_or_default();
        let claim = |text: &Spanned<String>| {
            Expr::parse(text.get_ref())
                .and_then(|expr| Checker(&takes).claim(&expr))
                .map_err(|error| source.within(text, error))
        };
        let (true_if, false_if) =
            (claim(&file.true_if)?, file.false_if.as_ref().map(claim).transpose()?);
        let span = file.takes.map_or(name.span(), |text| text.span());
        Ok(Meaning {
            name: name.into_inner(),
            span,
            takes,
            true_if,
            false_if,
            phrases: file.phrases,
        })
    };
    tables.into_iter().map(meaning).collect()
}

fn operands(text: &str) -> Result<Vec<(String, Type)>> {
    let mut takes: Vec<(String, Type)> = vec![];
    for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        let start = text.find(item).unwrap_or(0);
        let error =
            |message: String| Diagnostic::usage(message).spanning(start..start + item.len());
        let Some((name, kind)) =
            item.split_once(':').map(|(name, kind)| (name.trim(), kind.trim()))
        else {
            return Err(error("an operand is a name and a type, as in `v: statement`".into()));
        };
        let Some(&kind) = TYPES.iter().find(|known| known.name() == kind) else {
            return Err(error(format!("unknown type {}", quoted(kind)))
                .suggest(kind, TYPES.map(Type::name))
                .help("the types are number, player, players, role and statement"));
        };
        if takes.iter().any(|(earlier, _)| earlier == name) {
            return Err(error(format!("two operands are called {}", quoted(name))));
        }
        takes.push((name.into(), kind));
    }
    Ok(takes)
}

struct Checker<'a>(&'a [(String, Type)]);

impl Checker<'_> {
    fn operand(&self, expr: &Expr) -> Option<(Slot, Type)> {
        let ExprKind::Name(name, indices) = &expr.kind else { return None };
        let slot = self.0.iter().position(|(known, _)| known == name && indices.is_empty())?;
        Some((slot, self.0[slot].1))
    }

    fn slot(&self, expr: &Expr, wanted: Type) -> Result<Slot> {
        match self.operand(expr) {
            Some((slot, kind)) if kind == wanted => Ok(slot),
            _ => Err(self.mismatch(expr, &format!("an operand of type `{}`", wanted.name()))),
        }
    }

    fn mismatch(&self, expr: &Expr, wanted: &str) -> Diagnostic {
        match (&expr.kind, self.operand(expr)) {
            (ExprKind::Name(name, _), Some((_, kind))) => {
                let error = expr.error(format!("expected {wanted}, but `{name}` is of type `{}`", kind.name()));
                if kind == Type::Player { error.help(format!("its role is `honest({name})`")) } else { error }
            }
            (ExprKind::Name(name, _), None) if name != "everyone" => expr
                .error(format!("`{name}` is not one of the operands in `takes`"))
                .suggest(name, self.0.iter().map(|(name, _)| name.as_str()).chain(["everyone"])),
            (ExprKind::Call(name, _), _) if !FUNCTIONS.contains(&name.as_str()) => {
                expr.error(format!("unknown function `{name}`")).suggest(name, FUNCTIONS).help(format!("the functions are {}", FUNCTIONS.join(", ")))
            }
            (ExprKind::Call(..), _) => expr
                .error(format!("expected {wanted}"))
                .help("conditions are `honest(h)`, `is_false(v)` and `may_say(h, v)`; numbers are `count(group)` and `size(group)`"),
            _ => expr.error(format!("expected {wanted}")),
        }
    }

    fn claim(&self, expr: &Expr) -> Result<Claim> {
        Ok(match (&expr.kind, self.operand(expr)) {
            (_, Some((slot, Type::Statement))) => Claim::True(slot),
            (_, Some((slot, Type::Role))) => Claim::Truthful(slot),
            (ExprKind::Name(name, _), None) if name == "true" || name == "false" => {
                Claim::Constant(name == "true")
            }
            (ExprKind::Not(inner), _) => Claim::Not(Box::new(self.claim(inner)?)),
            (ExprKind::Call(name, arguments), _) => match (name.as_str(), &arguments[..]) {
                ("honest", [h]) => Claim::Honest(self.slot(h, Type::Player)?),
                ("is_false", [v]) => Claim::False(self.slot(v, Type::Statement)?),
                ("may_say", [h, v]) => {
                    Claim::MaySay(self.slot(h, Type::Player)?, self.slot(v, Type::Statement)?)
                }
                _ => return Err(self.mismatch(expr, "a condition")),
            },
            (ExprKind::Binary(op, left, right), _) if op.is_logical() || op.is_comparison() => {
                self.relation(*op, left, right)?
            }
            _ => return Err(self.mismatch(expr, "a condition")),
        })
    }

    fn relation(&self, op: Op, left: &Expr, right: &Expr) -> Result<Claim> {
        let is_equality = matches!(op, Op::Equal | Op::Unequal);
        if let (true, Some((a, Type::Player))) = (is_equality, self.operand(left)) {
            let same = Claim::SamePlayer(a, self.slot(right, Type::Player)?);
            return Ok(if op == Op::Equal { same } else { Claim::Not(Box::new(same)) });
        }
        if op.is_logical() || is_equality && !self.is_amount(left) {
            return Ok(Claim::Join(op, Box::new(self.claim(left)?), Box::new(self.claim(right)?)));
        }
        let mut counts = vec![];
        let sides = [self.amount(left, &mut counts)?, self.amount(right, &mut counts)?];
        if counts.len() > Comparison::MAX_COUNTS {
            return Err(right.error(format!(
                "one comparison can count at most {} groups",
                Comparison::MAX_COUNTS
            )));
        }
        Ok(Claim::Compare(Comparison { op, sides, counts }))
    }

    fn is_amount(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Call(name, _) => matches!(name.as_str(), "count" | "size" | "min" | "max"),
            ExprKind::Binary(op, ..) => !op.is_logical() && !op.is_comparison(),
            kind => {
                matches!(kind, ExprKind::Number { .. })
                    || matches!(self.operand(expr), Some((_, Type::Number)))
            }
        }
    }

    fn amount(&self, expr: &Expr, counts: &mut Vec<Crowd>) -> Result<Amount> {
        let mut binary = |op, a, b| {
            Ok(Amount::Binary(
                op,
                Box::new(self.amount(a, counts)?),
                Box::new(self.amount(b, counts)?),
            ))
        };
        match (&expr.kind, self.operand(expr)) {
            (_, Some((slot, Type::Number))) => Ok(Amount::Operand(slot)),
            (&ExprKind::Number { digits, places: 0 }, _) => Ok(Amount::Constant(digits)),
            (ExprKind::Binary(Op::Power, ..), _) => {
                Err(expr.error("a meaning cannot use `^`, since numbers have any length"))
            }
            (ExprKind::Binary(op, a, b), _) if self.is_amount(expr) => binary(*op, a, b),
            (ExprKind::Call(name, arguments), _) => match (name.as_str(), &arguments[..]) {
                ("min", [a, b]) => binary(Op::Min, a, b),
                ("max", [a, b]) => binary(Op::Max, a, b),
                ("size", [group]) => self.crowd(group).map(Amount::Size),
                ("count", [group, role @ ..]) if role.len() <= 1 => {
                    let role = role.first().map(|role| self.slot(role, Type::Role)).transpose()?;
                    let crowd = self.crowd(group)?;
                    let count =
                        counts.iter().position(|&known| known == crowd).unwrap_or_else(|| {
                            counts.push(crowd);
                            counts.len() - 1
                        });
                    Ok(Amount::Count { count, crowd, role })
                }
                _ => Err(self.mismatch(expr, "a whole number")),
            },
            _ => Err(self.mismatch(expr, "a whole number")),
        }
    }

    fn crowd(&self, expr: &Expr) -> Result<Crowd> {
        match &expr.kind {
            ExprKind::Name(name, _) if name == "everyone" => Ok(None),
            _ => self.slot(expr, Type::Players).map(Some),
        }
    }
}
