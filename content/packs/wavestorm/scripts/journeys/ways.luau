--!strict
-- The shortest way to a place. The engine's own would lead through locked doors, and knows no teleporters.

local travel = require("scripts/journeys/travel")

-- Every town's teleporter goes to it, and it goes to every town that a hero has walked to.
local JUNCTION = "ring"

type Step = { command: string, to: any }

local ways = {}

local function steps_from(place: any, hero: any): { Step }
    local room, steps = game.room(place.id) :: Thing, {}
    for _, direction in room:exits() do
        local beyond = room:beyond(direction)
        table.insert(steps, { command = direction, to = beyond and travel.place_of(beyond) })
    end
    if place.kind == "town" then
        table.insert(steps, { command = `teleport {JUNCTION}`, to = travel.place(JUNCTION) })
    end
    for id in (if place.kind == "arena" then hero.towns else {}) :: { [string]: boolean } do
        table.insert(steps, { command = `teleport {id}`, to = travel.place(id) })
    end
    return steps
end

local function find(from: any, goal: string, hero: any): { string }?
    local queue, routes: { [string]: { string } } = { from }, { [from.id] = {} }
    for _, place in queue do
        if place.id == goal then
            return routes[goal]
        end
        for _, step in steps_from(place, hero) do
            if step.to and not routes[step.to.id] and not travel.why_barred(step.to, hero) then
                routes[step.to.id] = table.clone(routes[place.id])
                table.insert(routes[step.to.id], step.command)
                table.insert(queue, step.to)
            end
        end
    end
    return nil
end

-- A sentence to add to another. It is empty if the hero is there, or is in a battle, or cannot go yet.
function ways.sentence(hero: any, player: Thing, goal: string?): string
    local here = travel.place_of(player:room())
    local route = here and goal and find(here, goal, hero)
    return if route and #route > 0 then ` The way: {table.concat(route, ", ")}.` else ""
end

return ways
