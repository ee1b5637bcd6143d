--!strict
-- Bells go on sounding, and the longer they do, the further off a hark can hear them.

local noise = {}

local FURTHEST = 3

local function nearest_hunter(ringer: Thing, reach: number): Thing?
    for _, near in ringer:room():within(reach) do
        for _, other in near:livings() do
            local hunts = other:kind() == "monster" and other:has_tag("hunts_by_ear")
            if hunts and #other:foes() == 0 and not other:spares(ringer) then
                return other
            end
        end
    end
    return nil
end

-- Only one hark answers a stroke, so that a lone ringer is never mobbed.
function noise.make(ringer: Thing)
    local reach = math.min((ringer:effect_power("ringing") or 0) + 1, FURTHEST)
    ringer:give_effect("ringing", { power = reach })
    local hunter = if ringer:room():is_safe() then nil else nearest_hunter(ringer, reach)
    if hunter and ringer:lure(hunter) then
        ringer:act("Something with very large ears has heard that.", { style = "danger" })
    elseif reach == 2 then
        ringer:act(
            "Your bells had not died away, and the sound is carrying. You could `damp` them.",
            { to = "self" }
        )
    end
end

return noise
