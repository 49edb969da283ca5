use crate::diagnostic::{Site, visible};

/// The first place where two outputs differ.
pub struct Difference {
    /// The line before, on which they agree.
    before: Option<Site>,
    /// The place in the right answer and in the program's. `None` is after the end.
    sides: [Option<Site>; 2],
    line: usize,
}

impl Difference {
    /// Unless `exact`, blanks at the end of a line or of the whole do not count.
    pub fn first(expected: &[u8], found: &[u8], exact: bool) -> Option<Self> {
        if expected == found {
            return None;
        }
        let [mut expected, mut found] = [expected, found].map(|text| {
            let text = if exact {
                text
            } else {
                text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii_end()
            };
            text.split_inclusive(|&byte| byte == b'\n')
                .map(move |line| if exact { line } else { line.trim_ascii_end() })
        });
        let mut before = None;
        for line in 1.. {
            let sides = [expected.next(), found.next()];
            if sides[0] == sides[1] {
                before = Some(sides[0]?);
                continue;
            }
            let column = std::iter::zip(sides[0].unwrap_or_default(), sides[1].unwrap_or_default())
                .take_while(|(a, b)| a == b)
                .count();
            // Line ends are shown only where they are what differs.
            let site = |text: &[u8], at: usize| {
                let (start, rest) = text.split_at(at);
                let rest = if rest.trim_ascii().is_empty() {
                    rest.escape_ascii().collect()
                } else {
                    rest.trim_ascii_end().to_vec()
                };
                Site::new("", line, &[start, &rest].concat(), at..at)
            };
            let before = before.map(|text: &[u8]| site(text.trim_ascii_end(), 0));
            return Some(Self {
                before,
                sides: sides.map(|side| side.map(|text| site(text, column))),
                line,
            });
        }
        None
    }

    pub fn describe(&self) -> Vec<String> {
        let mut lines = vec![format!("first difference on line {}", self.line)];
        lines.extend(self.before.iter().map(|site| format!("after     {}", site.excerpt)));
        for (label, side) in ["expected", "found   "].into_iter().zip(&self.sides) {
            let text = side.as_ref().map_or("(the end of the output)", |site| {
                if site.excerpt.is_empty() { "(an empty line)" } else { &site.excerpt }
            });
            lines.push(format!("{label}  {}", visible(text)));
        }
        if let [Some(site), Some(_)] = &self.sides {
            lines.push(format!(
                "{}^",
                " ".repeat(10 + site.excerpt[..site.marked.start].chars().count())
            ));
        }
        lines
    }
}
