//! One test of a package, and the names of files.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::memo::Digest;
use crate::diagnostic::Result;
use crate::text;

/// How much of a name goes into the name of a file.
const LONGEST_NAME: usize = 60;

#[derive(Serialize, Deserialize)]
pub struct Test {
    /// The kind of input, or the name of its file.
    pub name: String,
    pub input: Data,
    /// What the samples and `.ans` files say its answer is.
    pub stated: Vec<StatedAnswer>,
    /// The answer that is shipped, once it is known.
    #[serde(skip)]
    pub answer: Option<Data>,
}

#[derive(Serialize, Deserialize)]
pub struct StatedAnswer {
    /// Such as "the output of sample 1".
    pub origin: String,
    pub text: Data,
}

/// An input or an answer, with the digest that stands for it in the keys of the memo.
#[derive(Clone, Serialize, Deserialize)]
pub struct Data {
    pub bytes: Vec<u8>,
    pub digest: Digest,
}

impl Test {
    pub fn answer(&self) -> &Data {
        self.answer.as_ref().expect("a test is answered before it is run or shipped")
    }
}

impl Data {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { digest: Digest::of(&bytes), bytes }
    }

    /// The text as a package must hold it: UTF-8 with no mark, and LF at the end of every line.
    pub fn tidied(name: &str, bytes: &[u8]) -> Result<Self> {
        let mut text = text::decode(name, bytes)?.replace("\r\n", "\n").replace('\r', "\n");
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(Self::new(text.into()))
    }
}

/// The letters and digits of a name, with hyphens between its words.
pub fn slug(name: &str) -> String {
    let plain: String = name.nfd().filter(char::is_ascii).collect();
    let words = plain
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_NAME).collect();
    let slug = slug.trim_matches(['-', '_']);
    if slug.is_empty() { "x".into() } else { slug.into() }
}
