//! Builds a graph with petgraph, and lowers it to the flat tables that the hot loops read.

use std::collections::HashMap;
use std::sync::OnceLock;

use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;
use smallvec::SmallVec;

use super::{
    CellId, Compact, Constraint, Crossing, Graph, Membership, Position, Role, Spots, Symbol, Unit,
    UnitId, UnitKind, Value, Values, WIDTHS, sums,
};
use crate::Lang;
use crate::language::{Phrase, phrase};

/// Cells come first among the nodes, then units. An edge carries the cell's rank in the unit.
type Incidence = UnGraph<(), usize>;

/// Why some cells and units make no graph.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.get(crate::Lang::En))]
pub struct GraphError(pub(crate) Phrase);

/// Declares a graph's cells and units.
///
/// ```
/// use hence::graph::{Constraint, GraphBuilder, Position, Role, Symbol};
///
/// let mut builder = GraphBuilder::new("123".chars().map(Symbol::new));
/// let cells: Vec<_> = (0..3).map(|column| builder.cell(Position { row: 0, column })).collect();
/// let row = builder.unit(Role::ROW, cells, Constraint::ExactlyOnce);
/// assert_eq!(builder.build()?.unit(row).to_string(), "row 1");
/// # Ok::<(), hence::graph::GraphError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GraphBuilder {
    symbols: Vec<Symbol>,
    positions: Vec<Position>,
    units: Vec<Unit>,
    counts: HashMap<&'static str, usize>,
}

impl GraphBuilder {
    /// Starts a graph whose values have these symbols.
    pub fn new(symbols: impl IntoIterator<Item = Symbol>) -> Self {
        let symbols = symbols.into_iter().collect();
        Self { symbols, positions: Vec::new(), units: Vec::new(), counts: HashMap::new() }
    }

    /// Adds a cell.
    pub fn cell(&mut self, position: Position) -> CellId {
        self.positions.push(position);
        CellId::new(self.positions.len() - 1)
    }

    /// Adds a unit. Rules visit units in the order that they were added.
    pub fn unit(
        &mut self,
        role: Role,
        cells: impl IntoIterator<Item = CellId>,
        constraint: Constraint,
    ) -> UnitId {
        let number = *self.counts.entry(role.name).and_modify(|count| *count += 1).or_insert(1);
        let cells = cells.into_iter().collect();
        let must_hold = match constraint {
            Constraint::ExactlyOnce => {
                (0..self.symbols.len().min(Value::LIMIT)).map(Value::new).collect()
            }
            _ => Values::NONE,
        };
        self.units.push(Unit {
            role,
            number,
            name: None,
            cells,
            constraint,
            crossings: vec![],
            combinations: Default::default(),
            stretch: 0,
            must_hold,
        });
        UnitId::new(self.units.len() - 1)
    }

    /// Gives a unit a name of its own, in English and in French with its article. No two units
    /// may share a name.
    pub fn name(&mut self, unit: UnitId, en: &str, fr: &str) {
        self.units[unit.index()].name = Some((en.to_owned(), fr.to_owned()));
    }

    /// Names a unit by its role and some place, as in `cage r1c1`.
    pub(crate) fn name_after(&mut self, unit: UnitId, place: impl Fn(Lang) -> String) {
        let unit = &mut self.units[unit.index()];
        let name = |role: &str, lang| [role, " ", &place(lang)].concat();
        unit.name = Some((name(unit.role.name, Lang::En), name(unit.role.french, Lang::Fr)));
    }

    /// Checks the declarations and compiles them.
    pub fn build(self) -> Result<Graph, GraphError> {
        self.check().map_err(GraphError)?;
        let incidence = self.incidence();
        let Self { symbols, positions, mut units, .. } = self;
        let cell_count = positions.len();

        let mut through = <[Vec<Option<UnitId>>; 4]>::default();
        let (mut stretches, mut by_course) = (0, <[Vec<UnitId>; 4]>::default());
        for (index, unit) in units.iter_mut().enumerate() {
            by_course[unit.course() as usize].push(UnitId::new(index));
            if unit.is(UnitKind::AllDifferent) {
                let through = &mut through[unit.course() as usize];
                through.resize(cell_count, None);
                for cell in &unit.cells {
                    through[cell.index()].get_or_insert(UnitId::new(index));
                }
            }
            if let Constraint::Sum(total) = unit.constraint {
                let sets = sums::combinations(symbols.len(), unit.cells.len(), total);
                unit.combinations = sets.ok_or_else(|| {
                    let limit = Graph::COMBINATION_LIMIT;
                    GraphError(phrase!(
                        "{unit} has more than {limit} combinations",
                        "{unit} a plus de {limit} combinaisons",
                        unit = *unit
                    ))
                })?;
            }
            unit.stretch = stretches;
            stretches += unit.cells.len().div_ceil(64);
        }
        for id in (0..units.len()).map(UnitId::new) {
            units[id.index()].crossings = crossings(&incidence, cell_count, &units, id);
        }

        let (mut memberships, mut first_membership): (Vec<Membership>, _) =
            (Vec::with_capacity(incidence.edge_count()), vec![0]);
        for cell in (0..cell_count).map(NodeIndex::new) {
            let from = memberships.len();
            memberships.extend(incidence.edges(cell).map(|edge| {
                let (id, rank) = (edge.target().index() - cell_count, *edge.weight());
                let stretch = units[id].stretch + rank / 64;
                Membership {
                    unit: UnitId::new(id),
                    stretch: stretch as u32,
                    row: (stretch * symbols.len()) as u32,
                    unit_bit: 1 << (id % 64),
                    bit: 1 << (rank % 64),
                    all_different: units[id].is(UnitKind::AllDifferent),
                }
            }));
            memberships[from..].sort_by_key(|membership| membership.unit);
            first_membership.push(memberships.len() as u32);
        }

        let (mut peer_runs, mut first_peer_run) = (Vec::with_capacity(2 * cell_count), vec![0]);
        for cell in (0..cell_count).map(NodeIndex::new) {
            peer_runs.extend(peers(&incidence, cell_count, &units, cell));
            first_peer_run.push(peer_runs.len() as u32);
        }

        let extent = |of: fn(&Position) -> u16| {
            positions.iter().map(|position| usize::from(of(position)) + 1).max().unwrap_or(0)
        };
        let (height, width) = (extent(|p| p.row), extent(|p| p.column));
        if height * width > Graph::CELL_LIMIT {
            return Err(GraphError(phrase!(
                "a grid of {width} by {height} is too large",
                "une grille de {width} sur {height} est trop grande"
            )));
        }
        let mut cell_at = vec![None; height * width];
        for (index, position) in positions.iter().enumerate() {
            let slot = usize::from(position.row) * width + usize::from(position.column);
            if cell_at[slot].replace(CellId::new(index)).is_some() {
                return Err(GraphError(phrase!(
                    "two cells lie at {position}",
                    "deux cases sont en {position}",
                    position
                )));
            }
        }

        let needed = cell_count.div_ceil(128) * 2;
        let has = |&kind: &UnitKind| units.iter().any(|unit| unit.is(kind));
        let mut graph = Graph {
            kinds: UnitKind::ALL.into_iter().filter(has).map(|kind| 1 << kind as u8).sum(),
            compact: None,
            is_square: false,
            words: WIDTHS.into_iter().find(|&words| words >= needed).unwrap_or(needed),
            boards: OnceLock::new(),
            names: OnceLock::new(),
            symbols,
            positions,
            cell_at,
            width,
            height,
            units,
            through,
            by_course,
            stretches,
            memberships,
            first_membership,
            peer_runs,
            first_peer_run,
        };
        graph.compact = Compact::lower(&graph);
        graph.is_square = graph.crosses_in_order();
        Ok(graph)
    }

    fn incidence(&self) -> Incidence {
        let edges = self.units.iter().map(|unit| unit.cells.len()).sum();
        let mut incidence =
            Incidence::with_capacity(self.positions.len() + self.units.len(), edges);
        let cells: Vec<NodeIndex> = self.positions.iter().map(|_| incidence.add_node(())).collect();
        for unit in &self.units {
            let node = incidence.add_node(());
            for (rank, cell) in unit.cells.iter().enumerate() {
                incidence.add_edge(cells[cell.index()], node, rank);
            }
        }
        incidence
    }

    fn check(&self) -> Result<(), Phrase> {
        let (values, cells) = (self.symbols.len(), self.positions.len());
        if !(1..=Value::LIMIT).contains(&values) {
            return Err(phrase!(
                "{values} values: there must be 1 to {limit}",
                "{values} valeurs : il en faut de 1 à {limit}",
                limit = Value::LIMIT
            ));
        }
        for (index, symbol) in self.symbols.iter().enumerate() {
            if symbol.glyph.is_control() || symbol.glyph.is_whitespace() {
                let glyph = symbol.glyph;
                return Err(phrase!(
                    "the symbol {glyph:?} cannot be printed",
                    "le symbole {glyph:?} ne peut pas s'afficher"
                ));
            }
            if self.symbols[..index].iter().any(|earlier| earlier.glyph == symbol.glyph) {
                return Err(phrase!(
                    "two values have the symbol {glyph}",
                    "deux valeurs ont le symbole {glyph}",
                    glyph = symbol.glyph
                ));
            }
        }
        let limit = Graph::CELL_LIMIT;
        if !(1..=limit).contains(&cells) {
            return Err(phrase!(
                "{cells} cells: there must be 1 to {limit}",
                "{cells} cases : il en faut de 1 à {limit}"
            ));
        }
        self.units.iter().try_for_each(|unit| {
            check_unit(unit, cells, values)
                .map_err(|cause| phrase!("{unit} {cause}", "{unit} {cause}", unit, cause))
        })
    }
}

fn check_unit(unit: &Unit, cells: usize, values: usize) -> Result<(), Phrase> {
    let len = unit.cells.len();
    let mut sorted = unit.cells.clone();
    sorted.sort_unstable();
    if sorted.last().is_none_or(|last| last.index() >= cells) {
        return Err(phrase!(
            "must list cells of this graph",
            "doit énumérer des cases de ce graphe"
        ));
    }
    if sorted.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(phrase!("lists a cell twice", "contient deux fois une case"));
    }
    let coloured = |value: Value| (1..values).contains(&value.index());
    match &unit.constraint {
        Constraint::ExactlyOnce if len != values => Err(phrase!(
            "has {len} cells for {values} values",
            "a {len} cases pour {values} valeurs"
        )),
        Constraint::AtMostOnce | Constraint::Sum(_) if len > values => Err(phrase!(
            "has {len} cells, but there are only {values} values",
            "a {len} cases, mais il n'y a que {values} valeurs"
        )),
        Constraint::Table(rows) if len > Value::LIMIT || rows.len() > Graph::COMBINATION_LIMIT => {
            let (most, rows) = (Value::LIMIT, Graph::COMBINATION_LIMIT);
            Err(phrase!(
                "is too large: a table has at most {most} cells and {rows} rows",
                "dépasse les limites : une table a au plus {most} cases et {rows} lignes"
            ))
        }
        Constraint::Table(rows) if rows.iter().any(|row| row.len() != len) => Err(phrase!(
            "needs {len} values in each row of its table",
            "demande {len} valeurs à chaque ligne de sa table"
        )),
        Constraint::Table(rows) if rows.iter().flatten().any(|value| value.index() >= values) => {
            Err(phrase!("has a value that this graph lacks", "a une valeur absente de ce graphe"))
        }
        Constraint::Blocks(_) if len > Graph::LINE_LIMIT => Err(phrase!(
            "has {len} cells, and the limit is {limit}",
            "a {len} cases, et la limite est de {limit}",
            limit = Graph::LINE_LIMIT
        )),
        Constraint::Blocks(blocks) if blocks.iter().any(|b| b.len == 0 || !coloured(b.value)) => {
            Err(phrase!(
                "has a block with no length or no colour",
                "a un bloc sans longueur ou sans couleur"
            ))
        }
        _ => Ok(()),
    }
}

/// Walks from a cell through its all-different units to its peers, and packs them in runs.
fn peers(
    incidence: &Incidence,
    cells: usize,
    units: &[Unit],
    cell: NodeIndex,
) -> SmallVec<[(usize, u128); 4]> {
    let all_different = |unit: &NodeIndex| units[unit.index() - cells].is(UnitKind::AllDifferent);
    let peers =
        incidence.neighbors(cell).filter(all_different).flat_map(|unit| incidence.neighbors(unit));
    let mut runs: SmallVec<[(usize, u128); 4]> = SmallVec::new();
    for peer in peers.filter(|&peer| peer != cell).map(NodeIndex::index) {
        *entry(&mut runs, peer / 128 * 2) |= 1 << (peer % 128);
    }
    runs
}

/// A map's `entry` on a short sorted list. A kakuro compiles a graph for every puzzle, so this shows.
fn entry<K: Ord + Copy, V: Default, const N: usize>(
    list: &mut SmallVec<[(K, V); N]>,
    key: K,
) -> &mut V {
    let rank = list.iter().position(|known| known.0 >= key).unwrap_or(list.len());
    if list.get(rank).is_none_or(|known| known.0 != key) {
        list.insert(rank, (key, V::default()));
    }
    &mut list[rank].1
}

/// Walks from a unit through its cells to the all-different units that share two or more.
fn crossings(incidence: &Incidence, cells: usize, units: &[Unit], id: UnitId) -> Vec<Crossing> {
    let all_different = |id: UnitId| units[id.index()].is(UnitKind::AllDifferent);
    if !all_different(id) {
        return Vec::new();
    }
    let mut shared: SmallVec<[(UnitId, (Spots, Spots)); 16]> = SmallVec::new();
    for to_cell in incidence.edges(NodeIndex::new(cells + id.index())) {
        for to_unit in incidence.edges(to_cell.target()) {
            let other = UnitId::new(to_unit.target().index() - cells);
            if other != id && all_different(other) {
                let (here, there) = entry(&mut shared, other);
                *here |= Spots::only(*to_cell.weight());
                *there |= Spots::only(*to_unit.weight());
            }
        }
    }
    let crossings =
        shared.into_iter().map(|(other, (here, there))| Crossing { other, here, there });
    crossings.filter(|crossing| crossing.here.len() > 1).collect()
}
