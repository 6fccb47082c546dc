--!strict
-- The gates of the scene's Circuit, for whatever marks them or times them. Reshape the road and they follow.

local road = world:find("Circuit") :: Road?
local count = 8

local gates: { CFrame } = {}
if road then
	for index = 1, count do
		gates[index] = road:frameAt(road.length * (index - 1) / count)
	end
end

-- `gates` are the start line and then the checkpoints, each facing the way of the race.
return { width = if road then math.round(road.width) else 0, gates = gates }
