//! A pack's allowance of memory, which grows with its players.

use magesoul_content::PackSource;
use magesoul_world::play::Stage;

use crate::support::load;

const VAULT: &str = r#"
    [rooms.vault]
    name = "A vault"
    text = "Roomy."
    script = "vault"
    exits.out = { to = "town:square", back = "vault" }
"#;

const SCRIPT: &str = r#"
    local hoard = {}
    on.verb("hoard", function(event)
        for place = 1, tonumber(event.text) do
            hoard[place] = hoard[place] or string.rep(string.char(place), 2 ^ 20)
        end
        event.who:tell("It fits.")
    end)
"#;

#[test]
fn a_pack_may_hold_more_for_each_player_in_its_rooms() {
    let files =
        [("pack.toml", "name = 'vault'\ndepends = ['town']"), ("vault.toml", VAULT), ("vault.luau", SCRIPT)];
    let mut stage = Stage::new(load(&[PackSource::new("vault", &files)]), 1).unwrap();
    stage.direct("player Ada room=vault:vault").unwrap();
    assert!(!stage.send("Ada", "hoard 70").unwrap().contains("It fits."));
    assert!(stage.reports.pop().unwrap().contains("64 MiB, and 256 KiB for each player"));

    // Together they bring 26 MiB.
    for first in 'A'..='D' {
        for second in 'a'..='z' {
            stage.direct(&format!("player {first}x{second}x room=vault:vault")).unwrap();
        }
    }
    assert!(stage.send("Ada", "hoard 70").unwrap().contains("It fits."));
    assert!(!stage.send("Ada", "hoard 95").unwrap().contains("It fits."));
}
