--!strict
-- Two brothers need only the attempt at a muddling spell to fall out.
-- tune: percent (of his hit points that each loses) and sulks (the seconds before it can happen again).

local function brother_of(dabb: Thing): Thing?
    for _, other in dabb:room():livings() do
        if other ~= dabb and other:definition() == dabb:definition() then
            return other
        end
    end
    return nil
end

on.action(function(event)
    local dabb = event.self
    local brother = brother_of(dabb)
    if event.verb ~= "feeble" or not brother or dabb:has_mark("sulking") then
        return
    end
    dabb:act(
        "It is enough. One brother says that it is all the other's fault, and nine years come out at once, with boat shafts.",
        { style = "good" }
    )
    for _, each in { dabb, brother } do
        each:mark("sulking", tune.sulks)
        each:harm(each:figure("hp") * tune.percent // 100, { resist = "pure" })
    end
end)
