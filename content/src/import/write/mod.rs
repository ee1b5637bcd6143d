//! Writes the pack's files.

mod drinks;
mod game;
mod help;
mod items;
mod lore;
mod magic;
mod monsters;
mod page;
mod quests;
mod rooms;
mod scripted;
mod specials;

use std::collections::{BTreeMap, HashMap, HashSet};

use super::ids::{self, NUMBERS_FILE};
use super::model::{Area, Flags, Heading};
use super::report::Report;
use super::scripts::{self, Scripts};
use super::stock::Stock;
use super::text::{self, Codes};
use super::ways::Ways;
use super::world::World;
use super::{Counts, Imported, Options, REPORT_FILE, scale};
use crate::PackSource;
use crate::schema::FORMAT_VERSION;
use crate::values::Name;
use page::{Inline, Page};

struct Writer<'a> {
    world: &'a World<'a>,
    stock: &'a Stock<'a>,
    ways: &'a Ways,
    report: Report,
    lore: &'a lore::Lore,
    /// By mobile.
    specials: HashMap<i64, &'a specials::Special>,
    errands: HashMap<i64, quests::Errands>,
    /// Those that anything has named so far.
    effects: HashSet<&'a str>,
    /// The room that leads to the entrance, and its exit.
    attached: Option<(&'a str, String)>,
    loose_exits: Vec<Inline>,
    is_game: bool,
    scripts: Scripts,
}

pub(super) fn pack(
    world: &World,
    stock: &Stock,
    ways: &Ways,
    options: &Options,
    mut report: Report,
) -> Result<Imported, String> {
    let titles: Vec<_> = world.areas.iter().map(title_of).collect();
    let title = if let [only] = &titles[..] { only.clone() } else { text::plain(options.title, Codes::None) };
    let name = pack_name(&title, options)?;
    let attached =
        options.attach.filter(|_| ways.entrance.is_some()).map(|room| (room, way_in(&name, options)));
    let lore = &lore::Lore::load()?;
    let (specials, errands, effects) = Default::default();
    let loose_exits = Vec::new();
    let is_game = options.is_game;
    let scripts = scripts::translate(world, &mut report);
    let mut writer = Writer {
        world,
        stock,
        ways,
        report,
        lore,
        specials,
        errands,
        effects,
        attached,
        loose_exits,
        is_game,
        scripts,
    };
    writer.find_specials();
    let quests = writer.quests();

    let mut files = BTreeMap::new();
    let mut counts = Counts::default();
    let folders = ids::distinct("area", (1..).zip(titles.iter().cloned()).collect());
    for (area, folder) in world.areas.iter().zip(folders) {
        let mut pages = ["rooms", "monsters", "items"].map(|file| (file, Page::default()));
        area.rooms.iter().for_each(|room| writer.room(&mut pages[0].1, area, room));
        area.mobiles.iter().for_each(|mobile| writer.monster(&mut pages[1].1, area, mobile));
        area.objects.iter().for_each(|object| writer.item(&mut pages[2].1, area, object));
        let folder = if world.areas.len() > 1 { format!("areas/{folder}/") } else { String::new() };
        let pages = pages.into_iter().filter(|(_, page)| !page.0.is_empty());
        files.extend(pages.map(|(file, page)| (format!("{folder}{file}.toml"), page.0)));
        counts.help += writer.help_pages(&mut files, area);
        counts.rooms += area.rooms.len();
        counts.exits += area.exits_read;
        counts.monsters += area.mobiles.len();
        counts.items += area.objects.len();
        counts.shops += area.shops.len();
    }
    counts.scripts = writer.script_files(&mut files, &name);
    let shared = [("quests.toml", quests), ("magic.toml", writer.magic_page())].into_iter();
    files.extend(shared.filter(|(_, page)| !page.0.is_empty()).map(|(file, page)| (file.into(), page.0)));
    let entrance = ways.entrance.and_then(|room| world.rooms.get(room)).map(|id| format!("{name}:{id}"));
    if let (Some((room, exit)), Some(entrance)) = (&writer.attached, &entrance) {
        let script = format!("@player Ada room={room}\nAda> {exit}\n@expect Ada room={entrance}\n");
        files.insert("tests/visit.play".into(), script);
    }
    if is_game {
        writer.game_files(&mut files, &name, &title)?;
    }
    files.insert("pack.toml".into(), writer.manifest(&name, &title));
    files.insert(NUMBERS_FILE.into(), writer.numbers());
    let Writer { mut report, attached, .. } = writer;
    files.insert(REPORT_FILE.into(), report.write());
    files.extend(
        (!report.kept.is_empty()).then(|| ("unconverted.txt".into(), std::mem::take(&mut report.kept))),
    );
    let pack = PackSource { files, ..PackSource::new(&name, &[]) };
    Ok(Imported {
        pack,
        counts,
        report,
        refused: Vec::new(),
        entrance,
        way_in: attached.map(|(_, exit)| exit),
    })
}

fn title_of(area: &Area) -> String {
    let title = text::plain(&area.title, area.own_codes());
    match area.stem.parse::<u64>() {
        _ if !title.is_empty() => title,
        Ok(number) => format!("Zone {number}"),
        Err(_) => text::plain(&area.stem, Codes::None),
    }
}

fn pack_name(title: &str, options: &Options) -> Result<String, String> {
    let is_used = |name: &str| options.beside.iter().any(|pack| pack.name().as_deref() == Some(name));
    match options.name.map(str::to_lowercase) {
        Some(name) if !crate::is_identifier(&name) => {
            Err("a pack's name may hold only letters, digits, `_` and `-`".into())
        }
        Some(name) if is_used(&name) => Err(format!("there is a pack `{name}` already; choose another name")),
        Some(name) => Ok(name),
        None => {
            let mut name = ids::slug(&ids::slug(title).split('_').take(3).collect::<Vec<_>>().join(" "));
            while name.is_empty() || is_used(&name) {
                name = format!("{name}_import").trim_start_matches('_').to_owned();
            }
            Ok(name)
        }
    }
}

/// The longest word of the pack's name.
fn way_in(pack: &str, options: &Options) -> String {
    let words = pack.trim_end_matches("_import").split(|c: char| !c.is_alphabetic());
    let mut word = words.max_by_key(|word| word.len()).unwrap_or_default().to_owned();
    while word.len() < 3 || options.is_taken.is_some_and(|is_taken| is_taken(&word)) {
        word.push_str("gate");
    }
    word
}

/// A record's name and the keywords that are not in it.
fn name_and_words(page: &mut Page, name: &str, words: &str, codes: Codes) -> Name {
    let words = text::keywords(words, codes);
    let name = text::plain(name, codes);
    let name = Some(name).filter(|name| !name.is_empty()).or_else(|| words.first().cloned());
    let name = name.unwrap_or_else(|| "something".into());
    // The old games capitalise a name themselves, and so their builders did not mind.
    let name = match name.split_once(' ') {
        Some((article @ ("A" | "An" | "The" | "Some"), rest)) => {
            Name::new(&format!("{} {rest}", article.to_lowercase()))
        }
        _ => Name::new(&name),
    };
    page.text("name", name.as_str());
    let more: Vec<_> =
        words.into_iter().filter(|word| !name.has_word(word, false) && word != ROM_MARKER).collect();
    page.text("words", &more.join(", "));
    name
}

/// ROM's converter left this among the keywords of all that came from Merc.
const ROM_MARKER: &str = "oldstyle";

/// Every definition needs a text, and many old ones have none.
fn text_or(page: &mut Page, texts: &[&str]) {
    page.text(
        "text",
        texts.iter().find(|text| !text.is_empty()).unwrap_or(&"There is nothing special to see."),
    );
}

impl Writer<'_> {
    fn unused_flags(&mut self, head: &Heading, flags: Flags) {
        if !flags.0.is_empty() {
            let names = flags.0.join(", ").replace('_', " ");
            self.report.left_out(&head.place, &head.what, format!("flags with no meaning here: {names}"));
        }
    }

    fn manifest(&self, name: &str, title: &str) -> String {
        let mut page = Page::default();
        let areas = self.world.areas;
        page.text("name", name);
        page.field("format", Some(FORMAT_VERSION));
        let attached = self.attached.iter().filter_map(|(room, _)| Some(room.split_once(':')?.0));
        let earlier = self.world.earlier.iter().map(|import| import.pack.as_str());
        page.flag("game", self.is_game);
        let base = self.is_game.then_some("base");
        page.list("depends", attached.chain(earlier).chain(base).collect::<indexmap::IndexSet<_>>());
        page.text("title", title);
        if let Some((room, exit)) = &self.attached {
            let room = room.rsplit(':').next().unwrap_or_default().replace('_', " ");
            page.text("summary", &format!("Type {exit} at the {room}."));
        }
        let fought = areas
            .iter()
            .flat_map(|area| &area.mobiles)
            .filter(|it| !self.stock.keepers.contains(&it.head.vnum));
        let mut levels: Vec<_> = fought.map(|it| scale::item_level(it.level, it.dialect)).collect();
        levels.sort_unstable();
        let quartile = |which: usize| levels.get(levels.len() * which / 4);
        page.field("levels", quartile(1).zip(quartile(3)).map(|(low, high)| format!("[{low}, {high}]")));
        let credits = areas.iter().filter(|area| !area.credits.is_empty()).map(|area| {
            // Merc's and ROM's begin with the levels, in braces.
            let braced = area.credits.split_once('}').filter(|_| area.credits.starts_with('{'));
            let credits = text::plain(braced.map_or(&area.credits, |(_, rest)| rest), area.own_codes());
            let title = title_of(area);
            // After the levels come one word for the author, and then some form of the title.
            let gap = braced.and_then(|(_, rest)| rest.trim().split_once("  ")).map(|(author, _)| author);
            let author = gap.map(|author| text::plain(author, area.own_codes()));
            let author = (author.as_deref())
                .or(credits.strip_suffix(&title).map(|author| author.trim_end().trim_end_matches(" The")))
                .or(braced.and(credits.split_whitespace().next()));
            format!("{title}, by {}.", author.unwrap_or(&credits).trim_end_matches([' ', '.']))
        });
        page.text("credits", &credits.collect::<Vec<_>>().join("\n"));
        page.field("reset", if let [only] = areas { reset_of(only) } else { None });
        page.0
    }

    fn numbers(&self) -> String {
        let mut page = Page::default();
        let world = self.world;
        page.line(
            "# The old numbers, and what led outside the import. `magesoul import --pack` links by these.",
        );
        page.heading("[tables.loose]");
        let shops = self.stock.loose_shops.iter().map(|(shop, counter)| {
            (Inline::default().with("keeper", Some(shop.keeper)))
                .with("rooms", Some(format!("{:?}", shop.rooms)))
                .with("shop", Some(self.shop(counter)))
        });
        let exits = self.loose_exits.iter().map(Inline::to_string).collect();
        for (field, rows) in
            [("exits", exits), ("shops", shops.map(|shop| shop.to_string()).collect::<Vec<_>>())]
        {
            page.field(field, (!rows.is_empty()).then(|| format!("[\n    {},\n]", rows.join(",\n    "))));
        }
        for (table, ids) in
            [("old_rooms", &world.rooms), ("old_monsters", &world.monsters), ("old_items", &world.items)]
        {
            page.heading(format!("[tables.{table}]"));
            ids.own.iter().for_each(|(vnum, id)| page.text(&vnum.to_string(), id));
        }
        page.0
    }
}

fn reset_of(area: &Area) -> Option<String> {
    area.reset_minutes.filter(|&minutes| minutes > 0).map(|minutes| format!("\"{}m\"", minutes.min(1440)))
}
