//! A sentence of a statement, with the ways in which it can be read.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::forms::FORMS;
use super::hints::{Hint, hints};
use super::notation::Math;

/// Pasting from a web page turns 10^5 into 105, and 2^30 into 230.
static LOST_POWER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"(^|[⋅·×*] |[^0-9.,_])(?:(10)([3-9]|1[0-8])|(2)(1[5-8]|20|3[012]|6[0234]))(?-u:\b)";
    Regex::new(pattern).expect("the pattern is sound")
});

#[derive(Default)]
pub struct StatedSentence {
    pub text: String,
    pub hints: Vec<Hint>,
    /// What it may claim. The first that fits the format is taken.
    pub readings: Vec<Math>,
    /// The sentence that ends in the colon before its list.
    pub lead: Option<usize>,
    /// Whether it holds only for some of the tests.
    pub is_of_subtask: bool,
    pub lost_powers: Option<LostPowers>,
}

/// The numbers in a sentence that may have lost their raised exponents.
pub struct LostPowers {
    /// Each base and exponent.
    pub powers: Vec<[String; 2]>,
    /// The sentence with the exponents raised, and what it may claim then.
    text: String,
    pub readings: Vec<Math>,
}

impl StatedSentence {
    /// `has_powers` tells whether the statement has a raised exponent anywhere.
    pub fn read(text: &str, has_powers: bool) -> Self {
        let mut powers = vec![];
        let raised = LOST_POWER.replace_all(text, |found: &Captures| {
            // Nobody writes 210 as 2⋅105, however the statement writes its other powers.
            if has_powers && !["⋅", "·", "×", "*"].iter().any(|sign| found[1].starts_with(sign))
            {
                return found[0].to_owned();
            }
            let mut parts = found.iter().skip(2).flatten().map(|it| it.as_str().to_owned());
            let [base, exponent] = [(); 2].map(|()| parts.next().unwrap_or_default());
            let power = format!("{}{base}^{{{exponent}}}", &found[1]);
            powers.push([base, exponent]);
            power
        });
        powers.dedup();
        let raised = (!powers.is_empty()).then_some(raised);
        Self {
            text: text.into(),
            hints: hints(text),
            readings: FORMS.readings("sentence", text),
            lost_powers: raised.map(|text| LostPowers {
                powers,
                readings: FORMS.readings("sentence", &text),
                text: text.into(),
            }),
            ..Self::default()
        }
    }

    /// Leaves the readings with no description. Among the constraints, "n is the size of a nice set"
    /// is a promise.
    pub fn drop_descriptions(&mut self) {
        fn describes(math: &Math) -> bool {
            matches!(math.as_call(), Some(("described", _)))
                || math.parts().into_iter().any(describes)
        }
        self.readings.retain(|it| !describes(it));
    }

    pub fn likely_text(&self) -> &str {
        self.lost_powers.as_ref().filter(|it| it.are_likely()).map_or(&self.text, |it| &it.text)
    }
}

impl LostPowers {
    /// Limits are far more often powers of ten than numbers a little above 100.
    pub fn are_likely(&self) -> bool {
        self.powers.iter().all(|[base, _]| base == "10")
    }

    pub fn doubts(&self) -> impl Iterator<Item = String> {
        self.powers.iter().map(|[base, exponent]| {
            format!("the statement's {base}{exponent} may be {base}^{exponent}, pasted without its raised exponent")
        })
    }
}
