--!strict
-- What lasts from one day to the next: the table of best times, and each driver's best run.

local Cars = require("@shared/Cars")
local Report = require("@shared/Report")

local TABLE_LENGTH = 6

export type Best = { choice: number, splits: { number }, poses: { CFrame } }

local times, bests, counts = orderedStore("times"), store("bests"), store("counts")

local Records = {}

function Records.bestOf(driver: string): Best?
	return bests:get(driver)
end

-- Returns the run's key in the table.
function Records.save(driver: string, run: Best): string
	local time, best = run.splits[#run.splits], Records.bestOf(driver)
	if not best or time < best.splits[#best.splits] then
		bests:set(driver, run)
	end
	-- An ordered store holds only numbers, so the key says the rest. The count lets a driver have several rows.
	local count = counts:update("runs", function(before: number?)
		return (before or 0) + 1
	end)
	local key = `{count}/{Cars[run.choice].name}/{driver}`
	times:set(key, time)
	for rank, entry in times:getSorted(true) do
		if rank > TABLE_LENGTH then
			times:remove(entry.key)
		end
	end
	return key
end

function Records.bestTimes(latestKey: string?): { Report.Entry }
	local entries: { Report.Entry } = {}
	for rank, entry in times:getSorted(true, TABLE_LENGTH) do
		local car, driver = entry.key:match("^%d+/(.-)/(.*)$")
		entries[rank] =
			{ driver = driver or "?", car = car or "?", time = entry.value, isLatest = entry.key == latestKey }
	end
	return entries
end

return Records
