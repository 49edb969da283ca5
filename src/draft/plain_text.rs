//! A statement's LaTeX, Markdown, HTML or Unicode, as text with plain signs.

use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

/// Each plain text, with its other spellings.
const SPELLINGS: [(&str, &str); 24] = [
    ("≤", r"\le \leq \leqq \leqslant <= ≦ ⩽"),
    ("≥", r"\ge \geq \geqq \geqslant >= ≧ ⩾"),
    ("≠", r"\ne \neq !="),
    ("<", r"\lt"),
    (">", r"\gt"),
    ("*", r"\times \cdot × · ⋅"),
    ("...", r"\dots \ldots \cdots \vdots \ddots \dotsc \dotsb ⋯ ⋮"),
    (".", "・"),
    ("-", "− –"),
    ("∈", r"\in"),
    ("|", r"\lvert \rvert \vert \mid ∣"),
    ("{", r"\lbrace"),
    ("}", r"\rbrace"),
    ("[", r"\lbrack"),
    ("]", r"\rbrack"),
    ("\"", "“ ” ‘ « »"),
    ("∑", r"\sum Σ"),
    ("l", r"\ell"),
    ("⇒", r"\Rightarrow \implies \Longrightarrow ⟹"),
    ("floor(", r"\lfloor ⌊"),
    ("ceil(", r"\lceil ⌈"),
    (")", r"\rfloor \rceil ⌋ ⌉"),
    (" ", r"\quad \qquad"),
    ("", r"\left \right \displaystyle \rm \it \tt \limits \noindent \big \bigl \bigr"),
];

/// Patterns of HTML, and of LaTeX and Markdown, in order. Each comes after some text that all its
/// matches have, and before what replaces it.
/// Their classes are ASCII, since those of Unicode are slow to compile.
const HTML: [(&str, &str, &str); 6] = [
    ("<", r"<li(?: [^<>]*)?>\s*(?:<p>)?", "\n- "),
    (
        "<",
        r"</?(?:p|li|br|div|pre|ul|ol|h[0-9]|hr|tr|section|blockquote)(?: [a-z-]+=[^<>]*| )?/?>",
        "\n",
    ),
    ("<sub", r"<sub[^<>]*>([^<>]*(?:</?(?:i|var)>[^<>]*)*)</sub>", "_{$1}"),
    ("<sup", r"<sup[^<>]*>([^<>]*(?:</?(?:i|var)>[^<>]*)*)</sup>", "^{$1}"),
    ("<", r"</?(?:code|tt|kbd|samp)(?: [a-z-]+=[^<>]*)?>", "`"),
    (
        "<",
        r"</?(?:var|i|b|u|em|strong|span|font|a|img|center|details|summary|html|body)(?: [a-z-]+ ?=[^<>]*)?/?>",
        "",
    ),
];
const MARKUP: [(&str, &str, &str); 16] = [
    // Copied from a browser, a subscript or an exponent comes on a line of its own.
    ("\u{200b}", " ?\n([^\n]{1,12})\n\u{200b}\n ?", "_{$1}"),
    ("\n", r"(?m)([≤<×⋅=−-] ?(?:10|2)) ?\n([0-9][0-9]?)(?:\n |$)", "$1^{$2}"),
    (
        "",
        r"\\(?:begin|end|hspace|vspace|setlength|label|color|includegraphics)\*?(?:\[[^\]]*\])?(?:\{[^{}]*\})+|\{\}|\*\*|(?m)^[ >]*>",
        "",
    ),
    ("\\textcolor", r"\\textcolor\{[^{}]*\}", ""),
    (":", r"(?m)^(Input|Output|Constraints)(?: [Ff]ormat)?: +", "$1\n\n"),
    ("-   -", r"-   - ", "\n    - "),
    ("section", r"\\(?:sub)*section\*?\{([^{}]*)\}", "\n$1\n"),
    ("\\", r"\\(?:(?:text|math)[a-z]*|operatorname|emph|underline|rm)\{([^{}]*)\}", "$1"),
    ("{\\", r"\{\\(?:rm|it|tt|bf|em) ([^{}]*)\}", "$1"),
    ("th", r"(?-u)(?:(\b[ijk]|\))(?:\$[-':]?|[-':]|\$? ?\^\{*)|\b([ij]))th\b\}*", "$1$2-th"),
    ("", r"(?-u)\b([0-9]+|[A-Za-z]\$)\$?-(letter|character)\b", "$1 $2"),
    ("length-", r"length-(\$|[0-9])", "length $1"),
    ("i.e.", r"i\.e\.,?\\?", "that is,"),
    ("’", "’", "'"),
    (" --", " ---? ", " — "),
    ("_", r" +_ +|\\_", "_"),
];

/// Code, and what LaTeX quotes, with any quotation marks round it.
const LITERAL: &str = r#"(?:``|`|[”“"])?(?:\\texttt\{((?:[^{}\\]|\\.)*)\}|\\verb(?:\|([^|]*)\||!([^!]*)!|\+([^+]*)\+))(?:''|'|[”"])?|``([^`' ]+)''|`([^`' ]+)'|`([^`\n]+)`"#;
/// While the markup goes, the characters of a literal lie this far up, among those for private use.
const HIDDEN: u32 = 0xf000;

fn replace(text: &str, pattern: &str, new: &dyn Fn(&Captures) -> String) -> String {
    Regex::new(pattern).expect("the pattern is sound").replace_all(text, new).into_owned()
}

/// Applies each rule whose first part occurs. That spares compiling most of them.
fn rewritten(mut text: String, rules: &[(&str, &str, &str)]) -> String {
    for (sign, pattern, new) in rules {
        if text.contains(sign) {
            text = Regex::new(pattern)
                .expect("the pattern is sound")
                .replace_all(&text, *new)
                .into_owned();
        }
    }
    text
}

/// HTML's text with its commonest entities spelled out.
pub fn unescaped(html: &str) -> String {
    let entities = [
        ("&amp;", "&"),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&le;", "≤"),
        ("&ge;", "≥"),
        ("&ne;", "≠"),
        ("&times;", "×"),
        ("&minus;", "-"),
        ("&hellip;", "…"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&nbsp;", " "),
        ("&thinsp;", " "),
    ];
    entities.into_iter().fold(html.into(), |text, (entity, sign)| text.replace(entity, sign))
}

/// Literals of the input come between backticks.
pub fn plain(text: &str) -> String {
    let text = replace(text, "([⁰¹²³⁴-⁹]+)|[₀-₉ᵢⱼₙₘₖ]+", &|it| {
        format!("{}{{{}}}", if it.get(1).is_some() { '^' } else { '_' }, &it[0])
    });
    let text = unescaped(&rewritten(text.nfkc().collect(), &HTML));
    let text = replace(&text, LITERAL, &|found| {
        let inside = found.iter().skip(1).flatten().next().map_or("", |it| it.as_str());
        let inside =
            if found.get(1).is_some() { inside.replace(['\\', '$'], "") } else { inside.into() };
        let hidden =
            |it: char| char::from_u32(HIDDEN + it as u32).filter(|_| it.is_ascii()).unwrap_or(it);
        format!("`{inside}`").chars().map(hidden).collect()
    });
    let text = rewritten(text, &MARKUP);
    let text = replace(
        &text,
        r"\\dots[cb](?-u:\b)|\\[lcv]?dots|\\[a-zA-Z]+|\\.?|[<>!]=|[^\x00-\x7f]|\{,\}|``|''|[$`\r\t~]",
        &|it| {
            let known =
                SPELLINGS.iter().find(|(_, others)| others.split(' ').any(|other| *other == it[0]));
            match &it[0] {
                _ if let Some((sign, _)) = known => sign,
                r"\item" => "\n- ",
                r"\{" | r"\}" | r"\_" | r"\#" | r"\%" => &it[0][1..],
                "``" | "''" => "\"",
                "$" | "`" | "\r" | r"\(" | r"\)" | r"\[" | r"\]" | "{,}" | "\u{200b}" => "",
                command if command.len() > 2 => command.trim_start_matches('\\'),
                other if other.starts_with(['\\', '\t', '~']) => " ",
                other => other,
            }
            .into()
        },
    );
    let shown = |it: char| {
        (it as u32)
            .checked_sub(HIDDEN)
            .filter(|&code| code < 128)
            .and_then(char::from_u32)
            .unwrap_or(it)
    };
    text.chars().map(shown).collect()
}
