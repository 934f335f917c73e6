//! No files import each other in a circle. A name that a `mod.rs` only passes on counts as its own file's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::rooms::sources;

type ModulePath = Vec<String>;

/// Each module's `use` declarations, as whole paths from the crate's root.
struct Imports(BTreeMap<ModulePath, Vec<ModulePath>>);

/// The paths of a tree such as `a::{b, c::{self, d}}`.
fn leaves(tree: &str) -> Vec<String> {
    let Some((stem, branches)) = tree.trim().split_once('{') else {
        return tree.split_whitespace().take(1).map(str::to_owned).collect();
    };
    let mut depth = 0;
    let is_outer_comma = |sign: char| {
        depth += i32::from(sign == '{') - i32::from(sign == '}');
        sign == ',' && depth == 0
    };
    let branches = branches.strip_suffix('}').unwrap().split(is_outer_comma);
    branches.flat_map(leaves).map(|leaf| format!("{stem}{leaf}")).collect()
}

fn from_the_root(module: &ModulePath, written: &str) -> ModulePath {
    let mut path = module.clone();
    for word in written.split("::") {
        match word {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            name => path.push(name.into()),
        }
    }
    path
}

impl Imports {
    fn of(files: impl IntoIterator<Item = (ModulePath, String)>) -> Self {
        let uses = |(module, text): (ModulePath, String)| {
            let starts = ["\nuse ", "\npub use ", "\npub(crate) use ", "\npub(super) use "];
            let text = format!("\n{text}");
            let trees = starts.iter().flat_map(|start| text.split(start).skip(1));
            let written = trees.flat_map(|rest| leaves(rest.split(';').next().unwrap()));
            let paths = written.map(|path| from_the_root(&module, &path)).collect();
            (module, paths)
        };
        Self(files.into_iter().map(uses).collect())
    }

    /// The file that defines an item. Another crate's items seem to be the importing file's own.
    fn home_of(&self, item: &[String]) -> ModulePath {
        let length = (0..=item.len()).rfind(|&length| self.0.contains_key(&item[..length])).unwrap();
        let (module, name) = (&item[..length], item.get(length));
        let passed_on =
            self.0[module].iter().find(|path| path.last() == name && !path.starts_with(&item[..=length]));
        match passed_on {
            Some(path) => self.home_of(&[path, &item[length + 1..]].concat()),
            None => module.to_vec(),
        }
    }

    /// Each import from which further imports lead back.
    fn in_circles(&self) -> BTreeSet<String> {
        let imported = |file: &ModulePath| -> BTreeSet<ModulePath> {
            self.0[file].iter().map(|item| self.home_of(item)).filter(|home| home != file).collect()
        };
        let arrows: BTreeMap<_, _> = self.0.keys().map(|file| (file, imported(file))).collect();
        let leads_to = |from: &ModulePath, goal: &ModulePath| {
            let (mut met, mut waiting) = (BTreeSet::new(), vec![from]);
            while let Some(file) = waiting.pop() {
                waiting.extend(arrows[file].iter().filter(|&next| met.insert(next)));
            }
            met.contains(goal)
        };
        let pairs = arrows.iter().flat_map(|(&file, others)| others.iter().map(move |other| (file, other)));
        let circular = pairs.filter(|(file, other)| leads_to(other, file));
        circular.map(|(file, other)| format!("{} imports {}", file.join("/"), other.join("/"))).collect()
    }
}

fn module_of(file: &Path) -> ModulePath {
    let names = file.with_extension("");
    let names = names.iter().map(|name| name.to_str().unwrap().to_owned());
    names.filter(|name| !["mod", "lib"].contains(&name.as_str())).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read =
        |file: &Path| (module_of(file.strip_prefix(&root).unwrap()), fs::read_to_string(file).unwrap());
    let circles = Imports::of(sources(&root).iter().map(|file| read(file))).in_circles();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_seen_through_a_file_that_passes_names_on() {
    let circles = |last: &str| {
        let files = [("lib", "pub use a::A;\nuse b::{c::C, B};"), ("a", "use crate::B;"), ("b", last)];
        Imports::of(files.map(|(name, text)| (module_of(name.as_ref()), text.to_owned()))).in_circles().len()
    };
    assert_eq!((circles("use std::fs;"), circles("use super::{A};")), (0, 2));
}
