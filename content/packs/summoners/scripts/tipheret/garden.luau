--!strict
-- Planting a squad in or around the place that a spell was aimed at.

local kit = require("scripts/kit")

local garden = {}

-- A `ring` is the rooms next to the place, and an `area` is those and the place itself.
local function beds(place: Thing, layout: string): { Thing }
    local rooms = place:within(if layout == "room" then 0 else 1)
    if layout == "ring" then
        table.remove(rooms, 1)
        -- Nothing can shoot from a safe room.
        for index = #rooms, 1, -1 do
            if rooms[index]:is_safe() then
                table.remove(rooms, index)
            end
        end
    end
    return rooms
end

-- They take no orders, so naming someone as the place is how to set them on one who has done nothing yet.
local function set_on(summon: Thing, named: Thing)
    if summon:has_effect("untouchable") or (summon:is_flying() and not named:is_flying()) then
        return
    elseif summon:room() == named:room() then
        summon:engage(named)
    elseif named:kind() == "monster" then
        summon:lure(named)
    end
end

function garden.why_not_plant(caster: Thing, place: Thing, plan: any): string?
    return if #beds(place, plan.layout) == 0
        then "They stand in the rooms around a place, and that one has no open way out to where they could fight."
        else kit.why_not_summon(caster, plan.monster)
end

function garden.plant(caster: Thing, place: Thing, text: string, plan: any): { Thing }
    -- All appear in one room and then spread out, so that it is told in one line.
    local squad = kit.summon(caster, plan, {
        room = place,
        power = kit.scale(caster, plan.upgrade, plan.stronger),
        hp = kit.scale(caster, plan.upgrade, plan.sturdier),
        ac = tables.tipheret.thick_bark * caster:rank("thick_bark"),
    })
    local named = squad[1] and kit.named_by(squad[1], text)
    local rooms, haste = beds(place, plan.layout), tables.tipheret.rising_sap * caster:rank("rising_sap")
    for number, summon in squad do
        local bed = rooms[(number - 1) % #rooms + 1]
        if bed ~= place then
            summon:move_to(bed)
        end
        if haste > 0 then
            summon:give_effect("rising_sap", { power = haste })
        end
    end
    if named and squad[1]:may_harm(named) then
        set_on(squad[1], named)
    end
    return squad
end

return garden
