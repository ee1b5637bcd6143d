//! What players type and read in place of ids: `nimm` for the command `get`, and `Norden` for the exit `north`.
//!
//! Packs, scripts and saves know only the ids, which players can always type too.

use foldhash::{HashMap, HashSet};

use crate::values::{begins_alike, lower_case, spellings, without_accents};
use crate::{Content, PackId, Place, Problem};

/// What an id is of. It is the `msgctxt` of its translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// A social or a realm's choice too.
    Command,
    Spell,
    Verb,
    Exit,
    Channel,
    /// A help page.
    Topic,
    /// Any other id that is shown, such as a stat, a slot or a season.
    Label,
}

impl Part {
    const ALL: [Part; 7] =
        [Part::Command, Part::Spell, Part::Verb, Part::Exit, Part::Channel, Part::Topic, Part::Label];

    pub(crate) fn context(self) -> &'static str {
        ["command", "spell", "verb", "exit", "channel", "topic", "label"][self as usize]
    }

    fn begins_a_line(self) -> bool {
        !matches!(self, Part::Topic | Part::Label)
    }
}

/// The translation of one id.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Entry {
    pub pack: String,
    pub part: Part,
    pub id: String,
    /// The first is the one that is shown.
    pub words: Vec<String>,
    pub place: Place,
}

/// Each map from a typed word has it in lower case and without accents.
#[derive(Debug, Default)]
pub struct Vocabulary {
    words: [HashMap<String, Vec<String>>; Part::ALL.len()],
    ids: [HashMap<String, String>; Part::ALL.len()],
    /// Of every part that can begin a line.
    openings: HashMap<String, String>,
    /// The later words of each phrase, with its id, by its first word. The longest come first.
    phrases: HashMap<String, Vec<(Vec<String>, String)>>,
}

fn key_of(typed: &str) -> String {
    without_accents(&lower_case(typed)).into_owned()
}

/// What is left of `rest` without these words, which stand at its start or, if there is one, at its end.
fn without_words<'a>(words: &[String], rest: &'a str) -> Option<&'a str> {
    let from_start = words.iter().try_fold(rest, |rest, wanted| {
        let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
        (key_of(word) == *wanted).then(|| after.trim_start())
    });
    from_start.or_else(|| {
        let (before, last) = rest.rsplit_once(' ')?;
        (words == [key_of(last)]).then(|| before.trim_end())
    })
}

impl Vocabulary {
    /// The word that players read for an id.
    #[inline]
    pub fn shown<'a>(&'a self, part: Part, id: &'a str) -> &'a str {
        self.words(part, id).first().map_or(id, String::as_str)
    }

    /// All that may be typed for an id, or nothing if it has no translation.
    #[inline]
    pub fn words(&self, part: Part, id: &str) -> &[String] {
        self.words[part as usize].get(id).map_or(&[], Vec::as_slice)
    }

    fn all_words(&self, id: &str) -> impl Iterator<Item = &String> {
        Part::ALL.into_iter().filter(|&part| part != Part::Label).flat_map(move |part| self.words(part, id))
    }

    /// For an id that may be of a command, a spell, a verb, an exit, a channel or a help page.
    pub fn shown_as_any<'a>(&'a self, id: &'a str) -> &'a str {
        let found = Part::ALL
            .into_iter()
            .filter(|&part| part != Part::Label)
            .find_map(|part| self.words(part, id).first());
        found.map_or(id, String::as_str)
    }

    /// The id that a typed word stands for, or else the word.
    #[inline]
    pub fn id<'a>(&'a self, part: Part, typed: &'a str) -> &'a str {
        Vocabulary::look_up(&self.ids[part as usize], typed)
    }

    /// The same for the first word of a line.
    #[inline]
    pub fn opening<'a>(&'a self, typed: &'a str) -> &'a str {
        Vocabulary::look_up(&self.openings, typed)
    }

    #[inline]
    fn look_up<'a>(ids: &'a HashMap<String, String>, typed: &'a str) -> &'a str {
        if ids.is_empty() { typed } else { ids.get(&key_of(typed)).map_or(typed, String::as_str) }
    }

    /// The id that a line begins with, and the rest. The second word of a verb may come last: `zünde die Fackel an`.
    pub fn understand<'a>(&self, word: &str, rest: &'a str) -> Option<(&str, &'a str)> {
        if self.openings.is_empty() && self.phrases.is_empty() {
            return None;
        }
        let word = key_of(word);
        let mut phrases = self.phrases.get(&word).into_iter().flatten();
        let as_phrase = phrases.find_map(|(words, id)| Some((id.as_str(), without_words(words, rest)?)));
        as_phrase.or_else(|| Some((self.openings.get(&word)?.as_str(), rest)))
    }

    /// Whether `typed` is the start of a translation of this id.
    pub fn is_begun_by(&self, id: &str, typed: &str) -> bool {
        self.all_words(id).any(|word| begins_alike(&lower_case(word), typed))
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(HashMap::is_empty)
    }

    pub(crate) fn of(content: &Content, entries: &[Entry], problems: &mut Vec<Problem>) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        if entries.is_empty() {
            return vocabulary;
        }
        let mut claims = Claims::of(content);
        let mut entries: Vec<_> =
            entries.iter().filter_map(|it| Some((content.pack_named(&it.pack)?, it))).collect();
        entries.sort_by_key(|&(pack, entry)| (!claims.is_sealed(content, pack, entry), pack));
        for (pack, entry) in entries {
            let mut words = entry.words.clone();
            words.retain(|word| {
                match claims.admit(content, &vocabulary, pack, entry, &word.to_lowercase()) {
                    Ok(is_free) => is_free,
                    Err(why) => {
                        problems.push(entry.place.warning(format!("`{word}` {why}; choose another word")));
                        false
                    }
                }
            });
            vocabulary.add(entry, words);
        }
        for phrases in vocabulary.phrases.values_mut() {
            phrases.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
        }
        vocabulary
    }

    fn add(&mut self, entry: &Entry, words: Vec<String>) {
        // A copy of a bundled pack has the same entries as the pack.
        let known = self.words(entry.part, &entry.id);
        let words: Vec<_> = words.into_iter().filter(|word| !known.contains(word)).collect();
        for word in words.iter().map(|word| word.to_lowercase()) {
            for spelling in spellings(&word) {
                self.ids[entry.part as usize].entry(spelling.to_string()).or_insert_with(|| entry.id.clone());
                match spelling.split_once(' ') {
                    _ if !entry.part.begins_a_line() => {}
                    Some((first, later)) => {
                        let later = later.split(' ').map(str::to_owned).collect();
                        self.phrases.entry(first.to_owned()).or_default().push((later, entry.id.clone()));
                    }
                    None => _ = self.openings.insert(spelling.into_owned(), entry.id.clone()),
                }
            }
        }
        self.words[entry.part as usize].entry(entry.id.clone()).or_default().extend(words);
    }
}

/// The words that a translation may not take.
struct Claims<'a> {
    /// Each id that can begin a line, with the first pack that has it.
    ids: HashMap<&'a str, PackId>,
    sealed_ids: HashSet<&'a str>,
    /// Every word for a private or staff command, with that command. A pack that took one could overhear a tell.
    sealed_words: Vec<(String, String)>,
}

impl<'a> Claims<'a> {
    fn of(content: &'a Content) -> Claims<'a> {
        let Content { commands, spells, socials, directions, .. } = content;
        let mut ids = HashMap::default();
        for names in [&commands.names, &spells.names, &socials.names, &directions.names] {
            for entry in &names.entries {
                let first =
                    ids.entry(entry.name.split_once(':').map_or("", |(_, id)| id)).or_insert(entry.pack);
                *first = entry.pack.min(*first);
            }
        }
        let sealed = || commands.iter().filter(|(_, command)| command.sealed);
        let sealed_words = sealed().flat_map(|(id, command)| {
            let id = commands.bare_name(id);
            command.aliases.iter().chain([id]).map(move |word| (word.to_owned(), id.to_owned()))
        });
        Claims {
            ids,
            sealed_ids: sealed().map(|(id, _)| commands.bare_name(id)).collect(),
            sealed_words: sealed_words.collect(),
        }
    }

    fn is_sealed(&self, content: &Content, pack: PackId, entry: &Entry) -> bool {
        entry.part == Part::Command
            && self.sealed_ids.contains(&*entry.id)
            && content.packs[pack].manifest.game
    }

    /// A word gives way, with no complaint, to an area's own command of that name.
    fn admit(
        &mut self,
        content: &Content,
        so_far: &Vocabulary,
        pack: PackId,
        entry: &Entry,
        word: &str,
    ) -> Result<bool, String> {
        if !entry.part.begins_a_line() {
            return Ok(true);
        }
        let is_of_game = |pack: PackId| content.packs[pack].manifest.game;
        let is_sealed = self.is_sealed(content, pack, entry);
        let first = key_of(word.split(' ').next().unwrap_or(word));
        let is_near =
            |own: &str| if is_of_game(pack) { key_of(own) == first } else { begins_alike(own, &first) };
        let owner = self.ids.get(word).copied().filter(|_| word != entry.id);
        if let Some((_, id)) =
            self.sealed_words.iter().find(|(own, id)| is_near(own) && (*id != entry.id || !is_sealed))
        {
            return Err(format!("could be taken for the command `{id}`, which is private or for staff"));
        }
        match so_far.openings.get(&key_of(word)) {
            Some(other) if *other != entry.id => Err(format!("stands for `{other}` already")),
            _ if owner.is_some_and(is_of_game) => Err("is the id of something else".into()),
            _ if is_sealed && word.contains(' ') => {
                Err("is several words, and a private command takes one".into())
            }
            _ if is_sealed => {
                self.sealed_words.push((word.to_owned(), entry.id.clone()));
                Ok(true)
            }
            _ => Ok(owner.is_none()
                && !so_far.words(entry.part, &entry.id).iter().any(|own| own.to_lowercase() == word)),
        }
    }
}
