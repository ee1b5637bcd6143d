//! Drafts, conflicts, publishing and the history, through the calls that the studio's page makes.

use magesoul_tests::{Game, Studio, assert_has};
use serde_json::json;

use crate::studio_access::with_staff;

const EDIT: &str = "packs/orchard/edit";

#[test]
fn a_draft_is_private_and_outlives_the_server_until_it_is_published() {
    let (game, server) = with_staff(Game::bundled());
    let before = game.read("orchard/area.toml");
    Studio::log_in(&server, "Ada").set("orchard", "rooms.lane.name", json!("A loud lane"));
    assert_eq!(Studio::log_in(&server, "Ben").ask("packs/orchard/view", json!(null))["changed"], json!([]));
    game.shell("account rename Ada Adela").unwrap();
    server.kill();

    let server = game.serve();
    let mut ben = server.connect("Ben");
    assert_has!(ben.run("goto orchard:lane"), "A quiet lane");
    let ada = Studio::log_in(&server, "Adela");
    assert_has!(ada.publish("orchard").unwrap()["report"].to_string(), "Changed: room orchard:lane");
    assert_has!(ben.run("look"), "A loud lane");
    assert_eq!(game.read("orchard/area.toml"), before.replace("A quiet lane", "A loud lane"));
    assert_has!(ada.publish("orchard").unwrap_err(), "no changes");
}

#[test]
fn edits_to_different_things_merge_and_edits_to_one_thing_must_be_settled() {
    let (game, server) = with_staff(Game::bundled());
    let (ada, ben) = (Studio::log_in(&server, "Ada"), Studio::log_in(&server, "Ben"));
    ada.set("orchard", "rooms.lane.name", json!("Ada's lane"));
    ben.set("orchard", "items.spade.wc", json!(11));
    ben.publish("orchard").unwrap();
    ada.publish("orchard").unwrap();
    assert_has!(game.read("orchard/area.toml"), "Ada's lane");
    assert_has!(game.read("orchard/area.toml"), "wc = 11");

    ada.set("orchard", "items.spade.wc", json!(12));
    let seen = ada.ask("packs/orchard/review", json!(null));
    game.write("orchard/area.toml", &game.read("orchard/area.toml").replace("wc = 11", "wc = 13"));
    let late = ada.try_ask("packs/orchard/publish", json!({ "note": "", "stamp": seen["stamp"] }));
    assert_has!(late.unwrap_err(), "409");
    assert_has!(ada.publish("orchard").unwrap_err(), "409");
    // The conflict outlasts further edits.
    assert_eq!(ada.set("orchard", "monsters.snail.level", json!(2))["conflicts"], json!(["area.toml"]));
    let conflict = &ada.ask("packs/orchard/review", json!(null))["conflicts"][0];
    assert_eq!(conflict["stretches"][1], json!({ "mine": "wc = 12\n", "theirs": "wc = 13\n" }));
    let text: String =
        conflict["stretches"].as_array().unwrap().iter().map(|it| it["theirs"].as_str().unwrap()).collect();
    ada.ask(
        EDIT,
        json!([{ "do": "settle", "path": "area.toml", "text": text, "theirs": conflict["theirs"] }]),
    );
    ada.publish("orchard").unwrap();
    assert_has!(game.read("orchard/area.toml"), "wc = 13");
    assert_has!(game.read("orchard/area.toml"), "level = 2");

    let stale =
        json!({ "do": "set", "section": "items", "id": "spade", "keys": ["wc"], "value": 5, "was": [11] });
    assert_has!(ben.try_ask(EDIT, json!([stale])).unwrap_err(), "changed elsewhere");
}

#[test]
fn a_faulty_draft_changes_nothing() {
    let (game, server) = with_staff(Game::bundled());
    let before = game.read("orchard/area.toml");
    let ada = Studio::log_in(&server, "Ada");
    let view = ada.set("orchard", "rooms.lane.items", json!(["spode"]));
    assert_eq!(view["problems"][0]["path"], "area.toml");
    assert_has!(ada.publish("orchard").unwrap_err(), "there is no item `spode`");
    ada.ask(EDIT, json!([{ "do": "undo" }]));
    ada.write("orchard", "lane.luau", "--!strict\nlocal count: number = \"one\"\nprint(count)\n").unwrap();
    ada.set("orchard", "rooms.lane.script", json!("lane"));
    assert_has!(ada.publish("orchard").unwrap_err(), "lane.luau:2");
    assert_eq!(game.read("orchard/area.toml"), before);
    assert!(!game.path("orchard/lane.luau").exists());
}

#[test]
fn commands_are_in_the_history_too_and_any_publish_can_be_undone() {
    let (game, server) = with_staff(Game::bundled());
    let mut player = server.connect("Ben");
    let ben = Studio::log_in(&server, "Ben");
    player.run("goto town:square");
    player.ask("describe here A plain square.", "Changed");
    ben.set("town", "rooms.square.name", json!("The Plaza"));
    ben.write("town", "help/plaza.txt", "The plaza\nIt has no last line end.").unwrap();
    ben.publish("town").unwrap();
    assert_has!(player.run("look"), "The Plaza");
    assert_has!(player.run("look"), "A plain square.");
    let history = ben.ask("packs/town/history", json!(0));
    assert_eq!((&history["total"], &history["entries"][1]["entry"]["by"]), (&json!(2), &json!("Ben")));

    assert_has!(ben.try_ask("packs/town/undo-publish", json!(1)).unwrap_err(), "Undo that first");
    ben.ask("packs/town/undo-publish", json!(2));
    ben.ask("packs/town/undo-publish", json!(1));
    assert_has!(player.run("look"), "Lantern Square");
    assert!(!game.path("data/packs/town/pack.toml").exists());
    ben.ask("packs/town/undo-publish", json!(4));
    assert_has!(player.run("look"), "A plain square.");
}

#[test]
fn a_publish_that_a_kill_cut_short_is_finished_at_the_next_start() {
    let (game, server) = with_staff(Game::bundled());
    server.stop();
    let before = game.read("orchard/area.toml");
    let after = before.replace("items = [\"spade\"]", "items = [\"rake\"]");
    let rake = "[items.rake]\nname = \"a rake\"\ntext = \"It has teeth.\"\n";
    let files = json!({ "area.toml": { "before": before, "after": after }, "rake.toml": { "after": rake } });
    game.write("data/studio/publishing.json", &json!([game.path("orchard"), files]).to_string());
    game.write("orchard/area.toml", &after);
    assert_has!(game.serve().connect("Ben").run("goto orchard:lane"), "a rake here");
    assert!(!game.path("data/studio/publishing.json").exists());
}

#[test]
fn a_try_out_touches_nothing_live_and_types_only_for_its_player() {
    let (_game, server) = with_staff(Game::bundled());
    let mut ben = server.connect("Ben");
    let ada = Studio::log_in(&server, "Ada");
    ada.set("orchard", "rooms.lane.name", json!("A draft lane"));
    let opening = json!({ "room": "lane", "level": 5 });
    assert_eq!(ada.ask("packs/orchard/try", opening)["lines"][0], "A draft lane");
    ada.ask("packs/orchard/play", json!({ "type": "get spade\n@set Ada level=30" }));
    assert!(!ada.ask("packs/orchard/play", json!("script"))["script"].as_str().unwrap().contains("\n@set"));
    ben.ask("goto orchard:lane", "A quiet lane");
    let odd = json!({ "room": "lane rights=admin", "level": 5 });
    assert_has!(ada.try_ask("packs/orchard/try", odd).unwrap_err(), "Choose a room");
}
