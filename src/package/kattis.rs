//! The files of a package, in either version of Kattis's format.

use minijinja::{Value, args, context};

use super::destination::Files;
use super::folder::Folder;
use super::package_format::PackageFormat;
use super::results::{Bench, Results, points_text};
use super::solution::SolutionKind;
use super::statement::{PackageStatement, ShownSample};
use super::test::slug;
use super::test_set::SAMPLES;
use super::timing::Timing;
use super::wrapper::{add_input_validator, add_output_validator};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::read;
use crate::spec::{CompareMode, Spec};
use crate::template_file::TemplateFile;

static METADATA: TemplateFile = TemplateFile::new(include_str!("problem.yaml.jinja"));
static TEST_DATA: TemplateFile = TemplateFile::new(include_str!("testdata.yaml.jinja"));

/// How many MiB a solution may print, and how many KiB it may have, unless the package allows more.
const USUAL_OUTPUT_LIMIT: usize = 8;
const USUAL_CODE_LIMIT: usize = 128;
/// In bytes.
const LARGE_PACKAGE: usize = 100_000_000;

pub struct Package<'a> {
    pub spec: &'a Spec,
    pub folder: &'a Folder,
    pub format: PackageFormat,
    pub bench: Bench<'a>,
    pub all_results: &'a [Results<'a>],
    pub timing: Timing,
    pub statement: &'a PackageStatement,
    pub validator: String,
    /// The one that the spec's `[answer]` gives, unless the folder has its own.
    pub checker: Option<String>,
}

impl Package<'_> {
    pub fn files(&self, warnings: &mut Vec<Diagnostic>) -> Result<Files> {
        let mut files = Files::default();
        files.add("input_validators/spec/validate.py", &*self.validator);
        add_input_validator(&mut files, self.folder, self.format)?;
        let protocol = self.spec.judge_keys().protocol.unwrap_or_default();
        add_output_validator(&mut files, self.folder, protocol, self.format)?;
        if self.compares_lines() {
            let place = self.output_validator("lines");
            files.add(&format!("{place}/compare_lines.py"), include_str!("compare_lines.py"));
        }
        if let Some(checker) = &self.checker {
            files.add(&format!("{}/check.py", self.output_validator("spec")), &**checker);
        }
        self.add_data(&mut files)?;
        warnings.extend(self.add_samples_and_statement(&mut files)?);
        let code_size = self.add_solutions(&mut files, warnings)?;
        files.add("problem.yaml", self.metadata(code_size));
        if self.is_legacy() {
            files.add(".timelimit", format!("{}\n", self.timing.limit));
        } else {
            self.add_answer_validator(&mut files);
        }
        if files.size() > LARGE_PACKAGE {
            let message = format!("the package has {} MB", files.size() / 1_000_000);
            warnings
                .push(Diagnostic::warning(message).help("a judge may refuse so large an upload"));
        }
        Ok(files)
    }

    /// BAPCtools passes no package whose answer files could be changed unnoticed.
    fn add_answer_validator(&self, files: &mut Files) {
        let checksums = self.bench.set.tests.iter().map(|test| {
            let [input, answer] = [&test.input, test.answer()].map(|it| crc32fast::hash(&it.bytes));
            format!("{input:08x} {answer:08x}\n")
        });
        files.add("answer_validators/kept/checksums.txt", checksums.collect::<String>());
        files.add("answer_validators/kept/check_answer.py", include_str!("check_answer.py"));
    }

    fn is_legacy(&self) -> bool {
        self.format == PackageFormat::Legacy
    }

    /// Its folder. Only the legacy format gives it a name.
    fn output_validator(&self, name: &str) -> String {
        if self.is_legacy() {
            format!("output_validators/{name}")
        } else {
            "output_validator".into()
        }
    }

    /// No flag of the default validator does that, so it takes a checker.
    fn compares_lines(&self) -> bool {
        let jury = &self.bench.runner.jury;
        !jury.has_jury() && jury.keys.compare == Some(CompareMode::Lines)
    }

    /// The arguments that make the output validator compare as was done here.
    fn comparison_flags(&self) -> Vec<String> {
        let jury = &self.bench.runner.jury;
        let mut flags = vec![];
        if !jury.has_jury() {
            flags.extend((jury.keys.ignore_case != Some(true)).then(|| "case_sensitive".into()));
            let is_exact = jury.keys.compare == Some(CompareMode::Exact);
            flags.extend(is_exact.then(|| "space_change_sensitive".into()));
            if let Some(tolerance) = jury.keys.tolerance {
                flags.extend(["float_tolerance".into(), format!("{tolerance:e}")]);
            }
        }
        flags
    }

    fn metadata(&self, code_size: usize) -> String {
        let file = &self.spec.file;
        let answers = self.bench.set.tests.iter().map(|test| test.answer().bytes.len());
        let shipped = self.all_results.iter().filter(|results| self.place_of(results).is_some());
        let outputs = shipped.flat_map(|results| results.outcomes.values());
        let outputs = outputs.filter(|it| it.has_finished()).map(|it| it.output_size);
        // The format's checker wants an answer to fill at most half of the limit.
        let output = (2 * answers.chain(outputs).max().unwrap_or_default()).div_ceil(1 << 20);
        let code = code_size.div_ceil(1 << 10);
        METADATA.render(context! {
            is_legacy => self.is_legacy(),
            name => yaml(&file.title),
            uuid => self.uuid(),
            author => file.package.author.as_deref().map(yaml),
            source => file.source.as_deref().map(yaml),
            license => file.package.license.as_ref().map(|license| yaml(license.get_ref())),
            rights_owner => file.package.rights_owner.as_deref().map(yaml),
            is_scored => self.bench.points.is_some(),
            has_interactor => self.folder.interactor.is_some(),
            has_checker =>
                self.folder.checker.is_some() || self.checker.is_some() || self.compares_lines(),
            flags => self.comparison_flags(),
            memory => self.bench.runner.jury.keys.memory_limit.map(|limit| limit.to_string()),
            output => (output > USUAL_OUTPUT_LIMIT).then_some(output),
            code => (code > USUAL_CODE_LIMIT).then_some(code),
            time_limit => self.timing.limit,
            is_fractional => self.timing.limit.fract() != 0.0,
            multiplier => self.timing.multiplier(),
            lacks_headroom => self.timing.lacks_headroom(),
            is_tight => self.timing.is_tight,
        })
    }

    /// An identifier that stays the same while the problem keeps its title, source and author.
    fn uuid(&self) -> String {
        let file = &self.spec.file;
        let identity = format!("{:?}", (&file.title, &file.source, &file.package.author));
        let [a, b, c, d] =
            [1, 2, 3, 4].map(|times| crc32fast::hash(identity.repeat(times).as_bytes()));
        format!(
            "{a:08x}-{:04x}-8{:03x}-8{:03x}-{:04x}{d:08x}",
            b >> 16,
            b & 0xfff,
            c >> 20,
            c & 0xffff
        )
    }

    /// The folder in which the format wants a solution, if it has one for its verdict.
    fn place_of(&self, results: &Results) -> Option<SolutionKind> {
        match (self.format, results.kind(self.bench)) {
            (PackageFormat::Legacy, SolutionKind::Rejected) => None,
            (PackageFormat::Of2025, SolutionKind::PartiallyAccepted) => {
                Some(SolutionKind::Rejected)
            }
            (_, kind) => Some(kind),
        }
    }

    /// It gives the size of the largest.
    fn add_solutions(&self, files: &mut Files, warnings: &mut Vec<Diagnostic>) -> Result<usize> {
        let mut scores = vec![];
        let mut largest = 0;
        for results in self.all_results {
            let Some(kind) = self.place_of(results) else {
                let name = results.solution.name();
                warnings.push(Diagnostic::warning(format!(
                    "{name} is left out: it breaks the output limit, and the legacy format has no folder for that"
                )));
                continue;
            };
            let before = files.size();
            let folder = format!("submissions/{}", kind.folder());
            let path = results.solution.file.ship_as_solution(files, &folder)?;
            largest = largest.max(files.size() - before);
            if let Some(score) = results.score(self.bench) {
                let path = yaml(path.trim_start_matches("submissions/"));
                scores.push(Value::from(vec![path, points_text(score)]));
            }
        }
        if !self.is_legacy() {
            let text = TEST_DATA.call_verbatim("submissions", args!(scores));
            files.add("submissions/submissions.yaml", text);
        }
        Ok(largest)
    }

    /// A test that an earlier group has is a link to that.
    fn add_data(&self, files: &mut Files) -> Result<()> {
        let set = self.bench.set;
        let mut originals = set.tests.iter().map(|_| None).collect::<Vec<Option<String>>>();
        for (number, group) in set.groups.iter().enumerate() {
            let folder = self.folder_of(number);
            for &id in &group.members {
                let stem = format!("{folder}/{}", set.stem(number, id));
                let test = &set.tests[id];
                for (extension, data) in [("in", &test.input), ("ans", test.answer())] {
                    let path = format!("{stem}.{extension}");
                    match &originals[id.index()] {
                        Some(original) => files.link(&path, &format!("{original}.{extension}")),
                        None => files.add(&path, &*data.bytes),
                    }
                }
                originals[id.index()].get_or_insert(stem);
            }
        }
        self.add_group_settings(files);
        for (number, path) in (1..).zip(&self.folder.invalid_inputs).filter(|_| !self.is_legacy()) {
            let name = slug(&path.file_stem().unwrap_or_default().to_string_lossy());
            files.add(&format!("data/invalid_input/{number:03}-{name}.in"), read(path)?);
        }
        Ok(())
    }

    fn folder_of(&self, group: usize) -> String {
        if group == SAMPLES {
            "data/sample".into()
        } else if self.spec.file.subtasks().is_empty() {
            "data/secret".into()
        } else {
            format!("data/secret/{group:02}-{}", slug(&self.bench.set.groups[group].name))
        }
    }

    fn add_group_settings(&self, files: &mut Files) {
        let flags = Value::from(self.comparison_flags());
        let total = self.bench.points.map(|points| points_text(points.iter().sum()));
        let name = if self.is_legacy() { "testdata.yaml" } else { "test_group.yaml" };
        let mut add = |folder: &str, text: String| {
            if !text.is_empty() {
                files.add(&format!("{folder}/{name}"), text);
            }
        };
        let call = |name, arguments: &[Value]| TEST_DATA.call_verbatim(name, arguments);
        if !self.is_legacy() {
            add("data/sample", call("test_group", args!(flags.clone())));
            add("data/secret", call("test_group", args!(flags.clone(), (), total)));
            // BAPCtools takes a checker to forgive other spacing and case, unless it is told here.
            if self.bench.runner.jury.has_jury() || self.compares_lines() {
                let strict = Value::from(vec!["case_sensitive", "space_change_sensitive"]);
                add("data/valid_output", call("test_group", args!(strict)));
            } else {
                add("data/valid_output", call("test_group", args!(flags.clone())));
            }
        } else if let Some(total) = total {
            add("data", call("data", args!(&total)));
            add("data/sample", call("sample", &[]));
            add("data/secret", call("secret", args!(&total)));
        }
        for (number, (name, keys)) in (1..).zip(self.spec.file.subtasks()) {
            let name = name.get_ref();
            // Flags are split at spaces, so an odd name goes by its number.
            let flag =
                if slug(name) == *name { name.clone() } else { format!("--subtask-{number}") };
            let (flag, points) = (yaml(&flag), keys.points().map(points_text));
            let text = match self.format {
                PackageFormat::Legacy => call("subtask", args!(flag, points)),
                PackageFormat::Of2025 => call("test_group", args!(flags.clone(), flag, points)),
            };
            add(&self.folder_of(number), text);
        }
    }

    /// Adds the statement, and the dialogues that stand for the samples of an interactive problem.
    fn add_samples_and_statement(&self, files: &mut Files) -> Result<Vec<Diagnostic>> {
        let Bench { runner, set, .. } = self.bench;
        let samples = &set.groups[SAMPLES].members;
        let mut dialogues = vec![];
        for &id in samples.iter().filter(|_| self.folder.interactor.is_some()) {
            let dialogue = runner.dialogue(&set.tests[id].input)?;
            let stem = format!("data/sample/{}", set.stem(SAMPLES, id));
            let lines = dialogue.iter().map(|line| line.replacen(' ', "", 1) + "\n");
            files.add(&format!("{stem}.interaction"), lines.collect::<String>());
            // Contestants get these in the place of the interactor's secret input.
            for (extension, mark) in [("in", "< "), ("ans", "> ")] {
                let lines = dialogue.iter().filter_map(|line| line.strip_prefix(mark));
                if !self.is_legacy() {
                    let text: String = lines.flat_map(|line| [line, "\n"]).collect();
                    files.add(&format!("{stem}.{extension}.download"), text);
                }
            }
            dialogues.push(dialogue);
        }
        let shown = samples.iter().enumerate().map(|(at, &id)| match dialogues.get(at) {
            Some(lines) => ShownSample::Dialogue(lines),
            None => {
                let test = &set.tests[id];
                ShownSample::Batch { input: &test.input.bytes, output: &test.answer().bytes }
            }
        });
        let shown: Vec<_> = shown.collect();
        self.statement.add_to(files, self.format, &shown, runner.time_limit(), runner.memo)
    }
}

/// JSON's strings are YAML's too, once the characters that only YAML minds are escaped.
fn yaml(text: &str) -> String {
    let escaped = |c: char| match c {
        '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.into(),
    };
    serde_json::Value::from(text).to_string().chars().map(escaped).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_one_string_of_yaml() {
        assert_eq!(yaml("a: \"b\"\n#\u{85}\u{2028}"), r##""a: \"b\"\n#\u0085\u2028""##);
    }
}
