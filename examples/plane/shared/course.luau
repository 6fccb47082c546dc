--!strict
-- Hangs a ring at each point, and counts the ones that a plane flies through, in any order.

local RADIUS, SEGMENTS = 12, 24
local WAITING, PASSED = color(1, 0.35, 0.1), color(0.2, 0.85, 0.35)

local function buildRing(course: Model, at: CFrame): Model
	local ring: Model = course:add("Model", { name = "Ring", worldCframe = at })
	for segment = 1, SEGMENTS do
		ring:add("Part", {
			shape = "cylinder",
			size = vec3(2.2 * math.pi * RADIUS / SEGMENTS, 1.4, 1.4),
			cframe = cframe.angles(0, 0, 2 * math.pi * segment / SEGMENTS) * cframe(0, RADIUS, 0),
			collides = false,
			color = WAITING,
		})
	end
	return ring
end

-- A plane moves about a metre in a tick, so this looks at its path and not at where it is.
local function goesThrough(ring: Model, from: Vector3, to: Vector3): boolean
	local before, after = ring.worldCframe:pointToObjectSpace(from), ring.worldCframe:pointToObjectSpace(to)
	return (before.z > 0) ~= (after.z > 0) and after.magnitude < RADIUS
end

local function markPassed(ring: Model)
	ring:addTag("passed")
	for _, part in ring:childrenOfClass("Part") :: { Part } do
		part.color = PASSED
	end
end

local function runCourse(plane: Model, points: { Vector3 }): Model
	local course: Model = world:add("Model", { name = "Course" })
	local rings: { Model } = {}
	for index, point in points do
		local approach = (point - (points[index - 1] or plane.position)):flat()
		rings[index] = buildRing(course, cframe.lookAt(point, point + approach))
	end

	local last, score = plane.position, 0
	local function countRings()
		for _, ring in rings do
			if not ring:hasTag("passed") and goesThrough(ring, last, plane.position) then
				markPassed(ring)
				score += 1
			end
		end
		last = plane.position
		game.debug:watch("rings", `{score} of {#rings}`)
	end
	game.stepped:connect(countRings)
	return course
end

return runCourse
