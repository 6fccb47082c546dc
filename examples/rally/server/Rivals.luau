--!strict
-- Three Drivers, who start up the road and are there to be caught. Everyone on a server shares them.

local Cars = require("@shared/Cars")
local Driver = require("@skidpad/Driver")
local Garage = require("./Garage")
local Stage = require("./Stage")

-- `lead` is in metres. The quickest starts furthest ahead, so that they are met one at a time.
local FIELD = {
	{ name = "Moss", choice = 2, paint = color(0.08, 0.45, 0.2), lead = 30, pace = 0.7 },
	{ name = "Amber", choice = 1, paint = color(0.95, 0.45, 0.05), lead = 60, pace = 0.78 },
	{ name = "Cherry", choice = 1, paint = color(0.75, 0.05, 0.12), lead = 90, pace = 1 },
}

-- A reload stops the Drivers and empties this, but leaves the cars. `drive` then takes them on at speed.
local drivers: { [VehicleSeat]: Driver.Driver } = {}

local Rivals = {}

local function seats(): { VehicleSeat }
	local folder = world:find("Rivals")
	return if folder then folder:descendants("VehicleSeat") else {}
end

function Rivals.lineUp(stage: Stage.Stage)
	local folder = world:find("Rivals") or world:add("Folder", { name = "Rivals" })
	folder:clearAllChildren()
	table.clear(drivers)
	for index, rival in FIELD do
		local car = table.clone(Cars[rival.choice])
		car.name, car.paint, car.trim = rival.name, rival.paint, color(0.95, 0.95, 0.95)
		local at = stage.road:frameAt(stage.start + rival.lead) * cframe(2 * (-1) ^ index, 0, 0)
		Garage.build(folder, car, at, "default"):setAttribute("pace", rival.pace)
	end
end

function Rivals.drive(stage: Stage.Stage, pace: number)
	for _, seat in seats() do
		drivers[seat] = drivers[seat] or Driver.follow(seat, stage.road, { pace = pace * seat:getAttribute("pace") })
	end
end

-- Each one's share of the stage.
function Rivals.progress(stage: Stage.Stage): { number }
	local shares = {}
	for index, seat in seats() do
		shares[index] = Stage.progress(stage, (stage.road:nearest(seat.position)))
	end
	return shares
end

return Rivals
