//! Finds and reads the sample files.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};
use crate::draft::SampleFile;
use crate::files::{ANSWER_EXTENSIONS, inputs_under, read_within};
use crate::text;

const MAX_SAMPLES: usize = 100;
/// The most bytes in one sample file.
const MAX_SAMPLE: u64 = 1 << 20;

/// A folder stands for its `.in` files. An answer is known by its extension.
pub fn read_samples(paths: &[PathBuf]) -> Result<Vec<SampleFile>> {
    let mut files = vec![];
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let inside = inputs_under(path)?;
        if inside.is_empty() {
            return Err(Diagnostic::usage(format!("{} has no `.in` file", path.display())));
        }
        files.extend(inside);
    }
    let answers: Vec<_> = files.iter().filter_map(|path| answer_of(path)).collect();
    files.retain(|path| !answers.contains(path));
    if files.len() > MAX_SAMPLES {
        return Err(Diagnostic::limit(format!("there are more than {MAX_SAMPLES} samples")));
    }
    files.iter().map(|path| read_sample(path)).collect()
}

fn read_sample(path: &Path) -> Result<SampleFile> {
    let name = path.display().to_string();
    let input = read_limited(path, MAX_SAMPLE)?;
    if input.trim().is_empty() {
        return Err(Diagnostic::input(format!("the sample {name} is empty")));
    }
    let answer = answer_of(path).map(|path| read_limited(&path, MAX_SAMPLE)).transpose()?;
    Ok(SampleFile { name, input, answer })
}

fn answer_of(path: &Path) -> Option<PathBuf> {
    let candidates = ANSWER_EXTENSIONS.map(|extension| path.with_extension(extension));
    let is_answer = candidates.iter().any(|candidate| candidate == path);
    candidates.into_iter().find(|candidate| !is_answer && candidate.is_file())
}

/// A file's text, with plain line ends.
pub fn read_limited(path: &Path, limit: u64) -> Result<String> {
    let too_large = || {
        Diagnostic::limit(format!(
            "{} is larger than the limit of {} KiB",
            path.display(),
            limit >> 10
        ))
    };
    let bytes = read_within(path, limit)?.ok_or_else(too_large)?;
    Ok(text::decode(&path.to_string_lossy(), &bytes)?.replace("\r\n", "\n").replace('\r', "\n"))
}
