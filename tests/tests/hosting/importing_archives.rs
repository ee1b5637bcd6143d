//! `magesoul import`, on worlds in a zip or a tar.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use magesoul_tests::{Game, assert_has};
use tar::EntryType;
use zip::write::SimpleFileOptions;

use crate::importing::{AREAS, import};
use crate::importing_forks::TOWER;

type File = (String, Vec<u8>);

fn zip(files: &[File]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).expect("it is started");
        zip.write_all(bytes).expect("it is written");
    }
    zip.finish().expect("it is finished").into_inner()
}

/// The name is set by hand, since the library refuses to write a bad one.
fn tar_entry(name: &str, kind: EntryType, bytes: &[u8]) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_entry_type(kind);
    header.set_link_name("../secret.are").expect("it is short");
    header.set_size(bytes.len() as u64);
    header.set_cksum();
    [header.as_bytes(), bytes, &vec![0; bytes.len().next_multiple_of(512) - bytes.len()]].concat()
}

fn tar(files: &[File]) -> Vec<u8> {
    files.iter().flat_map(|(name, bytes)| tar_entry(name, EntryType::Regular, bytes)).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(bytes).expect("it is written");
    gzip.finish().expect("it is finished")
}

fn files_in(folder: &Path) -> BTreeMap<PathBuf, String> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file());
    let read = |path: &Path| {
        (
            path.strip_prefix(folder).expect("it is inside").into(),
            std::fs::read_to_string(path).expect("text"),
        )
    };
    entries.map(|entry| read(entry.path())).collect()
}

fn save(game: &Game, name: &str, bytes: &[u8]) {
    std::fs::write(game.path(name), bytes).expect("it is written");
}

#[test]
fn an_archive_gives_the_same_pack_as_its_folder() {
    let game = Game::bundled();
    let mut world = files_in(Path::new(AREAS));
    world.insert("tower.are".into(), TOWER.into());
    world.insert("area.lst".into(), "mill.are\ntower.are\nlost.are\n$\n".into());
    world.insert("._mill.are".into(), "A hidden file.".into());
    world.iter().for_each(|(path, text)| game.write(&format!("farm/{}", path.display()), text));
    assert_eq!(import(&game, "farm --out wanted")["rooms"], 10);
    let under = |folder: &str| -> Vec<File> {
        world
            .iter()
            .map(|(path, text)| (format!("{folder}{}", path.display()), text.clone().into()))
            .collect()
    };
    for (name, bytes) in [
        ("farm.zip", zip(&under(""))),
        ("BACKUP.ZIP", zip(&under("mud\\farm\\"))),
        ("backup.tar", tar(&under("home/ada/mud/lib/farm/"))),
        ("farm.tar.gz", gzip(&tar(&under("./")))),
    ] {
        save(&game, name, &bytes);
        import(&game, &format!("{name} --out out --force"));
        assert_eq!(files_in(&game.path("out")), files_in(&game.path("wanted")), "{name}");
    }
}

#[test]
fn nothing_outside_an_archive_is_read_or_written() {
    let game = Game::bundled();
    game.write("secret.are", include_str!("../../areas/barn.are"));
    game.write("in/notes.txt", "");
    let outside = ["../stray.are", "w/../../stray.are", "/stray.are", "C:\\stray.are", "..\\stray.are"];
    let names = outside.into_iter().chain(["tower.are", "more.zip", "a/b/c/d/deep.are"]);
    let files: Vec<File> = names.map(|name| (name.into(), TOWER.into())).collect();
    let mut linked = zip::ZipWriter::new_append(Cursor::new(zip(&files))).expect("it opens");
    linked.add_symlink("link.are", "../secret.are", SimpleFileOptions::default()).expect("it is added");
    save(&game, "in/w.zip", &linked.finish().expect("it is finished").into_inner());
    save(&game, "in/w.tar", &[tar(&files), tar_entry("link.are", EntryType::Symlink, b"")].concat());
    for name in ["in/w.zip", "in/w.tar"] {
        assert_eq!(import(&game, &format!("{name} --out in/out --force"))["rooms"], 3);
        let report = game.read("in/out/import-report.txt");
        for name in outside {
            assert_has!(report, &format!("\n{name}:1: the whole file: its path leads out of the archive"));
        }
        assert_has!(report, "link.are:1: the whole file: it is a link");
        assert_has!(report, "more.zip:1: the whole file: an archive inside another is not opened");
        assert_has!(report, "deep.are:1: the whole file: it is over 4 folders deep");
    }
    let mut written = walkdir::WalkDir::new(game.path("")).into_iter().flatten();
    assert!(!written.any(|entry| entry.file_name() == "stray.are"));
}

#[test]
fn an_archive_that_is_damaged_or_past_a_limit_is_refused() {
    let game = Game::bundled();
    let tower = [("tower.are".into(), TOWER.into())];
    let blank = |name: &str, size: usize| tar_entry(name, EntryType::Regular, &vec![b' '; size]);
    let mut corrupt = zip(&tower);
    corrupt[200] ^= 0xff;
    for (bytes, why) in [
        (zip(&[("big.are".into(), vec![b' '; (8 << 20) + 1])]), "\"big.are\" is over 8 MiB"),
        (gzip(&blank("big.are", 8 << 20)).repeat(17), "its areas are over 128 MiB"),
        (gzip(&blank("core", 8 << 20)).repeat(33), "it unpacks to over 256 MiB"),
        (gzip(&blank("empty", 0).repeat(50_001)), "it has over 50000 entries"),
        (zip(&[("a/".repeat(600) + "x.are", vec![])]), "a path in it is over 1024 bytes"),
        (zip(&[("notes.txt".into(), vec![])]), "holds no .are"),
        (corrupt, "it cannot be read as a zip"),
        (tar(&tower)[..1000].to_vec(), "it cannot be read as a zip"),
        (gzip(&tar(&tower))[..300].to_vec(), "it cannot be read as a zip"),
        (TOWER.into(), "it cannot be read as a zip"),
    ] {
        save(&game, "world.zip", &bytes);
        assert_has!(game.shell("import world.zip --out out").expect_err(why), why);
        assert!(!game.path("out").exists());
    }
}
