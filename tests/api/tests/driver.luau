local Driver = require("@skidpad/Driver")
local cars, kit = require("@shared/cars"), require("@shared/kit")

-- About 470 m: a straight, a sweeper, an S and a hairpin.
-- stylua: ignore
local CIRCUIT = {
	{ 0, 0 }, { 0, -50 }, { 8, -95 }, { 45, -110 }, { 68, -80 }, { 58, -45 }, { 80, -18 }, { 102, 2 }, { 92, 22 },
	{ 55, 30 }, { 25, 56 }, { 3, 40 },
}

local function circuitPoints(scale, hills)
	local points = {}
	for index, point in CIRCUIT do
		points[index] = vec3(point[1], (hills or 0) * (1 + math.sin(index)), point[2]) * (scale or 1)
	end
	return points
end

local function lay(properties)
	kit.ground({ cframe = cframe(0, -2.02, 0), material = "grass" })
	return world:add("Road", kit.merged({ points = circuitPoints(), closed = true, width = 10 }, properties))
end

local function straight(length, properties)
	return lay(kit.merged({ points = { vec3(0, 0, 0), vec3(0, 0, -length) }, closed = false }, properties))
end

local function ring(radius, middle)
	local points = {}
	for index = 1, 16 do
		points[index] = (middle or vec3()) + cframe.angles(0, -index * math.pi / 8, 0) * vec3(radius, 0, 0)
	end
	return points
end

local function eight(rise)
	local points = {}
	for index = 1, 16 do
		local angle = index * math.pi / 8 + 1
		points[index] = vec3(80 * math.sin(angle), rise * (1 + math.cos(angle)), 36 * math.sin(2 * angle))
	end
	return points
end

local function on(road, distance)
	return (road:frameAt(distance))
end

local function racer(at, tuning, changes)
	return cars.build(kit.merged({ at = at, racer = tuning or {} }, changes))
end

local function overhang(road, car)
	local distance, offset = road:nearest(car.body.position)
	local _, width = road:frameAt(distance)
	return math.abs(offset) - width / 2, distance
end

local function keepsToTheRoad(road, car, seconds, isDone)
	return kit.await(seconds, function()
		local over, distance = overhang(road, car)
		assert(over < 0, `it left the road at {distance} m`)
		return isDone()
	end)
end

-- The seconds that it takes for that many laps, which it has to drive on the road.
local function lapTime(road, car, options, laps)
	local driver = Driver.follow(car.seat, road, options)
	keepsToTheRoad(road, car, 240, function()
		return #driver.laps >= (laps or 1)
	end)
	driver.stop()
	return driver.laps[#driver.laps]
end

local function arrives(road, car, driver, seconds)
	return keepsToTheRoad(road, car, seconds, function()
		return driver.hasArrived
	end)
end

-- Counts the times that one of these cars touches another.
local function knocksAmong(field)
	local knocks = { count = 0 }
	for _, car in field do
		for _, part in car.model:descendants("Part") do
			part.touched:connect(function(other)
				knocks.count += if other.anchored or other.parent == car.model then 0 else 1
			end)
		end
	end
	return knocks
end

local function assertAtRest(seat)
	assert(not seat.autopilot and not seat.steerIsAnalog and not seat.recover, "the seat is still on autopilot")
	assert(seat.throttle == 0 and seat.steer == 0 and seat.shift == 0, "a control is still held")
end

-- A flying lap of the middle of the road by a point with the Racer's default grip, power and drag.
local function pointMassTime(road)
	local count, most = road.length // 2, 1.05 * 9.81
	local step, bends, speeds, total = road.length / count, {}, {}, 0
	for index = 1, count do
		local before, after = road:frameAt((index - 1) * step), road:frameAt((index + 1) * step)
		bends[index] = before.lookVector:angleTo(after.lookVector) / (2 * step) + 1e-6
		speeds[index] = math.sqrt(most / bends[index])
	end
	for _, way in { 1, -1 } do
		for turn = 1, 2 * count do
			local from, to = way * turn % count + 1, way * (turn + 1) % count + 1
			local speed = speeds[from]
			local spare = math.sqrt(math.max(most ^ 2 - (speed ^ 2 * bends[from]) ^ 2, 0))
			local gain = (if way > 0 then math.min(spare, 120 / speed) else spare) - way * 0.00037 * speed ^ 2
			speeds[to] = math.min(speeds[to], math.sqrt(speed ^ 2 + 2 * gain * step))
		end
	end
	for _, speed in speeds do
		total += step / speed
	end
	return total
end

test("a Racer laps nearly as fast as a point mass could down the middle, and the laps are timed truly", function()
	local road = lay()
	local car = racer(on(road, -10))
	local driver, crossings, last = Driver.follow(car.seat, road), {}, road.length
	keepsToTheRoad(road, car, 90, function()
		local nose = road:nearest(car.body.worldCframe * vec3(0, 0, -2))
		table.insert(crossings, if nose < last - 100 then clock() else nil)
		last = nose
		return #driver.laps == 2 and #crossings == 3
	end)
	near(driver.laps[1], crossings[2] - crossings[1], 0.04)
	near(driver.laps[2], crossings[3] - crossings[2], 0.04)
	kit.inside(driver.laps[2] / pointMassTime(road), 0.9, 1.12)
end)

test("its line goes in wide, clips the inside and comes out wide", function()
	local points = { vec3(0, 0, 200), vec3(0, 0, 100), vec3(0, 0, 40), vec3(0, 0, 20), vec3(6, 0, 6), vec3(20, 0, 0) }
	table.move({ vec3(40, 0, 0), vec3(100, 0, 0), vec3(200, 0, 0) }, 1, 3, 7, points)
	local road = lay({ points = points, closed = false, width = 12 })
	local car, apex = racer(on(road, 5)), road:nearest(points[5])
	local driver, before, inside, after = Driver.follow(car.seat, road), 0, 0, 0
	keepsToTheRoad(road, car, 40, function()
		local distance, offset = road:nearest(car.body.position)
		before = if distance < apex then math.min(before, offset) else before
		after = if distance > apex then math.min(after, offset) else after
		inside = if math.abs(distance - apex) < 5 then math.max(inside, offset) else inside
		return driver.hasArrived
	end)
	assert(before < -3.5 and inside > 3.5 and after < -3.5, `its offsets were {before}, {inside} and {after}`)
end)

test("half the pace is half the side force, and it can be changed on the way", function()
	local road = lay({ points = ring(30), width = 5 })
	local car = racer(on(road, 0))
	local driver = Driver.follow(car.seat, road, { pace = 0.4 })
	task.wait(12)
	local gentle = kit.speed(car)
	driver.pace = 0.8
	task.wait(6)
	near((gentle / kit.speed(car)) ^ 2, 0.5, 0.05)
end)

local VEHICLES = {
	["at the default gravity"] = { build = { gravity = 32 } },
	["with 300 kW a tonne and no aids"] = { tuning = { POWER = 300, STEER_ASSIST = 0, ABS = 0, TRACTION_CONTROL = 0 } },
	["with a loose tail"] = { tuning = { REAR_GRIP = 0.9, POWER = 250, TRACTION_CONTROL = 0 } },
	["with front-wheel drive"] = { tuning = { FRONT_DRIVE = 1 }, build = { rows = { -0.95, 1.5 } } },
	["with feeble brakes"] = { tuning = { BRAKES = 0.3, POWER = 300 } },
	["with a manual gearbox"] = { tuning = { AUTOMATIC = 0 }, within = 32 },
	["that is a tall van"] = { build = { mass = 2.5, rows = { -1.4, 1.8 }, height = 1, hertz = 2 } },
	["that is 30 cm long"] = { build = { scale = 0.075, maxSpeed = 8 }, scale = 0.075 },
	["that steers at the back"] = { build = { steered = { false, true }, maxSpeed = 12 }, within = 50 },
}

for name, case in VEHICLES do
	test(`it laps in a Racer {name}`, function()
		local scale = case.scale or 1
		local road = world:add("Road", { points = circuitPoints(scale), closed = true, width = 10 * scale })
		kit.inside(lapTime(road, racer(on(road, -8 * scale), case.tuning, case.build)), 5, case.within or 38)
	end)
end

for _, gravity in { 32, 9.81 } do
	test(`it laps in a Car, on rigid wheels, at a gravity of {gravity}`, function()
		game.gravity = gravity
		local road = lay()
		kit.inside(lapTime(road, kit.car({ at = road:frameAt(-8), maxSpeed = 40 })), 12, 110 / math.sqrt(gravity))
	end)
end

test("it corners faster with wings, and on a banked road", function()
	local function speedOn(x, bank, tuning)
		local road =
			world:add("Road", { points = ring(70, vec3(x, 0, 0)), closed = true, banks = table.create(16, bank) })
		local car = racer(on(road, 0), kit.merged({ POWER = 300 }, tuning), { hertz = 3, height = 0.4 })
		local done = clock() + 12
		Driver.follow(car.seat, road)
		keepsToTheRoad(road, car, 13, function()
			return clock() > done
		end)
		local speed = kit.speed(car)
		car.model:destroy()
		return speed
	end
	local plain = speedOn(0, 0)
	kit.inside(speedOn(200, 15) / plain, 1.15, 1.4)
	kit.inside(speedOn(400, 0, { DOWNFORCE = 6 }) / plain, 1.06, 1.25)
end)

for material, within in { gravel = 45, ice = 100 } do
	test(`it laps a road of {material}`, function()
		local road = lay({ material = material })
		kit.inside(lapTime(road, racer(on(road, -5))), 28, within)
	end)
end

test("it slows before a corner that has a sheet of ice lying on it", function()
	local road = lay()
	local car = racer(on(road, -8))
	world:add("Part", { size = vec3(70, 0.04, 40), position = vec3(35, 0, -102), material = "ice" })
	local driver = Driver.follow(car.seat, road)
	keepsToTheRoad(road, car, 30, function()
		return car.body.position.x > 20
	end)
	assert(kit.speed(car) < 8 and car.model:descendants("Tyre")[1].material == "ice")
	keepsToTheRoad(road, car, 60, function()
		return driver.laps[1]
	end)
end)

test("it gets up to speed on banking too steep to stand on", function()
	local road = world:add("Road", { points = ring(50), closed = true, width = 14, banks = table.create(16, 40) })
	kit.inside(lapTime(road, racer(on(road, -5), { POWER = 300 })), 8, 20)
end)

test("it swings wide round a hairpin that is tighter than half the road's width", function()
	local points = { vec3(0, 0, 0), vec3(0, 0, -40), vec3(0, 0, -70), vec3(3, 0, -73), vec3(6, 0, -70) }
	table.move({ vec3(16, 0, -40), vec3(28, 0, 0) }, 1, 2, 6, points)
	local road = lay({ points = points, closed = false, width = 12 })
	local car = racer(on(road, 3))
	arrives(road, car, Driver.follow(car.seat, road), 18)
end)

test("it keeps its wheels down over a crest", function()
	local points = {}
	for index, height in { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0 } do
		points[index] = vec3(0, height, -25 * index)
	end
	local road = world:add("Road", { points = points })
	local car = racer(on(road, 5), { POWER = 300 })
	local driver = Driver.follow(car.seat, road)
	task.wait(1)
	keepsToTheRoad(road, car, 30, function()
		assert(car.axles[1].grounded or car.axles[3].grounded, "it took off")
		return driver.hasArrived
	end)
end)

local ZIGZAG = { { 0, 0 }, { 0, -25 }, { 0, -50 }, { 8, -58 }, { 16, -50 }, { 16, -25 }, { 16, 0 }, { 24, 8 } }

local function rigidCar(at)
	return kit.car({ at = at })
end

for name, build in { Racer = racer, Car = rigidCar } do
	test(`a {name} goes round hairpins up a hill, and stays stopped at the end`, function()
		local points = {}
		for leg = 0, 1 do
			for _, point in ZIGZAG do
				table.insert(points, vec3(point[1] + 32 * leg, 1.2 * #points, point[2]))
			end
		end
		table.remove(points)
		local road = world:add("Road", { points = points, width = 9 })
		local car = build(on(road, 5))
		local driver = Driver.follow(car.seat, road)
		arrives(road, car, driver, 60)
		task.wait(1)
		local spot = car.body.position
		task.wait(4)
		near(car.body.position, spot, 0.1)
		kit.inside(road.length - road:nearest(spot), 2, 12)
		assert(#driver.laps == 0 and driver.hasArrived and car.seat.autopilot)
	end)
end

for name, rise in { ["on the level"] = 0, ["by a bridge"] = 3 } do
	test(`it keeps to its own stretch where a road crosses itself {name}`, function()
		local road = world:add("Road", { points = eight(rise), closed = true })
		-- It starts on the crossing, where the nearest place may be on the other stretch.
		local frame = road:frameAt((road:nearest(vec3(0, 0, 0))))
		local across = road:frameAt(road:nearest(frame.position) + road.length / 2)
		local car = racer(across * cframe(1.5, 0, 0))
		kit.inside(road.length / lapTime(road, car), 13, 22)
	end)
end

test("it catches a slide", function()
	local road = straight(600, { width = 14 })
	local car = racer(on(road, 5), { STEER_ASSIST = 0, TRACTION_CONTROL = 0, REAR_GRIP = 1 })
	local driver, widest = Driver.follow(car.seat, road), 0
	task.wait(6)
	car.body.angularVelocity += vec3(0, 1.9, 0)
	keepsToTheRoad(road, car, 30, function()
		widest = math.max(widest, math.abs(cars.slip(car, 5)))
		return driver.hasArrived
	end)
	kit.inside(widest, 10, 40)
end)

test("it goes round a parked vehicle and past a player's slow one, and touches neither", function()
	local road = straight(600, { width = 9 })
	local car, parked, slow = racer(on(road, 5)), racer(on(road, 150)), racer(on(road, 200), {}, { maxSpeed = 8 })
	kit.drive(slow, { forward = 1 })
	local knocks = knocksAmong({ car, parked, slow })
	arrives(road, car, Driver.follow(car.seat, road), 32)
	assert(knocks.count == 0 and slow.body.position.z > car.body.position.z + 50)
end)

test("it waits behind a vehicle that blocks the road, and goes on when that has gone", function()
	local road = straight(300, { width = 3.6 })
	local car, parked = racer(on(road, 5)), racer(on(road, 150))
	local knocks, driver = knocksAmong({ car, parked }), Driver.follow(car.seat, road)
	task.wait(25)
	kit.inside(car.body.position.z, -146, -125)
	parked.model:destroy()
	arrives(road, car, driver, 25)
	kit.equal(knocks.count, 0)
end)

test("it steers round a vehicle that is parked just ahead of it, or that comes the other way", function()
	local road = straight(500)
	local car, parked = racer(on(road, 15)), racer(on(road, 20))
	local oncoming = racer(on(road, 400) * cframe.angles(0, math.pi, 0), {}, { maxSpeed = 10 })
	oncoming.seat.throttle = 1
	local knocks = knocksAmong({ car, parked, oncoming })
	arrives(road, car, Driver.follow(car.seat, road), 45)
	kit.equal(knocks.count, 0)
end)

test("it stops in time behind a player who stamps on the brakes", function()
	local road = straight(900, { width = 3.6 })
	local car, ahead = racer(on(road, 5), { POWER = 250 }), racer(on(road, 20), {}, { maxSpeed = 35 })
	local knocks, bot = knocksAmong({ car, ahead }), kit.drive(ahead, { forward = 1 })
	Driver.follow(car.seat, road)
	task.wait(18)
	kit.inside(car.body.position:distance(ahead.body.position), 8, 35)
	bot:setInput({ brake = 1 })
	kit.await(6, function()
		return kit.speed(ahead) < 0.5
	end)
	bot:setInput({})
	task.wait(2)
	assert(knocks.count == 0 and kit.speed(car) < 1)
end)

test("two that would meet at a crossroads do not", function()
	local first, second = straight(300), world:add("Road", { points = { vec3(-150, 0, -150), vec3(150, 0, -150) } })
	local field = { racer(on(first, 5)), racer(on(second, 5)) }
	local knocks = knocksAmong(field)
	local other = Driver.follow(field[2].seat, second)
	arrives(first, field[1], Driver.follow(field[1].seat, first), 25)
	arrives(second, field[2], other, 5)
	kit.equal(knocks.count, 0)
end)

test("eight race ten laps and all finish, and the quick ones get past from the back", function()
	local road, field, drivers = lay({ points = circuitPoints(0.7), width = 12 }), {}, {}
	for slot = 1, 8 do
		field[slot] = racer(on(road, -7 * slot) * cframe(4 * (slot % 2) - 2, 0, 0))
		drivers[slot] = Driver.follow(field[slot].seat, road, { pace = 0.6 + 0.05 * slot })
	end
	local knocks, order = knocksAmong(field), {}
	while #order < 8 do
		task.wait(0.25)
		assert(clock() < 380, `only {#order} finished`)
		for slot, driver in drivers do
			if #driver.laps >= 10 and not table.find(order, slot) then
				table.insert(order, slot)
			end
		end
	end
	local front, back = order[1] + order[2] + order[3], order[6] + order[7] + order[8]
	assert(front > back + 5, `they finished in the order {table.concat(order, " ")}`)
	kit.inside(knocks.count, 0, 40)
end)

local MISHAPS = {
	["on its roof"] = cframe(0, 1.6, 0) * cframe.angles(0, 0, math.pi),
	["on its side"] = cframe(0, 1.2, 0) * cframe.angles(0, 1, math.pi / 2),
	["facing backwards between walls"] = cframe.angles(0, math.pi, 0),
	["with its nose to the wall"] = cframe(-3.2, 0, 0) * cframe.angles(0, math.pi / 2, 0),
}

for name, pose in MISHAPS do
	test(`it gets going from {name}`, function()
		local road = straight(150, { barriers = true, width = 8 })
		local driver = Driver.follow(racer(on(road, 40) * pose).seat, road)
		kit.await(35, function()
			return driver.hasArrived
		end)
	end)
end

test("it turns round on a road with no verge, without falling off", function()
	local road = world:add("Road", { points = { vec3(0, 0, 0), vec3(0, 0, -120) }, width = 8 })
	local car = racer(on(road, 40) * cframe.angles(0, math.pi, 0))
	arrives(road, car, Driver.follow(car.seat, road), 45)
end)

test("it backs away from a block that it has run into, and goes round", function()
	local road = straight(150, { width = 12 })
	world:add("Part", { size = vec3(2, 2, 1), position = vec3(0, 1, -20) })
	local car = racer(on(road, 10))
	arrives(road, car, Driver.follow(car.seat, road), 40)
end)

test("it finds the road from a field, and a lap that it is carried through does not count", function()
	local road = lay()
	local car = racer(cframe(-60, 0, 30) * cframe.angles(0, 1, 0))
	local driver = Driver.follow(car.seat, road)
	kit.await(70, function()
		return driver.laps[1]
	end)
	task.wait(3)
	car.model:pivotTo(road:frameAt(-70) * cframe(0, 0.6, 0))
	cars.roll(car, 0)
	kit.inside(
		keepsToTheRoad(road, car, 60, function()
			return driver.laps[2]
		end),
		driver.laps[2] + 3,
		60
	)
	kit.inside(driver.laps[2], 22, 28)
end)

test("it follows a road that is moved, narrowed and raised under it", function()
	local terrain = world:add("Terrain", { size = vec3(500, 60, 500) })
	terrain:generate({ hilliness = 0.2 })
	local road = world:add("Road", { points = circuitPoints(), closed = true, width = 14 })
	local car = racer(on(road, -8))
	local driver, points = Driver.follow(car.seat, road), circuitPoints()
	task.wait(3)
	points[7], points[8] = vec3(95, 0, -35), vec3(130, 0, -5)
	road.points = points
	keepsToTheRoad(road, car, 40, function()
		return driver.laps[1]
	end)
	road.width = 6
	terrain:generate({ hilliness = 0.4 })
	task.wait(2)
	keepsToTheRoad(road, car, 45, function()
		return driver.laps[2]
	end)
end)

test("it sets off within a second on a road of 20 km, and is on its line soon after", function()
	local points = {}
	for index = 1, 200 do
		local angle = index * math.pi / 100
		points[index] = cframe.angles(0, angle, 0) * vec3(3020 + 60 * math.sin(25 * angle), 0, 0)
	end
	local road = world:add("Road", { points = points, closed = true })
	local car, widest = racer(on(road, 0)), 0
	Driver.follow(car.seat, road)
	task.wait(1)
	assert(road.length > 20000 and kit.speed(car) > 1, `it is at {kit.speed(car)} m/s on {road.length} m`)
	keepsToTheRoad(road, car, 21, function()
		widest = math.max(widest, select(2, road:nearest(car.body.position)))
		return clock() > 20
	end)
	assert(widest > 2 and kit.speed(car) > 30, `it got {widest} m from the middle, and to {kit.speed(car)} m/s`)
end)

test("the same race twice is the same to the last bit", function()
	local function race()
		local road = world:add("Road", { points = circuitPoints(), closed = true, width = 12 })
		local field = { racer(on(road, -8)), racer(on(road, -16)) }
		Driver.follow(field[1].seat, road, { pace = 0.6 })
		Driver.follow(field[2].seat, road)
		task.wait(15)
		local ends = { field[1].body.position, field[2].body.position }
		world:clearAllChildren()
		task.wait(1)
		return ends
	end
	local first, second = race(), race()
	assert(first[1].magnitude > 50 and first[1] == second[1] and first[2] == second[2], `{first[2]} and {second[2]}`)
end)

test("it has the seat until it is stopped, whoever sits there", function()
	local road = straight(400)
	local car = racer(on(road, 5))
	local bot, driver = kit.drive(car, { right = 1, brake = 1 }), Driver.follow(car.seat, road)
	assert(car.seat.autopilot and car.seat.steerIsAnalog)
	task.wait(4)
	assert(kit.speed(car) > 12 and overhang(road, car) < -3)
	bot:setInput({})
	driver:stop()
	assertAtRest(car.seat)
	driver.stop()
	task.wait(0.5)
	assertAtRest(car.seat)
end)

test("a second driver takes the seat from the first, whose stop then does nothing", function()
	local road = straight(900)
	local car = racer(on(road, 5))
	local first = Driver.follow(car.seat, road)
	task.wait(1)
	local second = Driver.follow(car.seat, road, { pace = 0.04 })
	task.wait(0.1)
	first.stop()
	task.wait(3)
	assert(car.seat.autopilot and kit.speed(car) > 3 and kit.speed(car) < 8)
	second.stop()
	assertAtRest(car.seat)
end)

test("it lets go when the road goes or the script that called it stops, and outlives its seat quietly", function()
	local road, other = straight(400), world:add("Road", { points = { vec3(50, 0, 0), vec3(50, 0, -400) } })
	local stranded, scripted, scrapped = racer(on(other, 5)), racer(on(road, 60)), racer(on(road, 5))
	Driver.follow(stranded.seat, other)
	local orphan = Driver.follow(scrapped.seat, road)
	local caller = scripted.seat:add("Script", {
		code = `task.wait() require("@skidpad/Driver").follow(script.parent, world:descendants("Road")[1])`,
	})
	task.wait(2)
	assert(kit.speed(scripted) > 5 and kit.speed(stranded) > 5)
	other:destroy()
	scrapped.model:destroy()
	caller.enabled = false
	task.wait(0.1)
	orphan.stop()
	assertAtRest(stranded.seat)
	assertAtRest(scripted.seat)
end)

test("it says what is wrong with its arguments", function()
	local road, car = straight(100), racer(cframe.identity)
	for _, case in
		{
			{ arguments = { car.model, road }, words = { "VehicleSeat", "the Model Car" } },
			{ arguments = { car.seat, "Road" }, words = { "needs a Road", 'the string "Road"' } },
			{ arguments = { car.seat, world:add("Road") }, words = { "two or more points" } },
			{ arguments = { world:add("VehicleSeat"), road }, words = { "WheelConstraints" } },
			{ arguments = { car.seat, road, 0.9 }, words = { "table of options", "0.9" } },
			{ arguments = { car.seat, road, { speed = 1 } }, words = { '"speed"', '"pace"' } },
			{ arguments = { car.seat, road, { pace = 0 } }, words = { "pace above 0" } },
			{ arguments = { car.seat, road, { pace = 0 / 0 } }, words = { "pace above 0" } },
			{ arguments = { car.seat, road, { pace = 90 } }, words = { "at most 2", "90" } },
		}
	do
		kit.refuses(function()
			Driver.follow(unpack(case.arguments))
		end, "Driver.follow", unpack(case.words))
	end
	assertAtRest(car.seat)
end)
