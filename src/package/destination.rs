//! Puts a package in its place, whole or not at all, and never over anything of the user's.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, RenameFlags, renameat_with};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::diagnostic::{Diagnostic, Result};
use crate::files::{file_name, has_extension};

/// The file whose first line says who wrote the package, with a checksum of all the rest.
const MARKED_FILE: &str = "problem.yaml";
const MARK: &str = "# Written by kokodakh pack, which replaces it only while it has the checksum ";

/// A package's files, by their paths.
#[derive(Default)]
pub struct Files {
    contents: BTreeMap<String, Vec<u8>>,
    /// For each link, the path of its original. Its own contents are the way from it to there.
    originals: BTreeMap<String, String>,
}

impl Files {
    pub fn add(&mut self, path: &str, contents: impl Into<Vec<u8>>) {
        self.contents.insert(path.into(), contents.into());
    }

    /// Whether there is a file or a folder of this name.
    pub fn has(&self, path: &str) -> bool {
        self.contents.keys().any(|file| Path::new(file).starts_with(path))
    }

    pub fn link(&mut self, path: &str, original: &str) {
        self.add(path, "../".repeat(path.matches('/').count()) + original);
        self.originals.insert(path.into(), original.into());
    }

    /// In bytes, with each link's original counted once.
    pub fn size(&self) -> usize {
        self.contents.values().map(Vec::len).sum()
    }

    /// Each path and its contents, which for a link are its original's if links are `followed`.
    fn entries(&self, followed: bool) -> impl Iterator<Item = (&String, &Vec<u8>)> {
        self.contents.iter().map(move |(path, own)| match self.originals.get(path) {
            Some(original) if followed => (path, &self.contents[original]),
            Some(_) | None => (path, own),
        })
    }

    fn mark(&self, followed: bool) -> String {
        let mut hasher = crc32fast::Hasher::new();
        for (path, contents) in self.entries(followed) {
            hasher.update(format!("{path}\0{}\0", contents.len()).as_bytes());
            hasher.update(contents);
        }
        format!("{MARK}{:08x}\n", hasher.finalize())
    }

    /// Whether the files may be replaced: there are none, or they are just as `pack` wrote them.
    fn are_ours(mut self) -> bool {
        let Some(marked) = self.contents.get_mut(MARKED_FILE) else {
            return self.contents.is_empty();
        };
        let end = marked.iter().position(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let mark: Vec<_> = marked.drain(..end).collect();
        mark == self.mark(false).as_bytes()
    }

    /// A link is not followed, and a device is taken as an empty file, so that it is never read.
    fn read_folder(&mut self, folder: &Path) -> io::Result<()> {
        for entry in WalkDir::new(folder) {
            let entry = entry?;
            let (path, kind) = (entry.path(), entry.file_type());
            let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
            if kind.is_symlink() {
                self.add(&name, fs::read_link(path)?.into_os_string().into_encoded_bytes());
            } else if !kind.is_dir() {
                self.add(&name, if kind.is_file() { fs::read(path)? } else { vec![] });
            }
        }
        Ok(())
    }

    fn read_archive(&mut self, path: &Path) -> io::Result<()> {
        let mut archive = ZipArchive::new(File::open(path)?)?;
        archive.by_name(MARKED_FILE)?;
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index)?;
            if entry.is_dir() {
                continue;
            }
            let mut contents = vec![];
            entry.read_to_end(&mut contents)?;
            self.add(entry.name(), contents);
        }
        Ok(())
    }
}

/// A folder, or a file whose name ends in `.zip`.
pub struct Destination(PathBuf);

impl Destination {
    pub fn new(path: &Path) -> Result<Self> {
        // If the path is a link, its target is replaced and the link is kept.
        let destination = Self(path.canonicalize().unwrap_or(path.components().collect()));
        destination.check()?;
        Ok(destination)
    }

    /// A warning if the package's name cannot be the problem's short name, as Kattis makes it.
    pub fn note(&self) -> Option<Diagnostic> {
        let name = file_name(&self.0);
        let is_plain = name
            .trim_end_matches(".zip")
            .bytes()
            .all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
        (!is_plain).then(|| {
            Diagnostic::warning("Kattis wants only a to z and 0 to 9 in the name of a package")
        })
    }

    fn is_archive(&self) -> bool {
        has_extension(&self.0, &["zip"])
    }

    fn check(&self) -> Result<()> {
        if self.0.symlink_metadata().is_err() {
            return Ok(());
        }
        let mut files = Files::default();
        let is_read = if self.is_archive() {
            files.read_archive(&self.0).is_ok()
        } else {
            let is_empty = fs::read_dir(&self.0).is_ok_and(|mut entries| entries.next().is_none());
            is_empty || self.0.join(MARKED_FILE).is_file() && files.read_folder(&self.0).is_ok()
        };
        if is_read && files.are_ours() {
            return Ok(());
        }
        let message =
            format!("{} exists, and is not a package just as `pack` wrote it", self.0.display());
        Err(Diagnostic::usage(message)
            .help("move it away, or give another --out; nothing was written"))
    }

    pub fn write(&self, mut files: Files) -> Result<()> {
        let mark = files.mark(self.is_archive());
        files.contents.entry(MARKED_FILE.into()).or_default().splice(..0, mark.bytes());
        self.check()?;
        self.replace(&files).map_err(|error| Diagnostic::unsaved(&self.0, &error))
    }

    fn replace(&self, files: &Files) -> io::Result<()> {
        let parent = self.0.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."));
        fs::create_dir_all(parent)?;
        let aside = tempfile::Builder::new().prefix(".kokodakh-").tempdir_in(parent)?;
        let new = aside.path().join("new");
        if self.is_archive() {
            write_archive(files, &new)?;
        } else {
            write_folder(files, &new)?;
        }
        if self.is_archive() || !self.0.exists() {
            return fs::rename(&new, &self.0);
        }
        // Where a file system cannot swap two folders, the old one is kept until the new is in place.
        renameat_with(CWD, &new, CWD, &self.0, RenameFlags::EXCHANGE).or_else(|_| {
            fs::rename(&self.0, aside.path().join("old"))?;
            fs::rename(&new, &self.0)
        })
    }
}

fn mode(contents: &[u8]) -> u32 {
    if contents.starts_with(b"#!/bin/sh") { 0o755 } else { 0o644 }
}

fn write_folder(files: &Files, folder: &Path) -> io::Result<()> {
    for (name, contents) in files.entries(false) {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        if files.originals.contains_key(name) {
            symlink(OsStr::from_bytes(contents), &path)?;
        } else {
            fs::write(&path, contents)?;
            fs::set_permissions(&path, Permissions::from_mode(mode(contents)))?;
        }
    }
    Ok(())
}

/// An archive holds copies, since DOMjudge would take a link's own text for the test.
fn write_archive(files: &Files, path: &Path) -> io::Result<()> {
    let mut archive = ZipWriter::new(File::create(path)?);
    // DOMjudge finds a submission in a folder only by that folder's own entry.
    let folders = files.contents.keys().filter_map(|name| Some(name.rsplit_once('/')?.0));
    for folder in folders.filter(|it| it.starts_with("submissions/")).collect::<BTreeSet<_>>() {
        archive.add_directory(folder, SimpleFileOptions::default())?;
    }
    for (name, contents) in files.entries(true) {
        let options = SimpleFileOptions::default()
            .unix_permissions(mode(contents))
            .compression_level(Some(1));
        archive.start_file(name, options)?;
        archive.write_all(contents)?;
    }
    archive.finish()?.sync_all()
}
