//! Writing a letter a line at a time. The draft is its writer's open question.

use magesoul_content::message;
use magesoul_state::{Answerer, Draft, EntityId};

use crate::World;

const MAX_LETTER_BYTES: usize = 8000;

impl World {
    pub(crate) fn compose(&mut self, id: EntityId, draft: Draft) {
        self.tell(id, message!("letters.write"));
        self.ask(id, "", Answerer::Letter(draft));
    }

    pub(super) fn write_line(&mut self, id: EntityId, mut draft: Draft, line: &str) {
        match line.trim() {
            "~q" => return self.tell(id, message!("letters.torn_up")),
            "." => {
                let Err(refusal) = self.send_letter(id, &draft) else { return };
                self.tell(id, message!("letters.kept", reason = refusal.0));
            }
            _ if draft.body.len() + line.len() > MAX_LETTER_BYTES => {
                self.tell(id, message!("letters.too_long", most = MAX_LETTER_BYTES));
            }
            _ => draft.body.extend([line, "\n"]),
        }
        self.ask(id, "", Answerer::Letter(draft));
    }
}
