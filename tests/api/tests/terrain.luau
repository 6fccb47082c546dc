local cars, kit = require("@shared/cars"), require("@shared/kit")

local DOWN = vec3(0, -1, 0)

local function waves(x, z)
	return 4 * math.sin(x / 30) + 3 * math.cos(z / 25)
end

local function filled(height, changes)
	local terrain = world:add("Terrain", kit.merged({ size = vec3(500, 60, 500) }, changes))
	terrain:fill(height)
	return terrain
end

test("it is level grass at first, and has nothing outside its box", function()
	local terrain = world:add("Terrain", { position = vec3(100, 7, 0) })
	local height, normal, material = terrain:heightAt(356, -256)
	assert(height == 7 and normal == vec3(0, 1, 0) and material == "grass" and terrain:heightAt(356.1, 0) == nil)
	kit.refuses(function()
		terrain.anchored = false
	end, "Terrain.anchored is always true")
end)

test("heights, rays, swept balls and overlaps agree with what it was filled with", function()
	local terrain = filled(waves, { position = vec3(40, 3, -20), size = vec3(501, 60, 333) })
	for _ = 1, 300 do
		local x, z = math.random() * 400 - 160, math.random() * 260 - 150
		local point, height, normal = vec3(x, waves(x, z), z), terrain:heightAt(x, z)
		near(height, point.y, 0.002)
		near(normal, vec3(-math.cos(x / 30) * 4 / 30, 1, math.sin(z / 25) * 3 / 25).unit, 0.002)
		local way = vec3(math.random() - 0.5, -0.4, math.random() - 0.5).unit
		local hit, _, distance = world:raycast(point - way * 30, way, math.huge)
		kit.equal(hit, terrain)
		near(distance, 30, 0.01)
		near(select(3, world:spherecast(point + normal * 0.5 - way * 9, 0.5, way, 20)), 9, 0.02)
		kit.equal(#world:partsInRadius(point + normal * 0.45, 0.5), 1)
		kit.equal(#world:partsInRadius(point + normal * 0.55, 0.5), 0)
		kit.equal(world:raycast(point - normal, -DOWN, 50), nil)
	end
end)

test("a bad fill says where, and leaves the ground as it was", function()
	local terrain = filled(waves)
	for phrase, callback in
		{
			["at x = -250, z = -250 expects a finite height from its callback, got nan"] = function()
				return 0 / 0
			end,
			["at x = 2, z = -250 expects a material"] = function(x)
				return 0, if x > 0 then "grvel" else nil
			end,
			["my own fault"] = function()
				error("my own fault")
			end,
		}
	do
		kit.refuses(function()
			terrain:fill(callback)
		end, phrase)
	end
	terrain.cellSize = 0.1
	kit.refuses(function()
		terrain:fill(waves)
	end, "needs 5001 by 5001 heights")
	terrain.cellSize = 2
	near(terrain:heightAt(0, 0), 3, 0.002)
end)

test("brushes change what is within their radius, and nothing else", function()
	local terrain = filled(waves)
	terrain:raise(vec3(0, 0, 0), 20, 5)
	terrain:flatten(vec3(100, -2, 0), 20)
	terrain:paint(vec3(-100, 0, 0), 10, "sand")
	near(terrain:heightAt(0, 0), 8, 0.002)
	near(terrain:heightAt(106, 6), -2, 0.002)
	kit.equal(select(3, terrain:heightAt(-92, 0)), "sand")
	kit.equal(select(3, terrain:heightAt(-88, 0)), "grass")
	for _, x in { -24, 24, 76, 124, -100 } do
		near(terrain:heightAt(x, 0), waves(x, 0), 0.002)
	end
	terrain:raise(vec3(0, 0, 100), 3, 2)
	terrain:smooth(vec3(0, 0, 100), 12)
	near(terrain:heightAt(0, 100), waves(0, 100), 0.3)
	terrain:raise(vec3(9e9, 0, 0), 10, 1)
	terrain:raise(vec3(), 10, 1e300)
	kit.equal(terrain:heightAt(0, 0), 30)
end)

test("generate follows its seed and its hilliness, and an island's rim is low", function()
	local function relief(options)
		local terrain, sum = game:add("Terrain"), 0
		terrain:generate(options)
		for x = -250, 250, 25 do
			sum += math.abs(terrain:heightAt(x, 150))
		end
		return sum, terrain
	end
	kit.equal(relief({ seed = 4 }), (relief({ seed = 4 })))
	assert(relief({ seed = 4 }) ~= relief({ seed = 4.5 }))
	near(relief({ hilliness = 0.6 }) / relief({ hilliness = 0.3 }), 2, 0.05)
	local _, island = relief({ island = true })
	assert(island:heightAt(0, 0) > 1 and island:heightAt(255, 0) < -5 and island:heightAt(-250, 250) < -5)
end)

test("a copy, a scene and a resized box all keep its shape", function()
	local terrain = filled(function(x, z)
		return waves(x, z), if z > 0 then "snow" else nil
	end)
	local other = game:add("Terrain", { size = terrain.size, sculpted = terrain.sculpted, painted = terrain.painted })
	for _, copy in { other, terrain:clone(), scene.decode(scene.encode({ terrain }), game)[1] } do
		local height, _, material = copy:heightAt(33, 44)
		assert(height == terrain:heightAt(33, 44) and material == "snow")
	end
	other.size *= 2
	near(other:heightAt(66, 88), 2 * waves(33, 44), 0.01)
	kit.refuses(function()
		other.sculpted = "AQ=="
	end, "damaged")
end)

test("every shape lands on it from a great speed, is heard, and comes to rest on top", function()
	local terrain, parts, heard = filled(waves, { friction = 2 }), {}, 0
	terrain.touched:connect(function()
		heard += 1
	end)
	for index = 0, 59 do
		parts[index] = kit.loose({
			shape = ({ "block", "wedge", "cornerWedge", "cylinder", "ball" })[index % 5 + 1],
			size = vec3(0.3 + 3 * math.random(), 0.3 + math.random(), 0.3 + 3 * math.random()),
			cframe = cframe(index % 8 * 20 - 80, 20, index // 8 * 20 - 80) * cframe.angles(index, 2 * index, 0),
			velocity = DOWN * index * 4,
		})
	end
	task.wait(12)
	kit.inside(heard, 60, math.huge)
	for _, part in parts do
		local at = part.position
		if terrain:heightAt(at.x, at.z) and at.y > -40 then
			kit.inside(at.y - waves(at.x, at.z), -0.02, 2.2)
			assert(part.shape == "ball" or part.shape == "cylinder" or part.velocity.magnitude < 0.05, part.shape)
		else
			assert(math.max(math.abs(at.x), math.abs(at.z)) > 250, `a {part.shape} fell through`)
		end
	end
end)

test("a wide plate rests on a peak", function()
	world:add("Terrain"):raise(vec3(), 6, 2)
	local plate = kit.loose({ size = vec3(16, 0.4, 16), position = vec3(0, 3, 0) })
	task.wait(1)
	near(plate.position.y, 2.2, 0.05)
end)

for name, build in { Tyres = {}, ["rigid wheels"] = { tyre = false }, balls = { tyre = false, shape = "ball" } } do
	test(`a car on {name} feels no cells`, function()
		local terrain = filled(waves, { material = "tarmac" })
		local car = cars.build(kit.merged(build, { at = cframe(3, 0, 150) * cframe.angles(0, 0.3, 0) }))
		task.wait(1.5)
		cars.roll(car, 18)
		task.wait(1.5)
		local last = car.axles[1].load
		local _, jolt = kit.extremes(6, function()
			local change = math.abs(car.axles[1].load - last)
			last = car.axles[1].load
			kit.equal(car.axles[1].ground, terrain)
			return change
		end)
		kit.inside(jolt, 0, if build.tyre == false then 0.8 else 0.1)
	end)
end

test("it lifts a parked car, a crate and a walker, and drops them again", function()
	local terrain = world:add("Terrain")
	local car, crate, bot = cars.build(), kit.loose({ position = vec3(6, 0.5, 0) }), kit.walker(vec3(-6, 0, 0))
	cars.set(car.axles, { brakeTorque = 5 })
	task.wait(4)
	local rest = car.body.position.y
	for _, height in { 20, 18.5 } do
		terrain:flatten(vec3(0, height, 0), 40)
		task.wait(3)
		near(
			vec3(car.body.position.y - rest, crate.position.y - 0.5, bot.character.position.y),
			vec3(1, 1, 1) * height,
			0.05
		)
	end
	terrain.position += vec3(0, 5, 0)
	task.wait(2)
	near(crate.position, vec3(6, 24, 0), 0.1)
end)

test("a walker crosses its hills, and a hinge can be fixed to it", function()
	local terrain = filled(waves, { position = vec3(10, 2, 0) })
	local bot, door = kit.walker(vec3(0, 4, 0), { forward = 1 }), kit.loose({ position = vec3(50, 20, 1) })
	kit.join("HingeConstraint", terrain, door, vec3(50, 20, 0), vec3(50, 20, 0))
	task.wait(1)
	kit.extremes(5, function()
		local at = bot.character.position
		near(at.y, waves(at.x, at.z), 0.1)
		near(door.position:distance(vec3(50, 20, 0)), 1, 0.02)
		return 0
	end)
	kit.inside(bot.character.position.magnitude, 30, 200)
end)
