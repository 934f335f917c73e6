use crate::solver::differential::compare;

#[test]
fn agrees_with_unpruned_search() {
    compare(&["florentine"], 300, super::solve);
}
