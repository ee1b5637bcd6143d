--!strict
-- Where a hero is between battles.

local heroes = require("scripts/heroes/figures")
local words = require("base:library/words")

local QUESTIONS: { { menu: string, text: string? } } = {
    { menu = "art" },
    {
        menu = "reach",
        text = "From how far? Close means blades and fists, and far means guns and spells across the field.",
    },
    { menu = "style", text = "Imbued spells strengthen at once, and raw ones hit harder. Which?" },
    {
        menu = "colour",
        text = "Last, its wavelength. Each colour is strong against two others, and 'commands' describes them.",
    },
}

local PLACES: { [string]: any } = {}
for id, row in tables.places :: any do
    PLACES[id] = table.clone(row)
    PLACES[id].id = id
end

local travel = {}

function travel.place(id: string): any
    return PLACES[id] or PLACES[tables.start.town]
end

function travel.place_of(room: Thing): any
    return PLACES[(room:definition() or ""):match("^wavestorm:(.*)") or ""]
end

-- The id of the boss that this hero would meet at a place, if any.
function travel.boss_of(place: any, hero: any): string?
    return if place.boss == "sovereign" then `{hero.colours[1].name}_sovereign` else place.boss
end

function travel.name(id: string): string
    return (game.room(id) :: Thing):name()
end

function travel.why_barred(place: any, hero: any): string?
    if hero.shifts < (place.shifts or 0) then
        local plural = if place.shifts > 1 then "s" else ""
        return `The light here throws you back. It takes {place.shifts} waveshift{plural} to pass.`
    end
    for _, boss in (place.after or {}) :: { string } do
        if not hero.bosses[boss] then
            return place.barred
        end
    end
    return nil
end

function travel.go(player: Thing, id: string)
    local room = game.room(travel.place(id).id) :: Thing
    if player:room() ~= room then
        player:move_to(room)
    end
end

-- Puts a player where their hero left off, or asks the next question that makes one.
function travel.resume(player: Thing)
    local hero, sheet = heroes.open(player), player:sheet()
    player:draw(nil)
    player:close_menu()
    if hero and not travel.place_of(player:room()) then
        travel.go(player, hero.place)
    elseif not hero then
        local question = QUESTIONS[1 + (if sheet then #sheet.class else 0)]
        if player:room() ~= game.room("prism") then
            player:move_to(game.room("prism"))
        end
        if question.text then
            player:ask(question.text, question.menu)
        else
            player:open_menu(question.menu)
        end
    end
end

-- Towns lead to every arena, and arenas to the towns that the hero has walked to.
function travel.teleport(player: Thing, hero: any, typed: string): string?
    local here, choices, names = travel.place(hero.place), {}, {}
    for id, place in PLACES do
        if (here.kind == "town" and place.kind == "arena") or (here.kind == "arena" and hero.towns[id]) then
            table.insert(choices, { id = id, name = travel.name(id) })
        end
    end
    table.sort(choices, function(one, other)
        return one.name < other.name
    end)
    local chosen = words.choose(choices, typed)
    if chosen then
        travel.go(player, chosen.id)
        return nil
    end
    for _, choice in choices do
        table.insert(names, choice.name)
    end
    return if #names == 0
        then "Only towns and arenas have teleporters."
        else `You can teleport to {words.listed(names, "or")}.`
end

return travel
