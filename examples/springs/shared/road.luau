--!strict
-- Builds a winding road round `centre`, with trees beside it, and returns points along its middle.

local POINTS, WIDTH = 180, 7
local TARMAC, WHITE, RED = color(0.3, 0.31, 0.33), color(0.92, 0.92, 0.88), color(0.8, 0.2, 0.16)
local BARK, LEAVES = color(0.4, 0.28, 0.18), color(0.2, 0.45, 0.2)

local function buildRoad(centre: Vector3): { Vector3 }
	local road: Model = world:add("Model", { name = "Road" })
	local waypoints: { Vector3 } = {}
	for index = 1, POINTS do
		local angle = 2 * math.pi * (index - 1) / POINTS
		local reach = 1 + 0.1 * math.cos(5 * angle)
		waypoints[index] = centre + vec3(40 * math.cos(angle), 0, -62 * math.sin(angle)) * reach
	end

	-- It is only paint, so the car runs on the one flat ground.
	local function paint(size: Vector3, frame: CFrame, shade: Color)
		road:add("Part", { name = "Paint", size = size, cframe = frame, color = shade, collides = false })
	end
	local function across(index: number, x: number): Vector3
		local before, after = waypoints[(index - 2) % POINTS + 1], waypoints[index % POINTS + 1]
		return waypoints[(index - 1) % POINTS + 1] + cframe.lookAt(before, after).rightVector * x
	end
	local function stripe(index: number, x: number, width: number, height: number, overlap: number, shade: Color)
		local from, to = across(index, x), across(index + 1, x)
		paint(vec3(width, height, from:distance(to) + overlap), cframe.lookAt(from:lerp(to, 0.5), to), shade)
	end
	for index = 1, POINTS do
		stripe(index, 0, WIDTH, 0.02, 0.7, TARMAC)
		for _, side in { -1, 1 } do
			stripe(index, side * WIDTH / 2, 0.4, 0.06, 0, if index % 2 == 0 then RED else WHITE)
		end
		if index % 7 == 0 then
			local foot, crown = across(index, 12), vec3(1, 1, 1) * math.random(5, 7)
			road:add(
				"Part",
				{ name = "Trunk", size = vec3(0.7, 4, 0.7), position = foot + vec3(0, 2, 0), color = BARK }
			)
			local top = foot + vec3(0, 5.5, 0)
			road:add("Part", { name = "Crown", shape = "ball", size = crown, position = top, color = LEAVES })
		end
	end
	return waypoints
end

return buildRoad
