--!strict
-- The circuit's shape, for whatever builds it, times it or drives it. Move a bend and they all follow.

local Kit = require("./Kit")

-- The first is the start line.
-- stylua: ignore
local BENDS = {
	vec3(0, 0, -16), vec3(0, 0, -58), vec3(0, 0, -100), vec3(-25, 0, -138), vec3(-70, 0, -145), vec3(-105, 0, -120),
	vec3(-112, 0, -80), vec3(-140, 0, -52), vec3(-180, 0, -38), vec3(-195, 0, 0), vec3(-170, 0, 38),
	vec3(-125, 0, 45), vec3(-90, 0, 68), vec3(-48, 0, 86), vec3(-10, 0, 68), vec3(0, 0, 26),
}
local STEPS = 8

local points = Kit.loop(BENDS, STEPS)
local gates: { CFrame } = {}
for index = 1, #points, 2 * STEPS do
	local along = points[index + 1] - points[(index - 2) % #points + 1]
	table.insert(gates, cframe(points[index], points[index] + along))
end

-- `gates` are the start line and then the checkpoints, each facing the way of the race.
return { width = 12, points = points, gates = gates }
