//! The earlier states of some things, for each of the last ticks.
//!
//! A tick's page holds what each thing was before that tick changed it, so what is still costs nothing. To go back, the
//! page of that tick is read whole, and from later pages only the things that had been still until then.

use std::collections::VecDeque;
use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// In an order that depends only on what happened.
pub type States<K, T> = IndexMap<K, T, FxBuildHasher>;

/// No page has this number.
const NEVER: u64 = 0;

struct Page<K, T> {
    /// Never used twice, even after a rewind.
    number: u64,
    /// Things that changed in the tick before too, and things that did not.
    moving: Vec<(K, T)>,
    starting: Vec<(K, T)>,
    bytes: usize,
}

struct Latest<T> {
    state: T,
    /// The last page that has it, which a rewind clears, and the same without that clearing.
    changed_on: u64,
    last_page: u64,
    /// Pages up to this one no longer count for it.
    settled_on: u64,
}

pub struct Journal<K, T> {
    pages: VecDeque<Page<K, T>>,
    latest: States<K, Latest<T>>,
    /// The place after the thing that was last noted. Ticks note things in much the same order, so this saves most hashing,
    /// and reads memory in sequence.
    next: usize,
    /// What the last look back has left in an earlier state.
    displaced: States<K, T>,
    /// The numbers of the newest page that was ever opened, and of the page before the open one.
    newest: u64,
    previous: u64,
    spare: Option<Page<K, T>>,
    bytes: usize,
    /// What a state holds beyond its own size.
    heap_bytes: Option<fn(&T) -> usize>,
    sweep_at: usize,
}

/// What is done to journals of every kind in step.
pub trait Pages {
    fn open_page(&mut self);
    fn close_page(&mut self);
    fn drop_oldest(&mut self);
    /// Makes the moment that was last looked back at, that many ticks ago, the present.
    fn branch(&mut self, ticks: usize);
    fn bytes(&self) -> usize;
}

impl<K: Clone + Eq + Hash, T: Clone> Journal<K, T> {
    pub fn new(heap_bytes: Option<fn(&T) -> usize>) -> Self {
        let (pages, latest, displaced) = Default::default();
        Self {
            pages,
            latest,
            displaced,
            next: 0,
            newest: NEVER,
            previous: NEVER,
            spare: None,
            bytes: 0,
            heap_bytes,
            sweep_at: 0,
        }
    }

    pub fn latest(&self, key: &K) -> Option<&T> {
        self.latest.get(key).map(|latest| &latest.state)
    }

    /// Takes a thing's state at the end of the open page's tick. Returns it if the thing is not known.
    #[inline]
    pub fn note(&mut self, key: K, state: T) -> Option<(K, T)> {
        let is_next = self.latest.get_index(self.next).is_some_and(|(own, _)| *own == key);
        let place = if is_next { Some(self.next) } else { self.latest.get_index_of(&key) };
        let Some((place, page)) = place.zip(self.pages.back_mut()) else { return Some((key, state)) };
        self.next = place + 1;
        let latest = &mut self.latest[place];
        let before = std::mem::replace(&mut latest.state, state);
        let changed_on = std::mem::replace(&mut latest.changed_on, page.number);
        latest.last_page = page.number;
        if changed_on != page.number {
            let was_moving = changed_on == self.previous && changed_on != NEVER;
            if was_moving { &mut page.moving } else { &mut page.starting }.push((key, before));
        }
        None
    }

    /// Gives a thing that state, as if it had always had it.
    pub fn settle(&mut self, key: K, state: T) {
        self.displaced.swap_remove(&key);
        self.latest.insert(key, Latest { state, changed_on: NEVER, last_page: NEVER, settled_on: self.newest });
    }

    /// Starts to follow a thing while a page is open, so that its next [`Journal::note`] counts for that page.
    pub fn introduce(&mut self, key: K, state: T) {
        self.latest.entry(key).or_insert(Latest { state, changed_on: NEVER, last_page: NEVER, settled_on: NEVER });
    }

    /// Forgets what is gone, once enough has been added to make that worth the time.
    pub fn sweep(&mut self, is_kept: impl Fn(&K, &T) -> bool) {
        if self.latest.len() > self.sweep_at {
            let oldest = self.pages.front().map_or(u64::MAX, |page| page.number);
            self.latest.retain(|key, latest| latest.last_page >= oldest || is_kept(key, &latest.state));
            self.sweep_at = 1024 + 2 * self.latest.len();
        }
    }

    /// What has to be put into which state, for all to be as it was that many ticks before the present.
    pub fn look_back(&mut self, ticks: usize) -> States<K, T> {
        let (pages, mut states) = (self.pages.range(self.pages.len() - ticks..), States::default());
        for (index, page) in pages.enumerate() {
            let moving = if index == 0 { &page.moving[..] } else { &[] };
            for (key, state) in moving.iter().chain(&page.starting) {
                if !states.contains_key(key)
                    && self.latest.get(key).is_some_and(|latest| latest.settled_on < page.number)
                {
                    states.insert(key.clone(), state.clone());
                }
            }
        }
        for (key, _) in std::mem::replace(&mut self.displaced, states.clone()) {
            if let Some(state) = self.latest(&key) {
                states.entry(key).or_insert_with(|| state.clone());
            }
        }
        states
    }

    /// Says what the last look back really made of a thing.
    pub fn amend(&mut self, key: &K, state: T) {
        if let Some(displaced) = self.displaced.get_mut(key) {
            *displaced = state;
        }
    }

    /// The same for everything that it moved.
    pub fn amend_all(&mut self, state_of: impl Fn(&K) -> Option<T>) {
        for (key, displaced) in &mut self.displaced {
            if let Some(state) = state_of(key) {
                *displaced = state;
            }
        }
    }

    /// Whether any page that is kept has it.
    pub fn is_changing(&self, key: &K) -> bool {
        let oldest = self.pages.front().map_or(u64::MAX, |page| page.number);
        self.displaced.contains_key(key) || self.latest.get(key).is_some_and(|latest| latest.last_page >= oldest)
    }

    fn recycle(&mut self, page: Option<Page<K, T>>) {
        self.bytes -= page.as_ref().map_or(0, |page| page.bytes);
        self.spare = page;
    }
}

impl<K: Clone + Eq + Hash, T: Clone> Pages for Journal<K, T> {
    fn open_page(&mut self) {
        let (previous, expected) = self.pages.back().map_or((NEVER, 0), |page| (page.number, page.moving.len()));
        let mut moving = self.spare.take().map(|page| page.moving).unwrap_or_default();
        moving.clear();
        moving.reserve_exact(expected);
        (self.previous, self.newest) = (previous, self.newest + 1);
        self.pages.push_back(Page { number: self.newest, moving, starting: Vec::new(), bytes: 0 });
    }

    fn close_page(&mut self) {
        let Some(page) = self.pages.back_mut() else { return };
        page.bytes = size_of::<Page<K, T>>();
        for list in [&mut page.moving, &mut page.starting] {
            list.shrink_to(list.len() + list.len() / 8);
            page.bytes += list.capacity() * size_of::<(K, T)>();
            if let Some(heap_bytes) = self.heap_bytes {
                page.bytes += list.iter().map(|(_, state)| heap_bytes(state)).sum::<usize>();
            }
        }
        self.bytes += page.bytes;
    }

    fn drop_oldest(&mut self) {
        let page = self.pages.pop_front();
        self.recycle(page);
    }

    fn branch(&mut self, ticks: usize) {
        for _ in 0..ticks {
            let page = self.pages.pop_back();
            self.recycle(page);
        }
        for (key, state) in self.displaced.drain(..) {
            if let Some(latest) = self.latest.get_mut(&key) {
                (latest.state, latest.changed_on) = (state, NEVER);
            }
        }
    }

    fn bytes(&self) -> usize {
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A plain copy of everything in every tick is the reference.
    #[test]
    fn it_agrees_with_whole_copies_through_looks_and_branches() {
        let (mut random, mut journal) = (fastrand::Rng::with_seed(7), Journal::<usize, u32>::new(None));
        let mut copies = vec![[0; 6]];
        (0..6).for_each(|key| journal.settle(key, 0));
        for _ in 0..3000 {
            let mut world = copies[copies.len() - 1];
            if random.u8(..20) == 0 {
                let mut ticks = 0;
                for _ in 0..3 {
                    ticks = random.usize(..copies.len().min(15));
                    journal.look_back(ticks).into_iter().for_each(|(key, state)| world[key] = state);
                    assert_eq!(world, copies[copies.len() - 1 - ticks]);
                }
                journal.branch(ticks);
                copies.truncate(copies.len() - ticks);
            }
            journal.open_page();
            for key in
                Vec::from_iter((0..9).map(|_| random.usize(..6)).filter(|key| key % 3 != 0 || copies.len() % 7 == 0))
            {
                world[key] = random.u32(..);
                assert!(journal.note(key, world[key]).is_none());
            }
            journal.close_page();
            copies.push(world);
            if copies.len() > 40 {
                copies.remove(0);
                journal.drop_oldest();
            }
        }
        assert!(journal.bytes() < 40 * 400, "{}", journal.bytes());
    }
}
