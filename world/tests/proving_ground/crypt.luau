--!strict

on.verb("push", function(event)
    local statue, chapel = event.self:carried("statue")[1], event.self:beyond("east")
    if statue and chapel then
        statue:move_to(chapel)
        if event.text == "hard" then
            statue:keep()
        end
    end
end)

on.verb("envenom", function(event)
    local victim = event.who:find(event.text)
    if victim then
        victim:give_effect("poison", { by = event.who })
    end
end)
