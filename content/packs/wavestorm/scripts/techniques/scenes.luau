--!strict
-- What `stage` can do for techniques.

local field = require("scripts/battle/field")
local scenes = require("scripts/staging")
local stances = require("scripts/techniques/stances")
local statuses = require("scripts/battle/statuses")
local techniques = require("scripts/techniques/book")
local turns = require("scripts/battle/turns")
local words = require("base:library/words")

-- `stage fresh` ends every technique and status on the field, and leaves each fighter whole and ready to act.
function scenes.fresh(call: any): any
    local fighters: { any } = if call.fighter then call.fighter.battle.fighters else {}
    for _, fighter in fighters do
        stances.drop_all(fighter)
        statuses.strip(fighter.thing)
        fighter.casting, fighter.plan, fighter.stored = nil, nil, nil
        fighter.hp, fighter.lp = if fighter.dead then 0 else fighter.max_hp, fighter.max_lp
        fighter.tp = fighter.tp and techniques.most_points(fighter)
        turns.begin(fighter)
    end
    return call.fighter
end

-- `stage aim WHO WHOM` sets anyone's target.
function scenes.aim(call: any, text: string): any
    local who, whom = words.first(text:lower())
    local fighter = call.fighter and field.find(call.fighter, who)
    if fighter then
        fighter.target = field.find(call.fighter, whom)
    end
    return fighter
end

return true
