-- Anchored parts that scripts move.
local kit = require("@shared/kit")
local inside = kit.inside

-- Pushed further at the top speed, the crate starts to tumble and is overtaken.
for step, distance in { [0.1] = 20, [0.8] = 20, [2] = 12 } do
	test(`a thin wall that moves {step} m a tick pushes a crate and a character`, function()
		kit.ground()
		local wall = world:add("Part", { size = vec3(0.5, 4, 12), position = vec3(0, 2.1, 0) })
		local crate = kit.loose({ position = vec3(5, 0.5, -2) })
		local _, character = kit.walker(vec3(5, 0, 2))
		task.wait(1.5)
		for _ = 1, distance / step do
			wall.position += vec3(step, 0, 0)
			task.wait()
		end
		inside(crate.position.x - wall.position.x, 0.4, 20)
		inside(character.position.x - wall.position.x, 0.3, 20)
	end)
end

test("a fast lift keeps its passenger on top", function()
	local lift = world:add("Part", { size = vec3(4, 1, 4), position = vec3(0, -0.5, 0) })
	local _, character = kit.walker()
	task.wait(1)
	for _ = 1, 30 do
		lift.position += vec3(0, 1, 0)
		task.wait()
	end
	near(character.position.y, 30, 0.1)
end)

test("a fast part does not pass through a moving wall", function()
	game.gravity = 0
	local wall = world:add("Part", { size = vec3(50, 50, 0.2), position = vec3(0, 0, -30) })
	game.stepped:connect(function()
		wall.position += vec3(0.001, 0, 0)
	end)
	for shot = 1, 20 do
		local shape = if shot % 2 == 0 then "ball" else "block"
		local part = kit.loose({
			shape = shape,
			size = vec3(0.3, 0.3, 0.3),
			position = vec3(0, 0, shot * 0.137 - 20),
			velocity = vec3(0, 0, -100),
		})
		task.wait(0.5)
		inside(part.position.z, -30, 0)
		part:destroy()
	end
end)

test("what rests on a turntable stays at its radius", function()
	local deck = world:add("Part", { size = vec3(40, 1, 40), position = vec3(0, -0.5, 0) })
	local crate, car = kit.loose({ position = vec3(3, 0.5, 0) }), kit.car({ at = cframe(-10, 0, 0) })
	task.wait(2)
	for _ = 1, 1200 do
		deck.cframe *= cframe.angles(0, 0.005, 0)
		task.wait()
	end
	near(deck.worldCframe:pointToObjectSpace(crate.position):flat(), vec3(3, 0, 0), 0.15)
	near(deck.worldCframe:pointToObjectSpace(car.body.position):flat(), vec3(-10, 0, 0), 0.4)
end)
