//! Lining instances up, and spacing them evenly, along the world's axes.

use glam::Vec3;
use skidpad_core::{CFrame, Class, InstanceId, Tree};

use super::building::{outermost, parts_in};
use super::document::Edited;

/// An instance, with the middle and the length of its parts along one axis.
struct Span {
    id: InstanceId,
    middle: f32,
    length: f32,
}

fn spans(tree: &Tree, ids: &[InstanceId], axis: usize) -> Vec<Span> {
    let span = |id| {
        let parts = Some(parts_in(tree, &[id])).filter(|parts| tree.is_a(id, Class::Spatial) && !parts.is_empty())?;
        let (middle, size) = tree.bounds(CFrame::IDENTITY, parts);
        Some(Span { id, middle: middle.position[axis], length: size[axis] })
    };
    outermost(tree, ids).into_iter().filter_map(span).collect()
}

fn shift(tree: &mut Tree, id: InstanceId, axis: usize, distance: f32) {
    tree.place(id, CFrame::at(Vec3::AXES[axis] * distance) * tree.world_frame(id));
}

/// Brings the others into line with the first. `side` is -1 for their low edges, 0 for their middles, and 1 for their high edges.
pub fn align(tree: &mut Tree, ids: &[InstanceId], axis: usize, side: f32) -> Edited {
    let (spans, edge) = (spans(tree, ids, axis), |span: &Span| span.middle + side * span.length / 2.0);
    let [first, _, ..] = &spans[..] else { return Err("select two or more parts or Models to align".into()) };
    spans[1..].iter().for_each(|span| shift(tree, span.id, axis, edge(first) - edge(span)));
    Ok(())
}

/// Gives them equal gaps. The two at the ends stay.
pub fn distribute(tree: &mut Tree, ids: &[InstanceId], axis: usize) -> Edited {
    let mut spans = spans(tree, ids, axis);
    spans.sort_by(|a, b| a.middle.total_cmp(&b.middle));
    let [first, between @ .., last] = &spans[..] else { return Err(TOO_FEW.into()) };
    if between.is_empty() {
        return Err(TOO_FEW.into());
    }
    let mut edge = first.middle + first.length / 2.0;
    let room = last.middle - last.length / 2.0 - edge - between.iter().map(|span| span.length).sum::<f32>();
    for span in between {
        edge += room / (between.len() + 1) as f32 + span.length;
        shift(tree, span.id, axis, edge - span.length / 2.0 - span.middle);
    }
    Ok(())
}

const TOO_FEW: &str = "select three or more parts or Models to distribute";
