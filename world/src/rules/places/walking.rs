//! Walking a route of many steps.

use magesoul_content::schema::Direction;
use magesoul_state::EntityId;

use crate::World;
use crate::rules::message::Outcome;

/// The steps that are left of a walk that has given way to other players.
#[derive(Clone)]
pub(crate) struct Walk {
    from: EntityId,
    steps: Vec<Direction>,
}

impl World {
    /// Takes one step of a `go` or a route. A verb with the way's name gets it first, as if that had been typed.
    pub(crate) fn take_step(&mut self, id: EntityId, way: &Direction) -> Outcome {
        // Such a verb may itself force `go` to let the player through.
        if !self.scripts.is_running() && self.try_local_verb(id, way.as_str(), "") {
            return Ok(());
        }
        self.walk(id, way)
    }

    /// Walks until the route ends, a step fails or goes astray, or a fight starts. Rooms on the way are brief.
    pub(crate) fn walk_route(&mut self, id: EntityId, route: &[Direction]) -> Outcome {
        for (step, way) in route.iter().enumerate() {
            if step > 0 && self.has_used_turn(id) {
                let rest = Walk { from: self.room_of(id), steps: route[step..].to_vec() };
                if let Some(session) = self.session_mut(id) {
                    session.rest_of_walk = Some(Box::new(rest));
                }
                break;
            }
            let expected = self.exits_of(id).get(way).map(|exit| exit.to);
            self.clients[id].hurrying = step + 1 < route.len();
            let outcome = self.take_step(id, way);
            self.clients[id].hurrying = false;
            outcome?;
            self.check_quests(id);
            if self.is_kept_from_walking(id) || expected != Some(self.room_definition_id(id)) {
                break;
            }
        }
        Ok(())
    }

    /// The walker may have been attacked or moved meanwhile, which ends the walk.
    pub(crate) fn resume_walk(&mut self, id: EntityId, walk: &Walk) -> Outcome {
        if self.room_of(id) != walk.from || self.is_kept_from_walking(id) {
            return Ok(());
        }
        self.walk_route(id, &walk.steps)
    }

    fn is_kept_from_walking(&self, id: EntityId) -> bool {
        self.is_fighting(id) || self.is_being_asked(id)
    }
}
