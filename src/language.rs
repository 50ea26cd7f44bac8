//! The languages that explanations and errors are written in.

use std::fmt::{Arguments, Write};
use std::io;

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

    #[doc(hidden)]
    pub fn format(self, en: Arguments<'_>, fr: Arguments<'_>) -> String {
        // Most sentences fit, and growing one would be a third of its cost.
        let mut text = String::with_capacity(64);
        text.write_fmt(self.pick(en, fr)).expect("a string takes any text");
        text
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
        $crate::Lang::format($lang, format_args!($en), format_args!($fr))
    };
}

/// Words that are kept in both languages, until it is known who reads them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Phrase(Box<[String; 2]>);

/// A word in English and in French.
pub(crate) type Term = [&'static str; 2];

impl Phrase {
    pub fn new(words: impl Fn(Lang) -> String) -> Phrase {
        Phrase::of(&words)
    }

    /// There are hundreds of phrases, and this is compiled once for all.
    #[inline(never)]
    fn of(words: &dyn Fn(Lang) -> String) -> Phrase {
        Phrase(Box::new([Lang::En, Lang::Fr].map(words)))
    }

    pub fn get(&self, lang: Lang) -> &str {
        &self.0[lang.pick(0, 1)]
    }
}

/// What can stand in a sentence of either language.
pub(crate) trait Worded {
    fn words(&self, lang: Lang) -> String;
}

impl Worded for Phrase {
    fn words(&self, lang: Lang) -> String {
        self.get(lang).to_owned()
    }
}

impl Worded for Term {
    fn words(&self, lang: Lang) -> String {
        lang.pick(self[0], self[1]).to_owned()
    }
}

impl<T: Worded + ?Sized> Worded for &T {
    fn words(&self, lang: Lang) -> String {
        T::words(self, lang)
    }
}

impl Worded for io::Error {
    fn words(&self, lang: Lang) -> String {
        match (lang, self.kind()) {
            (Lang::Fr, io::ErrorKind::NotFound) => "ce fichier ou ce dossier n'existe pas".into(),
            (Lang::Fr, io::ErrorKind::PermissionDenied) => "l'accès est refusé".into(),
            _ => self.to_string(),
        }
    }
}

macro_rules! same_in_both {
    ($($type:ty),*) => {$(
        impl Worded for $type {
            fn words(&self, _: Lang) -> String {
                self.to_string()
            }
        }
    )*};
}

same_in_both!(str, String, char, i32, u16, u32, u64, usize);

/// The same words, with a capital to start a sentence.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Makes a [`Phrase`] as [`say!`] would. The parts that are listed after its two sentences, as
/// `name` or `name = value`, are [`Worded`] in the language of each.
macro_rules! phrase {
    ($en:literal, $fr:literal $(, $part:ident $(= $value:expr)?)* $(,)?) => {
        $crate::language::Phrase::new(|lang| {
            $(
                $(let $part = &$value;)?
                let $part = $crate::language::Worded::words(&$part, lang);
            )*
            ::std::fmt::format(lang.pick(format_args!($en), format_args!($fr)))
        })
    };
}

pub(crate) use phrase;
