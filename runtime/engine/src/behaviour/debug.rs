//! `game.debug`.

use glam::Vec3;
use skidpad_core::classes::DebugTools;
use skidpad_core::{MemberId, Value};

use super::{Answer, Call, Handler, done};
use crate::SketchShape;

const LONGEST_LABEL: usize = 200;

pub(super) fn handler(member: MemberId) -> Option<Handler> {
    Some(match member {
        DebugTools::watch => |Call { stage, arguments, .. }| {
            stage.board.watch(arguments[0].as_str().unwrap_or_default(), arguments[1].clone())?;
            done()
        },
        DebugTools::drawLine => |call| draw(call, |_, to| SketchShape::Line(to.get().unwrap_or_default())),
        DebugTools::drawRay => {
            |call| draw(call, |at, way| SketchShape::Arrow(at + way.get::<Vec3>().unwrap_or_default()))
        }
        DebugTools::drawPoint => |call| draw(call, |_, _| SketchShape::Dot),
        DebugTools::label => |call| draw(call, |_, text| label(text)),
        _ => return None,
    })
}

fn label(text: &Value) -> SketchShape {
    SketchShape::Label(
        text.as_str().map_or_else(|| text.to_string(), |text| text.chars().take(LONGEST_LABEL).collect()),
    )
}

/// `shape` gets the first two arguments. The last two are the colour and the seconds.
fn draw(Call { stage, arguments, .. }: Call, shape: fn(Vec3, &Value) -> SketchShape) -> Answer {
    if let [Value::Vector(at), .., color, seconds] = arguments {
        stage.board.draw(*at, shape(*at, &arguments[1]), color.get(), seconds.get().unwrap_or(0.0));
    }
    done()
}
