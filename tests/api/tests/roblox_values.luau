-- Roblox's value types.
local kit = require("@shared/kit")
local equal, refuses = kit.equal, kit.refuses

test("typeof gives Roblox's names", function()
	local part = Instance.new("Part")
	for name, value in
		{
			Instance = part,
			Vector3 = Vector3.one,
			CFrame = CFrame.new(),
			Color3 = Color3.new(),
			Vector2 = Vector2.zero,
			UDim = UDim.new(),
			UDim2 = UDim2.new(),
			Rect = Rect.new(),
			NumberRange = NumberRange.new(1),
			ColorSequence = ColorSequence.new(Color3.new()),
			TweenInfo = TweenInfo.new(),
			BrickColor = BrickColor.Red(),
			Random = Random.new(),
			Enums = Enum,
			Enum = Enum.Axis,
			EnumItem = Enum.Axis.X,
			RaycastParams = RaycastParams.new(),
			RBXScriptSignal = part.Touched,
			RBXScriptConnection = part.Changed:Connect(print),
		}
	do
		equal(typeof(value), name)
	end
end)

test("Vector3", function()
	assert(Vector3.new() == Vector3.zero and Vector3.new(1) == Vector3.xAxis and Vector3.new(0, 1) == Vector3.yAxis)
	local v = Vector3.new(-1.5, 0, 2)
	assert(v.X == -1.5 and v.Magnitude == 2.5 and v:Sign() == vec3(-1, 0, 1) and v:Ceil() == vec3(-1, 0, 2))
	equal(v:Max(Vector3.one, Vector3.yAxis * 5), vec3(1, 5, 2))
	equal(v.Dot(v, v), 6.25)
	near(Vector3.xAxis:Angle(Vector3.yAxis, -Vector3.zAxis), -math.pi / 2)
	assert(v:FuzzyEq(v * 1.000001) and not v:FuzzyEq(v * 1.01))
	equal(Vector3.FromNormalId(Enum.NormalId.Front), vec3(0, 0, -1))
	refuses(function()
		Vector3.new("1")
	end, "Vector3.new", "a number")
	refuses(function()
		Vector3.FromAxis(Enum.NormalId.Top)
	end, "Enum.Axis", "Enum.NormalId.Top")
end)

test("CFrame constructors agree with each other", function()
	local frame = CFrame.new(1, 2, 3) * CFrame.Angles(0.3, -1.1, 2)
	local q = frame.rotation
	for _, same in
		{
			CFrame.new(frame:GetComponents()),
			CFrame.new(1, 2, 3, 2 * q.x, 2 * q.y, 2 * q.z, 2 * q.w),
			CFrame.fromMatrix(frame.Position, frame.XVector, frame.YVector),
			CFrame.fromAxisAngle(frame:ToAxisAngle()) + frame.p,
			CFrame.fromOrientation(frame:ToOrientation()) + frame.p,
			CFrame.lookAlong(frame.Position, frame.LookVector, frame.UpVector),
			CFrame.new(frame.Position) * frame.Rotation,
		}
	do
		assert(same:FuzzyEq(frame), tostring(same))
	end
	for _, order in Enum.RotationOrder:GetEnumItems() do
		local turns = { X = CFrame.Angles(0.1, 0, 0), Y = CFrame.Angles(0, 0.2, 0), Z = CFrame.Angles(0, 0, 0.3) }
		local a, b, c = order.Name:match("(.)(.)(.)")
		local made = CFrame.fromEulerAngles(0.1, 0.2, 0.3, order)
		assert(made:FuzzyEq(turns[a] * turns[b] * turns[c]))
		near(vec3(made:ToEulerAngles(order)), vec3(0.1, 0.2, 0.3))
	end
	near(select(6, CFrame.Angles(0, math.pi / 2, 0):GetComponents()), 1)
	near(frame:AngleBetween(frame * CFrame.Angles(0, 3, 0)), 3)
	equal(select(2, CFrame.new(1, 0, 0):PointToWorldSpace(Vector3.zero, Vector3.one)), vec3(2, 1, 1))
	refuses(function()
		CFrame.new(1, 2, 3, 4)
	end, "CFrame.new", "got 4")
end)

test("Color3 and BrickColor", function()
	local orange = Color3.fromRGB(255, 128, 0)
	assert(orange == Color3.fromHex("#ff8000") and orange:ToHex() == "ff8000" and orange.R == 1)
	for _, hex in { "ff8000", "10c040", "2030e0", "c02080", "777777" } do
		equal(Color3.fromHSV(Color3.fromHex(hex):ToHSV()):ToHex(), hex)
	end
	near(vec3(Color3.new(0, 0, 0.5):ToHSV()), vec3(2 / 3, 1, 0.5))
	equal(BrickColor.Red().Color, Color3.fromRGB(196, 40, 28))
	equal(BrickColor.Green().Color, Color3.fromRGB(40, 127, 71))
	assert(BrickColor.new(21) == BrickColor.new("Bright red") and BrickColor.new(0.77, 0.16, 0.1) == BrickColor.Red())
	equal(tostring(BrickColor.palette(70)), "Gold")
	refuses(function()
		BrickColor.new("Brigt red")
	end, 'mean "Bright red"')
	refuses(function()
		Color3.fromHex("12345")
	end, "hex digits")
end)

test("flat values", function()
	local v = Vector2.new(3, -4)
	assert(2 * v - v / 2 == v * Vector2.new(1.5, 1.5) and -v == Vector2.new(-3, 4) and v.Magnitude == 5)
	assert(v:Cross(Vector2.xAxis) == 4 and v:Lerp(Vector2.zero, 0.5).Y == -2)
	near(Vector2.yAxis:Angle(Vector2.xAxis, true), -math.pi / 2)
	equal(tostring(UDim2.fromScale(1, 0.5) + UDim2.fromOffset(10.9, -3)), "{1, 10}, {0.5, -3}")
	equal(UDim2.new(UDim.new(1, 10), UDim.new()):Lerp(UDim2.new(), 0.5).X, UDim.new(0.5, 5))
	assert(
		Rect.new(1, 2, 5, 10) == Rect.new(Vector2.new(1, 2), Vector2.new(5, 10)) and Rect.new(1, 2, 5, 10).Height == 8
	)
	equal(NumberRange.new(2).Max, 2)
	equal(ColorSequence.new(Color3.new(), Color3.new(1)).Keypoints[2].Value, color(1, 0, 0))
	refuses(function()
		NumberRange.new(2, 1)
	end, "NumberRange.new")
	refuses(function()
		ColorSequence.new({ ColorSequenceKeypoint.new(0, Color3.new()) })
	end, "keypoints")
	refuses(function()
		v.X = 1
	end, "cannot be written")
end)

test("Random repeats for a seed and keeps to its range", function()
	local first, seen, list = Random.new(7), {}, { 1, 2, 3, 4, 5, 6, 7, 8 }
	equal(first:NextNumber(), Random.new(7.5):NextNumber())
	equal(first:Clone():NextNumber(), first:NextNumber())
	for _ = 1, 200 do
		seen[first:NextInteger(-1, 1)] = true
		kit.inside(first:NextNumber(5, 6), 5, 6)
		near(first:NextUnitVector().Magnitude, 1)
	end
	assert(seen[-1] and seen[0] and seen[1] and not seen[2] and not seen[-2])
	first:Shuffle(list)
	assert(table.concat(list) ~= "12345678")
	table.sort(list)
	equal(table.concat(list), "12345678")
	assert(Random.new():NextNumber() ~= Random.new():NextNumber())
end)

test("enum items are single values, and an unknown one is an error", function()
	local quad = Enum.EasingStyle.Quad
	assert(({ [quad] = true })[TweenInfo.new().EasingStyle] and quad.EnumType == Enum.EasingStyle)
	assert(quad.Value == 3 and Enum.EasingStyle:FromValue(3) == quad and Enum.EasingStyle:FromName("None") == nil)
	equal(tostring(quad), "Enum.EasingStyle.Quad")
	refuses(function()
		return Enum.Genre.All
	end, "Enum.Genre is not supported")
	refuses(function()
		return Enum.EasingStyle.Qaud
	end, 'mean "Quad"')
end)
