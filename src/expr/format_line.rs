use std::ops::Range;

use pest::iterators::{Pair, Pairs};

use super::Expr;
use super::parse::{Rule, pairs, span};
use crate::diagnostic::Result;

/// One string of a record in `[format]`, before its names are looked up.
pub enum FormatLine {
    Plain(Vec<Piece>),
    /// `1 x | 2 l r`: each tag with the rest of its line.
    Tagged(Vec<(String, Vec<Piece>)>),
}

pub struct Piece {
    /// Whether a space comes before it.
    pub spaced: bool,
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
    Until { end: String, bounds: [Option<Expr>; 2] },
}

impl FormatLine {
    pub fn parse(text: &str) -> Result<Self> {
        let line = pairs(Rule::format_line, text, "format line")?;
        let variant = |pair: Pair<Rule>| {
            let mut inner = pair.into_inner();
            let tag = inner.next().map_or("", |tag| tag.as_str());
            Ok((tag.to_owned(), pieces(text, inner)?))
        };
        let variants = line.clone().filter(|pair| pair.as_rule() == Rule::variant).map(variant);
        match variants.collect::<Result<Vec<_>>>()? {
            variants if variants.is_empty() => pieces(text, line).map(Self::Plain),
            variants => Ok(Self::Tagged(variants)),
        }
    }
}

fn pieces(text: &str, pairs: Pairs<Rule>) -> Result<Vec<Piece>> {
    let piece = |pair: Pair<Rule>| {
        let (span, literal) = (span(&pair), pair.as_str());
        let mut inner = pair.into_inner();
        let item = match inner.next() {
            Some(name) => {
                Item::Name(name.as_str().into(), inner.map(extent).collect::<Result<_>>()?)
            }
            None => Item::Literal(literal.into()),
        };
        Ok(Piece { spaced: text[..span.start].ends_with(char::is_whitespace), item, span })
    };
    pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(piece).collect()
}

fn extent(pair: Pair<Rule>) -> Result<Extent> {
    if pair.as_rule() != Rule::until {
        return Expr::from_pair(pair).map(Extent::Count);
    }
    let (mut end, mut bounds) = (String::new(), [None, None]);
    for (index, part) in pair.into_inner().enumerate() {
        match part.as_rule() {
            Rule::expression => bounds[index] = Some(Expr::from_pair(part)?),
            _ => end = part.as_str().split_whitespace().collect::<Vec<_>>().join(" "),
        }
    }
    Ok(Extent::Until { end, bounds })
}
