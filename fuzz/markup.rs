//! Any markup is refused, or gives text with no controls that wraps without loss.
#![no_main]

use magesoul_content::values::Prose;
use magesoul_protocol::render::{Depth, to_ascii, write_rows};
use magesoul_protocol::text::is_unsafe;
use magesoul_protocol::wrap;

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let Ok(prose) = Prose::parse(input.1) else { return };
    let (text, width) = (prose.to_text(), input.0.into());
    let plain = text.as_str();
    assert!(!plain.contains(|c| c != '\n' && is_unsafe(c)));
    let wrapped: String = wrap::rows(plain, width).map(|row| &plain[row]).collect();
    assert_eq!(wrapped.replace(' ', ""), plain.replace([' ', '\n'], ""));
    write_rows(&mut bytes::BytesMut::new(), &text, width, Depth::Palette);
    assert!(to_ascii(&text).as_str().is_ascii());
});
