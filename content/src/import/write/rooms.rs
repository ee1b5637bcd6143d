//! Rooms, with their exits, doors and shops.

use indexmap::IndexMap;

use super::page::{self, Inline, Page};
use super::{Writer, reset_of, text_or};
use crate::import::model::{Area, Exit, Room};
use crate::import::scripts::Owner;
use crate::import::stock::Counter;
use crate::import::text;
use crate::import::ways::{Door, ways_back};

impl Writer<'_> {
    pub(super) fn room(&mut self, page: &mut Page, area: &Area, room: &Room) {
        let world = self.world;
        let vnum = room.head.vnum;
        let codes = area.codes(room.dialect);
        let id = world.rooms.get(vnum).unwrap_or_default();
        let mut flags = room.flags.clone();
        page.heading(format_args!("[rooms.{id}] # {vnum}"));
        let name = text::plain(&room.name, codes);
        page.text("name", if name.is_empty() { "A nameless place" } else { &name });
        text_or(page, &[&text::prose(&room.text, codes)]);
        page.field("light", flags.take("dark").then_some(0));
        page.flag("outdoors", !flags.take("indoors") && !room.is_inside);
        page.flag("safe", flags.take("safe"));
        page.flag("no_teleport", flags.take("no_recall") | flags.has("no_magic"));
        let is_trap = flags.take("death");
        page.flag("no_wander", flags.take("no_mobiles") || is_trap || self.ways.borders.contains(&vnum));
        let is_entrance = self.ways.entrance == Some(vnum);
        let is_cut_off = is_entrance && self.attached.is_none() && !self.is_game;
        page.flag("isolated", self.ways.islands.contains(&vnum) || is_cut_off);
        page.list("services", super::game::SERVICES.into_iter().filter(|_| is_entrance && self.is_game));
        page.field("reset", reset_of(area).filter(|_| world.areas.len() > 1));

        room.exits.iter().for_each(|exit| self.exit(page, room, exit));
        if let Some((to, back)) = self.attached.as_ref().filter(|_| is_entrance) {
            page.field("exits.out", Some(Inline::default().text("to", Some(to)).text("back", Some(back))));
        }
        self.links_from_earlier(room);
        let stocked = |placed: &std::collections::HashMap<i64, Vec<i64>>| {
            placed.get(&vnum).cloned().unwrap_or_default()
        };
        page.list(
            "monsters",
            stocked(&self.stock.monsters_in).into_iter().filter_map(|it| world.monsters.get(it)),
        );
        page.list("items", stocked(&self.stock.items_in).into_iter().filter_map(|it| world.items.get(it)));
        page.field("shop", self.stock.shops_in.get(&vnum).map(|counter| self.shop(counter)));
        let mut scripts = self.specials_of_room(page, room, &mut flags);
        scripts.extend(self.scripts_of(Owner::Room, vnum));
        page.field("scripts", page::rows(scripts));
        if let Some(safety) =
            self.ways.entrance.filter(|_| is_trap && !is_entrance).and_then(|it| world.rooms.get(it))
        {
            let reaction = (Inline::default().text("tell", Some("You barely get away with your life.")))
                .text("damage", Some("hp / 2"))
                .text("resist", Some("pure"))
                .text("move_to", Some(safety));
            page.field("on_enter", Some(format!("[{reaction}]")));
            let why = "this death trap takes half the hit points, and sends players to the entrance";
            self.report.changed(&room.head.place, &room.head.what, why);
        }

        let looks = room.exits.iter().map(|exit| (exit.name(), &exit.text));
        let mut details = IndexMap::<String, String>::new();
        for (words, text) in
            room.details.iter().map(|detail| (detail.words.as_str(), &detail.text)).chain(looks)
        {
            let words = Some(text::keywords(words, codes).join(", ")).filter(|words| !words.is_empty());
            let joined = details.entry(words.unwrap_or_else(|| "around".into())).or_default();
            joined.extend([if joined.is_empty() { "" } else { "\n\n" }, text]);
        }
        for (words, text) in details {
            page.text(&format!("details.{}", page::key(&words)), &text::prose(&text, codes));
        }
        self.unused_flags(&room.head, flags);
        let doors = room.exits.iter().filter_map(|exit| self.ways.door_at.get(&(vnum, exit.direction)));
        doors.filter(|(_, is_here)| *is_here).for_each(|&(door, _)| self.door(page, &self.ways.doors[door]));
    }

    fn exit(&mut self, page: &mut Page, room: &Room, exit: &Exit) {
        let world = self.world;
        let vnum = room.head.vnum;
        let field = format!("exits.{}", exit.name());
        let Some(to) = world.rooms.get(exit.to).filter(|_| exit.to > 0) else {
            let why = if exit.to > 0 {
                page.line(format_args!("# {field} led to room {}, which is not in this import.", exit.to));
                let loose = Inline::default()
                    .text("from", world.rooms.get(vnum))
                    .text("direction", Some(exit.name()));
                self.loose_exits.push(loose.with("to", Some(exit.to)));
                format!("leads to room {}, which is not in this import; it is kept as a loose end", exit.to)
            } else {
                "leads nowhere; it can be looked at, and has no door".to_owned()
            };
            return self.report.left_out(
                &exit.place,
                &room.head.what,
                format!("its exit {} {why}", exit.name()),
            );
        };
        let door = self
            .ways
            .door_at
            .get(&(vnum, exit.direction))
            .map(|&(door, _)| self.ways.doors[door].id.as_str());
        let back = self.loose_way_back(room, exit);
        let details = (Inline::default().text("to", Some(to)).text("door", door).text("back", back))
            .flag("hidden", exit.is_hidden)
            .flag("one_way", back.is_none() && !self.returns_alike(room, exit));
        page.field(&field, Some(if details.fields() == 1 { page::quoted(to) } else { details.to_string() }));
    }

    /// Whether some exit leads back through the same door.
    fn returns_alike(&self, room: &Room, exit: &Exit) -> bool {
        let door = |room, exit: &Exit| self.ways.door_at.get(&(room, exit.direction)).map(|&(door, _)| door);
        ways_back(self.world, room, exit)
            .into_iter()
            .any(|back| door(exit.to, back) == door(room.head.vnum, exit))
    }

    /// The direction of an earlier import's loose exit that leads here from where `exit` goes. Only the first
    /// exit to go there may take it.
    fn loose_way_back(&self, room: &Room, exit: &Exit) -> Option<&str> {
        let first = room.exits.iter().find(|other| other.to == exit.to)?;
        let (pack, from) =
            self.world.rooms.get(exit.to).filter(|_| std::ptr::eq(first, exit))?.split_once(':')?;
        let loose = &self.world.earlier.iter().find(|import| import.pack == pack)?.loose.exits;
        loose
            .iter()
            .find(|loose| loose.from == from && loose.to == room.head.vnum)
            .map(|loose| loose.direction.as_str())
    }

    /// A pack can add an exit to another only as the way back from one of its own.
    fn links_from_earlier(&mut self, room: &Room) {
        for import in self.world.earlier {
            for loose in import.loose.exits.iter().filter(|loose| loose.to == room.head.vnum) {
                let from = format!("{}:{}", import.pack, loose.from);
                if !room.exits.iter().any(|exit| self.world.rooms.get(exit.to) == Some(&from)) {
                    let why =
                        format!("the one-way exit {} from `{from}` is not joined to it", loose.direction);
                    self.report.left_out(&room.head.place, &room.head.what, why);
                }
            }
        }
    }

    fn door(&self, page: &mut Page, door: &Door) {
        page.heading(format_args!("[doors.{}]", door.id));
        // Keywords come in any order, so a known noun names it where there is one.
        let is_noun = |word: &&String| {
            ["door", "gate", "doors", "gates", "trapdoor", "grate", "hatch"].contains(&word.as_str())
        };
        let noun = door.words.iter().find(is_noun).unwrap_or(&door.words[0]);
        page.text("name", &format!("the {noun}"));
        let more: Vec<_> = door.words.iter().filter(|&word| word != noun).map(String::as_str).collect();
        page.text("words", &more.join(", "));
        page.field("closed", (door.state == 0).then_some(false));
        page.flag("locked", door.state == 2);
        page.text("key", door.key.and_then(|key| self.world.items.get(key)).unwrap_or_default());
        page.flag("warded", door.is_warded);
    }

    pub(super) fn shop(&self, counter: &Counter) -> Inline {
        let sells = counter.sells.iter().filter_map(|&object| self.world.items.get(object));
        let shop = Inline::default().with("sells", Some(page::list(sells))).flag("buys", counter.buys);
        let spans = counter.closed.spans();
        if spans.is_empty() {
            return shop;
        }
        let closed: Vec<_> = spans.iter().map(|span| format!("{{ hours = {span:?} }}")).collect();
        let openings: Vec<_> = spans.iter().map(|[_, opens]| format!("{opens}:00")).collect();
        shop.with("when.not", Some(format!("[{}]", closed.join(", "))))
            .text("refusal", Some(&self.lore.wording.shop_closed.replace("{hours}", &openings.join(", "))))
    }
}
