//! Makes a Java file one that a judge can start, which takes the file's name for the main class.

use std::path::Path;

use super::bundler::source;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::judge::JavaNames;

/// Judges do not set this property, and `test` does.
const ONLINE_JUDGE: &str = r#" static { System.setProperty("ONLINE_JUDGE", "true"); }"#;

/// The main class, and the text without its `package` line.
pub(super) fn program(path: &Path) -> Result<(String, String)> {
    let mut text = source(path)?;
    if let Some(declaration) = JavaNames::package_declaration(&text) {
        text.replace_range(declaration, "");
    }
    let JavaNames { public_class, main_class, .. } = JavaNames::find(&text);
    let is_plain = main_class.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    if !is_plain || public_class.is_some_and(|class| class != main_class) {
        let (path, class) = (path.display(), quoted(&main_class));
        return Err(Diagnostic::usage(format!("a judge cannot start {path} at the class {class}"))
            .help("put `main` in the public class, and name that in ASCII"));
    }
    if text.contains("ONLINE_JUDGE")
        && let Some(start) = JavaNames::body_start(&text, &main_class)
    {
        text.insert_str(start, ONLINE_JUDGE);
    }
    Ok((main_class, text))
}
