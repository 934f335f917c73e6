//! Every link between the manual's pages leads somewhere, and every page can be reached from the README.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { pages_in(&path) } else { vec![path] }).filter(is_page).collect()
}

fn is_page(path: &impl AsRef<Path>) -> bool {
    path.as_ref().extension().is_some_and(|kind| kind == "md")
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn links_resolve_and_reach_every_page() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize().unwrap();
    let mut waiting = vec![root.join("README.md")];
    let mut reached = BTreeSet::from_iter(waiting.clone());
    let mut faults = Vec::new();
    while let Some(page) = waiting.pop() {
        let text = prose(&page);
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            match target.canonicalize() {
                Ok(target) if anchor.is_empty() || anchors(&target).iter().any(|known| known == anchor) => {
                    if is_page(&target) && reached.insert(target.clone()) {
                        waiting.push(target);
                    }
                }
                _ => faults.push(format!("{} links to {link}", page.display())),
            }
        }
    }
    let lost = pages_in(&root.join("docs")).into_iter().filter(|page| !reached.contains(page));
    faults.extend(lost.map(|page| format!("nothing links to {}", page.display())));
    assert!(faults.is_empty(), "{faults:#?}");
}
