//! Mutant fish: any mix of units as bases, and any as covers.

fish! {
    /// An X-Wing that mixes its units more freely than a Franken fish, as with a row and a column
    /// on one side. Two units that share no place for a value have all their places in two others,
    /// which lose it elsewhere.
    ///
    /// It runs on grids up to 9×9, within a budget of work.
    name: "mutant-x-wing",
    difficulty: 6.2,
    species: (Mutant, None, 2),
    title: "Mutant X-Wing",
    french_title: "X-Wing mutant",
    example: "91.2..54748...72197..4..836..497......154..7...7..2...1687..35.54..6.7...7......1",
}

fish! {
    /// Two units of any kind have their places for a value in two others, but for some fins: places
    /// that no cover holds, or that two bases share. The other cells of the covers lose the value
    /// if they see every fin.
    ///
    /// It runs on grids up to 9×9, within a budget of work. It leaves a value alone while a single
    /// or an intersection can remove it anywhere.
    name: "finned-mutant-x-wing",
    difficulty: 6.3,
    species: (Mutant, Any, 2),
    title: "Finned Mutant X-Wing",
    french_title: "X-Wing mutant à nageoire",
    example: ".5...83.1.9.53.687378...5.4839127456.1.8..932....9.71898..52173523...8.9....8.2.5",
}

fish! {
    /// A Swordfish that mixes its units more freely than a Franken fish, as with a row and a column
    /// on one side. Three units that share no place for a value have all their places in three
    /// others, which lose it elsewhere.
    ///
    /// It runs on grids up to 9×9, within a budget of work. It leaves a value alone while a single
    /// or an intersection can remove it anywhere.
    name: "mutant-swordfish",
    difficulty: 6.9,
    species: (Mutant, None, 3),
    title: "Mutant Swordfish",
    french_title: "Swordfish mutant",
    example: "....4.........37...92...48...915..2....9....1..6.789.4.876...45..4......9.54.23..",
}

fish! {
    /// Three units of any kind have their places for a value in three others, but for some fins:
    /// places that no cover holds, or that two bases share. The other cells of the covers lose the
    /// value if they see every fin.
    ///
    /// It runs on grids up to 9×9, within a budget of work. It leaves a value alone while a single
    /// or an intersection can remove it anywhere.
    name: "finned-mutant-swordfish",
    difficulty: 7.0,
    species: (Mutant, Any, 3),
    title: "Finned Mutant Swordfish",
    french_title: "Swordfish mutant à nageoire",
    example: "31....67...7..1......7..18.....54.365943..718.3..785...2.81.3....34..8618.1.....7",
}

fish! {
    /// A Jellyfish that mixes its units more freely than a Franken fish, as with a row and a column
    /// on one side. Four units that share no place for a value have all their places in four
    /// others, which lose it elsewhere.
    ///
    /// It runs on grids up to 9×9, within a budget of work. It leaves a value alone while a
    /// single, an intersection or a fish of two bases can remove it anywhere.
    name: "mutant-jellyfish",
    difficulty: 12.0,
    species: (Mutant, None, 4),
    title: "Mutant Jellyfish",
    french_title: "Jellyfish mutant",
    example: "5..1...7......231531.5....4.3.2...9..8.....4...9.7...6.4.3..1.89.3.18...8.1......",
}

fish! {
    /// Four units of any kind have their places for a value in four others, but for some fins:
    /// places that no cover holds, or that two bases share. The other cells of the covers lose the
    /// value if they see every fin.
    ///
    /// It runs on grids up to 9×9, within a budget of work. It leaves a value alone while a
    /// single, an intersection or a fish of two bases can remove it anywhere.
    name: "finned-mutant-jellyfish",
    difficulty: 12.1,
    species: (Mutant, Any, 4),
    title: "Finned Mutant Jellyfish",
    french_title: "Jellyfish mutant à nageoire",
    example: "3..1759.419...4.3....93.1...3476......2..1793.713..846..95.3....1..9.3.5253.17..9",
}

fish! {
    /// Five units of any kind have their places for a value in five others, but for some fins:
    /// places that no cover holds, or that two bases share. The other cells of the covers lose the
    /// value if they see every fin.
    ///
    /// It runs on grids up to 9×9, within a budget of work. It leaves a value alone while a
    /// single, an intersection or a fish of two bases can remove it anywhere.
    name: "finned-mutant-squirmbag",
    difficulty: 12.2,
    species: (Mutant, Any, 5),
    title: "Finned Mutant Squirmbag",
    french_title: "Squirmbag mutant à nageoire",
    example: "4.........8.95..6.2...41.....27..1.....4..7.3....3..2.1......4.6.48..59..5..642..",
}

fish! {
    /// Six units of any kind have their places for a value in six others, but for some fins: places
    /// that no cover holds, or that two bases share. The other cells of the covers lose the value
    /// if they see every fin.
    ///
    /// It runs on grids up to 9×9, within a budget of work. It leaves a value alone while a
    /// single, an intersection or a fish of two bases can remove it anywhere.
    name: "finned-mutant-whale",
    difficulty: 12.3,
    species: (Mutant, Any, 6),
    title: "Finned Mutant Whale",
    french_title: "Whale mutant à nageoire",
    example: "1.723864.62..5....3.....72.912675483835.24.764768.325.7..5.18.22.....5.456...2.97",
}
