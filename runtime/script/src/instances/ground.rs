//! What scripts do to the ground that needs the Luau state: naming materials, and `Terrain:fill`.

use std::sync::Arc;

use skidpad_core::classes::Terrain;
use skidpad_core::ground::{Grid, Materials, Raster, built_in_name};
use skidpad_core::{Class, InstanceId, Type, Value};

use crate::Runtime;
use crate::luau::{Kind, Stack};

pub enum Unfilled {
    /// The rest of a sentence.
    Refused(String),
    /// The callback's error is on top of the stack.
    Thrown,
}

impl From<String> for Unfilled {
    fn from(why: String) -> Self {
        Self::Refused(why)
    }
}

impl Runtime {
    /// Gives `value` back, unless it names no material. The error is the rest of a sentence.
    pub(crate) fn known_material(&self, value: Value) -> Result<Value, String> {
        let Some(name) = value.as_str().filter(|name| built_in_name(name).is_none()) else { return Ok(value) };
        let (tree, mut known) = (self.tree.borrow(), self.materials.borrow_mut());
        let gives_it = |&id: &InstanceId| tree.is_alive(id) && tree.name(id) == name && tree.contains(tree.game(), id);
        if !known.iter().any(gives_it) {
            *known = tree.descendants(tree.game()).filter(|&id| tree.class(id) == Class::Material).collect();
        }
        if known.iter().any(gives_it) { Ok(value) } else { Err(Materials::of(&tree, known.clone()).refusal(name)) }
    }

    /// The callback is the second value on the stack. Nothing is written unless all of it works.
    pub(super) fn fill(&self, stack: Stack, terrain: InstanceId) -> Result<(), Unfilled> {
        if stack.kind(2) != Kind::Function {
            return Err(format!("expects a function, got {}", stack.type_name(2)).into());
        }
        self.tree.borrow().expect_alive(terrain).map_err(|why| why.to_string())?;
        Grid::check(&self.tree.borrow(), terrain)?;
        let grid = Grid::of(&self.tree.borrow(), terrain);
        let ([across, down], mut paint) = (grid.size, Raster::filled(grid.size, 0));
        let (mut heights, mut levels) = (Vec::with_capacity(across * down), Vec::with_capacity(across * down));
        let mut forgiven = self.begin_long_job(terrain);
        for z in 0..down {
            for x in 0..across {
                let [at_x, at_z] = grid.position(x, z).to_array();
                stack.push_copy(2);
                stack.push_number(at_x.into());
                stack.push_number(at_z.into());
                if !stack.try_call(2, 2) {
                    return Err(Unfilled::Thrown);
                }
                let at = |why: String| format!("at x = {at_x}, z = {at_z} {why}");
                let height = stack.number(-2).filter(|height| height.is_finite());
                let height = height.ok_or_else(|| {
                    at(format!("expects a finite height from its callback, got {}", stack.display(-2)))
                })?;
                heights.push(grid.level(height as f32));
                levels.push(if stack.kind(-1) == Kind::Nil {
                    0
                } else {
                    self.paint_level(stack, &mut paint).map_err(at)?
                });
                stack.pop(2);
            }
            forgiven.iter_mut().for_each(|since| self.forgive(since));
        }
        let sculpted = Arc::new(Raster::new(grid.size, |x, z| heights[z * across + x]));
        self.write_member(stack, terrain, Terrain::sculpted.id, sculpted.into())?;
        if !paint.names.is_empty() {
            paint.write([0, 0], [across - 1, down - 1], |x, z| levels[z * across + x]);
            self.write_member(stack, terrain, Terrain::painted.id, Arc::new(paint).into())?;
        }
        Ok(())
    }

    /// Of the material that is named on top of the stack.
    fn paint_level(&self, stack: Stack, paint: &mut Raster) -> Result<u16, String> {
        match stack
            .with_text(-1, |name| {
                paint.names.iter().position(|known| known.as_ref() == built_in_name(name).unwrap_or(name))
            })
            .flatten()
        {
            Some(place) => Ok(place as u16 + 1),
            None => paint.level_of(self.argument(stack, stack.top(), &Type::Material)?.as_str().unwrap_or_default()),
        }
    }
}
