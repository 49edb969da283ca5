//! A spec as it is written in TOML.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use toml::Spanned;

use super::answer_keys::AnswerKeys;
use super::bound::Text;
use super::field_keys::FieldKeys;
use super::judge_keys::JudgeKeys;
use super::list_keys::ListKeys;
use super::subtask_keys::SubtaskKeys;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpecFile {
    pub title: String,
    pub source: Option<String>,
    pub task: Option<String>,
    pub solver: Option<Text>,
    /// What the statement promises, and the spec does not hold.
    #[serde(default)]
    pub unchecked: Vec<String>,
    pub format: Spanned<BTreeMap<Text, Vec<Text>>>,
    pub fields: BTreeMap<Text, FieldKeys>,
    #[serde(default)]
    pub lists: BTreeMap<Text, ListKeys>,
    #[serde(default)]
    subtasks: BTreeMap<Text, SubtaskKeys>,
    pub answer: Option<AnswerKeys>,
    #[serde(default)]
    pub output: OutputKeys,
    pub judge: Option<Spanned<JudgeKeys>>,
    #[serde(default)]
    pub samples: Vec<Sample>,
    #[serde(default)]
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub package: PackageKeys,
}

#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub struct PackageKeys {
    pub author: Option<String>,
    pub license: Option<Text>,
    pub rights_owner: Option<String>,
}

impl SpecFile {
    /// In the order of the file.
    pub fn subtasks(&self) -> Vec<(&Text, &SubtaskKeys)> {
        let mut subtasks: Vec<_> = self.subtasks.iter().collect();
        subtasks.sort_by_key(|(name, _)| name.span().start);
        subtasks
    }
}

/// What is printed round each answer. `{case}` stands for the case's number.
#[derive(Default, serde::Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct OutputKeys {
    pub before: String,
    pub after: String,
    pub between: String,
    /// The contest promises that every number in an answer fits a signed integer this wide.
    pub bits: Option<NonZeroU8>,
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}
