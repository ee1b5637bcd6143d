--!strict
-- The end of a membership, and the end of a clan.

local halls = require("clans/halls")
local people = require("library/people")
local register = require("clans/register")

local parting = {}

function parting.remove(clan: register.Clan, key: string)
    clan.members[key] = nil
    people.edit(key).clan = nil
    halls.check(clan)
end

-- The leader may be away, so the treasury waits at the market and the goods stay in the hall.
function parting.dissolve(clan: register.Clan)
    local roll = register.roll(clan)
    local leader = people.edit(roll[1])
    for _, key in roll do
        people.edit(key).clan = nil
    end
    if clan.treasury > 0 then
        leader.owed = (leader.owed or 0) + clan.treasury
    end
    if clan.works.hall then
        local room = halls.room(clan.number)
        for _, thing in room:contents() do
            if
                thing:kind() == "item" and clan.works[(thing:definition() or ""):match("^society:(.*)") or ""]
            then
                thing:destroy()
            end
        end
        if #halls.goods(room) > 0 then
            local old_halls = table.clone(leader.old_halls or {})
            table.insert(old_halls, clan.number)
            leader.old_halls = old_halls
        end
        halls.show_out_strangers(room)
    end
    register.remove(clan.number)
end

return parting
