//! A builder's slip with timers, and a player's long line, leave everyone else served.

use magesoul_tests::{Game, Server, assert_has, bot_name};

const JAR: &str = "
[rooms.jar]
name = 'The jar'
text = 'It is glass.'
isolated = true
exits.north = { to = 'jar' }

[items.spore]
name = 'a spore'
text = 'It swells.'
script = 'spore'
";

/// Each spore is saved with its timers, sets two more of them, makes another spore, and works hard.
const SPORE: &str = "
on.spawn(function(event)
    event.self:keep()
    event.self:after(0.1, 'divide')
end)
on.timer('divide', function(event)
    for _ = 1, 90000 do end
    pcall(function()
        if #event.self:room():contents() > 50 then
            event.self:after(0.1, 'complain')
        end
        event.self:after(0.1, 'divide')
        event.self:after(0.1, 'divide')
    end)
    if #event.self:room():contents() <= 50 then
        event.self:room():create('spore')
    end
end)
on.timer('complain', function()
    error('the jar is full')
end)
";

fn game() -> Game {
    let game = Game::market().with(&["--pack", "slip"]).set("limits.commands_per_second=20");
    game.write("slip/pack.toml", "name = 'slip'");
    game.write("slip/jar.toml", JAR);
    game.write("slip/spore.luau", SPORE);
    game
}

fn await_throttling(server: &Server) {
    server.await_log("the timers of `slip` want more than their share of time");
    server.await_log("the jar is full");
}

#[test]
fn multiplying_timers_stall_nothing_and_can_be_cleared_after_a_crash() {
    let game = game();
    let server = game.serve();
    let mut ada = server.admin(&game, "Ada");
    // A room stands still after a start until its players are back, so she does not stay.
    ada.run("goto slip:jar;clone spore;drop spore;goto market:floor");
    await_throttling(&server);
    assert_has!(server.create("Bob").run("save"), "Saved.");
    game.shell("health").expect("it is well");
    server.kill();

    let server = game.serve();
    await_throttling(&server);
    server.stop();

    let server = game.serve();
    await_throttling(&server);
    let mut ada = server.connect("Ada");
    assert_has!(ada.run("scripts stop slip"), "You end the timers and scenes of slip");
    assert_has!(ada.run("goto slip:jar;purge all spore"), "You unmake the spore. (");
    assert!(!ada.run("look;scripts").contains("late"));
    assert!(server.log().matches("the jar is full").count() <= 6, "{}", server.log());
}

#[test]
fn a_long_line_lets_others_speak_and_does_not_hold_up_a_stop() {
    let game = game();
    let server = game.serve();
    let mut ada = server.admin(&game, "Ada");
    let mut crowd: Vec<_> = (0..15).map(|number| server.create(&bot_name(number))).collect();
    ada.run("goto slip:jar");
    ada.run("eval for _, player in game.players() do player:move_to(here) end");

    ada.send(&format!("{}say done", "200n;".repeat(49)));
    crowd[0].expect("Ada leaves north.");
    let before_her_end = crowd[0].ask("say hello", "You say: hello");
    assert!(!before_her_end.contains("Ada says: done"));
    ada.expect("says: hello");
    ada.expect("The jar");
    drop(crowd);
    let listener = std::thread::spawn(move || ada.rest());
    server.stop();
    assert_has!(listener.join().expect("it reads"), "The server is stopping.");
}
