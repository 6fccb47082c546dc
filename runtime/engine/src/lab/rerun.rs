//! Driving the same inputs again, with other numbers.

use std::rc::Rc;

use glam::Vec3;
use skidpad_core::{Address, Console, InstanceId, TICK_RATE, Tree};

use super::Setup;
use super::vehicle::{Choice, Motion, motions, relocate};
use crate::{DriverInput, Engine, Input};

/// Where a drive began.
#[derive(Clone)]
pub struct Grid {
    seat: Address,
    motions: Vec<Motion>,
}

impl Grid {
    pub fn of(tree: &Tree, seat: InstanceId) -> Self {
        Self { seat: tree.address(seat), motions: motions(tree, seat) }
    }

    /// A fresh copy of the place, with a person in that vehicle, there. Returns the seat too.
    pub fn line_up(&self, setup: &Setup, console: Rc<dyn Console>) -> Result<(Engine, InstanceId), String> {
        let mut engine = setup.start(console)?;
        engine.add_local_player("Player");
        let seat = engine.await_vehicle(&Choice::Seat(self.seat.clone()))?;
        setup.tweak(&mut engine, seat);
        settle(&mut engine, seat);
        let player = engine.local_player().ok_or("the place did not let a player join")?;
        engine.take_seat(player, seat).map_err(|why| format!("the vehicle {why}"))?;
        relocate(&mut engine, seat, &self.motions);
        Ok((engine, seat))
    }
}

/// Most drives begin with the vehicle asleep on its suspension, so this waits for that, for one to three seconds.
fn settle(engine: &mut Engine, seat: InstanceId) {
    for tick in 0..3 * TICK_RATE {
        if tick >= TICK_RATE && !engine.stage.borrow().physics.is_awake(seat) {
            break;
        }
        engine.tick();
    }
}

/// Where the seat is after each of `inputs`. It gives up when `is_wanted` says no.
pub fn predict(
    setup: &Setup,
    grid: &Grid,
    inputs: &[Input],
    console: Rc<dyn Console>,
    is_wanted: impl Fn() -> bool,
) -> Result<Vec<Vec3>, String> {
    let inputs = Vec::from_iter(inputs.iter().map(|&input| (input, DriverInput::default())));
    predict_driving(setup, grid, &inputs, console, is_wanted)
}

/// Like [`predict`], with all of a driver's controls.
pub fn predict_driving(
    setup: &Setup,
    grid: &Grid,
    inputs: &[(Input, DriverInput)],
    console: Rc<dyn Console>,
    is_wanted: impl Fn() -> bool,
) -> Result<Vec<Vec3>, String> {
    let (mut engine, seat) = grid.line_up(setup, console)?;
    let step = |&(input, driving): &(Input, DriverInput)| {
        let player = engine.local_player()?;
        engine.set_input(player, input);
        engine.set_driver_input(player, driving);
        engine.tick();
        (is_wanted() && engine.tree().in_world(seat)).then(|| engine.tree().world_frame(seat).position)
    };
    Ok(inputs.iter().map_while(step).collect())
}
