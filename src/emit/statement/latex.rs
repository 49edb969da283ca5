//! The table of operators for mathematics in LaTeX, which has brackets only where they are needed.

use crate::emit::printer::Precedence::{Atom, Operation, Product, Sum};
use crate::emit::printer::{Notation, Operators};

const fn relation(pattern: &'static str) -> Notation {
    Notation::new(pattern, Operation, &[])
}

pub const OPERATORS: Operators = Operators {
    or: Notation::operator(r"$1 \lor $2"),
    and: Notation::operator(r"$1 \land $2"),
    equal: relation("$1 = $2"),
    unequal: relation(r"$1 \ne $2"),
    less: relation("$1 < $2"),
    at_most: relation(r"$1 \le $2"),
    greater: relation("$1 > $2"),
    at_least: relation(r"$1 \ge $2"),
    add: Notation::new("$1 + $2", Sum, &[Sum, Sum]),
    subtract: Notation::new("$1 - $2", Sum, &[Sum, Product]),
    multiply: Notation::new(r"$1 \cdot $2", Product, &[Product, Product]),
    divide: Notation::new(r"\lfloor $1 / $2 \rfloor", Atom, &[Product, Atom]),
    remainder: Notation::new(r"$1 \bmod $2", Sum, &[Product, Atom]),
    power: Notation::new("{$1}^{$2}", Product, &[Atom]),
    min: Notation::call(r"\min($1, $2)"),
    max: Notation::call(r"\max($1, $2)"),
    gcd: Notation::call(r"\gcd($1, $2)"),
    choice: Notation::call(r"($2 \text{ if } $1 \text{, else } $3)"),
};

/// A number minus something. The number has a blank after it, or is left out if it is zero.
pub const FROM_NUMBER: Notation = Notation::new("$1-$2", Sum, &[Sum, Product]);
/// A spec's `/` and `%` where an operand may be negative, so that they are no floor and no modulus.
pub const TRUNCATED: Notation =
    Notation::new(r"\operatorname{trunc}($1 / $2)", Atom, &[Product, Atom]);
pub const SIGNED_REMAINDER: Notation =
    Notation::new(r"$1 - $2 \cdot \operatorname{trunc}($1 / $2)", Sum, &[Product, Atom]);
/// An absolute value or a length.
pub const SIZE: Notation = Notation::call("|$1|");
pub const IS_PRIME: Notation = Notation::call(r"($1 \text{ is prime})");
pub const PREVIOUS: Notation = Notation::call("$1_{$2 - 1}");

pub const IN_RANGE: Notation = relation(r"$1 \in \{$2, \ldots, $3\}");
pub const IN_LIST: Notation = Notation::new(r"$1 \in $2", Operation, &[Atom, Atom]);
/// It takes the name of the fold, what it runs over, and the body.
pub const FOLD: Notation = Notation::new(r"\$1_{$2} $3", Sum, &[Atom, Operation, Product]);
/// It takes what it runs over, and the condition.
pub const COUNT: Notation = Notation::new(r"\#\{$1 : $2\}", Sum, &[]);
