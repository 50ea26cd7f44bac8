//! The keys of files, which people write in any case, and in English or French.

/// Each key, and what else it is called. Accents, case and the marks between words do not count.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("author", &["auteur", "autrice"]),
    ("boxes", &["blocs"]),
    ("candidates", &["candidats", "pencilmarks"]),
    ("cells", &["cases", "cellules"]),
    ("colour", &["color", "couleur"]),
    ("colours", &["colors", "couleurs"]),
    ("columns", &["cols", "colonnes", "columnclues", "colclues", "columnhints", "colhints"]),
    ("copyright", &["droits"]),
    ("givens", &["donnees", "chiffresdonnes"]),
    ("grid", &["grille"]),
    ("grids", &["grilles"]),
    ("height", &["hauteur"]),
    ("kind", &["genre"]),
    ("license", &["licence"]),
    ("marks", &["marques"]),
    ("name", &["nom"]),
    ("objective", &["objectif"]),
    ("order", &["ordre"]),
    ("orders", &["ordres"]),
    ("phase", &["phases"]),
    ("policies", &["politiques"]),
    ("policy", &["politique"]),
    ("regions", &[]),
    ("rows", &["lignes", "rangees", "rowclues", "rowhints"]),
    ("rules", &["regles"]),
    ("search", &["recherche"]),
    ("seed", &["graine"]),
    ("shuffles", &["melanges"]),
    ("size", &["taille"]),
    ("squares", &["carres"]),
    ("sum", &["somme"]),
    ("sums", &["sommes"]),
    ("symbol", &["symbole"]),
    ("symbols", &["symboles"]),
    ("tiers", &["paliers"]),
    ("timeout", &["delai"]),
    ("title", &["titre"]),
    ("trials", &["essais"]),
    ("units", &["unites"]),
    ("variants", &["variant", "variante", "variantes"]),
    ("width", &["largeur"]),
    ("without", &["sans"]),
];

/// The name that Hence knows a key by: `Lignes` and `ROW_CLUES` are both `rows`. Any other key is
/// put in lower case.
pub fn key(written: &str) -> String {
    let lower = written.trim().to_lowercase();
    let letters = || {
        let letters = lower.chars().filter(|c| !matches!(c, ' ' | '_' | '-'));
        letters.map(|c| if matches!(c, 'é' | 'è' | 'ê') { 'e' } else { c })
    };
    let initial = letters().next();
    let is = |name: &&str| name.chars().next() == initial && name.chars().eq(letters());
    let known = SYNONYMS.iter().find(|(name, others)| is(name) || others.iter().any(is));
    known.map_or_else(|| lower.clone(), |known| known.0.to_owned())
}

/// The same, but for a short name or one with digits. That is the user's own, such as a cage's.
pub(super) fn plain_key(written: String) -> String {
    if written.len() < 3 || written.contains(char::is_numeric) { written } else { key(&written) }
}
