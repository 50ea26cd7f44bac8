//! The prices that turn counts into work, and their calibration against the clock.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::plan::Plan;
use super::worker::Worker;
use super::{Experiment, LabError};
use crate::parse::toml_file;
use crate::plugin::prevailing;
use crate::rule::Rule;
use crate::schedule::{Price, Usage};
use crate::state::Watch;

/// The prices of some rules, as [`calibrate`] writes them. Register them with `inventory::submit!`.
///
/// A price takes the place of the built-in one for a rule of that name. A rule that has none is
/// given those of a middling rule. Its work is marked as guessed, and its scans are always timed.
#[derive(Debug)]
pub struct Costs {
    toml: &'static str,
    built_in: bool,
}

inventory::collect!(Costs);

impl Costs {
    /// Wraps the text of a table of prices.
    pub const fn new(toml: &'static str) -> Costs {
        Costs { toml, built_in: false }
    }

    /// Marks it as part of Hence, so that its prices give way to those of an unmarked table.
    pub const fn built_in(self) -> Costs {
        Costs { built_in: true, ..self }
    }
}

#[derive(serde::Deserialize)]
struct CostFile {
    prices: BTreeMap<String, [u32; 3]>,
}

const MIDDLING: u32 = 200;
const MIDDLING_GRID: u32 = 5000;
/// The work from which a scan is long enough to be timed without slowing it.
const WORTH_TIMING: u32 = 2000;

/// Every registered price. Where outside tables overlap the dearer counts, whichever was linked first.
pub(super) struct Prices(BTreeMap<String, [u32; 3]>);

impl Prices {
    pub fn linked() -> Result<Prices, LabError> {
        let mut all = Vec::new();
        for &Costs { toml: text, built_in } in inventory::iter::<Costs> {
            let file: CostFile =
                toml_file::versioned(text, "table of costs", 1).map_err(|fault| {
                    LabError::new(toml_file::report("a table of costs", text, fault))
                })?;
            all.extend(file.prices.into_iter().map(|(rule, price)| (rule, price, built_in)));
        }
        // A built-in price says nothing of the rule that has taken a built-in one's place.
        all.retain(|(rule, _, built_in)| {
            !(*built_in && Rule::linked(rule).is_some_and(Rule::replaces_built_in))
        });
        // Of several prices for one rule, the map keeps the last.
        all.sort();
        let kept = prevailing(all, |(rule, _, built_in)| (rule, *built_in));
        Ok(Prices(kept.into_iter().map(|(rule, price, _)| (rule, price)).collect()))
    }

    pub fn has(&self, rule: &str) -> bool {
        self.0.contains_key(rule)
    }

    pub fn usage(&self, rule: &Rule) -> Usage {
        let Some(&[scan, tick, find]) = self.0.get(rule.name()) else {
            let scan = if rule.watch() == Watch::Grid { MIDDLING_GRID } else { MIDDLING };
            return Usage::new(Price { scan, tick: MIDDLING, find: MIDDLING }, true);
        };
        let timed = scan.saturating_add(tick.saturating_mul(8)) >= WORTH_TIMING;
        // Nothing may be free, or a budget could not stop it.
        Usage::new(Price { scan: scan.max(1), tick: tick.max(1), find }, timed)
    }
}

/// How often each run is timed. The shortest time of each rule counts.
const REPEATS: usize = 3;

/// Times each rule of the orders on this machine, in its order and as an ablation adds it, and gives
/// the table for [`Costs`]: the nanoseconds of a scan, a tick and a step that fit those times best.
pub fn calibrate(experiment: &Experiment) -> Result<String, LabError> {
    let plan = Plan::additions(experiment)?;
    let mut worker = Worker::new(&plan);
    let mut samples: BTreeMap<&str, Vec<([f64; 3], f64)>> = BTreeMap::new();
    for item in experiment.corpus.items() {
        let puzzle = item.read.map_err(LabError::new)?;
        let mut least: Vec<Vec<(&Rule, Usage)>> = Vec::new();
        // Other runs come between two of the same, which would otherwise find the caches warm.
        for _ in 0..REPEATS {
            for (arm, order) in plan.orders.iter().enumerate() {
                let usages = worker.timed(order, &puzzle)?;
                match least.get_mut(arm) {
                    Some(known) => {
                        known.iter_mut().zip(usages).for_each(|((_, known), (_, now))| {
                            known.nanos = known.nanos.min(now.nanos);
                        })
                    }
                    None => least.push(usages),
                }
            }
        }
        for (rule, usage) in least.into_iter().flatten().filter(|(_, usage)| usage.scans > 0) {
            let counts = [usage.scans, usage.ticks, usage.finds].map(|count| count as f64);
            samples.entry(rule.name()).or_default().push((counts, usage.nanos as f64));
        }
    }
    let mut text =
        "# Written by `hence lab calibrate`: the nanoseconds of a scan, a tick and a step.\n\
        version = 1\n\n[prices]\n"
            .to_owned();
    for (rule, samples) in samples {
        let _ = writeln!(text, "{rule} = {:?}", fit(&samples).map(|price| price.round() as u32));
    }
    Ok(text)
}

/// The prices, none negative, that explain the times best. Each round shares every time out among
/// its counts by the present prices, so the total work always equals the total time.
fn fit(samples: &[([f64; 3], f64)]) -> [f64; 3] {
    let mut prices = [1.0; 3];
    for _ in 0..300 {
        let (mut shares, mut totals) = ([0.0; 3], [0.0f64; 3]);
        for (counts, nanos) in samples {
            let predicted: f64 =
                counts.iter().zip(prices).map(|(count, price)| count * price).sum();
            for (index, count) in counts.iter().enumerate() {
                shares[index] += nanos * count * prices[index] / predicted.max(1e-9);
                totals[index] += count;
            }
        }
        prices = [0, 1, 2].map(|index| shares[index] / totals[index].max(1.0));
    }
    prices
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_fit_finds_the_prices_behind_exact_times() {
        let counts = (1..40).map(|n| [n % 7 + 1, n * n % 50, n % 3].map(f64::from));
        let samples: Vec<_> =
            counts.map(|c| (c, 90.0 * c[0] + 12.0 * c[1] + 300.0 * c[2])).collect();
        assert_eq!(super::fit(&samples).map(f64::round), [90.0, 12.0, 300.0]);
    }
}
