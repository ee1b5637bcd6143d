//! The state's tables, which share one directory, beside plain maps that are given the same changes.

use std::collections::BTreeMap;

use magesoul_state::{Chance, EntityId, Living, State, Vitals};

/// A level for `livings` and hit points for `vitals`, by id.
type Model = [BTreeMap<EntityId, i64>; 2];

fn contents(state: &State) -> Model {
    [
        state.livings.ids().into_iter().map(|id| (id, state.livings[id].level)).collect(),
        state.vitals.ids().into_iter().map(|id| (id, state.vitals[id].hp)).collect(),
    ]
}

#[test]
fn tables_hold_what_was_put_in_them_through_growth_removal_and_rollback() {
    for seed in 0..20 {
        let chance = Chance::new(seed);
        let ids = 10 + chance.below(300);
        let mut state = State::default();
        let mut model = Model::default();
        let mut savepoints = Vec::new();
        for value in 0..3000 {
            let id = EntityId(chance.below(ids) as u64);
            match chance.below(44) {
                0..10 => {
                    state.livings.insert(id, Living { level: value, ..Living::default() });
                    model[0].insert(id, value);
                }
                10..20 => {
                    *state.vitals.get_or_default(id) = Vitals { hp: value, ..Vitals::default() };
                    model[1].insert(id, value);
                }
                20..30 => assert_eq!(state.livings.remove(id).map(|it| it.level), model[0].remove(&id)),
                30..40 => assert_eq!(state.vitals.remove(id).map(|it| it.hp), model[1].remove(&id)),
                40 | 41 => {
                    state.for_undo(|table| table.savepoint());
                    savepoints.push(model.clone());
                }
                42 if savepoints.pop().is_some() => state.for_undo(|table| table.release()),
                _ => {
                    if let Some(earlier) = savepoints.pop() {
                        state.for_undo(|table| table.roll_back());
                        model = earlier;
                    }
                    assert_eq!(contents(&state), model, "seed {seed}");
                }
            }
        }
        assert_eq!(contents(&state), model, "seed {seed}");
    }
}
