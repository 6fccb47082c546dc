//! From the change log to what every client is told.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use skidpad_core::classes::{Character, Humanoid, Part, SourceContainer, Terrain, WeldConstraint};
use skidpad_core::ground::Raster;
use skidpad_core::{Access, Change, Class, Datum, Flag, InstanceId, LogReader, MemberId, TICK_RATE, Tree, Value};
use skidpad_net::protocol::Op;

use crate::assets::{file_properties, names_a_file};
use crate::online::{Ids, holder_of, is_control, rides};

/// Everyone but its owner hears of a control, or a model's own frame, at most this often.
const SLOW_TICKS: u64 = TICK_RATE as u64;
/// Each hears of everyone's controls, so the gap grows by as much again for each crowd of this size.
const CROWD: usize = 100;

/// An instance, and one of its slots or else its frame.
pub type Setting = (InstanceId, Option<u8>);

/// What has happened since the last look.
#[derive(Default)]
pub struct News {
    pub ops: Vec<Op>,
    /// For whoever owns that part.
    pub for_owners: Vec<(InstanceId, Setting)>,
    /// Parts and characters that physics moved, that a script moved, and that a script gave a velocity.
    pub simulated: Vec<InstanceId>,
    pub displaced: Ids,
    pub thrown: Ids,
    pub made: Ids,
    /// Parts that are new, or newly welded.
    pub fitted: Ids,
    /// Whether an assembly may have gained or lost a part.
    pub is_restructured: bool,
    pub may_need_files: bool,
}

pub struct Sharing {
    log: LogReader,
    numbers: FxHashMap<InstanceId, u64>,
    ids: FxHashMap<u64, InstanceId>,
    /// When each was last sent, and whether it has changed since.
    slow: IndexMap<Setting, (u64, bool), FxBuildHasher>,
    /// The heights and paint that clients have.
    rasters: FxHashMap<Setting, Arc<Raster>>,
}

fn is_shared(tree: &Tree, id: InstanceId) -> bool {
    let is_servers = |id| tree.parent(id) == Some(tree.game()) && tree.name(id) == "server";
    // The person who hosts from the editor has client scripts in this same tree.
    let is_hosts = |id| tree.maker(id).is_some_and(|maker| tree.is_a(maker, Class::LocalScript));
    tree.is_alive(id)
        && tree.contains(tree.game(), id)
        && ![id].into_iter().chain(tree.ancestors(id)).any(|id| is_servers(id) || is_hosts(id))
}

fn slot_of(property: MemberId) -> Option<u8> {
    if let Access::Stored(slot) = property.property()?.access { Some(slot) } else { None }
}

fn raster_of(tree: &Tree, (id, slot): Setting) -> Option<Arc<Raster>> {
    tree.slot(id, slot.filter(|_| tree.is_alive(id))?).get()
}

impl Sharing {
    pub fn new(tree: &mut Tree) -> Self {
        let numbers = FxHashMap::from_iter(
            tree.subtree(tree.game()).filter(|&id| is_shared(tree, id)).map(|id| (id, tree.serial(id))),
        );
        let terrains = numbers.keys().filter(|&&id| tree.class(id) == Class::Terrain);
        let settings = terrains.flat_map(|&id| [Terrain::sculpted, Terrain::painted].map(|property| (id, property)));
        Self {
            rasters: settings
                .filter_map(|(id, property)| Some(((id, slot_of(property.id)), tree.get(id, property)?)))
                .collect(),
            log: tree.open_log(),
            ids: numbers.iter().map(|(&id, &number)| (number, id)).collect(),
            numbers,
            slow: IndexMap::default(),
        }
    }

    pub fn is_behind(&self, tree: &Tree) -> bool {
        tree.has_news_for(&self.log)
    }

    pub fn number(&self, id: InstanceId) -> Option<u64> {
        self.numbers.get(&id).copied()
    }

    pub fn instance(&self, number: u64) -> Option<InstanceId> {
        self.ids.get(&number).copied()
    }

    pub fn datum(&self, value: &Value) -> Datum {
        Datum::of(value, |id| self.number(id))
    }

    fn frame(&self, tree: &Tree, id: InstanceId) -> Datum {
        self.datum(&if rides(tree, id) { tree.local_frame(id) } else { tree.world_frame(id) }.into())
    }

    fn value(&self, tree: &Tree, id: InstanceId, slot: u8) -> Option<Datum> {
        let is_secret = tree.class(id) == Class::Script && Some(slot) == slot_of(SourceContainer::code.id);
        (!is_secret).then(|| self.datum(tree.slot(id, slot)))
    }

    pub fn setting(&self, tree: &Tree, (id, slot): Setting) -> Option<Op> {
        let number = self.number(id).filter(|_| tree.is_alive(id))?;
        Some(match slot {
            Some(slot) => Op::Set(number, slot, self.value(tree, id, slot)?),
            None => Op::Frame(number, self.frame(tree, id)),
        })
    }

    /// Like [`Sharing::setting`]. Of heights or paint it gives only the tiles that are not as in `known`.
    fn changes(&self, tree: &Tree, setting: Setting, known: Option<&Raster>) -> Vec<Op> {
        match (self.number(setting.0), setting.1.zip(raster_of(tree, setting))) {
            (Some(number), Some((slot, raster))) => {
                raster.patches(known).into_iter().map(|patch| Op::Patch(number, slot, patch)).collect()
            }
            _ => Vec::from_iter(self.setting(tree, setting)),
        }
    }

    /// Its references go in `links`, to follow once their targets are there. So do its heights and paint.
    fn describe(&self, tree: &Tree, id: InstanceId, ops: &mut Vec<Op>, links: &mut Vec<Setting>) {
        let (class, number, mut values) = (tree.class(id), tree.serial(id), Vec::new());
        for slot in
            (0..class.stored().len() as u8).filter(|&slot| *tree.slot(id, slot) != class.defaults()[usize::from(slot)])
        {
            match tree.slot(id, slot) {
                Value::Instance(_) | Value::Raster(_) => links.push((id, Some(slot))),
                _ => values.extend(self.value(tree, id, slot).map(|value| (slot, value))),
            }
        }
        let [parent, maker] = [tree.parent(id), tree.maker(id)].map(|id| self.number(id?));
        ops.push(Op::Create {
            id: number,
            class: class as u8,
            parent,
            maker,
            frame: class.is_a(Class::Spatial).then(|| self.frame(tree, id)),
            values,
        });
        ops.extend(tree.tags(id).iter().map(|tag| Op::Tag(number, tag.to_string(), true)));
        ops.extend(tree.attributes(id).map(|(name, value)| Op::Attribute(number, name.to_string(), self.datum(value))));
    }

    /// The whole tree, as of the last [`Sharing::collect`].
    pub fn snapshot(&self, tree: &Tree) -> Vec<Op> {
        let (mut ops, mut links) = (Vec::new(), Vec::new());
        tree.subtree(tree.game())
            .filter(|id| self.numbers.contains_key(id))
            .for_each(|id| self.describe(tree, id, &mut ops, &mut links));
        ops.extend(links.into_iter().flat_map(|link| self.changes(tree, link, None)));
        ops
    }

    fn introduce(&mut self, tree: &Tree, id: InstanceId, made: &mut Ids) {
        if !self.numbers.contains_key(&id) {
            tree.parent(id).into_iter().for_each(|parent| self.introduce(tree, parent, made));
            self.numbers.insert(id, tree.serial(id));
            self.ids.insert(tree.serial(id), id);
            made.insert(id);
        }
    }

    pub fn collect(&mut self, tree: &mut Tree, tick: u64, clients: usize, news: &mut News) {
        let (tree, changes) = tree.read_log(&self.log);
        let (mut made, mut gone, mut reparented, mut reseated) =
            (Ids::default(), Ids::default(), Ids::default(), Ids::default());
        for change in changes {
            match *change {
                Change::Ancestry { id, .. } if is_shared(tree, id) => self.introduce(tree, id, &mut made),
                Change::Ancestry { id, .. } if self.numbers.contains_key(&id) => drop(gone.insert(id)),
                Change::Parent { id, .. } => drop(reparented.insert(id)),
                Change::Property { id, property } if property == Humanoid::sit && tree.is_alive(id) => {
                    reseated.extend(tree.parent(id))
                }
                _ => {}
            }
        }
        let mut settings = Vec::new();
        for &id in &made {
            self.describe(tree, id, &mut news.ops, &mut settings);
            for &referrer in tree.referrers(id).iter().filter(|referrer| !made.contains(*referrer)) {
                let slots = (0..tree.class(referrer).stored().len() as u8)
                    .filter(|&slot| *tree.slot(referrer, slot) == id.into());
                settings.extend(slots.map(|slot| (referrer, Some(slot))));
            }
            news.fitted.extend((tree.is_a(id, Class::Part) && !rides(tree, id)).then_some(id));
        }
        let is_old = |id: InstanceId| {
            tree.is_alive(id) && self.numbers.contains_key(&id) && !made.contains(&id) && !gone.contains(&id)
        };
        reparented.retain(|&id| is_old(id));
        reparented.sort_by_cached_key(|&id| tree.ancestors(id).count());
        news.ops.extend(
            reparented.iter().filter_map(|&id| Some(Op::Parent(self.number(id)?, self.number(tree.parent(id)?)?))),
        );
        settings.extend(
            reparented.iter().filter(|&&id| tree.is_a(id, Class::Spatial) && rides(tree, id)).map(|&id| (id, None)),
        );
        made.iter().chain(&gone).chain(&reparented).for_each(|&id| note_structure(tree, id, news));

        let (mut slow, mut later) = (indexmap::IndexSet::<Setting, FxBuildHasher>::default(), Vec::new());
        for change in changes {
            match *change {
                Change::Simulated(id) => news.simulated.push(id),
                Change::Property { id, property } if is_old(id) && is_control(property) => {
                    slow.insert((id, slot_of(property)));
                }
                Change::Property { id, property } if is_old(id) => {
                    settings.extend(slot_of(property).map(|slot| (id, Some(slot))));
                    let is_velocity =
                        [Part::velocity.id, Part::angularVelocity.id, Character::velocity.id].contains(&property);
                    news.thrown.extend(is_velocity.then_some(id));
                    news.displaced.extend((property == Part::anchored && tree.get(id, Part::anchored)).then_some(id));
                    if property == Part::anchored
                        || names_a_file(property)
                        || [Class::WeldConstraint, Class::Constraint, Class::MeshPart, Class::SourceContainer]
                            .contains(&property.class)
                    {
                        note_structure(tree, id, news);
                    }
                }
                Change::Moved(id) if is_old(id) => match tree.class(id) {
                    Class::Character if reseated.contains(&id) => {}
                    Class::Water | Class::Terrain | Class::Road => settings.push((id, None)),
                    class if class.is_a(Class::Part) && rides(tree, id) => {}
                    class if class.is_a(Class::Part) || class == Class::Character => drop(news.displaced.insert(id)),
                    _ => drop(slow.insert((id, None))),
                },
                Change::Tag { id, ref tag } if is_old(id) => {
                    later.push(Op::Tag(tree.serial(id), tag.to_string(), tree.has_tag(id, tag)))
                }
                Change::Attribute { id, ref name } if is_old(id) => {
                    later.push(Op::Attribute(tree.serial(id), name.to_string(), self.datum(&tree.attribute(id, name))))
                }
                Change::Fired { id, signal, ref argument } if signal.has(Flag::Relayed) => {
                    later.extend(self.number(id).map(|number| {
                        Op::Fire(number, signal.name().to_owned(), argument.as_deref().map(|value| self.datum(value)))
                    }));
                }
                _ => {}
            }
        }
        slow.iter().for_each(|&setting| self.slow.entry(setting).or_insert((0, true)).1 = true);
        let gap = SLOW_TICKS * clients.div_ceil(CROWD).max(1) as u64;
        self.slow.retain(|&setting, (sent_at, has_changed)| {
            if *has_changed && (*sent_at == 0 || tick >= *sent_at + gap) {
                (*sent_at, *has_changed) = (tick.max(1), false);
                settings.push(setting);
            }
            tick < *sent_at + gap
        });
        let held_back =
            slow.into_iter().filter(|setting| self.slow.get(setting).is_some_and(|(_, has_changed)| *has_changed));
        news.for_owners.extend(held_back.filter_map(|setting| Some((holder_of(tree, setting.0)?, setting))));
        let settings = indexmap::IndexSet::<_, FxBuildHasher>::from_iter(settings);
        for setting in settings {
            let known = if self.rasters.is_empty() { None } else { self.rasters.remove(&setting) };
            news.ops.extend(self.changes(tree, setting, known.as_deref()));
            self.rasters.extend(raster_of(tree, setting).map(|raster| (setting, raster)));
        }
        self.rasters.retain(|(id, _), _| !gone.contains(id));
        news.ops.extend(later);
        news.made.extend(made);
        for number in gone.iter().filter_map(|id| self.numbers.remove(id)) {
            self.ids.remove(&number);
            news.ops.push(Op::Destroy(number));
        }
    }
}

fn note_structure(tree: &Tree, id: InstanceId, news: &mut News) {
    let is = |classes: &[Class]| classes.iter().any(|&class| tree.is_a(id, class));
    news.is_restructured |=
        !tree.is_known(id) || is(&[Class::Part, Class::Attachment, Class::WeldConstraint, Class::Constraint]);
    news.may_need_files |= is(&[Class::SourceContainer]) || file_properties(tree, id).next().is_some();
    if tree.in_world(id) && tree.is_a(id, Class::WeldConstraint) {
        news.fitted
            .extend([WeldConstraint::part0, WeldConstraint::part1].into_iter().filter_map(|end| tree.get(id, end)));
    }
}
