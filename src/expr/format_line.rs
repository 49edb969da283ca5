//! A line of a spec's `[format]`: its names, extents and literals.

use std::collections::HashSet;
use std::iter::repeat_n;
use std::ops::Range;

use pest::iterators::{Pair, Pairs};

use super::expression::Expr;
use super::parser::{self, Rule, required, span};
use crate::diagnostic::{Diagnostic, Result};

/// One string of a record in `[format]`, before its names are looked up.
pub enum FormatLine {
    Plain(Vec<Piece>),
    /// `1 x | 2 l r`: each tag with the rest of its line.
    Tagged(Vec<(String, Vec<Piece>)>),
}

pub struct Piece {
    /// Whether a space comes before it.
    pub spaced: bool,
    /// Whether it is a field that touches the one before, as `octave` does in `[note octave]`.
    pub touches: bool,
    pub item: Item,
    pub span: Range<usize>,
}

pub enum Item {
    Literal(String),
    Name(String, Vec<Extent>),
}

/// What stands in square brackets.
pub enum Extent {
    Count(Expr),
    /// `1..100 until 0`: what ends the list, if not its line, and the bounds of its length.
    Until {
        end: Option<String>,
        min: Option<Expr>,
        max: Option<Expr>,
    },
}

impl FormatLine {
    /// Letters in single quotes are literal, unless the line makes sense with the quotes as
    /// punctuation round names for which `is_known` holds.
    pub fn parse(text: &str, is_known: impl Fn(&str) -> bool) -> Result<Self> {
        let plain = Self::parse_as(text, text);
        let masked = mask_quoted(text);
        if masked == text || plain.as_ref().is_ok_and(|line| line.has_sound_names(is_known)) {
            return plain;
        }
        Self::parse_as(text, &masked)
    }

    /// Parses `masked`, and takes the literals from the same places of `text`.
    fn parse_as(text: &str, masked: &str) -> Result<Self> {
        let literal = |pair: &Pair<Rule>| {
            let typed = &text[span(pair)];
            if masked == text { typed.to_owned() } else { typed.replace('\'', "") }
        };
        let pairs = parser::parse(Rule::format_line, masked, "format line")?;
        let is_tagged = pairs.peek().is_some_and(|pair| pair.as_rule() == Rule::variant);
        if !is_tagged {
            return Ok(Self::Plain(pieces(text, pairs, literal)?));
        }
        let mut variants = vec![];
        for variant in pairs.filter(|pair| pair.as_rule() == Rule::variant) {
            let mut inner = variant.into_inner();
            let tag = literal(&required(&mut inner));
            variants.push((tag, pieces(text, inner, literal)?));
        }
        Ok(Self::Tagged(variants))
    }

    /// Whether each name is known, and comes only once.
    fn has_sound_names(&self, is_known: impl Fn(&str) -> bool) -> bool {
        let is_sound = |pieces: &[Piece]| {
            let mut seen = HashSet::new();
            pieces.iter().all(|piece| match &piece.item {
                Item::Literal(_) => true,
                Item::Name(name, _) => is_known(name) && seen.insert(name),
            })
        };
        match self {
            Self::Plain(pieces) => is_sound(pieces),
            Self::Tagged(variants) => variants.iter().all(|(_, pieces)| is_sound(pieces)),
        }
    }
}

/// The text with punctuation in the place of what is quoted outside brackets, byte for byte.
fn mask_quoted(text: &str) -> String {
    let mut masked = String::new();
    let mut brackets = 0;
    let mut is_quoted = false;
    for (at, c) in text.char_indices() {
        if c == '\'' && brackets == 0 {
            is_quoted = !is_quoted && text[at + 1..].contains('\'');
        } else if is_quoted && !c.is_whitespace() {
            masked.extend(repeat_n('#', c.len_utf8()));
            continue;
        }
        brackets += i32::from(c == '[') - i32::from(c == ']');
        masked.push(c);
    }
    masked
}

fn pieces(
    text: &str,
    pairs: Pairs<Rule>,
    literal: impl Fn(&Pair<Rule>) -> String,
) -> Result<Vec<Piece>> {
    let mut pieces = vec![];
    for pair in pairs.filter(|pair| pair.as_rule() != Rule::EOI) {
        let span = span(&pair);
        let spaced = text[..span.start].ends_with(char::is_whitespace);
        if pair.as_rule() == Rule::touching {
            if !spaced && matches!(pieces.last(), Some(Piece { item: Item::Name(..), .. })) {
                return Err(Diagnostic::usage("a count is one expression")
                    .spanning(span)
                    .help("for fields that touch, put a space before the bracket"));
            }
            for (at, field) in pair.into_inner().enumerate() {
                let (touches, span) = (at > 0, parser::span(&field));
                pieces.push(Piece {
                    spaced: spaced && !touches,
                    touches,
                    item: name(field)?,
                    span,
                });
            }
            continue;
        }
        let item = if pair.as_rule() == Rule::literal {
            Item::Literal(literal(&pair))
        } else {
            name(pair)?
        };
        if !matches!(&item, Item::Literal(text) if text.is_empty()) {
            pieces.push(Piece { spaced, touches: false, item, span });
        }
    }
    Ok(pieces)
}

fn name(pair: Pair<Rule>) -> Result<Item> {
    let mut inner = pair.into_inner();
    let name = required(&mut inner).as_str().into();
    let extents = inner.map(extent).collect::<Result<_>>()?;
    Ok(Item::Name(name, extents))
}

fn extent(pair: Pair<Rule>) -> Result<Extent> {
    if pair.as_rule() == Rule::expression {
        return Expr::from_pair(pair).map(Extent::Count);
    }
    let inner = pair.into_inner();
    let end_mark = inner.clone().find(|part| part.as_rule() == Rule::end_mark);
    let end = end_mark.map(|mark| mark.as_str().split_whitespace().collect::<Vec<_>>().join(" "));
    let mut bounds = inner.filter(|part| part.as_rule() == Rule::expression).map(Expr::from_pair);
    let min = bounds.next().transpose()?;
    let max = bounds.next().transpose()?;
    Ok(Extent::Until { end, min, max })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With literals in quotes, and `_` for a space before a piece.
    fn show(text: &str, pieces: &[Piece]) -> String {
        let mut shown = String::new();
        for piece in pieces {
            if piece.spaced {
                shown.push('_');
            }
            match &piece.item {
                Item::Literal(literal) => shown += &format!("'{literal}'"),
                Item::Name(name, extents) => {
                    shown += name;
                    shown.extend(extents.iter().map(|extent| show_extent(text, extent)));
                }
            }
        }
        shown
    }

    fn show_extent(text: &str, extent: &Extent) -> String {
        let bound =
            |expr: &Option<Expr>| expr.as_ref().map_or("?", |expr| &text[expr.span.clone()]);
        match extent {
            Extent::Count(count) => format!("<{}>", &text[count.span.clone()]),
            Extent::Until { end, min, max } => {
                format!("<{}, {}, {}>", bound(min), bound(max), end.as_deref().unwrap_or("line"))
            }
        }
    }

    fn read(text: &str) -> Vec<String> {
        match FormatLine::parse(text, |name| name.len() == 1).unwrap() {
            FormatLine::Plain(pieces) => vec![show(text, &pieces)],
            FormatLine::Tagged(variants) => variants
                .iter()
                .map(|(tag, pieces)| format!("{tag}:{}", show(text, pieces)))
                .collect(),
        }
    }

    #[test]
    fn names_and_literals_keep_their_spacing() {
        assert_eq!(read("h:m, x ^ y"), ["h':'m','_x_'^'_y"]);
        assert_eq!(read(""), [""]);
    }

    #[test]
    fn a_name_takes_counts() {
        assert_eq!(read("n grid[n][n + 1]"), ["n_grid<n><n + 1>"]);
    }

    #[test]
    fn until_takes_either_bound_or_none() {
        assert_eq!(read("a[until 0   0 ]"), ["a<?, ?, 0 0>"]);
        assert_eq!(read("a[1.. until eof]"), ["a<1, ?, eof>"]);
        assert_eq!(read("a[1..n until -1]"), ["a<1, n, -1>"]);
    }

    #[test]
    fn a_range_alone_runs_to_the_end_of_the_line() {
        assert_eq!(read("a[0..]"), ["a<0, ?, line>"]);
        assert_eq!(read("a[1..n + 1]"), ["a<1, n + 1, line>"]);
    }

    #[test]
    fn quotes_make_letters_literal_unless_they_stand_round_a_name() {
        assert_eq!(read("'Case no. ['k']:'"), ["'Case'_'no.'_'['k']:'"]);
        assert_eq!(read("'n' = n"), ["'n'_'='_n"]);
        assert_eq!(read("'w' n"), ["'''w'''_n"]);
    }

    #[test]
    fn bars_part_tagged_variants() {
        assert_eq!(read("1 x | ask l r | undo"), ["1:_x", "ask:_l_r", "undo:"]);
    }

    #[test]
    fn an_open_bracket_is_refused() {
        let error = FormatLine::parse("a[n", |_| true).err().unwrap();
        assert_eq!(error.message, "this format line is not complete");
    }
}
