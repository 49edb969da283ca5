//! Says a claim of each of its subjects, so that what is left speaks of named fields.

use super::field_glossary::FieldGlossary;
use super::format::{DraftFieldId, LineItem};
use super::hints::{Hint, Noun};
use super::notation::{Math, Symbol, is_next, list};
use super::operand::{ANY_ITEM, are_equal, resolved};
use super::sentence::StatedSentence;
use crate::expr::Op;

pub struct Subjects<'a> {
    pub glossary: FieldGlossary<'a>,
    pub sentence: &'a StatedSentence,
}

fn all(claims: impl IntoIterator<Item = Math>) -> Math {
    Math::call("and", claims)
}

/// The terms of a list, or else just the term.
pub fn terms(term: &Math) -> &[Math] {
    match term.as_call() {
        Some(("list", terms)) => terms,
        Some(_) | None => std::slice::from_ref(term),
    }
}

/// A predicate with `it` and `them` filled in. An inner `each` has its own.
fn said_of(predicate: &Math, it: &Math, them: &Math) -> Option<Math> {
    if let Some((name @ ("each" | "tally"), [subjects, inner])) = predicate.as_call() {
        return Some(Math::call(name, [said_of(subjects, it, them)?, inner.clone()]));
    }
    let filled = |symbol: &Symbol| match &*symbol.name {
        "it" => Some(it.clone()),
        "them" => Some(them.clone()),
        _ => Some(Math::Name(symbol.clone())),
    };
    predicate.mapped(filled, |part| said_of(part, it, them))
}

/// The literals in `s = a or s = b`.
fn values_of_one(claims: &[Math]) -> Option<Vec<Math>> {
    let subject = *claims.first()?.names().first()?;
    let value = |claim: &Math| match claim.conjuncts()[..] {
        [Math::Binary(Op::Equal, name, value)] if name.name() == Some(subject) => {
            value.as_text().map(|_| (**value).clone())
        }
        _ => None,
    };
    claims.iter().map(value).collect()
}

fn pairs(terms: &[Math], op: Op) -> impl Iterator<Item = Math> {
    let with_later = move |(at, a): (usize, &Math)| {
        terms[at + 1..].iter().map(|b| Math::binary(op, a.clone(), b.clone())).collect::<Vec<_>>()
    };
    terms.iter().enumerate().flat_map(with_later)
}

impl Subjects<'_> {
    /// `None` if a subject is no field, or is not as the sentence describes it.
    pub fn expanded(&self, claim: &Math) -> Option<Math> {
        let Some((name, arguments)) = claim.as_call() else {
            return claim.mapped(|it| Some(Math::Name(it.clone())), |it| self.expanded(it));
        };
        if let ("each" | "tally", [subjects, predicate]) = (name, arguments) {
            let them = self.expanded(subjects)?;
            let each = terms(&them).iter().map(|it| self.expanded(&said_of(predicate, it, &them)?));
            let claims = each.collect::<Option<Vec<_>>>()?;
            return Some(Math::call(if name == "each" { "and" } else { "count" }, claims));
        }
        if let ("declared", [Math::Number(word), count, names]) = (name, arguments) {
            return self.declared(*word as usize, terms(count).first(), terms(names));
        }
        let arguments: Vec<_> =
            arguments.iter().map(|it| self.expanded(it)).collect::<Option<_>>()?;
        self.applied(name, &arguments)
    }

    fn applied(&self, name: &str, arguments: &[Math]) -> Option<Math> {
        let layout = self.glossary.layout;
        let count = |of: &Math, wanted: &Math| {
            let member = Math::call("member", [of.clone()]);
            Math::call("count", [Math::binary(Op::Equal, member, wanted.clone())])
        };
        Some(match (name, arguments) {
            ("list", _) => self.whole_rows(list(arguments.into())),
            ("compare", [Math::Text(sign), left, right]) => {
                let op = Op::ALL.into_iter().find(|op| op.symbol() == sign)?;
                let with_right = |a: &Math| {
                    terms(right)
                        .iter()
                        .map(|b| Math::binary(op, a.clone(), b.clone()))
                        .collect::<Vec<_>>()
                };
                all(terms(left).iter().flat_map(with_right))
            }
            ("length" | "member" | "across", [of])
                if of.as_call().is_some_and(|it| it.0 == "list") =>
            {
                list(terms(of).iter().map(|it| Math::call(name, [it.clone()])).collect())
            }
            ("total", [of, range @ ..]) => {
                let sum = terms(of).iter().cloned().reduce(|a, b| Math::binary(Op::Add, a, b))?;
                Math::call(
                    if terms(of).len() > 1 { "joint_total" } else { "total" },
                    [&[sum], range].concat(),
                )
            }
            ("times", [of, wanted @ ..]) => list(wanted.iter().map(|it| count(of, it)).collect()),
            ("contains", [of, wanted]) => all(terms(wanted)
                .iter()
                .map(|it| Math::binary(Op::AtLeast, count(of, it), Math::Number(1)))),
            ("different", [them]) if terms(them).len() > 1 => all(pairs(terms(them), Op::Unequal)),
            // Of several lists, it may mean each list, each line or all their values.
            ("distinct", [them]) if terms(them).len() > 1 => {
                terms(them).iter().all(|it| !self.is_listed(it)).then_some(())?;
                all(pairs(terms(them), Op::Unequal))
            }
            ("different" | "distinct" | "varied", [them]) if let [only] = terms(them) => {
                Math::call(name, [only.clone()])
            }
            ("varied", [them]) => {
                Math::call("or", pairs(terms(them), Op::Unequal).take(terms(them).len() - 1))
            }
            ("equal", [them]) if terms(them).len() > 1 => all(pairs(terms(them), Op::Equal)),
            ("permutation", [them, values]) => self.permutation(them, values)?,
            ("across", [total]) if total.as_call().is_some_and(|it| it.0 == "across") => {
                total.clone()
            }
            ("numbering", _) => all([]),
            ("or", [first, ..]) if let Some(values) = values_of_one(arguments) => Math::call(
                "one_of",
                [first.names().first().map(|&it| Math::Name(it.clone()))?, list(values)],
            ),
            ("alphabet_if_any", [it]) => Math::call("string", [it.clone()]),
            ("alphabet_if_any", _) => Math::call("alphabet", arguments.to_vec()),
            ("names_length", [Math::Bars(inner), string]) if **inner == *string => all([]),
            ("or_the_string", [named]) => named.clone(),
            ("or_the_string", []) => self.latest(|id| layout.is_string(id))?,
            ("latest", []) => self.latest(|id| !layout.is_string(id))?,
            _ => Math::call(name, arguments.to_vec()),
        })
    }

    fn is_listed(&self, term: &Math) -> bool {
        let is_any_item = |symbol: &&Symbol| {
            let has_axes = |id| !self.glossary.layout.axes(id).is_empty();
            self.glossary.field(symbol).is_some_and(has_axes)
                && !symbol.subscript.starts_with(|it: char| it.is_ascii_digit())
        };
        term.as_call().is_some_and(|it| it.0 == "span") || term.names().iter().any(is_any_item)
    }

    /// `a_1, a_2, a_3` as one span, if those are all of a list.
    fn whole_rows(&self, row: Math) -> Math {
        let [first, .., last] = terms(&row) else { return row };
        let span = Math::call("span", [first.clone(), last.clone()]);
        let is_run = terms(&row).windows(2).all(|pair| is_next(&pair[0], &pair[1]));
        let is_whole =
            is_run && first.name().is_some() && resolved(self.glossary, &span, &[]).is_some();
        if is_whole { list(vec![span]) } else { row }
    }

    fn permutation(&self, them: &Math, values: &Math) -> Option<Math> {
        let flat = |term: &Math| match terms(term) {
            [only] if let Some(("tuple" | "set", inner)) = only.as_call() => list(inner.into()),
            _ => term.clone(),
        };
        let (them, values) = (self.whole_rows(flat(them)), flat(values));
        if let [only] = terms(&them) {
            return Some(Math::call("permutation", [only.clone(), values]));
        }
        (terms(&them).len() == terms(&values).len()).then_some(())?;
        let each = terms(&them).iter().map(|it| Math::call("one_of", [it.clone(), values.clone()]));
        Some(all(each.chain(pairs(terms(&them), Op::Unequal))))
    }

    fn subject(&self, id: DraftFieldId) -> Math {
        let layout = self.glossary.layout;
        let is_one_of_many = layout.is_string(id) && layout.axes(id).len() == 1;
        Math::Name(Symbol::for_field(id, if is_one_of_many { ANY_ITEM } else { "" }))
    }

    /// Of the fields that fit: the only one, or else those that were introduced last.
    fn latest(&self, fits: impl Fn(DraftFieldId) -> bool) -> Option<Math> {
        let fields = &self.glossary.layout.format.fields;
        let mut ids: Vec<_> = (0..fields.len()).filter(|&id| fits(id)).collect();
        if ids.len() > 1 {
            let sentence = |id: DraftFieldId| fields[id].declared.map(|it| it.sentence);
            let own = self.glossary.sentence;
            let latest = ids.iter().filter_map(|&id| sentence(id)).filter(|&it| it <= own).max()?;
            // Further on, "all strings" may be those of any line.
            (own - latest <= 1).then_some(())?;
            ids.retain(|&id| sentence(id) == Some(latest));
        }
        (!ids.is_empty()).then(|| list(ids.into_iter().map(|id| self.subject(id)).collect()))
    }

    /// The fields that the noun at this word introduces, if they are as many and as named as it says.
    fn declared(&self, word: usize, count: Option<&Math>, names: &[Math]) -> Option<Math> {
        let layout = self.glossary.layout;
        let (hint, noun) = self.sentence.hints.iter().enumerate().find_map(|(at, hint)| {
            let Hint::Noun { kind, word: own, .. } = *hint else { return None };
            (word..=word + 1).contains(&own).then_some((at, kind))
        })?;
        let fields = &layout.format.fields;
        let place = Some((self.glossary.sentence, hint));
        let mut ids: Vec<_> = (0..fields.len())
            .filter(|&id| fields[id].declared.map(|it| (it.sentence, it.phrase)) == place)
            .collect();
        let symbols = names.iter().map(|name| name.names().first().copied());
        let mut named = vec![];
        for (symbol, name) in
            symbols.zip(names).filter(|(_, name)| **name != Math::call("dots", []))
        {
            (name.name().is_some() || name.as_call().is_some_and(|it| it.0 == "span"))
                .then_some(())?;
            named.push(self.glossary.field(symbol?)?);
        }
        named.dedup();
        if ids.is_empty() {
            ids.clone_from(&named);
        }
        (!ids.is_empty() && named.iter().all(|id| ids.contains(id))).then_some(())?;
        let is_counted = |count: &Math| match (&ids[..], layout.places[ids[0]].item) {
            ([_], LineItem::Row(_, own)) => {
                resolved(self.glossary, count, &[]).is_some_and(|count| are_equal(&count, own))
            }
            _ => *count == Math::Number(ids.len() as i128) && noun != Noun::Letter,
        };
        let is_one_letter =
            noun == Noun::Letter && count == Some(&Math::Number(1)) && ids.len() == 1;
        (count.is_none_or(is_counted) || is_one_letter).then_some(())?;
        Some(list(ids.into_iter().map(|id| self.subject(id)).collect()))
    }
}
