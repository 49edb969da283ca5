//! Splits a statement into sections, and those into format blocks and sentences.

use std::mem::take;

use super::block::{BlockLine, with_bare_subscripts};

const INPUT_HEADINGS: &str = "input 入力 indata";
const CONSTRAINT_HEADINGS: &str = "constraints constraint limits restrictions 制約";
const OUTPUT_HEADINGS: &str = "output 出力 utdata";
const OTHER_HEADINGS: &str = "sample example examples note notes scoring subtasks grading points \
    explanation interaction partial problem 入力例 出力例 部分点 問題文 poängsättning";

#[derive(Clone, Copy, PartialEq)]
pub enum SectionKind {
    Input,
    Constraints,
    Output,
    Other,
}

pub struct StatementSection<'a> {
    pub topic: SectionKind,
    lines: Vec<&'a str>,
}

/// A sentence, or a line of a format block.
pub struct SectionLine {
    pub text: String,
    /// How far its item of a list is indented, if it is in one.
    pub indent: Option<usize>,
}

/// With no heading for the input or the constraints, the text before any other stands for them.
pub fn sections(text: &str) -> Vec<StatementSection<'_>> {
    let mut sections = vec![StatementSection { topic: SectionKind::Other, lines: vec![] }];
    for line in text.lines().map(str::trim_end) {
        if let Some(topic) = heading(line) {
            sections.push(StatementSection { topic, lines: vec![] });
        } else if let Some(section) = sections.last_mut() {
            section.lines.extend((!line.trim_start().starts_with(['%', '@'])).then_some(line));
        }
    }
    if !sections.iter().any(StatementSection::is_on_input) {
        sections[0].topic = SectionKind::Input;
    }
    sections
}

pub fn heading(line: &str) -> Option<SectionKind> {
    let line = line.to_lowercase().replace("@{keyword.", "");
    let words: Vec<_> =
        line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_among = |word: &str, headings: &str| headings.split(' ').any(|heading| heading == word);
    let is_sentence = line.trim_end().ends_with('.') || line.contains(['≤', '<', '=', '_']);
    match words[..] {
        _ if is_sentence && words.len() > 1 => None,
        [word] | [word, "format" | "specification" | "data"] if is_among(word, INPUT_HEADINGS) => {
            Some(SectionKind::Input)
        }
        [word] | ["input", word] if is_among(word, CONSTRAINT_HEADINGS) => {
            Some(SectionKind::Constraints)
        }
        _ if is_sentence => None,
        [word] | [word, _] if is_among(word, OUTPUT_HEADINGS) => Some(SectionKind::Output),
        [word] | [word, _] if is_among(word, OTHER_HEADINGS) => Some(SectionKind::Other),
        _ => None,
    }
}

impl StatementSection<'_> {
    pub fn is_on_input(&self) -> bool {
        matches!(self.topic, SectionKind::Input | SectionKind::Constraints)
    }

    /// Its format blocks, and its sentences. Only the first block of a statement is a format by itself,
    /// so the lines of the others are among the sentences too.
    pub fn split(&self, mut has_block: bool) -> (Vec<Vec<BlockLine>>, Vec<SectionLine>) {
        let mut blocks = vec![];
        let mut block = vec![];
        let mut paragraphs: Vec<SectionLine> = vec![];
        let mut is_open = false;
        for &whole in &self.lines {
            let item = whole
                .trim_start()
                .strip_prefix(['-', '*', '•'])
                .and_then(|it| it.strip_prefix(' '));
            let line = item.unwrap_or(whole).trim();
            let open =
                paragraphs.last_mut().filter(|_| is_open && item.is_none() && !line.is_empty());
            let row = BlockLine::parse(line.trim_matches('`'))
                .filter(|_| self.topic == SectionKind::Input && item.is_none());
            let row = row.filter(|row| !(block.is_empty() && row.is_ellipsis()));
            is_open = !line.is_empty();
            match (open, row) {
                (Some(open), row) if goes_on(&open.text, line, row.is_some()) => {
                    open.text += &format!(" {line}")
                }
                (_, Some(row)) => {
                    paragraphs.extend(
                        (has_block && !row.is_ellipsis())
                            .then(|| SectionLine { text: line.into(), indent: None }),
                    );
                    block.push(row);
                    is_open = false;
                }
                (_, None) if line.is_empty() => {}
                (_, None) => {
                    has_block |= !block.is_empty();
                    blocks.extend((!block.is_empty()).then(|| take(&mut block)));
                    let indent = item.map(|_| whole.len() - whole.trim_start().len());
                    paragraphs.push(SectionLine { text: line.into(), indent });
                }
            }
        }
        blocks.extend((!block.is_empty()).then_some(block));
        (
            blocks.into_iter().map(with_bare_subscripts).collect(),
            paragraphs.iter().flat_map(sentences).collect(),
        )
    }
}

/// Whether a line goes on with the sentence before it. `is_row` tells that it could be a line of a format block.
fn goes_on(before: &str, line: &str, is_row: bool) -> bool {
    let is_word = |text: &str| text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_lowercase());
    let last = before.rsplit(' ').next().unwrap_or_default();
    let ends_in_word =
        is_word(last) || ["a", "A", "The", "Each", "All", "If", "It"].contains(&last);
    if before.rfind('(') > before.rfind(')') {
        return true;
    }
    if is_row {
        return ends_in_word && line.starts_with(char::is_lowercase);
    }
    ends_in_word
        || before.ends_with([',', '≤', '<', '(', '*', '+', '='])
        || line.starts_with(['(', '≤', '<', '*', ','])
        || line.split([' ', ',', '.']).next().is_some_and(is_word)
}

fn sentences(paragraph: &SectionLine) -> Vec<SectionLine> {
    let words: Vec<_> = paragraph.text.split_whitespace().collect();
    let mut sentences = vec![String::new()];
    for (at, word) in words.iter().enumerate() {
        let sentence = sentences.last_mut().expect("there is always one");
        let rest = words[at + 1..].join(" ");
        // The range in "… letters. (1 ≤ i ≤ n)" belongs to the sentence before it.
        let has_range =
            rest.starts_with('(') && rest.ends_with(')') && rest.contains(['≤', '<', '=']);
        let is_end = word.ends_with('.')
            && !word.ends_with("..")
            && sentence.matches('(').count() + word.matches('(').count()
                <= sentence.matches(')').count() + word.matches(')').count();
        *sentence += if sentence.is_empty() { "" } else { " " };
        *sentence += if is_end && has_range { &word[..word.len() - 1] } else { word };
        if is_end && !has_range && !rest.is_empty() {
            sentences.push(String::new());
        }
    }
    sentences.into_iter().map(|text| SectionLine { text, indent: paragraph.indent }).collect()
}
