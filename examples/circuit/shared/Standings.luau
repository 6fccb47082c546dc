--!strict
-- What the server tells the screen about the race. Times are in seconds.

export type Row = {
	name: string,
	paint: Color,
	isPlayer: boolean,
	-- Laps since the start line, with a fraction.
	progress: number,
	lap: number,
	-- Of the lap that it is on, the one before, and its quickest.
	running: number,
	last: number?,
	best: number?,
	-- Of the whole race, once it has finished.
	total: number?,
}

-- The rows are in order, from the leader.
export type Report = { rows: { Row }, laps: number, startsIn: number }

local Standings = {}

function Standings.isAhead(first: Row, second: Row): boolean
	if first.total or second.total then
		return (first.total or math.huge) < (second.total or math.huge)
	end
	return first.progress > second.progress
end

function Standings.formatTime(seconds: number?): string
	if not seconds then
		return "-"
	end
	local hundredths = math.round(100 * seconds)
	return string.format("%d:%05.2f", hundredths // 6000, hundredths % 6000 / 100)
end

return Standings
