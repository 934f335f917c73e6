//! Names as people type them.

/// A name without its case, spaces and punctuation, so that `TriPeaks` and `tri-peaks` agree.
pub(crate) fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The known word that is most like the one typed.
pub(crate) fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes time by the product of the lengths, and no real word is this long.
    let typed: String = plain(typed).chars().take(40).collect();
    let likeness = |word: &str| {
        let word = plain(word);
        strsim::normalized_damerau_levenshtein(&typed, &word) + strsim::jaro_winkler(&typed, &word)
    };
    known
        .into_iter()
        .map(|word| (likeness(word), word))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}
