--!strict
-- What the server tells a player about their run, and how its times are written.

export type Phase = "menu" | "countdown" | "driving" | "finished"

export type Note = {
	-- Metres along the road.
	at: number,
	text: string,
	-- Only a corner has these: 1 is the tightest and 6 the fastest, and `turn` is in degrees to the right.
	grade: number?,
	turn: number?,
}

export type Entry = { driver: string, car: string, time: number, isLatest: boolean }

export type Report = {
	phase: Phase,
	-- A place in Cars, and the car itself.
	choice: number,
	car: Model?,
	-- Seconds since the start, so negative in the countdown.
	time: number,
	-- Shares of the stage.
	progress: number,
	rivals: { number },
	place: number,
	-- The player's times at each split so far, and at those of their best run. The last split is the finish.
	splits: { number },
	bestSplits: { number },
	notes: { Note },
	flashbacks: number,
	isLost: boolean,
	-- Empty while driving.
	bestTimes: { Entry },
}

local Report = {}

function Report.time(seconds: number): string
	local hundredths = math.round(math.max(seconds, 0) * 100)
	return string.format("%d:%05.2f", hundredths // 6000, hundredths % 6000 / 100)
end

-- Seconds behind the best run at a split, if there is a best run.
function Report.gap(report: Report, split: number): number?
	local best: number? = report.bestSplits[split]
	return if best then report.splits[split] - best else nil
end

return Report
