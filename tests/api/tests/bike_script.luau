local cars, kit = require("@shared/cars"), require("@shared/kit")

local ROADSTER = {
	sides = { 0 },
	rows = { -0.7, 0.7 },
	mass = 0.25,
	wheelMass = 0.012,
	size = vec3(0.3, 0.4, 1.2),
	height = 0.6,
	radius = 0.31,
	width = 0.12,
	hertz = 2.2,
	maxSpeed = 60,
	tyre = false,
}

local function build(changes, tuning)
	local bike = cars.build(kit.merged(ROADSTER, changes))
	bike.script = bike.model:add("Script", { source = "@skidpad/Bike", tuning = tuning })
	return bike
end

local function ride(changes, tuning)
	local bike = build(changes, tuning)
	return bike, kit.drive(bike)
end

local function lean(bike)
	local frame = bike.body.worldCframe
	return math.deg(math.atan2(-frame.rightVector.y, frame.upVector.y))
end

local function pitch(bike)
	return math.deg(math.asin(bike.body.worldCframe.lookVector.y))
end

local function staysUp(bike, seconds)
	kit.extremes(seconds, function()
		kit.inside(lean(bike), -62, 62)
		return 0
	end)
end

local BUILDS = {
	roadster = {},
	["roadster at the default gravity"] = { gravity = 32, mirrored = true },
	["tall moped"] = { mass = 0.1, wheelMass = 0.003, height = 0.85, rows = { -0.7, 0.5 }, width = 0.04, maxSpeed = 15 },
	["half-size model"] = { scale = 0.5, maxSpeed = 20 },
	giant = { scale = 3, gravity = 32, maxSpeed = 40 },
	["bike with its own tyres"] = { tyre = { grip = 0.9 }, maxSpeed = 30 },
}

for name, changes in BUILDS do
	test(`a {name} stands, reaches its top speed, leans as it turns, stops, backs up and parks`, function()
		kit.ground({ size = vec3(6000, 4, 6000) })
		local bike, bot = ride(changes)
		local top = bike.seat.maxSpeed
		task.wait(4)
		near(lean(bike), 0, 0.5)
		kit.equal(bike.body.velocity, vec3())
		bot:setInput({ forward = 1 })
		kit.await(20, function()
			kit.inside(pitch(bike), -3, 6)
			return kit.speed(bike) > 0.98 * top
		end)
		kit.inside(cars.fastest(bike, 2) / top, 0.98, 1.03)
		bot:setInput({ forward = 1, right = 0.7 })
		task.wait(4)
		local needed = math.deg(math.atan(-bike.body.angularVelocity.y * kit.speed(bike) / game.gravity))
		kit.inside(needed, 20, 40)
		near(lean(bike), needed, 4)
		bot:setInput({ forward = -1 })
		kit.await(12, function()
			return kit.speed(bike) < -0.5
		end)
		bot:setInput({ use = true })
		task.wait(8)
		kit.equal(bike.seat.occupant, nil)
		near(lean(bike), 0, 0.5)
		near(bike.body.velocity, vec3(), 0.01)
	end)
end

for _, gravity in { 9.81, 32 } do
	for _, material in { "plain", "gravel", "ice" } do
		test(`no keys bring it down on {material} ground at a gravity of {gravity}`, function()
			kit.ground({ size = vec3(6000, 4, 6000), material = material })
			local bike, bot = ride({ gravity = gravity })
			for _ = 1, 40 do
				bot:setInput({ forward = math.min(math.random(-1, 3), 1), right = math.random(-1, 1) })
				staysUp(bike, 0.2 + math.random())
			end
		end)
	end

	test(`a wall brings it down at a gravity of {gravity}, and recover stands it up`, function()
		kit.ground()
		world:add("Part", { size = vec3(60, 10, 2), position = vec3(0, 5, -40) })
		local bike, bot = ride({ gravity = gravity })
		bot:setInput({ forward = 1 })
		task.wait(12)
		assert(cars.upright(bike) < 0.4 and bike.body.velocity.magnitude < 0.5)
		bot:setInput({ recover = true })
		task.wait(0.1)
		bot:setInput({})
		task.wait(3)
		near(lean(bike), 0, 1)
	end)

	test(`it rides over planks while it leans, and lands a jump, at a gravity of {gravity}`, function()
		kit.ground()
		for z = -30, -70, -8 do
			world:add("Part", { size = vec3(400, 0.12, 0.4), position = vec3(0, 0, z) })
		end
		local bike, bot = ride({ gravity = gravity, maxSpeed = 22 })
		bot:setInput({ forward = 1 })
		kit.await(6, function()
			return bike.body.position.z < -25
		end)
		for _, right in { 0.6, -0.6, 0.6, 0 } do
			bot:setInput({ forward = 1, right = right })
			staysUp(bike, 1)
		end
		local ahead = bike.body.worldCframe.lookVector:flat().unit
		local foot = bike.body.position:flat() + ahead * 30 + vec3(0, 0.75, 0)
		world:add("Part", { shape = "wedge", size = vec3(20, 1.5, 7), cframe = cframe(foot, foot - ahead) })
		staysUp(bike, 6)
		kit.inside(kit.speed(bike), 20, 23)
	end)
end

test("it wheelies as high as its number allows", function()
	kit.ground()
	local bike, bot = ride({}, { WHEELIE = 25, POWER = 550 })
	bot:setInput({ forward = 1 })
	local _, highest = kit.extremes(6, function()
		return pitch(bike)
	end)
	kit.inside(highest, 12, 30)
	assert(cars.upright(bike) > 0.9)
end)

test("it stops upright when its seat is lost in a turn", function()
	kit.ground()
	local bike, bot = ride({ maxSpeed = 25 })
	bot:setInput({ forward = 1, right = 1 })
	task.wait(8)
	bike.seat:destroy()
	task.wait(8)
	near(bike.body.velocity, vec3(), 0.05)
	near(lean(bike), 0, 1)
end)

test("a turn carries on through a rerun, and is retraced after a rewind", function()
	kit.ground()
	local bike, bot = ride({ maxSpeed = 25 })
	bot:setInput({ forward = 1, right = 0.8 })
	task.wait(8)
	local before = lean(bike)
	bike.script.tuning = { DRAG = 1.31 }
	kit.extremes(1, function()
		near(lean(bike), before, 2)
		return 0
	end)
	bot:setInput({ forward = 1, right = -1 })
	task.wait(3)
	local reached = bike.body.position
	game:rewind(2.75)
	task.wait(2.75)
	near(bike.body.position, reached, 0.05)
end)

test("it tags its model for as long as it is there", function()
	kit.ground()
	local bike = build()
	task.wait(0.1)
	assert(bike.model:hasTag("Bike") and not bike.seat.jumpExits)
	bike.script:destroy()
	task.wait(0.1)
	assert(not bike.model:hasTag("Bike") and bike.seat.jumpExits and not cars.engine(bike))
end)
