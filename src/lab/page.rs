//! The report: one page of HTML that needs nothing else, not even a script.

use std::collections::BTreeMap;

use html_escape::encode_text;

use super::ablate::{BASE, WHOLE};
use super::plan::Kind;
use super::plot::{Axis, Plot, class};
use super::table::{amount, percent, shortened, signed};
use super::{Difference, OrderSummary, RuleSummary, Summary};

/// The most rules that a plot has rows for.
const RULE_ROWS: usize = 20;

/// A tick's number, without the zeros that it does not need.
fn round(value: f64) -> String {
    let text = amount(value);
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    match number.contains('.') {
        true => format!("{}{unit}", number.trim_end_matches('0').trim_end_matches('.')),
        false => text,
    }
}

fn round_percent(share: f64) -> String {
    if share.abs() < 10.0 { round(share * 100.0) + "%" } else { round(share) + "×" }
}

/// Where one of several marks lies in a row.
fn lane(row: usize, series: usize, of: usize) -> f64 {
    row as f64 + 0.7 * ((series as f64 + 0.5) / of as f64 - 0.5)
}

/// A named estimate, in the colour of a series, with its interval.
type Estimate = (String, usize, f64, Option<[f64; 2]>);

fn forest(title: &str, estimates: &[Estimate]) -> Plot {
    let values = estimates.iter().flat_map(|it| it.3.into_iter().flatten().chain([it.2]));
    let names: Vec<String> = estimates.iter().map(|it| shortened(&it.0, 32)).collect();
    let mut plot =
        Plot::of_rows(Axis::linear(title, |x| signed(x, round_percent), values), &names, 1);
    for (row, (name, series, mean, interval)) in estimates.iter().enumerate() {
        let (y, mut tip) = (row as f64, format!("{name}: {}", signed(*mean, percent)));
        if let Some([low, high]) = *interval {
            tip += &format!(" ({} to {})", signed(low, percent), signed(high, percent));
            plot.line(&class(*series), &[[low, y], [high, y]], &tip);
        }
        plot.dot(&class(*series), [*mean, y], 4.0, &tip);
    }
    plot
}

fn relative(name: String, series: usize, it: &Difference) -> Option<Estimate> {
    (it.baseline > 0.0).then(|| (name, series, it.mean / it.baseline, it.relative_interval))
}

impl Summary {
    /// The results as one self-contained page, with plots and every table.
    pub fn to_html(&self) -> String {
        let title = match self.command {
            Kind::Compare => "Comparison of orders",
            Kind::Ablate => "Ablation of rules",
            Kind::Confluence => "Test of confluence",
            Kind::Place => "Placing of a rule",
        };
        let mut html = format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>Hence: {title}</title>\n<style>\n{}</style>\n<main><h1>{title}</h1>\n",
            include_str!("page.css")
        );
        html.extend(self.preamble().iter().map(|line| format!("<p>{}</p>\n", encode_text(line))));
        let sections = self.sections(usize::MAX);
        let lead = 1 + usize::from(!self.unsound.is_empty());
        html.extend(sections.iter().take(lead).map(|section| section.html()));
        if self.puzzles > 0 {
            html += &if self.command == Kind::Place { self.place_plots() } else { self.plots() };
        }
        html.extend(sections.iter().skip(lead).map(|section| section.html()));
        html + "</main></html>\n"
    }

    /// The orders that are plotted one by one.
    fn plotted(&self) -> &[OrderSummary] {
        let most = if self.command == Kind::Ablate { BASE + 1 } else { usize::MAX };
        &self.orders[..self.orders.len().min(most)]
    }

    fn plots(&self) -> String {
        let keys = (0..self.plotted().len()).map(|rank| {
            format!("<li class=\"{}\">{}</li>", class(rank), encode_text(&self.label(rank)))
        });
        let mut figures = vec![self.cactus()];
        figures.extend(self.curves());
        match self.command {
            Kind::Ablate => {
                figures.extend([WHOLE, BASE].into_iter().flat_map(|arm| self.worth(arm)))
            }
            _ => figures.extend(self.paired()),
        }
        figures.extend(self.by_rule());
        let (keys, figures) = (keys.collect::<String>(), figures.concat());
        format!(
            "<section><h2>Plots</h2><ul class=\"key\">{keys}</ul>\n<div class=\"plots\">\n{figures}</div></section>\n"
        )
    }

    fn place_plots(&self) -> String {
        let caption = format!("Against {}, with 95% intervals. Left is better.", self.label(0));
        let figures = ["work", "steps", "effort"].map(|measure| {
            let estimates = self.distinct_places().into_iter().filter_map(|ranks| {
                let comparison = self.orders[ranks[0]].comparison.as_ref()?;
                relative(self.label(ranks[0]), 1, &comparison.differences[measure])
            });
            let estimates: Vec<Estimate> = estimates.collect();
            let figure = || {
                forest(&format!("change in {measure}"), &estimates)
                    .figure(&format!("Each place, by {measure}"), &caption)
            };
            if estimates.is_empty() { String::new() } else { figure() }
        });
        let figures = figures.concat();
        format!("<section><h2>Plots</h2>\n<div class=\"plots\">\n{figures}</div></section>\n")
    }

    fn cactus(&self) -> String {
        let works = self.plotted().iter().flat_map(|order| order.plot_data.solved_within.keys());
        let runs = self.orders[0].totals.runs as f64;
        let x = Axis::linear("runs solved", round, [runs].into_iter());
        let mut plot =
            Plot::new(x, Axis::log("work of one run", round, works.map(|&work| work as f64)));
        for (rank, order) in self.plotted().iter().enumerate() {
            let (mut points, mut solved) = (Vec::new(), 0.0);
            for (&work, &count) in &order.plot_data.solved_within {
                points.extend([[solved, work as f64], [solved + count as f64, work as f64]]);
                solved += count as f64;
            }
            let tip = format!("{}: {solved} of {runs} runs", self.label(rank));
            plot.line(&class(rank), &points, &tip);
            points.last().inspect(|&&end| plot.dot(&class(rank), end, 3.0, &tip));
        }
        let caption = "Runs solved within some work. Lower and further right is better.";
        plot.figure("Cactus plot", caption)
    }

    fn curves(&self) -> Option<String> {
        let sampled = self.orders[0].plot_data.curves.len();
        let all = self.plotted().iter().flat_map(|order| &order.plot_data.curves);
        let longest = all.map(|curve| curve.1).max()? as f64;
        let y = Axis::linear("candidates left", round_percent, [1.0].into_iter());
        let mut plot = Plot::new(Axis::linear("steps", round, [longest].into_iter()), y);
        for (rank, order) in self.plotted().iter().enumerate() {
            let curves = &order.plot_data.curves;
            let Some(last) = curves.iter().map(|curve| curve.1).max() else { continue };
            let points =
                (0..=100).map(|point| last as f64 * f64::from(point) / 100.0).map(|step| {
                    let left = curves.iter().map(|(_, steps, left)| {
                        let at = (step / (*steps).max(1) as f64).min(1.0) * (left.len() - 1) as f64;
                        let [before, after] =
                            [at.floor(), at.ceil()].map(|at| f64::from(left[at as usize]));
                        (before + (after - before) * at.fract()) / f64::from(left[0].max(1))
                    });
                    [step, left.sum::<f64>() / curves.len() as f64]
                });
            plot.line(&class(rank), &points.collect::<Vec<_>>(), &self.label(rank));
        }
        let caption = format!(
            "The mean share of the first candidates, on an even sample of {sampled} puzzles."
        );
        Some(plot.figure("Candidates left, step by step", &caption))
    }

    fn paired(&self) -> Vec<String> {
        let compared = || {
            let orders = self.orders.iter().enumerate();
            orders.filter_map(|(rank, order)| Some((rank, order, order.comparison.as_ref()?)))
        };
        let (mut figures, first) = (Vec::new(), self.label(0));
        let measures =
            [("steps", "steps"), ("effort", "human effort"), ("work", "work"), ("time_ns", "time")];
        for (measure, name) in measures {
            let estimate = compared()
                .map(|(rank, _, it)| relative(self.label(rank), rank, &it.differences[measure]));
            let estimates: Vec<Estimate> = estimate.flatten().collect();
            if !estimates.is_empty() {
                let caption =
                    format!("The change from {first}, with its 95% interval. Left is better.");
                let plot = forest(&format!("change in {name}"), &estimates);
                figures.push(plot.figure(&format!("Paired difference in {name}"), &caption));
            }
        }
        let mut points = Vec::new();
        for (rank, order, it) in compared() {
            let pairs = self.orders[it.baseline].plot_data.work.iter().zip(&order.plot_data.work);
            let pairs = pairs
                .map(|(&(puzzle, a), &(_, b))| (rank, puzzle, a.max(1) as f64, b.max(1) as f64));
            points.extend(pairs);
        }
        // No order's points may all lie under another's.
        points.sort_by_key(|point| point.1);
        if !points.is_empty() {
            let x = Axis::log(&format!("work under {first}"), round, points.iter().map(|p| p.2));
            let ratios = points.iter().map(|p| p.3 / p.2).chain([1.0]);
            let [low, high] = x.ends();
            let mut plot = Plot::new(x, Axis::log("times that work", |y| round(y) + "×", ratios));
            plot.line("level", &[[low, 1.0], [high, 1.0]], "no difference");
            for (rank, puzzle, a, b) in points {
                let tip = format!(
                    "puzzle {puzzle}, {}: {} against {}",
                    self.label(rank),
                    amount(b),
                    amount(a)
                );
                plot.dot(&format!("{} faint", class(rank)), [a, b / a], 2.5, &tip);
            }
            let caption =
                "Each point is one puzzle of an even sample. Below the dashed line is better.";
            figures.push(plot.figure("Paired work, puzzle by puzzle", caption));
        }
        figures
    }

    /// What leaving each rule out of an arm, or adding it, does to the puzzles solved and to the work.
    fn worth(&self, arm: usize) -> Vec<String> {
        let mut arms = self.ablated(arm);
        arms.truncate(RULE_ROWS);
        if arms.is_empty() {
            return Vec::new();
        }
        let name = |order: &OrderSummary| order.rule.clone().unwrap_or_default();
        let solved: Vec<Estimate> =
            arms.iter().map(|(o, it)| (name(o), arm, it[0].mean, it[0].interval)).collect();
        let work: Vec<Estimate> =
            arms.iter().filter_map(|(o, it)| relative(name(o), arm, it[3])).collect();
        let what = if arm == WHOLE { "Leave one out" } else { "Add one in" };
        let caption = format!(
            "Against {}, with 95% intervals, for the rules that change the most.",
            self.label(arm)
        );
        vec![
            forest("change in the share solved", &solved)
                .figure(&format!("{what}: solved"), &caption),
            forest("change in work", &work).figure(&format!("{what}: work"), &caption),
        ]
    }

    fn by_rule(&self) -> Vec<String> {
        let mut shares: BTreeMap<&str, f64> = BTreeMap::new();
        for order in self.plotted() {
            for rule in &order.rules {
                *shares.entry(&rule.name).or_default() +=
                    rule.work as f64 / order.totals.work.max(1) as f64;
            }
        }
        let mut names: Vec<String> = shares.keys().map(|&name| name.to_owned()).collect();
        names.sort_by(|a, b| shares[&**b].total_cmp(&shares[&**a]));
        names.truncate(RULE_ROWS);
        let plot = |title: &str,
                    write: fn(f64) -> String,
                    value: fn(&OrderSummary, &RuleSummary) -> f64| {
            let mut marks = Vec::new();
            for (rank, order) in self.plotted().iter().enumerate() {
                for rule in order.rules.iter().filter(|rule| value(order, rule) > 0.0) {
                    let row = names.iter().position(|name| *name == rule.name);
                    marks.extend(row.map(|row| (rank, row, value(order, rule))));
                }
            }
            let (x, series) =
                (Axis::log(title, write, marks.iter().map(|m| m.2)), self.plotted().len());
            let mut plot = Plot::of_rows(x, &names, series.min(5));
            for (rank, row, value) in marks {
                let tip = format!("{}, {}: {}", names[row], self.label(rank), write(value));
                plot.dot(&class(rank), [value, lane(row, rank, series)], 3.5, &tip);
            }
            plot
        };
        if names.is_empty() {
            return Vec::new();
        }
        let cost =
            plot("work in a run", round, |order, rule| rule.work as f64 / order.totals.runs as f64);
        let gain = plot("steps for each scan", round_percent, |_, rule| {
            rule.steps as f64 / rule.scans as f64
        });
        vec![
            "<div class=\"break\"></div>".to_owned(),
            cost.figure("Cost by rule", "The rules that take the largest share of the work."),
            gain.figure("Yield by rule", "The same rules. One that made no step has no point."),
        ]
    }
}
