--!strict
-- Who owns a home, and who may go in.

local words = require("base:library/words")

-- A name can pass to a new character, so `owner` and each of `guests` is a number that is given out only once.
export type Deed = {
    owner: number,
    name: string,
    house: number,
    guests: { [string]: number },
    description: string?,
    hushed: boolean?,
}

local deeds = {}

function deeds.number_of(player: Thing): number
    if not player:get("number") then
        game.set("last_number", game.get("last_number", 0) + 1)
        player:set("number", game.get("last_number", 0))
    end
    return player:get("number", 0)
end

function deeds.of(home: Thing): Deed?
    return home:data("deed")
end

-- The room that goes with a name, whoever has that name now. Asking does not make one.
function deeds.address(name: string): Thing?
    return game.room(`comforts:home#{name:lower()}`)
end

function deeds.owns(player: Thing, home: Thing): boolean
    local deed = deeds.of(home)
    return deed ~= nil and deed.owner == player:get("number")
end

function deeds.home_of(player: Thing): (Thing?, Deed?)
    local home = deeds.address(player:name())
    if home and deeds.owns(player, home) then
        return home, deeds.of(home)
    end
    return nil, nil
end

function deeds.admits(player: Thing, home: Thing): boolean
    local deed = deeds.of(home)
    -- The number is sought under any name, since a guest may have been renamed.
    local guests: { [string]: number } = if deed then deed.guests else {}
    for _, number in guests do
        if number == player:get("number") then
            return true
        end
    end
    return deeds.owns(player, home)
end

function deeds.show_out(player: Thing)
    player:tell("You are no longer a guest here, and find yourself on the step.")
    player:move_to(game.room("featherbed_lane"))
end

-- Empties the home of a character who has been deleted.
function deeds.clear(home: Thing)
    home:set("deed", nil)
    for _, thing in home:contents() do
        if thing:kind() == "player" then
            deeds.show_out(thing)
        elseif thing:kind() == "item" then
            thing:destroy()
        end
    end
    home:rename("An empty room")
    home:describe(nil)
end

-- An earlier owner of the name may have been deleted while this pack was off, so the room is cleared first.
function deeds.grant(player: Thing): (Thing, Deed)
    local home = game.instance("home", player:name():lower())
    deeds.clear(home)
    home:set("deed", { owner = deeds.number_of(player), name = player:name(), house = 1, guests = {} })
    return home, home:data("deed")
end

-- Moves the home of a character who has been renamed to its new address, and returns that.
function deeds.move(name: string, new_name: string): Thing?
    local old = deeds.address(name)
    local deed = old and old:get("deed")
    if not old or not deed then
        return nil
    end
    local home = game.instance("home", new_name)
    deeds.clear(home)
    deed.name = words.capital(new_name)
    home:set("deed", deed)
    for _, thing in old:contents() do
        if thing:kind() == "item" then
            thing:move_to(home)
        end
    end
    deeds.clear(old)
    return home
end

return deeds
