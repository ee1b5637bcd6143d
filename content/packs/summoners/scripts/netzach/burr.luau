--!strict
-- What `infest` does, whether the summoner casts it or the talisman does.

local burr = {}

function burr.stick(summoner: Thing, victim: Thing)
    summoner:act("{Actor} {flick|flicks} a glowing burr on to {target}.", { target = victim })
    victim:give_effect("infested", { by = summoner })
end

return burr
