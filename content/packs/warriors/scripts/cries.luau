--!strict
-- What the war cries have in common.

local cries = {}

-- A second warrior's cry replaces the first, and so adds nothing.
function cries.raise(warrior: Thing, effect: string, power: number, seconds: number, heard: string)
    for _, friend in warrior:allies() do
        if friend:give_effect(effect, { power = power, seconds = seconds }) and friend:kind() == "player" then
            friend:act(heard, { to = "self", style = "good" })
        end
    end
end

return cries
