//! Finds the public class and the main class in Java source.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Match, Regex};

/// Comments, text blocks, strings and characters come first, so that nothing in them counts.
const TOKEN: &str = r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w$.\x{80}-\x{10ffff}]+|\S"#;
const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];
const DEFAULT_CLASS: &str = "Main";

/// What Java needs to be told about a source file, whatever that is called.
#[derive(Debug, PartialEq)]
pub struct JavaNames {
    /// The name that `javac` wants the file to have.
    pub file: String,
    pub public_class: Option<String>,
    /// The full name of the outermost class with a `main`.
    pub main_class: String,
}

impl JavaNames {
    pub fn find(source: &str) -> Self {
        let tokens: Vec<_> = tokens(source).iter().map(Match::as_str).collect();
        let mut package = String::new();
        let mut public_class = None;
        let mut is_public = false;
        let mut declared = None;
        // For each open brace, the type whose body it starts.
        let mut scopes: Vec<Option<&str>> = vec![];
        let mut mains: Vec<Vec<&str>> = vec![];
        for (&token, &next) in tokens.iter().zip(tokens.iter().skip(1)) {
            match token {
                "package" => package = format!("{next}."),
                "public" if scopes.is_empty() => is_public = true,
                "{" => scopes.push(declared.take()),
                "}" => drop(scopes.pop()),
                "void" if next == "main" => mains.push(scopes.iter().flatten().copied().collect()),
                _ if TYPE_KEYWORDS.contains(&token) => {
                    declared = Some(next);
                    if is_public {
                        public_class.get_or_insert(next);
                    }
                }
                _ => {}
            }
        }
        let file_class = public_class.unwrap_or(DEFAULT_CLASS);
        let main = mains
            .iter()
            .filter(|path| !path.is_empty())
            .min_by_key(|path| (path.len(), path[0] != file_class))
            .map_or(file_class.to_owned(), |path| path.join("$"));
        Self {
            file: format!("{}.java", file_class.replace('/', "")),
            public_class: public_class.map(Into::into),
            main_class: package + &main,
        }
    }

    /// Where `package NAME;` stands, if anywhere.
    pub fn package_declaration(source: &str) -> Option<Range<usize>> {
        let tokens = tokens(source);
        let first = tokens.first().filter(|token| token.as_str() == "package")?;
        Some(first.start()..tokens.iter().find(|token| token.as_str() == ";")?.end())
    }

    /// The place just after the opening brace of a class.
    pub fn body_start(source: &str, class: &str) -> Option<usize> {
        let tokens = tokens(source);
        let is_head = |pair: &[Match]| pair[0].as_str() == "class" && pair[1].as_str() == class;
        let head = tokens.windows(2).position(is_head)?;
        Some(tokens[head..].iter().find(|token| token.as_str() == "{")?.end())
    }
}

/// All but the comments.
fn tokens(source: &str) -> Vec<Match<'_>> {
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(TOKEN).expect("the pattern is valid"));
    let is_comment =
        |token: &Match| token.as_str().starts_with("//") || token.as_str().starts_with("/*");
    PATTERN.find_iter(source).filter(|token| !is_comment(token)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_from_the_code_alone() {
        let cases = [
            ("public final class A { static void main() {} }", "A.java", "A"),
            ("class A {} class B { void main() {} }", "Main.java", "B"),
            ("package a.b; public class Č { void main() {} }", "Č.java", "a.b.Č"),
            ("public class A { static class B { void main() {} } }", "A.java", "A$B"),
            ("class B { void main() {} } public class A { void main() {} }", "A.java", "A"),
            ("// public class X {\nclass A { char c = '}'; void main() {} }", "Main.java", "A"),
            ("class A { public class B {} String s = \"{\"; void main() {} }", "Main.java", "A"),
        ];
        for (source, file, main_class) in cases {
            let names = JavaNames::find(source);
            assert_eq!((&*names.file, &*names.main_class), (file, main_class), "{source}");
        }
    }
}
