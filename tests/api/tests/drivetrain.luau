local cars, kit = require("@shared/cars"), require("@shared/kit")

local FLAT = { torqueCurve = { 1 }, maxTorque = 0.1, gears = { 2 }, finalDrive = 3, efficiency = 0.8 }

local function build(engine, changes)
	local car = cars.build(kit.merged({ tyre = { rollingResistance = 0 } }, changes))
	return car, car.model:add("Drivetrain", engine)
end

local function acceleration(car)
	local before = kit.speed(car)
	task.wait(1)
	return kit.speed(car) - before
end

-- With the inertia of its wheels and of the engine of `FLAT`.
local MASS = 1.24 + 0.00015 * (6 / 0.32) ^ 2

for _, share in { 0, 0.4, 1 } do
	test(`with a front share of {share}, the torque reaches the ground through the gears in those shares`, function()
		kit.ground()
		local car, engine =
			build(kit.merged(FLAT, { frontShare = share, centerLock = 0, throttle = 1 }), { mirrored = true })
		cars.roll(car, 12)
		task.wait(1.5)
		near(acceleration(car), 0.1 * 0.8 * 6 / 0.32 / MASS, 0.02)
		local front, rear = car.tyres[1].force.z, car.tyres[3].force.z
		near(front / (front + rear), share, 0.03)
		near(engine.currentTorque, 0.1, 1e-4)
		near(engine.rpm * math.pi / 30 / (kit.speed(car) / 0.32), 6, 0.1)
	end)
end

test(
	"with the throttle closed it brakes in proportion to its revs, unless the clutch is down or it is in neutral",
	function()
		kit.ground()
		local car, engine = build(FLAT)
		cars.roll(car, 25)
		task.wait(2)
		near(acceleration(car), -0.15 * 0.1 * engine.rpm / 7000 * 6 / 0.32 / MASS, 0.005)
		engine.clutch = 1
		task.wait(0.5)
		near(acceleration(car), 0, 0.002)
		engine.clutch, engine.gear, engine.throttle = 0, 0, 1
		task.wait(2)
		near(acceleration(car), 0, 0.002)
		kit.inside(engine.rpm, 6850, 7000)
	end
)

test("it idles against the brakes without stalling, sleeps, and pulls away either way with no clutch", function()
	kit.ground()
	local car, engine = build({})
	cars.roll(car, 10)
	cars.set(car.axles, { brakeTorque = 2 })
	task.wait(8)
	near(engine.rpm, 900, 1)
	kit.equal(car.body.velocity, vec3())
	cars.set(car.axles, { brakeTorque = 0 })
	engine.gear, engine.throttle = -1, 0.5
	task.wait(2)
	kit.inside(kit.speed(car), -7, -3)
	engine.gear = 1
	task.wait(4)
	kit.inside(kit.speed(car), 3, 10)
end)

test("an electric motor gives all its torque from rest", function()
	kit.ground()
	local car = build(kit.merged(FLAT, { idleRpm = 0, throttle = 1 }))
	near(acceleration(car), 0.1 * 0.8 * 6 / 0.32 / MASS, 0.04)
end)

test("an automatic goes up once through its gears and down again, and holds one at any steady throttle", function()
	kit.ground({ size = vec3(100, 4, 20000) })
	local car, engine = build({ throttle = 1 }, { at = cframe(0, 0, 9000), tyre = { rollingResistance = 0.06 } })
	local gears = {}
	engine.shifted:connect(function(gear)
		table.insert(gears, gear)
	end)
	task.wait(45)
	kit.equal(table.concat(gears, " "), "2 3 4 5")
	for _, throttle in { 0.4, 0.3, 0.2 } do
		engine.throttle = throttle
		table.clear(gears)
		task.wait(30)
		kit.inside(#gears, 0, 2)
	end
	engine.throttle = 0
	cars.set(car.axles, { brakeTorque = 0.5 })
	task.wait(12)
	kit.equal(engine.gear, 1)
end)

test("wheelspin does not shift it up, and traction control keeps the tyres near their peak", function()
	kit.ground({ friction = 0.02 })
	local spinning, engine = build({ throttle = 1 })
	local held = build({ throttle = 1, tractionControl = true }, { at = cframe(20, 0, 0) })
	task.wait(5)
	kit.equal(engine.gear, 1)
	kit.inside(spinning.tyres[3].gripUsed, 5, math.huge)
	kit.inside(held.tyres[3].gripUsed, 0.6, 1.2)
	kit.inside(kit.speed(held) / kit.speed(spinning), 1.1, 1.35)
end)

test("in a turn an open differential lets the wheels differ by their circles, and a locked one does not", function()
	kit.ground()
	local function ratio(x, lock)
		local car = build(kit.merged(FLAT, { rearLock = lock, throttle = 0.3 }), { at = cframe(x, 0, 0) })
		cars.set({ car.axles[1], car.axles[2] }, { steerAngle = 15 })
		cars.roll(car, 3)
		task.wait(2)
		return car.axles[4].currentAngularVelocity / car.axles[3].currentAngularVelocity
	end
	local radius = 2.6 / math.tan(math.rad(15))
	near(ratio(0, 0), (radius + 0.75) / (radius - 0.75), 0.015)
	near(ratio(50, 1), 1, 0.001)
end)

test("a part's mass sets its density, and its centre of mass can be moved", function()
	kit.ground()
	local ball = kit.loose({ mass = 2, shape = "ball", size = vec3(2, 2, 2), position = vec3(20, 1, 0) })
	near(ball.density, 2 / (4 / 3 * math.pi), 1e-6)
	ball.mass = 5
	near(ball:getMass(), 5, 1e-6)
	local car = cars.build()
	car.body.centerOfMassOffset = vec3(0, 0, -0.65 * 1.2 / 1.12)
	task.wait(3)
	near(car.body.assemblyCenterOfMass.z - car.body.position.z, -0.65, 0.02)
	near(car.axles[1].load / car.axles[3].load, 3, 0.1)
end)

test("a child is found by a name that a later release gave to a member", function()
	local axle = world:add("WheelConstraint")
	kit.equal(axle.AntiRoll, 0)
	local child = axle:add("Folder", { name = "AntiRoll" })
	kit.equal(axle.AntiRoll, child)
end)
