//! The keys that say just what an atom claims.

use super::comparison::{Comparisons, both_ways, choices};
use super::format::DraftFieldId;
use super::key_claim::{Key, bound_name, spelled_bound, string};
use super::operand::{FieldClaim, FieldItem, MEMBERS, are_equal};
use super::properties::Properties;
use super::quantifier::{ClaimCode, Quantifier, free_variables, text, with_subscripts};
use super::record_layout::RecordLayout;
use super::stated::Atom;
use crate::expr::Op;

/// `None` if no keys do. `is_directed` tells whether the statement speaks of directed edges.
pub fn keys_of(atom: &Atom, is_directed: bool) -> Option<Vec<Key>> {
    let layout = atom.glossary.layout;
    let comparisons = Comparisons(layout);
    let premises: Vec<_> =
        atom.premises.iter().map(|it| comparisons.of(it)).collect::<Option<_>>()?;
    let writer =
        KeyWriter { layout, premises: premises.iter().flat_map(FieldClaim::conjuncts).collect() };
    let properties = Properties { layout, is_directed };
    if let Some(holds) = properties.is_in_format(atom) {
        return holds.then(Vec::new);
    }
    if let Some(key) = writer.distinct(&atom.claim) {
        return Some(vec![key]);
    }
    if let Some(keys) = properties.keys(&atom.claim) {
        let is_always = atom.claim.items().is_empty()
            && writer.premises.iter().all(|it| !it.variables().is_empty())
            || writer.quantified(&atom.claim).is_some_and(|(_, premises)| premises.is_empty());
        if is_always {
            return Some(keys);
        }
    }
    if let Some(keys) = writer.query_count(&atom.claim) {
        return Some(keys);
    }
    let claim = comparisons.of(&atom.claim)?;
    let keys = claim.conjuncts().into_iter().map(|it| writer.comparison(it));
    Some(keys.collect::<Option<Vec<_>>>()?.concat())
}

/// For `x op limit` on whole numbers: whether each bound is an upper one, and how far it is from the limit.
pub fn sides(op: Op) -> &'static [(bool, i128)] {
    match op {
        Op::Equal => &[(false, 0), (true, 0)],
        Op::AtMost => &[(true, 0)],
        Op::Less => &[(true, -1)],
        Op::AtLeast => &[(false, 0)],
        Op::Greater => &[(false, 1)],
        Op::Or
        | Op::And
        | Op::Unequal
        | Op::Add
        | Op::Subtract
        | Op::Multiply
        | Op::Divide
        | Op::Remainder
        | Op::Power
        | Op::Min
        | Op::Max => &[],
    }
}

fn value(code: &ClaimCode) -> String {
    spelled_bound(code, text(code))
}

struct KeyWriter<'a> {
    layout: &'a RecordLayout<'a>,
    premises: Vec<&'a FieldClaim>,
}

impl<'a> KeyWriter<'a> {
    /// The claim's quantifier, and the premises that say more than it.
    fn quantified(&self, claim: &FieldClaim) -> Option<(Quantifier<'a>, Vec<&'a FieldClaim>)> {
        let claims = [&[claim], &self.premises[..]].concat();
        let variables: Vec<_> = claims.iter().flat_map(|it| free_variables(it)).collect();
        // A range names counts, which must not make one of those the owner.
        let deciding: Vec<_> =
            claims.iter().copied().filter(|it| *it == claim || !it.is_range()).collect();
        let mut quantifier = Quantifier::new(self.layout, &deciding, &variables)?;
        quantifier.bind_counted_values(claim, &self.premises);
        let premises =
            self.premises.iter().copied().filter(|it| !quantifier.is_trivial(it)).collect();
        Some((quantifier, premises))
    }

    fn comparison(&self, claim: &FieldClaim) -> Option<Vec<Key>> {
        if let Some(keys) = self.sum(claim).or_else(|| self.width(claim)) {
            return Some(keys);
        }
        let (quantifier, premises) = self.quantified(claim)?;
        if let Some(key) = self.sorted(claim, &premises) {
            return Some(vec![key]);
        }
        let is_plain = premises.is_empty() && !quantifier.has_folds();
        let bounds = both_ways(claim)
            .into_iter()
            .filter(|_| is_plain)
            .find_map(|it| self.bounds(&quantifier, it));
        let condition = || {
            let condition = quantifier.condition(&any_of(claim), &premises)?;
            Some(vec![Key::new(quantifier.owner, "limit", string(&condition))])
        };
        bounds.or_else(condition)
    }

    /// The keys of `side op limit`, where the side is the owner's value, its length or its magnitude.
    fn bounds(
        &self,
        quantifier: &Quantifier,
        (op, side, limit): (Op, &FieldClaim, &FieldClaim),
    ) -> Option<Vec<Key>> {
        let id = quantifier.owner;
        let magnitude = side.within_bars().and_then(FieldClaim::as_item);
        let item =
            side.length_of().or(magnitude).or(side.as_item()).filter(|it| quantifier.is_own(it))?;
        let is_string = self.layout.is_string(item.field);
        let is_free = limit.items().iter().all(|it| it.field != id);
        let is_exact =
            Comparisons(self.layout).is_whole(side) || !matches!(op, Op::Less | Op::Greater);
        (is_free && is_exact && is_string == side.length_of().is_some() && !sides(op).is_empty())
            .then_some(())?;
        (Comparisons(self.layout).is_whole(limit) || self.layout.is_decimal(id)).then_some(())?;
        let limit = quantifier.code(limit)?;
        let key = |is_upper, limit: &ClaimCode| {
            Key::new(id, bound_name(is_string, is_upper), value(limit))
        };
        match (magnitude, sides(op)) {
            (None, [_, _]) if is_string => Some(vec![Key::new(id, "length", value(&limit))]),
            (None, sides) => Some(
                sides
                    .iter()
                    .map(|&(is_upper, gap)| key(is_upper, &limit.clone().plus(gap)))
                    .collect(),
            ),
            (Some(_), &[(true, gap)]) => {
                let most = limit.plus(gap);
                Some(vec![key(false, &most.clone().negated()), key(true, &most)])
            }
            (Some(_), _) => None,
        }
    }

    /// No keys, where the claim is the length that the format gives a row of characters.
    fn width(&self, claim: &FieldClaim) -> Option<Vec<Key>> {
        let is_width = |(op, side, limit): (Op, &FieldClaim, &FieldClaim)| {
            let width =
                side.length_of().and_then(|it| self.layout.axes_to_characters(it.field).pop());
            op == Op::Equal && width.is_some_and(|it| are_equal(limit, &it.count))
        };
        both_ways(claim).into_iter().any(is_width).then(Vec::new)
    }

    /// The two variables of items that differ only in their last subscripts, each with its offset.
    fn places<'c>(
        &self,
        a: &'c FieldItem,
        b: &'c FieldItem,
    ) -> Option<[(&'c FieldClaim, i128); 2]> {
        let [(own, outer), (other, other_outer)] =
            [a.subscripts.split_last()?, b.subscripts.split_last()?];
        let rank = self.layout.axes_to_characters(a.field).len();
        let is_one_list = a.field == b.field
            && outer == other_outer
            && !self.layout.grids.contains(&a.field)
            && (a.subscripts.len() == rank
                || a.subscripts.len() == self.layout.axes(a.field).len());
        let places = [own, other].map(FieldClaim::without_offset);
        (is_one_list
            && outer.iter().chain(places.map(|it| it.0)).all(|it| it.as_variable().is_some()))
        .then_some(places)
    }

    /// `a_i < a_{i+1}`, or `a_i < a_j` where `i < j`.
    fn sorted(&self, claim: &FieldClaim, premises: &[&FieldClaim]) -> Option<Key> {
        both_ways(claim).into_iter().find_map(|(op, earlier, later)| {
            let (earlier, later) = (earlier.as_item()?, later.as_item()?);
            let [(i, own), (j, other)] = self.places(earlier, later)?;
            let is_rising = match premises {
                [] => i == j && own + 1 == other,
                [premise] => {
                    both_ways(premise).contains(&(Op::Less, i, j)) && [own, other] == [0, 0]
                }
                _ => false,
            };
            let orders = [
                (Op::Less, "increasing"),
                (Op::AtMost, "non-decreasing"),
                (Op::Greater, "decreasing"),
                (Op::AtLeast, "non-increasing"),
            ];
            let order = orders.iter().find(|it| it.0 == op)?.1;
            let is_of_values = earlier.subscripts.len() == self.layout.axes(earlier.field).len();
            (is_rising && is_of_values).then(|| Key::new(earlier.field, "sorted", string(order)))
        })
    }

    /// `a_i ≠ a_j`, or the same of several fields, wherever `i ≠ j`.
    fn distinct(&self, claim: &FieldClaim) -> Option<Key> {
        let mut pairs = vec![];
        let parts = if let Some(("or", parts)) = claim.as_call() {
            parts
        } else {
            std::slice::from_ref(claim)
        };
        for part in parts {
            let FieldClaim::Binary(Op::Unequal, left, right) = part else { return None };
            let [own, other] = [left, right].map(|it| choices(it));
            (own.len() == other.len()).then_some(())?;
            pairs.extend(own.into_iter().zip(other));
        }
        let places = pairs.iter().map(|(a, b)| self.places(a.as_item()?, b.as_item()?));
        let places: Vec<_> = places.collect::<Option<_>>()?;
        let [(i, 0), (j, 0)] = places[0] else { return None };
        let is_apart = |premise: &&FieldClaim| {
            both_ways(premise).iter().any(|&it| {
                it == (Op::Unequal, i, j) || it == (Op::Less, i, j) || it == (Op::Less, j, i)
            })
        };
        let is_for_all = self.quantified(claim)?.1.iter().all(is_apart);
        (i != j && is_for_all && places.iter().all(|it| *it == places[0])).then_some(())?;
        let items: Vec<_> = pairs.iter().filter_map(|it| it.0.as_item()).collect();
        let properties = Properties { layout: self.layout, is_directed: false };
        match (&items[..], claim.parts().first().and_then(|it| it.as_call())) {
            ([a, b], Some(("set", _))) => properties.unordered_pairs(a, b),
            (_, Some(("set", _))) => None,
            _ => properties.distinct(&items, true),
        }
    }

    /// A bound on a sum or a count over whole lists.
    fn sum(&self, claim: &FieldClaim) -> Option<Vec<Key>> {
        let layout = self.layout;
        let (op, fold, limit) = both_ways(claim).into_iter().find(|it| {
            matches!(it.1.as_call(), Some(("count" | "total" | "across", _)))
                && it.2.as_call().is_none_or(|it| it.0 == "quotient")
        })?;
        (self.premises.is_empty() && free_variables(claim).is_empty() && !sides(op).is_empty())
            .then_some(())?;
        let across = fold.as_call().filter(|it| it.0 == "across").map(|it| &it.1[0]);
        let parts = match across.unwrap_or(fold).as_call()? {
            ("count", [only]) => only.conjuncts(),
            ("total", parts) => parts.iter().collect(),
            _ => return None,
        };
        let parts: Vec<_> =
            parts.into_iter().map(|it| with_subscripts(layout, it)).collect::<Option<_>>()?;
        let (ranges, terms): (Vec<_>, Vec<_>) = parts.iter().partition(|it| it.is_range());
        let [term] = terms[..] else { return None };
        // The characters of each word are counted by a fold.
        let is_character = |it: &&FieldItem| it.subscripts.len() > layout.axes(it.field).len();
        let characters: Vec<_> = term
            .items()
            .into_iter()
            .filter(is_character)
            .filter_map(|it| it.subscripts.last()?.as_variable())
            .collect();
        let variables: Vec<_> =
            term.variables().into_iter().filter(|it| !characters.contains(it)).collect();
        let quantifier = Quantifier::new(layout, &[term], &variables)?;
        let id = quantifier.owner;
        let rank = layout.axes(id).len();
        let is_each = term.items().iter().any(|it| it.field == id && it.is_general())
            && ranges.iter().all(|it| {
                quantifier.is_trivial(it) && it.variables().iter().all(|it| variables.contains(it))
            });
        let is_repeated = rank > 0
            || layout.places[id].repeat.is_some()
                && (across.is_some() || fold.as_call()?.0 == "total");
        (is_each && is_repeated && !quantifier.has_folds()).then_some(())?;
        let mut keys = vec![];
        if !term.length_of().or(term.as_item()).is_some_and(|it| quantifier.is_own(it)) {
            let of = if characters.is_empty() {
                term.clone()
            } else {
                FieldClaim::call("count", [term.clone()])
            };
            keys.push(format!("of = {}", string(&text(&quantifier.code(&of)?))));
        } else if layout.characters.contains(&id) {
            return None;
        }
        let limit = quantifier.code(limit)?;
        keys.extend(sides(op).iter().map(|&(is_upper, gap)| {
            format!("{} = {}", bound_name(false, is_upper), value(&limit.clone().plus(gap)))
        }));
        if rank > 0 && across.is_some() {
            keys.push("per = \"input\"".into());
        } else if rank == 2 && !layout.grids.contains(&id) {
            keys.push(format!("per = {}", string(layout.case_name())));
        }
        Some(vec![Key::new(id, "sum", format!("{{ {} }}", keys.join(", ")))])
    }

    /// A bound on the number of queries of one kind.
    fn query_count(&self, claim: &FieldClaim) -> Option<Vec<Key>> {
        let FieldClaim::Binary(op, count, limit) = claim else { return None };
        let ("queries", [kind]) = count.as_call()? else { return None };
        let kind = kind.as_call().and_then(|(_, form)| form.first()).unwrap_or(kind);
        let tag = kind.as_text().map(String::from).or(kind.constant().map(|it| it.to_string()))?;
        let variants = self.layout.format.variants()?;
        (self.premises.is_empty() && variants.iter().any(|it| it.0 == tag)).then_some(())?;
        let first: DraftFieldId = *variants.iter().flat_map(|it| &it.1).next()?.fields().first()?;
        let counter = self.layout.places[first].repeat?.count()?.names().first()?.field()?;
        let condition =
            format!("count(kind in tag, kind == '{tag}') {} {}", op.symbol(), limit.constant()?);
        Some(vec![Key::new(counter, "limit", string(&condition))])
    }
}

/// "At least one of a and b is even", as alternatives.
fn any_of(claim: &FieldClaim) -> FieldClaim {
    let is_single = |part: &FieldClaim| !part.variables().iter().any(|it| MEMBERS.contains(it));
    if let FieldClaim::Binary(Op::AtLeast, count, least) = claim
        && let Some(("count", parts @ [_, _, ..])) = count.as_call()
        && **least == FieldClaim::Number(1)
        && parts.iter().all(is_single)
    {
        return parts
            .iter()
            .cloned()
            .reduce(|a, b| FieldClaim::binary(Op::Or, a, b))
            .expect("there are parts");
    }
    claim.clone()
}
