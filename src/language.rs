//! The languages that explanations are written in.

/// A language for explanations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// French.
    Fr,
}

impl Lang {
    /// Whichever of the two suits this language.
    pub fn pick<T>(self, en: T, fr: T) -> T {
        match self {
            Lang::En => en,
            Lang::Fr => fr,
        }
    }
}

/// Formats an English or a French sentence, as a [`Lang`] asks. French may be left out.
///
/// ```
/// let cell = "L3C7";
/// let sentence = hence::say!(hence::Lang::Fr, "{cell} is empty", "{cell} est vide");
/// assert_eq!(sentence, "L3C7 est vide");
/// ```
#[macro_export]
macro_rules! say {
    ($lang:expr, $en:literal $(,)?) => {
        $crate::say!($lang, $en, $en)
    };
    ($lang:expr, $en:literal, $fr:literal $(,)?) => {
        ::std::fmt::format($crate::Lang::pick($lang, format_args!($en), format_args!($fr)))
    };
}
