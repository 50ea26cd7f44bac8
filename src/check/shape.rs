//! Holds a reason to the shape that its rule declares.

use crate::graph::Values;
use crate::step::{Form, Reason, Set, Shape, Span};

pub(super) fn check(shape: &Shape, reason: &Reason) -> Result<(), String> {
    let form = match reason {
        Reason::Unstated => return Ok(()),
        Reason::Count(_) => Form::Count,
        Reason::Unit { .. } => Form::Unit,
        Reason::Suppose(_) => Form::Suppose,
        Reason::Swap(_) => Form::Swap,
        Reason::Sum(_) => Form::Sum,
        Reason::Filling(_) => Form::Filling,
    };
    if let Some(declared) = shape.form.filter(|&declared| declared != form) {
        return Err(format!("its reason has the form {form}, and its rule declares {declared}"));
    }
    let (bases, covers) = (reason.bases(), reason.covers());
    let cells =
        bases.iter().filter(|base| matches!(base, Set::Cell(_))).count() + reason.pairs().len();
    let values = bases.iter().chain(covers).filter_map(|set| match set {
        Set::Places(_, value) => Some(*value),
        Set::Cell(_) | Set::Pair(..) => None,
    });
    let parts = [
        ("bases", shape.bases, bases.len()),
        ("covers", shape.covers, covers.len()),
        ("cells", shape.cells, cells),
        ("values", shape.values, values.collect::<Values>().len()),
        ("blocks", shape.blocks, reason.blocks().len()),
        ("cases", shape.cases, reason.cases().len()),
    ];
    for (name, declared, found) in parts {
        if let Some(span @ Span(least, most)) = declared
            && !(least as usize..=most as usize).contains(&found)
        {
            return Err(format!("the number of {name} is {found}, and its rule declares {span}"));
        }
    }
    Ok(())
}
