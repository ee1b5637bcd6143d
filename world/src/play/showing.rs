//! Finding whom a directive means, and showing their figures.

use magesoul_state::EntityId;

use super::Stage;

impl Stage {
    /// A player, or else a monster: one that a player is with, or the last made.
    pub(super) fn find(&self, name: &str) -> Result<EntityId, String> {
        let world = &self.world;
        let key = name.to_lowercase();
        let is_called = |&id: &EntityId| {
            world.name(id).has_word(&key, false) || world.origin(id).is_some_and(|origin| origin == key)
        };
        let beside_players =
            world.online.values().flat_map(|&player| world.monsters_in(world.room_of(player)));
        let newest = || world.monsters.ids().into_iter().rfind(is_called);
        let found = world
            .online
            .get(&key)
            .copied()
            .or_else(|| beside_players.into_iter().find(is_called))
            .or_else(newest);
        found.ok_or_else(|| format!("there is no player or monster `{name}`"))
    }

    /// The figures of a player or monster.
    pub fn show(&self, name: &str) -> Result<serde_json::Value, String> {
        let world = &self.world;
        let id = self.find(name)?;
        let content = &world.content;
        let player = world.players.get(id);
        let names = |ids: &mut dyn Iterator<Item = EntityId>| {
            ids.map(|id| world.name(id).to_string()).collect::<Vec<_>>()
        };
        let guilds: Vec<_> =
            world.guild_ids(id).iter().map(|&guild| content.guilds.bare_name(guild)).collect();
        let mut shown = serde_json::json!({
            "name": world.name(id).as_str(),
            "room": world.room_key(id).strip_prefix(super::directives::BLANK_ROOM).unwrap_or(world.room_key(id)),
            "effects": world.effect_ids(id).into_iter().map(|effect| &content.effects[effect].name).collect::<Vec<_>>(),
            "inventory": names(&mut world.items_in(id)),
            "fighting": names(&mut world.vitals[id].foes.iter().copied()),
            "guild": guilds.first(),
            "ghost": world.is_ghost(id),
            "bank": player.map_or(0, |player| player.bank),
        });
        let stats = content.stats.ids().map(|stat| content.stats.bare_name(stat));
        let pools =
            content.pools.iter().flat_map(|(pool, it)| [content.pools.bare_name(pool), &it.max_figure]);
        let currencies = content.currencies.ids().map(|currency| content.currencies.bare_name(currency));
        if guilds.len() > 1 {
            shown["guilds"] = guilds.into();
        }
        for figure in
            ["level", "xp", "hp", "ac", "wc", "coins"].into_iter().chain(stats).chain(pools).chain(currencies)
        {
            shown[figure] = world.figure(id, figure).into();
        }
        for follower in world.followers_of(id) {
            let count =
                &mut shown["followers"][content.monsters.bare_name(world.monsters[follower].definition)];
            *count = (count.as_u64().unwrap_or(0) + 1).into();
        }
        for (skill, _) in world.learnt_skills(id).filter(|_| player.is_some()) {
            shown["skills"][content.skills.bare_name(skill)] = world.rank(id, skill).into();
        }
        if let Some(until) = world.followers.get(id).and_then(|role| role.until) {
            shown["seconds_left"] = (until.saturating_sub(world.now) / 1000).into();
        }
        let answers = world.answers_owed(id);
        if !answers.is_empty() {
            shown["answers"] = answers.into();
        }
        if let Some(menu) = world.menu(id) {
            shown["menu"] = content.menus.name(menu).into();
        }
        if world.realm_id(id).and(player).is_some() {
            shown["sheet"] = self.sheet(id).into();
            shown["prompt"] = world.realm_status(id).map(|status| status.line.as_str()).into();
        }
        Ok(shown)
    }
}
