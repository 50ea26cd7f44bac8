//! The constraint graph in Graphviz's DOT: a box for each unit, joined to each of its cells.

use crate::Lang;
use crate::graph::{Constraint, Graph};

pub(super) fn write(graph: &Graph) -> String {
    let mut out = "graph constraints {\n  node [shape=circle]\n".to_owned();
    for unit in graph.units().map(|unit| graph.unit(unit)) {
        let lengths = unit.blocks().iter().map(|block| match graph.values().len() {
            2 => block.len.to_string(),
            _ => format!("{}×{}", block.len, graph.glyph(block.value)),
        });
        let demand = match unit.constraint() {
            Constraint::Blocks(blocks) if blocks.is_empty() => "0".to_owned(),
            Constraint::Blocks(_) => lengths.collect::<Vec<_>>().join(" "),
            Constraint::Sum(total) => format!("sum {total}"),
            constraint => constraint.kind().to_string(),
        };
        let quoted = |text: String| text.replace('\\', "\\\\").replace('"', "\\\"");
        let cells: Vec<&str> = unit.cells().iter().map(|&c| graph.cell_name(c, Lang::En)).collect();
        let (unit, demand) = (quoted(unit.to_string()), quoted(demand));
        out += &format!("  \"{unit}\" [shape=box, label=\"{unit}\\n{demand}\"]\n");
        out += &format!("  \"{unit}\" -- {{ {} }}\n", cells.join(" "));
    }
    out + "}\n"
}
