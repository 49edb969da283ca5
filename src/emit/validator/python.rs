//! The text of a validator: its template of statements, and its table of expressions.
//!
//! The functions that they name are in `runtime.py`.

use minijinja::Value;

use crate::emit::printer::Precedence::{Atom, Conditional, Operation};
use crate::emit::printer::{Folds, Notation, Operators};
use crate::template_file::TemplateFile;

pub static TEMPLATE: TemplateFile = TemplateFile::new(include_str!("validator.jinja"));

/// The text of a macro in the template.
pub fn python(name: &str, arguments: &[Value]) -> String {
    TEMPLATE.call(name, arguments)
}

/// A string literal of Python.
pub fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn literals(words: &[String]) -> Vec<String> {
    words.iter().map(|word| literal(word)).collect()
}

/// An operator that is written as a call, and that has brackets round it as other operators do.
const fn function(pattern: &'static str) -> Notation {
    Notation::new(pattern, Operation, &[])
}

pub const OPERATORS: Operators = Operators {
    or: Notation::operator("$1 or $2"),
    and: Notation::operator("$1 and $2"),
    divide: function("divide($1, $2)"),
    remainder: function("remainder($1, $2)"),
    power: function("power($1, $2)"),
    min: function("min($1, $2)"),
    max: function("max($1, $2)"),
    choice: Notation::new("$2 if $1 else $3", Conditional, &[Atom; 3]),
    ..Operators::C
};

/// For where the left operand may be excused, which leaves the right one to decide.
pub const EXCUSABLE_OPERATORS: Operators = Operators {
    or: function("decided(True, lambda: $1, lambda: $2)"),
    and: function("decided(False, lambda: $1, lambda: $2)"),
    ..OPERATORS
};

/// For integers of any length.
pub const BIG_OPERATORS: Operators = Operators {
    divide: Notation::call("divide($1, $2)"),
    remainder: Notation::call("remainder($1, $2)"),
    power: Notation::call("power($1, $2)"),
    min: Notation::call("min($1, $2)"),
    max: Notation::call("max($1, $2)"),
    ..OPERATORS
};

/// Each takes the counter, what it runs over, and the body.
pub const FOLDS: Folds = Folds {
    all: Notation::call("all($3 for $1 in $2)"),
    any: Notation::call("any($3 for $1 in $2)"),
    sum: Notation::call("sum($3 for $1 in $2)"),
    min: Notation::call("extreme(min, ($3 for $1 in $2))"),
    max: Notation::call("extreme(max, ($3 for $1 in $2))"),
};

/// For where the body may be excused.
pub const EXCUSABLE_FOLDS: Folds = Folds {
    all: Notation::call("quantified(False, lambda $1: $3, $2)"),
    any: Notation::call("quantified(True, lambda $1: $3, $2)"),
    sum: Notation::call("sum(numbers(lambda $1: $3, $2))"),
    min: Notation::call("extreme(min, (numbers(lambda $1: $3, $2)))"),
    max: Notation::call("extreme(max, (numbers(lambda $1: $3, $2)))"),
};

pub const RANGE: Notation = Notation::call("counters($1, $2)");
/// Rejects the input if a result needs more than 128 bits.
pub const EXACT: Notation = function("exact($1)");

pub const LENGTH: Notation = Notation::call("len($1)");
pub const LAST_POSITION: Notation = Notation::call("(len($1) - 1)");
pub const ITEM: Notation = Notation::call("at($1, $2)");
/// It takes a grid, its width, a row and a column.
pub const CELL: Notation = Notation::call("cell($1, $2, $3, $4)");
/// The item before the one that a loop is at, the last but one, and the last.
pub const BEFORE_INDEX: Notation = Notation::call("before($1, index)");
pub const BEFORE_LAST: Notation = Notation::call("before($1, len($1) - 1)");
pub const BEFORE_END: Notation = Notation::call("before($1, len($1))");

pub const CHARACTER_CODE: Notation = Notation::call("ord($1)");
pub const INTEGER: Notation = Notation::call("big($1)");
pub const IS_PRIME: Notation = Notation::call("is_prime($1)");
pub const IS_KEYWORD: Notation = function("isinstance($1, str)");
pub const UNLESS_KEYWORD: Notation = Notation::call("number($1)");
