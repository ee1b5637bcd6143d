--!strict

local function trimmed(text: string): string
    return (string.match(text, "[^ ].*") or ""):match("^.*[^ ]") or ""
end

local function shapeOf(words: string): (string, string)
    local name, text = string.match(words, "^([^=]*)=?(.*)$")
    return trimmed(name or ""), trimmed(text or "")
end

on.prepare(function(cast)
    local name, text = shapeOf(cast.text)
    if name == "" then
        return "An illusion of what? Try: illusion a marble fountain = The water runs upward."
    elseif (utf8.len(name) or 0) > tune.longest_name or (utf8.len(text) or 0) > tune.longest_text then
        return `An illusion's name may be {tune.longest_name} characters long, and its description {tune.longest_text}.`
    end
    return nil
end)

on.cast(function(cast)
    local name, text = shapeOf(cast.text)
    local half = cast.caster:level() // 2
    local illusion = cast.caster:room():create("illusion")
    illusion:rename(name, if text == "" then nil else text)
    illusion:set_lifetime((half + random(half)) * tune.seconds_a_point)
    illusion:keep()
    cast.caster:act(
        "{Actor} {sketch|sketches} in the air, and there is {a item}.",
        { item = illusion, style = "magic", speech = true }
    )
end)
