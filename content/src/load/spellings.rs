//! Turns short spellings, such as those for the pools `hp` and `sp`, into the general ones that the rules know.

use crate::schema::Direction;
use crate::{Content, Place, Problem};

pub(super) fn settle(content: &mut Content, problems: &mut Vec<Problem>) {
    for currency in &mut content.currencies.definitions {
        currency.name = currency.name.with_plural(&currency.plural);
    }
    for monster in &mut content.monsters.definitions {
        if let Some(plural) = &monster.plural {
            monster.name = monster.name.with_plural(plural);
        }
    }
    for id in content.directions.ids() {
        content.directions.definitions[id.index()].way = Direction::new(content.directions.bare_name(id));
    }
    for id in content.pools.ids() {
        content.pools.definitions[id.index()].max_figure = format!("max_{}", content.pools.bare_name(id));
    }
    let hp = content.hp();
    // A game may call that pool what it likes, and `gives.max_hp` still adds to it.
    content.pools.definitions[hp.index()].max_figure = "max_hp".into();

    let known_sp = content.sp();
    let mut sp_for = |place: &Place| {
        problems.extend(
            known_sp.is_none().then(|| place.error("this game has no pool `sp`; name one that it has")),
        );
        known_sp
    };
    let player = &mut content.rules.player;
    for (pool, max) in [(Some(hp), player.max_hp.take()), (known_sp, player.max_sp.take())] {
        if let Some((pool, max)) = pool.zip(max) {
            content.pools.definitions[pool.index()].max = max;
        }
    }
    for (guild, entry) in content.guilds.definitions.iter_mut().zip(&content.guilds.names.entries) {
        guild.max.extend(guild.max_hp.take().map(|max| (hp, max)));
        guild.max.extend(guild.max_sp.take().and_then(|max| Some((sp_for(&entry.place)?, max))));
    }
    for (spell, entry) in content.spells.definitions.iter_mut().zip(&content.spells.names.entries) {
        if !spell.pool.is_defined() {
            spell.pool = sp_for(&entry.place).unwrap_or(hp);
        }
    }
    for (effect, entry) in content.effects.definitions.iter_mut().zip(&content.effects.names.entries) {
        effect.pools.extend((effect.sp != 0).then(|| sp_for(&entry.place)).flatten().zip(Some(effect.sp)));
    }
    for (item, entry) in content.items.definitions.iter_mut().zip(&content.items.names.entries) {
        if let Some(food) = item.consume.as_mut().filter(|food| food.sp != 0) {
            food.pools.extend(sp_for(&entry.place).zip(Some(food.sp)));
        }
    }
}
