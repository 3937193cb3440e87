//! Lines up the columns of a table.

use unicode_width::UnicodeWidthStr;

/// Pads each cell to the width of its column. The first `left` columns are aligned to the left. There
/// the last cell of a row needs no padding, and may run on under later columns.
pub fn align(rows: &mut [Vec<String>], left: usize) {
    for column in 0..rows.iter().map(Vec::len).max().unwrap_or(0) {
        let padded = rows.iter_mut().filter(|row| row.len() > column + usize::from(column < left));
        let cells: Vec<_> = padded.map(|row| &mut row[column]).collect();
        let widest = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        for cell in cells {
            let spaces = " ".repeat(widest - cell.width());
            cell.insert_str(if column < left { cell.len() } else { 0 }, &spaces);
        }
    }
}
