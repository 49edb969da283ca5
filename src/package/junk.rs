//! Tries the checker or the interactor on outputs that no solution should print.

use std::io::Write;

use rand::{Rng, SeedableRng};

use super::folder::Folder;
use super::results::Bench;
use super::test::Test;
use super::test_set::TestId;
use crate::diagnostic::{Diagnostic, Result, Status, quoted};
use crate::judge::{Judge, Program};
use crate::parallel;
use crate::random::Random;

/// Outputs that may be right by chance, and that trip careless parsing and subscripts.
const ODD_OUTPUTS: [&[u8]; 16] = [
    b"0",
    b"1",
    b"-1",
    b"1.0",
    b"2147483648",
    b"9223372036854775808",
    b"NaN",
    b"inf",
    b"a",
    b"1-",
    b"1\na",
    b"2\n1",
    b"1\n-1 1",
    b"2\n-1 1",
    b"\0",
    b"\x80",
];
/// How many tests the odd outputs are tried on. Such a fault seldom depends on the test.
const ODD_TESTS: usize = 3;
const JUNK_BYTES: usize = 1000;

/// An error if the jury's program dies on junk or accepts it, or else perhaps a warning.
pub fn try_junk(bench: Bench, folder: &Folder) -> Result<Option<Diagnostic>> {
    let Some(file) = folder.interactor.as_ref().or(folder.checker.as_ref()) else {
        return Ok(None);
    };
    let program = file.path.display();
    let accepted_by = |tests: &[TestId], output: &[u8], what: &str| -> Result<Vec<TestId>> {
        (bench.progress)(format!("trying {program} on {what}"));
        let verdicts = parallel::map(0..tests.len(), true, |at| {
            is_accepted(bench, &bench.set.tests[tests[at]], output).map_err(|error| {
                let test = bench.set.label(tests[at]);
                let context = format!("{program} dies on {what}, for {test}: ");
                error
                    .blaming(Status::Input)
                    .prefixed(&context)
                    .help("it must reject any such output")
            })
        });
        let verdicts = verdicts.into_iter().collect::<Result<Vec<_>>>()?;
        Ok(tests.iter().zip(verdicts).filter(|it| it.1).map(|it| *it.0).collect())
    };
    let accepts = |what: &str, id: TestId| {
        Diagnostic::input(format!("{program} accepts {what}, for {}", bench.set.label(id)))
    };

    let groups = bench.set.groups.iter();
    let first: Vec<_> = groups.flat_map(|it| &it.members).copied().take(ODD_TESTS).collect();
    let all: Vec<_> = bench.set.tests.indices().collect();
    let mut bytes = vec![0; JUNK_BYTES];
    Random::seed_from_u64(0).fill_bytes(&mut bytes);
    let letters: Vec<_> = bytes.iter().map(|byte| b' ' + byte % 95).collect();
    for (junk, what) in
        [(letters, "an output of random letters"), (bytes, "an output of random bytes")]
    {
        if let Some(&id) = accepted_by(&all, &junk, what)?.first() {
            return Err(accepts(what, id));
        }
    }
    let accepted = accepted_by(&all, b"", "an empty output")?;
    for output in ODD_OUTPUTS {
        let what = format!("the output {}", quoted(&output.escape_ascii().to_string()));
        accepted_by(&first, output, &what)?;
    }
    // To print nothing may be one of the right answers, but hardly on every test.
    let needs_output = |id: &&TestId| {
        folder.interactor.is_some() || !bench.set.tests[**id].answer().bytes.trim_ascii().is_empty()
    };
    let Some(&id) = accepted.iter().find(needs_output) else { return Ok(None) };
    let finding = accepts("an empty output", id);
    if accepted.len() == all.len() { Err(finding) } else { Ok(Some(finding.blaming(Status::Fine))) }
}

fn is_accepted(bench: Bench, test: &Test, output: &[u8]) -> Result<bool> {
    let (input, answer, jury) = (&test.input, test.answer(), &bench.runner.jury);
    let key = ("junk", bench.runner.rules, input.digest, answer.digest, output);
    bench.runner.memo.remember(key, || {
        if jury.interactor.is_none() {
            return Ok(jury.objection(&input.bytes, output, &answer.bytes)?.is_none());
        }
        let unsaved = |error| Diagnostic::unsaved(&tempfile::env::temp_dir(), &error);
        let mut file = tempfile::NamedTempFile::new().map_err(unsaved)?;
        file.write_all(output).map_err(unsaved)?;
        let program = Program::new(vec!["cat".into(), file.path().into()]);
        let judge = Judge { program, against: None, ..jury.clone() };
        Ok(judge.judge(&input.bytes, Some(answer.bytes.clone()))?.is_accepted())
    })
}
