//! Groups, and players who follow another.

use magesoul_content::message;
use magesoul_state::{EntityId, Player};

use crate::World;

impl World {
    pub(crate) fn are_allies(&self, one: EntityId, other: EntityId) -> bool {
        let one = self.master(one);
        let other = self.master(other);
        let group = |id: EntityId| self.players.get(id).and_then(|player| player.group);
        one == other || (group(one).is_some() && group(one) == group(other))
    }

    /// `id` and the living members of its group who are with it.
    pub(crate) fn allies_here(&self, id: EntityId) -> Vec<EntityId> {
        self.players_in(self.room_of(id))
            .filter(|&other| self.are_allies(id, other) && !self.is_ghost(other))
            .collect()
    }

    pub(crate) fn group_of(&self, id: EntityId) -> Vec<EntityId> {
        let id = self.master(id);
        match self.players.get(id).map(|player| player.group) {
            Some(Some(leader)) => self.players[leader].members.clone(),
            Some(None) => vec![id],
            None => Vec::new(),
        }
    }

    /// Makes these the whole of a group, or with no leader of none.
    pub(crate) fn set_group(&mut self, leader: Option<EntityId>, mut members: Vec<EntityId>) {
        for &member in &members {
            self.state.players[member].group = leader;
            self.state.players[member].members.clear();
        }
        members.sort_by(|&one, &other| self.players[one].key.cmp(&self.players[other].key));
        if let Some(leader) = leader {
            self.state.players[leader].members = members;
        }
    }

    /// Those here who follow `leader`, can see it go, and are free to.
    pub(crate) fn trailing(&self, leader: EntityId) -> Vec<EntityId> {
        let follows = |&other: &EntityId| {
            let player = &self.players[other];
            player.leader == Some(leader)
                && self.is_linked(other)
                && self.notices(other, leader)
                && !self.is_fighting(other)
        };
        self.players_in(self.room_of(leader)).filter(follows).collect()
    }

    pub(crate) fn leave_group(&mut self, id: EntityId) {
        let Some(leader) = self.players[id].group else { return };
        let rest: Vec<_> = self.group_of(id).into_iter().filter(|&other| other != id).collect();
        let leader =
            if leader == id { rest.first().copied() } else { Some(leader) }.filter(|_| rest.len() > 1);
        self.set_group(None, vec![id]);
        self.set_group(leader, rest.clone());
        for member in rest {
            let news = if leader.is_some() { "company.leaves" } else { "company.leaves_last" };
            self.tell(member, message!(news, player = self.name(id)));
        }
    }

    /// Ends every tie to someone who is leaving the world.
    pub(crate) fn part_company(&mut self, id: EntityId) {
        self.dismiss_followers(id);
        self.leave_group(id);
        let is_tied = |player: &Player| [player.leader, player.invited_by].contains(&Some(id));
        for other in self.players.ids_where(is_tied) {
            let player = &mut self.state.players[other];
            player.leader.take_if(|leader| *leader == id);
            player.invited_by.take_if(|inviter| *inviter == id);
        }
    }
}
