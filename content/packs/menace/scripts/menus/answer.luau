--!strict

require("scripts/play").serve_answers(on)
