--!strict
-- Builds the garage: a shed that is open at its front, with skylights, a bench and an engine on a hoist.

local WIDTH, HEIGHT, LENGTH = 22, 7.5, 22
local WALL, RED, STEEL = color(0.88, 0.85, 0.78), color(0.7, 0.18, 0.14), color(0.35, 0.38, 0.42)
local WOOD, YELLOW = color(0.66, 0.5, 0.32), color(0.92, 0.75, 0.15)

local function buildWorkshop(at: CFrame): Model
	local workshop: Model = world:add("Model", { name = "Workshop", cframe = at })
	local function block(name: string, size: Vector3, centre: Vector3, paint: Color): Part
		return workshop:add("Part", { name = name, size = size, cframe = cframe(centre), color = paint })
	end

	block("Wall", vec3(WIDTH, HEIGHT, 0.4), vec3(0, HEIGHT / 2, LENGTH / 2), WALL)
	block("Fascia", vec3(WIDTH + 0.8, 1.4, 0.6), vec3(0, HEIGHT - 0.4, -LENGTH / 2), RED)
	for _, side in { -1, 1 } do
		block("Wall", vec3(0.4, HEIGHT, LENGTH), vec3(side * WIDTH / 2, HEIGHT / 2, 0), WALL)
		block("Skirting", vec3(0.5, 1, LENGTH + 0.1), vec3(side * WIDTH / 2, 0.5, 0), RED)
	end
	-- The gaps let the sun in.
	for z = -8, 8, 8 do
		block("Roof", vec3(WIDTH + 0.8, 0.3, 3), vec3(0, HEIGHT + 0.15, z * 1.2), STEEL)
	end
	for _, x in { -5, 1.5, 8.5 } do
		block("Line", vec3(0.15, 0.02, 18), vec3(x, 0, -1), YELLOW).collides = false
	end

	block("Bench", vec3(1.2, 0.9, 5), vec3(-10.1, 0.45, -6), RED)
	block("Worktop", vec3(1.4, 0.1, 5.2), vec3(-10.1, 0.95, -6), WOOD)

	local girder = block("Girder", vec3(0.3, 0.3, LENGTH), vec3(-7, HEIGHT - 0.15, 0), YELLOW)
	local engine = block("SpareEngine", vec3(0.8, 0.7, 1.1), vec3(-7, 1.3, -8), STEEL)
	engine.anchored = false
	local hook: Attachment = girder:add("Attachment", { cframe = cframe(0, 0, -8) })
	local eye: Attachment = engine:add("Attachment", { cframe = cframe(0, 0.35, 0) })
	workshop:add("RopeConstraint", {
		attachment0 = hook,
		attachment1 = eye,
		length = hook.position:distance(eye.position),
	})
	return workshop
end

return buildWorkshop
