--!strict
-- Keeps a seat's `autopilot` on for just as long as something is driving it.
--
-- A script's connections end without a word when it is reloaded, disabled or destroyed. This module's own connection
-- outlasts them, so it can give the seat back.

type Claim = { seat: VehicleSeat, connection: Connection }

local Autopilot = {}

-- Oldest first.
local claims: { Claim } = {}

local function isGone(seat: VehicleSeat): boolean
	-- Only a write tells a destroyed seat from one that has no parent for now.
	return seat.parent == nil and not pcall(function()
		seat.autopilot = seat.autopilot
	end)
end

local function isClaimed(seat: VehicleSeat, from: number): boolean
	for index = from, #claims do
		if claims[index].seat == seat and claims[index].connection.connected then
			return true
		end
	end
	return false
end

local function setControls(seat: VehicleSeat, isOn: boolean)
	seat.throttle, seat.steer, seat.handbrake, seat.clutch, seat.shift = 0, 0, 0, 0, 0
	seat.recover, seat.autopilot = false, isOn
end

local function giveBack(seat: VehicleSeat)
	if not isClaimed(seat, 1) and not isGone(seat) then
		setControls(seat, false)
	end
end

-- Holds the seat until `connection` ends, or a newer claim ends it. Returns a function that lets go at once.
function Autopilot.claim(seat: VehicleSeat, connection: Connection): () -> ()
	-- A set-up that stops requiring this module takes its connection away too, but it undoes the writes that it made.
	setControls(seat, true)
	table.insert(claims, { seat = seat, connection = connection })
	return function()
		if connection.connected then
			connection:disconnect()
			for index = #claims, 1, -1 do
				if claims[index].connection == connection then
					table.remove(claims, index)
				end
			end
			giveBack(seat)
		end
	end
end

-- An older claim is ended here and not in `claim`, because the newer may be from a reload that goes on to fail.
game.stepped:connect(function()
	for index = #claims, 1, -1 do
		local claim = claims[index]
		local seat = claim.seat
		if not claim.connection.connected or isClaimed(seat, index + 1) or isGone(seat) then
			claim.connection:disconnect()
			table.remove(claims, index)
			giveBack(seat)
		elseif not seat.autopilot then
			seat.autopilot = true
		end
	end
end)

return Autopilot
