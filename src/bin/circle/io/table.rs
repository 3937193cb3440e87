//! Lines up the columns of a table.

use unicode_width::UnicodeWidthStr;

/// Pads each cell to the width of its column. The first `left` columns are aligned to the left.
pub fn align(rows: &mut [Vec<String>], left: usize) {
    for column in 0..rows[0].len() {
        let widest = rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        for cell in rows.iter_mut().map(|row| &mut row[column]) {
            let spaces = " ".repeat(widest - cell.width());
            cell.insert_str(if column < left { cell.len() } else { 0 }, &spaces);
        }
    }
}
