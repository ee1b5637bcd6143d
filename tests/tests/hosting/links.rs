//! Exits, things and help topics that can be clicked, and Mudlet's package.

use magesoul_tests::{Client, Game, PASSWORD, Server, assert_has};

const DO_MXP: &[u8] = b"\xff\xfd\x5b";
const SENDS_OSC_8: &[u8] = b"\xff\xfb\x27\xff\xfa\x27\0\x03OSC_HYPERLINKS_SEND\x011\xff\xf0";

fn enter(server: &Server, abilities: &[u8]) -> Client {
    let mut client = server.open();
    client.write(abilities);
    client.ask(&format!("create Ada {PASSWORD}"), "HP:");
    client
}

fn commands_in(text: &str) -> Vec<&str> {
    text.split("\x1b[1z<send href=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

#[test]
fn every_link_does_what_it_shows() {
    let game = Game::market();
    let server = game.serve();
    let (mut ada, _bob) = (enter(&server, DO_MXP), server.create("Bob"));
    ada.run("drop gem;page off");
    assert_eq!(commands_in(&ada.run("look")), ["east", "look gem", "look Bob"]);
    assert_has!(ada.run("look gem"), "There are only so many.");
    for (page, wanted) in
        [("help topics", "help fighting"), ("commands", "help look"), ("help", "help topics")]
    {
        assert!(commands_in(&ada.run(page)).contains(&wanted), "{page}");
    }
}

#[test]
fn a_players_words_make_no_link() {
    let game = Game::market();
    let server = game.serve();
    let (mut ada, mut bob) = (enter(&server, DO_MXP), server.create("Bob"));
    let trap = "\x1b[1z<send href=quit>x</send> \x1b]8;;send:quit\x1b\\ `help quit`";
    bob.run(&format!("say {trap}\r\nchat {trap}\r\nemote {trap}\r\ndescribe {trap}\r\ntell ada {trap}"));
    let seen = ada.run("look bob");
    assert_has!(seen, "<send href=quit>");
    assert!(!seen.contains("\x1b[1z") && !seen.contains("\x1b]"), "{seen:?}");
}

#[test]
fn osc_8_is_used_where_the_client_says_it_can_send() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = enter(&server, &[DO_MXP, SENDS_OSC_8].concat());
    assert_has!(ada.run("drop gem;look"), "\x1b]8;;send:look%20gem\x1b\\");
    let mut plain = server.create("Bob");
    assert!(!plain.run("look").contains('\x1b'));
}

/// Mudlet's own functions are stood in for by `mudlet.lua`.
#[test]
fn mudlet_is_offered_a_package_that_draws_gauges_chat_and_a_map() {
    let game = Game::market();
    let server = game.serve();
    let mut mudlet = server.open();
    mudlet.write(b"\xff\xfd\xc9");
    mudlet.send_gmcp(r#"Core.Hello {"client": "Mudlet", "version": "4.19"}"#);
    assert_eq!(mudlet.gmcp("Client.GUI")["url"], format!("http://{}/Magesoul.xml", server.web));
    let package = server.get("/Magesoul.xml", "");
    let script = package.split("<script>").nth(1).and_then(|rest| rest.split("</script>").next()).unwrap();
    let script =
        script.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&");

    let lua = mlua::Lua::new();
    lua.load(include_str!("mudlet.lua")).exec().unwrap();
    lua.load(script).exec().unwrap();
    let receive: mlua::Function = lua.globals().get("receive").unwrap();
    let create = format!("create Ada {PASSWORD}");
    let visit = [
        (&*create, "Char.Vitals"),
        ("", "Room.Info"),
        ("east", "Room.Info"),
        ("chat <b>hi", "Comm.Channel.Text"),
    ];
    for (line, message) in visit {
        mudlet.send(line);
        let body = mlua::LuaSerdeExt::to_value(&lua, &mudlet.gmcp(message)).unwrap();
        receive.call::<()>((message, body)).unwrap();
    }
    let shown: String = lua.load("return shown()").eval().unwrap();
    for wanted in [
        "gauge Hit points ",
        "gauge XP 0/",
        "chat [chat] Ada: <b>hi",
        "The annex at 1,0,0",
        "1 e 2",
        "2 w 1",
        "view 2",
    ] {
        assert_has!(shown, wanted);
    }
}
