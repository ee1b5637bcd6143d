--!strict
-- What comes of drinking from a fountain, or of dipping an item in one.

local body = require("scripts/body")
local common = require("scripts/features/common")
local dice = require("base:library/dice")
local items = require("scripts/items")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local run = require("scripts/run")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")
local wonders = require("scripts/wonders")

local FOUNTAINS = tables.fountains

local waters: { [string]: (item: any) -> () } = {}

local function release(name: string, count: number, news: string)
    run.say(if common.summon(name, count) then news else "The water churns, and settles again.")
end

function waters.refresh()
    run.say("The water is cold and good.")
    run.hero.food += dice.roll(FOUNTAINS.food)
end

function waters.tepid()
    run.say("The water tastes of nothing much.")
end

function waters.vomit()
    run.say("The water is rank, and your stomach sends it back.")
    run.hero.food -= dice.roll(FOUNTAINS.vomit.food)
    body.disable(FOUNTAINS.vomit.turns, "Your stomach settles.")
end

function waters.poison()
    if body.has("poison resistance") then
        run.say("The water is tainted, but it does you no harm.")
    else
        run.say("The water is tainted, and your limbs go weak.")
        body.change_strength(-dice.roll(FOUNTAINS.poison.strength))
        body.hurt(dice.roll(FOUNTAINS.poison.damage), "tainted water")
    end
end

function waters.snakes()
    release("snake", dice.roll(FOUNTAINS.snakes), "The spout hisses, and it is not water that slithers out!")
end

function waters.nymph()
    release("nymph", 1, "A nymph steps out of the spray.")
end

function waters.demon()
    if
        not run.hero.wiped_out["&"]
        and dice.d(FOUNTAINS.wish.die) > FOUNTAINS.wish.above + run.level.depth
    then
        run.say("A demon boils up from the basin, and offers you a wish for setting it free.")
        wonders.wish()
    else
        release("demon", 1, "A demon boils up from the basin, in a foul temper!")
    end
end

function waters.curse_pack()
    run.say("The water is bitter, and a chill creeps into your pack.")
    for _, item in run.hero.pack do
        if dice.one_in(FOUNTAINS.curse_one_in) then
            item.cursed, item.blessed = true, nil
        end
    end
end

function waters.see_invisible()
    run.say("Your eyes sting. Nothing will be invisible to them now.")
    run.hero.innate["see invisible"] = true
end

function waters.show_monsters()
    run.say(
        if wonders.detect_monsters()
            then "For a moment you know where every creature on this level is."
            else "For a moment you know that you are quite alone."
    )
end

function waters.gem()
    run.say("Something small and hard washes over the rim.")
    items.put(items.random("gem"), run.hero)
end

function waters.scare()
    run.say("The water reeks, and now so do you. Nothing wants to come near.")
    for _, monster in run.level.monsters do
        if not monster.peaceful and not monster.tame then
            monster.fleeing = dice.roll(FOUNTAINS.fleeing)
        end
    end
end

-- Only one colour of a chessboard floods, and never by a way out, so a room can always be crossed.
local function may_flood(spot: Spot): boolean
    local grid = run.level.grid
    return (spot.x + spot.y) % 2 == 0
        and grid:is_clear(run.hero, spot, tiles.CLEAR)
        and #grid:find("+SZ#", tiles.around(spot, 1)) == 0
        and monsters.is_free(spot.x, spot.y)
        and not sight.trap_at(spot)
        and #items.at(spot) == 0
end

function waters.pools()
    local grid = run.level.grid
    run.say("The fountain overflows, and floods the floor!")
    for _, spot in grid:find(".", tiles.around(run.hero, FOUNTAINS.pools.reach)) do
        if may_flood(spot) and dice.one_in(FOUNTAINS.pools.one_in) then
            grid:set(spot.x, spot.y, "}")
        end
    end
end

function waters.wet(item)
    run.say(`You get {naming.the(item)} wet.`)
end

function waters.rust(item)
    if not (items.kind(item).is.sword and wonders.rust(item)) then
        waters.wet(item)
    end
end

function waters.excalibur(item)
    if common.make_excalibur(item) then
        run.say("Under the water, a hand trades your sword for Excalibur. The fountain fades away.")
        run.level.grid:set(run.hero.x, run.hero.y, ".")
    else
        waters.wet(item)
    end
end

function waters.curse(item)
    run.say(`The water turns icy around {naming.the(item)}.`)
    item.cursed, item.blessed = true, nil
end

function waters.uncurse(item)
    if item.cursed then
        run.say(`The water washes a curse from {naming.the(item)}.`)
        item.cursed, item.known_cursed = nil, nil
    else
        waters.wet(item)
    end
end

return waters
