//! What the end-to-end tests share: the real binary in a folder of its own, and clients on real sockets.

mod client;
mod server;
mod studio;

use std::time::{Duration, Instant};

pub use client::{Client, trusting};
pub use server::{Game, OTHER_PROGRAM, Server, binary};
pub use studio::{Studio, post};

/// Far longer than anything takes. It only turns a hang into a failure.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const PASSWORD: &str = "hunter22";

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// `PROOF=long` asks for the long form of a proof.
pub fn short_or_long<T>(short: T, long: T) -> T {
    if std::env::var("PROOF").is_ok_and(|form| form == "long") { long } else { short }
}

/// A different character's name for each number.
pub fn bot_name(number: usize) -> String {
    let letters = (0..4).rev().map(|place| char::from(b'a' + (number / 26_usize.pow(place) % 26) as u8));
    "zz".chars().chain(letters).collect()
}

/// The number that follows `label`.
#[track_caller]
pub fn number_after(text: &str, label: &str) -> i64 {
    let (_, rest) = text.split_once(label).unwrap_or_else(|| panic!("no {label:?} in {text:?}"));
    let digits: String = rest.chars().take_while(char::is_ascii_digit).collect();
    digits.parse().unwrap_or_else(|_| panic!("no number after {label:?} in {text:?}"))
}

#[macro_export]
macro_rules! assert_has {
    ($text:expr, $wanted:expr) => {{
        let text = &$text;
        let wanted = &$wanted;
        assert!(text.contains(&wanted[..]), "no {wanted:?} in {text:?}");
    }};
}
