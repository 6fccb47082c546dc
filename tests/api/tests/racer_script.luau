local cars, kit = require("@shared/cars"), require("@shared/kit")

local function racer(tuning, changes)
	local car = cars.build(kit.merged({ racer = tuning or {} }, changes))
	return car, kit.drive(car)
end

local function widestSlip(car, seconds, slowest)
	local _, widest = kit.extremes(seconds, function()
		return if kit.speed(car) < -0.5 and car.body.velocity.magnitude < 2 * slowest
			then 0
			else math.abs(cars.slip(car, slowest))
	end)
	return widest
end

local BUILDS = {
	saloon = {},
	["saloon at the default gravity"] = { gravity = 32 },
	["30 cm model"] = { scale = 0.075, maxSpeed = 8 },
	kart = {
		mass = 0.16,
		wheelMass = 0.003,
		size = vec3(0.8, 0.1, 1.4),
		rows = { -0.62, 0.43 },
		sides = { -0.55, 0.55 },
		height = 0.25,
		radius = 0.14,
		hertz = 5,
		maxSpeed = 25,
	},
	["tail-heavy coupe"] = { rows = { -1.45, 0.9 }, maxSpeed = 60 },
	["tall van"] = { mass = 2.5, rows = { -1.4, 1.8 }, height = 1, maxSpeed = 35, hertz = 2 },
	lorry = {
		scale = 2,
		mass = 1.5,
		rows = { -1.6, 0.7, 1.4 },
		sides = { -0.6, 0.6 },
		height = 0.7,
		radius = 0.27,
		maxSpeed = 28,
		mirrored = true,
	},
	["car that steers at both ends"] = { steered = { true, true }, maxSpeed = 25 },
	["car that steers at the back"] = { steered = { false, true }, maxSpeed = 12 },
}

for name, build in BUILDS do
	test(`a {name} reaches its top speed and no more, stops straight, reverses and parks`, function()
		kit.ground({ size = vec3(6000, 4, 6000) })
		local car, bot = racer({}, kit.merged(build, { at = cframe(0, 0, 2900 * (build.scale or 1) ^ 0.5 / 1.5) }))
		local top = car.seat.maxSpeed
		bot:setInput({ forward = 1 })
		kit.await(50, function()
			return kit.speed(car) > 0.995 * top
		end)
		kit.inside(cars.fastest(car, 5) / top, 0.995, 1.03)
		bot:setInput({ forward = -1 })
		local seconds = kit.await(12, function()
			return kit.speed(car) < 0.02 * top
		end)
		kit.inside(top / seconds / game.gravity, 0.7, 1.3)
		near(car.body.worldCframe.lookVector.x, 0, 0.02)
		task.wait(3)
		kit.inside(kit.speed(car) / top, -0.42, -0.05)
		bot:setInput({ use = true })
		task.wait(8)
		kit.equal(car.seat.occupant, nil)
		kit.equal(car.body.velocity, vec3())
	end)

	test(`no keys spin or roll a {name}`, function()
		kit.ground({ size = vec3(8000, 4, 8000) })
		local car, bot = racer({}, build)
		local slowest = 6 * math.sqrt((build.scale or 1) * game.gravity / 9.81)
		for round = 1, 4 do
			task.wait(0.2)
			cars.roll(car, car.seat.maxSpeed * round / 4)
			for _ = 1, 16 do
				local keys = { forward = math.min(math.random(-1, 2), 1), right = math.random(-1, 1) }
				bot:setInput(keys)
				local widest = widestSlip(car, 0.2 + 1.2 * math.random(), slowest)
				assert(
					widest < 25,
					`{widest} degrees of slip at {kit.speed(car)} m/s with {keys.forward}, {keys.right}`
				)
				kit.inside(cars.upright(car), 0.95, 1.001)
			end
			bot:setInput({})
			task.wait(3)
			local least, most = kit.extremes(1, function()
				return car.axles[1].currentSteerAngle
			end)
			near(most - least, 0, 0.1)
		end
	end)
end

test("a key turns it about as hard as its tyres allow, at any speed", function()
	kit.ground()
	for lane, speed in { 12, 25, 45 } do
		local car, bot = racer({ POWER = 250 }, { at = cframe(lane * 700 - 1400, 0, 0), maxSpeed = speed })
		task.wait(0.1)
		cars.roll(car, speed)
		bot:setInput({ forward = 1, right = -1 })
		task.wait(5)
		kit.inside(car.body.angularVelocity.y * kit.speed(car) / 9.81, 0.75, 1.1)
	end
end)

test("it tows a trailer in its own model, and brakes that too", function()
	kit.ground()
	local lorry, bot = racer({ POWER = 25 }, { scale = 2, mass = 1, height = 0.5, maxSpeed = 22 })
	local trailer = cars.build({
		at = cframe(0, 0, 11),
		scale = 2,
		mass = 1.5,
		size = vec3(1.3, 0.3, 6),
		rows = { 1, 1.8 },
		steered = {},
		maxSpeed = false,
		tyre = false,
	})
	trailer.model.parent = lorry.model
	kit.join("BallSocketConstraint", lorry.body, trailer.body, vec3(0, 1.1, 4.3), vec3(0, 1.1, 4.3))
	bot:setInput({ forward = 1 })
	kit.await(30, function()
		return kit.speed(lorry) > 20
	end)
	bot:setInput({ forward = 1, right = 0.3 })
	task.wait(6)
	near(trailer.body.angularVelocity.y, lorry.body.angularVelocity.y, 0.02)
	bot:setInput({ brake = 1 })
	kit.await(4, function()
		return kit.speed(lorry) < 0.5
	end)
	kit.inside(lorry.body.worldCframe.lookVector:dot(trailer.body.worldCframe.lookVector), 0.9, 1.001)
end)

test("its peak power is what POWER says", function()
	kit.ground()
	local car, bot = racer({ POWER = 60 })
	bot:setInput({ accelerator = 1 })
	local _, most = kit.extremes(20, function()
		local engine = cars.engine(car)
		return engine.currentTorque * engine.rpm * math.pi / 30
	end)
	near(most / 1.2, 60, 1.5)
end)

test("downforce adds load at each end by its share, and drag holds a weak car back", function()
	kit.ground()
	local car, bot = racer({ DOWNFORCE = 3, FRONT_DOWNFORCE = 0.25, DRAG = 0 }, { hertz = 3 })
	bot:setInput({ clutch = 1 })
	task.wait(0.1)
	cars.roll(car, 40)
	task.wait(2)
	local downforce = 0.5 * 0.001225 * 3 * 1.2 * kit.speed(car) ^ 2
	near(2 * car.axles[1].load - 0.6 * 9.81, 0.25 * downforce, 0.08)
	near(2 * car.axles[3].load - 0.6 * 9.81, 0.75 * downforce, 0.08)
	local weak = racer({ POWER = 30, DRAG = 3 }, { at = cframe(100, 0, 1400) })
	weak.seat.occupant.sit = false
	task.wait(0.1)
	weak.seat.throttle = 1
	near(cars.fastest(weak, 60), 23.2, 1)
end)

test("by hand, each press of shift is one gear, down to neutral and reverse", function()
	kit.ground()
	local car, bot = racer({ AUTOMATIC = 0 })
	local function press(shift)
		bot:setInput({ shift = shift })
		task.wait(0.5)
		bot:setInput({})
		task.wait(0.1)
		return cars.engine(car).gear
	end
	task.wait(0.1)
	kit.equal(
		table.concat({ press(1), press(1), press(-1), press(-1), press(-1), press(-1), press(-1) }, " "),
		"2 3 2 1 0 -1 -1"
	)
	bot:setInput({ accelerator = 1 })
	task.wait(2)
	kit.inside(kit.speed(car), -10, -3)
end)

test("recover puts it back on its wheels", function()
	kit.ground()
	local car, bot = racer({}, { at = cframe(0, 2, 0) * cframe.angles(0, 1, 0) * cframe.angles(0, 0, 2) })
	task.wait(4)
	kit.inside(cars.upright(car), -1.001, 0.2)
	bot:setInput({ recover = true })
	task.wait(0.1)
	bot:setInput({})
	task.wait(3)
	near(cars.upright(car), 1, 0.001)
	assert(car.seat.occupant, "the driver fell out")
end)

test("a builder's Tyre and Drivetrain keep their settings, and removing the script takes away only its own", function()
	kit.ground()
	local car, bot = racer({ GRIP = 2, FRONT_DRIVE = 0 })
	local tyre = car.axles[1]:add("Tyre", { grip = 0.7 })
	bot:setInput({ forward = 1 })
	task.wait(1)
	local engine = car.model:add("Drivetrain", { frontShare = 1 })
	task.wait(1)
	kit.equal(
		`{tyre.grip} {car.axles[2]:firstChildOfClass("Tyre").grip} {engine.frontShare} {engine.throttle}`,
		"0.7 2 1 1"
	)
	kit.equal(#car.model:descendants("Drivetrain"), 1)
	car.script:destroy()
	kit.equal(`{#car.model:descendants("Tyre")} {engine.throttle} {car.seat.jumpExits}`, "1 0 true")
end)

test("writing its tuning reruns it for that car alone, and keeps the gear and the revs", function()
	kit.ground()
	local car, bot = racer()
	local other = racer({}, { at = cframe(20, 0, 0) })
	bot:setInput({ forward = 1 })
	task.wait(8)
	local engine = cars.engine(car)
	local gear, rpm = engine.gear, engine.rpm
	car.script.tuning = { GRIP = 1.5 }
	task.wait(2 / 60)
	kit.equal(cars.engine(car), engine)
	kit.equal(engine.gear, gear)
	near(engine.rpm, rpm, 50)
	kit.equal(`{car.model:descendants("Tyre")[1].grip} {other.model:descendants("Tyre")[1].grip}`, "1.5 1.05")
	kit.equal(#car.model:descendants("AeroForce"), 1)
end)

test("a clone of a running Racer has one of everything", function()
	kit.ground()
	local car = cars.build({ racer = { DOWNFORCE = 1 } })
	task.wait(0.5)
	local copy = car.model:clone(world)
	copy:pivotTo(copy:getPivot() + vec3(10, 0, 0))
	task.wait(0.5)
	kit.equal(#copy:descendants(), #car.model:descendants())
end)
