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
Kit.CHROME = { color = color(0.85, 0.87, 0.9), roughness = 0.2, metallic = 1 } :: Finish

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

return Kit
