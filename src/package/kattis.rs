//! The files of a package in Kattis's legacy layout.

use std::time::Duration;

use minijinja::{args, context};

use super::destination::Files;
use super::folder::{Folder, SolutionKind};
use super::package_format::PackageFormat;
use super::test::{Group, slug, with_final_newline};
use super::wrapper::{add_input_validator, add_output_validator};
use crate::diagnostic::Result;
use crate::spec::{CompareMode, Spec};
use crate::template_file::TemplateFile;

static METADATA: TemplateFile = TemplateFile::new(include_str!("problem.yaml.jinja"));
static TEST_DATA: TemplateFile = TemplateFile::new(include_str!("testdata.yaml.jinja"));

/// How many MiB Kattis lets a solution print, unless the package allows more.
const USUAL_OUTPUT_LIMIT: usize = 8;

pub struct Package<'a> {
    pub spec: &'a Spec,
    pub folder: &'a Folder,
    /// The first group holds the samples.
    pub groups: &'a [Group<'a>],
    /// The lines of each sample's dialogue, if the problem is interactive.
    pub dialogues: Vec<Vec<String>>,
    /// For each solution, how it is judged.
    pub kinds: Vec<SolutionKind>,
    pub time_limit: Duration,
    pub is_scored: bool,
    pub validator: String,
}

impl Package<'_> {
    pub fn files(&self) -> Result<Files> {
        let mut files = Files::default();
        files.add("problem.yaml", self.metadata());
        files.add(".timelimit", format!("{}\n", self.time_limit.as_secs_f64()));
        files.add("input_validators/spec/validate.py", &*self.validator);
        add_input_validator(&mut files, self.folder, PackageFormat::Legacy)?;
        add_output_validator(
            &mut files,
            self.folder,
            self.spec.judge_keys().protocol.unwrap_or_default(),
            PackageFormat::Legacy,
        )?;
        self.add_data(&mut files);
        for (solution, kind) in self.folder.solutions.iter().zip(&self.kinds) {
            solution
                .file
                .ship_as_solution(&mut files, &format!("submissions/{}", kind.folder()))?;
        }
        Ok(files)
    }

    fn metadata(&self) -> String {
        let file = &self.spec.file;
        let keys = self.spec.judge_keys();
        let answers =
            self.groups.iter().flat_map(|group| &group.tests).flat_map(|test| &test.answer);
        let output = answers.map(|answer| (2 * answer.len()).div_ceil(1 << 20)).max();
        METADATA.render(context! {
            name => yaml(&file.title),
            uuid => self.uuid(),
            author => file.package.author.as_deref().map(yaml),
            source => file.source.as_deref().map(yaml),
            license => file.package.license.as_ref().map(|license| yaml(license.get_ref())),
            rights_owner => file.package.rights_owner.as_deref().map(yaml),
            is_scored => self.is_scored,
            has_interactor => self.folder.interactor.is_some(),
            has_checker => self.folder.checker.is_some(),
            minds_case => keys.ignore_case != Some(true),
            minds_spaces => keys.compare == Some(CompareMode::Exact),
            tolerance => keys.tolerance.map(|tolerance| format!("{tolerance:e}")),
            memory => keys.memory_limit.map(|limit| limit.ceil().to_string()),
            output => output.filter(|&output| output > USUAL_OUTPUT_LIMIT),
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

    fn add_data(&self, files: &mut Files) {
        let subtasks = self.spec.file.subtasks();
        if self.is_scored {
            let total: f64 = subtasks.iter().filter_map(|(_, keys)| keys.points()).sum();
            let total = args!(total.to_string());
            files.add("data/testdata.yaml", TEST_DATA.call_verbatim("data", total));
            files.add("data/sample/testdata.yaml", TEST_DATA.call_verbatim("sample", &[]));
            files.add("data/secret/testdata.yaml", TEST_DATA.call_verbatim("secret", total));
        }
        for (number, group) in self.groups.iter().enumerate() {
            let mut folder = format!("data/{}", if group.is_sample { "sample" } else { "secret" });
            if let Some((name, keys)) = number.checked_sub(1).and_then(|at| subtasks.get(at)) {
                let name = name.get_ref();
                folder += &format!("/{number:02}-{}", slug(name));
                // Flags are split at spaces, so an odd name goes by its number.
                let flag =
                    if slug(name) == *name { name.clone() } else { format!("--subtask-{number}") };
                let points = keys.points().map(|points| points.to_string());
                let text = TEST_DATA.call_verbatim("subtask", args!(yaml(&flag), points));
                files.add(&format!("{folder}/testdata.yaml"), text);
            }
            for (at, test) in group.tests.iter().enumerate() {
                let stem = format!("{folder}/{}", group.stem(at));
                files.add(&format!("{stem}.in"), &*test.input);
                files.add(
                    &format!("{stem}.ans"),
                    with_final_newline(test.answer.as_deref().unwrap_or_default()),
                );
                if group.is_sample && self.folder.interactor.is_some() {
                    let lines =
                        self.dialogues[at].iter().map(|line| line.replacen(' ', "", 1) + "\n");
                    files.add(&format!("{stem}.interaction"), lines.collect::<String>());
                }
            }
        }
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
