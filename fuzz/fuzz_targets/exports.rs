//! The files of other programs: pzprv3, Simon Tatham's saved games, Gnonograms and OpenSudoku.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    hence_fuzz::read_between(
        data,
        &[
            ("pzprv3\nsudoku\n4\n", ""),
            ("pzprv3\nkakuro\n", ""),
            ("pzprv3\nnonogram\n", ""),
            ("SAVEFILE:1:S\nGAME:4:Solo\nCPARAMS:3:2x2\nDESC:2:1o\nMOVE:6:", ""),
            ("SAVEFILE:1:S\nGAME:7:Pattern\nCPARAMS:3:1x1\nDESC:3:1/1\nMOVE:8:", ""),
            ("[Dimensions]\n", "\n[Column clues]\n1\n"),
            ("<opensudoku><game data='version: ", "'/></opensudoku>"),
        ],
    );
});
