//! Finds plugins by their names.
//!
//! A later release may add a name that someone's crate has already. So an outside plugin takes the
//! place of a built-in one of its name.

/// A kind of plugin that goes by a name. [`registered!`] declares one.
pub(crate) trait Plugin: inventory::Collect {
    /// Its name, and whether it is built in.
    fn label(&self) -> (&str, bool);

    /// Those that are linked, by name, but for the built-in ones that have given way.
    fn linked() -> Vec<&'static Self> {
        prevailing(inventory::iter::<Self>.into_iter().collect(), |plugin| plugin.label())
    }

    /// The one with this name. It fails if several have an equal claim to that.
    fn find(name: &str, plural: &str) -> Result<Option<&'static Self>, String> {
        let mut found = Self::linked().into_iter().filter(|plugin| plugin.label().0 == name);
        match (found.next(), found.next()) {
            (only, None) => Ok(only),
            _ => Err(format!("two {plural} are named `{name}`")),
        }
    }
}

/// Makes a [`Plugin`] of a struct that has a field `built_in`, given the way to its name.
macro_rules! registered {
    ($kind:ident, $($name:tt)+) => {
        inventory::collect!($kind);

        impl $kind {
            /// Marks it as part of Hence, so that it gives way to an unmarked one of its name.
            pub const fn built_in(self) -> $kind {
                $kind { built_in: true, ..self }
            }
        }

        impl $crate::plugin::Plugin for $kind {
            fn label(&self) -> (&str, bool) {
                (self.$($name)+, self.built_in)
            }
        }
    };
}
pub(crate) use registered;

/// Sorts things by name, and drops the built-in ones whose name another has.
pub(crate) fn prevailing<T>(mut all: Vec<T>, label: impl Fn(&T) -> (&str, bool)) -> Vec<T> {
    all.sort_by(|a, b| label(a).cmp(&label(b)));
    all.dedup_by(|next, kept| label(next).1 && label(kept) == (label(next).0, false));
    all
}

/// The known name that `name` is most likely a slip for.
pub(crate) fn nearest<'k>(name: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let name = name.to_lowercase();
    let scored = known.map(|known| (strsim::normalized_damerau_levenshtein(&name, known), known));
    scored.filter(|&(score, _)| score > 0.55).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}
