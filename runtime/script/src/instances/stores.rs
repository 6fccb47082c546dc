//! `store`, `orderedStore`, and the methods of what they give.

use std::sync::Arc;

use skidpad_core::classes::{BaseStore, Instance, OrderedStore};
use skidpad_core::store::{Action, Request, Saved};
use skidpad_core::{Class, InstanceId, MemberId, Value};

use crate::luau::{Kind, Outcome, Reply, Stack};
use crate::{Results, Runtime, saved};

/// An update gives up after losing this many races with other programs.
const MOST_TRIES: usize = 1000;

fn checked(what: &str, text: &str) -> Result<String, String> {
    match text.len() {
        1..=BaseStore::LONGEST_KEY => Ok(text.to_owned()),
        length => Err(format!("expects a {what} of 1 to {} bytes, got {length}", BaseStore::LONGEST_KEY)),
    }
}

/// Saved values pass through a set-up's record of its acts as these.
fn to_value(saved: Option<Saved>) -> Value {
    match saved {
        Some(Saved::Number(number)) => number.into(),
        Some(Saved::Json(text)) => Value::Text(text.into()),
        None => Value::Nil,
    }
}

/// One call of a store's method.
#[derive(Clone, Copy)]
struct Use<'a> {
    runtime: &'a Runtime,
    stack: Stack<'a>,
    store: InstanceId,
    is_ordered: bool,
}

impl Use<'_> {
    fn ask(self, action: Action) -> skidpad_core::store::Reply {
        let store = self.runtime.tree.borrow().text(self.store, BaseStore::storeName).to_owned();
        self.runtime.host.borrow_mut().use_store(Request { store, is_ordered: self.is_ordered, action })
    }

    fn get(self, key: &str) -> Result<Option<Saved>, String> {
        Ok(self.ask(Action::Get(key.to_owned()))?.pop().and_then(|(_, value)| value))
    }

    fn read_argument(self, index: i32) -> Result<Option<Saved>, String> {
        match self.stack.number(index) {
            _ if self.stack.kind(index) == Kind::Nil => Ok(None),
            _ if !self.is_ordered => saved::encode(self.stack, index).map(|text| Some(Saved::Json(text))),
            Some(number) if number.is_finite() => Ok(Some(Saved::Number(number))),
            _ => Err(format!("can save only a finite number, got {}", self.stack.display(index))),
        }
    }

    fn push(self, value: &Value) -> Result<(), String> {
        match value.as_str() {
            Some(text) => self.runtime.push_saved(self.stack, text)?,
            None => self.runtime.push_value(self.stack, value),
        }
        Ok(())
    }

    /// Writes what `change` makes of the value, with no other program's write in between, and returns it before and after.
    /// When `change` gives nothing, nothing is written.
    fn change(
        self,
        key: &str,
        mut change: impl FnMut(&Option<Saved>) -> Result<Option<Option<Saved>>, String>,
    ) -> Result<Results, String> {
        for _ in 0..MOST_TRIES {
            let old = self.get(key)?;
            let Some(new) = change(&old)? else { return Ok([to_value(old), Value::Nil].into_iter().collect()) };
            if !self.ask(Action::Swap(key.to_owned(), old.clone(), new.clone()))?.is_empty() {
                return Ok([old, new].into_iter().map(to_value).collect());
            }
        }
        Err("gave up, since the value changed each time before it could be saved; does the function write it?".into())
    }

    fn list(self, action: Action) -> Outcome {
        let (entries, stack) = (self.ask(action)?, self.stack);
        stack.push_table(entries.len(), 0);
        for ((key, value), place) in entries.into_iter().zip(1_u32..) {
            stack.push_number(place.into());
            if let Some(Saved::Number(number)) = value {
                stack.push_table(0, 2);
                stack.push_str(&key);
                stack.set_field(-2, "key");
                stack.push_number(number);
                stack.set_field(-2, "value");
            } else {
                stack.push_str(&key);
            }
            stack.set_entry(-3);
        }
        Ok(Reply::Values(1))
    }
}

impl Runtime {
    /// The one of that class and name. It is outside the tree.
    pub(crate) fn open_store(&self, class: Class, name: &str) -> Result<InstanceId, String> {
        if self.is_client() {
            return Err("is only for the server; ask that through a Remote".into());
        }
        let key = (class, Arc::<str>::from(checked("name", name)?));
        let (tree, mut stores) = (&mut *self.tree.borrow_mut(), self.stores.borrow_mut());
        // One that a failed reload made has gone with it.
        if let Some(&known) = stores.get(&key).filter(|&&id| tree.is_alive(id)) {
            return Ok(known);
        }
        let id = tree.add(class, None, &[], None).map_err(|why| why.to_string())?;
        tree.put(id, Instance::name, key.1.clone());
        tree.put(id, BaseStore::storeName, key.1.clone());
        tree.pin(id);
        stores.insert(key, id);
        Ok(id)
    }

    /// The arguments are on the stack too, from 2 on.
    pub(super) fn use_store(&self, stack: Stack, store: InstanceId, method: MemberId, arguments: &[Value]) -> Outcome {
        if self.is_client() {
            return Err("is only for the server".into());
        }
        let call =
            Use { runtime: self, stack, store, is_ordered: self.tree.borrow().class(store) == Class::OrderedStore };
        let limit = || arguments[1].get().map_or(BaseStore::MOST_LISTED, |limit: f64| limit as usize);
        let text = arguments[0].as_str().unwrap_or_default();
        match method {
            BaseStore::keys => return call.list(Action::Keys(text.to_owned(), limit())),
            OrderedStore::getSorted => return call.list(Action::Sorted(arguments[0] == true.into(), limit())),
            _ => {}
        }
        let (key, mut has_thrown) = (checked("key", text)?, false);
        let once = |arguments: &[Value], write: &mut dyn FnMut() -> Result<Results, String>| {
            self.once_in_setup(store, method, arguments, write)
        };
        let result = match method {
            BaseStore::get => {
                self.note_read_in_setup(store, &key);
                to_value(call.get(&key)?)
            }
            BaseStore::set => {
                let value = call.read_argument(3)?;
                // What is worked out from the value that was there would be another one each time.
                let act = [arguments[0].clone(), to_value(value.clone())];
                let act = if self.has_read_in_setup(store, &key) { &act[..1] } else { &act };
                once(act, &mut || call.ask(Action::Put(key.clone(), value.clone())).map(|_| Results::new()))?;
                return Ok(Reply::Values(0));
            }
            BaseStore::remove => once(arguments, &mut || call.change(&key, |_| Ok(Some(None))))?.swap_remove(0),
            OrderedStore::increment => {
                let add = |old: &Option<Saved>| {
                    let sum = to_value(old.clone()).get().unwrap_or(0.0) + arguments[1].get::<f64>().unwrap_or(1.0);
                    if sum.is_finite() {
                        Ok(Some(Some(Saved::Number(sum))))
                    } else {
                        Err("would make it infinite".into())
                    }
                };
                once(arguments, &mut || call.change(&key, add))?.swap_remove(1)
            }
            _ if stack.kind(3) != Kind::Function => {
                return Err(format!("expects a function, got {}", stack.type_name(3)));
            }
            _ => {
                let mut apply = |old: &Option<Saved>| {
                    stack.push_copy(3);
                    call.push(&to_value(old.clone()))?;
                    has_thrown = !stack.try_call(1, 1);
                    if has_thrown {
                        return Err(String::new());
                    }
                    let new = call.read_argument(stack.top())?;
                    stack.pop(1);
                    Ok(new.map(Some))
                };
                match once(&arguments[..1], &mut || call.change(&key, &mut apply)) {
                    Err(_) if has_thrown => return Ok(Reply::Rethrow),
                    results => results?.swap_remove(1),
                }
            }
        };
        call.push(&result).map(|()| Reply::Values(1))
    }
}
