//! Fields with no space between them are parted by their characters, or the spec is refused.

use crate::command::*;
use crate::emitted_validators::compare;
use crate::language::spec;

const INT: &str = "type = 'int', min = -20, max = 20";

fn touching(a: &str, b: &str) -> Folder {
    let fields = format!("n = {{ type = 'int', min = 1, max = 9 }}\na = {{ {a} }}\nb = {{ {b} }}");
    spec("input = ['n', 'pair[n]']\npair = ['[a b]']", &fields)
}

#[test]
fn they_are_read_generated_and_validated_alike() {
    let mut random = random(1);
    for (a, b, text, values) in [
        ("type = 'word', pattern = '[A-G]#?'", INT, "C#-4", r#""a":"C#","b":-4"#),
        ("type = 'word', alphabet = 'a-z'", INT, "abc12", r#""a":"abc","b":12"#),
        ("of = ['C', 'C#', '1st']", INT, "1st0", r#""a":"1st","b":0"#),
        ("type = 'char'", INT, "712", r#""a":"7","b":12"#),
        ("type = 'char'", "type = 'char', alphabet = ']^\\'", "]^", r#""a":"]","b":"^""#),
        (INT, "type = 'word', pattern = 'x?[a-c][0-9]*'", "-3a7", r#""a":-3,"b":"a7""#),
        ("type = 'decimal', places = 1", "of = ['s', 'ms']", "0.5ms", r#""a":0.5,"b":"ms""#),
    ] {
        let folder = touching(a, b);
        let input = format!("1\n{text}\n");
        let read = folder.kokodakh("read s.toml").input(&input).run().success();
        assert!(read.contains(values), "{read}");
        let largest = folder.kokodakh("gen s.toml --size max").run().success();
        assert!(largest.starts_with("9\n") && !largest.contains(' '), "{largest}");
        assert!(compare(&folder, &mut random, vec![input]).iter().all(|&count| count > 0));
    }
}

#[test]
fn a_space_between_them_is_invalid() {
    let folder = touching("type = 'char'", INT);
    folder
        .kokodakh("validate s.toml")
        .input("1\nC 4\n")
        .run()
        .says(1, "more space than the format");
    let statement = folder.kokodakh("emit s.toml statement").run().success();
    assert!(statement.contains("the text “$a_{i}{}b_{i}$”"), "{statement}");
}

#[test]
fn an_unclear_border_is_refused() {
    for (a, b, reason) in [
        (INT, INT, "`0` could go on with the first or start the second"),
        ("type = 'word', alphabet = 'a-z-'", INT, "`-` could go on"),
        (INT, "type = 'word', pattern = 'x?[0-9]'", "`0` could go on"),
        ("type = 'word', pattern = '(x|7)+'", INT, "`7` could go on"),
        ("type = 'word'", INT, "`a` needs an `alphabet` or a `pattern`"),
        (INT, "of = ['km', 'µm']", "`b` may start with a character beyond ASCII"),
        (INT, "type = 'text'", "`b` is a text"),
    ] {
        touching(a, b).kokodakh("gen s.toml").run().says(2, &format!("cannot touch: {reason}"));
    }
}
