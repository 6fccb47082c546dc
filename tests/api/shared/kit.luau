-- Builders and checks for the tests. The ground is at y = 0.
local kit = {}

function kit.merged(defaults, changes)
	local merged = table.clone(defaults)
	for key, value in changes or {} do
		merged[key] = value
	end
	return merged
end

function kit.ground(changes)
	return world:add("Part", kit.merged({ size = vec3(3000, 4, 3000), cframe = cframe(0, -2, 0) }, changes))
end

function kit.loose(changes, parent)
	return (parent or world):add("Part", kit.merged({ anchored = false }, changes))
end

function kit.weld(first, second)
	return first:add("WeldConstraint", { part0 = first, part1 = second })
end

-- A four-wheeled car with the Car script. `axles` lists the front left wheel first.
function kit.car(changes)
	local o = kit.merged({
		at = cframe.identity,
		scale = 1,
		density = 2,
		wheelDensity = 1,
		wheelShape = "cylinder",
		maxSpeed = 24,
		rows = { -1.5, 1.5 },
		steered = { true },
		source = "@skidpad/Car",
	}, changes)
	local model = world:add("Model", { name = "Car", cframe = o.at })
	local radius = 0.5 * o.scale
	local chassis = kit.loose({
		name = "Chassis",
		size = vec3(2, 0.5, 4.4) * o.scale,
		cframe = cframe(0, 1.6 * radius, 0),
		density = o.density,
	}, model)
	model.primaryPart = chassis
	local seat = model:add("VehicleSeat", {
		anchored = false,
		massless = true,
		size = vec3(1, 0.2, 1) * o.scale,
		cframe = cframe(0, 2.3 * radius, 0),
		maxSpeed = o.maxSpeed,
		torque = o.torque or chassis:getMass() * radius * 3,
	})
	kit.weld(chassis, seat)
	local car = { model = model, body = chassis, seat = seat, axles = {}, wheels = {}, radius = radius }
	for row, z in o.rows do
		for _, x in { -1.6, 1.6 } do
			local hub = cframe(vec3(x, 0.5, z) * o.scale)
				* cframe.angles(0, if o.mirrored and x < 0 then math.pi else 0, 0)
			local wheel = kit.loose({
				name = "Wheel",
				shape = o.wheelShape,
				size = vec3(if o.wheelShape == "ball" then 1 else 0.4, 1, 1) * o.scale,
				cframe = hub,
				density = o.wheelDensity,
				friction = 1.3,
			}, model)
			table.insert(car.wheels, wheel)
			table.insert(
				car.axles,
				model:add("WheelConstraint", {
					attachment0 = chassis:add("Attachment", { worldCframe = o.at * hub }),
					attachment1 = wheel:add("Attachment"),
					steeringEnabled = o.steered[row] == true,
				})
			)
		end
	end
	if o.source then
		model:add("Script", { source = o.source })
	end
	return car
end

function kit.sea(changes)
	return world:add("Water", kit.merged({ size = vec3(6000, 60, 6000), position = vec3(0, -30, 0) }, changes))
end

-- A body with a seat on top, and one of the controller scripts.
local function craft(name, o)
	local model = world:add("Model", { name = name, cframe = o.at })
	local body =
		kit.loose({ name = "Body", size = o.size, density = o.density, cframe = cframe(0, o.height, 0) }, model)
	model.primaryPart = body
	local seat = model:add("VehicleSeat", {
		anchored = false,
		massless = true,
		size = vec3(0.4 * o.size.x, 0.3 * o.size.y, 0.2 * o.size.z),
		cframe = cframe(0, o.height + o.size.y / 2, 0),
		maxSpeed = o.maxSpeed,
		torque = o.torque,
		turnSpeed = o.turnSpeed,
	})
	kit.weld(body, seat)
	model:add("Script", { source = `@skidpad/{name}` })
	return { model = model, body = body, seat = seat }
end

function kit.boat(changes)
	return craft(
		"Boat",
		kit.merged({ at = cframe.identity, size = vec3(2.6, 0.7, 6), density = 0.35, height = 0.1 }, changes)
	)
end

-- It slides on its belly.
function kit.plane(changes)
	local o = kit.merged({ at = cframe.identity, size = vec3(2, 0.8, 7), density = 1, maxSpeed = 50 }, changes)
	local plane = craft("Plane", kit.merged(o, { height = o.size.y / 2 }))
	plane.body.friction = 0.01
	return plane
end

-- A joint between the points `from` and `to` of the world.
function kit.join(class, first, second, from, to, properties)
	local ends = {
		attachment0 = first:add("Attachment", { position = from }),
		attachment1 = second:add("Attachment", { position = to }),
	}
	return world:add(class, kit.merged(ends, properties))
end

function kit.force(class, part, properties, frame)
	return part:add(class, kit.merged({ attachment0 = part:add("Attachment", { cframe = frame }) }, properties))
end

function kit.walker(position, input)
	local bot = game.players:addBot("Walker")
	bot:spawn(position or vec3(0, 0, 0))
	bot:setInput(input or {})
	return bot, bot.character
end

function kit.drive(vehicle, input)
	local bot = game.players:addBot("Driver")
	assert(vehicle.seat:sit(bot.character.humanoid), "the seat refused its driver")
	bot:setInput(input or {})
	return bot
end

function kit.speed(vehicle)
	return vehicle.body.velocity:dot(vehicle.body.worldCframe.lookVector)
end

function kit.equal(actual, expected)
	if actual ~= expected then
		error(`got {actual}, expected {expected}`, 2)
	end
end

function kit.inside(value, low, high)
	if value ~= value or value < low or value > high then
		error(`got {value}, expected {low} to {high}`, 2)
	end
end

-- Checks that `action` fails with a string that starts at the caller's file and contains every word.
function kit.refuses(action, ...)
	local succeeded, message = pcall(action)
	if succeeded or type(message) ~= "string" or not message:find("^[%w_/.]+:%d+: ") then
		error(`expected an error with a file and line, got {message}`, 2)
	end
	for _, word in { ... } do
		if not message:find(word, 1, true) then
			error(`expected '{word}' in: {message}`, 2)
		end
	end
end

-- The lowest and highest reading on each tick of that many seconds.
function kit.extremes(seconds, read)
	local low, high = math.huge, -math.huge
	for _ = 1, seconds * 60 do
		task.wait()
		local reading = read()
		assert(reading == reading, "a reading is NaN")
		low, high = math.min(low, reading), math.max(high, reading)
	end
	return low, high
end

-- Waits for `condition`, and returns how long that took.
function kit.await(seconds, condition)
	local start = clock()
	while not condition() do
		if clock() - start > seconds then
			error(`it did not happen within {seconds} s`, 2)
		end
		task.wait()
	end
	return clock() - start
end

-- A list, and a function that makes handlers which add a word and their arguments to it.
function kit.diary()
	local entries = {}
	return entries,
		function(word)
			return function(...)
				local entry = word
				for index = 1, select("#", ...) do
					entry ..= " " .. tostring(select(index, ...))
				end
				table.insert(entries, entry)
			end
		end
end

return kit
