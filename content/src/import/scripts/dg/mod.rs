//! tbaMUD's DG triggers.

mod blocks;
mod commands;
mod expressions;
mod variables;

use std::collections::{HashMap, HashSet};

use super::output::{self, Output, Translation};
use super::{Owner, Scripts, Trigger, luau};
use crate::import::ids::slug;
use crate::import::report::Report;
use crate::import::text::{self, Codes};
use crate::import::world::World;

/// What sets a trigger off, by bit. The first bit only widens `random`.
fn moments(owner: Owner) -> &'static str {
    match owner {
        Owner::Monster => {
            "- random command speech act death greet greet_all entry receive fight hit_percent bribe load memory \
             cast leave door - time damage"
        }
        Owner::Item => {
            "- random command - - timer get drop give wear - remove - load - cast leave - consume time"
        }
        Owner::Room => "- random command speech - reset enter drop - - - - - - - cast leave door login time",
    }
}

/// Where the engine's moments differ from the old ones.
const APPROXIMATE: [(&str, &str); 4] = [
    ("random", super::RANDOM_RUNS),
    ("act", super::ACTS_SEEN),
    ("cast", "it sees only `cast` and the common spells"),
    ("timer", "it runs only after `otimer`"),
];

struct Translator<'a> {
    out: Output<'a>,
    owner: Owner,
    /// Triggers that some record has.
    in_use: &'a HashSet<i64>,
    /// Those that this one attaches to its own owner.
    attaches: Vec<i64>,
}

fn module_of(trigger: &Trigger) -> String {
    let name = slug(&text::plain(&trigger.name, Codes::Ats));
    format!("library/triggers/{}_{name}", trigger.head.vnum).trim_end_matches('_').to_owned()
}

fn translate(
    trigger: &Trigger,
    world: &World,
    in_use: &HashSet<i64>,
    report: &mut Report,
) -> (Translation, Vec<i64>) {
    let Trigger { head, owner, .. } = trigger;
    let is_set = |&(bit, name): &(usize, &str)| name != "-" && trigger.moments >> bit & 1 == 1;
    let when: Vec<_> = moments(*owner).split(' ').enumerate().filter(is_set).map(|(_, name)| name).collect();
    let mut out = Output::new(world, report, &head.what, &head.place);
    APPROXIMATE.iter().filter(|(name, _)| when.contains(name)).for_each(|(_, why)| out.approximated(why));
    out.takes = when.contains(&"receive") || when.contains(&"bribe");
    let mut translator = Translator { out, owner: *owner, in_use, attaches: Vec::new() };
    translator.script(&output::lines(&trigger.code, &trigger.place, Codes::Ats));

    let mut fields = vec![
        format!("number = {}", head.vnum),
        format!("owner = \"{}\"", owner.kind()),
        format!("when = {}", luau::strings(when)),
        format!("amount = {}", trigger.amount),
    ];
    let phrase = text::plain(&trigger.phrase, Codes::Ats);
    fields.extend((!phrase.is_empty()).then(|| format!("phrase = {}", luau::string(&phrase))));
    let title = [
        text::plain(&trigger.name, Codes::Ats),
        format!("Trigger {}, from {}:{}.", head.vnum, head.place.file, head.place.line),
    ];
    (translator.out.finish("dg", &title, fields, &head.place), translator.attaches)
}

pub(super) fn translate_all(world: &World, scripts: &mut Scripts, report: &mut Report) {
    let sources = || world.areas.iter().map(|area| &area.scripts);
    let in_use = sources().flat_map(|it| &it.uses).map(|it| it.script).collect();
    let mut known = HashMap::new();
    for trigger in sources().flat_map(|it| &it.triggers) {
        let head = &trigger.head;
        if known.contains_key(&head.vnum) {
            scripts.counts.found += 1;
            report.keep(&head.place, &head.what, "an earlier record has its number", &trigger.code);
            continue;
        }
        let (translation, attaches) = translate(trigger, world, &in_use, report);
        let module = module_of(trigger);
        scripts.add(&module, translation);
        known.insert(head.vnum, (module, trigger.owner, attaches));
    }
    let mut seen = HashSet::new();
    for used in sources().flat_map(|it| &it.uses) {
        let what = used.owner.record(used.vnum);
        let Some((module, owner, attaches)) = known.get(&used.script) else {
            report.left_out(&used.place, &what, format!("its trigger {} is not in this import", used.script));
            continue;
        };
        if *owner != used.owner {
            let why = format!("its trigger {} was written for a {}", used.script, owner.kind());
            report.left_out(&used.place, &what, why);
        } else if seen.insert((used.owner, used.vnum, used.script, true)) {
            let attached = scripts.attached.entry((used.owner, used.vnum)).or_default();
            attached.triggers.push(module.clone());
            let fresh = attaches.iter().filter(|&&it| seen.insert((used.owner, used.vnum, it, false)));
            let spare = fresh.filter_map(|number| known.get(number)).filter(|it| it.1 == used.owner);
            attached.spare.extend(spare.map(|it| it.0.clone()));
        }
    }
}
