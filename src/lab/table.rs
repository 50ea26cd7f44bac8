//! The parts of a report, which are set as text or as HTML, and the numbers in them.

use std::fmt;

use html_escape::encode_text;

use crate::columns::aligned;
use crate::parse::printable;

/// The longest text that the page keeps on one line.
const UNBROKEN: usize = 24;

/// A heading, a few words, and then a table or some commands.
#[derive(Default)]
pub(super) struct Section {
    title: String,
    notes: Vec<String>,
    /// Whether each column is of words, and so is set to the left.
    wordy: Vec<bool>,
    /// The names of the columns, then the rows.
    rows: Vec<Vec<String>>,
    /// Each with a line that leads up to it.
    commands: Vec<(String, String)>,
}

impl Section {
    /// The names of the columns are parted by `|`. A column of words has `<` before its name.
    pub fn new(title: impl Into<String>, columns: &str) -> Section {
        let wordy = columns.split('|').map(|name| name.starts_with('<')).collect();
        let names = columns.split('|').map(|name| name.replace('<', "")).collect();
        Section { title: title.into(), wordy, rows: vec![names], ..Section::default() }
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().map(|cell| printable(&cell)).collect());
    }

    pub fn command(&mut self, lead: String, command: String) {
        self.commands.push((printable(&lead), printable(&command)));
    }

    pub fn is_empty(&self) -> bool {
        self.rows.len() < 2
    }

    pub fn html(&self) -> String {
        let mut html = format!("<section><h2>{}</h2>\n", encode_text(&self.title));
        html.extend(self.notes.iter().map(|note| format!("<p>{}</p>\n", encode_text(note))));
        if !self.is_empty() {
            html += "<div class=\"scroll\"><table>\n";
            for (rank, line) in self.rows.iter().enumerate() {
                let tag = if rank == 0 { "th" } else { "td" };
                let cells = line.iter().zip(&self.wordy).map(|(text, &left)| {
                    let class = match (left, text.chars().count() > UNBROKEN) {
                        (true, true) => " class=\"words long\"",
                        (true, false) => " class=\"words\"",
                        (false, _) => "",
                    };
                    format!("<{tag}{class}>{}</{tag}>", encode_text(text))
                });
                let row = format!("<tr>{}</tr>", cells.collect::<String>());
                html += &if rank == 0 { format!("<thead>{row}</thead>\n") } else { row + "\n" };
            }
            html += "</table></div>\n";
        }
        for (lead, command) in &self.commands {
            html += &format!("<p>{}</p><pre>{}</pre>\n", encode_text(lead), encode_text(command));
        }
        html + "</section>\n"
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", printable(&self.title))?;
        if !self.is_empty() {
            let lines = aligned(&self.rows, |column| self.wordy[column]);
            lines.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "  {}", printable(note)))?;
        self.commands.iter().try_for_each(|(lead, command)| writeln!(f, "  {lead}\n    {command}"))
    }
}

/// Three digits of a number.
fn digits(value: f64) -> String {
    let decimals = [99.95, 9.995].iter().filter(|&&bound| value.abs() < bound).count();
    match value.abs() {
        0.0 => "0".to_owned(),
        ..0.095 => format!("{value:.*}", (1.0 - value.abs().log10().floor()).min(6.0) as usize),
        _ => format!("{value:.decimals$}"),
    }
}

fn scaled(mut value: f64, units: &[&str]) -> String {
    let mut units = units.iter().peekable();
    while let Some(unit) = units.next() {
        if value.abs() < 999.5 || units.peek().is_none() {
            return digits(value) + unit;
        }
        value /= 1000.0;
    }
    digits(value)
}

/// `12.3k`
pub(super) fn amount(value: f64) -> String {
    scaled(value, &["", "k", "M", "G", "T"])
}

/// A whole number, exact if it is short.
pub(super) fn count(value: u64) -> String {
    if value < 100_000 { value.to_string() } else { amount(value as f64) }
}

pub(super) fn duration(nanos: f64) -> String {
    scaled(nanos, &[" ns", " µs", " ms", " s"])
}

pub(super) fn percent(share: f64) -> String {
    match share.abs() {
        0.0 => "0%".to_owned(),
        ..0.001 => format!("{:.2}%", share * 100.0),
        ..10.0 => format!("{:.1}%", share * 100.0),
        size if size.is_finite() => format!("{share:.0}×"),
        _ => "-".to_owned(),
    }
}

/// With a plus sign where it is above zero.
pub(super) fn signed(value: f64, write: impl Fn(f64) -> String) -> String {
    format!("{}{}", if value > 0.0 && value.is_finite() { "+" } else { "" }, write(value))
}

/// The start and the end of a long text.
pub(super) fn shortened(text: &str, most: usize) -> String {
    let chars: Vec<char> = text.chars().collect();
    if chars.len() <= most {
        return text.to_owned();
    }
    chars[..most / 2].iter().chain(&['…']).chain(&chars[chars.len() - (most - 1) / 2..]).collect()
}
