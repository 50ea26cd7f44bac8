//! The last open cell of a sum.

use hence::prelude::*;

hence::rule! {
    /// A run or cage with one open cell lacks a known amount, so that cell takes it.
    name: "last-cell",
    difficulty: 1.0,
    watches: Unit,
    find: find,
    on: UnitKind::Sum,
    shape: Shape::unit().sums(1..=1).open(1..=1),
    french_title: "Complément",
    example: r##"{"squares": ["# 6\\ 4\\", "\\3 . .", "\\7 . ."], "cells": ".1.."}"##,
    wording: wording,
}

/// What the placed values leave of the total.
fn lacking(grid: &Grid, unit: UnitId) -> i64 {
    let placed = grid.unit(unit).cells().iter().filter_map(|&cell| grid.value(cell));
    i64::from(grid.unit(unit).total().unwrap_or(0))
        - i64::from(placed.map(Value::number).sum::<u32>())
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let Some(spot) = grid.open_spots(unit).single() else { return CONTINUE };
    let (cell, lacking) = (grid.unit(unit).cells()[spot], lacking(grid, unit));
    match grid.candidates(cell).iter().find(|value| i64::from(value.number()) == lacking) {
        Some(value) => out.place(cell, value, || Reason::unit(unit, [])),
        None => out.conflict(Reason::unit(unit, [])),
    }
}

fn wording(t: &Telling) -> String {
    let Some(unit) = t.reason().units().next() else { return t.plain() };
    let (sum, lacking) = (t.line(), lacking(t.grid, unit));
    say!(
        t.lang,
        "{sum} has one open cell, and lacks {lacking}",
        "{sum} n'a plus qu'une case libre, et il y manque {lacking}"
    )
}
