//! Changes made by hand while playing, and keeping them afterwards: in the scene, or in the script that built the thing.

use std::ops::Range;

use skidpad_core::classes::Spatial;
use skidpad_core::{Class, InstanceId, Property, Value};
use skidpad_engine::{Engine, Origin, Place};

use super::workspace::Workspace;
use super::{building, literals};

#[derive(Clone, PartialEq)]
pub enum Home {
    /// The scene's own instance.
    Scene(InstanceId),
    Script(Literal),
}

#[derive(Clone, PartialEq)]
pub struct Literal {
    /// The line that built it.
    pub origin: Origin,
    class: Class,
    /// The names that the property may be given by there, each with its numbers.
    names: Vec<(&'static str, Vec<f64>)>,
}

pub struct Tweak {
    pub home: Home,
    /// The name of what was changed.
    pub name: String,
    pub property: &'static Property,
    pub value: Value,
    pub is_chosen: bool,
    /// False where a script works the value out, so that there is no number to rewrite.
    pub can_be_kept: bool,
}

fn numbers_of(value: &Value) -> Vec<f64> {
    let short = |part: f32| (f64::from(part) * 1e3).round() / 1e3 + 0.0;
    match *value {
        Value::Number(number) => vec![number],
        Value::Vector(vector) => vector.to_array().map(short).into(),
        _ => Vec::new(),
    }
}

impl Home {
    pub fn in_script(engine: &Engine, id: InstanceId, property: &'static Property, value: &Value) -> Option<Self> {
        let mut names = vec![(property.name, numbers_of(value))];
        if property.id == Spatial::position {
            names.push(("cframe", numbers_of(&engine.tree().local_frame(id).position.into())));
        }
        Some(Self::Script(Literal {
            origin: engine.origins_of(id).first()?.clone(),
            class: engine.tree().class(id),
            names,
        }))
    }

    /// Whether a write to one replaces a write to the other. Wheels that a loop builds share one line.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Script(own), Self::Script(other)) => own.origin == other.origin,
            _ => self == other,
        }
    }
}

/// A script's code with the new numbers in, if it has a place for them.
fn rewritten(place: &Place, Literal { origin, class, names }: &Literal) -> Option<String> {
    let mut code = place.files.read(&origin.file).ok()?;
    let found = |(name, numbers): &(&str, Vec<f64>)| {
        let spans = literals::find(&code, origin.line, name).filter(|spans| spans.len() == numbers.len())?;
        Some(Vec::<(Range<usize>, f64)>::from_iter(spans.into_iter().zip(numbers.iter().copied())))
    };
    let Some(changes) = names.iter().find_map(found) else {
        let (name, &[number]) = (names[0].0, &names[0].1[..]) else { return None };
        return literals::with_entry(&code, origin.line, class.name(), name, number);
    };
    for (span, number) in changes.into_iter().rev() {
        code.replace_range(span, &number.to_string());
    }
    Some(code)
}

impl Workspace {
    /// Those that would change anything.
    pub fn tweaks_to_offer(&self, mut tweaks: Vec<Tweak>) -> Vec<Tweak> {
        let tree = &self.document.tree;
        tweaks.retain_mut(|tweak| match &tweak.home {
            Home::Scene(id) => tree.is_alive(*id) && tree.read(*id, tweak.property) != tweak.value,
            Home::Script(literal) => {
                let code = rewritten(&self.place, literal);
                (tweak.can_be_kept, tweak.is_chosen) = (code.is_some(), code.is_some());
                code != self.place.files.read(&literal.origin.file).ok()
            }
        });
        if let Some(Tweak { home: Home::Script(Literal { origin, .. }), name, property, .. }) =
            tweaks.first().filter(|_| tweaks.iter().all(|tweak| !tweak.can_be_kept))
        {
            let why = format!(
                "{}:{}: {name}.{} is worked out here, so change it in the script to keep it",
                origin.file, origin.line, property.name
            );
            skidpad_core::Console::report(&*self.console, skidpad_core::Diagnostic::warning(why));
            tweaks.clear();
        }
        tweaks
    }

    pub fn keep(&mut self, mut tweaks: Vec<Tweak>) {
        tweaks.retain(|tweak| tweak.is_chosen);
        self.edit(None, |tree| {
            for tweak in &tweaks {
                match tweak.home {
                    Home::Scene(id) if tree.is_alive(id) => {
                        building::write(tree, id, tweak.property, tweak.value.clone())?
                    }
                    _ => {}
                }
            }
            Ok(())
        });
        let mut literals = Vec::from_iter(
            tweaks
                .iter()
                .filter_map(|tweak| if let Home::Script(literal) = &tweak.home { Some(literal) } else { None }),
        );
        // From the bottom up, since a new entry moves the lines under it.
        literals.sort_by_key(|literal| std::cmp::Reverse(literal.origin.line));
        for literal @ Literal { origin, .. } in literals {
            let code =
                rewritten(&self.place, literal).ok_or_else(|| format!("{} no longer has that literal", origin.file));
            let saved = code.and_then(|code| self.place.save_text(&origin.file, &code));
            self.ok_or_report(saved.map_err(Into::into));
        }
    }
}
