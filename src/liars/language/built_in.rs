//! The built-in languages, whose grammars are compiled into the binary.

use pest::Parser as _;

use super::node::{Node, NodeKind};
use super::prose::SlotRule;
use super::unit::Unit;
use crate::syntax::{CompiledGrammar, ParseFailure, run_batch, run_line};

pub struct BuiltInLanguage {
    grammar: &'static str,
    pub meanings: &'static str,
    pub unit: Unit,
    pub compiled: CompiledGrammar<NodeKind>,
}

impl BuiltInLanguage {
    /// The one whose grammar has just this text.
    pub fn find(grammar: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.grammar == grammar)
    }

    /// Whether the built-in language of this unit has a form of this name.
    pub fn has_form(unit: Unit, name: &str) -> bool {
        let heading = format!("[{name}]");
        let mut languages = LANGUAGES.iter().filter(|language| language.unit == unit);
        languages.any(|language| language.meanings.lines().any(|line| line == heading))
    }
}

mod logik {
    #[derive(pest_derive::Parser)]
    #[grammar = "grammar/logik.pest"]
    #[grammar_inline = r#"batch = _{ (batched ~ "\n")* }  batched = { speech }"#]
    pub struct LogikParser;
}

mod knights {
    #[derive(pest_derive::Parser)]
    #[grammar = "grammar/knights.pest"]
    pub struct KnightsParser;
}

/// A macro, since each derived parser has its own type `Rule`.
macro_rules! language {
    ($name:ident, $parser:ident, $start:ident, $unit:expr, $parse_batch:expr) => {{
        use $name::{Rule, $parser};
        BuiltInLanguage {
            grammar: include_str!(concat!("../../../grammar/", stringify!($name), ".pest")),
            meanings: include_str!(concat!("../../../grammar/", stringify!($name), ".toml")),
            unit: $unit,
            compiled: CompiledGrammar {
                rules: || {
                    let rules = Rule::all_rules().iter();
                    rules.map(|&rule| (rule as usize, format!("{rule:?}"))).collect()
                },
                parse: |text, kinds| {
                    let kind_of = |rule| *kinds.get(rule as usize)?;
                    run_line(text, || $parser::parse(Rule::$start, text), kind_of)
                },
                parse_batch: $parse_batch,
            },
        }
    }};
}

const LANGUAGES: &[BuiltInLanguage] = &[
    language!(logik, LogikParser, line, Unit::Line, logik_batch),
    language!(knights, KnightsParser, sentence, Unit::Sentence, |_, _| vec![]),
];

/// Reads from the start of `text` with the compiled English grammar.
pub fn parse_english_slot(
    slot: SlotRule,
    text: &str,
    kinds: &[Option<NodeKind>],
) -> Result<Vec<Node>, ParseFailure> {
    let rule = match slot {
        SlotRule::Statement => knights::Rule::statement_slot,
        SlotRule::Speakers => knights::Rule::speakers_slot,
        SlotRule::Group => knights::Rule::group_slot,
        SlotRule::People => knights::Rule::people_slot,
        SlotRule::Person => knights::Rule::person_slot,
        SlotRule::Predicate => knights::Rule::predicate_slot,
        SlotRule::Role => knights::Rule::role_slot,
        SlotRule::Prize => knights::Rule::prize_slot,
        SlotRule::Proposition => knights::Rule::proposition_slot,
        SlotRule::Number => knights::Rule::number_slot,
        SlotRule::Says => knights::Rule::says_slot,
    };
    run_line(text, || knights::KnightsParser::parse(rule, text), |rule| *kinds.get(rule as usize)?)
}

fn logik_batch(lines: &[&str], kinds: &[Option<NodeKind>]) -> Vec<Vec<Node>> {
    run_batch::<logik::LogikParser, _, _>(logik::Rule::batch, lines, |rule| {
        *kinds.get(rule as usize)?
    })
}
