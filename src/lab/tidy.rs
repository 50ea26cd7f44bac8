//! A journal as tidy tables: one observation to a row, one variable to a column.

use serde_json::{Number, Value as Json, json};

use super::record::{BANDS, Record, RuleRun, Stretch};
use super::{Journal, LabError};

/// The tables that a journal can be read as. They join on their first columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Tidy {
    /// A row for each puzzle
    Puzzles,
    /// A row for each order on each copy of each puzzle
    Runs,
    /// A row for each rule that scanned anything in each run
    Rules,
    /// A row for each step of each run
    Steps,
}

impl Tidy {
    /// The names of the columns that it always has. [`Journal::columns`] gives all.
    pub fn columns(self) -> Vec<&'static str> {
        let columns = match self {
            Tidy::Puzzles => "puzzle title band input error source",
            Tidy::Runs => {
                "puzzle copy rank order band ending steps hardest effort scans wasted work left \
                 note time_ns guessed_work culprit hard_steps hard_size"
            }
            Tidy::Rules => "puzzle copy rank order rule steps scans wasted work time_ns guessed",
            Tidy::Steps => "puzzle copy rank order step rule difficulty placements eliminations",
        };
        columns.split(' ').collect()
    }
}

/// The most characters of a number that loses no digit. A longer one may be a solution.
const NUMBER_LENGTH: usize = 15;

fn number(text: &str) -> Option<Number> {
    text.parse().ok().filter(|_| text.len() <= NUMBER_LENGTH)
}

impl Journal {
    /// The names of a table's columns. Those of `puzzles` end with the other columns of any CSV in
    /// the corpus, with `csv_` before a name that is taken.
    pub fn columns(&self, table: Tidy) -> Result<Vec<String>, LabError> {
        let mut names: Vec<String> = table.columns().into_iter().map(str::to_owned).collect();
        for (mut name, _) in self.other_columns(table)? {
            while names.contains(&name) {
                name.insert_str(0, "csv_");
            }
            names.push(name);
        }
        Ok(names)
    }

    /// The columns that came with the puzzles, and whether each holds only numbers.
    fn other_columns(&self, table: Tidy) -> Result<Vec<(String, bool)>, LabError> {
        let (mut replay, mut columns) = (self.replay()?, Vec::<(String, bool)>::new());
        if table == Tidy::Steps && replay.header.version == 1 {
            let cause =
                "this journal is in format 1, which kept no steps. Run the experiment again";
            return Err(LabError::at(self.folder(), cause));
        }
        while table == Tidy::Puzzles
            && let Some(record) = replay.next()?
        {
            for (name, value) in record.columns {
                let is_number = value.is_empty() || number(&value).is_some();
                match columns.iter_mut().find(|column| column.0 == name) {
                    Some(column) => column.1 &= is_number,
                    None => columns.push((name, is_number)),
                }
            }
        }
        Ok(columns)
    }

    /// Gives `each` the rows of a table, one value for each of its [columns](Journal::columns),
    /// until it fails.
    pub fn rows<E: From<LabError>>(
        &self,
        table: Tidy,
        mut each: impl FnMut(&[Json]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (others, mut replay) = (self.other_columns(table)?, self.replay()?);
        let header = replay.header.clone();
        // Format 1 does not say which prices were guessed.
        let known = header.version > 1;
        while let Some(record) = replay.next()? {
            let Record { puzzle, title, input, error, .. } = &record;
            let band = error.is_none().then(|| BANDS[record.band()]);
            let mut row = |start: &[Json], rest: Json| {
                each(&[start, rest.as_array().map_or(&[], Vec::as_slice)].concat())
            };
            if table == Tidy::Puzzles {
                let source = record.from.map(|source| &header.corpus[source]);
                let value = |(name, is_number): &(String, bool)| {
                    let text =
                        &record.columns.iter().find(|it| it.0 == *name && !it.1.is_empty())?.1;
                    if *is_number { number(text).map(Json::Number) } else { Some(json!(text)) }
                };
                let own = [
                    json!(puzzle),
                    json!(title),
                    json!(band),
                    json!(input),
                    json!(error),
                    json!(source),
                ];
                row(&own, others.iter().map(|column| value(column).unwrap_or_default()).collect())?;
                continue;
            }
            for (index, run) in record.runs.iter().enumerate() {
                let (rank, copy) = (index / header.copies(), index % header.copies());
                let key =
                    [json!(puzzle), json!(copy), json!(rank), json!(header.orders[rank].name)];
                let name = |rule: u16| &header.rules[usize::from(rule)];
                if table == Tidy::Runs {
                    let [hardest, effort] = [run.hardest, run.effort].map(|n| n as f64 / 100.0);
                    let guessed = run.rules.iter().filter(|rule| header.is_guessed(rule.0.into()));
                    let guessed =
                        known.then(|| guessed.fold(0, |sum, rule| rule.3.saturating_add(sum)));
                    let blame = run.blame.as_ref();
                    let note = blame.map(|blame| &blame.cause).or(run.note.as_ref());
                    row(
                        &key,
                        json!([
                            band,
                            run.ending,
                            run.steps,
                            hardest,
                            effort,
                            run.scans,
                            run.wasted,
                            run.work,
                            run.left,
                            note,
                            run.time_ns,
                            guessed,
                            blame.map(|it| &it.rule),
                            run.hard.map(|hard| hard[0]),
                            run.hard.map(|hard| hard[1])
                        ]),
                    )?;
                } else if table == Tidy::Rules {
                    for (place, &RuleRun(rule, scans, steps, work)) in run.rules.iter().enumerate()
                    {
                        let time = run.time_by_rule.iter().find(|it| it.0 == place).map(|it| it.1);
                        let guessed = known.then(|| header.is_guessed(rule.into()));
                        let wasted = scans.saturating_sub(steps);
                        row(&key, json!([name(rule), steps, scans, wasted, work, time, guessed]))?;
                    }
                } else {
                    let steps =
                        run.path.iter().flat_map(|it| std::iter::repeat_n(it, it.4 as usize));
                    for (&Stretch(rule, grade, placed, removed, _), step) in
                        steps.zip(1..=run.steps)
                    {
                        row(
                            &key,
                            json!([step, name(rule), f64::from(grade) / 100.0, placed, removed]),
                        )?;
                    }
                }
            }
        }
        Ok(())
    }
}
