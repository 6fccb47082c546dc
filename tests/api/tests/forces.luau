local kit = require("@shared/kit")
local equal, inside = kit.equal, kit.inside
game.gravity = 0

local function wing(velocity, properties)
	local body = kit.loose({ density = 1e4, velocity = velocity })
	return kit.force("AeroForce", body, kit.merged({ area = 2, airDensity = 100 }, properties)), body
end

local function atAngle(degrees, speed)
	return vec3(0, -math.sin(math.rad(degrees)), -math.cos(math.rad(degrees))) * speed
end

test("a force is given in an attachment's axes or the world's", function()
	local box = kit.loose({ rotation = quat.euler(0, math.pi / 2, 0) })
	local push = kit.force("VectorForce", box, { force = vec3(0, 0, -2) })
	near(push.currentForce, vec3(-2, 0, 0))
	push.relativeTo, push.attachment1 =
		"attachment1", world:add("Attachment", { rotation = quat.euler(math.pi / 2, 0, 0) })
	near(push.currentForce, vec3(0, 2, 0))
	push.relativeTo = "world"
	task.wait(1)
	near(box.velocity, vec3(0, 0, -2), 1e-3)
	push.enabled = false
	task.wait(1)
	near(box.velocity, vec3(0, 0, -2), 1e-3)
	assert(not push.active and push.currentForce == vec3())
end)

test("a force off the centre turns, unless it is applied at the centre", function()
	local box = kit.loose()
	local push = kit.force("VectorForce", box, { force = vec3(0, 0, 1), applyAtCenterOfMass = true }, cframe(1, 0, 0))
	task.wait(0.5)
	near(box.angularVelocity, vec3())
	push.applyAtCenterOfMass = false
	task.wait(0.5)
	near(box.angularVelocity, vec3(0, -3, 0), 0.01)
	push:destroy()
	kit.force("Torque", box, { torque = vec3(0, 1, 0) })
	task.wait(0.5)
	near(box.angularVelocity, vec3(), 0.01)
end)

test("a weak force and a new wind each wake a sleeping part", function()
	local box, sail = kit.loose(), kit.loose({ position = vec3(0, 9, 0) })
	local push = kit.force("VectorForce", box)
	kit.force("AeroForce", sail, { area = 500 })
	task.wait(2)
	push.force, game.wind = vec3(0.005, 0, 0), vec3(0, 10, 0)
	task.wait(10)
	near(box.velocity.x, 0.05, 1e-3)
	inside(sail.velocity.y, 9.5, 10)
end)

test("lift and drag follow their formulas, forwards and backwards", function()
	local q, angle = 0.5 * 100 / 1000 * 2, math.rad(10)
	for _, way in { 1, -1 } do
		local velocity = atAngle(10, 30) * vec3(1, 1, way)
		local across = vec3(0, math.cos(angle), -math.sin(angle) * way)
		local expected = across * q * 30 ^ 2 * 5 * angle
			+ vec3(0, q * 1.2 * velocity.y ^ 2, 0)
			- velocity * q * 0.02 * 30
		local surface, body = wing(velocity)
		near(surface.currentForce, expected, 1e-3)
		task.wait()
		near((body.velocity - velocity) * 1e4 * 60, expected, 3)
		body:destroy()
	end
	equal(wing(vec3()).currentForce.magnitude, 0)
end)

test("lift fades smoothly past the stall", function()
	local surface, body = wing(vec3(), { faceDrag = 0, dragCoefficient = 0 })
	local last, peak = 0, 0
	for degrees = 0.5, 90, 0.5 do
		body.velocity = atAngle(degrees, 10)
		local lift = surface.currentForce.magnitude
		near(lift, last, 1)
		last, peak = lift, math.max(peak, lift)
	end
	assert(last == 0 and peak > 13 and peak < 16)
end)

test("no surface adds energy in still air", function()
	math.randomseed(3)
	local function any(scale)
		return vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) * 2 * scale
	end
	for _ = 1, 60 do
		local chip = kit.loose({
			density = 10 ^ math.random(-3, 1),
			velocity = any(80),
			angularVelocity = any(5),
			collides = false,
		})
		for _ = 1, math.random(3) do
			local turn, drag = any(3), math.random(0, 1)
			local properties = { area = 10 ^ math.random(0, 5), faceDrag = drag, dragCoefficient = drag / 50 }
			kit.force("AeroForce", chip, properties, cframe(any(2)) * cframe.angles(turn.x, turn.y, turn.z))
		end
		local function energy()
			return chip.velocity.magnitude ^ 2 + chip.angularVelocity.magnitude ^ 2 / 6
		end
		local start = energy()
		inside(select(2, kit.extremes(0.5, energy)), 0, start * 1.001)
		chip:destroy()
	end
end)

test("a wing's lift costs drag by its aspect ratio, until it stalls", function()
	game.gravity = 0
	local function pitched(degrees, aspectRatio)
		local part = kit.loose({ density = 1e6, collides = false, velocity = vec3(0, 0, -40) })
		local settings = { area = 16, dragCoefficient = 0, faceDrag = 0, aspectRatio = aspectRatio }
		return kit.force("AeroForce", part, settings, cframe.angles(math.rad(degrees), 0, 0))
	end
	local free, narrow, stalled = pitched(10, 0), pitched(10, 7), pitched(-20, 7)
	task.wait()
	near(free.currentForce.z, 0, 1e-4)
	near(narrow.currentForce.z / narrow.currentForce.y, 5 * math.rad(10) / (math.pi * 7), 1e-4)
	near(narrow.angleOfAttack, 10, 0.01)
	near(stalled.angleOfAttack, -20, 0.01)
	assert(stalled.stalled and not narrow.stalled)
end)
