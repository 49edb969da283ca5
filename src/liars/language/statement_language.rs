//! Loads a language of statements, and parses and generates its lines.

use std::ops::Range;
use std::sync::OnceLock;

use pest_meta::ast::RuleType;
use pest_meta::optimizer::OptimizedRule;
use rand::SeedableRng;

use super::built_in::{BuiltInLanguage, parse_english_slot};
use super::meaning::Meaning;
use super::node::{Node, NodeKind};
use super::operand_checker::check_operands;
use super::operand_inventor::OperandInventor;
use super::prose::SlotRule;
use super::rules::{Rules, find_unit, nesting_rule};
use super::simplify::Simplifier;
use super::statements;
use super::unit::Unit;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::migrate::migrate;
use crate::random::Random;
use crate::syntax::{
    Grammar, Inventor, Language, LineParser, MAX_NESTING, ParseFailure, Respeller, SpellingMode,
    Terminal, check_length, find_slips, run_line,
};

/// The tokens of this many lines still fit the cache.
const BATCH_LINES: usize = 16;
/// Shrinking tries this many short statements, the best from so many random lines.
const SHORT_STATEMENTS: usize = 6;
const SHORT_STATEMENT_TRIES: usize = 40;

const SHARE_PREFIX_HELP: &str = "write the prefix once, and give each form only the rest: \
    `compound = _{ \"(\" ~ statement ~ \")\" ~ (and | or | yours) }`";

/// A pest grammar, and a meaning for each of its forms.
pub struct StatementLanguage {
    pub source: Source,
    pub meanings: Vec<Meaning>,
    pub unit: Unit,
    /// Whether neither the grammar nor the meanings were edited.
    pub is_built_in: bool,
    warnings: Vec<Diagnostic>,
    pub(super) parser: LineParser<NodeKind>,
    /// Loaded only when needed: the built-in grammars are compiled into the binary.
    grammar: OnceLock<Grammar>,
    respeller: OnceLock<Respeller>,
    inventor: OnceLock<Inventor>,
}

#[derive(Clone, Default)]
pub struct Parsed {
    pub nodes: Vec<Node>,
    /// The line as the grammar wants it, if it was typed another way.
    pub respelled: Option<String>,
}

impl StatementLanguage {
    pub fn load(source: Source, meanings_source: &Source) -> Result<Self> {
        let migration = migrate(source, meanings_source)?;
        let mut language = Self::compile(migration.grammar.clone(), &migration.meanings)
            .map_err(|error| migration.locate(error))?;
        language.warnings = language.warnings.drain(..).map(|it| migration.locate(it)).collect();
        Ok(language)
    }

    fn compile(source: Source, meanings_source: &Source) -> Result<Self> {
        let mut meanings = Meaning::load_all(meanings_source)?;
        let built_in = BuiltInLanguage::find(&source.text);
        if let Some(built_in) = built_in
            && built_in.meanings == meanings_source.text
        {
            let kind_of = |rule: &str| NodeKind::of_rule(rule, built_in.unit, &meanings);
            let parser = LineParser::compiled(&built_in.compiled, kind_of);
            let language = Self::new(source, meanings, built_in.unit, parser);
            return Ok(Self { is_built_in: true, ..language });
        }

        let grammar = Grammar::load(&source)?;
        let unit = find_unit(&grammar, &source)?;
        for meaning in &mut meanings {
            meaning.is_added = !BuiltInLanguage::has_form(unit, &meaning.name);
        }
        let rules = Rules {
            grammar: &grammar,
            grammar_source: &source,
            unit,
            meanings: &meanings,
            meanings_source,
        };
        rules.check_meanings()?;
        check_operands(&rules)?;
        let kind_of = |rule: &str| rules.kind_of(rule);
        let parser = match built_in {
            Some(built_in) => LineParser::compiled(&built_in.compiled, kind_of),
            None => LineParser::interpreted(&grammar, unit.rule(), kind_of),
        };
        let nesting = nesting_rule(&grammar, unit);
        let warnings = find_slips(&grammar, &source, unit.rule(), nesting);
        Ok(Self { warnings, grammar: grammar.into(), ..Self::new(source, meanings, unit, parser) })
    }

    fn new(
        source: Source,
        meanings: Vec<Meaning>,
        unit: Unit,
        parser: LineParser<NodeKind>,
    ) -> Self {
        Self {
            source,
            meanings,
            unit,
            is_built_in: false,
            warnings: vec![],
            parser,
            grammar: OnceLock::new(),
            respeller: OnceLock::new(),
            inventor: OnceLock::new(),
        }
    }

    /// Parses a line as it is, or else as what it was meant to be. Spans are in `text` either way.
    pub fn parse(&self, text: &str) -> Result<Parsed> {
        check_length(text)?;
        let parsed = match self.parser.parse(text) {
            Ok(nodes) => Ok(Parsed { nodes, respelled: None }),
            Err(ParseFailure::Syntax(_)) => self.parse_respelled(text),
            Err(failure @ (ParseFailure::TooManyCalls | ParseFailure::TooDeep)) => Err(failure),
        };
        let parsed = parsed.map_err(|failure| self.explain(failure, text))?;
        if self.is_too_deep(&parsed.nodes) {
            return Err(self.explain(ParseFailure::TooDeep, text));
        }
        Ok(parsed)
    }

    /// What `parse` gives for each of `lines`, in less time.
    pub fn parse_each(&self, lines: &[&str]) -> impl Iterator<Item = Result<Parsed>> {
        lines.chunks(BATCH_LINES).flat_map(move |batch| {
            // A line this short is within every limit.
            let short = batch.iter().take_while(|line| line.len() <= MAX_NESTING).count();
            let mut batched = self.parser.parse_batch(&batch[..short]).into_iter();
            batch.iter().map(move |line| match batched.next() {
                Some(nodes) => Ok(Parsed { nodes, respelled: None }),
                None => self.parse(line),
            })
        })
    }

    /// The nodes of as much of `text` as a slot of English matches, with the slot's own last.
    pub fn parse_slot(&self, slot: SlotRule, text: &str) -> Result<Option<Vec<Node>>> {
        let parsed = match &self.parser {
            LineParser::Compiled { kinds, .. } => parse_english_slot(slot, text, kinds),
            LineParser::Interpreted { runner, kinds, .. } => {
                run_line(text, || runner.parse(slot.name(), text), |rule| kinds[rule])
            }
        };
        match parsed {
            Ok(nodes) if self.is_too_deep(&nodes) => Err(self.explain(ParseFailure::TooDeep, text)),
            Ok(nodes) => Ok(Some(nodes)),
            Err(ParseFailure::Syntax(_)) => Ok(None),
            Err(failure @ (ParseFailure::TooManyCalls | ParseFailure::TooDeep)) => {
                Err(self.explain(failure, text))
            }
        }
    }

    /// The spans of all statements in a line, from the whole one inwards.
    pub fn statements(&self, text: &str, nodes: &[Node]) -> Vec<Range<usize>> {
        statements::spans(text, nodes, &self.meanings)
    }

    /// The spans of all statements in a line, each with the words that its form shares with others.
    pub fn whole_statements(&self, text: &str, nodes: &[Node]) -> Vec<Range<usize>> {
        let spans = self.statements(text, nodes);
        spans.into_iter().map(|span| statements::with_shared_words(text, span)).collect()
    }

    /// A line of roughly `length` bytes, unless this try made one that does not parse.
    pub fn invent_line(
        &self,
        random: &mut Random,
        names: &[&str],
        length: usize,
    ) -> Option<String> {
        let mut operands = OperandInventor::new(names);
        let line = self.inventor().invent(self.grammar(), random, length, |rule, random| {
            operands.invent(self.built_in_kind(rule)?, random)
        })?;
        let parsed = self.parse(&line).ok()?;
        parsed.respelled.is_none().then_some(line)
    }

    /// A few of the shortest statements, for shrinking.
    pub fn short_statements(&self, names: &[&str]) -> Vec<String> {
        let mut random = Random::seed_from_u64(0);
        let mut short = vec![];
        for _ in 0..SHORT_STATEMENT_TRIES {
            if let Some(line) = self.invent_line(&mut random, names, 0)
                && let Ok(parsed) = self.parse(&line)
                && let Some(innermost) = self.whole_statements(&line, &parsed.nodes).pop()
            {
                short.push(line[innermost].to_owned());
            }
        }
        short.sort_by(|a, b| a.len().cmp(&b.len()).then(a.cmp(b)));
        short.dedup();
        short.truncate(SHORT_STATEMENTS);
        short
    }

    pub(super) fn grammar(&self) -> &Grammar {
        self.grammar
            .get_or_init(|| Grammar::load(&self.source).expect("the built-in grammars are tested"))
    }

    fn inventor(&self) -> &Inventor {
        self.inventor.get_or_init(|| {
            let nesting = nesting_rule(self.grammar(), self.unit);
            Inventor::new(self.grammar(), self.unit.rule(), |rule| rule == nesting)
        })
    }

    fn respeller(&self) -> &Respeller {
        self.respeller.get_or_init(|| {
            Respeller::new(self.grammar(), self.unit.rule(), SpellingMode::Loose, |rule| {
                self.terminal(rule)
            })
        })
    }

    fn built_in_kind(&self, rule: &str) -> Option<NodeKind> {
        let kind = NodeKind::built_in(rule, self.unit)?;
        self.meanings.iter().all(|meaning| meaning.name != rule).then_some(kind)
    }

    /// How respelling treats a rule, unless it is made of phrases.
    fn terminal(&self, rule: &OptimizedRule) -> Option<Terminal> {
        let kind = self.built_in_kind(&rule.name)?;
        let description = kind.description();
        let is_terminal = rule.ty == RuleType::Atomic || description.is_some();
        is_terminal.then_some(Terminal { description, is_name: kind == NodeKind::Player })
    }

    fn parse_respelled(&self, text: &str) -> Result<Parsed, ParseFailure> {
        let respelled = self.respeller().respell(text)?;
        let nodes = respelled.parse(&self.parser, text)?;
        Ok(Parsed { nodes, respelled: (respelled.text != text).then_some(respelled.text) })
    }

    fn is_too_deep(&self, nodes: &[Node]) -> bool {
        nodes.len() > MAX_NESTING && statements::nesting(nodes, &self.meanings) > MAX_NESTING
    }

    fn explain(&self, failure: ParseFailure, text: &str) -> Diagnostic {
        let is_exponential = matches!(failure, ParseFailure::TooManyCalls);
        let error = failure.explain(text, &self.source.name, "statement");
        if is_exponential { error.help(SHARE_PREFIX_HELP) } else { error }
    }
}

impl Language for StatementLanguage {
    fn name(&self) -> &str {
        &self.source.name
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    fn is_prose(&self) -> bool {
        self.unit == Unit::Sentence
    }

    fn check(&self, line: &str) -> Result<Option<String>> {
        Ok(self.parse(line)?.respelled)
    }

    fn invent(&self, random: &mut Random, names: &[&str], length: usize) -> Option<String> {
        self.invent_line(random, names, length)
    }

    fn simplify(&self, line: &str, names: &[&str]) -> Vec<String> {
        let Ok(Parsed { nodes, .. }) = self.parse(line) else { return vec![] };
        let speaker = nodes.iter().find(|node| node.kind == NodeKind::Player);
        let speaker = speaker.map(|node| &line[node.span()]);
        let short = self.short_statements(speaker.as_slice());

        let mut simplifier = Simplifier::new(line);
        simplifier.replace_statements(&self.whole_statements(line, &nodes), &short);
        simplifier.replace_numbers(&nodes);
        simplifier.replace_players(&nodes, names);
        simplifier.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = "Ann: (Bob je lhar) nebo (Lharu je alespon 25).";

    /// Any `edit` to the grammar has it interpreted.
    fn logik(edit: &str) -> StatementLanguage {
        let source = |text| Source { name: "logik".into(), text };
        let grammar = source(include_str!("../../../grammar/logik.pest").to_owned() + edit);
        let meanings = source(include_str!("../../../grammar/logik.toml").to_owned());
        StatementLanguage::load(grammar, &meanings).unwrap()
    }

    #[test]
    fn compiled_batched_and_interpreted_parsers_agree() {
        let compiled = logik("");
        let interpreted = logik("// edited");
        let mut random = Random::seed_from_u64(1);
        let mut invent = || compiled.invent(&mut random, &["Ann", "Bob"], 200).unwrap();
        let lines: Vec<_> = (0..40).map(|_| invent()).collect();
        let lines: Vec<_> = lines.iter().map(String::as_str).collect();

        let each = |language: &StatementLanguage| -> Vec<_> {
            lines.iter().map(|line| language.parse(line).unwrap().nodes).collect()
        };
        let batched: Vec<_> = compiled.parse_each(&lines).map(|it| it.unwrap().nodes).collect();
        assert_eq!(each(&compiled), batched);
        assert_eq!(each(&interpreted), batched);
    }

    #[test]
    fn meanings_with_other_comments_keep_the_compiled_parser() {
        let grammar = Source::new("logik.pest", include_str!("../../../grammar/logik.pest"));
        let stored = include_str!("../../../tests/released/version-2/grammar/logik.toml");
        let language = StatementLanguage::load(grammar, &Source::new("logik.toml", stored));
        assert!(matches!(language.unwrap().parser, LineParser::Compiled { .. }));
    }

    #[test]
    fn a_whole_statement_has_its_brackets_and_shared_words() {
        let language = logik("");
        let spans = language.whole_statements(LINE, &language.parse(LINE).unwrap().nodes);
        let texts: Vec<_> = spans.into_iter().map(|span| &LINE[span]).collect();
        let whole = "(Bob je lhar) nebo (Lharu je alespon 25)";
        assert_eq!(texts, [whole, "Lharu je alespon 25", "Bob je lhar"]);
    }

    #[test]
    fn simplifies_statements_numbers_and_players() {
        let simpler = logik("").simplify(LINE, &["Al", "Ann", "Bob"]);
        for line in ["Ann: Bob je lhar.".into(), LINE.replace("25", "2"), LINE.replace("Bob", "Al")]
        {
            assert!(simpler.contains(&line), "{line}");
        }
        assert!(simpler.iter().all(|line| (line.len(), line.as_str()) < (LINE.len(), LINE)));
    }

    #[test]
    fn check_gives_the_spelling_only_if_it_differs() {
        assert_eq!(logik("").check(LINE).unwrap(), None);
        assert_eq!(logik("").check("ann :bob je lhář").unwrap().unwrap(), "Ann: Bob je lhar.");
    }
}
