--!strict
-- The throne, the king's decrees, and the energy voids.

local hero = require("scripts/hero")
local land = require("scripts/land")
local powers = require("scripts/powers")
local rivalry = require("scripts/rivalry")
local words = require("scripts/words")

local CROWN = tables.crown
local crown = {}

-- The name and sheet of the king or the valar. A deleted character leaves only a name behind.
function crown.holder(rank: string): (string?, any)
    local name = game.get(rank)
    local sheet = name and game.sheet(name)
    return if sheet and sheet.rank == rank then name else nil, sheet
end

-- For a hero who has landed on 0, 0.
function crown.claim(player: Thing, sheet: Sheet)
    local name, king = crown.holder("king")
    if sheet.crowns == 0 then
        words.say(
            player,
            "Only those who bear a crown may enter the Lord's Chamber. The guards walk you out."
        )
        land.set_down(sheet, CROWN.turned_away, CROWN.turned_away)
    elseif name and name ~= player:name() and hero.playing(name) then
        words.say(player, `{name} is king and is here to say so. The guards walk you out.`)
        land.set_down(sheet, CROWN.rival, CROWN.rival)
    elseif name ~= player:name() then
        if name then
            king.rank, king.crowns = "", math.max(0, king.crowns - 1)
            king.decree = king.decree or { kind = "deposed", by = player:name() }
            land.owe(king, "landing")
        end
        sheet.rank = "king"
        game.set("king", player:name())
        game.set("voids", nil)
        hero.announce(player, `All hail {player:name()}, the new king of Phantasia!`)
        hero.record(player:name(), sheet, "still living")
        hero.honour(player, "king")
    end
end

-- Says whether there was one on this spot.
function crown.spring_void(player: Thing, sheet: Sheet): boolean
    local voids, void = game.get("voids", {}), CROWN.void
    local place = if rivalry.is_allowed() then table.find(voids, words.spot(sheet.x, sheet.y)) else nil
    if place then
        table.remove(voids, place)
        game.set("voids", voids)
        sheet.manna, sheet.energy = sheet.manna / void.manna_share, sheet.energy / void.energy_share
        sheet.gold = math.floor(sheet.gold * void.gold_kept)
        words.say(
            player,
            "You step in an energy void! It drains your manna, energy and gold, and spits you out.",
            "danger"
        )
        land.shift(sheet, void.shift, 0)
    end
    return place ~= nil
end

local function make_void(player: Thing, _: Sheet, text: string)
    local voids, x, y = game.get("voids", {}), words.coordinates(player, text)
    local bar = rivalry.bar()
    if not x then
        return
    elseif bar then
        player:tell(bar)
    elseif #voids >= CROWN.void.most then
        player:tell(`The kingdom can bear only {CROWN.void.most} voids.`)
    elseif table.find(voids, words.spot(x, y)) then
        player:tell("There is a void there already.")
    else
        table.insert(voids, words.spot(x, y))
        game.set("voids", voids)
        words.say(player, `An energy void opens at {words.spot(x, y)}.`, "good")
    end
end

local function bestow(player: Thing, sheet: Sheet, text: string)
    local name, rest = words.first(text)
    local gold = words.whole(rest)
    if not gold or gold < 1 or gold > sheet.gold then
        player:tell(`Give a name, and a whole amount of gold. You have {words.figure(sheet.gold)}.`)
    elseif powers.send(player, name, { kind = "bestow", gold = gold }) then
        sheet.gold -= gold
    end
end

local function collect(player: Thing, sheet: Sheet)
    local taxes = game.get("treasury", 0)
    sheet.gold += taxes
    game.set("treasury", nil)
    words.say(player, `You collect {words.figure(taxes)} gold in taxes.`, "good")
end

local DECREES = {
    powers.plain("transport", "Flings a hero about. A charm prevents it."),
    powers.plain("curse", "Weakens and poisons a hero. A blessing prevents it."),
    { name = "void", usage = "X Y", about = "Lays a trap that drains whoever lands on it.", use = make_void },
    { name = "bestow", usage = "NAME GOLD", about = "Gives some of your gold.", use = bestow },
    { name = "collect", usage = "", about = "Takes the taxes from the treasury.", use = collect },
}

function crown.decree(player: Thing, sheet: Sheet, text: string)
    if land.is_throne(sheet) then
        powers.choose(player, sheet, text, "decree", DECREES)
    else
        player:tell("Only the king makes decrees, and only in the Lord's Chamber at 0, 0. See 'help king'.")
    end
end

return crown
