//! Names for the fields that no format block names: the statement's in order of mention, or the usual ones.

use super::block::BlockLine;
use super::evidence::{Evidence, TokenKind};
use super::format::{DraftField, Format, FormatNode};
use super::hints::Hint;
use super::notation::Symbol;
use super::notation::is_placeholder;
use super::statement::Statement;

const COUNTS: &str = "n m q k";
const SINGLES: &str = "k x y z";
const WORDS: &str = "s t";
const NODES: &str = "u v";
const OTHERS: &str = "a b c d e f g h p r w";

struct NameMention {
    name: String,
    is_list: bool,
}

/// Names every field, and gives the names that were taken from the statement's prose.
pub fn name_fields(
    format: &mut Format,
    statement: &Statement,
    evidence: &[Evidence],
) -> Vec<String> {
    let taken = take_mentioned_names(format, statement);
    give_usual_names(format, evidence);
    taken
}

fn take_mentioned_names(format: &mut Format, statement: &Statement) -> Vec<String> {
    let places = format.places();
    let listed: Vec<_> = places.iter().map(|place| place.is_listed()).collect();
    let is_single: Vec<_> = places.iter().map(|place| place.item.is_single()).collect();
    let mut mentions = mentions(statement);
    mentions.retain(|mention| format.fields.iter().all(|field| field.name != mention.name));
    // Where the prose names the fields, another name is likelier to be some total of them.
    let is_outlined = format
        .fields
        .iter()
        .any(|it| it.declared.is_some_and(|it| it.noun.is_some()) && !it.name.is_empty());
    mentions.retain(|mention| mention.is_list || !is_outlined);
    let mut mentions = mentions.into_iter().peekable();
    let mut taken = vec![];
    for (id, field) in format.fields.iter_mut().enumerate() {
        let fits = |mention: &NameMention| if mention.is_list { listed[id] } else { is_single[id] };
        if field.name.is_empty()
            && let Some(mention) = mentions.next_if(fits)
        {
            *field = DraftField { declared: field.declared, ..DraftField::named(&mention.name) };
        } else if field.name.is_empty() || field.declared.is_none() {
            continue;
        }
        taken.extend((!taken.contains(&field.name)).then(|| field.name.clone()));
    }
    taken
}

/// Names the fields that are left, and makes all names different.
fn give_usual_names(format: &mut Format, evidence: &[Evidence]) {
    let listed: Vec<_> = format.places().iter().map(|place| place.is_listed()).collect();
    let mut counters = format.counters();
    counters.extend(evidence.iter().filter_map(|it| it.length.filter(|_| it.kind.is_string())));
    let has_cases = matches!(&format.nodes[..], [FormatNode::Line(items), FormatNode::Repeat(_, body)] if items.len() == 1 && body.len() > 1);
    for id in 0..format.fields.len() {
        let is_pair =
            |other: usize| listed.get(other) == Some(&true) && evidence[other].ceiling.is_some();
        let usual = match &evidence[id] {
            _ if id == 0 && has_cases => "t",
            _ if counters.contains(&id) && !listed[id] => COUNTS,
            Evidence { kind: TokenKind::Word | TokenKind::Text, .. } => WORDS,
            _ if is_pair(id) && (is_pair(id + 1) || is_pair(id.wrapping_sub(1))) => NODES,
            _ if counters.is_empty() => OTHERS,
            _ if id == 0 => COUNTS,
            _ if !listed[id] || counters.contains(&id) => SINGLES,
            _ => OTHERS,
        };
        let own = format.fields[id].name.replace('\'', "2");
        let wanted = if own.is_empty() { format!("{usual} {OTHERS}") } else { own.clone() };
        let numbered =
            (2..).map(|number| format!("{}{number}", if own.is_empty() { "x" } else { &own }));
        let rivals = &format.fields[..if own.is_empty() { format.fields.len() } else { id }];
        let mut names = wanted.split(' ').map(String::from).chain(numbered);
        format.fields[id].name = names
            .find(|name| rivals.iter().all(|it| it.name != *name))
            .expect("there are names without end");
    }
}

/// The names in the format block and in the limits.
fn mentions(statement: &Statement) -> Vec<NameMention> {
    let in_blocks = statement.blocks.iter().take(1).flatten().flat_map(BlockLine::symbols).cloned();
    let hints = statement.sentences.iter().flat_map(|sentence| &sentence.hints);
    let symbols: Vec<_> =
        in_blocks.chain(hints.flat_map(Hint::names).map(Symbol::indexed)).collect();
    let is_position = |subscript: &str| {
        let starts_it = |it: &Symbol| {
            it.name.len() == 1 && !it.has_subscript() && subscript.starts_with(&it.name)
        };
        subscript.contains(['i', 'j']) || symbols.iter().any(starts_it)
    };
    let lists: Vec<_> =
        symbols.iter().filter(|it| is_position(&it.subscript)).map(|it| &it.name).collect();
    let mut mentions: Vec<NameMention> = vec![];
    for symbol in &symbols {
        let is_list = lists.contains(&&symbol.name);
        let name = if is_list { symbol.name.clone() } else { symbol.joined() };
        let is_product = name.len() == 2
            && name.chars().all(|c| mentions.iter().any(|it| it.name == c.to_string()));
        let is_name = !symbol.is_index() && !is_placeholder(&symbol.name) && !is_product;
        if is_name && mentions.iter().all(|earlier| earlier.name != name) {
            mentions.push(NameMention { name, is_list });
        }
    }
    mentions
}
