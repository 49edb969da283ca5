//! Graphs whose ends are words are validated, generated at full size, shrunk and described.

use std::collections::HashSet;

use crate::command::*;
use crate::emitted_validators::compare;
use crate::language::spec;

const WORD: &str = "type = 'word', alphabet = 'a-z', max_length = 5";

/// A format, and what `nodes` says in it.
type GraphLayout = (&'static str, &'static str);
const ROW: GraphLayout = ("input = ['n m', 'name[n]', 'edge[m]']", ", nodes = 'name'");
const LINES: GraphLayout =
    ("input = ['n m', 'town[n]', 'edge[m]']\ntown = ['name']", ", nodes = 'name'");
const COUNTED: GraphLayout = ("input = ['n m', 'edge[m]']", ", nodes = 'n'");
const OCCURRING: GraphLayout = ("input = ['m', 'edge[m]']", "");

fn graph((format, nodes): GraphLayout, kind: &str) -> Folder {
    let mut fields =
        format!("m = {{ type = 'int', min = 0, max = 14 }}\na = {{ {WORD} }}\nb = {{ {WORD} }}\n");
    if format.contains("'n m'") {
        fields += "n = { type = 'int', min = 1, max = 15 }\n";
    }
    if format.contains("name") {
        fields += &format!("name = {{ {WORD}, distinct = true }}\n");
    }
    fields += &format!("[lists]\nedge = {{ graph = '{kind}', ends = 'a b'{nodes} }}");
    spec(&format!("{format}\nedge = ['a b']"), &fields)
}

#[test]
fn faults_are_told_by_name() {
    for (layout, kind, input, message) in [
        (ROW, "simple", "2 1\nx y\nx z\n", "edge 1 ends at `z`, which is not in name"),
        (LINES, "simple", "2 1\nx\ny\ny y\n", "edge 1 is a loop at node `y`"),
        (ROW, "connected", "3 1\nx y z\nz x\n", "no path joins node `y` to node `x`"),
        (COUNTED, "simple", "2 2\nx y\ny z\n", "ends at `z`, which makes more nodes than 2"),
        (COUNTED, "connected", "3 2\nx y\ny x\n", "joins a node that has no edge to node `x`"),
        (OCCURRING, "connected", "2\nx y\nu v\n", "no path joins node `u` to node `x`"),
        (OCCURRING, "strongly connected", "1\nx y\n", "leads from node `y` to node `x`"),
        (OCCURRING, "directed acyclic", "2\nx y\ny x\n", "edge 2 closes a cycle with edge 1"),
    ] {
        graph(layout, kind).kokodakh("validate s.toml").input(input).run().says(1, message);
    }
}

#[test]
fn a_tree_has_all_its_nodes() {
    for layout in [ROW, LINES, COUNTED, OCCURRING] {
        let text = graph(layout, "tree").kokodakh("gen s.toml --size max").run().success();
        let ends: Vec<_> = text.lines().rev().take(14).flat_map(|line| line.split(' ')).collect();
        assert_eq!((ends.len(), ends.iter().collect::<HashSet<_>>().len()), (28, 15), "{text}");
    }
}

#[test]
fn the_emitted_validator_agrees() {
    let mut random = random(1);
    let kinds =
        ["tree", "simple directed acyclic", "strongly connected", "simple bipartite", "connected"];
    for (&layout, kind) in [ROW, LINES, COUNTED, OCCURRING].iter().cycle().zip(kinds.repeat(2)) {
        let folder = graph(layout, kind);
        let largest = folder.kokodakh("gen s.toml --size max").run().stdout;
        assert!(largest.lines().next().unwrap().ends_with("14"), "{kind}: {largest}");
        assert!(compare(&folder, &mut random, vec![largest]).iter().all(|&count| count > 0));
    }
}

#[test]
fn a_tree_shrinks_to_the_star_that_fails() {
    const SCRIPT: &str =
        "NF == 2 && NR > 1 && (++seen[$1] > 2 || ++seen[$2] > 2) { bad = 1 } END { print bad + 0 }";
    for layout in [ROW, LINES, COUNTED, OCCURRING] {
        let folder = graph(layout, "tree");
        let big = folder.kokodakh("gen s.toml --size max --shape binary").run().success();
        folder.write("big.in", big).write("wrong.awk", SCRIPT);
        let shrink =
            "shrink s.toml big.in --against 'echo 0' --shrink-seconds 600 -- awk -f wrong.awk";
        folder.kokodakh(shrink).run().says(1, "");
        let least = folder.read("failing.in");
        assert!(least.lines().next().unwrap().ends_with('3'), "{least}");
        assert!(least.split_whitespace().all(|word| word.len() == 1), "{least}");
    }
}

#[test]
fn the_statement_says_what_the_nodes_are() {
    for (layout, words) in [
        (ROW, "a tree on the nodes with the names"),
        (COUNTED, "a tree on $n$ named nodes"),
        (OCCURRING, "a tree on the names that occur"),
    ] {
        let statement = graph(layout, "tree").kokodakh("emit s.toml statement").run().success();
        assert!(statement.contains(words), "{statement}");
    }
}

#[test]
fn unusable_keys_are_refused() {
    for (old, new, message) in [
        (", distinct = true", "", "`name` names the nodes, so it needs `distinct = true`"),
        ("nodes = 'name'", "nodes = 'a'", "`a` is not one list of words before the edges"),
        ("nodes = 'name'", "reaches = '1 -> 2'", "`reaches` needs ends that are integers"),
        ("graph = 'tree', ends = 'a b', ", "", "`nodes` needs `graph`"),
    ] {
        graph(ROW, "tree").edit("s.toml", old, new).kokodakh("gen s.toml").run().says(2, message);
    }
}
