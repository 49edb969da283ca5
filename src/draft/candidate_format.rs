//! A format in the making, with the steps that the samples alone suggest.
//!
//! A repeat is opened, its body is built on its first item in each sample, and closing it reads the others.

use std::collections::BTreeMap;

use super::format::{
    DraftCount, DraftField, DraftFieldId, FieldFormula, FieldReference, Format, FormatNode,
    LineItem,
};
use super::sample_cursor::{Observer, SampleCursor};
use super::stated_formula::StatedFormula;
use crate::expr::Op;

/// By the depth of a record: how many lines and repeats it may have.
const MAX_NODES: [usize; 4] = [12, 7, 3, 1];
pub const MAX_SINGLES: usize = 12;
const MAX_TAGS: usize = 10;

/// What each part adds to a format's cost. A line, a repeat and a field cost 1.
const CONSTANT: u32 = 3;
const CONSTANT_LINES: u32 = 5;
/// The cost of each further line of a repeat, and of each repeat in another, except among test
/// cases.
const NESTING: u32 = 4;
const END_MARK: u32 = 3;
const OPEN_END: u32 = 7;
const MIXED_TYPES: u32 = 4;

#[derive(Clone)]
pub struct CandidateFormat<'a> {
    pub cost: u32,
    /// Among equals, the format whose counts come in their order wins.
    pub disorder: usize,
    /// The whole input, and then the open repeats.
    records: Vec<OpenRecord<'a>>,
    pub fields: usize,
    /// The fields that the statement declared, each with its declaration.
    pub named: Vec<(DraftFieldId, &'a DraftField)>,
    /// How many of the outline's cues it has followed or passed over.
    pub cues: usize,
    counters: Vec<DraftFieldId>,
}

#[derive(Clone)]
struct OpenRecord<'a> {
    count: DraftCount,
    nodes: Vec<FormatNode>,
    cursors: Vec<SampleCursor<'a>>,
}

/// What the samples have shown of each field, by its number.
#[derive(Default)]
struct Types(Vec<Seen>);

#[derive(Clone, Copy, Default)]
struct Seen {
    words: bool,
    numbers: bool,
}

impl Types {
    fn of(&mut self, id: DraftFieldId) -> &mut Seen {
        self.0.resize(self.0.len().max(id + 1), Seen::default());
        &mut self.0[id]
    }
}

impl Observer<'_> for Types {
    fn value(&mut self, id: DraftFieldId, token: &str, _: &SampleCursor) {
        if token.ends_with(|c: char| c.is_ascii_digit()) {
            self.of(id).numbers = true;
        } else {
            self.of(id).words = true;
        }
    }

    // A word whose length happens to be a count is no row.
    fn glued(&mut self, id: DraftFieldId) {
        *self.of(id) = Seen { words: true, numbers: true };
    }
}

impl<'a> CandidateFormat<'a> {
    pub fn new(samples: &'a [Vec<Vec<&'a str>>]) -> Self {
        let cursors = samples.iter().map(|lines| SampleCursor::new(lines)).collect();
        let records = vec![OpenRecord { count: DraftCount::Eof, nodes: vec![], cursors }];
        Self { cost: 0, disorder: 0, records, fields: 0, named: vec![], cues: 0, counters: vec![] }
    }

    /// The line that each sample has come to, unless a repeat is open.
    pub fn lines_read(&self) -> Option<Vec<usize>> {
        let [whole] = &self.records[..] else { return None };
        Some(whole.cursors.iter().map(|cursor| cursor.line).collect())
    }

    pub fn is_complete(&self) -> bool {
        self.records.len() == 1 && self.open().cursors.iter().all(SampleCursor::is_at_end)
    }

    pub fn format(&self) -> Format {
        let mut fields = vec![DraftField::default(); self.fields];
        self.named.iter().for_each(|&(id, field)| fields[id] = field.clone());
        Format { nodes: self.open().nodes.clone(), fields, stated_counts: vec![] }
    }

    fn open(&self) -> &OpenRecord<'a> {
        &self.records[self.records.len() - 1]
    }

    /// How far each record has got in each sample, and how often it is to come there.
    pub fn progress(&self) -> Vec<(usize, Option<usize>)> {
        let mut progress = vec![];
        for record in &self.records {
            for cursor in &record.cursors {
                let count = match &record.count {
                    DraftCount::Exactly(formula) => cursor.count(formula),
                    DraftCount::Mark(_) => Some(0),
                    DraftCount::Eof => None,
                };
                progress.push((cursor.line, count));
            }
        }
        progress
    }

    pub fn successors(&self) -> Vec<Self> {
        let mut next = Vec::from_iter(self.closed());
        if !self.has_room() {
            return next;
        }
        let singles = self.singles();
        next.extend(self.lines(&singles).into_iter().map(|it| it.charged(self.further_line())));
        if self.can_nest() {
            for (count, cost) in self.repeats(&singles) {
                next.extend(self.tagged(&count, cost));
                let opened = self.opened(count).filter(|it| !it.open().cursors.is_empty());
                next.extend(opened.map(|it| it.charged(1 + cost + self.nesting())));
            }
        }
        next
    }

    pub fn has_room(&self) -> bool {
        self.open().nodes.len() < MAX_NODES[self.records.len() - 1]
    }

    pub fn can_nest(&self) -> bool {
        self.records.len() < MAX_NODES.len()
    }

    pub fn further_line(&self) -> u32 {
        if self.open().nodes.is_empty() { 0 } else { self.nesting() }
    }

    /// What a further line or a repeat costs here.
    pub fn nesting(&self) -> u32 {
        match &self.records[..] {
            [_] => 0,
            [whole, _]
                if whole.nodes.len() <= 1
                    && whole.nodes.iter().all(|node| node.places(None).len() == 1) =>
            {
                0
            }
            _ => NESTING,
        }
    }

    /// The items on the lines of the open records, which a count may name.
    pub fn visible(&self) -> impl Iterator<Item = &LineItem> {
        let nodes = self.records.iter().flat_map(|record| &record.nodes);
        nodes
            .filter_map(|it| if let FormatNode::Line(items) = it { Some(items) } else { None })
            .flatten()
    }

    /// The fields of the open records that are single integers, and so may be counts.
    pub fn singles(&self) -> Vec<DraftFieldId> {
        let mut ids: Vec<_> =
            self.visible().filter(|item| item.is_single()).flat_map(LineItem::fields).collect();
        ids.retain(|&id| self.open().cursors.iter().all(|cursor| cursor.number(id).is_some()));
        ids
    }

    /// This format with a node added to the open record, if every sample goes on that way.
    pub fn with(&self, node: FormatNode, cost: u32) -> Option<Self> {
        let mut types = Types::default();
        let read = |cursor: &SampleCursor<'a>| {
            let mut cursor = cursor.clone();
            cursor.read(std::slice::from_ref(&node), &mut types).map(|()| cursor)
        };
        let cursors = self.open().cursors.iter().map(read).collect::<Option<_>>()?;
        let is_mixed = |&(id, seen): &(DraftFieldId, &Seen)| {
            let called_string = || self.named.iter().find(|it| it.0 == id)?.1.is_called_string();
            seen.words && called_string().map_or(seen.numbers, |is_string| !is_string)
        };
        let mixed = types.0.iter().enumerate().filter(is_mixed).count() as u32;
        let mut longer = self.clone();
        longer.cost += cost + mixed * MIXED_TYPES;
        let last = node.places(None).last().and_then(|place| place.item.fields().pop());
        longer.fields = last.map_or(self.fields, |id| id + 1);
        let record = longer.records.last_mut()?;
        record.cursors = cursors;
        record.nodes.push(node);
        Some(longer)
    }

    pub fn charged(self, cost: u32) -> Self {
        Self { cost: self.cost + cost, ..self }
    }

    pub fn counting(mut self, formula: &FieldFormula) -> Self {
        for id in formula.names().into_iter().filter_map(|name| name.field()) {
            self.disorder += id + if self.counters.contains(&id) { MAX_SINGLES } else { 0 };
            self.counters.push(id);
        }
        self
    }

    fn lines(&self, singles: &[DraftFieldId]) -> Vec<Self> {
        let Some(line) = self.open().cursors.iter().find_map(|it| it.lines_left().next()) else {
            return vec![];
        };
        let values = |count: usize| (self.fields..self.fields + count).map(LineItem::Value);
        let with = |before: usize, last: LineItem, cost: u32| {
            // A row after other values is less usual than one on a line of its own.
            let cost = 2 + cost + if before > 0 { before as u32 + 1 } else { 0 };
            self.with(FormatNode::Line(values(before).chain([last]).collect()), cost)
        };
        let mut next = vec![];
        if line.len() <= MAX_SINGLES {
            next.extend(
                self.with(FormatNode::Line(values(line.len()).collect()), 1 + line.len() as u32),
            );
        }
        for before in 0..=line.len().min(4) {
            let id = self.fields + before;
            let own: Vec<_> = (self.fields..id).collect();
            let mut counts = self.formulas(if before > 0 { &own } else { singles });
            counts.retain(|(_, cost)| before == 0 || *cost <= 2);
            if before > 0 {
                counts.extend(
                    singles.iter().map(|&id| (StatedFormula::Name(FieldReference::Value(id)), 1)),
                );
            } else if line.len() > 4 {
                counts.push((StatedFormula::Number(line.len() as i128), CONSTANT));
            }
            for (count, cost) in counts {
                // Among a few samples, some odd formula is apt to fit a line of fixed width.
                let cost = if self.records.len() > 1 && before == 0 { 2 * cost } else { cost };
                next.extend(
                    with(before, LineItem::Row(id, count.clone()), cost)
                        .map(|it| it.counting(&count)),
                );
            }
        }
        if let [_, .., mark @ ("0" | "-1")] = line {
            next.extend(with(0, LineItem::Rest(self.fields, Some((*mark).into())), END_MARK + 1));
        }
        // Lines of anything up to the end would fit every input.
        if self.records[1..].iter().all(|record| record.count != DraftCount::Eof) {
            next.extend(with(0, LineItem::Rest(self.fields, None), OPEN_END));
        }
        next
    }

    pub fn formulas(&self, singles: &[DraftFieldId]) -> Vec<(FieldFormula, u32)> {
        let value = |id: DraftFieldId| StatedFormula::Name(FieldReference::Value(id));
        let two = || StatedFormula::Number(2);
        let mut all = vec![];
        for (at, &id) in singles.iter().enumerate() {
            all.extend([
                (value(id), 0),
                (value(id).plus(-1), 1),
                (value(id).plus(1), 2),
                (StatedFormula::binary(Op::Multiply, two(), value(id)), 2),
                (StatedFormula::binary(Op::Multiply, StatedFormula::Number(3), value(id)), 4),
                (StatedFormula::binary(Op::Power, two(), value(id)), 4),
                (StatedFormula::binary(Op::Multiply, value(id), value(id)), 4),
            ]);
            for &other in &singles[at.saturating_sub(1)..at] {
                all.extend(
                    [Op::Add, Op::Multiply]
                        .map(|op| (StatedFormula::binary(op, value(other), value(id)), 4)),
                );
            }
        }
        if self.records.len() > 1 && !singles.contains(&self.fields) {
            let index = || StatedFormula::Name(FieldReference::Index);
            all.push((index().plus(1), 3));
            for &id in singles {
                let rest = StatedFormula::binary(Op::Subtract, value(id), index());
                all.extend([(rest.clone(), 4), (rest.plus(-1), 4)]);
            }
        }
        all
    }

    pub fn repeats(&self, singles: &[DraftFieldId]) -> Vec<(DraftCount, u32)> {
        let cursors = &self.open().cursors;
        let mut counts: Vec<_> = self
            .formulas(singles)
            .into_iter()
            .map(|(it, cost)| (DraftCount::Exactly(it), cost))
            .collect();
        let alike = |cursor: &SampleCursor| {
            let width = cursor.lines_left().next().map(<[_]>::len);
            cursor.lines_left().take_while(|line| Some(line.len()) == width).count()
        };
        if let Some(lines @ 3..) = cursors.iter().map(alike).min() {
            counts
                .push((DraftCount::Exactly(StatedFormula::Number(lines as i128)), CONSTANT_LINES));
        }
        if self.records.len() == 1 {
            counts.push((DraftCount::Eof, OPEN_END));
            let is_mark = |token: &&str| {
                ["0", "-1"].contains(token) || !token.contains(|c: char| c.is_ascii_digit())
            };
            if let Some(last) =
                cursors[0].lines_left().last().filter(|line| line.iter().all(is_mark))
            {
                let is_word = last[0].contains(char::is_alphabetic);
                counts.push((DraftCount::Mark(last.join(" ")), END_MARK + u32::from(is_word) * 2));
            }
        }
        counts
    }

    pub fn opened(&self, count: DraftCount) -> Option<Self> {
        let outer = &self.open().cursors;
        let mut longer = self.clone();
        if let DraftCount::Exactly(formula) = &count {
            let fits = |cursor: &SampleCursor| {
                cursor.count(formula).is_some_and(|it| cursor.lines_left().take(it).count() == it)
            };
            outer.iter().all(fits).then_some(())?;
            longer = longer.counting(formula);
        }
        let cursors: Vec<_> = outer.iter().filter_map(|cursor| cursor.entering(&count)).collect();
        longer.records.push(OpenRecord { count, nodes: vec![], cursors });
        Some(longer)
    }

    fn closed(&self) -> Option<Self> {
        (self.records.len() > 1 && !self.open().nodes.is_empty()).then_some(())?;
        let mut outer = self.clone();
        let OpenRecord { count, nodes, .. } = outer.records.pop()?;
        let cost = u32::from(nodes.len() > 1);
        outer.with(FormatNode::Repeat(count, nodes), cost)
    }

    /// By its first word, how many words each of the next lines has, if that is all it takes to say.
    /// Also gives the number of those lines.
    pub fn widths(&self, count: &DraftCount) -> Option<(BTreeMap<&'a str, usize>, usize)> {
        let mut widths = BTreeMap::new();
        let mut lines = 0;
        for cursor in &self.open().cursors {
            let wanted = if let DraftCount::Exactly(formula) = count {
                cursor.count(formula)?
            } else {
                usize::MAX
            };
            let is_item = |line: &&[&str]| !matches!(count, DraftCount::Mark(mark) if *mark == line.join(" "));
            for line in cursor.lines_left().take(wanted).take_while(is_item) {
                let is_tag =
                    line[0].len() == 1 || line[0].bytes().all(|it| it.is_ascii_alphabetic());
                let is_steady = *widths.entry(line[0]).or_insert(line.len()) == line.len();
                (is_tag && is_steady && line.len() <= MAX_SINGLES && widths.len() <= MAX_TAGS)
                    .then_some(())?;
                lines += 1;
            }
        }
        Some((widths, lines))
    }

    /// This format with a repeat of tagged lines added, whose first word tells how many values
    /// follow.
    pub fn tagged(&self, count: &DraftCount, cost: u32) -> Option<Self> {
        let (widths, lines) = self.widths(count)?;
        let has_words = widths.keys().any(|tag| tag.parse::<u8>().is_err());
        let is_telling = widths.values().min() != widths.values().max();
        (is_telling && (has_words || lines > widths.len() || widths.contains_key("1")))
            .then_some(())?;
        let cost = 5 + cost + widths.len() as u32;
        self.with_tags(count, widths, cost)
    }

    pub fn with_tags(
        &self,
        count: &DraftCount,
        widths: BTreeMap<&str, usize>,
        cost: u32,
    ) -> Option<Self> {
        let mut ids = self.fields..;
        let variants = widths.into_iter().map(|(tag, width)| {
            (tag.into(), ids.by_ref().take(width - 1).map(LineItem::Value).collect())
        });
        let longer = self.with(
            FormatNode::Repeat(count.clone(), vec![FormatNode::Tagged(variants.collect())]),
            cost,
        )?;
        Some(if let DraftCount::Exactly(formula) = count {
            longer.counting(formula)
        } else {
            longer
        })
    }
}
