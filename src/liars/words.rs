//! How to speak of the unknowns of a world.

use super::world::{Attribute, Cell, Encoding, Unknown};

/// Each with its plural.
pub const IRREGULAR_NOUNS: [(&str, &str); 14] = [
    ("man", "men"),
    ("woman", "women"),
    ("thief", "thieves"),
    ("dwarf", "dwarves"),
    ("hero", "heroes"),
    ("child", "children"),
    ("goose", "geese"),
    ("mouse", "mice"),
    ("louse", "lice"),
    ("ox", "oxen"),
    ("sheep", "sheep"),
    ("deer", "deer"),
    ("fish", "fish"),
    ("moose", "moose"),
];

/// The words for each unknown of a world, and for each of its layers.
#[derive(Clone)]
pub struct Words {
    pub unknowns: Vec<UnknownWords>,
    /// For each layer, where its variable is false and where it is true.
    layers: Vec<[AttributeWords; 2]>,
    /// Whether the roles have names, such as "knight", rather than verbs, such as "lies".
    pub has_nouns: bool,
}

#[derive(Clone, Default)]
pub struct UnknownWords {
    /// Its key in JSON.
    pub label: String,
    /// What a sentence calls each entry. `None` stands for the names of the people.
    pub subjects: Option<Vec<String>>,
    /// The keys of each of its subscripts in JSON.
    pub subscripts: Vec<Vec<String>>,
    /// The name of each value, unless the values are numbers or truths.
    pub values: Vec<String>,
}

#[derive(Clone, Default)]
struct AttributeWords {
    /// A cell of a truth table.
    label: String,
    /// What follows the subject in a claim.
    predicate: String,
    /// What follows "they are".
    plural: String,
}

impl AttributeWords {
    fn new(label: &str, predicate: &str, plural: &str) -> Self {
        Self { label: label.into(), predicate: predicate.into(), plural: plural.into() }
    }

    fn noun(noun: &str) -> Self {
        Self::new(noun, &format!("is {}", with_article(noun)), &plural(noun))
    }

    fn value(name: &str) -> Self {
        Self::new(name, &format!("is {name}"), name)
    }

    fn negated(&self) -> Self {
        let predicate = self.predicate.replacen("is ", "is not ", 1);
        Self::new(&format!("no {}", self.label), &predicate, &format!("not {}", self.plural))
    }
}

/// The layers of an unknown whose values have these words.
fn layers(values: Vec<AttributeWords>) -> Vec<[AttributeWords; 2]> {
    match <[_; 2]>::try_from(values) {
        Ok([first, second]) => vec![[second, first]],
        Err(values) => values.into_iter().map(|words| [words.negated(), words]).collect(),
    }
}

pub fn with_article(noun: &str) -> String {
    let is_vowel =
        noun.starts_with(['a', 'e', 'i', 'o']) || noun.starts_with('u') && !noun.starts_with("uni");
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

/// "Guilty", "with the gold", "among those who ate the cake".
fn after_are(predicate: &str) -> String {
    let starts = [("is ", ""), ("has ", "with "), ("does not have ", "without ")];
    let own = starts
        .into_iter()
        .find_map(|(start, new)| Some(format!("{new}{}", predicate.strip_prefix(start)?)));
    own.unwrap_or_else(|| format!("among those who {predicate}"))
}

pub fn plural(noun: &str) -> String {
    let is_after_vowel = |stem: &str| stem.ends_with(['a', 'e', 'i', 'o', 'u']);
    if let Some((_, plural)) = IRREGULAR_NOUNS.into_iter().find(|&(singular, _)| singular == noun) {
        plural.into()
    } else if let Some(stem) = noun.strip_suffix('y').filter(|stem| !is_after_vowel(stem)) {
        format!("{stem}ies")
    } else if let Some(stem) = noun.strip_suffix("lf") {
        format!("{stem}lves")
    } else if ["s", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) {
        format!("{noun}es")
    } else {
        format!("{noun}s")
    }
}

impl Words {
    /// The words of a world that has only roles so far, which have these names.
    pub fn nouns(roles: &[&str]) -> Self {
        let layers = layers(roles.iter().copied().map(AttributeWords::noun).collect());
        let values = roles.iter().map(|&role| role.into()).collect();
        Self {
            unknowns: vec![UnknownWords { values, ..Default::default() }],
            layers,
            has_nouns: true,
        }
    }

    /// The words for a game whose own are not English.
    pub fn plain() -> Self {
        let mut words = Self::nouns(&["truth-teller", "liar"]);
        words.use_verbs();
        words.layers[0] = [
            AttributeWords::new("liar", "is a liar", "liars"),
            AttributeWords::new("honest", "is honest", "honest"),
        ];
        words
    }

    /// Says of two roles "tells the truth" and "lies".
    pub fn use_verbs(&mut self) {
        self.has_nouns = false;
        self.unknowns[0].values = vec!["truth-teller".into(), "liar".into()];
        self.layers[0] = [
            AttributeWords::new("lies", "lies", "liars"),
            AttributeWords::new("truthful", "tells the truth", "truthful"),
        ];
    }

    /// Adds the words for the world's next unknown.
    pub fn add(&mut self, unknown: &Unknown, words: UnknownWords) {
        self.unknowns.push(words);
        let number = self.unknowns.len() - 1;
        let name = |value| AttributeWords::value(&self.value(number, unknown, value));
        let added = match unknown.encoding {
            Encoding::Truth => vec![[name(0), name(1)]],
            Encoding::Pair | Encoding::OneHot => layers(unknown.all_values().map(name).collect()),
            Encoding::Binary => vec![Default::default(); unknown.layers.len()],
        };
        self.layers.extend(added);
    }

    /// Gives a layer predicates of its own. The denial is first: "did not eat it", "ate it".
    pub fn reword(&mut self, layer: usize, predicates: &[String; 2]) {
        self.layers[layer] =
            predicates.each_ref().map(|it| AttributeWords::new(it, it, &after_are(it)));
    }

    fn of(&self, attribute: Attribute) -> &AttributeWords {
        &self.layers[attribute.layer][usize::from(attribute.holds)]
    }

    pub fn label(&self, attribute: Attribute) -> &str {
        &self.of(attribute).label
    }

    /// "Knights".
    pub fn plural(&self, attribute: Attribute) -> &str {
        &self.of(attribute).plural
    }

    /// "Ann is a knight".
    pub fn claim(&self, subject: &str, attribute: Attribute) -> String {
        format!("{subject} {}", self.of(attribute).predicate)
    }

    /// "Ann", or "`age[Ann]`", among people of these names.
    pub fn subject<'a>(&'a self, names: &[&'a str], cell: Cell) -> &'a str {
        match &self.unknowns[cell.unknown].subjects {
            Some(subjects) => &subjects[cell.entry],
            None => names[cell.entry],
        }
    }

    /// "Wed", "7" or "true": a value of the `unknown`, which has this `number`.
    pub fn value(&self, number: usize, unknown: &Unknown, value: i128) -> String {
        if unknown.encoding == Encoding::Truth {
            return (value == 1).to_string();
        }
        let name = usize::try_from(value).ok().and_then(|at| self.unknowns[number].values.get(at));
        name.cloned().unwrap_or_else(|| value.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn makes_plurals() {
        let nouns = ["knave", "fairy", "monkey", "werewolf", "witch", "thief", "human"];
        let plurals =
            ["knaves", "fairies", "monkeys", "werewolves", "witches", "thieves", "humans"];
        assert_eq!(nouns.map(plural), plurals);
    }
}
