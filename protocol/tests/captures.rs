//! Bytes recorded from real clients, in the file that `TELNET_CAPTURES` names.

mod wire;

use serde_json::{Value, json};
use wire::Wire;

fn unhex(hex: &Value) -> Vec<u8> {
    let digits = hex.as_str().expect("hex").replace(' ', "");
    (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).expect("hex")).collect()
}

fn check(label: &str, case: &Value, reads: &[&[u8]]) {
    let mut wire = Wire::new();
    wire.read(b"\xff\xf1");
    wire.sent.clear();
    reads.iter().for_each(|read| wire.read(read));
    assert_eq!(json!(wire.lines), case["lines"], "{label}");
    if let Some(reply) = case.get("reply") {
        assert_eq!(wire.sent, unhex(reply), "{label}");
    }
    if let Some(size) = case.get("naws") {
        let window = wire.terminal.window();
        assert_eq!(&json!([window.width, window.height]), size, "{label}");
    }
    if let Some(names) = case.get("ttype") {
        assert_eq!(json!(wire.terminal.terminal_type()), names[0], "{label}");
    }
}

#[test]
fn every_capture_reads_right_however_it_is_split() {
    let path = std::env::var("TELNET_CAPTURES").expect("TELNET_CAPTURES names the recordings");
    let captures: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let mut cases = 0;
    for (client, recorded) in captures["clients"].as_object().unwrap() {
        for case in recorded["cases"].as_array().unwrap() {
            let label = format!("{client} {}", case["name"]);
            let bytes = unhex(&case["hex"]);
            for size in 1..=4 {
                check(&label, case, &bytes.chunks(size).collect::<Vec<_>>());
            }
            for at in 0..=bytes.len() {
                check(&label, case, &[&bytes[..at], &bytes[at..]]);
            }
            cases += 1;
        }
    }
    assert!(cases > 200, "only {cases} cases");
}
