--!strict

local dice = require("base:library/dice")

local SUBJECTS =
    { "damp socks", "the perils of reading in bed", "the wick that would not be trimmed", "regularity" }
local COURSES = {
    "It has three heads, and the third has five.",
    "It turns out to be, in a very real sense, like a lamp.",
    'The word "finally" occurs four times, and raises false hopes on each.',
    "It is short, kind and to the point, and nobody knows where to look.",
}

on.prepare(function(cast)
    if #cast.caster:foes() > 0 then
        return "This congregation is not ready to listen."
    end
    local isLong = (utf8.len(cast.text) or #cast.text) > tune.longest_subject
    return if isLong
        then `That is the sermon. A subject has {tune.longest_subject} characters at most.`
        else nil
end)

on.cast(function(cast)
    local subject = if cast.text == "" then dice.pick(SUBJECTS) else cast.text
    cast.caster:act(
        "{Actor} {preach|preaches} on {subject}. {course}",
        { speech = true, values = { subject = subject, course = dice.pick(COURSES) } }
    )
end)
