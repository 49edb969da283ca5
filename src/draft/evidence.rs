//! What the samples show of each field.

use super::format::{DraftFieldId, Format, LineItem};
use super::sample_cursor::{Observer, SampleCursor};

/// How many of a field's values are compared with the earlier fields. Validation checks the rest.
const COMPARED: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    Int,
    /// An integer with zeros that fill it to two digits.
    Padded,
    BigInt,
    /// A decimal number, with the fewest and the most decimals that were seen.
    Decimal(usize, usize),
    Word,
    Text,
}

pub struct Evidence<'a> {
    pub tokens: Vec<&'a str>,
    pub kind: TokenKind,
    /// An earlier single value that it reaches but never passes.
    pub ceiling: Option<DraftFieldId>,
    /// An earlier single value that is always its length.
    pub length: Option<DraftFieldId>,
    /// The same, if there is reason to take the values for the rows of a grid.
    pub width: Option<DraftFieldId>,
}

/// What reading the samples by a format gives.
#[derive(Default)]
pub struct SampleReading<'a> {
    tokens: Vec<Vec<&'a str>>,
    /// For each value of each field, the values that the earlier fields had then.
    contexts: Vec<Vec<Vec<Option<i128>>>>,
    glued: Vec<DraftFieldId>,
    /// The samples with just the spaces and lines of the format.
    pub texts: Vec<String>,
}

impl<'a> Observer<'a> for SampleReading<'a> {
    fn value(&mut self, id: DraftFieldId, token: &'a str, cursor: &SampleCursor) {
        self.tokens[id].push(token);
        if self.contexts[id].len() < COMPARED {
            self.contexts[id].push((0..id).map(|earlier| cursor.number(earlier)).collect());
        }
    }

    fn glued(&mut self, id: DraftFieldId) {
        self.glued.push(id);
    }

    fn line(&mut self, tokens: &[&str]) {
        if let Some(text) = self.texts.last_mut() {
            *text += &(tokens.join(" ") + "\n");
        }
    }
}

impl TokenKind {
    pub fn is_string(self) -> bool {
        matches!(self, Self::Word | Self::Text)
    }

    pub fn of(tokens: &[&str]) -> Self {
        let is_digits =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let places = |token: &&str| {
            let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
            let digits = whole.strip_prefix('-').unwrap_or(whole);
            let is_plain =
                is_digits(digits) && (digits == "0" || !digits.starts_with('0')) && *token != "-0";
            (is_plain && (is_digits(fraction) || whole == *token)).then_some(fraction.len())
        };
        let Some(all) = tokens.iter().map(places).collect::<Option<Vec<_>>>() else {
            return if tokens.iter().all(|it| it.len() == 2 && is_digits(it)) {
                Self::Padded
            } else {
                Self::Word
            };
        };
        let longest =
            tokens.iter().map(|token| token.find('.').unwrap_or(token.len())).max().unwrap_or(0);
        match (all.iter().min(), all.iter().max()) {
            (Some(&least), Some(&most @ 1..)) if most + longest <= 18 => Self::Decimal(least, most),
            (_, Some(1..)) => Self::Word,
            _ if tokens.iter().all(|token| token.parse::<i64>().is_ok()) => Self::Int,
            _ => Self::BigInt,
        }
    }
}

impl<'a> SampleReading<'a> {
    /// The error is the sample and the line at which the format stops fitting.
    pub fn new(format: &Format, samples: &'a [Vec<Vec<&'a str>>]) -> Result<Self, (usize, usize)> {
        let fields = format.fields.len();
        let mut reading = Self {
            tokens: vec![vec![]; fields],
            contexts: vec![vec![]; fields],
            ..Self::default()
        };
        for (number, lines) in samples.iter().enumerate() {
            let mut cursor = SampleCursor::new(lines);
            reading.texts.push(String::new());
            if cursor.read(&format.nodes, &mut reading).is_none() || !cursor.is_at_end() {
                return Err((number, cursor.line));
            }
        }
        Ok(reading)
    }

    /// What the samples show of each field. Also marks the format's rows that have no spaces.
    pub fn evidence(&self, format: &mut Format) -> Vec<Evidence<'a>> {
        let places = format.places();
        let mut all: Vec<Evidence> = vec![];
        for (id, tokens) in self.tokens.iter().enumerate() {
            let values = || tokens.iter().zip(&self.contexts[id]);
            let singles = || {
                (0..id).filter(|&other| {
                    !places[other].is_listed() && all[other].kind == TokenKind::Int
                })
            };
            let length = singles().rfind(|&other| {
                tokens.iter().any(|token| token.len() > 1)
                    && values().all(|(token, context)| context[other] == Some(token.len() as i128))
            });
            let ceiling = singles().find(|&other| {
                let pairs = || {
                    values().map(|(token, context)| token.parse::<i128>().ok().zip(context[other]))
                };
                pairs().all(|pair| pair.is_some_and(|(value, most)| (0..=most).contains(&value)))
                    && pairs().flatten().any(|(value, most)| value + 1 >= most && value > 1)
            });
            let is_row = matches!(places[id].item, LineItem::Row(..));
            let is_glued = self.glued.contains(&id)
                || format.fields[id].is_glued && (!is_row || self.texts.is_empty());
            let is_digit_string =
                length.is_some() && tokens.iter().any(|token| token.len() > 3) && tokens.len() > 1;
            let mut kind = TokenKind::of(tokens);
            if kind == TokenKind::Word && matches!(places[id].item, LineItem::Rest(_, None)) {
                kind = TokenKind::Text;
            } else if is_glued || is_digit_string && !is_row {
                kind = TokenKind::Word;
            }
            let width = length.filter(|&other| all[other].varies());
            all.push(Evidence { tokens: tokens.clone(), kind, ceiling, length, width });
        }
        for (id, field) in format.fields.iter_mut().enumerate() {
            field.is_glued = self.glued.contains(&id) || field.is_glued && self.texts.is_empty();
        }
        all
    }
}

impl Evidence<'_> {
    pub fn varies(&self) -> bool {
        self.tokens.iter().any(|token| *token != self.tokens[0])
    }

    pub fn numbers(&self) -> Vec<i128> {
        self.tokens.iter().filter_map(|token| token.parse().ok()).collect()
    }
}
