//! The part of `runtime.py` that a validator uses.

const RUNTIME: &str = include_str!("runtime.py");

/// The names that Python or the runtime has taken, with blanks between.
pub fn reserved_words() -> String {
    const PYTHON: &str = "False None True and as assert async await break class continue def del elif \
        else except finally for from global if import in is lambda nonlocal not or pass raise return try \
        while with yield abs all any bool dict enumerate int isinstance len list map max min ord pow print \
        range set sorted str sum tuple zip check subtask index edges re sys \
        answer chr jury Path bytes float round json islice ge gt le lt bisect_left merge groupby type repr";
    let defined = definitions().into_iter().map(name_of);
    defined.chain([PYTHON]).collect::<Vec<_>>().join(" ")
}

/// The imports, and the definitions that `code` leads to.
pub fn runtime_for(code: &str) -> (String, String) {
    let mut used = code.to_owned();
    let definitions = definitions();
    let mut kept = vec![];
    // Each definition uses only those before it.
    for definition in definitions.iter().rev() {
        let name = name_of(definition);
        if uses(&used, &format!("{name}("))
            || name.starts_with(char::is_uppercase) && uses(&used, name)
            || name == "source"
        {
            used += definition;
            kept.insert(0, *definition);
        }
    }
    let imports =
        RUNTIME.lines().filter(|line| line.starts_with("import ") || line.starts_with("from "));
    let imports: Vec<_> = imports.filter_map(|line| import_for(line, &used)).collect();
    (imports.join("\n"), kept.join("\n\n\n"))
}

fn definitions() -> Vec<&'static str> {
    let start = RUNTIME.find("T = TypeVar").expect("the definitions follow the imports");
    RUNTIME[start..].trim_end().split("\n\n\n").collect()
}

fn name_of(definition: &str) -> &str {
    let head = definition.trim_start_matches("def ").trim_start_matches("class ");
    head.split(|c| !is_in_name(c)).next().unwrap_or("")
}

fn import_for(line: &str, code: &str) -> Option<String> {
    let (head, names) = line.split_once("import ")?;
    let names: Vec<_> =
        names.split(", ").filter(|&name| name == "annotations" || uses(code, name)).collect();
    (!names.is_empty()).then(|| format!("{head}import {}", names.join(", ")))
}

/// Whether `start` comes in the code as a whole name, or as a name and what follows it.
fn uses(code: &str, start: &str) -> bool {
    code.match_indices(start).any(|(at, _)| {
        let goes_on =
            start.ends_with(is_in_name) && code[at + start.len()..].starts_with(is_in_name);
        !code[..at].ends_with(|c| is_in_name(c) || c == '.') && !goes_on
    })
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_of_a_name_or_a_method_is_no_use() {
        assert!(uses("x = gcd(a, b)", "gcd("));
        assert!(!uses("math.gcd(a, b) + my_gcd(a, b)", "gcd("));
        assert!(!uses("Counters", "Counter"));
    }

    #[test]
    fn a_definition_brings_those_that_it_calls_and_their_imports() {
        let (imports, runtime) = runtime_for("remainder(gcd(a, b), c)");
        assert!(runtime.contains("def divide(") && !runtime.contains("def power("));
        assert!(imports.contains("import math") && !imports.contains("Counter"));
    }
}
