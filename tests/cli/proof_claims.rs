//! Reads the claims that proofs make about a game.

use crate::proof_model::{Model, Worlds};

pub struct ClaimReader<'a> {
    model: &'a Model,
    rest: &'a str,
}

impl ClaimReader<'_> {
    /// Where a claim holds.
    pub fn read(model: &Model, text: &str) -> Worlds {
        let text = text.to_lowercase();
        let mut reader = ClaimReader { model, rest: &text };
        let claim = reader.claim();
        assert!(reader.rest.is_empty(), "cannot read `{}` in `{text}`", reader.rest);
        claim
    }

    fn take(&mut self, words: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(words) else { return false };
        self.rest = rest;
        true
    }

    fn expect(&mut self, words: &str) {
        assert!(self.take(words), "expected `{words}` at `{}`", self.rest);
    }

    fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(words, _)| self.take(words)).map(|&(_, meaning)| meaning)
    }

    fn number(&mut self) -> Option<usize> {
        let end = self.rest.find(|letter: char| !letter.is_ascii_digit());
        let (digits, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        digits.parse().ok()
    }

    fn name(&mut self) -> Option<usize> {
        let word = self.rest.split([' ', ',']).next()?;
        let player = self.model.cells.iter().position(|(name, _)| name == word)?;
        self.rest = &self.rest[word.len()..];
        Some(player)
    }

    fn group(&mut self) -> Vec<usize> {
        let everyone = self.model.names.len();
        if self.take(&format!("the {everyone} people")) {
            return (0..everyone).collect();
        }
        let mut members = vec![self.name().unwrap_or_else(|| panic!("no name: {}", self.rest))];
        while self.take(", ") || self.take(" and ") || self.take(" nor ") {
            members.push(self.name().unwrap());
        }
        members
    }

    /// "A knight", "knaves", "Mon" or "7", if that is a value of the cell.
    fn value(&mut self, cell: usize) -> Option<usize> {
        let rest =
            self.rest.strip_prefix("a ").or(self.rest.strip_prefix("an ")).unwrap_or(self.rest);
        let word = rest.split([' ', ',', ')', '"']).next()?;
        let singular =
            word.replace("ies", "y").replace("honest", "knight").replace("liar", "knave");
        let is_named = |value: &String| *value == word || value == singular.trim_end_matches('s');
        let value = self.model.cells[cell].1.iter().position(is_named)?;
        self.rest = &rest[word.len()..];
        Some(value)
    }

    /// "Mon, Tue or Wed", or "from 1 to 5 or 9". `None`, with nothing read, if there is no value.
    fn values(&mut self, cell: usize) -> Option<Worlds> {
        let is_run = self.take("from ");
        let first = self.value(cell)?;
        let last = if is_run && self.take(" to ") { self.value(cell)? } else { first };
        let own = self.model.worlds(|values| (first..=last).contains(&values[cell]));
        let before = self.rest;
        let more = (self.take(", ") || self.take(" or ")).then(|| self.values(cell)).flatten();
        if more.is_none() {
            self.rest = before;
        }
        Some(own | more.unwrap_or(Worlds::NONE))
    }

    /// " is a knight", " are not knaves": whether a role is so.
    fn role(&mut self) -> impl Fn(usize) -> bool + use<> {
        let _ = self.take(" is") || self.take(" are");
        let is_denied = self.take(" not");
        self.expect(" ");
        let role = self.value(0).unwrap_or_else(|| panic!("no role: {}", self.rest));
        move |own| (own == role) != is_denied
    }

    fn count(
        &self,
        group: &[usize],
        has: impl Fn(usize) -> bool,
        accepts: impl Fn(usize) -> bool,
    ) -> Worlds {
        self.model.worlds(|roles| accepts(group.iter().filter(|&&at| has(roles[at])).count()))
    }

    fn claim(&mut self) -> Worlds {
        let mut all = self.joined();
        while self.take(", and ") || self.take(" and ") || self.take(", ") {
            all = all & self.joined();
        }
        all
    }

    fn joined(&mut self) -> Worlds {
        if self.take("if ") {
            let condition = self.simple();
            self.expect(", then ");
            return !condition | self.simple();
        }
        let is_exclusive = self.take("either ");
        let left = self.simple();
        if self.take(" if and only if ") {
            return left.same(self.simple());
        }
        if !self.take(" or ") {
            return left;
        }
        let right = self.simple();
        if is_exclusive {
            self.expect(", but not both");
            return !left.same(right);
        }
        left | right
    }

    fn simple(&mut self) -> Worlds {
        if self.take("(") {
            let inner = self.claim();
            self.expect(")");
            return inner;
        }
        if let Some((text, &worlds)) =
            self.model.quotes.iter().find(|(it, _)| self.rest.starts_with(*it))
        {
            self.expect(text);
            return self.valuation(worlds);
        }
        if self.take("\"") {
            let inner = self.claim();
            self.expect("\"");
            return self.valuation(inner);
        }
        if self.take("the answer is ") {
            return self.answers();
        }
        if self.take("nothing is left for ") || self.take("nothing fits all this") {
            self.name();
            return Worlds::NONE;
        }
        if self.take("someone who") || self.take("only") {
            let honest = Worlds::ALL.is(self.role()(0));
            return self.would_say(honest);
        }
        if self.take("neither ") || self.take("none of ") {
            let group = self.group();
            let role = self.role();
            return self.count(&group, role, |count| count == 0);
        }
        if let Some(first) = self.number() {
            self.expect(" + ");
            let second = self.number().unwrap();
            self.expect(" = ");
            return Worlds::ALL.is(Some(first + second) == self.number());
        }
        self.comparison().unwrap_or_else(|| self.about_group())
    }

    fn valuation(&mut self, quoted: Worlds) -> Worlds {
        self.expect(" is ");
        let is_always = self.take("always ");
        let claim = quoted.is(self.choice(&[("true", true), ("false", false)]).unwrap());
        assert!(!is_always || claim == Worlds::ALL);
        claim
    }

    fn answers(&mut self) -> Worlds {
        let listed = std::mem::take(&mut self.rest).replace(" or ", ", ");
        let worlds = |name| self.model.answers.iter().find(|(own, _)| own == name).unwrap().1;
        listed.split(", ").map(worlds).fold(Worlds::NONE, |a, b| a | b)
    }

    fn would_say(&mut self, honest: Worlds) -> Worlds {
        let would = self.choice(&[(" would say that ", true), (" would not say that ", false)]);
        honest.same(self.simple()).is(would.unwrap())
    }

    fn comparison(&mut self) -> Option<Worlds> {
        let accepts = self.choice::<fn(&usize, &usize) -> bool>(&[
            ("exactly ", usize::eq),
            ("at least ", usize::ge),
            ("at most ", usize::le),
            ("more than ", usize::gt),
            ("fewer than ", usize::lt),
        ])?;
        let bound = self.number()?;
        self.expect(" of ");
        let group = self.group();
        let role = self.role();
        Some(self.count(&group, role, |count| accepts(&count, &bound)))
    }

    fn about_group(&mut self) -> Worlds {
        let group = self.group();
        if self.rest.starts_with(" would") {
            return self.would_say(self.model.has(group[0], 0));
        }
        if self.take(" is ") {
            let is_denied = self.take("not ");
            return self
                .values(group[0])
                .unwrap_or_else(|| panic!("no value: {}", self.rest))
                .is(!is_denied);
        }
        let is_denied = self.take(" are not");
        self.take(" are");
        if self.take(" of the same kind") {
            return self
                .count(&group, |role| role == 0, |count| count % group.len() == 0)
                .is(!is_denied);
        }
        let _ = self.take(" both") || self.take(" all");
        let role = self.role();
        self.count(&group, role, |count| count == group.len()).is(!is_denied)
    }
}
