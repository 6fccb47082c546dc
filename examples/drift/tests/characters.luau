local Cars, buildCar = require("@shared/Cars"), require("@shared/buildCar")

-- A car of its own on a plain far above the site, with a bot in it.
local function setOff(name, x)
	world:add("Part", { size = vec3(3000, 2, 3000), cframe = cframe(x or 0, 199, 0) })
	local model, seat = buildCar(name, cframe(x or 0, 200, 1000))
	local bot = game.players:addBot("Driver")
	assert(seat:sit(bot.character.humanoid))
	return model.primaryPart, bot, seat
end

local function reach(body, bot, speed)
	bot:setInput({ accelerator = 0.7 })
	while body.velocity.magnitude < speed do
		task.wait()
	end
end

-- Degrees that its tail is out to the right.
local function slide(body)
	local velocity = body.worldCframe:vectorToObjectSpace(body.velocity)
	return math.deg(math.atan2(velocity.x, -velocity.z))
end

-- Of its path over a second.
local function radius(body)
	local before = body.velocity
	task.wait(1)
	return (before.magnitude + body.velocity.magnitude) / 2 / before:angleTo(body.velocity)
end

test("the hatchback runs wide under power, and tucks in when you lift", function()
	local function after(x, pedal)
		local body, bot = setOff("Hatchback", x)
		reach(body, bot, 16)
		for _ = 1, 240 do
			bot:setInput({ accelerator = 16.3 - body.velocity.magnitude, right = -1 })
			task.wait()
		end
		local steady = radius(body)
		bot:setInput({ accelerator = pedal, right = -1 })
		task.wait(0.5)
		local tail = slide(body)
		return radius(body) / steady, tail
	end
	local wider, pushed = after(0, 1)
	local tighter, lifted = after(3000, 0)
	assert(wider > 1.3, `under power its circle is {wider} times as wide`)
	assert(
		tighter < 0.9 and lifted > pushed + 0.5,
		`lifting makes it {tighter} times as wide, with the tail {lifted - pushed} degrees further out`
	)
end)

test("throttle and steering alone hold the drifter at 20 to 40 degrees for 10 s", function()
	local body, bot = setOff("Drifter")
	reach(body, bot, 13)
	local last, held = 0, 0
	for _ = 1, 16 * 60 do
		local angle = slide(body)
		local lack = 30 - angle - 0.3 * (angle - last) * 60
		bot:setInput({
			accelerator = 0.55 + 0.02 * lack + 0.05 * (15 - body.velocity.magnitude),
			right = -0.6 - 0.06 * lack,
		})
		task.wait()
		last, held = angle, if angle > 20 and angle < 40 and body.velocity.magnitude > 8 then held + 1 else 0
	end
	assert(held >= 600, `it held the slide for {held / 60} s`)
end)

test("the prototype corners at least 1.4 times as hard at 60 m/s as at 20", function()
	local function cornering(x, speed)
		local body, bot = setOff("Prototype", x)
		reach(body, bot, speed)
		for _ = 1, 300 do
			bot:setInput({ accelerator = speed + 0.5 - body.velocity.magnitude, right = 1 })
			task.wait()
		end
		near(body.velocity.magnitude, speed, 1)
		return body.velocity.magnitude ^ 2 / radius(body)
	end
	local slow, fast = cornering(0, 20), cornering(3000, 60)
	assert(slow > 12 and fast > 1.4 * slow, `it corners at {slow} and {fast} m/s²`)
end)

test("all three stand still in the paddock, and drive out of it", function()
	task.wait(4)
	for name in Cars do
		local seat = world:find(name):find("Seat")
		assert(seat.velocity == vec3(), `{name} is not at rest`)
		seat.throttle = 0.5
		task.wait(3)
		assert(seat.position.z < -8, `{name} got only to {seat.position}`)
	end
end)

test("keys hold the drifter in a slide, swing it over to the other side, and straighten it", function()
	local body, bot = setOff("Drifter")
	reach(body, bot, 16)
	bot:setInput({ forward = 1, right = -1, handbrake = 1 })
	task.wait(0.4)
	for _, right in { -1, 1, -1, 0 } do
		bot:setInput({ forward = 1, right = right })
		for tick = 1, 240 do
			task.wait()
			local angle = slide(body)
			assert(math.abs(angle) < 55, `it spun to {angle} degrees`)
			assert(
				tick < 150 or (if right == 0 then math.abs(angle) < 12 else -right * angle > 12),
				`it is at {angle} degrees`
			)
		end
	end
end)
