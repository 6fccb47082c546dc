--!strict
-- The shapes that the toys are made of. Positions are relative to the toy's Model, whose origin is on the ground.

local UPRIGHT = cframe.angles(0, 0, math.pi / 2)

local Props = { STEEL = color(0.25, 0.28, 0.33), WHITE = color(0.95, 0.95, 0.92) }

function Props.block(toy: Model, name: string, size: Vector3, centre: Vector3, paint: Color): Part
	return toy:add("Part", { name = name, size = size, cframe = cframe(centre), color = paint })
end

function Props.disc(toy: Model, name: string, width: number, height: number, centre: Vector3, paint: Color): Part
	local size, frame = vec3(height, width, width), cframe(centre) * UPRIGHT
	return toy:add("Part", { name = name, shape = "cylinder", size = size, cframe = frame, color = paint })
end

-- A coil between two points of the world, which is only for show: scripts move both of its parts.
function Props.coil(first: Part, from: Vector3, second: Part, to: Vector3)
	first:add("SpringConstraint", {
		attachment0 = first:add("Attachment", { position = from }),
		attachment1 = second:add("Attachment", { position = to }),
	})
end

return Props
