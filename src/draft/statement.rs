//! The parts of a statement.

use regex::Regex;

use super::block::BlockLine;
use super::forms::FORMS;
use super::plain_text::plain;
use super::query_form::QueryForm;
use super::sections::{SectionKind, SectionLine, sections};
use super::sentence::StatedSentence;

/// A line with one of these starts the limits of subtasks.
const SUBTASKS: &str = r"(?i-u)\d+ ?%? (?:points|of the (?:test|point))|subtask|test group";
/// Further sentences on the input are not read.
const MAX_SENTENCES: usize = 200;

#[derive(Default)]
pub struct Statement {
    /// The format blocks. Later ones tell what stands in the first for a case or a query.
    pub blocks: Vec<Vec<BlockLine>>,
    /// Those of the sections on the input and the constraints, and then the promises of the others.
    pub sentences: Vec<StatedSentence>,
    /// All other sentences.
    pub remarks: Vec<(SectionKind, String)>,
    pub forms: Vec<QueryForm>,
    /// Whether it speaks of test cases.
    pub has_cases: bool,
    /// Whether it speaks of directed edges.
    pub is_directed: bool,
}

impl Statement {
    pub fn new(text: &str) -> Self {
        let text = plain(text);
        let has_powers = text.contains("10^") || text.contains("2^");
        let mut sections = sections(&text);
        sections.sort_by_key(|section| !section.is_on_input());
        let mut statement = Self::default();
        let subtasks = Regex::new(SUBTASKS).expect("the pattern is sound");
        for section in sections {
            let (blocks, lines) = section.split(!statement.blocks.is_empty());
            statement.blocks.extend(blocks);
            // The sentences that end in a colon and still have their lists open.
            let mut leads: Vec<(Option<usize>, usize)> = vec![];
            let mut is_of_subtask = false;
            for SectionLine { text, indent } in lines {
                leads.retain(|&(own, _)| own < indent);
                if !section.is_on_input() && leads.is_empty() && !is_promise(&text) {
                    statement.forms.extend(QueryForm::find(&text, None));
                    statement.remarks.push((section.topic, text));
                    continue;
                }
                let number = statement.sentences.len();
                is_of_subtask |= section.is_on_input() && subtasks.is_match(&text);
                let mut sentence = if is_of_subtask || number >= MAX_SENTENCES {
                    StatedSentence { text, is_of_subtask: true, ..StatedSentence::default() }
                } else {
                    StatedSentence::read(&text, has_powers)
                };
                sentence.lead = leads.last().map(|it| it.1);
                leads.extend(sentence.text.ends_with(':').then_some((indent, number)));
                if section.topic == SectionKind::Input {
                    statement.forms.extend(QueryForm::find(&sentence.text, Some(number)));
                } else {
                    sentence.drop_descriptions();
                }
                if !section.is_on_input() {
                    sentence.hints.clear();
                }
                statement.sentences.push(sentence);
            }
        }
        let on_input = || {
            statement.sentences.iter().map(|it| &it.text).chain(
                statement.remarks.iter().filter(|it| it.0 == SectionKind::Output).map(|it| &it.1),
            )
        };
        statement.has_cases = text.contains("case_")
            || on_input().any(|it| it.contains("test case") || it.contains("testcase"));
        let is_directed = statement.texts().any(|it| FORMS.has_mark(&["directed_mark"], it));
        Self { is_directed, ..statement }
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        self.sentences.iter().map(|it| &it.text).chain(self.remarks.iter().map(|it| &it.1))
    }
}

fn is_promise(text: &str) -> bool {
    FORMS.has_mark(&["promise_mark"], text) && !FORMS.has_mark(&["proof_mark"], text)
}
