use crate::solver::differential::compare;

#[test]
fn agrees_with_unpruned_search() {
    compare(&["klondike", "double-klondike"], 600, super::solve);
}
