//! Results as sections of tables, for the terminal and for the page alike.

use std::collections::BTreeSet;
use std::fmt;

use super::ablate::{BASE, WHOLE};
use super::paired::MEASURES;
use super::place::place_of;
use super::plan::Kind;
use super::table::{Section, amount, count, duration, percent, shortened, signed};
use super::{Difference, Ending, Found, OrderSummary, Shard, Summary, Totals};
use crate::text::shell::quoted;

const GUESSED: char = '~';
const UNSOUND: &str = " (unsound)";
const LABEL_WIDTH: usize = 32;
/// How many of an order's rules the terminal is shown.
const RULES_IN_TEXT: usize = 16;

/// The name of an ending.
fn word(variant: Ending) -> String {
    format!("{variant:?}").to_lowercase()
}

pub(super) fn plural(number: u64, noun: &str) -> String {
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

/// Marks a figure that rests on a guessed price.
fn marked(figure: String, is_guessed: bool) -> String {
    if is_guessed { format!("{GUESSED}{figure}") } else { figure }
}

/// An order's [`means`], over some of its runs.
fn means_of(order: &OrderSummary, totals: &Totals) -> [String; 7] {
    let mut means = means(totals);
    means[5] = marked(std::mem::take(&mut means[5]), order.guessed_work > 0);
    means
}

/// What follows the name of an order that made an unsound run.
fn caveat(order: &OrderSummary) -> &'static str {
    if order.endings.contains_key(&Ending::Unsound) { UNSOUND } else { "" }
}

fn shell_words(words: &[String]) -> String {
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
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
    let [a, b] = options
        .map(|options| format!("<(hence explain --format json {} \"$p\")", shell_words(options)));
    format!("p={}; hence diff {a} {b}", quoted(input))
}

impl Summary {
    /// A short name that no other order has.
    pub(super) fn label(&self, rank: usize) -> String {
        let name = &self.orders[rank].name;
        let twins = self.orders.iter().filter(|order| order.name == *name).count();
        let fits = name.chars().count() <= LABEL_WIDTH || self.command != Kind::Compare;
        let label = match twins == 1 && fits {
            _ if self.command == Kind::Place && rank > 0 => place_of(&self.orders[rank]),
            true => name.clone(),
            false => format!("#{} {}", rank + 1, shortened(name, LABEL_WIDTH - 3)),
        };
        label + caveat(&self.orders[rank])
    }

    /// The change in a measure from an order's baseline, and its interval.
    fn change(&self, order: &OrderSummary, measure: &str) -> [String; 2] {
        let Some(it) = &order.comparison else { return Default::default() };
        let [change, interval] = relative(&it.differences[measure]);
        let is_guessed = order.guessed_work > 0 || self.orders[it.baseline].guessed_work > 0;
        [marked(change, is_guessed && measure == "work"), interval]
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
        lines.extend(self.unchecked.map(|unchecked| match unchecked {
            0 => "Every step was checked".to_owned(),
            _ => format!("Every step was checked, but for {unchecked} that gave no reason"),
        }));
        let rules = self.orders.iter().flat_map(|order| &order.rules).filter(|rule| rule.guessed);
        let guessed = Vec::from_iter(rules.map(|rule| &*rule.name).collect::<BTreeSet<_>>());
        lines.extend((!guessed.is_empty()).then(|| {
            let rules = listed(&guessed, 8);
            format!("{GUESSED} marks work that rests on a guessed price, for {rules}: see `hence lab calibrate`")
        }));
        let ended = self.orders.iter().filter_map(|it| it.endings.get(&Ending::Contradiction));
        lines.extend(ended.copied().reduce(u64::saturating_add).map(|runs| {
            let why = match self.is_audited {
                true => "on puzzles with no solution",
                false => "and this older journal does not say whether a rule was at fault",
            };
            format!("{} ended in a contradiction, {why}", plural(runs, "run"))
        }));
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
            Kind::Place => vec![self.best_places(), self.overview(1), self.every_place()],
        };
        sections.insert(0, self.unsound_rules());
        sections.push(self.stopped());
        sections.retain(|section| !section.is_empty());
        sections.extend(self.divergent.map(|divergent| self.divergences(divergent)));
        sections
    }

    fn unsound_rules(&self) -> Section {
        let columns = "<rule at fault|runs|puzzle|<order|<what is wrong there";
        let mut section = Section::new("Unsound rules", columns);
        for it in &self.unsound {
            let copy = if it.copy == 0 { String::new() } else { format!(", copy {}", it.copy) };
            let (puzzle, order) = (format!("{}{copy}", it.puzzle), &self.orders[it.order]);
            section.row([
                it.rule.clone(),
                count(it.runs),
                puzzle,
                self.label(it.order),
                it.cause.clone(),
            ]);
            let options = match &order.options[..] {
                [] => format!("--order {}", quoted(&order.spec)),
                options => shell_words(options),
            };
            let command = format!("hence explain {options} {}", quoted(&it.input));
            if it.copy == 0 {
                section.command(format!("{} on puzzle {}:", it.rule, it.puzzle), command);
            }
        }
        section
            .note("Those runs count as unsolved. The rule's other gains may be luck: trust none.");
        section
    }

    fn best_places(&self) -> Section {
        let rule = self.orders.last().and_then(|order| order.rule.as_deref()).unwrap_or_default();
        let title = format!("Where {rule} belongs, and its worth against {}", self.label(0));
        let mut section =
            Section::new(title, "<least|<place|solved|its steps|change|<95% interval");
        let mut shown = Vec::new();
        for it in self.places.iter().flatten() {
            let (order, measure) = (&self.orders[it.order], it.objective.measure());
            let cells = [measure.to_owned(), it.place.clone(), self.gain(order), own_steps(order)];
            section.row(cells.into_iter().chain(self.change(order, measure)));
            if !shown.contains(&it.order) {
                section
                    .command(format!("The order with it {}:", it.place), shell_words(&it.options));
                shown.push(it.order);
            }
        }
        let mut made = self.orders.iter().flat_map(|order| &order.rules);
        section.note(match made.any(|it| it.name == rule && it.steps > 0) {
            true => "Of the places that solve the most. The best of many is flattered: try it on other puzzles.",
            false => "It made no step in any place, so these puzzles cannot show its worth.",
        });
        section
    }

    /// How many more puzzles an order solves than the first.
    fn gain(&self, order: &OrderSummary) -> String {
        signed(order.solved as f64 - self.orders[0].solved as f64, |n| n.to_string())
    }

    /// The ranks of a placing's orders, with neighbours that did just the same taken together.
    pub(super) fn distinct_places(&self) -> Vec<Vec<usize>> {
        let figures = |rank: &usize| {
            let OrderSummary { solved, totals, .. } = &self.orders[*rank];
            (*solved, totals.steps, totals.effort, totals.work)
        };
        let ranks = Vec::from_iter(1..self.orders.len());
        ranks.chunk_by(|a, b| figures(a) == figures(b)).map(Vec::from).collect()
    }

    fn every_place(&self) -> Section {
        let columns = "<place|solved|its steps|steps|effort|work|<95% interval";
        let mut section = Section::new(format!("Each place, against {}", self.label(0)), columns);
        for ranks in self.distinct_places() {
            let (order, mut label) = (&self.orders[ranks[0]], self.label(ranks[0]));
            if ranks.len() > 1 {
                label += &format!(", and the next {}", ranks.len() - 1);
            }
            let [[steps, _], [effort, _]] = ["steps", "effort"].map(|it| self.change(order, it));
            let cells = [label, self.gain(order), own_steps(order), steps, effort];
            section.row(cells.into_iter().chain(self.change(order, "work")));
        }
        section.note("* The interval leaves out zero. Steps and effort count where both solve.");
        section
    }

    fn overview(&self, orders: usize) -> Section {
        let columns = "<order|solved|steps|hardest|effort|scans|wasted|work|time";
        let mut section = Section::new("Orders: the means of all runs", columns);
        for (rank, order) in self.orders.iter().enumerate().take(orders) {
            let label = self.label(rank);
            if !label.contains(&order.name) {
                section.note(format!("#{} is {}", rank + 1, order.name));
            }
            section.row(
                [label, order.solved.to_string()].into_iter().chain(means_of(order, &order.totals)),
            );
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
                if measure.starts_with("hard_") && it.baseline == 0.0 && it.mean == 0.0 {
                    continue;
                }
                let mean = match measure {
                    "solved" => signed(it.mean * 100.0, amount) + " pt",
                    "time_ns" => signed(it.mean, duration),
                    _ => signed(it.mean, amount),
                };
                let name = measure.trim_end_matches("_ns").replace('_', " ");
                let cells = [self.label(rank), name, it.puzzles.to_string(), mean].into_iter();
                section.row(
                    cells
                        .chain(self.change(order, measure))
                        .chain([it.lower, it.higher].map(count)),
                );
            }
        }
        section
            .note("* The interval leaves out zero. Measures of the steps count where both solve.");
        section
    }

    fn bands(&self) -> Section {
        let columns = "<band|puzzles|<order|solved|steps|hardest|effort|scans|wasted|work|time";
        let mut section = Section::new("By band of difficulty", columns);
        for band in 0..self.orders[0].bands.len() {
            for (rank, it) in self.orders.iter().map(|order| &order.bands[band]).enumerate() {
                let cells =
                    [it.name.to_owned(), count(it.puzzles), self.label(rank), count(it.solved)];
                section.row(cells.into_iter().chain(means_of(&self.orders[rank], &it.totals)));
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
                    marked(amount(work), rule.guessed),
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
        for (order, [_, steps, effort, _]) in self.ablated(baseline) {
            let name = order.rule.as_deref().unwrap_or_default();
            let has_it = if baseline == WHOLE { base } else { order };
            let Some(rule) = has_it.rules.iter().find(|rule| rule.name == name) else {
                unreached += 1;
                continue;
            };
            idle.extend((rule.steps == 0).then_some(name));
            let is_unsound = self.unsound.iter().any(|it| it.rule == name);
            let label = name.to_owned() + if is_unsound { UNSOUND } else { "" };
            let change = signed(order.solved as f64 - base.solved as f64, |n| n.to_string());
            let cells = [label, order.solved.to_string(), change, count(rule.steps)];
            let lengths = [steps, effort].map(|it| signed(it.mean / it.baseline, percent));
            section.row(cells.into_iter().chain(lengths).chain(self.change(order, "work")));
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

/// The steps of the rule that an order of a placing has put in.
fn own_steps(order: &OrderSummary) -> String {
    let rule = order.rules.iter().find(|rule| Some(&rule.name) == order.rule.as_ref());
    count(rule.map_or(0, |rule| rule.steps))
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
        let measure = self.objective.measure();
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
        for summary in [held_out, &self.random].into_iter().filter(|it| !it.unsound.is_empty()) {
            writeln!(f, "{}", summary.unsound_rules())?;
        }
        writeln!(f, "{}\n{}", held_out.overview(usize::MAX), held_out.differences())?;

        let (random, columns) =
            (&self.random, "<order|solved|stopped|steps|effort|work|change|<95% interval");
        let title =
            format!("Against random orders, on {} held out", plural(random.puzzles, "puzzle"));
        let mut section = Section::new(title, columns);
        for (rank, order) in random.orders.iter().enumerate() {
            let stopped =
                order.endings.iter().filter(|end| end.0.is_marked()).map(|end| end.1).sum();
            let [steps, _, effort, _, _, work, _] = means_of(order, &order.totals);
            let cells =
                [random.label(rank), count(order.solved), count(stopped), steps, effort, work];
            let change = order.comparison.iter().flat_map(|_| random.change(order, measure));
            section.row(cells.into_iter().chain(change));
        }
        let budget = amount(random.provenance.budget as f64);
        section
            .note(format!("The change is in {measure}. A run is stopped after {budget} of work."));
        write!(f, "{section}")
    }
}
