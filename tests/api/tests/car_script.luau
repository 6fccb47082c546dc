local kit = require("@shared/kit")
local equal, inside = kit.equal, kit.inside

local function yawRate(car)
	return car.body.angularVelocity.y
end

for name, changes in
	{
		["facing east"] = { at = cframe.angles(0, -math.pi / 2, 0) },
		["with mirrored axles"] = { mirrored = true },
		["steered at the back"] = { steered = { false, true }, maxSpeed = 10 },
		["on eight wheels"] = { rows = { -1.8, -0.6, 0.6, 1.8 }, steered = { true, true } },
		["at a third of the size"] = { scale = 1 / 3, maxSpeed = 12 },
		["at four times the size"] = { scale = 4 },
		["on balls"] = { wheelShape = "ball" },
	}
do
	test(`a car {name} goes forward and turns right`, function()
		kit.ground()
		local car = kit.car(changes)
		local bot = kit.drive(car, { forward = 1 })
		task.wait(5)
		near(kit.speed(car) / car.seat.maxSpeed, 1, 0.02)
		bot:setInput({ forward = 1, right = 0.5 })
		task.wait(1)
		inside(yawRate(car), -4, -0.03)
	end)
end

test("handling does not change with mass", function()
	kit.ground()
	local results = {}
	for index, heaviness in { 0.02, 1, 200 } do
		local car = kit.car({ at = cframe(index * 300, 0, 0), density = 2 * heaviness, wheelDensity = heaviness })
		kit.drive(car, { forward = 1, right = 0.6 })
		task.wait(4)
		results[index] = vec3(kit.speed(car), yawRate(car) * 10, car.axles[1].currentPosition * 100)
	end
	near(results[1], results[2], 0.2)
	near(results[3], results[2], 0.2)
end)

for _, gravity in { 5, 90 } do
	test(`it drives under a gravity of {gravity}`, function()
		game.gravity = gravity
		kit.ground()
		local car = kit.car()
		kit.drive(car, { forward = 1 })
		task.wait(9)
		near(kit.speed(car), 24, 0.4)
	end)
end

test("it coasts, brakes against the roll, reverses, and parks", function()
	kit.ground()
	local car = kit.car({ torque = 10 })
	local axle, bot = car.axles[1], kit.drive(car, { forward = 1, right = 1 })
	task.wait()
	task.wait()
	near(axle.steerAngle, -30, 0.2)
	bot:setInput({ forward = 1 })
	task.wait(6)
	bot:setInput({ right = -0.5 })
	task.wait()
	near(axle.steerAngle, 6, 0.1)
	equal(axle.motorMaxTorque, 0.5)
	bot:setInput({ forward = -1 })
	task.wait()
	equal(axle.motorMaxTorque, 30)
	kit.inside(axle.angularVelocity / axle.currentAngularVelocity, 0.5, 0.95)
	kit.await(4, function()
		return kit.speed(car) < -5
	end)
	bot:setInput({ jump = true })
	task.wait(2)
	assert(axle.motorMaxTorque == 30 and car.body.velocity == vec3())
end)

test("parked on a slope it does not creep, and it wakes to the throttle", function()
	local slope = cframe.angles(math.rad(18), 0, math.rad(5))
	kit.ground({ cframe = slope * cframe(0, -2, 0) })
	local car = kit.car({ at = slope })
	task.wait(3)
	local parked = car.body.position
	task.wait(60)
	equal(car.body.position, parked)
	kit.drive(car, { forward = -1 })
	kit.await(0.2, function()
		return kit.speed(car) < -0.5
	end)
end)

for _, densities in { { 3, 0.005 }, { 100, 0.5 }, { 0.05, 12 } } do
	test(`a chassis of density {densities[1]} comes to rest on wheels of {densities[2]}`, function()
		kit.ground()
		local car = kit.car({ density = densities[1], wheelDensity = densities[2] })
		task.wait(5)
		near(car.wheels[1].position.y, 0.5, 0.02)
		near(car.axles[1].currentPosition, 0.05, 0.015)
		inside(car.body.velocity.magnitude, 0, 0.02)
	end)
end

test("it drives on after losing a wheel, and uses one that is added", function()
	kit.ground()
	local car = kit.car({ rows = { -1.6, 0, 1.6 } })
	kit.drive(car, { forward = 1 })
	task.wait(3)
	car.wheels[3]:destroy()
	local axle = car.axles[4]
	axle.parent, axle.angularVelocity = nil, 0
	task.wait()
	axle.parent = car.model
	task.wait(3)
	near(kit.speed(car), 24, 0.5)
	equal(axle.angularVelocity, -48)
end)

test("a clone of a moving car is parked, and drives by itself", function()
	kit.ground()
	local car = kit.car()
	kit.drive(car, { forward = 1 })
	task.wait(3)
	local model = car.model:clone(world)
	model:pivotTo(model:getPivot() + vec3(50, 0, 0))
	local copy = { body = model.Chassis, seat = model.VehicleSeat }
	task.wait(3)
	near(kit.speed(copy), 0, 0.05)
	kit.drive(copy, { forward = -0.5 })
	task.wait(3)
	near(kit.speed(copy), -12, 0.3)
	near(kit.speed(car), 24, 0.3)
end)

test("a script can drive an empty car, and odd seat numbers do no harm", function()
	kit.ground()
	local car = kit.car()
	car.seat.throttle = 0.5
	task.wait(3)
	near(kit.speed(car), 12, 0.2)
	for _, numbers in { { 0, 0 }, { math.huge, math.huge } } do
		car.seat.maxSpeed, car.seat.torque = numbers[1], numbers[2]
		task.wait(0.5)
	end
end)

test("parked on a ferry, it stays put through a turn and then drives on the deck", function()
	kit.sea()
	local ferry = kit.boat({ size = vec3(16, 3, 50), density = 0.3, maxSpeed = 10, turnSpeed = 0.2, torque = 2 })
	local car = kit.car({ at = cframe(3, 2, 15) })
	task.wait(5)
	local function onDeck()
		return ferry.body.worldCframe:pointToObjectSpace(car.body.position)
	end
	local parked = onDeck()
	kit.drive(ferry, { forward = 1, right = 1 })
	task.wait(20)
	near(kit.speed(ferry), 10, 0.5)
	near(onDeck(), parked, 0.15)
	kit.drive(car, { forward = -0.1 })
	task.wait(1.5)
	inside(onDeck().z - parked.z, 2.5, 4)
end)

test("it takes its wheels back after one stray write", function()
	kit.ground()
	local car = kit.car()
	kit.drive(car, { forward = 1 })
	task.wait(1)
	local spin = car.axles[1].angularVelocity
	car.axles[1].angularVelocity = 0
	task.wait(0.6)
	kit.equal(car.axles[1].angularVelocity, spin)
end)

for name, build in
	{ ["rigid wheels"] = { tyre = false }, Tyres = {}, ["a heavy nose"] = { tyre = false, rows = { -1, 1.6 } } }
do
	test(`a real-sized car with {name} stops straight from 55 m/s, and gentle brakes give just their torque`, function()
		kit.ground()
		for lane, torque in { 0.6, 0.06 } do
			local car =
				require("@shared/cars").build(kit.merged(build, { at = cframe(lane * 50, 0, 1000), maxSpeed = 55 }))
			require("@shared/cars").set(car.wheels, { friction = 2 })
			car.model:add("Script", { source = "@skidpad/Car" })
			car.seat.torque, car.seat.throttle = torque, -1
			require("@shared/cars").roll(car, 55)
			car.body.angularVelocity = vec3(0, 0.02, 0)
			local seconds = kit.await(40, function()
				near(car.body.worldCframe.lookVector.x, 0, 0.1)
				return kit.speed(car) < 1
			end)
			if lane == 2 then
				near(54 / seconds, 4 * 3 * torque / 0.32 / 1.24, 0.15)
			end
		end
	end)
end

for _, source in { "Car", "Racer", "Boat", "Plane" } do
	for _, fate in { "destroyed", "taken out" } do
		test(`a {source} whose seat is {fate} does as with an empty one, and takes a new seat`, function()
			local vehicle
			if source == "Boat" then
				kit.sea()
				vehicle = kit.boat()
			else
				kit.ground()
				vehicle = if source == "Plane" then kit.plane() else kit.car({ source = `@skidpad/{source}` })
			end
			kit.drive(vehicle, { forward = if source == "Plane" then 0 else 1 })
			task.wait(1)
			if fate == "destroyed" then
				vehicle.seat:destroy()
			else
				vehicle.seat.parent = world
			end
			kit.await(30, function()
				return vehicle.body.velocity.magnitude < 0.1
			end)
			vehicle.seat = vehicle.model:add("VehicleSeat", {
				anchored = false,
				massless = true,
				collides = false,
				worldCframe = vehicle.body.worldCframe * cframe(0, 0.5, 0),
			})
			kit.weld(vehicle.body, vehicle.seat)
			kit.drive(vehicle, { forward = 1 })
			task.wait(2)
			kit.inside(kit.speed(vehicle), 3, 60)
		end)
	end
end
