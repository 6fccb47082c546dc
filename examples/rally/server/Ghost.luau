--!strict
-- Records where a car goes, and plays that back as a see-through car that nothing can hit.

local Bodywork = require("./Bodywork")
local Cars = require("@shared/Cars")

-- Poses a second. The first is at the start signal.
local RATE = 10

local Ghost = {}

-- Makes `poses` cover `time` seconds, which after a rewind means dropping some.
function Ghost.record(poses: { CFrame }, time: number, pose: CFrame)
	local count = math.max(math.floor(time * RATE) + 1, 0)
	while #poses > count do
		table.remove(poses)
	end
	while #poses < count do
		table.insert(poses, pose)
	end
end

function Ghost.build(parent: Instance, car: Cars.Car): Model
	local ghost = Bodywork.build(parent, car)
	ghost.name = "Ghost"
	for _, hub in Bodywork.HUBS do
		ghost:add("Part", { shape = "cylinder", size = Bodywork.TYRE, cframe = cframe(hub), collides = false })
	end
	for _, part in ghost:descendants("Part") :: { Part } do
		part.color, part.transparency, part.emission = color(0.55, 0.85, 1), 0.8, 0.3
		part.canQuery, part.canTouch = false, false
	end
	return ghost
end

function Ghost.poseAt(poses: { CFrame }, time: number): CFrame
	local index, share = math.modf(math.clamp(time * RATE + 1, 1, #poses))
	return poses[index]:lerp(poses[math.min(index + 1, #poses)], share)
end

return Ghost
