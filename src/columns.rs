//! Tables as plain text.

/// The lines of a table, with each column as wide as its widest cell. The columns that are not set
/// to the left are set to the right.
pub(crate) fn aligned(rows: &[Vec<String>], is_left: impl Fn(usize) -> bool) -> Vec<String> {
    let width = |column| {
        rows.iter().filter_map(|row| row.get(column)).map(|it: &String| it.chars().count()).max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).enumerate().map(|(column, (text, &width))| {
                match is_left(column) {
                    true => format!("{text:width$}  "),
                    false => format!("{text:>width$}  "),
                }
            });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
