--!strict
-- The path of a left-hand circuit, and the rings that show it. The runway leads from the origin towards -Z.

-- Metres: how far each straight reaches from the threshold, the radius of the turns, and the height of the far leg.
local REACH, RADIUS, HEIGHT = 800, 260, 100
local CLIMB_SLOPE, APPROACH_SLOPE = 0.17, 0.075
local RING = { radius = 22, segments = 20, color = color(1, 0.45, 0.08) }
local TURN = math.pi * RADIUS

local Circuit = {}

-- Where the wheels should touch.
Circuit.TARGET = vec3(0, 0, -160)
-- From the threshold round to the threshold.
Circuit.LENGTH = 4 * REACH + 2 * TURN

local function overGround(distance: number): Vector3
	local along = (distance + REACH) % Circuit.LENGTH
	local isFarSide = along >= Circuit.LENGTH / 2
	along %= Circuit.LENGTH / 2
	local angle = math.max(along - 2 * REACH, 0) / RADIUS
	local z = REACH - math.min(along, 2 * REACH) - RADIUS * math.sin(angle)
	return vec3(RADIUS * math.cos(angle), 0, z) * (if isFarSide then -1 else 1) - vec3(RADIUS, 0, 0)
end

function Circuit.pointAt(distance: number): Vector3
	-- The slope ends short of the target, since an aeroplane floats on as it rounds out.
	local climbing, descending = CLIMB_SLOPE * (distance - 300), APPROACH_SLOPE * (Circuit.LENGTH + 130 - distance)
	return overGround(distance) + vec3(0, math.max(math.min(climbing, descending, HEIGHT), 0), 0)
end

function Circuit.hangRings(parent: Instance)
	local rings: Model = parent:add("Model", { name = "Rings" })
	for distance = Circuit.LENGTH - 220, 600, -260 do
		local frame = cframe.lookAt(Circuit.pointAt(distance), Circuit.pointAt(distance + 1))
		for segment = 1, RING.segments do
			rings:add("Part", {
				shape = "cylinder",
				size = vec3(2.08 * math.pi * RING.radius / RING.segments, 1.6, 1.6),
				cframe = frame * cframe.angles(0, 0, 2 * math.pi * segment / RING.segments) * cframe(0, RING.radius, 0),
				collides = false,
				canQuery = false,
				color = RING.color,
				emission = 0.6,
			})
		end
	end
end

return Circuit
