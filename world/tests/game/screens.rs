//! Screens in each kind of client, and volumes.

use magesoul_content::PackSource;
use magesoul_protocol::gmcp::Modules;
use magesoul_protocol::screen::text_of;
use magesoul_protocol::{Abilities, Frame};
use magesoul_world::Input;
use magesoul_world::play::Script;

use crate::support::{load, play};

const PEN: &str = r##"
    [rooms.pen]
    name = "A pen"
    text = "Muddy."
    realm = "pen"
    exits.out = { to = "town:square", back = "pen" }
    [realms.pen]
    name = "the Pen"
    script = "pen"
    [menus.keys]
    script = "pen"
    keyed = true
    command_keys = "#"
    [menus.words]
    script = "pen"
    reads = true
"##;

const SCRIPT: &str = r#"
    local function draw(player)
        local pen = player:volume("pen")
        player:open_menu("keys")
        player:draw({ grid = pen.grid, tiles = true, marks = { { x = pen.x, y = 1, glyph = "@" } },
            cursor = { x = pen.x, y = 1 }, lines = { `At {pen.x}` }, about = `You are at {pen.x}.` })
    end
    on.arrive(function(event)
        if not event.self:sheet() then
            event.self:new_sheet()
            event.self:set_volume("pen", { grid = game.new_grid(70, 3, "."), x = 0 })
            event.self:set_volume("cellar", { grid = game.new_grid(70, 3, "+") })
        end
        draw(event.self)
    end)
    on.key(function(event)
        local player, key = event.self, event.key
        player:volume("cellar")
        if key == "l" then player:volume("pen").x += 1 end
        if key == "m" then for line = 1, 3 do player:tell(string.rep(`{line}`, 60)) end end
        if key == "i" then player:page("a pig\na hen") end
        if key == "n" then player:volume("pen").x = 0 / 0 return end
        if key == "x" then game.end_sheet(player:name()) player:draw(nil) player:close_menu() return end
        draw(player)
        if key == "e" then player:open_menu("words") end
    end)
    on.line(function(event)
        event.self:tell(`You write {event.text}.`)
        draw(event.self)
    end)
"#;

struct Player(Script);

impl Player {
    fn with(abilities: Abilities) -> Player {
        let files =
            [("pack.toml", "name = 'pen'\ndepends = ['town']"), ("pen.toml", PEN), ("pen.luau", SCRIPT)];
        let mut player = Player(Script::new(load(&[PackSource::new("pen", &files)]), 1).expect("it loads"));
        play(&mut player.0, "@player Bob\n@player Ada room=pen:pen");
        let world = &mut player.0.stage.world;
        world.apply(Input::SetAbilities(world.session_of("Ada").expect("she plays"), abilities));
        player.frame();
        player
    }

    fn at_a_terminal() -> Player {
        Player::with(Abilities { draws: true, ..Abilities::default() })
    }

    fn frame(&mut self) -> Frame {
        let session = self.0.stage.world.session_of("Ada");
        let frames = self.0.stage.world.take_frames();
        frames.into_iter().find(|(id, _)| Some(*id) == session).map(|(_, frame)| frame).unwrap_or_default()
    }

    /// The frame that answers the last.
    fn press(&mut self, keys: &[&str]) -> Frame {
        let session = self.0.stage.world.session_of("Ada").expect("she plays");
        keys.iter()
            .map(|key| (self.0.stage.world.apply(Input::Key(session, key.to_string())), self.frame()).1)
            .last()
            .expect("a key")
    }

    fn type_out(&mut self, line: &str) -> Frame {
        self.press(&line.split_inclusive(|_| true).chain(["enter"]).collect::<Vec<_>>())
    }
}

fn rows(frame: Frame) -> Vec<String> {
    frame.screen.expect("a screen").rows().map(|row| text_of(row).as_str().to_owned()).collect()
}

#[test]
fn a_terminal_gets_the_screen_and_more_waits_for_a_space() {
    let mut ada = Player::at_a_terminal();
    let shown = rows(ada.press(&["l", "l"]));
    assert!(shown[2].starts_with("..@.") && shown[4] == "At 2", "{shown:?}");
    assert_eq!(rows(ada.press(&["m", "l"]))[1], "2".repeat(60) + " --More--");
    assert_eq!(rows(ada.press(&[" "]))[..1], ["3".repeat(60)]);
    assert_eq!(rows(ada.press(&["l"]))[4], "At 3");
    assert_eq!(rows(ada.press(&["i"]))[..3], ["a pig", "a hen", "--More--"]);
    assert_eq!(rows(ada.press(&["escape"]))[0], "");
}

#[test]
fn a_tell_reaches_a_screen_and_takes_no_key() {
    let mut ada = Player::at_a_terminal();
    let world = &mut ada.0.stage.world;
    world.apply(Input::Line(world.session_of("Bob").unwrap(), "tell ada Supper!".to_string()));
    assert!(rows(ada.frame())[5].contains("Supper!"));
    assert_eq!(rows(ada.press(&["l"]))[4], "At 1");
    assert!(rows(ada.type_out("#tell bob Coming."))[0].contains("Coming."));
}

#[test]
fn a_line_is_edited_on_the_screen() {
    let mut ada = Player::at_a_terminal();
    assert_eq!(rows(ada.press(&["e", "h", "o", "backspace", "i"]))[0], "> hi");
    assert_eq!(rows(ada.press(&["enter"]))[0], "You write hi.");
}

#[test]
fn the_screen_ends_for_a_password_and_every_way_out() {
    for line in ["#password", "#out", "#linemode on", "#reader on"] {
        let frame = Player::at_a_terminal().type_out(line);
        assert!(frame.screen.is_none() && (frame.prompt.is_some() || frame.dialogue.is_some()), "{line}");
    }
}

#[test]
fn a_line_only_client_types_keys_and_sees_what_is_near() {
    let mut ada = Player::with(Abilities::default());
    let seen = ada.0.stage.send("Ada", "lll").unwrap();
    assert_eq!(seen.lines().nth(1), Some(format!("...@{}", ".".repeat(24)).as_str()));
    play(
        &mut ada.0,
        "Ada> ehello\nAda< You write hello.\nAda> e\nAda> tell bob psst\nAda!< You write\nBob< psst",
    );
    play(&mut ada.0, "Ada> done\nAda> who\nAda< Bob\nAda> reader on\nAda> l\nAda< You are at 4.\nAda!< ...");
}

#[test]
fn a_client_with_a_panel_gets_a_message() {
    let frame =
        Player::with(Abilities { gmcp: Some(Modules::named(["client.screen"])), ..Abilities::default() })
            .press(&["l"]);
    assert!(frame.screen.is_none() && frame.text.is_empty());
    assert!(
        frame.messages[0].as_str().starts_with("Client.Screen")
            && frame.messages[0].as_str().contains("\".@.")
    );
}

#[test]
fn a_panel_sends_no_key_to_the_game_during_a_question_and_escape_gives_up_a_line() {
    let mut ada =
        Player::with(Abilities { gmcp: Some(Modules::named(["client.screen"])), ..Abilities::default() });
    assert!(ada.press(&["e"]).prompt.unwrap().is_question);
    assert!(ada.press(&["l"]).text.is_empty());
    let frame = ada.press(&["escape"]);
    assert_eq!(frame.text.as_str(), "You write .\n");
    assert!(!frame.prompt.unwrap().is_question);
    play(&mut ada.0, "@expect Ada volume.pen.x=0");
}

#[test]
fn only_a_volume_that_changed_is_written_and_it_outlasts_anything() {
    let mut ada = Player::at_a_terminal();
    play(&mut ada.0, "Ada> save");
    ada.press(&["l"]);
    let cut = ada.0.stage.world.take_transaction().unwrap();
    assert_eq!(cut.changes.keys().filter(|key| key.contains("volume")).count(), 1);
    play(
        &mut ada.0,
        "Ada> l\n@reload\nAda> l\n@restart\nAda> l\nAda> quit\n@connect Ada\n@expect Ada volume.pen.x=4",
    );
    ada.0.stage.send("Ada", "n").unwrap();
    assert!(ada.0.stage.reports.pop().unwrap().contains("NaN"));
    play(&mut ada.0, "Ada> l\n@expect Ada volume.pen.x=5\nAda> x");
    assert!(!ada.0.stage.store().keys().any(|key| key.contains("volume")));
}
