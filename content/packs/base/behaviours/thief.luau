--!strict
-- For a monster that picks pockets, until its killer gets the coins back. tune: chance (percent, each heartbeat),
-- percent (of the purse), most (coins at a time). It leaves alone a newcomer who has personal coins, since
-- those would pass to its killer.

on.heartbeat(function(event)
    local thief = event.self
    if #thief:foes() > 0 or thief:room():is_safe() or not chance(tune.chance) then
        return
    end
    for _, victim in thief:room():livings() do
        local coins = math.min(tune.most, victim:figure("coins") * tune.percent // 100)
        if
            victim:kind() == "player"
            and coins > 0
            and victim:personal_coins() == 0
            and thief:notices(victim)
            and victim:exchange({ pay = coins })
        then
            thief:set("stolen", thief:get("stolen", 0) + coins)
            thief:act(
                "{Actor} {slip|slips} a hand into {target's} purse.",
                { target = victim, style = "danger" }
            )
            return
        end
    end
end)

on.die(function(event)
    local coins, killer = event.self:get("stolen", 0), event.by and (event.by:owner() or event.by)
    if coins > 0 and killer and killer:kind() == "player" then
        killer:exchange({ coins = coins })
    end
end)
