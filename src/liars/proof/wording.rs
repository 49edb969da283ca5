//! The English for a formula.

use indexmap::{IndexMap, IndexSet};

use super::inference::Assertion;
use crate::analysis::width;
use crate::diagnostic::{capitalised, join};
use crate::expr::Op;
use crate::liars::formula::{Compound, Connective, PlayerRole, RoleCount, RoleFormula};
use crate::liars::term::Sort;
use crate::liars::words::{Words, with_article};
use crate::liars::world::{Attribute, Cell, Encoding, World};

/// The most members that are named where a group is everyone.
const MAX_NAMED: usize = 4;
/// This many numbers in a row are given by their ends.
const MIN_RUN: usize = 4;

/// Puts players, their roles and formulas about them into words.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub names: &'a [&'a str],
    pub words: &'a Words,
    pub world: &'a World,
}

impl<'a> Wording<'a> {
    /// "Ann", or "`age[Ann]`".
    pub fn cell(self, cell: Cell) -> &'a str {
        self.words.subject(self.names, cell)
    }

    pub fn person(self, person: usize) -> &'a str {
        self.cell(Cell::role_of(person))
    }

    /// "Wed", "7" or "true".
    pub fn value(self, unknown: usize, value: i128) -> String {
        self.words.value(unknown, &self.world.unknowns[unknown], value)
    }

    /// A value of a question, by its sort.
    pub fn value_of_sort(self, sort: Sort, value: i128) -> String {
        match sort {
            Sort::Truth => if value == 1 { "yes" } else { "no" }.into(),
            Sort::Person => self.names[value as usize].into(),
            Sort::Role => self.value(World::ROLES, value),
            Sort::Value(unknown) => self.value(unknown, value),
            Sort::Number | Sort::Group => value.to_string(),
        }
    }

    /// "Ann is a knight".
    pub fn claim(self, claim: PlayerRole) -> String {
        let attribute = Attribute { layer: self.world.layer_of(claim.player), holds: claim.honest };
        self.words.claim(self.cell(self.world.cell_of(claim.player)), attribute)
    }

    /// "`day` is Mon or Thu", or what `claim` says of one value.
    pub fn cell_is(self, cell: Cell, values: &[i128]) -> String {
        if let [value] = *values
            && self.world.unknowns[cell.unknown].encoding != Encoding::Binary
        {
            return self.claim(self.world.is(cell, value));
        }
        format!("{} is {}", self.cell(cell), self.alternatives(cell.unknown, values))
    }

    /// "A knight or a spy", or "from 1 to 5 or 9".
    fn alternatives(self, unknown: usize, values: &[i128]) -> String {
        let name = |&value: &i128| match self.value(unknown, value) {
            role if unknown == World::ROLES => with_article(&role),
            name => name,
        };
        let are_numbers = self.words.unknowns[unknown].values.is_empty();
        let runs = values.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
            [first, .., last] if are_numbers && run.len() >= MIN_RUN => {
                vec![format!("from {first} to {last}")]
            }
            _ => run.iter().map(name).collect(),
        });
        join(runs, "or")
    }

    /// The name, if the variable just says whether that person is honest.
    pub fn name(self, variable: usize) -> Option<&'a str> {
        self.names.get(variable).copied().filter(|_| self.world.has_two_plain_roles())
    }

    /// "Ann", or "whether Ann ate the cake".
    pub fn subject(self, variable: usize) -> String {
        match self.name(variable) {
            Some(_) => self.person(variable).into(),
            None => {
                format!("whether {}", self.claim(PlayerRole { player: variable, honest: true }))
            }
        }
    }

    /// "Try each role for Ann", or "try each value of `day`".
    pub fn trial_of(self, cell: Cell) -> String {
        let subject = self.list(&[cell]);
        match (cell.unknown, self.world.encoding_of(cell)) {
            (World::ROLES, _) => format!("try each role for {subject}"),
            (_, Encoding::Truth) => format!("try both answers to {subject}"),
            _ => format!("try each value of {subject}"),
        }
    }

    /// "Ann is a knight and Bob is a knave".
    pub fn claims(self, claims: &[PlayerRole]) -> String {
        join(self.grouped(claims).iter().map(|group| self.group_claim(group)), "and")
    }

    /// The claims, with those about one cell together.
    pub fn grouped(self, claims: &[PlayerRole]) -> Vec<Vec<PlayerRole>> {
        let mut groups: IndexMap<Cell, Vec<PlayerRole>> = IndexMap::new();
        for &claim in claims {
            let group = groups.entry(self.world.cell_of(claim.player)).or_default();
            if !group.contains(&claim) {
                group.push(claim);
            }
        }
        groups.into_values().collect()
    }

    /// "`day` is Mon", "`day` is not Mon or Tue", or "`day` is Sat or Sun" if that is shorter.
    pub fn group_claim(self, group: &[PlayerRole]) -> String {
        let world = self.world;
        let cell = world.cell_of(group[0].player);
        let unknown = &world.unknowns[cell.unknown];
        if unknown.encoding == Encoding::Binary {
            let place = |digit: &PlayerRole| world.layer_of(digit.player) - unknown.layers.start;
            let distance: i128 = group.iter().map(|it| i128::from(it.honest) << place(it)).sum();
            return self.cell_is(cell, &[unknown.values.min + distance]);
        }
        if let Some(&claim) = group.iter().find(|&&it| !world.is_denial(it) || group.len() == 1) {
            return self.claim(claim);
        }
        let (denied, left): (Vec<_>, Vec<_>) =
            unknown.all_values().partition(|&it| group.contains(&world.is(cell, it).opposite()));
        if (2..denied.len()).contains(&left.len()) {
            return self.cell_is(cell, &left);
        }
        format!("{} is not {}", self.cell(cell), self.alternatives(cell.unknown, &denied))
    }

    /// The cells of some variables, each once.
    pub fn cells_of(self, variables: &[usize]) -> Vec<Cell> {
        let cells: IndexSet<_> = variables.iter().map(|&it| self.world.cell_of(it)).collect();
        cells.into_iter().collect()
    }

    /// "Ann, `day` and whether Bob ate the cake".
    pub fn list(self, cells: &[Cell]) -> String {
        let subject = |&cell: &Cell| match self.world.encoding_of(cell) {
            Encoding::Truth => self.subject(self.world.is(cell, 1).player),
            Encoding::Pair | Encoding::OneHot | Encoding::Binary => self.cell(cell).into(),
        };
        join(cells.iter().map(subject), "and")
    }

    /// "Ann is a knight and Bob is a knave.", of some cells in an example.
    pub fn assignment(self, cells: &[Cell], example: &[bool]) -> String {
        let known: Vec<_> = example.iter().copied().map(Some).collect();
        let claim = |&cell: &Cell| Some(self.cell_is(cell, &[self.world.value(&known, cell)?]));
        capitalised(&join(cells.iter().filter_map(claim), "and")) + "."
    }

    /// What a quotation comes to, or else whom it is about where it does not name them.
    pub fn gloss(self, formula: &RoleFormula) -> Option<String> {
        let RoleFormula::Quoted(quoted) = formula.without_negation(true).0 else { return None };
        // An inference names a single role anyway, as its reason or its conclusion.
        let is_needed = |it: &&RoleFormula| !matches!(it, RoleFormula::Role(_));
        if let Some(paraphrase) =
            quoted.paraphrase.as_ref().filter(|it| quoted.reason.is_some() || is_needed(it))
        {
            let reason = quoted.reason.map_or(String::new(), |reason| format!("{reason}, so "));
            return Some(match self.statement(paraphrase, true) {
                words if words.starts_with('"') => format!("{reason}the claim is that {words}"),
                words => format!("{reason}the claim is \"{words}\""),
            });
        }
        let cells = self.cells_of(&quoted.table.variables);
        if quoted.is_all_different {
            return Some(format!("the claim is \"{}\"", self.all_different(&cells)));
        }
        let is_hidden =
            |&cell: &Cell| cell.unknown == World::ROLES && !quoted.text.contains(self.cell(cell));
        (cells.len() < self.names.len().min(MAX_NAMED + 1) && cells.iter().any(is_hidden))
            .then(|| format!("that is about {}", self.list(&cells)))
    }

    fn all_different(self, cells: &[Cell]) -> String {
        let unknown = cells[0].unknown;
        let noun = if unknown == World::ROLES { "role" } else { "value" };
        if width(self.world.unknowns[unknown].values) == cells.len() as i128 {
            return format!("each {noun} belongs to exactly one of {}", self.list(cells));
        }
        format!("no two of {} have the same {noun}", self.list(cells))
    }

    /// What it comes to that a formula has a value.
    pub fn assertion(self, formula: &RoleFormula, value: bool) -> Assertion {
        if let RoleFormula::Role(role) = formula {
            return Assertion::role(role.is(value));
        }
        Assertion::Text(self.statement(formula, value))
    }

    /// That a formula was found to have a value. One of several claims is quoted, to be seen whole.
    pub fn valuation(self, formula: &RoleFormula, value: bool) -> Assertion {
        let positive = if let RoleFormula::Not(inner) = formula { inner } else { formula };
        if let RoleFormula::Count(count) = positive
            && let Some(always) = count.value_over(0..=count.members.len())
        {
            return Assertion::Text(format!("\"{}\" is always {always}", self.count(count, true)));
        }
        if let RoleFormula::Quoted(quoted) = positive
            && let [(_, always), rest @ ..] = &quoted.table.rows[..]
            && rest.iter().all(|(_, value)| value == always)
        {
            return Assertion::Text(format!("{} is always {always}", quoted.text));
        }
        if let RoleFormula::Compound(parts) = positive
            && parts.connective != Connective::WouldSay
            && self.compared_players(parts).is_none()
        {
            let is_exclusive_or = parts.connective == Connective::Iff && positive != formula;
            let quoted = if is_exclusive_or { formula } else { positive };
            let value = value == (quoted == formula);
            return Assertion::Text(format!("\"{}\" is {value}", self.statement(quoted, true)));
        }
        self.assertion(formula, value)
    }

    fn statement(self, formula: &RoleFormula, value: bool) -> String {
        match formula {
            RoleFormula::Constant(constant) => format!("1 = {}", u8::from(*constant == value)),
            RoleFormula::Arithmetic { text, .. } if value => text.clone(),
            RoleFormula::Arithmetic { text, .. } => format!("\"{text}\" is false"),
            RoleFormula::Quoted(quoted) => format!("{} is {value}", quoted.text),
            RoleFormula::Role(role) => self.claim(role.is(value)),
            RoleFormula::Count(count) => self.count(count, value),
            RoleFormula::Not(inner) => self.statement(inner, !value),
            RoleFormula::Compound(parts) => self.compound(parts, value),
        }
    }

    /// The words for a formula that stands inside another.
    fn part(self, formula: &RoleFormula, value: bool) -> String {
        let text = self.statement(formula, value);
        if matches!(formula, RoleFormula::Role(_) | RoleFormula::Arithmetic { .. })
            || matches!(formula.without_negation(value).0, RoleFormula::Quoted(_))
        {
            return text;
        }
        format!("({text})")
    }

    fn compound(self, parts: &Compound, value: bool) -> String {
        if let Some(players) = self.compared_players(parts) {
            let are = if value { "are" } else { "are not" };
            return format!("{} {are} of the same kind", self.list(&self.cells_of(&players)));
        }
        let left = |value| self.part(&parts.left, value);
        let right = |value| self.part(&parts.right, value);
        match parts.connective {
            Connective::And if value => {
                let all = [parts.left.conjuncts(), parts.right.conjuncts()].concat();
                Vec::from_iter(all.into_iter().map(|part| self.part(part, true))).join(" and ")
            }
            Connective::And => format!("\"{} and {}\" is false", left(true), right(true)),
            Connective::Or if value => format!("{} or {}", left(true), right(true)),
            Connective::Or => format!("{} and {}", left(false), right(false)),
            Connective::If if value => format!("if {}, then {}", left(true), right(true)),
            Connective::If => format!("{} and {}", left(true), right(false)),
            Connective::Iff if value => format!("{} if and only if {}", left(true), right(true)),
            Connective::Iff => format!("either {} or {}, but not both", left(true), right(true)),
            Connective::WouldSay => {
                let would = if value { "would" } else { "would not" };
                let who = if let RoleFormula::Constant(honest) = parts.left {
                    self.words.claim("someone who", self.world.role(usize::from(!honest)))
                } else {
                    self.list(&self.cells_of(&parts.left.players()))
                };
                format!("{who} {would} say that {}", right(true))
            }
        }
    }

    fn count(self, count: &RoleCount, value: bool) -> String {
        let size = count.members.len();
        let numbers = count.numbers(value);
        let excluded = count.numbers(!value);
        if numbers.is_empty() || excluded.is_empty() {
            return self.idle_count(count, value);
        }
        if let [player] = count.members[..] {
            return self.claim(PlayerRole { player, honest: count.honest }.is(numbers == [1]));
        }
        let group = self.group(count);
        let all = if size == 2 { "both" } else { "all" };
        let plural = |holds| self.words.plural(Attribute { holds, ..self.role(count) });
        let least = numbers[0];
        let most = numbers[numbers.len() - 1];
        let is_run = numbers.len() == most - least + 1;
        let each = PlayerRole { player: count.members[0], honest: count.honest == (least == size) };
        if (numbers == [size] || numbers == [0]) && self.world.is_denial(each) {
            let subject = match count.members[..] {
                [a, b] => {
                    let [a, b] = [a, b].map(|member| self.cell(self.world.cell_of(member)));
                    format!("neither {a} nor {b}")
                }
                _ => format!("none of {group}"),
            };
            self.words.claim(&subject, Attribute { holds: true, ..self.role(count) })
        } else if numbers == [size] || numbers == [0] {
            format!("{group} are {all} {}", plural(count.honest == (least == size)))
        } else if excluded == [size] {
            format!("{group} are not {all} {}", plural(count.honest))
        } else if numbers == [0, size] && count.stated.is_none() {
            format!("{group} are of the same kind")
        } else if excluded == [0, size] && count.stated.is_none() {
            format!("{group} are not of the same kind")
        } else if least == most {
            self.so_many(count, "exactly", least as i128)
        } else if is_run && most == size {
            self.so_many(count, "at least", least as i128)
        } else if is_run && least == 0 {
            self.so_many(count, "at most", most as i128)
        } else if let [number] = excluded[..] {
            format!("\"{}\" is false", self.so_many(count, "exactly", number as i128))
        } else {
            format!("{} is {}", self.number(count), join(numbers, "or"))
        }
    }

    /// A count that every number makes true, or none does, is put as it was stated.
    fn idle_count(self, count: &RoleCount, value: bool) -> String {
        if !value {
            return format!("\"{}\" is false", self.idle_count(count, true));
        }
        let comparisons = [
            (Op::Equal, "exactly"),
            (Op::Less, "fewer than"),
            (Op::AtMost, "at most"),
            (Op::Greater, "more than"),
            (Op::AtLeast, "at least"),
        ];
        for (op, words) in comparisons {
            if let Some((_, bound)) = count.stated.filter(|&(stated, _)| stated == op) {
                return self.so_many(count, words, bound);
            }
        }
        self.so_many(count, if count.accepts[0] { "at least" } else { "fewer than" }, 0)
    }

    /// "At least 2 of Ann, Bob and Cy are knaves".
    fn so_many(self, count: &RoleCount, comparison: &str, number: i128) -> String {
        let subject = format!("{comparison} {number} of {}", self.group(count));
        if number == 1 {
            return self.words.claim(&subject, self.role(count));
        }
        format!("{subject} are {}", self.words.plural(self.role(count)))
    }

    fn number(self, count: &RoleCount) -> String {
        format!(
            "the number of {} who are {}",
            self.group(count),
            self.words.plural(self.role(count))
        )
    }

    fn group(self, count: &RoleCount) -> String {
        let size = count.members.len();
        let cells = count.members.iter().map(|&member| self.world.cell_of(member));
        let is_of_people = cells
            .clone()
            .all(|cell| self.cell(cell) == self.person(cell.entry.min(self.names.len() - 1)));
        if is_of_people && size == self.names.len() && size > MAX_NAMED {
            return format!("the {size} people");
        }
        join(cells.map(|cell| self.cell(cell)), "and")
    }

    fn role(self, count: &RoleCount) -> Attribute {
        Attribute { layer: self.world.layer_of(count.members[0]), holds: count.honest }
    }

    /// The two players, if it says that they are of the same kind.
    fn compared_players(self, parts: &Compound) -> Option<[usize; 2]> {
        let (RoleFormula::Role(a), RoleFormula::Role(b)) = (&parts.left, &parts.right) else {
            return None;
        };
        let compares = parts.connective == Connective::Iff && a.honest && b.honest;
        let are_people = self.name(a.player.max(b.player)).is_some();
        (compares && are_people && a.player != b.player).then_some([a.player, b.player])
    }
}
