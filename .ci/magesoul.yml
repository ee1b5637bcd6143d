# The globals that scripts get, for selene. `magesoul check` checks how they are used.
globals:
  ask:
    any: true
  chance:
    any: true
  game:
    any: true
  "on":
    any: true
  random:
    any: true
  tables:
    any: true
  tune:
    any: true
  wait:
    any: true
