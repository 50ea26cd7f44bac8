//! The pencil genres, as typed grids, addresses and IDs. The first byte chooses the genre.
#![no_main]

use hence::read::Options;

const KINDS: &str = "akari calcudoku hitori masyu skyscrapers slitherlink star-battle takuzu";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((&first, data)) = data.split_first()
        && let Some(kind) = KINDS.split(' ').cycle().nth(first.into())
    {
        hence_fuzz::read(
            data,
            &[("a", Options::default().with_kind(kind)), ("a", Options::default())],
        );
    }
});
