//! Any series of edits leaves the tree whole.

use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use skidpad_core::classes::{Instance, ObjectValue, Part, Spatial};
use skidpad_core::{CFrame, Change, Class, InstanceId, Limits, Motion, Tree};

const CLASSES: [Class; 5] = [Class::Folder, Class::Model, Class::Part, Class::Attachment, Class::ObjectValue];

/// An action, two instances to do it with, and a pose.
type Edit = (u8, usize, usize, [f32; 4]);

fn apply(tree: &mut Tree, (action, first, second, [x, y, z, angle]): Edit) {
    let all: Vec<_> = tree.subtree(tree.world()).collect();
    let (id, other) = (all[first % all.len()], all[second % all.len()]);
    let frame = CFrame::at(Vec3::new(x, y, z)) * CFrame::angles(angle, angle * 2.0, 0.0);
    match action {
        0..=3 => drop(tree.add(CLASSES[second % CLASSES.len()], Some(id), &[], None).unwrap()),
        4 => drop(tree.set_parent(id, Some(other))),
        5 if id != tree.world() => tree.destroy(id),
        6 if all.len() < 100 => drop(tree.clone_subtree(id, Some(other), None)),
        7 if tree.is_a(id, Class::Spatial) => {
            tree.write(id, Spatial::cframe.property().unwrap(), frame.into()).unwrap()
        }
        8 if tree.is_a(id, Class::Spatial) => tree.pivot_to(id, frame),
        9 if tree.is_a(id, Class::Part) => {
            [frame.inverse(), frame].into_iter().for_each(|frame| tree.simulate_to(id, frame))
        }
        10 if tree.is_a(id, Class::ObjectValue) => tree.put(id, ObjectValue::value, Some(other)),
        11 if tree.is_a(id, Class::Part) => {
            let motion = Motion { frame, velocity: frame.position * 2.0, spin: frame.look() };
            [Motion::still(frame.inverse()), motion, motion]
                .into_iter()
                .for_each(|motion| tree.simulate_part(id, motion));
            assert_eq!(tree.motion(id), motion);
        }
        12 => {
            let motions = |tree: &Tree| Vec::from_iter(all.iter().map(|&id| tree.motion(id)));
            let before = motions(tree);
            tree.begin();
            if tree.is_a(other, Class::Part) {
                tree.put_simulated(other, Part::velocity, Vec3::X);
                tree.simulate_part(other, Motion::still(frame));
            }
            tree.roll_back();
            // A write that has nothing to do with motion.
            tree.put(id, Instance::name, x.to_string().into());
            assert_eq!(motions(tree), before);
        }
        _ => drop(tree.end_tick()),
    }
}

fn check(tree: &Tree, id: InstanceId) {
    assert!(tree.in_world(id) && tree.children(id).all(|child| tree.parent(child) == Some(id)));
    assert!(tree.referrers(id).iter().all(|&referrer| tree.get(referrer, ObjectValue::value) == Some(id)));
    if let Some(target) = tree.is_a(id, Class::ObjectValue).then(|| tree.get(id, ObjectValue::value)).flatten() {
        assert!(tree.is_alive(target) && tree.referrers(target).contains(&id));
    }
    if tree.is_a(id, Class::Spatial) {
        let above =
            tree.ancestor_of_class(id, Class::Spatial).map_or(CFrame::IDENTITY, |above| tree.world_frame(above));
        assert!((above * tree.local_frame(id) * Vec3::ONE).distance(tree.world_frame(id) * Vec3::ONE) < 1e-2);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn links_references_poses_and_the_log_stay_consistent(
        edits in prop::collection::vec((0..14_u8, 0..999_usize, 0..999_usize, prop::array::uniform4(-9.0..9.0_f32)), 0..80),
    ) {
        let mut tree = Tree::new(Limits::default());
        let (reader, services) = (tree.open_log(), tree.count());
        let mut from_log = std::collections::BTreeSet::new();
        for edit in edits {
            apply(&mut tree, edit);
            let (tree, changes) = tree.read_log(&reader);
            for change in changes {
                if let Change::Ancestry { id, .. } = *change {
                    if tree.in_world(id) { from_log.insert(id) } else { from_log.remove(&id) };
                }
            }
            tree.descendants(tree.world()).for_each(|id| check(tree, id));
            prop_assert_eq!(&from_log, &tree.descendants(tree.world()).collect());
            prop_assert_eq!(tree.count(), services + from_log.len());
        }
    }
}
