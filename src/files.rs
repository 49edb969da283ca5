//! Reading and writing whole files, with errors that name them.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, Result};
use crate::text;

/// The extensions of an answer file, in order of preference.
pub const ANSWER_EXTENSIONS: [&str; 2] = ["ans", "out"];

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| unread(path, &error))
}

pub fn read_text(path: &Path) -> Result<String> {
    text::decode(&path.to_string_lossy(), &read(path)?)
}

/// The bytes of a file as they were saved, once they are known to be text.
pub fn read_checked(path: &Path) -> Result<Vec<u8>> {
    let bytes = read(path)?;
    text::decode(&path.to_string_lossy(), &bytes)?;
    Ok(bytes)
}

/// `None` if the file has more than `limit` bytes.
pub fn read_within(path: &Path, limit: u64) -> Result<Option<Vec<u8>>> {
    let mut bytes = vec![];
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| unread(path, &error))?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

pub fn unread(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::unread(&path.to_string_lossy(), error)
}

/// To be called before any of them is written.
pub fn refuse_existing(paths: &[PathBuf]) -> Result<()> {
    let exists = |path: &&Path| path.symlink_metadata().is_ok();
    // A file that stands where a folder must be would stop the writing halfway.
    let mut in_the_way = paths.iter().flat_map(|path| {
        let folders = path.ancestors().skip(1).filter(|folder| !folder.is_dir());
        folders.chain([path.as_path()])
    });
    let Some(taken) = in_the_way.find(exists) else { return Ok(()) };
    let error = Diagnostic::usage(format!("{} exists already", taken.display()));
    Err(error.help("name another folder; nothing was written"))
}

/// The `path` if nothing is there, and else the first that is free of `name-2.ext`, `name-3.ext`, ….
pub fn free_name(path: &Path) -> PathBuf {
    let numbered = |number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    let mut names = [path.to_owned()].into_iter().chain((2_u64..).map(numbered));
    names.find(|name| name.symlink_metadata().is_err()).expect("some number is free")
}

/// It makes the folders that are missing.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(path, text)).map_err(|error| Diagnostic::unsaved(path, &error))
}

/// Writes a file whole or not at all. Renaming leaves the old file as it was until then, and never
/// writes through a link.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let as_umask_allows = Permissions::from_mode(0o666);
        let mut file = tempfile::Builder::new().permissions(as_umask_allows).tempfile_in(folder)?;
        if let Some(old) = path.symlink_metadata().ok().filter(Metadata::is_file) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| Diagnostic::unsaved(path, &error))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own == *extension))
}

/// The `.in` files at or under `path`, in subfolders and behind links too.
pub fn inputs_under(path: &Path) -> Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.into()]);
    }
    let mut found = vec![];
    gather_inputs(path, &mut FxHashSet::default(), &mut found)?;
    Ok(found)
}

/// Links can lead to a folder twice, or round in a circle, so each is `visited` once.
fn gather_inputs(
    folder: &Path,
    visited: &mut FxHashSet<PathBuf>,
    found: &mut Vec<PathBuf>,
) -> Result<()> {
    if !visited.insert(folder.canonicalize().map_err(|error| unread(folder, &error))?) {
        return Ok(());
    }
    let listed = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = listed.map_err(|error| unread(folder, &error))?;
    entries.sort_by_key(|entry| natural_order(entry));
    for entry in entries {
        if entry.is_dir() {
            gather_inputs(&entry, visited, found)?;
        } else if has_extension(&entry, &["in"]) {
            found.push(entry);
        }
    }
    Ok(())
}

/// A key that puts `2.in` before `10.in`: shorter runs of digits come first, and other text last.
fn natural_order(path: &Path) -> Vec<(usize, Vec<u8>)> {
    let bytes = path.as_os_str().as_encoded_bytes();
    let mut key = vec![];
    for run in bytes.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit()) {
        let rank = if run[0].is_ascii_digit() { run.len() } else { usize::MAX };
        key.push((rank, run.to_vec()));
    }
    key
}
