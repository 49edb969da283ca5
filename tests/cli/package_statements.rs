//! The statement of a package, in LaTeX, HTML and PDF.

use crate::command::*;

const SPEC: &str = "title = 'Echo <&>'
task = 'Print *n*.'
[format]
input = ['n']
[fields]
n = { type = 'int', min = 1, max = 2 }
[package]
license = 'cc0'
rights_owner = 'kokodakh'
[[samples]]
input = '2'
output = '2'
[judge]
time_limit = 60
compare = 'tokens'
";
/// A picture of 64 by 16 pixels.
const PNG: &[u8] =
    b"\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x40\x00\x00\
    \x00\x10\x01\x00\x00\x00\x00\x8e\x9c\x44\x84\x00\x00\x00\x0f\x49\x44\x41\x54\x78\xda\x63\
    \xe0\x87\x02\x86\xc1\xc1\x00\x00\x1c\xae\x07\x81\xf5\x09\x8f\x51\x00\x00\x00\x00\x49\x45\
    \x4e\x44\xae\x42\x60\x82";

fn problem(markdown: Option<&str>) -> Folder {
    let folder = Folder::new();
    folder.write("p/spec.toml", SPEC).write("p/solutions/accepted/a.py", "print(input())\n");
    folder.write("p/a dot.png", PNG);
    if let Some(markdown) = markdown {
        folder.write("p/statement.md", markdown);
    }
    folder
}

fn pack(folder: &Folder) -> Outcome {
    folder.kokodakh("pack p --out out").run()
}

/// The LaTeX and the HTML.
fn outputs(folder: &Folder) -> [String; 2] {
    let outcome = pack(folder);
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    ["out/problem_statement/problem.en.tex", "out/problem.html"].map(|path| folder.read(path))
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("no {part:?} in its place in\n{text}"))
            .1;
    }
}

/// Packs with a shell script in the place of TeX. It has the output folder in `$out`.
fn pack_with_tex(folder: &Folder, script: &str) -> Outcome {
    folder.write("tex", format!("#!/bin/sh\nout=${{4#*=}}\n{script}\n"));
    shell("chmod +x tex; LATEX=$PWD/tex kokodakh pack p --out out").within(folder.path()).run()
}

#[test]
fn comments_reach_no_contestant() {
    let markdown = "one <!-- SECRET\n\n` SECRET --> two <!-- SECRET --> `<!-- code -->`\n\n    <!-- SECRET -->\n\n\
                    <!-- SECRET --> *three* $x <!-- SECRET --> + y$";
    for text in outputs(&problem(Some(markdown))) {
        assert!(!text.contains("SECRET"), "{text}");
        assert_in_order(&text, &["one", "two", "code", "three"]);
    }
}

#[test]
fn sections_take_their_places() {
    let markdown =
        "# Echo\n\nlegend\n\n### Scoring\n\n### Output format:\n\n### Aside\n\n### The Input";
    for text in outputs(&problem(Some(markdown))) {
        assert_in_order(
            &text,
            &["legend", "The Input", "Constraints", "Output format", "Aside", "Scoring"],
        );
        assert!(!text.contains("consists of") && !text.contains("the task above"), "{text}");
    }
}

#[test]
fn a_task_alone_gives_an_output_section() {
    let folder = problem(None);
    folder.write("p/spec.toml", format!("{SPEC}tolerance = 2.5e-7\nmemory_limit = 512\n"));
    let [latex, html] = outputs(&folder);
    assert_in_order(
        &latex,
        &["Print *n*.", "{Input}", "{Output}", r"at most $2.5 \cdot 10^{-7}$."],
    );
    let parts =
        ["<h1>Echo &lt;&amp;&gt;", "60 s", "512 MiB", "<h2>Output", "Sample Input 1", "<pre>\n2\n"];
    assert_in_order(&html, &parts);
}

#[test]
fn markdown_keeps_its_meaning() {
    let cases = [
        (r"50% \{x} &lt;b>", r"50\% \{x\} \textless{}b", "50% {x} &lt;b&gt;"),
        (
            "[a](https://example.org/?x=%20&y#z)",
            r"\href{https://example.org/?x=\%20\&y\#z}{a}",
            "%20&amp;y#z\">a</a>",
        ),
        ("~~old~~ H<sub>2</sub>", r"\sout{old} H\textsubscript{2}", "<s>old</s> H<sub>2</sub>"),
        (
            "<center>*mid* &amp;</center>",
            "\\begin{center}\n\\emph{mid} \\&",
            "<em>mid</em> &amp;</div>",
        ),
        ("3. c\n4. d", r"\item[4.] d", "<ol start=\"3\">"),
        ("- - - - - deep", r"\textbullet{} deep", "<li>deep"),
        ("a[^n]\n\n[^n]: note", r"\textsuperscript{1} note", "<sup>1</sup> note"),
        ("|a|\n|-:|\n|b|", r"{tabular}{|r|}", "right\">b</td>"),
        (
            "\\begin{align}\nu &= v\n- w \\\\\n\\end{align}",
            "\n\\begin{align} u &= v - w \\\\ ",
            "<mtable",
        ),
        (r"$$\begin{gather*}z\end{gather*}$$", "\n\\begin{gather*}z", "<mi>z</mi>"),
        (r"≤ $α \lt β$", r"\(\le\) $\alpha  < \beta $", "<mi>α</mi>"),
        (r"\(p~q\) $\text{a\_b $k$}$", r"$p~q$ $\text{a\_b }{k}", "a_b"),
        (
            "![dot](a%20dot.png)",
            r"[width=0.1\linewidth]{picture-",
            "src=\"data:image/png;base64,iVBOR",
        ),
    ];
    let folder = problem(Some(&cases.map(|(markdown, ..)| markdown).join("\n\nand\n\n")));
    let [latex, html] = outputs(&folder);
    for (_, in_latex, in_html) in cases {
        assert_in_order(&latex, &[in_latex]);
        assert_in_order(&html, &[in_html]);
    }
    let shipped = &entries(folder.path().join("out/problem_statement"))[0];
    assert!(latex.contains(&stem(shipped)));
    assert_eq!(std::fs::read(shipped).unwrap(), PNG);
}

#[test]
fn what_cannot_be_shown_is_refused_with_its_place() {
    for (markdown, message) in [
        ("![](no.png)", "`no.png` is missing"),
        ("![](https://example.org/a.png)", "not in the problem's folder"),
        ("![](spec.toml)", "neither a PNG nor a JPEG"),
        ("[a](javascript:b)", "would lead nowhere"),
        ("<script>a</script>", "`<script>` cannot be shown"),
        ("a<b and c>d", "the attribute `and`"),
        ("a <b>c", "`<b>` is not closed"),
        ("a </b>", "not open here"),
        ("a <!-- b", "never closed"),
        (r"$\input{a}$", r"\input"),
        (r"$\text{\input{a}}$", r"\input"),
        ("$5%$", "would hide the rest"),
        ("|$|S|$|", "more cells"),
    ] {
        let before = if markdown.starts_with('|') { "|a|\n|-|" } else { "\n" };
        let folder = problem(Some(&format!("<!-- a\nb -->\n{before}\n{markdown}\n")));
        pack(&folder).says(2, message).says(2, "statement.md:5:");
    }
    pack(&problem(Some(&">".repeat(100)))).says(3, "nested more than 64 deep");
    pack(&problem(Some("$ a $"))).says(0, "`$` is outside any formula");
}

#[test]
fn a_picture_that_problemtools_finds_heavy_is_named() {
    let folder = problem(Some("![](heavy.png) $ a $"));
    folder.write("p/heavy.png", [PNG, &[0; 301 << 10]].concat());
    pack(&folder).says(0, "`heavy.png` has 301 KiB").says(0, "outside any formula");
}

#[test]
fn a_dialogue_is_whole() {
    let folder = problem(None);
    let interactor = "for i in range(300):\n    print(i, 'x' * 300)\nprint('end', flush=True)\n\
                      import sys\nsys.exit(sys.stdin.readline() != 'done\\n')\n";
    folder.write("p/interactor.py", interactor);
    folder.write("p/solutions/accepted/a.py", "while input() != 'end':\n    pass\nprint('done')\n");
    let [latex, html] = outputs(&folder);
    let lines: String = (0..300).map(|i| format!("<{i} {}\n", "x".repeat(300))).collect();
    assert_eq!(folder.read("out/data/sample/1.interaction"), lines + "<end\n>done\n");
    assert_in_order(&html, &["&lt; 0 x", "&lt; 299 x", "&gt; done"]);
    assert!(latex.contains("{Interaction}") && !latex.contains("{Input}"));
}

#[test]
fn tex_runs_once_for_one_statement() {
    let folder = problem(Some("first"));
    let script = "echo $1 >> runs; cp $out/problem.tex $out/problem.pdf";
    for _ in 0..2 {
        assert_eq!(pack_with_tex(&folder, script).status, 0);
    }
    assert_eq!(folder.read("runs"), "-no-shell-escape\n");
    folder.write("p/statement.md", "second");
    assert_eq!(pack_with_tex(&folder, script).status, 0);
    assert_in_order(&folder.read("out/problem.pdf"), &["second", "Sample Output 1"]);
}

#[test]
fn a_failure_of_tex_is_blamed_on_its_cause() {
    let folder = problem(Some("awkward"));
    let picky =
        "grep -q awkward $out/problem.tex && echo '! No good.' && exit 1; : > $out/problem.pdf";
    pack_with_tex(&folder, picky).says(2, "TeX rejects the statement").says(2, "! No good.");
    pack_with_tex(&folder, "exit 1").says(0, "TeX fails even on an empty statement");
    pack_with_tex(&folder, "echo 'Missing character: There is no 字 in'")
        .says(0, "no font for `字`");
    assert!(!folder.path().join("out/problem.pdf").exists());
}
