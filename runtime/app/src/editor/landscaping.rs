//! Edits of the ground. One that is made while playing goes to the scene as well, where it can be undone and is autosaved.

use skidpad_core::{Class, InstanceId, MemberId, Shape, Tree, Value};

use super::building;
use super::document::Edited;
use super::workspace::Workspace;

/// Metres around the middle of the view that a new Terrain is shown with.
const OVERVIEW: f32 = 60.0;

impl Workspace {
    /// The scene's own instance for one on show, unless a script builds it.
    fn in_scene(&self, id: InstanceId) -> Option<InstanceId> {
        let own = match &self.playtest {
            Some(_) if id == self.tree().world() => Some(self.document.tree.world()),
            Some(playtest) => playtest.originals.get(&id).copied(),
            None => Some(id),
        };
        own.filter(|&own| !self.document.is_built(own))
    }

    /// Writes properties of a Terrain or a Road, as part of the present gesture.
    pub fn reshape(&mut self, id: InstanceId, values: &[(MemberId, Value)]) {
        let write = |tree: &mut Tree, id| {
            let mut values = values.iter().filter_map(|(member, value)| Some((member.property()?, value.clone())));
            values.try_for_each(|(property, value)| building::write(tree, id, property, value))
        };
        let (own, name) = (self.in_scene(id), self.tree().name(id).to_owned());
        self.status = match own {
            Some(_) => String::new(),
            None if self.is_playing() => format!("{name} is built by a script, so this lasts only until Stop"),
            None => format!("{name} is built by a script, so change it there"),
        };
        let mut written = own.map_or(Ok(()), |own| self.document.edit(Some(self.gesture), |tree| write(tree, own)));
        if let Some(play) = self.play_mut().filter(|_| written.is_ok()) {
            written = play.session.engine.edit(|tree| write(tree, id));
        }
        self.ok_or_report(written);
        self.catch_up();
    }

    /// Adds what `make` builds, as part of the present gesture, and returns the one on show. `make` is given the instances
    /// of `with` as they are in the tree that it builds in.
    pub fn plant<const N: usize>(
        &mut self,
        with: [InstanceId; N],
        make: impl Fn(&mut Tree, [InstanceId; N]) -> Edited<InstanceId>,
    ) -> Option<InstanceId> {
        let own =
            Vec::from_iter(with.iter().filter_map(|&id| if self.is_playing() { self.in_scene(id) } else { Some(id) }));
        let own = <[_; N]>::try_from(own).map_err(|_| "that is built by a script, so stop playing first".into());
        let made =
            own.and_then(|own| self.document.edit(Some(self.gesture), |tree| make(tree, own))).and_then(|made| {
                let Some(playtest) = &mut self.playtest else { return Ok(made) };
                let copy = playtest.play.session.engine.edit(|tree| make(tree, with))?;
                let tree = playtest.play.session.engine.tree();
                playtest.originals.extend(tree.subtree(copy).zip(self.document.tree.subtree(made)));
                Ok(copy)
            });
        self.catch_up();
        self.ok_or_report(made)
    }

    /// It takes the place of a baseplate, which would fill its valleys.
    pub fn add_terrain(&mut self, parent: Option<InstanceId>) {
        let mut slabs = building::baseplates(&self.tree());
        slabs.retain(|&slab| self.in_scene(slab).is_some());
        let (parent, replaced) =
            (parent.unwrap_or(self.tree().world()), slabs.first().map(|&slab| self.tree().name(slab).to_owned()));
        let add = |tree: &mut Tree, [parent]: [InstanceId; 1]| {
            building::insert(tree, Class::Terrain, Shape::Block, parent, glam::Vec3::ZERO)
        };
        let Some(terrain) = self.plant([parent], add) else { return };
        let own = Vec::from_iter(slabs.iter().filter_map(|&slab| self.in_scene(slab)));
        let removed = self.document.edit(Some(self.gesture), |tree| building::remove(tree, &own));
        if let Some(play) = self.play_mut() {
            play.session.engine.edit(|tree| slabs.iter().for_each(|&slab| tree.doom(slab)));
        }
        self.selection = vec![terrain];
        self.wanted_view = Some((self.building_spot, OVERVIEW));
        self.status = replaced
            .map(|name| format!("The Terrain takes the place of {name}. Shape it from the Ground menu"))
            .unwrap_or_default();
        self.ok_or_report(removed);
    }
}
