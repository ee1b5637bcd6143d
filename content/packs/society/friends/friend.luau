--!strict
-- `friend NAME` asks, or agrees.

local bonds = require("friends/bonds")
local deeds = require("achievements/deeds")
local people = require("library/people")
local requests = require("library/requests")
local text = require("library/text")

local function befriend(who: Thing, name: string): string?
    local other = people.seen_by(who, name)
    if not other then
        return "Nobody of that name is on."
    elseif other == who then
        return "You are on reasonable terms with yourself already."
    end
    local mine, theirs = bonds.of(people.key(who)), bonds.of(people.key(other))
    if table.find(mine, people.key(other)) then
        return `You and {other:name()} are friends already.`
    elseif #mine >= tables.friends.most then
        return `You have {tables.friends.most} friends, which is all that anyone can keep up with.`
    elseif #theirs >= tables.friends.most then
        return `{other:name()} has no room for another friend.`
    elseif not requests.stands("friend", other, who) then
        local refusal = requests.make("friend", who, other)
        if not refusal then
            text.show(
                other,
                "{who} would like to be friends. To agree, `friend {who}`.",
                { who = who:name() }
            )
        end
        return refusal or `You ask {other:name()} to be your friend.`
    elseif not other:notices(who) then
        return `{other:name()} cannot see you.`
    end
    requests.close("friend", other, who)
    bonds.tie(people.key(who), people.key(other))
    who:tell(`You and {other:name()} are now friends.`)
    other:tell(`You and {who:name()} are now friends.`)
    deeds.reach(who, "friends", #mine + 1)
    deeds.reach(other, "friends", #theirs + 1)
    return nil
end

on.command(function(event)
    text.obey(event.who, event.text, {}, befriend)
end)
