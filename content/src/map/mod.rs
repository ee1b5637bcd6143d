//! A picture of a pack's rooms.

mod drawing;
mod layout;

use crate::{Content, PackId};

/// As SVG.
pub fn draw_map(content: &Content, pack: PackId) -> String {
    drawing::draw(content, pack, &layout::lay_out(content, pack)).to_string()
}
