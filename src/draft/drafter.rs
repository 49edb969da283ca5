//! Takes a statement and samples through the steps to a spec, and says what it is unsure of.

use super::accounts::{Accounts, claims, is_restatement};
use super::block::format_of;
use super::evidence::{Evidence, SampleReading};
use super::format::{FieldFormula, FieldReference, Format, LineItem};
use super::format_search::{TIME_LIMIT, search};
use super::judging::judging;
use super::keeper::Keeper;
use super::key_claim::{ClaimOrigin, KeyClaim, bound, string};
use super::kinds::{stated_kind, stated_width};
use super::naming::name_fields;
use super::outline::{Cue, outline};
use super::record_layout::RecordLayout;
use super::sample_file::SampleFile;
use super::spec_text;
use super::stated_formula::StatedFormula;
use super::statement::Statement;
use super::statement_samples::take_apart;
use super::story_values::add_hints;
use crate::diagnostic::{Diagnostic, Result, Source, Status, capitalised, join, visible};
use crate::spec::Spec;

/// The most bytes in a statement.
pub const MAX_STATEMENT: u64 = 64 << 10;

pub struct DraftedSpec {
    pub text: String,
    /// What is also said in its comments, and needs a look before the spec is used.
    pub warnings: Vec<Diagnostic>,
}

type SampleLines<'a> = Vec<Vec<&'a str>>;

/// With no `samples`, it takes those that the statement holds. `name` is the title, unless the
/// statement has one.
pub fn draft(name: &str, statement: Option<&str>, samples: &[SampleFile]) -> Result<DraftedSpec> {
    let parts = statement.map(take_apart);
    let has_statement = parts.is_some();
    let statement = parts.as_ref().map(|it| Statement::new(&it.prose)).unwrap_or_default();
    let samples = parts.as_ref().filter(|_| samples.is_empty()).map_or(samples, |it| &it.samples);
    let lines: Vec<_> = samples.iter().map(SampleFile::lines).collect();
    let mut doubts = vec![];
    if has_statement && statement.blocks.is_empty() && statement.sentences.is_empty() {
        doubts.push("the statement says nothing about the input, so the samples decided".into());
    }
    let mut formats = find_formats(&statement, samples, &lines, &mut doubts)?.into_iter();
    let mut format = formats.next().expect("some format fits");
    let has_cases = has_statement.then_some(statement.has_cases);
    let (reading, evidence, from_prose) = study(&mut format, &statement, has_cases, &lines);
    let layout = RecordLayout::new(&format, &evidence, has_cases);
    doubts.extend(formats.next().map(|rival| doubt_about(rival, &statement, has_cases, &lines)));

    let mut keeper =
        Keeper { layout: &layout, inputs: vec![], claims: lengths_of_glued_rows(&layout) };
    let mut notes = add_samples(&mut keeper, samples, reading.texts)?;
    if !from_prose.is_empty() {
        notes.push(format!(
            "The names {} were matched to the samples in order of mention.",
            join(from_prose, "and")
        ));
    }
    let accounts = Accounts::settle(&mut keeper, &statement);
    let mut unchecked = accounts.unchecked();
    let warnings = accounts.warnings;
    keeper.add_guesses(has_statement);
    add_hints(&mut keeper, &statement);
    unchecked.extend(doubts.iter().map(|doubt| capitalised(doubt) + "."));
    unchecked.extend(guesses(&keeper, &statement));
    doubts.extend(warnings);
    let mut tables = spec_text::tables(&layout, &keeper.claims);
    if let Some(parts) = &parts {
        let (keys, sentences) = judging(&statement, &parts.prose);
        tables += &format!("\n[judge]\n{}\n", keys.join("\n"));
        unchecked
            .extend(sentences.into_iter().filter(|it| !is_restatement(&keeper, &statement, it)));
    }
    let comments = doubts.iter().map(|doubt| format!("Warning: {doubt}")).chain(notes);
    let mut text: String = comments.map(|comment| format!("# {}\n", visible(&comment))).collect();
    let title = parts.as_ref().and_then(|it| it.title.as_deref()).unwrap_or(name);
    text += if text.is_empty() { "" } else { "\n" };
    text += &format!("title = {}\n{}{tables}", string(title), spec_text::unchecked(&unchecked));
    text.extend(
        samples.iter().zip(&keeper.inputs).map(|(sample, input)| spec_text::sample(sample, input)),
    );
    Spec::from_text("draft.toml", &text)?;
    Ok(DraftedSpec { text, warnings: doubts.into_iter().map(Diagnostic::warning).collect() })
}

/// A sentence for each count and each field that rests on a guess.
fn guesses(keeper: &Keeper, statement: &Statement) -> Vec<String> {
    let layout = keeper.layout;
    let format = layout.format;
    let cued = |cue: &Cue| {
        let named = |name: &str| {
            let is_field = format.fields.iter().any(|it| it.symbol.eq_ignore_ascii_case(name));
            is_field.then(|| StatedFormula::Name(name.to_lowercase()))
        };
        cue.count()?.resolved(&|symbol| symbol.meaning(named))
    };
    let stated: Vec<_> = outline(statement).iter().filter_map(cued).collect();
    let is_backed = |count: &&FieldFormula| {
        let symbol = |it: &FieldReference| {
            Some(StatedFormula::Name(format.fields[it.field()?].symbol.to_lowercase()))
        };
        let varies =
            |it: &&FieldReference| it.field().is_none_or(|id| layout.evidence[id].varies());
        let names = count.names();
        format.stated_counts.contains(count)
            || count.resolved(&symbol).is_some_and(|it| stated.contains(&it))
            || !names.is_empty() && names.iter().all(varies)
    };
    let counts = format.counts().into_iter().filter(|it| !is_backed(it));
    let mut sentences: Vec<_> = counts
        .map(|it| format!("The count {} in the format is guessed.", format.text(it)))
        .collect();
    sentences.dedup();
    for id in 0..format.fields.len() {
        let keys = spec_text::guessed_keys(layout, id, &keeper.claims);
        sentences.extend(
            (!keys.is_empty()).then(|| {
                format!("For {}, these are guessed: {}.", layout.name(id), keys.join(", "))
            }),
        );
    }
    sentences
}

fn doubt_about(
    mut rival: Format,
    statement: &Statement,
    has_cases: Option<bool>,
    lines: &[SampleLines],
) -> String {
    let (_, evidence, _) = study(&mut rival, statement, has_cases, lines);
    let records = RecordLayout::new(&rival, &evidence, has_cases).records;
    let records: Vec<_> =
        records.iter().map(|(name, lines)| format!("{name} = {lines:?}")).collect();
    format!("another format fits as well, so give one more sample: {}", records.join("; "))
}

/// Takes each sample as it is, or else its tidy text. Gives a note on each of the latter.
fn add_samples(
    keeper: &mut Keeper,
    samples: &[SampleFile],
    tidy: Vec<String>,
) -> Result<Vec<String>> {
    let mut notes = vec![];
    for (sample, tidy) in samples.iter().zip(tidy) {
        let own = sample.input.trim_end().to_owned() + "\n";
        if keeper.check(&sample.name, &own).is_ok() {
            keeper.inputs.push(own);
            continue;
        }
        keeper
            .check(&sample.name, &tidy)
            .map_err(|error| error.prefixed("the nearest format fails: ").blaming(Status::Input))?;
        notes
            .push(format!("{} has spaces or blank lines that the format leaves out.", sample.name));
        keeper.inputs.push(tidy);
    }
    Ok(notes)
}

/// The format block's if it fits, and else the simplest, with any that is as simple.
fn find_formats(
    statement: &Statement,
    samples: &[SampleFile],
    lines: &[SampleLines],
    doubts: &mut Vec<String>,
) -> Result<Vec<Format>> {
    let (block, is_whole) = format_of(&statement.blocks, &statement.forms);
    match SampleReading::new(&block, lines) {
        Ok(_) if is_whole => return Ok(vec![block]),
        _ if samples.is_empty() => {
            return Err(Diagnostic::input("the statement has no format block that says all")
                .help("give a sample input too"));
        }
        Err((sample, line)) if is_whole => doubts.push(format!(
            "the format block does not fit line {} of {}, so the samples decided",
            line + 1,
            samples[sample].name
        )),
        Ok(_) | Err(_) => {}
    }
    let found = search(lines, &block, &outline(statement), &statement.forms);
    if !found.formats.is_empty() {
        return Ok(found.formats);
    }
    let error = if found.is_out_of_time {
        Diagnostic::input(format!(
            "no format was found within the limit of {} s",
            TIME_LIMIT.as_secs()
        ))
    } else {
        Diagnostic::input("no format fits all the samples")
    };
    let at = (0..samples.len()).find(|&at| found.furthest[at] < lines[at].len()).unwrap_or(0);
    let source = Source { name: samples[at].name.clone(), text: samples[at].input.clone() };
    let mut texts = source.text.split_inclusive('\n');
    let start: usize = texts.by_ref().take(found.furthest[at]).map(str::len).sum();
    let site = source.site(start..start + texts.next().map_or(0, |line| line.trim_end().len()));
    Err(error
        .at(site)
        .help("the nearest one reads up to this line; are all the samples inputs of one problem?"))
}

/// Gives the fields their types and names. The last part is the names that came from prose.
fn study<'a>(
    format: &mut Format,
    statement: &Statement,
    has_cases: Option<bool>,
    lines: &'a [SampleLines],
) -> (SampleReading<'a>, Vec<Evidence<'a>>, Vec<String>) {
    let reading = SampleReading::new(format, lines).expect("the format was found to fit");
    let mut evidence = reading.evidence(format);
    let from_prose = name_fields(format, statement, &evidence);
    let counters = format.counters();
    let layout = RecordLayout::new(format, &evidence, has_cases);
    let claims = claims(&layout, statement);
    let others = (0..evidence.len()).filter(|id| !counters.contains(id));
    let kinds: Vec<_> = others.map(|id| (id, stated_kind(&layout, id, &claims))).collect();
    let widths: Vec<_> = (0..evidence.len()).map(|id| stated_width(&layout, id, &claims)).collect();
    kinds.into_iter().for_each(|(id, kind)| evidence[id].kind = kind);
    for (evidence, width) in evidence.iter_mut().zip(widths).filter(|_| has_cases.is_some()) {
        evidence.width = width;
    }
    (reading, evidence, from_prose)
}

fn lengths_of_glued_rows(layout: &RecordLayout) -> Vec<KeyClaim> {
    let length = |field: usize| {
        let LineItem::Row(_, count) = layout.places[field].item else { return None };
        let is_word = layout.format.fields[field].is_glued && !layout.characters.contains(&field);
        is_word.then(|| KeyClaim {
            field,
            key: "length",
            value: bound(layout.format, count),
            origin: ClaimOrigin::Format,
        })
    };
    (0..layout.places.len()).filter_map(length).collect()
}
