//! The keys for what a statement says of whole strings, lists and graphs.

use super::comparison::{choices, ends, spelling};
use super::evidence::TokenKind;
use super::format::{DraftFieldId, FieldFormula, FormatNode};
use super::key_claim::{Key, spelled_bound, string};
use super::operand::{FieldClaim, FieldItem, are_equal};
use super::quantifier::{ClaimCode, Quantifier, text};
use super::record_layout::RecordLayout;
use super::stated::Atom;
use crate::expr::Op;

pub struct Properties<'a> {
    pub layout: &'a RecordLayout<'a>,
    pub is_directed: bool,
}

impl Properties<'_> {
    /// For a claim about the format or a type, which needs no key: whether it is true.
    pub fn is_in_format(&self, atom: &Atom) -> Option<bool> {
        let layout = self.layout;
        let kind = |term: &FieldClaim| {
            Some(layout.evidence[term.length_of().or(term.as_item())?.field].kind)
        };
        let is_whole =
            |kind| matches!(kind, TokenKind::Int | TokenKind::Padded | TokenKind::BigInt);
        Some(match atom.claim.as_call()? {
            ("known" | "described", terms) => {
                terms.iter().all(|it| !it.items().is_empty() && !it.is_range())
            }
            ("integer", [it]) => it.length_of().is_some() || kind(it).is_some_and(is_whole),
            ("fractional", [it]) => matches!(kind(it), Some(TokenKind::Decimal(..))),
            ("string", [it]) => kind(it).is_some_and(TokenKind::is_string),
            ("whole_numbers", exceptions) => {
                let excepted: Vec<_> =
                    exceptions.iter().flat_map(FieldClaim::items).map(|it| it.field).collect();
                (0..layout.places.len()).all(|id| !layout.is_decimal(id) || excepted.contains(&id))
            }
            ("lines", [count]) => {
                count.constant().is_some()
                    || layout.format.counts().into_iter().any(|it| are_equal(count, it))
            }
            ("variant", [_, names @ ..]) => {
                atom.glossary.variant.is_some_and(|it| it.1.len() == names.len())
            }
            _ => return None,
        })
    }

    pub fn keys(&self, claim: &FieldClaim) -> Option<Vec<Key>> {
        let layout = self.layout;
        let (name, arguments) = claim.as_call()?;
        match (name, arguments) {
            ("graph", [words, rest @ ..]) => return self.graph(words, rest),
            ("distinct" | "different", [it]) => {
                let items: Vec<_> =
                    choices(it).into_iter().map(FieldClaim::as_item).collect::<Option<_>>()?;
                return Some(vec![self.distinct(&items, name == "different")?]);
            }
            _ => {}
        }
        let item = arguments.first()?.as_item().filter(|it| it.is_general())?;
        let id = item.field;
        let rank = layout.axes(id).len();
        let is_character = layout.characters.contains(&id) || item.subscripts.len() > rank;
        let key = |name, value: String| Some(vec![Key::new(id, name, value)]);
        match (name, &arguments[1..]) {
            ("alphabet", [letters]) if layout.is_string(id) => {
                key("alphabet", string(&alphabet(letters)?))
            }
            ("one_of", [letters]) if is_character => key("alphabet", string(&alphabet(letters)?)),
            ("one_of", [words]) if layout.is_word(id) => self.one_word_of(id, words),
            ("pattern", [FieldClaim::Text(pattern)]) if layout.is_word(id) => {
                key("pattern", string(pattern))
            }
            ("distinct_characters", []) if layout.is_word(id) => {
                key("distinct_chars", "true".into())
            }
            ("places", [least, most]) => {
                let [least, most] = [least.constant()?, most.constant()?].map(|it| it as usize);
                (layout.evidence[id].kind == TokenKind::Decimal(least, most)).then_some(())?;
                key("places", String::new())
            }
            ("sorted", [FieldClaim::Text(order)]) if rank > 0 && !layout.grids.contains(&id) => {
                key("sorted", string(order))
            }
            ("permutation", [values]) => self.permutation(item, values),
            _ => None,
        }
    }

    fn one_word_of(&self, id: DraftFieldId, words: &FieldClaim) -> Option<Vec<Key>> {
        let spelled: Option<Vec<_>> = choices(words).into_iter().map(spelling).collect();
        if let Some(words) = spelled.filter(|_| !self.layout.format.fields[id].is_glued) {
            let words: Vec<_> = words.iter().map(|it| string(it)).collect();
            return Some(vec![Key::new(id, "of", format!("[{}]", words.join(", ")))]);
        }
        Some(vec![
            Key::new(id, "alphabet", string(&alphabet(words)?)),
            Key::new(id, "length", "1".into()),
        ])
    }

    /// No two items agree in all of these. `is_by_line` tells that each line is meant by itself.
    pub fn distinct(&self, items: &[&FieldItem], is_by_line: bool) -> Option<Key> {
        let layout = self.layout;
        let first = items.first()?.field;
        let rank = layout.axes(first).len();
        items.iter().all(|it| it.is_general() && layout.is_beside(it.field, first)).then_some(())?;
        if let [only] = items
            && only.subscripts.len() > rank
        {
            return Some(Key::new(first, "distinct_chars", "true".into()));
        }
        // The key speaks of a whole grid, but of each row within a record.
        let is_meant = rank == 1 || rank == 2 && is_by_line != layout.grids.contains(&first);
        (is_meant && !layout.characters.contains(&first)).then_some(())?;
        let names: Vec<_> = items.iter().map(|it| layout.name(it.field)).collect();
        Some(match items {
            [_] => Key::new(first, "distinct", "true".into()),
            _ => Key::new(first, "unlike", string(&names.join(" "))),
        })
    }

    pub fn unordered_pairs(&self, a: &FieldItem, b: &FieldItem) -> Option<Key> {
        let [u, v] = [a, b].map(|it| self.layout.name(it.field));
        let value = string(&format!("min({u}, {v}), max({u}, {v})"));
        Some(Key { value, ..self.distinct(&[a, b], false)? })
    }

    /// A bound that names only single values.
    fn bound(&self, id: DraftFieldId, name: &'static str, limit: &FieldClaim) -> Option<Key> {
        let code = match limit.constant() {
            Some(number) => ClaimCode::Number(number),
            None => Quantifier::new(self.layout, &[limit], &[])?.code(limit)?,
        };
        Some(Key::new(id, name, spelled_bound(&code, text(&code))))
    }

    fn permutation(&self, item: &FieldItem, values: &FieldClaim) -> Option<Vec<Key>> {
        let layout = self.layout;
        let id = item.field;
        let is_one_word =
            layout.is_word(id) && (layout.axes(id).is_empty() || choices(values).len() == 1);
        if is_one_word {
            let letters = alphabet(values)?;
            let length = characters(values)?.len().to_string();
            let keys = [
                ("alphabet", string(&letters)),
                ("distinct_chars", "true".into()),
                ("length", length),
            ];
            return Some(keys.map(|(name, value)| Key::new(id, name, value)).into());
        }
        let count = layout.axes(id).pop().filter(|_| !layout.grids.contains(&id))?.count;
        let all = Key::new(id, "permutation", "true".into());
        if let Some(("upwards", [first])) = values.as_call() {
            return Some(vec![self.bound(id, "min", first)?, all]);
        }
        if let Some([first, last]) = ends(values).filter(|_| !layout.is_string(id)) {
            are_equal(
                &FieldClaim::binary(Op::Subtract, last.clone(), first.clone()).plus(1),
                &count,
            )
            .then_some(())?;
            return Some(vec![self.bound(id, "min", &first)?, self.bound(id, "max", &last)?, all]);
        }
        (count == FieldFormula::Number(choices(values).len() as i128) && layout.is_word(id))
            .then_some(())?;
        Some(
            [self.one_word_of(id, values)?, vec![Key::new(id, "distinct", "true".into())]].concat(),
        )
    }

    /// `rest` has the ends of an edge and the nodes, as far as the sentence names them.
    fn graph(&self, words: &FieldClaim, rest: &[FieldClaim]) -> Option<Vec<Key>> {
        let mut words: Vec<_> =
            choices(words).into_iter().map(FieldClaim::as_text).collect::<Option<_>>()?;
        let id = match rest.first().map(choices).as_deref() {
            Some([u, v]) => Some(u.as_item()?.field)
                .filter(|id| v.as_item().is_some_and(|it| it.field == id + 1))?,
            Some(_) => return None,
            None => self.edges(words.contains(&"tree"))?,
        };
        let is_directed = words.contains(&"directed")
            || self.is_directed && rest.len() < 2 && !words.contains(&"undirected");
        if is_directed && words.contains(&"simple") && !words.contains(&"directed") {
            words.push("directed");
        }
        words.retain(|&it| it != "undirected");
        let keys = words.into_iter().map(|word| self.graph_key(id, word, is_directed));
        let mut keys: Vec<_> = keys.collect::<Option<_>>()?;
        if let Some(nodes) = rest.get(1) {
            let [first, last] = ends(nodes)?;
            for end in [id, id + 1] {
                keys.extend([self.bound(end, "min", &first)?, self.bound(end, "max", &last)?]);
            }
        }
        Some(keys)
    }

    /// The key for one word on a graph. Some depend on its direction, and some are no words of `graph`.
    fn graph_key(&self, id: DraftFieldId, word: &str, is_directed: bool) -> Option<Key> {
        let [u, v] = [id, id + 1].map(|field| FieldItem { field, subscripts: vec![] });
        match word {
            "no loops" => {
                let [u, v] = [id, id + 1].map(|end| self.layout.name(end));
                Some(Key::new(id + 1, "limit", string(&format!("{u} != {v}"))))
            }
            "reachable" => {
                let word = if is_directed { "strongly connected" } else { "connected" };
                Some(Key::new(id, "graph", string(word)))
            }
            "no repeats" if is_directed => self.distinct(&[&u, &v], true),
            "no repeats" => self.unordered_pairs(&u, &v),
            _ => Some(Key::new(id, "graph", string(word))),
        }
    }

    /// The first end of the edges of the graph.
    fn edges(&self, is_tree: bool) -> Option<DraftFieldId> {
        let layout = self.layout;
        let mut edges = layout.edges();
        edges.retain(|&id| !is_tree || layout.is_tree_sized(id));
        if edges.len() > 1 {
            // One line for each node is rather a property of the nodes.
            edges.retain(|&id| {
                let count = layout.places[id]
                    .repeat
                    .and_then(FormatNode::count)
                    .and_then(FieldFormula::name);
                let nodes = layout.evidence[id + 1].ceiling.or(layout.evidence[id].ceiling);
                nodes.is_some() && count.and_then(|it| it.field()) != nodes
            });
        }
        edges.first().copied()
    }
}

/// Each stretch of characters, by its ends.
fn stretches(letters: &FieldClaim) -> Option<Vec<[char; 2]>> {
    let choices = choices(letters);
    let one = |value: &FieldClaim| spelling(value)?.parse::<char>().ok();
    let mut stretches = vec![];
    for choice in &choices {
        if let Some(("span", [first, last])) = choice.as_call() {
            let ends = [one(first)?, one(last)?];
            let classes = ['a'..='z', 'A'..='Z', '0'..='9'];
            classes.iter().any(|class| ends.iter().all(|it| class.contains(it))).then_some(())?;
            stretches.push(ends);
            continue;
        }
        match spelling(choice)?.chars().collect::<Vec<_>>()[..] {
            [only] => stretches.push([only; 2]),
            [first, '-', last] if first.is_alphanumeric() && first < last => {
                stretches.push([first, last])
            }
            // Among others, a longer literal would be a block that comes whole.
            ref several if choices.len() == 1 => {
                stretches.extend(several.iter().map(|&it| [it; 2]))
            }
            _ => return None,
        }
    }
    Some(stretches)
}

fn characters(letters: &FieldClaim) -> Option<Vec<char>> {
    Some(stretches(letters)?.into_iter().flat_map(|[first, last]| first..=last).collect())
}

fn alphabet(letters: &FieldClaim) -> Option<String> {
    let mut stretches = stretches(letters)?;
    // At the end, a hyphen makes no range.
    stretches.sort_by_key(|it| it[0] == '-');
    let written = |[first, last]: [char; 2]| {
        if first == last { first.into() } else { format!("{first}-{last}") }
    };
    Some(stretches.into_iter().map(written).collect())
}
