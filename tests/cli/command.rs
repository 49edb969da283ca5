//! One builder that runs the binary, and asserts its output, errors and status together.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rand::SeedableRng;
pub use rand::prelude::*;
pub use rand_chacha::ChaCha8Rng as Random;

pub const BINARY: &str = env!("CARGO_BIN_EXE_kokodakh");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Built programs go here, and not into the user's cache.
const CACHE: &str = env!("CARGO_TARGET_TMPDIR");
/// A PDF takes a second or more, so only the tests of statements make one.
const NO_TEX: &str = "";

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// The entries of a folder of the project, in order.
pub fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().into()
}

/// The names of the built-in specs.
pub fn specs() -> Vec<String> {
    entries("specs").iter().filter(|path| path.is_file()).map(|path| stem(path)).collect()
}

/// The built-in specs that come from contests.
pub fn contest_specs() -> Vec<String> {
    specs().into_iter().filter(|name| !["knights", "puzzle"].contains(&name.as_str())).collect()
}

/// A spec's samples, as input and output.
pub fn samples(spec: &str) -> Vec<(String, String)> {
    samples_in(Path::new(&format!("specs/{spec}.toml")))
}

pub fn samples_in(spec: &Path) -> Vec<(String, String)> {
    let table: toml::Table = toml::from_str(&read(spec)).unwrap();
    let text = |sample: &toml::Value, key: &str| sample[key].as_str().unwrap().to_owned();
    table["samples"]
        .as_array()
        .unwrap()
        .iter()
        .map(|sample| (text(sample, "input"), text(sample, "output")))
        .collect()
}

pub fn line<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

/// A folder that is removed afterwards.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        read(self.path().join(name))
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) -> &Self {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replacen(old, new, 1))
    }

    /// With editable copies of a built-in spec.
    pub fn with_copy(spec: &str) -> Self {
        let folder = Self::new();
        folder.kokodakh(&format!("copy {spec}")).run().success();
        folder
    }

    pub fn kokodakh(&self, arguments: &str) -> Call {
        kokodakh(arguments).within(self.path())
    }
}

pub struct Call {
    pub command: Command,
    input: Vec<u8>,
}

/// A call in the project's folder. The arguments are split as a shell would.
pub fn kokodakh(arguments: &str) -> Call {
    let mut command = Command::new(BINARY);
    command.args(shlex::split(arguments).unwrap()).current_dir(ROOT).env("XDG_CACHE_HOME", CACHE);
    command.env("LATEX", NO_TEX);
    Call { command, input: vec![] }
}

/// A shell script that has the binary on its path.
pub fn shell(script: &str) -> Call {
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut command = Command::new("sh");
    command.args(["-c", script]).env("PATH", path).current_dir(ROOT).env("XDG_CACHE_HOME", CACHE);
    command.env("LATEX", NO_TEX);
    Call { command, input: vec![] }
}

impl Call {
    pub fn within(mut self, folder: &Path) -> Self {
        self.command.current_dir(folder);
        self
    }

    pub fn input(self, input: impl AsRef<[u8]>) -> Self {
        Self { input: input.as_ref().into(), ..self }
    }

    pub fn run(mut self) -> Outcome {
        self.command
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = self.command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            let input = &self.input;
            // The binary may rightly stop reading early.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let input = String::from_utf8_lossy(&self.input[..self.input.len().min(2000)]);
        Outcome {
            call: format!("{:?} on {input:?}", self.command.get_args()),
            stdout,
            stderr,
            status: output.status.code().unwrap_or(-1),
        }
    }
}

pub struct Outcome {
    call: String,
    pub stdout: String,
    pub stderr: String,
    pub status: i32,
}

impl Outcome {
    /// Asserts the status and the output, and that the errors hold `message` or, if it is empty, nothing.
    #[track_caller]
    pub fn is(&self, status: i32, stdout: &str, message: &str) {
        self.says(status, message);
        let difference = self
            .stdout
            .lines()
            .zip(stdout.lines())
            .enumerate()
            .find(|(_, (found, expected))| found != expected);
        assert!(
            self.stdout == stdout,
            "{}\nfirst difference (line, found, expected): {difference:?}\n{:.300}",
            self.call,
            self.stdout
        );
    }

    #[track_caller]
    pub fn says(&self, status: i32, message: &str) -> &Self {
        let as_expected =
            if message.is_empty() { self.stderr.is_empty() } else { self.stderr.contains(message) };
        assert!(
            self.status == status && as_expected,
            "{}\nexpected {status} and {message:?}, found {}\n{}\n{:.900}",
            self.call,
            self.status,
            self.stderr,
            self.stdout
        );
        self
    }

    /// Asserts a quiet success, and gives the output.
    #[track_caller]
    pub fn success(self) -> String {
        self.says(0, "");
        self.stdout
    }

    /// Asserts that a failure was found, with no warning but that the sample shows it too.
    #[track_caller]
    pub fn fails_quietly(&self) -> &Self {
        self.says(1, if self.stderr.is_empty() { "" } else { "fails even on sample" })
    }

    /// Asserts that it ended by itself, with a message if it failed.
    #[track_caller]
    pub fn is_orderly(&self) {
        let is_explained = self.status == 0 || self.stderr.contains("error: ");
        assert!((0..=3).contains(&self.status) && is_explained, "{}\n{}", self.call, self.stderr);
    }

    /// All of it as text, with the line ends that a snapshot would ignore made visible.
    pub fn transcript(&self) -> String {
        let shown = |text: &str| text.replace('\r', "␍").replace('\n', "␊\n");
        format!(
            "status: {}\n--- stdout\n{}--- stderr\n{}--- end",
            self.status,
            shown(&self.stdout),
            shown(&self.stderr)
        )
    }
}

/// Every spec with a format of its own: its name, and how a call names it.
pub fn all_formats() -> Vec<(String, String)> {
    let examples =
        entries("specs/examples").into_iter().map(|path| (stem(&path), path.display().to_string()));
    contest_specs().into_iter().map(|name| (name.clone(), name)).chain(examples).collect()
}

pub fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
