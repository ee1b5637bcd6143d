--!strict
-- What a hero does above ground between fights.

local foes = require("scripts/fight/foes")
local land = require("scripts/land")
local words = require("scripts/words")

local LAND, RESTING = tables.land, tables.hero.resting
local choices: { [string]: (Thing, Sheet, string) -> () } = {}
local travel = { choices = choices }

local function spend_turn(sheet: Sheet)
    for _, step in { "prowlers", "upkeep", "event" } do
        land.owe(sheet, step)
    end
end

local function is_earthly(player: Thing, sheet: Sheet): boolean
    if sheet.rank == "valar" then
        player:tell(
            "The valar stays in Valhala, and monsters come when they will. Type 'intervene' for your powers."
        )
    end
    return sheet.rank ~= "valar"
end

-- Says whether it went.
local function go(player: Thing, sheet: Sheet, x: number, y: number): boolean
    if not land.may_reach(sheet, x, y) then
        player:tell("There is no returning from here, except by a transporter or the valar's hand.")
        return false
    end
    land.set_down(sheet, x, y)
    spend_turn(sheet)
    return true
end

local COMPASS: { [string]: { number } } =
    { north = { 0, 1 }, south = { 0, -1 }, east = { 1, 0 }, west = { -1, 0 } }

for name, way in COMPASS do
    choices[name] = function(player: Thing, sheet: Sheet)
        if is_earthly(player, sheet) then
            go(player, sheet, sheet.x + way[1] * land.stride(sheet), sheet.y + way[2] * land.stride(sheet))
        end
    end
end

-- A spot and how far it is, or nothing once the player has been told why not.
function travel.destination(player: Thing, sheet: Sheet, text: string): (number?, number, number)
    if not is_earthly(player, sheet) then
        return nil, 0, 0
    end
    local x: number?, y: number = land.nearest_post(sheet)
    if text ~= "post" then
        x, y = words.coordinates(player, text)
    end
    return x, y, if x then land.distance(x - sheet.x, y - sheet.y) else 0
end

function choices.move(player: Thing, sheet: Sheet, text: string)
    local x, y, distance = travel.destination(player, sheet, text)
    if x and distance > land.stride(sheet) then
        player:tell(
            `That is {words.figure(math.ceil(distance))} away, and you can walk {land.stride(sheet)} at a time. Try 'toward'.`
        )
    elseif x then
        go(player, sheet, x, y)
    end
end

-- Takes one walk toward a spot, and says whether it could.
function travel.step(player: Thing, sheet: Sheet, x: number, y: number): boolean
    local share = land.stride(sheet) / land.distance(x - sheet.x, y - sheet.y)
    if share >= 1 then
        return go(player, sheet, x, y)
    end
    local east, north = math.modf((x - sheet.x) * share), (math.modf((y - sheet.y) * share))
    if east == 0 and north == 0 then
        local is_eastward = math.abs(x - sheet.x) >= math.abs(y - sheet.y)
        east, north =
            if is_eastward then math.sign(x - sheet.x) else 0,
            if is_eastward then 0 else math.sign(y - sheet.y)
    end
    return go(player, sheet, sheet.x + east, sheet.y + north)
end

function travel.tell_way(player: Thing, sheet: Sheet, x: number, y: number)
    local turns = math.ceil(land.distance(x - sheet.x, y - sheet.y) / land.stride(sheet))
    if turns > 0 then
        words.show(
            player,
            `You head for {words.spot(x, y)}: about {words.counted(turns, "turn")} to go.`,
            "quiet"
        )
    end
end

function choices.toward(player: Thing, sheet: Sheet, text: string)
    local x, y = travel.destination(player, sheet, text)
    if x and travel.step(player, sheet, x, y) then
        travel.tell_way(player, sheet, x, y)
    end
end

local function knows(player: Thing, sheet: Sheet, spell: any): boolean
    local is_able = sheet.magic >= spell.magic and sheet.level >= spell.level
    if not is_able then
        player:tell(`That spell needs level {spell.level} and magic level {spell.magic}.`)
    end
    return is_able
end

local function can_pay(player: Thing, sheet: Sheet, cost: number): boolean
    if sheet.manna < cost then
        player:tell(`That takes {words.figure(cost)} manna, and you have {words.figure(sheet.manna)}.`)
    end
    return sheet.manna >= cost
end

function choices.teleport(player: Thing, sheet: Sheet, text: string)
    local spell, x, y, distance = LAND.teleport, travel.destination(player, sheet, text)
    if x and land.is_throne(sheet) then
        go(player, sheet, x, y)
    elseif x and knows(player, sheet, spell) then
        local reach = spell.reach * (sheet.level + sheet.magic)
            + (if sheet.rank == "council" then spell.council_reach else 0)
        local cost = spell.manna * (distance // spell.per + 1)
        if distance > reach then
            player:tell(
                `That is {words.figure(math.ceil(distance))} away, and your teleport reaches {words.figure(
                    reach
                )}.`
            )
        elseif can_pay(player, sheet, cost) and go(player, sheet, x, y) then
            sheet.manna -= cost
        end
    end
end

function choices.cloak(player: Thing, sheet: Sheet)
    if sheet.cloaked then
        sheet.cloaked = false
        player:tell("You throw off your cloak.")
        land.owe(sheet, "landing")
    elseif knows(player, sheet, LAND.cloak) and can_pay(player, sheet, LAND.cloak.manna) then
        sheet.cloaked, sheet.manna = true, sheet.manna - LAND.cloak.manna
        words.say(player, "You are cloaked. No monster or player can find you.", "magic")
    end
end

function choices.hunt(player: Thing, sheet: Sheet)
    if land.is_throne(sheet) then
        player:tell("No monster would dare come into the Lord's Chamber.")
    elseif is_earthly(player, sheet) then
        sheet.sin += LAND.hunting_sin
        land.owe(sheet, "upkeep")
        land.owe(sheet, "event")
        foes.meet(player, sheet)
    end
end

-- Spends a turn at rest, and gives the words for it, unless a cloak has failed.
function travel.rest(player: Thing, sheet: Sheet): string?
    spend_turn(sheet)
    if not sheet.cloaked then
        local found = if sheet.chamber > 0
            then RESTING.underground
            else land.ring(sheet) / RESTING.rings + RESTING.base
        sheet.manna += found + sheet.level // RESTING.levels
        return "You rest, and gather a little manna."
    elseif sheet.manna >= LAND.cloak.per_rest then
        sheet.manna -= LAND.cloak.per_rest
        return "You rest under your cloak."
    end
    words.say(player, "You have no manna left to keep up your cloak.")
    choices.cloak(player, sheet, "")
    return nil
end

function choices.rest(player: Thing, sheet: Sheet)
    player:tell(travel.rest(player, sheet) or "")
end

return travel
