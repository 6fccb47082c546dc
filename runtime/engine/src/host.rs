//! How scripts reach the stage.

use crate::client::gui::Widget;
use crate::players::{Input, Roster};
use crate::queries;
use crate::sketches::DebugBoard;
use crate::stage::Stage;
use glam::{Vec2, Vec3};
use skidpad_core::classes::{Force, GuiObject, Instance, MeshPart, Part, Player, Players, Seat};
use skidpad_core::mesh::Meshes;
use skidpad_core::{Class, Diagnostic, InstanceId, MemberId, Tree, Value};
use skidpad_physics::Physics;
use skidpad_script::{Host, Results};

/// What is kept safe while a reload's set-up runs.
pub struct Trial {
    players: Roster,
    board: DebugBoard,
    /// The real one, once the set-up has asked something that a stand-in had to answer.
    physics: Option<Physics>,
}

impl Stage {
    /// In a trial, swaps in a simulation of the unfinished tree. Most set-ups never need one.
    fn shield_physics(&mut self, tree: &mut Tree) {
        if let Some(trial) = self.trial.as_mut().filter(|trial| trial.physics.is_none()) {
            trial.physics = Some(std::mem::replace(&mut self.physics, Physics::of_whole(tree, self.models.clone())));
        }
    }

    fn call_players(
        &mut self,
        tree: &mut Tree,
        id: InstanceId,
        method: MemberId,
        argument: &Value,
    ) -> Result<Option<Value>, String> {
        let console = self.console.clone();
        self.with_players(tree, |players, around| {
            match method {
                Players::list => return Ok(Some(Value::list(players.list()))),
                Players::me => return Ok(Some(players.local().into())),
                Players::playerOf => {
                    return Ok(Some(argument.get().and_then(|character| players.owner_of(character)).into()));
                }
                Players::addBot => {
                    let bot = players
                        .add_bot(around, argument.as_str().unwrap_or("Bot"))
                        .map_err(|error| error.to_string())?;
                    return Ok(Some(bot.into()));
                }
                Seat::sit => {
                    return Ok(Some(argument.get().is_some_and(|humanoid| players.seat(around, id, humanoid)).into()));
                }
                Player::spawn => players.spawn(around, id, argument.get()).map_err(|error| error.to_string())?,
                Player::setInput if players.local() == Some(id) => {
                    return Err("only steers a bot, and this player is a person".into());
                }
                Player::setInput => players.set_input(id, Input::from_fields(argument.items())),
                Player::kick => {
                    if players.local() == Some(id) {
                        console.report(Diagnostic::warning(format!(
                            "you were kicked: {}",
                            argument.as_str().unwrap_or("no reason was given")
                        )));
                    }
                    players.remove(around, id);
                }
                _ => return Err("is not available on the server".into()),
            }
            Ok(None)
        })
    }
}

impl Host for Stage {
    fn read(&mut self, tree: &mut Tree, id: InstanceId, property: MemberId) -> Value {
        let mesh = || self.models.get(tree.text(id, MeshPart::mesh));
        let widget =
            || Widget::of(tree, id, self.desk.as_ref().map_or(Vec2::new(1280.0, 720.0), |desk| desk.screen(tree)));
        match property {
            MeshPart::meshSize => return mesh().map_or(Vec3::ONE, |mesh| mesh.size).into(),
            MeshPart::meshCenter => return mesh().map_or(Vec3::ZERO, |mesh| mesh.centre).into(),
            GuiObject::absolutePosition => return widget().corner.into(),
            GuiObject::absoluteSize => return widget().size.into(),
            _ => self.shield_physics(tree),
        }
        match property {
            Part::assemblyMass => self.physics.assembly_mass(tree, id).0.into(),
            Part::assemblyCenterOfMass => self.physics.assembly_mass(tree, id).1.into(),
            Part::submerged => self.physics.submerged(tree, id).into(),
            Force::active | Force::currentForce => self.physics.read_force(tree, id, property),
            _ => self.physics.read_joint(tree, id, property),
        }
    }

    fn call(
        &mut self,
        tree: &mut Tree,
        caller: Option<InstanceId>,
        id: InstanceId,
        method: MemberId,
        arguments: &[Value],
    ) -> Result<Results, String> {
        if method.class == Class::DebugTools {
            return self.board.call(method, arguments).map(|()| Results::new());
        } else if let (Class::Camera | Class::UserInput, Some(desk)) = (method.class, &self.desk) {
            let pressing = self.players.local().and_then(|player| self.players.input_of(player));
            return Ok(desk.call(tree, method, arguments, pressing.unwrap_or_default()));
        }
        if let Some(answer) = self.requests.take_call(tree, caller, id, method, arguments) {
            return answer;
        }
        if self.players.is_replica
            && [Players::addBot, Seat::sit, Player::spawn, Player::kick, Player::setInput].contains(&method)
        {
            return Err("is only for the server".into());
        }
        if ![Players::list, Players::me, Players::playerOf, Player::setInput].contains(&method) {
            self.shield_physics(tree);
        }
        match (method, arguments) {
            (Instance::raycast | Instance::spherecast | Instance::partsInBox | Instance::partsInRadius, _) => {
                self.physics.sync(tree);
                return queries::answer(tree, &self.physics.scene(tree), id, method, arguments);
            }
            (Part::applyImpulse, &[Value::Vector(impulse)]) => self.physics.apply_impulse(tree, id, impulse, None),
            (Part::applyImpulseAtPosition, &[Value::Vector(impulse), Value::Vector(at)]) => {
                self.physics.apply_impulse(tree, id, impulse, Some(at))
            }
            (Part::applyAngularImpulse, &[Value::Vector(impulse)]) => {
                self.physics.apply_angular_impulse(tree, id, impulse)
            }

            _ => {
                return Ok(self
                    .call_players(tree, id, method, arguments.first().unwrap_or(&Value::Nil))?
                    .into_iter()
                    .collect());
            }
        }
        Ok(Results::new())
    }

    fn mesh_size(&mut self, source: &str) -> Option<Vec3> {
        self.models.get(source).map(|mesh| mesh.size)
    }

    fn begin_trial(&mut self, tree: &mut Tree) {
        self.physics.sync(tree);
        self.trial = Some(Trial { players: self.players.clone(), board: self.board.clone(), physics: None });
    }

    fn end_trial(&mut self, tree: &mut Tree, is_kept: bool) {
        let Some(trial) = self.trial.take() else { return };
        if let Some(real) = trial.physics {
            std::mem::replace(&mut self.physics, real).close(tree);
        }
        if is_kept {
            let on_foot = Vec::from_iter(self.players.on_foot());
            trial
                .players
                .on_foot()
                .filter(|character| !on_foot.contains(character))
                .for_each(|character| self.physics.remove_walker(character));
        } else {
            (self.players, self.board) = (trial.players, trial.board);
        }
    }
}
