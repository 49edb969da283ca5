//! The table `[judge]`. Each key is also a flag.

use std::time::Duration;

use serde::de::{Deserialize, Deserializer, Error};

use crate::diagnostic::Diagnostic;

/// The longest time that can be asked for, in seconds.
const MAX_SECONDS: f64 = 1e9;

#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct JudgeKeys {
    #[serde(deserialize_with = "time_limit")]
    pub time_limit: Option<Duration>,
    /// In MiB.
    #[serde(deserialize_with = "memory_limit")]
    pub memory_limit: Option<f64>,
    pub compare: Option<CompareMode>,
    pub ignore_case: Option<bool>,
    #[serde(deserialize_with = "tolerance")]
    pub tolerance: Option<f64>,
    pub protocol: Option<Protocol>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum CompareMode {
    /// Forgive blanks at the end of a line or of the output
    #[default]
    Lines,
    /// Forgive any difference in spaces and line breaks
    Tokens,
    /// Forgive nothing
    Exact,
}

/// How a checker or an interactor is called.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// Status 0 accepts; 1, 2, 4 and 8 reject
    #[default]
    Testlib,
    /// Status 42 accepts; 43 rejects
    Kattis,
}

impl JudgeKeys {
    /// These keys, and the `fallback`'s where they say nothing.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn or(self, fallback: Self) -> Self {
        let implied = self.tolerance.map(|_| CompareMode::Tokens);
        let compare = self.compare.or(implied);
        let allows_tolerance = compare.is_none_or(|mode| mode == CompareMode::Tokens);
        Self {
            time_limit: self.time_limit.or(fallback.time_limit),
            memory_limit: self.memory_limit.or(fallback.memory_limit),
            compare: compare.or(fallback.compare),
            ignore_case: self.ignore_case.or(fallback.ignore_case),
            tolerance: self.tolerance.or(fallback.tolerance.filter(|_| allows_tolerance)),
            protocol: self.protocol.or(fallback.protocol),
        }
    }

    /// What is wrong with these keys together, if anything.
    pub fn conflict(&self) -> Option<&'static str> {
        let is_by_tokens = self.compare.is_none_or(|mode| mode == CompareMode::Tokens);
        (self.tolerance.is_some() && !is_by_tokens)
            .then_some("a tolerance compares tokens, so it goes with no other comparison")
    }

    /// Fails if the tolerance would accept an answer that is off by all of itself. A spec with such
    /// a tolerance still loads, since only judging needs it.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn check_tolerance(&self) -> Result<(), Diagnostic> {
        let Some(tolerance) = self.tolerance.filter(|&it| it >= 1.0) else { return Ok(()) };
        let error =
            Diagnostic::usage(format!("a tolerance of {tolerance} accepts nearly any number"));
        // `6` is meant as a number of digits, and `1e6` lacks its minus.
        let digits = if tolerance < 100.0 { tolerance } else { tolerance.log10() }.floor();
        Err(error.help(format!("did you mean 1e-{digits}?")))
    }

    pub fn seconds(number: f64) -> Result<Duration, &'static str> {
        if number > 0.0 && number <= MAX_SECONDS {
            return Ok(Duration::from_secs_f64(number));
        }
        Err("expected a positive number of seconds")
    }

    pub fn mebibytes(number: f64) -> Result<f64, &'static str> {
        if number > 0.0 && number.is_finite() {
            return Ok(number);
        }
        Err("expected a positive number of MiB")
    }

    pub fn tolerance(number: f64) -> Result<f64, &'static str> {
        if number >= 0.0 && number.is_finite() {
            return Ok(number);
        }
        Err("expected a number that is not negative, such as 1e-6")
    }
}

fn time_limit<'de, D: Deserializer<'de>>(number: D) -> Result<Option<Duration>, D::Error> {
    JudgeKeys::seconds(f64::deserialize(number)?).map(Some).map_err(Error::custom)
}

fn memory_limit<'de, D: Deserializer<'de>>(number: D) -> Result<Option<f64>, D::Error> {
    JudgeKeys::mebibytes(f64::deserialize(number)?).map(Some).map_err(Error::custom)
}

fn tolerance<'de, D: Deserializer<'de>>(number: D) -> Result<Option<f64>, D::Error> {
    JudgeKeys::tolerance(f64::deserialize(number)?).map(Some).map_err(Error::custom)
}
