//! A widget for each type of value.

use std::sync::Arc;

use egui::{Button, Color32, ComboBox, DragValue, Id, ScrollArea, TextEdit, Ui};
use glam::{EulerRot, Quat, Vec3};
use skidpad_core::ground::Materials;
use skidpad_core::{CFrame, Color, NumberMap, Type, Value};

/// A longer list scrolls.
const MOST_ROWS: usize = 10;
const ROW_HEIGHT: f32 = 21.0;

/// Turns an instance's old value into its new one. With several selected, a vector changes on one axis only.
pub type Change = Box<dyn Fn(&Value) -> Value>;

fn set(value: impl Into<Value>) -> Change {
    let value = value.into();
    Box::new(move |_| value.clone())
}

fn number(
    ui: &mut Ui,
    label: Id,
    value: f64,
    width: f32,
    range: std::ops::RangeInclusive<f64>,
    speed: f64,
) -> Option<f64> {
    let mut edited = value;
    let shown = |value: f64, _| ((value * 1e4).round() / 1e4 + 0.0).to_string();
    let field = DragValue::new(&mut edited)
        .speed(speed)
        .range(range)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .custom_formatter(shown);
    ui.add_sized([width, 18.0], field).labelled_by(label);
    // Leaving a field untouched gives back its rounded text.
    (edited != value && shown(edited, 0..=0) != shown(value, 0..=0)).then_some(edited)
}

/// Returns the axis that was changed, and its value.
fn several<const N: usize>(
    ui: &mut Ui,
    label: Id,
    vector: impl Into<[f32; N]>,
    least: f64,
    speed: f64,
) -> Option<(usize, f32)> {
    let (vector, gap) = (vector.into(), ui.spacing().item_spacing.x);
    let width = ((ui.available_width() + gap) / N as f32 - gap).floor();
    let edits: [_; N] = std::array::from_fn(|axis| {
        Some((axis, number(ui, label, vector[axis].into(), width, least..=1e9, speed)? as f32))
    });
    edits.into_iter().flatten().next()
}

fn with_axis(mut vector: Vec3, (axis, value): (usize, f32)) -> Vec3 {
    vector[axis] = value;
    vector
}

/// Degrees about X, Y and Z, in the order YXZ.
fn degrees(rotation: Quat) -> Vec3 {
    let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
    Vec3::new(x, y, z).map(|angle| (angle.to_degrees() * 100.0).round() / 100.0)
}

fn turned(rotation: Quat, edit: (usize, f32)) -> Quat {
    let Vec3 { x, y, z } = with_axis(degrees(rotation), edit).map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, y, x, z)
}

/// Text that counts once the field is left.
pub fn text(ui: &mut Ui, label: Id, value: &str, is_code: bool) -> Option<String> {
    let id = ui.scope_id().with("draft");
    let mut draft = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| value.to_owned());
    let field = if is_code {
        TextEdit::multiline(&mut draft).code_editor().desired_rows(1)
    } else {
        TextEdit::singleline(&mut draft)
    };
    let field = ui.add(field.desired_width(ui.available_width() - 8.0)).labelled_by(label);
    let has_focus = field.has_focus();
    ui.data_mut(|data| {
        if has_focus {
            data.insert_temp(id, draft.clone());
        } else {
            data.remove::<String>(id)
        }
    });
    (field.lost_focus() && draft != value && !ui.input(|input| input.key_pressed(egui::Key::Escape))).then_some(draft)
}

/// Shows anything but a reference. `is_mixed` says that others in the selection hold something else.
pub fn field(ui: &mut Ui, label: Id, ty: &Type, value: &Value, is_mixed: bool) -> Option<Change> {
    if let Type::Optional(inner @ (Type::Number(_) | Type::Color | Type::Raster)) = ty {
        return optional(ui, label, inner, value, is_mixed);
    }
    match *value {
        Value::Bool(mut flag) => ui
            .add(egui::Checkbox::without_text(&mut flag).indeterminate(is_mixed))
            .labelled_by(label)
            .changed()
            .then(|| set(flag)),
        Value::Number(value) => {
            let range = if let Type::Number(range) = ty { range.min..=range.max } else { f64::MIN..=f64::MAX };
            let speed = ((range.end() - range.start()) / 300.0).min((value.abs() / 200.0).clamp(0.01, 100.0));
            number(ui, label, value, ui.available_width(), range, speed).map(set)
        }
        Value::Text(ref value) => text(ui, label, value, value.contains('\n')).map(|text| set(text.as_str())),
        Value::Choice(word) => {
            let (Type::Choice(words), mut chosen) = (ty, None) else { return None };
            let choices = |ui: &mut Ui| {
                for &option in *words {
                    if ui.selectable_label(option == word, option).clicked() {
                        chosen = Some(option);
                    }
                }
            };
            ComboBox::from_id_salt("choice")
                .width(ui.available_width())
                .selected_text(word)
                .show_ui(ui, choices)
                .response
                .labelled_by(label);
            chosen.map(|word| set(Value::Choice(word)))
        }
        Value::Vector(vector) => {
            let edit = several(ui, label, vector, if *ty == Type::Size { 0.01 } else { -1e9 }, 0.05)?;
            Some(Box::new(move |old| with_axis(old.get().unwrap_or(vector), edit).into()))
        }
        Value::Quat(rotation) => {
            let edit = several(ui, label, degrees(rotation), -1e9, 1.0)?;
            Some(Box::new(move |old| turned(old.get().unwrap_or(rotation), edit).into()))
        }
        Value::Frame(frame) => {
            let rows = [(frame.position, 0.05), (degrees(frame.rotation), 1.0)];
            let [moved, turn] = ui
                .vertical(|ui| rows.map(|(row, speed)| ui.horizontal(|ui| several(ui, label, row, -1e9, speed)).inner))
                .inner;
            let position = moved.map_or(frame.position, |edit| with_axis(frame.position, edit));
            moved
                .or(turn)
                .map(|_| set(CFrame::new(position, turn.map_or(frame.rotation, |edit| turned(frame.rotation, edit)))))
        }
        Value::Point(mut point) => {
            let (axis, value) = several(ui, label, point, -1e9, 0.01)?;
            point[axis] = value;
            Some(set(point))
        }
        Value::UDim2(udim) => {
            let mut numbers = udim.to_array();
            let (index, value) = several(ui, label, numbers, -1e9, 0.05)?;
            numbers[index] = value;
            Some(set(skidpad_core::UDim2::from_array(numbers)))
        }
        Value::Color(color) => {
            let [r, g, b] = [color.r, color.g, color.b].map(|channel| (channel * 255.0).round() as u8);
            let mut picked = [r, g, b];
            ui.color_edit_button_srgb(&mut picked).labelled_by(label);
            ui.colored_label(Color32::GRAY, format!("#{}", color.to_hex()));
            let [r2, g2, b2] = picked.map(|channel| (f32::from(channel) / 0.255).round() / 1000.0);
            (picked != [r, g, b]).then(|| set(Color { r: r2, g: g2, b: b2, a: color.a }))
        }
        Value::List(ref items) => {
            ui.vertical(|ui| list(ui, label, ty, items)).inner.map(|items| set(Value::list(items)))
        }
        Value::Map(ref numbers) => ui.vertical(|ui| map(ui, label, numbers)).inner.map(set),
        Value::Raster(_) => {
            ui.label(value.to_string());
            None
        }
        Value::Nil | Value::Instance(_) => None,
    }
}

fn optional(ui: &mut Ui, label: Id, ty: &Type, value: &Value, is_mixed: bool) -> Option<Change> {
    if *value != Value::Nil {
        let is_cleared = ui.small_button("×").on_hover_text("Clears it").clicked();
        return if is_cleared { Some(set(Value::Nil)) } else { field(ui, label, ty, value, is_mixed) };
    }
    let first = match ty {
        Type::Number(range) => Value::Number(if range.max > 10.0 { 1.0 } else { range.min }),
        Type::Color => Color::rgb(0.5, 0.5, 0.5).into(),
        _ => return None,
    };
    ui.small_button("Set").labelled_by(label).clicked().then(|| set(first))
}

/// A menu of the game's materials. Returns the one that was chosen.
pub fn material(ui: &mut Ui, label: Id, materials: &Materials, now: &str) -> Option<Arc<str>> {
    let mut chosen = None;
    let choices = |ui: &mut Ui| {
        for (name, material) in materials.iter() {
            ui.horizontal(|ui| {
                let [r, g, b, _] = material.color.to_array().map(|channel| (channel * 255.0) as u8);
                egui::color_picker::show_color(ui, Color32::from_rgb(r, g, b), egui::Vec2::splat(14.0));
                if ui.selectable_label(**name == *now, &**name).clicked() {
                    chosen = Some(name.clone());
                }
            });
        }
    };
    let menu = ComboBox::from_id_salt("material").width(ui.available_width()).height(400.0).selected_text(now);
    menu.show_ui(ui, choices).response.labelled_by(label);
    chosen
}

/// A row for each item. Returns the whole list if it was changed.
fn list(ui: &mut Ui, label: Id, ty: &Type, items: &[Value]) -> Option<Vec<Value>> {
    let Type::Array { item: item_type, least, most } = *ty else { return None };
    let mut changed = None;
    let rows = |ui: &mut Ui, shown: std::ops::Range<usize>| {
        for index in shown {
            let row = |ui: &mut Ui| {
                if ui
                    .add_enabled(items.len() > least, Button::new("×").small())
                    .on_hover_text("Removes the item")
                    .clicked()
                {
                    changed.insert(items.to_vec()).remove(index);
                } else if let Some(change) = field(ui, label, item_type, &items[index], false) {
                    changed.insert(items.to_vec())[index] = change(&items[index]);
                }
            };
            ui.push_id(index, |ui| ui.horizontal(row));
        }
    };
    let height = ROW_HEIGHT * MOST_ROWS as f32;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show_rows(ui, 18.0, items.len(), rows);
    if ui.add_enabled(items.len() < most, Button::new("Add item").small()).clicked() {
        // A Road needs two points, and no two in a row at one place.
        let added = match (items, item_type) {
            ([], Type::Vector) => vec![Vec3::ZERO.into(), Vec3::new(0.0, 0.0, -20.0).into()],
            (&[.., Value::Vector(before), Value::Vector(last)], _) => vec![(2.0 * last - before).into()],
            _ => vec![items.last().cloned().unwrap_or(1.0.into())],
        };
        changed.insert(items.to_vec()).extend(added);
    }
    changed
}

/// A row for each name, and one to type a new name in. Returns the whole map if it was changed.
fn map(ui: &mut Ui, label: Id, numbers: &NumberMap) -> Option<NumberMap> {
    let mut changed = numbers.clone();
    for (name, &value) in numbers.iter() {
        let row = |ui: &mut Ui| {
            let is_removed = ui.small_button("×").on_hover_text("Removes the number").clicked();
            let label = ui.label(&**name).id;
            if is_removed {
                Arc::make_mut(&mut changed).remove(name);
            } else if let Some(value) = number(ui, label, value, ui.available_width(), f64::MIN..=f64::MAX, 0.01) {
                Arc::make_mut(&mut changed).insert(name.clone(), value);
            }
        };
        ui.push_id(name, |ui| ui.horizontal(row));
    }
    let typed = ui.horizontal(|ui| {
        ui.weak("Add");
        text(ui, label, "", false)
    });
    if let Some(name) = typed.inner.as_deref().map(str::trim).filter(|name| !name.is_empty()) {
        Arc::make_mut(&mut changed).entry(name.into()).or_insert(0.0);
    }
    (changed != *numbers).then_some(changed)
}
