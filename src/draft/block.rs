//! A format block, such as `N` / `u_1 v_1` / `:` / `u_N v_N`, as a format.

use std::collections::HashSet;

use super::format::{DraftCount, FieldFormula, FieldReference, Format, FormatNode, LineItem};
use super::notation::{Rule, Symbol, is_placeholder, parse, span};
use super::query_form::QueryForm;
use super::stated_formula::StatedFormula;
use crate::expr::Op;

/// Words that show a line to be prose.
const PROSE: &str = "the is are of in and with input output format line lines following given follows \
    constraints sample example standard integers integer each where for an it or if be by on that this which";
/// Names that stand for whole lines or blocks, which the samples must then reveal.
const MAX_LINES: usize = 100;

#[derive(Clone)]
enum BlockToken {
    /// A symbol, and the mark that joins it to the token before: empty if the two just touch.
    Symbol(Symbol, Option<String>),
    Dots,
}

/// A line of a block. One with no symbols stands for more lines.
#[derive(Clone)]
pub struct BlockLine(Vec<BlockToken>);

enum BlockPiece {
    Line(BlockLine),
    /// Repeated lines: the first and last subscripts, and the lines of one round.
    Repeat([String; 2], Vec<BlockPiece>),
    /// Rows that grow or shrink by one from line to line: the first and the last.
    Triangle([BlockLine; 2]),
}

impl BlockLine {
    pub fn parse(text: &str) -> Option<Self> {
        let mut tokens = vec![];
        let mut joint = None;
        for pair in parse(Rule::block_line, text.trim())? {
            if pair.as_rule() == Rule::symbol {
                tokens.push(BlockToken::Symbol(Symbol::of(pair), joint.replace(String::new())));
            } else if pair.as_rule() == Rule::dots {
                tokens.push(BlockToken::Dots);
            } else if pair.as_rule() != Rule::EOI {
                joint =
                    joint.filter(|_| pair.as_rule() == Rule::mark).map(|_| pair.as_str().into());
            }
        }
        let line = Self(tokens);
        let is_prose = |it: &Symbol| {
            it.subscript.is_empty()
                && PROSE.split(' ').any(|word| it.name.eq_ignore_ascii_case(word))
        };
        let is_sentence =
            !line.is_ellipsis() && text.trim_end().ends_with([':', '.']) && !text.contains("..");
        (!is_sentence && !line.symbols().any(is_prose)).then_some(line)
    }

    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> {
        self.0.iter().filter_map(|token| {
            if let BlockToken::Symbol(symbol, _) = token { Some(symbol) } else { None }
        })
    }

    pub fn is_ellipsis(&self) -> bool {
        self.symbols().next().is_none()
    }

    /// The line's names without subscripts, by which the rounds of a repeat are recognised.
    fn names(&self) -> Vec<&str> {
        let mut names = vec![];
        for symbol in self.symbols() {
            if !names.contains(&&*symbol.name) {
                names.push(&symbol.name);
            }
        }
        names
    }

    fn is_placeholder(&self) -> bool {
        matches!(self.names()[..], [name] if is_placeholder(name))
    }

    fn subscript(&self) -> String {
        self.symbols().next().map(|symbol| symbol.subscript.clone()).unwrap_or_default()
    }
}

impl BlockPiece {
    fn line(&self) -> Option<&BlockLine> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }

    fn holds(&self, other: &BlockLine) -> bool {
        match self {
            Self::Line(line) => line.names() == other.names(),
            Self::Repeat(_, body) => body.iter().any(|piece| piece.holds(other)),
            Self::Triangle([first, _]) => first.names() == other.names(),
        }
    }
}

/// The format that the first block gives, as far as it is understood, and whether all of it was.
pub fn format_of(blocks: &[Vec<BlockLine>], forms: &[QueryForm]) -> (Format, bool) {
    let forms = forms.iter().filter(|it| it.is_whole && it.sentence.is_some()).collect();
    let mut builder =
        Builder { format: Format::default(), blocks: blocks.iter(), forms, rows: vec![] };
    let Some(lines) = builder.blocks.next() else { return (builder.format, false) };
    let lines = &lines[..lines.len().min(MAX_LINES)];
    for piece in written_cases(lines).unwrap_or_else(|| fold(lines)) {
        let known = builder.format.fields.len();
        let Some(node) = builder.node(&piece, false) else {
            builder.format.fields.truncate(known);
            return (builder.format, false);
        };
        builder.format.nodes.push(node);
    }
    (builder.format, lines.len() < MAX_LINES)
}

/// Finds subscripts that were written with no `_`: after `a1`, the name `aN` is `a_N`.
pub fn with_bare_subscripts(mut lines: Vec<BlockLine>) -> Vec<BlockLine> {
    let mut stems = HashSet::new();
    for token in lines.iter_mut().flat_map(|line| &mut line.0) {
        let BlockToken::Symbol(symbol, _) = token else { continue };
        let last = symbol.name.floor_char_boundary(symbol.name.len() - 1);
        if !symbol.subscript.is_empty() {
            stems.insert(symbol.name.clone());
        } else if stems.contains(&symbol.name[..last]) {
            symbol.subscript = symbol.name.split_off(last);
        }
    }
    lines
}

/// Recognises test cases that are written out as a count, the same lines twice, and an ellipsis.
fn written_cases(lines: &[BlockLine]) -> Option<Vec<BlockPiece>> {
    let [count, cases @ .., last] = lines else { return None };
    let [name] = count.names()[..] else { return None };
    let (first, second) = cases.split_at(cases.len() / 2);
    let is_twice = first.iter().map(BlockLine::names).eq(second.iter().map(BlockLine::names));
    (last.is_ellipsis() && first.len() > 1 && is_twice).then(|| {
        vec![
            BlockPiece::Line(count.clone()),
            BlockPiece::Repeat(["1".into(), name.into()], fold(first)),
        ]
    })
}

/// Turns each run of like lines, with or without an ellipsis in it, into a repeat.
fn fold(lines: &[BlockLine]) -> Vec<BlockPiece> {
    let mut pieces: Vec<BlockPiece> = vec![];
    let mut rest = lines;
    while let [line, after @ ..] = rest {
        let is_like = |other: &&BlockLine| other.names() == line.names();
        let run = rest.iter().take_while(is_like).count();
        let is_table = run > 2 || run == 2 && line.symbols().count() > line.names().len();
        if !line.is_ellipsis() && is_table && !rest.get(run).is_some_and(BlockLine::is_ellipsis) {
            pieces.push(BlockPiece::Repeat(
                ["1".into(), run.to_string()],
                vec![BlockPiece::Line(line.clone())],
            ));
            rest = &rest[run..];
            continue;
        }
        let head = rest.get(run).filter(|_| line.is_ellipsis());
        let is_head = |piece: &BlockPiece| {
            piece.line().zip(head).is_some_and(|(a, b)| a.names() == b.names())
        };
        let Some(start) = pieces.iter().position(is_head) else {
            pieces.push(BlockPiece::Line(line.clone()));
            rest = after;
            continue;
        };
        let mut body = pieces.split_off(start);
        body.truncate(body[1..].iter().position(is_head).map_or(body.len(), |at| at + 1));
        let belongs = |line: &BlockLine| body.iter().any(|piece| piece.holds(line));
        let span = rest.iter().take_while(|line| line.is_ellipsis() || belongs(line)).count();
        let end = rest[..span].iter().rposition(belongs).map_or(span, |at| at + 1);
        let last = rest[..end].iter().rfind(|line| body[0].holds(line));
        let ends =
            [body[0].line(), last].map(|line| line.map(BlockLine::subscript).unwrap_or_default());
        let is_triangle = |lines: &[BlockLine; 2]| {
            let has_dots = lines.each_ref().map(|it| it.0.len() > it.symbols().count());
            let is_point = |line: &BlockLine| line.0.len() == 1 && line.subscript().contains(',');
            body.len() == 1 && has_dots[0] != has_dots[1] && lines.iter().any(is_point)
        };
        let lines = body[0].line().zip(last).map(|(first, last)| [first.clone(), last.clone()]);
        pieces.push(
            lines.filter(is_triangle).map_or(BlockPiece::Repeat(ends, body), BlockPiece::Triangle),
        );
        rest = &rest[end..];
    }
    pieces
}

struct Builder<'a> {
    format: Format,
    /// The later blocks, which no placeholder such as `case_1` has taken yet.
    blocks: std::slice::Iter<'a, Vec<BlockLine>>,
    /// The forms that stand on lines of their own.
    forms: Vec<&'a QueryForm>,
    /// The fields that are rows.
    rows: Vec<usize>,
}

impl Builder<'_> {
    fn node(&mut self, piece: &BlockPiece, is_repeated: bool) -> Option<FormatNode> {
        match piece {
            BlockPiece::Line(line) if line.is_ellipsis() || line.is_placeholder() => None,
            BlockPiece::Line(line) => self.items(&line.0, is_repeated).map(FormatNode::Line),
            BlockPiece::Triangle(lines) => self.triangle(lines),
            BlockPiece::Repeat([first, last], body) => {
                let (first_index, count) = self.span(first, last)?;
                let known = self.format.fields.len();
                let nodes = match &body[..] {
                    [BlockPiece::Line(line)] if line.is_placeholder() => self.filling(line),
                    _ => body.iter().map(|it| self.node(it, true)).collect(),
                }?;
                for field in &mut self.format.fields[known..] {
                    field.first_index.get_or_insert(first_index);
                }
                Some(FormatNode::Repeat(DraftCount::Exactly(count), nodes))
            }
        }
    }

    fn triangle(&mut self, lines: &[BlockLine; 2]) -> Option<FormatNode> {
        let subscripts = lines.each_ref().map(BlockLine::subscript);
        let [first, last] =
            subscripts.each_ref().map(|it| it.split(',').next().unwrap_or_default());
        let (_, count) = self.span(first, last)?;
        let index = StatedFormula::Name(FieldReference::Index);
        let is_growing = lines[0].0.len() == 1;
        let width = if is_growing {
            index.plus(1)
        } else {
            StatedFormula::binary(Op::Subtract, count.clone(), index)
        };
        let [LineItem::Row(id, _)] = self.items(&lines[usize::from(is_growing)].0, true)?[..]
        else {
            return None;
        };
        self.format.stated_counts.push(width.clone());
        let line = FormatNode::Line(vec![LineItem::Row(id, width)]);
        Some(FormatNode::Repeat(DraftCount::Exactly(count), vec![line]))
    }

    /// What a line such as `case_1` stands for: the forms of queries, or else the next block.
    fn filling(&mut self, line: &BlockLine) -> Option<Vec<FormatNode>> {
        let is_case = line.names().iter().any(|it| !it.to_lowercase().starts_with(['q', 'o']));
        if self.forms.len() > 1 && !is_case {
            let variant = |form: &&QueryForm| {
                let known = self.format.fields.len();
                self.format.fields.extend_from_slice(&form.fields);
                (form.tag.clone(), (known..self.format.fields.len()).map(LineItem::Value).collect())
            };
            return Some(vec![FormatNode::Tagged(self.forms.iter().map(variant).collect())]);
        }
        let lines = self.blocks.next().filter(|lines| lines.len() < MAX_LINES)?;
        fold(lines).iter().map(|piece| self.node(piece, false)).collect()
    }

    /// The first index and the number of items of a list that runs between two subscripts.
    fn span(&mut self, first: &str, last: &str) -> Option<(i128, FieldFormula)> {
        let of_name = |name: &str| {
            let id = self.format.find(name)?;
            let is_row = self.rows.contains(&id);
            Some(StatedFormula::Name(if is_row {
                FieldReference::Item(id)
            } else {
                FieldReference::Value(id)
            }))
        };
        let (first, count) = span(first, last)?;
        let count = count.resolved(&|symbol| symbol.meaning(of_name))?;
        self.format.stated_counts.push(count.clone());
        Some((first, count))
    }

    fn items(&mut self, tokens: &[BlockToken], is_repeated: bool) -> Option<Vec<LineItem>> {
        let line = BlockLine(tokens.to_vec());
        let mut items = vec![];
        let mut rest = tokens;
        while let [first, after @ ..] = rest {
            let BlockToken::Symbol(symbol, joint) = first else { return None };
            if let Some((row, length)) = self.row(rest) {
                items.push(row);
                rest = &rest[length..];
                continue;
            }
            let is_alone = line.symbols().filter(|other| other.name == symbol.name).count() == 1;
            let id = self.format.add(&if is_repeated && is_alone {
                symbol.name.clone()
            } else {
                symbol.joined()
            });
            match (joint.clone().filter(|mark| !mark.is_empty()), items.last_mut()) {
                (Some(mark), Some(LineItem::Joined(parts))) => parts.push((mark, id)),
                (Some(mark), Some(last @ LineItem::Value(_))) => {
                    *last = LineItem::Joined(vec![(String::new(), id - 1), (mark, id)])
                }
                _ => items.push(LineItem::Value(id)),
            }
            rest = after;
        }
        Some(items)
    }

    /// The row that the tokens start with, and how many of them it takes.
    fn row(&mut self, tokens: &[BlockToken]) -> Option<(LineItem, usize)> {
        let line = BlockLine(tokens.to_vec());
        let symbols: Vec<_> = line.symbols().collect();
        let first = symbols[0];
        let period = 1 + symbols[1..].iter().position(|other| other.name == first.name)?;
        let mut names = symbols[..period].iter().map(|symbol| &symbol.name).cycle();
        let goes_on = |token: &&BlockToken| !matches!(token, BlockToken::Symbol(it, _) if Some(&it.name) != names.next());
        let run = BlockLine(tokens.iter().take_while(goes_on).cloned().collect());
        let written = run.symbols().count();
        let has_dots = run.0.len() > written;
        let is_glued = matches!(tokens.get(1), Some(BlockToken::Symbol(_, Some(_))))
            || matches!(tokens.get(1..3), Some([BlockToken::Dots, BlockToken::Symbol(_, Some(_))]));
        let is_row =
            has_dots || period == 1 && (written > 2 || is_glued || first.subscript.contains(','));
        (is_row && written.is_multiple_of(period)).then_some(())?;
        let (first_index, count) = if has_dots {
            self.span(&first.subscript, &symbols[written - period].subscript).unzip()
        } else {
            self.format.stated_counts.push(StatedFormula::Number(written as i128));
            (None, Some(StatedFormula::Number(written as i128)))
        };
        (period == 1 || count.is_some()).then_some(())?;
        let ids: Vec<_> =
            symbols[..period].iter().map(|symbol| self.format.add(&symbol.name)).collect();
        self.rows.extend(&ids);
        self.format.fields[ids[0]].is_glued = is_glued;
        ids.iter().for_each(|&id| self.format.fields[id].first_index = first_index);
        let item = match count {
            Some(count) if period > 1 => LineItem::Group(ids, count),
            Some(count) => LineItem::Row(ids[0], count),
            None if is_glued => LineItem::Value(ids[0]),
            None => LineItem::Rest(ids[0], None),
        };
        Some((item, run.0.len()))
    }
}
