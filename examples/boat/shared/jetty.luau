--!strict
-- Builds a jetty whose end is at `at`, with a raft on a rope and a crane that holds a crate on a spring.

local LENGTH, WIDTH, HEIGHT = 20, 3.6, 0.7
local UPRIGHT = cframe.angles(0, 0, math.pi / 2)
local WOOD, TAR, STEEL = color(0.66, 0.5, 0.32), color(0.3, 0.22, 0.15), color(0.2, 0.32, 0.5)

local function buildJetty(at: CFrame): Model
	local jetty: Model = world:add("Model", { name = "Jetty", cframe = at })
	local function piece(name: string, size: Vector3, frame: CFrame, paint: Color): Part
		return jetty:add("Part", { name = name, size = size, cframe = frame, color = paint })
	end
	local function eye(part: Part, x: number, y: number, z: number): Attachment
		return part:add("Attachment", { cframe = cframe(x, y, z) })
	end

	for along = 0.25, LENGTH, 0.5 do
		piece("Plank", vec3(WIDTH, 0.12, 0.46), cframe(0, HEIGHT - 0.06, along), WOOD:lerp(TAR, math.random() * 0.3))
	end
	for along = 0.3, LENGTH - 4, 4 do
		for _, side in { -1, 1 } do
			piece("Pile", vec3(6, 0.3, 0.3), cframe(side * WIDTH / 2, -1.6, along) * UPRIGHT, TAR).shape = "cylinder"
		end
	end

	local raft = piece("Raft", vec3(2, 0.4, 3), cframe(-5.5, 0.1, 0), WOOD)
	raft.anchored, raft.density = false, 0.4
	local bollard = piece("Bollard", vec3(0.25, 0.9, 0.25), cframe(-WIDTH / 2, HEIGHT + 0.45, 2.3), STEEL)
	jetty:add("RopeConstraint", {
		name = "Painter",
		attachment0 = eye(bollard, 0, 0.35, 0),
		attachment1 = eye(raft, 0.8, 0.2, 1.2),
		length = 3.4,
	})

	piece("Post", vec3(0.3, 4.6, 0.3), cframe(WIDTH / 2, HEIGHT + 2.3, 2.3), STEEL)
	local jib = piece("Jib", vec3(3.6, 0.25, 0.25), cframe(WIDTH / 2 + 1.5, HEIGHT + 4.4, 2.3), STEEL)
	local crate = piece("Crate", vec3(1, 1, 1), cframe(WIDTH / 2 + 3, HEIGHT + 2.2, 2.3), WOOD)
	crate.anchored, crate.density = false, 0.2
	jetty:add("SpringConstraint", {
		name = "Hoist",
		attachment0 = eye(jib, 1.5, -0.1, 0),
		attachment1 = eye(crate, 0, 0.5, 0),
		freeLength = 1.5,
		stiffness = 8,
		damping = 0.1,
	})
	return jetty
end

return buildJetty
