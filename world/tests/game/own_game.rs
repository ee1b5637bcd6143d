//! A game with rules of its own, and a pack that changes the bundled rules.

use magesoul_content::PackSource;
use magesoul_world::play::{Script, Stage};

use crate::random_player::assert_no_fantasy;
use crate::support::{load, play, play_on, play_with_restarts, station};

#[track_caller]
fn play_on_station(files: &[(&str, &str)], lines: &str) {
    play_on(load(&[station(files)]), lines);
}

fn errors_of(files: &[(&str, &str)]) -> String {
    let files = [&[("pack.toml", "name = 'yard'")], files].concat();
    let sources = [PackSource::bundled_on_disk(), vec![PackSource::new("yard", &files)]].concat();
    let loaded = magesoul_content::load(&sources);
    assert!(loaded.content.is_none());
    loaded.problems.iter().map(ToString::to_string).collect()
}

#[test]
fn it_loads_no_bundled_game_and_its_plays_pass() {
    let source = station(&[]);
    let content = load(std::slice::from_ref(&source));
    assert_eq!(Vec::from_iter(content.packs.iter().map(|pack| &pack.manifest.name)), ["magesoul", "station"]);
    assert_eq!(source.files_like("tests/", ".play").count(), 2);
    for (_, _, lines) in source.files_like("tests/", ".play") {
        play_on_station(&[], lines);
    }
}

#[test]
fn no_help_page_speaks_of_the_bundled_game() {
    let content = load(&[station(&[])]);
    let mut stage = Stage::new(content.clone(), 1).unwrap();
    stage.direct("player Ada rights=admin").unwrap();
    stage.send("Ada", "page off").unwrap();
    for topic in magesoul_world::command_words(&content).chain(["topics".into(), "start".into()]) {
        let page = stage.send("Ada", &format!("help {topic}")).unwrap();
        assert!(!page.contains("no help"), "{topic}");
        assert_no_fantasy(page, &topic);
    }
}

#[test]
fn the_prompt_the_score_and_the_map_follow_what_is_declared() {
    play_on_station(
        &[],
        "@player Ada credits=7
        Ada> status\nAda< Health 40/40. Oxygen 30/30.\nAda< Credits 7.\nAda!< level\nAda!< Experience
        Ada> score\nAda!< Health
        Ada> settings\nAda< Health:%h/%H O2:%o/%O
        Ada> north\nAda< not a command
        Ada> drop 5 cr;look\nAda< 5 credits
        Ada> f;s;p;map\nAda< @---o
        @player Bo room=hub
        Ada> starboard;port\nBo< Ada leaves starboard.\nBo< Ada arrives from starboard.",
    );
}

#[test]
fn a_question_at_creation_is_asked_until_it_is_answered() {
    play_on_station(
        &[],
        "@connect Ada guided\nAda> no\nAda> pirate\nAda< not one of the choices\nAda< engineer, medic
        @drop Ada\n@connect Ada\nAda< What did you sign on as?
        Ada> A medic.\n@expect Ada inventory=medkit
        @connect Bo guided\nBo> no\nBo>\n@expect Bo inventory=wrench",
    );
}

#[test]
fn without_a_hook_or_a_ghost_the_dead_live_again_at_once() {
    play_on_station(
        &[("cloning.luau", "on.afterlife(function() return false end)")],
        "@player Ada room=hull credits=9\n@wait 20s\nAda< Everything goes dark.\nAda< You open your eyes.
        @expect Ada room=clone_bay hp=40 oxygen=30 ghost=false credits=0",
    );
}

#[test]
fn a_second_currency_is_earned_spent_and_given() {
    let scrip = "[currencies.scrip]\nname = 'token'\nplural = 'tokens'
        [commands.clock_in]\nhelp = 'Works.'\nactions = [{ coins = 9, currency = 'scrip' }]
        [rooms.'station:galley']\nshop = { sells = ['ration'], buys = true, currency = 'scrip' }";
    play_on_station(
        &[("scrip.toml", scrip)],
        "@player Ada room=galley credits=50\n@player Bo room=galley
        Ada> buy ration\nAda< That costs 2 tokens, and you have 0.
        Ada> clock in;buy ration;give 3 tokens to Bo;give 5 tokens to Bo;inventory
        Ada< You have 4 tokens.\nAda< 50 credits, 4 tokens
        Ada> sell ration
        @expect Ada credits=50 scrip=5\n@expect Bo scrip=3",
    );
}

#[test]
fn messages_and_help_name_a_command_as_the_game_does() {
    let words = "[stats]\naim = { name = 'aim', text = 'Hm.' }\n[rules]\nplayer.points = 2
        [commands.train]\nbuiltin = 'raise'\nhelp = 'Trains.'\n[rename]\ncommands.quests = 'cases'";
    play_on_station(
        &[("z.toml", words), ("help/work.txt", "Work\nSee `quests all`, or `look quests`.")],
        "@connect Ada\nAda< Type 'train'\nAda> train\nAda!< raise\nAda!< one of these
        Ada> help cases\nAda< 'cases all'\nAda> help work\nAda< See 'cases all', or 'look quests'.",
    );
}

#[test]
fn a_pool_that_its_changes_empty_runs_out_once() {
    let nerve = "[pools.nerve]\nname = 'nerve'\nshort = 'N'\ncode = 'n'\nmax = 3\nrecovers = 0
        changes = [{ by = -2 }]\non_run_out = [{ coins = 1 }]";
    play_on_station(&[("z.toml", nerve)], "@player Ada credits=0\n@wait 20s\n@expect Ada nerve=0 credits=1");
}

#[test]
fn a_kill_that_earns_nothing_says_nothing_of_experience() {
    play_on_station(
        &[("z.toml", "[rules]\nadvancement.levels = [0, 5000]\n[monsters.'station:loader']\nxp = 0")],
        "@player Ada room=hold\n@slay Ada loader\nAda!< experience",
    );
}

#[test]
fn levels_can_come_by_themselves_from_whatever_earns_experience() {
    let levels = "[rules.advancement]\nlevels = [0, 20, 50, 5000]\ndamage_xp = 'damage * 2'";
    play_on_station(
        &[("z.toml", levels)],
        "@player Ada room=hold\n@slay Ada loader\nAda< You are now level 2\nAda< You are now level 3\nAda!< raise
        @expect Ada level=3 xp=62",
    );
}

#[test]
fn a_hook_decides_whether_a_blow_hits() {
    let shield = "[effects.field]\nname = 'a field'\nbefore_struck = [{ tell = 'The field flares.' }]
        [daemons.aim]\nbefore_strike = [{ when = { at_most = { oxygen = 30 } }, tell = 'A wild swing.' }]
        [commands.shield]\nhelp = 'Shields.'\nactions = [{ effect = 'field' }]";
    play_on_station(
        &[("z.toml", shield)],
        "@player Ada room=hold\n@spawn wrench Ada\n@monster drone level=4 wc=30
        Ada> shield;wield wrench;kill drone\n@wait 20s\nAda< The field flares.\nAda< A wild swing.
        @expect Ada hp=40\n@expect drone hp=40",
    );
}

#[test]
fn a_pack_removes_renames_and_replaces_what_base_has() {
    let changes = "[remove]\ncommands = ['pray', 'map']\nspells = ['fireball']\nsocials = ['bow']
        [rename]\ncommands.get = 'grab'\nspells.shock = 'zap'
        [commands.'magesoul:rest']\nwhen = { time = 'night' }\nrefusal = 'Not by day.'";
    let files = [
        ("pack.toml", "name = 'yard'\nstandalone = true"),
        ("changes.toml", changes),
        (
            "start.toml",
            "[start]\ngreeting = 'Hi.'\nroom = 'lab'\nhome = 'lab'\n[rooms.lab]\nname = 'Lab'\ntext = 'Bare.'",
        ),
        ("help/base/death.txt", "Death\nIt is final here."),
        ("help/base/pvp.txt", ""),
    ];
    play_with_restarts(
        &files,
        "@player Ada level=20 stats=20\n@monster dummy hp=900\n@hour 12
        Ada> pray\nAda< not a command\nAda> map\nAda< not a command\nAda> bow\nAda< not a command
        Ada> spells\nAda< zap\nAda!< fireball\nAda!< shock
        Ada> help zap\nAda< A level 10 spell
        Ada> help topics\nAda!< fireball\nAda!< pvp
        Ada> help death\nAda< It is final here.\nAda!< ghost
        Ada> grab\nAda< Type it like this: grab THING
        Ada> rest\nAda< Not by day.
        Ada> zap dummy\n@wait 2s\nAda< crackling shock",
    );
}

#[test]
fn a_stat_can_be_removed_with_what_uses_it() {
    let changes = "[remove]\nstats = ['chr']\ndamage = ['chr']
        [start]\ngreeting = 'Hi.'\nroom = 'lab'\nhome = 'lab'\n[rooms.lab]\nname = 'Lab'\ntext = 'Bare.'";
    let files = [("pack.toml", "name = 'yard'\nstandalone = true"), ("changes.toml", changes)];
    play_with_restarts(&files, "@player Ada\nAda> score\nAda< Wis 1.\nAda!< Chr");
}

#[test]
fn only_a_base_pack_can_touch_private_commands_or_wire_any() {
    for (changes, words) in [
        ("[remove]\ncommands = ['tell']", "only a game's base pack"),
        ("[rename]\ncommands.password = 'pw'", "only a game's base pack"),
        ("[commands.'magesoul:tell']\naliases = ''", "only a game's base pack"),
        ("[commands.'magesoul:look']\nbuiltin = 'shutdown'", "only a game's base pack"),
        ("[commands.peek]\nhelp = 'Hm.'\nbuiltin = 'shutdown'", "only a game's base pack"),
        ("[remove]\npools = ['hp']", "every game has the pool"),
        ("[remove]\ncommands = ['mpa']", "did you mean `map`?"),
        ("[remove]\ncomands = ['map']", "did you mean `commands`?"),
        ("[rename]\ncommands.get = 'drop'", "already"),
    ] {
        let errors = errors_of(&[("changes.toml", changes)]);
        assert!(errors.contains(words) && errors.contains("yard/changes.toml"), "{changes}: {errors}");
    }
}

#[test]
fn no_open_command_takes_the_word_of_a_private_one() {
    let lines = "@player Ada\n@player Bo\n@player Cy\nAda> whisper Bo a secret\nBo< a secret\nCy!< secret";
    play_with_restarts(&[("changes.toml", "[commands.'magesoul:say']\naliases = 'whisper'")], lines);
}

#[test]
fn a_character_can_belong_to_as_many_guilds_as_the_rules_allow() {
    let guilds = "[rules.player]\nguilds = 2
        [rooms]\nshed = { name = 'Shed', text = 'Bare.', isolated = true }\nloft = { name = 'Loft', text = 'Bare.', isolated = true }
        [guilds.diggers]\nname = 'the Diggers'\nmember = 'digger'\nhall = 'shed'\nmax.hp = 500\nchannel = 'dig'
        [guilds.flyers]\nname = 'the Flyers'\nmember = 'flyer'\nhall = 'loft'";
    play_with_restarts(
        &[("guilds.toml", guilds)],
        "@player Ada level=10 stats=15 guild=mages room=yard:shed
        Ada> join;score\nAda< level 10 mage and digger\n@expect Ada max_hp=500
        Ada> join\nAda< You belong to the Diggers already.
        Ada> spells;channel\nAda< light\nAda< dig is on
        @set Ada room=yard:loft\nAda> join\nAda< and the Diggers already.
        @set Ada room=yard:shed\nAda> resign\nAda> yes\n@expect Ada guild=mages max_hp<500",
    );
}

#[test]
fn a_whole_copy_of_the_released_base_pack_still_makes_a_game() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/base-0.1.0");
    let mut copy = PackSource::read(&folder).unwrap();
    // The fixture holds only the files that have changed since.
    let base = PackSource::bundled_on_disk().into_iter().find(|pack| pack.label == "base").unwrap();
    for (path, text) in base.files.into_iter().filter(|(path, _)| !path.starts_with("game/")) {
        copy.files.entry(path).or_insert(text);
    }
    let mut script = Script::new(load(&[copy]), 1).unwrap();
    play(
        &mut script,
        "@player Ada level=10 stats=10 coins=30 room=town:bank
        @expect Ada max_hp=122 max_sp=122
        Ada> deposit 10;spells\nAda< 10 coins in the bank\nAda< missile",
    );
}

#[test]
fn a_currency_of_two_words_answers_to_both_or_the_last() {
    let ore = "[currencies.ore]\nname = 'ore sample'\nplural = 'ore samples'";
    play_on_station(
        &[("ore.toml", ore)],
        "@player Ada ore=9\n@player Bo\nAda> give 2 ore samples to Bo;give 1 sample to Bo\n@expect Bo ore=3",
    );
}

#[test]
fn the_dead_leave_what_the_game_calls_their_remains() {
    let lines = "@player Ada room=hold\n@slay Ada loader\nAda> look\nAda< the remains of a rogue loader
        Ada> loot\n@expect Ada inventory=fuse";
    play_on_station(&[], lines);
}

#[test]
fn a_monsters_command_follows_a_new_name() {
    let changes = "[rename]\ncommands.say = 'speak'\n[monsters.'station:loader']\non_enter = [{ does = ['say Crate.'] }]";
    play_on_station(&[("z.toml", changes)], "@player Ada room=spine\nAda> down\nAda< says: Crate.");
}

#[test]
fn slips_in_a_games_rules_are_found_at_their_lines() {
    for (slip, line, words) in [
        ("[pools.hp]\nname = 'grit'\nshort = 'G'\ncode = 'g'\nmax = 9", 1, "write [pools.\"magesoul:hp\"]"),
        ("[currencies.oxygen]\nname = 'a'\nplural = 'b'", 1, "another figure's name"),
        ("[rooms.nook]\nname = 'N'\ntext = 'N.'\nexits.f = { to = 'hub', back = 'nook' }", 4, "in full"),
        ("[rules.monster]\nkill_xp = 'levle * 30'", 2, "did you mean `level`?"),
        ("[rules.advancement]\nlevels = [0, 100, 25]", 2, "more than the one before"),
        ("[rules.advancement]\nlevels = [0, 9]\nautomatic = false", 3, "runs = \"advance\""),
        ("[rules.player]\npoints = 3", 2, "runs = \"raise\""),
        ("[rules.death]\nghost_hp = 3", 2, "no script calls :revive()"),
        ("[guilds.crew]\nname = 'the Crew'\nmember = 'hand'\nhall = 'hub'", 1, "runs = \"join\""),
        (
            "[directions.hubward]\nshort = 'hw'\nopposite = 'aft'\nstep = [1, 1, 0]\nfrom = 'the hub'",
            3,
            "must be itself",
        ),
    ] {
        let loaded = magesoul_content::load(
            &[PackSource::bundled_on_disk(), vec![station(&[("z.toml", slip)])]].concat(),
        );
        let found: Vec<_> = loaded.problems.iter().map(ToString::to_string).collect();
        let is_it =
            |problem: &String| problem.contains(&format!("z.toml:{line}:")) && problem.contains(words);
        assert!(found.iter().any(is_it), "{slip}: {found:#?}");
    }
}

#[test]
fn an_area_of_the_bundled_game_is_told_so_in_another() {
    let area = PackSource::new("yard", &[("pack.toml", "name = 'yard'\ndepends = ['town']")]);
    let problems =
        magesoul_content::load(&[PackSource::bundled_on_disk(), vec![station(&[]), area]].concat()).problems;
    assert!(problems.len() == 1 && problems[0].message.contains("part of the bundled game"), "{problems:#?}");
}
