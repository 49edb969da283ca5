//! Running programs and comparing what they print. This is no sandbox.

mod build_cache;
mod capture;
mod comparison;
mod completer;
mod crash;
mod declared_checker;
mod difference;
mod failure_folder;
mod interaction;
mod java_names;
#[expect(clippy::module_inception, reason = "a file is named for its type")]
mod judge;
mod judgement;
mod jury;
mod jvm;
mod launcher;
mod orphans;
mod party;
mod process;
mod process_group;
mod procfs;
mod program;
mod program_run;
mod reducer;
mod references;
mod sampler;
mod sanitizer;
mod search;
mod shim;
mod source_language;
mod start_error;
mod stopwatch;
mod test_case;
mod test_run;
mod time_account;
mod toolchain;
mod transcript;
mod trial;
mod usage;
mod validator;
mod verdict;

pub use build_cache::cache_folder;
pub use completer::complete;
pub use crash::{FORGIVING_COMMANDS, JAVA_GUARD, PYTHON_GUARD};
pub use declared_checker::DeclaredChecker;
pub use failure_folder::FailureFolder;
pub use java_names::JavaNames;
pub use judge::Judge;
pub use judgement::{Failure, Judgement};
pub use jury::JuryProgram;
pub use jvm::with_heap_for;
pub use launcher::serve_as_launcher;
pub use program::Program;
pub use reducer::{Reducer, ShrinkEvent};
pub use references::is_dispute;
pub use sanitizer::sanitizer_finding;
pub use search::{
    AnswerKind, AnswerSurvey, Answered, Hunt, Oracle, SMALL_BYTES, Specimen, Stress, StressOutcome,
    Supply, echoed_fields, is_large, only_line,
};
pub use source_language::{Purpose, has_pypy};
pub use test_case::{TestCase, TestOutcome, answer_file, input_files};
pub use test_run::run_tests;
pub use toolchain::{is_source, prepare, prepare_sanitized, prepare_shipped, prepare_with_key};
pub use trial::{Confirmation, Trial, interference};
pub use validator::check;
pub use verdict::Verdict;
