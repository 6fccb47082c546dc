-- Tyres against kerbs, gaps, walls, loose things and each other.
local cars, kit = require("@shared/cars"), require("@shared/kit")

local function block(size, position, changes)
	return world:add("Part", kit.merged({ size = size, position = position }, changes))
end

for _, speed in { 8, 45 } do
	test(`at {speed} m/s a kerb is the same bump wherever in a tick it comes`, function()
		kit.ground()
		local rises = {}
		for lane = 0, 7 do
			block(vec3(8, 0.08, 300), vec3(lane * 10, 0.04, -155 - lane * speed / 480))
			local car = cars.build({ at = cframe(lane * 10, 0, 0) })
			local rest = car.body.position.y
			cars.roll(car, speed)
			task.spawn(function()
				local _, top = kit.extremes(2, function()
					return car.body.position.y
				end)
				table.insert(rises, top - rest)
			end)
		end
		task.wait(2.1)
		table.sort(rises)
		kit.inside(rises[1], 0.08, 0.16)
		kit.inside(rises[8] - rises[1], 0, 0.015)
	end)
end

test("it feels nothing of the seams between slabs, and drops into a gap only as far as a circle does", function()
	for index = 0, 19 do
		block(vec3(10, 1, 3), vec3(0, -0.5, 3 - 3 * index))
	end
	block(vec3(10, 1, 30), vec3(0, -0.5, -70.7))
	local car = cars.build()
	cars.roll(car, 20)
	local low, high = kit.extremes(2, function()
		return car.axles[1].load
	end)
	near(low / high, 1, 0.03)
	cars.roll(car, 0.5)
	cars.set(car.axles, { angularVelocity = -4, motorMaxTorque = 0.5 })
	low = kit.extremes(14, function()
		return car.wheels[1].position.y
	end)
	near(low, math.sqrt(0.32 ^ 2 - 0.1 ^ 2), 0.004)
	kit.inside(car.body.position.z, -70, -57)
end)

test("it mounts a low kerb at a glancing angle, and a high one turns it away", function()
	kit.ground()
	local function across(x, height)
		block(vec3(20, height, 400), vec3(x + 12, height / 2, 0))
		local car = cars.build({ at = cframe(x, 0, 0) * cframe.angles(0, -0.1, 0), height = 0.6 })
		cars.roll(car, 12)
		kit.inside(cars.fastest(car, 4), 0, 12.1)
		kit.inside(cars.upright(car), 0.98, 1.001)
		return car.body.position.x - x
	end
	kit.inside(across(0, 0.06), 3, 7)
	kit.inside(across(100, 0.35), -6, 1.4)
end)

test("its wheels stop it at a wall that its body would pass over", function()
	kit.ground()
	block(vec3(10, 0.36, 1), vec3(0, 0.18, -10.5))
	local car = cars.build({ height = 0.6 })
	cars.roll(car, 3)
	task.wait(6)
	kit.inside(car.wheels[1].position.z, -9.7, -3)
end)

for name, turn in
	{
		wheels = cframe.identity,
		roof = cframe.angles(0, 0, math.pi),
		side = cframe.angles(0, 0, math.pi / 2),
		nose = cframe.angles(-1.4, 0, 0),
		corner = cframe.angles(0.6, 0.3, 0.7),
	}
do
	test(`dropped 30 m on its {name} onto a thin floor, it stays above that and gains no energy`, function()
		kit.ground({ size = vec3(400, 0.2, 400), cframe = cframe(0, -0.1, 0) })
		local car = cars.build({ at = cframe(0, 30, 0) * turn })
		kit.await(3, function()
			return car.body.position.y < 3
		end)
		local low, high = kit.extremes(12, function()
			return car.body.position.y
		end)
		kit.inside(low, 0.05, 2.1)
		kit.inside(high, 0, 8)
		for _, wheel in car.wheels do
			kit.inside(wheel.position.y, 0.08, 5)
		end
	end)
end

test("it rolls over a pipe, up a ramp and over a dome", function()
	kit.ground()
	block(vec3(6, 0.15, 0.15), vec3(0, 0.075, -6), { shape = "cylinder" })
	block(vec3(6, 1, 8), vec3(0, 0.5, -16), { shape = "wedge", rotation = cframe.angles(0, math.pi, 0).rotation })
	block(vec3(100, 100, 100), vec3(0, -49, -50), { shape = "ball" })
	local car = cars.build()
	cars.set(car.axles, { angularVelocity = -25, motorMaxTorque = 0.4 })
	for _, case in { { z = -6, height = 0.47 }, { z = -19, height = 1.2 }, { z = -50, height = 1.31 } } do
		local top = 0
		kit.await(10, function()
			top = if car.wheels[1].position.z < case.z + 1 then math.max(top, car.wheels[1].position.y) else 0
			return car.wheels[1].position.z < case.z
		end)
		near(top, case.height, 0.04)
	end
	task.wait(3)
	near(cars.upright(car), 1, 0.001)
end)

test("braked, it rides a deck that travels and turns, and does not creep", function()
	game.gravity = 9.81
	local deck = block(vec3(20, 1, 20), vec3(0, -0.5, 0))
	local car = cars.build({ at = cframe(4, 0, 0) })
	cars.set(car.axles, { brakeTorque = 3 })
	task.wait(3)
	local start = clock()
	game.stepped:connect(function()
		local time = clock() - start
		local travel = if time < 4 then time * time / 8 else time - 2
		deck.cframe = cframe(4 * travel, -0.5 + 0.2 * travel, 0) * cframe.angles(0, 0.3 * travel, 0)
	end)
	task.wait(8)
	local before = deck.cframe:pointToObjectSpace(car.body.position)
	task.wait(20)
	near(deck.cframe:pointToObjectSpace(car.body.position), before, 0.03)
	near(before, vec3(4, 1.06, 0), 0.15)
end)

test("it tips a seesaw once it is past the middle", function()
	kit.ground()
	local plank = kit.loose({ size = vec3(3, 0.1, 14), mass = 0.15, position = vec3(0, 0.8, 0) })
	local pivot = block(vec3(0.1, 0.1, 0.1), vec3(2, 0.8, 0))
	kit.join("HingeConstraint", pivot, plank, plank.position, plank.position)
	local car = cars.build({ at = cframe(0, 0.85, 2) })
	cars.set(car.axles, { motorMaxTorque = 1 })
	task.wait(5)
	kit.inside(plank.worldCframe.lookVector.y, 0.1, 0.11)
	cars.set(car.axles, { angularVelocity = -2 })
	kit.await(12, function()
		return plank.worldCframe.lookVector.y < 0.05
	end)
	kit.inside(car.body.position.z, -1.3, 0)
	cars.set(car.axles, { angularVelocity = 0 })
	task.wait(6)
	kit.inside(plank.worldCframe.lookVector.y, -0.11, -0.1)
	near(car.body.velocity.magnitude, 0, 0.01)
end)

test("driving on a slab on ice pushes that back with the same momentum", function()
	kit.ground({ friction = 0 })
	local slab = kit.loose({ size = vec3(4, 0.2, 40), mass = 2.4, position = vec3(0, 0.1, 0) })
	local car = cars.build({ at = cframe(0, 0.2, 10) })
	cars.set(car.axles, { angularVelocity = -10, motorMaxTorque = 0.3 })
	task.wait(3)
	near(car.body.velocity.z, -3.2 * 2 / 3, 0.05)
	near(slab.velocity.z, 3.2 / 3, 0.05)
end)

test("it crosses loose boards and litter without throwing them far, or being thrown", function()
	kit.ground()
	local car, litter = cars.build(), {}
	for index = 1, 30 do
		local size = if index % 3 == 0 then vec3(2.5, 0.03, 0.3) else vec3(0.08, 0.08, 0.12)
		local shape = ({ "block", "cylinder", "ball" })[index % 3 + 1]
		local position = vec3(if index % 3 == 0 then 0 else 0.7 + index / 300, size.y / 2, -4 - index)
		table.insert(litter, kit.loose({ size = size, shape = shape, density = 0.3, position = position }))
	end
	task.wait(1)
	cars.roll(car, 12)
	local _, fastest = kit.extremes(5, function()
		local most = 0
		for _, thing in litter do
			most = math.max(most, thing.velocity.magnitude)
		end
		return most
	end)
	kit.inside(fastest, 0, 30)
	near(cars.upright(car), 1, 0.01)
end)

test("a car parks on the bed of a lorry, which carries it off", function()
	kit.ground()
	local lorry = cars.build({ scale = 2, mass = 0.8 })
	local car = cars.build({ at = cframe(0, 1.46, 0), maxSpeed = false })
	lorry.seat:destroy()
	cars.set(car.axles, { brakeTorque = 3 })
	cars.set(lorry.axles, { motorMaxTorque = 3 })
	task.wait(4)
	local before = lorry.body.worldCframe:pointToObjectSpace(car.body.position)
	near(lorry.axles[1].load, (6.4 + 1.2) * 9.81 / 4, 0.3)
	cars.set(lorry.axles, { angularVelocity = -20 })
	task.wait(12)
	near(kit.speed(lorry), 12.8, 0.2)
	-- Loose ground is taken to keep its velocity for a tick, so what rides on it trails by half a tick's travel.
	near(lorry.body.worldCframe:pointToObjectSpace(car.body.position), before, 0.12)
end)

for name, build in { tyres = {}, ["rigid wheels"] = { tyre = false } } do
	test(`a trailer on {name} follows it round a corner, and they park`, function()
		kit.ground()
		local car = cars.build()
		local trailer = cars.build(
			kit.merged(build, { at = cframe(0, 0, 5), mass = 0.8, rows = { 0.3 }, steered = {}, maxSpeed = false })
		)
		kit.join("BallSocketConstraint", car.body, trailer.body, vec3(0, 0.5, 2.5), vec3(0, 0.5, 2.5))
		cars.set(car.axles, { angularVelocity = -30, motorMaxTorque = 0.5 })
		task.wait(6)
		cars.set({ car.axles[1], car.axles[2] }, { steerAngle = 5 })
		task.wait(8)
		near(trailer.body.angularVelocity.y, car.body.angularVelocity.y, 0.01)
		near(trailer.axles[1].load + trailer.axles[2].load, 0.8 * 9.81 * 2.5 / 2.8, 0.25)
		cars.set(car.axles, { angularVelocity = 0 })
		task.wait(12)
		kit.equal(trailer.body.velocity, vec3())
	end)
end

test("two cars that meet wheel to wheel push each other apart", function()
	kit.ground()
	local open = { size = vec3(0.8, 0.3, 4) }
	local left, right =
		cars.build(open), cars.build(kit.merged(open, { at = cframe(3, 0, 0) * cframe.angles(0, 0.1, 0) }))
	cars.roll(left, 15)
	cars.roll(right, 15)
	local nearest = kit.extremes(3, function()
		return right.body.position:distance(left.body.position)
	end)
	kit.inside(nearest, 1.5, 2)
	kit.inside(left.body.position.x, -8, -0.3)
	near(cars.upright(left) + cars.upright(right), 2, 0.01)
end)

test("a sleeping car wakes when its ground goes, or when something is put under a wheel", function()
	kit.ground()
	local deck = block(vec3(6, 1, 6), vec3(0, 0.5, 0))
	local high, low = cars.build({ at = cframe(0, 1, 0) }), cars.build({ at = cframe(20, 0, 0) })
	task.wait(6)
	kit.equal(high.body.velocity + low.body.velocity, vec3())
	deck:destroy()
	block(vec3(0.5, 0.1, 0.8), vec3(19.25, 0.05, -1.3))
	kit.inside(cars.fastest(low, 3), 0.01, 1)
	near(high.wheels[1].position.y, 0.32, 0.01)
	near(low.wheels[1].position.y, 0.42, 0.01)
end)

test("the wheel's part is touched, found by rays, weighed, and moves as it rolls", function()
	local ground = kit.ground()
	local gate = block(vec3(0.5, 0.1, 0.5), vec3(-0.75, 0.05, -8), { collides = false, name = "Gate" })
	local car, entries, note = cars.build(), kit.diary()
	local wheel = car.wheels[1]
	gate.touched:connect(note("touched"))
	gate.touchEnded:connect(note("left"))
	cars.roll(car, 10)
	task.wait(1.5)
	kit.equal(table.concat(entries, ", "), "touched Wheel, left Wheel, touched Wheel, left Wheel")
	local part, _, distance = world:raycast(wheel.position - vec3(2, 0.25, 0), vec3(1, 0, 0), 5)
	kit.equal(part, wheel)
	near(distance, 1.9, 0.01)
	kit.equal(car.axles[1].ground, ground)
	near(wheel.assemblyMass, 1.2, 1e-3)
	near(wheel.velocity, car.body.velocity, 0.01)
	near(wheel.angularVelocity.x * 0.32, wheel.velocity.z, 0.05)
end)

test("the model can be teleported, cloned, anchored, resized and taken apart while it rolls", function()
	kit.ground()
	local car = cars.build()
	cars.roll(car, 10)
	task.wait(0.5)
	car.model:pivotTo(car.model:getPivot() + vec3(100, 0, 0))
	local copy = car.model:clone(world)
	copy:pivotTo(copy:getPivot() + vec3(20, 0, 0))
	kit.inside(cars.fastest(car, 1), 9.5, 10)
	near(copy.primaryPart.position.y, car.body.position.y, 0.01)
	car.body.anchored = true
	task.wait(0.5)
	car.body.anchored = false
	for _, wheel in car.wheels do
		wheel.size = vec3(0.2, 0.8, 0.8)
	end
	task.wait(3)
	near(car.wheels[1].position.y, 0.4, 0.005)
	cars.roll(car, 10)
	task.wait(0.5)
	car.axles[1]:destroy()
	car.wheels[4]:destroy()
	task.wait(0.5)
	near(car.wheels[1].velocity.z, -10, 1.5)
	kit.inside(cars.fastest(car, 3), 0, 10.1)
end)
