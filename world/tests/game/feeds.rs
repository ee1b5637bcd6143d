//! What a client with panels, such as the browser page, is sent.

use magesoul_protocol::gmcp::Modules;
use magesoul_protocol::{Abilities, Frame};
use magesoul_world::Input;
use magesoul_world::play::Script;
use magesoul_world::{Arrival, Entrance, Rights, SessionId, World};
use serde_json::{Value, json};

use crate::support::{bundled, play};

fn panels() -> Abilities {
    let modules = Modules::named(["char", "room", "room.map", "client.prompt", "client.screen"])
        .with(Modules::named(["client.menu", "char.followers", "char.group", "char.quests"]));
    Abilities { gmcp: Some(modules), ..Abilities::default() }
}

/// Ada, whose frames the test takes for itself.
struct Client(Script);

impl Client {
    /// Plays the lines, and then has her client ask for panels.
    fn after(lines: &str) -> Client {
        let mut client = Client(Script::new(bundled(), 1).unwrap());
        play(&mut client.0, lines);
        let session = client.session();
        client.world().apply(Input::SetAbilities(session, panels()));
        client
    }

    fn world(&mut self) -> &mut World {
        &mut self.0.stage.world
    }

    fn session(&mut self) -> SessionId {
        self.world().session_of("Ada").unwrap()
    }

    fn frame(&mut self) -> Frame {
        // Some output waits for a commit.
        if let Some(transaction) = self.world().take_transaction() {
            self.world().apply(Input::Committed(transaction.number));
        }
        let session = self.session();
        let own = self.world().take_frames().into_iter().find(|(id, _)| *id == session);
        own.map(|(_, frame)| frame).unwrap_or_default()
    }

    fn send(&mut self, line: &str) -> Frame {
        let session = self.session();
        self.world().apply(Input::Line(session, line.into()));
        self.frame()
    }
}

/// The body of the last message of that name.
#[track_caller]
fn body(frame: &Frame, name: &str) -> Value {
    let found = frame.messages.iter().rev().find_map(|it| it.as_str().strip_prefix(name)?.strip_prefix(' '));
    serde_json::from_str(found.unwrap_or_else(|| panic!("no {name} in {frame:?}"))).unwrap()
}

#[test]
fn a_prompt_says_whether_it_is_a_question() {
    let mut ada = Client::after("@player Ada room=town:post_office");
    let mut is_question = |line| ada.send(line).prompt.unwrap().is_question;
    assert!(!is_question("look"));
    assert!(is_question("mail ada Hello"));
    assert!(is_question("Dear me,"));
    assert!(!is_question("~q"));
    assert!(!is_question("page 5; commands"), "a command ends the paging");
}

#[test]
fn the_prompt_follows_healing_with_no_text() {
    let mut ada = Client::after("@player Ada room=town:post_office hp=5");
    ada.frame();
    let healed = loop {
        let due = ada.world().next_deadline().unwrap();
        ada.world().apply(Input::Time(due));
        let frame = ada.frame();
        if frame.messages.iter().any(|message| message.as_str().starts_with("Char.Vitals")) {
            break frame;
        }
        assert!(frame.prompt.is_none() || !frame.text.is_empty(), "the same prompt is not sent again");
    };
    let hp = &body(&healed, "Char.Vitals")["hp"];
    assert!(healed.text.is_empty() && *hp != 5);
    assert!(healed.prompt.unwrap().text.as_str().starts_with(&format!("HP:{hp}/")));
}

#[test]
fn a_lit_torch_and_a_ghost_are_marked() {
    let mut ada = Client::after("@player Ada room=town:square rights=admin\n@spawn town:torch Ada");
    let first = ada.frame();
    assert_eq!(body(&first, "Char.Items.List")["items"][0]["attrib"], "");
    assert_eq!(body(&first, "Char.Status")["ghost"], false);
    assert_eq!(body(&ada.send("light torch"), "Char.Items.List")["items"][0]["attrib"], "b");
    let mut ghost = Client::after("@player Ada room=town:square rights=admin\nAda> eval me:harm(1000)");
    assert_eq!(body(&ghost.frame(), "Char.Status")["ghost"], true);
    assert_eq!(body(&ghost.send("pray"), "Char.Status")["ghost"], false);
}

#[test]
fn a_realm_has_its_own_money_and_effects() {
    let mut ada = Client::after(
        "@dice 0.99\n@player Ada room=town:square level=10 stats=20 sp=100 guild=mages rights=admin\nAda> shield",
    );
    let in_town = ada.frame();
    assert_eq!(body(&in_town, "Char.Status")["money"], "coins");
    assert_eq!(body(&in_town, "Char.Effects")[0]["name"], "shield");
    let in_realm = ada.send("goto wavestorm:prism; magic; far; raw; red");
    assert_eq!(body(&in_realm, "Char.Status")["money"], "omnis");
    assert_eq!(body(&in_realm, "Char.Effects"), json!([]));
    ada.send("stage bout");
    let hasted = ada.send("stage status me haste");
    assert_eq!(body(&hasted, "Char.Effects").as_array().unwrap().len(), 1);
    ada.send("stage end");
    assert_eq!(body(&ada.send("goto town:square"), "Char.Effects")[0]["name"], "shield");
}

#[test]
fn each_room_on_the_map_has_a_command_that_walks_there() {
    let walk = "@player Ada room=town:square\nAda> 2n;2s;2e;2w;ne;sw;se;nw";
    let map = body(&Client::after(walk).frame(), "Room.Map");
    let others: Vec<_> =
        map["rooms"].as_array().unwrap()[1..].iter().filter(|room| room["known"] == true).collect();
    assert!(others.len() >= 6 && map["rooms"][0]["command"].is_null());
    for room in others {
        let arrived = Client::after(walk).send(room["command"].as_str().unwrap());
        assert_eq!(body(&arrived, "Room.Info")["name"], room["name"]);
    }
}

#[test]
fn a_screen_that_ended_while_the_link_was_lost_is_taken_away() {
    let mut ada = Client::after(
        "@player Ada room=wavestorm:prism rights=admin\nAda> magic; far; raw; red; stage foe hare\nAda> stage set a hp=1",
    );
    let in_battle = ada.frame();
    assert_ne!(body(&in_battle, "Client.Screen")["rows"], json!([]));
    assert_eq!(ada.send("attack a").prompt.unwrap().text.as_str(), "> ", "the screen has the figures");
    ada.0.stage.drop_link("Ada").unwrap();
    ada.0.stage.wait(60_000);
    let arrival = Arrival {
        name: "Ada".into(),
        rights: Rights::default(),
        abilities: panels(),
        entrance: Entrance::Returning,
    };
    ada.world().try_apply(Input::Join(SessionId(99), Box::new(arrival))).unwrap();
    assert_eq!(body(&ada.frame(), "Client.Screen")["rows"], json!([]));
}

#[test]
fn a_screen_says_what_a_tap_means_and_which_buttons_it_has() {
    let mut ada =
        Client::after("@player Ada room=wavestorm:prism rights=admin\nAda> magic; far; raw; red; stage bout");
    let screen = body(&ada.send("field"), "Client.Screen");
    assert_eq!(
        [&screen["tap"], &screen["stride"], &screen["legend"]],
        [&json!("tap"), &json!(2), &json!(25)]
    );
    assert_eq!(screen["height"], screen["rows"].as_array().unwrap().len() - 1, "one row is the status");
    assert_eq!(screen["buttons"][0], json!({ "label": "attack", "command": "attack", "key": null }));
}

#[test]
fn a_button_cannot_hold_two_commands_or_none() {
    let mut ada = Client::after("@player Ada room=town:square rights=admin");
    for (button, complaint) in [
        (r#"{ label = "a", command = "look\nquit" }"#, "is one line"),
        (r#"{ label = "a" }"#, "a button needs"),
    ] {
        let frame =
            ada.send(&format!("eval me:draw({{ grid = game.new_grid(3, 3), buttons = {{ {button} }} }})"));
        assert!(frame.text.as_str().contains(complaint), "{frame:?}");
    }
}

#[test]
fn a_menu_lists_its_choices_but_not_those_for_admins() {
    let mut ada = Client::after("@player Ada room=menace:camp");
    let choice = |menu: &Value, word: &str| {
        menu["choices"].as_array().unwrap().iter().find(|it| it["word"] == word).cloned()
    };
    let roles = body(&ada.frame(), "Client.Menu");
    assert_eq!(
        choice(&roles, "elf"),
        Some(json!({ "word": "elf", "usage": "", "listed": true, "ready": true }))
    );
    let play = body(&ada.send("valkyrie"), "Client.Menu");
    assert_eq!(play["ways"]["northeast"], "northeast");
    assert_eq!((choice(&play, "north"), choice(&play, "stage")), (None, None));
    for word in ["run", "abandon"] {
        assert_eq!(choice(&play, word).unwrap()["ready"], false, "{word}");
    }
    assert_eq!(body(&ada.send("leave"), "Client.Menu")["choices"], json!([]));
}

#[test]
fn a_follower_is_shown_healing_with_no_text() {
    let mut ada = Client::after(
        "@player Ada room=town:post_office rights=admin\nAda> eval me:summon(\"stray_dog\")[1]:harm(10)",
    );
    let dog = body(&ada.frame(), "Char.Followers")[0].clone();
    assert!(dog["here"] == true && dog["hp"].as_i64() < dog["maxhp"].as_i64(), "{dog}");
    let healed = (0..1000).find_map(|_| {
        let due = ada.world().next_deadline().unwrap();
        ada.world().apply(Input::Time(due));
        let frame = ada.frame();
        frame.messages.iter().any(|it| it.as_str().starts_with("Char.Followers")).then_some(frame)
    });
    assert!(body(&healed.unwrap(), "Char.Followers")[0]["hp"].as_i64() > dog["hp"].as_i64());
}

#[test]
fn the_group_follows_a_member_who_is_out_of_sight() {
    let mut ada = Client::after(
        "@player Ada room=town:square\n@player Bob room=town:square\nBob> group ada\nAda> group accept\nBob> north",
    );
    let bob = body(&ada.frame(), "Char.Group")[0].clone();
    assert!(bob["name"] == "Bob" && bob["leader"] == true && bob["here"] == false, "{bob}");
    let session = ada.world().session_of("Bob").unwrap();
    ada.world().apply(Input::Line(session, "south".into()));
    assert_eq!(body(&ada.frame(), "Char.Group")[0]["here"], true);
    assert_eq!(body(&ada.send("group leave"), "Char.Group"), json!([]));
}

#[test]
fn a_quest_is_sent_again_at_each_step() {
    let mut ada = Client::after("@player Ada");
    let step = |frame: &Frame| body(frame, "Char.Quests")[0]["step"].as_str().unwrap().to_owned();
    assert!(step(&ada.frame()).contains("look lamp"));
    assert!(step(&ada.send("look lamp")).contains("north"));
}
