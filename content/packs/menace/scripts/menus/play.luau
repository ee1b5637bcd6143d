--!strict

require("scripts/play").serve(on)
