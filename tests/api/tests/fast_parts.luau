local cars, kit = require("@shared/cars"), require("@shared/kit")

local function anyTurn()
	return cframe.angles(math.random() * 6.3, math.random() * 6.3, math.random() * 6.3)
end

for _, target in { "anchored", "loose and asleep", "loose and coming the other way" } do
	for _, shape in { "block", "wedge", "cornerWedge", "cylinder", "ball" } do
		test(`a fast {shape} hits a thin slab that is {target}, and is heard`, function()
			game.gravity = 0
			local shots = {}
			for lane = 1, 60 do
				local size = vec3(30, 30, 0.1)
				shots[lane] = {
					slab = world:add("Part", {
						anchored = target == "anchored",
						size = size,
						density = 5,
						position = vec3(lane * 50 - 1500, 0, -12),
					}),
				}
			end
			task.wait(1)
			for _, shot in shots do
				shot.slab.velocity = vec3(0, 0, if target:find("coming") then 40 else 0)
				shot.part = kit.loose({
					shape = shape,
					size = vec3(0.2 + math.random() / 2, 0.2 + math.random() / 2, 0.2 + math.random() / 2),
					cframe = cframe(shot.slab.position.x, 0, math.random() * 3) * anyTurn(),
					velocity = vec3(0, 0, -math.random(20, 300)),
				})
				shot.slab.touched:once(function()
					shot.isHeard = true
				end)
			end
			task.wait(0.85)
			for _, shot in shots do
				local place = shot.slab.worldCframe:pointToObjectSpace(shot.part.position)
				assert(place.z > -0.1 or place.magnitude > 15, `one went through, to {place}`)
				assert(shot.isHeard, "one was not heard")
			end
		end)
	end
end

for name, build in { ["rigid wheels"] = { tyre = false }, Tyres = {} } do
	test(`karts on {name} that meet head on at 40 m/s do not pass through each other`, function()
		kit.ground()
		local kart, meetings = kit.merged(build, { scale = 0.4 }), {}
		for lane = 0, 9 do
			local first = cars.build(kit.merged(kart, { at = cframe(lane * 30, 0, 0) }))
			local facing = cframe(lane * 30, 0, -20 - lane * 0.13) * cframe.angles(0, math.pi, 0)
			local second = cars.build(kit.merged(kart, { at = facing }))
			cars.roll(first, 40)
			cars.roll(second, 40)
			table.insert(meetings, { first.body, second.body })
		end
		task.wait(0.4)
		for _, bodies in meetings do
			-- Such thin bodies may ride up on each other.
			kit.inside(bodies[1].position.z - bodies[2].position.z, 0.2, 8)
			kit.inside(bodies[1].velocity.z, -2, 15)
		end
	end)

	test(`karts on {name} that pass close by at 40 m/s do not touch`, function()
		kit.ground()
		local first = cars.build(kit.merged(build, { scale = 0.4 }))
		local second =
			cars.build(kit.merged(build, { scale = 0.4, at = cframe(0.75, 0, -20) * cframe.angles(0, math.pi, 0) }))
		cars.roll(first, 40)
		cars.roll(second, 40)
		task.wait(0.5)
		near(first.body.velocity, vec3(0, 0, -40), 0.5)
	end)
end

for _, shape in { "cylinder", "ball" } do
	for _, case in { { speed = 12, height = 0.1 }, { speed = 30, height = 0.05 }, { speed = 55, height = 0.12 } } do
		test(
			`rigid {shape} wheels take a step of {case.height} m at {case.speed} m/s as the same small bump`,
			function()
				kit.ground()
				local rises = {}
				for lane = 0, 9 do
					local middle = vec3(lane * 20, case.height / 2, -210 - lane * case.speed / 600)
					world:add("Part", { size = vec3(18, case.height, 400), position = middle })
					local car =
						cars.build({ at = cframe(lane * 20, 0, 0), tyre = false, shape = shape, sides = { -1.1, 1.1 } })
					task.delay(1, function()
						local rest = car.body.position.y
						cars.roll(car, case.speed)
						local _, top = kit.extremes(2.5, function()
							return car.body.position.y
						end)
						table.insert(rises, top - rest - case.height)
						kit.inside(kit.speed(car) / case.speed, 0.88, 1.01)
					end)
				end
				task.wait(3.7)
				table.sort(rises)
				kit.inside(rises[1], -0.005, 0.1)
				kit.inside(rises[10] - rises[1], 0, 0.05)
			end
		)
	end
end

for _, shape in { "block", "wedge", "cylinder", "ball" } do
	test(`rays and swept balls are exact on a {shape} 4 km across`, function()
		local size = if shape == "wedge" then vec3(4000, 400, 4000) else vec3(4000, 4000, 4000)
		world:add("Part", { shape = shape, size = size })
		for _ = 1, 500 do
			local x, z = math.random(-1000, 1000), math.random(-1000, 1000)
			local normal = if shape == "block"
				then vec3(0, 1, 0)
				elseif shape == "wedge" then vec3(0, 10, -1).unit
				else vec3(if shape == "ball" then x else 0, 2000, z).unit
			local point = if shape == "block" or shape == "wedge"
				then vec3(x, if shape == "block" then 2000 else z / 10, z)
				else normal * 2000 + vec3(if shape == "ball" then 0 else x, 0, 0)
			local way = (vec3(math.random() - 0.5, 0, math.random() - 0.5) - normal).unit
			local _, _, distance, found = world:spherecast(point + normal * 0.4 - way * 2, 0.4, way, 5)
			near(distance, 2, 0.003)
			near(found, normal, 0.003)
			_, _, distance = world:raycast(point - way * 2, way, 5)
			near(distance, 2, 0.003)
		end
	end)
end
