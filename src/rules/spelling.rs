//! Names as people type them.

/// The share of its letters that a misspelt word has right.
const LEAST_KEPT: f64 = 0.6;
/// Fewer letters than these are part of another word by chance.
const SHORTEST_PART: usize = 4;

/// A name without its case, spaces and punctuation, so that `TriPeaks` and `tri-peaks` agree.
pub(crate) fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A plain name without the "solitaire" or "patience" that people add to it.
pub(super) fn without_kind(plain: &str) -> &str {
    let shorter = ["solitaire", "patience"].iter().find_map(|word| plain.strip_suffix(word));
    shorter.filter(|rest| !rest.is_empty()).unwrap_or(plain)
}

/// The known word that is most like the one typed, unless none could be what was meant.
pub(crate) fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes time by the product of the lengths, and no real word is this long.
    let typed: String = plain(typed).chars().take(40).collect();
    let likeness = |word: &str| {
        let word = plain(word);
        let kept = strsim::normalized_damerau_levenshtein(&typed, &word);
        let is_part = |part: &str, whole: &str| part.len() >= SHORTEST_PART && whole.contains(part);
        let is_related = kept >= LEAST_KEPT || is_part(&typed, &word) || is_part(&word, &typed);
        is_related.then(|| kept + strsim::jaro_winkler(&typed, &word))
    };
    known
        .into_iter()
        .filter_map(|word| Some((likeness(word)?, word)))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}

/// Whether `typed` is `word` but for a letter or two.
pub(crate) fn is_slip_for(typed: &str, word: &str) -> bool {
    typed.len() <= word.len() + 2 && strsim::damerau_levenshtein(&plain(typed), word) <= 2
}
