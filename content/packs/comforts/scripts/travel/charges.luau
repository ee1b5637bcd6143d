--!strict
-- The charges in a homing stone.

local charges = {}

function charges.left(stone: Thing?): number
    return if stone then stone:get("charges", 0) else 0
end

function charges.set(stone: Thing, count: number)
    stone:set("charges", count)
    stone:rename(
        `a homing stone with {if count == 0 then "no" else count} charge{if count == 1 then "" else "s"}`
    )
end

return charges
