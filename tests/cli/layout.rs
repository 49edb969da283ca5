//! Imports point one way: down the list of layers, and never in a cycle of files. Every file opens
//! with a comment, and no two types share a name.
//!
//! This reads `use` lines as rustfmt writes them, so a path into the crate may stand nowhere else.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use crate::command::*;

/// What stands in `src`, from the top down. Each imports only those after it.
const LAYERS: &[&str] = &[
    "cli",
    "package",
    "judge",
    "api",
    "builtin",
    "liars",
    "draft",
    "emit",
    "problem",
    "shrink",
    "generate",
    "analysis",
    "reader",
    "constraint",
    "values",
    "spec",
    "plan",
    "migrate",
    "syntax",
    "expr",
    "template",
    "files",
    "template_file",
    "text",
    "diagnostic",
    "number_words",
    "deadline",
    "parallel",
    "random",
];

/// A path from the crate's root, such as `["judge", "run", "Ending"]`.
type ItemPath = Vec<String>;

struct Import {
    path: ItemPath,
    /// The name that it gets in the importing file.
    name: String,
}

/// A file, without its comments and tests.
#[derive(Default)]
struct Module {
    imports: Vec<Import>,
    /// The modules that it declares.
    children: Vec<String>,
    /// The lines that are neither imports nor declarations of modules.
    code: Vec<String>,
    has_opening_comment: bool,
    /// The names of the types and traits that it defines.
    types: Vec<String>,
}

impl Module {
    fn parse(path: &[String], text: &str) -> Self {
        let mut module = Self { has_opening_comment: text.starts_with("//! "), ..Self::default() };
        let mut use_trees = vec![];
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            let statement = without_visibility(line.trim());
            if statement == "#[cfg(test)]" {
                skip_item(&mut lines);
            } else if let Some(start) = statement.strip_prefix("use ") {
                let mut tree = start.to_owned();
                while !tree.contains(';') {
                    tree += lines.next().unwrap().trim();
                }
                use_trees.push(tree.split(';').next().unwrap().to_owned());
            } else if let Some(name) = statement.strip_prefix("mod ")
                && let Some(name) = name.strip_suffix(';')
            {
                module.children.push(name.into());
            } else if !statement.starts_with("//") {
                module.types.extend(defined_type(line));
                module.code.push(statement.into());
            }
        }
        for written in use_trees.iter().flat_map(|tree| expand(tree)) {
            module.add_import(path, &written);
        }
        module
    }

    /// Passes over imports from other crates.
    fn add_import(&mut self, own_path: &[String], written: &str) {
        let (written, alias) = written.split_once(" as ").unwrap_or((written, ""));
        let first = written.split("::").next().unwrap();
        let is_child = self.children.iter().any(|child| child == first);
        if !is_child && !["crate", "super", "self"].contains(&first) {
            return;
        }
        let mut path = own_path.to_vec();
        for segment in written.split("::") {
            match segment {
                "crate" => path.clear(),
                "super" => path.truncate(path.len() - 1),
                "self" => {}
                name => path.push(name.into()),
            }
        }
        let name = if alias.is_empty() { path.last().unwrap() } else { alias }.to_owned();
        self.imports.push(Import { path, name });
    }
}

fn without_visibility(line: &str) -> &str {
    if line.starts_with("pub(") {
        return line.split_once(") ").map_or(line, |(_, rest)| rest);
    }
    line.strip_prefix("pub ").unwrap_or(line)
}

/// The name of the type or trait whose definition starts on this line. An indented `type` is an
/// associated type, whose name is its trait's choice.
fn defined_type(line: &str) -> Option<String> {
    let (keyword, rest) = without_visibility(line.trim()).split_once(' ')?;
    let is_alias = keyword == "type" && !line.starts_with(' ');
    let name: String = rest.chars().take_while(char::is_ascii_alphanumeric).collect();
    let is_definition = is_alias || ["struct", "enum", "trait"].contains(&keyword);
    (is_definition && name.starts_with(char::is_uppercase)).then_some(name)
}

/// An item ends with a `;` or a `}` on a line that is indented as its first.
fn skip_item<'a>(lines: &mut impl Iterator<Item = &'a str>) {
    let mut first_indent = None;
    for line in lines {
        let indent = line.len() - line.trim_start().len();
        if indent == *first_indent.get_or_insert(indent) && line.ends_with([';', '}']) {
            return;
        }
    }
}

/// `a::{b, c::{d, e}}` → `a::b`, `a::c::d`, `a::c::e`.
fn expand(tree: &str) -> Vec<String> {
    let mut paths = vec![];
    let mut prefixes = vec![String::new()];
    for piece in tree.split_inclusive(['{', ',', '}']) {
        let name = piece.trim_end_matches(['{', ',', '}']).trim();
        let path = format!("{}{name}", prefixes.last().unwrap());
        if piece.ends_with('{') {
            prefixes.push(path);
        } else if !name.is_empty() {
            paths.push(path);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

fn extended<T: Clone>(items: &[T], last: &T) -> Vec<T> {
    [items, std::slice::from_ref(last)].concat()
}

struct Crate(BTreeMap<ItemPath, Module>);

impl Crate {
    fn of_project() -> Self {
        Self::load(&Path::new(ROOT).join("src"))
    }

    fn load(src: &Path) -> Self {
        let mut modules = BTreeMap::new();
        let mut pending = vec![(ItemPath::new(), src.join("lib.rs"))];
        while let Some((path, file)) = pending.pop() {
            let module = Module::parse(&path, &read(file));
            for name in &module.children {
                let child = extended(&path, name);
                let folder = src.join(child.join("/"));
                let file = folder.with_extension("rs");
                pending.push((child, if file.exists() { file } else { folder.join("mod.rs") }));
            }
            modules.insert(path, module);
        }
        modules.remove(&ItemPath::new());
        Self(modules)
    }

    /// The module that defines an item, after following any `pub use`.
    fn home(&self, item: &[String]) -> ItemPath {
        let length = (1..=item.len()).rfind(|&length| self.0.contains_key(&item[..length]));
        let (module, rest) = item.split_at(length.expect("an import names a module"));
        let imports = &self.0[module].imports;
        match imports.iter().find(|import| Some(&import.name) == rest.first()) {
            Some(import) => self.home(&import.path),
            None => module.to_vec(),
        }
    }

    /// To import a folder as a whole is to depend on all that is in it.
    fn dependencies(&self, path: &ItemPath) -> BTreeSet<ItemPath> {
        let module = &self.0[path];
        let mut found: BTreeSet<_> =
            module.imports.iter().map(|import| self.home(&import.path)).collect();
        for name in &module.children {
            found.insert(extended(path, name));
        }
        found.remove(path);
        found
    }

    /// The shortest chain of imports that leads from `start` back to it.
    fn cycle_through(&self, start: &ItemPath) -> Option<Vec<ItemPath>> {
        let mut seen = BTreeSet::new();
        let mut chains = VecDeque::from([vec![start.clone()]]);
        while let Some(chain) = chains.pop_front() {
            for next in self.dependencies(chain.last().unwrap()) {
                let longer = extended(&chain, &next);
                if next == *start {
                    return Some(longer);
                }
                if seen.insert(next) {
                    chains.push_back(longer);
                }
            }
        }
        None
    }

    fn cycles(&self) -> Vec<String> {
        let describe = |cycle: Vec<ItemPath>| {
            cycle.iter().map(|path| path.join("::")).collect::<Vec<_>>().join(" → ")
        };
        self.0.keys().filter_map(|path| self.cycle_through(path)).map(describe).collect()
    }

    fn wrong_directions(&self) -> Vec<String> {
        let mut faults = vec![];
        for (path, module) in &self.0 {
            if path.len() == 1 && depth(&path[0]).is_none() {
                faults.push(format!("{} is not in the list of layers", path[0]));
            }
            for import in &module.imports {
                if !may_import(&path[0], &import.path[0]) {
                    faults.push(format!("{} imports {}", path.join("::"), import.path.join("::")));
                }
            }
        }
        faults
    }

    fn files_without_opening_comment(&self) -> Vec<String> {
        let bare = self.0.iter().filter(|(_, module)| !module.has_opening_comment);
        bare.map(|(path, _)| path.join("::")).collect()
    }

    fn shared_type_names(&self) -> Vec<String> {
        let mut homes = BTreeMap::<_, Vec<_>>::new();
        for (path, module) in &self.0 {
            for name in &module.types {
                homes.entry(name).or_default().push(path.join("::"));
            }
        }
        homes.retain(|_, modules| modules.len() > 1);
        homes.iter().map(|(name, modules)| format!("{name}: {}", modules.join(", "))).collect()
    }

    fn hidden_imports(&self) -> Vec<String> {
        let mut faults = vec![];
        for (path, module) in &self.0 {
            let path = path.join("::");
            for import in module.imports.iter().filter(|import| import.name == "*") {
                faults.push(format!("{path}: use {}", import.path.join("::")));
            }
            for line in &module.code {
                if line.contains("crate::") || line.contains("super::") {
                    faults.push(format!("{path}: {line}"));
                }
            }
        }
        faults
    }
}

fn depth(layer: &str) -> Option<usize> {
    LAYERS.iter().position(|&known| known == layer)
}

/// The liar game shares terms and intervals with specs, and nothing else of theirs.
fn may_import(from: &str, to: &str) -> bool {
    if from == "liars" && to != "liars" {
        return depth(to) >= depth("plan") || ["analysis", "values"].contains(&to);
    }
    depth(to) >= depth(from)
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn a_layer_imports_only_those_below_it() {
    assert_none(&Crate::of_project().wrong_directions());
}

#[test]
fn no_files_import_each_other() {
    assert_none(&Crate::of_project().cycles());
}

#[test]
fn every_import_is_named_in_a_use_line() {
    assert_none(&Crate::of_project().hidden_imports());
}

#[test]
fn every_file_opens_with_a_comment() {
    assert_none(&Crate::of_project().files_without_opening_comment());
    for root in ["lib.rs", "main.rs"] {
        assert!(read(Path::new(ROOT).join("src").join(root)).starts_with("//! "), "{root}");
    }
}

#[test]
fn no_two_types_share_a_name() {
    assert_none(&Crate::of_project().shared_type_names());
}

#[test]
fn a_missing_comment_and_a_shared_name_are_seen() {
    let src = Folder::new();
    src.write("lib.rs", "mod a;\nmod b;\n")
        .write(
            "a.rs",
            "//! A.\npub struct X<T>(T);\ntype Y = u8;\nimpl I for A {\n    type Z = u8;\n}\n",
        )
        .write("b.rs", "/// B.\npub(super) enum X {}\ntrait Y {}\nstruct Z;\nstruct Xs;\n");
    let faulty = Crate::load(src.path());
    assert_eq!(faulty.files_without_opening_comment(), ["b"]);
    assert_eq!(faulty.shared_type_names(), ["X: a, b", "Y: a, b"]);
}

#[test]
fn each_kind_of_fault_is_seen() {
    let src = Folder::new();
    src.write("lib.rs", "mod liars;\nmod misc;\nmod spec;\n")
        .write("liars.rs", "use crate::spec::A;\nfn f() { crate::misc::g() }\n")
        .write("misc.rs", "#[cfg(test)]\nmod tests {\n    use super::*;\n}\n")
        .write("spec/mod.rs", "mod a;\nmod b;\nmod c;\npub use a::A;\npub use c::C;\n")
        .write("spec/a.rs", "use super::{\n    C,\n    b::{B, D},\n};\n")
        .write("spec/b.rs", "use super::A;\nuse super::c::*;\nuse crate::liars::L;\n")
        .write("spec/c.rs", "use std::fmt;\n");
    let faulty = Crate::load(src.path());
    let directions =
        ["liars imports spec::A", "misc is not in the list of layers", "spec::b imports liars::L"];
    assert_eq!(faulty.wrong_directions(), directions);
    let cycles = [
        "liars → spec::a → spec::b → liars",
        "spec::a → spec::b → spec::a",
        "spec::b → spec::a → spec::b",
    ];
    assert_eq!(faulty.cycles(), cycles);
    assert_eq!(
        faulty.hidden_imports(),
        ["liars: fn f() { crate::misc::g() }", "spec::b: use spec::c::*"]
    );
}
