//! Drink containers and fountains.

use super::Writer;
use super::page::{Inline, Page, behaviour};
use crate::import::model::Object;
use crate::import::scale;
use crate::import::text::{self, Codes};

/// Circle's last liquid is a second water, where the others have cola.
const CLEAR_WATER: usize = 15;

impl Writer<'_> {
    fn liquid(&self, object: &Object) -> Inline {
        let known = &self.lore.wording.liquids;
        let word = text::plain(&object.values[2].word, Codes::None);
        let (name, alcohol) = match word.parse::<i64>().map(|number| usize::try_from(number).unwrap_or(0)) {
            Ok(CLEAR_WATER) if object.dialect.is_circle() => &known[0],
            Ok(number) => known.get(number).unwrap_or(&known[0]),
            Err(_) if word.is_empty() => &known[0],
            Err(_) => &(word.clone(), known.iter().find(|(name, _)| *name == word).map_or(0, |it| it.1)),
        };
        (Inline::default().text("name", Some(name)))
            .with("alcohol", Some(alcohol).filter(|&&alcohol| alcohol > 0))
            .text("effect", (object.values[3].number != 0).then_some("base:poison"))
    }

    pub(super) fn fountain(&self, object: &Object) -> Inline {
        behaviour("fountain", Inline::default().with("liquid", Some(self.liquid(object))))
    }

    /// Writes its `consume`, and returns its behaviour.
    pub(super) fn vessel(&self, page: &mut Page, object: &Object) -> Inline {
        page.field("consume", Some(Inline::default().flag("drink", true).flag("kept", true)));
        let [holds, left] = [0, 1].map(|place| scale::draughts(object.values[place].number, object.dialect));
        let tune = Inline::default().with("holds", Some(holds.max(left).max(1))).with("left", Some(left));
        behaviour("vessel", tune.with("liquid", Some(self.liquid(object))))
    }
}
