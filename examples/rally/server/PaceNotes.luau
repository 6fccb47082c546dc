--!strict
-- Reads the road as a co-driver would, so the notes follow any change to the route.

local Report = require("@shared/Report")
local Stage = require("./Stage")

-- Metres between looks. Shorter steps would pick up ripples in the spline.
local STEP = 15
-- The widest radius of each grade, in metres. A wider bend needs no call.
local GRADES = { 26, 45, 64, 85, 120, 220 }
local CREST_RADIUS = 250
-- A note shows from this many metres before its place until this many after.
local AHEAD, BEHIND = 130, 25

type Corner = { at: number, turn: number, radius: number }

local PaceNotes = {}

local function findCorners(stage: Stage.Stage): { Corner }
	local corners: { Corner } = {}
	local lastSide = 0
	for at = stage.start, stage.finish, STEP do
		local before, after = stage.road:frameAt(at).lookVector, stage.road:frameAt(at + STEP).lookVector
		local turn = before:flat():angle(after:flat(), vec3(0, -1, 0))
		local radius = STEP / math.abs(turn)
		local side = if radius < GRADES[#GRADES] then math.sign(turn) else 0
		if side ~= 0 then
			if side ~= lastSide then
				table.insert(corners, { at = at, turn = 0, radius = radius })
			end
			local corner = corners[#corners]
			corner.turn += math.deg(turn)
			corner.radius = math.min(corner.radius, radius)
		end
		lastSide = side
	end
	return corners
end

-- A car goes light, and so grips less, where the road falls away.
local function isOverCrest(road: Road, at: number): boolean
	for ahead = at, at + 4 * STEP, STEP do
		if road:frameAt(ahead).lookVector.y - road:frameAt(ahead + STEP).lookVector.y > STEP / CREST_RADIUS then
			return true
		end
	end
	return false
end

local function describe(road: Road, corner: Corner): Report.Note
	local grade = 1
	while corner.radius > GRADES[grade] do
		grade += 1
	end
	local side, degrees = if corner.turn > 0 then "Right" else "Left", math.abs(corner.turn)
	local text = if grade <= 2 and degrees > 140
		then `Hairpin {side:lower()}`
		elseif isOverCrest(road, corner.at) then `{side} {grade} crest`
		elseif degrees > 105 then `{side} {grade} long`
		else `{side} {grade}`
	return { at = corner.at, text = text, grade = grade, turn = corner.turn }
end

function PaceNotes.write(stage: Stage.Stage): { Report.Note }
	local notes: { Report.Note } =
		{ { at = stage.gravel, text = "Onto gravel" }, { at = stage.finish, text = "Finish" } }
	for _, at in stage.jumps do
		table.insert(notes, { at = at, text = "Jump" } :: Report.Note)
	end
	for _, corner in findCorners(stage) do
		if math.abs(corner.turn) > 10 then
			table.insert(notes, describe(stage.road, corner))
		end
	end
	table.sort(notes, function(a: Report.Note, b: Report.Note)
		return a.at < b.at
	end)
	return notes
end

-- The calls for a car that is `distance` along the road, nearest first.
function PaceNotes.due(notes: { Report.Note }, distance: number): { Report.Note }
	local due = {}
	for _, note in notes do
		if note.at > distance - BEHIND and note.at < distance + AHEAD then
			table.insert(due, note)
		end
	end
	return due
end

return PaceNotes
