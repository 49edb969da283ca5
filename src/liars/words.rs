/// How to speak of the two roles, the lying one first.
#[derive(Clone)]
pub struct Words {
    predicates: [String; 2],
    questions: [[String; 2]; 2],
    pub labels: [String; 2],
}

impl Words {
    pub fn nouns(nouns: [&str; 2]) -> Self {
        let with_article = nouns.map(|noun| {
            format!(
                "{} {noun}",
                if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }
            )
        });
        Self {
            predicates: with_article.clone().map(|noun| format!("is {noun}")),
            questions: with_article.map(|noun| ["Is".into(), noun]),
            labels: nouns.map(String::from),
        }
    }

    /// For a game whose own words are not English.
    pub fn plain() -> Self {
        Self {
            predicates: ["is a liar", "is honest"].map(String::from),
            labels: ["liar", "honest"].map(String::from),
            ..Self::verbs()
        }
    }

    pub fn verbs() -> Self {
        let questions = ["lie", "tell the truth"].map(|verb| ["Does".into(), verb.into()]);
        Self {
            predicates: ["lies", "tells the truth"].map(String::from),
            questions,
            labels: ["lies", "truthful"].map(String::from),
        }
    }

    /// "Ann is a knight".
    pub fn claim(&self, name: &str, honest: bool) -> String {
        format!("{name} {}", self.predicates[usize::from(honest)])
    }

    pub fn question(&self, name: &str, honest: bool) -> String {
        let [verb, rest] = &self.questions[usize::from(honest)];
        format!("{verb} {name} {rest}?")
    }
}
