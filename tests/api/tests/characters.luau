local kit = require("@shared/kit")
local equal, inside = kit.equal, kit.inside

test("a bot arrives on the SpawnLocation, facing its front, clear of others", function()
	local heard, note = kit.diary()
	world:add("SpawnLocation", { position = vec3(90, 0, 0), enabled = false })
	world:add("SpawnLocation", { cframe = cframe(5, 2, 0) * cframe.angles(0, math.pi / 2, 0) })
	for _, name in { "joined", "spawned", "leaving" } do
		game.players[name]:connect(note(name))
	end
	local first, second = game.players:addBot("One"), game.players:addBot("Two")
	near(first.character.position, vec3(5, 2.5, 0))
	near(first.character.worldCframe.lookVector, vec3(-1, 0, 0))
	inside(second.character.position:distance(first.character.position), 0.8, 3)
	assert(first.id ~= second.id and game.players:playerOf(second.character) == second and game.players:me() == nil)
	assert(first.character.Humanoid == first.character.humanoid)
	local character = first.character
	first:kick()
	assert(character.parent == nil and #game.players:list() == 1)
	equal(table.concat(heard, ", "), "joined One, spawned One, joined Two, spawned Two, leaving One")
end)

test("it walks at walkSpeed in any direction, and stops", function()
	kit.ground()
	local bot, character = kit.walker(nil, { forward = 1, right = 1 })
	task.wait(1)
	near(character.velocity, vec3(1, 0, -1).unit * 6, 0.01)
	character.humanoid.walkSpeed = 10
	character.rotation = quat.euler(0, math.pi / 2, 0)
	bot:setInput({ forward = 0.5 })
	task.wait(1)
	near(character.velocity, vec3(-5, 0, 0), 0.01)
	bot:setInput({})
	task.wait(0.3)
	near(character.velocity, vec3())
	near(character.position.y, 0, 0.002)
	kit.refuses(function()
		bot:setInput({ foward = 1 })
	end, 'did you mean "forward"')
end)

test("it jumps as high as jumpPower says, and only from the ground", function()
	kit.ground()
	local _, character = kit.walker(nil, { jump = true })
	local low, high = kit.extremes(3, function()
		return character.position.y
	end)
	near(high, 10 ^ 2 / (2 * 32), 0.1)
	inside(low, -0.01, 0.2)
end)

for height, climbs in { [0.6] = true, [0.7] = false } do
	test(`a step of {height} m is {if climbs then "climbed" else "a wall"}`, function()
		kit.ground()
		world:add("Part", { size = vec3(9, height, 40), position = vec3(0, height / 2, -22) })
		local _, character = kit.walker(nil, { forward = 1 })
		task.wait(2)
		near(character.position.y, if climbs then height else 0, 0.01)
		near(character.position.z, if climbs then -11.7 else -1.65, 0.3)
	end)
end

test("it runs up and down stairs without leaving them", function()
	kit.ground()
	for step = 1, 10 do
		world:add("Part", { size = vec3(4, 0.4, 14 - step * 1.2), position = vec3(0, step * 0.4 - 0.2, -9) })
	end
	local _, character = kit.walker(nil, { forward = 1 })
	near(
		select(
			2,
			kit.extremes(3, function()
				return character.position.y
			end)
		),
		4,
		0.01
	)
	near(character.position, vec3(0, 0, -17.7), 0.5)
end)

for degrees, climbs in { [35] = true, [65] = false } do
	test(`a slope of {degrees} degrees is {if climbs then "walked up" else "too steep"}`, function()
		kit.ground()
		local rise = 30 * math.tan(math.rad(degrees))
		world:add("Part", {
			shape = "wedge",
			size = vec3(9, rise, 30),
			cframe = cframe(0, rise / 2, -17) * cframe.angles(0, math.pi, 0),
		})
		local bot, character = kit.walker(nil, { forward = 1 })
		task.wait(3)
		bot:setInput({})
		task.wait(1)
		local rest = character.position
		inside(rest.y, if climbs then 10 else -0.01, if climbs then 12 else 0.5)
		task.wait(3)
		near(character.position, rest, 0.01)
	end)
end

test("it shoves a crate, but not a boulder", function()
	kit.ground()
	local crate = kit.loose({ position = vec3(0, 0.5, -2) })
	local big = kit.loose({ size = vec3(2, 2, 2), position = vec3(10, 1, -3) })
	local boulder = kit.loose({ size = vec3(4, 4, 4), position = vec3(20, 2, -4) })
	for x = 0, 20, 10 do
		kit.walker(vec3(x, 0, 0), { forward = 1 })
	end
	task.wait(2)
	inside(crate.position.z, -14, -6)
	inside(big.position.z, -14, -4)
	near(boulder.position.z, -4, 0.1)
end)

test("it rides a moving platform", function()
	local deck = world:add("Part", { size = vec3(4, 1, 4), position = vec3(0, -0.5, 0) })
	local _, character = kit.walker()
	for tick = 1, 240 do
		deck.position += vec3(3, if tick < 120 then 4 else -4, 0) / 60
		task.wait()
		near(character.position - deck.position, vec3(0, 0.5, 0), 0.15)
	end
end)

test("it touches what it stands on, and can be thrown by that part", function()
	local pad = kit.ground()
	local _, character = kit.walker(vec3(0, 2, 0))
	local part = pad.touched:wait(1)
	equal(part.parent, character)
	part:setVelocity(vec3(0, 24, 0))
	near(
		select(
			2,
			kit.extremes(1, function()
				return character.position.y
			end)
		),
		9,
		0.4
	)
end)

test("it respawns after dying, and at once after falling", function()
	kit.ground({ size = vec3(20, 4, 20) })
	game.players.respawnTime = 1
	local bot, character = kit.walker()
	task.defer(function()
		character.humanoid.health = -5
	end)
	character.humanoid.died:wait()
	near(
		kit.await(2, function()
			return bot.character ~= character
		end),
		1,
		0.05
	)
	assert(character.parent == nil and bot.character.humanoid.health == 100)
	bot.character.position = vec3(100, -499, 0)
	equal(game.players.spawned:wait(0.5), bot)
	game.players.autoSpawn = false
	bot.character:destroy()
	task.wait(2)
	equal(bot.character, nil)
end)

test("spawned inside something, it comes out on top", function()
	kit.ground()
	world:add("Part", { size = vec3(6, 4, 6), position = vec3(0, 2, 0) })
	local _, character = kit.walker()
	task.wait(1)
	near(character.position, vec3(0, 4, 0), 0.01)
end)

test("it gets over an absurd walkSpeed", function()
	kit.ground()
	local _, character = kit.walker(nil, { forward = 1 })
	character.humanoid.walkSpeed = 1e300
	task.wait(0.1)
	character.humanoid.walkSpeed = 6
	task.wait(1)
	near(character.velocity, vec3(0, 0, -6), 0.01)
end)
