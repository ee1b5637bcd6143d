//! A screen: a grid of cells that is redrawn in place.

use crate::render;
use crate::{Style, Text};

/// Only printable ASCII, so that every terminal agrees on its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Cell {
    glyph: u8,
    pub style: Style,
}

impl Cell {
    pub const BLANK: Cell = Cell { glyph: b' ', style: Style::PLAIN };

    pub fn new(glyph: u8, style: Style) -> Cell {
        match glyph {
            b' ' => Cell::BLANK,
            b'!'..=b'~' => Cell { glyph, style },
            _ => Cell { glyph: b'?', style },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Screen {
    width: usize,
    cells: Vec<Cell>,
    /// Column and row, from 0.
    pub cursor: (usize, usize),
}

impl Screen {
    pub fn new(width: usize, height: usize) -> Screen {
        Screen { width: width.max(1), cells: vec![Cell::BLANK; width.max(1) * height], cursor: (0, 0) }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.cells.len() / self.width)
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Cell]> + ExactSizeIterator {
        self.cells.chunks(self.width)
    }

    /// What falls outside is left out.
    pub fn put(&mut self, x: usize, y: usize, cell: Cell) {
        if let Some(place) =
            self.cells.get_mut(y.saturating_mul(self.width).saturating_add(x)).filter(|_| x < self.width)
        {
            *place = cell;
        }
    }

    /// Replaces a whole row, and returns the column after the text.
    pub fn write_row(&mut self, y: usize, text: &Text) -> usize {
        let text = render::to_ascii(text);
        let runs = text.runs(0..text.as_str().trim_end_matches('\n').len());
        let mut cells =
            runs.flat_map(|(style, run)| run.bytes().map(move |glyph| Cell::new(glyph, style))).fuse();
        (0..self.width).for_each(|x| self.put(x, y, cells.next().unwrap_or(Cell::BLANK)));
        text.as_str().trim_end_matches('\n').len().min(self.width - 1)
    }
}

/// What a client with a pointer or a small display needs to know of a screen, beside its cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Controls {
    /// The command that a tap sends, before the cell's column and row.
    pub tap: Option<String>,
    /// How many columns apart the map's squares are drawn.
    pub stride: Option<u8>,
    /// The column from which the cells are writing, and not the map.
    pub legend: Option<u16>,
    pub buttons: Vec<Button>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Button {
    pub label: String,
    /// It has this or a `key`, and not both.
    pub command: Option<String>,
    pub key: Option<String>,
}

/// Cells as text, without the blanks at their end.
pub fn text_of(cells: &[Cell]) -> Text {
    let end = cells.iter().rposition(|&cell| cell != Cell::BLANK).map_or(0, |last| last + 1);
    let mut text = Text::new();
    for run in cells[..end].chunk_by(|one, other| one.style == other.style) {
        text.push_styled(run[0].style, &run.iter().map(|cell| char::from(cell.glyph)).collect::<String>());
    }
    text
}
