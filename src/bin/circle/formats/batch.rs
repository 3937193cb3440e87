//! Reads a file of Survivor questions, one on each line, as a judge or a spreadsheet gives it.

use std::cmp::Reverse;
use std::io;

use itertools::Itertools;

use super::table::{self, Fault, TOP_ROWS, plain};
use crate::io::count::{self, FROM_0, plural};
use crate::io::escape::excerpt;
use crate::io::input::{self, CELL_SEPARATORS, Input, is_blank, separates_words};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Column {
    N,
    K,
    Round,
    Player,
    Start,
}

impl Column {
    const ALL: [Self; 5] = [Self::N, Self::K, Self::Round, Self::Player, Self::Start];

    pub fn name(self) -> &'static str {
        ["n", "k", "round", "player", "start"][self as usize]
    }

    fn named(heading: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|column| column.name() == plain(heading))
    }
}

pub struct Questions {
    pub columns: Vec<Column>,
    /// This is the number of the header's line, or of the first.
    pub first_line: u64,
    /// These sentences say what was not read, so that nothing is left out silently.
    pub notes: Vec<String>,
    /// For each row, this holds the number of its line and then its cells.
    numbers: Vec<u64>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: u64,
    columns: &'a [Column],
    cells: &'a [u64],
}

impl Questions {
    /// The `usual` columns hold unless a header names others. Players are numbered from `first_number`.
    pub fn read(input: &mut Input, usual: Vec<Column>, first_number: u64) -> input::Result<Self> {
        let mut file = input.whole_file()?;
        // A person who types `1,500` means one number, where a file has two cells.
        if input.is_typed() {
            let as_cell = |word: &str| {
                if count::has_commas(word) { word.replace(',', "") } else { word.to_owned() }
            };
            file =
                file.lines().map(|line| line.split_whitespace().map(as_cell).join(" ")).join("\n");
        }
        let mut questions =
            Self { columns: usual, first_line: 1, notes: Vec::new(), numbers: Vec::new() };
        questions
            .read_rows(&file, first_number)
            .map_err(|(line, fault)| input.mistake_at(line, fault))?;
        Ok(questions)
    }

    fn read_rows(&mut self, file: &str, first_number: u64) -> Result<(), Fault> {
        table::check_size(file)?;
        let (separator, header) = layout(file, &self.columns);
        if let Some(header) = &header {
            (self.first_line, self.columns) = (header.line, header.columns()?);
            let ignored = header.other_headings().map(|heading| excerpt(heading, 0)).join(", ");
            if !ignored.is_empty() {
                self.notes.push(format!("These columns are ignored: {ignored}."));
            }
        }
        let mut promised = None;
        let header_line = header.as_ref().map_or(0, |header| header.line);
        let has_label =
            |row: &table::Row<'_>| header.as_ref().is_some_and(|header| header.sees_label(row));
        let mut rows = table::rows(file, 0, separator)
            .filter(|row| !row.text.starts_with("sep=") && row.line != header_line)
            .filter(|row| {
                row.has_words()
                    || has_label(row)
                    || row.check_formulas().and(row.check_quotes()).is_err()
            })
            .peekable();
        while let Some(row) = rows.next() {
            row.check_quotes()?;
            let words = match has_label(&row) {
                true => row.text.split(separates_words).filter(|word| !word.is_empty()).collect(),
                false => row.words().collect_vec(),
            };
            let next = rows.peek();
            let (is_above, is_last) = (row.line < header_line, next.is_none());
            let is_at_top = self.numbers.is_empty() && promised.is_none();
            let indent =
                |row: &table::Row<'_>| row.cells.iter().position(|cell| !cell.trim().is_empty());
            // In `,3` the number is a K without its N, so it counts no rows.
            let could_count_rows = || match header {
                Some(_) => is_above || (self.columns.len() > 1 && row.cells.len() == 1),
                None => {
                    self.columns.len() > 1 && next.is_none_or(|next| indent(&row) <= indent(next))
                }
            };
            match words.iter().exactly_one().ok().and_then(|word| number(word)) {
                Some(count) if is_at_top && could_count_rows() && !words[0].contains(',') => {
                    promised = Some((row.line, count))
                }
                Some(_) if is_above => return Err(row.fault("found a number above the header")),
                _ if is_above || (is_last && self.is_end_mark(&words, first_number)) => {}
                _ if is_last && header.is_some() && row.is_total() => {
                    self.notes.push(format!("Line {} is a total, and is no question.", row.line));
                }
                _ => self.push(&row, words, header.as_ref())?,
            }
        }
        let found = self.len() as u64;
        let Some((line, rows)) = promised.filter(|&(_, rows)| rows != found) else { return Ok(()) };
        let rows = plural(rows, "row");
        Err((line, format!("found one number, which would announce {rows}; the file has {found}")))
    }

    /// Judges end a file with a row of zeros. That row is a question only if it can name players.
    fn is_end_mark(&self, words: &[&str], first_number: u64) -> bool {
        let names_players =
            self.columns.iter().all(|column| matches!(column, Column::Player | Column::Start));
        let is_question = names_players && first_number == 0 && words.len() == self.columns.len();
        !words.is_empty() && words.iter().all(|word| number(word) == Some(0)) && !is_question
    }

    pub fn len(&self) -> usize {
        self.numbers.len() / (self.columns.len() + 1)
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        let numbers = &self.numbers[index * (self.columns.len() + 1)..][..=self.columns.len()];
        Row { line: numbers[0], columns: &self.columns, cells: &numbers[1..] }
    }

    fn push(
        &mut self,
        row: &table::Row<'_>,
        words: Vec<&str>,
        header: Option<&Header>,
    ) -> Result<(), Fault> {
        row.check_formulas()?;
        let by_place = header.map(|header| header.cells(row, &words)).transpose()?.flatten();
        let words = by_place.unwrap_or(words);
        let is_first = self.numbers.is_empty() && header.is_none();
        let room = self.numbers.try_reserve(words.len() + 1);
        room.map_err(|error| row.fault(io::Error::from(error)))?;
        self.numbers.push(row.line);
        for word in &words {
            self.numbers.push(count::parse(word, FROM_0).map_err(|expected| {
                let expected = match is_first && word.starts_with(char::is_alphabetic) {
                    true => "expected numbers, or a header with n and k".to_owned(),
                    false => expected.to_string(),
                };
                row.fault(format!("found \"{}\"; {expected}", excerpt(word, 0)))
            })?);
        }
        if words.len() == self.columns.len() {
            return Ok(());
        }
        let expected = match &self.columns.iter().map(|column| column.name()).collect_vec()[..] {
            [] => "a header, as the flags give both n and k".to_owned(),
            [only] => (*only).to_owned(),
            [others @ .., last] => format!("{} and {last}", others.join(", ")),
        };
        let empty = self.columns.iter().zip(&row.cells).find(|(_, cell)| cell.trim().is_empty());
        let cause = match empty.filter(|_| row.cells.len() == self.columns.len()) {
            _ if !self.columns.is_empty() && words.len() > self.columns.len() => {
                ", with no comma or space inside a number".to_owned()
            }
            Some((column, _)) => format!(", but {} is empty", column.name().to_uppercase()),
            None => String::new(),
        };
        let found = plural(words.len() as u64, "number");
        Err(row.fault(format!("found {found}; expected {expected}{cause}")))
    }
}

impl Row<'_> {
    pub fn get(self, column: Column) -> Option<u64> {
        self.columns.iter().position(|&other| other == column).map(|place| self.cells[place])
    }
}

fn number(word: &str) -> Option<u64> {
    count::parse(word, FROM_0).ok()
}

struct Header {
    line: u64,
    headings: Vec<String>,
    /// If this is not set, spaces separate the headings.
    has_cells: bool,
}

impl Header {
    fn read(row: &table::Row<'_>, usual: &[Column]) -> Option<Self> {
        let has_cells = row.cells.len() > 1;
        let all = row.text.trim_start_matches(|c| c == '#' || is_blank(c)).split(separates_words);
        let headings = match has_cells && !row.is_comment() {
            true => row
                .cells
                .iter()
                .take_while(|cell| cell.trim() == "#" || !input::is_comment(cell))
                .map(|cell| cell.split(" #").next().unwrap_or(cell).trim().to_owned())
                .collect(),
            false => all
                .filter(|word| !word.is_empty())
                .take_while(|word| !word.starts_with('#'))
                .map(str::to_owned)
                .collect(),
        };
        let header = Self { line: row.line, headings, has_cells };
        let named = header.named().collect_vec();
        let has_usual = usual.iter().all(|column| named.contains(column));
        let has_others = header.other_headings().next().is_some();
        // A comment is a header only if it can be nothing else.
        let is_header =
            if row.is_comment() { has_usual && !has_others } else { has_usual || !has_others };
        (is_header && !named.is_empty()).then_some(header)
    }

    fn named(&self) -> impl Iterator<Item = Column> {
        self.headings.iter().filter_map(|heading| Column::named(heading))
    }

    fn other_headings(&self) -> impl Iterator<Item = &str> {
        self.headings
            .iter()
            .map(String::as_str)
            .filter(|heading| !plain(heading).is_empty() && Column::named(heading).is_none())
    }

    /// Tells whether `row` is a question below this header, whose label starts with `#`.
    fn sees_label(&self, row: &table::Row<'_>) -> bool {
        if !row.cell(0).starts_with('#') || row.line < self.line {
            return false;
        }
        let named = self.headings.iter().positions(|heading| Column::named(heading).is_some());
        let (width, named) = (self.headings.len(), named.collect_vec());
        let words = row.text.split_whitespace().join(" ");
        match self.has_cells {
            true => row.has_label(width, &named),
            false => table::rows(&words, 0, ' ').any(|row| row.has_label(width, &named)),
        }
    }

    fn columns(&self) -> Result<Vec<Column>, Fault> {
        match self.named().duplicates().next() {
            Some(column) => Err((self.line, format!("the header has {} twice", column.name()))),
            None => Ok(self.named().collect()),
        }
    }

    /// Picks a row's cells by their places, if it has cells that are to be ignored.
    fn cells<'a>(
        &self,
        row: &'a table::Row<'_>,
        words: &[&'a str],
    ) -> Result<Option<Vec<&'a str>>, Fault> {
        // A column of row numbers often has an empty heading.
        let is_unnamed =
            |(place, heading): (usize, &String)| heading.is_empty() && !row.cell(place).is_empty();
        let has_unnamed = row.cells.len() == self.headings.len()
            && words.len() > self.named().count()
            && self.headings.iter().enumerate().any(is_unnamed);
        if self.other_headings().next().is_none() && !has_unnamed {
            return Ok(None);
        } else if self.has_cells {
            row.check_width(self.headings.len())?;
        } else if words.len() != self.headings.len() {
            let (found, width) = (plural(words.len() as u64, "word"), self.headings.len());
            return Err(row.fault(format!("found {found}; expected {width}, one for each heading")));
        }
        let cell = |(place, heading): (usize, &String)| {
            let name = Column::named(heading)?.name();
            Some(match if self.has_cells { row.cell(place) } else { words[place] } {
                "" => {
                    Err(row.fault(format!("{} is empty; expected a number", name.to_uppercase())))
                }
                cell => Ok(cell),
            })
        };
        self.headings.iter().enumerate().filter_map(cell).try_collect().map(Some)
    }
}

/// Finds the separator that cuts the top rows best, and the header among them.
fn layout(file: &str, usual: &[Column]) -> (char, Option<Header>) {
    let with = |separator| {
        let (mut headers, mut data) = (Vec::new(), Vec::new());
        let is_question = |row: &table::Row<'_>| {
            row.words().count() > 1 && row.words().all(|word| number(word).is_some())
        };
        for row in table::rows(file, 0, separator) {
            let may_be_header =
                if row.is_comment() { data.is_empty() } else { !data.iter().any(is_question) };
            let header = Header::read(&row, usual).filter(|_| may_be_header);
            headers.extend(header.map(|header| (!row.is_comment(), header)));
            data.extend(row.has_words().then_some(row));
            if data.len() >= TOP_ROWS {
                break;
            }
        }
        headers.retain(|(is_plain, header)| {
            *is_plain || data.iter().any(|row| row.words().count() == header.headings.len())
        });
        let rank = |(is_plain, header): &(bool, Header)| {
            let (named, others) = (header.named().count(), header.other_headings().count());
            (*is_plain, named, Reverse(others), header.has_cells, Reverse(header.line))
        };
        let header = headers.into_iter().max_by_key(rank);
        let cut_rows = data.iter().filter(|row| row.filled().count() > 1).count();
        ((header.as_ref().map(rank), cut_rows), separator, header)
    };
    // If nothing tells them apart, a comma is the likeliest separator, unless a tab or `;` cuts the rows too.
    let layouts = CELL_SEPARATORS.map(with).into_iter().max_set_by_key(|&(rank, ..)| rank);
    let ((_, cut_rows), ..) = layouts[0];
    let best = if cut_rows > 0 { layouts.into_iter().next() } else { layouts.into_iter().last() };
    best.map_or((',', None), |(_, separator, header)| (separator, header.map(|(_, header)| header)))
}
