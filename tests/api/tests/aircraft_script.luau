local flyers = require("@shared/flyers")
local kit = require("@shared/kit")
local aloft, bank, isStalled = flyers.aloft, flyers.bank, flyers.isStalled
local equal, inside = kit.equal, kit.inside

local DEFAULTS = { STALL_SPEED = 0.42, GLIDE_RATIO = 10, CLIMB = 0.12, ROLL_RATE = 75 }

local function speed(plane)
	return (plane.body.velocity - game.wind).magnitude
end

-- Manoeuvres take a time that goes with this: 6.7 s for the trainer.
local function beat(plane)
	return plane.seat.maxSpeed / game.gravity
end

-- Returns a function to call in each tick, which works the elevator towards a slope of climb.
local function elevator(plane, pilot)
	local trim = 0
	return function(slope, lever)
		local pace = speed(plane) / plane.seat.maxSpeed
		local off = (plane.body.velocity.unit.y - slope) / pace
		trim = math.clamp(trim + 4 * off / beat(plane) / 60, -1, 1)
		pilot:setInput({ lever = lever, forward = trim + 1.2 * off, right = -bank(plane) / 60 })
		task.wait()
	end
end

for name, changes in
	{
		["a trainer"] = {},
		["a trainer at a gravity of 32"] = { gravity = 32 },
		["a toy glider"] = {
			scale = 0.2,
			maxSpeed = 30,
			tuning = { STALL_SPEED = 0.3, GLIDE_RATIO = 25, CLIMB = 0.1, ROLL_RATE = 40 },
		},
		["a heavy jet"] = {
			scale = 3,
			maxSpeed = 160,
			gravity = 32,
			tuning = { STALL_SPEED = 0.5, GLIDE_RATIO = 6, CLIMB = 0.3, ROLL_RATE = 180 },
		},
	}
do
	local numbers = kit.merged(DEFAULTS, changes.tuning)
	local unassisted = kit.merged(changes, { tuning = kit.merged(numbers, { ASSIST = 0 }) })
	local glidePace = 1.4 * numbers.STALL_SPEED

	test(`{name} stalls at STALL_SPEED`, function()
		local plane, pilot = aloft(glidePace, unassisted)
		local fly = elevator(plane, pilot)
		while not isStalled(plane) do
			fly(-0.75 / numbers.GLIDE_RATIO, 0)
			assert(clock() < 40 * beat(plane), "it never stalled")
		end
		near(speed(plane) / plane.seat.maxSpeed / numbers.STALL_SPEED, 1, 0.04)
	end)

	test(`{name} glides at GLIDE_RATIO and climbs at CLIMB, hands off`, function()
		local plane, pilot = aloft(glidePace, changes)
		task.wait(3 * beat(plane))
		local velocity, top = plane.body.velocity, plane.seat.maxSpeed
		near(velocity:flat().magnitude / -velocity.y / numbers.GLIDE_RATIO, 1, 0.04)
		near(velocity.magnitude / top / glidePace, 1, 0.03)
		pilot:setInput({ lever = 1 })
		task.wait(3 * beat(plane))
		-- The glider climbs best a little faster than it is trimmed for.
		inside(plane.body.velocity.y / top / numbers.CLIMB, if numbers.GLIDE_RATIO > 20 then 0.88 else 0.97, 1.03)
	end)

	test(`{name} flies level at maxSpeed`, function()
		local plane, pilot = aloft(0.99, changes)
		local fly = elevator(plane, pilot)
		while clock() < 6 * beat(plane) do
			fly(0, 1)
		end
		near(speed(plane) / plane.seat.maxSpeed, 1, 0.02)
	end)

	test(`{name} rolls at ROLL_RATE`, function()
		local plane, pilot = aloft(0.8, unassisted)
		pilot:setInput({ lever = 0.7, right = 1, forward = 0.25 })
		task.wait(0.9)
		local rate = math.deg(plane.body.angularVelocity:dot(plane.body.worldCframe.lookVector))
		near(rate * 0.8 * plane.seat.maxSpeed / speed(plane) / numbers.ROLL_RATE, 1, 0.1)
	end)

	test(`unassisted, {name} swoops with Lanchester's period, and no further each time`, function()
		local plane = aloft(1.15 * glidePace, unassisted)
		local function nextPeak()
			for _, sign in { -1, 1 } do
				repeat
					local before = speed(plane)
					task.wait()
				until (speed(plane) - before) * sign < 0
			end
			return clock(), speed(plane)
		end
		task.wait(0.5)
		local start, first = nextPeak()
		local finish, second = nextPeak()
		near((finish - start) / (math.pi * math.sqrt(2) * glidePace * beat(plane)), 1, 0.1)
		assert(second < 1.002 * first)
	end)
end

for name, changes in
	{
		["a trainer"] = {},
		["an unassisted trainer"] = { tuning = { ASSIST = 0 } },
		["a taildragger"] = { wheels = { vec3(-1.3, 0, -0.7), vec3(1.3, 0, -0.7), vec3(0, 0.25, 2.8) } },
		["a cart"] = {
			gravity = 32,
			wheels = { vec3(-1.7, 0, -2), vec3(1.7, 0, -2), vec3(-1.7, 0, 2), vec3(1.7, 0, 2) },
		},
		["a slow one"] = { gravity = 32, maxSpeed = 25 },
		["a toy"] = { scale = 0.2, maxSpeed = 20 },
		["an airliner facing south"] = { scale = 6, maxSpeed = 150, gravity = 32, at = cframe.angles(0, math.pi, 0) },
		["a sledge"] = { wheels = {} },
	}
do
	test(`{name} taxis, takes off, lands and stops`, function()
		kit.ground({ size = vec3(9000, 4, 9000) })
		local plane = flyers.aircraft(changes)
		local body, top = plane.body, plane.seat.maxSpeed
		body.friction = 0.01
		local pilot = kit.drive(plane)
		task.wait(1.5)
		local runway, facing = body.position.y, body.worldCframe.rightVector
		inside(speed(plane), 0, 0.1)
		pilot:setInput({ lever = 0.5, right = 1 })
		kit.await(8, function()
			return body.worldCframe.lookVector:dot(facing) > 0.5
		end)
		pilot:setInput({ lever = 1 })
		kit.await(4 * beat(plane), function()
			return speed(plane) > 0.5 * top
		end)
		pilot:setInput({ lever = 1, forward = -0.4 })
		kit.await(beat(plane), function()
			return body.position.y > runway + 0.01 * top * beat(plane)
		end)
		pilot:setInput({ lever = 1 })
		task.wait(beat(plane))
		pilot:setInput({ lever = 0, handbrake = 1 })
		local sink = 0
		kit.await(8 * beat(plane), function()
			sink = -body.velocity.y
			return if plane.axles[2] then plane.axles[2].grounded else body.position.y < runway + 0.05
		end)
		inside(sink / top, 0, if changes.tuning then 0.12 else 0.035)
		kit.await(4 * beat(plane), function()
			return speed(plane) < 0.1
		end)
		inside(body.worldCframe.upVector.y, 0.98, 1.001)
	end)
end

for _, gravity in { 9.81, 32 } do
	test(`at a gravity of {gravity}, a held key gives a balanced turn, and letting go levels the wings`, function()
		local plane, pilot = aloft(0.59, { gravity = gravity })
		pilot:setInput({ lever = 0.5, right = 1 })
		task.wait(10)
		near(bank(plane), 45, 5)
		near(math.deg(plane.body.velocity.unit:dot(plane.body.worldCframe.rightVector)), 0, 1.5)
		pilot:setInput({ rudder = 1 })
		task.wait(3)
		inside(math.deg(plane.body.velocity.unit:dot(plane.body.worldCframe.rightVector)), -15, -4)
		pilot:setInput({})
		task.wait(7)
		near(bank(plane), 0, 1)
	end)

	test(`at a gravity of {gravity}, no keys stall it`, function()
		local plane, pilot = aloft(0.59, { gravity = gravity })
		local random = Random.new(2)
		for second = 1, 40 do
			local forward = if second < 15 then -1 else random:nextInteger(-1, 1)
			pilot:setInput({
				forward = forward,
				right = if second < 8 then 0 else random:nextInteger(-1, 1),
				lever = if second < 20 then 0 else 1,
			})
			for _ = 1, 20 do
				task.wait(0.05)
				assert(not isStalled(plane), `it stalled after {clock()} s`)
			end
		end
	end)

	for _, assist in { 0, 1 } do
		test(`at a gravity of {gravity} and an ASSIST of {assist}, it loops and rolls`, function()
			for _, input in { { forward = if assist == 1 then -1 else -0.4, lever = 1 }, { right = 1, lever = 1 } } do
				local plane, pilot = aloft(1, { gravity = gravity, tuning = { ASSIST = assist } })
				pilot:setInput(input)
				for _, sign in { -1, 1 } do
					kit.await(10, function()
						return plane.body.worldCframe.upVector.y * sign > 0.6
					end)
				end
				plane.model:destroy()
			end
		end)
	end
end

for name, upset in
	{
		["upside down"] = cframe.angles(0, 0, math.pi),
		["backwards"] = cframe.angles(0.1, math.pi, 0),
		["on its tail"] = cframe.angles(math.pi / 2, 0, 0),
	}
do
	test(`hands off, it recovers from flying {name}`, function()
		local plane = aloft(0.6)
		plane.model:pivotTo(plane.model:getPivot() * upset)
		task.wait(25)
		near(plane.body.velocity.y, -3.9, 1)
		near(bank(plane), 0, 1)
	end)
end

test("it keeps straight on a take-off run in a crosswind", function()
	kit.ground()
	game.wind = vec3(7, 0, 0)
	local plane = flyers.aircraft()
	kit.drive(plane, { lever = 1 })
	kit.await(25, function()
		return plane.body.position.y > 2
	end)
	near(plane.body.position.x, 0, 8)
end)

for name, leave in
	{
		["the pilot gets out"] = function(plane)
			plane.seat.occupant.sit = false
		end,
		["the seat is destroyed"] = function(plane)
			plane.seat:destroy()
		end,
	}
do
	test(`when {name}, it glides down and parks`, function()
		kit.ground()
		local plane, pilot = aloft(0.6, { at = cframe(0, 15, 1000), wheels = flyers.TRICYCLE })
		pilot:setInput({ lever = 1, right = 0.3 })
		task.wait(1)
		leave(plane)
		kit.await(45, function()
			return plane.body.velocity == vec3()
		end)
		inside(plane.body.worldCframe.upVector.y, 0.99, 1.001)
	end)
end

test("after a rewind it retraces its take-off", function()
	kit.ground()
	local plane = flyers.aircraft()
	local pilot = kit.drive(plane, { lever = 1 })
	task.wait(10.2)
	pilot:setInput({ lever = 1, forward = -0.6 })
	task.wait(5)
	local reached, seconds = plane.body.position, game:rewind(4.9)
	task.wait(seconds)
	near(plane.body.position, reached, 0.05)
end)

test("a reload in a turn goes unnoticed, and removing the script leaves the model as it was built", function()
	local plane, pilot = aloft(0.6, { wheels = flyers.TRICYCLE })
	pilot:setInput({ lever = 0.6, right = 1 })
	task.wait(6)
	assert(plane.model:hasTag("Aircraft") and not plane.seat.jumpExits and plane.axles[1].steeringEnabled)
	local before = plane.body.velocity.y
	plane.script.tuning = { FLARE = 0.5 }
	task.wait(0.5)
	near(plane.body.velocity.y, before, 0.5)
	equal(#plane.model:descendants("AeroForce"), 5)
	plane.script:destroy()
	task.wait(0.1)
	assert(not plane.model:hasTag("Aircraft") and plane.seat.jumpExits and not plane.axles[1].steeringEnabled)
	equal(#plane.model:descendants("Force") + #plane.model:descendants("Tyre"), 0)
end)

test("R puts it back on its wheels", function()
	kit.ground()
	local plane = flyers.aircraft({ at = cframe(0, 2, 0) * cframe.angles(0, 0, math.pi) })
	local pilot = kit.drive(plane)
	task.wait(1)
	pilot:setInput({ recover = true })
	task.wait(0.1)
	pilot:setInput({})
	task.wait(2)
	inside(plane.body.worldCframe.upVector.y, 0.99, 1.001)
end)
