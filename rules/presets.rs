//! The named orders. `default` needs no file: it is every rule, easiest first.

use hence::schedule::Preset;

hence::inventory::submit!(Preset::new("basic", include_str!("presets/basic.toml")));
hence::inventory::submit!(Preset::new("sudokurb", include_str!("presets/sudokurb.toml")));
