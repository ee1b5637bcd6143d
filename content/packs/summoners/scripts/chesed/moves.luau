--!strict
-- What the hart's abilities share: setting a foe up, cashing that in, and spilling mercy on bystanders.

local kit = require("scripts/kit")

local CHESED = tables.chesed

local moves = {}

function moves.amount(hart: Thing, upgrade: string, percent: { number }, bonus: number?): number
    return kit.power(hart, kit.scale(hart, upgrade, percent) * (100 + (bonus or 0)) / 100)
end

function moves.why_out_of_reach(foe: Thing): string?
    return if foe:is_flying() then "It is in the air. A 'leap' would bring it down." else nil
end

function moves.unbalance(foe: Thing)
    if foe:is_alive() then
        foe:give_effect("off_balance")
    end
end

-- Uses up a foe's lost balance, and says whether it could.
function moves.combine(hart: Thing, foe: Thing): boolean
    if not foe:remove_effect("off_balance") then
        return false
    end
    local grace = math.min(CHESED.most_grace, (hart:effect_power("hart_grace") or 0) + 1)
    hart:give_effect("hart_grace", { power = grace })
    hart:tally(`catch|catches it off balance (grace {grace})`)
    local sp = CHESED.open_hand * hart:rank("open_hand")
    if sp > 0 then
        for _, ally in hart:allies() do
            if ally == hart or ally:kind() == "player" then
                ally:heal(0, sp)
            end
        end
    end
    return true
end

-- Whom else a balm or ward on `chosen` reaches, and what share of it they get.
function moves.bystanders(hart: Thing, chosen: Thing): ({ Thing }, number)
    local others = {}
    if hart:rank("brimming_cup") > 0 then
        for _, ally in hart:allies() do
            if ally ~= chosen then
                table.insert(others, ally)
            end
        end
    end
    return others, CHESED.brimming_cup / 100
end

return moves
