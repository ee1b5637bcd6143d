--!strict
-- Making Netzach's summons, with the upgrades that they all share.

local kit = require("scripts/kit")

type Birth = { room: Thing?, count: number?, seconds: number? }

local swarm = {}

function swarm.plan(monster: string): any
    return (tables.broods :: any)[monster]
end

function swarm.add(owner: Thing, monster: string, birth: Birth): { Thing }
    local brood = kit.add(owner, swarm.plan(monster), {
        room = birth.room,
        count = birth.count,
        seconds = birth.seconds,
        hp = tables.netzach.thick_shells * owner:rank("thick_shells"),
    })
    for _, summon in brood do
        if owner:rank("quick_legs") > 0 then
            summon:give_effect("quick_legs", { power = tables.netzach.quick_legs })
        end
        if owner:rank("bristles") > 0 then
            summon:give_effect("bristling")
        end
    end
    if monster == "duskling" then
        owner:give_effect("pocket_night")
    end
    return brood
end

return swarm
