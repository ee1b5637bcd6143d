--!strict
-- Rows of a list.

local WIDTH = 79

local rows = {}

-- A note that would run past the edge goes under its heading, so that the headings stay in a column.
function rows.noted(heading: string, note: string): string
    return if #heading + 2 + #note <= WIDTH then `{heading}  {note}` else `{heading}\n     {note}`
end

return rows
