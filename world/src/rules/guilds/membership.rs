//! Joining and leaving, and what membership grants and takes away.

use magesoul_content::Id;
use magesoul_content::schema::{Guild, Spell, title_at};
use magesoul_protocol::Style;

use crate::World;
use crate::rules::message::{Audience, Outcome, by, counted, refuse};
use crate::script::{Event, Hook};
use magesoul_state::{EntityId, Use};

impl World {
    pub(crate) fn meets_terms(&self, player: EntityId, id: Id<Guild>) -> Outcome {
        let guild = &self.content.guilds[id];
        if let Some(current) = self.guild(player) {
            refuse!("You belong to {} already.", current.name);
        }
        if guild.when.as_ref().is_some_and(|when| !self.holds(player, when)) {
            refuse!("{}", guild.refusal.as_deref().unwrap_or("They will not take you yet."));
        }
        for (&stat, &least) in &guild.needs {
            let name = self.content.stats.bare_name(stat);
            let own = self.stat(player, stat);
            if own < least.into() {
                refuse!(
                    "{} takes only those with {name} {least} or more, and yours is {own}. See 'help raise'.",
                    guild.name
                );
            }
        }
        let coins = self.livings[player].coins;
        if coins < guild.fee.into() {
            refuse!("Joining costs {}, and you have {coins}.", counted(guild.fee.into(), "coin"));
        }
        Ok(())
    }

    pub(crate) fn enrol(&mut self, player: EntityId, id: Id<Guild>) {
        self.state.players[player].guild = Some(id);
        self.state.players[player].kept_guild = None;
        if let Some(soul) = self.content.guilds[id].soul {
            let soul = self.create_item(soul, player);
            if let Some(using) = self.natural_use(soul) {
                if let Some(rival) = self.rival_of(player, soul, using) {
                    _ = self.take_off(player, rival);
                }
                self.start_using(player, soul, using);
            }
        }
        self.refigure(player);
        self.notify_definition(self.content.guilds.behaviour(id), Hook::Join, &Event::of(player));
    }

    pub(crate) fn resign(&mut self, player: EntityId) {
        let content = self.content.clone();
        let Some(id) = self.players[player].guild else { return };
        self.notify_definition(content.guilds.behaviour(id), Hook::Resign, &Event::of(player));
        self.dismiss_followers(player);
        let skills: Vec<_> = self.learnt_skills(player).map(|(skill, _)| skill).collect();
        skills.into_iter().for_each(|skill| self.set_rank(player, skill, 0));
        let is_of_guild = |&item: &EntityId| {
            self.item_definition(item)
                .slot
                .as_ref()
                .is_some_and(|slot| content.guilds[id].slots.contains_key(slot))
        };
        self.equipment(player)
            .filter(is_of_guild)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|item| _ = self.take_off(player, item));
        self.state.players[player].guild = None;
        self.state.vitals[player].waiting_spell = None;
        let guild = &content.guilds[id];
        for soul in guild.soul.map(|soul| self.carried(player, soul)).unwrap_or_default() {
            self.destroy(soul);
        }
        if let Some(left) = &guild.left {
            self.show(Audience::Room, left, &by(player).style(Style::MAGIC));
        }
        self.refigure(player);
    }

    pub(crate) fn spells_of(&self, player: EntityId) -> impl Iterator<Item = (Id<Spell>, &Spell)> {
        self.content.spells.iter().filter(move |&(spell, _)| self.has_spell(player, spell))
    }

    pub(crate) fn has_spell(&self, player: EntityId, spell: Id<Spell>) -> bool {
        let definition = &self.content.spells[spell];
        match definition.guild {
            _ if definition.deed.is_some()
                || definition.needs.is_some_and(|skill| self.rank(player, skill) == 0) =>
            {
                false
            }
            Some(guild) => self.players.get(player).is_some_and(|player| player.guild == Some(guild)),
            None => self.guild(player).is_none_or(|guild| !guild.loses.contains(&spell)),
        }
    }

    /// Worn armour that makes every spell of the player's guild fizzle.
    pub(crate) fn spoiling_armour(&self, player: EntityId) -> Vec<EntityId> {
        let worn = self.equipment(player).filter(|&item| self.items[item].used == Use::Worn);
        worn.filter(|&item| self.would_spoil(player, item)).collect()
    }

    pub(crate) fn would_spoil(&self, player: EntityId, item: EntityId) -> bool {
        self.kind_would_spoil(player, self.item_definition(item))
    }

    pub(crate) fn kind_would_spoil(
        &self,
        player: EntityId,
        definition: &magesoul_content::schema::Item,
    ) -> bool {
        let tag = self.guild(player).and_then(|guild| guild.armour_tag.as_ref());
        tag.is_some_and(|tag| definition.ac > 0 && !definition.tags.contains(tag))
    }

    /// "the apprentice", or whatever the player has chosen.
    pub(crate) fn title(&self, player: EntityId) -> &str {
        let of_guild = self.guild(player).and_then(|guild| title_at(&guild.titles, self.level(player)));
        let earned = of_guild.or_else(|| title_at(&self.content.rules.player.titles, self.level(player)));
        self.preferences[player].title.as_deref().or(earned).unwrap_or_default()
    }

    pub(crate) fn full_title(&self, player: EntityId) -> String {
        format!("{} {}", self.name(player), self.title(player)).trim_end().to_owned()
    }
}
