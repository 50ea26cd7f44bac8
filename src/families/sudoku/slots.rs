//! Reads a 9×9 that has nine slots to a cell: slot `d` holds the digit `d` if that is a candidate.

use super::cells::{Asked, Token};
use crate::families::marks;
use crate::graph::{Value, Values};
use crate::parse::{Fault, fault};
use crate::puzzle::Puzzle;

pub(super) const COUNT: usize = 729;

/// Whether these are the first slots of a grid, with a candidate for each cell.
pub(super) fn are_slots(slots: &[Token]) -> bool {
    slots.chunks(9).all(|cell| {
        (1..).zip(cell).all(|(digit, slot)| slot.is_blank() || slot.number() == Some(digit))
            && (cell.len() < 9 || !cell.iter().all(Token::is_blank))
    })
}

/// The slots of a line that has a space for each absent candidate, and may have lost the last few.
pub(super) fn spaced(line: &str, number: usize) -> Option<Vec<Token>> {
    let line = Some(line.trim_end()).filter(|line| line.len() > COUNT - 9)?;
    let first = line.trim_start_matches(' ');
    let start =
        (line.len() - first.len() + 1).checked_sub(first.chars().next()?.to_digit(10)? as usize)?;
    let text = format!("{:COUNT$}", line.get(start..)?).replace(' ', ".");
    let slots = Token::each(&text, number, start + 1);
    (slots.len() == COUNT && line.contains(' ') && are_slots(&slots)).then_some(slots)
}

pub(super) fn read(slots: &[Token], asked: Asked) -> Result<Puzzle, Fault> {
    let mut listed = vec![Some(Values::NONE); 81];
    for (index, slot) in slots.iter().enumerate() {
        let digit = index % 9 + 1;
        if slot.number() == Some(digit) {
            *listed[index / 9].get_or_insert_default() |= Values::only(Value::new(digit - 1));
        } else if !slot.is_blank() {
            return Err(slot.place(fault!(
                "among 729 slots, this one can only hold {digit}, `.` or `0`",
                "parmi 729 emplacements, celui-ci ne peut contenir que {digit}, `.` ou `0`"
            )));
        }
    }
    let layout = asked.layout(9, None)?;
    marks::puzzle(layout, &listed).map_err(|clash| slots[clash.cell.index() * 9].place(clash))
}
