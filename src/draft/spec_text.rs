//! The tables of a drafted spec, as a person would write them.

use super::evidence::TokenKind;
use super::format::DraftFieldId;
use super::key_claim::{ClaimOrigin, KeyClaim, string};
use super::notation::parse_amount;
use super::record_layout::RecordLayout;
use super::sample_file::SampleFile;
use crate::plan::Alphabet;

const KEY_ORDER: &str = "min max length min_length max_length alphabet pattern distinct_chars distinct permutation sorted sum limit hints";

pub fn tables(layout: &RecordLayout, claims: &[KeyClaim]) -> String {
    let records = layout.records.iter().map(|(name, lines)| {
        let lines: Vec<_> = lines.iter().map(|line| string(line)).collect();
        (name.clone(), format!("[{}]", lines.join(", ")))
    });
    let fields =
        (0..layout.places.len()).map(|id| (layout.name(id).into(), field(layout, id, claims)));
    let lists = layout.records.iter().enumerate().filter_map(|(record, (name, _))| {
        let own = claims.iter().filter(|claim| layout.record_of[claim.field] == record);
        Some((name.clone(), list(layout, &own.collect::<Vec<_>>())?))
    });
    [table("format", records), table("fields", fields), table("lists", lists)].concat()
}

/// The entry in `[lists]` of a record with these claims, if it needs one.
fn list(layout: &RecordLayout, claims: &[&KeyClaim]) -> Option<String> {
    let of = |key| claims.iter().copied().filter(|claim| claim.key == key).collect::<Vec<_>>();
    let mut keys: Vec<_> =
        of("unlike").iter().map(|it| format!("distinct = {}", it.value)).collect();
    let graph = of("graph");
    if let Some(first) = graph.first() {
        let words: Vec<_> = graph.iter().map(|claim| claim.value.trim_matches('"')).collect();
        let [u, v] = [first.field, first.field + 1].map(|id| layout.name(id));
        keys.push(format!("graph = \"{}\", ends = \"{u} {v}\"", words.join(" ")));
    }
    let guessed = graph
        .first()
        .map(|it| guessed_keys(layout, it.field, &[(*it).clone()]))
        .unwrap_or_default();
    (!keys.is_empty())
        .then(|| format!("{{ {} }}{}", keys.join(", "), remark(&guessed, |it| it == "graph")))
}

/// The values of a key, keeping only the tightest of the bounds that are numbers.
fn without_loose<'a>(key: &str, mut values: Vec<&'a str>) -> Vec<&'a str> {
    let number = |value: &str| parse_amount(value.trim_matches('"'))?.constant();
    let numbers = values.iter().filter_map(|value| number(value));
    let tightest = if key.starts_with("min") { numbers.max() } else { numbers.min() };
    values.retain(|value| number(value).is_none_or(|it| Some(it) == tightest));
    values
}

fn table(name: &str, entries: impl Iterator<Item = (String, String)>) -> String {
    let quoted = |key: String| if key.is_ascii() { key } else { string(&key) };
    let entries: Vec<_> = entries.map(|(key, value)| (quoted(key), value)).collect();
    let Some(width) = entries.iter().map(|(key, _)| key.chars().count()).max() else {
        return String::new();
    };
    let lines: String =
        entries.iter().map(|(key, value)| format!("{key:width$} = {value}\n")).collect();
    format!("\n[{name}]\n{lines}")
}

fn field(layout: &RecordLayout, id: DraftFieldId, claims: &[KeyClaim]) -> String {
    let choice = claims.iter().find(|claim| claim.field == id && claim.key == "of");
    let mut keys = vec![match layout.evidence[id].kind {
        _ if let Some(choice) = choice => format!("of = {}", choice.value),
        _ if layout.characters.contains(&id) => "type = \"char\"".into(),
        TokenKind::Int => "type = \"int\"".into(),
        TokenKind::Padded => "type = \"int\", digits = 2".into(),
        TokenKind::BigInt => "type = \"bigint\"".into(),
        TokenKind::Decimal(least, most) if least == most => {
            format!("type = \"decimal\", places = {most}")
        }
        TokenKind::Decimal(least, most) => {
            format!("type = \"decimal\", places = \"{least}..{most}\"")
        }
        TokenKind::Word => "type = \"word\"".into(),
        TokenKind::Text => "type = \"text\"".into(),
    }];
    let own = with_one_length(layout.name(id), claims.iter().filter(|claim| claim.field == id));
    for key in KEY_ORDER.split(' ') {
        let values: Vec<_> = own.iter().filter(|it| it.0 == key).map(|it| &*it.1).collect();
        // A choice among single letters already has their length.
        if choice.is_some() && key == "length" && values == ["1"] {
            continue;
        }
        let is_bound = key.starts_with("min") || key.starts_with("max");
        let values = if is_bound { without_loose(key, values) } else { values };
        keys.extend(match values[..] {
            [] => None,
            [value] => Some(format!("{key} = {value}")),
            _ if is_bound => {
                let tightest = if key.starts_with("min") { "max" } else { "min" };
                let values = values.iter().map(|value| value.trim_matches('"').to_owned());
                values
                    .reduce(|a, b| format!("{tightest}({a}, {b})"))
                    .map(|all| format!("{key} = \"{all}\""))
            }
            _ if key == "alphabet"
                && let Some(value) = narrowest(&values) =>
            {
                Some(format!("{key} = {value}"))
            }
            _ => Some(format!("{key} = [{}]", values.join(", "))),
        });
    }
    format!(
        "{{ {} }}{}",
        keys.join(", "),
        remark(&guessed_keys(layout, id, claims), |it| it != "graph")
    )
}

/// The alphabet that lies within all the others, if one does.
fn narrowest<'a>(alphabets: &[&'a str]) -> Option<&'a str> {
    let parse =
        |quoted: &str| Alphabet::parse(&serde_json::from_str::<String>(quoted).ok()?, true).ok();
    let parsed: Vec<_> = alphabets.iter().map(|it| parse(it)).collect::<Option<_>>()?;
    let is_within_all = |own: &Alphabet| parsed.iter().all(|it| it.contains_all(&own.letters));
    parsed.iter().position(is_within_all).map(|at| alphabets[at])
}

/// The keys and values of a field. A `length` beside another, or beside bounds, becomes a limit.
fn with_one_length<'a>(
    name: &str,
    claims: impl Iterator<Item = &'a KeyClaim> + Clone,
) -> Vec<(&'static str, String)> {
    let mut has_length = claims.clone().any(|claim| claim.key.ends_with("_length"));
    let entry = |claim: &KeyClaim| {
        if claim.key == "length" && std::mem::replace(&mut has_length, true) {
            ("limit", string(&format!("length({name}) == {}", claim.value.trim_matches('"'))))
        } else {
            (claim.key, claim.value.clone())
        }
    };
    claims.map(entry).collect()
}

/// The keys of a field that rest on no sentence.
pub fn guessed_keys(
    layout: &RecordLayout,
    id: DraftFieldId,
    claims: &[KeyClaim],
) -> Vec<&'static str> {
    let own = || claims.iter().filter(|claim| claim.field == id);
    let mut keys: Vec<_> =
        own().filter(|it| it.origin == ClaimOrigin::Guess).map(|it| it.key).collect();
    keys.extend((layout.is_decimal(id) && own().all(|it| it.key != "places")).then_some("places"));
    keys
}

fn remark(guessed: &[&str], is_shown: fn(&str) -> bool) -> String {
    let keys: Vec<_> = guessed.iter().copied().filter(|it| is_shown(it)).collect();
    if keys.is_empty() { String::new() } else { format!("  # guessed: {}", keys.join(", ")) }
}

pub fn unchecked(sentences: &[String]) -> String {
    let lines: String = sentences.iter().map(|it| format!("    {},\n", string(it))).collect();
    if sentences.is_empty() { lines } else { format!("unchecked = [\n{lines}]\n") }
}

pub fn sample(sample: &SampleFile, input: &str) -> String {
    let text = |text: &str| {
        let lines: Vec<_> = text.lines().map(string).collect();
        let lines: String =
            lines.iter().map(|line| format!("{}\n", &line[1..line.len() - 1])).collect();
        format!("\"\"\"\n{lines}\"\"\"")
    };
    let output = sample.answer.as_ref().map(|answer| format!("output = {}\n", text(answer)));
    format!("\n[[samples]]\ninput = {}\n{}", text(input), output.unwrap_or_default())
}
