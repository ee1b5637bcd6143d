//! `if`, `while` and `switch`. tbaMUD never parses them: it scans for the next `end` or `done`, each apart from the
//! other. So a block may be unclosed, a closer may be stray, and the two kinds may cross.

use std::ops::Range;

use super::Translator;
use crate::import::scripts::luau;
use crate::import::scripts::output::{Line, MAX_BRANCHES, MAX_DEPTH, MAX_LINE_BYTES};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Comment,
    If,
    ElseIf,
    Else,
    End,
    While,
    Switch,
    Case,
    Default,
    Done,
    Break,
    Halt,
    Command,
}

/// A line need only begin with one of these, so `else if` is an `else`, and `if(` is no `if`.
const OPENINGS: [(&str, Kind); 12] = [
    ("*", Kind::Comment),
    ("if ", Kind::If),
    ("elseif ", Kind::ElseIf),
    ("else", Kind::Else),
    ("end", Kind::End),
    ("while ", Kind::While),
    ("switch ", Kind::Switch),
    ("case", Kind::Case),
    ("default", Kind::Default),
    ("done", Kind::Done),
    ("break", Kind::Break),
    ("halt", Kind::Halt),
];

struct Step<'a> {
    line: &'a Line,
    kind: Kind,
    /// What follows the keyword.
    rest: &'a str,
    /// For a line that opens a block, its `else` or `case` lines and the line that closes it.
    branches: Vec<usize>,
    closer: Option<usize>,
}

fn steps(lines: &[Line]) -> Vec<Step<'_>> {
    let (mut steps, mut ifs, mut loops) = (Vec::<Step>::new(), Vec::new(), Vec::<usize>::new());
    for (at, line) in lines.iter().enumerate() {
        let begins = |word: &str| line.text.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        let (word, kind) = OPENINGS.into_iter().find(|(word, _)| begins(word)).unwrap_or(("", Kind::Command));
        steps.push(Step { line, kind, rest: line.text[word.len()..].trim(), branches: vec![], closer: None });
        match kind {
            Kind::If => ifs.push(at),
            Kind::While | Kind::Switch => loops.push(at),
            Kind::ElseIf | Kind::Else => ifs.last().into_iter().for_each(|&it| steps[it].branches.push(at)),
            Kind::Case | Kind::Default => {
                loops.last().into_iter().for_each(|&it| steps[it].branches.push(at))
            }
            Kind::End => ifs.pop().into_iter().for_each(|it| steps[it].closer = Some(at)),
            Kind::Done => loops.pop().into_iter().for_each(|it| steps[it].closer = Some(at)),
            _ => {}
        }
    }
    steps
}

/// Each branch's own line, and the lines under it.
fn arms(heads: impl Iterator<Item = usize>, end: usize) -> Vec<(usize, Range<usize>)> {
    let heads: Vec<_> = heads.filter(|&head| head < end).collect();
    let ends = heads.iter().skip(1).copied().chain([end]);
    heads.iter().zip(ends).map(|(&head, end)| (head, head + 1..end)).collect()
}

/// Where a run of lines stands.
#[derive(Clone, Copy)]
struct Within {
    /// Luau for a `break` here. With no `done` to go to, it ends the script.
    on_break: &'static str,
    /// Luau of the block's own comes after these lines.
    has_tail: bool,
}

impl Translator<'_> {
    pub(super) fn script(&mut self, lines: &[Line]) {
        self.run(&steps(lines), 0..lines.len(), Within { on_break: "return", has_tail: false });
    }

    fn indented(&mut self, steps: &[Step], range: Range<usize>, within: Within) {
        self.out.depth += 1;
        self.run(steps, range, within);
        self.out.depth -= 1;
    }

    fn run(&mut self, steps: &[Step], mut range: Range<usize>, within: Within) {
        while let Some(at) = range.next() {
            let step = &steps[at];
            let text = &step.line.text;
            self.out.turn_to(step.line);
            let is_last =
                || !within.has_tail && steps[range.clone()].iter().all(|it| it.kind == Kind::Comment);
            match step.kind {
                Kind::Comment => self.out.comment(step.rest),
                Kind::If | Kind::While | Kind::Switch => {
                    range.start = self.block(steps, at, range.end, within)
                }
                Kind::Break => self.out.jump(within.on_break, is_last()),
                Kind::Halt => self.out.jump("return", is_last()),
                Kind::Command if text.len() > MAX_LINE_BYTES => self.out.untranslated(text, "it is too long"),
                Kind::Command => self.command(text),
                _ => self.out.idle(text, "it belongs to no block"),
            }
        }
    }

    /// Translates the block that opens at `at`, and returns the line after it.
    fn block(&mut self, steps: &[Step], at: usize, limit: usize, within: Within) -> usize {
        let step = &steps[at];
        let end = step.closer.map_or(limit, |closer| closer.min(limit));
        let after = (end + 1).min(limit);
        let is_too_wide = step.kind == Kind::If && step.branches.len() > MAX_BRANCHES;
        if self.out.depth > MAX_DEPTH || is_too_wide {
            for step in &steps[at..after] {
                self.out.turn_to(step.line);
                self.out.untranslated(&step.line.text, "its block is too deep or has too many branches");
            }
            return after;
        }
        if step.closer.or(step.branches.last().copied()).is_some_and(|last| last >= limit) {
            self.out.untranslated(&step.line.text, "its block ends outside the one that it begins in");
        } else if step.closer.is_none() {
            self.out.approximated("a block is never closed, and so runs to the end, as in the original");
        }
        let on_break = if step.closer.is_some() { "break" } else { "return" };
        // Whatever skips a block that is never closed skips all the rest.
        let skips_rest = step.closer.is_none() && limit < steps.len();
        match step.kind {
            Kind::If => self.branches(steps, at, end, skips_rest, Within { has_tail: false, ..within }),
            Kind::Switch => self.switch(steps, at, end, on_break),
            _ if step.closer.is_none() => {
                let condition = self.test(step.rest);
                self.out.line(format!("if {condition} then"));
                self.indented(steps, at + 1..end, Within { on_break, has_tail: false });
                self.out.line(if skips_rest { "else\n    return\nend" } else { "end" });
            }
            _ => {
                let condition = self.test(step.rest);
                self.out.line(format!("while {condition} do"));
                self.indented(steps, at + 1..end, Within { on_break, has_tail: true });
                self.out.line("    if dg.has_looped_enough() then\n        return\n    end\nend");
            }
        }
        after
    }

    fn branches(&mut self, steps: &[Step], at: usize, end: usize, skips_rest: bool, within: Within) {
        let arms = arms(std::iter::once(at).chain(steps[at].branches.iter().copied()), end);
        let mut has_else = false;
        for (head, body) in arms {
            let step = &steps[head];
            self.out.turn_to(step.line);
            if step.kind == Kind::Else && !step.rest.is_empty() {
                self.out.idle(step.rest, "all that follows an `else` on its line is passed over");
            }
            has_else = step.kind == Kind::Else && body.end == end;
            let opening = match step.kind {
                Kind::If => format!("if {} then", self.test(step.rest)),
                Kind::ElseIf => format!("elseif {} then", self.test(step.rest)),
                _ if has_else => "else".into(),
                _ => "elseif true then".into(),
            };
            self.out.line(opening);
            self.indented(steps, body, within);
        }
        self.out.line(if skips_rest && !has_else { "else\n    return\nend" } else { "end" });
    }

    fn switch(&mut self, steps: &[Step], at: usize, end: usize, on_break: &'static str) {
        let arms = arms(steps[at].branches.iter().copied(), end);
        let value = self.value_or_nothing(steps[at].rest);
        for step in &steps[at + 1..arms.first().map_or(end, |&(head, _)| head)] {
            self.out.turn_to(step.line);
            match step.kind {
                Kind::Comment => self.out.comment(step.rest),
                _ => self.out.idle(&step.line.text, "it comes before the first `case`"),
            }
        }
        // `case` stays true from the first that fits, so one with no `break` falls into the next.
        self.out.line(format!("repeat\n    local case = dg.switch({value})"));
        self.out.depth += 1;
        let mut labels = Vec::new();
        for (head, body) in arms {
            labels.push(&steps[head]);
            if body.is_empty() && body.end < end && labels.len() < MAX_DEPTH {
                continue;
            }
            let texts: Vec<_> = labels.iter().map(|label| luau::string(label.rest)).collect();
            let is_default = labels.drain(..).any(|label| label.kind == Kind::Default);
            self.out
                .line(format!("if case({}) then", if is_default { String::new() } else { texts.join(", ") }));
            self.indented(steps, body, Within { on_break, has_tail: false });
            self.out.line("end");
        }
        self.out.depth -= 1;
        self.out.line("until true");
    }
}
