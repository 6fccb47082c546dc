--!strict
-- What the server tells every player about the race, through the Standings remote.

export type Phase = "countdown" | "racing" | "results"

export type Row = {
	id: string,
	name: string,
	paint: Color,
	lap: number,
	-- Gates so far, over all laps.
	passed: number,
	-- Metres to the next gate.
	distance: number,
	-- Seconds from the start to the finish, once there.
	time: number?,
}

export type Report = {
	phase: Phase,
	laps: number,
	elapsed: number,
	-- Until the next phase. A race has no limit before someone has won it.
	secondsLeft: number?,
	-- The leader first.
	rows: { Row },
}

local Standings = {}

function Standings.isAhead(a: Row, b: Row): boolean
	if a.time ~= b.time then
		return (a.time or math.huge) < (b.time or math.huge)
	elseif a.time then
		return a.id < b.id -- A dead heat must not swap places as the cars roll on.
	elseif a.passed ~= b.passed then
		return a.passed > b.passed
	end
	return a.distance < b.distance
end

-- A player's row and place.
function Standings.find(report: Report, player: Player): (Row?, number)
	for place, row in report.rows do
		if row.id == player.id then
			return row, place
		end
	end
	return nil, 0
end

return Standings
