//! Mutes, kicks, bans and closing the game.

use magesoul_tests::{Client, Game, PASSWORD, assert_has};

#[test]
fn admins_mute_kick_and_ban_and_all_of_it_is_audited() {
    let game = Game::market();
    let server = game.serve();
    let mut admin = server.admin(&game, "Root");
    let mut ada = server.create("Ada");
    assert!(!ada.run("kick root").contains("is out"));
    ada.run("bug The bell is cracked");
    assert_has!(admin.run("reports 1"), "The bell is cracked");
    admin.run("announce Tea is served");
    ada.expect("Announcement from Root: Tea is served");

    admin.run("mute ada 10m Shouting");
    for line in ["say hi", "tell root hi", "chat hi", "emote waves", "mail root Hi"] {
        assert_has!(ada.run(line), "muted you");
    }
    admin.run("kick ada Calm down");
    assert_has!(ada.rest(), "Calm down");
    let mut ada = server.connect("Ada");
    assert_has!(ada.run("say hi"), "muted you");
    assert_has!(admin.run("ban 127.0.0.0/8 1h"), "ban you too");
    admin.run("ban ada 2d Again");
    assert_has!(ada.rest(), "banned");
    server.kill();

    let server = game.serve();
    server.open().ask(&format!("connect Ada {PASSWORD}"), "Reason: Again");
    server.connect("Root").run("unban ada");
    server.connect("Ada");
    server.stop();
    let audit = std::fs::read_to_string(game.path("data/audit.log")).unwrap();
    for act in
        ["is now: admin", "reports 1", "announce Tea", "mute ada", "kick ada", "ban ada 2d", "unban ada"]
    {
        assert_has!(audit, act);
    }
}

#[test]
fn a_range_is_kept_out_until_its_ban_ends() {
    let game = Game::market();
    let server = game.serve();
    let mut admin = server.admin(&game, "Root");
    admin.run("ban 127.0.5.0/24 forever Spam");
    assert_has!(Client::open_from("127.0.5.9", server.telnet).rest(), "banned for good. Reason: Spam");
    admin.run("ban 127.0.5.0/24 100ms");
    magesoul_tests::wait_until("it ends", || admin.run("bans").contains("Nobody is banned"));
    Client::open_from("127.0.5.9", server.telnet).expect("What is your name?");
}

#[test]
fn closed_doors_admit_admins_and_a_shutdown_warns_and_saves() {
    let game = Game::market();
    let server = game.serve();
    let mut admin = server.admin(&game, "Root");
    let mut ada = server.create("Ada");
    admin.run("doors close Painting");
    server.open().ask(&format!("create Bob {PASSWORD}"), "closed for now. Reason: Painting");
    let mut admin = server.connect("Root");
    admin.run("shutdown 1h");
    admin.run("shutdown cancel");
    ada.expect("called off");
    ada.run("chime");
    admin.send("shutdown 1s Bedtime");
    assert_has!(ada.rest(), "will stop in 1 second. Reason: Bedtime");
    assert!(server.wait().success());
    assert_has!(game.serve().connect("Ada").run("score"), "Experience 1,");
}

#[test]
fn replies_to_admins_write_a_name_as_players_see_it() {
    let game = Game::market();
    let server = game.serve();
    let mut admin = server.admin(&game, "Root");
    let _ada = server.create("Ada");
    for (line, reply) in [
        ("connections", "Ada  "),
        ("mute ada 1m", "Ada is muted"),
        ("unmute ADA", "Ada is no longer muted."),
        ("grant ada builder", "Ada is now: builder."),
        ("kick ada", "Ada is out."),
        ("kick ada", "Ada is not playing."),
        ("ban ada 1h", "Ada is banned"),
        ("bans", "Ada (by Root)"),
        ("unban ada", "Ada is no longer banned."),
        ("unban ada", "no ban on Ada."),
    ] {
        assert_has!(admin.run(line), reply);
    }
    assert_has!(game.shell("account delete ada").unwrap(), "Ada is deleted.");
}
