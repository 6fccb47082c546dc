--!strict
-- Times a car's laps by how far along the road it is, whoever is driving it.

local Venue = require("@shared/Venue")

-- A car that moves further than this along the road in a tick is at a crossing, or has cut across the grass.
local LONGEST_STEP = 25
-- Seconds after which it is taken to have cut across. The road that it missed does not count.
local PATIENCE = 2
-- An open road's finish is this many metres before its end.
local RUN_OUT = 30

export type Card = {
	-- Laps since the start line, and where it last was. Both are shares of a lap, since its length can change.
	progress: number,
	along: number,
	seenAt: number,
	lapStart: number,
	laps: { number },
}

local Timing = {}

local function lapLength(venue: Venue.Venue): number
	return venue.road.length - (if venue.isClosed then 0 else RUN_OUT + venue.start)
end

local function shareAlong(venue: Venue.Venue, position: Vector3): number
	return (venue.road:nearest(position) - venue.start) / lapLength(venue)
end

-- How far along the road it was last seen.
function Timing.distanceOf(card: Card, venue: Venue.Venue): number
	return venue.start + card.along * lapLength(venue)
end

-- For a car on the grid. Its first lap is timed from `greenAt`.
function Timing.newCard(venue: Venue.Venue, position: Vector3, greenAt: number): Card
	local along = shareAlong(venue, position)
	return { progress = along % 1 - 1, along = along, seenAt = clock(), lapStart = greenAt, laps = {} }
end

function Timing.update(card: Card, venue: Venue.Venue, position: Vector3)
	local along, now = shareAlong(venue, position), clock()
	local step = (along - card.along + 0.5) % 1 - 0.5
	local metres = step * venue.road.length
	if math.abs(metres) > LONGEST_STEP + 60 * (now - card.seenAt) then
		if now - card.seenAt < PATIENCE then
			return
		end
		-- Laps still have to end at the line, so a short cut forwards costs the lap that it is on.
		step -= if step > 0 then 1 else 0
	end
	card.progress += step
	local past = card.progress - (#card.laps + 1)
	if past >= 0 then
		local crossedAt = now - (now - card.seenAt) * past / step
		table.insert(card.laps, crossedAt - card.lapStart)
		card.lapStart = crossedAt
	end
	card.along, card.seenAt = along, now
end

-- Takes a card back to where a rewind has put its car, whose `progress` was then about `rough`.
function Timing.rewind(card: Card, venue: Venue.Venue, position: Vector3, rough: number, greenAt: number)
	card.along, card.seenAt, card.lapStart = shareAlong(venue, position), clock(), greenAt
	card.progress = card.along + math.round(rough - card.along)
	while #card.laps > math.max(card.progress, 0) do
		table.remove(card.laps)
	end
	for _, seconds in card.laps do
		card.lapStart += seconds
	end
end

return Timing
