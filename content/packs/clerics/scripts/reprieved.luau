--!strict
-- A reprieve turns aside harm that could kill. It must act beforehand, since nothing heals the dying.

on.before_harm(function(event)
    local bearer = event.self
    local hp = bearer:figure("hp")
    if event.who ~= bearer or event.amount <= hp then
        return nil
    end
    local percent = bearer:effect_power("reprieve") or 0
    bearer:remove_effect("reprieve")
    bearer:restore("hp", math.max(0, bearer:figure("max_hp") * percent // 100 - hp))
    bearer:act("Somebody tall stoops over {actor}, reads the note, and goes away again.", { style = "magic" })
    return 0
end)
