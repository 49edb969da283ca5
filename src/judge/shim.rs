//! A version manager's `python3` is a script, which can take longer to start than Python itself.

use std::ffi::{OsStr, OsString};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// Each name, and the executable behind it once that has been sought.
static INTERPRETERS: [(&str, OnceLock<Option<OsString>>); 2] =
    [("python3", OnceLock::new()), ("pypy3", OnceLock::new())];

/// Prints the executable, and then what a script in front of it might have set, but for
/// the variables of the shell and of the version manager itself.
/// It imports nothing from the current folder, where a user's file may have a module's name.
const INTRODUCTION: &str = "import sys
sys.path = [it for it in sys.path if it]
import os, resource
print(sys.executable)
print(sys.version, sys.flags, sys.path, sys.warnoptions, sys._xoptions, os.getcwd())
print([resource.getrlimit(it) for it in (resource.RLIMIT_STACK, resource.RLIMIT_AS, resource.RLIMIT_CPU)])
own = ('PATH', 'PWD', 'OLDPWD', 'SHLVL', '_', 'PYENV_', 'ASDF_', 'MISE_')
print(ascii(sorted(it for it in os.environ.items() if not it[0].startswith(own))))";

/// The command, with Python's own executable in place of its name if both start it alike.
pub(super) fn without_shim(words: &[OsString]) -> Vec<OsString> {
    let mut words = words.to_vec();
    if let Some((name, found)) = INTERPRETERS.iter().find(|(name, _)| words[0] == *name)
        && let Some(executable) = found.get_or_init(|| executable_behind(name))
    {
        words[0] = executable.clone();
    }
    words
}

fn executable_behind(name: &str) -> Option<OsString> {
    let by_name = introduction(name.as_ref())?;
    let executable = OsString::from(by_name.lines().next()?);
    (introduction(&executable)? == by_name).then_some(executable)
}

fn introduction(python: &OsStr) -> Option<String> {
    let output =
        Command::new(python).args(["-c", INTRODUCTION]).stdin(Stdio::null()).output().ok()?;
    String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
}
