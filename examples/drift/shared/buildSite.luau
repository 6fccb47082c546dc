--!strict
-- Builds the ground: a paddock, a skidpad, and a handling course with a long straight.

local TARMAC, WHITE, RED = color(0.27, 0.28, 0.3), color(0.93, 0.93, 0.9), color(0.85, 0.12, 0.1)
local GRASS, LEAVES, BARK = color(0.36, 0.55, 0.24), color(0.12, 0.38, 0.19), color(0.4, 0.28, 0.18)
local UPRIGHT = cframe.angles(0, 0, math.pi / 2)
local SKIDPAD, APRON = vec3(-45, 0, -75), vec3(150, 1, 170)
local COURSE = { width = 13, steps = 14 }

-- Each is rounded off into a bend.
-- stylua: ignore
local CORNERS = {
	vec3(40, 0, 20), vec3(40, 0, -200), vec3(40, 0, -380), vec3(40, 0, -470), vec3(125, 0, -470), vec3(125, 0, -380),
	vec3(85, 0, -310), vec3(190, 0, -250), vec3(200, 0, -160), vec3(105, 0, -150), vec3(105, 0, -70),
	vec3(200, 0, -30), vec3(180, 0, 110), vec3(40, 0, 110),
}

local function part(parent: Instance, name: string, size: Vector3, at: CFrame, paint: Color): Part
	return parent:add("Part", { name = name, size = size, cframe = at, color = paint, roughness = 0.95, grid = false })
end

local function paintLine(parent: Instance, width: number, from: Vector3, to: Vector3)
	local middle = cframe(from:lerp(to, 0.5), to)
	part(parent, "Line", vec3(width, 0.02, from:distance(to)), middle, WHITE).collides = false
end

local function addCone(parent: Instance, foot: Vector3)
	local cone =
		part(parent, "Cone", vec3(0.7, 0.28, 0.28), cframe(foot + vec3(0, 0.35, 0)) * UPRIGHT, color(1, 0.4, 0.05))
	cone.shape, cone.anchored, cone.density = "cylinder", false, 0.06
end

local function buildSkidpad(pad: Model)
	part(pad, "Apron", APRON, cframe(SKIDPAD + vec3(5, -0.5, 15)), TARMAC).grid = true
	for _, radius in { 15, 30, 45 } do
		local function at(degrees: number): Vector3
			return SKIDPAD + cframe.angles(0, math.rad(degrees), 0) * vec3(radius, 0, 0)
		end
		for degrees = 0, 354, 6 do
			paintLine(pad, 0.3, at(degrees), at(degrees + (if radius == 30 then 3 else 6)))
			if radius == 15 and degrees % 30 == 0 then
				addCone(pad, at(degrees):lerp(SKIDPAD, 0.1))
			end
		end
	end
	for x = -6, 6, 4 do
		paintLine(pad, 0.12, vec3(x, 0, 3), vec3(x, 0, -3))
	end
end

local function centreLine(): { CFrame }
	local frames = {}
	for index, apex in CORNERS do
		local entry, exit =
			apex:lerp(CORNERS[index - 1] or CORNERS[#CORNERS], 0.5), apex:lerp(CORNERS[index + 1] or CORNERS[1], 0.5)
		for step = 0, COURSE.steps - 1 do
			local share = step / COURSE.steps
			local behind, ahead = entry:lerp(apex, share), apex:lerp(exit, share)
			table.insert(frames, cframe(behind:lerp(ahead, share), quat.lookAt(ahead - behind)))
		end
	end
	return frames
end

local function buildCourse(course: Model, frames: { CFrame })
	local half = COURSE.width / 2
	for index, from in frames do
		local to = frames[index % #frames + 1]
		local bend, length = from.lookVector:cross(to.lookVector).y, from.position:distance(to.position)
		local middle = cframe(from.position:lerp(to.position, 0.5), to.position) * cframe(0, -0.5, 0)
		-- Slabs overlap, or there would be gaps round the outside of a bend.
		part(course, "Slab", vec3(COURSE.width, 1, length + math.abs(bend) * half + 0.1), middle, TARMAC)
		for _, side in { -1, 1 } do
			local first, second = from * vec3(side * half, 0, 0), to * vec3(side * half, 0, 0)
			if -side * bend / length > 1 / 110 then
				local kerb = cframe(first:lerp(second, 0.5), second)
				part(
					course,
					"Kerb",
					vec3(1.2, 0.06, first:distance(second)),
					kerb,
					if index % 2 == 0 then RED else WHITE
				)
			else
				paintLine(course, 0.2, from * vec3(side * (half - 0.4), 0, 0), to * vec3(side * (half - 0.4), 0, 0))
			end
		end
		if index % 4 == 0 then
			part(course, "Post", vec3(0.15, 1, 0.15), from * cframe(half + 4, 0.5, 0), WHITE).collides = false
		end
	end
end

local function plantTrees(wood: Model, frames: { CFrame })
	local random = Random.new(7)
	for _ = 1, 420 do
		local foot = vec3(random:nextNumber(-220, 320), 0, random:nextNumber(-580, 220))
		local width = random:nextNumber(5, 9)
		local isClear = foot:distance(SKIDPAD) > 135
		for _, frame in frames do
			isClear = isClear and frame.position:distance(foot) > 28
		end
		if isClear then
			part(wood, "Trunk", vec3(0.6, 3.5, 0.6), cframe(foot + vec3(0, 1.7, 0)), BARK)
			local leaves = LEAVES:lerp(GRASS, random:nextNumber())
			part(wood, "Crown", Vector3.one * width, cframe(foot + vec3(0, 2.4 + width / 2, 0)), leaves).shape = "ball"
		end
	end
end

local function buildSite()
	-- A Tyre has the square root of 0.2 / 0.5 of its grip on this.
	part(world, "Grass", vec3(3000, 2, 3000), cframe(0, -1.03, 0), GRASS).friction = 0.2
	local frames = centreLine()
	buildSkidpad(world:add("Model", { name = "Skidpad" }))
	buildCourse(world:add("Model", { name = "Course" }), frames)
	plantTrees(world:add("Model", { name = "Wood" }), frames)
end

return buildSite
