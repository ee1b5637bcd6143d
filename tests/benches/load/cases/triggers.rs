//! An imported world where every room and monster has a random trigger, after a player has passed through.

use magesoul_tests::Game;

use crate::Size;
use crate::process::with_cpu_time;
use crate::report::{Figure, figure};

const VISITED: usize = 10;
const TRIGGERS: &str =
    "#1\nDrip~\n2 b 100\n~\n%echo% Water drips.\n~\n#2\nMutter~\n0 b 100\n~\nsay Hm.\n~\n$~\n";
const MOBILES: &str = "#1\nclerk~\nthe clerk~\nA clerk waits.\n~\nDusty.\n~\n\
    10 0 0 0 0 0 0 0 0 E\n5 17 4 2d2+60 1d2+1\n0 0\n8 8 2\nE\nT 2\n$\n";

pub fn round(size: Size) -> Vec<Figure> {
    let rooms = size.count(10_000) + VISITED;
    let game = Game::bundled().with(&["--pack", "cellars"]);
    let room = |number: usize| {
        let next = number % rooms + 1;
        format!("#{number}\nCellar {number}~\nBare.\n~\n0 0 0 0 0 0\nD0\n~\n~\n0 -1 {next}\nS\nT 1\n")
    };
    let resets: String = (1..=rooms).map(|number| format!("M 0 1 {rooms} {number}\n")).collect();
    game.write("old/0.wld", &((1..=rooms).map(room).collect::<String>() + "$~\n"));
    game.write("old/0.zon", &format!("#0\nNobody~\nCellars~\n0 99999 20 2 0 0 0 0 1 5\n{resets}S\n$\n"));
    game.write("old/0.mob", MOBILES);
    game.write("old/0.trg", TRIGGERS);
    game.shell("import old --out cellars --entrance 1").expect("it is imported");

    let server = game.serve();
    let mut visitor = server.admin(&game, "Ada");
    visitor.ask("goto cellars:cellar_1", "Cellar 1");
    for number in 2..=VISITED {
        visitor.ask("north", &format!("Cellar {number}"));
    }
    if size.is_full {
        visitor.expect("Water drips.");
    }
    visitor.send("quit");
    visitor.rest();
    // The timers in the rooms that were visited run once more, and find nobody.
    std::thread::sleep(size.seconds(15));
    let time = size.seconds(15);
    let ((), cpu) = with_cpu_time(server.id(), || std::thread::sleep(time));
    vec![figure("% of a core", 100.0 * cpu.div_duration_f64(time)).at_most(1.0)]
}
