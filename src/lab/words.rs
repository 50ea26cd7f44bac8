//! Results as sections of tables, for the terminal and for the page alike.

use std::fmt;

use super::ablate::{BASE, WHOLE};
use super::paired::MEASURES;
use super::plan::Kind;
use super::table::{Section, amount, count, duration, percent, quoted, shortened, signed};
use super::{Difference, Found, OrderSummary, Shard, Summary, Totals};

const LABEL_WIDTH: usize = 32;
/// How many of an order's rules the terminal is shown.
const RULES_IN_TEXT: usize = 16;

/// The name of an ending or an objective.
fn word(variant: impl fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn plural(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Steps, hardest step, effort, scans, wasted scans, work and time, for each run.
fn means(totals: &Totals) -> [String; 7] {
    let mean = |sum: u64| sum as f64 / totals.runs.max(1) as f64;
    [
        format!("{:.1}", mean(totals.steps)),
        format!("{:.2}", totals.mean_hardest),
        amount(totals.effort / totals.runs.max(1) as f64),
        amount(mean(totals.scans)),
        amount(mean(totals.wasted)),
        amount(mean(totals.work)),
        duration(mean(totals.time_ns)),
    ]
}

/// A change as a share of the baseline, and its interval.
fn relative(difference: &Difference) -> [String; 2] {
    let star = if difference.is_significant() { " *" } else { "" };
    let interval = difference.relative_interval.map(|ends| ends.map(|end| signed(end, percent)));
    let interval = interval.map_or("-".to_owned(), |[low, high]| format!("{low} to {high}"));
    [signed(difference.mean / difference.baseline, percent), interval + star]
}

/// The shell command that shows where two orders part on an input.
fn diff_command(options: [&[String]; 2], input: &str) -> String {
    let [a, b] = options.map(|options| {
        let options: Vec<String> = options.iter().map(|option| quoted(option)).collect();
        format!("<(hence explain --format json {} \"$p\")", options.join(" "))
    });
    format!("p={}; hence diff {a} {b}", quoted(input))
}

impl Summary {
    /// A short name that no other order has.
    pub(super) fn label(&self, rank: usize) -> String {
        let name = &self.orders[rank].name;
        let twins = self.orders.iter().filter(|order| order.name == *name).count();
        match twins == 1 && (name.chars().count() <= LABEL_WIDTH || self.command != Kind::Compare) {
            true => name.clone(),
            false => format!("#{} {}", rank + 1, shortened(name, LABEL_WIDTH - 3)),
        }
    }

    /// What was run, and what the results depend on.
    pub(super) fn preamble(&self) -> Vec<String> {
        let it = &self.provenance;
        let mut scope =
            format!("{} from {}", plural(self.puzzles, "puzzle"), self.corpus.join(", "));
        scope = shortened(&scope, 160);
        if it.shuffles > 0 {
            scope += &format!(", each with {}", plural(it.shuffles as u64, "shuffle"));
        }
        if it.shard != Shard::WHOLE {
            scope += &format!(", shard {}", it.shard);
        }
        let (rules, corpus, budget) = (&it.rule_set, &it.corpus_hash, amount(it.budget as f64));
        let mut lines = vec![
            scope,
            format!(
                "Hence {}, rules {rules}, corpus {corpus}, seed {}, budget {budget}",
                it.hence, it.seed
            ),
        ];
        lines
            .extend((self.invalid > 0).then(|| format!("{} more could not be read", self.invalid)));
        lines.extend((!self.complete).then(|| "The run is unfinished".to_owned()));
        lines
    }

    /// Its sections, with at most so many rules for each order.
    pub(super) fn sections(&self, most_rules: usize) -> Vec<Section> {
        let mut sections = match self.command {
            Kind::Compare => {
                let (orders, rules) = (self.overview(self.orders.len()), self.rules(most_rules));
                vec![orders, self.differences(), self.bands(), rules, self.outliers()]
            }
            Kind::Ablate => {
                let (left_out, added) = (self.ablation(WHOLE), self.ablation(BASE));
                vec![self.overview(BASE + 1), left_out, added, self.subsumption()]
            }
            Kind::Confluence => vec![self.overview(self.orders.len())],
        };
        sections.push(self.stopped());
        sections.retain(|section| !section.is_empty());
        sections.extend(self.divergent.map(|divergent| self.divergences(divergent)));
        sections
    }

    fn overview(&self, orders: usize) -> Section {
        let columns = "<order|solved|steps|hardest|effort|scans|wasted|work|time";
        let mut section = Section::new("Orders: the means of all runs", columns);
        for (rank, order) in self.orders.iter().enumerate().take(orders) {
            let label = self.label(rank);
            if !label.ends_with(&order.name) {
                section.note(format!("#{} is {}", rank + 1, order.name));
            }
            section.row([label, order.solved.to_string()].into_iter().chain(means(&order.totals)));
        }
        section
    }

    fn differences(&self) -> Section {
        let columns = "<order|<measure|puzzles|difference|change|<95% interval|lower on|higher on";
        let mut section =
            Section::new(format!("Paired differences from {}", self.label(0)), columns);
        for (rank, order) in self.orders.iter().enumerate() {
            let Some(comparison) = &order.comparison else { continue };
            for measure in MEASURES {
                let it = &comparison.differences[measure];
                let mean = match measure {
                    "solved" => signed(it.mean * 100.0, amount) + " pt",
                    "time_ns" => signed(it.mean, duration),
                    _ => signed(it.mean, amount),
                };
                let name = measure.trim_end_matches("_ns").to_owned();
                let cells = [self.label(rank), name, it.puzzles.to_string(), mean].into_iter();
                section.row(cells.chain(relative(it)).chain([it.lower, it.higher].map(count)));
            }
        }
        section.note(
            "* The interval leaves out zero. Steps, hardest and effort count where both solve.",
        );
        section
    }

    fn bands(&self) -> Section {
        let columns = "<band|puzzles|<order|solved|steps|hardest|effort|scans|wasted|work|time";
        let mut section = Section::new("By band of difficulty", columns);
        for band in 0..self.orders[0].bands.len() {
            for (rank, it) in self.orders.iter().map(|order| &order.bands[band]).enumerate() {
                let cells =
                    [it.name.to_owned(), count(it.puzzles), self.label(rank), count(it.solved)];
                section.row(cells.into_iter().chain(means(&it.totals)));
            }
        }
        section
    }

    fn rules(&self, most: usize) -> Section {
        let columns = "<order|<rule|steps|scans|wasted|work|share|time";
        let mut section = Section::new("By rule: the totals, dearest first", columns);
        for (rank, order) in self.orders.iter().enumerate() {
            for rule in order.rules.iter().take(most) {
                let work = rule.work as f64;
                section.row([
                    self.label(rank),
                    rule.name.clone(),
                    count(rule.steps),
                    count(rule.scans),
                    percent(rule.wasted as f64 / rule.scans as f64),
                    amount(work),
                    percent(work / order.totals.work as f64),
                    rule.time_ns.map_or("-".to_owned(), |nanos| duration(nanos as f64)),
                ]);
            }
            let idle = order.rules.iter().filter(|rule| rule.steps == 0);
            let idle: Vec<&str> = idle.map(|rule| &*rule.name).collect();
            if !idle.is_empty() {
                section.note(format!(
                    "No step under {}: {}",
                    self.label(rank),
                    listed(&idle, most / 2)
                ));
            }
        }
        if self.orders.iter().any(|order| order.rules.len() > most) {
            section.note(format!("Past {most} rules of an order, see --format json or html."));
        }
        section
    }

    fn outliers(&self) -> Section {
        let columns = "<order|puzzle|<endings|<steps|<work|<title or text";
        let title = format!("Puzzles that differ most from {}", self.label(0));
        let mut section = Section::new(title, columns);
        for (rank, order) in self.orders.iter().enumerate() {
            let outliers = order.comparison.as_ref().map_or(&[][..], |it| &it.differ_most);
            for it in outliers {
                let pairs = [it.endings.map(word), it.steps.map(count), it.work.map(count)];
                let cells = [self.label(rank), it.puzzle.to_string()].into_iter();
                let text = shortened(it.title.as_ref().unwrap_or(&it.input), 81);
                section.row(cells.chain(pairs.map(|pair| pair.join(" → "))).chain([text]));
            }
            if let Some(it) = outliers.first() {
                let command = diff_command([&self.orders[0].options, &order.options], &it.input);
                section
                    .command(format!("Puzzle {} under {}:", it.puzzle, self.label(rank)), command);
            }
        }
        section
    }

    /// The arms that differ from this one by a rule, those that change the most first.
    pub(super) fn ablated(&self, baseline: usize) -> Vec<(&OrderSummary, [&Difference; 4])> {
        let arms = self.orders.iter().filter_map(|order| {
            let it = order.comparison.as_ref().filter(|it| it.baseline == baseline)?;
            Some((order, ["solved", "steps", "effort", "work"].map(|name| &it.differences[name])))
        });
        let mut arms: Vec<_> = arms.collect();
        let size = |it: &[&Difference; 4]| [it[0].mean.abs(), it[3].mean.abs()];
        arms.sort_by(|a, b| {
            size(&b.1).partial_cmp(&size(&a.1)).unwrap_or(std::cmp::Ordering::Equal)
        });
        arms
    }

    fn ablation(&self, baseline: usize) -> Section {
        let verb = if baseline == WHOLE { "Leave one out of" } else { "Add one to" };
        let columns = "<rule|solved|change|its steps|steps|effort|work|<95% interval";
        let Some(base) = self.orders.get(baseline) else { return Section::default() };
        let mut section = Section::new(format!("{verb} {}", self.label(baseline)), columns);
        let (mut idle, mut unreached) = (Vec::new(), 0);
        for (order, [_, steps, effort, work]) in self.ablated(baseline) {
            let name = order.rule.as_deref().unwrap_or_default();
            let has_it = if baseline == WHOLE { base } else { order };
            let Some(rule) = has_it.rules.iter().find(|rule| rule.name == name) else {
                unreached += 1;
                continue;
            };
            idle.extend((rule.steps == 0).then_some(name));
            let change = signed(order.solved as f64 - base.solved as f64, |n| n.to_string());
            let cells = [name.to_owned(), order.solved.to_string(), change, count(rule.steps)];
            let lengths = [steps, effort].map(|it| signed(it.mean / it.baseline, percent));
            section.row(cells.into_iter().chain(lengths).chain(relative(work)));
        }
        if baseline == BASE {
            let used: Vec<&str> = base.rules.iter().map(|rule| &*rule.name).collect();
            section.note(format!("The base ran: {}", listed(&used, usize::MAX)));
        }
        if !idle.is_empty() {
            section.note(format!("Made no step: {}", listed(&idle, usize::MAX)));
        }
        if unreached > 0 {
            section.note(format!("Never reached: {}", plural(unreached, "more rule")));
        }
        section
    }

    fn subsumption(&self) -> Section {
        let mut section = Section::new("Which rules subsume which", "<rule|puzzles|<subsumed by");
        for it in self.subsumptions.iter().flatten() {
            let by: Vec<&str> = it.subsumed_by.iter().map(String::as_str).collect();
            section.row([it.rule.clone(), count(it.puzzles), listed(&by, 4)]);
        }
        section.note(
            "Added to the base, those got as far on every puzzle where the rule got anywhere.",
        );
        section
    }

    fn divergences(&self, divergent: u64) -> Section {
        let mut section = Section::new("Confluence", "<rule at fault|puzzles|<a step that is lost");
        section.note(match divergent {
            0 => "No divergence: every finished order ended in the same position.".to_owned(),
            _ => {
                format!("The orders end in different positions on {}.", plural(divergent, "puzzle"))
            }
        });
        for fault in self.faults.iter().flatten() {
            let (it, rule) = (&fault.example, &fault.rule);
            section.row([rule.clone(), count(fault.puzzles), shortened(&it.lost[rule], 100)]);
            let [a, b] = it.orders.clone().map(|spec| ["--order".to_owned(), spec]);
            let (puzzle, [one, other]) = (fault.puzzle, it.left);
            let lead = format!(
                "{rule}, shrunk from puzzle {puzzle}: {one} or {other} candidates are left"
            );
            section.command(lead, diff_command([&a, &b], &it.position));
        }
        section
    }

    fn stopped(&self) -> Section {
        let title = format!("Runs that were stopped: {}", self.marked);
        let mut section = Section::new(title, "puzzle|<order|<ending|<cause");
        for it in &self.marks {
            section.row([count(it.puzzle), self.label(it.order), word(it.ending), it.note.clone()]);
        }
        section.note("They count as unsolved, with the work that they had done.");
        section
    }
}

fn listed(names: &[&str], most: usize) -> String {
    match names.len().saturating_sub(most) {
        _ if names.is_empty() => "none".to_owned(),
        0 => names.join(", "),
        more => format!("{} and {more} more", names[..most].join(", ")),
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.preamble()
            .iter()
            .try_for_each(|line| writeln!(f, "{}", crate::parse::printable(line)))?;
        self.sections(RULES_IN_TEXT).iter().try_for_each(|section| write!(f, "\n{section}"))
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let measure = &*word(self.objective);
        let (trials, puzzles) =
            (plural(self.trials as u64, "trial"), plural(self.trained_on as u64, "puzzle"));
        let (better, gain) =
            (plural(self.improvements as u64, "improvement"), percent(self.trained_gain));
        writeln!(
            f,
            "{trials} on {puzzles} made {better}, and saved {gain} of the {measure} there\n"
        )?;
        let held_out = &self.held_out;
        writeln!(f, "Held out: {}\n", crate::parse::printable(&held_out.preamble().join("; ")))?;
        writeln!(f, "{}\n{}", held_out.overview(usize::MAX), held_out.differences())?;

        let (random, columns) =
            (&self.random, "<order|solved|stopped|steps|effort|work|change|<95% interval");
        let title =
            format!("Against random orders, on {} held out", plural(random.puzzles, "puzzle"));
        let mut section = Section::new(title, columns);
        for (rank, order) in random.orders.iter().enumerate() {
            let stopped =
                order.endings.iter().filter(|end| end.0.is_marked()).map(|end| end.1).sum();
            let [steps, _, effort, _, _, work, _] = means(&order.totals);
            let cells =
                [random.label(rank), count(order.solved), count(stopped), steps, effort, work];
            let change = order.comparison.iter().flat_map(|it| relative(&it.differences[measure]));
            section.row(cells.into_iter().chain(change));
        }
        let budget = amount(random.provenance.budget as f64);
        section
            .note(format!("The change is in {measure}. A run is stopped after {budget} of work."));
        write!(f, "{section}")
    }
}
