//! Any text is refused, or becomes a pack that loads. `\u{1}` parts a Circle zone's files.
#![no_main]

use std::sync::LazyLock;

use magesoul_content::PackSource;
use magesoul_content::import::{Options, Report, SourceFile, ZONE_FILES, import};

static BESIDE: LazyLock<[PackSource; 2]> = LazyLock::new(|| {
    let base = PackSource::bundled_on_disk().into_iter().find(|pack| pack.label == "base");
    let start =
        "[start]\ngreeting = ''\nroom = 'a'\nhome = 'a'\nchurch = 'a'\n[rooms.a]\nname = 'a'\ntext = ''";
    [
        base.expect("the base pack"),
        PackSource::new("home", &[("pack.toml", "name = 'home'"), ("a.toml", start)]),
    ]
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let endings: &[&str] = if text.contains('\u{1}') { &ZONE_FILES } else { &["are"] };
    let file = |(text, ending): (&str, _)| SourceFile { name: format!("1.{ending}"), text: text.into() };
    let files: Vec<_> = text.split('\u{1}').zip(endings).map(file).collect();
    let options = Options { attach: Some("home:a"), beside: &*BESIDE, ..Options::default() };
    let Ok(imported) = import(&files, &options, Report::default()) else { return };
    let loaded = magesoul_content::load(&[&BESIDE[..], &[imported.pack]].concat());
    assert!(loaded.content.is_some(), "{:#?}", loaded.problems);
});
