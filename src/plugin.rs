//! Finds plugins by their names.

/// The known name that `name` is most likely a slip for.
pub(crate) fn nearest<'k>(name: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let name = name.to_lowercase();
    let scored = known.map(|known| (strsim::normalized_damerau_levenshtein(&name, known), known));
    scored.filter(|&(score, _)| score > 0.55).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}
