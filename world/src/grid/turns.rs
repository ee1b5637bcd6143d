//! Turn order by speed.

/// Gives each actor its speed in energy, and spends `cost` for each action. Takes (speed, energy) pairs, and returns
/// who acts, in order: whoever has the most energy left goes next, and of equals the earlier.
pub fn turn_order(actors: &mut [(i64, i64)], cost: i64) -> Vec<usize> {
    const MOST_A_TURN: i64 = 10;
    let cost = cost.max(1);
    let mut actions = Vec::new();
    for (actor, (speed, energy)) in actors.iter_mut().enumerate() {
        *energy = energy.saturating_add(*speed).min(cost.saturating_mul(MOST_A_TURN));
        while *energy >= cost {
            actions.push((std::cmp::Reverse(*energy), actor));
            *energy -= cost;
        }
    }
    actions.sort_unstable();
    actions.into_iter().map(|(_, actor)| actor).collect()
}
