//! Crowds that would stall a careless server.

use std::io::{ErrorKind, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use magesoul_tests::{Client, Game, assert_has, bot_name, short_or_long};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

fn allow_many_sockets() {
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }).expect("it may be raised");
}

fn without_blocking(client: Client) -> TcpStream {
    client.stream.set_nonblocking(true).expect("it is open");
    client.stream
}

#[test]
fn an_ordinary_player_is_served_among_floods() {
    allow_many_sockets();
    let game = Game::market().set("limits.commands_per_second=20");
    let server = game.serve();
    let mut ada = server.create("Ada");
    ada.run("east");
    let mut flooding: Vec<_> =
        (0..200).map(|number| without_blocking(server.create(&bot_name(number)))).collect();
    let deaf = flooding.split_off(100);
    let _idle: Vec<_> = (0..1000).map(|_| server.open()).collect();
    let before = server.memory_kib();
    let flood = "look\r\ncommands\r\n".repeat(200);

    let mut waits = Vec::new();
    let mut most_memory = before;
    for _ in 0..short_or_long(40, 600) {
        for mut stream in flooding.iter().chain(&deaf) {
            _ = stream.write(flood.as_bytes());
        }
        for mut stream in &flooding {
            // Reading ends in any other way only if the flood has been cut off, and so proves nothing.
            let ending = std::io::copy(&mut stream, &mut std::io::sink());
            assert_eq!(ending.map_err(|error| error.kind()), Err(ErrorKind::WouldBlock));
        }
        let began = Instant::now();
        ada.ask("look", "The annex");
        waits.push(began.elapsed());
        most_memory = most_memory.max(server.memory_kib());
        std::thread::sleep(Duration::from_millis(100));
    }
    waits.sort();
    let median = waits[waits.len() / 2];
    let worst = waits[waits.len() - 1];
    let grown = most_memory - before;
    println!(
        "replies took {median:?} at the median and {worst:?} at worst; memory grew {grown} KiB from {before}"
    );
    assert!(grown < 100 << 10, "memory grew by {grown} KiB");
}

#[test]
fn running_out_of_descriptors_does_not_stop_the_listener() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    server.limit(Resource::Nofile, Some(50));
    let crowd: Vec<_> = (0..80).map(|_| Client::open(server.telnet)).collect();
    server.await_log("cannot accept a connection");
    assert_has!(ada.run("chime;save"), "Saved.");
    drop(crowd);
    server.create("Bob");
}

#[test]
fn a_crowd_hears_every_line_once_and_in_order() {
    let game = Game::bundled();
    let server = game.serve();
    let mut crowd: Vec<_> = (0..16).map(|number| server.create(&bot_name(number))).collect();
    for number in 0..20 {
        crowd[0].run(&format!("say [{number}]"));
    }
    for hearer in &mut crowd[1..] {
        let heard = hearer.expect("[19]");
        let numbers = heard.split('[').filter_map(|rest| rest.split_once(']')?.0.parse().ok());
        assert_eq!(Vec::<usize>::from_iter(numbers), Vec::from_iter(0..20), "{heard}");
    }
}
