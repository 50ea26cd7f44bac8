//! Plots as inline SVG. The page's style sheet colours them, and each mark says what it is on hover.

use std::fmt::Write;

use html_escape::encode_text;

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 340.0;
const TOP: f64 = 10.0;
const RIGHT: f64 = 30.0;
const BOTTOM: f64 = 44.0;
/// The width of a character of a label, at most.
const CHARACTER: f64 = 6.6;
/// The same for a tick's label, whose signs are wider than letters.
const TICK_CHARACTER: f64 = 8.5;
/// How many colours the style sheet has. Further series are dashed or hollow.
const COLOURS: usize = 8;

/// A scale, with its ends on round numbers.
pub(super) struct Axis {
    title: String,
    write: fn(f64) -> String,
    log: bool,
    ticks: Vec<f64>,
}

fn extent(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    let values = values.filter(|value| value.is_finite()).map(|value| (value, value));
    values.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

impl Axis {
    /// One that holds these values and zero.
    pub fn linear(
        title: &str,
        write: fn(f64) -> String,
        values: impl Iterator<Item = f64>,
    ) -> Axis {
        let (low, high) =
            extent(values.chain([0.0])).filter(|(low, high)| low < high).unwrap_or((0.0, 1.0));
        let power = 10f64.powf(((high - low) / 6.0).log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
        let step = steps.find(|step| (high - low) / step <= 6.0).unwrap_or(10.0 * power);
        let ticks = (low / step).floor() as i64..=(high / step).ceil() as i64;
        Axis {
            title: title.into(),
            write,
            log: false,
            ticks: ticks.map(|n| n as f64 * step).collect(),
        }
    }

    /// One that holds those of these values that are above zero.
    pub fn log(title: &str, write: fn(f64) -> String, values: impl Iterator<Item = f64>) -> Axis {
        let (low, high) = extent(values.map(f64::log10)).unwrap_or((0.0, 1.0));
        let (low, high) = (low.floor() as i32, high.ceil() as i32);
        let stride = (high - low) / 8 + 1;
        let ticks =
            (0..=((high - low + stride - 1) / stride).max(1)).map(|n| 10f64.powi(low + n * stride));
        Axis { title: title.into(), write, log: true, ticks: ticks.collect() }
    }

    pub fn ends(&self) -> [f64; 2] {
        [self.ticks[0], self.ticks[self.ticks.len() - 1]]
    }

    /// Where a value lies between two coordinates.
    fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        let measure = |value: f64| if self.log { value.log10() } else { value };
        let [low, high] = self.ends().map(measure);
        from + (to - from) * ((measure(value) - low) / (high - low)).clamp(0.0, 1.0)
    }
}

pub(super) fn class(series: usize) -> String {
    format!("s{}{}", series % COLOURS, if series < COLOURS { "" } else { " later" })
}

/// A plot with a scale across, and either a scale or named rows down.
pub(super) struct Plot {
    x: Axis,
    y: Option<Axis>,
    left: f64,
    height: f64,
    svg: String,
}

impl Plot {
    pub fn new(x: Axis, y: Axis) -> Plot {
        let mut plot = Plot { x, y: None, left: 62.0, height: HEIGHT, svg: String::new() };
        let (floor, right) = (HEIGHT - BOTTOM, WIDTH - RIGHT);
        for &tick in &y.ticks {
            let at = y.place(tick, floor, TOP);
            plot.rule("grid", [plot.left, at], [right, at]);
            plot.text("end", [plot.left - 7.0, at + 4.0], &(y.write)(tick));
        }
        let (middle, title) = ((floor + TOP) / 2.0, encode_text(&y.title));
        let turned = format!(r#"transform="translate(13 {middle}) rotate(-90)""#);
        let _ = write!(plot.svg, r#"<text class="middle title" {turned}>{title}</text>"#);
        Plot { y: Some(y), ..plot }.with_scale()
    }

    /// One with a row for each name, tall enough for so many marks. A row's own `y` is its rank.
    pub fn of_rows(x: Axis, names: &[String], marks: usize) -> Plot {
        let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let pitch = (10.0 + 5.0 * marks as f64).max(20.0);
        let (left, height) = (14.0 + CHARACTER * longest as f64, pitch * names.len() as f64);
        let mut plot = Plot { x, y: None, left, height: TOP + height + BOTTOM, svg: String::new() };
        for (rank, name) in names.iter().enumerate() {
            let top = TOP + pitch * rank as f64;
            if rank % 2 == 0 {
                let size = format!(r#"width="{}" height="{pitch}""#, WIDTH - RIGHT);
                let _ = write!(plot.svg, r#"<rect class="stripe" y="{top}" {size}/>"#);
            }
            plot.text("end", [left - 9.0, top + pitch / 2.0 + 4.0], name);
        }
        let ticks = vec![names.len() as f64 - 0.5, -0.5];
        let y = Axis { title: String::new(), write: |_| String::new(), log: false, ticks };
        Plot { y: Some(y), ..plot }.with_scale()
    }

    fn with_scale(mut self) -> Plot {
        let floor = self.height - BOTTOM;
        let ticks = self.x.ticks.clone();
        let labels: Vec<String> = ticks.iter().map(|&tick| (self.x.write)(tick)).collect();
        // Where labels would touch, only every so many ticks have one, counted from zero.
        let widest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
        let pitch = (WIDTH - RIGHT - self.left) / (ticks.len() - 1) as f64;
        let stride = (TICK_CHARACTER * (widest + 1) as f64 / pitch).ceil().max(1.0) as usize;
        let zero = ticks.iter().position(|&tick| tick == 0.0).unwrap_or(0);
        for (rank, (tick, label)) in ticks.into_iter().zip(labels).enumerate() {
            let at = self.x.place(tick, self.left, WIDTH - RIGHT);
            self.rule(if tick == 0.0 { "axis" } else { "grid" }, [at, TOP], [at, floor]);
            if rank.abs_diff(zero).is_multiple_of(stride) {
                self.text("middle", [at, floor + 16.0], &label);
            }
        }
        self.rule("axis", [self.left, floor], [WIDTH - RIGHT, floor]);
        let (middle, title) = ((self.left + WIDTH - RIGHT) / 2.0, self.x.title.clone());
        self.text("middle title", [middle, floor + 36.0], &title);
        self
    }

    fn rule(&mut self, class: &str, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) {
        let _ = write!(self.svg, r#"<path class="{class}" d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}"/>"#);
    }

    fn text(&mut self, class: &str, [x, y]: [f64; 2], text: &str) {
        let text = encode_text(text);
        let _ = write!(self.svg, r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{text}</text>"#);
    }

    fn at(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let y = self.y.as_ref().map_or(0.0, |axis| axis.place(y, self.height - BOTTOM, TOP));
        [self.x.place(x, self.left, WIDTH - RIGHT), y]
    }

    pub fn line(&mut self, class: &str, points: &[[f64; 2]], tip: &str) {
        let points = points.iter().map(|&point| self.at(point));
        let points: Vec<String> = points.map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        let (points, tip) = (points.join(" "), encode_text(tip));
        let _ = write!(
            self.svg,
            r#"<polyline class="{class}" points="{points}"><title>{tip}</title></polyline>"#
        );
    }

    pub fn dot(&mut self, class: &str, point: [f64; 2], radius: f64, tip: &str) {
        let ([x, y], tip) = (self.at(point), encode_text(tip));
        let place = format!(r#"cx="{x:.1}" cy="{y:.1}" r="{radius}""#);
        let _ =
            write!(self.svg, r#"<circle class="{class}" {place}><title>{tip}</title></circle>"#);
    }

    pub fn figure(self, title: &str, caption: &str) -> String {
        let (Plot { height, svg, .. }, caption) = (self, encode_text(caption));
        let label = html_escape::encode_double_quoted_attribute(title);
        format!(
            "<figure><h3>{}</h3><svg viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" \
             aria-label=\"{label}\">{svg}</svg><figcaption>{caption}</figcaption></figure>\n",
            encode_text(title)
        )
    }
}
