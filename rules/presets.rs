//! The named orders. `default` needs no file: it is every rule, easiest first.

macro_rules! presets {
    ($($name:literal),*) => {$(
        hence::inventory::submit!(
            hence::schedule::Preset::new($name, include_str!(concat!("presets/", $name, ".toml")))
                .built_in()
        );
    )*};
}

presets!("basic", "explainer", "fastest", "hodoku", "shortest", "sudokurb");
