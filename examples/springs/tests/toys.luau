local function standAt(position)
	local bot = game.players:addBot("Visitor")
	bot:spawn(position)
	return bot, bot.character
end

-- The lowest and highest reading on each tick of that many seconds.
local function extremes(seconds, read)
	local low, high = math.huge, -math.huge
	for _ = 1, seconds * 60 do
		task.wait()
		low, high = math.min(low, read()), math.max(high, read())
	end
	return low, high
end

local function heightOf(instance)
	return function()
		return instance.position.y
	end
end

test("the platform keeps bobbing", function()
	task.wait(30)
	local low, high = extremes(3, heightOf(world.Platform.Deck))
	assert(low > 1 and high < 2.4 and high - low > 0.4, `it went from {low} to {high}`)
end)

test("a player can climb onto the platform, which sags and carries them", function()
	local deck = world.Platform.Deck
	local bot, character = standAt(world.Platform.position + vec3(-1.2, 0, 7))
	bot:setInput({ forward = 1 })
	while character.position.z > deck.position.z and clock() < 5 do
		task.wait()
	end
	bot:setInput({})
	task.wait(10)
	local sum = 0
	for _ = 1, 180 do
		task.wait()
		near(character.position, vec3(deck.position.x - 1.2, deck.position.y + 0.15, deck.position.z), 0.6)
		near(character.position.y, deck.position.y + 0.15, 0.08)
		sum += deck.position.y
	end
	near(sum / 180, 1.35, 0.1)
end)

test("the pad throws a player who walks onto it", function()
	local bot, character = standAt(world.BouncePad.position + vec3(0, 0, 4))
	bot:setInput({ forward = 1 })
	near(select(2, extremes(2, heightOf(character))), 6.2, 0.5)
end)

test("the pad keeps bouncing a player to one height, and its cushion recoils", function()
	local _, character = standAt(world.BouncePad.position + vec3(0, 2, 0))
	for _ = 1, 5 do
		near(select(2, extremes(2, heightOf(character))), 6.2, 0.5)
	end
	local low, high = extremes(2, heightOf(world.BouncePad.Cushion))
	assert(low < 0.15 and high > 0.35)
end)

test("the halo rises again and again", function()
	task.wait(10)
	local low, high = extremes(2, heightOf(world.BouncePad.Halo))
	assert(low < 0.55 and high > 1.95)
end)

test("the jelly is held flat by a player, springs past its height when they leave, and keeps its volume", function()
	local body = world.Jelly.Body
	local bot = standAt(world.Jelly.position + vec3(0, 0.2, 0))
	task.wait(1)
	near(body.size.y, 2.4 * 0.6, 0.001)
	bot:kick()
	local _, tallest = extremes(2, function()
		near(body.size.x * body.size.y * body.size.z, 2.4 ^ 3, 0.001)
		return body.size.y
	end)
	assert(tallest > 2.9)
end)

test("one weight overshoots, one arrives and one creeps", function()
	local gantry = world.Gantry
	while gantry.Line.position.y < 4 do
		task.wait()
	end
	local highest = { Under = 0, Critical = 0, Over = 0 }
	for _ = 1, 60 do
		task.wait()
		for name, height in highest do
			highest[name] = math.max(height, gantry[name].position.y)
		end
	end
	assert(highest.Under > 4.9)
	assert(highest.Critical > 3.95 and highest.Critical <= 4)
	assert(highest.Over < 3.6)
end)
