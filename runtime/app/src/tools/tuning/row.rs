//! One labelled slider.

use std::ops::RangeInclusive;

use egui::{Align, Button, Color32, DragValue, Layout, RichText, Role, Slider, SliderClamping, Ui, WidgetInfo};

pub struct Row<'a> {
    pub name: &'a str,
    pub help: &'a str,
    pub range: RangeInclusive<f64>,
    /// What Reset goes back to.
    pub original: f64,
}

#[derive(Default)]
pub struct Edit {
    pub value: Option<f64>,
    /// It is being dragged.
    pub is_held: bool,
}

/// A range for a number that has none: to twice its size, on its own side of zero.
pub fn range_around(value: f64) -> RangeInclusive<f64> {
    match value {
        0.0 => -1.0..=1.0,
        _ => (2.0 * value).clamp(-1e12, 0.0)..=(2.0 * value).clamp(0.0, 1e12),
    }
}

impl Row<'_> {
    pub fn show(self, ui: &mut Ui, current: f64) -> Edit {
        let (mut value, mut is_held) = (current, false);
        let width = self.range.end() - self.range.start();
        // About a hundred to a thousand stops, so that files get short numbers.
        let decimals = (2.0 - width.log10()).ceil().clamp(0.0, 12.0) as usize;
        ui.add_space(8.0);
        let label = ui.horizontal(|ui| {
            let label = ui.label(RichText::new(self.name).monospace().color(Color32::WHITE));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let reset = ui.add_enabled(current != self.original, Button::new("Reset").small());
                reset
                    .widget_info(|| WidgetInfo::labeled(Role::Button, reset.enabled(), format!("Reset {}", self.name)));
                if reset.on_hover_text(format!("Back to {}", self.original)).clicked() {
                    value = self.original;
                }
                let field = ui
                    .add(DragValue::new(&mut value).speed(width / 400.0).update_while_editing(false))
                    .labelled_by(label.id);
                is_held |= field.dragged();
            });
            label.id
        });
        ui.spacing_mut().slider_width = ui.available_width();
        let mut slid = value;
        let slider =
            Slider::new(&mut slid, self.range).clamping(SliderClamping::Never).show_value(false).trailing_fill(true);
        let slider = ui.add(slider).labelled_by(label.inner);
        if slider.changed() {
            value = format!("{slid:.decimals$}").parse().unwrap_or(slid) + 0.0;
        }
        if !self.help.is_empty() {
            ui.label(RichText::new(self.help).size(11.0));
        }
        Edit {
            value: (value != current && value.is_finite()).then_some(value),
            is_held: is_held || slider.is_pointer_button_down_on(),
        }
    }
}
