//! Reads the sentences of proofs back, and checks by brute force that each follows from those before.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::proof_claims::ClaimReader;
use crate::proof_model::{Model, Worlds};

const OPENINGS: [&str; 6] = [
    "Then ",
    "Also, ",
    "But we supposed that ",
    "But ",
    "It also follows that ",
    "Together, these show that ",
];
const ENDINGS: [&str; 3] = ["Either way, ", "In every case, ", "In every case that is left, "];
const CONTRADICTIONS: [&str; 2] = ["That is a contradiction", "Every case is a contradiction"];

/// Where a proof stands.
#[derive(Clone, Copy)]
struct Context {
    /// The assignments that the steps, suppositions and sentences so far leave possible.
    possible: Worlds,
    /// Those that the latest sentence leaves.
    latest: Worlds,
    /// Those that the earlier steps leave.
    proved: Worlds,
}

struct Checker<'a> {
    model: &'a Model,
    lines: VecDeque<String>,
    /// The remarks that the step quotes.
    quoted: Vec<usize>,
    /// The heading of each step so far.
    steps: Vec<Worlds>,
}

impl Checker<'_> {
    fn claim(&self, text: &str) -> Worlds {
        ClaimReader::read(self.model, text)
    }

    /// The remark that a clause such as "what Ann says is true" is about, and where the clause holds.
    fn about_remark(&self, clause: &str) -> Option<(usize, Worlds)> {
        let clause = clause.replace("What ", "what ").replace("Remark ", "remark ");
        let (remark, predicate) = if let Some(rest) = clause.strip_prefix("remark ") {
            let (number, predicate) = rest.split_once(' ')?;
            (number.parse::<usize>().unwrap() - 1, predicate)
        } else {
            let (name, predicate) = clause.strip_prefix("what ")?.split_once(" says ")?;
            let by_name = |at: &usize| self.model.speaker(*at) == Some(name);
            let remarks: Vec<_> = (0..self.model.remarks.len()).filter(by_name).collect();
            assert_eq!(remarks.len(), 1, "{clause}");
            (remarks[0], predicate)
        };
        assert!(self.quoted.contains(&remark), "{clause} is not quoted");
        let said = &self.model.remarks[remark];
        let predicate = match predicate.strip_prefix('(').and_then(|it| it.rsplit_once(") ")) {
            Some((quoted, predicate)) => {
                assert!(self.claim(&format!("{quoted} is true")) == said.truth, "{clause}");
                predicate
            }
            None => predicate,
        };
        let worlds = match predicate {
            "is a fact" => {
                assert!(said.speaker.is_none());
                said.truth
            }
            "is true" | "would be true" => said.truth,
            "is false" | "would be false" => said.falsity,
            "is always true" if said.truth == Worlds::ALL => said.truth,
            "is always false" if said.falsity == Worlds::ALL => said.falsity,
            "is not true" | "cannot be true" => !said.truth,
            "is not false" | "cannot be false" => !said.falsity,
            other => panic!("a remark {other}"),
        };
        Some((remark, worlds))
    }

    /// Takes out notes and references to steps, and checks the references.
    fn plain(&self, line: &str) -> String {
        let rule = "the truthful say just what is true, and liars just what is false, so ";
        let mut line = line.replace(rule, "");
        line = line.replace(" (the rule for a lion is `said == (day == Mon)`)", "");
        while let Some(start) = line.find(" (the claim is ") {
            let mut depth = 0;
            let closes = |letter| {
                depth += i32::from(letter == '(') - i32::from(letter == ')');
                letter == ')' && depth == 0
            };
            line.replace_range(start..=start + line[start..].find(closes).unwrap(), "");
        }
        while let Some(start) = line.find(" (step") {
            let end = start + line[start..].find(')').unwrap();
            let numbers =
                line[start..end].split([' ', ',']).filter_map(|it| it.parse::<usize>().ok());
            let cited = numbers.fold(Worlds::ALL, |all, step| all & self.steps[step - 1]);
            let name = line[..start].rsplit_once(" is ").unwrap().0;
            let claim = name.rfind(' ').map_or(0, |space| space + 1);
            let claim = self.claim(&line[claim..start]);
            assert!(cited.implies(claim), "{line}");
            line.replace_range(start..=end, "");
        }
        for note in [
            " (an \"if",
            " (that is the only",
            " (that is, its",
            " (that is, one",
            " (whoever lies",
            " (the remark is too",
            " (it is ",
            " (by trying",
        ] {
            if let Some(start) = line.find(note) {
                line.replace_range(start..=start + line[start..].find(')').unwrap(), "");
            }
        }
        while let Some(start) = line.find(" (that is about").or(line.find(" (partly by")) {
            line.replace_range(start..=start + line[start..].find(')').unwrap(), "");
        }
        line
    }

    /// What is left by a clause such as "if X, what Ann says would be false, and Ann must tell the truth then".
    fn forbidden(&self, clause: &str, stated: Worlds) -> Worlds {
        let mut left = Worlds::ALL;
        for case in clause.split("; ") {
            let (case, _) = case.rsplit_once(", and ").unwrap();
            let start = ["what ", "remark ", "What ", "Remark "]
                .iter()
                .find_map(|it| case.find(it))
                .unwrap();
            let condition = match case[..start].trim_end_matches(", ") {
                "" => Worlds::ALL,
                words => self.claim(&words["if ".len()..]),
            };
            let (remark, value) = self.about_remark(&case[start..]).unwrap();
            assert!(
                (stated & condition).implies(value & !self.model.remarks[remark].allowed),
                "{case}"
            );
            left = left & !condition;
        }
        left
    }

    /// Reasons must be known already. A conclusion must follow from this line alone, and "But" must
    /// bring in what cannot hold with it.
    fn inference(&self, line: &str, context: &mut Context) {
        let line = &line.replace("the full argument is too long to show", "by trying each value");
        let mut stated = Worlds::ALL;
        let mut previous_remark = None;
        for sentence in self.plain(line).trim_end_matches('.').split(". ") {
            let opening =
                OPENINGS.iter().find(|it| sentence.starts_with(*it)).copied().unwrap_or("");
            match opening {
                "Then " => stated = context.latest,
                "It also follows that " => stated = context.possible,
                _ => {}
            }
            for (at, clause) in sentence[opening.len()..].split(", so ").enumerate() {
                if clause.ends_with(" then") {
                    stated = stated & self.forbidden(clause, stated);
                    continue;
                }
                let about = self.about_remark(clause);
                let claim = about.map_or_else(|| self.claim(clause), |(_, worlds)| worlds);
                let remark = about.map(|(remark, _)| remark);
                // The rules of the game link a remark's value to its speaker's role, and do no more.
                let allowed = |at: &usize| self.model.remarks[*at].allowed;
                let mut rule = remark.or(previous_remark).as_ref().map_or(Worlds::ALL, allowed);
                if opening.starts_with("Together") || line.ends_with("(by trying each value).") {
                    rule = self.quoted.iter().map(allowed).fold(rule, |a, b| a & b);
                }
                // A list of the values that are left heeds what the steps above have ruled out.
                let is_list = clause.contains(" or ") || clause.contains(" from ");
                let proved = if is_list && self.model.cells.len() > self.model.names.len() {
                    context.proved
                } else {
                    Worlds::ALL
                };
                let is_conclusion =
                    at > 0 || ["Then ", "Together"].iter().any(|it| opening.starts_with(it));
                if is_conclusion || remark.is_some() {
                    assert!((stated & rule & proved).implies(claim), "`{clause}` does not follow");
                } else {
                    assert!(context.possible.implies(claim), "`{clause}` is not known");
                }
                stated = stated & claim;
                context.latest = claim;
                previous_remark = remark;
            }
            assert!(
                !opening.starts_with("But") || stated == Worlds::NONE,
                "no conflict: {sentence}"
            );
            context.possible = context.possible & stated;
        }
    }

    /// Checks the lines at one depth, and gives what they leave possible.
    fn block(&mut self, depth: usize, mut context: Context) -> Worlds {
        let indent = "   ".repeat(depth);
        let mut before_supposing = context.possible;
        while let Some(line) = self.lines.pop_front_if(|line| line.starts_with(&indent)) {
            let line = line.trim_start();
            let after =
                |start: &str| line.strip_prefix(start).map(|rest| rest.trim_end_matches('.'));
            if let Some((number, _)) = after("Remark ").and_then(|rest| rest.split_once(": ")) {
                self.quoted.push(number.parse::<usize>().unwrap() - 1);
            } else if let Some(claim) = after("Suppose ") {
                before_supposing = context.possible;
                context.latest = self.claim(claim);
                context.possible = context.possible & context.latest;
            } else if line.starts_with("Try each ") {
                context.possible = self.cases(depth, &context);
            } else if let Some(claim) = ENDINGS.into_iter().find_map(after) {
                assert!(context.possible.implies(self.claim(claim)), "{line}");
            } else if let Some(rest) = CONTRADICTIONS.into_iter().find_map(after) {
                assert!(context.possible == Worlds::NONE, "no contradiction: {line}");
                if let Some(claim) = rest.strip_prefix(", so ") {
                    context.latest = self.claim(claim);
                    assert!(self.model.solutions().implies(context.latest), "{line}");
                    context.possible = before_supposing & context.latest;
                }
            } else if line.contains(" every remark") {
                break;
            } else {
                self.inference(line, &mut context);
            }
        }
        context.possible
    }

    /// What the cases leave possible. Together they must cover all that is.
    fn cases(&mut self, depth: usize, context: &Context) -> Worlds {
        let (mut covered, mut left) = (Worlds::NONE, Worlds::NONE);
        let opening = "   ".repeat(depth) + "Case ";
        while let Some(line) = self.lines.pop_front_if(|line| line.starts_with(&opening)) {
            let case = self.claim(line.split_once(": ").unwrap().1.trim_end_matches('.'));
            assert!(covered & case == Worlds::NONE, "{line}");
            covered = covered | case;
            let possible = context.possible & case;
            left = left | self.block(depth + 1, Context { possible, latest: case, ..*context });
        }
        assert!(context.possible.implies(covered), "a case is missing");
        left
    }

    /// The assignments of the examples that follow, each of which must be a solution.
    fn examples(&mut self, known: Worlds) -> Vec<Worlds> {
        let mut examples = vec![];
        while let Some(line) = self.lines.pop_front_if(|line| line.starts_with(' ')) {
            let mut sentences = line.trim().trim_end_matches('.').split(". Then ");
            let example = known & self.claim(sentences.next().unwrap());
            assert!(example != Worlds::NONE && example.implies(self.model.solutions()), "{line}");
            assert!(sentences.all(|answer| example.implies(self.claim(answer))), "{line}");
            examples.push(example);
        }
        examples
    }

    /// The answers must be argued to be the only ones, and each of several needs an example.
    fn answer(&mut self, context: Context) {
        let answers = self.model.possible_answers();
        let known = context.possible;
        let has_examples_only = self.lines.front().is_some_and(|it| it.contains(" every remark"));
        let argued = self.block(1, context);
        assert!(argued.implies(answers.iter().fold(Worlds::NONE, |a, &b| a | b)));
        let examples = self.examples(known);
        let is_shown = |&answer: &Worlds| examples.iter().any(|example| example.implies(answer));
        assert!(answers.len() == 1 && !has_examples_only || answers.iter().all(is_shown));
    }

    /// Checks every step, answer and clash, and that together they prove all that is certain.
    fn proof(&mut self) {
        let mut known = Worlds::ALL;
        let mut is_explained = false;
        let mut is_answered = self.model.possible_answers().is_empty();
        let mut has_examples = false;
        while let Some(line) = self.lines.pop_front() {
            is_explained |= line.is_empty();
            self.quoted.clear();
            let context = Context { possible: known, latest: Worlds::ALL, proved: known };
            let step = line.strip_prefix(&format!("{}. ", self.steps.len() + 1));
            if let Some(heading) = step {
                let claim = self.claim(heading.trim_end_matches('.'));
                assert!(self.block(1, context).implies(claim), "{line} is not proved");
                self.steps.push(claim);
                known = known & claim;
            } else if line.starts_with("These cannot all hold") {
                assert!(self.block(1, context) == Worlds::NONE);
                known = Worlds::NONE;
            } else if line.contains("Not determined: ") {
                let examples = self.examples(known);
                assert!(examples.len() >= 2 && examples[0] != examples[1]);
                has_examples = true;
            } else if is_explained && !line.starts_with(' ') && line.contains("? ") {
                self.answer(context);
                is_answered = true;
            }
        }
        assert!(known == self.model.certain() && is_answered);
        assert!(has_examples || known == self.model.solutions());
    }
}

/// The lines of a proof, with each supposition and each contradiction on one of its own.
fn lines_of(proof: &str) -> VecDeque<String> {
    let mut lines = VecDeque::new();
    for line in proof.lines() {
        let mut rest = line.trim_start();
        let indent = &line[..line.len() - rest.len()];
        if let Some(end) = rest.find(". ").filter(|_| rest.starts_with("Suppose ")) {
            lines.push_back(format!("{indent}{}", &rest[..=end]));
            rest = &rest[end + 2..];
        }
        let (chain, ending) = rest.split_at(rest.find(CONTRADICTIONS[0]).unwrap_or(0));
        // An inference that starts with "Then" rests on the one before.
        for part in chain.trim_end().replace(". Then ", ".\nThen ").lines().chain([ending]) {
            lines.push_back(format!("{indent}{part}"));
        }
    }
    lines
}

/// Checks the proof after each `heading`. Each of the `wordings` must come up, so that it is checked.
pub fn check_all(models: &[Model], output: &str, heading: &str, wordings: &[&str]) {
    let proofs: Vec<_> = output.split(heading).skip(1).collect();
    assert_eq!(proofs.len(), models.len());
    for (model, proof) in models.iter().zip(proofs) {
        let mut checker = Checker { model, lines: lines_of(proof), quoted: vec![], steps: vec![] };
        let outcome = catch_unwind(AssertUnwindSafe(|| checker.proof()));
        assert!(outcome.is_ok(), "{proof}");
    }
    for wording in ["Suppose ", "Then what ", "Case 2: "].iter().chain(wordings) {
        assert!(output.contains(wording), "no proof has `{wording}`");
    }
}
