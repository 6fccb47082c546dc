local kit = require("@shared/kit")
local equal, inside, refuses = kit.equal, kit.inside, kit.refuses

local NAN = math.huge - math.huge

-- `forces` gives the force along X that is expected at each position.
local function hasCurve(properties, forces)
	local effect = world:add("SpringEffect", properties)
	for position, force in forces do
		local x, y = effect:forceAt(position)
		assert(math.abs(x - force) < 1e-6 and y == 0, `at {position} got {x}, {y} and expected {force}, 0`)
	end
end

-- A seat with those effects and a bot in it. Returns the seat, the bot and the first effect.
local function cockpit(...)
	local seat = world:add("VehicleSeat", { position = vec3(10 * #world:children(), 0.2, 0) })
	local effects = seat:addAll("SpringEffect", { ... })
	return seat, kit.drive({ seat = seat }), effects[1]
end

-- Where the wheel comes to rest with that input held.
local function restOf(right, ...)
	local seat, bot = cockpit(...)
	bot:setInput({ right = right })
	task.wait(6)
	return seat.steer
end

test("by default it centres at full strength, for ever", function()
	local effect = world:add("SpringEffect")
	for _, name in { "positiveCoefficient", "negativeCoefficient", "positiveSaturation", "negativeSaturation", "gain" } do
		equal(effect[name], 10000)
	end
	assert(effect.center == 0 and effect.deadband == 0 and effect.direction == 0)
	assert(effect.duration == math.huge and effect.enabled)
	hasCurve({}, { [0] = 0, [2500] = -2500, [-10000] = 10000, [30000] = -10000, [-1e308] = 10000 })
end)

test("center moves the rest point", function()
	hasCurve({ center = 4000 }, { [4000] = 0, [0] = 4000, [10000] = -6000, [-10000] = 10000 })
end)

test("each side has its own coefficient, and a negative one pushes away", function()
	hasCurve({ positiveCoefficient = 5000, negativeCoefficient = 0 }, { [4000] = -2000, [-4000] = 0 })
	hasCurve({ center = 1000, negativeCoefficient = -2500 }, { [5000] = -4000, [500] = -125, [-3000] = -1000 })
end)

test("each side has its own saturation, which limits a push too", function()
	local limits = { positiveSaturation = 3000, negativeSaturation = 500 }
	hasCurve(limits, { [2000] = -2000, [9000] = -3000, [-400] = 400, [-9000] = 500 })
	hasCurve(kit.merged(limits, { stiffness = -10000 }), { [9000] = 3000, [-9000] = -500 })
	hasCurve({ positiveSaturation = 0 }, { [9000] = 0, [-9000] = 9000 })
end)

test("the force starts from nothing at the edge of the deadband", function()
	hasCurve({ center = 1000, deadband = 2000 }, { [3000] = 0, [-1000] = 0, [3001] = -1, [-1001] = 1, [8000] = -5000 })
	hasCurve({ deadband = 10000 }, { [10000] = 0, [-10000] = 0 })
end)

test("gain scales the force after saturation", function()
	hasCurve({ gain = 5000, positiveSaturation = 4000 }, { [2000] = -1000, [9000] = -2000, [-9000] = 4500 })
	hasCurve({ gain = 0 }, { [9000] = 0 })
end)

test("a disabled effect gives no force", function()
	hasCurve({ enabled = false }, { [9000] = 0 })
end)

test("stiffness writes both coefficients, and reads the positive one", function()
	local effect = world:add("SpringEffect", { stiffness = 2000 })
	assert(effect.positiveCoefficient == 2000 and effect.negativeCoefficient == 2000)
	effect.negativeCoefficient = 7
	equal(effect.stiffness, 2000)
	effect.stiffness = 2000
	equal(effect:clone().negativeCoefficient, 2000)
end)

test("direction turns the axis, with its centre and its sides", function()
	for _, degrees in { 0, 30, 90, 180, 270, -45, 750 } do
		local effect = world:add("SpringEffect", { direction = degrees, center = 1000, negativeCoefficient = 5000 })
		local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
		for along, force in { [1000] = 0, [4000] = -3000, [-3000] = 2000 } do
			for _, across in { 0, 6000 } do
				local x, y = effect:forceAt(along * cos - across * sin, along * sin + across * cos)
				near(x, force * cos)
				near(y, force * sin)
			end
		end
	end
end)

test("values outside their ranges are refused, and the ends are taken", function()
	local ranges = {
		center = -10000,
		stiffness = -10000,
		positiveCoefficient = -10000,
		negativeCoefficient = -10000,
		positiveSaturation = 0,
		negativeSaturation = 0,
		deadband = 0,
		gain = 0,
	}
	local effect = world:add("SpringEffect")
	for name, lowest in ranges do
		effect[name] = lowest
		effect[name] = 10000
		for _, bad in { lowest - 0.5, 10000.5, NAN, math.huge, "1" } do
			refuses(function()
				effect[name] = bad
			end, name)
			equal(effect[name], 10000)
		end
	end
	for _, bad in { { duration = -1 }, { duration = NAN }, { direction = math.huge }, { enabled = 1 } } do
		refuses(function()
			world:add("SpringEffect", bad)
		end, (next(bad)))
	end
	for _, arguments in { {}, { NAN }, { "1" }, { 0, math.huge } } do
		refuses(function()
			effect:forceAt(table.unpack(arguments))
		end, "forceAt")
	end
end)

for name, effects in
	{
		["no effect"] = {},
		["a disabled effect"] = { { enabled = false } },
		["an effect without gain"] = { { gain = 0 } },
		["an effect without stiffness"] = { { stiffness = 0 } },
		["an effect along Y"] = { { direction = 90, center = 5000 } },
		["an effect of no duration"] = { { duration = 0, center = 5000 } },
	}
do
	test(`a seat with {name} passes the input straight through`, function()
		local seat, bot = cockpit(table.unpack(effects))
		for _, right in { 1, -0.12345, 0 } do
			bot:setInput({ right = right })
			task.wait()
			equal(seat.steer, right)
		end
	end)
end

test("steering winds on and centres itself, and the throttle does not", function()
	local seat, bot = cockpit({})
	bot:setInput({ forward = 1, right = 1 })
	task.wait()
	equal(seat.throttle, 1)
	inside(seat.steer, 0.05, 0.2)
	for _, right in { 1, 0 } do
		bot:setInput({ right = right })
		for _ = 1, 90 do
			local gap = math.abs(seat.steer - right)
			task.wait()
			inside(math.abs(seat.steer - right), gap * 0.8 - 0.001, gap)
		end
		equal(seat.steer, right)
	end
end)

test("the wheel rests where the driver's force balances the springs'", function()
	near(restOf(0.4, {}), 0.4)
	near(restOf(-0.2, { stiffness = 5000 }), -0.4)
	near(restOf(0.2, { gain = 2500 }), 0.8)
	near(restOf(0.2, { deadband = 3000 }), 0.5)
	near(restOf(1, { center = -4000 }), 0.6)
	near(restOf(0.4, { positiveSaturation = 3000 }), 1)
	near(restOf(0, { center = 3000, direction = 180 }), -0.3)
	near(restOf(0, { center = 100, stiffness = -10000 }), -1)
end)

test("effects add up", function()
	near(restOf(1, {}, {}), 0.5)
	near(restOf(0, { center = 8000 }, { center = -2000 }), 0.3)
	near(restOf(0, { center = 9000 }, { stiffness = 5000 }, { center = -9000, enabled = false }), 0.6)
end)

test("many effects together do not make the wheel shake", function()
	local seat = cockpit(table.unpack(table.create(40, { center = 5000 })))
	inside(
		select(
			2,
			kit.extremes(1, function()
				return seat.steer
			end)
		),
		0.5,
		0.5
	)
end)

test("with hands off, the wheel is left anywhere in the deadband", function()
	local seat, bot = cockpit({ deadband = 3000 })
	bot:setInput({ right = 1 })
	task.wait(1)
	bot:setInput({})
	task.wait(2)
	near(seat.steer, 0.3)
end)

test("moving the centre steers a car with hands off", function()
	kit.ground()
	local car = kit.car({ maxSpeed = 10 })
	local effect = car.seat:add("SpringEffect")
	kit.drive(car, { forward = 1 })
	for _, center in { 6000, -6000, 0 } do
		effect.center = center
		task.wait(2)
		near(car.seat.steer, center / 10000)
		near(math.clamp(car.body.angularVelocity.y * 4, -1, 1), -math.sign(center), 0.1)
	end
end)

test("an effect acts from anywhere inside its seat, and nowhere else", function()
	local seat, _, effect = cockpit({ center = 5000 })
	local other = cockpit()
	for _, parent in { seat:add("Folder"), world, seat, other } do
		effect.parent = parent
		task.wait(1.5)
		equal(seat.steer, if effect:isDescendantOf(seat) then 0.5 else 0)
	end
	equal(other.steer, 0.5)
	effect:destroy()
	task.wait()
	equal(other.steer, 0)
end)

test("enabling an effect takes the wheel from where it is", function()
	local seat, bot, effect = cockpit({ enabled = false })
	bot:setInput({ right = 1 })
	task.wait()
	effect.enabled = true
	bot:setInput({})
	task.wait()
	inside(seat.steer, 0.8, 0.95)
	effect.enabled = false
	task.wait()
	equal(seat.steer, 0)
end)

test("a duration counts from when a driver first feels it", function()
	local seat = world:add("VehicleSeat")
	local effect = seat:add("SpringEffect", { center = 5000, duration = 1 })
	task.wait(3)
	kit.drive({ seat = seat })
	task.wait(1)
	near(seat.steer, 0.5, 0.002)
	task.wait()
	assert(seat.steer == 0 and effect.enabled)
end)

test("a new duration, or enabling it again, starts the time again", function()
	local seat, _, effect = cockpit({ center = 5000, duration = 0.5 })
	local function actsFor()
		task.wait()
		return kit.await(5, function()
			return seat.steer == 0
		end)
	end
	near(actsFor(), 0.5)
	effect.center = 4000
	near(actsFor(), 0)
	effect.duration = 1
	near(actsFor(), 1)
	effect.enabled = false
	task.wait()
	effect.enabled = true
	near(actsFor(), 1)
end)

test("an empty seat is not steered, and the next driver finds the wheel centred", function()
	local seat, bot, effect = cockpit({ center = 10000 })
	task.wait(1)
	bot.character.humanoid.sit = false
	task.wait(0.1)
	equal(seat.steer, 0)
	seat.steer = -0.25
	task.wait(0.1)
	equal(seat.steer, -0.25)
	effect.center = 0
	assert(seat:sit(bot.character.humanoid))
	task.wait()
	equal(seat.steer, 0)
end)
