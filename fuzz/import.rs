//! Any text or archive is refused, or becomes a pack that loads and whose scripts compile. `\u{1}` parts a Circle zone's files,
//! and after a `\u{2}` the text is the code of a trigger and of a mob program in each dialect that these files can hold.
#![no_main]

use std::path::Component;
use std::sync::LazyLock;

use magesoul_content::PackSource;
use magesoul_content::import::{Options, Report, SourceFile, ZONE_FILES, archive, import};

static BESIDE: LazyLock<[PackSource; 3]> = LazyLock::new(|| {
    let all = PackSource::bundled_on_disk();
    let bundled = |name: &str| all.iter().find(|pack| pack.label == name).expect("it is bundled").clone();
    let start =
        "[start]\ngreeting = ''\nroom = 'a'\nhome = 'a'\nchurch = 'a'\n[rooms.a]\nname = 'a'\ntext = ''";
    [
        bundled(magesoul_content::ENGINE_PACK),
        bundled("base"),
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

fn around_code(code: &str) -> Vec<SourceFile> {
    let area = format!(
        "#MOBILES\n#1\na~\na~\na~\na~\n0 0 0 S\n1 0 0 1d1+1 1d1+1\n0 0\n0 0 0\nM give 1 all~\n\
         >give_prog all~\n{code}\n~\n|\n#0\n#MOBPROGS\n#1\n{code}\n~\n#0\n#$\n"
    );
    let room = "#1\na~\na~\n0 0 0 0 0 0\nS\nT 1\n$~\n".to_owned();
    let mobile = "#2\na~\na~\na~\na~\n0 0 0 S\n1 0 0 1d1+1 1d1+1\n0 0\n0 0 0\nT 2\n$\n".to_owned();
    let triggers = format!("#1\na~\n2 c 1\n*~\n{code}\n~\n#2\na~\n0 j 1\n~\n{code}\n~\n$~\n");
    let files = [("1.are", area), ("2.wld", room), ("2.mob", mobile), ("2.trg", triggers)];
    files.map(|(name, text)| SourceFile { name: name.into(), text }).into()
}

/// An `.are` file's own sections tell whether it is ROM's, Merc's, SMAUG's or ACK!MUD's.
fn in_text(text: &str) -> Vec<SourceFile> {
    if let Some(code) = text.strip_prefix('\u{2}') {
        return around_code(code);
    }
    let endings: &[&str] = if text.contains('\u{1}') { &ZONE_FILES } else { &["are"] };
    let file = |(text, ending): (&str, _)| SourceFile { name: format!("1.{ending}"), text: text.into() };
    text.split('\u{1}').zip(endings).map(file).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut report = Report::default();
    let files = in_archive(bytes, &mut report).unwrap_or_else(|| in_text(&String::from_utf8_lossy(bytes)));
    let is_game = bytes.len() % 2 == 1;
    let (attach, beside) = if is_game { (None, &BESIDE[..2]) } else { (Some("home:a"), &BESIDE[..]) };
    let options = Options { title: "Old", attach, is_game, beside, ..Options::default() };
    let Ok(imported) = import(&files, &options, report) else { return };
    for (name, text) in imported.pack.files.iter().filter(|(name, _)| name.ends_with(".luau")) {
        let compiled = mlua::chunk::Compiler::new().compile(text);
        assert!(compiled.is_ok(), "{name}: {compiled:?}\n{text}");
    }
    let loaded = magesoul_content::load(&[beside, &[imported.pack]].concat());
    assert!(loaded.content.is_some(), "{:#?}", loaded.problems);
});
