--!strict
-- The building kit. Every frame is relative to the Model that the part goes into.

local Kit = {}

export type Finish = { color: Color, roughness: number?, metallic: number?, emission: number? }

Kit.WHITE = { color = color(0.95, 0.95, 0.92) } :: Finish
Kit.BLACK = { color = color(0.07, 0.07, 0.09), roughness = 0.8 } :: Finish
Kit.RED = { color = color(0.88, 0.1, 0.09), roughness = 0.25 } :: Finish
Kit.YELLOW = { color = color(1, 0.76, 0.1), roughness = 0.3 } :: Finish
Kit.TEAL = { color = color(0.03, 0.6, 0.66), roughness = 0.3 } :: Finish
Kit.NAVY = { color = color(0.08, 0.17, 0.38), roughness = 0.3 } :: Finish
Kit.WOOD = { color = color(0.62, 0.43, 0.26), roughness = 0.85 } :: Finish
Kit.TARMAC = { color = color(0.24, 0.25, 0.28), roughness = 0.9 } :: Finish
Kit.CHROME = { color = color(0.85, 0.87, 0.9), roughness = 0.2, metallic = 1 } :: Finish
Kit.GLASS = { color = color(0.45, 0.7, 0.85, 0.5), roughness = 0.05 } :: Finish
Kit.LAMP = { color = color(1, 0.92, 0.7), emission = 3 } :: Finish

function Kit.model(parent: Instance, name: string, at: CFrame?): Model
	return parent:add("Model", { name = name, cframe = at })
end

local function shaped(shape: string): (Instance, string, Vector3, CFrame, Finish) -> Part
	return function(parent: Instance, name: string, size: Vector3, at: CFrame, finish: Finish): Part
		local properties: { [string]: any } = table.clone(finish :: any)
		properties.name, properties.shape, properties.size, properties.cframe = name, shape, size, at
		return parent:add("Part", properties)
	end
end

Kit.block = shaped("block")
Kit.wedge = shaped("wedge")
Kit.cylinder = shaped("cylinder")
Kit.ball = shaped("ball")
Kit.corner = shaped("cornerWedge")

-- An upright cylinder that stands on `foot`.
function Kit.post(parent: Instance, name: string, width: number, height: number, foot: Vector3, finish: Finish): Part
	local at = cframe(foot + vec3(0, height / 2, 0)) * cframe.angles(0, 0, math.pi / 2)
	return Kit.cylinder(parent, name, vec3(height, width, width), at, finish)
end

-- Paint on level ground, which wheels do not feel.
function Kit.marking(parent: Instance, name: string, width: number, length: number, at: CFrame, finish: Finish)
	Kit.block(parent, name, vec3(width, 0.02, length), at * cframe(0, 0.045, 0), finish).collides = false
end

-- Any triangle is two right-angled ones, so two flat wedges make it. Their thickness goes underneath.
function Kit.triangle(parent: Instance, a: Vector3, b: Vector3, c: Vector3, finish: Finish)
	local thickness = 0.4
	while b:distance(c) < math.max(a:distance(b), a:distance(c)) do
		a, b, c = b, c, a
	end
	local along = (c - b).unit
	local foot = b + along * (a - b):dot(along)
	local normal = along:cross(a - foot).unit
	local sunk = normal * math.sign(normal.y) * -thickness / 2
	for _, tip in { b, c } do
		local middle = (a + tip) / 2 + sunk
		local size = vec3(thickness, a:distance(foot), tip:distance(foot))
		local at = cframe.lookAt(middle, middle + tip - foot, (a - foot).unit)
		-- Each wedge would have a grid of its own, and they would not line up.
		Kit.wedge(parent, "Facet", size, at, finish).grid = false
	end
end

-- A smooth closed curve through `points`, with `steps` points for each of them (Catmull-Rom).
function Kit.loop(points: { Vector3 }, steps: number): { Vector3 }
	local curve, count = {}, #points
	for index, b in points do
		local a, c, d = points[(index - 2) % count + 1], points[index % count + 1], points[(index + 1) % count + 1]
		for step = 0, steps - 1 do
			local t = step / steps
			local bend = (a * 2 - b * 5 + c * 4 - d) + (b * 3 - a - c * 3 + d) * t
			table.insert(curve, b + (c - a + bend * t) * t / 2)
		end
	end
	return curve
end

-- Turns every part so far into one rigid body. Only `body` has weight, so the vehicle is not top-heavy.
function Kit.weld(model: Model, body: Part)
	model.primaryPart = body
	for _, part in model:childrenOfClass("Part") :: { Part } do
		part.anchored, part.massless = false, part ~= body
		if part ~= body then
			part:add("WeldConstraint", { part0 = body, part1 = part })
		end
	end
end

function Kit.wheel(model: Model, width: number, radius: number, hub: Vector3): (WheelConstraint, Part)
	local body = assert(model.primaryPart, "weld the body before adding wheels")
	local tyre = Kit.cylinder(model, "Wheel", vec3(width, 2 * radius, 2 * radius), cframe(hub), Kit.BLACK)
	tyre.anchored, tyre.density = false, 0.6
	local axle = tyre:add("WheelConstraint", {
		attachment0 = body:add("Attachment", { worldCframe = tyre.worldCframe }),
		attachment1 = tyre:add("Attachment"),
	})
	return axle, tyre
end

return Kit
