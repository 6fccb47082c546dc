--!strict
-- The circuit's shape: its centre line, its gates and its starting grid.

-- The first is the start line. The grid needs the straight that leads up to it.
-- stylua: ignore
local CORNERS = {
	vec3(0, 0, 0), vec3(0, 0, -45), vec3(0, 0, -90), vec3(-60, 0, -100), vec3(-68, 0, -40), vec3(-130, 0, -30),
	vec3(-135, 0, 35), vec3(-75, 0, 45), vec3(-55, 0, 95), vec3(0, 0, 95), vec3(0, 0, 45),
}
local STEPS = 10
local GATE_CORNERS = { 1, 3, 5, 7, 9 }

local Track = {
	width = 14,
	-- Frames along the centre line, each facing the way of the race.
	frames = {} :: { CFrame },
	-- The start line, and then the checkpoints in order.
	gates = {} :: { CFrame },
}

local function corner(index: number): Vector3
	return CORNERS[(index - 1) % #CORNERS + 1]
end

-- Each corner is rounded off from the middle of the side before it to the middle of the side after it.
for index, apex in CORNERS do
	local entry, exit = apex:lerp(corner(index - 1), 0.5), apex:lerp(corner(index + 1), 0.5)
	for step = 0, STEPS - 1 do
		local share = step / STEPS
		local behind, ahead = entry:lerp(apex, share), apex:lerp(exit, share)
		local frame = cframe(behind:lerp(ahead, share), quat.lookAt(ahead - behind))
		table.insert(Track.frames, frame)
		if step == STEPS / 2 and table.find(GATE_CORNERS, index) then
			table.insert(Track.gates, frame)
		end
	end
end

-- Two staggered columns behind the start line, with pole position first.
function Track.gridSlot(slot: number): CFrame
	return Track.gates[1] * cframe(if slot % 2 == 1 then -3 else 3, 0, 3 + slot * 4)
end

-- The gate that comes after `passed` of them. The start line is the first of every lap.
function Track.nextGate(passed: number): CFrame
	return Track.gates[passed % #Track.gates + 1]
end

-- Whether a move goes forwards through a gate. A wheel on the grass is forgiven.
function Track.crosses(gate: CFrame, from: Vector3, to: Vector3): boolean
	local before, after = gate:pointToObjectSpace(from), gate:pointToObjectSpace(to)
	return before.z > 0 and after.z <= 0 and math.abs(after.x) < Track.width / 2 + 4
end

return Track
