//! The picture of a layout: a panel for each floor, a box for each room, and a line for each way.

use std::collections::BTreeMap;

use svg::node::element::{Circle, Element, Group, Line, Polygon, Rectangle, Style, Text, Title};
use svg::{Document, Node};

use super::layout::{Layout, step_of};
use crate::schema::{Direction, Exit, Room};
use crate::{Content, Id, PackId};

type Point = [f32; 2];

const PITCH: Point = [190.0, 120.0];
const BOX: Point = [128.0, 68.0];
const MARGIN: f32 = 24.0;
const HEADING_HEIGHT: f32 = 40.0;
const LEGEND: [&str; 2] = [
    "Circle: a door, red if locked. Arrow: one way. Dashed line: a hidden way. ▲ ▼ and a number: stairs to the room with that number.",
    "Grey room: dark. Green: safe. Dashed room: in another pack. A line is labelled where it does not run in its own direction.",
];
const STYLE: &str = "text{font:12px sans-serif;fill:#222;text-anchor:middle} .heading{font:bold 16px sans-serif;text-anchor:start} \
    .legend{text-anchor:start;fill:#555} .id{font-size:9px;fill:#666} .way{font-size:10px;fill:#1a4f9c} .stairs{font:bold 11px sans-serif;fill:#1a4f9c} \
    rect{fill:#fff8e7;stroke:#555} .paper{fill:#fff;stroke:none} .dark{fill:#d5d5dd} .safe{fill:#e2f3df} .foreign{fill:#fff;stroke-dasharray:4 3} \
    line{stroke:#555;stroke-width:2} .hidden{stroke-dasharray:5 4} polygon{fill:#555} circle{fill:#fff;stroke:#222;stroke-width:2} .locked{fill:#d33}";

struct Canvas<'a> {
    content: &'a Content,
    pack: PackId,
    layout: &'a Layout,
    centres: BTreeMap<Id<Room>, Point>,
    /// Each pair of rooms with stairs between them has a number.
    stairs: BTreeMap<[Id<Room>; 2], usize>,
    ways: Group,
    rooms: Group,
    labels: Group,
}

fn text(words: &str, [x, y]: Point, class: &str) -> Text {
    Text::new(words).set("x", x).set("y", y).set("class", class)
}

pub(super) fn draw(content: &Content, pack: PackId, layout: &Layout) -> Document {
    let centres = BTreeMap::new();
    let stairs = BTreeMap::new();
    let ways = Group::new();
    let rooms = Group::new();
    let labels = Group::new();
    let mut canvas = Canvas { content, pack, layout, centres, stairs, ways, rooms, labels };
    let [width, height] = canvas.place_floors();
    layout.cells.keys().for_each(|&room| canvas.draw_room(room));
    for (line, row) in LEGEND.iter().zip(0u8..) {
        canvas.labels.append(text(line, [MARGIN, height + f32::from(row) * 16.0], "legend"));
    }
    let (width, height) = (width.max(860.0), height + 40.0);
    let paper = Rectangle::new().set("width", width).set("height", height).set("class", "paper");
    let document =
        Document::new().set("viewBox", (0, 0, width, height)).set("width", width).set("height", height);
    document.add(Style::new(STYLE)).add(paper).add(canvas.ways).add(canvas.rooms).add(canvas.labels)
}

impl Canvas<'_> {
    /// Stacks the floors, highest first, and returns the size that they take.
    fn place_floors(&mut self) -> Point {
        let mut floors: BTreeMap<i32, Vec<_>> = BTreeMap::new();
        self.layout
            .cells
            .iter()
            .for_each(|(&room, &[x, y, floor])| floors.entry(-floor).or_default().push((room, x, y)));
        let manifest = &self.content.packs[self.pack].manifest;
        let title = manifest.title.as_ref().unwrap_or(&manifest.name);
        let mut width = 0.0_f32;
        let mut top = MARGIN;
        for (depth, rooms) in &floors {
            let heading = if floors.len() > 1 { format!("{title}, floor {}", -depth) } else { title.clone() };
            self.labels.append(text(&heading, [MARGIN, top + 12.0], "heading"));
            let west = rooms.iter().map(|it| it.1).min().unwrap_or(0);
            let north = rooms.iter().map(|it| it.2).min().unwrap_or(0);
            let corner = [MARGIN + BOX[0] / 2.0, top + HEADING_HEIGHT + BOX[1] / 2.0];
            for &(room, x, y) in rooms {
                let centre =
                    [corner[0] + (x - west) as f32 * PITCH[0], corner[1] + (y - north) as f32 * PITCH[1]];
                width = width.max(centre[0] + BOX[0] / 2.0 + MARGIN);
                top = top.max(centre[1] + BOX[1] / 2.0 + 2.0 * MARGIN);
                self.centres.insert(room, centre);
            }
        }
        [width, top]
    }

    fn draw_room(&mut self, id: Id<Room>) {
        let rooms = &self.content.rooms;
        let pack = self.pack;
        let (room, [x, y], is_own) = (&rooms[id], self.centres[&id], rooms.pack(id) == self.pack);
        let class = [(!is_own, "foreign"), (room.light <= 0, "dark"), (room.safe, "safe")]
            .iter()
            .find(|it| it.0)
            .map_or("plain", |it| it.1);
        let outline = Rectangle::new()
            .set("x", x - BOX[0] / 2.0)
            .set("y", y - BOX[1] / 2.0)
            .set("width", BOX[0])
            .set("height", BOX[1]);
        let name = magesoul_protocol::Text::from(room.name.as_str());
        self.rooms.append(outline.set("rx", 8).set("class", class).add(Title::new(name.as_str())));
        let rows: Vec<_> = magesoul_protocol::wrap::rows(name.as_str(), 17).take(3).collect();
        for (row, number) in rows.iter().zip(0u8..) {
            let down = (f32::from(number) - rows.len() as f32 / 2.0) * 14.0 + 5.0;
            self.labels.append(text(&name.as_str()[row.clone()], [x, y + down], "name"));
        }
        self.labels.append(text(
            if is_own { rooms.bare_name(id) } else { rooms.name(id) },
            [x, y + BOX[1] / 2.0 - 6.0],
            "id",
        ));
        let mut stairs = [0.0; 2];
        for (direction, exit) in
            room.exits.iter().filter(|(_, exit)| exit.to != id && (is_own || rooms.pack(exit.to) == pack))
        {
            match self.layout.cells.get(&exit.to).map(|cell| cell[2] - self.layout.cells[&id][2]) {
                Some(0) => self.draw_way(id, direction, exit),
                Some(rise) => self.draw_stairs(id, exit, rise > 0, &mut stairs[usize::from(rise > 0)]),
                None => {}
            }
        }
    }

    fn is_one_way(&self, from: Id<Room>, exit: &Exit) -> bool {
        self.content.rooms[exit.to].exits.values().all(|back| back.to != from)
    }

    fn draw_door(&mut self, exit: &Exit, [x, y]: Point) {
        if let Some(door) = exit.door.map(|door| &self.content.doors[door]) {
            let circle = Circle::new()
                .set("cx", x)
                .set("cy", y)
                .set("r", 6)
                .set("class", if door.locked { "locked" } else { "door" });
            self.labels
                .append(circle.add(Title::new(magesoul_protocol::Text::from(door.name.as_str()).as_str())));
        }
    }

    /// `used` is how much of that edge of the box other stairs have taken.
    fn draw_stairs(&mut self, from: Id<Room>, exit: &Exit, up: bool, used: &mut f32) {
        let (next, [x, y]) = (self.stairs.len() + 1, self.centres[&from]);
        let number = *self.stairs.entry([from.min(exit.to), from.max(exit.to)]).or_insert(next);
        let notes = [(self.is_one_way(from, exit), " one way"), (exit.hidden, " hidden")]
            .map(|(holds, note)| if holds { note } else { "" })
            .concat();
        let at = [x + 34.0 + *used, y + if up { -BOX[1] / 2.0 - 4.0 } else { BOX[1] / 2.0 + 13.0 }];
        self.labels.append(text(&format!("{}{number}{notes}", if up { '▲' } else { '▼' }), at, "stairs"));
        self.draw_door(exit, [at[0] + 20.0 + 3.5 * notes.len() as f32, at[1] - 4.0]);
        *used -= 66.0;
        if self.is_one_way(from, exit) {
            let [x, y] = self.centres[&exit.to];
            let landing = [x - 34.0, y + if up { BOX[1] / 2.0 + 13.0 } else { -BOX[1] / 2.0 - 4.0 }];
            self.labels.append(text(&format!("{number} ends"), landing, "stairs"));
        }
    }

    fn draw_way(&mut self, from: Id<Room>, direction: &Direction, exit: &Exit) {
        let ([x, y], [to_x, to_y]) = (self.centres[&from], self.centres[&exit.to]);
        let across = to_x - x;
        let down = to_y - y;
        // The share of the way that lies inside each box.
        let inside = (BOX[0] / 2.0 / across.abs()).min(BOX[1] / 2.0 / down.abs());
        let length = across.hypot(down);
        let at = |share: f32| [x + across * share, y + down * share];
        let one_way = self.is_one_way(from, exit);
        let end = at(if one_way { 1.0 - inside } else { 0.5 });
        let line = Line::new().set("x1", x).set("y1", y).set("x2", end[0]).set("y2", end[1]);
        self.ways.append(line.set("class", if exit.hidden { "hidden" } else { "seen" }));
        if one_way {
            let base = at(1.0 - inside - 14.0 / length);
            let side = [-down / length * 6.0, across / length * 6.0];
            let corners =
                [end, [base[0] + side[0], base[1] + side[1]], [base[0] - side[0], base[1] - side[1]]];
            self.ways.append::<Element>(Polygon::new().set("points", corners.concat()).into());
        }
        self.draw_door(exit, at(0.5));
        let here = self.layout.cells[&from];
        let there = self.layout.cells[&exit.to];
        if step_of(self.content, direction) != Some([0, 1, 2].map(|axis| (there[axis] - here[axis]).signum()))
        {
            let [x, y] = at(inside + 16.0 / length);
            let clear = if down == 0.0 {
                [across.signum() * 12.0, across.signum() * -10.0 + 3.0]
            } else {
                [down.signum() * 20.0, 3.0]
            };
            self.labels.append(text(direction.as_str(), [x + clear[0], y + clear[1]], "way"));
        }
    }
}
