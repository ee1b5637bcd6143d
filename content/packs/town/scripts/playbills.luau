--!strict
-- The playbills name only the games that this host runs.

type Game = { name: string, room: string, text: string, way: string, help: string }

local function showing(): { Game }
    local games: { Game } = {}
    for _, entry: Game in tables.games :: any do
        if game.room(entry.room) then
            table.insert(games, entry)
        end
    end
    table.sort(games, function(one: Game, other: Game)
        return one.name < other.name
    end)
    return games
end

local function show(reader: Thing): boolean
    local games = showing()
    if #games == 0 then
        reader:tell("The rain has had them all. No other game is showing here.")
        return true
    end
    reader:tell("NOW SHOWING, for any level. Each way starts from this square.")
    for _, entry in games do
        reader:act(`\{heading}{entry.name}\{/}: {entry.text}`, { to = "self" })
        reader:act(`  Type \`{entry.way}\` to get there, or see \`help {entry.help}\`.`, { to = "self" })
    end
    return true
end

on.verb("games", function(event)
    return show(event.who)
end)

on.verb("read", function(event)
    return event.text ~= "" and event.who:find(event.text) == event.self and show(event.who)
end)
