-- Skidpad's Luau API. Generated from the class declarations; edits will be lost.

declare extern type Vector3 with
	--- To the right.
	x: number
	X: number
	--- Up.
	y: number
	Y: number
	--- To the back.
	z: number
	Z: number
	--- Its length.
	magnitude: number
	Magnitude: number
	--- Its direction at length 1. The unit of zero is zero.
	unit: Vector3
	Unit: Vector3
	--- The dot product.
	function dot(self, other: Vector3): number
	function Dot(self, other: Vector3): number
	--- The cross product.
	function cross(self, other: Vector3): Vector3
	function Cross(self, other: Vector3): Vector3
	--- Part of the way to another.
	function lerp(self, to: Vector3, share: number): Vector3
	function Lerp(self, to: Vector3, share: number): Vector3
	--- How far away another point is.
	function distance(self, to: Vector3): number
	function Distance(self, to: Vector3): number
	--- That distance squared.
	function distanceSq(self, to: Vector3): number
	function DistanceSq(self, to: Vector3): number
	--- The angle between them, from 0 to π.
	function angleTo(self, other: Vector3): number
	function AngleTo(self, other: Vector3): number
	--- The same with `y` at 0.
	function flat(self): Vector3
	function Flat(self): Vector3
	--- Shortened to `max` if it is longer.
	function clampMagnitude(self, max: number): Vector3
	function ClampMagnitude(self, max: number): Vector3
	--- Each number without its sign.
	function abs(self): Vector3
	function Abs(self): Vector3
	--- Each number rounded down.
	function floor(self): Vector3
	function Floor(self): Vector3
	--- Each number rounded up.
	function ceil(self): Vector3
	function Ceil(self): Vector3
	--- Each number as -1, 0 or 1.
	function sign(self): Vector3
	function Sign(self): Vector3
	--- The least on each axis.
	function min(self, ...: Vector3): Vector3
	function Min(self, ...: Vector3): Vector3
	--- The greatest on each axis.
	function max(self, ...: Vector3): Vector3
	function Max(self, ...: Vector3): Vector3
	--- Like `angleTo`, and negative if it turns against `axis`.
	function angle(self, other: Vector3, axis: Vector3?): number
	function Angle(self, other: Vector3, axis: Vector3?): number
	--- Whether they are nearly equal.
	function fuzzyEq(self, other: Vector3, epsilon: number?): boolean
	function FuzzyEq(self, other: Vector3, epsilon: number?): boolean
	function __add(self, other: Vector3): Vector3
	function __sub(self, other: Vector3): Vector3
	function __mul(self, other: Vector3 | number): Vector3
	function __div(self, other: Vector3 | number): Vector3
	function __unm(self): Vector3
end

declare extern type CFrame with
	--- Where it is.
	position: Vector3
	Position: Vector3
	--- How it is turned.
	rotation: Quat
	--- Its rotation, as a frame at the origin.
	Rotation: CFrame
	--- Its front, -Z.
	lookVector: Vector3
	LookVector: Vector3
	--- Its +X.
	rightVector: Vector3
	RightVector: Vector3
	--- Its +Y.
	upVector: Vector3
	UpVector: Vector3
	--- The frame that undoes it.
	function inverse(self): CFrame
	function Inverse(self): CFrame
	--- Part of the way to another.
	function lerp(self, to: CFrame, share: number): CFrame
	function Lerp(self, to: CFrame, share: number): CFrame
	--- In the same place, with its front towards `to`.
	function lookAt(self, to: Vector3, up: Vector3?): CFrame
	function LookAt(self, to: Vector3, up: Vector3?): CFrame
	--- A world frame as seen from this one.
	function toObjectSpace(self, frame: CFrame): CFrame
	function ToObjectSpace(self, frame: CFrame): CFrame
	--- The same as `*` with a frame.
	function toWorldSpace(self, frame: CFrame): CFrame
	function ToWorldSpace(self, frame: CFrame): CFrame
	--- A world point as seen from this frame.
	function pointToObjectSpace(self, point: Vector3): Vector3
	function PointToObjectSpace(self, point: Vector3): Vector3
	--- The same as `*` with a point.
	function pointToWorldSpace(self, point: Vector3): Vector3
	function PointToWorldSpace(self, point: Vector3): Vector3
	--- A world direction in this frame's axes.
	function vectorToObjectSpace(self, vector: Vector3): Vector3
	function VectorToObjectSpace(self, vector: Vector3): Vector3
	--- A direction of this frame in the world's axes.
	function vectorToWorldSpace(self, vector: Vector3): Vector3
	function VectorToWorldSpace(self, vector: Vector3): Vector3
	--- Its position's `x`.
	x: number
	X: number
	--- Its position's `y`.
	y: number
	Y: number
	--- Its position's `z`.
	z: number
	Z: number
	--- Its `position`.
	p: Vector3
	P: Vector3
	--- Its +X.
	XVector: Vector3
	--- Its +Y.
	YVector: Vector3
	--- Its +Z.
	ZVector: Vector3
	--- Itself, since a frame here is always orthonormal.
	function orthonormalize(self): CFrame
	function Orthonormalize(self): CFrame
	--- Its position, and then its matrix row by row.
	function getComponents(self): ...number
	function GetComponents(self): ...number
	--- The same as `getComponents`.
	function components(self): ...number
	function Components(self): ...number
	--- What `cframe.angles` would make it from.
	function toEulerAnglesXYZ(self): (number, number, number)
	function ToEulerAnglesXYZ(self): (number, number, number)
	--- What `CFrame.fromOrientation` would make it from.
	function toEulerAnglesYXZ(self): (number, number, number)
	function ToEulerAnglesYXZ(self): (number, number, number)
	--- The same as `toEulerAnglesYXZ`.
	function toOrientation(self): (number, number, number)
	function ToOrientation(self): (number, number, number)
	--- In an `Enum.RotationOrder`.
	function toEulerAngles(self, order: EnumItem?): (number, number, number)
	function ToEulerAngles(self, order: EnumItem?): (number, number, number)
	--- Its turn's axis, and its angle from 0 to π.
	function toAxisAngle(self): (Vector3, number)
	function ToAxisAngle(self): (Vector3, number)
	--- The angle of the turn to another.
	function angleBetween(self, other: CFrame): number
	function AngleBetween(self, other: CFrame): number
	--- Whether they are nearly equal.
	function fuzzyEq(self, other: CFrame, epsilon: number?): boolean
	function FuzzyEq(self, other: CFrame, epsilon: number?): boolean
	function __mul(self, other: CFrame): CFrame
	function __mul(self, point: Vector3): Vector3
	function __add(self, offset: Vector3): CFrame
	function __sub(self, offset: Vector3): CFrame
end

declare extern type Quat with
	--- Its first number.
	x: number
	X: number
	--- Its second number.
	y: number
	Y: number
	--- Its third number.
	z: number
	Z: number
	--- Its real part.
	w: number
	W: number
	--- Part of the shortest turn to another.
	function slerp(self, to: Quat, share: number): Quat
	function Slerp(self, to: Quat, share: number): Quat
	--- The rotation that undoes it.
	function inverse(self): Quat
	function Inverse(self): Quat
	--- Turns a vector.
	function rotate(self, vector: Vector3): Vector3
	function Rotate(self, vector: Vector3): Vector3
	--- `other`, and then this rotation.
	function mul(self, other: Quat): Quat
	function Mul(self, other: Quat): Quat
	function __mul(self, other: Quat): Quat
	function __mul(self, vector: Vector3): Vector3
end

declare extern type Color with
	--- Red.
	r: number
	R: number
	--- Green.
	g: number
	G: number
	--- Blue.
	b: number
	B: number
	--- How solid it is; 1 by default.
	a: number
	A: number
	--- Part of the way to another.
	function lerp(self, to: Color, share: number): Color
	function Lerp(self, to: Color, share: number): Color
	--- Its hue, saturation and value, each from 0 to 1.
	function toHSV(self): (number, number, number)
	function ToHSV(self): (number, number, number)
	--- Six hex digits.
	function toHex(self): string
	function ToHex(self): string
end

export type Signal<T... = ...any> = {
	--- Calls `handler` at once each time it fires.
	connect: (self: any, handler: (T...) -> ...any) -> Connection,
	Connect: (self: any, handler: (T...) -> ...any) -> Connection,
	--- Calls `handler` the next time it fires.
	once: (self: any, handler: (T...) -> ...any) -> Connection,
	Once: (self: any, handler: (T...) -> ...any) -> Connection,
	--- Calls `handler` on every `count`th firing.
	every: (self: any, count: number, handler: (T...) -> ...any) -> Connection,
	Every: (self: any, count: number, handler: (T...) -> ...any) -> Connection,
	--- Waits for it and returns its arguments, or nil after `timeout` seconds.
	wait: (self: any, timeout: number?) -> T...,
	Wait: (self: any, timeout: number?) -> T...,
	--- Fires a signal that `signal` made.
	fire: (self: any, T...) -> (),
	Fire: (self: any, T...) -> (),
}

declare extern type Connection with
	--- Whether its handler can still be called.
	connected: boolean
	Connected: boolean
	--- Ends it.
	function disconnect(self): ()
	function Disconnect(self): ()
end

declare extern type Tween with
	--- Stops it where it is.
	function pause(self): ()
	function Pause(self): ()
	--- Carries on after `pause`. After an end, it plays afresh from the present values.
	function resume(self): ()
	function Resume(self): ()
	--- The same as `resume`.
	function play(self): ()
	function Play(self): ()
	--- Ends it where it is.
	function cancel(self): ()
	function Cancel(self): ()
	--- Ends it and the connections to `completed`, which does not fire.
	function destroy(self): ()
	function Destroy(self): ()
	--- Fires with `Enum.PlaybackState.Completed` or `Cancelled`.
	completed: Signal<EnumItem>
	Completed: Signal<EnumItem>
	--- An `Enum.PlaybackState`.
	playbackState: EnumItem
	PlaybackState: EnumItem
	--- What it changes.
	instance: Instance
	Instance: Instance
	--- Its timing.
	tweenInfo: TweenInfo
	TweenInfo: TweenInfo
	--- Tween.
	name: string
	Name: string
	--- Tween.
	className: string
	ClassName: string
	--- True for Tween, TweenBase and Instance.
	function isA(self, className: string): boolean
	function IsA(self, className: string): boolean
end

declare extern type TweenInfo with
	--- Seconds for one way.
	time: number
	Time: number
	--- Its curve.
	easingStyle: EnumItem
	EasingStyle: EnumItem
	--- Which end is slow.
	easingDirection: EnumItem
	EasingDirection: EnumItem
	--- How many more times it plays.
	repeatCount: number
	RepeatCount: number
	--- Whether it goes back again.
	reverses: boolean
	Reverses: boolean
	--- Seconds before each play.
	delayTime: number
	DelayTime: number
end

declare extern type Vector2 with
	--- Its first number.
	x: number
	X: number
	--- Its second number.
	y: number
	Y: number
	--- Its length.
	magnitude: number
	Magnitude: number
	--- Its direction at length 1.
	unit: Vector2
	Unit: Vector2
	--- The dot product.
	function dot(self, other: Vector2): number
	function Dot(self, other: Vector2): number
	--- The cross product.
	function cross(self, other: Vector2): number
	function Cross(self, other: Vector2): number
	--- Each number without its sign.
	function abs(self): Vector2
	function Abs(self): Vector2
	--- Each number rounded up.
	function ceil(self): Vector2
	function Ceil(self): Vector2
	--- Each number rounded down.
	function floor(self): Vector2
	function Floor(self): Vector2
	--- Each number as -1, 0 or 1.
	function sign(self): Vector2
	function Sign(self): Vector2
	--- The least on each axis.
	function min(self, ...: Vector2): Vector2
	function Min(self, ...: Vector2): Vector2
	--- The greatest on each axis.
	function max(self, ...: Vector2): Vector2
	function Max(self, ...: Vector2): Vector2
	--- The angle to another.
	function angle(self, other: Vector2, isSigned: boolean?): number
	function Angle(self, other: Vector2, isSigned: boolean?): number
	--- Part of the way to another.
	function lerp(self, to: Vector2, share: number): Vector2
	function Lerp(self, to: Vector2, share: number): Vector2
	--- Whether they are nearly equal.
	function fuzzyEq(self, other: Vector2, epsilon: number?): boolean
	function FuzzyEq(self, other: Vector2, epsilon: number?): boolean
	function __add(self, other: Vector2): Vector2
	function __sub(self, other: Vector2): Vector2
	function __mul(self, other: Vector2 | number): Vector2
	function __div(self, other: Vector2 | number): Vector2
	function __idiv(self, other: Vector2 | number): Vector2
	function __unm(self): Vector2
end

declare extern type UDim with
	--- The share.
	scale: number
	Scale: number
	--- The pixels.
	offset: number
	Offset: number
	function __add(self, other: UDim): UDim
	function __sub(self, other: UDim): UDim
	function __unm(self): UDim
end

declare extern type UDim2 with
	--- Across.
	x: UDim
	X: UDim
	--- Down.
	y: UDim
	Y: UDim
	--- The same as `x`.
	width: UDim
	Width: UDim
	--- The same as `y`.
	height: UDim
	Height: UDim
	--- Part of the way to another.
	function lerp(self, to: UDim2, share: number): UDim2
	function Lerp(self, to: UDim2, share: number): UDim2
	function __add(self, other: UDim2): UDim2
	function __sub(self, other: UDim2): UDim2
	function __unm(self): UDim2
end

declare extern type Rect with
	--- Its top left.
	min: Vector2
	Min: Vector2
	--- Its bottom right.
	max: Vector2
	Max: Vector2
	--- Across.
	width: number
	Width: number
	--- Down.
	height: number
	Height: number
end

declare extern type NumberRange with
	--- Its start.
	min: number
	Min: number
	--- Its end.
	max: number
	Max: number
end

declare extern type ColorSequence with
	--- In order.
	keypoints: { ColorSequenceKeypoint }
	Keypoints: { ColorSequenceKeypoint }
end

declare extern type ColorSequenceKeypoint with
	--- From 0 to 1.
	time: number
	Time: number
	--- The colour then.
	value: Color
	Value: Color
end

declare extern type BrickColor with
	--- Its name.
	name: string
	Name: string
	--- Its number.
	number: number
	Number: number
	--- Its colour.
	color: Color
	Color: Color
	--- Red.
	r: number
	R: number
	--- Green.
	g: number
	G: number
	--- Blue.
	b: number
	B: number
end

declare extern type Random with
	--- From 0 to 1, or from `min` to `max`.
	function nextNumber(self, min: number?, max: number?): number
	function NextNumber(self, min: number?, max: number?): number
	--- A whole number, which may be either end.
	function nextInteger(self, min: number, max: number): number
	function NextInteger(self, min: number, max: number): number
	--- Any direction.
	function nextUnitVector(self): Vector3
	function NextUnitVector(self): Vector3
	--- Puts a list in any order.
	function shuffle(self, list: { any }): ()
	function Shuffle(self, list: { any }): ()
	--- A generator that gives the same numbers from here on.
	function clone(self): Random
	function Clone(self): Random
end

declare extern type Enums with
	ActuatorRelativeTo: Enum & { Attachment0: EnumItem, Attachment1: EnumItem, World: EnumItem }
	ActuatorType: Enum & { None: EnumItem, Motor: EnumItem, Servo: EnumItem }
	Axis: Enum & { X: EnumItem, Y: EnumItem, Z: EnumItem }
	EasingDirection: Enum & { In: EnumItem, Out: EnumItem, InOut: EnumItem }
	EasingStyle: Enum & { Linear: EnumItem, Sine: EnumItem, Back: EnumItem, Quad: EnumItem, Quart: EnumItem, Quint: EnumItem, Bounce: EnumItem, Elastic: EnumItem, Exponential: EnumItem, Circular: EnumItem, Cubic: EnumItem }
	NormalId: Enum & { Right: EnumItem, Top: EnumItem, Back: EnumItem, Left: EnumItem, Bottom: EnumItem, Front: EnumItem }
	PartType: Enum & { Ball: EnumItem, Block: EnumItem, Cylinder: EnumItem, Wedge: EnumItem, CornerWedge: EnumItem }
	PlaybackState: Enum & { Begin: EnumItem, Delayed: EnumItem, Playing: EnumItem, Paused: EnumItem, Completed: EnumItem, Cancelled: EnumItem }
	RaycastFilterType: Enum & { Exclude: EnumItem, Include: EnumItem, Blacklist: EnumItem, Whitelist: EnumItem }
	RenderPriority: Enum & { First: EnumItem, Input: EnumItem, Camera: EnumItem, Character: EnumItem, Last: EnumItem }
	RotationOrder: Enum & { XYZ: EnumItem, XZY: EnumItem, YZX: EnumItem, YXZ: EnumItem, ZXY: EnumItem, ZYX: EnumItem }
	TextXAlignment: Enum & { Left: EnumItem, Right: EnumItem, Center: EnumItem }
	ApplyStrokeMode: Enum & { Contextual: EnumItem, Border: EnumItem }
	FillDirection: Enum & { Horizontal: EnumItem, Vertical: EnumItem }
	Font: Enum & { Legacy: EnumItem, Arial: EnumItem, ArialBold: EnumItem, SourceSans: EnumItem, SourceSansBold: EnumItem, Code: EnumItem, Gotham: EnumItem, GothamMedium: EnumItem, GothamBold: EnumItem, GothamBlack: EnumItem, RobotoMono: EnumItem }
	HorizontalAlignment: Enum & { Center: EnumItem, Left: EnumItem, Right: EnumItem }
	ScaleType: Enum & { Stretch: EnumItem, Fit: EnumItem }
	SortOrder: Enum & { Name: EnumItem, LayoutOrder: EnumItem }
	VerticalAlignment: Enum & { Center: EnumItem, Top: EnumItem, Bottom: EnumItem }
	KeyCode: Enum & { Unknown: EnumItem, Backspace: EnumItem, Tab: EnumItem, Return: EnumItem, Escape: EnumItem, Space: EnumItem, Quote: EnumItem, Comma: EnumItem, Minus: EnumItem, Period: EnumItem, Slash: EnumItem, Zero: EnumItem, One: EnumItem, Two: EnumItem, Three: EnumItem, Four: EnumItem, Five: EnumItem, Six: EnumItem, Seven: EnumItem, Eight: EnumItem, Nine: EnumItem, Semicolon: EnumItem, Equals: EnumItem, LeftBracket: EnumItem, BackSlash: EnumItem, RightBracket: EnumItem, Backquote: EnumItem, A: EnumItem, B: EnumItem, C: EnumItem, D: EnumItem, E: EnumItem, F: EnumItem, G: EnumItem, H: EnumItem, I: EnumItem, J: EnumItem, K: EnumItem, L: EnumItem, M: EnumItem, N: EnumItem, O: EnumItem, P: EnumItem, Q: EnumItem, R: EnumItem, S: EnumItem, T: EnumItem, U: EnumItem, V: EnumItem, W: EnumItem, X: EnumItem, Y: EnumItem, Z: EnumItem, Delete: EnumItem, KeypadZero: EnumItem, KeypadOne: EnumItem, KeypadTwo: EnumItem, KeypadThree: EnumItem, KeypadFour: EnumItem, KeypadFive: EnumItem, KeypadSix: EnumItem, KeypadSeven: EnumItem, KeypadEight: EnumItem, KeypadNine: EnumItem, KeypadMinus: EnumItem, KeypadPlus: EnumItem, KeypadEnter: EnumItem, Up: EnumItem, Down: EnumItem, Right: EnumItem, Left: EnumItem, Insert: EnumItem, Home: EnumItem, End: EnumItem, PageUp: EnumItem, PageDown: EnumItem, F1: EnumItem, F2: EnumItem, F3: EnumItem, F4: EnumItem, F5: EnumItem, F6: EnumItem, F7: EnumItem, F8: EnumItem, F9: EnumItem, F10: EnumItem, F11: EnumItem, F12: EnumItem, CapsLock: EnumItem, RightShift: EnumItem, LeftShift: EnumItem, RightControl: EnumItem, LeftControl: EnumItem, RightAlt: EnumItem, LeftAlt: EnumItem, ButtonX: EnumItem, ButtonY: EnumItem, ButtonA: EnumItem, ButtonB: EnumItem, ButtonR1: EnumItem, ButtonL1: EnumItem, ButtonR2: EnumItem, ButtonL2: EnumItem, ButtonR3: EnumItem, ButtonL3: EnumItem, ButtonStart: EnumItem, ButtonSelect: EnumItem, DPadLeft: EnumItem, DPadRight: EnumItem, DPadUp: EnumItem, DPadDown: EnumItem, Thumbstick1: EnumItem, Thumbstick2: EnumItem }
	Material: Enum & { Plastic: EnumItem, SmoothPlastic: EnumItem, Neon: EnumItem, Wood: EnumItem, WoodPlanks: EnumItem, Marble: EnumItem, Basalt: EnumItem, Slate: EnumItem, CrackedLava: EnumItem, Concrete: EnumItem, Limestone: EnumItem, Granite: EnumItem, Pavement: EnumItem, Brick: EnumItem, Pebble: EnumItem, Cobblestone: EnumItem, Rock: EnumItem, Sandstone: EnumItem, CorrodedMetal: EnumItem, DiamondPlate: EnumItem, Foil: EnumItem, Metal: EnumItem, Grass: EnumItem, LeafyGrass: EnumItem, Sand: EnumItem, Fabric: EnumItem, Snow: EnumItem, Mud: EnumItem, Ground: EnumItem, Asphalt: EnumItem, Salt: EnumItem, Ice: EnumItem, Glacier: EnumItem, Glass: EnumItem, ForceField: EnumItem, Air: EnumItem, Water: EnumItem, Cardboard: EnumItem, Carpet: EnumItem, CeramicTiles: EnumItem, ClayRoofTiles: EnumItem, RoofShingles: EnumItem, Leather: EnumItem, Plaster: EnumItem, Rubber: EnumItem }
	UserInputState: Enum & { Begin: EnumItem, Change: EnumItem, End: EnumItem, Cancel: EnumItem, None: EnumItem }
	UserInputType: Enum & { MouseButton1: EnumItem, MouseButton2: EnumItem, MouseButton3: EnumItem, MouseWheel: EnumItem, MouseMovement: EnumItem, Touch: EnumItem, Keyboard: EnumItem, Focus: EnumItem, Gamepad1: EnumItem, Gamepad2: EnumItem, TextInput: EnumItem, None: EnumItem }
	CameraType: Enum & { Fixed: EnumItem, Attach: EnumItem, Watch: EnumItem, Track: EnumItem, Follow: EnumItem, Custom: EnumItem, Scriptable: EnumItem, Orbital: EnumItem }
	OrientationAlignmentMode: Enum & { OneAttachment: EnumItem, TwoAttachment: EnumItem }
	SurfaceType: Enum & { Smooth: EnumItem, Glue: EnumItem, Weld: EnumItem, Studs: EnumItem, Inlet: EnumItem, Universal: EnumItem, SmoothNoOutlines: EnumItem }
	FormFactor: Enum & { Symmetric: EnumItem, Brick: EnumItem, Plate: EnumItem, Custom: EnumItem }
	FontSize: Enum & { Size8: EnumItem, Size9: EnumItem, Size10: EnumItem, Size11: EnumItem, Size12: EnumItem, Size14: EnumItem, Size18: EnumItem, Size24: EnumItem, Size36: EnumItem, Size48: EnumItem, Size28: EnumItem, Size32: EnumItem, Size42: EnumItem, Size60: EnumItem, Size96: EnumItem }
	TextYAlignment: Enum & { Top: EnumItem, Center: EnumItem, Bottom: EnumItem }
	ZIndexBehavior: Enum & { Global: EnumItem, Sibling: EnumItem }
	SizeConstraint: Enum & { RelativeXY: EnumItem, RelativeXX: EnumItem, RelativeYY: EnumItem }
	AutomaticSize: Enum & { None: EnumItem, X: EnumItem, Y: EnumItem, XY: EnumItem }
	BorderMode: Enum & { Outline: EnumItem, Middle: EnumItem, Inset: EnumItem }
	RollOffMode: Enum & { Inverse: EnumItem, Linear: EnumItem, LinearSquare: EnumItem, InverseTapered: EnumItem }
	MouseBehavior: Enum & { Default: EnumItem, LockCenter: EnumItem, LockCurrentPosition: EnumItem }
	--- Every enum.
	function GetEnums(self): { Enum }
end

declare extern type Enum with
	--- Its items.
	function GetEnumItems(self): { EnumItem }
	--- The item of that name.
	function FromName(self, name: string): EnumItem?
	--- The item with that value.
	function FromValue(self, value: number): EnumItem?
end

declare extern type EnumItem with
	--- Its name.
	name: string
	Name: string
	--- Its number.
	value: number
	Value: number
	--- The enum that it is in.
	enumType: Enum
	EnumType: Enum
	--- Whether its enum has that name.
	function isA(self, name: string): boolean
	function IsA(self, name: string): boolean
end

declare extern type RaycastParams with
	--- What `FilterType` applies to.
	FilterDescendantsInstances: { Instance }
	--- An `Enum.RaycastFilterType`; `Exclude` by default.
	FilterType: EnumItem
	--- These are never hit.
	ExcludeInstances: { Instance }?
	--- Only these are hit.
	IncludeInstances: { Instance }?
	--- Whether `collides` decides what is hit, and not `canQuery`.
	RespectCanCollide: boolean
	--- The ray passes what a part of this group would.
	CollisionGroup: string
	--- Either way, a ray passes through water.
	IgnoreWater: boolean
	--- Adds to `FilterDescendantsInstances`.
	function AddToFilter(self, instances: Instance | { Instance }): ()
end

declare extern type RaycastResult with
	--- What was hit.
	instance: Part
	Instance: Part
	--- Where.
	position: Vector3
	Position: Vector3
	--- The way that the surface faces there.
	normal: Vector3
	Normal: Vector3
	--- The `Enum.Material` nearest the one there.
	material: EnumItem
	Material: EnumItem
	--- How far from the origin.
	distance: number
	Distance: number
end

declare extern type InputObject with
	--- Which key or pad button.
	keyCode: EnumItem
	KeyCode: EnumItem
	--- What it came from.
	userInputType: EnumItem
	UserInputType: EnumItem
	--- Whether it began, changed or ended.
	userInputState: EnumItem
	UserInputState: EnumItem
	--- The pointer, and in Z the wheel's notches.
	position: Vector3
	Position: Vector3
	--- How far the pointer moved.
	delta: Vector3
	Delta: Vector3
end

declare extern type Ray with
	--- Where it starts.
	origin: Vector3
	Origin: Vector3
	--- Its way and its length.
	direction: Vector3
	Direction: Vector3
	--- The same, 1 long.
	unit: Ray
	Unit: Ray
	--- On it, however far along.
	function closestPoint(self, point: Vector3): Vector3
	function ClosestPoint(self, point: Vector3): Vector3
	--- To that.
	function distance(self, point: Vector3): number
	function Distance(self, point: Vector3): number
end

declare extern type PhysicalProperties with
	--- As a part's.
	density: number
	Density: number
	--- As a part's.
	friction: number
	Friction: number
	--- As a part's.
	elasticity: number
	Elasticity: number
	--- As it was given.
	frictionWeight: number
	FrictionWeight: number
	--- As it was given.
	elasticityWeight: number
	ElasticityWeight: number
end

declare extern type NumberSequence with
	--- In order.
	keypoints: { NumberSequenceKeypoint }
	Keypoints: { NumberSequenceKeypoint }
end

declare extern type NumberSequenceKeypoint with
	--- From 0 to 1.
	time: number
	Time: number
	--- The number then.
	value: number
	Value: number
	--- How far that may stray.
	envelope: number
	Envelope: number
end

--- Anything in the tree. `parent.Name` finds a child when no member has that name.
declare extern type Instance with
	--- What it is called. Starts as the class name.
	name: string
	Name: string
	--- The name of its class.
	className: string
	ClassName: string
	--- What it is inside. A part or model keeps its place in the world when this changes; an attachment keeps its `cframe`.
	parent: Instance?
	Parent: Instance?
	--- Makes a child.
	function add(self, className: string, properties: ({ [string]: any })?): any
	function Add(self, className: string, properties: ({ [string]: any })?): any
	--- Makes a child for each table of properties. If one is refused, none is made.
	function addAll(self, className: string, list: { { [string]: any } }): { any }
	function AddAll(self, className: string, list: { { [string]: any } }): { any }
	--- Copies it and its contents, except what a Script inside it made. References inside the copy point inside the copy. Without `parent` the copy is outside the tree.
	function clone(self, parent: Instance?): any
	function Clone(self, parent: Instance?): any
	--- Removes it and its contents for good. References to them become nil.
	function destroy(self): ()
	function Destroy(self): ()
	--- Destroys every child.
	function clearAllChildren(self): ()
	function ClearAllChildren(self): ()
	--- The first child of that name.
	function find(self, name: string): Instance?
	function Find(self, name: string): Instance?
	--- The first descendant of that name, in tree order.
	function findFirstDescendant(self, name: string): Instance?
	function FindFirstDescendant(self, name: string): Instance?
	--- Waits for a child of that name. Gives nil after `timeout` seconds.
	function waitForChild(self, name: string, timeout: number?): any
	function WaitForChild(self, name: string, timeout: number?): any
	--- Its children, in the order added.
	function children(self): { Instance }
	function Children(self): { Instance }
	--- Everything inside it in tree order, or only one class and its subclasses.
	function descendants(self, className: string?): { any }
	function Descendants(self, className: string?): { any }
	--- Its children of a class or its subclasses.
	function childrenOfClass(self, className: string): { any }
	function ChildrenOfClass(self, className: string): { any }
	--- Its first child of a class or its subclasses, or with `deep` its first such descendant.
	function firstChildOfClass(self, className: string, deep: boolean?): Instance?
	function FirstChildOfClass(self, className: string, deep: boolean?): Instance?
	--- The nearest ancestor of that name.
	function firstAncestor(self, name: string): Instance?
	function FirstAncestor(self, name: string): Instance?
	--- The nearest ancestor of a class or its subclasses.
	function firstAncestorOfClass(self, className: string): Instance?
	function FirstAncestorOfClass(self, className: string): Instance?
	--- Whether it is of that class or a subclass.
	function isA(self, className: string): boolean
	--- Like `isA`. It knows `BasePart` and `PVInstance`, and is false for a class that Skidpad lacks.
	function IsA(self, className: string): boolean
	--- Whether it is somewhere inside `ancestor`.
	function isDescendantOf(self, ancestor: Instance): boolean
	function IsDescendantOf(self, ancestor: Instance): boolean
	--- Whether `descendant` is somewhere inside it.
	function isAncestorOf(self, descendant: Instance): boolean
	function IsAncestorOf(self, descendant: Instance): boolean
	--- Its ancestors' names and its own, joined by dots.
	function getFullName(self): string
	function GetFullName(self): string
	--- Gives it a tag.
	function addTag(self, tag: string): ()
	function AddTag(self, tag: string): ()
	--- Takes a tag away.
	function removeTag(self, tag: string): ()
	function RemoveTag(self, tag: string): ()
	--- Whether it has the tag.
	function hasTag(self, tag: string): boolean
	function HasTag(self, tag: string): boolean
	--- Its tags, in the order added.
	function getTags(self): { string }
	function GetTags(self): { string }
	--- Its descendants with the tag, in tree order.
	function byTag(self, tag: string): { any }
	function ByTag(self, tag: string): { any }
	--- Stores a value under a name. Nil removes it.
	function setAttribute(self, name: string, value: any): ()
	function SetAttribute(self, name: string, value: any): ()
	--- The value stored under that name, or nil.
	function getAttribute(self, name: string): any
	function GetAttribute(self, name: string): any
	--- All of its attributes.
	function getAttributes(self): { [string]: any }
	function GetAttributes(self): { [string]: any }
	--- Fires when that attribute changes.
	function getAttributeChangedSignal(self, name: string): Signal<()>
	function GetAttributeChangedSignal(self, name: string): Signal<()>
	--- Fires when that property changes, by a write or by physics.
	function getPropertyChangedSignal(self, name: string): Signal<()>
	function GetPropertyChangedSignal(self, name: string): Signal<()>
	--- Starts moving properties to their goals. By default it takes 1 second, with `"quad"` easing and the direction `"out"`. A negative `repeats` is for ever.
	function tween(self, goals: { [string]: any }, options: { time: number?, easing: ("linear" | "sine" | "back" | "quad" | "quart" | "quint" | "bounce" | "elastic" | "exponential" | "circular" | "cubic" | "expo" | "circ")?, direction: ("in" | "out" | "inOut")?, repeats: number?, reverses: boolean?, delay: number? }?): Tween
	function Tween(self, goals: { [string]: any }, options: { time: number?, easing: ("linear" | "sine" | "back" | "quad" | "quart" | "quint" | "bounce" | "elastic" | "exponential" | "circular" | "cubic" | "expo" | "circ")?, direction: ("in" | "out" | "inOut")?, repeats: number?, reverses: boolean?, delay: number? }?): Tween
	--- The first part inside it along a ray, then the position, distance and normal of the hit. `range` is 100 by default. A part that holds `from` is not hit. `solidOnly`, or `respectCollides`, goes by `collides` and not by `canQuery`, and `collisionGroup` leaves out what that group passes through.
	function raycast(self, from: Vector3, direction: Vector3, range: number?, options: { exclude: { Instance }?, include: { Instance }?, solidOnly: boolean?, collisionGroup: string?, respectCollides: boolean? }?): (Part?, Vector3, number, Vector3)
	function Raycast(self, from: Vector3, direction: Vector3, range: number?, options: { exclude: { Instance }?, include: { Instance }?, solidOnly: boolean?, collisionGroup: string?, respectCollides: boolean? }?): (Part?, Vector3, number, Vector3)
	--- Like `raycast` for a moving ball. The distance is how far its centre went.
	function spherecast(self, from: Vector3, radius: number, direction: Vector3, range: number?, options: { exclude: { Instance }?, include: { Instance }?, solidOnly: boolean?, collisionGroup: string?, respectCollides: boolean? }?): (Part?, Vector3, number, Vector3)
	function Spherecast(self, from: Vector3, radius: number, direction: Vector3, range: number?, options: { exclude: { Instance }?, include: { Instance }?, solidOnly: boolean?, collisionGroup: string?, respectCollides: boolean? }?): (Part?, Vector3, number, Vector3)
	--- The parts inside it that overlap a box, oldest first.
	function partsInBox(self, frame: CFrame, size: Vector3, options: { exclude: { Instance }?, include: { Instance }?, solidOnly: boolean?, collisionGroup: string?, respectCollides: boolean? }?): { Part }
	function PartsInBox(self, frame: CFrame, size: Vector3, options: { exclude: { Instance }?, include: { Instance }?, solidOnly: boolean?, collisionGroup: string?, respectCollides: boolean? }?): { Part }
	--- The parts inside it that overlap a ball, oldest first.
	function partsInRadius(self, position: Vector3, radius: number, options: { exclude: { Instance }?, include: { Instance }?, solidOnly: boolean?, collisionGroup: string?, respectCollides: boolean? }?): { Part }
	function PartsInRadius(self, position: Vector3, radius: number, options: { exclude: { Instance }?, include: { Instance }?, solidOnly: boolean?, collisionGroup: string?, respectCollides: boolean? }?): { Part }
	--- A property was written with a new value. Motion from physics does not count.
	changed: Signal<string>
	Changed: Signal<any>
	--- It got a child.
	childAdded: Signal<Instance>
	ChildAdded: Signal<Instance>
	--- It lost a child.
	childRemoved: Signal<Instance>
	ChildRemoved: Signal<Instance>
	--- Something came inside it.
	descendantAdded: Signal<Instance>
	DescendantAdded: Signal<Instance>
	--- Something inside it is about to leave.
	descendantRemoving: Signal<Instance>
	DescendantRemoving: Signal<Instance>
	--- It or an ancestor, `moved`, got a new parent.
	ancestryChanged: Signal<(Instance, Instance?)>
	AncestryChanged: Signal<(Instance, Instance?)>
	--- An attribute was set, changed or removed.
	attributeChanged: Signal<string>
	AttributeChanged: Signal<string>
	--- It is about to be destroyed.
	destroying: Signal<Instance>
	Destroying: Signal<Instance>
	function GetChildren(self): { Instance }
	function GetDescendants(self, className: string?): { any }
	function FindFirstAncestor(self, name: string): Instance?
	--- It changes nothing.
	Archivable: any
	--- The first child, or descendant, of that name.
	function FindFirstChild(self, name: string, recursive: boolean?): any
	--- The first child of exactly that class.
	function FindFirstChildOfClass(self, className: string): any
	--- The first child, or descendant, for which `IsA` holds.
	function FindFirstChildWhichIsA(self, className: string, recursive: boolean?): any
	--- The nearest ancestor of exactly that class.
	function FindFirstAncestorOfClass(self, className: string): any
	--- The nearest ancestor for which `IsA` holds.
	function FindFirstAncestorWhichIsA(self, className: string): any
end

--- Groups instances and does nothing else.
declare extern type Folder extends Instance with
end

--- Holds a number.
declare extern type NumberValue extends Instance with
	--- The number.
	value: number
	Value: number
end

--- Holds a string.
declare extern type StringValue extends Instance with
	--- The string.
	value: string
	Value: string
end

--- Holds a boolean.
declare extern type BoolValue extends Instance with
	--- The boolean.
	value: boolean
	Value: boolean
end

--- Holds a vector.
declare extern type Vector3Value extends Instance with
	--- The vector.
	value: Vector3
	Value: Vector3
end

--- Holds a frame.
declare extern type CFrameValue extends Instance with
	--- The frame.
	value: CFrame
	Value: CFrame
end

--- Holds a colour.
declare extern type Color3Value extends Instance with
	--- The colour.
	value: Color
	Value: Color
end

--- Points at another instance.
declare extern type ObjectValue extends Instance with
	--- The instance.
	value: Instance?
	Value: Instance?
end

--- A signal that scripts can find in the tree.
declare extern type BindableEvent extends Instance with
	--- `fire` was called.
	event: Signal<...any>
	Event: Signal<...any>
	--- Fires `event` with those arguments.
	function fire(self, ...: any): ()
	function Fire(self, ...: any): ()
end

--- Something with a place in the world. Writing its pose teleports it, what is inside it and what is fastened to it, and keeps their velocities.
declare extern type Spatial extends Instance with
	--- Its pose relative to the nearest Spatial ancestor.
	cframe: CFrame
	Cframe: CFrame
	--- Its pose in the world.
	worldCframe: CFrame
	WorldCframe: CFrame
	--- Where its pivot is in the world.
	position: Vector3
	Position: Vector3
	--- How its pivot is turned in the world.
	rotation: Quat
	--- Its `rotation` in degrees, in the order XYZ.
	Rotation: Vector3
	--- Its pose in the world; for a model with a `primaryPart`, that part's.
	function getPivot(self): CFrame
	function GetPivot(self): CFrame
	--- Teleports it so that its pivot is at `frame`. Seated characters come along.
	function pivotTo(self, frame: CFrame): ()
	function PivotTo(self, frame: CFrame): ()
	CFrame: CFrame
	WorldCFrame: CFrame
	--- Its `rotation` in degrees, in the order YXZ.
	Orientation: Vector3
end

--- A group of parts that can be moved as one.
declare extern type Model extends Spatial with
	--- The part that the model's pivot, `position` and `rotation` follow.
	primaryPart: Part?
	PrimaryPart: Part?
	--- The scale that `ScaleTo` takes its contents to be at. Writing it resizes nothing.
	scaleFactor: number
	ScaleFactor: number
	--- The middle and size of the box around its parts, turned like its pivot.
	function getBoundingBox(self): (CFrame, Vector3)
	function GetBoundingBox(self): (CFrame, Vector3)
	function GetPrimaryPartCFrame(self): CFrame
	function SetPrimaryPartCFrame(self, frame: CFrame): ()
	--- The size from `getBoundingBox`.
	function GetExtentsSize(self): Vector3
	--- Its `scaleFactor`.
	function GetScale(self): number
	--- Resizes its parts and their layout about its pivot. Joints keep their numbers.
	function scaleTo(self, scale: number): ()
	function ScaleTo(self, scale: number): ()
end

--- A pose on a part, for joints and forces to act at.
declare extern type Attachment extends Spatial with
	CFrame: CFrame
	WorldPosition: Vector3
	--- The rotation of its `cframe` in degrees, in the order XYZ.
	Rotation: Vector3
	--- The position of its `cframe`.
	Position: Vector3
	--- The rotation of its `cframe`, in degrees.
	Orientation: Vector3
	--- The X axis of its `cframe`.
	Axis: Vector3
	--- Its X axis in the world.
	WorldAxis: Vector3
	--- Its `rotation` in degrees.
	WorldOrientation: Vector3
	--- It changes nothing.
	Visible: any
end

--- A solid shape. Unless anchored, it is a rigid body.
declare extern type Part extends Spatial with
	--- Its width, height and length in metres.
	size: Vector3
	--- Its `size`. A side below 0.001 is raised to that, so a spring may overshoot.
	Size: Vector3
	--- A cylinder lies along X, a ball is as wide as the smallest side, a wedge is tall at +Z, and a corner wedge peaks at +X, -Z.
	shape: "block" | "ball" | "cylinder" | "wedge" | "cornerWedge"
	Shape: EnumItem | string
	--- Its colour.
	color: Color
	Color: Color
	--- 0 is solid and 1 is invisible.
	transparency: number
	Transparency: number
	--- 0 is polished and 1 is matte.
	roughness: number
	Roughness: number
	--- 1 is bare metal, which mirrors the sky in its own colour.
	metallic: number
	Metallic: number
	--- How brightly it glows in its own colour. It lights nothing else.
	emission: number
	Emission: number
	--- Whether its faces get a grid once they are 8 m wide.
	grid: boolean
	Grid: boolean
	--- An anchored part is moved by scripts alone, and holds still whatever is welded to it.
	anchored: boolean
	Anchored: boolean
	--- Whether other parts bump into it. It has mass either way.
	collides: boolean
	Collides: boolean
	--- Whether it takes part in `touched` and `touchEnded`.
	canTouch: boolean
	CanTouch: boolean
	--- Whether rays and overlap queries find it.
	canQuery: boolean
	CanQuery: boolean
	--- The name of its CollisionGroup.
	collisionGroup: string
	CollisionGroup: string
	--- Tonnes in a cubic metre. Water is 1.
	density: number
	Density: number
	--- Its grip. Two frictions combine by their geometric mean.
	friction: number
	Friction: number
	--- The share of speed that a bounce keeps. The bouncier of two parts decides.
	elasticity: number
	Elasticity: number
	--- Whether it adds no mass to the parts that it is welded to.
	massless: boolean
	Massless: boolean
	--- Metres a second at its position. Writing it sets everything welded to it moving.
	velocity: Vector3
	Velocity: Vector3
	--- Radians a second about the world's axes.
	angularVelocity: Vector3
	AngularVelocity: Vector3
	--- The `id` of the player whose machine simulates it, or empty for the server.
	networkOwner: string
	NetworkOwner: string
	--- Moves its centre of mass by this many metres, in its own axes.
	centerOfMassOffset: Vector3
	CenterOfMassOffset: Vector3
	--- What it is made of, which sets how it grips and looks. It has the material's colour until `color` is changed.
	material: string
	--- The `Enum.Material` nearest its `material`. Neon sets `emission`.
	Material: string
	--- A PNG or JPEG file that is tiled over its faces. A `color` that has been changed tints it.
	texture: string
	Texture: string
	--- Metres across one tile of that.
	textureSize: number
	TextureSize: number
	--- In tonnes. Writing it sets `density`, and in `add` it comes after `size` and `shape`.
	mass: number
	--- The same as `getMass()`.
	Mass: number
	--- The mass of every part linked to it by welds and joints.
	assemblyMass: number
	AssemblyMass: number
	--- Where that mass is centred, in the world.
	assemblyCenterOfMass: Vector3
	AssemblyCenterOfMass: Vector3
	--- The share of its volume that is under water, from 0 to 1.
	submerged: number
	Submerged: number
	--- Its density times the volume of its shape, in tonnes.
	function getMass(self): number
	function GetMass(self): number
	--- Itself and every part linked to it by enabled welds and joints, nearest first.
	function getAssemblyParts(self): { Part }
	function GetAssemblyParts(self): { Part }
	--- Pushes it and what is welded to it, at their centre of mass.
	function applyImpulse(self, impulse: Vector3): ()
	function ApplyImpulse(self, impulse: Vector3): ()
	--- Pushes it at a point in the world.
	function applyImpulseAtPosition(self, impulse: Vector3, position: Vector3): ()
	function ApplyImpulseAtPosition(self, impulse: Vector3, position: Vector3): ()
	--- Twists it.
	function applyAngularImpulse(self, impulse: Vector3): ()
	function ApplyAngularImpulse(self, impulse: Vector3): ()
	--- The same as writing `velocity`.
	function setVelocity(self, velocity: Vector3): ()
	function SetVelocity(self, velocity: Vector3): ()
	--- The same as writing `angularVelocity`.
	function setAngularVelocity(self, angularVelocity: Vector3): ()
	function SetAngularVelocity(self, angularVelocity: Vector3): ()
	--- How fast a point that rides on it moves.
	function getVelocityAtPosition(self, position: Vector3): Vector3
	function GetVelocityAtPosition(self, position: Vector3): Vector3
	--- Its velocity and its spin in its own axes: through the world, or over another part, such as a ferry's deck.
	function getLocalMotion(self, over: Part?): (Vector3, Vector3)
	function GetLocalMotion(self, over: Part?): (Vector3, Vector3)
	--- Its material at a point on it, and what a Tyre's grip is multiplied by there.
	function surfaceAt(self, position: Vector3): (string, number)
	function SurfaceAt(self, position: Vector3): (string, number)
	--- Gives its assembly to a player, or to a character's, or with nil to the server, whoever sits in it.
	function setNetworkOwner(self, player: Instance?): ()
	function SetNetworkOwner(self, player: Instance?): ()
	--- Lets its seats decide again.
	function setNetworkOwnershipAuto(self): ()
	function SetNetworkOwnershipAuto(self): ()
	--- The player of `networkOwner`.
	function getNetworkOwner(self): Player?
	function GetNetworkOwner(self): Player?
	--- False, with the reason, when its assembly has an anchored part.
	function canSetNetworkOwnership(self): (boolean, string?)
	function CanSetNetworkOwnership(self): (boolean, string?)
	--- It began to touch another part. At least one of the two must be able to move.
	touched: Signal<Part>
	Touched: Signal<Part>
	--- It stopped touching another part.
	touchEnded: Signal<Part>
	TouchEnded: Signal<Part>
	CanCollide: boolean
	AssemblyLinearVelocity: Vector3
	AssemblyAngularVelocity: Vector3
	RotVelocity: Vector3
	function GetConnectedParts(self): { Part }
	--- Its `density`, `friction` and `elasticity`.
	CustomPhysicalProperties: PhysicalProperties?
	--- The same.
	CurrentPhysicalProperties: PhysicalProperties?
	--- The named colour nearest its `color`.
	BrickColor: BrickColor
	--- It changes nothing.
	TopSurface: any
	--- It changes nothing.
	BottomSurface: any
	--- It changes nothing.
	LeftSurface: any
	--- It changes nothing.
	RightSurface: any
	--- It changes nothing.
	FrontSurface: any
	--- It changes nothing.
	BackSurface: any
	--- It changes nothing.
	FormFactor: any
	--- It changes nothing.
	CastShadow: any
	--- It changes nothing.
	Locked: any
	--- It changes nothing.
	Reflectance: any
	--- It changes nothing.
	RootPriority: any
	--- It changes nothing.
	LocalTransparencyModifier: any
end

--- A part that looks like a glTF model, stretched to its `size`. It weighs and floats like its `shape`. Its `color`, `roughness` and `metallic` multiply the model's.
declare extern type MeshPart extends Part with
	--- A `.glb` or `.gltf` file, such as `"res://models/body.glb"`. Given to `add` without a `size`, it sets that.
	mesh: string
	Mesh: string
	--- `"box"` is its plain `shape`, and `"hull"` wraps the model. `"triangles"` is exact, but is a hull while loose.
	collision: "box" | "hull" | "triangles"
	Collision: "box" | "hull" | "triangles"
	--- The name of the one node of that file that it shows, or `"node#material"` for a piece of that. Empty shows all.
	node: string
	Node: string
	--- The size of the model in its file.
	meshSize: Vector3
	MeshSize: Vector3
	--- Where the middle of that box is in the file.
	meshCenter: Vector3
	MeshCenter: Vector3
	MeshId: string
	meshId: string
end

--- Players arrive on its top, facing its front.
declare extern type SpawnLocation extends Part with
	--- Whether players may arrive here.
	enabled: boolean
	Enabled: boolean
end

--- A part that a character sits on by walking into it. Jumping gets out.
declare extern type Seat extends Part with
	--- A disabled seat takes nobody, and puts out whoever is in it.
	disabled: boolean
	Disabled: boolean
	--- Whether its occupant's own keys cannot get them out.
	holdsOccupant: boolean
	HoldsOccupant: boolean
	--- Who sits in it.
	occupant: Humanoid?
	Occupant: Humanoid?
	--- Seats a character from any distance. Returns whether the seat took it.
	function sit(self, humanoid: Humanoid): boolean
	function Sit(self, humanoid: Humanoid): boolean
end

--- A seat that reads its driver's keys. Scripts turn its numbers into motion.
declare extern type VehicleSeat extends Seat with
	--- The top speed, in metres a second.
	maxSpeed: number
	MaxSpeed: number
	--- How hard the vehicle pushes.
	torque: number
	Torque: number
	--- How fast a boat turns, in radians a second.
	turnSpeed: number
	TurnSpeed: number
	--- The driver's input of this tick; 1 is forward. Scripts may write it on an empty seat.
	throttle: number
	Throttle: number
	--- The driver's input of this tick; 1 is right. Scripts may write it on an empty seat.
	steer: number
	Steer: number
	--- An input like `throttle`, from 0 to 1. `throttle` is this less `brake`, and writing it sets both.
	accelerator: number
	Accelerator: number
	--- An input from 0 to 1, which can be held together with `accelerator`.
	brake: number
	Brake: number
	--- An input from 0 to 1.
	handbrake: number
	Handbrake: number
	--- An input from 0 to 1, where 1 is pressed.
	clutch: number
	Clutch: number
	--- An input: 1 for as long as the driver asks for a higher gear, and -1 for a lower.
	shift: number
	Shift: number
	--- An input from -1 to 1, where 1 is right.
	rudder: number
	Rudder: number
	--- An input from 0 to 1 that stays where it is put, like a plane's throttle. `shift` moves it.
	lever: number
	Lever: number
	--- An input that asks the controller to put the vehicle upright.
	recover: boolean
	Recover: boolean
	--- Whether jumping gets out. Where it does not, a fresh press of use does.
	jumpExits: boolean
	JumpExits: boolean
	--- Whether a script is driving. The seat then counts as driven, its steering is analog, and an occupant only rides.
	autopilot: boolean
	Autopilot: boolean
	--- Whether `steer` comes from a stick, a wheel or an autopilot, and not from keys or a bot.
	steerIsAnalog: boolean
	SteerIsAnalog: boolean
	ThrottleFloat: number
	SteerFloat: number
	--- It changes nothing.
	HeadsUpDisplay: any
end

--- Lets the parts whose `collisionGroup` is its name pass through other groups.
declare extern type CollisionGroup extends Instance with
	--- Group names separated by commas. It is enough for one of two groups to name the other.
	ignores: string
	Ignores: string
end

--- Makes two parts one rigid body, at the offset that they have when it starts.
declare extern type WeldConstraint extends Instance with
	--- One of the parts.
	part0: Part?
	Part0: Part?
	--- The other part.
	part1: Part?
	Part1: Part?
	--- Turn it off to move one part without the other.
	enabled: boolean
	Enabled: boolean
end

--- A joint between the parts that hold two attachments.
declare extern type Constraint extends Instance with
	--- Where it holds the first part.
	attachment0: Attachment?
	Attachment0: Attachment?
	--- Where it holds the second part.
	attachment1: Attachment?
	Attachment1: Attachment?
	--- Whether it acts.
	enabled: boolean
	Enabled: boolean
	--- Whether the two sides still bump into each other.
	collideConnected: boolean
	CollideConnected: boolean
	--- Whether a rope, rod or spring is drawn.
	visible: boolean
	Visible: boolean
	--- Whether it is enabled, in the world, and joins two bodies of which one can move.
	active: boolean
	Active: boolean
	--- It changes nothing.
	Color: any
	--- It changes nothing.
	Thickness: any
	--- It changes nothing.
	Radius: any
end

--- A wheel on a spring, driven and steered. `attachment0` is in the chassis at the wheel's middle, with X along the axle and Y up. `attachment1` is in the wheel.
declare extern type WheelConstraint extends Constraint with
	--- The spin that the motor aims for, in radians a second about +X.
	angularVelocity: number
	AngularVelocity: number
	--- The most torque that the motor gives, in tonne-metres² a second². 0 rolls freely.
	motorMaxTorque: number
	MotorMaxTorque: number
	--- Whether `steerAngle` turns it.
	steeringEnabled: boolean
	SteeringEnabled: boolean
	--- Degrees about Y. Positive turns left.
	steerAngle: number
	SteerAngle: number
	--- How fast it steers, in degrees a second.
	steerSpeed: number
	SteerSpeed: number
	--- The spring's hertz under the wheel's share of the sprung mass. It sags gravity / (2πf)².
	suspensionFrequency: number
	SuspensionFrequency: number
	--- The spring's damping ratio. 1 stops a bounce fastest.
	suspensionDamping: number
	SuspensionDamping: number
	--- How far along Y the wheel can drop, in metres.
	lowerLimit: number
	LowerLimit: number
	--- How far along Y the wheel can rise, in metres.
	upperLimit: number
	UpperLimit: number
	--- With a Tyre: a plain torque about +X, in tonne-metres² a second². The chassis takes the reaction.
	driveTorque: number
	DriveTorque: number
	--- With a Tyre: the most torque with which the brake resists spin, in the same unit.
	brakeTorque: number
	BrakeTorque: number
	--- With a Tyre: whether the brake is eased to keep the tyre near its peak.
	antiLock: boolean
	AntiLock: boolean
	--- With a Tyre: a bar to the wheel opposite, as a multiple of the roll stiffness that their springs give.
	antiRoll: number
	AntiRoll: number
	--- With a Tyre: the damping while the spring extends, as a multiple of `suspensionDamping`.
	reboundRatio: number
	ReboundRatio: number
	--- Its travel along Y. Positive is compressed.
	currentPosition: number
	CurrentPosition: number
	--- Its spin against the chassis, in radians a second.
	currentAngularVelocity: number
	CurrentAngularVelocity: number
	--- How far it has steered, in degrees.
	currentSteerAngle: number
	CurrentSteerAngle: number
	--- Whether the wheel touches anything.
	grounded: boolean
	Grounded: boolean
	--- The part that it presses on hardest.
	ground: Part?
	Ground: Part?
	--- The force with which it presses on what it touches, in tonnes times metres a second squared.
	load: number
	Load: number
	--- How fast the tyre slides over what it touches, in metres a second.
	slip: number
	Slip: number
end

--- Lets `attachment1` turn about `attachment0`'s X axis.
declare extern type HingeConstraint extends Constraint with
	--- A motor keeps a speed, and a servo goes to an angle.
	actuatorType: "none" | "motor" | "servo"
	ActuatorType: EnumItem | string
	--- The motor's speed, in radians a second.
	angularVelocity: number
	AngularVelocity: number
	--- The most torque that the motor gives.
	motorMaxTorque: number
	MotorMaxTorque: number
	--- The servo's goal, in degrees. Without limits it goes the short way round.
	targetAngle: number
	TargetAngle: number
	--- The servo's top speed, in radians a second.
	angularSpeed: number
	AngularSpeed: number
	--- The most torque that the servo gives.
	servoMaxTorque: number
	ServoMaxTorque: number
	--- Whether it stops at `lowerAngle` and `upperAngle`.
	limitsEnabled: boolean
	LimitsEnabled: boolean
	--- In degrees.
	lowerAngle: number
	LowerAngle: number
	--- In degrees.
	upperAngle: number
	UpperAngle: number
	--- Its angle in degrees, from -180 to 180.
	currentAngle: number
	CurrentAngle: number
	--- It changes nothing.
	MotorMaxAcceleration: any
	--- It changes nothing.
	AngularResponsiveness: any
	--- It changes nothing.
	Restitution: any
end

--- Lets `attachment1` slide along `attachment0`'s X axis, without turning.
declare extern type PrismaticConstraint extends Constraint with
	--- A motor keeps a speed, and a servo goes to a position.
	actuatorType: "none" | "motor" | "servo"
	ActuatorType: EnumItem | string
	--- The motor's speed, in metres a second.
	velocity: number
	Velocity: number
	--- The most force that the motor gives.
	motorMaxForce: number
	MotorMaxForce: number
	--- The servo's goal, in metres.
	targetPosition: number
	TargetPosition: number
	--- The servo's top speed, in metres a second.
	speed: number
	Speed: number
	--- The most force that the servo gives.
	servoMaxForce: number
	ServoMaxForce: number
	--- Whether it stops at `lowerLimit` and `upperLimit`.
	limitsEnabled: boolean
	LimitsEnabled: boolean
	--- In metres.
	lowerLimit: number
	LowerLimit: number
	--- In metres.
	upperLimit: number
	UpperLimit: number
	--- How far along the axis it is.
	currentPosition: number
	CurrentPosition: number
	--- It changes nothing.
	MotorMaxAcceleration: any
	--- It changes nothing.
	LinearResponsiveness: any
	--- It changes nothing.
	Restitution: any
end

--- Holds two attachments at one point, free to turn.
declare extern type BallSocketConstraint extends Constraint with
	--- Whether the two X axes stay within `upperAngle` of each other.
	limitsEnabled: boolean
	LimitsEnabled: boolean
	--- In degrees.
	upperAngle: number
	UpperAngle: number
	--- Whether the twist about X stays between the two twist angles.
	twistLimitsEnabled: boolean
	TwistLimitsEnabled: boolean
	--- In degrees.
	twistLowerAngle: number
	TwistLowerAngle: number
	--- In degrees.
	twistUpperAngle: number
	TwistUpperAngle: number
end

--- Keeps two attachments no further apart than its length.
declare extern type RopeConstraint extends Constraint with
	--- In metres.
	length: number
	Length: number
	--- The share of their speed with which its ends are thrown back when it snaps taut.
	restitution: number
	Restitution: number
	--- Whether a winch moves `length` towards `winchTarget`.
	winchEnabled: boolean
	WinchEnabled: boolean
	--- In metres.
	winchTarget: number
	WinchTarget: number
	--- In metres a second.
	winchSpeed: number
	WinchSpeed: number
	--- The pull at which it stalls while reeling in, in tonnes times metres a second squared.
	winchForce: number
	WinchForce: number
	--- How far apart they are.
	currentDistance: number
	CurrentDistance: number
end

--- Keeps two attachments exactly its length apart.
declare extern type RodConstraint extends Constraint with
	--- In metres.
	length: number
	Length: number
	--- How far apart they are.
	currentDistance: number
	CurrentDistance: number
end

--- Pushes and pulls two attachments towards its free length.
declare extern type SpringConstraint extends Constraint with
	--- The length at which it gives no force, in metres.
	freeLength: number
	FreeLength: number
	--- Force for each metre of stretch.
	stiffness: number
	Stiffness: number
	--- Force for each metre a second of stretching.
	damping: number
	Damping: number
	--- Whether it stops at `minLength` and `maxLength`.
	limitsEnabled: boolean
	LimitsEnabled: boolean
	--- In metres.
	minLength: number
	MinLength: number
	--- In metres.
	maxLength: number
	MaxLength: number
	--- How long it is.
	currentLength: number
	CurrentLength: number
	--- It changes nothing.
	Coils: any
	--- It changes nothing.
	MaxForce: any
end

--- Makes the WheelConstraint that it is in grip by slip, and not by plain friction.
declare extern type Tyre extends Instance with
	--- The most side force, as a multiple of the load. Whatever the ground, it counts as no more than 8.
	grip: number
	Grip: number
	--- The most driving or braking force, as a multiple of the most side force.
	forwardGrip: number
	ForwardGrip: number
	--- Degrees of slip at which the side force is greatest.
	peakSlipAngle: number
	PeakSlipAngle: number
	--- The same for spinning and locking, as a share of the speed over the ground.
	peakSlipRatio: number
	PeakSlipRatio: number
	--- The share of its grip that is left in a full slide.
	slideGrip: number
	SlideGrip: number
	--- The share of its grip that it loses under twice the mean load of its vehicle's wheels at rest. A light wheel gains likewise. It never loses more than half.
	loadSensitivity: number
	LoadSensitivity: number
	--- How far it rolls while its force builds, in radii of the wheel.
	relaxation: number
	Relaxation: number
	--- Side force as a multiple of the load, for each radian that it leans to the ground.
	camberStiffness: number
	CamberStiffness: number
	--- Drag, as a share of the load.
	rollingResistance: number
	RollingResistance: number
	--- Degrees between where it points and where it goes. Positive pulls to its left.
	slipAngle: number
	SlipAngle: number
	--- How much faster its tread moves than the ground, as a share of the ground's speed. It is -1 when locked.
	slipRatio: number
	SlipRatio: number
	--- `peakSlipAngle` on the ground that it is on. Loose ground raises it.
	bestSlipAngle: number
	BestSlipAngle: number
	--- Both slips together, as a multiple of those at its peak. Past 1 it slides.
	gripUsed: number
	GripUsed: number
	--- What the ground does to it, load included, in tonnes times metres a second squared and the world's axes.
	force: Vector3
	Force: Vector3
	--- Where it meets the ground, in the world. In the air, it is the bottom of the wheel.
	contactPosition: Vector3
	ContactPosition: Vector3
	--- How the ground twists it about its steering axis, in tonne-metres² a second². Positive is to the left.
	aligningTorque: number
	AligningTorque: number
	--- The material that it is on. It is nil in the air.
	material: string?
	Material: string?
end

--- An engine, a gearbox and differentials. It drives the wheels with Tyres in the Model that it is in. Its torques are in tonne-metres² a second², so 0.25 is 250 N·m.
declare extern type Drivetrain extends Instance with
	--- The engine's greatest torque.
	maxTorque: number
	MaxTorque: number
	--- Shares of that torque, evenly spaced from no revs to `maxRpm`.
	torqueCurve: { number }
	TorqueCurve: { number }
	--- Revolutions a minute that it never falls below. At 0 it is an electric motor, which needs no clutch.
	idleRpm: number
	IdleRpm: number
	--- Revolutions a minute at which the limiter holds it.
	maxRpm: number
	MaxRpm: number
	--- In tonne-metres². More makes it slower to rev.
	engineInertia: number
	EngineInertia: number
	--- Its drag at `maxRpm` with the throttle closed, as a share of `maxTorque`.
	engineBraking: number
	EngineBraking: number
	--- The share of the engine's torque that reaches the wheels.
	efficiency: number
	Efficiency: number
	--- Turns of the engine for each of the gearbox's, in each forward gear.
	gears: { number }
	Gears: { number }
	--- The same for reverse.
	reverseRatio: number
	ReverseRatio: number
	--- Turns of the gearbox for each of the wheels'.
	finalDrive: number
	FinalDrive: number
	--- Whether it shifts among the forward gears by itself.
	automatic: boolean
	Automatic: boolean
	--- Seconds without drive in each shift.
	shiftTime: number
	ShiftTime: number
	--- The share of the torque that goes to the wheels ahead of the middle. 0 is rear drive.
	frontShare: number
	FrontShare: number
	--- The front differential, as a share: 0 is open, 1 is locked, and between is limited slip.
	frontLock: number
	FrontLock: number
	--- The same for the rear one.
	rearLock: number
	RearLock: number
	--- The same for the one between the front and the rear.
	centerLock: number
	CenterLock: number
	--- Whether it eases the throttle to keep the driven tyres near their peak.
	tractionControl: boolean
	TractionControl: boolean
	--- How far the throttle is open, from 0 to 1.
	throttle: number
	Throttle: number
	--- How far the clutch is pressed, from 0 to 1. Pulling away needs none.
	clutch: number
	Clutch: number
	--- A place in `gears`, 0 for neutral or -1 for reverse. Past the last gear it is the last.
	gear: number
	Gear: number
	--- The engine's revolutions a minute.
	rpm: number
	Rpm: number
	--- The torque that the engine gives now. It is negative while it brakes.
	currentTorque: number
	CurrentTorque: number
	--- It went into another gear.
	shifted: Signal<number>
	Shifted: Signal<number>
end

--- Acts on the part that holds `attachment0`, on every step.
declare extern type Force extends Instance with
	--- Where it acts.
	attachment0: Attachment?
	Attachment0: Attachment?
	--- Only lends its axes, to `relativeTo`.
	attachment1: Attachment?
	Attachment1: Attachment?
	--- Whether it acts.
	enabled: boolean
	Enabled: boolean
	--- Whether it is enabled, in the world, and on a part that can move.
	active: boolean
	Active: boolean
	--- The force, or for a Torque the torque, that it gives now, in the world's axes.
	currentForce: Vector3
	CurrentForce: Vector3
	--- It changes nothing.
	Visible: any
	--- It changes nothing.
	ReactionTorqueEnabled: any
end

--- A steady push.
declare extern type VectorForce extends Force with
	--- In tonnes times metres a second squared.
	force: Vector3
	Force: Vector3
	--- Whose axes `force` is in.
	relativeTo: "attachment0" | "attachment1" | "world"
	RelativeTo: EnumItem | string
	--- Pushes at the centre of mass of the part and what is welded to it, and so does not turn them.
	applyAtCenterOfMass: boolean
	ApplyAtCenterOfMass: boolean
end

--- A steady twist.
declare extern type Torque extends Force with
	--- About each axis.
	torque: Vector3
	Torque: Vector3
	--- Whose axes `torque` is in.
	relativeTo: "attachment0" | "attachment1" | "world"
	RelativeTo: EnumItem | string
end

--- A flat surface in the air, such as a wing, sail or keel. Its normal is the attachment's Y.
declare extern type AeroForce extends Force with
	--- In square metres.
	area: number
	Area: number
	--- Lift for each radian of angle of attack.
	liftCoefficient: number
	LiftCoefficient: number
	--- Degrees of angle of attack past which lift fades. It is gone at twice this.
	stallAngle: number
	StallAngle: number
	--- Drag against any motion.
	dragCoefficient: number
	DragCoefficient: number
	--- Drag against motion along the normal.
	faceDrag: number
	FaceDrag: number
	--- In kg/m³, so water's is 1000.
	airDensity: number
	AirDensity: number
	--- A wing's span squared over its area. The smaller it is, the more drag its lift costs. At 0 lift is free.
	aspectRatio: number
	AspectRatio: number
	--- The degrees at which the air meets it, positive from below.
	angleOfAttack: number
	AngleOfAttack: number
	--- Whether it is past its `stallAngle`, in air that moves at 1 m/s or more.
	stalled: boolean
	Stalled: boolean
end

--- A box of water. Its top is the surface.
declare extern type Water extends Spatial with
	--- Its width, depth and length in metres.
	size: Vector3
	Size: Vector3
	--- Tonnes in a cubic metre.
	density: number
	Density: number
	--- Its velocity, in the world's axes.
	current: Vector3
	Current: Vector3
	--- Its colour.
	color: Color
	Color: Color
	--- Metres from crest to trough, of the larger waves. At most a quarter of `waveLength`, and 1.4 times the water's depth, counts.
	waveHeight: number
	WaveHeight: number
	--- Metres from crest to crest.
	waveLength: number
	WaveLength: number
	--- The way that the waves travel, in the world's axes.
	waveDirection: Vector3
	WaveDirection: Vector3
	--- The world's Y of the surface over or under that point, now.
	function heightAt(self, position: Vector3): number
	function HeightAt(self, position: Vector3): number
end

--- A spring on the driver's steering, when it is inside a VehicleSeat. Several add up. Positions and forces count to 10000.
declare extern type SpringEffect extends Instance with
	--- Where it pulls to, along `direction`.
	center: number
	Center: number
	--- Its force at a distance of 10000 on the positive side. A negative one pushes away.
	positiveCoefficient: number
	PositiveCoefficient: number
	--- The same for the negative side.
	negativeCoefficient: number
	NegativeCoefficient: number
	--- The most force on the positive side.
	positiveSaturation: number
	PositiveSaturation: number
	--- The most force on the negative side.
	negativeSaturation: number
	NegativeSaturation: number
	--- How far to each side of `center` there is no force.
	deadband: number
	Deadband: number
	--- Scales the whole force.
	gain: number
	Gain: number
	--- Degrees from +X, which is right, towards +Y, which is back.
	direction: number
	Direction: number
	--- Seconds that it acts for, from when a driver first feels it. Writing another value starts them again.
	duration: number
	Duration: number
	--- Whether it gives any force.
	enabled: boolean
	Enabled: boolean
	--- The force's x and y, with the wheel or stick at that position.
	function forceAt(self, x: number, y: number?): (number, number)
	function ForceAt(self, x: number, y: number?): (number, number)
	--- Writes both coefficients, and reads the positive one.
	stiffness: number
	Stiffness: number
end

--- The sky and the sun. The newest one in the world counts.
declare extern type Lighting extends Instance with
	--- Hours. The sun rises over +X at 6 and sets at 18.
	timeOfDay: number
	TimeOfDay: number
	--- Multiplies the light of the sun and the moon.
	brightness: number
	Brightness: number
	--- The share of the sky that has clouds.
	clouds: number
	Clouds: number
	--- Half of the view is lost to fog over this many metres.
	fogDistance: number
	FogDistance: number
	--- Tints the fog, which is otherwise the colour of the horizon.
	fogColor: Color
	FogColor: Color
	ClockTime: number
end

--- Shines from the part or attachment that it is in. It casts no shadows.
declare extern type Light extends Instance with
	--- Whether it shines.
	enabled: boolean
	Enabled: boolean
	--- Its colour.
	color: Color
	Color: Color
	--- At 1 it is as bright as the sun, a quarter of its range away.
	brightness: number
	Brightness: number
	--- How far it reaches, in metres.
	range: number
	Range: number
	--- It changes nothing.
	Shadows: any
end

--- A light that shines all around.
declare extern type PointLight extends Light with
end

--- A light that shines out of its holder's front.
declare extern type SpotLight extends Light with
	--- The width of its beam, in degrees.
	beamAngle: number
	BeamAngle: number
	Angle: number
	--- It changes nothing.
	Face: any
end

--- A player's body, 1.8 m tall, with its position at its feet. Parts inside it ride along and have no physics; `touched` and queries report the one called Torso.
declare extern type Character extends Spatial with
	--- Its Humanoid.
	humanoid: Humanoid
	Humanoid: Humanoid
	--- Metres a second. Write it to throw the character.
	velocity: Vector3
	Velocity: Vector3
	--- Its Torso, which is also its `HumanoidRootPart`.
	PrimaryPart: Part?
end

--- How a character moves, and its health.
declare extern type Humanoid extends Instance with
	--- Metres a second.
	walkSpeed: number
	WalkSpeed: number
	--- The upward speed of a jump, in metres a second.
	jumpPower: number
	JumpPower: number
	--- The tallest step that it walks up, in metres.
	stepHeight: number
	StepHeight: number
	--- It dies at 0 or below.
	health: number
	--- Its `health`, and never under 0.
	Health: number
	--- `health` is brought down to this each tick.
	maxHealth: number
	MaxHealth: number
	--- Whether it is in a seat. Write false to get it out.
	sit: boolean
	Sit: boolean
	--- It sat down or got out.
	seated: Signal<boolean>
	Seated: Signal<(boolean, Seat?)>
	--- The same, with the seat.
	seatedIn: Signal<(boolean, Seat?)>
	SeatedIn: Signal<(boolean, Seat?)>
	--- Its health ran out, or it fell off the world.
	died: Signal<()>
	Died: Signal<()>
	--- The same.
	RootPart: Part?
	--- The seat that it is in.
	SeatPart: Seat?
	--- Lowers `health`, as far as 0.
	function takeDamage(self, amount: number): ()
	function TakeDamage(self, amount: number): ()
end

--- A person, or a bot that a script steers.
declare extern type Player extends Instance with
	--- Tells it from every other player of this run.
	id: string
	Id: string
	--- Its body, if it has one.
	character: Character?
	Character: Character?
	--- Gives it a new character, with its feet at `position` or on a SpawnLocation.
	function spawn(self, position: Vector3?): ()
	function Spawn(self, position: Vector3?): ()
	--- Removes it from the place.
	function kick(self, message: string?): ()
	function Kick(self, message: string?): ()
	--- Holds a bot's inputs until the next call; a missing one is 0 or false. `forward` and `right` count from -1 to 1, and on foot they are relative to the way that the bot faces. Those after `use` go to a VehicleSeat, whose `lever` stays where it is unless one is given.
	function setInput(self, input: { forward: number?, right: number?, jump: boolean?, use: boolean?, accelerator: number?, brake: number?, handbrake: number?, clutch: number?, shift: number?, rudder: number?, lever: number?, recover: boolean? }): ()
	function SetInput(self, input: { forward: number?, right: number?, jump: boolean?, use: boolean?, accelerator: number?, brake: number?, handbrake: number?, clutch: number?, shift: number?, rudder: number?, lever: number?, recover: boolean? }): ()
	--- It got a new character, just after `players.spawned`.
	characterAdded: Signal<Character>
	CharacterAdded: Signal<Character>
	function LoadCharacter(self, position: Vector3?): ()
	--- Its `id` as a number.
	UserId: number
	--- Its `name`.
	DisplayName: string
end

--- `game.players`: everyone in the place.
declare extern type Players extends Instance with
	--- Whether people get a character on joining, and everyone gets a new one after dying.
	autoSpawn: boolean
	AutoSpawn: boolean
	--- Seconds from dying to the new character.
	respawnTime: number
	RespawnTime: number
	--- The players, in the order that they joined.
	function list(self): { Player }
	function List(self): { Player }
	--- The person at this window; nil without one.
	function me(self): Player?
	function Me(self): Player?
	--- Whose character that is.
	function playerOf(self, character: Instance?): Player?
	function PlayerOf(self, character: Instance?): Player?
	--- Adds a bot, already spawned.
	function addBot(self, name: string?): Player
	function AddBot(self, name: string?): Player
	--- A player arrived.
	joined: Signal<Player>
	Joined: Signal<Player>
	--- A player is about to go.
	leaving: Signal<Player>
	Leaving: Signal<Player>
	--- A player got a new character.
	spawned: Signal<Player>
	Spawned: Signal<Player>
	function GetPlayers(self): { Player }
	function GetPlayerFromCharacter(self, character: Instance?): Player?
	PlayerAdded: Signal<Player>
	PlayerRemoving: Signal<Player>
	CharacterAutoLoads: boolean
	--- The person at the window, or on the server nil.
	LocalPlayer: Player?
end

--- Offers an action to characters near the part, attachment or model that it is in.
declare extern type ProximityPrompt extends Instance with
	--- Whether it is offered.
	enabled: boolean
	Enabled: boolean
	--- What it says.
	actionText: string
	ActionText: string
	--- Names of keys, separated by commas. A pad's or a bot's `use` always counts.
	keys: string
	Keys: string
	--- Metres from the middle of a character.
	range: number
	Range: number
	--- A character used it. Only the nearest prompt fires.
	triggered: Signal<Character>
	Triggered: Signal<Player>
	--- The same, with the player.
	triggeredBy: Signal<Player>
	TriggeredBy: Signal<Player>
	MaxActivationDistance: number
	maxActivationDistance: number
end

--- `camera`, in client scripts.
declare extern type Camera extends Instance with
	--- In `"scriptable"` it stays where `cframe` puts it.
	mode: "thirdPerson" | "firstPerson" | "scriptable"
	Mode: "thirdPerson" | "firstPerson" | "scriptable"
	--- Where it is. A write lasts only in the scriptable mode.
	cframe: CFrame
	Cframe: CFrame
	--- The height of the view, in degrees. Driving fast widens it, except in the scriptable mode.
	fov: number
	Fov: number
	--- Metres from its subject. At 0 it suits the character or vehicle.
	distance: number
	Distance: number
	--- Whether the speed and the hint of the keys are shown.
	showsReadouts: boolean
	ShowsReadouts: boolean
	--- The size of the picture, in points.
	viewportSize: Vector2
	ViewportSize: Vector2
	--- What it follows in place of the player's character.
	subject: Spatial?
	Subject: Spatial?
	--- The origin and unit direction of the ray through a point of the screen.
	function screenToRay(self, x: number, y: number): (Vector3, Vector3)
	function ScreenToRay(self, x: number, y: number): (Vector3, Vector3)
	--- The screen's x and y of a point, with its depth as z, and whether it is on the screen.
	function worldToScreen(self, point: Vector3): (Vector3, boolean)
	function WorldToScreen(self, point: Vector3): (Vector3, boolean)
	--- Jolts the view, which settles within a second. 1 is a heavy crash.
	function shake(self, amount: number): ()
	function Shake(self, amount: number): ()
	--- `shake` was called.
	shaken: Signal<number>
	Shaken: Signal<number>
	CFrame: CFrame
	FieldOfView: number
	CoordinateFrame: CFrame
	--- `Scriptable` and `Fixed` are the scriptable `mode`.
	CameraType: "fixed" | "attach" | "watch" | "track" | "follow" | "custom" | "scriptable" | "orbital"
	--- Its `subject`. A Humanoid stands for its character.
	CameraSubject: Instance?
end

--- `input`, in client scripts. The screen is measured in points from its top left.
declare extern type UserInput extends Instance with
	--- The pointer, from the left.
	mouseX: number
	MouseX: number
	--- The pointer, from the top.
	mouseY: number
	MouseY: number
	--- The width of the picture.
	screenWidth: number
	ScreenWidth: number
	--- Its height.
	screenHeight: number
	ScreenHeight: number
	--- The button or TextBox that the arrows or a pad have reached. Write it to open a menu on its first button.
	selected: GuiObject?
	Selected: GuiObject?
	--- Whether the player is asking for that, by key or pad.
	function down(self, action: "forward" | "back" | "left" | "right" | "jump" | "use"): boolean
	function Down(self, action: "forward" | "back" | "left" | "right" | "jump" | "use"): boolean
	--- Whether a key is held.
	function isKeyDown(self, key: "a" | "b" | "c" | "d" | "e" | "f" | "g" | "h" | "i" | "j" | "k" | "l" | "m" | "n" | "o" | "p" | "q" | "r" | "s" | "t" | "u" | "v" | "w" | "x" | "y" | "z" | "0" | "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "up" | "down" | "left" | "right" | "space" | "enter" | "escape" | "backspace" | "shift" | "control" | "alt" | "comma" | "period" | "minus" | "buttonA" | "buttonB" | "buttonX" | "buttonY" | "buttonL1" | "buttonR1" | "buttonSelect" | "buttonStart" | "dpadUp" | "dpadDown" | "dpadLeft" | "dpadRight" | "stickUp" | "stickDown" | "stickLeft" | "stickRight"): boolean
	function IsKeyDown(self, key: "a" | "b" | "c" | "d" | "e" | "f" | "g" | "h" | "i" | "j" | "k" | "l" | "m" | "n" | "o" | "p" | "q" | "r" | "s" | "t" | "u" | "v" | "w" | "x" | "y" | "z" | "0" | "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "up" | "down" | "left" | "right" | "space" | "enter" | "escape" | "backspace" | "shift" | "control" | "alt" | "comma" | "period" | "minus" | "buttonA" | "buttonB" | "buttonX" | "buttonY" | "buttonL1" | "buttonR1" | "buttonSelect" | "buttonStart" | "dpadUp" | "dpadDown" | "dpadLeft" | "dpadRight" | "stickUp" | "stickDown" | "stickLeft" | "stickRight"): boolean
	--- 1 is the left button, 2 the right and 3 the middle.
	function isMouseButtonPressed(self, button: number): boolean
	function IsMouseButtonPressed(self, button: number): boolean
	--- A key, or `"mouse1"` to `"mouse3"`, went down.
	inputBegan: Signal<(string, boolean)>
	InputBegan: Signal<(string, boolean)>
	--- The `"mouse"` or its `"wheel"` moved.
	inputChanged: Signal<(string, Vector2)>
	InputChanged: Signal<(string, Vector2)>
	--- A key or button came up.
	inputEnded: Signal<(string, boolean)>
	InputEnded: Signal<(string, boolean)>
end

--- Covers the screen and shows the frames, labels and buttons in it, from anywhere under `game`. Inside a Player, only that player sees it.
declare extern type ScreenGui extends Instance with
	--- Whether it shows.
	enabled: boolean
	Enabled: boolean
	--- A higher one is drawn over a lower.
	displayOrder: number
	DisplayOrder: number
	--- It changes nothing.
	ResetOnSpawn: any
	--- It changes nothing.
	IgnoreGuiInset: any
	--- It changes nothing.
	ZIndexBehavior: any
end

--- A box on the screen, placed within its parent's.
declare extern type GuiObject extends Instance with
	--- Where its anchor point is.
	position: UDim2
	Position: UDim2
	--- Its size.
	size: UDim2
	Size: UDim2
	--- The point of it that `position` places, from 0, 0 at its top left to 1, 1.
	anchorPoint: Vector2
	AnchorPoint: Vector2
	--- Its fill.
	backgroundColor: Color
	BackgroundColor: Color
	--- At 1 it has no fill, and only a button still catches the pointer.
	backgroundTransparency: number
	BackgroundTransparency: number
	--- Points. Half its size makes it round.
	cornerRadius: number
	CornerRadius: number
	--- Whether it and its contents show.
	visible: boolean
	Visible: boolean
	--- A higher one is drawn over its siblings.
	zIndex: number
	ZIndex: number
	--- Degrees clockwise about its middle. Its contents turn with it.
	rotation: number
	Rotation: number
	--- Whether its contents are cut off at its edges, as those are before it is turned.
	clipsDescendants: boolean
	ClipsDescendants: boolean
	--- Where it comes beside a UIListLayout. A lower one is first.
	layoutOrder: number
	LayoutOrder: number
	--- Its top left on the screen, in points.
	absolutePosition: Vector2
	AbsolutePosition: Vector2
	--- Its size in points.
	absoluteSize: Vector2
	AbsoluteSize: Vector2
	BackgroundColor3: Color
	--- It changes nothing.
	BorderSizePixel: any
	--- It changes nothing.
	BorderColor3: any
	--- It changes nothing.
	BorderMode: any
	--- It changes nothing.
	SizeConstraint: any
	--- It changes nothing.
	AutomaticSize: any
	--- It changes nothing.
	Active: any
	--- It changes nothing.
	Selectable: any
	--- It changes nothing.
	AutoButtonColor: any
end

--- A plain box.
declare extern type Frame extends GuiObject with
end

--- A box with text, which is never markup.
declare extern type GuiText extends GuiObject with
	--- What it says.
	text: string
	Text: string
	--- The text's colour.
	textColor: Color
	TextColor: Color
	--- Its height in points.
	textSize: number
	TextSize: number
	--- At 1 it is invisible.
	textTransparency: number
	TextTransparency: number
	--- Where it sits across the box.
	textXAlignment: "left" | "center" | "right"
	TextXAlignment: EnumItem | string
	--- Whether a line that is too long goes on in the next.
	textWrapped: boolean
	TextWrapped: boolean
	--- Whether the text is as large as fits, in place of `textSize`.
	textScaled: boolean
	TextScaled: boolean
	--- Its typeface.
	font: "regular" | "bold" | "mono"
	--- Gives it the `font` that is most like that one.
	Font: "legacy" | "arial" | "arialBold" | "sourceSans" | "sourceSansBold" | "code" | "gotham" | "gothamMedium" | "gothamBold" | "gothamBlack" | "robotoMono"
	TextColor3: Color
	--- It changes nothing.
	TextStrokeTransparency: any
	--- It changes nothing.
	LineHeight: any
	--- It changes nothing.
	TextStrokeColor3: any
	--- It changes nothing.
	TextYAlignment: any
	--- It changes nothing.
	FontSize: any
	--- It changes nothing.
	FontFace: any
	--- It changes nothing.
	RichText: any
end

--- Shows text.
declare extern type TextLabel extends GuiText with
end

--- Text that can be clicked.
declare extern type TextButton extends GuiText with
	--- It was clicked, or chosen by keys or a pad.
	activated: Signal<()>
	Activated: Signal<()>
	MouseButton1Click: Signal<()>
end

--- Holds Luau code, from a file or inline.
declare extern type SourceContainer extends Instance with
	--- The file, written as for `require`, such as `"res://shared/door.luau"`.
	source: string
	Source: string
	--- The code itself, used when `source` is empty.
	code: string
	Code: string
end

--- Code that runs once, when it is first required.
declare extern type ModuleScript extends SourceContainer with
end

--- Code that starts by itself, on the tick after it enters the tree. Changing its code restarts it.
declare extern type BaseScript extends SourceContainer with
	--- Turning it off ends the script's connections and waits. Turning it on runs it afresh.
	enabled: boolean
	Enabled: boolean
	--- Whether it runs only where Roblox would run it, and so not while it is kept in storage.
	robloxRules: boolean
	RobloxRules: boolean
	--- It is about to be stopped.
	stopping: Signal<()>
	Stopping: Signal<()>
	--- The opposite of `enabled`.
	Disabled: boolean
end

--- Code that runs on the server.
declare extern type Script extends BaseScript with
	--- With `"owner"` and a `source` outside `server/`, it also runs for the player who owns its model.
	runContext: "server" | "owner"
	RunContext: "server" | "owner"
	--- Other values for its handling numbers, for this instance alone, such as `{ POWER = 200 }`. Writing it reruns the script.
	tuning: { [string]: number }
	Tuning: { [string]: number }
end

--- Code that runs for each person, in a Luau state of their own that has `camera` and `input`.
declare extern type LocalScript extends BaseScript with
end

--- Carries plain values, instances and tables of those between the server and its players.
declare extern type BaseRemote extends Instance with
	--- The types that a player may send, such as `"vec3, number?"`. Empty allows any.
	accepts: string
	Accepts: string
	--- From a client script.
	function fireServer(self, ...: any): ()
	function FireServer(self, ...: any): ()
	--- From the server. A bot gets nothing.
	function fireClient(self, player: Player, ...: any): ()
	function FireClient(self, player: Player, ...: any): ()
	--- From the server.
	function fireAllClients(self, ...: any): ()
	function FireAllClients(self, ...: any): ()
	--- On the server, with the sender's character.
	onServer: Signal<(Character?, ...any)>
	OnServer: Signal<(Character?, ...any)>
	--- On the server, with the sender.
	onServerPlayer: Signal<(Player, ...any)>
	OnServerPlayer: Signal<(Player, ...any)>
	--- On a client.
	onClient: Signal<...any>
	OnClient: Signal<...any>
	OnServerEvent: Signal<(Player, ...any)>
	OnClientEvent: Signal<...any>
end

--- Its messages all arrive, in order.
declare extern type Remote extends BaseRemote with
end

--- Its messages may be lost or overtaken, but never wait for one that was.
declare extern type UnreliableRemote extends BaseRemote with
end

--- `game`: the root of the tree.
declare extern type Game extends Instance with
	--- Everything that is drawn and simulated.
	world: World
	World: World
	--- Everyone in the place.
	players: Players
	Players: Players
	--- Destroys things later.
	debris: Debris
	Debris: Debris
	--- Shows values while the place plays.
	debug: DebugTools
	Debug: DebugTools
	--- The downward pull, in metres a second squared.
	gravity: number
	Gravity: number
	--- The velocity of the air.
	wind: Vector3
	Wind: Vector3
	--- Whether engines, tyres, wind and knocks are heard, and smoke, dust, spray and sparks fly, all by themselves.
	vehicleEffects: boolean
	VehicleEffects: boolean
	--- How many ticks have begun.
	tick: number
	Tick: number
	--- Simulated seconds since the start.
	time: number
	Time: number
	--- Whether this code runs on the server.
	isServer: boolean
	IsServer: boolean
	--- Whether this code runs on a player's side.
	isClient: boolean
	IsClient: boolean
	--- Whether a history is being kept for `rewind`. It is not on a server, or while another person is connected.
	canRewind: boolean
	CanRewind: boolean
	--- A table for a place's own state, shared by its scripts and outliving any of them.
	persist: { [any]: any }
	Persist: { [any]: any }
	--- Calls `callback` when the place closes. It may wait for up to 30 simulated seconds.
	function bindToClose(self, callback: () -> ()): ()
	function BindToClose(self, callback: () -> ()): ()
	--- Asks for the moving world to be put back by that many seconds at the start of the next tick, and returns how far it can go. Code, other properties and `time` stay as they are.
	function rewind(self, seconds: number): number
	function Rewind(self, seconds: number): number
	--- Closes the place after this tick, with that exit status.
	function quit(self, code: number?): ()
	function Quit(self, code: number?): ()
	--- Every tick, after inputs have reached the seats and before physics.
	stepped: Signal<number>
	Stepped: Signal<number>
	--- At the end of every tick.
	renderStepped: Signal<number>
	RenderStepped: Signal<number>
	--- Scripts were replaced by newer versions.
	reloaded: Signal<()>
	Reloaded: Signal<()>
	--- The moving world was put back by that many seconds. It comes before that tick's `stepped`.
	rewound: Signal<number>
	Rewound: Signal<number>
	Workspace: World
	--- The tree of `shared/`.
	ReplicatedStorage: Instance
	--- The tree of `server/`.
	ServerScriptService: Instance
	--- One of the services. Any other is an error.
	function GetService(self, name: string): any
	--- Mirrors the place's server/, if it has one.
	server: any
	--- Mirrors the place's client/, if it has one.
	client: any
	--- Mirrors the place's shared/, if it has one.
	shared: any
end

--- `world`: everything that is drawn and simulated.
declare extern type World extends Instance with
	--- `camera`, or on the server nil.
	CurrentCamera: Camera?
	--- The same as `game.gravity`.
	Gravity: number
	--- The same as `game.wind`.
	GlobalWind: Vector3
	--- Like `raycast`, for as far as `direction` is long.
	function Raycast(self, origin: Vector3, direction: Vector3, params: RaycastParams?): RaycastResult?
	--- The same for a ball. With a range in place of `params`, it is `spherecast`.
	function Spherecast(self, origin: Vector3, radius: number, direction: Vector3, params: any, options: any): ...any
	--- The part, the point, the normal and the material, past those instances.
	function FindPartOnRay(self, ray: Ray, instances: (Instance | { Instance })?): (Part?, Vector3, Vector3, EnumItem)
	--- The same.
	function FindPartOnRayWithIgnoreList(self, ray: Ray, instances: (Instance | { Instance })?): (Part?, Vector3, Vector3, EnumItem)
	--- The same, among those instances.
	function FindPartOnRayWithWhitelist(self, ray: Ray, instances: (Instance | { Instance })?): (Part?, Vector3, Vector3, EnumItem)
end

--- `game.debris`: destroys things later.
declare extern type Debris extends Instance with
	--- Destroys `instance` after that many seconds, 10 by default, even if the script has stopped.
	function addItem(self, instance: Instance, seconds: number?): ()
	function AddItem(self, instance: Instance, seconds: number?): ()
end

--- `game.debug`: shows values while the place plays.
declare extern type DebugTools extends Instance with
	--- Shows a value in the window under that name. Nil takes it away.
	function watch(self, name: string, value: any): ()
	function Watch(self, name: string, value: any): ()
	--- Draws a line over the world for that many seconds, or for one tick.
	function drawLine(self, from: Vector3, to: Vector3, color: Color?, seconds: number?): ()
	function DrawLine(self, from: Vector3, to: Vector3, color: Color?, seconds: number?): ()
	--- Draws an arrow as long as `direction`.
	function drawRay(self, from: Vector3, direction: Vector3, color: Color?, seconds: number?): ()
	function DrawRay(self, from: Vector3, direction: Vector3, color: Color?, seconds: number?): ()
	--- Draws a dot.
	function drawPoint(self, position: Vector3, color: Color?, seconds: number?): ()
	function DrawPoint(self, position: Vector3, color: Color?, seconds: number?): ()
	--- Writes text at a point in the world.
	function label(self, position: Vector3, text: any, color: Color?, seconds: number?): ()
	function Label(self, position: Vector3, text: any, color: Color?, seconds: number?): ()
end

--- Roblox's signals for the parts of a tick.
declare extern type RunService extends Instance with
	--- After `game.stepped`.
	preAnimation: Signal<number>
	PreAnimation: Signal<number>
	--- Next, with `game.time` first.
	stepped: Signal<(number, number)>
	Stepped: Signal<(number, number)>
	--- Next, and last before physics.
	preSimulation: Signal<number>
	PreSimulation: Signal<number>
	--- After physics and `touched`.
	postSimulation: Signal<number>
	PostSimulation: Signal<number>
	--- After waits, delays and tweens.
	heartbeat: Signal<number>
	Heartbeat: Signal<number>
	--- After what `BindToRenderStep` has bound.
	preRender: Signal<number>
	PreRender: Signal<number>
	--- Next, and last before `game.renderStepped`.
	renderStepped: Signal<number>
	RenderStepped: Signal<number>
	--- The same as `game.isServer`.
	function IsServer(self): boolean
	--- The same as `game.isClient`.
	function IsClient(self): boolean
	--- False.
	function IsStudio(self): boolean
	--- True.
	function IsRunning(self): boolean
	--- Calls `callback` before each `preRender`, lowest priority first.
	function BindToRenderStep(self, name: string, priority: number, callback: (number) -> ...any): ()
	--- Ends every binding of that name.
	function UnbindFromRenderStep(self, name: string): ()
end

--- Roblox's way to make tweens.
declare extern type TweenService extends Instance with
	--- Like `tween`, but it waits for `Play`.
	function Create(self, instance: Instance, info: TweenInfo, goals: { [string]: any }): Tween
	--- A point on an easing curve.
	function GetValue(self, share: number, style: EnumItem | string, direction: EnumItem | string): number
	--- One step of a critically damped spring, for numbers, Vector2, Vector3 and CFrame. Returns the value and its velocity.
	function SmoothDamp(self, current: any, target: any, velocity: any, smoothTime: number, maxSpeed: number?, dt: number?): (any, any)
end

--- Roblox's way to use tags.
declare extern type CollectionService extends Instance with
	--- The same as `instance:addTag`.
	function AddTag(self, instance: Instance, tag: string): ()
	--- The same as `instance:removeTag`.
	function RemoveTag(self, instance: Instance, tag: string): ()
	--- The same as `instance:hasTag`.
	function HasTag(self, instance: Instance, tag: string): boolean
	--- The same as `instance:getTags`.
	function GetTags(self, instance: Instance): { string }
	--- The same as `game:byTag`.
	function GetTagged(self, tag: string): { any }
	--- Every tag in use under `game`.
	function GetAllTags(self): { string }
	--- Fires when something with the tag comes under `game`, or something there gets it.
	function GetInstanceAddedSignal(self, tag: string): Signal<Instance>
	--- Fires when that ends.
	function GetInstanceRemovedSignal(self, tag: string): Signal<Instance>
end

--- Adds a material of its name, or changes a built-in one. What is left nil stays as in the built-in one, or else as in `"plain"`.
declare extern type Material extends Instance with
	--- Multiplies a Tyre's grip, and the friction of any other contact.
	grip: number?
	Grip: number?
	--- Drag as a share of the load, which is added to a Tyre's own.
	rollingResistance: number?
	RollingResistance: number?
	--- From 0 to 1. On loose ground a Tyre peaks at more slip, and loses less in a slide.
	looseness: number?
	Looseness: number?
	--- The height of the bumps that a Tyre feels, in metres.
	bumpiness: number?
	Bumpiness: number?
	--- Its colour.
	color: Color?
	Color: Color?
end

--- A field of heights inside its box, which is `size` around `position` and does not turn. It is always anchored, and is its `material` until painted.
declare extern type Terrain extends Part with
	--- Metres between heights. There are at most 4097 by 4097.
	cellSize: number
	CellSize: number
	--- A grey PNG. Black is the bottom of the box, white the top, and its top row is -Z. Writing it clears `sculpted`.
	heightmap: string
	Heightmap: string
	--- A PNG in the colours of materials. Writing it clears `painted`.
	materialMap: string
	MaterialMap: string
	--- The heights that `fill`, `generate` and the brushes have made, which count in place of `heightmap`. A script gets them as text, to keep or to give to another Terrain.
	sculpted: string?
	Sculpted: string?
	--- The same for materials, in place of `materialMap`.
	painted: string?
	Painted: string?
	--- Calls back for each point, with its place in the world. It returns a height, and if it likes a material.
	function fill(self, callback: (x: number, z: number) -> ...any): ()
	function Fill(self, callback: (x: number, z: number) -> ...any): ()
	--- Makes hills, which are level at its middle. `hilliness` is 0.5 and `featureSize` 250 m unless given.
	function generate(self, options: { seed: number?, hilliness: number?, featureSize: number?, island: boolean? }?): ()
	function Generate(self, options: { seed: number?, hilliness: number?, featureSize: number?, island: boolean? }?): ()
	--- Raises a round hill by that many metres, or with a negative amount digs a hollow.
	function raise(self, position: Vector3, radius: number, amount: number): ()
	function Raise(self, position: Vector3, radius: number, amount: number): ()
	--- Brings the ground to the height of `position`. A `strength` under 1 goes part of the way.
	function flatten(self, position: Vector3, radius: number, strength: number?): ()
	function Flatten(self, position: Vector3, radius: number, strength: number?): ()
	--- Evens out bumps.
	function smooth(self, position: Vector3, radius: number, strength: number?): ()
	function Smooth(self, position: Vector3, radius: number, strength: number?): ()
	--- Gives the ground a material.
	function paint(self, position: Vector3, radius: number, material: string): ()
	function Paint(self, position: Vector3, radius: number, material: string): ()
	--- The height, the normal and the material there, with what roads have cut and filled. Nil outside it.
	function heightAt(self, x: number, z: number): (number?, Vector3?, string?)
	function HeightAt(self, x: number, z: number): (number?, Vector3?, string?)
end

--- A smooth ribbon through points. It is always anchored, and has no use for `size` or `shape`.
declare extern type Road extends Part with
	--- What its middle goes through. They move and turn with its own pose, which starts as the world's.
	points: { Vector3 }
	Points: { Vector3 }
	--- Whether the last point leads back to the first.
	closed: boolean
	Closed: boolean
	--- In metres, at each point that `widths` does not reach.
	width: number
	Width: number
	--- A width for each point.
	widths: { number }
	Widths: { number }
	--- Degrees of banking for each point. Positive lowers the right edge, as for a turn to the right.
	banks: { number }
	Banks: { number }
	--- A CSV file of x, y, right width and left width, in place of the lists and `closed`. x is X and y is -Z.
	track: string
	Track: string
	--- Whether lines are painted on it, if it is tarmac or concrete.
	markings: boolean
	Markings: boolean
	--- Whether its corners have kerbs, if it is tarmac or concrete.
	kerbs: boolean
	Kerbs: boolean
	--- Whether it has a wall on each side.
	barriers: boolean
	Barriers: boolean
	--- Whether it takes the smoothed height of any Terrain, which is then cut and filled to meet it.
	followsTerrain: boolean
	FollowsTerrain: boolean
	--- Metres along its middle.
	length: number
	Length: number
	--- The middle of its surface that far along, looking along it, and its width there. A closed road wraps round.
	function frameAt(self, distance: number): (CFrame, number)
	function FrameAt(self, distance: number): (CFrame, number)
	--- How far along it the nearest place is, and how far `position` is to the right of the middle there.
	function nearest(self, position: Vector3): (number, number)
	function Nearest(self, position: Vector3): (number, number)
end

--- Something that is heard. Inside a part or attachment it comes from there, and elsewhere from all around.
declare extern type BaseSound extends Instance with
	--- At 1 it is as loud as it was made.
	volume: number
	Volume: number
	--- Metres within which it is at its full volume.
	minDistance: number
	MinDistance: number
	--- Metres from which it cannot be heard.
	maxDistance: number
	MaxDistance: number
	--- The name that a SoundBus knows it by.
	bus: string
	Bus: string
	RollOffMinDistance: number
	RollOffMaxDistance: number
end

--- Plays a file.
declare extern type Sound extends BaseSound with
	--- A WAV, Ogg Vorbis, MP3 or FLAC file, such as `"res://sounds/horn.ogg"`.
	soundId: string
	SoundId: string
	--- How many times faster, and so higher, it plays.
	pitch: number
	Pitch: number
	--- Whether it starts again at its end.
	looped: boolean
	Looped: boolean
	--- Whether it is playing. Writing it pauses or resumes.
	playing: boolean
	Playing: boolean
	--- Seconds into the file.
	timePosition: number
	TimePosition: number
	--- The file's length in seconds, or 0 if it cannot be read.
	timeLength: number
	TimeLength: number
	--- Plays it from the start, or from a `timePosition` that was written while it was stopped.
	function play(self): ()
	function Play(self): ()
	--- Stops it, and goes back to the start.
	function stop(self): ()
	function Stop(self): ()
	--- Stops it where it is.
	function pause(self): ()
	function Pause(self): ()
	--- Plays on from there.
	function resume(self): ()
	function Resume(self): ()
	--- It has played to its end, in simulated time. One that is looped never does.
	ended: Signal<()>
	Ended: Signal<()>
	PlaybackSpeed: number
	IsPlaying: boolean
	MaxDistance: number
	EmitterSize: number
	--- It changes nothing.
	RollOffMode: any
	--- It changes nothing.
	SoundGroup: any
	--- It changes nothing.
	IsLoaded: any
end

--- An engine's note, made without a file. In a Model with a Drivetrain it follows that. With none, and an `rpm` of 0, it follows the speed and throttle of the Model's VehicleSeat.
declare extern type EngineSound extends BaseSound with
	--- Revolutions a minute. Its strongest note is at `rpm / 60 * cylinders / 2` hertz.
	rpm: number
	Rpm: number
	--- How hard it is pulling, which makes it louder and harsher.
	load: number
	Load: number
	--- At 0 it is an electric motor.
	cylinders: number
	Cylinders: number
	--- How unevenly it fires, from a turbine's hum to a V8's burble.
	roughness: number
	Roughness: number
end

--- Changes all the sounds whose `bus` is its own. Several for one bus work together.
declare extern type SoundBus extends Instance with
	--- Which sounds. What is automatic is on `"sfx"`.
	bus: string
	Bus: string
	--- Multiplies their volume.
	volume: number
	Volume: number
	--- Whether they are silent.
	muted: boolean
	Muted: boolean
	--- Hertz above which they are muffled. From 20000 they are not.
	lowPass: number
	LowPass: number
end

--- Something that fades from one look to another as it ages.
declare extern type Effect extends Instance with
	--- Whether it makes more by itself.
	enabled: boolean
	Enabled: boolean
	--- Its colour when new.
	colorStart: Color
	ColorStart: Color
	--- Its colour at the end.
	colorEnd: Color
	ColorEnd: Color
	--- When new. At 1 it is invisible.
	transparencyStart: number
	TransparencyStart: number
	--- The same at the end.
	transparencyEnd: number
	TransparencyEnd: number
	--- At 0 it is lit like smoke. At 1 it glows, and adds its light to what is behind.
	lightEmission: number
	LightEmission: number
	--- Its ends are its two colours.
	Color: ColorSequence
	--- Its ends are its two transparencies.
	Transparency: NumberSequence
end

--- Throws out particles from anywhere in the part that it is in, or from its attachment.
declare extern type ParticleEmitter extends Effect with
	--- Particles a second.
	rate: number
	Rate: number
	--- The fewest seconds that one lasts.
	lifetimeMin: number
	LifetimeMin: number
	--- The most.
	lifetimeMax: number
	LifetimeMax: number
	--- The least metres a second that one starts with.
	speedMin: number
	SpeedMin: number
	--- The most.
	speedMax: number
	SpeedMax: number
	--- Which way they go.
	emissionDirection: "right" | "top" | "back" | "left" | "bottom" | "front"
	EmissionDirection: EnumItem | string
	--- Degrees by which they may stray from that. At 180 they go every way.
	spreadAngle: number
	SpreadAngle: number
	--- In metres a second squared, and the world's axes.
	acceleration: Vector3
	Acceleration: Vector3
	--- How fast the air brings them to the speed of the wind, per second.
	drag: number
	Drag: number
	--- Metres across when new.
	sizeStart: number
	SizeStart: number
	--- The same at the end.
	sizeEnd: number
	SizeEnd: number
	--- A PNG or JPEG file. With none, a particle is a soft puff.
	texture: string
	Texture: string
	--- The share of its part's velocity that they start with.
	velocityInheritance: number
	VelocityInheritance: number
	--- Throws out that many at once, 16 by default, enabled or not.
	function emit(self, count: number?): ()
	function Emit(self, count: number?): ()
	--- `emit` was called.
	emitted: Signal<number>
	Emitted: Signal<number>
	--- Its ends are its two sizes.
	Size: NumberSequence
	--- Its least and its most.
	Lifetime: NumberRange
	--- Its least and its most.
	Speed: NumberRange
end

--- A ribbon that two attachments leave behind them.
declare extern type Trail extends Effect with
	--- One edge.
	attachment0: Attachment?
	Attachment0: Attachment?
	--- The other.
	attachment1: Attachment?
	Attachment1: Attachment?
	--- Seconds that each stretch lasts.
	lifetime: number
	Lifetime: number
end

--- Values by key, which outlast the run.
declare extern type BaseStore extends Instance with
	--- What it was asked for by.
	storeName: string
	StoreName: string
	--- The value, or nil if there is none.
	function get(self, key: string): any
	function Get(self, key: string): any
	--- Saves a value. Nil removes it.
	function set(self, key: string, value: any): ()
	function Set(self, key: string, value: any): ()
	--- Removes a value, and returns what it was.
	function remove(self, key: string): any
	function Remove(self, key: string): any
	--- Its keys in order, or those that start with `prefix`: at most `limit`, 100000 by default.
	function keys(self, prefix: string?, limit: number?): { string }
	function Keys(self, prefix: string?, limit: number?): { string }
	--- Saves and returns what `change` makes of the value. If another program writes it meanwhile, `change` is called again, so it should do nothing else, and it cannot wait. If it returns nil, nothing is saved.
	function update(self, key: string, change: (any) -> any): any
	function Update(self, key: string, change: (any) -> any): any
	function GetAsync(self, key: string): any
	function SetAsync(self, key: string, value: any): ()
	function RemoveAsync(self, key: string): any
	function UpdateAsync(self, key: string, change: (any) -> any): any
end

--- What `store(name)` gives. It holds booleans, numbers, strings, vectors, frames, colours, and tables of those.
declare extern type Store extends BaseStore with
end

--- What `orderedStore(name)` gives. It holds numbers.
declare extern type OrderedStore extends BaseStore with
	--- Adds `amount`, 1 by default, and returns the sum. A missing value counts as 0.
	function increment(self, key: string, amount: number?): number
	function Increment(self, key: string, amount: number?): number
	--- Its entries by value, and those that are equal by key: at most `limit`, 100000 by default.
	function getSorted(self, ascending: boolean, limit: number?): { { key: string, value: number } }
	function GetSorted(self, ascending: boolean, limit: number?): { { key: string, value: number } }
	function IncrementAsync(self, key: string, amount: number?): number
end

--- A line of text that the player can type. While they do, their keys do nothing else.
declare extern type TextBox extends GuiText with
	--- What it says, more faintly, while it is empty.
	placeholderText: string
	PlaceholderText: string
	--- The most characters that can be typed.
	maxLength: number
	MaxLength: number
	--- Has the player type in it.
	function captureFocus(self): ()
	function CaptureFocus(self): ()
	--- Ends that.
	function releaseFocus(self): ()
	function ReleaseFocus(self): ()
	--- Whether they are typing in it.
	function isFocused(self): boolean
	function IsFocused(self): boolean
	--- They began to type in it.
	focused: Signal<()>
	Focused: Signal<()>
	--- They stopped, by Enter or else by Esc or a click elsewhere.
	focusLost: Signal<boolean>
	FocusLost: Signal<boolean>
end

--- A box with a picture.
declare extern type GuiImage extends GuiObject with
	--- A PNG or JPEG file, such as `"res://images/logo.png"`.
	image: string
	Image: string
	--- Multiplies the picture's colours.
	imageColor: Color
	ImageColor: Color
	--- At 1 it is invisible.
	imageTransparency: number
	ImageTransparency: number
	--- With `"fit"` it keeps its shape.
	scaleType: "stretch" | "fit"
	ScaleType: EnumItem | string
	ImageColor3: Color
end

--- Shows a picture.
declare extern type ImageLabel extends GuiImage with
end

--- A picture that can be clicked.
declare extern type ImageButton extends GuiImage with
	--- It was clicked, or chosen by keys or a pad.
	activated: Signal<()>
	Activated: Signal<()>
	MouseButton1Click: Signal<()>
end

--- Shows the frames and labels in it over a part or attachment, facing the camera.
declare extern type BillboardGui extends Instance with
	--- Whether it shows.
	enabled: boolean
	Enabled: boolean
	--- What it is over, in place of the part, attachment or model that it is in.
	adornee: Spatial?
	Adornee: Spatial?
	--- Metres, which shrink with distance, and then points, which do not.
	size: UDim2
	Size: UDim2
	--- Metres from there to its middle, in the world's axes.
	offset: Vector3
	Offset: Vector3
	--- Metres from the camera past which it is hidden.
	maxDistance: number
	MaxDistance: number
	--- Whether it shows when something anchored is in the way.
	alwaysOnTop: boolean
	AlwaysOnTop: boolean
	StudsOffsetWorldSpace: Vector3
	StudsOffset: Vector3
end

--- Puts the boxes beside it in a column or a row, in place of their `position`.
declare extern type UIListLayout extends Instance with
	--- Which.
	fillDirection: "horizontal" | "vertical"
	FillDirection: EnumItem | string
	--- Between one and the next.
	padding: number | UDim
	--- Its `padding` as a UDim.
	Padding: number | UDim
	--- Where they sit across their parent.
	horizontalAlignment: "left" | "center" | "right"
	HorizontalAlignment: EnumItem | string
	--- Where they sit down it.
	verticalAlignment: "top" | "center" | "bottom"
	VerticalAlignment: EnumItem | string
	--- What puts them in order. Of two that are equal, the older is first.
	sortOrder: "name" | "layoutOrder"
	SortOrder: EnumItem | string
end

--- Keeps its parent's text and contents away from the edges.
declare extern type UIPadding extends Instance with
	--- From the left.
	paddingLeft: number | UDim
	--- Its `paddingLeft` as a UDim.
	PaddingLeft: number | UDim
	--- From the right.
	paddingRight: number | UDim
	--- Its `paddingRight` as a UDim.
	PaddingRight: number | UDim
	--- From the top.
	paddingTop: number | UDim
	--- Its `paddingTop` as a UDim.
	PaddingTop: number | UDim
	--- From the bottom.
	paddingBottom: number | UDim
	--- Its `paddingBottom` as a UDim.
	PaddingBottom: number | UDim
end

--- Rounds its parent's corners.
declare extern type UICorner extends Instance with
	--- In place of the parent's own. A UDim's scale is a share of the shorter side.
	cornerRadius: number | UDim
	--- Its `cornerRadius` as a UDim.
	CornerRadius: number | UDim
end

--- Outlines its parent.
declare extern type UIStroke extends Instance with
	--- Whether it shows.
	enabled: boolean
	Enabled: boolean
	--- Its colour.
	color: Color
	Color: Color
	--- In points.
	thickness: number
	Thickness: number
	--- At 1 it is invisible.
	transparency: number
	Transparency: number
	--- With `"contextual"` it outlines the letters of text, and the box of anything else.
	applyStrokeMode: "contextual" | "border"
	ApplyStrokeMode: EnumItem | string
end

--- Names one of a game's own controls, for client scripts. It works from anywhere under `game`.
declare extern type InputAction extends Instance with
	--- Names of keys, pad buttons and mouse buttons, separated by commas, such as `"h, buttonY"`.
	keys: string
	Keys: string
	--- Whether it fires.
	enabled: boolean
	Enabled: boolean
	--- Whether any of them is held.
	isDown: boolean
	IsDown: boolean
	--- The first of them went down.
	began: Signal<()>
	Began: Signal<()>
	--- The last of them came up.
	ended: Signal<()>
	Ended: Signal<()>
	Pressed: Signal<()>
	Released: Signal<()>
end

--- Holds a number, which `Value` rounds.
declare extern type IntValue extends Instance with
	--- The number.
	value: number
	--- Its `value`, rounded.
	Value: number
end

--- A Folder for settings.
declare extern type Configuration extends Folder with
end

--- In a scene, it holds what belongs in the Roblox service of its name. That is moved there as the place starts.
declare extern type ServiceContents extends Folder with
end

--- A Remote.
declare extern type RemoteEvent extends Remote with
end

--- An UnreliableRemote.
declare extern type UnreliableRemoteEvent extends UnreliableRemote with
end

--- A Remote that waits for an answer. Give `OnServerInvoke` or `OnClientInvoke` the function that answers.
declare extern type RemoteFunction extends BaseRemote with
	--- Waits for what `OnServerInvoke` returns, or for nothing if that fails.
	function InvokeServer(self, ...: any): ...any
	--- The same for that player's `OnClientInvoke`.
	function InvokeClient(self, player: Player, ...: any): ...any
end

--- A weld that moves its parts, before the next step of physics, so that `part0`'s pose times `c0` is `part1`'s times `c1`.
declare extern type Weld extends WeldConstraint with
	--- Where it holds `part0`.
	c0: CFrame
	C0: CFrame
	--- Where it holds `part1`.
	c1: CFrame
	C1: CFrame
end

--- A Weld with a turn about Z, and then `transform`, between its two ends.
declare extern type Motor6D extends Weld with
	--- For an animation to move.
	transform: CFrame
	Transform: CFrame
	--- In radians.
	currentAngle: number
	CurrentAngle: number
	--- What `currentAngle` moves towards.
	desiredAngle: number
	DesiredAngle: number
	--- The most radians that it moves by in a tick.
	maxVelocity: number
	MaxVelocity: number
end

--- A slider whose `attachment1` also turns, about its own X axis.
declare extern type CylindricalConstraint extends PrismaticConstraint with
	--- Degrees from `attachment0`'s X towards its Y, to the axis that it turns about.
	inclinationAngle: number
	InclinationAngle: number
	--- With `"motor"` it is driven round. It has no servo.
	angularActuatorType: "none" | "motor" | "servo"
	AngularActuatorType: EnumItem | string
	--- The motor's speed, in radians a second.
	angularVelocity: number
	AngularVelocity: number
	--- The most torque that the motor gives.
	motorMaxTorque: number
	MotorMaxTorque: number
	--- It changes nothing.
	MotorMaxAngularAcceleration: any
end

--- Turns the part that holds `attachment0` until that lies like `attachment1`, or like `cframe`.
declare extern type AlignOrientation extends Force with
	--- Which of the two.
	mode: "oneAttachment" | "twoAttachment"
	Mode: EnumItem | string
	--- Only its rotation counts.
	cframe: CFrame
	Cframe: CFrame
	--- The most torque that it gives.
	maxTorque: number
	MaxTorque: number
	--- In radians a second.
	maxAngularVelocity: number
	MaxAngularVelocity: number
	--- More is quicker.
	responsiveness: number
	Responsiveness: number
	--- Whether it turns as fast and as hard as it can.
	rigidityEnabled: boolean
	RigidityEnabled: boolean
	--- Whether it only lines up the X axes.
	primaryAxisOnly: boolean
	PrimaryAxisOnly: boolean
	CFrame: CFrame
end

--- A force on the part that it is in. It needs no attachment.
declare extern type BodyMover extends Force with
end

--- A steady push at its part's centre of mass.
declare extern type BodyForce extends BodyMover with
	--- In the world's axes.
	force: Vector3
	Force: Vector3
end

--- A steady push that turns with its part.
declare extern type BodyThrust extends BodyMover with
	--- In the part's axes.
	force: Vector3
	Force: Vector3
	--- Where on the part.
	location: Vector3
	Location: Vector3
end

--- Turns its part towards a rotation, like a damped spring.
declare extern type BodyGyro extends BodyMover with
	--- Only its rotation counts.
	cframe: CFrame
	Cframe: CFrame
	--- The most torque about each of the part's axes.
	maxTorque: Vector3
	MaxTorque: Vector3
	--- How hard it pulls.
	p: number
	P: number
	--- How hard it resists turning.
	d: number
	D: number
	CFrame: CFrame
end

--- Keeps its part at a velocity.
declare extern type BodyVelocity extends BodyMover with
	--- In the world's axes.
	velocity: Vector3
	Velocity: Vector3
	--- The most force along each of those.
	maxForce: Vector3
	MaxForce: Vector3
	--- It changes nothing.
	P: any
end

--- Keeps its part at a spin.
declare extern type BodyAngularVelocity extends BodyMover with
	--- In radians a second about the world's axes.
	angularVelocity: Vector3
	AngularVelocity: Vector3
	--- The most torque about each of those.
	maxTorque: Vector3
	MaxTorque: Vector3
	--- It changes nothing.
	P: any
end

--- Roblox's way to hear what `input` does.
declare extern type UserInputService extends Instance with
	--- A key or button went down.
	inputBegan: Signal<(InputObject, boolean)>
	InputBegan: Signal<(InputObject, boolean)>
	--- The mouse or its wheel moved.
	inputChanged: Signal<(InputObject, boolean)>
	InputChanged: Signal<(InputObject, boolean)>
	--- A key or button came up.
	inputEnded: Signal<(InputObject, boolean)>
	InputEnded: Signal<(InputObject, boolean)>
	--- It changes nothing.
	KeyboardEnabled: any
	--- It changes nothing.
	MouseEnabled: any
	--- It changes nothing.
	MouseIconEnabled: any
	--- It changes nothing.
	TouchEnabled: any
	--- It changes nothing.
	GamepadEnabled: any
	--- It changes nothing.
	VREnabled: any
	--- It changes nothing.
	MouseBehavior: any
	--- Whether that `Enum.KeyCode` is held.
	function IsKeyDown(self, key: EnumItem): boolean
	--- Whether that `Enum.UserInputType` is held.
	function IsMouseButtonPressed(self, button: EnumItem): boolean
	--- Where the pointer is.
	function GetMouseLocation(self): Vector2
	--- The one that is being typed in.
	function GetFocusedTextBox(self): TextBox?
end

--- Roblox's way to make CollisionGroups, which it keeps inside itself.
declare extern type PhysicsService extends Instance with
	--- Adds a CollisionGroup.
	function RegisterCollisionGroup(self, name: string): ()
	--- The same.
	function CreateCollisionGroup(self, name: string): ()
	--- Changes what the two groups ignore.
	function CollisionGroupSetCollidable(self, first: string, second: string, collide: boolean): ()
	--- Writes its `collisionGroup`.
	function SetPartCollisionGroup(self, part: Part, name: string): ()
end

--- It makes no requests.
declare extern type HttpService extends Instance with
	--- A random name, which follows `--seed`.
	function GenerateGUID(self, inBraces: boolean?): string
end

--- Keeps the gravity and the wind in a scene. It gives them to `game` when it enters the world or is changed.
declare extern type Environment extends Instance with
	--- The downward pull, in metres a second squared. Earth's is 9.81.
	gravity: number
	Gravity: number
	--- The velocity of the air.
	wind: Vector3
	Wind: Vector3
end

--- A frame from `(x, y, z)`, `(position)`, `(position, rotation)`, or `(from, to)` to look at a point.
declare cframe: ((x: number | Vector3 | nil, y: number | Vector3 | Quat | nil, z: number?) -> CFrame) & {
	--- At the origin and not turned.
	identity: CFrame,
	--- The rotation Rx·Ry·Rz, in radians.
	angles: (x: number, y: number, z: number) -> CFrame,
	--- At `from` with its front towards `to`.
	lookAt: (from: Vector3, to: Vector3, up: Vector3?) -> CFrame,
}

declare quat: {
	--- No rotation.
	identity: Quat,
	--- A turn about an axis, in radians.
	axisAngle: (axis: Vector3, angle: number) -> Quat,
	--- The rotation of `cframe.angles`.
	euler: (x: number, y: number, z: number) -> Quat,
	--- Turns the front along `direction`.
	lookAt: (direction: Vector3, up: Vector3?) -> Quat,
	--- The shortest turn from one direction to another.
	fromTo: (from: Vector3, to: Vector3) -> Quat,
}

declare task: {
	--- Waits at least one tick, and returns the seconds that passed.
	wait: (seconds: number?) -> number,
	--- Runs a function or resumes a thread, at once.
	spawn: (work: ((...any) -> ...any) | thread, ...any) -> thread,
	--- Does so once the running code has yielded.
	defer: (work: ((...any) -> ...any) | thread, ...any) -> thread,
	--- Does so after a wait.
	delay: (seconds: number?, work: ((...any) -> ...any) | thread, ...any) -> thread,
	--- Calls `work` after each such wait, until cancelled.
	every: (seconds: number, work: (...any) -> ...any, ...any) -> thread,
	--- Ends a thread. A running one ends at its next yield.
	cancel: (thread: thread) -> (),
}

declare scene: {
	--- Builds a scene file's instances in `parent`, the world by default, and returns the outermost ones.
	load: (path: string, parent: Instance?) -> { any },
	--- Like `load`, from text.
	decode: (text: string, parent: Instance?) -> { any },
	--- Those instances and their contents as a scene's text, without what a Script among them made.
	encode: (instances: { any } | Instance) -> string,
}

declare math: {
	--- As in Luau. Each script has its own sequence, which follows `--seed`.
	random: (low: number?, high: number?) -> number,
	--- Restarts the running script's sequence.
	randomseed: (seed: number) -> (),
	--- Moves a value from one range to another, without clamping.
	remap: (value: number, fromLow: number, fromHigh: number, toLow: number, toHigh: number) -> number,
	--- How far `value` is from `from` to `to`; 0 when they are equal.
	inverseLerp: (from: number, to: number, value: number) -> number,
	--- Moves a value towards a goal by at most `step`.
	approach: (value: number, goal: number, step: number) -> number,
	huge: number,
	pi: number,
	abs: (number) -> number,
	acos: (number) -> number,
	asin: (number) -> number,
	atan: (number) -> number,
	ceil: (number) -> number,
	cos: (number) -> number,
	cosh: (number) -> number,
	deg: (number) -> number,
	exp: (number) -> number,
	floor: (number) -> number,
	log10: (number) -> number,
	rad: (number) -> number,
	round: (number) -> number,
	sign: (number) -> number,
	sin: (number) -> number,
	sinh: (number) -> number,
	sqrt: (number) -> number,
	tan: (number) -> number,
	tanh: (number) -> number,
	atan2: (number, number) -> number,
	fmod: (number, number) -> number,
	ldexp: (number, number) -> number,
	pow: (number, number) -> number,
	clamp: (number, number, number) -> number,
	lerp: (number, number, number) -> number,
	log: (number, ...number) -> number,
	map: (number, ...number) -> number,
	max: (number, ...number) -> number,
	min: (number, ...number) -> number,
	noise: (number, ...number) -> number,
	frexp: (number) -> (number, number),
	modf: (number) -> (number, number),
	isfinite: (number) -> boolean,
	isinf: (number) -> boolean,
	isnan: (number) -> boolean,
}

declare Vector3: {
	--- The same as `vec3`.
	new: (x: number?, y: number?, z: number?) -> Vector3,
	--- 0, 0, 0.
	zero: Vector3,
	--- 1, 1, 1.
	one: Vector3,
	--- 1, 0, 0.
	xAxis: Vector3,
	--- 0, 1, 0.
	yAxis: Vector3,
	--- 0, 0, 1.
	zAxis: Vector3,
	--- The direction of an `Enum.Axis`.
	FromAxis: (axis: EnumItem) -> Vector3,
	--- The direction of an `Enum.NormalId`.
	FromNormalId: (normal: EnumItem) -> Vector3,
}

declare CFrame: {
	--- From nothing, `(position)`, `(from, to)`, or x, y and z, which a quaternion or nine numbers of a matrix may follow.
	new: (...number | Vector3) -> CFrame,
	--- At the origin and not turned.
	identity: CFrame,
	--- The same as `cframe.lookAt`.
	lookAt: (from: Vector3, to: Vector3, up: Vector3?) -> CFrame,
	--- With its front along `direction`.
	lookAlong: (at: Vector3, direction: Vector3, up: Vector3?) -> CFrame,
	--- The same as `cframe.angles`.
	Angles: (x: number, y: number, z: number) -> CFrame,
	--- The same as `cframe.angles`.
	fromEulerAnglesXYZ: (x: number, y: number, z: number) -> CFrame,
	--- The rotation Ry·Rx·Rz.
	fromEulerAnglesYXZ: (x: number, y: number, z: number) -> CFrame,
	--- The rotation Ry·Rx·Rz.
	fromOrientation: (x: number, y: number, z: number) -> CFrame,
	--- In an `Enum.RotationOrder`.
	fromEulerAngles: (x: number, y: number, z: number, order: EnumItem?) -> CFrame,
	--- A turn about an axis.
	fromAxisAngle: (axis: Vector3, angle: number) -> CFrame,
	--- The shortest turn between two directions.
	fromRotationBetweenVectors: (from: Vector3, to: Vector3) -> CFrame,
	--- From its X and Y axes, which are made orthonormal and decide Z.
	fromMatrix: (position: Vector3, x: Vector3, y: Vector3, z: Vector3?) -> CFrame,
}

declare Color3: {
	--- From 0 to 1.
	new: (r: number?, g: number?, b: number?) -> Color,
	--- From 0 to 255.
	fromRGB: (r: number?, g: number?, b: number?) -> Color,
	--- Each from 0 to 1.
	fromHSV: (hue: number, saturation: number, value: number) -> Color,
	--- From three or six hex digits, with or without `#`.
	fromHex: (hex: string) -> Color,
	--- The same as the method.
	toHSV: (color: Color) -> (number, number, number),
}

declare BrickColor: {
	--- By name or number, or the nearest to a colour.
	new: (which: string | number | Color, g: number?, b: number?) -> BrickColor,
	--- One of the 128 in the palette, from 0.
	palette: (index: number) -> BrickColor,
	--- Any in the palette.
	random: () -> BrickColor,
	--- The same as `random`.
	Random: () -> BrickColor,
	--- White.
	White: () -> BrickColor,
	--- Medium stone grey.
	Gray: () -> BrickColor,
	--- Dark stone grey.
	DarkGray: () -> BrickColor,
	--- Black.
	Black: () -> BrickColor,
	--- Bright red.
	Red: () -> BrickColor,
	--- Bright yellow.
	Yellow: () -> BrickColor,
	--- Dark green.
	Green: () -> BrickColor,
	--- Bright blue.
	Blue: () -> BrickColor,
}

declare Vector2: {
	--- A missing number is 0.
	new: (x: number?, y: number?) -> Vector2,
	--- 0, 0.
	zero: Vector2,
	--- 1, 1.
	one: Vector2,
	--- 1, 0.
	xAxis: Vector2,
	--- 0, 1.
	yAxis: Vector2,
}

declare UDim: {
	--- A share of a length, plus whole pixels.
	new: (scale: number?, offset: number?) -> UDim,
}

declare UDim2: {
	--- From two UDims, or a scale and an offset for X and then Y.
	new: (...number | UDim) -> UDim2,
	--- With no offsets.
	fromScale: (x: number?, y: number?) -> UDim2,
	--- With no scales.
	fromOffset: (x: number?, y: number?) -> UDim2,
}

declare Rect: {
	--- From two corners, as Vector2s or four numbers.
	new: (...number | Vector2) -> Rect,
}

declare NumberRange: {
	--- `max` is `min` by default.
	new: (min: number, max: number?) -> NumberRange,
}

declare ColorSequence: {
	--- From one colour, two, or keypoints.
	new: (from: Color | { ColorSequenceKeypoint }, to: Color?) -> ColorSequence,
}

declare ColorSequenceKeypoint: {
	--- A colour at a time from 0 to 1.
	new: (time: number, color: Color) -> ColorSequenceKeypoint,
}

declare NumberSequence: {
	--- From one number, two, or keypoints.
	new: (from: number | { NumberSequenceKeypoint }, to: number?) -> NumberSequence,
}

declare NumberSequenceKeypoint: {
	--- A number at a time from 0 to 1.
	new: (time: number, value: number, envelope: number?) -> NumberSequenceKeypoint,
}

declare Ray: {
	--- For `workspace:FindPartOnRay`.
	new: (origin: Vector3, direction: Vector3) -> Ray,
}

declare PhysicalProperties: {
	--- From numbers, or from an `Enum.Material`. The weights change nothing.
	new: (density: number | EnumItem, friction: number?, elasticity: number?, frictionWeight: number?, elasticityWeight: number?) -> PhysicalProperties,
}

declare TweenInfo: {
	--- The options of `tween`, with the same defaults.
	new: (time: number?, style: (EnumItem | string)?, direction: (EnumItem | string)?, repeats: number?, reverses: boolean?, delay: number?) -> TweenInfo,
}

declare Random: {
	--- A generator. Without a seed it takes one from `math.random`'s sequence.
	new: (seed: number?) -> Random,
}

declare RaycastParams: {
	--- Options for `workspace:Raycast`. Its fields can be written.
	new: () -> RaycastParams,
}

declare Instance: {
	--- Makes an instance. A part starts unanchored.
	new: (className: string, parent: Instance?) -> any,
}

declare debug: {
	--- Accepted, though there is no profiler to show it.
	profilebegin: (label: string) -> (),
	--- Accepted likewise.
	profileend: () -> (),
	info: (...any) -> ...any,
	traceback: (...any) -> string,
}

declare person: {
	--- Brings in a person, and waits until their client scripts have started.
	join: (name: string?) -> (),
	--- Taps a key or a pad's button.
	press: (key: string) -> (),
	--- Holds one down.
	hold: (key: string) -> (),
	--- Lets it go.
	release: (key: string) -> (),
	--- Clicks the button or TextBox that shows that text, or else has that name. It is an error if none can be clicked.
	click: (text: string) -> (),
	--- Types into the TextBox that has the focus.
	type: (text: string) -> (),
	--- Whether anything on their screen has that in its text.
	sees: (text: string) -> boolean,
}

export type Color3 = Color
export type BasePart = Part
export type RBXScriptConnection = Connection
export type RBXScriptSignal<T... = ...any> = Signal<T...>
declare shared: { [any]: any }
--- The root of the tree.
declare game: Game
--- The same as `game.world`.
declare world: World
--- The player's view. Only client scripts have it.
declare camera: Camera
--- The player's keys and mouse. Only client scripts have it.
declare input: UserInput
--- A place or size on the screen: shares of the parent's size, plus whole points.
declare udim2: (xScale: number?, xOffset: number?, yScale: number?, yOffset: number?) -> UDim2
--- A vector. A missing number is 0.
declare vec3: (x: number?, y: number?, z: number?) -> Vector3
--- An sRGB colour, from 0 to 1.
declare color: (r: number, g: number, b: number, a: number?) -> Color
--- A new signal that scripts can `fire`.
declare signal: (name: string?) -> Signal<...any>
--- The saved data of that name, on the server.
declare store: (name: string) -> Store
--- The same for numbers that can be sorted, such as best times.
declare orderedStore: (name: string) -> OrderedStore
--- Simulated seconds since the start.
declare clock: () -> number
--- Writes one line to standard output, with tabs between the values.
declare print: (...any) -> ()
--- Writes a warning, with its `file:line`, to standard error.
declare warn: (...any) -> ()
--- Declares a test, which gets a fresh copy of the place.
declare test: (name: string, body: () -> ()) -> ()
--- Raises an error unless the two are within `tolerance`, 0.00001 by default.
declare near: (actual: number | Vector3, expected: number | Vector3, tolerance: number?) -> ()
--- The same as `world`.
declare workspace: World
--- The enums.
declare Enum: Enums
--- Like `task.wait`, for two ticks or more. It also returns `time()`.
declare wait: (seconds: number?) -> (number, number)
--- The same as `delay(0, work)`.
declare spawn: (work: (number, number) -> ...any) -> ()
--- Calls `work` with what such a `wait` returns.
declare delay: (seconds: number?, work: (number, number) -> ...any) -> ()
--- The same as `clock`.
declare time: () -> number
--- `clock()` plus 1,000,000,000.
declare tick: () -> number
--- The instance whose code this is.
declare script: Script
