--!strict
-- Brings a vehicle home and seats a player in it, when that player's `wants` attribute names it.

local Laps = require("./Laps")

local function offerRecall(vehicle: Model)
	local home, seat = vehicle:getPivot(), vehicle:firstChildOfClass("VehicleSeat") :: VehicleSeat
	local function bringHome()
		vehicle:pivotTo(home)
		for _, part in vehicle:descendants("Part") :: { Part } do
			part.velocity, part.angularVelocity = vec3(), vec3()
		end
	end

	game.stepped:connect(function()
		-- Past the edge of the sea it would fall for ever, and be destroyed.
		if seat.position.y < -50 then
			bringHome()
		end
		for _, player in game.players:list() do
			local character = player.character
			if character and player:getAttribute("wants") == vehicle.name then
				player:setAttribute("wants", nil)
				if seat.occupant == nil or seat.occupant == character.humanoid then
					Laps.abandon(player)
					bringHome()
					seat:sit(character.humanoid)
				end
			end
		end
	end)
end

return offerRecall
