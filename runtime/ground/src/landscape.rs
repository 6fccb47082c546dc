//! Keeps the shapes of all Terrains and Roads equal to the tree. A change costs about what it touches.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec3Swizzles;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use skidpad_core::classes::Part;
use skidpad_core::ground::{Grid, Material, Materials, Raster};
use skidpad_core::mesh::Meshes;
use skidpad_core::{Change, Class, InstanceId, Tree};

use crate::road::{Plan, join, lay};
use crate::terrain::{Natural, reach_of_earthworks};
use crate::{Bounds, Field, Ribbon, Solid, Stroke};

type OrderedMap<V> = IndexMap<InstanceId, V, FxBuildHasher>;

#[derive(Clone)]
struct Land {
    natural: Natural,
    field: Arc<Field>,
    is_in_world: bool,
}

#[derive(Clone)]
struct Way {
    plan: Arc<Plan>,
    /// As it would be with no other roads, and with them.
    alone: Arc<Ribbon>,
    ribbon: Arc<Ribbon>,
    is_in_world: bool,
}

/// Copies of it share all that is large.
#[derive(Clone, Default)]
pub struct Landscape {
    pub materials: Arc<Materials>,
    /// Terrains, Roads and Materials, by age.
    members: BTreeMap<u64, InstanceId>,
    is_stale: bool,
    terrains: OrderedMap<Land>,
    roads: OrderedMap<Way>,
    faults: Vec<String>,
}

/// What has changed.
#[derive(Default)]
pub struct Update {
    /// Terrains and Roads with a new shape, and boxes around where the world's surface is new.
    pub reshaped: Vec<InstanceId>,
    pub areas: Vec<Bounds>,
    pub has_new_materials: bool,
    pub warnings: Vec<String>,
}

/// A part's material, in the part's own colour if it has been given one.
pub(crate) fn material_of(tree: &Tree, materials: &Materials, part: InstanceId) -> Material {
    let material = materials.get(tree.text(part, Part::material));
    Material { color: tree.color_on(part, &material), ..material }
}

fn is_member(tree: &Tree, id: InstanceId) -> bool {
    tree.is_known(id) && (tree.class(id).is_ground() || tree.class(id) == Class::Material)
}

impl Way {
    fn cuts_terrain(&self) -> bool {
        self.is_in_world && self.plan.style.follows_terrain
    }
}

impl Landscape {
    /// [`Landscape::update`] has to follow.
    pub fn of(tree: &Tree) -> Self {
        let mut landscape = Self::default();
        tree.descendants(tree.game()).for_each(|id| landscape.follow(tree, id));
        landscape
    }

    #[inline]
    pub fn note(&mut self, tree: &Tree, change: &Change) {
        match *change {
            Change::Ancestry { id, .. } => self.follow(tree, id),
            Change::Property { id, .. } | Change::Moved(id) if !self.members.is_empty() && is_member(tree, id) => {
                self.is_stale = true
            }
            _ => {}
        }
    }

    fn follow(&mut self, tree: &Tree, id: InstanceId) {
        if is_member(tree, id) {
            self.members.insert(tree.serial(id), id);
            self.is_stale = true;
        }
    }

    /// Gives a shape to a Terrain or Road that has never been in the game.
    pub fn include(&mut self, tree: &Tree, id: InstanceId) {
        if !self.members.contains_key(&tree.serial(id)) {
            self.follow(tree, id);
        }
    }

    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub fn terrain(&self, id: InstanceId) -> Option<&Arc<Field>> {
        self.terrains.get(&id).map(|land| &land.field)
    }

    pub fn road(&self, id: InstanceId) -> Option<&Arc<Ribbon>> {
        self.roads.get(&id).map(|way| &way.ribbon)
    }

    pub fn solid(&self, id: InstanceId) -> Option<Solid> {
        self.terrain(id).cloned().map(Solid::Terrain).or_else(|| self.road(id).cloned().map(Solid::Road))
    }

    /// Those in the world: Terrains, and then Roads, by age.
    pub fn solids(&self) -> impl Iterator<Item = (InstanceId, Solid)> {
        let terrains = self.terrains.iter().filter(|(_, land)| land.is_in_world);
        let roads = self.roads.iter().filter(|(_, way)| way.is_in_world);
        terrains
            .map(|(&id, land)| (id, Solid::Terrain(land.field.clone())))
            .chain(roads.map(|(&id, way)| (id, Solid::Road(way.ribbon.clone()))))
    }

    /// What a stroke makes of the property that it writes. The error is the rest of a sentence.
    pub fn stroke(&self, terrain: InstanceId, stroke: &Stroke) -> Result<Arc<Raster>, String> {
        Ok(stroke.apply(&self.terrains.get(&terrain).ok_or("needs a Terrain")?.natural)?.into())
    }

    pub fn update(&mut self, tree: &Tree, files: &dyn Meshes) -> Update {
        let mut update = Update::default();
        if !std::mem::take(&mut self.is_stale) {
            return update;
        }
        self.members.retain(|_, id| tree.is_alive(*id));
        let [terrains, roads, mut materials] = [Class::Terrain, Class::Road, Class::Material]
            .map(|class| Vec::from_iter(self.members.values().copied().filter(|&id| tree.class(id) == class)));
        materials.retain(|&id| tree.contains(tree.game(), id));
        let materials = Materials::of(tree, materials);
        if materials != *self.materials {
            (self.materials, update.has_new_materials) = (materials.into(), true);
        }

        let mut faults = Vec::from_iter(terrains.iter().filter_map(|&id| {
            Grid::check(tree, id)
                .err()
                .map(|why| format!("{} {why}. Until then its cells are wider", tree.full_name(id)))
        }));
        let old = |id| self.terrains.get(&id).map(|land| &land.natural);
        let naturals = OrderedMap::from_iter(terrains.iter().map(|&id| (id, Natural::of(tree, files, id, old(id)))));
        let moved = self.moved_ground(tree, &naturals);
        let cuts = self.lay_roads(tree, files, (&roads, &naturals, &moved), &mut faults, &mut update);
        self.shape_terrains(tree, naturals, &cuts, &mut update);
        update.warnings = faults.iter().filter(|fault| !self.faults.contains(fault)).cloned().collect();
        self.faults = faults;
        update
    }

    /// Where the world's natural heights are not as they were.
    fn moved_ground(&self, tree: &Tree, naturals: &OrderedMap<Natural>) -> Vec<Bounds> {
        let mut moved = Vec::new();
        for (id, land) in self.terrains.iter().filter(|(_, land)| land.is_in_world) {
            match naturals.get(id).filter(|now| tree.in_world(*id) && now.grid == land.natural.grid) {
                Some(now) => {
                    let tiles = now.heights.raster.changes(Some(&land.natural.heights.raster));
                    moved.extend(tiles.into_iter().map(|tile| Field::area(&now.grid, tile)));
                }
                None => moved.push(land.field.bounds().column()),
            }
        }
        for (id, now) in naturals.iter().filter(|(id, _)| tree.in_world(**id)) {
            if !self.terrains.get(id).is_some_and(|land| land.is_in_world && land.natural.grid == now.grid) {
                moved.push(Bounds::around(now.grid.middle, now.grid.extent.max_element()).column());
            }
        }
        moved
    }

    /// Returns where the roads that cut the ground have changed.
    fn lay_roads(
        &mut self,
        tree: &Tree,
        files: &dyn Meshes,
        (ids, naturals, moved): (&[InstanceId], &OrderedMap<Natural>, &[Bounds]),
        faults: &mut Vec<String>,
        update: &mut Update,
    ) -> Vec<Bounds> {
        let grounds = Vec::from_iter(naturals.iter().filter(|(id, _)| tree.in_world(**id)).map(|(_, natural)| natural));
        let (old, mut is_new) = (std::mem::take(&mut self.roads), false);
        for &id in ids {
            let (before, is_in_world) = (old.get(&id), tree.in_world(id));
            let plan =
                Plan::of(tree, files, &self.materials, id).map(|plan| plan.map(Arc::new)).unwrap_or_else(|why| {
                    faults.push(format!(
                        "{} {why}{}",
                        tree.full_name(id),
                        if before.is_some() { "; it stays as it was" } else { "" }
                    ));
                    before.map(|way| way.plan.clone())
                });
            let Some(plan) = plan else { continue };
            let is_unmoved = |way: &Way| {
                !plan.style.follows_terrain || !moved.iter().any(|area| way.alone.may_meet(&area.grown(1.0)))
            };
            let way = before
                .filter(|way| way.plan == plan && way.is_in_world == is_in_world && is_unmoved(way))
                .cloned()
                .unwrap_or_else(|| {
                    is_new = true;
                    let alone = Arc::new(lay(&plan, |position| {
                        grounds.iter().filter_map(|ground| ground.height(position)).reduce(f32::max)
                    }));
                    Way { plan, ribbon: alone.clone(), alone, is_in_world }
                });
            self.roads.insert(id, way);
        }
        if !is_new && self.roads.len() == old.len() {
            return Vec::new();
        }
        let mut joined =
            Vec::from_iter(self.roads.values().filter(|way| way.is_in_world).map(|way| Ribbon::clone(&way.alone)));
        join(&mut joined);
        for (way, ribbon) in self.roads.values_mut().filter(|way| way.is_in_world).zip(joined) {
            way.ribbon = ribbon.into();
        }

        let mut cuts = Vec::new();
        for id in BTreeSet::from_iter(old.keys().chain(self.roads.keys()).copied()) {
            let (before, now) = (old.get(&id), self.roads.get_mut(&id));
            let areas = match (before, now) {
                (Some(before), Some(now)) if before.is_in_world == now.is_in_world && before.ribbon == now.ribbon => {
                    now.ribbon = before.ribbon.clone();
                    continue;
                }
                (Some(before), Some(now))
                    if before.is_in_world && now.is_in_world && before.cuts_terrain() == now.cuts_terrain() =>
                {
                    now.ribbon.changes(&before.ribbon)
                }
                (before, now) => before
                    .into_iter()
                    .chain(now.as_deref())
                    .filter(|way| way.is_in_world)
                    .flat_map(|way| way.ribbon.footprint())
                    .collect(),
            };
            if before.into_iter().chain(self.roads.get(&id)).any(Way::cuts_terrain) {
                cuts.extend(&areas);
            }
            update.reshaped.push(id);
            update.areas.extend(areas);
        }
        cuts
    }

    fn shape_terrains(&mut self, tree: &Tree, naturals: OrderedMap<Natural>, cuts: &[Bounds], update: &mut Update) {
        let old = std::mem::take(&mut self.terrains);
        for (id, natural) in naturals {
            let (grid, is_in_world) = (natural.grid, tree.in_world(id));
            let roads = Vec::from_iter(
                self.roads.values().filter(|way| is_in_world && way.cuts_terrain()).map(|way| &*way.ribbon),
            );
            let painted = natural.paint.raster.names.iter().map(|name| self.materials.get(name));
            let materials = Vec::from_iter([material_of(tree, &self.materials, id)].into_iter().chain(painted));
            let before = old.get(&id).filter(|land| land.natural.grid == grid && land.is_in_world == is_in_world);
            let field = match before {
                None => {
                    let field = Field::new(&natural, &roads, materials);
                    update.areas.extend(is_in_world.then(|| field.bounds()));
                    field.into()
                }
                Some(Land { natural: was, field, .. }) => {
                    let tiles = [(&natural.heights, &was.heights), (&natural.paint, &was.paint)]
                        .map(|(now, was)| now.raster.changes(Some(&was.raster)));
                    let edited = tiles
                        .concat()
                        .into_iter()
                        .map(|tile| [tile.map(|at| at * Raster::TILE), tile.map(|at| (at + 1) * Raster::TILE - 1)]);
                    let cut = cuts
                        .iter()
                        .map(|cut| cut.grown(reach_of_earthworks(&grid)))
                        .filter_map(|cut| grid.points_around(cut.least.xz(), cut.most.xz()));
                    let stale = BTreeSet::from_iter(edited.chain(cut).flat_map(|points| field.tiles_holding(points)));
                    let mut new = Field::clone(field);
                    new.materials = materials;
                    new.rebuild(&natural, &roads, stale);
                    let changes = new.changes(field).unwrap_or_default();
                    update.areas.extend(changes.iter().filter(|_| is_in_world).map(|&tile| Field::area(&grid, tile)));
                    if changes.is_empty() && new.materials == field.materials { field.clone() } else { new.into() }
                }
            };
            update.reshaped.extend((!before.is_some_and(|land| Arc::ptr_eq(&land.field, &field))).then_some(id));
            self.terrains.insert(id, Land { natural, field, is_in_world });
        }
    }
}
