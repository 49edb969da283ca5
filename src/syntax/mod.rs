//! A pest grammar: loading, checking, parsing and generating text.

mod built_in_rule;
mod composer;
mod cost;
mod derivations;
mod expected;
mod failure;
mod fold;
mod grammar;
mod grammar_runner;
mod guard;
mod inventor;
mod language;
mod line_parser;
mod linked_expr;
mod phrase;
mod plain_language;
mod respeller;
mod rule_match;
mod rule_outline;
mod screen;
mod slips;
mod wordings;

pub use derivations::{Derivation, Derivations, RuleText};
pub use failure::{MAX_LENGTH, MAX_NESTING, ParseFailure, check_length};
pub use fold::fold;
pub use grammar::{Grammar, parse_rules};
pub use inventor::Inventor;
pub use language::Language;
pub use line_parser::{CompiledGrammar, LineParser, run_batch, run_line};
pub use plain_language::PlainLanguage;
pub use respeller::{Respeller, SpellingMode, Terminal};
pub use rule_match::RuleMatch;
pub use slips::find_slips;
