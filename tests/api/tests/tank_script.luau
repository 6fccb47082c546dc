local cars, kit = require("@shared/cars"), require("@shared/kit")

local TANK = {
	sides = { -1.4, 1.4 },
	rows = { -2, -1, 0, 1, 2 },
	mass = 20,
	wheelMass = 0.15,
	size = vec3(2.2, 0.8, 5.5),
	height = 1,
	radius = 0.45,
	width = 0.5,
	hertz = 2,
	maxSpeed = 14,
	tyre = false,
	steered = {},
}

local function drive(changes, tuning)
	local tank = cars.build(kit.merged(TANK, changes))
	tank.script = tank.model:add("Script", { source = "@skidpad/Tank", tuning = tuning })
	return tank, kit.drive(tank)
end

-- Radians a second to the right.
local function turnRate(tank)
	return -tank.body.angularVelocity.y
end

local BUILDS = {
	tank = {},
	["tank at the default gravity"] = { gravity = 32, mirrored = true },
	["long, narrow truck"] = { sides = { -0.9, 0.9 }, rows = { -3, 3 }, size = vec3(1.2, 0.8, 7) },
	["half-metre robot"] = { scale = 0.1, maxSpeed = 3 },
	["tall, fast carrier"] = { rows = { -2, 0, 1.5 }, height = 1.3, maxSpeed = 30 },
}

for name, changes in BUILDS do
	test(`a {name} turns on the spot, steers at speed and in reverse, and parks`, function()
		kit.ground()
		local tank, bot = drive(changes)
		local top, start = tank.seat.maxSpeed, tank.body.position
		bot:setInput({ right = 1 })
		task.wait(4)
		near(turnRate(tank), math.rad(70), 0.15)
		near(tank.body.position, start, 0.5)
		bot:setInput({ forward = 1 })
		kit.await(20, function()
			return kit.speed(tank) > 0.98 * top
		end)
		for _, right in { 1, -1 } do
			bot:setInput({ forward = 1, right = right })
			kit.inside(cars.fastest(tank, 3), 0, 1.03 * top)
			kit.inside(turnRate(tank) * right, 0.15, 1.3)
			near(cars.slip(tank), 0, 12)
		end
		bot:setInput({ forward = -1, right = 1 })
		task.wait(8)
		kit.inside(kit.speed(tank) / top, -0.65, -0.3)
		assert(turnRate(tank) < -0.15)
		bot:setInput({ use = true })
		task.wait(10)
		kit.equal(tank.seat.occupant, nil)
		near(tank.body.velocity, vec3(), 1e-3)
	end)

	test(`a {name} climbs 30 degrees and holds there`, function()
		local slope = cframe.angles(math.rad(30), 0, 0)
		kit.ground({ size = vec3(400, 4, 400), cframe = slope * cframe(0, -2, 0) })
		local tank, bot = drive(kit.merged(changes, { at = slope }))
		task.wait(1)
		bot:setInput({ forward = 1 })
		task.wait(5)
		assert(kit.speed(tank) > 0.15 * tank.seat.maxSpeed)
		bot:setInput({})
		task.wait(3)
		local held = tank.body.position
		task.wait(10)
		near(tank.body.position, held, 0.02)
	end)
end

test("with its number at 0, right swings the nose right in reverse too", function()
	kit.ground()
	local tank, bot = drive({}, { REVERSE_LIKE_A_CAR = 0 })
	bot:setInput({ forward = -1, right = 1 })
	task.wait(4)
	assert(kit.speed(tank) < -3 and turnRate(tank) > 0.3)
end)

test("it stops when its seat is lost", function()
	kit.ground()
	local tank, bot = drive()
	bot:setInput({ forward = 1, right = 1 })
	task.wait(5)
	tank.seat:destroy()
	task.wait(5)
	near(tank.body.velocity, vec3(), 0.01)
end)

test("it retraces its path after a rewind", function()
	kit.ground()
	local tank, bot = drive()
	bot:setInput({ forward = 1, right = 1 })
	task.wait(4)
	local reached = tank.body.position
	game:rewind(3)
	task.wait(3)
	near(tank.body.position, reached, 0.05)
end)

test("it tags its model for as long as it is there, and leaves the wheels free", function()
	kit.ground()
	local tank = drive()
	task.wait(0.1)
	assert(tank.model:hasTag("Tank"))
	tank.script:destroy()
	task.wait(0.1)
	assert(not tank.model:hasTag("Tank") and tank.axles[1].motorMaxTorque == 0)
end)
