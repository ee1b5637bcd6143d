--!strict
-- Who may be in which hall.

local people = require("library/people")
local register = require("clans/register")

local halls = {}

function halls.room(number: number): Thing
    local room = game.instance("hall", tostring(number))
    if not room:get("clan") then
        room:set("clan", number)
    end
    return room
end

function halls.goods(room: Thing): { Thing }
    local goods = {}
    for _, thing in room:contents() do
        if thing:kind() == "item" and not thing:is_fixed() then
            table.insert(goods, thing)
        end
    end
    return goods
end

-- The last leader of a clan that has ended may still go in, to clear it out.
function halls.admits(room: Thing, player: Thing): boolean
    local record, number = people.read(people.key(player)), room:get("clan", 0)
    return record.clan == number or table.find(record.old_halls or {}, number) ~= nil
end

function halls.show_out_strangers(room: Thing)
    for _, living in room:livings() do
        if living:kind() == "player" and not halls.admits(room, living) then
            living:tell("This is no longer your hall, and the Registrar shows you down the stairs.")
            living:move_to(game.room("registry"))
        end
    end
end

function halls.check(clan: register.Clan)
    if clan.works.hall then
        halls.show_out_strangers(halls.room(clan.number))
    end
end

return halls
