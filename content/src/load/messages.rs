//! Reading `[messages]`. The engine's pack gives each of them, and any later pack may reword one.

use std::hash::{Hash, Hasher};

use magesoul_protocol::Template;
use toml::Spanned;
use toml::de::DeValue;

use super::reader::{Reader, Unread};
use crate::language::Language;
use crate::translation::fault_in_fields;
use crate::values::Words;
use crate::{ENGINE_PACK, did_you_mean};

pub(super) const MESSAGES: &str = "messages";
const FORM: &str = "write a heading such as [messages.items], and under it NAME = \"text\"";

impl Reader<'_> {
    /// Also returns a hash of what they say.
    pub fn read_messages(&mut self, code: &str) -> (Language, u64) {
        let mut language = Language::new(code, &self.index.grammars);
        let mut originals = foldhash::HashMap::default();
        let mut hasher = fnv::FnvHasher::default();
        for Unread { file, value, .. } in self.unread.remove(MESSAGES).unwrap_or_default() {
            let locate = self.locator(file);
            let is_of_engine = self.index.packs[self.files[file].0].manifest.name == ENGINE_PACK;
            super::overrides::fingerprint(value.get_ref()).hash(&mut hasher);
            for (topic, name, text) in lines_of(&value) {
                let added = match text.get_ref().as_str().zip(name) {
                    Some((text, name)) => {
                        let id = format!("{topic}.{name}");
                        if is_of_engine && !originals.contains_key(&id) {
                            originals.insert(id.clone(), Template::parse(text).unwrap_or_default());
                        }
                        match originals.get(&id) {
                            Some(original) => self.add_message(&mut language, (topic, name), text, original),
                            None => {
                                let hint = did_you_mean(&id, originals.keys().map(String::as_str));
                                Err(format!("the engine has no message `{id}`{hint}"))
                            }
                        }
                    }
                    None => Err(FORM.into()),
                };
                self.problems.extend(added.err().map(|why| locate(text.span().start).error(why)));
            }
        }
        (language, hasher.finish())
    }

    fn add_message(
        &self,
        language: &mut Language,
        (topic, name): (&str, &str),
        text: &str,
        original: &Template,
    ) -> Result<(), String> {
        match topic {
            "words" => _ = language.words.insert(name.to_owned(), Words::new(text)),
            "names" => _ = language.names.insert(name.to_owned(), self.index.grammars.name(text)),
            _ => {
                fault_in_fields(original, text, &self.index.grammars).map_or(Ok(()), Err)?;
                let template = Template::parse(text).map_err(|error| error.to_string())?;
                language.messages.insert(format!("{topic}.{name}"), template);
            }
        }
        Ok(())
    }
}

/// Each message's topic, name and value. A value that stands where a table should has no name.
fn lines_of<'v, 'a>(
    value: &'v Spanned<DeValue<'a>>,
) -> Vec<(&'v str, Option<&'v str>, &'v Spanned<DeValue<'a>>)> {
    let Some(topics) = value.get_ref().as_table() else { return vec![("", None, value)] };
    let mut lines = Vec::new();
    for (topic, messages) in topics {
        let topic: &str = topic.get_ref();
        match messages.get_ref().as_table() {
            Some(all) => lines.extend(all.iter().map(|(name, text)| (topic, Some(&**name.get_ref()), text))),
            None => lines.push((topic, None, messages)),
        }
    }
    lines
}
