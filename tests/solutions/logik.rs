use crate::Contestant;

/// Parses and evaluates a statement in one go, under one assignment.
struct Hearing<'a> {
    rest: &'a str,
    names: &'a [&'a str],
    world: usize,
    bug: &'a str,
}

impl Hearing<'_> {
    fn take(&mut self, words: &str) -> bool {
        self.rest.strip_prefix(words).map(|rest| self.rest = rest).is_some()
    }

    fn token(&mut self) -> String {
        let (token, rest) =
            self.rest.split_at(self.rest.find(|c: char| !c.is_alphanumeric()).unwrap());
        self.rest = rest;
        token.into()
    }

    fn role(&mut self) -> bool {
        let name = self.token();
        self.world >> self.names.iter().position(|known| *known == name).unwrap() & 1 == 1
    }

    fn number(&mut self, before: &str) -> u64 {
        self.take(before);
        let number = self.token().parse().unwrap();
        if self.bug == "32-bit-numbers" { u64::from(number as u32) } else { number }
    }

    fn statement(&mut self) -> Option<bool> {
        if self.take("(") {
            let (left, is_or) = (self.statement() == Some(true), self.take(") nebo ("));
            self.take(") a zaroven (");
            let right = self.statement() == Some(true);
            self.take(")");
            return Some(if is_or { left || right } else { left && right });
        }
        if self.rest.starts_with(char::is_numeric) {
            return Some(self.number("") + self.number(" + ") == self.number(" = "));
        }
        let honest = u64::from(self.world.count_ones());
        if let Some((_, count)) =
            [("Poctivcu je ", honest), ("Lharu je ", self.names.len() as u64 - honest)]
                .into_iter()
                .find(|(words, _)| self.take(words))
        {
            let (fewer, more) =
                (self.take("mene nez "), self.take("vice nez ") && self.bug != "more-is-at-least");
            let bound = self.number("alespon ");
            return Some(if fewer { count < bound } else { count >= bound + u64::from(more) });
        }
        let role = self.role();
        if !self.take(" rika \"") {
            return Some(if self.take(" je lhar") {
                !role
            } else {
                self.take(" je poctivec") && role
            });
        }
        let said = self.statement();
        let may_say = said == Some(role);
        let claim = match () {
            () if self.take("\".") => may_say,
            () if self.take("\" a je to opravdu tak") => said == Some(true),
            () => self.take("\", ale neni to pravda") && said == Some(false),
        };
        (may_say == claim || self.bug == "unsayable-is-false").then_some(may_say && claim)
    }
}

pub fn logik(me: &mut Contestant) {
    for number in me.cases() {
        let names: Vec<_> = me.cases().map(|_| me.word()).collect();
        let lines: Vec<_> = me.cases().map(|_| me.until(|c| c == '\n')).collect();
        let breaks = |world, line| {
            let mut hearing = Hearing { rest: line, names: &names, world, bug: me.bug };
            let role = hearing.role();
            hearing.take(": ") && hearing.statement() != Some(role)
        };
        let fitting = |struck: &str| -> Vec<_> {
            (0..1 << names.len())
                .filter(|&world| {
                    !lines
                        .iter()
                        .any(|line| line.split(':').next() != Some(struck) && breaks(world, line))
                })
                .collect()
        };
        println!("Hra cislo {number}:");
        let worlds = fitting("");
        let certain = (0..names.len())
            .filter(|player| worlds.iter().all(|world| (world ^ worlds[0]) >> player & 1 == 0));
        match (&certain.collect::<Vec<_>>()[..], worlds.first()) {
            ([], Some(_)) => println!("Neda se nic zjistit."),
            (certain, Some(world)) => certain.iter().for_each(|&player| {
                println!("{} je {}.", names[player], ["lhar", "poctivec"][world >> player & 1])
            }),
            _ => match &names
                .iter()
                .copied()
                .filter(|name| !fitting(name).is_empty())
                .collect::<Vec<_>>()[..]
            {
                [] => println!("Pravidla porusilo vice hracu."),
                [loser] => println!("{loser} prohral."),
                several => println!("Prohral nektery z techto hracu: {}.", several.join(", ")),
            },
        }
        println!();
    }
}
