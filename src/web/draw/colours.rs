//! What colours are called.

use crate::Lang;
use crate::graph::Graph;

/// Each name in English and in French, with the colours that are nearest to it.
const NAMES: [(&str, &str, &[u32]); 16] = [
    ("black", "noir", &[0x000000, 0x222222]),
    ("grey", "gris", &[0x555555, 0x808080, 0xBBBBBB]),
    ("white", "blanc", &[0xFFFFFF]),
    ("red", "rouge", &[0xFF0000, 0xD62728, 0x990000, 0xE0503C]),
    ("orange", "orange", &[0xFF8C1A, 0xE87722, 0xFFA500]),
    ("yellow", "jaune", &[0xFFFF00, 0xF2D21B, 0xF5C842, 0xFFF080]),
    ("green", "vert", &[0x00FF00, 0x2CA02C, 0x006400, 0x90D070, 0x3C8C50]),
    ("olive", "olive", &[0x808000]),
    ("turquoise", "turquoise", &[0x00FFFF, 0x17BECF, 0x008080]),
    ("blue", "bleu", &[0x0000FF, 0x1F5FD0, 0x4080C0]),
    ("navy", "bleu marine", &[0x000080, 0x1C2C5C]),
    ("sky blue", "bleu ciel", &[0x87CEEB]),
    ("purple", "violet", &[0x8E44AD, 0x600080, 0xB090E0]),
    ("pink", "rose", &[0xE377C2, 0xFFB0C0, 0xFF00FF, 0xF06090]),
    ("brown", "marron", &[0x8C564B, 0x8B4513, 0x5C3A1E, 0xA87040]),
    ("beige", "beige", &[0xE8D0A0, 0xD2B48C]),
];

fn nearest(rgb: u32, lang: Lang) -> &'static str {
    let distance = |other: u32| {
        let channels = rgb.to_be_bytes().into_iter().zip(other.to_be_bytes());
        channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    let name = NAMES.iter().min_by_key(|name| name.2.iter().copied().map(distance).min());
    name.map_or("", |name| lang.pick(name.0, name.1))
}

/// A word for each value of a picture. Two colours of one name are told apart by their letters.
pub(super) fn names(graph: &Graph, lang: Lang) -> Vec<String> {
    let word = |value| match graph.symbol(value) {
        symbol if let Some((en, fr)) = &symbol.adjective => lang.pick(en, fr).clone(),
        symbol if let Some(rgb) = symbol.colour => nearest(rgb, lang).to_owned(),
        _ => graph.glyph(value).to_string(),
    };
    let words = Vec::from_iter(graph.values().iter().map(word));
    let name = |(value, word): (_, &String)| match words.iter().filter(|&it| it == word).count() {
        1 => word.clone(),
        _ => format!("{word} ({})", graph.glyph(value)),
    };
    graph.values().iter().zip(&words).map(name).collect()
}
