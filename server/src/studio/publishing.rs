//! Checking a draft, publishing it, and undoing a publish.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use hyper::StatusCode;
use magesoul_content::PackSource;
use serde::Deserialize;
use serde_json::{Value, json};

use super::desk::Desk;
use super::{Answer, Call, Refusal, Studio, locked, no_answer, parsed, refusal};
use crate::host::Command;
use crate::workshop::{History, Job, Order, Outcome, Patch, Scratch, Work};

const MOST_NOTE_LETTERS: usize = 200;
const ENTRIES_A_PAGE: usize = 20;

#[derive(Deserialize)]
struct Publish {
    note: String,
    /// From the review, so that only what was shown is published.
    stamp: String,
}

fn stamp(draft: &Patch) -> String {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(draft.differences()).to_string()
}

impl Studio {
    /// Runs `magesoul check` or `magesoul test` on the draft.
    fn run_on(&self, desk: &Desk, words: &[&str]) -> Answer<Outcome> {
        let sources = desk.shelf.sources();
        let is_own = |source: &PackSource| source.label == desk.shelf.own().label;
        let scratch = Scratch::of(&sources, is_own, &self.data())?;
        let folders = scratch.arguments(|source| words == ["test"] || is_own(source));
        Ok(scratch.run(&[words, &folders].concat())?)
    }

    pub(super) fn check(&self, call: &Call) -> Answer {
        let desk = self.desk(call)?;
        let outcome = self.run_on(&desk, &["check", "--json"])?;
        let mut found: Value = serde_json::from_str(&outcome.output)
            .map_err(|_| refusal(format!("The checker stopped: {}", outcome.errors)))?;
        let problems: Vec<Value> = serde_json::from_value(found["problems"].take())?;
        Ok(json!({ "problems": desk.own_problems(problems) }))
    }

    pub(super) fn test(&self, call: &Call) -> Answer {
        let desk = self.desk(call)?;
        let Outcome { has_passed, output, errors } = self.run_on(&desk, &["test"])?;
        let said = output + errors.trim_start_matches("magesoul: ");
        Ok(
            json!({ "has_passed": has_passed, "output": said.replace(&format!("{}/", desk.shelf.own().label), "") }),
        )
    }

    pub(super) fn review(&self, call: &Call) -> Answer {
        let desk = self.desk(call)?;
        let draft = desk.draft();
        let conflicts = desk.conflicts.iter().map(|(path, (_, stretches))| {
            json!({ "path": path, "stretches": stretches, "theirs": desk.live.get(path) })
        });
        let mut differences = draft.differences();
        differences.retain(|difference| !desk.conflicts.contains_key(&difference.path));
        Ok(
            json!({ "differences": differences, "conflicts": Vec::from_iter(conflicts), "stamp": stamp(&draft) }),
        )
    }

    pub(super) fn history(&self, call: &Call) -> Answer {
        let skipped: usize = parsed(&call.body)?;
        let history = History::of(&call.pack, &self.data());
        let numbers = history.numbers();
        let page = numbers.iter().skip(skipped).take(ENTRIES_A_PAGE);
        let entries =
            page.filter_map(|&number| Some(json!({ "number": number, "entry": history.read(number).ok()? })));
        Ok(json!({ "entries": Vec::from_iter(entries), "total": numbers.len() }))
    }

    pub(super) async fn publish(self: &Arc<Self>, call: Call) -> Answer {
        let asked: Publish = parsed(&call.body)?;
        if asked.note.chars().count() > MOST_NOTE_LETTERS {
            return Err(refusal(format!("A note may have {MOST_NOTE_LETTERS} letters at most.")));
        }
        let own = call.clone();
        let draft = self.in_turn(move |studio| {
            let desk = studio.desk(&own)?;
            let draft = desk.draft();
            match desk.conflicts.is_empty() && stamp(&draft) == asked.stamp {
                true if draft.0.is_empty() => Err(refusal("The draft has no changes.")),
                true => Ok(draft),
                false => {
                    Err(Refusal(StatusCode::CONFLICT, "The pack has changed. Look it over again.".into()))
                }
            }
        });
        let draft = draft.await?;
        let answer = self.order(&call, Work::Publish(draft.clone()), asked.note).await?;
        self.in_turn(move |studio| {
            let mut steps = locked(&studio.steps);
            let desk = studio.desk_after(&call, &draft)?;
            steps.forget(&desk);
            desk.save()?;
            Ok(answer)
        })
        .await
    }

    pub(super) async fn undo_publish(&self, call: Call) -> Answer {
        let number: u64 = parsed(&call.body)?;
        self.order(&call, Work::Undo(number), format!("Undoes publish {number}.")).await
    }

    async fn order(&self, call: &Call, work: Work, note: String) -> Answer {
        let (by, act) = (call.staff.name.clone(), format!("publish {} from the studio. {note}", call.pack));
        let order = Order {
            by: by.clone(),
            pack: call.pack.clone(),
            rights: Some(call.staff.rights.clone()),
            note,
            work,
        };
        self.host.send(move |host| host.audit(&by, act.trim_end()));
        let outcome =
            self.host.request(|host, answer| host.ask_process(Command::Build(Job::Ordered(order, answer))));
        let outcome = outcome.await.ok_or_else(no_answer)?;
        let report = outcome.map_err(|why| refusal(format!("Nothing is changed, because {why:#}")))?;
        Ok(json!({ "report": report.unwrap_or_default().trim() }))
    }
}
