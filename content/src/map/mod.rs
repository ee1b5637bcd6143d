//! A picture of a pack's rooms.

mod drawing;
mod layout;

use std::collections::BTreeMap;

use crate::schema::Room;
use crate::{Content, Id, PackId};

/// As SVG.
pub fn draw_map(content: &Content, pack: PackId) -> String {
    drawing::draw(content, pack, &layout::lay_out(content, pack)).to_string()
}

/// The place of each room of a pack, and of each neighbour outside it: east, south and the floor.
pub fn map_cells(content: &Content, pack: PackId) -> BTreeMap<Id<Room>, [i32; 3]> {
    layout::lay_out(content, pack).cells
}
