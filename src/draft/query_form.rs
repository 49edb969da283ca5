//! Finds what may be the form of a query, such as `1 l r`.

use pest::iterators::Pair;

use super::format::{Declaration, DraftField};
use super::notation::{Rule, Symbol, parse};

pub struct QueryForm {
    pub tag: String,
    pub fields: Vec<DraftField>,
    /// The number of the form's sentence, or `None` outside the sections on the input.
    pub sentence: Option<usize>,
    /// Whether it starts its line or sentence.
    pub is_first: bool,
    /// Whether it is all of that.
    pub is_whole: bool,
}

impl QueryForm {
    pub fn find(text: &str, sentence: Option<usize>) -> Vec<Self> {
        let text = text.trim_start_matches(['"', '\'']);
        let form = |pair: Pair<Rule>| {
            let is_first = pair.as_span().start() == 0;
            let is_last = text[pair.as_span().end()..].chars().all(|it| "`\"'.".contains(it));
            let mut parts = pair.into_inner().filter(|it| it.as_rule() != Rule::numeral);
            let tag = parts.next()?.as_str().into();
            let declared = sentence.map(|sentence| Declaration { sentence, phrase: 0, noun: None });
            let field =
                |part| DraftField { declared, ..DraftField::named(&Symbol::of(part).own_name()) };
            let fields = parts.map(field).collect();
            Some(Self { tag, fields, sentence, is_first, is_whole: is_first && is_last })
        };
        parse(Rule::forms, text).into_iter().flatten().filter_map(form).collect()
    }

    /// Whether its tag could not be just the first word of a sentence.
    pub fn has_plain_tag(&self) -> bool {
        self.is_whole || !self.tag.contains(char::is_lowercase)
    }
}
