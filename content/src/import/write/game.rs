//! What makes an import a game of its own: its start, its levels and its rules.

use std::collections::BTreeMap;

use super::Writer;
use super::page::Page;
use crate::import::scale;

/// The old worlds left these to their servers, so the room where players begin offers them all.
pub(super) const SERVICES: [&str; 4] = ["bank", "church", "post", "trainer"];
const FIRST_COINS: i64 = 100;

/// The experience for each level. Each takes about as many kills of its own level as it is high, and 8 more.
fn levels(top: i64) -> Vec<String> {
    let step = |level: i64| (8 + level) * (20 + 10 * level + 6 * level * level);
    (1..=top).map(|level| (1..level).map(step).sum::<i64>().to_string()).collect()
}

impl Writer<'_> {
    pub(super) fn game_files(
        &self,
        files: &mut BTreeMap<String, String>,
        name: &str,
        title: &str,
    ) -> Result<(), String> {
        let room = self.ways.entrance.and_then(|room| self.world.rooms.get(room));
        let room = room.ok_or("a game needs a room for its players to begin in")?;
        let top = self.world.all_rooms().map(|room| scale::top_level(room.dialect)).max().unwrap_or(1);
        let rows: Vec<_> = levels(top).chunks(10).map(|row| row.join(", ")).collect();
        let mut rules = Page(include_str!("game/rules.toml").into());
        rules.field("levels", Some(format!("[\n    {},\n]", rows.join(",\n    "))));

        let mut start = Page::default();
        start.heading("[start]");
        // A title is plain text, where a greeting has markup.
        start.text("greeting", &title.replace('{', "{{").replace('`', "``"));
        start.text("room", room);
        start.text("home", room);
        start.field("coins", Some(FIRST_COINS));

        let own = [
            ("rules.toml", rules.0),
            ("start.toml", start.0),
            ("help/base/levels.txt", include_str!("game/levels.txt").into()),
            // An empty page removes that of `base`, and this game has no guilds.
            ("help/base/guilds.txt", String::new()),
            ("tests/visit.play", format!("@connect Ada\n@expect Ada room={name}:{room} level=1\n")),
        ];
        files.extend(own.map(|(path, text)| (path.into(), text)));
        Ok(())
    }
}
