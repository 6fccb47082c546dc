-- Builders and gauges for the tests of the Aircraft and Helicopter scripts.
local kit = require("@shared/kit")

local flyers = {}

flyers.TRICYCLE = { vec3(0, 0, -1.8), vec3(-1.3, 0, 0.5), vec3(1.3, 0, 0.5) }

local function build(name, o)
	game.gravity = o.gravity
	local model = world:add("Model", { name = name, cframe = o.at })
	local height = o.size.y / 2 + (if #o.wheels > 0 then 0.7 * o.scale else 0)
	local body = kit.loose({ name = "Body", size = o.size, mass = o.mass, cframe = cframe(0, height, 0) }, model)
	local seat = model:add("VehicleSeat", {
		anchored = false,
		massless = true,
		size = vec3(0.5, 0.1, 0.5) * o.scale,
		cframe = cframe(0, height + o.size.y / 2, 0),
		maxSpeed = o.maxSpeed,
	})
	model.primaryPart = body
	kit.weld(body, seat)
	local craft = { model = model, body = body, seat = seat, axles = {} }
	for index, spot in o.wheels do
		local wheel = kit.loose({
			shape = "cylinder",
			size = vec3(0.2, 0.6, 0.6) * o.scale,
			mass = o.mass / 100,
			cframe = cframe((spot + vec3(0, 0.3, 0)) * o.scale),
		}, model)
		craft.axles[index] = model:add("WheelConstraint", {
			attachment0 = body:add("Attachment", { worldCframe = wheel.worldCframe }),
			attachment1 = wheel:add("Attachment"),
			suspensionFrequency = 4 / math.sqrt(o.scale),
		})
	end
	craft.script = model:add("Script", { source = `@skidpad/{name}`, tuning = o.tuning })
	return craft
end

local function withDefaults(changes, size, maxSpeed, wheels)
	local scale = changes and changes.scale or 1
	return kit.merged({
		gravity = 9.81,
		at = cframe.identity,
		scale = scale,
		size = size * scale,
		mass = 1.06 * scale ^ 3,
		maxSpeed = maxSpeed,
		wheels = wheels,
	}, changes)
end

function flyers.aircraft(changes)
	return build("Aircraft", withDefaults(changes, vec3(3, 0.8, 5), 66, flyers.TRICYCLE))
end

function flyers.helicopter(changes)
	return build("Helicopter", withDefaults(changes, vec3(2, 1.5, 4), 40, {}))
end

-- An aircraft high up, without wheels unless it is given some, at that share of its top speed, and its pilot.
function flyers.aloft(pace, changes)
	local plane = flyers.aircraft(kit.merged({ at = cframe(0, 3000, 0), wheels = {} }, changes))
	for _, part in plane.model:descendants("Part") do
		part.velocity = plane.body.worldCframe.lookVector * pace * plane.seat.maxSpeed
	end
	return plane, kit.drive(plane)
end

-- In degrees, to the right.
function flyers.bank(craft)
	local frame = craft.body.worldCframe
	return math.deg(math.atan2(-frame.rightVector.y, frame.upVector.y))
end

function flyers.isStalled(plane)
	for _, surface in plane.model:descendants("AeroForce") do
		if surface.aspectRatio > 0 and surface.stalled then
			return true
		end
	end
	return false
end

return flyers
