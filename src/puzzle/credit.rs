//! What a file says about a puzzle: its name, whose it is, and on what terms.

use super::Puzzle;

/// One thing that a file can say about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Credit {
    /// Its name.
    Title,
    /// Who made it.
    Author,
    /// Its notice of copyright.
    Copyright,
    /// The terms on which it may be passed on.
    Licence,
    /// The book, paper or collection that it comes from.
    Source,
    /// Its address on the web.
    Address,
    /// When it was made or published.
    Date,
    /// How hard its source says that it is.
    Level,
    /// Anything else that its file says.
    Comment,
}

impl Credit {
    pub(crate) const ALL: [Credit; 9] = [
        Credit::Title,
        Credit::Author,
        Credit::Copyright,
        Credit::Licence,
        Credit::Source,
        Credit::Address,
        Credit::Date,
        Credit::Level,
        Credit::Comment,
    ];

    /// Its key in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Credit::Title => "title",
            Credit::Author => "author",
            Credit::Copyright => "copyright",
            Credit::Licence => "license",
            Credit::Source => "source",
            Credit::Address => "url",
            Credit::Date => "date",
            Credit::Level => "level",
            Credit::Comment => "comment",
        }
    }
}

impl Puzzle {
    /// Its record without the credits, which is the same for every copy of a puzzle.
    pub(crate) fn identity(&self) -> String {
        Puzzle { credits: Vec::new(), ..self.clone() }.to_record().to_string()
    }

    /// A hash of its identity.
    pub(crate) fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.identity().as_bytes())
    }

    /// One line that every command reads as this puzzle: its own text if that says all, or else JSON.
    pub fn to_input(&self) -> String {
        self.to_json().as_str().map_or_else(|| self.to_record().to_string(), str::to_owned)
    }

    /// One of its credits, if its file gave it.
    pub fn credit(&self, credit: Credit) -> Option<&str> {
        self.credits.iter().find(|known| known.0 == credit).map(|known| &*known.1)
    }

    /// The puzzle as a JSON object that stands alone: [`Puzzle::to_json`], its kind and its credits.
    pub fn to_record(&self) -> serde_json::Value {
        let mut json = self.to_json();
        if json.is_string() {
            json = serde_json::json!({"puzzle": json});
        }
        json["kind"] = self.kind().into();
        self.credits.iter().for_each(|(credit, text)| json[credit.key()] = (**text).into());
        json
    }

    /// The same puzzle with each of these credits set.
    pub(crate) fn with_credits(
        self,
        credits: impl IntoIterator<Item = (Credit, impl AsRef<str>)>,
    ) -> Puzzle {
        credits.into_iter().fold(self, |it, (credit, text)| it.with_credit(credit, text.as_ref()))
    }

    /// Whose it is, and on what terms.
    pub(crate) fn attribution(&self) -> Vec<&str> {
        let credits = [Credit::Author, Credit::Copyright, Credit::Licence];
        credits.into_iter().filter_map(|credit| self.credit(credit)).collect()
    }

    /// The same puzzle with one credit set, or dropped if `text` is blank. Control characters become
    /// spaces, so that it stays text.
    pub fn with_credit(mut self, credit: Credit, text: &str) -> Puzzle {
        let text = text.replace(crate::parse::is_unprintable, " ");
        self.credits.retain(|known| known.0 != credit);
        if !text.trim().is_empty() {
            self.credits.push((credit, text.trim().into()));
        }
        self
    }
}
