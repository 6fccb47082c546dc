local cars, kit = require("@shared/cars"), require("@shared/kit")

local DOWN, UP = vec3(0, -1, 0), vec3(0, 1, 0)

local function ring(radius, count, changes)
	local points = {}
	for index = 1, count do
		points[index] = vec3(math.cos(2 * math.pi * index / count), 0, math.sin(2 * math.pi * index / count)) * radius
	end
	return world:add("Road", kit.merged({ points = points, closed = true }, changes))
end

local function hills()
	local terrain = world:add("Terrain", { size = vec3(700, 100, 700) })
	terrain:generate({ seed = 5, hilliness = 0.8 })
	return terrain
end

local function largestJolt(car, seconds)
	local last = car.axles[1].load
	return select(
		2,
		kit.extremes(seconds, function()
			local change = math.abs(car.axles[1].load - last)
			last = car.axles[1].load
			return change
		end)
	)
end

test("through the points of a circle it is that circle, with its widths and banking", function()
	local road = ring(100, 24, { widths = table.create(24, 12), banks = table.create(24, 15) })
	near(road.length, 200 * math.pi, 0.05)
	for distance = -700, 700, 13.7 do
		local frame, width = road:frameAt(distance)
		near(vec3(frame.position.magnitude, width, math.deg(math.asin(frame.rightVector.y))), vec3(100, 12, -15), 0.01)
		near(frame.lookVector:dot(frame.position.unit), 0, 0.001)
		local along, offset = road:nearest(frame * vec3(-5, 0.6, 0))
		near(vec3((along - distance + 1) % road.length, offset, 0), vec3(1, -5, 0), 0.02)
		local hit, point, _, normal = world:raycast(frame * vec3(4, 3, 0), -frame.upVector, 9)
		kit.equal(hit, road)
		near(point, frame * vec3(4, 0, 0), 0.005)
		near(normal, frame.upVector, 0.002)
	end
	near(select(2, road:nearest(vec3(5000, 0, 0))), -4900 * math.cos(math.rad(15)), 1)
end)

test("an open road ends, and moves with its pose", function()
	local road = world:add("Road", { points = { vec3(), vec3(0, 0, -50) }, widths = { 4, 10 } })
	road.cframe = cframe(7, 2, 0) * cframe.angles(0, math.pi / 2, 0)
	local frame, width = road:frameAt(999)
	near(frame.position, vec3(-43, 2, 0), 1e-4)
	kit.equal(width, 10)
	kit.equal(road:nearest(vec3(30, 0, 0)), 0)
	kit.equal(world:raycast(vec3(-20, 9, 0), DOWN), road)
	kit.equal(world:raycast(vec3(-45, 9, 0), DOWN), nil)
end)

test("bad points are refused, and the last good ones stay", function()
	local road = ring(50, 8)
	for phrase, points in
		{
			["has one point"] = { vec3() },
			["points 2 and 3 at the same X and Z"] = { vec3(), vec3(9, 0, 0), vec3(9, 4, 0) },
			["item 2 expects a finite Vector3"] = { vec3(), vec3(0 / 0, 0, 0) },
			["and the most is 200 km"] = { vec3(), vec3(1e9, 0, 0) },
		}
	do
		kit.refuses(function()
			road.points = points
		end, "Road.points", phrase)
	end
	near(road.length, 314, 1)
	kit.refuses(function()
		world:add("Road"):frameAt(0)
	end, "needs a Road with two or more")
end)

test("any points give a road that is finite, and that ground covers only where it doubles back", function()
	local terrain = hills()
	for case = 1, 25 do
		local points, reach = {}, if case % 3 == 0 then 4 else 150
		for index = 1, math.random(2, 7) do
			points[index] = vec3(math.random() - 0.5, 0, math.random() - 0.5) * 2 * reach
		end
		if case == 1 then
			points = { vec3(), vec3(40, 0, 0), vec3() }
		end
		local road = world:add("Road", { points = points, closed = case % 2 == 0, width = math.random(3, 20) })
		local covered = 0
		for distance = 0, road.length, 3 do
			local at = road:frameAt(distance).position
			local along, offset = road:nearest(at)
			kit.inside(road:frameAt(along).position:distance(at) + math.abs(offset), 0, 1.5)
			covered += if (terrain:heightAt(at.x, at.z) or -math.huge) > at.y then 3 else 0
		end
		kit.inside(covered, 0, 12)
		road:destroy()
	end
end)

test("a hairpin that is tighter than half its width has one surface, which faces up", function()
	local points =
		{ vec3(0, 0, 40), vec3(0, 0, 10), vec3(0, 0, 0), vec3(3, 0, -3), vec3(6, 0, 0), vec3(6, 0, 10), vec3(6, 0, 40) }
	local road = world:add("Road", { points = points, width = 12 })
	for x = -4, 10, 0.7 do
		for z = -4, 20, 0.7 do
			local hit, point, _, normal = world:raycast(vec3(x, 5, z), DOWN)
			assert(hit == road or math.abs(x - 3) < 1, `a hole at {x}, {z}`)
			assert(not hit or (normal.y > 0.95 and point.y > -0.16 and point.y < 0.01))
		end
	end
end)

test("moving a point changes only the ground near it, and moving it back restores all", function()
	local terrain = hills()
	local natural = terrain:heightAt(250, 0)
	local road = ring(250, 40)
	local points, far, own = road.points, terrain:heightAt(-250, 0), terrain:heightAt(250, 0)
	road.points = table.move({ vec3(180, 0, 0) }, 1, 1, 40, table.clone(points))
	kit.equal(terrain:heightAt(-250, 0), far)
	near(terrain:heightAt(250, 0), natural, 0.01)
	road.points = points
	kit.equal(terrain:heightAt(250, 0), own)
	terrain:raise(vec3(250, 0, 0), 120, 10)
	near(world:raycast(vec3(250, 60, 0), DOWN, 200) == road and terrain:heightAt(250, 0), own + 10, 0.6)
end)

for name, build in { Tyres = {}, ["rigid wheels"] = { tyre = false } } do
	test(`{name} feel no joints over hills, nor at a crossing`, function()
		hills()
		world:add("Road", { points = { vec3(-90, 0, 100), vec3(90, 0, 140) } })
		local road = world:add("Road", { points = { vec3(0, 0, 300), vec3(0, 0, 187), vec3(0, 0, -300) }, width = 14 })
		local car = cars.build(kit.merged(build, { at = road:frameAt(100) }))
		task.wait(0.7)
		cars.roll(car, 22)
		task.wait(1)
		kit.inside(largestJolt(car, 5), 0, if build.tyre == false then 1.5 else 0.8)
		kit.inside(car.body.position.z, -300, 100)
		kit.equal(car.axles[1].ground, road)
	end)

	test(`{name} mount it from a floor, and barriers keep them on it`, function()
		kit.ground()
		local road = world:add("Road", { points = { vec3(-99, 0.08, -20), vec3(99, 0.08, -20) }, width = 20 })
		local car = cars.build(build)
		task.wait(0.5)
		cars.roll(car, 10)
		task.wait(2)
		kit.equal(car.axles[4].ground, road)
		road.barriers = true
		cars.roll(car, 45)
		local furthest = kit.extremes(2, function()
			return car.body.position.z
		end)
		kit.inside(furthest, -31.4, -29)
	end)
end

test("a road that lies on a floor is what wheels and rays find", function()
	kit.ground()
	local road = world:add("Road", { points = { vec3(0, 0, 20), vec3(0, 0, -20) }, material = "gravel" })
	local car = cars.build()
	task.wait(1)
	assert(car.tyres[1].material == "gravel" and world:raycast(vec3(0, 3, 9), DOWN) == road)
end)

test("a bridge carries one car while another drives under it", function()
	local terrain = world:add("Terrain")
	local lower = world:add("Road", { points = { vec3(0, 0, 40), vec3(0, 0, -200) } })
	local bridge = world:add("Road", { points = { vec3(-60, 4, 0), vec3(60, 4, 0) }, followsTerrain = false })
	local over, under = cars.build({ at = cframe(0, 4, 0) }), cars.build({ at = cframe(0, 0, 20) })
	task.wait(0.5)
	cars.roll(under, 20)
	task.wait(2)
	assert(over.axles[1].ground == bridge and under.axles[1].ground == lower and kit.speed(under) > 19)
	near(terrain:heightAt(40, 0), 0, 1e-3)
	local hit, point = world:raycast(vec3(2, 1, 2), UP)
	assert(hit == bridge and math.abs(point.y - 3.5) < 0.01)
end)

test("corners have kerbs on their inside, and straights have none", function()
	local bend, straight = ring(110, 16), world:add("Road", { points = { vec3(), vec3(50, 0, 0) } })
	local function beside(road, side)
		return (road:surfaceAt(road:frameAt(20) * vec3(side * 4.4, 0, 0)))
	end
	kit.equal(`{beside(bend, 1)} {beside(bend, -1)} {beside(straight, 1)}`, "kerb tarmac tarmac")
	bend.kerbs = false
	kit.equal(beside(bend, 1), "tarmac")
end)
