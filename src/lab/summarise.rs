//! Sums records up as they come, in memory that does not grow with their number.

use std::cmp::Reverse;

use super::ablate::Covers;
use super::audit::UnsoundRules;
use super::confluence::Faults;
use super::paired::Paired;
use super::plan::{JournalHeader, Kind};
use super::record::{BANDS, Ending, Record, RuleRun, RunRecord, is_sampled};
use super::summary::PlotData;
use super::worker::CURVES;
use super::{
    Band, Comparison, Mark, OrderSummary, Outlier, RuleSummary, Summary, Totals, place, rng,
};

/// The format of a summary's JSON.
const VERSION: u32 = 1;

/// How many errors and marked runs are named, and how many puzzles on which two orders differ.
const NAMED: usize = 20;
const OUTLIERS: usize = 5;
/// How many puzzles are plotted one by one, at most.
const POINTS: u64 = 512;
/// Work is plotted to this many binary digits.
const WORK_BITS: u32 = 4;

const ENDINGS: [Ending; 7] = {
    use Ending::*;
    [Solved, Stuck, Contradiction, Budget, Timeout, Panic, Unsound]
};

/// The sums of some puzzles' runs. Difficulty and effort are in hundredths.
#[derive(Clone, Copy, Default)]
struct Sums {
    puzzles: u64,
    solved: u64,
    hardest: u64,
    /// Runs, steps, hardest steps, effort, scans, wasted scans, work and time.
    sums: [u64; 8],
    /// Hard steps and their size, if any run has counted them.
    hard: Option<[u64; 2]>,
}

impl Sums {
    fn add(&mut self, runs: &[RunRecord]) {
        self.puzzles += 1;
        self.solved += u64::from(runs.iter().all(|run| run.ending == Ending::Solved));
        for &RunRecord { steps, hardest, effort, hard, scans, wasted, work, time_ns, .. } in runs {
            accrue(&mut self.sums, [1, steps, hardest, effort, scans, wasted, work, time_ns]);
            self.hardest = self.hardest.max(hardest);
            if let Some(hard) = hard {
                accrue(self.hard.get_or_insert_default(), hard);
            }
        }
    }

    fn totals(&self) -> Totals {
        let [runs, steps, hardests, effort, scans, wasted, work, time_ns] = self.sums;
        let (hardest, effort) = (self.hardest as f64 / 100.0, effort as f64 / 100.0);
        let mean_hardest = hardests as f64 / runs.max(1) as f64 / 100.0;
        let [hard_steps, hard_size] = [0, 1].map(|rank| self.hard.map(|hard| hard[rank]));
        Totals {
            runs,
            steps,
            hardest,
            mean_hardest,
            effort,
            hard_steps,
            hard_size,
            scans,
            wasted,
            work,
            time_ns,
        }
    }
}

fn accrue<const N: usize>(sums: &mut [u64; N], parts: [u64; N]) {
    sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum = sum.saturating_add(part));
}

struct ArmSums {
    whole: Sums,
    bands: [Sums; BANDS.len()],
    endings: [u64; ENDINGS.len()],
    /// By rule: scans, steps, wasted scans and work.
    rules: Vec<[u64; 4]>,
    /// By rule: the work that was timed, and its time.
    timed: Vec<[u64; 2]>,
    paired: Paired,
    outliers: Vec<((bool, u64, u64), Outlier)>,
    plot_data: PlotData,
}

impl ArmSums {
    fn add(&mut self, record: &Record, runs: &[RunRecord], band: usize) {
        self.whole.add(runs);
        self.bands[band].add(runs);
        for run in runs {
            self.endings[run.ending as usize] += 1;
            for &RuleRun(rule, scans, steps, work) in &run.rules {
                let parts = [scans, steps, scans.saturating_sub(steps), work];
                accrue(&mut self.rules[usize::from(rule)], parts);
            }
            for &(place, nanos) in &run.time_by_rule {
                let RuleRun(rule, .., work) = run.rules[place];
                accrue(&mut self.timed[usize::from(rule)], [work, nanos]);
            }
            if run.ending == Ending::Solved {
                let unit = 1 << run.work.max(1).ilog2().saturating_sub(WORK_BITS);
                let rounded = run.work.div_ceil(unit).saturating_mul(unit);
                *self.plot_data.solved_within.entry(rounded).or_default() += 1;
            }
        }
        let (number, PlotData { work, curves, .. }) = (record.puzzle, &mut self.plot_data);
        if is_sampled(number, number, POINTS) {
            work.push((number, runs[0].work));
            if work.len() as u64 > POINTS {
                work.retain(|kept| is_sampled(kept.0, number, POINTS));
            }
        }
        if !runs[0].curve.is_empty() {
            curves.push((number, runs[0].steps, runs[0].curve.clone()));
            curves.retain(|kept| is_sampled(kept.0, number, CURVES));
        }
    }

    /// Only the puzzle itself counts here, since `hence diff` cannot be given a copy.
    fn consider(&mut self, record: &Record, [a, b]: [&RunRecord; 2]) {
        let gap = (a.ending != b.ending, a.steps.abs_diff(b.steps), a.work.abs_diff(b.work));
        let place = self.outliers.partition_point(|kept| kept.0 >= gap);
        if place < OUTLIERS && gap != (false, 0, 0) {
            let outlier = Outlier {
                puzzle: record.puzzle,
                title: record.title.clone(),
                input: record.input(),
                endings: [a.ending, b.ending],
                steps: [a.steps, b.steps],
                work: [a.work, b.work],
            };
            self.outliers.insert(place, (gap, outlier));
            self.outliers.truncate(OUTLIERS);
        }
    }

    fn rules(&self, header: &JournalHeader) -> Vec<RuleSummary> {
        let used =
            header.rules.iter().zip(&self.rules).zip(&self.timed).filter(|rule| rule.0.1[0] > 0);
        let mut rules: Vec<RuleSummary> = used
            .map(|((name, &[scans, steps, wasted, work]), &[timed, nanos])| {
                let scaled = (u128::from(nanos) * u128::from(work)).checked_div(timed.into());
                let time_ns = scaled.map(|nanos| nanos as u64);
                let guessed = header.guessed.contains(name);
                RuleSummary { name: name.clone(), steps, scans, wasted, work, guessed, time_ns }
            })
            .collect();
        rules.sort_by_key(|rule| Reverse(rule.work));
        rules
    }
}

pub(super) struct Summariser {
    header: JournalHeader,
    arms: Vec<ArmSums>,
    invalid: u64,
    errors: Vec<String>,
    marked: u64,
    marks: Vec<Mark>,
    unsound: UnsoundRules,
    unchecked: u64,
    covers: Covers,
    faults: Faults,
}

impl Summariser {
    pub fn new(header: &JournalHeader) -> Summariser {
        let arm = |_| ArmSums {
            whole: Sums::default(),
            bands: Default::default(),
            endings: Default::default(),
            rules: vec![[0; 4]; header.rules.len()],
            timed: vec![[0; 2]; header.rules.len()],
            paired: Paired::new(rng(header.provenance.seed, "resample", 0)),
            outliers: Vec::new(),
            plot_data: PlotData::default(),
        };
        Summariser {
            header: header.clone(),
            arms: header.orders.iter().map(arm).collect(),
            invalid: 0,
            errors: Vec::new(),
            marked: 0,
            marks: Vec::new(),
            unsound: UnsoundRules::default(),
            unchecked: 0,
            covers: Covers::default(),
            faults: Faults::default(),
        }
    }

    pub fn add(&mut self, record: &Record) {
        if let Some(error) = &record.error {
            self.invalid += 1;
            return self.errors.extend((self.errors.len() < NAMED).then(|| error.clone()));
        }
        let (band, runs) = (record.band(), |arm| &record.runs[Record::span(&self.header, arm)]);
        for (order, (totals, arm)) in self.arms.iter_mut().zip(&self.header.orders).enumerate() {
            totals.add(record, runs(order), band);
            if let Some(baseline) = arm.against.map(runs) {
                totals.paired.add(baseline, runs(order));
                totals.consider(record, [&baseline[0], &runs(order)[0]]);
            }
            for run in runs(order).iter().filter(|run| run.ending.is_marked()) {
                self.marked += 1;
                if self.marks.len() < NAMED {
                    let note = run.note.clone().unwrap_or_default();
                    self.marks.push(Mark {
                        puzzle: record.puzzle,
                        order,
                        ending: run.ending,
                        note,
                    });
                }
            }
        }
        self.unsound.add(&self.header, record);
        self.unchecked =
            record.runs.iter().fold(self.unchecked, |sum, run| sum.saturating_add(run.unchecked));
        match self.header.command {
            Kind::Compare | Kind::Place => {}
            Kind::Ablate => self.covers.add(&self.header, record),
            Kind::Confluence => self.faults.add(record),
        }
    }

    pub fn finish(self, complete: bool) -> Summary {
        let Summariser {
            header,
            arms,
            invalid,
            errors,
            marked,
            marks,
            unsound,
            unchecked,
            covers,
            faults,
        } = self;
        let puzzles = arms.first().map_or(0, |arm| arm.whole.puzzles);
        let orders = arms.into_iter().zip(&header.orders).map(|(totals, arm)| {
            let bands = BANDS.into_iter().zip(totals.bands).filter(|band| band.1.puzzles > 0);
            let bands = bands.map(|(name, sums)| Band {
                name,
                puzzles: sums.puzzles,
                solved: sums.solved,
                totals: sums.totals(),
            });
            let rules = totals.rules(&header);
            let guessed = rules.iter().filter(|rule| rule.guessed);
            OrderSummary {
                guessed_work: guessed.fold(0, |sum, rule| rule.work.saturating_add(sum)),
                name: arm.name.clone(),
                solved: totals.whole.solved,
                totals: totals.whole.totals(),
                endings: ENDINGS.into_iter().zip(totals.endings).filter(|end| end.1 > 0).collect(),
                spec: arm.spec.clone(),
                rule: arm.rule.clone(),
                rules,
                bands: bands.collect(),
                comparison: arm.against.map(|baseline| Comparison {
                    baseline,
                    differences: totals.paired.finish(header.copies()).collect(),
                    differ_most: totals.outliers.into_iter().map(|kept| kept.1).collect(),
                }),
                options: arm.options.clone(),
                plot_data: totals.plot_data,
            }
        });
        let confluence = header.command == Kind::Confluence;
        let mut summary = Summary {
            version: VERSION,
            is_audited: header.version > 1,
            unsound: unsound.finish(),
            unchecked: header.provenance.verify.then_some(unchecked),
            places: None,
            command: header.command,
            complete,
            puzzles,
            invalid,
            errors,
            marked,
            marks,
            orders: orders.collect(),
            subsumptions: (header.command == Kind::Ablate).then(|| covers.finish(&header)),
            divergent: confluence.then_some(faults.divergent),
            faults: confluence.then(|| faults.finish()),
            provenance: header.provenance,
            corpus: header.corpus,
        };
        summary.places = (summary.command == Kind::Place).then(|| place::best(&summary));
        summary
    }
}
