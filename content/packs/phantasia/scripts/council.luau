--!strict
-- The council of the wise, the grail and the valar.

local crown = require("scripts/crown")
local dice = require("scripts/dice")
local foes = require("scripts/fight/foes")
local hero = require("scripts/hero")
local land = require("scripts/land")
local powers = require("scripts/powers")
local words = require("scripts/words")

local COUNCIL = tables.council
local council = {}

local function hide_grail(): any
    local range = COUNCIL.grail.range
    local grail = { x = dice.roll(-range, 2 * range), y = dice.roll(-range, 2 * range) }
    game.set("grail", grail)
    return grail
end

local function ruin(player: Thing, sheet: Sheet)
    hero.record(player:name(), sheet, "found unworthy of the grail")
    for _, figure in
        { "strength", "quickness", "energy", "max_energy", "magic", "brains", "manna", "experience" }
    do
        (sheet :: any)[figure] = 1
    end
    sheet.level, sheet.rank = 0, ""
    land.set_down(sheet, 1, 1)
    player:hold_until_saved()
    words.say(player, "It sees your sins, and unmakes all that you have become.", "danger")
end

local function ascend(player: Thing, sheet: Sheet)
    local name, former = crown.holder("valar")
    if name then
        former.rank, former.lives = "council", 0
        former.decree = former.decree or { kind = "replaced", by = player:name() }
        land.owe(former, "landing")
        hero.stir(name)
    end
    sheet.rank, sheet.lives = "valar", COUNCIL.lives
    land.owe(sheet, "landing")
    game.set("valar", player:name())
    hero.announce(player, `{player:name()} has found the Holy Grail, and is the valar.`)
    hero.record(player:name(), sheet, "still living")
    hero.honour(player, "valar")
end

function council.search_spot(player: Thing, sheet: Sheet)
    local grail = game.get("grail")
    if not grail or grail.x ~= sheet.x or grail.y ~= sheet.y then
        return
    end
    hide_grail()
    words.say(player, "You have found the Holy Grail!", "magic")
    if sheet.rank == "ex-valar" then
        words.say(player, "It has nothing more for you, and is gone.")
    elseif sheet.rank ~= "council" then
        sheet.sin, sheet.manna = sheet.sin ^ 2, sheet.manna + COUNCIL.grail.manna
        words.say(
            player,
            `You are not ready to behold it. It leaves you {COUNCIL.grail.manna} manna, and is gone.`
        )
    elseif math.random() / COUNCIL.grail.purity < sheet.sin then
        ruin(player, sheet)
    else
        ascend(player, sheet)
    end
end

local function seek(player: Thing, sheet: Sheet)
    if not sheet.palantir or sheet.manna < COUNCIL.seek.manna then
        player:tell(`Seeking the grail takes a palantir and {COUNCIL.seek.manna} manna.`)
        return
    end
    sheet.manna -= COUNCIL.seek.manna
    local grail = game.get("grail") or hide_grail()
    local distance = land.distance(grail.x - sheet.x, grail.y - sheet.y)
        * (1 + (2 * math.random() - 1) * COUNCIL.seek.error)
    words.say(player, `The palantir puts the grail about {words.figure(math.round(distance))} away.`, "magic")
end

local function relocate(player: Thing, _: Sheet, text: string)
    local name, rest = words.first(text)
    local x, y = words.coordinates(player, rest)
    if x then
        powers.send(player, name, { kind = "relocate", x = x, y = y })
    end
end

local function throw_monster(player: Thing, _: Sheet, text: string)
    local name, rest = words.first(text)
    local row = foes.find(rest)
    if row then
        powers.send(player, name, { kind = "monster", row = row })
    else
        player:tell("There is no such monster. Type 'monsters' for the list.")
    end
end

local OF_COUNCIL = {
    powers.plain("heal", "Rests a hero, and draws a little poison."),
    { name = "seek", usage = "", about = "Tells roughly how far off the grail is.", use = seek },
}
local OF_VALAR = {
    OF_COUNCIL[1],
    OF_COUNCIL[2],
    { name = "monster", usage = "NAME MONSTER", about = "Throws a monster at a hero.", use = throw_monster },
    { name = "relocate", usage = "NAME X Y", about = "Puts a hero anywhere.", use = relocate },
    powers.plain("bless", "Makes a hero a little greater in every way."),
}

function council.intervene(player: Thing, sheet: Sheet, text: string)
    if hero.is_wise(sheet) then
        powers.choose(
            player,
            sheet,
            text,
            "intervene",
            if sheet.rank == "valar" then OF_VALAR else OF_COUNCIL
        )
    else
        player:tell("Only the council of the wise and the valar may intervene. See 'help council'.")
    end
end

return council
