--!strict
-- Invitations. Each call returns what the player is told.

local deeds = require("scripts/home/deeds")
local words = require("base:library/words")

local guests = {}

function guests.names(deed: deeds.Deed): { string }
    local names = {}
    for name in deed.guests do
        table.insert(names, words.capital(name))
    end
    table.sort(names)
    return names
end

function guests.invite(owner: Thing, deed: deeds.Deed, name: string): string
    local guest = game.player(name)
    if not guest or not owner:notices(guest) then
        return "Nobody of that name is playing."
    elseif guest == owner then
        return "You are always welcome."
    elseif deed.guests[name:lower()] == deeds.number_of(guest) then
        return `{guest:name()} is invited already.`
    elseif #guests.names(deed) >= tables.homes.most_guests then
        return `The guest list holds {tables.homes.most_guests} names. Make room with \`home bar PLAYER\`.`
    end
    deed.guests[name:lower()] = deeds.number_of(guest)
    if owner:may_speak() and not guest:ignores(owner:name()) then
        guest:act(
            "{host} has asked you round. In Featherbed Lane, type `home visit {host}`.",
            { to = "self", values = { host = owner:name() } }
        )
    end
    return `{guest:name()} may now visit, whether you are in or not.`
end

function guests.bar(home: Thing, deed: deeds.Deed, name: string): string
    if not deed.guests[name:lower()] then
        return "Nobody of that name is on your guest list."
    end
    deed.guests[name:lower()] = nil
    local guest = game.player(name)
    if guest and guest:room() == home then
        deeds.show_out(guest)
    end
    return `You are no longer at home to {words.capital(name:lower())}.`
end

return guests
