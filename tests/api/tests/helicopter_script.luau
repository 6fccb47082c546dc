local flyers = require("@shared/flyers")
local kit = require("@shared/kit")
local equal, inside = kit.equal, kit.inside

local function tilt(craft)
	return math.deg(craft.body.worldCframe.upVector:angleTo(vec3(0, 1, 0)))
end

local function hovering(changes)
	local craft = flyers.helicopter(kit.merged({ at = cframe(0, 100, 0) }, changes))
	local pilot = kit.drive(craft, { lever = 0.5 })
	task.wait(2)
	return craft, pilot
end

for name, changes in
	{
		["a light helicopter"] = {},
		["one at a gravity of 32"] = { gravity = 32, maxSpeed = 25 },
		["a toy"] = {
			scale = 0.1,
			maxSpeed = 12,
			tuning = { MAX_TILT = 40, CLIMB = 0.4, TURN_RATE = 180, RESPONSE = 7 },
		},
		["a crane facing east"] = {
			size = vec3(3, 3, 24),
			mass = 30,
			gravity = 32,
			maxSpeed = 60,
			at = cframe.angles(0, -math.pi / 2, 0),
			tuning = { MAX_TILT = 15, CLIMB = 0.1, TURN_RATE = 30, RESPONSE = 1.5 },
		},
	}
do
	test(`{name} climbs, turns, cruises, hovers and lands by its numbers`, function()
		kit.ground({ size = vec3(9000, 4, 9000) })
		local numbers = kit.merged({ MAX_TILT = 25, CLIMB = 0.2, TURN_RATE = 70 }, changes.tuning)
		local craft = flyers.helicopter(changes)
		local body, top = craft.body, craft.seat.maxSpeed
		local pilot = kit.drive(craft, { lever = 1 })
		task.wait(3)
		near(body.velocity.y / top / numbers.CLIMB, 1, 0.02)
		pilot:setInput({ lever = 0.54, rudder = 1 })
		task.wait(3)
		near(-math.deg(body.angularVelocity.y) / numbers.TURN_RATE, 1, 0.02)
		local height = body.position.y
		pilot:setInput({ forward = 1 })
		task.wait(25)
		near(tilt(craft), numbers.MAX_TILT, 0.5)
		near(body.velocity:dot(body.worldCframe.lookVector:flat().unit) / top, 1, 0.02)
		pilot:setInput({})
		kit.await(20, function()
			return body.velocity.magnitude < 0.05 and tilt(craft) < 0.5
		end)
		near(body.position.y, height, 0.5)
		pilot:setInput({ lever = 0 })
		kit.await(15, function()
			return body.position.y < body.size.y / 2 + 0.1
		end)
		inside(-body.velocity.y, 0, 1.8)
		kit.await(5, function()
			return body.velocity == vec3()
		end)
	end)
end

test("steer slides it sideways from a hover, and turns it when it is under way", function()
	local craft, pilot = hovering()
	pilot:setInput({ right = 1 })
	task.wait(3)
	assert(craft.body.velocity.x > 8 and craft.body.worldCframe.rightVector.z < 0.05)
	pilot:setInput({ forward = 1 })
	task.wait(8)
	pilot:setInput({ forward = 1, right = -1 })
	task.wait(4)
	inside(craft.body.angularVelocity.y, 0.07, 0.3)
end)

test("it holds its place in a wind", function()
	game.wind = vec3(9, 0, 5)
	local craft = hovering()
	task.wait(6)
	near(craft.body.velocity, vec3(), 0.05)
end)

test("unassisted, a half hovers, and a tilt stays", function()
	local craft, pilot = hovering({ tuning = { ASSIST = 0 } })
	near(craft.body.velocity, vec3(), 0.05)
	pilot:setInput({ forward = 1 })
	task.wait(0.4)
	pilot:setInput({})
	task.wait(5)
	inside(tilt(craft), 10, 25)
	assert(craft.body.velocity.z < -8 and craft.body.velocity.y < 0)
end)

test("it rights itself from upside down", function()
	local craft = hovering({ at = cframe(0, 100, 0) * cframe.angles(0, 0, math.pi) })
	task.wait(8)
	assert(tilt(craft) < 1 and craft.body.position.y > 70)
end)

test("it hovers with a load on a rope", function()
	local craft = flyers.helicopter({ at = cframe(0, 100, 0) })
	local crate = kit.loose({ mass = 0.5, position = vec3(0, 94, 0) })
	kit.join("RopeConstraint", craft.body, crate, vec3(0, 100, 0), vec3(0, 94.5, 0), { length = 5.5 })
	kit.drive(craft, { lever = 0.5 })
	task.wait(5)
	near(crate.velocity, vec3(), 0.1)
end)

for name, leave in
	{
		["the pilot gets out"] = function(craft)
			craft.seat.occupant.sit = false
		end,
		["the seat is destroyed"] = function(craft)
			craft.seat:destroy()
		end,
	}
do
	test(`when {name}, it lands itself, even unassisted and on a slope`, function()
		kit.ground({ cframe = cframe.angles(0, 0, 0.15) * cframe(0, -2, 0) })
		local craft, pilot = hovering({ at = cframe(0, 40, 0), tuning = { ASSIST = 0 } })
		pilot:setInput({ forward = 1 })
		task.wait(1)
		leave(craft)
		kit.await(25, function()
			return craft.body.velocity == vec3()
		end)
		near(tilt(craft), math.deg(0.15), 0.5)
	end)
end

test("a welded Rotor spins without shaking it, in a clone too, and is welded again when the script goes", function()
	local craft = flyers.helicopter({ at = cframe(0, 100, 0) })
	local rotor = kit.loose({ name = "Rotor", size = vec3(9, 0.1, 0.4), cframe = cframe(0, 2.5, 0) }, craft.model)
	local weld = kit.weld(craft.body, rotor)
	local pilot = kit.drive(craft, { lever = 0.5 })
	task.wait(4)
	near(rotor.angularVelocity.y, 22, 1)
	near(craft.body.angularVelocity, vec3(), 0.01)
	near(craft.body.velocity, vec3(), 0.05)
	pilot:setInput({ forward = 1 })
	task.wait(2)
	near(craft.body.worldCframe:pointToObjectSpace(rotor.position), vec3(0, 1.75, 0), 0.02)
	near(rotor.worldCframe.upVector, craft.body.worldCframe.upVector, 0.03)

	local copy = craft.model:clone(world)
	copy:pivotTo(cframe(50, 100, 0))
	craft.script:destroy()
	task.wait(2)
	equal(#copy:descendants("HingeConstraint"), 1)
	near(copy.Rotor.position:distance(copy.Body.position), 1.75, 0.3)
	assert(weld.enabled and rotor.density == 1 and rotor.collides and craft.seat.jumpExits)
	assert(not craft.model:hasTag("Helicopter") and #craft.model:descendants("Attachment") == 0)
end)

test("after a rewind it retraces its path", function()
	local craft, pilot = hovering()
	pilot:setInput({ lever = 0.8, forward = 1, right = 0.5, rudder = -0.3 })
	task.wait(5)
	local reached = craft.body.position
	task.wait(game:rewind(4.8))
	near(craft.body.position, reached, 0.05)
end)
