//! 1,000 logins at once at the real hashing cost, while 2,000 others play.

use std::time::Instant;

use crate::Size;
use crate::crowd::{Crowd, ask};
use crate::land::Land;
use crate::player::Players;
use crate::report::{Figure, figure, micros, percentile};

/// The default of `passwords.memory_kib`.
const REAL_COST: &str = "passwords.memory_kib=19456";
const CHEAP: &str = "passwords.memory_kib=8";

pub fn round(size: Size) -> Vec<Figure> {
    let playing = size.count(2000);
    let land = Land { rooms: 10_000, monsters: 5000, ..Land::default() };
    let arriving = playing..playing + size.count(1000);

    // A hash is checked at the cost that it was made with.
    let game = land.game().set(REAL_COST);
    let server = game.serve();
    Crowd::new(server.telnet).log_in("create", arriving.clone(), |character| {
        [crate::land::set_out_for(character), vec![ask("quit", &["You are saved"])]].concat()
    });
    server.stop();

    let game = game.set(CHEAP);
    let server = game.serve();
    let (mut crowd, mut players) = Players::enter(&server, land, playing);
    crowd.once_a_second(&mut players, |spent| spent < size.seconds(5));
    let mut usual = crowd.once_a_second(&mut players, |spent| spent < size.seconds(15));
    let (mut meanwhile, time) = std::thread::scope(|scope| {
        let rush = scope.spawn(|| {
            let mut crowd = Crowd::new(server.telnet);
            let began = Instant::now();
            arriving.for_each(|character| crowd.begin_login("connect", character, Vec::new()));
            crowd.settle(|_| {});
            (began.elapsed(), crowd)
        });
        let waits = crowd.once_a_second(&mut players, |spent| spent < size.seconds(1) || !rush.is_finished());
        (waits, rush.join().expect("all get in").0)
    });
    let [usual, meanwhile] = [&mut usual, &mut meanwhile].map(|waits| micros(percentile(waits, 99)));
    vec![
        figure("seconds until all are in", time.as_secs_f64()),
        figure("µs to the players' p99 reply, as usual", usual),
        figure("µs to the players' p99 reply, meanwhile", meanwhile),
        figure("meanwhile, against usual", meanwhile / usual).at_most(5.0),
    ]
}
