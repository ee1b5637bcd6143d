--!strict

on.prepare(function(cast)
    return if cast.target:is_alive() then nil else "There is nothing there to get hold of."
end)

on.cast(function(cast)
    local warrior, friend = cast.caster, cast.target
    local isMighty = warrior:figure("str") >= tune.overhead_str
    local line
    if friend == warrior then
        line = "{Actor} {take|takes} a firm grip of {your|their} own belt and {heave|heaves}. One day."
    elseif isMighty then
        line =
            "{Actor} {lift|lifts} {target} overhead on one palm, and {ask|asks} if there is anything up there worth having."
    else
        line =
            "{Actor} {hoist|hoists} {target} on to one shoulder for a lap of honour, which is cut short by the knees."
    end
    warrior:act(line, { target = friend })
end)
