--!strict
-- What triggers and mob programs can do that an ordinary monster cannot. Whatever names nothing does nothing.
local records = require("library/imported/records")
local run = require("library/imported/run")
local things = require("library/imported/things")

local deeds = {}

-- A script that loads at every reset must not fill a room for ever.
local MOST_HELD = 200

local function capital(text: string): string
    return string.upper(string.sub(text, 1, 1)) .. string.sub(text, 2)
end

function deeds.tell(reader: Thing?, text: string)
    if reader and reader:exists() then
        reader:tell(capital(text))
    end
end

function deeds.echo(text: string)
    deeds.tell(run.here(), text)
end

function deeds.echo_around(centre: Thing?, text: string)
    local present: { Thing } = if centre then centre:room():livings() else {}
    for _, other in present do
        if other ~= centre then
            deeds.tell(other, text)
        end
    end
end

function deeds.echo_nearby(text: string)
    local here = run.here()
    local exits: { string } = if here then here:exits() else {}
    for _, direction in exits do
        local beyond = here and here:beyond(direction)
        if beyond ~= here then
            deeds.tell(beyond, text)
        end
    end
end

function deeds.echo_between(first: number, last: number, text: string)
    for _, player in game.players() do
        local number = records.number(player:room())
        if number >= first and number <= last then
            deeds.tell(player, text)
        end
    end
end

-- A zone is taken to be a hundred rooms.
function deeds.echo_in_zone(room: number, text: string)
    local first = room // 100 * 100
    deeds.echo_between(first, first + 99, text)
end

function deeds.load_monster(number: string, room: Thing?): Thing?
    local record = records.numbered("monster", number)
    return if record and room and #room:contents() < MOST_HELD then room:spawn(record.id) else nil
end

-- What cannot be carried is left on the floor.
function deeds.load_item(number: string, holder: Thing?): Thing?
    local record, here = records.numbered("item", number), run.here()
    if not record or not holder or not here or #holder:contents() >= MOST_HELD then
        return nil
    end
    local item = holder:create(record.id)
    if item:exists() and item:is_fixed() and holder == run.self() and things.is_living(holder) then
        item:move_to(here)
    end
    return if item:exists() then item else nil
end

function deeds.destroy(thing: Thing?)
    if thing and thing:exists() then
        thing:destroy()
    end
end

-- Removes the room's monsters and items, but not the script's owner or what belongs to a player.
function deeds.clear_room()
    local here, self = run.here(), run.self()
    local contents: { Thing } = if here then here:contents() else {}
    for _, thing in contents do
        local kind = if thing ~= self and thing:exists() then thing:kind() else nil
        if (kind == "monster" and not thing:owner()) or (kind == "item" and records.of(thing)) then
            thing:destroy()
        end
    end
end

-- `name` may be `all`, for everyone else who is here.
function deeds.each(name: string, deed: (Thing) -> ())
    local here, self = run.here(), run.self()
    local one = if name ~= "all" then things.living(name) else nil
    if one then
        deed(one)
    elseif here and name == "all" then
        for _, other in here:livings() do
            if other ~= self and other:exists() then
                deed(other)
            end
        end
    end
end

function deeds.teleport(name: string, place: string)
    local room = things.place(place)
    if room then
        deeds.each(name, function(who: Thing)
            run.move_quietly(who, room)
        end)
    end
end

function deeds.go_to(place: string)
    deeds.teleport("self", place)
end

-- A negative amount heals.
function deeds.damage(victim: Thing?, amount: number)
    if victim and victim:is_alive() and amount > 0 then
        victim:harm(amount, { resist = "pure" })
    elseif victim and victim:is_alive() then
        victim:heal(-amount)
    end
end

-- A negative amount is taken, as far as they have it.
function deeds.pay(who: Thing, coins: number)
    if who:kind() == "player" and coins > 0 then
        who:exchange({ coins = math.min(coins, 1_000_000) })
    elseif who:kind() == "player" and coins < 0 then
        who:exchange({ pay = math.min(-coins, who:figure("coins")) })
    end
end

function deeds.teach(who: Thing, experience: number)
    if who:kind() == "player" and experience > 0 then
        who:exchange({ xp = math.min(experience, 1_000_000) })
    end
end

function deeds.hunt(name: string)
    local self, quarry = run.self(), things.living(name)
    if self and quarry and quarry ~= self and self:is_alive() then
        quarry:lure(self)
    end
end

return deeds
