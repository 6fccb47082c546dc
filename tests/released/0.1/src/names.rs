//! Every name at the top of a released crate. That they can be imported is the test.
#![allow(unused_imports)]

use skidpad_app::{Builtin as _, main as _};
use skidpad_core::{
    Access as _, Address as _, Authored as _, CFrame as _, Census as _, Change as _, Class as _, ClassInfo as _,
    Color as _, Console as _, DEEPEST_POST as _, DT as _, Datum as _, Diagnostic as _, Draft as _, Easing as _,
    EasingDirection as _, Field as _, FromValue as _, InstanceId as _, LARGEST_POST as _, LONGEST_SLIDE as _,
    Limits as _, LogReader as _, MOST_ARGUMENTS as _, Member as _, MemberId as _, Method as _, Motion as _, Param as _,
    Post as _, Prop as _, Property as _, Range as _, Recipient as _, Severity as _, Shape as _, Signal as _,
    Spares as _, Spring as _, TICK_RATE as _, TICK_SECONDS as _, Token as _, Transcript as _, Tree as _,
    TreeError as _, Type as _, UDim2 as _, Undo as _, Value as _, classes as _, did_you_mean as _, first_name as _,
    look_rotation as _, mesh as _, nearest as _, roblox as _, scene as _, ticks_in as _, wrap_angle as _,
};
use skidpad_engine::{
    Client as _, DebugBoard as _, DeviceEvent as _, Engine as _, Figure as _, Files as _, FoldRepeats as _,
    HandlingNumber as _, Hit as _, Input as _, MemoryFiles as _, Models as _, OpenError as _, Options as _, Place as _,
    PortablePlace as _, RECORDING_SIGNATURE as _, Replay as _, SERVER_CLOSED as _, SIDES as _, Scene as _, Server as _,
    Settings as _, Sketch as _, TunableFile as _, Volume as _, Widget as _, definitions as _, handling_numbers as _,
    is_script as _, lab as _, module_path as _, reference_page as _, resolve_source as _, testing as _,
};
use skidpad_net::{
    Endpoint as _, Event as _, Invitation as _, Link as _, PeerId as _, bind as _, is_same_secret as _, protocol as _,
};
use skidpad_physics::{
    Dispatcher as _, Hit as _, Hold as _, Immersion as _, Intent as _, LOWEST_Y as _, Physics as _, Scene as _,
    Volume as _, WALKER_HEIGHT as _, WALKER_RADIUS as _, keep_to_this_thread as _,
};
use skidpad_render::{
    DrawList as _, Finish as _, FrameCost as _, Gpu as _, GpuError as _, Key as _, Lamp as _, Mark as _,
    Offscreen as _, Quality as _, Renderer as _, Sky as _, Solid as _, Viewpoint as _,
};
use skidpad_script::{
    BUNDLED as _, Files as _, Host as _, Results as _, Runtime as _, SIDES as _, Setup as _, StartError as _,
    TestProgress as _, WithoutServer as _, check_syntax as _, definitions as _, find_script as _, is_script as _,
    module_path as _, place_path as _, reference_page as _, resolve_source as _,
};
