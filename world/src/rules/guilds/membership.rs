//! Joining and leaving, and what membership grants and takes away.

use magesoul_content::Id;
use magesoul_content::schema::{Guild, Spell, title_at};
use magesoul_protocol::Style;
use magesoul_state::{EntityId, Use};

use crate::World;
use crate::rules::message::{Audience, Outcome, by, listed, refuse};
use crate::script::{Event, Hook};

fn spoils(armour: &magesoul_content::schema::Item, guild: &Guild) -> bool {
    guild.armour_tag.as_ref().is_some_and(|tag| armour.ac > 0 && !armour.tags.contains(tag))
}

impl World {
    /// In the order joined. A monster has none.
    pub(crate) fn guild_ids(&self, id: EntityId) -> &[Id<Guild>] {
        self.players.get(id).map_or(&[], |player| &player.guilds)
    }

    pub(crate) fn guilds_of(&self, id: EntityId) -> impl Iterator<Item = &Guild> {
        self.guild_ids(id).iter().map(|&guild| &self.content.guilds[guild])
    }

    /// "mage", or "mage and priest".
    pub(crate) fn calling(&self, id: EntityId) -> String {
        listed(&Vec::from_iter(self.guilds_of(id).map(|guild| &guild.member)))
    }

    /// How many things a slot of one of their guilds holds.
    pub(crate) fn guild_slots(&self, id: EntityId, slot: &str) -> Option<u8> {
        self.guilds_of(id).filter_map(|guild| guild.slots.get(slot).copied()).max()
    }

    pub(crate) fn is_free_to_join(&self, player: EntityId, id: Id<Guild>) -> Outcome {
        let own = self.guild_ids(player);
        if own.contains(&id) {
            refuse!("You belong to {} already.", self.content.guilds[id].name);
        }
        if own.len() >= self.content.rules.player.guilds.max(1).into() {
            let names: Vec<_> = self.guilds_of(player).map(|guild| guild.name.as_str()).collect();
            refuse!("You belong to {} already.", listed(&names));
        }
        Ok(())
    }

    pub(crate) fn meets_terms(&self, player: EntityId, id: Id<Guild>) -> Outcome {
        let guild = &self.content.guilds[id];
        self.is_free_to_join(player, id)?;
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
            refuse!(
                "Joining costs {}, and you have {coins}.",
                self.content.money().counted(guild.fee.into())
            );
        }
        Ok(())
    }

    pub(crate) fn enrol(&mut self, player: EntityId, id: Id<Guild>) {
        let most = usize::from(self.content.rules.player.guilds);
        let member = &mut self.state.players[player];
        member.guilds.push(id);
        // A guild whose pack has gone gives up its place only to one that needs it.
        member.kept_guilds.truncate(most.saturating_sub(member.guilds.len()));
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

    pub(crate) fn resign(&mut self, player: EntityId, id: Id<Guild>) {
        let content = self.content.clone();

        self.notify_definition(content.guilds.behaviour(id), Hook::Resign, &Event::of(player));
        self.dismiss_followers(player);
        let skills: Vec<_> =
            self.learnt_skills(player).filter(|(_, it)| it.guild == id).map(|(skill, _)| skill).collect();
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
        self.state.players[player].guilds.retain(|&own| own != id);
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
            Some(guild) => self.guild_ids(player).contains(&guild),
            None => self.guilds_of(player).all(|guild| !guild.loses.contains(&spell)),
        }
    }

    /// Worn armour that makes every spell of this guild fizzle.
    pub(crate) fn armour_spoiling(&self, player: EntityId, guild: Id<Guild>) -> Vec<EntityId> {
        let mut armour = self.spoiling_armour(player);
        armour.retain(|&item| spoils(self.item_definition(item), &self.content.guilds[guild]));
        armour
    }

    /// The same for any of the player's guilds.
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
        self.guilds_of(player).any(|guild| spoils(definition, guild))
    }

    /// "the apprentice", or whatever the player has chosen.
    pub(crate) fn title(&self, player: EntityId) -> &str {
        let of_guild = self.guilds_of(player).find_map(|guild| title_at(&guild.titles, self.level(player)));
        let earned = of_guild.or_else(|| title_at(&self.content.rules.player.titles, self.level(player)));
        self.preferences[player].title.as_deref().or(earned).unwrap_or_default()
    }

    pub(crate) fn full_title(&self, player: EntityId) -> String {
        format!("{} {}", self.name(player), self.title(player)).trim_end().to_owned()
    }
}
