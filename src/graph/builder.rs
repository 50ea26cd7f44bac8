//! Builds a graph with petgraph, and lowers it to the flat tables that the hot loops read.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use foldhash::fast::FixedState;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;
use smallvec::SmallVec;

use super::{
    Additive, CellId, Compact, Constraint, Count, Crossing, Graph, Membership, Position, Relation,
    Role, Side, Site, Spots, Symbol, Unit, UnitId, UnitKind, Value, Values, WIDTHS, sums,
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
    /// By cell, as far as the last that is no square.
    sites: Vec<Site>,
    hidden: Vec<(CellId, [String; 2])>,
    size: (usize, usize),
    units: Vec<Unit>,
    /// The name of each role, and how many units have it.
    roles: Vec<(&'static str, usize)>,
    /// The counts that units share, by their length, value and range.
    counts: HashMap<(usize, Value, i32, i32), Arc<Count>, FixedState>,
}

impl GraphBuilder {
    /// Starts a graph whose values have these symbols.
    pub fn new(symbols: impl IntoIterator<Item = Symbol>) -> Self {
        let symbols = symbols.into_iter().collect();
        let (positions, sites, hidden, size, units, roles, counts) = Default::default();
        Self { symbols, positions, sites, hidden, size, units, roles, counts }
    }

    /// Makes the grid at least this wide and high, even if its last squares are no cells.
    pub fn size(&mut self, width: usize, height: usize) {
        self.size = (width, height);
    }

    /// Adds a cell that is a square.
    pub fn cell(&mut self, position: Position) -> CellId {
        self.positions.push(position);
        CellId::new(self.positions.len() - 1)
    }

    /// Adds a cell that is the edge along one side of a square.
    pub fn edge_along(&mut self, position: Position, side: Side) -> CellId {
        self.cell_on(position, Site::Along(side))
    }

    /// Adds a cell that is the edge from the centre of a square to that of the next on one side.
    pub fn edge_across(&mut self, position: Position, side: Side) -> CellId {
        self.cell_on(position, Site::Across(side))
    }

    fn cell_on(&mut self, position: Position, site: Site) -> CellId {
        self.sites.resize(self.positions.len(), Site::Square);
        self.sites.push(site);
        self.cell(position)
    }

    /// Adds a hidden cell near a square, with names that say what it means, such as `the colour of
    /// r3c4`. The other cells must settle its value, or each value would make another solution.
    pub fn hidden_cell(&mut self, position: Position, en: &str, fr: &str) -> CellId {
        let cell = self.cell_on(position, Site::Hidden);
        self.hidden.push((cell, [en, fr].map(str::to_owned)));
        cell
    }

    /// The constraint that so many of `len` cells have a value. Equal ones share their memory.
    pub fn count(&mut self, len: usize, value: Value, range: RangeInclusive<i32>) -> Constraint {
        let known = self.counts.entry((len, value, *range.start(), *range.end()));
        let new = || Arc::new(Count::new(vec![Values::only(value); len], range));
        Constraint::Count(Arc::clone(known.or_insert_with(new)))
    }

    /// Adds a unit for the clue on a square, with its number. A role can be [called](Role::called)
    /// after those, and rules can read them.
    pub fn clue(
        &mut self,
        role: Role,
        printed: (Position, u32),
        cells: impl IntoIterator<Item = CellId>,
        constraint: Constraint,
    ) -> UnitId {
        let unit = self.unit(role, cells, constraint);
        self.units[unit.index()].printed = Some(printed);
        unit
    }

    /// Adds a unit. Rules visit units in the order that they were added.
    pub fn unit(
        &mut self,
        role: Role,
        cells: impl IntoIterator<Item = CellId>,
        constraint: Constraint,
    ) -> UnitId {
        let rank = self.roles.iter().rposition(|known| known.0 == role.name).unwrap_or_else(|| {
            self.roles.push((role.name, 0));
            self.roles.len() - 1
        });
        self.roles[rank].1 += 1;
        let number = self.roles[rank].1;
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
            relation: None,
            printed: None,
            clue: None,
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

    /// Says which kind of clue a unit comes from.
    pub(crate) fn credit(&mut self, unit: UnitId, clue: &'static str) {
        self.units[unit.index()].clue = Some(clue);
    }

    /// Adds a cell that lies where one of another graph does, in a grid as large.
    pub(crate) fn cell_like(&mut self, graph: &Graph, cell: CellId) -> CellId {
        self.size = (graph.width, graph.height);
        match (graph.site(cell), graph.position(cell)) {
            (Site::Square, at) => self.cell(at),
            (Site::Hidden, at) => {
                let [en, fr] = [Lang::En, Lang::Fr].map(|lang| graph.cell_name(cell, lang));
                self.hidden_cell(at, en, fr)
            }
            (site, at) => self.cell_on(at, site),
        }
    }

    /// The cells of a graph, with no unit yet.
    pub(crate) fn with_cells_of(graph: &Graph) -> GraphBuilder {
        GraphBuilder {
            positions: graph.positions.clone(),
            sites: graph.sites.clone(),
            hidden: graph.hidden.clone(),
            size: (graph.width, graph.height),
            ..GraphBuilder::new(graph.symbols.clone())
        }
    }

    /// Checks the declarations and compiles them.
    pub fn build(self) -> Result<Graph, GraphError> {
        self.check().map_err(GraphError)?;
        let incidence = self.incidence();
        let Self { symbols, positions, sites, hidden, size, mut units, roles, .. } = self;
        let cell_count = positions.len();

        let mut listed = HashMap::<_, _, FixedState>::default();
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
                let list = || sums::combinations(symbols.len(), unit.cells.len(), total);
                let sets = listed.entry((unit.cells.len(), total)).or_insert_with(list);
                unit.combinations = sets.clone().ok_or_else(|| {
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
        let (memberships, first_membership) = memberships(&units, cell_count, symbols.len());
        let (mut peer_runs, mut first_peer_run) = (Vec::new(), vec![0; cell_count + 1]);
        if let Some(incidence) = &incidence {
            for id in (0..units.len()).map(UnitId::new) {
                units[id.index()].crossings = crossings(incidence, cell_count, &units, id);
            }
            peer_runs.reserve(2 * cell_count);
            for cell in 0..cell_count {
                peer_runs.extend(peers(incidence, NodeIndex::new(cell)));
                first_peer_run[cell + 1] = peer_runs.len() as u32;
            }
        }

        let extent = |of: fn(&Position) -> u16| {
            positions.iter().map(|position| usize::from(of(position)) + 1).max().unwrap_or(0)
        };
        let (height, width) = (extent(|p| p.row).max(size.1), extent(|p| p.column).max(size.0));
        if height.saturating_mul(width) > Graph::CELL_LIMIT {
            return Err(GraphError(phrase!(
                "a grid of {width} by {height} is too large",
                "une grille de {width} sur {height} est trop grande"
            )));
        }
        let (mut cell_at, mut edge_at) = (vec![None; height * width], Vec::new());
        for (index, &position) in positions.iter().enumerate() {
            let site = sites.get(index).copied().unwrap_or(Site::Square);
            let (x, y) = site.middle(position);
            let slot = match site {
                Site::Hidden => continue,
                Site::Square => &mut cell_at[y as usize / 2 * width + x as usize / 2],
                Site::Along(_) | Site::Across(_) => {
                    edge_at.resize((2 * width + 1) * (2 * height + 1), None);
                    &mut edge_at[y as usize * (2 * width + 1) + x as usize]
                }
            };
            if slot.replace(CellId::new(index)).is_some() {
                return Err(GraphError(phrase!(
                    "two cells lie at {position}",
                    "deux cases sont en {position}",
                    position
                )));
            }
        }

        let needed = cell_count.div_ceil(128) * 2;
        let kinds = units.iter().fold(0u16, |kinds, unit| {
            let bit = |kind: UnitKind| u16::from(unit.is(kind)) << kind as u8;
            kinds
                | bit(unit.constraint.kind())
                | bit(UnitKind::AllDifferent)
                | bit(UnitKind::Relation)
        });
        let mut graph = Graph {
            kinds,
            is_binary: symbols.len() == 2 && symbols.iter().all(|it| it.meaning.is_some()),
            roles: roles.into_iter().map(|role| role.0).collect(),
            sites,
            hidden,
            edge_at,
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
        // Where no cell sees another, units that share a constraint share what follows from it.
        let mut shared: HashMap<*const (), Arc<Relation>, FixedState> = HashMap::default();
        for index in 0..graph.units.len() {
            let unit = &graph.units[index];
            let lower = || Arc::new(Relation::lower(&graph, unit));
            graph.units[index].relation =
                unit.constraint.address().map(|address| match incidence {
                    None => Arc::clone(shared.entry(address).or_insert_with(lower)),
                    Some(_) => lower(),
                });
        }
        graph.compact = Compact::lower(&graph);
        graph.is_square = graph.crosses_in_order();
        Ok(graph)
    }

    /// The cells and their all-different units, if there are any. Other units have no edges.
    fn incidence(&self) -> Option<Incidence> {
        let seen =
            |unit: &'_ Unit| if unit.is(UnitKind::AllDifferent) { unit.cells.len() } else { 0 };
        let edges = Some(self.units.iter().map(seen).sum()).filter(|&edges| edges > 0)?;
        let mut incidence =
            Incidence::with_capacity(self.positions.len() + self.units.len(), edges);
        let cells: Vec<NodeIndex> = self.positions.iter().map(|_| incidence.add_node(())).collect();
        for unit in &self.units {
            let node = incidence.add_node(());
            for (rank, cell) in unit.cells[..seen(unit)].iter().enumerate() {
                incidence.add_edge(cells[cell.index()], node, rank);
            }
        }
        Some(incidence)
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
        let (mut last_unit, mut last_table) = (vec![u32::MAX; cells], None);
        self.units.iter().zip(0..).try_for_each(|(unit, number)| {
            // Many units in a row may share one table.
            let table = (unit.constraint.address(), unit.cells.len());
            let is_checked = table.0.is_some() && last_table.replace(table) == Some(table);
            check_cells(unit, number, &mut last_unit)
                .and_then(|()| if is_checked { Ok(()) } else { check_unit(unit, values) })
                .map_err(|cause| phrase!("{unit} {cause}", "{unit} {cause}", unit, cause))
        })
    }
}

/// `last_unit` has, for each cell, the number of the last unit that listed it.
fn check_cells(unit: &Unit, number: u32, last_unit: &mut [u32]) -> Result<(), Phrase> {
    if unit.cells.is_empty() || unit.cells.iter().any(|cell| cell.index() >= last_unit.len()) {
        return Err(phrase!(
            "must list cells of this graph",
            "doit énumérer des cases de ce graphe"
        ));
    }
    match unit
        .cells
        .iter()
        .any(|it| std::mem::replace(&mut last_unit[it.index()], number) == number)
    {
        true => Err(phrase!("lists a cell twice", "contient deux fois une case")),
        false => Ok(()),
    }
}

fn check_unit(unit: &Unit, values: usize) -> Result<(), Phrase> {
    let len = unit.cells.len();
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
        Constraint::Blocks(_)
        | Constraint::Count(_)
        | Constraint::Linear(_)
        | Constraint::Automaton(_)
            if len > Graph::LINE_LIMIT =>
        {
            Err(phrase!(
                "has {len} cells, and the limit is {limit}",
                "a {len} cases, et la limite est de {limit}",
                limit = Graph::LINE_LIMIT
            ))
        }
        Constraint::Blocks(blocks) if blocks.iter().any(|b| b.len == 0 || !coloured(b.value)) => {
            Err(phrase!(
                "has a block with no length or no colour",
                "a un bloc sans longueur ou sans couleur"
            ))
        }
        Constraint::Count(count) => Additive::Count(count).check(len, values),
        Constraint::Linear(sum) => Additive::Linear(sum).check(len, values),
        Constraint::Automaton(words) => words.check(len, values),
        Constraint::Connected(piece) => piece.check(len, values),
        Constraint::ExactlyOnce
        | Constraint::AtMostOnce
        | Constraint::Sum(_)
        | Constraint::Table(_)
        | Constraint::Blocks(_) => Ok(()),
    }
}

/// Each cell's places in its units, laid end to end, and where each cell's start.
fn memberships(units: &[Unit], cells: usize, values: usize) -> (Vec<Membership>, Vec<u32>) {
    let mut starts = vec![0u32; cells + 1];
    units.iter().flat_map(|unit| &unit.cells).for_each(|cell| starts[cell.index()] += 1);
    (1..=cells).for_each(|cell| starts[cell] += starts[cell - 1]);
    let unit = UnitId::new(0);
    let none = Membership { bit: 0, unit, stretch: 0, row: 0, unit_bit: 0, all_different: false };
    let mut memberships = vec![none; starts[cells] as usize];
    for (id, unit) in units.iter().enumerate().rev() {
        let all_different = unit.is(UnitKind::AllDifferent);
        for (rank, cell) in unit.cells.iter().enumerate() {
            let (stretch, start) = (unit.stretch + rank / 64, &mut starts[cell.index()]);
            *start -= 1;
            memberships[*start as usize] = Membership {
                unit: UnitId::new(id),
                stretch: stretch as u32,
                row: (stretch * values) as u32,
                unit_bit: 1 << (id % 64),
                bit: 1 << (rank % 64),
                all_different,
            };
        }
    }
    (memberships, starts)
}

/// Walks from a cell through its all-different units to its peers, and packs them in runs.
fn peers(incidence: &Incidence, cell: NodeIndex) -> SmallVec<[(usize, u128); 4]> {
    let peers = incidence.neighbors(cell).flat_map(|unit| incidence.neighbors(unit));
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
    if !units[id.index()].is(UnitKind::AllDifferent) {
        return Vec::new();
    }
    let mut shared: SmallVec<[(UnitId, (Spots, Spots)); 16]> = SmallVec::new();
    for to_cell in incidence.edges(NodeIndex::new(cells + id.index())) {
        for to_unit in incidence.edges(to_cell.target()) {
            let other = UnitId::new(to_unit.target().index() - cells);
            if other != id {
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
