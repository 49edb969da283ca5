//! The official samples are asserted directly, so accepting a snapshot cannot change them.

use crate::command::*;

#[test]
fn every_sample_is_answered_to_the_byte() {
    let elsewhere = Folder::new();
    for spec in specs() {
        assert!(!samples(&spec).is_empty(), "{spec} has no sample");
        for (input, output) in samples(&spec) {
            kokodakh(&format!("run specs/{spec}.toml")).input(&input).run().is(0, &output, "");
            elsewhere.kokodakh(&format!("run {spec}")).input(&input).run().is(0, &output, "");
        }
    }
}

#[test]
fn the_spec_drives_the_reader() {
    let folder = Folder::with_copy("mocneni");
    let spec = "specs/mocneni.toml";
    let run = |input: &str| folder.kokodakh("run specs/mocneni.toml").input(input).run();
    folder.edit(spec, "\"A B\"", "\"B A\"");
    run("1\n100\n1\n2 3\n").is(0, "9\n", "");
    folder.edit(spec, "\"Z\", \"case[Z]\"", "\"case[until eof]\"").edit(spec, "Z = ", "# Z = ");
    run("100\n1\n2 3\n7\n1\n3 2\n").is(0, "9\n1\n", "");
    folder
        .edit(spec, "\"player[H]\"", "\"A[H]\", \"B[H]\"")
        .edit(spec, "player =", "# player =")
        .edit(spec, ", limit = \"A > 0 || B > 0\"", "");
    run("100\n2\n2 3\n4 1\n").is(0, "19\n", "");
}

/// Each solver checks for itself what the spec no longer does.
#[test]
fn a_solver_does_not_trust_its_spec() {
    for (spec, old, new, input, message) in [
        (
            "kaleidoskop",
            ", must = \"M == previous(N)\"",
            "",
            "1\n2\n1 2\n1 2\n1 1\n3\n",
            "has 1 rows, but the one before has 2",
        ),
        ("patnactka", "permutation = true,", "", "1\n2 2\n0 1\n2 9\n0\n", "not a permutation"),
        ("patnactka", "permutation = true,", "", "1\n2 2\n0 1\n2 2\n0\n", "`2` comes twice"),
        ("quorf", ", distinct = true", "", "1\n2 1\n5 5\n5\n", "`5` comes twice"),
        ("logik", ", distinct = true", "", "1\n\n2\nEva\nEva\n0\n", "`Eva` comes twice"),
        ("jack", "alphabet = \".#\"", "alphabet = \".#x\"", "1\n1 2\n.x\n", "knows only"),
        ("february29", "date[2]", "date[1]", "1\nMay 1, 2000\n", "exactly two dates"),
        ("base1", "alphabet = \"0\"", "alphabet = \"01\"", "0 010 #\n~\n", "made of zeros"),
    ] {
        let (folder, path) = (Folder::with_copy(spec), format!("specs/{spec}.toml"));
        folder
            .edit(&path, old, new)
            .kokodakh(&format!("run {path}"))
            .input(input)
            .run()
            .is(1, "", message);
    }
}

#[test]
fn copy_never_overwrites() {
    let folder = Folder::with_copy("logik");
    folder.write("grammar/logik.pest", "mine").kokodakh("copy logik").run().is(
        2,
        "",
        "exists already",
    );
    assert_eq!(folder.read("grammar/logik.pest"), "mine");
}
