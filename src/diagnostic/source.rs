use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;

use super::{Diagnostic, Result, Site};

/// The newest format of specs and meanings that this release reads.
const FORMAT_VERSION: i64 = 1;

/// A spec, a grammar or a table of meanings, held whole so that errors can point into it.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn site(&self, span: Range<usize>) -> Site {
        Site::new(&self.name, 1, self.text.as_bytes(), span)
    }

    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::usage(message).at(self.site(span))
    }

    /// Places an error whose span is relative to the contents of a TOML string.
    pub fn within(&self, string: &Spanned<String>, error: Diagnostic) -> Diagnostic {
        let whole = string.span();
        // Escapes shift the contents, and then only the whole string can be marked.
        let start = self.text[whole.clone()].find(string.get_ref().as_str());
        error.placed(|inner| {
            let shifted = |by| whole.start + by + inner.start..whole.start + by + inner.end;
            Some(self.site(start.map_or(whole.clone(), shifted)))
        })
    }

    /// Reads the text as TOML. The version comes first, since a newer file may have any keys.
    pub fn parse_toml<T: DeserializeOwned>(&self) -> Result<T> {
        let mut table = toml::de::DeTable::parse(&self.text).map_err(|e| self.toml_error(&e))?;
        if let Some(version) = table.get_mut().remove("version") {
            let number = version.get_ref().as_integer().and_then(|n| n.as_str().parse().ok());
            match number {
                Some(1..=FORMAT_VERSION) => {}
                Some(newer @ 1..) => {
                    let message = format!(
                        "written for a newer kokodakh: this one reads version {FORMAT_VERSION}, not {newer}"
                    );
                    return Err(self.error(version.span(), message));
                }
                _ => return Err(self.error(version.span(), "`version` is a whole number from 1")),
            }
        }
        T::deserialize(toml::Deserializer::from(table)).map_err(|error| self.toml_error(&error))
    }

    fn toml_error(&self, error: &toml::de::Error) -> Diagnostic {
        // Serde calls keys "fields", which here is the word for something else.
        let message = (error.message().replacen("unknown field", "unknown key", 1))
            .replacen("missing field", "missing key", 1)
            .replacen("unknown variant", "unknown value", 1);
        let span = error.span().unwrap_or(0..0);
        match message.split_once(", expected ").filter(|_| message.starts_with("unknown")) {
            Some((unknown, known)) => self
                .error(span, unknown)
                .suggest(
                    unknown.split('`').nth(1).unwrap_or(""),
                    known.split('`').skip(1).step_by(2),
                )
                .help(format!("expected {known}")),
            None => self.error(span, message),
        }
    }
}
