//! Reads one value of any type, or one row of characters.

use super::Reader;
use super::scan::plain_int;
use super::spacing::{Gap, line, shown, token};
use super::values::Mark;
use crate::diagnostic::{Diagnostic, Result, Site, Status, counted, join, quoted};
use crate::spec::{Alphabet, FieldId, Kind, Numeric, Word, spell_decimal};

impl Reader<'_> {
    #[inline(always)]
    fn start_value(&mut self, id: FieldId, spaced: bool, marked: bool) -> Result<()> {
        self.gap(Gap::before(&self.plan.fields[id], spaced), |reader| reader.wanted(id))?;
        if marked {
            self.mark(id, self.input.offset(), 1);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn mark(&mut self, id: FieldId, offset: usize, stride: usize) {
        let column = &mut self.scope.values.columns[id];
        column.marks.push(Mark { index: column.len(), offset, stride });
    }

    /// Appends the next value to the field's column.
    pub(super) fn cell(&mut self, id: FieldId, spaced: bool, marked: bool) -> Result<()> {
        let field = &self.plan.fields[id];
        if let Kind::Char(alphabet) = &field.kind {
            return self.chars(id, alphabet, 1, spaced);
        }
        self.start_value(id, spaced, marked)?;
        let rest = self.input.rest();
        let length =
            if let Kind::Text(_) = field.kind { line(rest) } else { token(rest, field.stop) }.len();
        match &field.kind {
            Kind::Number(numeric) => self.number(id, *numeric, length)?,
            Kind::Word(word) => self.word(id, word, length)?,
            Kind::Choice(words) => self.choice(id, words, length)?,
            _ => self.scope.values.columns[id].push_string(&rest[..length]),
        }
        self.input.at += length;
        Ok(())
    }

    /// The next `length` bytes, labelled as the field's next value.
    fn site_ahead(&self, id: FieldId, length: usize) -> Option<Site> {
        Some(
            self.input
                .site(self.ahead(length))?
                .labelled(self.label(id, self.scope.values.columns[id].len())),
        )
    }

    /// An error at the next `length` bytes, which should have been a value of the field.
    fn unexpected(&self, id: FieldId, length: usize) -> Diagnostic {
        let (what, context) = self.wanted(id);
        let message = format!("expected {what}, found {}", shown(&self.input.rest()[..length]));
        Diagnostic::input(message)
            .at(self.input.site(self.ahead(length)).map(|site| site.labelled(context)))
    }

    fn number(&mut self, id: FieldId, numeric: Numeric, length: usize) -> Result<()> {
        let text = &self.input.rest()[..length];
        if let (Numeric::INT, Some((value, _))) =
            (numeric, plain_int(self.input.rest(), 0).filter(|&(_, end)| end == length))
        {
            self.scope.values.columns[id].ints.push(value);
            return Ok(());
        }
        let [least, most] = numeric.range();
        let error = match parse_decimal(text, numeric.places) {
            Some(value) if (least..=most).contains(&value) => {
                if self.options.strict && spell_decimal(value, numeric.places).as_bytes() != text {
                    let message = format!(
                        "{} must be written `{}`",
                        shown(text),
                        spell_decimal(value, numeric.places)
                    );
                    self.record(Diagnostic::input(message).at(self.site_ahead(id, length)))?;
                }
                self.scope.values.columns[id].push(value);
                return Ok(());
            }
            Some(value) if value < 0 && !numeric.signed => self.unexpected(id, length),
            Some(_) => {
                let status = if self.options.strict { Status::Input } else { Status::Limit };
                Diagnostic::new(status, format!("{} does not fit 64 bits", shown(text)))
                    .at(self.site_ahead(id, length))
            }
            None => self.unexpected(id, length),
        };
        // Without a count, nothing after it can be read.
        if self.plan.counts().any(|count| count.term.fields().contains(&id)) {
            return Err(error);
        }
        self.findings.has_stand_in |= self.plan.fields[id].named;
        self.scope.values.columns[id].push(0);
        self.broken_rule(error)
    }

    fn choice(&mut self, id: FieldId, words: &[String], length: usize) -> Result<()> {
        let typed = String::from_utf8_lossy(&self.input.rest()[..length]).into_owned();
        let index = match words.iter().position(|word| *word == typed) {
            Some(index) => index,
            None => {
                let near = || {
                    self.unexpected(id, length).suggest(&typed, words.iter().map(String::as_str))
                };
                let index = only_reading(&typed, words).ok_or_else(near)?;
                self.cosmetic(self.ahead(length), || {
                    format!("{} must be written {}", quoted(&typed), quoted(&words[index]))
                })?;
                index
            }
        };
        self.scope.values.columns[id].push(index as i128);
        Ok(())
    }

    fn word(&mut self, id: FieldId, word: &Word, length: usize) -> Result<()> {
        let column = &mut self.scope.values.columns[id];
        column.push_string(&self.input.rest()[..length]);
        let (index, start) = (column.len() - 1, column.bytes.len() - length);
        if let Some(alphabet) = &word.alphabet {
            self.fit_alphabet(id, alphabet, start)?;
        }
        if !word.distinct_chars && !self.options.strict {
            return Ok(());
        }
        let text = self.scope.values.columns[id].text(index);
        let fault = |fault: String| self.error_at(id, index, format!("{} {fault}", quoted(text)));
        let mut seen = rustc_hash::FxHashSet::default();
        match (text.chars().find(|&c| word.distinct_chars && !seen.insert(c)), &word.pattern) {
            (Some(again), _) => self.broken_rule(fault(format!("has `{again}` twice"))),
            _ if !self.options.strict => Ok(()),
            (_, Some(pattern)) if !pattern.matches(text) => {
                self.record(fault(format!("does not match the pattern `{}`", pattern.text)))
            }
            _ if word.except.iter().any(|banned| banned == text) => {
                self.record(fault("is not allowed here".into()))
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn chars(
        &mut self,
        id: FieldId,
        alphabet: &Alphabet,
        width: usize,
        spaced: bool,
    ) -> Result<()> {
        self.start_value(id, spaced, true)?;
        let (rest, bytes) = (self.input.rest(), &mut self.scope.values.columns[id].bytes);
        if matches!(rest.get(width), Some(b'\n' | b' ')) && alphabet.contains_all(&rest[..width]) {
            bytes.extend_from_slice(&rest[..width]);
            self.input.at += width;
            return Ok(());
        }
        self.odd_chars(id, alphabet, width)
    }

    /// The row is the next token or, typed with spaces between its characters, the whole line.
    #[cold]
    fn odd_chars(&mut self, id: FieldId, alphabet: &Alphabet, width: usize) -> Result<()> {
        let (rest, bytes) = (self.input.rest(), &mut self.scope.values.columns[id].bytes);
        let (first, start) = (token(rest, self.plan.fields[id].stop), bytes.len());
        let typed = if count_chars(first) >= width { first } else { line(rest) };
        let (length, found, is_spaced) = (typed.len(), count_chars(typed), typed.contains(&b' '));
        bytes.extend(typed.iter().filter(|&&byte| byte != b' '));
        if found == width {
            self.fit_alphabet(id, alphabet, start)?;
        } else {
            self.scope.values.columns[id].bytes.truncate(start);
            let site = self.site_ahead(id, length);
            let name = &self.plan.fields[id].name;
            let error = Diagnostic::input(format!(
                "expected {} for {name}, found {found}",
                counted(width, "character")
            ))
            .at(site);
            // Only a row that is about the right size can be stood in for.
            if width > 2 * length + 8 {
                return Err(error);
            }
            self.broken_rule(error)?;
        }
        if is_spaced {
            self.cosmetic(self.ahead(length), || "a row of characters has no spaces".into())?;
        }
        self.scope.values.columns[id].bytes.resize(start + width, alphabet.letters[0]);
        self.input.at += length;
        Ok(())
    }

    /// Checks the bytes just stored from `start` on, and puts letters into the alphabet's case.
    fn fit_alphabet(&mut self, id: FieldId, alphabet: &Alphabet, start: usize) -> Result<()> {
        let bytes = &mut self.scope.values.columns[id].bytes[start..];
        let Some(first_odd) = bytes.iter().position(|&byte| !alphabet.contains(byte)) else {
            return Ok(());
        };
        let stranger = bytes.iter().position(|&byte| alphabet.reading(byte).is_none());
        bytes.iter_mut().for_each(|byte| *byte = alphabet.reading(*byte).unwrap_or(*byte));
        if stranger.is_none() && !self.options.strict {
            return Ok(());
        }
        let nth = stranger.unwrap_or(first_odd);
        let rest = self.input.rest();
        let at = (0..rest.len()).filter(|&at| rest[at] != b' ').nth(nth).unwrap_or(0);
        let odd = String::from_utf8_lossy(token(&rest[at..], None)).chars().next().unwrap_or(' ');
        let field = &self.plan.fields[id];
        let label = self.label(
            id,
            if field.is_string() { self.scope.values.columns[id].len() - 1 } else { start + nth },
        );
        let at = self.input.offset() + at;
        let error = Diagnostic::input(format!(
            "`{odd}` is not in the alphabet of {}, `{}`",
            field.name, alphabet.text
        ))
        .at(self.input.site(at..at + odd.len_utf8()).map(|site| site.labelled(label)));
        if stranger.is_some() { self.broken_rule(error) } else { self.record(error) }
    }

    /// What a value of the field looks like, and where in the format the next one is.
    fn wanted(&self, id: FieldId) -> (String, String) {
        let field = &self.plan.fields[id];
        let what = match &field.kind {
            Kind::Number(Numeric { signed: false, .. }) => "a non-negative integer".into(),
            Kind::Number(Numeric { places: 0, .. }) => "an integer".into(),
            Kind::Number(Numeric { places, .. }) => {
                format!("a number with {}", counted(*places as usize, "decimal place"))
            }
            Kind::Char(_) if field.is_array() => "a row of characters".into(),
            Kind::Char(_) => "a character".into(),
            Kind::Word(_) => "a word".into(),
            Kind::Choice(words) if words.len() <= 6 => {
                join(words.iter().map(|word| quoted(word)), "or")
            }
            Kind::Choice(words) => {
                format!("one of {} ... {}", quoted(&words[0]), quoted(&words[words.len() - 1]))
            }
            Kind::Text(_) => "a line of text".into(),
        };
        let name = self.value_name(id, self.scope.values.columns[id].len());
        (format!("{what} for {name}"), self.context(field.group))
    }
}

/// The number in units of its last allowed place, saturating. `None` if that would round it.
pub fn parse_decimal(text: &[u8], places: u32) -> Option<i128> {
    let text = str::from_utf8(text).ok()?;
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (whole, fraction) =
        unsigned.split_once('.').filter(|_| places > 0).unwrap_or((unsigned, ""));
    if whole.is_empty() && fraction.is_empty()
        || fraction.trim_end_matches('0').len() > places as usize
    {
        return None;
    }
    let mut digits =
        whole.chars().chain(fraction.chars().chain(std::iter::repeat('0')).take(places as usize));
    let value = digits.try_fold(0_i128, |value, c| {
        Some(value.saturating_mul(10).saturating_add(c.to_digit(10)?.into()))
    })?;
    Some(if text.starts_with('-') { -value } else { value })
}

/// The one word that `typed` is, in another case or cut down to three letters or more.
fn only_reading(typed: &str, words: &[String]) -> Option<usize> {
    let typed = typed.to_lowercase();
    let stem = typed.trim_end_matches('.');
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut fitting = (0..words.len()).filter(|&index| fits(&words[index].to_lowercase()));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let is_short_form = stem.chars().count() >= 3 && stem.chars().all(char::is_alphabetic);
    only(&|word| word == typed).or_else(|| only(&|word| is_short_form && word.starts_with(stem)))
}

fn count_chars(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte != b' ' && byte & 0xC0 != 0x80).count()
}
