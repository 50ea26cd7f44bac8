//! Franken fish: boxes stand in for some of the rows or columns.

fish! {
    /// An X-Wing with at least one box among its units. Two rows or boxes that share no place for a
    /// value have all their places in two columns or boxes, which lose it elsewhere. Rows and
    /// columns can trade roles.
    ///
    /// It runs on grids up to 16×16, within a budget of work.
    name: "franken-x-wing",
    difficulty: 5.4,
    species: (Franken, None, 2),
    title: "Franken X-Wing",
    french_title: "X-Wing franken",
    example: ".3..95.7.9748......8..47.9.45..19.8...9..8.4.7.823495...7.81..969147....8..9...1.",
}

fish! {
    /// A Franken X-Wing with fins: places of its two bases that no cover holds, or that two bases
    /// share. The other cells of the covers lose the value if they see every fin.
    ///
    /// It runs on grids up to 16×16, within a budget of work. It leaves a value alone while a
    /// single or an intersection can remove it anywhere.
    name: "finned-franken-x-wing",
    difficulty: 5.6,
    species: (Franken, Any, 2),
    title: "Finned Franken X-Wing",
    french_title: "X-Wing franken à nageoire",
    example: "6.3.19285.95...361812653794.58.9..13.6.3458723..18..5953..6.148...53.92.......53.",
}

fish! {
    /// A Swordfish with at least one box among its units. Three rows or boxes that share no place
    /// for a value have all their places in three columns or boxes, which lose it elsewhere. Rows
    /// and columns can trade roles.
    ///
    /// It runs on grids up to 16×16, within a budget of work. It leaves a value alone while a
    /// single or an intersection can remove it anywhere.
    name: "franken-swordfish",
    difficulty: 5.8,
    species: (Franken, None, 3),
    title: "Franken Swordfish",
    french_title: "Swordfish franken",
    example: "468...9.73..789416197.643.884.......2....6.9497.4....27..615.4.6.4.....55...4267.",
}

fish! {
    /// A Franken Swordfish with fins: places of its three bases that no cover holds, or that two
    /// bases share. The other cells of the covers lose the value if they see every fin.
    ///
    /// It runs on grids up to 16×16, within a budget of work. It leaves a value alone while a
    /// single or an intersection can remove it anywhere.
    name: "finned-franken-swordfish",
    difficulty: 6.0,
    species: (Franken, Any, 3),
    title: "Finned Franken Swordfish",
    french_title: "Swordfish franken à nageoire",
    example: "31....67...7..1......7..18.....54.365943..718.3..785...2.81.3....34..8618.1.....7",
}

fish! {
    /// A Jellyfish with at least one box among its units. Four rows or boxes that share no place
    /// for a value have all their places in four columns or boxes, which lose it elsewhere. Rows
    /// and columns can trade roles.
    ///
    /// It runs on grids up to 16×16, within a budget of work. It leaves a value alone while a
    /// single or an intersection can remove it anywhere.
    name: "franken-jellyfish",
    difficulty: 6.6,
    species: (Franken, None, 4),
    title: "Franken Jellyfish",
    french_title: "Jellyfish franken",
    example: "8341.75..251..8.739673258145.6.3.7.9.....63.53..57.261...7.31..195..2437..3......",
}

fish! {
    /// A Franken Jellyfish with fins: places of its four bases that no cover holds, or that two
    /// bases share. The other cells of the covers lose the value if they see every fin.
    ///
    /// It runs on grids up to 16×16, within a budget of work. It leaves a value alone while a
    /// single or an intersection can remove it anywhere.
    name: "finned-franken-jellyfish",
    difficulty: 6.8,
    species: (Franken, Any, 4),
    title: "Finned Franken Jellyfish",
    french_title: "Jellyfish franken à nageoire",
    example: ".5...83.1.9.53.687378...5.4839127456.1.8..932....9.71898..52173523...8.9....8.2.5",
}
