# Skidpad's globals, for selene. The type checker knows their members.
base: luau
globals:
  _G: { any: true }
  assert: { any: true }
  cframe: { any: true }
  clock: { args: [] }
  color: { any: true }
  game: { any: true }
  getmetatable: { any: true }
  math.approach: { any: true }
  math.inverseLerp: { any: true }
  math.remap: { any: true }
  near: { any: true }
  quat: { any: true }
  script: { any: true }
  signal: { any: true }
  task: { any: true }
  test: { any: true }
  vec3: { any: true }
  warn: { any: true }
  world: { any: true }
