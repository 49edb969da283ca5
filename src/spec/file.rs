//! A spec as it is written in TOML.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer};
use toml::Spanned;

pub type Text = Spanned<String>;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpecFile {
    pub title: String,
    pub source: Option<String>,
    pub task: Option<String>,
    pub solver: Option<Text>,
    pub format: Spanned<BTreeMap<Text, Vec<Text>>>,
    pub fields: BTreeMap<Text, FieldFile>,
    #[serde(default)]
    pub lists: BTreeMap<Text, ListFile>,
    #[serde(default)]
    pub output: Frame,
    #[serde(default)]
    pub samples: Vec<Sample>,
}

/// What is printed round each answer. `{case}` stands for the case's number.
#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Frame {
    pub before: String,
    pub after: String,
    pub between: String,
    /// The contest promises that every number in an answer fits a signed integer this wide.
    pub bits: Option<std::num::NonZeroU8>,
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldFile {
    #[serde(rename = "type")]
    pub kind: Option<TypeName>,
    pub min: Option<Spanned<Bound>>,
    pub max: Option<Spanned<Bound>>,
    pub length: Option<Spanned<Bound>>,
    pub min_length: Option<Spanned<Bound>>,
    pub max_length: Option<Spanned<Bound>>,
    pub limit: Option<Text>,
    pub must: Option<Text>,
    pub places: Option<Spanned<u32>>,
    pub alphabet: Option<Text>,
    pub pattern: Option<Text>,
    pub of: Option<Spanned<Vec<String>>>,
    pub except: Option<Spanned<Vec<String>>>,
    pub grammar: Option<Text>,
    pub distinct: Option<Spanned<bool>>,
    pub distinct_chars: Option<Spanned<bool>>,
    pub permutation: Option<Spanned<bool>>,
    pub sorted: Option<Spanned<Order>>,
    pub sum: Option<Spanned<SumFile>>,
    pub wrap: Option<Spanned<bool>>,
    pub padding: Option<Spanned<u16>>,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TypeName {
    Int,
    Uint,
    Decimal,
    Char,
    Word,
    Choice,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    Increasing,
    NonDecreasing,
    Decreasing,
    NonIncreasing,
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SumFile {
    pub of: Option<Text>,
    pub min: Option<Spanned<Bound>>,
    pub max: Option<Spanned<Bound>>,
    pub per: Option<Text>,
}

/// Rules over several fields of a repeated record.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListFile {
    pub distinct: Option<Text>,
    pub graph: Option<Text>,
    pub ends: Option<Text>,
}

/// A number or an expression.
pub enum Bound {
    /// `None` for a float, which is read again from the spec's text, where `0.1` is exact.
    Number(Option<i128>),
    Expression(String),
}

impl<'de> Deserialize<'de> for Bound {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BoundVisitor)
    }
}

struct BoundVisitor;

impl de::Visitor<'_> for BoundVisitor {
    type Value = Bound;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number, or an expression in quotes")
    }

    fn visit_i64<E>(self, whole: i64) -> Result<Bound, E> {
        Ok(Bound::Number(Some(whole.into())))
    }

    fn visit_u64<E>(self, whole: u64) -> Result<Bound, E> {
        Ok(Bound::Number(Some(whole.into())))
    }

    fn visit_f64<E>(self, _: f64) -> Result<Bound, E> {
        Ok(Bound::Number(None))
    }

    fn visit_str<E>(self, text: &str) -> Result<Bound, E> {
        Ok(Bound::Expression(text.into()))
    }
}
