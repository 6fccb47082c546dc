--!strict
-- Steers a car along a road by moving the centre of a SpringEffect. The driver works the pedals, and can overpower it.

local LOOK_AHEAD = 8 -- Metres up the road that it aims at. Less weaves, and more cuts corners. 2..30
local EAGERNESS = 400 -- How far the centre moves for each degree off course, out of 10000. 0..1500
local STIFFNESS = 10000 -- How firmly the wheel is pulled to the centre. 0..10000
local STRENGTH = 5000 -- The most that it pulls. A held key pulls with 10000. 0..10000

local function aimFrom(position: Vector3, waypoints: { Vector3 }): Vector3
	local nearest = 1
	for index, point in waypoints do
		if point:distanceSq(position) < waypoints[nearest]:distanceSq(position) then
			nearest = index
		end
	end
	-- Where the road leaves a circle round the car, so that the aim glides and does not hop from point to point.
	local inside = waypoints[nearest]
	for step = 0, #waypoints - 1 do
		local point = waypoints[(nearest + step) % #waypoints + 1]
		local from, to = inside:distance(position), point:distance(position)
		if to >= LOOK_AHEAD then
			return if from < LOOK_AHEAD then inside:lerp(point, math.inverseLerp(from, to, LOOK_AHEAD)) else point
		end
		inside = point
	end
	return inside
end

local function steerAlong(seat: VehicleSeat, waypoints: { Vector3 })
	local effect: SpringEffect = seat:add("SpringEffect", {
		name = "Autopilot",
		stiffness = STIFFNESS,
		positiveSaturation = STRENGTH,
		negativeSaturation = STRENGTH,
	})
	local marker: Part = world:add("Part", {
		name = "Aim",
		shape = "ball",
		size = vec3(0.5, 0.5, 0.5),
		collides = false,
		color = color(1, 0.85, 0.25),
	})

	game.stepped:connect(function()
		local aim = aimFrom(seat.position, waypoints)
		local seen = seat.worldCframe:pointToObjectSpace(aim)
		effect.center = math.clamp(math.deg(math.atan2(seen.x, -seen.z)) * EAGERNESS, -10000, 10000)
		marker.position = aim + vec3(0, 0.5, 0)
	end)
end

return steerAlong
