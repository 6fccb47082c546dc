local cars, kit = require("@shared/cars"), require("@shared/kit")

local GRIPS = {
	plain = 1,
	tarmac = 1,
	concrete = 0.95,
	kerb = 0.9,
	dirt = 0.7,
	gravel = 0.65,
	sand = 0.55,
	grass = 0.5,
	mud = 0.4,
	snow = 0.3,
	ice = 0.12,
}

local function lane(x, material)
	return world:add("Part", { size = vec3(20, 1, 900), position = vec3(x, -0.5, 0), material = material })
end

test("a material multiplies a contact's friction, on a part and on Terrain", function()
	local terrain, crates, x = world:add("Terrain", { size = vec3(600, 40, 300), position = vec3(250, 0, 700) }), {}, 0
	for name, grip in GRIPS do
		x += 40
		near(select(2, lane(x, name):surfaceAt(vec3())), grip, 1e-6)
		terrain:paint(vec3(x, 0, 700), 18, name)
		for _, z in { 0, 700 } do
			crates[kit.loose({ size = vec3(2, 0.5, 2), position = vec3(x, 0.25, z), velocity = vec3(0, 0, -12) })] =
				grip
		end
	end
	task.wait(0.5)
	for crate, grip in crates do
		near((12 + crate.velocity.z) / (0.5 * 32 * 0.5), grip, 0.03)
	end
end)

test("an unknown name is an error that suggests the nearest, and letter case does not matter", function()
	local part = world:add("Part", { Material = "Gravel" })
	kit.equal(part.material, "gravel")
	kit.refuses(function()
		part.material = "tarmak"
	end, "Part.material expects a material", 'did you mean "tarmac"')
	kit.refuses(function()
		world:add("Part", { material = "neon" })
	end, 'there is no "neon"', "plain, tarmac")
end)

test("a Material adds a name or changes a built-in one, at once and until it goes", function()
	local oil = game:add("Material", { name = "oil", grip = 0.05 })
	local slick, icy = lane(0, "oil"), lane(40, "ice")
	local crate = kit.loose({ position = vec3(0, 0.5, 0), velocity = vec3(0, 0, -10) })
	task.wait(1)
	near(crate.velocity.z, -10 + 0.05 * 16, 0.1)
	oil.grip = 1
	task.wait(1)
	near(crate.velocity.z, 0, 0.01)
	local change = world:add("Material", { name = "ice", color = color(1, 0, 0) })
	near(select(2, icy:surfaceAt(vec3())), 0.12, 1e-6)
	change.grip = 0.3
	near(select(2, icy:surfaceAt(vec3())), 0.3, 1e-6)
	change:destroy()
	near(select(2, icy:surfaceAt(vec3())), 0.12, 1e-6)
	kit.equal(slick:surfaceAt(vec3()), "oil")
end)

test("a Tyre reads its material, and is slowed and shaken by it alike each time", function()
	local runs = {}
	for index, material in { "tarmac", "gravel", "gravel", "sand" } do
		local ground = lane(0, material)
		local car = cars.build()
		task.wait(2)
		cars.roll(car, 15)
		task.wait(0.5)
		local low, high = kit.extremes(2, function()
			return car.axles[1].load
		end)
		kit.equal(car.tyres[1].material, material)
		runs[index] = { shake = high - low, speed = kit.speed(car) }
		ground:destroy()
		task.wait(0.1)
		kit.equal(car.tyres[1].material, nil)
		car.model:destroy()
	end
	kit.inside(runs[1].shake, 0, 0.05)
	kit.inside(runs[2].shake, 0.5, 4)
	near(runs[3].shake, runs[2].shake, 0.01)
	near(runs[1].speed - runs[4].speed, 0.1 * 9.81 * 2.5, 0.5)
end)

test("on loose ground a sliding Tyre keeps more of its grip", function()
	local kept = {}
	for index, looseness in { 0, 1 } do
		game:add("Material", { name = `test{index}`, looseness = looseness })
		lane(index * 40, `test{index}`)
		local car = cars.build({ at = cframe(index * 40, 0, 0), tyre = { slideGrip = 0.6, loadSensitivity = 0 } })
		task.wait(1)
		cars.roll(car, 25)
		cars.set(car.axles, { brakeTorque = 50 })
		task.wait(1)
		kept[index] = (25 - kit.speed(car)) / 9.81
	end
	kit.inside(kept[1], 0.6, 0.75)
	kit.inside(kept[2], 0.9, 1.05)
end)
