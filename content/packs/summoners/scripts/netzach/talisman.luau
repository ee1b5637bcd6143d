--!strict
-- `infest on` and `infest off`. Any other words are left for the spell.

on.verb("infest", function(event)
    local word = event.text:lower()
    if word ~= "on" and word ~= "off" then
        return false
    end
    event.who:set("infests_by_hand", word == "off")
    event.who:tell(
        if word == "on"
            then "The talisman will infest your foes unasked."
            else "You will infest only by hand."
    )
    return true
end)
