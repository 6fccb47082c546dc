--!strict
-- Notices when a craft comes back to the ground, and marks the landing out of 100.

-- Metres over the ground from which it counts as flying.
local AIRBORNE = 6

export type Landing = {
	score: number,
	-- In metres a second.
	sink: number,
	-- Metres to the right of the target, and beyond it.
	wide: number,
	long: number,
	-- Why it scores nothing, if so.
	fault: string?,
}

-- The part to land on and the spot to aim for. A miss of `width` or `length` metres loses all the marks for that.
export type Goal = { ground: Part, target: Vector3, width: number, length: number }

local Touchdown = {}

local function marks(most: number, miss: number, limit: number): number
	return most * math.clamp(1.1 * (1 - math.abs(miss) / limit), 0, 1)
end

local function judge(goal: Goal, own: Part, ground: Part, position: Vector3, sink: number): Landing
	local wide, long = position.x - goal.target.x, goal.target.z - position.z
	local fault = if own.name ~= "Wheel" and own.name ~= "Skid"
		then "Crashed"
		elseif ground ~= goal.ground then `Missed the {goal.ground.name:lower()}`
		else nil
	local score = marks(50, sink, 4) + marks(25, wide, goal.width) + marks(25, long, goal.length)
	return { score = if fault then 0 else math.round(score), sink = sink, wide = wide, long = long, fault = fault }
end

-- The model's attribute `isFlying` has the state, so that a rewind gives another try at the same landing.
function Touchdown.watch(model: Model, goal: Goal, landed: (Landing) -> ())
	local hull, sink = assert(model.primaryPart), 0
	game.stepped:connect(function()
		if not hull.parent then
			return
		end
		sink = math.max(-hull.velocity.y, 0)
		if not model:getAttribute("isFlying") and hull.velocity.magnitude > 0.5 then
			local ground =
				world:raycast(hull.position - vec3(0, 1, 0), vec3(0, -1, 0), AIRBORNE, { exclude = { model } })
			model:setAttribute("isFlying", ground == nil and hull.position.y > AIRBORNE)
		end
	end)
	for _, part in model:descendants("Part") :: { Part } do
		if part.collides then
			part.touched:connect(function(ground)
				if model:getAttribute("isFlying") and ground.anchored and ground.collides then
					model:setAttribute("isFlying", false)
					landed(judge(goal, part, ground, hull.position, sink))
				end
			end)
		end
	end
end

function Touchdown.describe(landing: Landing): string
	return landing.fault
		or string.format(
			"%d out of 100\nSinking at %.1f m/s, %.1f m %s, %.0f m %s",
			landing.score,
			landing.sink,
			math.abs(landing.wide),
			if landing.wide < 0 then "left" else "right",
			math.abs(landing.long),
			if landing.long < 0 then "short" else "long"
		)
end

return Touchdown
