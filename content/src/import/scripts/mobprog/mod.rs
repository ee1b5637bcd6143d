//! Mob programs, in the dialects of ROM, Merc and SMAUG.

mod blocks;
mod checks;
mod commands;

use std::collections::{HashMap, HashSet};

use super::output::{self, Output, Translation};
use super::{Cue, Owner, Scripts};
use crate::import::model::{Dialect, Heading, Program};
use crate::import::report::Report;
use crate::import::text::{self, Codes};
use crate::import::world::World;

/// How deep ROM lets programs call each other.
const MAX_CALLS: usize = 5;

/// The library's moments for each kind of owner, each with the old triggers that stand for it.
fn moments(owner: Owner) -> &'static str {
    match owner {
        Owner::Monster => {
            "act speech,tell random,rand fight hit_percent,hitprcnt,hpcnt death entry greet greet_all,all_greet,grall \
             give bribe attacked,kill delay exit exit_all,exall hour,time load"
        }
        Owner::Item => {
            "act speech random,rand greet wear remove get drop look,exa,examine use pull push sac damage \
             hour,time load"
        }
        Owner::Room => {
            "act speech random,rand greet,enter,entry,rgreet leave sleep rest fight,rfight death,rdeath hour,time"
        }
    }
}

fn moment(owner: Owner, trigger: &str) -> Option<&'static str> {
    let mut rows = moments(owner).split(' ');
    rows.find(|row| row.split(',').any(|name| name == trigger))?.split(',').next()
}

struct Translator<'a> {
    out: Output<'a>,
    dialect: Dialect,
    /// Whether each numbered program gives all that it did.
    sound: &'a HashMap<i64, bool>,
    /// A `delay` program that may follow this one does not.
    has_unsound_sequel: bool,
}

struct Job<'a> {
    program: &'a Program,
    head: &'a Heading,
    codes: Codes,
    is_given: bool,
    has_unsound_sequel: bool,
}

fn translate(job: &Job, world: &World, sound: &HashMap<i64, bool>, report: &mut Report) -> Translation {
    let Job { program, head, has_unsound_sequel, .. } = *job;
    let Program { dialect, place, .. } = program;
    let mut out = Output::new(world, report, &head.what, place);
    out.takes = job.is_given;
    let mut translator = Translator { out, dialect: *dialect, sound, has_unsound_sequel };
    translator.script(&output::lines(&program.code, place, job.codes));
    let name = match dialect {
        Dialect::Rom => "rom",
        Dialect::Smaug => "smaug",
        _ => "merc",
    };
    let of = if program.trigger.is_empty() {
        String::new()
    } else {
        format!("the `{}` program of ", program.trigger)
    };
    let title = [format!("This is {of}{}, from {}:{}.", head.what, place.file, place.line)];
    translator.out.finish("mobprog", &title, vec![format!("dialect = \"{name}\"")], place)
}

fn module_of(number: i64) -> String {
    format!("library/programs/{number}")
}

fn note_moment(report: &mut Report, place: &crate::Place, what: &str, moment: &str) {
    match moment {
        "act" => report.changed(place, what, super::ACTS_SEEN),
        "random" => report.changed(place, what, super::RANDOM_RUNS),
        _ => {}
    }
}

/// ROM's programs, which are shared, and may call each other.
fn numbered(world: &World, scripts: &mut Scripts, report: &mut Report) {
    let calls = || world.areas.iter().flat_map(|area| &area.scripts.calls);
    let given: HashSet<_> = calls()
        .filter(|call| matches!(&*call.trigger, "give" | "bribe"))
        .map(|call| call.used.script)
        .collect();
    let (mut jobs, mut sound) = (Vec::new(), HashMap::new());
    for area in world.areas {
        for (head, program) in &area.scripts.programs {
            if sound.insert(head.vnum, true).is_some() {
                scripts.counts.found += 1;
                report.keep(&head.place, &head.what, "an earlier record has its number", &program.code);
                continue;
            }
            let (codes, is_given) = (area.codes(program.dialect), given.contains(&head.vnum));
            jobs.push(Job { program, head, codes, is_given, has_unsound_sequel: false });
        }
    }
    // A reward may be in a program that is called or delayed, so a fault there spreads to those that lead to it.
    for _ in 0..=MAX_CALLS {
        let is_unsound = |script| sound.get(&script) != Some(&true);
        let delayed = calls().filter(|call| call.trigger == "delay" && is_unsound(call.used.script));
        let mobiles: HashSet<_> = delayed.map(|call| call.used.vnum).collect();
        let theirs: HashSet<_> =
            calls().filter(|call| mobiles.contains(&call.used.vnum)).map(|call| call.used.script).collect();
        jobs.iter_mut().for_each(|job| job.has_unsound_sequel = theirs.contains(&job.head.vnum));
        let judged =
            |job: &Job| (job.head.vnum, !translate(job, world, &sound, &mut Report::default()).falls_short);
        let next: HashMap<_, _> = jobs.iter().map(judged).collect();
        if std::mem::replace(&mut sound, next) == sound {
            break;
        }
    }
    let mut unheard = HashSet::new();
    for call in calls() {
        let (used, what) = (&call.used, call.used.owner.record(call.used.vnum));
        match moment(used.owner, &call.trigger) {
            _ if !sound.contains_key(&used.script) => report.left_out(
                &used.place,
                &what,
                format!("its program {} is not in this import", used.script),
            ),
            Some(moment) => {
                note_moment(report, &used.place, &what, moment);
                let cue = Cue { module: module_of(used.script), moment, argument: call.argument.clone() };
                scripts.attached.entry((used.owner, used.vnum)).or_default().programs.push(cue);
            }
            None => {
                unheard.insert(used.script);
                report.left_out(
                    &used.place,
                    &what,
                    format!("nothing here sets off a `{}` program", call.trigger),
                );
            }
        }
    }
    for job in &jobs {
        let mut translation = translate(job, world, &sound, report);
        translation.is_whole &= !unheard.contains(&job.head.vnum);
        scripts.add(&module_of(job.head.vnum), translation);
    }
}

pub(super) fn translate_all(world: &World, scripts: &mut Scripts, report: &mut Report) {
    numbered(world, scripts, report);
    for area in world.areas {
        let records = (area.mobiles.iter().map(|it| (Owner::Monster, &it.head, it.dialect, &it.programs)))
            .chain(area.objects.iter().map(|it| (Owner::Item, &it.head, it.dialect, &it.programs)))
            .chain(area.rooms.iter().map(|it| (Owner::Room, &it.head, it.dialect, &it.programs)));
        for (owner, head, dialect, programs) in records {
            for (number, program) in (1..).zip(programs) {
                let Some(moment) = moment(owner, &program.trigger) else {
                    let why = format!("nothing here sets off a `{}` program", program.trigger);
                    report.keep(
                        &program.place,
                        &head.what,
                        &why,
                        &format!("{}\n{}", program.argument, program.code),
                    );
                    scripts.counts.found += 1;
                    continue;
                };
                note_moment(report, &program.place, &head.what, moment);
                let (codes, is_given) = (area.codes(dialect), matches!(moment, "give" | "bribe"));
                let job = Job { program, head, codes, is_given, has_unsound_sequel: false };
                let module = format!("library/programs/{}_{}_{moment}_{number}", owner.kind(), head.vnum);
                scripts.add(&module, translate(&job, world, &HashMap::new(), report));
                let cue = Cue { module, moment, argument: text::plain(&program.argument, codes) };
                scripts.attached.entry((owner, head.vnum)).or_default().programs.push(cue);
            }
        }
    }
}
