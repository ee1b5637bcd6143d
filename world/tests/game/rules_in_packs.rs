//! Rules that `base` makes from general hooks, and the short spellings that stand for them.

use crate::support::play_with_restarts;

#[test]
fn drink_is_a_pool_that_speeds_healing_and_drains() {
    let drinks = "[items]
        gin = { name = 'a gin', text = 'Clear.', consume = { drink = true, alcohol = 5 } }
        rum = { name = 'a rum', text = 'Dark.', consume = { drink = true, pools.alcohol = 5 } }";
    play_with_restarts(
        &[("drinks.toml", drinks)],
        "@room lab\n@player Ada room=lab hp=10\n@player Bo room=lab hp=10\n@spawn gin Ada\n@spawn rum Ada
        Ada> drink gin;drink rum;score\nAda< enough to drink\nAda< You have been drinking.\nAda!< Alcohol
        @wait 60s\n@expect Ada hp>=46\n@expect Bo hp=20
        @wait 60s\nAda< You are sober again\nAda> drink rum\n@expect Ada alcohol=5",
    );
}

#[test]
fn the_rules_for_drink_can_be_set_by_their_short_names() {
    let rules = "[rules.healing]\ndrunk = 1\nsobering_beats = 1\ntolerance = 50\nhangover = 20
        [items.gin]\nname = 'a gin'\ntext = 'Clear.'\nconsume = { drink = true, alcohol = 5 }";
    play_with_restarts(
        &[("rules.toml", rules)],
        "@player Ada\n@spawn gin Ada\n@spawn gin Ada\nAda> drink gin;drink gin\n@expect Ada alcohol=10
        @wait 22s\nAda< sober again\n@expect Ada hp<=32",
    );
}

#[test]
fn a_guild_with_an_armour_tag_fizzles_in_other_armour() {
    let guild = "[rooms.shed]\nname = 'Shed'\ntext = 'Bare.'\nisolated = true
        [guilds.hedge]\nname = 'the Hedge'\nmember = 'witch'\nhall = 'shed'\narmour_tag = 'wool'\nsuccess = 100
        [spells.hum]\nlevel = 1\ncost = 1\nguild = 'hedge'\naim = 'nothing'\nscript = 'hum'
        [items]\nplate = { name = 'a plate', text = 'Iron.', slot = 'body', ac = 3, script = 'plate' }
        shawl = { name = 'a shawl', text = 'Soft.', slot = 'cloak', ac = 1, tags = ['wool'] }";
    let plate = "on.verb('weigh', function(e) e.who:tell(tostring(e.who:would_spoil(e.self))) end)";
    play_with_restarts(
        &[
            ("guild.toml", guild),
            ("hum.luau", "on.cast(function(e) e.caster:tell('Hum.') end)"),
            ("plate.luau", plate),
        ],
        "@player Ada guild=hedge\n@spawn plate Ada\n@spawn shawl Ada
        Ada> wear all;hum;weigh\nAda< Hum.\nAda< true\nAda!< put on a plate
        Ada> wear plate;hum\nAda!< Hum.",
    );
}

#[test]
fn a_mechanical_monster_is_repaired_and_never_healed() {
    let clock =
        "[monsters.clock]\nname = 'a clock'\ntext = 'Ticks.'\nlevel = 1\nmechanical = true\nscript = 'clock'";
    let verbs = "on.verb('bless', function(e) e.self:heal(5) end)
        on.verb('oil', function(e) if e.self:is_mechanical() then e.self:repair(5) end end)";
    play_with_restarts(
        &[("clock.toml", clock), ("clock.luau", verbs)],
        "@player Ada\n@spawn clock Ada\n@set clock hp=10\n@wait 2m
        Ada> look clock;bless\nAda< echanical\n@expect clock hp=10\nAda> oil\n@expect clock hp=15",
    );
}

#[test]
fn a_room_can_keep_one_time_of_day() {
    let rooms = "[rooms]
        cave = { name = 'Cave', text = 'Bright.', night = 'Black.', isolated = true, sunless = true }
        peak = { name = 'Peak', text = 'Bright.', night = 'Black.', isolated = true, time = 'day' }";
    play_with_restarts(
        &[("rooms.toml", rooms)],
        "@hour 12\n@player Ada room=yard:cave\nAda> look\nAda< Black.\n@hour 23\n@set Ada room=yard:peak\nAda> look\nAda!< Black.",
    );
}
