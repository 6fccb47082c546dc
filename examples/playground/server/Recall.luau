--!strict
-- Brings a vehicle home and seats a player in it, when that player asks for it by name.

local Laps = require("./Laps")

type Offer = { vehicle: Model, seat: VehicleSeat, home: CFrame }

local Recall = {}

local offers: { [string]: Offer } = {}

local function bringHome(offer: Offer)
	offer.vehicle:pivotTo(offer.home)
	for _, part in offer.vehicle:descendants("Part") :: { Part } do
		part.velocity, part.angularVelocity = vec3(), vec3()
	end
end

function Recall.offer(vehicle: Model)
	local seat = vehicle:firstChildOfClass("VehicleSeat") :: VehicleSeat
	local offer = { vehicle = vehicle, seat = seat, home = vehicle:getPivot() }
	offers[vehicle.name] = offer
	game.stepped:connect(function()
		-- Past the edge of the sea it would fall for ever, and be destroyed.
		if seat.position.y < -50 then
			bringHome(offer)
		end
	end)
end

-- A vehicle that someone else is driving stays with them.
function Recall.request(character: Character?, name: string)
	local offer, player = offers[name], game.players:playerOf(character)
	if offer and character and player and (offer.seat.occupant or character.humanoid) == character.humanoid then
		Laps.abandon(player)
		bringHome(offer)
		offer.seat:sit(character.humanoid)
	end
end

return Recall
