//! Any text or archive is refused, or becomes a pack that loads. `\u{1}` parts a Circle zone's files.
#![no_main]

use std::path::Component;
use std::sync::LazyLock;

use magesoul_content::PackSource;
use magesoul_content::import::{Options, Report, SourceFile, ZONE_FILES, archive, import};

static BESIDE: LazyLock<[PackSource; 2]> = LazyLock::new(|| {
    let base = PackSource::bundled_on_disk().into_iter().find(|pack| pack.label == "base");
    let start =
        "[start]\ngreeting = ''\nroom = 'a'\nhome = 'a'\nchurch = 'a'\n[rooms.a]\nname = 'a'\ntext = ''";
    [
        base.expect("the base pack"),
        PackSource::new("home", &[("pack.toml", "name = 'home'"), ("a.toml", start)]),
    ]
});

fn in_archive(bytes: &[u8], report: &mut Report) -> Option<Vec<SourceFile>> {
    let files = archive::unpack(bytes, report).ok()?.files.into_iter().map(|(path, bytes)| {
        assert!(path.components().all(|part| matches!(part, Component::Normal(_))), "{path:?} leads out");
        SourceFile { name: path.to_string_lossy().into(), text: String::from_utf8_lossy(&bytes).into() }
    });
    Some(files.collect())
}

/// An `.are` file's own sections tell whether it is ROM's, Merc's, SMAUG's or ACK!MUD's.
fn in_text(text: &str) -> Vec<SourceFile> {
    let endings: &[&str] = if text.contains('\u{1}') { &ZONE_FILES } else { &["are"] };
    let file = |(text, ending): (&str, _)| SourceFile { name: format!("1.{ending}"), text: text.into() };
    text.split('\u{1}').zip(endings).map(file).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut report = Report::default();
    let files = in_archive(bytes, &mut report).unwrap_or_else(|| in_text(&String::from_utf8_lossy(bytes)));
    let is_game = bytes.len() % 2 == 1;
    let (attach, beside) = if is_game { (None, &BESIDE[..1]) } else { (Some("home:a"), &BESIDE[..]) };
    let options = Options { attach, is_game, beside, ..Options::default() };
    let Ok(imported) = import(&files, &options, report) else { return };
    let loaded = magesoul_content::load(&[beside, &[imported.pack]].concat());
    assert!(loaded.content.is_some(), "{:#?}", loaded.problems);
});
