//! Any series of edits, undone, gives the starting scene, and every scene on the way saves and loads as itself.

use glam::{Quat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use skidpad_core::classes::{Instance, ObjectValue, Part, Spatial};
use skidpad_core::{CFrame, Class, MemberId, Shape, Value};
use skidpad_engine::{Hit, MemoryFiles, Place};

use super::commands::Command;
use super::joining::{KINDS, join};
use super::workspace::Workspace;

const MAIN: &str = "world:add('Model', { name = 'Built' }):add('Part', { position = vec3(3, 1, 0) })";

fn open(scene: Option<&str>) -> Workspace {
    let place = Place::from_files(
        "test",
        MemoryFiles::from_iter([("server/main.luau", MAIN.as_bytes())]),
        MemoryFiles::default(),
    )
    .unwrap();
    Workspace::open(scene.map_or(place.clone(), |text| place.with_scene(text)), MemoryFiles::default()).unwrap()
}

fn edit(workspace: &mut Workspace, (kind, a, b, amount): (u8, usize, usize, f32)) {
    let tree = &workspace.document.tree;
    let all = Vec::from_iter(tree.subtree(tree.world()));
    let (first, second) = (all[a % all.len()], all[b % all.len()]);
    let parts = Vec::from_iter(all.iter().copied().filter(|&id| tree.is_a(id, Class::Part)));
    let hit = |index: usize| Hit {
        part: parts[index % parts.len()],
        position: Vec3::X * amount,
        distance: 1.0,
        normal: Vec3::Z,
    };
    let classes = [Class::Part, Class::VehicleSeat, Class::Model, Class::ObjectValue, Class::Attachment];
    let write = |workspace: &mut Workspace, member: MemberId, value: Value| {
        if workspace.document.tree.is_a(first, member.class) && workspace.own_selection().is_some() {
            workspace.write(member.property().unwrap(), vec![(first, value)]);
        }
    };
    workspace.selection = if first == second || b % 2 == 0 { vec![first] } else { vec![first, second] };
    workspace.gesture += u64::from(a % 3 != 0);
    match kind {
        0..=3 => workspace.run(Command::Insert(classes[a % 5], Shape::ALL[b % 5], Some(second))),
        4 => workspace.run(Command::Reparent(Some(second))),
        5 => workspace.run(Command::Duplicate),
        6 => workspace.run(Command::Group),
        7 => workspace.run(Command::Ungroup),
        8 => workspace.run(Command::Weld),
        9 => workspace.run(Command::Delete),
        10 => [Command::Copy, Command::Paste(Some(second))].into_iter().for_each(|command| workspace.run(command)),
        11 => workspace.run(Command::Undo),
        12 => write(workspace, Spatial::position, Vec3::new(amount, 1.0, -amount / 3.0).into()),
        13 => write(workspace, Spatial::rotation, Quat::from_rotation_y(amount).into()),
        14 => write(workspace, Instance::name.id, ["Part", "Built", "é \"x\""][b % 3].into()),
        15 => write(workspace, Part::density.id, f64::from(amount).into()),
        16 => write(workspace, ObjectValue::value.id, second.into()),
        17 if workspace.own_selection().is_some() && first != all[0] => drop(workspace.edit(None, |tree| {
            tree.set_tag(first, "tag".into(), b % 2 == 0)?;
            Ok(tree.set_attribute(first, "at".into(), CFrame::angles(amount, 0.0, 1.0).into())?)
        })),
        18 if !parts.is_empty() => drop(workspace.edit(None, |tree| join(tree, KINDS[a % 8].0, [hit(a), hit(b)]))),
        _ => workspace.preview(),
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::with_cases(150) })]

    #[test]
    fn edits_undo_redo_save_and_load(edits in prop::collection::vec((0..20_u8, 0..1000_usize, 0..1000_usize, -5.0..5.0_f32), 1..30)) {
        let mut workspace = open(None);
        let start = workspace.document.write().text;
        edits.into_iter().for_each(|step| edit(&mut workspace, step));
        let end = workspace.document.write().text;
        prop_assert_eq!(&open(Some(&end)).document.write().text, &end);

        let mut steps = 0;
        while workspace.document.can_undo() {
            workspace.run(Command::Undo);
            steps += 1;
        }
        prop_assert_eq!(workspace.document.write().text, start);
        (0..steps).for_each(|_| workspace.run(Command::Redo));
        prop_assert_eq!(workspace.document.write().text, end);
    }
}
