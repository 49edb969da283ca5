//! An emitted program builds with no warning, and reads what `read` reads.

use serde_json::Value;

use crate::command::*;
use crate::language::{CONSTRUCTS, spec};

/// With the constructs of the spec language, these have every kind of line, end and count.
const MORE: [(&str, &str, &str); 5] = [
    (
        "input = ['[note octave] [size unit], [column row sign]']",
        "note = { type = 'word', pattern = '[A-G]#?' }\noctave = { type = 'int' }\nsize = { type = 'int' }\n\
         unit = { of = ['s', 'ms'] }\ncolumn = { type = 'char' }\nrow = { type = 'int' }\n\
         sign = { type = 'char', alphabet = '+^\\' }",
        "C#-4 250ms, e12^\n",
    ),
    (
        "input = ['p q s', 'a[2]', 'g[2][2]', 'sum[sum(x in a, x)]', 'b[gcd(p, q) + p / 4 + p % 4]', \
         \"c[count(x in g, x == '#') + count(x in s, x == 'a')]\", 'd[max(x in a, x) - min(x in a, x)]', \
         'e[if(all(x in a, any(i in 1..2, x == i)), length(g), 0)]']",
        "p = { type = 'int' }\nq = { type = 'int' }\ns = { type = 'word' }\na = { type = 'int' }\n\
         g = { type = 'char' }\nsum = { type = 'int' }\nb = { type = 'int' }\nc = { type = 'int' }\n\
         d = { type = 'int' }\ne = { type = 'int' }",
        "-5 10 aba\n1 2\n#x\nxx\n1 2 3\n4 5 6\n7 8 9\n1\n2 3 4 5\n",
    ),
    (
        "input = ['R S', 'map[R][S]', '', 'row[2]', 'query[1..9 until end]', 'note[until blank]', 'z[until -1]']\n\
         row = ['k a[k]']\nquery = ['add x | ask l, r w[l] | undo']",
        "R = { type = 'int' }\nS = { type = 'int' }\nmap = { type = 'char', alphabet = '.#' }\nk = { type = 'int' }\n\
         a = { type = 'int', padding = 3 }\nx = { type = 'uint' }\nl = { type = 'int' }\nr = { type = 'char' }\n\
         w = { type = 'word' }\nnote = { type = 'text' }\nz = { type = 'int', wrap = true }",
        "2 2\n.#\n..\n\n2   7   8\n0\nadd 18446744073709551615\nask 1, x hi\nundo\nend\nany wörds\nmore\n\n-12 3\n4 -1\n",
    ),
    (
        "input = ['word', 'case[until 0 0]']\ncase = ['int for', 'type[int]', 'fn[int]', 's', 'b[length(s) / 2]']\n\
         type = ['class self']\nfn = ['main[class[index] + if(for > 1, 2^1, min(for, 0))]']",
        "word = { type = 'word' }\nint = { type = 'int', min = 0, max = 9 }\nfor = { type = 'int' }\ns = { type = 'word' }\n\
         class = { type = 'int' }\nself = { type = 'decimal', places = 1 }\nmain = { type = 'int' }\nb = { type = 'int' }",
        "w\n2 0\n1 0.5\n2 -1.5\n7\n8 9\nabcd\n5 6\n0 5\nab\n4\n0 0\n",
    ),
    (
        "input = ['case[until eof]']\ncase = ['n', 'c[n]']",
        "n = { type = 'int', min = 0, max = 3e9 }\nc = { type = 'char' }",
        "2\nab\n0\n\n1\nc\n",
    ),
];

fn flatten(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(flatten).collect::<Vec<_>>().join(" "),
        Value::Object(members) => members.values().map(flatten).collect::<Vec<_>>().join(" "),
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Null | Value::Bool(_) => value.to_string(),
    }
}

/// Without brackets and quotes, and without the zeros that stand for the fields of other tags.
fn values(text: &str) -> Vec<String> {
    let words = text.split(|c: char| c.is_whitespace() || "[](){},'\"".contains(c));
    let spelled =
        words.map(|word| word.parse::<f64>().map_or(word.into(), |number| format!("{number:.9e}")));
    spelled.filter(|word| !word.is_empty() && !word.starts_with("0.0")).collect()
}

/// `printing` makes `solve` print its parameters, which it is given with their types.
fn check(target: &str, file: &str, build_and_run: &str, printing: impl Fn(&str, &str) -> String) {
    let constructs = CONSTRUCTS.iter().map(|&(format, fields, valid, ..)| (format, fields, valid));
    for (format, fields, input) in constructs.chain(MORE) {
        let folder = spec(format, fields);
        let program = folder.kokodakh(&format!("emit s.toml {target}")).run().success();
        let parameters = program.split_once(" solve(").unwrap().1.split_once(')').unwrap().0;
        folder.write(file, printing(&program, parameters));
        let found = shell(build_and_run).within(folder.path()).input(input).run();
        assert_eq!((found.status, &*found.stderr), (0, ""), "{program}");
        let expected = json_lines(&folder.kokodakh("read s.toml").input(input).run().success());
        assert_eq!(found.stdout.lines().count(), expected.len(), "{program}");
        for (found, expected) in found.stdout.lines().zip(expected) {
            // `read` leaves out what comes before the cases.
            let expected = values(&flatten(&expected));
            assert!(values(found).ends_with(&expected), "{found}\n{expected:?}\n{program}");
        }
    }
}

fn names(parameters: &str) -> Vec<&str> {
    parameters.split(", ").map(|parameter| parameter.split(':').next().unwrap()).collect()
}

#[test]
fn in_python() {
    check("python", "p.py", "python3 -W error p.py", |program, parameters| {
        let print = format!("    print(flat([{}]))\n", names(parameters).join(", "));
        let flat =
            "def flat(x): return [flat(y) for y in x] if isinstance(x, (list, tuple)) else x\n";
        flat.to_owned() + &program.replacen("    pass\n", &print, 1)
    });
}

#[test]
fn in_rust() {
    let script =
        r"rustc -D warnings --edition 2021 p.rs && ./p | sed -E 's/[A-Za-z_]+ \{|[A-Za-z_]+: //g'";
    check("rust", "p.rs", script, |program, parameters| {
        let print = format!(r#") {{ println!("{{:?}}", ({},)); }}"#, names(parameters).join(", "));
        program.replacen(") {}", &print, 1)
    });
}

#[test]
fn in_cpp() {
    const SHOW: &str = "template <class T> void show(const T& x) { cout << x << ' '; }\n\
        template <class T> void show(const vector<T>& all) { for (auto& x : all) show(x); }\n";
    let script = "c++ -std=c++17 -Wall -Wextra -Werror p.cpp -o p && ./p";
    check("cpp", "p.cpp", script, |program, parameters| {
        let last_word =
            |text: &str| text.trim_end_matches(';').rsplit(' ').next().unwrap().to_owned();
        let mut shows = SHOW.to_owned();
        for record in program.split("\nstruct ").skip(1) {
            let (name, members) = record.split_once("};").unwrap().0.split_once(" {\n").unwrap();
            let members: String =
                members.lines().map(|it| format!("show(x.{});", last_word(it))).collect();
            shows += &format!("void show(const {name}& x) {{ {members} }}\n");
        }
        let all: String =
            parameters.split(", ").map(|it| format!("show({});", last_word(it))).collect();
        program.replacen(") {\n}", &format!(") {{ {all} cout << endl; }}"), 1).replacen(
            "void solve(",
            &(shows + "void solve("),
            1,
        )
    });
}

#[test]
fn types_are_as_narrow_as_is_safe() {
    let fields = "a = { type = 'int', min = 0, max = 2147483647 }\nb = { type = 'int', min = 0, max = 'a + 1' }\n\
        c = { type = 'uint' }";
    let program = spec("input = ['a b c']", fields).kokodakh("emit s.toml rust").run().success();
    assert!(program.contains("fn solve(a: i32, b: i64, c: u64)"));
}

#[test]
fn a_count_that_cannot_be_written_is_named() {
    let folder = spec(
        "input = ['a', 'b[if(is_prime(a), 1, 2)]']",
        "a = { type = 'int' }\nb = { type = 'int' }",
    );
    folder.kokodakh("emit s.toml cpp").run().is(2, "", "for the count `if(is_prime(a), 1, 2)`");
}
