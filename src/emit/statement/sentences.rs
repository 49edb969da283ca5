//! The wording of a statement.

use minijinja::Value;

use crate::template_file::TemplateFile;

pub static SENTENCES: TemplateFile = TemplateFile::new(include_str!("sentences.jinja"));

/// The text of a macro in the template.
pub fn say(name: &str, arguments: &[Value]) -> String {
    SENTENCES.call(name, arguments)
}
