--!strict
-- The level's shop, and its keeper's temper.
--
-- `level.shop` has its `trade`, the `floor` area, its `door`, the `post` just inside, the `keeper`'s id and the `bill`.
-- Its goods on the floor are `for_sale`, and anything else that lies there is free to take.
-- A keeper has a `till`, and never leaves his level. He may have had gold's worth `stolen`, and be `insulted` by a blow.

local monsters = require("scripts/monsters")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local words = require("base:library/words")

local shop = {}

function shop.trade(name: string): any
    for _, trade in tables.shop_trades do
        if trade.name == name then
            return trade
        end
    end
    return nil
end

-- Nothing if he is dead or tamed, and then the goods are anyone's.
function shop.keeper(): any
    local keeper = run.level.shop and monsters.with_id(run.level.shop.keeper)
    return if keeper and not keeper.tame then keeper else nil
end

function shop.has_floor_at(spot: Spot): boolean
    return run.level.shop ~= nil and tiles.contains(run.level.shop.floor, spot)
end

function shop.has_door_at(spot: Spot): boolean
    return run.level.shop ~= nil and tiles.distance(run.level.shop.door, spot) == 0
end

function shop.holds(spot: Spot): boolean
    return shop.has_floor_at(spot) or shop.has_door_at(spot)
end

function shop.is_awake(monster: any): boolean
    return not (monster.asleep or monster.frozen)
end

-- A voice is heard even by the blind.
function shop.speak(monster: any, speech: string)
    local who = if monsters.is_seen(monster) then words.capital(monsters.the(monster)) else "Someone"
    run.say(`{who} says, "{speech}"`)
end

-- His own temper, which unlike `combat.rouse` is no blow of the hero's.
function shop.enrage(monster: any)
    monster.peaceful, monster.was_peaceful = nil, true
end

function shop.make_peace(keeper: any)
    keeper.peaceful, keeper.was_peaceful, keeper.stolen, keeper.insulted = true, nil, nil, nil
    shop.speak(keeper, "Then we are square, and I shall say no more about it.")
    local had_kops = false
    for _, monster in table.clone(run.level.monsters) :: { any } do
        if monster.called_by == keeper.id and not monster.tame then
            monsters.remove(monster)
            had_kops = true
        end
    end
    if had_kops then
        run.say("The Kops pocket their whistles and go home.")
    end
end

return shop
