-- Tyres on flat ground, against closed forms and a published model.
local cars, kit = require("@shared/cars"), require("@shared/kit")

local PLAIN = { loadSensitivity = 0, camberStiffness = 0, rollingResistance = 0 }

local function steer(car, degrees, rate)
	cars.set({ car.axles[1], car.axles[2] }, { steerAngle = degrees, steerSpeed = rate or 200 })
end

-- The yaw rates at 0.3 s and 2 s, and the slip in radians at 2 s, are those of the single-track drift model of
-- commonroad-vehicle-models 3.0.2 (Althoff and Würsching, Technical University of Munich), for its vehicle 2.
for _, run in
	{
		{ speed = 15, angle = 0.02, early = 0.1138, late = 0.116, slip = 0.0028 },
		{ speed = 20, angle = 0.04, early = 0.2789, late = 0.305, slip = -0.0102 },
		{ speed = 30, angle = 0.02, early = 0.1947, late = 0.2297, slip = -0.0275 },
	}
do
	test(`a step of {run.angle} rad at {run.speed} m/s turns it as it does CommonRoad's saloon`, function()
		kit.ground()
		local car = cars.build({
			mass = 1.0933,
			wheelMass = 0.0287,
			size = vec3(1.56, 0.3, 3.98),
			rows = { -1.1562, 1.4227 },
			sides = { -0.69, 0.69 },
			height = 0.5749,
			radius = 0.344,
			hertz = 1.52,
			tyre = kit.merged(PLAIN, { grip = 1.0489, peakSlipAngle = 8.57, peakSlipRatio = 0.14, slideGrip = 0.852 }),
		})
		task.wait(1)
		cars.roll(car, run.speed)
		task.wait(0.1)
		steer(car, math.deg(run.angle), math.deg(0.4))
		task.wait(0.3)
		near(car.body.angularVelocity.y / run.early, 1, 0.08)
		task.wait(1.7)
		near(car.body.angularVelocity.y / run.late, 1, 0.03)
		near(math.rad(cars.slip(car)), run.slip, 0.004)
	end)
end

test("held at an angle, a tyre gives the force of its curve, and twists the wheel straight until it slides", function()
	kit.ground()
	local car = cars.build({ tyre = kit.merged(PLAIN, { slideGrip = 0.6 }), height = 0.35 })
	local tyre, aligning = car.tyres[3], {}
	for _, s in { 0.2, 0.5, 1, 4 } do
		local angle = math.atan(s * math.tan(math.rad(7)))
		for _ = 1, 90 do
			local velocity, spin = car.body.velocity, car.body.angularVelocity
			car.body.velocity = vec3(10 * math.tan(angle), velocity.y, -10)
			car.body.angularVelocity = vec3(spin.x, -20 * -car.body.worldCframe.lookVector.x, spin.z)
			task.wait()
		end
		local used = tyre.gripUsed
		near(used / s, 1, 0.25)
		near(math.tan(math.rad(tyre.slipAngle)), used * math.tan(math.rad(7)), 0.002)
		local share = if s <= 1 then math.sin(1.35 * math.atan(2.32 * used)) else 0.8
		near(-tyre.force.x / car.axles[3].load, share, 0.02)
		near(tyre.contactPosition.y, 0, 0.005)
		table.insert(aligning, tyre.aligningTorque)
	end
	kit.inside(aligning[2], -0.1, -0.02)
	kit.inside(aligning[3] / aligning[2], -0.1, 0.5)
	kit.inside(aligning[4] / aligning[2], -0.1, 0.1)
end)

for _, case in
	{
		{ friction = 0.5, tyre = {}, expected = 0.8 },
		{ friction = 0.125, tyre = {}, expected = 0.4 },
		{ friction = 0.5, tyre = { forwardGrip = 0.5, slideGrip = 1 }, expected = 0.5 },
	}
do
	test(`locked on a friction of {case.friction}, it slows at {case.expected} g`, function()
		kit.ground({ friction = case.friction })
		local car = cars.build({ tyre = kit.merged(PLAIN, case.tyre) })
		cars.roll(car, 30)
		cars.set(car.axles, { brakeTorque = 10 })
		task.wait(1)
		local before = kit.speed(car)
		near(car.tyres[1].slipRatio, -1, 0.01)
		task.wait(1)
		near((before - kit.speed(car)) / 9.81, case.expected, 0.04)
	end)
end

test("rolling resistance slows it by its share of the load, over its mass and its wheels' inertia", function()
	kit.ground()
	local car = cars.build({ tyre = { rollingResistance = 0.05 } })
	cars.roll(car, 20)
	task.wait(4)
	near(kit.speed(car), 20 - 4 * 0.05 * 9.81 * 1.2 / (1.2 + 4 * 0.01), 0.03)
end)

test("drive torque moves load to the back by the height of its mass over its wheelbase", function()
	kit.ground()
	local car = cars.build({ tyre = PLAIN })
	cars.set({ car.axles[3], car.axles[4] }, { driveTorque = -0.6 })
	task.wait(3)
	local acceleration = 1.2 / 0.32 / 1.24
	near(kit.speed(car), 3 * acceleration, 0.15)
	near(car.axles[3].load - car.axles[1].load, 1.2 * acceleration * 0.55 / 2.6, 0.05)
end)

test("bars of 1 halve the roll in a steady turn", function()
	kit.ground()
	local function roll(x, bar)
		local car = cars.build({ at = cframe(x, 0, 0), tyre = PLAIN })
		cars.set(car.axles, { antiRoll = bar })
		cars.roll(car, 15)
		steer(car, 2.5)
		task.wait(3)
		return math.asin(car.body.worldCframe.rightVector.y) / (kit.speed(car) * car.body.angularVelocity.y)
	end
	near(roll(0, 1) / roll(300, 0), 0.48, 0.03)
end)

test("more rebound damping lets a pressed spring back more slowly", function()
	kit.ground()
	local function rise(x, ratio)
		local car = cars.build({ at = cframe(x, -0.1, 0) })
		cars.set(car.axles, { reboundRatio = ratio })
		local before = car.body.position.y
		task.wait(0.15)
		return car.body.position.y - before
	end
	kit.inside(rise(0, 5) / rise(20, 1), 0.3, 0.6)
end)

test("a leaning wheel pushes the way that it leans, by its camber stiffness", function()
	kit.ground()
	local car = cars.build({ camber = -0.05, tyre = { rollingResistance = 0 } })
	cars.roll(car, 15)
	task.wait(2)
	near(car.tyres[3].force.x / car.axles[3].load, 0.8 * 0.05, 0.005)
	near(car.tyres[4].force.x / car.axles[4].load, -0.8 * 0.05, 0.005)
end)

for _, build in { { scale = 0.07 }, {}, { gravity = 32 }, { scale = 2.5, mirrored = true }, { wheelMass = 2e-5 } } do
	local name =
		`a car of scale {build.scale or 1}, gravity {build.gravity or 9.81} and wheels of {build.wheelMass or 0.02}`
	test(`braked across a slope, {name} stays put and sleeps`, function()
		local slope = cframe.angles(0.2, 0, 0.25)
		kit.ground({ cframe = slope * cframe(0, -2, 0), size = vec3(200, 4, 200) })
		local car = cars.build(kit.merged(build, { at = slope }))
		cars.set(car.axles, { brakeTorque = math.huge })
		task.wait(6)
		local before = car.body.position
		task.wait(10)
		kit.equal(car.body.position, before)
		kit.equal(car.body.velocity, vec3())
		near(before, slope * vec3(0, 0.55, 0) * (build.scale or 1), 0.15 * (build.scale or 1))
	end)

	test(`{name} coasts straight, and turns on the circle that its steering gives`, function()
		kit.ground()
		local car, scale = cars.build(kit.merged(build, { tyre = PLAIN })), build.scale or 1
		local speed = 30 * math.sqrt(scale)
		cars.roll(car, speed)
		task.wait(4)
		near(kit.speed(car) / speed, 1, 0.005)
		near(car.body.position.x, 0, 0.01)
		cars.roll(car, speed / 4)
		steer(car, 3)
		task.wait(3)
		near(car.body.angularVelocity.y / kit.speed(car) * 2.6 * scale / math.rad(3), 1, 0.04)
	end)
end
