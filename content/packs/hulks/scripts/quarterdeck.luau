--!strict
-- The flags and the dinner bell that can be used against the Admiral.

local colours = require("scripts/colours")

local function present(room: Thing, definition: string): { Thing }
    local found: { Thing } = {}
    for _, living in room:livings() do
        if living:definition() == definition then
            table.insert(found, living)
        end
    end
    return found
end

local function make_peace(room: Thing, who: Thing)
    if #present(room, "hulks:admiral") > 0 then
        who:tell('"That," says the Admiral, taking it from you, "is a tablecloth."')
    elseif who:quest("peace") == "white" and who:exchange({ advance = "peace/white" }) then
        who:act(
            "{Actor} {run|runs} up the tablecloth. Ship by ship the shouting stops, and in the bows the band "
                .. "goes on, very uncertainly, to the second page."
        )
    else
        who:tell("The fleet takes it for the signal to lay the table.")
    end
end

on.verb("hoist", function(event)
    local flag = colours.named(event.text)
    if not flag then
        event.who:act("You can `hoist red`, `hoist blue` or `hoist white`.", { to = "self" })
    elseif flag == "white" then
        make_peace(event.self, event.who)
    else
        event.self:set("flying", flag)
        event.who:act(
            "{Actor} {run|runs} up the {flag} flag, over the Admiral's place.",
            { values = { flag = flag } }
        )
    end
end)

on.verb("ring", function(event)
    event.who:act("{Actor} {ring|rings} the dinner bell.")
    for _, definition in { "hulks:red_coxswain", "hulks:blue_coxswain" } do
        for _, coxswain in present(event.self, definition) do
            coxswain:act("{Actor} bolts for the hatch, elbows out.", { style = "good" })
            coxswain:destroy()
        end
    end
end)
