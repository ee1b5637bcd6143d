--!strict
-- Who is Red, who is Blue, and which of their hands are near.

local colours = {}

function colours.of(room: Thing): string
    return if room:has_tag("red") then "red" else "blue"
end

function colours.rival(colour: string): string
    return if colour == "red" then "blue" else "red"
end

function colours.named(text: string): string?
    for word in text:lower():gmatch("%a+") do
        if word == "red" or word == "blue" or word == "white" then
            return word
        end
    end
    return nil
end

-- The hands on the open decks of one colour, up to `reach` rooms away.
function colours.hands(from: Thing, reach: number, colour: string): { Thing }
    local hands: { Thing } = {}
    for _, room in from:within(reach) do
        if room:has_tag(colour) then
            for _, living in room:livings() do
                if living:kind() == "monster" and living:has_tag("crew") and not living:owner() then
                    table.insert(hands, living)
                end
            end
        end
    end
    return hands
end

return colours
